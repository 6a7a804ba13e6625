/* Softlocks and dead ends. */
#include "verify/proof.h"

#include <stdio.h>
#include <string.h>

/* A pit that can be jumped over, between the spawn and the goal. */
static scene scene_with_pit(int32_t depth)
{
    scene s = scene_with_floor(500, 420, 200);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){200, 200, 80, depth}, NULL,
                       NULL);
    return s;
}

#define ACROSS "level.spawn=30,200;goal g.rect=480,190,10,10;"

/* The level's findings, as their codes. The level is destroyed. */
static const char *codes_of(mc_level *level)
{
    static char codes[256];
    mc_verifier *verifier = proved(level);
    const mc_finding *finding;
    codes[0] = '\0';
    for (int32_t i = 0; (finding = mc_report_finding(mc_verifier_report(verifier), i)); i++)
        (void)snprintf(codes + strlen(codes), sizeof codes - strlen(codes), "%s%s", i ? " " : "",
                       finding->code);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return codes;
}

static void a_pit_one_pixel_deeper_than_a_jump_is_a_softlock(void **state)
{
    scene s = scene_with_pit(64);
    assert_string_equal(codes_of(level_from_scene(&s, ACROSS)), "");
    s = scene_with_pit(65);
    mc_level *level = level_from_scene(&s, ACROSS);
    mc_verifier *verifier = proved(level);
    const mc_report *report = mc_verifier_report(verifier);
    assert_int_equal(mc_report_finding_count(report), 1);
    const mc_finding *finding = mc_report_finding(report, 0);
    assert_string_equal(finding->code, "softlock");
    assert_memory_equal(&finding->rect, &((mc_rect){206, 265, 69, 1}), sizeof(mc_rect));
    mc_play play;
    mc_play_start(&play, level);
    play_through(mc_report_finding_replay(report, 0), level, &play);
    assert_int_equal(play.actor.y, 265);
    assert_int_equal(mc_mask_count(mc_report_trapped_floor(report)), 69);
    assert_int_equal(mc_report_outcome(report, false), MC_OUTCOME_FAIL);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void a_pit_with_a_hazard_is_a_dead_end_and_a_bottomless_one_is_neither(void **state)
{
    scene s = scene_with_pit(100);
    world_paint(s.world, MC_HAZARD, (mc_rect){200, 296, 10, 4});
    assert_string_equal(codes_of(level_from_scene(&s, ACROSS)), "dead-end");
    s = scene_with_pit(999);
    assert_string_equal(codes_of(level_from_scene(&s, ACROSS)), "");
}

static void a_softlock_inside_a_dead_end_is_reported_too(void **state)
{
    scene s = scene_with_pit(100);
    world_paint(s.world, MC_HAZARD, (mc_rect){200, 296, 4, 4});
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){260, 300, 20, 110}, NULL,
                       NULL);
    assert_string_equal(codes_of(level_from_scene(&s, ACROSS)), "softlock dead-end");
}

static void two_ledges_that_drop_into_one_pit_are_one_softlock(void **state)
{
    scene s = scene_with_pit(200);
    world_paint(s.world, MC_SOLID, (mc_rect){200, 270, 10, 4});
    world_paint(s.world, MC_SOLID, (mc_rect){270, 335, 10, 4});
    assert_string_equal(codes_of(level_from_scene(&s, ACROSS)), "softlock");
}

static void a_spring_or_a_lift_is_a_way_out(void **state)
{
    scene s = scene_with_pit(100);
    world_paint(s.world, MC_SPRING, (mc_rect){200, 300, 10, 4});
    assert_string_equal(codes_of(level_from_scene(&s, ACROSS)), "");
    s = scene_with_pit(150);
    assert_string_equal(
        codes_of(level_from_scene(
            &s,
            ACROSS "platform p.rect=250,340,30,4;platform p.to=250,210;platform p.one_way=yes")),
        "");
}

static void dropping_in_without_the_key_is_a_softlock_that_names_it(void **state)
{
    scene s = scene_with_floor(500, 420, 400);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 200, 200, 200});
    mc_level *level = level_from_scene(
        &s, "level.spawn=100,200;goal g.rect=480,390,10,10;item brass.rect=10,190,8,8;"
            "door gate.rect=400,0,8,400;door gate.opens_on=brass");
    mc_verifier *verifier = proved(level);
    const mc_report *report = mc_verifier_report(verifier);
    assert_int_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict, MC_VERDICT_REACHABLE);
    assert_int_equal(mc_report_finding_count(report), 1);
    assert_non_null(
        strstr(mc_report_finding(report, 0)->message, "without 'brass', which door 'gate' needs"));
    mc_play play;
    mc_play_start(&play, level);
    play_through(mc_report_finding_replay(report, 0), level, &play);
    assert_false(mc_play_has_item(&play, 0));
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void traps_need_a_goal_that_can_be_reached_and_can_be_silenced(void **state)
{
    scene s = scene_with_pit(100);
    assert_string_equal(codes_of(level_from_scene(&s, "level.spawn=30,200")), "");
    s = scene_with_pit(100);
    assert_string_equal(
        codes_of(level_from_scene(&s, "level.spawn=30,200;goal g.rect=480,10,10,10")),
        "goal-unreachable");
    s = scene_with_pit(100);
    assert_string_equal(codes_of(level_from_scene(&s, ACROSS "verify.ignore=softlock")), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pit_one_pixel_deeper_than_a_jump_is_a_softlock),
        cmocka_unit_test(a_pit_with_a_hazard_is_a_dead_end_and_a_bottomless_one_is_neither),
        cmocka_unit_test(a_softlock_inside_a_dead_end_is_reported_too),
        cmocka_unit_test(two_ledges_that_drop_into_one_pit_are_one_softlock),
        cmocka_unit_test(a_spring_or_a_lift_is_a_way_out),
        cmocka_unit_test(dropping_in_without_the_key_is_a_softlock_that_names_it),
        cmocka_unit_test(traps_need_a_goal_that_can_be_reached_and_can_be_silenced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
