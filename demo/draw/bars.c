/* What is always on screen: the map's name and the toolbar. */
#include <math.h>
#include <stdio.h>

#include "commands.h"
#include "draw/legend.h"
#include "draw/view.h"
#include "draw/widgets.h"

#define NAME_WIDTH 300.0F

static int items_held(const game *g)
{
    int held = 0;
    for (int32_t i = 0; i < mc_level_object_count(g->level, MC_OBJECT_ITEM); i++)
        held += mc_play_has_item(&g->now.play, i);
    return held;
}

static void draw_title(const ui *u)
{
    const app *a = u->app;
    const game *g = &a->game;
    const char *name = path_base(a->stage.path), *mode = mc_mode_name(g->now.play.actor.mode);
    mc_rect map = mc_world_map_rect(mc_level_world(g->level));
    char place[32] = "", items[40] = "", walkers[32] = "", facts[200];
    if (a->maps.count > 1)
        snprintf(place, sizeof place, "%d/%d    ", a->map + 1, (int)a->maps.count);
    if (mc_level_object_count(g->level, MC_OBJECT_ITEM) > 0)
        snprintf(items, sizeof items, "    items %d/%d", items_held(g),
                 (int)mc_level_object_count(g->level, MC_OBJECT_ITEM));
    if (g->crowd.count > 0)
        snprintf(walkers, sizeof walkers, "    %d walkers", g->crowd.count);
    snprintf(facts, sizeof facts, "%s%d x %d    solid: %.20s%s%s", place, (int)map.w, (int)map.h,
             a->stage.image ? mc_level_solid_rule(g->level) : IMPORTED_RULE, items, walkers);

    /* Rules 2 have modes with longer names. */
    const float pill = level_rules(g->level) > 1 ? 104 : 56, y = MARGIN + 8;
    float x = MARGIN + pill + 16, name_width = fminf(ui_width(u, name) + 1, NAME_WIDTH);
    ui_panel(u, (SDL_FRect){MARGIN, MARGIN, pill + 48 + name_width + ui_width(u, facts), BAR});
    ui_round(u, (SDL_FRect){MARGIN + 5, MARGIN + 5, pill, BAR - 10}, 6,
             mode_colour(g->now.play.actor.mode));
    ui_text(u, MARGIN + 5 + (pill - ui_width(u, mode)) / 2, y, INK, "%s", mode);
    ui_wrap(u, (vec){x, y}, name_width, 1, TEXT, name);
    ui_text(u, x + name_width + 18, y, MUTED, "%s", facts);
}

static void draw_toolbar(const ui *u)
{
    const app *a = u->app;
    const struct {
        const char *name;
        SDL_Keycode key;
        bool on;
    } keys[] = {
        {"Move", SDLK_1, a->tool == TOOL_MOVE},
        {"Dig", SDLK_2, a->tool == TOOL_DIG},
        {"Paint", SDLK_3, a->tool == TOOL_PAINT},
        {"Grenade", SDLK_4, a->tool == TOOL_GRENADE},
        {"Proof", SDLK_v, a->guide.on},
        {"Route", SDLK_g, a->guide.wish == WISH_GOAL},
        {"Timing", SDLK_k, a->guide.on && a->guide.timed},
        {"Tune", SDLK_t, a->tuning},
        {"Inspect", SDLK_TAB, a->inspecting},
        {"Map", SDLK_m, a->camera.whole},
        {"Keys", SDLK_F1, a->helping},
    };
    float widths[LENGTH(keys)], total = 8;
    for (int i = 0; i < LENGTH(keys); i++) {
        widths[i] = ui_width(u, SDL_GetKeyName(keys[i].key)) + ui_width(u, keys[i].name) + 28;
        total += widths[i] + 2;
    }
    float x = (u->width - total) / 2, y = u->height - MARGIN - BAR;
    ui_panel(u, (SDL_FRect){x, y, total, BAR});
    x += 5;
    for (int i = 0; i < LENGTH(keys); i++) {
        SDL_FRect r = {x, y + 5, widths[i], BAR - 10};
        if (keys[i].on)
            ui_round(u, r, 6, CHOSEN);
        ui_button(u, r, command_run, keys[i].key);
        float end = ui_text(u, x + 10, y + 8, GOLD, "%s", SDL_GetKeyName(keys[i].key));
        ui_text(u, end + 8, y + 8, keys[i].on ? WHITE : 0xffc4c9e0U, "%s", keys[i].name);
        x += widths[i] + 2;
    }
}

void draw_bars(canvas *c, app *a)
{
    ui u = ui_begin(c, a);
    draw_title(&u);
    draw_toolbar(&u);
}
