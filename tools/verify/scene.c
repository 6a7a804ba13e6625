#include "verify/picture.h"

#include <maskcast/query.h>

const feature_look feature_looks[FEATURE_COUNT] = {
    [FEATURE_REACHABLE] = {"reachable floor", 0x35e0a1},
    [FEATURE_UNREACHABLE] = {"unreachable floor", INK_ERROR},
    [FEATURE_UNKNOWN] = {"undecided floor", 0xffe14d},
    [FEATURE_TRAPPED] = {"floor in a trap", 0xe15cff},
    [FEATURE_VISITED] = {"visited", 0x2a8f6e},
    [FEATURE_GOAL_ROUTE] = {"route to a goal", 0xffffff},
    [FEATURE_ITEM_ROUTE] = {"route to an item", 0x58b4ff},
    [FEATURE_TRAP_ROUTE] = {"route into a trap", 0xb47be0},
    [FEATURE_PATROL_ROUTE] = {"route with the patrols on", 0xffc857},
    [FEATURE_NEAREST] = {"nearest approach", 0xffb3a8},
    [FEATURE_SOLID] = {"solid", 0x4b5468},
    [FEATURE_STEEL] = {"steel", 0x737f96},
    [FEATURE_ONE_WAY] = {"one-way", 0x8f7a52},
    [FEATURE_SPRING] = {"spring", 0xe8892b},
    [FEATURE_HAZARD] = {"hazard", 0x962c3c},
    [FEATURE_DOOR] = {"door", 0xc2a13a},
    [FEATURE_PLATFORM] = {"platform", 0x3f93a8},
};

enum {
    /* Small maps are enlarged towards this size, and large ones shrunk to this area. */
    WANTED_WIDTH = 1600,
    WANTED_HEIGHT = 1000,
    MAX_ZOOM = 32,
    MAX_AREA = 2048 * 2048,
    TILE_CELLS = 16,
    FLOOR_THICKNESS = 3,
    AREA_OPACITY = 90,
    /* More than these would hide the map. */
    MAX_ROUTES = 8,
    MAX_LABELS = 12,
    MAX_MARKED_PLACES = 32
};

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static int32_t smaller(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

/** Far enough outside any canvas, and near enough for int32_t arithmetic. */
static double to_canvas(const scene *view, double length)
{
    double scaled = length * view->zoom / view->shrink;
    return scaled < -1e6 ? -1e6 : scaled > 1e6 ? 1e6 : scaled;
}

static spot middle_on_canvas(const scene *view, mc_rect rect)
{
    return (spot){to_canvas(view, rect.x + rect.w / 2.0), to_canvas(view, rect.y + rect.h / 2.0)};
}

static mc_rect rect_on_canvas(const scene *view, mc_rect rect)
{
    return (mc_rect){(int32_t)to_canvas(view, rect.x), (int32_t)to_canvas(view, rect.y),
                     larger(1, (int32_t)to_canvas(view, rect.w)),
                     larger(1, (int32_t)to_canvas(view, rect.h))};
}

typedef struct paint {
    const mc_mask *mask;
    uint32_t colour;
    int32_t opacity;
    bool as_line; /**< a thick line, which stays visible however far the map is shrunk */
} paint;

/** A cell is a square of `shrink` map pixels, and of `zoom` canvas pixels. */
static void paint_tile(scene *view, const paint *with, mc_rect tile)
{
    int32_t side = view->shrink, area = side * side;
    int64_t in_tile = mc_mask_count_rect(with->mask, tile);
    if (in_tile == 0)
        return;
    if (in_tile == (int64_t)tile.w * tile.h && !with->as_line) {
        canvas_fill(&view->canvas, rect_on_canvas(view, tile), with->colour, with->opacity);
        return;
    }
    for (int32_t y = tile.y; y < tile.y + tile.h; y += side) {
        for (int32_t x = tile.x; x < tile.x + tile.w; x += side) {
            mc_rect cell = {x, y, side, side};
            int32_t count = (int32_t)mc_mask_count_rect(with->mask, cell);
            if (count == 0)
                continue;
            mc_rect at = rect_on_canvas(view, cell);
            if (with->as_line)
                canvas_fill(
                    &view->canvas,
                    (mc_rect){at.x, at.y + at.h - 2, larger(at.w, 2), FLOOR_THICKNESS + (at.h > 2)},
                    with->colour, OPAQUE);
            else
                canvas_fill(&view->canvas, at, with->colour, with->opacity * count / area);
        }
    }
}

static void paint_mask(scene *view, const mc_mask *mask, feature kind, int32_t opacity,
                       bool as_line)
{
    mc_rect bounds = mask ? mc_mask_bounds(mask) : (mc_rect){0};
    view->shows[kind] |= bounds.w > 0;
    paint with = {mask, feature_looks[kind].colour, opacity, as_line};
    int32_t side = TILE_CELLS * view->shrink;
    for (int32_t y = bounds.y / side * side; y < bounds.y + bounds.h; y += side)
        for (int32_t x = bounds.x / side * side; x < bounds.x + bounds.w; x += side)
            paint_tile(view, &with, (mc_rect){x, y, side, side});
}

static void draw_terrain(scene *view, const verified_map *map)
{
    const mc_world *world = mc_level_world(map->level);
    paint_mask(view, mc_world_layer(world, MC_SOLID), FEATURE_SOLID, OPAQUE, false);
    paint_mask(view, mc_world_layer(world, MC_STEEL), FEATURE_STEEL, OPAQUE, false);
    paint_mask(view, mc_world_layer(world, MC_ONE_WAY), FEATURE_ONE_WAY, OPAQUE, false);
    paint_mask(view, mc_world_layer(world, MC_SPRING), FEATURE_SPRING, OPAQUE, false);
    paint_mask(view, mc_world_layer(world, MC_HAZARD), FEATURE_HAZARD, OPAQUE, false);

    /* Seen from above, floor is an area. */
    bool line = mc_controller_tuning(mc_level_controller(map->level))->style != MC_STYLE_TOPDOWN;
    const mc_report *proof = map->proof;
    paint_mask(view, mc_report_floor(proof, MC_VERDICT_UNREACHABLE), FEATURE_UNREACHABLE,
               AREA_OPACITY, line);
    paint_mask(view, mc_report_floor(proof, MC_VERDICT_REACHABLE), FEATURE_REACHABLE, AREA_OPACITY,
               line);
    paint_mask(view, mc_report_floor(proof, MC_VERDICT_UNKNOWN), FEATURE_UNKNOWN, AREA_OPACITY,
               line);
    paint_mask(view, mc_report_trapped_floor(proof), FEATURE_TRAPPED, AREA_OPACITY, line);
}

static void draw_machines(scene *view, const mc_level *level, int32_t kind, feature look)
{
    uint32_t colour = feature_looks[look].colour;
    for (int32_t i = 0; i < mc_level_object_count(level, kind); i++) {
        const mc_object *object = mc_level_object(level, kind, i);
        canvas_fill(&view->canvas, rect_on_canvas(view, object->rect), colour, OPAQUE);
        if (kind == MC_OBJECT_PLATFORM) {
            mc_rect end = {object->to.x, object->to.y, object->rect.w, object->rect.h};
            canvas_fill(&view->canvas, rect_on_canvas(view, end), colour, AREA_OPACITY);
            canvas_stroke(&view->canvas, middle_on_canvas(view, object->rect),
                          middle_on_canvas(view, end), 0.5, colour);
        }
        view->shows[look] = true;
    }
}

static void draw_places(scene *view, const verified_map *map)
{
    int32_t count;
    const mc_point *places = mc_report_places(map->proof, &count);
    for (int32_t i = 0; i < count; i++) {
        spot at = middle_on_canvas(view, box_at(map, places[i]));
        canvas_stroke(&view->canvas, at, at, 1.2, feature_looks[FEATURE_VISITED].colour);
    }
    view->shows[FEATURE_VISITED] = count > 0;
}

/** What routes are played with. After a failure, nothing more is drawn. */
typedef struct route_pen {
    scene *view;
    const verified_map *map;
    mc_level *level;
    bool failed;
    mc_error *error;
} route_pen;

/** Follows the middle of the player. */
static void draw_route(route_pen *pen, const mc_replay *replay, feature look)
{
    if (pen->failed || !replay)
        return;
    player p;
    pen->failed = !player_open(&p, pen->map->plan->plugin, pen->level, pen->error);
    spot from = pen->failed ? (spot){0, 0} : middle_on_canvas(pen->view, player_box(&p));
    while (!pen->failed && player_advance(&p, replay)) {
        spot to = middle_on_canvas(pen->view, player_box(&p));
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

static mc_status draw_all_routes(scene *view, const verified_map *map, mc_error *error)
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

/** Frames `rect`, with any label above it or, at the top of the map, below. */
static void mark_place(scene *view, mc_rect rect, uint32_t colour, const char *label)
{
    canvas *to = &view->canvas;
    mc_rect at = rect_on_canvas(view, rect);
    canvas_fill(to, at, colour, AREA_OPACITY);
    canvas_frame(to, at, 2, colour);
    if (!label)
        return;
    char text[24];
    (void)snprintf(text, sizeof text, "%s", label);
    mc_rect plate = {0, 0, text_width(2, text) + 6, 2 * TEXT_HEIGHT - 2};
    plate.x = larger(0, smaller(at.x + at.w / 2 - plate.w / 2, to->width - plate.w));
    plate.y = at.y - plate.h - 5 >= 0 ? at.y - plate.h - 5 : at.y + at.h + 5;
    canvas_fill(to, plate, INK_PAGE, 170);
    canvas_text(to, (mc_point){plate.x + 4, plate.y + 3}, 2, colour, text);
}

/** Draws the actor where it comes nearest to `target`, and the gap that is left. */
static void mark_nearest(scene *view, const verified_map *map, mc_point nearest, mc_rect target)
{
    uint32_t colour = feature_looks[FEATURE_NEAREST].colour;
    mc_rect box = box_at(map, nearest);
    canvas_stroke(&view->canvas, middle_on_canvas(view, box), middle_on_canvas(view, target), 0.5,
                  colour);
    canvas_frame(&view->canvas, rect_on_canvas(view, box), 1, colour);
    view->shows[FEATURE_NEAREST] = true;
}

static void mark_targets(scene *view, const verified_map *map, int32_t kind)
{
    static const feature looks[] = {[MC_VERDICT_UNKNOWN] = FEATURE_UNKNOWN,
                                    [MC_VERDICT_REACHABLE] = FEATURE_REACHABLE,
                                    [MC_VERDICT_UNREACHABLE] = FEATURE_UNREACHABLE};
    int32_t count = mc_level_object_count(map->level, kind);
    for (int32_t i = 0, missed = 0; i < count; i++) {
        const mc_object *object = mc_level_object(map->level, kind, i);
        const mc_result *result = result_of(map, kind, i);
        int32_t verdict = result->verdict;
        bool named =
            count <= MAX_LABELS || (verdict != MC_VERDICT_REACHABLE && missed++ < MAX_LABELS);
        if (named && verdict != MC_VERDICT_REACHABLE && result->gap >= 0)
            mark_nearest(view, map, result->nearest, object->rect);
        mark_place(view, object->rect, feature_looks[looks[verdict]].colour,
                   named ? object->name : NULL);
    }
}

void draw_badge(canvas *to, mc_point middle, const json_t *finding, int32_t number)
{
    spot at = {middle.x, middle.y};
    canvas_stroke(to, at, at, BADGE_RADIUS, is_error(finding) ? INK_ERROR : INK_WARNING);
    char text[12];
    (void)snprintf(text, sizeof text, "%d", number);
    canvas_text(to, (mc_point){middle.x - text_width(2, text) / 2 + 1, middle.y - 7}, 2, INK_PAGE,
                text);
}

static mc_rect frame_finding(scene *view, const json_t *finding, mc_rect rect)
{
    mc_rect at = rect_on_canvas(view, rect);
    at = (mc_rect){at.x - 4, at.y - 4, at.w + 8, at.h + 8};
    canvas_frame(&view->canvas, at, 1, is_error(finding) ? INK_ERROR : INK_WARNING);
    return at;
}

static void mark_finding(scene *view, const json_t *finding, int32_t number, mc_rect bounds)
{
    mc_rect rect = {(int32_t)member_number(finding, "x"), (int32_t)member_number(finding, "y"),
                    (int32_t)member_number(finding, "w"), (int32_t)member_number(finding, "h")};
    if (rect.w == 0 || (rect.w >= bounds.w && rect.h >= bounds.h))
        return;
    canvas *to = &view->canvas;
    const json_t *places = json_object_get(finding, "places");
    for (size_t i = 1; i < json_array_size(places) && i < MAX_MARKED_PLACES; i++) {
        mc_rect other;
        if (json_unpack(json_array_get(places, i), "[iiii]", &other.x, &other.y, &other.w,
                        &other.h) == 0)
            frame_finding(view, finding, other);
    }
    mc_rect at = frame_finding(view, finding, rect);
    int32_t gap = BADGE_RADIUS + 1;
    int32_t x = at.x + at.w + 2 * gap <= to->width ? at.x + at.w + gap : at.x - gap;
    draw_badge(to,
               (mc_point){larger(gap, smaller(x, to->width - gap)),
                          larger(gap, smaller(at.y + at.h / 2, to->height - gap))},
               finding, number);
}

static void draw_marks(scene *view, const verified_map *map, mc_rect bounds)
{
    mark_targets(view, map, MC_OBJECT_ITEM);
    mark_targets(view, map, MC_OBJECT_GOAL);
    mc_point spawn;
    if (mc_level_spawn(map->level, &spawn))
        mark_place(view, box_at(map, spawn), INK_TEXT, "spawn");
    for (int32_t number = MAX_MARKED_FINDINGS; number > 0; number--) {
        const json_t *finding = numbered_finding(map->report, number);
        if (finding)
            mark_finding(view, finding, number, bounds);
    }
}

mc_status scene_draw(scene *view, const verified_map *map, mc_error *error)
{
    mc_rect bounds = mc_world_map_rect(mc_level_world(map->level));
    int32_t fits = smaller(WANTED_WIDTH / bounds.w, WANTED_HEIGHT / bounds.h);
    *view = (scene){.zoom = larger(1, smaller(fits, MAX_ZOOM)), .shrink = 1};
    while ((int64_t)bounds.w * bounds.h > (int64_t)MAX_AREA * view->shrink * view->shrink)
        view->shrink++;
    view->canvas =
        canvas_create((bounds.w * view->zoom + view->shrink - 1) / view->shrink,
                      (bounds.h * view->zoom + view->shrink - 1) / view->shrink, INK_AIR);
    draw_terrain(view, map);
    draw_machines(view, map->level, MC_OBJECT_DOOR, FEATURE_DOOR);
    draw_machines(view, map->level, MC_OBJECT_PLATFORM, FEATURE_PLATFORM);
    draw_places(view, map);
    mc_status status = draw_all_routes(view, map, error);
    draw_marks(view, map, bounds);
    return status;
}
