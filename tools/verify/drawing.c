#include "verify/drawing.h"

#include <maskcast/query.h>

#include <stdlib.h>

/* Of the goals, or the items. More would hide the map. */
#define MAX_LABELS 12

static const struct {
    const char *name;
    uint32_t colour;
} feature_looks[FEATURE_COUNT] = {
    [FEATURE_REACHABLE] = {"reachable floor", 0x35e0a1},
    [FEATURE_UNREACHABLE] = {"unreachable floor", INK_ERROR},
    [FEATURE_UNKNOWN] = {"undecided floor", 0xffe14d},
    [FEATURE_TRAPPED] = {"floor in a trap", 0xe15cff},
    [FEATURE_VISITED] = {"visited", 0x2a8f6e},
    [FEATURE_GOAL_ROUTE] = {"route to a goal", 0xffffff},
    [FEATURE_FAIR_WINDOW] = {"window of 8-15 ticks", 0xc6f25c},
    [FEATURE_TIGHT_WINDOW] = {"window of 4-7 ticks", 0xffa126},
    [FEATURE_TIGHTEST_WINDOW] = {"window of 1-3 ticks", 0xff3d71},
    [FEATURE_ITEM_ROUTE] = {"route to an item", 0x58b4ff},
    [FEATURE_FINDING_ROUTE] = {"route to a trap or other finding", 0xb47be0},
    [FEATURE_NOTE_ROUTE] = {"route of a note", 0x8e9bb3},
    [FEATURE_PATROL_ROUTE] = {"route with the patrols on", 0xffc857},
    [FEATURE_BREAK] = {"move that falls short", 0x4df0ff},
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
    [FEATURE_TARGET] = {"spawn, goals and items", INK_TEXT},
};

uint32_t feature_colour(feature look)
{
    static const uint32_t sensors[] = {0x24505a, 0x523a62, 0x46562c, 0x623c3c,
                                       0x34406e, 0x5e4e2a, 0x2a5640, 0x603450};
    if (feature_looks[look].name)
        return feature_looks[look].colour;
    return sensors[(size_t)(look - FEATURE_FIRST_SENSOR) % (sizeof sensors / sizeof *sensors)];
}

double line_width(feature look)
{
    bool timed = look >= FEATURE_FAIR_WINDOW && look <= FEATURE_TIGHTEST_WINDOW;
    return timed || look == FEATURE_BREAK ? 3 : look == FEATURE_GOAL_ROUTE ? 2 : 1.4;
}

char *feature_name(feature look, const mc_level *level)
{
    if (feature_looks[look].name)
        return text_format("%s", feature_looks[look].name);
    return text_format("sensor %s", mc_level_sensor_name(level, look - FEATURE_FIRST_SENSOR));
}

int32_t object_id(int32_t kind, int32_t index)
{
    return kind * MC_MAX_ITEMS + index + 1;
}

static void add_layer(drawing *art, const mc_mask *mask, feature look, coat how)
{
    if (mask && mc_mask_count(mask) > 0) {
        art->layers[art->layer_count++] = (layer){mask, look, how};
        art->shows[look] = true;
    }
}

/** A sensor lies over the terrain, as a material may. */
static void add_terrain(drawing *art)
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
    const mc_world *world = mc_level_world(art->map->level);
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++)
        add_layer(art, mc_world_layer(world, layers[i].category), layers[i].look, COAT_OPAQUE);
    for (int32_t i = 0; i < MC_MAX_SENSORS; i++)
        add_layer(art, mc_world_layer(world, MC_SENSOR(i)), FEATURE_FIRST_SENSOR + i, COAT_OPAQUE);
}

static void add_floor(drawing *art)
{
    /* Seen from above, floor is an area. */
    const mc_tuning *tuning = mc_controller_tuning(mc_level_controller(art->map->level));
    coat how = tuning->style == MC_STYLE_TOPDOWN ? COAT_SHADE : COAT_LINE;
    const mc_report *proof = art->map->proof;
    add_layer(art, mc_report_floor(proof, MC_VERDICT_UNREACHABLE), FEATURE_UNREACHABLE, how);
    add_layer(art, mc_report_floor(proof, MC_VERDICT_REACHABLE), FEATURE_REACHABLE, how);
    add_layer(art, mc_report_floor(proof, MC_VERDICT_UNKNOWN), FEATURE_UNKNOWN, how);
    add_layer(art, mc_report_trapped_floor(proof), FEATURE_TRAPPED, how);
}

figure *add_figure(drawing *art, shape form, feature look, mc_rect rect)
{
    size_t count = (size_t)art->figure_count++;
    if ((count & (count - 1)) == 0)
        art->figures = need_memory(realloc(art->figures, (2 * count + 1) * sizeof(figure)));
    art->figures[count] =
        (figure){.shape = form, .look = look, .rect = rect, .colour = feature_colour(look)};
    art->shows[look] = true;
    return &art->figures[count];
}

static void add_doors_and_platforms(drawing *art)
{
    const mc_level *level = art->map->level;
    const mc_object *door;
    for (int32_t i = 0; (door = mc_level_object(level, MC_OBJECT_DOOR, i)) != NULL; i++)
        add_figure(art, SHAPE_BLOCK, FEATURE_DOOR, door->rect)->object =
            object_id(MC_OBJECT_DOOR, i);
    for (int32_t i = 0; i < mc_level_object_count(level, MC_OBJECT_PLATFORM); i++) {
        mc_rect corners[MC_MAX_POINTS + 2];
        int32_t count = level_platform_path(level, i, corners);
        add_figure(art, SHAPE_BLOCK, FEATURE_PLATFORM, corners[0])->object =
            object_id(MC_OBJECT_PLATFORM, i);
        for (int32_t to = 1; to < count; to++) {
            add_figure(art, SHAPE_SHADE, FEATURE_PLATFORM, corners[to]);
            add_figure(art, SHAPE_LINE, FEATURE_PLATFORM, corners[to - 1])->to = corners[to];
        }
    }
}

/** Each link has a dashed line to the box in which the actor arrives. */
static void add_links_and_sides(drawing *art)
{
    const mc_level *level = art->map->level;
    const mc_object *link;
    for (int32_t i = 0; (link = mc_level_object(level, MC_OBJECT_LINK, i)) != NULL; i++) {
        mc_rect arrival = box_at(art->map, link->to);
        add_figure(art, SHAPE_BLOCK, FEATURE_LINK, link->rect);
        add_figure(art, SHAPE_OUTLINE, FEATURE_LINK, arrival);
        add_figure(art, SHAPE_DASHES, FEATURE_LINK, link->rect)->to = arrival;
    }
    mc_rect whole = mc_world_map_rect(mc_level_world(level));
    for (int32_t side = 0; side < 2 && level_wraps(level); side++) {
        int32_t x = side * (whole.w - 1);
        add_figure(art, SHAPE_DASHES, FEATURE_WRAP, (mc_rect){x, 0, 1, 0})->to =
            (mc_rect){x, whole.h, 1, 0};
    }
}

static void add_visited_places(drawing *art)
{
    int32_t count;
    const mc_point *places = mc_report_places(art->map->proof, &count);
    for (int32_t i = 0; i < count; i++)
        add_figure(art, SHAPE_DOT, FEATURE_VISITED, box_at(art->map, places[i]));
}

/** Those that were reached, or the others. */
static void mark_targets(drawing *art, int32_t kind, bool reached)
{
    static const feature looks[] = {[MC_VERDICT_UNKNOWN] = FEATURE_UNKNOWN,
                                    [MC_VERDICT_REACHABLE] = FEATURE_REACHABLE,
                                    [MC_VERDICT_UNREACHABLE] = FEATURE_UNREACHABLE};
    const verified_map *map = art->map;
    int32_t count = mc_level_object_count(map->level, kind);
    for (int32_t i = 0, missed = 0; i < count; i++) {
        const mc_object *object = mc_level_object(map->level, kind, i);
        const mc_result *result = result_of(map, kind, i);
        if ((result->verdict == MC_VERDICT_REACHABLE) != reached)
            continue;
        bool named = count <= MAX_LABELS || (!reached && missed++ < MAX_LABELS);
        if (named && !reached && result->gap >= 0 && !mc_report_break(map->proof, kind, i))
            add_figure(art, SHAPE_OUTLINE, FEATURE_NEAREST, box_at(map, result->nearest));
        figure *mark = add_figure(art, SHAPE_PLACE, FEATURE_TARGET, object->rect);
        mark->colour = feature_colour(looks[result->verdict]);
        mark->label = named ? text_format("%s", object->name) : NULL;
        mark->object = kind == MC_OBJECT_ITEM ? object_id(kind, i) : 0;
    }
}

mc_status drawing_make(drawing *out, const verified_map *map, const route_list *routes,
                       mc_error *error)
{
    *out = (drawing){.map = map};
    add_terrain(out);
    add_floor(out);
    add_doors_and_platforms(out);
    add_links_and_sides(out);
    add_visited_places(out);
    mc_status status = add_trails(out, routes, error);
    if (status != MC_OK)
        return status;

    out->first_mark = out->figure_count;
    mark_targets(out, MC_OBJECT_ITEM, true);
    mc_point spawn;
    if (mc_level_spawn(map->level, &spawn))
        add_figure(out, SHAPE_PLACE, FEATURE_TARGET, box_at(map, spawn))->label =
            text_format("spawn");
    mark_targets(out, MC_OBJECT_ITEM, false);
    mark_targets(out, MC_OBJECT_GOAL, true);
    mark_targets(out, MC_OBJECT_GOAL, false);
    mark_trails(out);
    return MC_OK;
}

void drawing_release(drawing *art)
{
    for (int32_t i = 0; i < art->figure_count; i++)
        free(art->figures[i].label);
    for (int32_t i = 0; i < art->trail_count; i++)
        free(art->trails[i].prints);
    free(art->figures);
    free(art->trails);
    mc_level_destroy(art->replay_level);
}
