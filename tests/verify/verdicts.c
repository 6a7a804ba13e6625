/* Verdicts for goals, items and floor, on levels whose answer is known. */
#include "verify/proof.h"

#include <stdio.h>
#include <string.h>

#define FLOOR 200

/* The verdict for the level's first goal. The level is destroyed. */
static int32_t goal_verdict(mc_level *level)
{
    mc_verifier *verifier = proved(level);
    int32_t verdict = mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0)->verdict;
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return verdict;
}

/* A goal on the floor beyond a wall. */
static int32_t beyond_wall(int32_t height, const char *more)
{
    scene s = scene_with_floor(300, FLOOR + 20, FLOOR);
    world_paint(s.world, MC_SOLID, (mc_rect){140, FLOOR - height, 30, height});
    return goal_verdict(
        level_from_scene(&s, "level.spawn=30,200;goal g.rect=270,190,10,10;%s", more));
}

/* A goal beyond a deadly pit, too far from it to be touched in flight. */
static int32_t beyond_pit(int32_t width, int32_t side, const char *more)
{
    int32_t map = 480, left = side > 0 ? 80 : map - 80 - width;
    scene s = scene_with_floor(map, FLOOR + 60, FLOOR);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){left, 0, width, 999}, NULL,
                       NULL);
    return goal_verdict(level_from_scene(&s, "level.spawn=%d,200;goal g.rect=%d,190,10,10;%s",
                                         side > 0 ? 20 : map - 20, side > 0 ? map - 10 : 0, more));
}

static void a_wall_turns_from_reachable_to_unreachable_at_the_jump_height(void **state)
{
    for (int32_t height = 58; height <= 70; height++)
        assert_int_equal(beyond_wall(height, ""),
                         height <= 64 ? MC_VERDICT_REACHABLE : MC_VERDICT_UNREACHABLE);
}

static void air_jumps_and_ledge_grabs_add_exactly_their_height(void **state)
{
    assert_int_equal(beyond_wall(128, "actor.air_jumps=1"), MC_VERDICT_REACHABLE);
    assert_int_equal(beyond_wall(129, "actor.air_jumps=1"), MC_VERDICT_UNREACHABLE);
    assert_int_equal(beyond_wall(64 + 24, "actor.ledge_grab=yes"), MC_VERDICT_REACHABLE);
    assert_int_equal(beyond_wall(64 + 25, "actor.ledge_grab=yes"), MC_VERDICT_UNREACHABLE);
}

/* The widest pit that a plain run and jump crosses, over every start and every moment to jump. */
static int32_t widest_pit_by_playing(void)
{
    int32_t widest = 0;
    scene s = scene_with_floor(480, FLOOR + 60, FLOOR);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){80, 0, 400, 999}, NULL,
                       NULL);
    for (int32_t start = 10; start < 20; start++) {
        for (int32_t run = 0; run < 50; run++) {
            scene_place(&s, start, FLOOR);
            hold(&s, MC_RIGHT, run);
            /* A tick goes sideways first, so the far edge must be under the box before it drops. */
            for (int32_t y = s.actor.y;
                 hold(&s, MC_RIGHT | MC_JUMP, 1), y <= FLOOR || s.actor.mode == MC_MODE_JUMP;
                 y = s.actor.y)
                if (y <= FLOOR && s.actor.x + 5 - 80 > widest)
                    widest = s.actor.x + 5 - 80;
        }
    }
    scene_destroy(&s);
    return widest;
}

static void a_pit_turns_from_reachable_to_unreachable_where_play_does(void **state)
{
    int32_t widest = widest_pit_by_playing();
    assert_in_range(widest, 100, 160);
    for (int32_t side = -1; side <= 1; side += 2)
        for (int32_t width = widest - 5; width <= widest + 5; width++)
            assert_int_equal(beyond_pit(width, side, ""),
                             width <= widest ? MC_VERDICT_REACHABLE : MC_VERDICT_UNREACHABLE);
}

static void classic_walks_up_walls_but_not_across_wide_pits(void **state)
{
    assert_int_equal(beyond_wall(150, "actor.style=classic"), MC_VERDICT_REACHABLE);
    assert_int_equal(beyond_pit(110, 1, "actor.style=classic"), MC_VERDICT_REACHABLE);
    assert_int_equal(beyond_pit(300, 1, "actor.style=classic"), MC_VERDICT_UNREACHABLE);
}

static void an_unreachable_goal_says_how_near_the_actor_gets(void **state)
{
    scene s = scene_with_floor(300, FLOOR + 20, FLOOR);
    mc_level *level = level_from_scene(&s, "level.spawn=30,200;goal high.rect=150,92,10,10");
    mc_verifier *verifier = proved(level);
    const mc_report *report = mc_verifier_report(verifier);
    const mc_result *result = mc_report_object(report, MC_OBJECT_GOAL, 0);
    /* The head gets to row 112, and the goal's bottom row is 101. */
    assert_int_equal(result->gap, 11);
    assert_int_equal(result->nearest.y, FLOOR - 64);
    assert_in_range(result->nearest.x, 145, 165);
    assert_non_null(
        strstr(mc_report_finding(report, finding_index(report, "goal-unreachable"))->message,
               "11 px short"));
    assert_int_equal(mc_report_outcome(report, false), MC_OUTCOME_FAIL);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void the_floor_is_counted_by_verdict(void **state)
{
    scene s = scene_with_floor(300, FLOOR + 20, FLOOR);
    world_paint(s.world, MC_SOLID, (mc_rect){200, 100, 20, 100});
    world_paint(s.world, MC_HAZARD, (mc_rect){100, FLOOR - 2, 10, 2});
    mc_level *level = level_from_scene(&s, "level.spawn=30,200");
    mc_verifier *verifier = proved(level);
    const mc_report *report = mc_verifier_report(verifier);
    /* From 6 to 194 less the 21 on the hazard; the top of the wall, and 226 to 294. */
    assert_int_equal(mc_report_floor_count(report, MC_VERDICT_REACHABLE), 189 - 21);
    assert_int_equal(mc_report_floor_count(report, MC_VERDICT_UNREACHABLE), 31 + 69);
    assert_int_equal(mc_report_floor_count(report, MC_VERDICT_UNKNOWN), 0);
    assert_true(mc_mask_get(mc_report_floor(report, MC_VERDICT_REACHABLE), 194, FLOOR - 1));
    assert_true(mc_mask_get(mc_report_floor(report, MC_VERDICT_UNREACHABLE), 210, 99));
    assert_int_equal(mc_report_outcome(report, true), MC_OUTCOME_PASS);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static int32_t with_layer(uint32_t category, mc_rect rect, const char *goal)
{
    scene s = scene_with_floor(300, FLOOR + 20, FLOOR);
    world_paint(s.world, category, rect);
    return goal_verdict(level_from_scene(&s, "level.spawn=30,200;goal g.rect=%s", goal));
}

static void springs_one_way_platforms_and_hazards_count(void **state)
{
    assert_int_equal(with_layer(MC_SPRING, (mc_rect){100, FLOOR, 20, 4}, "100,39,20,10"),
                     MC_VERDICT_REACHABLE);
    assert_int_equal(with_layer(MC_SPRING, (mc_rect){100, FLOOR, 20, 4}, "100,38,20,10"),
                     MC_VERDICT_UNREACHABLE);
    assert_int_equal(with_layer(MC_ONE_WAY, (mc_rect){0, FLOOR - 64, 300, 2}, "100,50,20,10"),
                     MC_VERDICT_REACHABLE);
    assert_int_equal(with_layer(MC_ONE_WAY, (mc_rect){0, FLOOR - 65, 300, 2}, "100,50,20,10"),
                     MC_VERDICT_UNREACHABLE);
    assert_int_equal(with_layer(MC_HAZARD, (mc_rect){150, FLOOR - 50, 1, 50}, "270,190,10,10"),
                     MC_VERDICT_REACHABLE);
    assert_int_equal(with_layer(MC_HAZARD, (mc_rect){150, FLOOR - 65, 1, 65}, "270,190,10,10"),
                     MC_VERDICT_UNREACHABLE);
}

static void a_goal_must_stick_out_of_a_hazard(void **state)
{
    assert_int_equal(with_layer(MC_HAZARD, (mc_rect){270, 190, 10, 10}, "270,190,10,10"),
                     MC_VERDICT_UNREACHABLE);
    assert_int_equal(with_layer(MC_HAZARD, (mc_rect){270, 190, 10, 10}, "269,190,10,10"),
                     MC_VERDICT_REACHABLE);
}

static void a_route_drops_through_a_one_way_floor(void **state)
{
    scene s = scene_with_floor(100, FLOOR + 20, FLOOR);
    world_paint(s.world, MC_ONE_WAY, (mc_rect){0, 80, 100, 3});
    assert_int_equal(
        goal_verdict(level_from_scene(&s, "level.spawn=30,80;goal g.rect=70,190,10,10")),
        MC_VERDICT_REACHABLE);
}

static void a_goal_ends_the_run_so_what_lies_behind_it_is_unreachable(void **state)
{
    scene s = scene_with_floor(300, FLOOR + 20, FLOOR);
    mc_level *level =
        level_from_scene(&s, "level.spawn=30,200;goal g.rect=150,0,1,200;item i.rect=151,190,4,4");
    mc_verifier *verifier = proved(level);
    assert_int_equal(mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0)->verdict,
                     MC_VERDICT_REACHABLE);
    assert_int_equal(mc_report_object(mc_verifier_report(verifier), MC_OBJECT_ITEM, 0)->verdict,
                     MC_VERDICT_UNREACHABLE);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

#define GATE                                                                                       \
    "level.spawn=200,200;goal g.rect=380,190,10,10;door gate.rect=300,0,8,200;door "               \
    "gate.opens_on=key;"

static void a_door_opens_only_for_a_key_that_can_be_brought_back(void **state)
{
    scene s = scene_with_floor(400, 400, FLOOR);
    assert_int_equal(goal_verdict(level_from_scene(&s, GATE "item key.rect=10,130,8,8")),
                     MC_VERDICT_REACHABLE);
    s = scene_with_floor(400, 400, FLOOR);
    assert_int_equal(goal_verdict(level_from_scene(&s, GATE "item key.rect=340,190,8,8")),
                     MC_VERDICT_UNREACHABLE);
    s = scene_with_floor(400, 400, FLOOR);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){20, 200, 60, 180}, NULL,
                       NULL);
    assert_int_equal(goal_verdict(level_from_scene(&s, GATE "item key.rect=40,370,8,8")),
                     MC_VERDICT_UNREACHABLE);
}

static void a_door_that_wants_twenty_gems_is_opened(void **state)
{
    char gems[1500] = "door gate.opens_on=key", *end = gems + strlen(gems);
    for (int32_t i = 0; i < 20; i++)
        end += snprintf(end, 16, ",g%d", i);
    for (int32_t i = 0; i < 20; i++)
        end += snprintf(end, 48, ";item g%d.rect=%d,%d,4,4", i, 10 + i * 14, 120 + i * 37 % 70);
    scene s = scene_with_floor(400, FLOOR + 20, FLOOR);
    assert_int_equal(goal_verdict(level_from_scene(&s, GATE "item key.rect=10,190,8,8;%s", gems)),
                     MC_VERDICT_REACHABLE);
}

static int32_t up_the_cliff(const char *lift)
{
    scene s = scene_with_floor(400, 520, 500);
    world_paint(s.world, MC_SOLID, (mc_rect){260, 100, 140, 400});
    return goal_verdict(
        level_from_scene(&s, "level.spawn=30,500;goal g.rect=380,90,10,10;%s", lift));
}

static void a_route_waits_for_a_lift_and_rides_it(void **state)
{
    assert_int_equal(
        up_the_cliff("platform p.rect=200,110,48,8;platform p.to=200,490;platform p.speed=1"),
        MC_VERDICT_REACHABLE);
    assert_int_equal(up_the_cliff("platform p.rect=200,110,20,4;platform p.to=200,480;platform "
                                  "p.speed=3;platform p.one_way=yes"),
                     MC_VERDICT_REACHABLE);
    assert_int_equal(
        up_the_cliff("platform p.rect=200,200,48,8;platform p.to=200,490;platform p.speed=1"),
        MC_VERDICT_UNREACHABLE);
}

static void a_route_changes_between_two_ferries(void **state)
{
    scene s = scene_with_floor(1000, FLOOR + 60, FLOOR);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){100, 0, 800, 999}, NULL,
                       NULL);
    assert_int_equal(
        goal_verdict(level_from_scene(
            &s, "level.spawn=30,200;goal g.rect=980,190,10,10;"
                "platform a.rect=420,200,40,8;platform a.to=140,200;platform a.speed=1;"
                "platform b.rect=530,190,40,8;platform b.to=820,190;platform b.speed=1.7")),
        MC_VERDICT_REACHABLE);
}

/* A wall with a slit, which the actor must enter at one exact height. */
static mc_level *topdown_slit(int32_t slit)
{
    scene s = scene_with_floor(300, 200, 200);
    world_paint(s.world, MC_SOLID, (mc_rect){140, 0, 40, 61});
    world_paint(s.world, MC_SOLID, (mc_rect){140, 61 + slit, 40, 200});
    return level_from_scene(
        &s,
        "actor.style=topdown;actor.corner_nudge=0;level.spawn=30,150;goal g.rect=290,190,10,10");
}

static void topdown_finds_a_slit_as_wide_as_the_actor(void **state)
{
    assert_int_equal(goal_verdict(topdown_slit(23)), MC_VERDICT_UNREACHABLE);
    mc_level *level = topdown_slit(24);
    mc_verifier *verifier = proved(level);
    const mc_report *report = mc_verifier_report(verifier);
    assert_int_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict, MC_VERDICT_REACHABLE);
    assert_int_equal(mc_report_floor_count(report, MC_VERDICT_REACHABLE), (129 + 109) * 177 + 51);
    assert_int_equal(mc_report_floor_count(report, MC_VERDICT_UNKNOWN) +
                         mc_report_floor_count(report, MC_VERDICT_UNREACHABLE),
                     0);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void a_tuning_past_the_bounds_limits_is_never_called_unreachable(void **state)
{
    assert_int_equal(beyond_wall(60, "actor.gravity=0.004"), MC_VERDICT_REACHABLE);
    assert_int_equal(beyond_wall(70, "actor.run_speed=33;actor.acceleration=33;actor.friction=33"),
                     MC_VERDICT_UNKNOWN);
}

static void a_report_says_whether_it_has_a_bound(void **state)
{
    for (int32_t speed = 32; speed <= 33; speed++) {
        scene s = scene_with_floor(100, FLOOR + 20, FLOOR);
        mc_level *level = level_from_scene(&s, "actor.run_speed=%d", speed);
        mc_verifier *verifier = proved(level);
        assert_int_equal(mc_report_has_bound(mc_verifier_report(verifier)), speed == 32);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

static void a_route_over_plain_ground_holds_few_inputs(void **state)
{
    scene s = scene_with_floor(900, FLOOR + 20, FLOOR);
    world_paint(s.world, MC_SOLID, (mc_rect){400, FLOOR - 40, 60, 40});
    mc_level *level = level_from_scene(&s, "level.spawn=30,200;goal g.rect=880,170,10,30");
    mc_verifier *verifier = proved(level);
    const mc_replay *route =
        mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0)->replay;
    assert_null(mc_replay_step_at(route, 3)); /* run, jump, run */
    assert_in_range(mc_replay_ticks(route), 338, 350);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_turns_from_reachable_to_unreachable_at_the_jump_height),
        cmocka_unit_test(air_jumps_and_ledge_grabs_add_exactly_their_height),
        cmocka_unit_test(a_pit_turns_from_reachable_to_unreachable_where_play_does),
        cmocka_unit_test(classic_walks_up_walls_but_not_across_wide_pits),
        cmocka_unit_test(an_unreachable_goal_says_how_near_the_actor_gets),
        cmocka_unit_test(the_floor_is_counted_by_verdict),
        cmocka_unit_test(springs_one_way_platforms_and_hazards_count),
        cmocka_unit_test(a_goal_must_stick_out_of_a_hazard),
        cmocka_unit_test(a_route_drops_through_a_one_way_floor),
        cmocka_unit_test(a_goal_ends_the_run_so_what_lies_behind_it_is_unreachable),
        cmocka_unit_test(a_door_opens_only_for_a_key_that_can_be_brought_back),
        cmocka_unit_test(a_door_that_wants_twenty_gems_is_opened),
        cmocka_unit_test(a_route_waits_for_a_lift_and_rides_it),
        cmocka_unit_test(a_route_changes_between_two_ferries),
        cmocka_unit_test(topdown_finds_a_slit_as_wide_as_the_actor),
        cmocka_unit_test(a_tuning_past_the_bounds_limits_is_never_called_unreachable),
        cmocka_unit_test(a_report_says_whether_it_has_a_bound),
        cmocka_unit_test(a_route_over_plain_ground_holds_few_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
