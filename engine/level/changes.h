/* How a level's layers differ from what was built, 64 by 64 pixels at a time. */
#ifndef MC_CHANGES_H
#define MC_CHANGES_H

#include "level/level.h"

typedef struct mc__change {
    int32_t layer;      /**< its category's bit */
    int32_t tile;       /**< in reading order */
    uint64_t columns;   /**< a bit for each column that differs */
    uint64_t flips[64]; /**< for those columns, the rows that differ */
} mc__change;

/** Stands before the first change. */
static inline void mc__change_begin(mc__change *change)
{
    change->layer = 0;
    change->tile = -1;
}

/** Moves on to the next tile that differs, in a layer that the world has; false after the last. */
bool mc__change_next(const mc_level *level, mc__change *change);
/** Whether a change lies in the map and one of `layers`, and flips something in each column. */
bool mc__change_fits(const mc_level *level, uint32_t layers, const mc__change *change);
void mc__change_apply(mc_level *level, const mc__change *change);

/** The categories that have a layer now. */
uint32_t mc__level_layers(const mc_level *level);
/** Gives the world exactly these layers, each as it was built. A failure changes nothing. */
mc_status mc__level_rebuild(mc_level *level, uint32_t layers);
/** A hash of the layers' pixels, however they came about. */
uint64_t mc__level_layer_hash(const mc_level *level);

#endif
