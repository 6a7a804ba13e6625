/* The routes in a map's picture, which are drawn by playing them. */
#include "verify/picture.h"

/* Of one kind. More would hide the map. */
#define MAX_ROUTES 8

/** What routes are played with. After a failure, nothing more is drawn. */
typedef struct route_pen {
    scene *view;
    const verified_map *map;
    mc_level *level;
    bool failed;
    mc_error *error;
} route_pen;

/** Follows the middle of the player, and lifts the pen for a link or a side that wraps. */
static void draw_route(route_pen *pen, const mc_replay *replay, feature look)
{
    if (pen->failed || !replay)
        return;
    player p;
    pen->failed = !player_open(&p, pen->map->plan->plugin, pen->level, pen->error);
    spot from = pen->failed ? (spot){0, 0} : scene_middle(pen->view, player_box(&p));
    for (mc_events events; !pen->failed && player_tick(&p, replay, &events);) {
        spot to = scene_middle(pen->view, player_box(&p));
        if (events.flags & (MC_EVENT_LINKED | MC_EVENT_WRAPPED))
            from = to;
        canvas_stroke(&pen->view->canvas, from, to, look == FEATURE_GOAL_ROUTE ? 1.0 : 0.7,
                      feature_looks[look].colour);
        from = to;
    }
    player_close(&p);
    pen->view->shows[look] = true;
}

static const mc_replay *route_at(const verified_map *map, feature look, int32_t index)
{
    if (look == FEATURE_TRAP_ROUTE)
        return mc_report_finding_replay(map->proof, index);
    return result_of(map, look == FEATURE_GOAL_ROUTE ? MC_OBJECT_GOAL : MC_OBJECT_ITEM, index)
        ->replay;
}

/** The level that the verifier's replays are for: for maskcast's own actor, one without patrols. */
static mc_status load_replay_level(const verified_map *map, mc_level **out, mc_error *error)
{
    if (map->plan->plugin || mc_level_object_count(map->level, MC_OBJECT_PATROL) == 0) {
        mc_status status = mc_level_copy(map->level, NULL, out);
        return status == MC_OK ? MC_OK : fail_with(error, status, "%s: out of memory", map->path);
    }
    mc_settings *settings = NULL;
    mc_status status = mc_settings_copy(mc_level_settings(map->level), NULL, &settings);
    if (status != MC_OK)
        return fail_with(error, status, "%s: out of memory", map->path);
    status = mc_settings_set(settings, "level", "patrols", "no", error);
    if (status == MC_OK)
        status = map_load(map->path, settings, NULL, out, error);
    mc_settings_destroy(settings);
    return status;
}

static void draw_routes(route_pen *pen, feature look, int32_t count)
{
    for (int32_t i = 0, drawn = 0; i < count && drawn < MAX_ROUTES; i++) {
        const mc_replay *replay = route_at(pen->map, look, i);
        draw_route(pen, replay, look);
        drawn += replay != NULL;
    }
}

mc_status scene_draw_routes(scene *view, const verified_map *map, mc_error *error)
{
    route_pen pen = {.view = view, .map = map, .level = map->level, .error = error};
    if (map->with_patrols)
        draw_route(&pen, mc_report_route(map->with_patrols)->replay, FEATURE_PATROL_ROUTE);
    mc_status status = load_replay_level(map, &pen.level, error);
    if (status != MC_OK)
        return status;
    draw_routes(&pen, FEATURE_TRAP_ROUTE, mc_report_finding_count(map->proof));
    draw_routes(&pen, FEATURE_ITEM_ROUTE, mc_level_object_count(map->level, MC_OBJECT_ITEM));
    draw_routes(&pen, FEATURE_GOAL_ROUTE, mc_level_object_count(map->level, MC_OBJECT_GOAL));
    if (map->plan->plugin)
        draw_route(&pen, result_of(map, 0, -1)->replay, FEATURE_GOAL_ROUTE);
    mc_level_destroy(pen.level);
    return pen.failed ? MC_ERROR_ARGUMENT : MC_OK;
}
