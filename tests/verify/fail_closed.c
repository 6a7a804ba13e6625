/* What the bound does not know is `unknown`. Most of these tests change the verifier's own
 * controller behind the bound's back, as a rule that it was never told of would. */
#include "verify/proof.h"

#include "verify/verifier.h"

/* A floor, and a goal that is far too high for any jump. */
static mc_verifier *verifier_of_a_high_goal(void)
{
    scene s = scene_with_floor(200, 500, 480);
    mc_level *level = level_from_scene(&s, "level.spawn=100,480;goal high.rect=90,10,20,10");
    mc_verifier *verifier;
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    mc_level_destroy(level);
    return verifier;
}

/* So that the search plays nothing of its own. */
static void stop_after_the_bound(mc_verifier *verifier)
{
    while (verifier->stage < MC_STAGE_SEARCH)
        assert_ok(mc_verifier_step(verifier, 0));
    mc_verifier_stop(verifier);
}

static void assert_verdict(mc_verifier *verifier, int32_t verdict)
{
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    const mc_report *report = mc_verifier_report(verifier);
    assert_int_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict, verdict);
    assert_int_equal(mc_report_has_bound(report), verdict == MC_VERDICT_UNREACHABLE);
    assert_int_equal(mc_report_floor_count(report, MC_VERDICT_UNREACHABLE), 0);
    mc_verifier_destroy(verifier);
}

static void an_ability_that_the_bound_does_not_list_leaves_no_bound(void **state)
{
    assert_verdict(verifier_of_a_high_goal(), MC_VERDICT_UNREACHABLE);
    mc_verifier *verifier = verifier_of_a_high_goal();
    verifier->task.level->controller->abilities |= 1U << 31;
    assert_verdict(verifier, MC_VERDICT_UNKNOWN);
}

/* The higher jump touches nothing new, and lands on the same floor. */
static void a_state_in_the_air_outside_the_bound_sets_it_aside(void **state)
{
    mc_verifier *verifier = verifier_of_a_high_goal();
    verifier->task.level->controller->jump_speed += MC_ONE;
    assert_verdict(verifier, MC_VERDICT_UNKNOWN);
}

static void so_does_one_in_an_offered_replay(void **state)
{
    mc_replay *replay;
    assert_ok(mc_replay_create(NULL, &replay));
    assert_ok(mc_replay_add_input(replay, (mc_input){.buttons = MC_JUMP}, 10));
    for (int32_t offered = 0; offered < 2; offered++) {
        mc_verifier *verifier = verifier_of_a_high_goal();
        verifier->task.level->controller->jump_speed += MC_ONE;
        if (offered)
            assert_ok(mc_verifier_offer(verifier, replay));
        stop_after_the_bound(verifier);
        assert_verdict(verifier, offered ? MC_VERDICT_UNKNOWN : MC_VERDICT_UNREACHABLE);
    }
    mc_replay_destroy(replay);
}

/* Every row of the dither holds, so one drop goes through all of it, and only the lift stops
 * that. */
static void a_drop_so_long_that_it_might_pass_a_lift_leaves_no_bound(void **state)
{
    scene s = scene_with_floor(200, 700, 690);
    for (int32_t y = 60; y < 600; y++)
        for (int32_t x = 20 + y % 2; x < 60; x += 2)
            world_paint(s.world, MC_ONE_WAY, (mc_rect){x, y, 1, 1});
    world_paint(s.world, MC_SOLID, (mc_rect){0, 0, 20, 690});
    world_paint(s.world, MC_SOLID, (mc_rect){60, 0, 140, 300});
    world_paint(s.world, MC_HAZARD, (mc_rect){20, 400, 180, 4});
    mc_level *level = level_from_scene(
        &s, "level.spawn=30,60;level.top=wall;actor.run_speed=0.25;"
            "goal G.rect=80,300,10,30;platform L.rect=20,330,100,4;platform L.to=21,330");
    mc_play play;
    mc_play_start(&play, level);
    while (!mc_play_over(&play) && play.tick < 300)
        mc_play_tick(&play, level, (mc_input){.buttons = MC_DOWN | MC_JUMP | MC_RIGHT}, NULL);
    assert_int_equal(play.goal, 0);
    mc_verifier *verifier;
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    mc_level_destroy(level);
    stop_after_the_bound(verifier);
    assert_verdict(verifier, MC_VERDICT_UNKNOWN);
}

static void a_games_own_use_of_a_category_is_never_a_routes_target(void **state)
{
    for (int32_t bit = 7; bit < 32; bit++) {
        scene s = scene_with_floor(200, 500, 480);
        world_paint(s.world, 1U << bit, (mc_rect){60, 460, 10, 10});
        assert_ok(mc_world_add_rect(s.world, (mc_rect){140, 460, 10, 10}, 1U << bit, NULL));
        mc_level *level = level_from_scene(&s, "level.spawn=100,480");
        mc_play play;
        mc_play_start(&play, level);
        mc_verifier *verifier;
        assert_ok(mc_verifier_create_route(level, &play, (mc_rect){90, 10, 20, 10}, NULL, NULL,
                                           &verifier));
        assert_ok(mc_verifier_step(verifier, INT64_MAX));
        assert_int_equal(mc_report_route(mc_verifier_report(verifier))->verdict,
                         MC_VERDICT_UNREACHABLE);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ability_that_the_bound_does_not_list_leaves_no_bound),
        cmocka_unit_test(a_state_in_the_air_outside_the_bound_sets_it_aside),
        cmocka_unit_test(so_does_one_in_an_offered_replay),
        cmocka_unit_test(a_drop_so_long_that_it_might_pass_a_lift_leaves_no_bound),
        cmocka_unit_test(a_games_own_use_of_a_category_is_never_a_routes_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
