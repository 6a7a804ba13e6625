/* Strokes of the brush: where they land, what they paint, and undoing them. */
#include <stdlib.h>
#include <string.h>

#include "app.h"
#include "files/save.h"

#define MIN_BRUSH 1
#define MAX_BRUSH 128
#define MAX_CELLS 16

int painting_palette(const app *a, int roles[ROLE_COUNT])
{
    static const int usual[] = {ROLE_SOLID,     ROLE_ONE_WAY, ROLE_HAZARD, ROLE_LADDER,
                                ROLE_WATER,     ROLE_GOAL,    ROLE_ITEM,   ROLE_SPAWN,
                                ROLE_STEEL,     ROLE_SPRING,  ROLE_ICE,    ROLE_BELT_LEFT,
                                ROLE_BELT_RIGHT};
    int count = LENGTH(usual);
    memcpy(roles, usual, sizeof usual);
    for (int role = ROLE_SENSOR; !role_is_mark(role); role++)
        if (role_describe(a->game.level, role).name)
            roles[count++] = role;
    roles[count++] = ROLE_ERASER;
    return count;
}

void painting_pick(app *a, int role)
{
    a->tool = TOOL_PAINT;
    a->role = role;
}

void painting_pick_next(app *a, int step)
{
    int roles[ROLE_COUNT], count = painting_palette(a, roles), at = 0;
    while (at < count - 1 && roles[at] != a->role)
        at++;
    painting_pick(a, roles[(at + count + step) % count]);
}

void painting_size_brush(app *a, int way)
{
    if (a->grid)
        a->cells = clampi(a->cells + way, 1, MAX_CELLS);
    else
        a->brush = clampi(a->brush + way * (1 + a->brush / 6), MIN_BRUSH, MAX_BRUSH);
}

void painting_next_grid(app *a)
{
    char text[16] = "";
    mc_settings_get(a->stage.settings, "image", "scale", text, sizeof text);
    int scale = (int)strtol(text, NULL, 10), next = 0;
    const int sizes[] = {8, 16, 24, 32, scale > 1 ? scale : 0, a->options->grid};
    for (int i = 0; i < LENGTH(sizes); i++)
        if (sizes[i] > a->grid && (next == 0 || sizes[i] < next))
            next = sizes[i];
    a->grid = next;
    if (next)
        app_say(a, "The brush snaps to a grid of %d px", next);
    else
        app_say(a, "The brush is free of the grid");
}

/* The first of the brush's cells along one axis, in pixels, with the pointer in their middle. */
static int32_t snap(const app *a, int32_t at)
{
    int32_t start = at - (a->cells - 1) * a->grid / 2;
    return start - (start % a->grid + a->grid) % a->grid;
}

dab painting_dab(const app *a, int role, mc_point at)
{
    dab d = {.centre = at, .radius = a->brush, .role = role};
    if (a->grid)
        d.cells = (mc_rect){snap(a, at.x), snap(a, at.y), a->cells * a->grid, a->cells * a->grid};
    return d;
}

/* Plays on in the level that the first `count` dabs make. */
static bool go_to(app *a, int count, mc_error *error)
{
    mc_level *level = NULL;
    marks m;
    if (build_level(&a->stage, a->game.dabs, count, &level, &m, error) != MC_OK)
        return false;
    game_continue(&a->game, level, m, count);
    tuner_observe(&a->tuner, a->game.level);
    a->generation++;
    return true;
}

static int stroke_start(const game *g, int end)
{
    int at = end - 1;
    while (at > 0 && !g->dabs[at].starts_stroke)
        at--;
    return at;
}

void painting_end_stroke(app *a)
{
    game *g = &a->game;
    int count = g->now.dab_count;
    bool needs_build = g->in_stroke && count > g->built_dabs && dab_needs_build(g->dabs[count - 1]);
    g->in_stroke = false;
    mc_error error;
    if (!needs_build)
        return;
    if (!go_to(a, count, &error)) {
        app_warn(a, "That stroke was taken back: %s", error.message);
        if (go_to(a, stroke_start(g, count), &error))
            g->known_dabs = g->now.dab_count;
    } else if (g->dabs[count - 1].role == ROLE_SPAWN) {
        mc_point spawn;
        mc_level_spawn(g->level, &spawn);
        app_say(a, "Runs now start at %d,%d", (int)spawn.x, (int)spawn.y);
    }
}

void painting_undo(app *a)
{
    game *g = &a->game;
    mc_error error;
    painting_end_stroke(a);
    if (g->now.dab_count == 0)
        app_say(a, "There is nothing to undo");
    else if (!go_to(a, stroke_start(g, g->now.dab_count), &error))
        app_warn(a, "Cannot undo that: %s", error.message);
}

void painting_redo(app *a)
{
    game *g = &a->game;
    mc_error error;
    painting_end_stroke(a);
    int end = g->now.dab_count + 1;
    while (end < g->known_dabs && !g->dabs[end].starts_stroke)
        end++;
    if (end > g->known_dabs)
        app_say(a, "There is nothing to redo");
    else if (!go_to(a, end, &error))
        app_warn(a, "Cannot redo that: %s", error.message);
}

mc_status painting_carry_over(app *a, const stage *loaded, mc_error *error)
{
    game *g = &a->game;
    dab *dabs = need_memory(calloc((size_t)g->known_dabs + 1, sizeof *dabs));
    for (int i = 0; i < g->known_dabs; i++) {
        dabs[i] = g->dabs[i];
        dabs[i].role = role_carried_over(g->level, loaded->level, dabs[i].role);
    }
    mc_level *level = NULL;
    marks m;
    mc_status status = build_level(loaded, dabs, g->now.dab_count, &level, &m, error);
    if (status != MC_OK) {
        free(dabs);
        return fail_with(error, status, "%s, with your brushwork: %s", loaded->path,
                         error->message);
    }
    free(g->dabs);
    g->dabs = dabs;
    g->dab_capacity = g->known_dabs + 1;
    game_continue(g, level, m, g->now.dab_count);
    return MC_OK;
}
