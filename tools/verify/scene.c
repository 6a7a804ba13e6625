#include "verify/picture.h"

#include <maskcast/query.h>

#include <math.h>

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
    [FEATURE_LADDER] = {"ladder", 0x7d62b0},
    [FEATURE_WATER] = {"water", 0x1f4480},
    [FEATURE_ICE] = {"ice", 0xa5dcec},
    [FEATURE_BELT_LEFT] = {"belt to the left", 0xa85f35},
    [FEATURE_BELT_RIGHT] = {"belt to the right", 0x8fa32e},
    [FEATURE_DOOR] = {"door", 0xc2a13a},
    [FEATURE_PLATFORM] = {"platform", 0x3f93a8},
    [FEATURE_LINK] = {"link", 0xf078b4},
    [FEATURE_WRAP] = {"side that wraps", 0x9be8d8},
};

uint32_t sensor_colour(int32_t index)
{
    static const uint32_t colours[] = {0x24505a, 0x523a62, 0x46562c, 0x623c3c,
                                       0x34406e, 0x5e4e2a, 0x2a5640, 0x603450};
    return colours[(size_t)index % (sizeof colours / sizeof *colours)];
}

enum {
    /* Small maps are enlarged towards this size, and large ones shrunk to this area. */
    WANTED_WIDTH = 1600,
    WANTED_HEIGHT = 1000,
    MAX_ZOOM = 32,
    MAX_AREA = 2048 * 2048,
    TILE_CELLS = 16,
    FLOOR_THICKNESS = 3,
    AREA_OPACITY = 90,
    DOT_SPACING = 8,
    /* More than these would hide the map. */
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

spot scene_middle(const scene *view, mc_rect rect)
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

/** False where there is nothing to paint. */
static bool paint_all(scene *view, const paint *with)
{
    mc_rect bounds = with->mask ? mc_mask_bounds(with->mask) : (mc_rect){0};
    int32_t side = TILE_CELLS * view->shrink;
    for (int32_t y = bounds.y / side * side; y < bounds.y + bounds.h; y += side)
        for (int32_t x = bounds.x / side * side; x < bounds.x + bounds.w; x += side)
            paint_tile(view, with, (mc_rect){x, y, side, side});
    return bounds.w > 0;
}

static void paint_mask(scene *view, const mc_mask *mask, feature kind, int32_t opacity,
                       bool as_line)
{
    view->shows[kind] |=
        paint_all(view, &(paint){mask, feature_looks[kind].colour, opacity, as_line});
}

/** From the back to the front. A sensor lies over the terrain, as a material may. */
static void draw_layers(scene *view, const mc_level *level)
{
    static const struct {
        uint32_t category;
        feature look;
    } layers[] = {
        {MC_WATER, FEATURE_WATER},         {MC_SOLID, FEATURE_SOLID},
        {MC_STEEL, FEATURE_STEEL},         {MC_LADDER, FEATURE_LADDER},
        {MC_ONE_WAY, FEATURE_ONE_WAY},     {MC_ICE, FEATURE_ICE},
        {MC_BELT_LEFT, FEATURE_BELT_LEFT}, {MC_BELT_RIGHT, FEATURE_BELT_RIGHT},
        {MC_SPRING, FEATURE_SPRING},       {MC_HAZARD, FEATURE_HAZARD},
    };
    const mc_world *world = mc_level_world(level);
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++)
        paint_mask(view, mc_world_layer(world, layers[i].category), layers[i].look, OPAQUE, false);
    for (int32_t i = 0; i < MC_MAX_SENSORS; i++) {
        paint with = {mc_world_layer(world, MC_SENSOR(i)), sensor_colour(i), OPAQUE, false};
        if (paint_all(view, &with))
            view->sensors[i] = mc_level_sensor_name(level, i);
    }
}

static void draw_floor(scene *view, const verified_map *map)
{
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

static void fill_object(scene *view, mc_rect rect, feature look, int32_t opacity)
{
    canvas_fill(&view->canvas, rect_on_canvas(view, rect), feature_looks[look].colour, opacity);
    view->shows[look] = true;
}

static void draw_doors(scene *view, const mc_level *level)
{
    const mc_object *door;
    for (int32_t i = 0; (door = mc_level_object(level, MC_OBJECT_DOOR, i)) != NULL; i++)
        fill_object(view, door->rect, FEATURE_DOOR, OPAQUE);
}

static void draw_platforms(scene *view, const mc_level *level)
{
    for (int32_t i = 0; i < mc_level_object_count(level, MC_OBJECT_PLATFORM); i++) {
        mc_rect corners[MC_MAX_POINTS + 2];
        int32_t count = level_platform_path(level, i, corners);
        fill_object(view, corners[0], FEATURE_PLATFORM, OPAQUE);
        for (int32_t to = 1; to < count; to++) {
            fill_object(view, corners[to], FEATURE_PLATFORM, AREA_OPACITY);
            canvas_stroke(&view->canvas, scene_middle(view, corners[to - 1]),
                          scene_middle(view, corners[to]), 0.5,
                          feature_looks[FEATURE_PLATFORM].colour);
        }
    }
}

/** Each with a dotted line to the box in which the actor arrives. */
static void draw_links(scene *view, const verified_map *map)
{
    uint32_t colour = feature_looks[FEATURE_LINK].colour;
    const mc_object *link;
    for (int32_t i = 0; (link = mc_level_object(map->level, MC_OBJECT_LINK, i)) != NULL; i++) {
        mc_rect arrival = box_at(map, link->to);
        fill_object(view, link->rect, FEATURE_LINK, OPAQUE);
        canvas_frame(&view->canvas, rect_on_canvas(view, arrival), 1, colour);
        spot from = scene_middle(view, link->rect), to = scene_middle(view, arrival);
        int32_t dots = (int32_t)(hypot(to.x - from.x, to.y - from.y) / DOT_SPACING) + 1;
        for (int32_t dot = 1; dot <= dots; dot++) {
            spot at = {from.x + (to.x - from.x) * dot / dots,
                       from.y + (to.y - from.y) * dot / dots};
            canvas_stroke(&view->canvas, at, at, 0.8, colour);
        }
    }
}

/** A dashed line down each side. */
static void draw_wrapping_sides(scene *view)
{
    canvas *to = &view->canvas;
    for (int32_t y = 0; y < to->height; y += 2 * DOT_SPACING)
        for (int32_t side = 0; side < 2; side++)
            canvas_fill(to, (mc_rect){side * (to->width - 2), y, 2, DOT_SPACING},
                        feature_looks[FEATURE_WRAP].colour, OPAQUE);
    view->shows[FEATURE_WRAP] = true;
}

static void draw_places(scene *view, const verified_map *map)
{
    int32_t count;
    const mc_point *places = mc_report_places(map->proof, &count);
    for (int32_t i = 0; i < count; i++) {
        spot at = scene_middle(view, box_at(map, places[i]));
        canvas_stroke(&view->canvas, at, at, 1.2, feature_looks[FEATURE_VISITED].colour);
    }
    view->shows[FEATURE_VISITED] = count > 0;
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
    canvas_stroke(&view->canvas, scene_middle(view, box), scene_middle(view, target), 0.5, colour);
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
    draw_layers(view, map->level);
    draw_floor(view, map);
    draw_doors(view, map->level);
    draw_platforms(view, map->level);
    draw_links(view, map);
    if (level_wraps(map->level))
        draw_wrapping_sides(view);
    draw_places(view, map);
    mc_status status = scene_draw_routes(view, map, error);
    draw_marks(view, map, bounds);
    return status;
}
