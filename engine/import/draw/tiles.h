/* The shape of a tile, in a grid's cell or as an object. */
#ifndef MC_IMPORT_TILES_H
#define MC_IMPORT_TILES_H

#include "import/scene.h"

/** The values of `shapes` in [import]. */
typedef enum mc__shapes {
    MC_SHAPES_AUTO,
    MC_SHAPES_CELL,
    MC_SHAPES_ALPHA
} mc__shapes;

/** A tile as it is in a cell: what it covers from the cell's top left corner. */
typedef struct mc__stamp {
    mc_rect rect;
    const mc_mask *mask; /**< NULL where it is the whole of `rect` */
    mc_point cell;       /**< the size that it was made for */
} mc__stamp;

/** Takes a tile's own pixels to a box of `size`, flipped, whose bottom left corner is at 0,0. */
mc__transform mc__tile_in_box(const mc__tile *tile, mc__spot size, uint32_t flips);
const mc__stamp *mc__stamp_of(mc__job *job, mc__tile *tile, uint32_t flips, mc_point cell,
                              mc__shapes shapes);

/* A thing's figure or its tile, where it lies in the map. */
mc_rect mc__thing_bounds(mc__job *job, const mc__thing *thing, mc__shapes shapes);
void mc__draw_thing(mc__job *job, mc_mask *mask, const mc__thing *thing, mc__shapes shapes);

#endif
