/* The bound is tight beside lifts and for an actor that slides, and is left out when not needed. */
#include "verify/proof.h"

#include <string.h>

#include "verify/verifier.h"

#define FERRY                                                                                      \
    "level.spawn=20,200;platform p.rect=60,200,40,6;platform p.to=400,200;platform p.speed=2;"     \
    "platform p.one_way=%s;"

/* The level is destroyed. */
static const char *goal_of(mc_level *level)
{
    mc_verifier *verifier = proved(level);
    const mc_report *report = mc_verifier_report(verifier);
    const char *verdict = mc_verdict_name(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return verdict;
}

static const char *goal_from_a_ferry(const char *one_way, mc_rect goal)
{
    scene s = scene_with_floor(800, 260, 260);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 200, 60, 60});
    return goal_of(level_from_scene(&s, FERRY "goal g.rect=%d,%d,%d,%d", one_way, goal.x, goal.y,
                                    goal.w, goal.h));
}

/* The same from a fixed ledge where the ferry turns. */
static int32_t furthest_goal_from_a_ledge(void)
{
    int32_t reached = 440, missed = 700;
    while (missed - reached > 1) {
        int32_t x = (reached + missed) / 2;
        scene s = scene_with_floor(800, 260, 260);
        world_paint(s.world, MC_SOLID, (mc_rect){400, 200, 40, 6});
        const char *verdict =
            goal_of(level_from_scene(&s, "level.spawn=420,200;goal g.rect=%d,170,8,8", x));
        *(verdict == mc_verdict_name(MC_VERDICT_REACHABLE) ? &reached : &missed) = x;
    }
    return reached;
}

static void a_goal_four_pixels_past_a_riders_reach_is_unreachable(void **state)
{
    int32_t furthest = furthest_goal_from_a_ledge(), head = 200 - 24 - 64;
    for (int32_t solid = 0; solid < 2; solid++) {
        const char *one_way = solid ? "no" : "yes";
        assert_string_equal(goal_from_a_ferry(one_way, (mc_rect){300, head - 7, 8, 8}),
                            "reachable");
        assert_string_equal(goal_from_a_ferry(one_way, (mc_rect){300, head - 11, 8, 8}),
                            "unreachable");
        assert_string_equal(goal_from_a_ferry(one_way, (mc_rect){furthest - 4, 170, 8, 8}),
                            "reachable");
        assert_string_equal(goal_from_a_ferry(one_way, (mc_rect){furthest + 4, 170, 8, 8}),
                            "unreachable");
    }
}

/* A ledge, and a goal on a roof that overhangs it: the actor must jump out and turn back. */
static const char *goal_on_a_roof(const char *acceleration)
{
    scene s = scene_with_floor(400, 300, 300);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 200, 100, 100});
    world_paint(s.world, MC_SOLID, (mc_rect){0, 140, 116, 8});
    return goal_of(level_from_scene(
        &s, "level.spawn=20,200;goal g.rect=10,130,8,10;actor.acceleration=%s;actor.friction=%s",
        acceleration, acceleration));
}

static void a_turn_that_is_too_sharp_for_the_actor_is_unreachable(void **state)
{
    assert_string_equal(goal_on_a_roof("2.5"), "reachable");
    assert_string_equal(goal_on_a_roof("0.04"), "unreachable");
}

static const char *goal_after_a_run_up(int32_t length)
{
    scene s = scene_with_floor(500, 260, 260);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 0, 200 - length, 260});
    world_paint(s.world, MC_SOLID, (mc_rect){0, 200, 200, 60});
    world_paint(s.world, MC_SOLID, (mc_rect){320, 200, 180, 60});
    return goal_of(level_from_scene(&s,
                                    "level.spawn=194,200;level.top=wall;goal g.rect=480,190,8,10;"
                                    "actor.acceleration=0.03"));
}

static void a_pit_needs_its_run_up(void **state)
{
    assert_string_equal(goal_after_a_run_up(150), "reachable");
    assert_string_equal(goal_after_a_run_up(16), "unreachable");
}

static void assert_inertia_holds_a_run(const mc__bound *bound, const mc_level *level)
{
    mc_play play;
    mc_play_start(&play, level);
    for (int32_t tick = 0; tick < 200; tick++) {
        mc_play_tick(&play, level, (mc_input){.buttons = MC_RIGHT}, NULL);
        const mc__flood *flood = mc__bound_find(bound, &play);
        assert_non_null(flood);
        if (play.actor.mode == MC_MODE_WALK && play.actor.y == 100)
            assert_in_range(mc__inertia_speed(flood, mc__at(&play.actor), 1), play.actor.speed_x,
                            play.actor.speed_x + MC_ONE / 2);
    }
}

static void the_bound_has_the_speed_of_a_run_up_and_of_a_fall_down_a_wall(void **state)
{
    scene s = scene_with_floor(300, 400, 380);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 100, 100, 8});
    world_paint(s.world, MC_SOLID, (mc_rect){114, 0, 20, 380});
    mc_level *level =
        level_from_scene(&s, "level.spawn=6,100;actor.jump_height=0;actor.acceleration=0.04;"
                             "actor.friction=0.04");
    mc_verifier *verifier;
    uint8_t tiles[256];
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    mc__task *task = &verifier->task;
    assert_in_range(task->tile_count, 1, sizeof tiles);
    memset(tiles, MC_TILE_WITH_INERTIA, sizeof tiles);
    task->budget.pause_at = INT64_MAX;
    mc__bound_begin(&verifier->bound, task, &task->start, (mc__care){.tiles = tiles}, NULL);
    while (mc__bound_advance(&verifier->bound)) {
    }
    assert_inertia_holds_a_run(&verifier->bound, level);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void goals_alone_take_a_bound_only_where_one_is_out_of_reach(void **state)
{
    for (int32_t high = 0; high < 2; high++) {
        scene s = scene_with_floor(500, 220, 200);
        mc_level *level =
            level_from_scene(&s, "level.spawn=20,200;goal g.rect=480,%d,8,8", high ? 20 : 190);
        mc_verify_options options;
        mc_verifier *verifier;
        mc_verify_options_init(&options, sizeof options);
        options.skip = MC_SKIP_FLOOR;
        assert_ok(mc_verifier_create(level, &options, NULL, &verifier));
        assert_ok(mc_verifier_step(verifier, INT64_MAX));
        const mc_report *report = mc_verifier_report(verifier);
        assert_int_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict,
                         high ? MC_VERDICT_UNREACHABLE : MC_VERDICT_REACHABLE);
        assert_int_equal(mc_report_has_bound(report), high);
        assert_int_equal(mc_report_traps(report), MC_TRAPS_UNKNOWN);
        assert_null(mc_report_floor(report, MC_VERDICT_REACHABLE));
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_four_pixels_past_a_riders_reach_is_unreachable),
        cmocka_unit_test(a_turn_that_is_too_sharp_for_the_actor_is_unreachable),
        cmocka_unit_test(a_pit_needs_its_run_up),
        cmocka_unit_test(the_bound_has_the_speed_of_a_run_up_and_of_a_fall_down_a_wall),
        cmocka_unit_test(goals_alone_take_a_bound_only_where_one_is_out_of_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
