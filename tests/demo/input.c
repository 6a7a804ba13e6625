/* Keys, the mouse, controllers and dropped files. */
#include "rig.h"

#include <string.h>

#include "commands.h"

static void wasd_and_the_arrows_do_the_same(void **state)
{
    rig *r = *state;
    static const SDL_Keycode sets[2][3] = {{SDLK_d, SDLK_w, SDLK_a},
                                           {SDLK_RIGHT, SDLK_UP, SDLK_LEFT}};
    uint64_t hashes[2];
    for (int set = 0; set < 2; set++) {
        tap(r, SDLK_r);
        for (int i = 0; i < 3; i++)
            hold(r, sets[set][i], 10);
        assert_true(actor_of(r)->y < FLOOR);
        assert_int_equal(actor_of(r)->facing, -1);
        hashes[set] = hash_of(r);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_tap_between_two_ticks_still_jumps(void **state)
{
    rig *r = *state;
    tap(r, SDLK_SPACE);
    frames(r, 1);
    assert_true(r->app.game.now.events.flags & MC_EVENT_JUMPED);
}

static void no_key_has_two_commands(void **state)
{
    for (const command *c = commands; c->help; c++)
        if (c->action)
            assert_ptr_equal(command_find(c->key), c);
}

static void shift_gives_the_command_of_a_key_that_also_moves(void **state)
{
    rig *r = *state;
    SDL_Event event = {.type = SDL_KEYDOWN};
    event.key.keysym = (SDL_Keysym){.scancode = SDL_SCANCODE_S, .sym = SDLK_r, .mod = KMOD_LSHIFT};
    hold(r, SDLK_RIGHT, 10);
    input_handle(&r->input, &r->app, &event);
    frames(r, 1);
    assert_int_equal(actor_of(r)->x, SPAWN_X);
    assert_int_equal(r->app.held.buttons, 0);

    hold(r, SDLK_RIGHT, 10);
    event.key.keysym.mod = KMOD_NONE;
    input_handle(&r->input, &r->app, &event);
    frames(r, 1);
    assert_true(actor_of(r)->x > SPAWN_X);
    assert_int_equal(r->app.held.buttons, MC_DOWN);
}

static void a_controller_can_be_plugged_in_and_pulled_out(void **state)
{
    rig *r = *state;
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(device >= 0);
    frames(r, 1);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    assert_non_null(pad);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 4000);
    frames(r, 10);
    assert_int_equal(actor_of(r)->x, SPAWN_X);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    frames(r, 10);
    assert_int_equal(actor_of(r)->speed_x, game_tuning(&r->app.game)->run_speed);
    assert_int_equal(actor_of(r)->mode, MC_MODE_JUMP);

    assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
    frames(r, 60);
    assert_string_equal(r->app.notice.text, "Controller disconnected");
    assert_int_equal(actor_of(r)->speed_x, 0);
}

static void dropped_files_open(void **state)
{
    rig *r = *state;
    write_map("other.png", 100);
    write_text("run.replay", "maskcast-replay 1\nset level.spawn=50,100\n30 R\n");
    drop(r, "run.replay");
    drop(r, "other.png");
    frames(r, 1);
    assert_string_equal(r->app.stage.path, "other.png");
    assert_true(r->app.game.now.scripted);
    assert_in_range(actor_of(r)->x, 50, 51);

    drop(r, "map.ini");
    frames(r, 1);
    assert_non_null(strstr(r->app.problem.message, "map.ini"));
    assert_string_equal(r->app.stage.path, "other.png");
}

static void a_click_on_the_toolbar_does_not_reach_the_map(void **state)
{
    rig *r = *state;
    draw(r);
    for (int i = 0; i < r->app.button_count; i++) {
        const button *b = &r->app.buttons[i];
        if (b->action == command_run && b->argument == SDLK_2)
            r->app.pointer = (vec){b->rect.x + 5, b->rect.y + 5};
    }
    for (int i = 0; i < 2; i++) {
        mouse(r, SDL_BUTTON_LEFT, true);
        mouse(r, SDL_BUTTON_LEFT, false);
    }
    assert_int_equal(r->app.tool, TOOL_DIG);
    assert_int_equal(r->app.game.changed_count, 0);
    assert_int_equal(actor_of(r)->x, SPAWN_X);
}

static void on_a_dense_screen_a_click_lands_under_the_pointer(void **state)
{
    rig *r = *state;
    r->input.density = 2;
    r->app.screen = (vec){2560, 1440};
    r->app.unit = view_unit(r->app.screen, 2);
    assert_true(r->app.unit == 2);
    frames(r, 120);
    click(r, SDL_BUTTON_LEFT, 400, 100);
    assert_int_equal(actor_of(r)->x, 400);
    assert_int_equal(actor_of(r)->y, 112);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(wasd_and_the_arrows_do_the_same),
        rig_test(a_tap_between_two_ticks_still_jumps),
        cmocka_unit_test(no_key_has_two_commands),
        rig_test(shift_gives_the_command_of_a_key_that_also_moves),
        rig_test(a_controller_can_be_plugged_in_and_pulled_out),
        rig_test(dropped_files_open),
        rig_test(a_click_on_the_toolbar_does_not_reach_the_map),
        rig_test(on_a_dense_screen_a_click_lands_under_the_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
