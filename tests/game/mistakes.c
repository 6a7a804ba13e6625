/* The usual mistakes in handing over a game are named, and never give a route. */
#include "game/games.h"

#include <string.h>

/* A walker on a line, who must fetch a key from the left to pass a door on the right. */
typedef struct walker {
    int32_t x, clock, speed, key;
} walker;

static walker hero;
static enum {
    SOUND,
    RANDOM_AT_TICK_7,
    SPEED_NOT_SAVED,
    KEY_NOT_SAVED
} mistake;
static int32_t chance;

static void save(void *context, void *state)
{
    memcpy(state, &hero, sizeof hero);
}

static void load(void *context, const void *state)
{
    walker before = hero;
    memcpy(&hero, state, sizeof hero);
    hero.speed = mistake == SPEED_NOT_SAVED ? before.speed : hero.speed;
    hero.key = mistake == KEY_NOT_SAVED ? before.key : hero.key;
}

static int32_t step(void *context, uint32_t buttons)
{
    hero.speed += buttons & MC_RIGHT ? hero.speed < 3 : -(hero.speed > -3);
    hero.x += hero.speed + (++hero.clock == 7 && mistake == RANDOM_AT_TICK_7 ? ++chance : 0);
    hero.key |= hero.x < -300;
    hero.x = hero.x < -320 ? -320 : hero.x > 100 && !hero.key ? 100 : hero.x;
    return hero.x > 2000 ? MC_GAME_WON : MC_GAME_GOING;
}

static mc_rect where(void *context)
{
    return (mc_rect){hero.x, 0, 8, 8};
}

static uint64_t resources(void *context)
{
    return (uint64_t)hero.key;
}

static const mc_game walk = {sizeof walk, MC_RIGHT, sizeof hero, NULL,      save,
                             load,        step,     where,       resources, NULL};

static mc_verifier *verify_with(int32_t which)
{
    mistake = which;
    hero = (walker){0};
    return quest(&(test_game){.game = walk}, 0, 0);
}

static void assert_not_repeatable(mc_verifier *verifier, const char *words, int64_t within)
{
    const mc_report *report = mc_verifier_report(verifier);
    assert_int_equal(mc_report_finding_count(report), 1);
    assert_string_equal(mc_report_finding(report, 0)->code, "not-repeatable");
    assert_non_null(strstr(mc_report_finding(report, 0)->message, words));
    assert_int_equal(mc_report_route(report)->verdict, MC_VERDICT_UNKNOWN);
    assert_int_equal(mc_report_outcome(report, false), MC_OUTCOME_FAIL);
    assert_in_range(mc_verifier_states(verifier), 1, within);
    mc_verifier_destroy(verifier);
}

static void a_sound_game_is_won(void **state)
{
    mc_verifier *verifier = verify_with(SOUND);
    assert_int_equal(mc_report_outcome(mc_verifier_report(verifier), true), MC_OUTCOME_PASS);
    mc_verifier_destroy(verifier);
}

static void a_step_that_does_not_repeat_is_found_at_once_with_its_tick(void **state)
{
    assert_not_repeatable(verify_with(RANDOM_AT_TICK_7), "parted at tick 7:", 1000);
}

static void a_save_that_misses_some_state_is_found(void **state)
{
    assert_not_repeatable(verify_with(SPEED_NOT_SAVED), "parted at tick 1:", 1000);
    assert_not_repeatable(verify_with(KEY_NOT_SAVED), "parted at tick 1:", 50000);
}

static void a_game_that_lacks_a_part_is_refused(void **state)
{
    mc_game games[] = {walk, walk, walk, walk, walk, walk};
    games[0].save = NULL;
    games[1].load = NULL;
    games[2].step = NULL;
    games[3].where = NULL;
    games[4].state_size = 0;
    games[5].state_size = MC_MAX_GAME_STATE + 1;
    mc_verifier *verifier;
    for (int32_t i = 0; i < 6; i++) {
        assert_int_equal(mc_verifier_create_game(&games[i], NULL, NULL, NULL, &verifier),
                         i < 5 ? MC_ERROR_ARGUMENT : MC_ERROR_LIMIT);
        assert_null(verifier);
    }
    assert_int_equal(mc_verifier_create_game(NULL, NULL, NULL, NULL, &verifier), MC_ERROR_ARGUMENT);
}

static mc_rect wild_box(void *context)
{
    return (mc_rect){hero.x & 1 ? INT32_MAX : INT32_MIN, hero.x & 2 ? INT32_MAX : INT32_MIN,
                     hero.x & 4 ? -5 : INT32_MAX, 0};
}

static void wild_boxes_and_no_buttons_do_no_harm(void **state)
{
    mistake = SOUND;
    hero = (walker){0};
    test_game t = pit_game(0), wild = {walk, t.level};
    wild.game.where = wild_box;
    wild.game.buttons = 0;
    mc_verifier *verifier = quest(&wild, 0, 400000);
    assert_int_equal(mc_report_outcome(mc_verifier_report(verifier), true), MC_OUTCOME_UNKNOWN);
    mc_verifier_destroy(verifier);
    test_game_destroy(&t);
}

static int32_t lose(void *context, uint32_t buttons)
{
    return MC_GAME_LOST;
}

static void a_game_that_is_lost_at_once_has_one_place(void **state)
{
    test_game t = {.game = walk};
    t.game.step = lose;
    mc_verifier *verifier = quest(&t, 0, 4000000);
    int32_t places;
    mc_report_places(mc_verifier_report(verifier), &places);
    assert_int_equal(places, 1);
    mc_verifier_destroy(verifier);
}

enum {
    LONG_WAIT = 900000
};

static int32_t wait_to_win(void *context, uint32_t buttons)
{
    return ++hero.clock == LONG_WAIT ? MC_GAME_WON : MC_GAME_GOING;
}

static void a_very_long_route_is_not_taken_for_a_mistake(void **state)
{
    mistake = SOUND;
    hero = (walker){0};
    mc_game game = walk;
    game.step = wait_to_win;
    mc_verify_options options = {.size = sizeof options, .budget = 2000000};
    mc_replay *replay;
    mc_verifier *verifier;
    assert_ok(mc_replay_create(NULL, &replay));
    assert_ok(mc_replay_add_input(replay, (mc_input){.buttons = MC_RIGHT}, LONG_WAIT));
    assert_ok(mc_verifier_create_game(&game, NULL, &options, NULL, &verifier));
    assert_ok(mc_verifier_offer(verifier, replay));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    assert_int_equal(mc_report_outcome(mc_verifier_report(verifier), true), MC_OUTCOME_PASS);
    mc_verifier_destroy(verifier);
    mc_replay_destroy(replay);
}

static int32_t drift_away(void *context, uint32_t buttons)
{
    hero.x += 1;
    return MC_GAME_GOING;
}

static void a_player_who_leaves_for_ever_does_not_outrun_the_budget(void **state)
{
    mistake = SOUND;
    hero = (walker){0};
    mc_game game = walk;
    game.step = drift_away;
    mc_verify_options options = {.size = sizeof options, .budget = 20000};
    mc_verifier *verifier;
    assert_ok(mc_verifier_create_game(&game, NULL, &options, NULL, &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    assert_in_range(mc_verifier_states(verifier), options.budget, 10 * options.budget);
    mc_verifier_destroy(verifier);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_game_is_won),
        cmocka_unit_test(a_step_that_does_not_repeat_is_found_at_once_with_its_tick),
        cmocka_unit_test(a_save_that_misses_some_state_is_found),
        cmocka_unit_test(a_game_that_lacks_a_part_is_refused),
        cmocka_unit_test(wild_boxes_and_no_buttons_do_no_harm),
        cmocka_unit_test(a_game_that_is_lost_at_once_has_one_place),
        cmocka_unit_test(a_very_long_route_is_not_taken_for_a_mistake),
        cmocka_unit_test(a_player_who_leaves_for_ever_does_not_outrun_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
