/* A level while it is being drawn. */
#ifndef GENERATE_SKETCH_H
#define GENERATE_SKETCH_H

#include "generate/reach.h"
#include "generate/shapes.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

/** A later layer hides an earlier one. */
typedef enum layer {
    LAYER_WATER,
    LAYER_LAVA,
    LAYER_PLANK,
    LAYER_LADDER,
    LAYER_ROCK,
    /* These three are coatings, which show only on rock. */
    LAYER_ICE,
    LAYER_BELT_LEFT,
    LAYER_BELT_RIGHT,
    LAYER_SPRING,
    LAYER_COUNT
} layer;

#define MAX_GEMS 64

typedef struct sketch {
    const reach *reach;
    int32_t width, height, unit;
    bool plain; /**< only rock may be drawn */
    dice dice;
    mc_mask *layers[LAYER_COUNT];
    mc_mask *rock;     /**< the same as its layer */
    mc_mask *headroom; /**< air that the way needs, and that later rock should leave free */
    /** Places to stand along the way that is meant, from the spawn to the goal. */
    mc_point *way;
    int32_t way_count;
    mc_point gems[MAX_GEMS]; /**< their middles */
    int32_t gem_count;
} sketch;

void sketch_open(sketch *s, const reach *r, mc_point size, bool plain, uint64_t seed);
void sketch_close(sketch *s);

/** So many tenths of the unit, in pixels. */
static inline int32_t tenths(const sketch *s, int32_t count)
{
    return s->unit * count / 10;
}

int32_t roll_tenths(sketch *s, int32_t low, int32_t high);

void sketch_pass(sketch *s, mc_point place);
/** Puts a gem where an actor at `place` touches it. */
void sketch_gem(sketch *s, mc_point place);
/** A plain sketch takes only rock. */
void sketch_fill(sketch *s, layer which, mc_rect rect);
/** These take the rows of one column from `top` to just before `bottom`. */
void fill_column(sketch *s, int32_t x, int32_t top, int32_t bottom);
void carve_column(sketch *s, int32_t x, int32_t top, int32_t bottom);

/** Makes the rock's walls uneven and rounds its corners. Floors keep their height. */
void sketch_weather(sketch *s);
/** Removes crumbs of rock, and bubbles in it. */
void sketch_sweep(sketch *s);
void sketch_mirror(sketch *s);

#endif
