/* The move that most nearly opens the way, and by how much it misses. */
#include "verify/proof.h"

#include <string.h>

#define FLOOR COURSE_FLOOR
#define TOLERANCE 2

typedef struct broken {
    mc_level *level;
    mc_verifier *verifier;
    const mc_report *report;
    const mc_break *at; /* of the goal */
} broken;

static broken verify_course(scene *s, const char *settings)
{
    broken b = {.level = level_of_course(s, settings)};
    b.verifier = proved(b.level);
    b.report = mc_verifier_report(b.verifier);
    b.at = mc_report_break(b.report, MC_OBJECT_GOAL, 0);
    return b;
}

static void broken_destroy(broken *b)
{
    mc_verifier_destroy(b->verifier);
    mc_level_destroy(b->level);
}

typedef struct sweep {
    const char *settings;
    bool pit, spikes;
    int32_t low, high; /* the largest size that can be passed lies between these */
} sweep;

static broken verify_size(const sweep *w, int32_t size)
{
    scene s = course(w->pit && !w->spikes, w->spikes ? 0 : size, w->pit ? 360 + w->high : 260);
    if (w->spikes)
        world_paint(s.world, MC_HAZARD, (mc_rect){COURSE_OBSTACLE, FLOOR - 8, size, 8});
    return verify_course(&s, w->settings);
}

static bool is_passed(const sweep *w, int32_t size)
{
    broken b = verify_size(w, size);
    bool passed = mc_report_object(b.report, MC_OBJECT_GOAL, 0)->replay != NULL;
    assert_true(!passed || !b.at);
    broken_destroy(&b);
    return passed;
}

static void the_shortfall_is_what_a_pit_or_a_wall_has_too_much(void **state)
{
    static const sweep sweeps[] = {
        {"", true, false, 128, 128},
        {"", false, false, 64, 64},
        {"", true, true, 60, 120},
        {"actor.run_speed=3;actor.acceleration=3;actor.friction=3", true, false, 100, 200},
        {"actor.acceleration=0.06;actor.friction=0.05", true, false, 100, 140},
        {"actor.air_jumps=1;actor.jump_height=40", true, false, 130, 220},
        {"actor.air_jumps=1;actor.jump_height=40", false, false, 78, 82},
        {"actor.style=classic", true, false, 128, 200},
        {"actor.ledge_grab=yes", false, false, 64, 100},
        {"actor.wall_jump_height=40", false, false, 104, 104},
    };
    static const int32_t excesses[] = {1, 2, 5, 17, 60};
    for (const sweep *w = sweeps; w < sweeps + COUNT(sweeps); w++) {
        int32_t passed = w->low, failed = w->high + 1;
        while (failed - passed > 1)
            *(is_passed(w, (passed + failed) / 2) ? &passed : &failed) = (passed + failed) / 2;
        for (int32_t i = 0; i < COUNT(excesses); i++) {
            broken b = verify_size(w, passed + excesses[i]);
            bool proof =
                mc_report_object(b.report, MC_OBJECT_GOAL, 0)->verdict == MC_VERDICT_UNREACHABLE;
            print_message("%d + %d: %d  %s\n", passed, excesses[i], b.at ? b.at->shortfall : -1,
                          w->settings);
            assert_true(proof ? b.at != NULL : excesses[i] <= TOLERANCE);
            if (b.at)
                assert_between(b.at->shortfall, excesses[i] - TOLERANCE, excesses[i] + TOLERANCE);
            broken_destroy(&b);
        }
    }
}

static void its_replay_is_the_jump_that_misses(void **state)
{
    scene s = course(true, 129, 400);
    broken b = verify_course(&s, "");
    assert_int_equal(b.at->shortfall, 1);
    assert_int_equal(b.at->further, 0);
    assert_int_equal(b.at->to.y, FLOOR);
    assert_between(b.at->to.x, COURSE_OBSTACLE + 129 - 6, COURSE_OBSTACLE + 129);
    mc_play play;
    mc_replay_cursor cursor = {0};
    mc_play_start(&play, b.level);
    for (int32_t tick = 0; tick < b.at->first_tick; tick++)
        mc_replay_advance(b.at->replay, &cursor, &play, b.level, NULL);
    assert_standing_at(&play, b.at->from.x, b.at->from.y);
    while (mc_replay_advance(b.at->replay, &cursor, &play, b.level, NULL))
        assert_int_not_equal(play.actor.mode, MC_MODE_WALK);
    assert_int_equal(play.actor.x, b.at->to.x - 1);
    assert_non_null(
        strstr(mc_report_finding(b.report, finding_index(b.report, "goal-unreachable"))->message,
               " 1 px short"));
    broken_destroy(&b);
}

static void a_nearer_miss_that_leads_nowhere_is_not_the_break(void **state)
{
    scene s = course(true, 140, 400);
    world_paint(s.world, MC_SOLID, (mc_rect){0, FLOOR - 65, 8, 4});
    broken b = verify_course(&s, "item gem.rect=0,150,4,4");
    assert_int_equal(b.at->shortfall, 12);
    const mc_break *of_gem = mc_report_break(b.report, MC_OBJECT_ITEM, 0);
    assert_int_equal(of_gem->shortfall, 1);
    assert_int_equal(of_gem->to.y, FLOOR - 65);
    broken_destroy(&b);
}

static void the_first_of_two_breaks_is_named_and_shared(void **state)
{
    scene s = course(true, 135, 700);
    world_paint(s.world, MC_SOLID, (mc_rect){500, FLOOR - 66, 30, 66});
    broken b = verify_course(&s, "item gem.rect=400,290,4,4");
    assert_int_equal(b.at->shortfall, 7);
    assert_ptr_equal(mc_report_break(b.report, MC_OBJECT_ITEM, 0), b.at);
    assert_non_null(
        strstr(mc_report_finding(b.report, finding_index(b.report, "goal-unreachable"))->message,
               "1 more"));
    assert_null(strstr(
        mc_report_finding(b.report, finding_index(b.report, "item-unreachable"))->message, "more"));
    broken_destroy(&b);
}

static void a_goal_behind_a_door_breaks_where_its_key_does(void **state)
{
    scene s = course(false, 0, 400);
    broken b = verify_course(
        &s, "level.top=wall;door d.rect=300,0,8,300;door d.opens_on=key;item key.rect=60,203,8,4");
    assert_int_equal(b.at->shortfall, 6);
    assert_ptr_equal(mc_report_break(b.report, MC_OBJECT_ITEM, 0), b.at);
    broken_destroy(&b);
}

static void a_ladder_that_is_out_of_reach_is_a_break(void **state)
{
    scene s = course(false, 200, 260);
    world_paint(s.world, MC_LADDER, (mc_rect){120, FLOOR - 200, 12, 200 - 64 - 24 - 3});
    broken b = verify_course(&s, "actor.ladders=yes");
    assert_int_equal(b.at->shortfall, 4);
    broken_destroy(&b);
}

static void what_is_walled_in_has_no_break(void **state)
{
    scene s = course(false, FLOOR, 260);
    broken b = verify_course(&s, "level.top=wall");
    assert_int_equal(mc_report_object(b.report, MC_OBJECT_GOAL, 0)->verdict,
                     MC_VERDICT_UNREACHABLE);
    assert_null(b.at);
    broken_destroy(&b);
}

static void a_quick_run_has_it_unless_advice_is_skipped(void **state)
{
    for (uint32_t skip = MC_SKIP_FLOOR; skip <= (MC_SKIP_FLOOR | MC_SKIP_ADVICE);
         skip += MC_SKIP_ADVICE) {
        scene s = course(true, 133, 400);
        mc_level *level = level_of_course(&s, "");
        mc_verify_options options;
        mc_verifier *verifier;
        mc_verify_options_init(&options, sizeof options);
        options.skip = skip;
        assert_ok(mc_verifier_create(level, &options, NULL, &verifier));
        assert_ok(mc_verifier_step(verifier, INT64_MAX));
        const mc_break *at = mc_report_break(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0);
        assert_int_equal(at ? at->shortfall : 0, skip & MC_SKIP_ADVICE ? 0 : 5);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shortfall_is_what_a_pit_or_a_wall_has_too_much),
        cmocka_unit_test(its_replay_is_the_jump_that_misses),
        cmocka_unit_test(a_nearer_miss_that_leads_nowhere_is_not_the_break),
        cmocka_unit_test(the_first_of_two_breaks_is_named_and_shared),
        cmocka_unit_test(a_goal_behind_a_door_breaks_where_its_key_does),
        cmocka_unit_test(a_ladder_that_is_out_of_reach_is_a_break),
        cmocka_unit_test(what_is_walled_in_has_no_break),
        cmocka_unit_test(a_quick_run_has_it_unless_advice_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
