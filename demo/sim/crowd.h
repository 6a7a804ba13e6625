/* Thousands of small actors that pour out of one place, walk, and turn at walls. */
#ifndef DEMO_CROWD_H
#define DEMO_CROWD_H

#include "util.h"

#define CROWD_BATCH 2000
#define CROWD_LIMIT 20000

typedef struct walker {
    mc_actor actor;
    mc_point before; /**< where it was a tick ago */
    mc_input input;
    int32_t number;
} walker;

typedef struct crowd {
    mc_controller *controller;
    walker *walkers;
    int count;
    int waiting; /**< still to come out of `source` */
    mc_point source;
    int32_t released, ticks;
} crowd;

/** Queues a batch at `source`, up to CROWD_LIMIT in all. */
void crowd_release(crowd *c, mc_point source, bool topdown);
void crowd_tick(crowd *c, const mc_world *world);
/** Removes them all, and frees their memory. */
void crowd_clear(crowd *c);

#endif
