/* How far each part of a map is from some targets, round its terrain and hazards. It only steers a
 * search, so it knows nothing of gravity, and a wall is dear but not closed. */
#ifndef MC_DISTANCES_H
#define MC_DISTANCES_H

#include "verify/store/heap.h"
#include "verify/task.h"

typedef struct mc__distances {
    mc__task *task;
    int32_t shift, columns, rows; /**< the map is cut into squares 2^shift pixels wide */
    int32_t *pixels;              /**< for each, its distance */
    uint8_t *blocked;
    mc__heap queue;
} mc__distances;

/** For a player of about `size` pixels. False without memory. */
bool mc__distances_open(mc__distances *distances, mc__task *task, int32_t size);
/** Also takes distances that are all zeroes. */
void mc__distances_close(mc__distances *distances);
/** Measures from the nearest of a set of the task's goals and items. With none, all is at 0. */
void mc__distances_measure(mc__distances *distances, const uint32_t *targets);
int32_t mc__distance_at(const mc__distances *distances, mc_point pixel);

#endif
