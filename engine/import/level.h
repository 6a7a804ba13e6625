/* Making a level of a scene: terrain.c draws its layers, parts.c lists and names its objects, and
 * objects.c writes them as settings. */
#ifndef MC_IMPORT_LEVEL_H
#define MC_IMPORT_LEVEL_H

#include "import/draw/tiles.h"
#include "import/roles/roles.h"
#include "import/wording.h"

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

static inline bool mc__is_property(const mc__label *label, const char *words)
{
    return label->kind == MC_LABEL_PROPERTY && mc__usual_place(label->text, words) >= 0;
}

/** What a platform travels along or to, or a link leads to. Without one, `*missing` is NULL or the
 *  value of a property that should have named it. */
const mc__thing *mc__find_path(const mc__draft_level *draft, const mc__part *part,
                               const char **missing);
/** The platform's `to`. One that starts in the middle of a line `loops` over all of it. */
const char *mc__waypoints(const mc__draft_level *draft, const mc__part *platform,
                          const mc__thing *path, bool *loops);
/** The box at whose bottom a link arrives. A line takes the link's own to its far end. */
mc_rect mc__link_end(const mc__draft_level *draft, const mc__part *link, const mc__thing *end);

void mc__add_part(mc__draft_level *draft, mc__part part);
/** Leaves a part with what it does not override, and with the properties of its layers. */
void mc__settle_labels(mc__job *job, mc__part *part);
/** Does that for each part, and gives it its name. */
void mc__settle_parts(mc__draft_level *draft);
/** Writes the parts into `settings`. */
void mc__write_parts(mc__draft_level *draft, mc_settings *settings);

#endif
