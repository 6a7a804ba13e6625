#include "level/fixture.h"

#define HEADER "maskcast-replay 1\n"

static mc_replay *replay_of(const char *text)
{
    mc_replay *replay;
    mc_error error;
    if (mc_replay_parse(text, strlen(text), NULL, NULL, &replay, &error) != MC_OK)
        fail_msg("%s", error.message);
    return replay;
}

static const char *saved_form(const char *text)
{
    mc_replay *replay = replay_of(text);
    assert_ok(mc_replay_save(replay, NULL, 0, "saved.replay", NULL));
    mc_replay_destroy(replay);
    return text_of("saved.replay");
}

static bool run_holds(const char *text, mc_play *play, mc_error *error)
{
    mc_replay *replay = replay_of(text);
    mc_level *level = sample_level("[level]\npatrols = no");
    mc_replay_cursor cursor = {0};
    uint32_t ticks = 0;
    for (mc_play_start(play, level); mc_replay_advance(replay, &cursor, play, level, NULL);)
        ticks++;
    assert_int_equal(play->tick, ticks);
    bool holds = mc_replay_check(replay, play, level, error);
    mc_level_destroy(level);
    mc_replay_destroy(replay);
    return holds;
}

static void the_sample_wins_and_is_written_as_it_was_read(void **state)
{
    char *text = strdup(text_of(sample_path("run.replay")));
    mc_play play;
    assert_true(run_holds(text, &play, NULL));
    assert_in_range(play.tick, 100, 234);
    assert_string_equal(saved_form(text), text);
    free(text);
}

static void a_carve_acts_before_the_next_tick_and_an_impulse_moves_the_actor(void **state)
{
    mc_play play;
    assert_true(run_holds(HEADER "expect at 40,120\n30 -\ncarve 40,120,12\n", &play, NULL));
    run_holds(HEADER "30 -\ncarve 40,120,12\n1 -\n", &play, NULL);
    assert_true(play.actor.mode == MC_MODE_FALL);
    run_holds(HEADER "impulse 3,0\n30 -\n", &play, NULL);
    assert_true(play.actor.x > 50);
}

static void a_broken_expectation_says_what_happened(void **state)
{
    static const char *const cases[][2] = {
        {HEADER "expect at 1,2\n3 -", "to end at 1,2, but the run ended at 40,120 on tick 3"},
        {HEADER "expect goal exit", "expected the goal 'exit', but"},
        {HEADER "expect item item-1", "expected the item 'item-1', but"},
        {HEADER "expect goal nowhere", "the level has no such goal"},
    };
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_play play;
        mc_error error;
        assert_false(run_holds(cases[i][0], &play, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static void the_way_a_file_is_typed_changes_nothing(void **state)
{
    assert_string_equal(
        saved_form("\xef\xbb\xbf# mine\r\n MASKCAST-REPLAY  1 \r\n\r\n\t2\tjr # go\r\n"
                   "\ufeff3 RJ\r\n\u200b\r\n0 L\r\nCarve 1 , 2 , 3\r\n1 - .5 , -1\r\n"
                   "EXPECT Goal  a #1. b \r\nexpect at 4, 5"),
        HEADER "expect goal a #1. b\nexpect at 4,5\n5 RJ\ncarve 1,2,3\n"
               "1 - 0.5,-1\n");
}

static void a_games_replay_keeps_all_32_buttons(void **state)
{
    assert_string_equal(saved_form(HEADER "Game # mine\nexpect WIN\n2 +31r+5\n1 +0+04\n"),
                        HEADER "game\nexpect win\n2 RX+31\n1 LJ\n");
}

static void every_stick_position_reads_back_exactly(void **state)
{
    mc_replay *replay, *read;
    assert_ok(mc_replay_create(NULL, &replay));
    for (mc_fixed x = 0; x <= MC_ONE; x++)
        assert_ok(mc_replay_add_input(replay, (mc_input){x % 32, x, -x, .reserved = x}, 1));
    assert_ok(mc_replay_add_impulse(replay, INT32_MAX, -INT32_MAX));
    assert_ok(mc_replay_save(replay, NULL, 0, "all.replay", NULL));
    assert_ok(mc_replay_load("all.replay", NULL, &read, NULL));
    for (int32_t i = 0; i <= MC_ONE + 1; i++)
        assert_memory_equal(mc_replay_step_at(read, i), mc_replay_step_at(replay, i),
                            sizeof(mc_replay_step));
    mc_replay_destroy(read);
    mc_replay_destroy(replay);
}

static void a_replays_own_settings_win_over_those_saved_with_it(void **state)
{
    mc_replay *replay = replay_of(HEADER "set level.patrols=no");
    const char *more[] = {"level.patrols=yes", "actor.width=9", "actor.width=9\n5 R"};
    assert_int_equal(mc_replay_save(replay, more, 3, "a.replay", NULL), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_replay_add_setting(replay, more[2]), MC_ERROR_ARGUMENT);
    assert_ok(mc_replay_save(replay, more, 2, "a.replay", NULL));
    mc_replay_destroy(replay);
    replay = replay_of(text_of("a.replay"));
    mc_settings *settings = settings_of("");
    assert_ok(mc_replay_apply_settings(replay, settings, NULL));
    assert_string_equal(value_of(settings, "level", "patrols"), "no");
    assert_string_equal(value_of(settings, "actor", "width"), "9");
    mc_settings_destroy(settings);
    mc_replay_destroy(replay);
}

static void an_error_names_the_file_the_line_and_the_cause(void **state)
{
    static const struct {
        const char *text;
        mc_status status;
        const char *message;
    } cases[] = {
        {"", MC_ERROR_FORMAT, "r:1: not a replay"},
        {"30 R", MC_ERROR_FORMAT, "r:1: not a replay"},
        {"maskcast-replay 2", MC_ERROR_VERSION, "r:1: a replay of version 2"},
        {HEADER "rules 99", MC_ERROR_VERSION, "r:2: made with version 99"},
        {HEADER "\n3 Y", MC_ERROR_FORMAT, "r:3: expected a number of ticks, then buttons"},
        {HEADER "3 R\u200b", MC_ERROR_FORMAT, "a zero-width space (U+200B)"},
        {HEADER "3", MC_ERROR_FORMAT, "buttons"},
        {HEADER "-3 R", MC_ERROR_FORMAT, "buttons"},
        {HEADER "3 R-", MC_ERROR_FORMAT, "buttons"},
        {HEADER "3 +32", MC_ERROR_FORMAT, "+6 to +31"},
        {HEADER "3 R+", MC_ERROR_FORMAT, "buttons"},
        {HEADER "3 R+J", MC_ERROR_FORMAT, "buttons"},
        {HEADER "expect win now", MC_ERROR_FORMAT, "'expect win'"},
        {HEADER "3 R J", MC_ERROR_FORMAT, "as one word"},
        {HEADER "3 R 0,5,0", MC_ERROR_FORMAT, "stick position"},
        {HEADER "3 R 1.01,0", MC_ERROR_FORMAT, "from -1 to 1"},
        {HEADER "2.5 R", MC_ERROR_FORMAT, "not '2.5'"},
        {HEADER "carve 1,2", MC_ERROR_FORMAT, "carve X,Y,R"},
        {HEADER "impulse 1,5,2", MC_ERROR_FORMAT, "impulse DX,DY"},
        {HEADER "speed 1", MC_ERROR_FORMAT, "speed X,Y"},
        {HEADER "expect goal", MC_ERROR_FORMAT, "expect goal NAME"},
        {HEADER "set actor.widht=1", MC_ERROR_ARGUMENT, "r:2: unknown key 'widht'"},
        {HEADER "10000000 R\n1 R", MC_ERROR_LIMIT, "r:3: past the limit of 10000000 ticks"},
        {HEADER "99999999999999999999 R", MC_ERROR_LIMIT, "10000000 ticks"},
        {HEADER "carve 1,2,4097", MC_ERROR_LIMIT, "4096 for a radius"},
    };
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_replay *replay;
        mc_error error;
        assert_int_equal(
            mc_replay_parse(cases[i].text, strlen(cases[i].text), "r", NULL, &replay, &error),
            cases[i].status);
        assert_contains(error.message, cases[i].message);
        assert_null(replay);
    }
}

static void each_list_stops_at_its_limit(void **state)
{
    mc_replay *replay = replay_of(HEADER);
    int32_t settings = 0, expectations = 0, steps = 0;
    while (mc_replay_add_setting(replay, "image.scale=2") == MC_OK)
        settings++;
    while (mc_replay_expect_at(replay, 1, 2) == MC_OK)
        expectations++;
    while (mc_replay_add_carve(replay, 1, 2, 3) == MC_OK)
        steps++;
    assert_int_equal(steps, MC_MAX_REPLAY_CARVES);
    while (mc_replay_add_impulse(replay, 1, 2) == MC_OK)
        steps++;
    assert_int_equal(settings, MC_MAX_REPLAY_SETTINGS);
    assert_int_equal(expectations, MC_MAX_REPLAY_EXPECTATIONS);
    assert_int_equal(steps, MC_MAX_REPLAY_STEPS);
    mc_replay_destroy(replay);
}

static mc_status attempt_to_load(const mc_allocator *allocator)
{
    mc_replay *replay;
    mc_status status = mc_replay_load(sample_path("run.replay"), allocator, &replay, NULL);
    mc_replay_destroy(replay);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    assert_survives_any_allocation_failure(attempt_to_load);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(the_sample_wins_and_is_written_as_it_was_read),
        folder_test(a_carve_acts_before_the_next_tick_and_an_impulse_moves_the_actor),
        folder_test(a_broken_expectation_says_what_happened),
        folder_test(the_way_a_file_is_typed_changes_nothing),
        folder_test(a_games_replay_keeps_all_32_buttons),
        folder_test(every_stick_position_reads_back_exactly),
        folder_test(a_replays_own_settings_win_over_those_saved_with_it),
        folder_test(an_error_names_the_file_the_line_and_the_cause),
        folder_test(each_list_stops_at_its_limit),
        folder_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
