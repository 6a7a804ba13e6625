/* What painting shows: the list of roles, the grid, and a stroke that is not yet in the level. */
#include <math.h>
#include <stdio.h>

#include "commands.h"
#include "draw/view.h"
#include "draw/widgets.h"
#include "files/palette.h"

#define COLUMN 156.0F
#define MOST_ROWS 18
/* A grid whose lines would be closer than this on screen is not drawn. */
#define FINEST_GRID 6.0F

/* As in the picture that is saved. */
static colour role_colour(const app *a, int role)
{
    role_info info = role_describe(a->game.level, role);
    colour tint = OPAQUE | info.rgb;
    palette_find(mc_level_settings(a->game.level), info, &tint);
    return tint;
}

static void draw_role(const ui *u, int role, float x, float y)
{
    const app *a = u->app;
    SDL_FRect r = {x - 5, y - 1, COLUMN + 4, LINE}, swatch = {x, y + 2, 15, 15};
    if (role == a->role)
        ui_round(u, r, 6, CHOSEN);
    ui_button(u, r, painting_pick, role);
    ui_round(u, swatch, 4, MUTED);
    ui_round(u, frect_grown(swatch, -1), 3, role_colour(a, role));
    /* A sensor may well be called water. */
    role_info info = role_describe(a->game.level, role);
    char name[MC_MAX_NAME + 16];
    snprintf(name, sizeof name, "%s%s", info.layer >= MC_SENSOR(0) ? "sensor " : "", info.name);
    ui_wrap(u, (vec){x + 23, y}, COLUMN - 26, 1, role == a->role ? WHITE : MUTED, name);
}

void draw_paintbox(const ui *u, float right)
{
    const app *a = u->app;
    int roles[ROLE_COUNT], count = painting_palette(a, roles);
    int columns = (count + MOST_ROWS - 1) / MOST_ROWS, rows = (count + columns - 1) / columns;
    float width = COLUMN * (float)columns + 2 * PADDING - 6, top = MARGIN + BAR + 6;
    float x = right - width + PADDING, y = top + PADDING;
    ui_panel(u, (SDL_FRect){right - width, top, width, LINE * (float)(rows + 4) + 2 * PADDING + 6});
    for (int i = 0; i < count; i++) {
        int column = i / rows;
        draw_role(u, roles[i], x + COLUMN * (float)column, y + LINE * (float)(i % rows));
    }
    char grid[32] = "Grid off";
    if (a->grid)
        snprintf(grid, sizeof grid, "Grid %d px", a->grid);
    const struct {
        const char *keys, *text;
        SDL_Keycode key;
    } hints[] = {{"L", grid, SDLK_l},
                 {"Ctrl+Z", "Undo", WITH_CTRL | SDLK_z},
                 {"Ctrl+Y", "Redo", WITH_CTRL | SDLK_y},
                 {"F2", "Save a copy", SDLK_F2}};
    for (int i = 0; i < LENGTH(hints); i++)
        ui_key_hint(u, (SDL_FRect){x - 5, y + LINE * (float)(rows + i) + 8, COLUMN + 4, LINE},
                    hints[i].keys, hints[i].text, command_run, hints[i].key);
}

static void draw_grid(canvas *c, const app *a)
{
    mc_rect map = mc_world_map_rect(mc_level_world(a->game.level));
    mc_rect seen = mc_rect_intersection(map, camera_view(&a->camera));
    for (int32_t x = seen.x - seen.x % a->grid; x <= seen.x + seen.w; x += a->grid)
        canvas_batch(c, camera_rect(&a->camera, (mc_rect){x, seen.y, 0, seen.h}));
    for (int32_t y = seen.y - seen.y % a->grid; y <= seen.y + seen.h; y += a->grid)
        canvas_batch(c, camera_rect(&a->camera, (mc_rect){seen.x, y, seen.w, 0}));
    canvas_flush(c, 0x50808090U);
}

void draw_brushwork(view *v, const app *a)
{
    canvas *c = &v->canvas;
    const game *g = &a->game;
    if ((float)a->grid * a->camera.scale >= FINEST_GRID * c->unit)
        draw_grid(c, a);
    /* Marks are in no layer, so the terrain does not show them. */
    int count = g->now.dab_count;
    int role = g->in_stroke && count > 0 ? g->dabs[count - 1].role : ROLE_GONE;
    if (role_is_mark(role))
        draw_mask(c, &a->camera, marks_mask(&g->marks, role), (mc_point){0, 0},
                  role_colour(a, role));
    mc_point spawn;
    if (a->tool != TOOL_PAINT || a->role != ROLE_SPAWN || !mc_level_spawn(g->level, &spawn))
        return;
    SDL_FRect box =
        camera_rect(&a->camera, mc_controller_box(game_controller(g), spawn.x, spawn.y));
    canvas_frame(c, box, 2 * c->unit, role_colour(a, ROLE_SPAWN));
    canvas_label(c, (vec){box.x + box.w / 2, box.y - 16 * c->unit}, TEXT, "spawn");
}
