/* What the bound does not know is `unknown`. These tests change the verifier's own controller
 * behind the bound's back, as a rule that it was never told of would. */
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
        /* The search never gets to play a jump of its own. */
        while (verifier->stage < MC_STAGE_SEARCH)
            assert_ok(mc_verifier_step(verifier, 0));
        mc_verifier_stop(verifier);
        assert_verdict(verifier, offered ? MC_VERDICT_UNKNOWN : MC_VERDICT_UNREACHABLE);
    }
    mc_replay_destroy(replay);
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
        cmocka_unit_test(a_games_own_use_of_a_category_is_never_a_routes_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
