/* A Tiled map and its layers. */
#include "import/tiled/tiled.h"

#include "base/rect.h"
#include "import/draw/figures.h"
#include "import/read/cells.h"

enum {
    MAP_RECENT = 4096
};

typedef struct map_reader {
    mc__scene *scene;
    mc__tilesets sets;
    mc_point cell;
    /* The last tile that was looked up, for each value of a global id's low bits. */
    struct map_recent {
        uint32_t id, number;
    } * recent;
} map_reader;

/* Turns global ids into the scene's tiles. False where there are none. */
static bool map_resolve_cells(map_reader *reader, const mc__grid *grid)
{
    bool any = false;
    for (uint32_t *cell = grid->cells, *end = cell + (size_t)grid->columns * (size_t)grid->rows;
         cell < end; cell++) {
        uint32_t id = *cell & MC_GID_NUMBER;
        struct map_recent *recent = &reader->recent[id % MAP_RECENT];
        if (id != 0 && recent->id != id) {
            const mc__tile *tile =
                mc__find_tile(reader->scene, &reader->sets, id, &grid->layer, NULL);
            *recent = (struct map_recent){id, (uint32_t)tile->number};
        }
        *cell = id ? recent->number * MC_FLIPS + (*cell >> MC_GID_FLIP_SHIFT) : 0;
        any |= id != 0;
    }
    return any;
}

/* `part` is the layer itself, or a chunk of it. */
static void map_read_grid(map_reader *reader, const mc__layer *layer, const json_t *tree,
                          const json_t *part)
{
    mc__job *job = reader->scene->job;
    mc__grid grid = {.layer = *layer,
                     .corner = {mc__snap(mc__number(job, part, "x", 0) * reader->cell.x),
                                mc__snap(mc__number(job, part, "y", 0) * reader->cell.y)},
                     .cell = reader->cell,
                     .columns = mc__size(job, part, "width"),
                     .rows = mc__size(job, part, "height")};
    mc__check_map_size(job, (int64_t)grid.columns * grid.cell.x, (int64_t)grid.rows * grid.cell.y);
    grid.cells = mc__read_cells(job, tree, mc__text(tree, "name"), json_object_get(part, "data"),
                                grid.columns, grid.rows);
    if (map_resolve_cells(reader, &grid))
        mc__add_grid(reader->scene, grid);
}

static void map_read_image_layer(mc__scene *scene, const mc__layer *layer, const json_t *tree)
{
    mc__job *job = scene->job;
    mc__tile *tile = mc__add_tile(scene);
    tile->picture = mc__read_picture(job, tree);
    /* Before it had offsets, an image layer had x and y. */
    mc__transform place = mc__shift(0, 0);
    if (!json_object_get(tree, "offsetx") && !json_object_get(tree, "offsety"))
        place = mc__shift(mc__number(job, tree, "x", 0), mc__number(job, tree, "y", 0));
    if (tile->picture.path)
        mc__add_thing(scene, (mc__thing){.layer = *layer, .figure.place = place, .tile = tile});
}

static bool map_has_data(const json_t *layer)
{
    const char *text = mc__text(layer, "data");
    return json_array_size(json_object_get(layer, "data")) > 0 || text[strspn(text, " \t\r\n")];
}

/* The parsers limit how deep groups can be. */
static void map_read_layers(map_reader *reader, const json_t *holder, mc__layer parent,
                            bool infinite)
{
    mc__scene *scene = reader->scene;
    mc__job *job = scene->job;
    json_t *tree, *item;
    MC_EACH (tree, mc__list(job, holder, "layers")) {
        mc__spot offset = {mc__number(job, tree, "offsetx", 0),
                           mc__number(job, tree, "offsety", 0)};
        mc__layer layer = parent;
        mc__add_label(scene, &layer.labels, MC_LABEL_CLASS, mc__text(tree, "class"), NULL);
        mc__read_tiled_properties(scene, &layer.labels, tree, layer.area);
        layer = mc__add_layer(scene, layer, mc__text(tree, "name"), offset);

        const json_t *chunks = mc__list(job, tree, "chunks");
        if (mc__text_is(tree, "type", "tilelayer") && !chunks && (!infinite || map_has_data(tree)))
            map_read_grid(reader, &layer, tree, tree);
        MC_EACH (item, chunks)
            map_read_grid(reader, &layer, tree, item);
        MC_EACH (item, mc__list(job, tree, "objects"))
            mc__read_tiled_object(scene, &reader->sets, &layer, item);
        if (mc__text_is(tree, "type", "imagelayer"))
            map_read_image_layer(scene, &layer, tree);
        map_read_layers(reader, tree, layer, infinite);
    }
}

/* An infinite map reaches as far as its chunks and objects do. */
static mc_rect map_extent(const mc__grid *grid, const mc__thing *thing)
{
    mc_rect extent = {0};
    for (; grid; grid = grid->next) {
        mc_rect rect = {grid->corner.x + mc__snap(grid->layer.offset.x),
                        grid->corner.y + mc__snap(grid->layer.offset.y),
                        grid->columns * grid->cell.x, grid->rows * grid->cell.y};
        extent = mc__rect_union(extent, rect);
    }
    for (; thing; thing = thing->next) {
        mc__transform place = mc__shift(thing->layer.offset.x, thing->layer.offset.y);
        if (!thing->tile || thing->tile->size.x > 0)
            extent = mc__rect_union(extent,
                                    mc__at_least_a_pixel(mc__figure_bounds(&thing->figure, place)));
    }
    return mc__at_least_a_pixel(extent);
}

void mc__read_tiled_map(mc__scene *scene, const json_t *map, mc__area *area)
{
    mc__job *job = scene->job;
    const char *orientation = mc__text(map, "orientation"), *type = mc__text(map, "type");
    if (!orientation[0] && (strcmp(type, "tileset") == 0 || strcmp(type, "template") == 0))
        MC_DAMAGED(job, "it is a %s; open a map that uses it", type);
    if (!orientation[0])
        MC_DAMAGED(job, "it is not a map of Tiled's or a project of LDtk's");
    if (strcmp(orientation, "orthogonal") != 0)
        MC_DAMAGED(job, "the map is %.40s; only orthogonal maps are read", orientation);

    map_reader reader = {
        .scene = scene,
        .cell = {mc__size(job, map, "tilewidth"), mc__size(job, map, "tileheight")},
        .recent = mc__take(job, MAP_RECENT, sizeof *reader.recent)};
    bool infinite = mc__flag(map, "infinite");
    if (!infinite) {
        int64_t width = (int64_t)mc__size(job, map, "width") * reader.cell.x;
        int64_t height = (int64_t)mc__size(job, map, "height") * reader.cell.y;
        mc__check_map_size(job, width, height);
        area->rect = (mc_rect){0, 0, (int32_t)width, (int32_t)height};
    }
    mc__grid **grids = scene->grids_end;
    mc__thing **things = scene->things_end;
    reader.sets = mc__read_tilesets(scene, mc__list(job, map, "tilesets"));
    map_read_layers(&reader, map, (mc__layer){.area = area}, infinite);
    if (infinite)
        area->rect = map_extent(*grids, *things);
}
