#include "app.h"

#include <SDL_filesystem.h>
#include <math.h>
#include <stdlib.h>

#include "program/map_search.h"

#define REWIND_SPEED 2
/* After a stall, the game loses time instead of racing to catch up. */
#define LONGEST_FRAME 0.2F

/* A folder alone would be searched only for PNGs. */
static void add_with_editors_files(string_list *paths, const char *folder)
{
    string_list names = {0};
    list_add(paths, folder);
    folder_list(folder, &names);
    for (int32_t i = 0; i < names.count; i++)
        if (path_is_from_editor(names.items[i]))
            need_allocated(string_list_add(paths, "%s/%s", folder, names.items[i]));
    string_list_release(&names);
}

/* The maps are found relative to the program, so that an installed tree can be moved. */
static bool find_own_maps(string_list *paths)
{
    static const char *const places[] = {DEMO_INSTALLED_MAPS, DEMO_CHECKOUT_MAPS};
    char *home = SDL_GetBasePath();
    for (int i = 0; home && i < LENGTH(places) && paths->count == 0; i++) {
        char *folder = text_format("%s%s", home, places[i]), *real = realpath(folder, NULL);
        if (real)
            add_with_editors_files(paths, real);
        free(real);
        free(folder);
    }
    SDL_free(home);
    return paths->count > 0;
}

bool app_open(app *a, const options *o)
{
    a->options = o;
    a->screen = (vec){(float)o->width, (float)o->height};
    a->unit = 1;
    a->role = ROLE_SOLID;
    a->brush = 18;
    a->grid = o->grid;
    a->cells = 1;
    a->inspecting = true;

    string_list own = {0};
    bool opened = false;
    if (o->paths.count > 0 || find_own_maps(&own))
        opened = maps_open(a, o->paths.count > 0 ? &o->paths : &own);
    else
        app_warn(a, "the maps that come with maskcast are not installed; name a map or a folder");
    string_list_release(&own);
    if (!opened || (o->replay && !replays_play(a, o->replay)))
        return false;
    app_advance(a, 0, false);
    return true;
}

void app_close(app *a)
{
    guide_reset(&a->guide);
    game_close(&a->game);
    stage_release(&a->stage);
    watch_clear(&a->watch);
    file_table_release(&a->used);
    string_list_release(&a->maps);
    free(a->inversion);
    free(a->last_replay);
}

void app_quit(app *a)
{
    saves_end_recording(a);
    a->quit = a->quit || saves_rescue(a, WORK_ALL);
}

static void announce_grants(app *a)
{
    const game *g = &a->game;
    const mc_object *item;
    for (int32_t i = 0; (item = mc_level_object(g->level, MC_OBJECT_ITEM, i)) != NULL; i++) {
        bool is_new = mc_play_has_item(&g->now.play, i) && !mc_play_has_item(&g->before.play, i);
        const char *grants = is_new ? level_item_grants(g->level, item) : NULL;
        if (grants)
            app_say(a, "With %s: %s", item->name, grants);
    }
}

void app_tick(app *a)
{
    game *g = &a->game;
    mc_input input = a->held;
    input.buttons |= a->tapped;
    a->tapped = 0;
    if (g->now.over_ticks == GAME_RESPAWN_TICKS - 1)
        saves_end_recording(a);
    bool scripted = g->now.scripted;
    game_tick(g, input);
    if (scripted && !g->now.scripted)
        replays_finished(a);
    if (g->now.events.flags & MC_EVENT_GRANTED)
        announce_grants(a);
    if (g->now.events.flags & MC_EVENT_GOAL)
        saves_end_recording(a);
}

/* A gliding camera trails what moves. This is how far to aim ahead, so that at any speed it trails
 * by no more than `allowed`. */
static float catch_up(int32_t moved, float allowed)
{
    float trail = (float)moved * MC_TICKS_PER_SECOND / GLIDE_RATE;
    return trail - clampf(trail, -allowed, allowed);
}

static void follow(app *a, float seconds)
{
    const mc_actor *actor = &a->game.now.play.actor;
    float ahead = (float)actor->facing * 0.05F * a->screen.x;
    a->lead = a->camera.placed ? lerp(a->lead, ahead, 1 - expf(-1.5F * seconds)) : ahead;
    if (a->held.buttons || a->held.stick_x || a->held.stick_y)
        a->camera.panned = false;

    vec focus = app_actor_soles(a);
    const mc_actor *before = game_actor_before(&a->game);
    float scale = a->camera.zoom * a->unit, allowed = 0.12F * a->screen.y / scale;
    focus.x += a->lead / scale + catch_up(actor->x - before->x, allowed);
    focus.y += catch_up(actor->y - before->y, allowed) - (float)game_tuning(&a->game)->height;
    camera_update(&a->camera, focus, mc_world_map_rect(mc_level_world(a->game.level)), a->screen,
                  a->unit, seconds);
}

static void rewind_tick(app *a)
{
    painting_end_stroke(a);
    const moment *earlier = history_previous(&a->game.history);
    if (earlier && earlier->dab_count < a->game.now.dab_count && !a->rewind_refused)
        a->rewind_refused = !saves_rescue(a, WORK_BRUSH);
    if (!a->rewind_refused)
        game_rewind(&a->game);
}

/* After a leap out of sight the camera cuts, or the player would steer blind while it glides. */
static void keep_actor_in_sight(app *a)
{
    if (game_actor_leapt(&a->game) && !a->camera.panned &&
        !mc_rect_overlaps(game_actor_box(&a->game), camera_view(&a->camera)))
        a->camera.placed = false;
}

static void run_ticks(app *a, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        if (a->rewinding) {
            moment shown = a->game.now;
            for (int step = 0; step < (a->paused ? 1 : REWIND_SPEED); step++)
                rewind_tick(a);
            a->game.before = shown;
        } else {
            app_tick(a);
        }
        keep_actor_in_sight(a);
        if (a->paused && !a->rewinding)
            return;
    }
}

void app_advance(app *a, float seconds, bool lockstep)
{
    seconds = lockstep ? 1.0F / MC_TICKS_PER_SECOND : fminf(seconds, LONGEST_FRAME);
    a->seconds = fmodf(a->seconds + seconds, 3600);
    a->notice.left -= seconds;
    a->held_notice.left -= seconds;
    a->rewind_refused &= a->rewinding;
    maps_poll(a, seconds);
    guide_update(a, seconds, lockstep);

    if (a->guide.route || (a->paused && !a->rewinding)) {
        a->game.before = a->game.now;
    } else if (lockstep) {
        run_ticks(a, 1);
        a->lag = 1;
    } else {
        float ticks = a->lag + seconds * MC_TICKS_PER_SECOND;
        a->lag = ticks - floorf(ticks);
        run_ticks(a, (int)ticks);
    }
    follow(a, seconds);
}
