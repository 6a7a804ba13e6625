#include "input.h"

#include <math.h>

#include "commands.h"
#include "sim/grenades.h"

#define STICK_DEAD_ZONE 0.25F
#define STICK_STEPS 16

/* By place on the keyboard, so that WASD is under the left hand in any layout. */
static const struct {
    SDL_Scancode with_letters, with_arrows;
    SDL_GameControllerButton pad;
    uint32_t button;
} moves[] = {
    {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT, MC_LEFT},
    {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, MC_RIGHT},
    {SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP, MC_UP},
    {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN, MC_DOWN},
    {SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A, MC_JUMP},
    {SDL_SCANCODE_E, SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_X, MC_DASH},
};

static const SDL_Keycode pad_keys[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_START] = SDLK_p,
    [SDL_CONTROLLER_BUTTON_BACK] = SDLK_r,
    [SDL_CONTROLLER_BUTTON_Y] = SDLK_m,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = SDLK_PAGEUP,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = SDLK_PAGEDOWN,
};

static bool up_has_a_use(const game *g)
{
    const mc_object *link;
    for (int32_t i = 0; (link = mc_level_object(g->level, MC_OBJECT_LINK, i)) != NULL; i++)
        if (link->button == MC_UP)
            return true;
    mc_abilities can = game_abilities(g);
    return game_tuning(g)->style == MC_STYLE_TOPDOWN || game_tuning(g)->ledge_grab || can.ladders ||
           (can.dash_distance > 0 && can.dash_ways > 2);
}

/* Where Up has no other use, the key jumps, as most players expect. */
static uint32_t key_buttons(const app *a, uint32_t pressed)
{
    return pressed == MC_UP && !up_has_a_use(&a->game) ? MC_JUMP : pressed;
}

static void take_control(app *a, uint32_t buttons)
{
    guide_cancel(a);
    a->tapped |= buttons;
}

static bool tuning_key(app *a, SDL_Keysym key, bool repeat)
{
    int steps = key.mod & KMOD_SHIFT ? 5 : 1;
    if (key.sym == SDLK_UP || key.sym == SDLK_DOWN)
        command_select_row(a, a->tuner.selected + (key.sym == SDLK_UP ? -1 : 1));
    else if (key.sym == SDLK_LEFT || key.sym == SDLK_RIGHT)
        command_adjust(a, key.sym == SDLK_LEFT ? -steps : steps);
    else if (key.sym == SDLK_RETURN)
        command_copy_tuning(a, 0);
    else if (key.sym == SDLK_DELETE && !repeat)
        command_reset_tuning(a, 0);
    else
        return false;
    return true;
}

/* A key means what is printed on it. But a layout may lack a command's key, as Russian lacks all
 * Latin letters, and then that command is in the place that it has on a US keyboard. */
static SDL_Keycode key_meaning(SDL_Keysym key)
{
    SDL_Keycode in_us = SDL_GetKeyFromName(SDL_GetScancodeName(key.scancode));
    /* Some layouts need Shift for their digits. */
    bool digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_4;
    bool lacking = SDL_GetScancodeFromKey(in_us) == SDL_SCANCODE_UNKNOWN;
    return digit || (lacking && command_find(key.sym) == NULL) ? in_us : key.sym;
}

static void key_down(input *in, app *a, SDL_Keysym key, bool repeat)
{
    key.sym = key_meaning(key);
    if (key.mod & (KMOD_CTRL | KMOD_GUI | KMOD_LALT)) {
        if (!repeat)
            command_run(a,
                        WITH_CTRL | (key.sym == SDLK_z && key.mod & KMOD_SHIFT ? SDLK_y : key.sym));
        return;
    }
    if (a->tuning && tuning_key(a, key, repeat))
        return;
    const command *found = command_find(key.sym);
    /* Colemak has R in the place of S, so Shift chooses the command over the move. */
    bool may_move = !found || !(key.mod & KMOD_SHIFT);
    in->down[key.scancode] |= may_move;
    for (int i = 0; may_move && i < LENGTH(moves); i++) {
        if (key.scancode == moves[i].with_letters || key.scancode == moves[i].with_arrows) {
            if (!repeat)
                take_control(a, key_buttons(a, moves[i].button));
            return;
        }
    }
    if (found && (!repeat || found->repeats))
        found->action(a, found->argument);
}

void input_tap(input *in, app *a, SDL_Keycode key)
{
    /* In its place on a US keyboard, so that a command line does the same in any layout. */
    SDL_Keysym pressed = {.sym = key & ~WITH_CTRL, .mod = key & WITH_CTRL ? KMOD_LCTRL : 0};
    pressed.scancode = SDL_GetScancodeFromName(SDL_GetKeyName(pressed.sym));
    key_down(in, a, pressed, false);
    in->down[pressed.scancode] = false;
}

static void apply_brush(const input *in, app *a, mc_point at)
{
    int role = in->stroke == TOOL_PAINT ? a->role : ROLE_DIG;
    /* A replay holds only round holes. */
    if (role != ROLE_DIG || a->grid)
        saves_end_recording(a);
    const game *g = &a->game;
    if (g->in_stroke && g->now.dab_count > 0 && g->dabs[g->now.dab_count - 1].role != role)
        painting_end_stroke(a);
    game_brush(&a->game, painting_dab(a, role, at));
}

static void let_go(input *in, app *a)
{
    in->stroking = in->panning = false;
    painting_end_stroke(a);
}

/* Discs close enough together to leave a smooth edge, however fast the mouse went. */
static void continue_stroke(input *in, app *a)
{
    mc_point from = in->stroke_end, to = app_pointed(a);
    vec way = {(float)(to.x - from.x), (float)(to.y - from.y)};
    int dabs = (int)ceilf(hypotf(way.x, way.y) / (a->grid ? 1 : sqrtf((float)a->brush)));
    for (int i = 1; i <= dabs; i++) {
        float share = (float)i / (float)dabs;
        apply_brush(in, a,
                    (mc_point){from.x + (int32_t)lroundf(way.x * share),
                               from.y + (int32_t)lroundf(way.y * share)});
    }
    in->stroke_end = to;
}

static void use_tool(input *in, app *a, tool used)
{
    mc_point at = app_pointed(a);
    if (used == TOOL_MOVE) {
        saves_end_recording(a);
        guide_cancel(a);
        if (!game_place(&a->game, at))
            app_warn(a, "The actor does not fit anywhere near there");
    } else if (used == TOOL_GRENADE) {
        grenades_throw(&a->game, (vec){(float)at.x, (float)at.y});
    } else {
        painting_end_stroke(a);
        in->stroking = true;
        in->stroke = used;
        in->stroke_end = at;
        apply_brush(in, a, at);
    }
}

static void point(input *in, app *a, int x, int y)
{
    vec at = {(float)x * in->density, (float)y * in->density};
    if (in->panning)
        camera_pan(&a->camera, (vec){at.x - a->pointer.x, at.y - a->pointer.y});
    a->pointer = at;
    a->has_pointer = true;
    if (in->stroking)
        continue_stroke(in, a);
}

static void mouse_down(input *in, app *a, int which)
{
    const button *hovered = app_hovered(a);
    if (hovered) {
        if (hovered->action && which == SDL_BUTTON_LEFT)
            hovered->action(a, hovered->argument);
    } else if (which == SDL_BUTTON_MIDDLE) {
        in->panning = true;
    } else if (which == SDL_BUTTON_LEFT || which == SDL_BUTTON_RIGHT) {
        use_tool(in, a, which == SDL_BUTTON_LEFT ? a->tool : TOOL_DIG);
    }
}

static void wheel(app *a, const SDL_MouseWheelEvent *event)
{
    const button *hovered = app_hovered(a);
    if (hovered && hovered->action == command_select_row && event->y != 0)
        command_adjust_row(a, 2 * hovered->argument + (event->y > 0));
    else if (SDL_GetModState() & KMOD_SHIFT && event->y != 0)
        command_run(a, event->y > 0 ? SDLK_RIGHTBRACKET : SDLK_LEFTBRACKET);
    else if (hovered == NULL)
        camera_zoom(&a->camera, exp2f(event->preciseY / 4), a->unit);
}

static void plug(input *in, app *a, int device)
{
    if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
        return;
    for (int i = 0; i < MAX_PADS; i++) {
        if (in->pads[i])
            continue;
        in->pads[i] = SDL_GameControllerOpen(device);
        if (in->pads[i])
            app_say(a, "Controller connected");
        return;
    }
}

static void unplug(input *in, app *a, SDL_JoystickID id)
{
    for (int i = 0; i < MAX_PADS; i++) {
        if (in->pads[i] && in->pads[i] == SDL_GameControllerFromInstanceID(id)) {
            SDL_GameControllerClose(in->pads[i]);
            in->pads[i] = NULL;
            app_say(a, "Controller disconnected");
        }
    }
}

static void pad_down(app *a, int pressed)
{
    for (int i = 0; i < LENGTH(moves); i++)
        if (pressed == moves[i].pad)
            take_control(a, moves[i].button);
    vec middle = rect_middle(game_actor_box(&a->game));
    if (pressed == SDL_CONTROLLER_BUTTON_X && game_abilities(&a->game).dash_distance == 0)
        grenades_throw(&a->game,
                       (vec){middle.x + 140 * (float)a->game.now.play.actor.facing, middle.y});
    else if (pressed < LENGTH(pad_keys))
        command_run(a, pad_keys[pressed]);
}

/* Maps first, so that a replay dropped along with its map plays on it. */
static void open_dropped(input *in, app *a)
{
    string_list maps = {0};
    const char *replay = NULL;
    for (int32_t i = 0; i < in->dropped.count; i++)
        if (path_ends_with(in->dropped.items[i], ".replay"))
            replay = in->dropped.items[i];
        else
            list_add(&maps, in->dropped.items[i]);
    if ((maps.count == 0 || maps_open(a, &maps)) && replay)
        replays_play(a, replay);
    string_list_release(&maps);
    string_list_release(&in->dropped);
}

void input_handle(input *in, app *a, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        app_quit(a);
        break;
    case SDL_KEYDOWN:
        key_down(in, a, event->key.keysym, event->key.repeat);
        break;
    case SDL_KEYUP:
        in->down[event->key.keysym.scancode] = false;
        break;
    case SDL_MOUSEMOTION:
        point(in, a, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
        point(in, a, event->button.x, event->button.y);
        mouse_down(in, a, event->button.button);
        break;
    case SDL_MOUSEBUTTONUP:
        let_go(in, a);
        break;
    case SDL_MOUSEWHEEL:
        wheel(a, &event->wheel);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) {
            a->has_pointer = false;
            let_go(in, a);
        }
        break;
    case SDL_RENDER_TARGETS_RESET:
    case SDL_RENDER_DEVICE_RESET:
        a->lost_textures = true;
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug(in, a, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(in, a, event->cdevice.which);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        pad_down(a, event->cbutton.button);
        break;
    case SDL_DROPFILE:
        list_add(&in->dropped, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}

/* In coarse steps, so that a trembling thumb does not give a recording a line for every tick. */
static mc_fixed stick(SDL_GameController *pad, SDL_GameControllerAxis axis)
{
    float tilt = (float)SDL_GameControllerGetAxis(pad, axis) / SDL_JOYSTICK_AXIS_MAX;
    float share = clampf((fabsf(tilt) - STICK_DEAD_ZONE) / (0.9F - STICK_DEAD_ZONE), 0, 1);
    return (mc_fixed)lroundf(copysignf(share, tilt) * STICK_STEPS) * (MC_ONE / STICK_STEPS);
}

void input_update(input *in, app *a)
{
    if (in->dropped.count > 0)
        open_dropped(in, a);
    if (in->stroking)
        continue_stroke(in, a);

    mc_input held = {0};
    a->rewinding = in->down[SDL_SCANCODE_BACKSPACE];
    for (int i = 0; i < LENGTH(moves); i++)
        if (in->down[moves[i].with_letters] || in->down[moves[i].with_arrows])
            held.buttons |= key_buttons(a, moves[i].button);
    for (int p = 0; p < MAX_PADS; p++) {
        SDL_GameController *pad = in->pads[p];
        if (pad == NULL)
            continue;
        for (int i = 0; i < LENGTH(moves); i++)
            if (SDL_GameControllerGetButton(pad, moves[i].pad))
                held.buttons |= moves[i].button;
        a->rewinding |= SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_B) != 0;
        if (held.stick_x == 0 && held.stick_y == 0) {
            held.stick_x = stick(pad, SDL_CONTROLLER_AXIS_LEFTX);
            held.stick_y = stick(pad, SDL_CONTROLLER_AXIS_LEFTY);
        }
    }
    if ((held.stick_x || held.stick_y) && !a->held.stick_x && !a->held.stick_y)
        guide_cancel(a);
    a->held = held;
}

void input_close(input *in)
{
    for (int i = 0; i < MAX_PADS; i++)
        if (in->pads[i])
            SDL_GameControllerClose(in->pads[i]);
    string_list_release(&in->dropped);
}
