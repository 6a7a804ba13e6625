/* What the readers of Tiled's maps, tilesets and objects share. */
#ifndef MC_IMPORT_TILED_H
#define MC_IMPORT_TILED_H

#include "import/read/document.h"
#include "import/scene.h"

/* A global id has three flips in its top bits, and then one that only hexagonal maps use. */
#define MC_GID_FLIP_SHIFT 29
#define MC_GID_NUMBER 0x0fffffffU

typedef struct mc__tileset {
    const json_t *tree;
    const char *file;
    const mc__label *labels;
    mc__picture sheet; /**< with no path for a collection of images */
    int64_t count;     /**< of the tiles in the sheet */
} mc__tileset;

/** The tilesets of a map or a template, each with the first global id that it serves. */
typedef struct mc__tilesets {
    struct mc__tileset_use {
        uint32_t first;
        const mc__tileset *set;
    } * uses;
    size_t count;
} mc__tilesets;

/** Reads an array of tilesets, each embedded or in a file of its own. */
mc__tilesets mc__read_tilesets(mc__scene *scene, const json_t *list);
/** The tile of a global id, whose flips do not count. `set` gets its tileset, and may be NULL. An
 * id that no tileset has is refused as part of `layer`. */
mc__tile *mc__find_tile(mc__scene *scene, const mc__tilesets *sets, uint32_t gid,
                        const mc__layer *layer, const mc__tileset **set);
mc__picture mc__read_picture(mc__job *job, const json_t *holder);

/** `area` is where references lead, and may be NULL. */
void mc__read_tiled_properties(mc__scene *scene, const mc__label **list, const json_t *holder,
                               const mc__area *area);
/** Those, and the class of an object or a tile. It replaces one from a template or a tile, while
 * the class of a tileset or a layer holds for all that is in it. */
void mc__read_tiled_labels(mc__scene *scene, const mc__label **list, const json_t *holder,
                           const mc__area *area);
/** An object's shape, placed and turned. False for text. */
bool mc__read_tiled_figure(mc__job *job, const json_t *object, mc__figure *figure);
void mc__read_tiled_object(mc__scene *scene, const mc__tilesets *sets, const mc__layer *layer,
                           json_t *object);

#endif
