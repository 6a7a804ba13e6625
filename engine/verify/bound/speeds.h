/* A sweep: a set of sideways states, as a stretch of places for each class of speed.
 *
 *      speed |      ====        Steering moves each stretch to the classes next to its own, and the
 *            |    ======        tick then shifts it by its speed. Both round outwards, so a sweep
 *          0 |  ======          holds every state that the actor can have.
 *            | ====
 *            +----------- place */
#ifndef MC_SPEEDS_H
#define MC_SPEEDS_H

#include "motion/controller.h"

/** Places are in these parts of a pixel, from the left edge of some column. */
#define MC_PLACES_A_PIXEL 128
#define MC_MAX_SPEED_CLASSES 512
/** No tick changes the speed by more classes. */
#define MC_MAX_STEERING 16

/** Class `rest` is no speed. Each other one reaches a `step` further out than its neighbour. */
typedef struct mc__speeds {
    mc_fixed step, top;
    int32_t rest, count; /**< `count` is a multiple of 8, so the last few may stay empty */
    int32_t steering;    /**< the most classes that a tick does change it by */
    /** How far a tick at this speed moves each of a stretch's ends outwards. */
    int16_t travel[2][MC_MAX_SPEED_CLASSES];
    /** By the change and the class that it leads to: INT16_MAX if steering can do that. */
    int16_t steers[2 * MC_MAX_STEERING + 1][MC_MAX_SPEED_CLASSES];
} mc__speeds;

/* A sweep is 2 * `count` numbers: each class's left end negated, and then each one's right end. So
 * more is wider for both. */
typedef int16_t mc__sweep[2 * MC_MAX_SPEED_CLASSES];

/** False where speed changes so quickly that it is not worth keeping. */
bool mc__speeds_list(mc__speeds *speeds, const mc__grip *grip);
int32_t mc__speed_class(const mc__speeds *speeds, mc_fixed speed);
/** The speed of a class that is furthest from rest. */
mc_fixed mc__class_speed(const mc__speeds *speeds, int32_t index);

void mc__sweep_clear(const mc__speeds *speeds, int16_t *sweep);
/** Adds the places from `left` to `right` to one class. */
void mc__sweep_add(const mc__speeds *speeds, int16_t *sweep, int32_t index, int32_t left,
                   int32_t right);
/** Adds what `from` has between two places, moved by `shift`. */
void mc__sweep_add_part(const mc__speeds *speeds, int16_t *sweep, const int16_t *from, int32_t left,
                        int32_t right, int32_t shift);
/** The first and the last of its places between two; false if it has none there. */
bool mc__sweep_ends(const mc__speeds *speeds, const int16_t *sweep, int32_t *left, int32_t *right);
/** One tick with any steering, and nothing in the way. */
void mc__sweep_steer(const mc__speeds *speeds, const int16_t *from, int16_t *to);

static inline int32_t mc__sweep_left(const int16_t *sweep, int32_t index)
{
    return -sweep[index];
}

static inline int32_t mc__sweep_right(const mc__speeds *speeds, const int16_t *sweep, int32_t index)
{
    return sweep[speeds->count + index];
}

#endif
