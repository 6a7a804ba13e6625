/* The search of a game's own code wins what can be won, and says `unknown` of the rest. */
#include "game/games.h"
#include "support/ledger.h"

#include <string.h>

static const mc_result *win_of(const mc_verifier *verifier)
{
    return mc_report_route(mc_verifier_report(verifier));
}

/* Returns the ticks of the route, which is checked by playing it. */
static int32_t assert_won(test_game t, uint64_t seed)
{
    mc_verifier *verifier = quest(&t, seed, 0);
    assert_int_equal(win_of(verifier)->verdict, MC_VERDICT_REACHABLE);
    assert_int_equal(mc_report_outcome(mc_verifier_report(verifier), true), MC_OUTCOME_PASS);
    assert_true(mc_replay_is_for_game(win_of(verifier)->replay));
    assert_true(replay_holds(&t, win_of(verifier)->replay));
    int32_t ticks = mc_replay_ticks(win_of(verifier)->replay);
    mc_verifier_destroy(verifier);
    test_game_destroy(&t);
    return ticks;
}

static bool same_inputs(const mc_replay *a, const mc_replay *b)
{
    for (int32_t i = 0;; i++) {
        const mc_replay_step *one = mc_replay_step_at(a, i), *other = mc_replay_step_at(b, i);
        if (!one || !other || memcmp(one, other, sizeof *one) != 0)
            return !one && !other;
    }
}

static void games_of_three_kinds_are_won(void **state)
{
    assert_won(flip_game(false), 1);
    assert_won(rope_game(false), 1);
    assert_won(crate_game(false), 1);
}

static void a_sealed_level_stays_unknown(void **state)
{
    test_game (*const games[])(bool) = {flip_game, rope_game, crate_game};
    for (int32_t i = 0; i < 3; i++) {
        test_game t = games[i](true);
        mc_verifier *verifier = quest(&t, 0, 2000000);
        const mc_report *report = mc_verifier_report(verifier);
        assert_int_equal(win_of(verifier)->verdict, MC_VERDICT_UNKNOWN);
        assert_int_equal(mc_report_outcome(report, true), MC_OUTCOME_UNKNOWN);
        assert_true(mc_report_out_of_budget(report));
        assert_in_range(mc_verifier_states(verifier), 100000, 2100000);
        int32_t count;
        const mc_point *places = mc_report_places(report, &count);
        assert_true(count > 30);
        /* The rope's wall is at 1120, and its goal at 1160. */
        for (int32_t n = 0; t.level && n < count; n++)
            assert_true(places[n].x <= 1115);
        assert_between(win_of(verifier)->gap, t.level ? 41 : -1, t.level ? 50 : -1);
        mc_verifier_destroy(verifier);
        test_game_destroy(&t);
    }
}

static void the_widest_pit_is_cleared_by_a_short_route(void **state)
{
    /* At full speed all the way, it takes 210 ticks. */
    assert_in_range(assert_won(pit_game(widest_pit()), 0), 205, 280);
}

static void the_result_follows_from_the_seed_and_the_game_is_left_as_it_was(void **state)
{
    test_game t = rope_game(false);
    mc_verifier *whole = quest(&t, 0, 0), *other = quest(&t, 1, 0), *cut;
    assert_ok(mc_verifier_create_game(&t.game, t.level, NULL, NULL, &cut));
    /* Meanwhile, somebody plays. */
    for (int32_t frame = 0; !mc_verifier_report(cut); frame++) {
        t.game.step(t.game.context, frame & 64 ? 1U << 29 : 0);
        mc_rect box = t.game.where(t.game.context);
        int64_t before = mc_verifier_states(cut);
        assert_ok(mc_verifier_step(cut, 300));
        /* No more than a few routes' worth, also while one is pruned. */
        assert_in_range(mc_verifier_states(cut) - before, 0, 8000);
        mc_rect after = t.game.where(t.game.context);
        assert_memory_equal(&box, &after, sizeof box);
    }
    assert_true(same_inputs(win_of(whole)->replay, win_of(cut)->replay));
    assert_int_equal(mc_verifier_states(whole), mc_verifier_states(cut));
    assert_false(same_inputs(win_of(whole)->replay, win_of(other)->replay));
    mc_verifier_destroy(whole);
    mc_verifier_destroy(other);
    mc_verifier_destroy(cut);
    test_game_destroy(&t);
}

static int32_t (*plain_step)(void *context, uint32_t buttons);

static int32_t step_with_a_fatal_button(void *context, uint32_t buttons)
{
    return buttons & 1U << 20 ? MC_GAME_LOST : plain_step(context, buttons);
}

static void of_32_buttons_the_route_presses_only_those_that_matter(void **state)
{
    test_game t = rope_game(false);
    uint32_t useful = t.game.buttons;
    plain_step = t.game.step;
    t.game.step = step_with_a_fatal_button;
    t.game.buttons = UINT32_MAX;
    mc_verifier *verifier = quest(&t, 0, 0);
    const mc_replay *replay = win_of(verifier)->replay;
    assert_true(replay && replay_holds(&t, replay));
    for (int32_t i = 0; mc_replay_step_at(replay, i); i++)
        assert_int_equal(mc_replay_step_at(replay, i)->input.buttons & ~useful, 0);
    mc_verifier_destroy(verifier);
    test_game_destroy(&t);
}

static void large_states_stay_inside_the_budget(void **state)
{
    test_game t = rope_game(false);
    t.game.state_size = 100000;
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.budget = 5000000;
    ledger book = {0};
    mc_verifier *verifier;
    assert_ok(
        mc_verifier_create_game(&t.game, t.level, &options, LEDGER_ALLOCATOR(&book), &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    int32_t places;
    mc_report_places(mc_verifier_report(verifier), &places);
    size_t allowed = (size_t)(4 * options.budget) + (16 << 20);
    assert_true((size_t)places * t.game.state_size > allowed);
    assert_true(book.peak < allowed);
    assert_true(win_of(verifier)->replay && replay_holds(&t, win_of(verifier)->replay));
    mc_verifier_destroy(verifier);
    assert_int_equal(book.blocks, 0);
    test_game_destroy(&t);
}

/* A key on the far side of the spawn, a gem on a shelf, a gem out of reach, and a guard. */
static mc_level *level_with_a_door(void)
{
    return level_of(scene_with_floor(600, 240, 200), "level.spawn=200,200",
                    "item key.rect=20,184,8,8", "item gem.rect=260,130,8,8",
                    "item moon.rect=100,10,8,8", "door gate.rect=400,0,8,200",
                    "door gate.opens_on=key", "goal exit.rect=560,168,16,32",
                    "patrol guard.spawn=300,200", "level.top=wall");
}

static const mc_result *item_result(const test_game *t, const mc_verifier *verifier,
                                    const char *name)
{
    return mc_report_object(mc_verifier_report(verifier), MC_OBJECT_ITEM,
                            mc_level_find_object(t->level, MC_OBJECT_ITEM, name));
}

static void each_goal_and_item_gets_a_verdict(void **state)
{
    test_game t = actor_game(level_with_a_door());
    mc_verifier *verifier = quest(&t, 0, 2000000);
    const mc_report *report = mc_verifier_report(verifier);
    assert_ptr_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->replay, win_of(verifier)->replay);
    assert_true(replay_holds(&t, win_of(verifier)->replay));
    assert_true(replay_holds(&t, item_result(&t, verifier, "key")->replay));
    assert_true(replay_holds(&t, item_result(&t, verifier, "gem")->replay));
    assert_int_equal(item_result(&t, verifier, "moon")->verdict, MC_VERDICT_UNKNOWN);
    assert_between(item_result(&t, verifier, "moon")->gap, 50, 110);
    assert_int_equal(mc_report_outcome(report, false), MC_OUTCOME_UNKNOWN);
    mc_verifier_destroy(verifier);
    test_game_destroy(&t);
}

static void the_route_with_patrols_wins_in_the_ordinary_tick(void **state)
{
    mc_level *level = level_with_a_door();
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.skip = MC_SKIP_AFTER_WIN;
    mc_verifier *verifier;
    assert_ok(mc_verifier_create_patrols(level, &options, NULL, &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    assert_true(mc_verifier_states(verifier) < 1000000);
    const mc_replay *replay = win_of(verifier)->replay;
    assert_false(mc_replay_is_for_game(replay));
    assert_null(mc_replay_setting_at(replay, 0));
    mc_play play;
    mc_play_start(&play, level);
    for (mc_replay_cursor cursor = {0}; mc_replay_advance(replay, &cursor, &play, level, NULL);) {
    }
    assert_int_equal(play.goal, 0);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void an_offered_replay_settles_what_the_budget_would_not(void **state)
{
    test_game t = rope_game(false);
    mc_verifier *first = quest(&t, 0, 0), *alone = quest(&t, 0, 10), *helped;
    assert_null(win_of(alone)->replay);
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.budget = 10;
    assert_ok(mc_verifier_create_game(&t.game, t.level, &options, NULL, &helped));
    assert_ok(mc_verifier_offer(helped, win_of(first)->replay));
    mc_verifier_stop(helped);
    assert_ok(mc_verifier_step(helped, INT64_MAX));
    assert_true(win_of(helped)->replay && replay_holds(&t, win_of(helped)->replay));
    mc_verifier_destroy(first);
    mc_verifier_destroy(alone);
    mc_verifier_destroy(helped);
    test_game_destroy(&t);
}

static void any_allocation_may_fail(void **state)
{
    test_game t = pit_game(10);
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.budget = 4000;
    for (int64_t call = 1;; call++) {
        ledger book = {.failing_call = call};
        mc_verifier *verifier;
        mc_status status = mc_verifier_create_game(&t.game, call & 1 ? t.level : NULL, &options,
                                                   LEDGER_ALLOCATOR(&book), &verifier);
        if (status == MC_OK)
            status = mc_verifier_step(verifier, INT64_MAX);
        mc_verifier_destroy(verifier);
        assert_int_equal(book.blocks, 0);
        assert_int_equal(status, ledger_has_failed(&book) ? MC_ERROR_MEMORY : MC_OK);
        if (status == MC_OK && call & 1)
            break;
    }
    test_game_destroy(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_of_three_kinds_are_won),
        cmocka_unit_test(a_sealed_level_stays_unknown),
        cmocka_unit_test(the_widest_pit_is_cleared_by_a_short_route),
        cmocka_unit_test(the_result_follows_from_the_seed_and_the_game_is_left_as_it_was),
        cmocka_unit_test(of_32_buttons_the_route_presses_only_those_that_matter),
        cmocka_unit_test(large_states_stay_inside_the_budget),
        cmocka_unit_test(each_goal_and_item_gets_a_verdict),
        cmocka_unit_test(the_route_with_patrols_wins_in_the_ordinary_tick),
        cmocka_unit_test(an_offered_replay_settles_what_the_budget_would_not),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
