/* The routes in a drawing, which are drawn by playing them. */
#include "verify/drawing.h"

#include <stdlib.h>

enum {
    /* Of one kind: those that are played, and those that are drawn at once. More would hide the
     * map. */
    MAX_TRAILS = 32,
    MAX_PROMINENT = 8
};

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

bool start_route(player *p, const drawing *art, const route *way, mc_error *error)
{
    mc_level *level = way->kind == ROUTE_PATROLS ? art->map->level : art->replay_level;
    return player_open(p, art->map->plan->plugin, level, error);
}

static feature look_of_window(int32_t window)
{
    return window < 4                  ? FEATURE_TIGHTEST_WINDOW
           : window < 8                ? FEATURE_TIGHT_WINDOW
           : window < MC_WIDEST_WINDOW ? FEATURE_FAIR_WINDOW
                                       : FEATURE_GOAL_ROUTE;
}

static const mc_timing *timing_of(const drawing *art, const route *way)
{
    return way->goal < 0 ? NULL : mc_report_timing(art->map->proof, way->goal);
}

static void colour_legs(const drawing *art, trail *played)
{
    for (int32_t i = 0; i < timing_of(art, played->route)->leg_count; i++) {
        const mc_leg *leg = mc_report_leg(art->map->proof, played->route->goal, i);
        int32_t last = leg->first_tick + leg->ticks;
        for (int32_t tick = leg->first_tick + 1; tick <= last && tick < played->count; tick++)
            if (played->prints[tick].look != FEATURE_NONE)
                played->prints[tick].look = look_of_window(leg->window);
    }
}

static mc_point soles_of(const player *p)
{
    mc_rect box = player_box(p);
    return (mc_point){box.x + box.w / 2, box.y + box.h};
}

static bool play_trail(const drawing *art, trail *played, mc_error *error)
{
    static const feature looks[ROUTE_KINDS] = {
        [ROUTE_GOAL] = FEATURE_GOAL_ROUTE,       [ROUTE_ITEM] = FEATURE_ITEM_ROUTE,
        [ROUTE_BREAK] = FEATURE_BREAK,           [ROUTE_PATROLS] = FEATURE_PATROL_ROUTE,
        [ROUTE_FINDING] = FEATURE_FINDING_ROUTE, [ROUTE_NOTE] = FEATURE_NOTE_ROUTE};
    const route *way = played->route;
    int32_t ticks = mc_replay_ticks(way->replay), unseen = way->move ? way->move->first_tick : 0;
    played->prints = need_memory(calloc((size_t)ticks + 1, sizeof(footprint)));
    /* A break is about where the feet get to. */
    played->lift = way->move ? 1 : art->map->size.y / 2;
    player p;
    bool started = start_route(&p, art, way, error);
    for (mc_events events = {0}; started && played->count <= ticks;) {
        bool hidden =
            played->count <= unseen || events.flags & (MC_EVENT_LINKED | MC_EVENT_WRAPPED);
        played->prints[played->count++] =
            (footprint){soles_of(&p), hidden ? FEATURE_NONE : looks[way->kind]};
        if (!player_tick(&p, way->replay, &events))
            break;
    }
    player_close(&p);
    if (timing_of(art, way))
        colour_legs(art, played);
    return started;
}

mc_status add_trails(drawing *art, const route_list *routes, mc_error *error)
{
    static const route_kind back_to_front[ROUTE_KINDS] = {ROUTE_PATROLS, ROUTE_NOTE, ROUTE_FINDING,
                                                          ROUTE_ITEM,    ROUTE_GOAL, ROUTE_BREAK};
    mc_status status = load_replay_level(art->map, &art->replay_level, error);
    if (status != MC_OK)
        return status;
    art->trails = need_memory(calloc((size_t)ROUTE_KINDS * MAX_TRAILS, sizeof(trail)));
    for (int32_t kind = 0; kind < ROUTE_KINDS; kind++) {
        for (int32_t i = 0, count = 0; i < routes->count && count < MAX_TRAILS; i++) {
            const route *way = &routes->items[i];
            if (way->kind != back_to_front[kind] || way->original != i)
                continue;
            trail *played = &art->trails[art->trail_count++];
            *played = (trail){.route = way, .prominent = count++ < MAX_PROMINENT};
            if (!play_trail(art, played, error))
                return MC_ERROR_ARGUMENT;
            for (int32_t tick = 0; tick < played->count; tick++)
                if (played->prints[tick].look != FEATURE_NONE)
                    art->shows[played->prints[tick].look] = true;
        }
    }
    return MC_OK;
}

/** Dashes the pixels from `from` to `to`, along a row or a column, that are not solid. */
static void dash_through_air(drawing *art, mc_point from, mc_point to)
{
    const mc_mask *solid = mc_world_layer(mc_level_world(art->map->level), MC_SOLID);
    mc_point step = {(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
    figure *dashes = NULL;
    for (int32_t i = 0; i <= abs(to.x - from.x) + abs(to.y - from.y); i++) {
        mc_rect pixel = {from.x + i * step.x, from.y + i * step.y, 1, 1};
        if (mc_mask_get(solid, pixel.x, pixel.y)) {
            dashes = NULL;
            continue;
        }
        dashes = dashes ? dashes : add_figure(art, SHAPE_DASHES, FEATURE_BREAK, pixel);
        dashes->to = pixel;
    }
}

/** The actor where it comes nearest, and the way that is left: up and then across, or across and
 *  then down, as that keeps clear of a ledge. */
static void mark_break(drawing *art, const trail *played)
{
    const mc_break *move = played->route->move;
    mc_point end = played->prints[played->count - 1].at;
    add_figure(art, SHAPE_OUTLINE, FEATURE_BREAK, box_at(art->map, end))->label =
        text_format("%d px short", move->shortfall);
    mc_point from = {end.x, end.y - 1}, to = {move->to.x, move->to.y - 1};
    mc_point corner = to.y < from.y ? (mc_point){from.x, to.y} : (mc_point){to.x, from.y};
    dash_through_air(art, from, corner);
    dash_through_air(art, corner, to);
    add_figure(art, SHAPE_RING, FEATURE_BREAK, (mc_rect){move->to.x, move->to.y, 0, 0});
}

void mark_trails(drawing *art)
{
    for (int32_t i = 0; i < art->trail_count; i++) {
        const trail *played = &art->trails[i];
        const mc_timing *timing = timing_of(art, played->route);
        if (played->prominent && played->route->move)
            mark_break(art, played);
        if (!played->prominent || !timing || timing->tightest->window >= MC_WIDEST_WINDOW)
            continue;
        const mc_leg *leg = timing->tightest;
        add_figure(art, SHAPE_RING, look_of_window(leg->window), box_at(art->map, leg->at))->label =
            text_format("tightest: %d tick%s", leg->window, plural(leg->window));
    }
}
