/* Making a level of a scene: terrain.c draws its layers, parts.c lists and names its objects, and
 * objects.c writes them as settings. */
#ifndef MC_IMPORT_LEVEL_H
#define MC_IMPORT_LEVEL_H

#include "import/draw/tiles.h"
#include "import/roles/roles.h"

/** Properties that name the object that is a path. One that refers to it may be called anything. */
#define MC_PATH_WORDS "path|line|to|target|destination"

/** A spawn, goal, item, door, platform or link, as it was found. */
typedef struct mc__part {
    struct mc__part *next;
    mc__role role;
    mc_rect rect;
    const mc__label *labels, *layer_labels;
    const mc__thing *thing; /**< NULL for cells */
    const char *name;
    const struct mc__part *opens; /**< the last door that was found to name this item */
} mc__part;

typedef struct mc__draft_level {
    mc__job *job;
    const mc__scene *scene;
    const mc__mapping *mapping;
    const mc_settings *given;
    mc__shapes shapes;
    bool from_above;
    mc_point size;
    mc_world *world;
    mc__part *parts, **parts_end;
    int32_t part_counts[MC_ROLES];
} mc__draft_level;

/** Makes `world`, and lists the `parts`. False where there is nothing to stand on. */
bool mc__draw_scene(mc__draft_level *draft);
/** Walls off the room between the areas. With `deadly_bottom`, to fall out of one kills. */
void mc__fill_between_areas(mc__draft_level *draft, bool deadly_bottom);

void mc__add_part(mc__draft_level *draft, mc__part part);
/** Gives each part its name, and leaves it with the labels that hold for it. */
void mc__settle_parts(mc__draft_level *draft);
/** Writes the parts into `settings`. */
void mc__write_parts(mc__draft_level *draft, mc_settings *settings);

#endif
