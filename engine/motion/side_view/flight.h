/* One tick of the phase, in every mode that flies. */
#ifndef MC_SIDE_FLIGHT_H
#define MC_SIDE_FLIGHT_H

#include "motion/probe/probe.h"
#include "motion/side_view/phase.h"

/** A tick's vertical move. One of 0 pixels lands only if it is no rise. */
typedef struct mc__vertical {
    int32_t distance; /**< down */
    bool rises;
} mc__vertical;

/** A tick's sideways move, where the phase decides that and steering does not. */
typedef struct mc__carry {
    int32_t pixels;
    bool level; /**< it follows any ground that it is on, and gets up steps onto more */
} mc__carry;

/** The rules of a mode that flies otherwise than a jump or a fall. */
typedef struct mc__flight_rules {
    /** NULL where the actor steers. It comes first in the tick. */
    mc__carry (*carry)(const mc_actor *actor, const mc_controller *controller);
    mc__vertical (*advance)(mc_actor *actor, const mc_controller *controller, mc__wish wish,
                            bool held, uint32_t *events);
    /** After a ceiling; NULL to start a fall. */
    void (*bump)(mc_actor *actor);
} mc__flight_rules;

extern const mc__flight_rules mc__sliding, mc__kicking_off, mc__dashing, mc__swimming_along;

/** NULL for any other mode. */
static inline const mc__flight_rules *mc__flight_of(const mc_actor *actor)
{
    static const mc__flight_rules *const flights[] = {&mc__sliding, &mc__kicking_off, &mc__dashing,
                                                      &mc__swimming_along};
    uint32_t index = (uint32_t)actor->mode - MC_MODE_WALL_SLIDE;
    return index < sizeof flights / sizeof flights[0] ? flights[index] : NULL;
}

/** The move of `distance` that has led to this phase. */
static inline mc__vertical mc__vertical_of(const mc_actor *actor, int32_t distance)
{
    return (mc__vertical){distance, mc__phase_rose(actor, distance)};
}

/** As mc__phase_step, in any mode. */
static inline mc__vertical mc__flight_advance(mc_actor *actor, const mc_controller *controller,
                                              mc__wish wish, bool held, uint32_t *events)
{
    const mc__flight_rules *flight = mc__flight_of(actor);
    if (MC_UNLIKELY(flight))
        return flight->advance(actor, controller, wish, held, events);
    return mc__vertical_of(actor, mc__phase_step(actor, controller, wish, held, events));
}

static inline void mc__flight_bump(mc_actor *actor)
{
    const mc__flight_rules *flight = mc__flight_of(actor);
    (flight && flight->bump ? flight->bump : mc__phase_bump)(actor);
}

/** The grip of an actor that steers as it flies. */
static inline const mc__grip *mc__flight_grip(const mc_actor *actor,
                                              const mc_controller *controller)
{
    return actor->mode == MC_MODE_SWIM ? &controller->in_water : &controller->in_air;
}

/** The contact move of a carry. Says whether a wall stopped it. */
bool mc__carry_move(mc__probe *probe, mc_point *at, mc__carry carry);

/** Of `total` pixels in `ticks`, those of the tick that has `timer` to go. */
static inline int32_t mc__share_of(int32_t total, int32_t ticks, int32_t timer)
{
    return timer > 0 ? total * timer / ticks - total * (timer - 1) / ticks : 0;
}

#endif
