/* Tilesets. A tile is made only when a map uses it. */
#include "import/tiled/tiled.h"

mc__picture mc__read_picture(mc__job *job, const json_t *holder)
{
    const char *colour = mc__text(holder, "transparentcolor");
    return (mc__picture){.path = mc__file_in(job, holder, "image"),
                         .key_colour = colour + (colour[0] == '#'),
                         .named_in = job->file};
}

static int64_t tileset_fit(mc__job *job, const mc__tileset *set, const char *whole, const char *one)
{
    int64_t room = mc__whole(job, set->tree, whole, MC_MAX_SIDE) - set->sheet.corner.x;
    return (room + set->sheet.spacing) / (mc__size(job, set->tree, one) + set->sheet.spacing);
}

static void tileset_read_sheet(mc__job *job, mc__tileset *set)
{
    set->sheet = mc__read_picture(job, set->tree);
    if (!set->sheet.path && !json_object_get(set->tree, "imagewidth"))
        return;
    int32_t margin = mc__whole(job, set->tree, "margin", 0);
    set->sheet.corner = (mc_point){margin, margin};
    set->sheet.spacing = mc__whole(job, set->tree, "spacing", 0);
    if (margin < 0 || set->sheet.spacing < 0)
        MC_DAMAGED(job, "a tileset's margin and spacing cannot be negative");
    set->count = mc__whole(job, set->tree, "tilecount", 0);
    if (set->count <= 0)
        set->count = tileset_fit(job, set, "imagewidth", "tilewidth") *
                     tileset_fit(job, set, "imageheight", "tileheight");
}

/* Where a tileset keeps what it says of one tile. */
static void **tileset_entry(mc__job *job, const mc__tileset *set, uint32_t id)
{
    return mc__memo(job, "entry %p %lu", (const void *)set, (unsigned long)id);
}

static void tileset_add_entry(mc__job *job, const mc__tileset *set, uint32_t id, json_t *entry)
{
    *tileset_entry(job, set, id) = entry;
    mc__file_in(job, entry, "image");
}

/* Before Tiled 1.2, JSON had these by their ids, and their properties apart. */
static void tileset_index_entries(mc__job *job, const mc__tileset *set)
{
    json_t *tiles = json_object_get(set->tree, "tiles"), *entry;
    const char *id;
    MC_EACH (entry, tiles)
        tileset_add_entry(job, set, mc__as_id(job, json_object_get(entry, "id"), "id"), entry);
    json_object_foreach (tiles, id, entry)
        tileset_add_entry(job, set, (uint32_t)strtoull(id, NULL, 10), entry);
}

static mc__tileset *tileset_read(mc__scene *scene, const json_t *tree)
{
    mc__tileset *set = MC_NEW(scene->job, mc__tileset);
    *set = (mc__tileset){.tree = tree, .file = scene->job->file};
    mc__add_label(scene, &set->labels, MC_LABEL_TILESET, mc__text(tree, "name"), NULL);
    mc__add_label(scene, &set->labels, MC_LABEL_CLASS, mc__text(tree, "class"), NULL);
    mc__read_tiled_properties(scene, &set->labels, tree, NULL);
    tileset_read_sheet(scene->job, set);
    tileset_index_entries(scene->job, set);
    return set;
}

static const mc__tileset *tileset_load(mc__scene *scene, const char *source)
{
    mc__job *job = scene->job;
    const char *user = job->file, *path = mc__named_file(job, source);
    void **set = mc__memo(job, "tileset %s", path);
    if (*set)
        return *set;
    const json_t *tree = mc__open_document(job, path);
    if (json_object_get(tree, "source"))
        MC_DAMAGED(job, "a tileset cannot include itself or another one");
    if (!json_object_get(tree, "tilewidth") || json_object_get(tree, "orientation"))
        MC_DAMAGED(job, "it is not a tileset, though %s uses it as one", user);
    *set = tileset_read(scene, tree);
    job->file = user;
    return *set;
}

mc__tilesets mc__read_tilesets(mc__scene *scene, const json_t *list)
{
    mc__tilesets sets = {mc__take(scene->job, json_array_size(list), sizeof *sets.uses), 0};
    const json_t *entry;
    MC_EACH (entry, list) {
        struct mc__tileset_use *use = &sets.uses[sets.count++];
        use->first = mc__as_id(scene->job, json_object_get(entry, "firstgid"), "firstgid");
        if (use->first == 0)
            MC_DAMAGED(scene->job, "a tileset has no firstgid");
        use->set = json_object_get(entry, "source") ? tileset_load(scene, mc__text(entry, "source"))
                                                    : tileset_read(scene, entry);
    }
    return sets;
}

/* An animated tile looks as its first frame does. */
static void tileset_give_picture(mc__job *job, const mc__tileset *set, uint32_t id, mc__tile *tile)
{
    const json_t *entry = *tileset_entry(job, set, id);
    const json_t *frame = json_array_get(json_object_get(entry, "animation"), 0);
    if (frame) {
        id = mc__as_id(job, json_object_get(frame, "tileid"), "tileid");
        entry = *tileset_entry(job, set, id);
    }
    tile->size =
        (mc_point){mc__size(job, set->tree, "tilewidth"), mc__size(job, set->tree, "tileheight")};
    if (set->count > 0) {
        tile->picture = set->sheet;
        tile->picture.index = (int32_t)(id & MC_GID_NUMBER);
        return;
    }
    tile->picture = mc__read_picture(job, entry);
    tile->picture.corner = (mc_point){mc__whole(job, entry, "x", 0), mc__whole(job, entry, "y", 0)};
    tile->size = (mc_point){
        mc__whole(job, entry, "width", mc__whole(job, entry, "imagewidth", tile->size.x)),
        mc__whole(job, entry, "height", mc__whole(job, entry, "imageheight", tile->size.y))};
    if (tile->size.x < 1 || tile->size.y < 1)
        MC_DAMAGED(job, "the image of tile %lu has no size", (unsigned long)id);
}

static void tileset_give_shapes(mc__job *job, const json_t *entry, mc__tile *tile)
{
    const json_t *objects = mc__list(job, json_object_get(entry, "objectgroup"), "objects"),
                 *object;
    tile->shapes = mc__take(job, json_array_size(objects), sizeof *tile->shapes);
    MC_EACH (object, objects) {
        mc__figure *shape = &tile->shapes[tile->shape_count];
        /* A point marks a place on the tile, and is no shape. */
        tile->shape_count += mc__read_tiled_figure(job, object, shape) &&
                             (shape->count > 0 || shape->size.x != 0 || shape->size.y != 0);
    }
}

static mc__tile *tileset_make_tile(mc__scene *scene, const mc__tileset *set, uint32_t id)
{
    mc__job *job = scene->job;
    const char *user = job->file, *number = mc__print(job, "%lu", (unsigned long)id);
    job->file = set->file;
    const json_t *entry = *tileset_entry(job, set, id);
    const json_t *offset = json_object_get(set->tree, "tileoffset");
    mc__tile *tile = mc__add_tile(scene);
    tile->offset = (mc__spot){mc__number(job, offset, "x", 0), mc__number(job, offset, "y", 0)};
    tile->fits_grid = mc__text_is(set->tree, "tilerendersize", "grid");
    tile->keeps_aspect = mc__text_is(set->tree, "fillmode", "preserve-aspect-fit");
    tileset_give_picture(job, set, id, tile);
    tileset_give_shapes(job, entry, tile);

    tile->labels = set->labels;
    mc__add_label(scene, &tile->labels, MC_LABEL_TILE, number, NULL);
    if (tile->shape_count > 0)
        mc__add_label(scene, &tile->labels, MC_LABEL_TILE, MC_SHAPED, NULL);
    json_t *old = json_object_get(json_object_get(set->tree, "tileproperties"), number);
    if (old)
        mc__read_tiled_properties(scene, &tile->labels,
                                  mc__own_json(job, json_pack("{sO}", "properties", old)), NULL);
    mc__read_tiled_labels(scene, &tile->labels, entry, NULL);
    job->file = user;
    return tile;
}

mc__tile *mc__find_tile(mc__scene *scene, const mc__tilesets *sets, uint32_t gid,
                        const mc__layer *layer, const mc__tileset **set)
{
    mc__job *job = scene->job;
    gid &= MC_GID_NUMBER;
    mc__charge(job, 16384 + 64.0 * (double)sets->count);
    const struct mc__tileset_use *use = NULL;
    for (size_t i = 0; i < sets->count; i++) {
        if (sets->uses[i].first <= gid && (!use || sets->uses[i].first >= use->first))
            use = &sets->uses[i];
    }
    const char *name = mc__label_text(layer->labels, MC_LABEL_LAYER, "");
    if (!use)
        MC_DAMAGED(job, "layer '%.200s' has the unknown tile %lu, which is in no tileset", name,
                   (unsigned long)gid);
    uint32_t id = gid - use->first;
    if (set)
        *set = use->set;
    void **tile = mc__memo(job, "tile %p %lu", (const void *)use->set, (unsigned long)id);
    if (*tile)
        return *tile;
    if (id >= use->set->count && !*tileset_entry(job, use->set, id))
        MC_DAMAGED(job, "layer '%.200s' has the unknown tile %lu: tileset '%.200s' has no tile %lu",
                   name, (unsigned long)gid, mc__text(use->set->tree, "name"), (unsigned long)id);
    return *tile = tileset_make_tile(scene, use->set, id);
}
