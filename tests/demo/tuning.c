/* Saving the tuning in the map's own level file. */
#include "rig.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static void assert_file(const char *path, const char *expected)
{
    char *text = SDL_LoadFile(path, NULL);
    assert_non_null(text);
    assert_string_equal(text, expected);
    SDL_free(text);
}

static void only_the_value_changes_however_the_file_is_typed(void **state)
{
    static const char *const rows[][2] = {
        {"; mine\n[actor]\nwidth = 12   ; slim\n# end\n",
         "; mine\n[actor]\nwidth = 13   ; slim\n# end\n"},
        {"\xef\xbb\xbf[ Actor ] ; who\r\n\tWIDTH:12", "\xef\xbb\xbf[ Actor ] ; who\r\n\tWIDTH:13"},
        {"[actor]\rwidth\u00a0=\u00a012\u00a0; w=1\r",
         "[actor]\rwidth\u00a0=\u00a013\u00a0; w=1\r"},
        {"[actor]\nwidth = 9\n[level]\n[actor]\nwidth = 12\nheight = 24\n",
         "[actor]\nwidth = 9\n[level]\n[actor]\nwidth = 13\nheight = 24\n"},
        {"[actor]\r\n; width = 12\r\nheight = 24 ; h\r\n\r\n; goals\r\n[level]\r\n",
         "[actor]\r\n; width = 12\r\nheight = 24 ; h\r\nwidth = 13\r\n\r\n; goals\r\n[level]\r\n"},
        {"[actor]", "[actor]\nwidth = 13"},
        {"[sensors]\r\nwidth = 123456 ; 100%s",
         "[sensors]\r\nwidth = 123456 ; 100%s\r\n\r\n[actor]\r\nwidth = 13\r\n"},
        {"; [actor]\n", "; [actor]\n\n[actor]\nwidth = 13\n"},
        {"", "[actor]\nwidth = 13\n"},
        {NULL, "[actor]\nwidth = 13\n"},
    };
    rig *r = *state;
    for (int i = 0; i < COUNT(rows); i++) {
        if (rows[i][0])
            write_text("map.ini", rows[i][0]);
        else
            remove("map.ini");
        reopen(r);
        tune(r, "width", 1);
        tap(r, SDLK_F3);
        assert_file("map.ini", rows[i][1]);
        assert_null(tuner_first_change(&r->app.tuner));
        assert_int_equal(game_tuning(&r->app.game)->width, 13);
    }
}

static void a_blank_is_saved_and_filled_again_and_a_shared_file_stays(void **state)
{
    rig *r = *state;
    static const char shared[] = "[actor]\ngravity = 0.5\nfall_gravity = 0.52\n";
    write_text("maskcast.ini", shared);
    write_text("map.ini", "");
    reopen(r);
    tune(r, "fall_gravity", -1);
    tune(r, "height", 1);
    tap(r, SDLK_F3);
    assert_file("map.ini", "[actor]\nheight = 25\nfall_gravity =\n");
    assert_null(tuner_first_change(&r->app.tuner));
    write_text("map.ini", "[actor]\nfall_gravity = ; as gravity\n");
    settle(r);
    tune(r, "fall_gravity", -1);
    tap(r, SDLK_F3);
    assert_file("map.ini", "[actor]\nfall_gravity = 0.48 ; as gravity\n");
    assert_file("maskcast.ini", shared);
}

static void saving_keeps_the_brushwork_and_its_message(void **state)
{
    rig *r = *state;
    click(r, SDL_BUTTON_RIGHT, 200, 280);
    tune(r, "width", 1);
    tap(r, SDLK_F3);
    settle(r);
    assert_string_equal(r->app.notice.text, "Saved the tuning in map.ini");
    assert_false(mc_mask_get(terrain_of(r), 200, 280));
    assert_true(saves_pending(&r->app, WORK_BRUSH));
    assert_false(saves_pending(&r->app, WORK_TUNING));
}

static void a_key_that_the_command_line_overrides_is_named(void **state)
{
    rig *r = *state;
    assert_ok(level_options_take(&r->options.level, "set", "actor.width=20", NULL));
    assert_ok(level_options_take(&r->options.level, "set", "actor.height=20", NULL));
    write_text("map.ini", "");
    reopen(r);
    tap(r, SDLK_F3);
    assert_non_null(strstr(r->app.notice.text, "no changes"));
    tune(r, "width", 1);
    tap(r, SDLK_F3);
    assert_file("map.ini", "[actor]\nwidth = 21\n");
    assert_non_null(strstr(r->app.notice.text, "--set overrides its width"));
}

static void assert_nothing_is_lost(rig *r, const char *text, const char *cause)
{
    assert_true(r->app.notice.bad);
    assert_non_null(strstr(r->app.notice.text, cause));
    assert_file("map.ini", text);
    assert_true(saves_pending(&r->app, WORK_TUNING));
}

static void a_failure_leaves_the_file_and_the_tuning(void **state)
{
    rig *r = *state;
    tune(r, "width", 1);
    write_text("map.ini", "[actor]\nhalf typed");
    tap(r, SDLK_F3);
    assert_nothing_is_lost(r, "[actor]\nhalf typed", "map.ini:2");

    char *full = memset(need_memory(calloc(MC_MAX_LEVEL_FILE + 1, 1)), '\n', MC_MAX_LEVEL_FILE);
    write_text("map.ini", full);
    tap(r, SDLK_F3);
    assert_nothing_is_lost(r, full, "limit");
    free(full);

    write_text("map.ini", "; precious\n");
    struct rlimit old;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &old), 0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, old.rlim_max});
    tap(r, SDLK_F3);
    setrlimit(RLIMIT_FSIZE, &old);
    assert_nothing_is_lost(r, "; precious\n", "cannot write");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(only_the_value_changes_however_the_file_is_typed),
        rig_test(a_blank_is_saved_and_filled_again_and_a_shared_file_stays),
        rig_test(saving_keeps_the_brushwork_and_its_message),
        rig_test(a_key_that_the_command_line_overrides_is_named),
        rig_test(a_failure_leaves_the_file_and_the_tuning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
