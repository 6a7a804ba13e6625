#include "import/scene.h"

#include "base/rect.h"
#include "import/wording.h"

#include <strings.h>

enum {
    SCENE_PLANE_GAP = 64, /* pixels between worlds, and between depths */
    SCENE_LEVELS_TEXT = 600
};

mc__scene *mc__scene_create(mc__job *job, const char *wanted_levels)
{
    mc__scene *scene = MC_NEW(job, mc__scene);
    *scene = (mc__scene){.job = job,
                         .wanted_levels = wanted_levels,
                         .all_levels = "",
                         .areas_end = &scene->areas,
                         .grids_end = &scene->grids,
                         .things_end = &scene->things,
                         .names_end = &scene->names,
                         .tile_count = 1};
    return scene;
}

bool mc__is_set(const char *value)
{
    return value[0] && strcasecmp(value, "false") != 0 && strcmp(value, "0") != 0;
}

/* Numbers of tiles, and properties that are off, say nothing about what a file has. */
static void scene_note_name(mc__scene *scene, const mc__label *label)
{
    if ((label->kind == MC_LABEL_TILE && strcmp(label->text, MC_SHAPED) != 0) ||
        (label->kind == MC_LABEL_PROPERTY && !mc__is_set(label->value)))
        return;
    void **seen = mc__memo(scene->job, "name %d %s", (int)label->kind, label->text);
    if (*seen)
        return;
    mc__name *name = *seen = *scene->names_end = MC_NEW(scene->job, mc__name);
    name->label = label;
    scene->names_end = &name->next;
}

mc__label *mc__add_label(mc__scene *scene, const mc__label **list, mc__label_kind kind,
                         const char *text, const char *value)
{
    text = mc__trimmed(scene->job, text, strlen(text));
    if (!text[0])
        return NULL;
    value = value ? mc__trimmed(scene->job, value, strlen(value)) : "";
    mc__label *label = MC_NEW(scene->job, mc__label);
    *label = (mc__label){.next = *list, .kind = kind, .text = text, .value = value};
    scene_note_name(scene, label);
    *list = label;
    return label;
}

const char *mc__label_text(const mc__label *list, mc__label_kind kind, const char *absent)
{
    while (list && list->kind != kind)
        list = list->next;
    return list ? list->text : absent;
}

bool mc__wants_level(mc__scene *scene, const char *name, const char *other_name)
{
    if (strlen(scene->all_levels) < SCENE_LEVELS_TEXT)
        scene->all_levels = mc__joined(scene->job, scene->all_levels, name);
    const char *list = scene->wanted_levels;
    bool wanted = !list[0];
    for (const char *pattern; (pattern = mc__next_in_list(scene->job, &list)) != NULL;) {
        if (mc__fits_pattern(pattern, name) || mc__fits_pattern(pattern, other_name)) {
            *mc__memo(scene->job, "wanted %s", pattern) = scene;
            wanted = true;
        }
    }
    return wanted;
}

mc__area *mc__add_area(mc__scene *scene, const char *name, mc_point origin, const void *plane)
{
    if (++scene->area_count > MC_MAX_IMPORT_LEVELS)
        mc__refuse(scene->job, MC_ERROR_LIMIT, "it has more than the limit of %d levels",
                   MC_MAX_IMPORT_LEVELS);
    mc__area *area = *scene->areas_end = MC_NEW(scene->job, mc__area);
    *area = (mc__area){.name = name, .origin = origin, .plane = plane};
    scene->areas_end = &area->next;
    return area;
}

mc__layer mc__add_layer(mc__scene *scene, mc__layer parent, const char *name, mc__spot offset)
{
    if (!mc__add_label(scene, &parent.labels, MC_LABEL_LAYER, name, NULL))
        mc__add_label(scene, &parent.labels, MC_LABEL_LAYER, "unnamed", NULL);
    parent.offset = (mc__spot){parent.offset.x + offset.x, parent.offset.y + offset.y};
    return parent;
}

mc__tile *mc__add_tile(mc__scene *scene)
{
    if (scene->tile_count >= scene->tile_capacity) {
        mc__tile **old = scene->tiles;
        scene->tile_capacity = 2 * scene->tile_count + 62;
        scene->tiles = mc__take(scene->job, (size_t)scene->tile_capacity, sizeof(mc__tile *));
        if (old)
            memcpy(scene->tiles, old, (size_t)scene->tile_count * sizeof(mc__tile *));
    }
    mc__tile *tile = scene->tiles[scene->tile_count] = MC_NEW(scene->job, mc__tile);
    tile->number = scene->tile_count++;
    return tile;
}

void mc__add_grid(mc__scene *scene, mc__grid grid)
{
    mc__grid *added = *scene->grids_end = MC_NEW(scene->job, mc__grid);
    *added = grid;
    scene->grids_end = &added->next;
}

mc__thing *mc__add_thing(mc__scene *scene, mc__thing thing)
{
    mc__thing *added = *scene->things_end = MC_NEW(scene->job, mc__thing);
    *added = thing;
    scene->things_end = &added->next;
    return added;
}

void mc__check_map_size(mc__job *job, int64_t width, int64_t height)
{
    if (width > MC_MAX_SIDE || height > MC_MAX_SIDE || width * height > MC_MAX_PIXELS)
        mc__refuse(job, MC_ERROR_LIMIT,
                   "%lldx%lld pixels is past the limit of %d a side and %d in all",
                   (long long)width, (long long)height, MC_MAX_SIDE, MC_MAX_PIXELS);
}

static void scene_check_wanted_levels(const mc__scene *scene)
{
    const char *list = scene->wanted_levels;
    /* A single map has no levels to choose from, and may share a level file with a world. */
    for (const char *pattern;
         scene->all_levels[0] && (pattern = mc__next_in_list(scene->job, &list)) != NULL;) {
        if (!*mc__memo(scene->job, "wanted %s", pattern))
            mc__refuse(scene->job, MC_ERROR_ARGUMENT, "it has no level '%.200s'; it has %s",
                       pattern, scene->all_levels);
    }
    if (!scene->areas)
        MC_DAMAGED(scene->job, "it has no levels");
}

/* Moves the areas of a plane so that they start at the left edge and at `top`. */
static mc_point scene_place_plane(mc__area *first, int32_t top)
{
    mc_rect bounds = {0};
    for (const mc__area *area = first; area; area = area->next) {
        if (area->plane == first->plane)
            bounds =
                mc__rect_union(bounds, mc__rect_moved(area->rect, area->origin.x, area->origin.y));
    }
    for (mc__area *area = first; area; area = area->next) {
        if (area->plane == first->plane)
            area->origin = mc__minus(area->origin, (mc_point){bounds.x, bounds.y - top});
    }
    return (mc_point){bounds.w, bounds.h};
}

mc_point mc__join_areas(mc__scene *scene)
{
    scene_check_wanted_levels(scene);
    mc_point size = {0, 0};
    for (mc__area *area = scene->areas; area; area = area->next) {
        void **placed = mc__memo(scene->job, "plane %p", area->plane);
        if (!*placed) {
            int32_t top = size.y ? size.y + SCENE_PLANE_GAP : 0;
            mc_point plane = scene_place_plane(*placed = area, top);
            size = (mc_point){mc__max(size.x, plane.x), top + plane.y};
            if (scene->area_count > 1)
                scene->job->advice = "; choose levels with `level` in [import]";
            mc__check_map_size(scene->job, size.x, size.y);
            scene->job->advice = NULL;
        }
        mc__tell(
            scene->job,
            (mc_import_note){.kind = MC_IMPORT_LEVEL, .text = area->name, .origin = area->origin});
    }
    return size;
}

mc__transform mc__layer_place(const mc__layer *layer)
{
    return mc__shift(layer->area->origin.x + layer->offset.x,
                     layer->area->origin.y + layer->offset.y);
}
