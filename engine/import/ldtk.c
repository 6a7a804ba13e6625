/* An LDtk project: its worlds, their levels, and the layers of those. */
#include "import/read/cells.h"
#include "import/read/json.h"
#include "import/scene.h"
#include "import/wording.h"

/* Where the project's definition of a layer or a tileset is kept. */
static void **ldtk_definition(mc__job *job, const char *kind, const json_t *holder, const char *key)
{
    return mc__memo(job, "%s %ld", kind, (long)mc__whole(job, holder, key, -1));
}

static const json_t *ldtk_find(mc__job *job, const json_t *list, const char *key, uint32_t number)
{
    const json_t *entry;
    mc__charge(job, 1024.0 * (double)json_array_size(list));
    MC_EACH (entry, list) {
        if (json_number_value(json_object_get(entry, key)) == number)
            return entry;
    }
    return NULL;
}

/* An IntGrid value is a tile with no picture. It answers to its number, its name and its group's.
 */
static const mc__tile *ldtk_value_tile(mc__scene *scene, const json_t *tree, uint32_t value)
{
    mc__job *job = scene->job;
    const json_t *layer = *ldtk_definition(job, "layers", tree, "layerDefUid");
    void **known = mc__memo(job, "value %p %lu", (const void *)layer, (unsigned long)value);
    if (*known)
        return *known;
    const json_t *entry = ldtk_find(job, mc__list(job, layer, "intGridValues"), "value", value);
    if (!entry)
        MC_DAMAGED(job, "layer '%.200s' has the unknown value %lu", mc__text(tree, "__identifier"),
                   (unsigned long)value);
    const json_t *group = ldtk_find(job, mc__list(job, layer, "intGridValuesGroups"), "uid",
                                    (uint32_t)mc__whole(job, entry, "groupUid", -1));
    mc__tile *tile = mc__add_tile(scene);
    mc__add_label(scene, &tile->labels, MC_LABEL_VALUE, mc__print(job, "%lu", (unsigned long)value),
                  NULL);
    mc__add_label(scene, &tile->labels, MC_LABEL_VALUE, mc__text(group, "identifier"), NULL);
    mc__add_label(scene, &tile->labels, MC_LABEL_VALUE, mc__text(entry, "identifier"), NULL);
    return *known = tile;
}

/* A layer's grid, as yet without cells. The last column and row may overhang the level. */
static mc__grid ldtk_grid(mc__job *job, const mc__layer *layer, const json_t *tree)
{
    int32_t side = mc__size(job, tree, "__gridSize");
    mc__grid grid = {.layer = *layer,
                     .cell = {side, side},
                     .columns = mc__size(job, tree, "__cWid"),
                     .rows = mc__size(job, tree, "__cHei")};
    mc__check_map_size(job, (int64_t)(grid.columns - 1) * side, (int64_t)(grid.rows - 1) * side);
    return grid;
}

static void ldtk_read_values(mc__scene *scene, const mc__layer *layer, const json_t *tree)
{
    mc__job *job = scene->job;
    mc__grid grid = ldtk_grid(job, layer, tree);
    grid.cropped = true;
    if (!json_object_get(tree, "intGridCsv"))
        MC_DAMAGED(job, "it is from before LDtk 0.8; save it with a later one");
    grid.cells = mc__read_cells(job, NULL, mc__text(tree, "__identifier"),
                                json_object_get(tree, "intGridCsv"), grid.columns, grid.rows);
    uint32_t low_values[256] = {0};
    for (size_t i = 0; i < (size_t)grid.columns * (size_t)grid.rows; i++) {
        uint32_t value = grid.cells[i], high = 0;
        uint32_t *cell = value < 256 ? &low_values[value] : &high;
        if (value != 0 && *cell == 0)
            *cell = (uint32_t)ldtk_value_tile(scene, tree, value)->number * MC_FLIPS;
        grid.cells[i] = *cell;
    }
    mc__add_grid(scene, grid);
}

static mc__spot ldtk_pair(mc__job *job, const json_t *holder, const char *key)
{
    const json_t *pair = json_object_get(holder, key);
    return (mc__spot){mc__as_number(job, json_array_get(pair, 0), key),
                      mc__as_number(job, json_array_get(pair, 1), key)};
}

/* A tile's enum tags are its classes. */
static mc__tile *ldtk_tile(mc__scene *scene, const json_t *set, const mc__placed_tile *placed,
                           const char *project)
{
    mc__job *job = scene->job;
    int32_t id = placed->id, side = mc__size(job, set, "tileGridSize");
    void **known = mc__memo(job, "tile %p %ld", (const void *)set, (long)id);
    if (*known)
        return *known;
    mc__tile *tile = mc__add_tile(scene);
    const char *level = job->file;
    job->file = project;
    tile->size = (mc_point){side, side};
    tile->picture = (mc__picture){.path = mc__file_in(job, set, "relPath"),
                                  .key_colour = "",
                                  .corner = placed->source,
                                  .named_in = project};
    job->file = level;
    mc__add_label(scene, &tile->labels, MC_LABEL_TILESET, mc__text(set, "identifier"), NULL);
    mc__add_label(scene, &tile->labels, MC_LABEL_TILE, mc__print(job, "%ld", (long)id), NULL);
    const json_t *tag, *tagged;
    MC_EACH (tag, mc__list(job, set, "enumTags")) {
        const json_t *ids = mc__list(job, tag, "tileIds");
        mc__charge(job, 256.0 * (double)(json_array_size(ids) + 4));
        MC_EACH (tagged, ids) {
            if (json_integer_value(tagged) == id)
                mc__add_label(scene, &tile->labels, MC_LABEL_CLASS, mc__text(tag, "enumValueId"),
                              NULL);
        }
    }
    return *known = tile;
}

/* The cell that a tile fills exactly, if that is still empty. */
static uint32_t *ldtk_free_cell(const mc__grid *grid, const mc__tile *tile, mc_point at)
{
    int32_t side = grid->cell.x;
    if (tile->size.x != side || at.x < 0 || at.y < 0 || at.x % side != 0 || at.y % side != 0 ||
        at.x / side >= grid->columns || at.y / side >= grid->rows)
        return NULL;
    uint32_t *cell = grid->cells + (size_t)(at.y / side) * (size_t)grid->columns + at.x / side;
    return *cell ? NULL : cell;
}

/* Tiles may be stacked, and off the grid. Those become things. */
static void ldtk_read_tiles(mc__scene *scene, const mc__layer *layer, const json_t *tree,
                            const char *key, const char *project)
{
    mc__job *job = scene->job;
    const mc__placed_tile *placed = mc__placed_tiles(job, tree, key);
    if (!placed)
        return;
    const json_t *set = *ldtk_definition(job, "tilesets", tree, "__tilesetDefUid");
    if (!set)
        MC_DAMAGED(job, "layer '%.200s' has tiles, but its tileset is missing",
                   mc__text(tree, "__identifier"));
    mc__grid grid = ldtk_grid(job, layer, tree);
    grid.cells = mc__take_cells(job, mc__text(tree, "__identifier"), grid.columns, grid.rows);
    mc__add_grid(scene, grid);

    struct {
        int32_t id;
        mc__tile *tile;
    } recent[256] = {{0}};
    for (; placed; placed = placed->next) {
        uint8_t slot = (uint8_t)placed->id;
        if (!recent[slot].tile || recent[slot].id != placed->id)
            recent[slot].tile = ldtk_tile(scene, set, placed, project);
        recent[slot].id = placed->id;
        mc__tile *tile = recent[slot].tile;
        uint32_t flips =
            (placed->flips & 1 ? MC_FLIP_X : 0U) | (placed->flips & 2 ? MC_FLIP_Y : 0U);
        uint32_t *cell = ldtk_free_cell(&grid, tile, placed->at);
        if (cell) {
            *cell = (uint32_t)tile->number * MC_FLIPS + flips;
            continue;
        }
        mc__spot size = {tile->size.x, tile->size.y};
        mc__figure box = {
            MC_FIGURE_BOX, .size = size,
            .place = mc__then(mc__flip(flips, size), mc__shift(placed->at.x, placed->at.y))};
        mc__add_thing(scene, (mc__thing){NULL, *layer, tile->labels, box, tile, 0});
    }
}

/* A field of points is a line from the entity's own cell. The field refers to it, as it would to a
 * polyline in Tiled. */
static void **ldtk_read_path(mc__job *job, const mc__thing *owner, const json_t *points,
                             mc__spot own_cell, double side)
{
    mc__thing *path = MC_NEW(job, mc__thing);
    mc__spot middle = mc__apply(owner->figure.place,
                                (mc__spot){owner->figure.size.x / 2, owner->figure.size.y / 2});
    path->layer = owner->layer;
    path->figure =
        (mc__figure){MC_FIGURE_LINE, 1, .place = mc__shift(middle.x, middle.y),
                     .spots = mc__take(job, json_array_size(points) + 1, sizeof(mc__spot))};
    const json_t *point;
    MC_EACH (point, points) {
        if (json_is_object(point))
            path->figure.spots[path->figure.count++] =
                (mc__spot){(mc__number(job, point, "cx", 0) - own_cell.x) * side,
                           (mc__number(job, point, "cy", 0) - own_cell.y) * side};
    }
    void **target = MC_NEW(job, void *);
    *target = path;
    return target;
}

static void ldtk_read_field(mc__scene *scene, const json_t *entity, const json_t *field,
                            double side, mc__thing *thing)
{
    mc__job *job = scene->job;
    const char *name = mc__text(field, "__identifier");
    json_t *values = json_object_get(field, "__value"), *value;
    if (!values || json_is_null(values))
        return;
    if (!json_is_array(values))
        values = mc__own_json(job, json_pack("[O]", values));
    MC_EACH (value, values) {
        const char *target = mc__text(value, "entityIid");
        bool point = json_object_get(value, "cx") != NULL;
        const char *text = target[0] ? target : point ? "path" : mc__as_text(job, value);
        mc__label *label = mc__add_label(scene, &thing->labels, MC_LABEL_PROPERTY, name, text);
        if (label && target[0])
            label->target = mc__memo(job, "entity %s", target);
        if (label && point) {
            label->target =
                ldtk_read_path(job, thing, values, ldtk_pair(job, entity, "__grid"), side);
            return;
        }
        if (json_is_string(value) && mc__usual_place(name, "name") >= 0)
            mc__add_label(scene, &thing->labels, MC_LABEL_NAME, text, NULL);
    }
}

static void ldtk_read_entity(mc__scene *scene, const mc__layer *layer, const json_t *entity,
                             double side)
{
    mc__job *job = scene->job;
    mc__spot at = ldtk_pair(job, entity, "px"), pivot = ldtk_pair(job, entity, "__pivot");
    mc__spot size = {mc__number(job, entity, "width", side),
                     mc__number(job, entity, "height", side)};
    mc__thing thing = {
        .layer = *layer,
        .figure = {MC_FIGURE_BOX, .size = size,
                   .place = mc__shift(at.x - pivot.x * size.x, at.y - pivot.y * size.y)}};
    const json_t *item;
    MC_EACH (item, mc__list(job, entity, "__tags"))
        mc__add_label(scene, &thing.labels, MC_LABEL_CLASS, mc__as_text(job, item), NULL);
    mc__add_label(scene, &thing.labels, MC_LABEL_CLASS, mc__text(entity, "__identifier"), NULL);
    MC_EACH (item, mc__list(job, entity, "fieldInstances"))
        ldtk_read_field(scene, entity, item, side, &thing);
    *mc__memo(job, "entity %s", mc__text(entity, "iid")) = mc__add_thing(scene, thing);
}

static void ldtk_read_level(mc__scene *scene, const json_t *level, const mc__area *area)
{
    mc__job *job = scene->job;
    const char *project = job->file;
    if (!mc__list(job, level, "layerInstances"))
        level = mc__open_document(job, mc__named_file(job, mc__text(level, "externalRelPath")));
    if (!mc__list(job, level, "layerInstances"))
        MC_DAMAGED(job, "it is not a level, though %s uses it as one", project);
    const json_t *tree, *entity;
    MC_EACH (tree, mc__list(job, level, "layerInstances")) {
        mc__layer layer =
            mc__add_layer(scene, (mc__layer){.area = area}, mc__text(tree, "__identifier"),
                          (mc__spot){mc__number(job, tree, "__pxTotalOffsetX", 0),
                                     mc__number(job, tree, "__pxTotalOffsetY", 0)});
        /* The tiles of an IntGrid layer only dress its values. */
        if (mc__text_is(tree, "__type", "IntGrid"))
            ldtk_read_values(scene, &layer, tree);
        else
            ldtk_read_tiles(scene, &layer, tree, "autoLayerTiles", project);
        ldtk_read_tiles(scene, &layer, tree, "gridTiles", project);
        MC_EACH (entity, mc__list(job, tree, "entityInstances"))
            ldtk_read_entity(scene, &layer, entity, mc__size(job, tree, "__gridSize"));
    }
    job->file = project;
}

/* In the linear layouts levels have no positions, and follow one another. */
static void ldtk_read_world(mc__scene *scene, const json_t *world)
{
    mc__job *job = scene->job;
    bool across = mc__text_is(world, "worldLayout", "LinearHorizontal");
    bool down = mc__text_is(world, "worldLayout", "LinearVertical");
    mc_point next = {0, 0};
    const json_t *level;
    MC_EACH (level, mc__list(job, world, "levels")) {
        const char *name = mc__text(level, "identifier");
        mc__file_in(job, level, "externalRelPath");
        mc__file_in(job, level, "bgRelPath");
        if (!mc__wants_level(scene, name, mc__text(world, "identifier")))
            continue;
        mc_rect rect = {0, 0, mc__size(job, level, "pxWid"), mc__size(job, level, "pxHei")};
        mc__check_map_size(job, rect.w, rect.h);
        mc_point at = {mc__whole(job, level, "worldX", 0), mc__whole(job, level, "worldY", 0)};
        const void *plane = mc__memo(job, "depth %p %ld", (const void *)world,
                                     (long)mc__whole(job, level, "worldDepth", 0));
        mc__area *area = mc__add_area(scene, name, across || down ? next : at, plane);
        area->rect = rect;
        next = (mc_point){across ? next.x + rect.w : 0, down ? next.y + rect.h : 0};
        ldtk_read_level(scene, level, area);
    }
}

void mc__read_ldtk(mc__scene *scene, const json_t *project)
{
    mc__job *job = scene->job;
    static const char *const kinds[] = {"layers", "tilesets"};
    json_t *item;
    for (int32_t i = 0; i < MC_COUNT(kinds); i++) {
        MC_EACH (item, mc__list(job, json_object_get(project, "defs"), kinds[i])) {
            *ldtk_definition(job, kinds[i], item, "uid") = item;
            mc__file_in(job, item, "relPath");
        }
    }
    ldtk_read_world(scene, project);
    MC_EACH (item, mc__list(job, project, "worlds"))
        ldtk_read_world(scene, item);
}
