#include "commands.h"

#include <SDL_clipboard.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* `offset` is that of a bool in the app. */
static void toggle(app *a, int offset)
{
    bool *flag = (bool *)a + offset;
    *flag = !*flag;
}

#define TOGGLE(field) toggle, (int)offsetof(app, field)

/* For the functions that need no argument. */
#define PLAIN(function)                                                                            \
    static void do_##function(app *a, int unused)                                                  \
    {                                                                                              \
        (void)unused;                                                                              \
        function(a);                                                                               \
    }

static void step(app *a)
{
    if (a->paused)
        app_tick(a);
    a->paused = true;
}

static void whole_map(app *a)
{
    a->camera.whole = !a->camera.whole;
    a->camera.panned = false;
}

static void back_out(app *a)
{
    if (a->helping)
        a->helping = false;
    else if (!guide_cancel(a))
        a->tuning = a->camera.whole = a->camera.panned = false;
}

static void release_crowd(app *a)
{
    mc_rect box;
    if (game_find_room(&a->game, app_pointed(a), &box))
        crowd_release(&a->game.crowd, (mc_point){box.x + box.w / 2, box.y + box.h},
                      game_tuning(&a->game)->style == MC_STYLE_TOPDOWN);
    else
        app_warn(a, "There is no room for a crowd there");
}

static void dismiss_crowd(app *a)
{
    crowd_clear(&a->game.crowd);
}

/* A replay cannot hold these. */
static void undo(app *a)
{
    saves_end_recording(a);
    painting_undo(a);
}

static void redo(app *a)
{
    saves_end_recording(a);
    painting_redo(a);
}

PLAIN(undo)
PLAIN(redo)
PLAIN(app_quit)
PLAIN(painting_next_grid)
PLAIN(maps_save_tuning)
PLAIN(step)
PLAIN(whole_map)
PLAIN(back_out)
PLAIN(release_crowd)
PLAIN(dismiss_crowd)
PLAIN(maps_restart)
PLAIN(maps_invert)
PLAIN(saves_level)
PLAIN(replays_record)
PLAIN(replays_play_last)
PLAIN(guide_toggle)
PLAIN(guide_toggle_timing)
PLAIN(guide_to_break)
PLAIN(guide_to_goal)
PLAIN(guide_to_pointer)

static void zoom(app *a, int way)
{
    camera_zoom(&a->camera, way > 0 ? 1.4142135F : 1 / 1.4142135F, a->unit);
}

static void pick_tool(app *a, int picked)
{
    a->tool = (tool)picked;
}

const command commands[] = {
    {.help = "Play"},
    {.keys = "Arrows, WASD", .help = "move, climb, go through doorways"},
    {.keys = "Space", .help = "jump; with Down, drop through"},
    {.keys = "Z, E", .help = "dash, if the actor can"},
    {"R", "restart on the map as it is on disk", SDLK_r, do_maps_restart, 0, false},
    {"PgUp, PgDn", "previous or next map", SDLK_PAGEUP, maps_page, -1, false},
    {"", "", SDLK_PAGEDOWN, maps_page, 1, false},
    {"I", "invert what is solid", SDLK_i, do_maps_invert, 0, false},

    {.help = "Dig and paint"},
    {"1, 2, 3, 4", "click to move, dig, paint, throw", SDLK_1, pick_tool, TOOL_MOVE, false},
    {"", "", SDLK_2, pick_tool, TOOL_DIG, false},
    {"", "", SDLK_3, pick_tool, TOOL_PAINT, false},
    {"", "", SDLK_4, pick_tool, TOOL_GRENADE, false},
    {.keys = "Right button", .help = "dig, with any tool"},
    {"[, ]", "brush size; or Shift and wheel", SDLK_LEFTBRACKET, painting_size_brush, -1, true},
    {"", "", SDLK_RIGHTBRACKET, painting_size_brush, 1, true},
    {"Comma, Period", "what to paint", SDLK_COMMA, painting_pick_next, -1, true},
    {"", "", SDLK_PERIOD, painting_pick_next, 1, true},
    {"L", "snap to a grid; again for a larger", SDLK_l, do_painting_next_grid, 0, false},
    {"Ctrl+Z, Ctrl+Y", "undo or redo a stroke", WITH_CTRL | SDLK_z, do_undo, 0, false},
    {"", "", WITH_CTRL | SDLK_y, do_redo, 0, false},
    {"C, X", "release a crowd, or dismiss it", SDLK_c, do_release_crowd, 0, false},
    {"", "", SDLK_x, do_dismiss_crowd, 0, false},
    {"F2", "save the level as a new PNG", SDLK_F2, do_saves_level, 0, false},

    {.help = "Prove"},
    {"V", "colour the floor by verdict", SDLK_v, do_guide_toggle, 0, false},
    {"G", "play the route to the goal", SDLK_g, do_guide_to_goal, 0, false},
    {"H", "play the route to the pointer", SDLK_h, do_guide_to_pointer, 0, false},
    {"B", "watch where the way breaks", SDLK_b, do_guide_to_break, 0, false},
    {"K", "colour the route by its timing", SDLK_k, do_guide_toggle_timing, 0, false},

    {.help = "Inspect"},
    {"Tab", "rays, box, speed and events", SDLK_TAB, TOGGLE(inspecting), false},
    {"P", "pause", SDLK_p, TOGGLE(paused), false},
    {"N", "step one tick", SDLK_n, do_step, 0, true},
    {.keys = "Backspace", .help = "hold to rewind"},
    {"T", "tune the actor", SDLK_t, TOGGLE(tuning), false},
    {"F3", "save the tuning in the level file", SDLK_F3, do_maps_save_tuning, 0, false},
    {"F5", "record a replay, or stop", SDLK_F5, do_replays_record, 0, false},
    {"F6", "play the last replay", SDLK_F6, do_replays_play_last, 0, false},

    {.help = "View"},
    {"Wheel, -, +", "zoom", SDLK_MINUS, zoom, -1, true},
    {"", "", SDLK_KP_MINUS, zoom, -1, true},
    {"", "", SDLK_EQUALS, zoom, 1, true},
    {"", "", SDLK_PLUS, zoom, 1, true},
    {"", "", SDLK_KP_PLUS, zoom, 1, true},
    {.keys = "Middle button", .help = "drag the view"},
    {"M", "whole map", SDLK_m, do_whole_map, 0, false},
    {"F11", "full screen", SDLK_F11, TOGGLE(wants_fullscreen), false},
    {"F12", "save a screenshot", SDLK_F12, TOGGLE(wants_picture), false},
    {"F1", "these keys", SDLK_F1, TOGGLE(helping), false},
    {"Esc", "stop a route, or close a panel", SDLK_ESCAPE, do_back_out, 0, false},
    {"Ctrl+Q", "quit", WITH_CTRL | SDLK_q, do_app_quit, 0, false},
    {0},
};

const command *command_find(SDL_Keycode key)
{
    for (const command *c = commands; c->help; c++)
        if (c->action && c->key == key)
            return c;
    return NULL;
}

void command_run(app *a, int key)
{
    const command *c = command_find(key);
    if (c)
        c->action(a, c->argument);
}

void command_select_row(app *a, int row)
{
    a->tuner.selected = (row + a->tuner.count) % a->tuner.count;
}

void command_adjust(app *a, int steps)
{
    saves_end_recording(a);
    tuner_row *row = &a->tuner.rows[a->tuner.selected];
    const tuner_row before = *row;
    bool was_adjusted = a->tuner.adjusted;
    if (!row->overruled) {
        tuner_adjust(&a->tuner, steps);
        if (maps_retune(a) && !row->overruled)
            return;
    }
    if (row->overruled)
        app_say(a, "%s stays %s: the level's other settings, or a replay's rules, decide it",
                row->info.key, tuner_shown(row));
    *row = before;
    a->tuner.adjusted = was_adjusted;
    maps_retune(a);
}

void command_adjust_row(app *a, int code)
{
    command_select_row(a, code / 2);
    command_adjust(a, code % 2 ? 1 : -1);
}

void command_reset_tuning(app *a, int unused)
{
    (void)unused;
    saves_end_recording(a);
    if (!saves_rescue(a, WORK_TUNING))
        return;
    tuner_reset(&a->tuner);
    maps_retune(a);
}

void command_copy_tuning(app *a, int unused)
{
    (void)unused;
    char text[TUNER_ROWS * 3 * TUNER_TEXT] = "[actor]\n";
    for (int i = 0; i < a->tuner.count; i++) {
        const tuner_row *row = &a->tuner.rows[i];
        size_t used = strlen(text);
        if (tuner_changed(row))
            SDL_snprintf(text + used, sizeof text - used, "%s = %s\n", row->info.key, row->value);
    }
    if (SDL_SetClipboardText(text) == 0)
        app_say(a, "Copied the changes, to paste into a level file");
    else
        app_warn(a, "Cannot copy: %s", SDL_GetError());
}
