/* The vertical state of an actor, as a small automaton that never reads the map.
 *
 * A phase is the mode, the vertical speed and remainder, the coyote count, the air jumps used and
 * whether the rise can be cut. The remainder is zeroed at a launch, a cut, the apex, a ceiling, a
 * landing and on reaching full falling speed, so that few phases exist and the verifier can list
 * them all. */
#ifndef MC_PHASE_H
#define MC_PHASE_H

#include "base/bits.h"
#include "motion/controller.h"
#include "motion/subpixel.h"

typedef enum {
    MC_WISH_NONE,
    MC_WISH_BUFFERED, /**< an earlier press, which does not use up an air jump */
    MC_WISH_PRESSED
} mc__wish;

static inline void mc__phase_set(mc_actor *actor, uint8_t mode, mc_fixed speed)
{
    actor->mode = mode;
    actor->speed_y = speed;
    actor->remainder_y = 0;
    actor->coyote = 0;
    actor->flags &= (uint8_t)~MC_FLAG_CUTTABLE;
}

/** Stands, hangs, or starts to fall from either. */
static inline void mc__phase_reset(mc_actor *actor, uint8_t mode)
{
    mc__phase_set(actor, mode, 0);
    actor->air_jumps = 0;
}

static inline void mc__phase_bump(mc_actor *actor)
{
    mc__phase_set(actor, MC_MODE_FALL, 0);
}

static inline void mc__phase_spring(mc_actor *actor, const mc_controller *controller)
{
    mc__phase_set(actor, MC_MODE_JUMP, -controller->spring_speed);
    actor->air_jumps = 0;
}

static inline uint32_t mc__phase_launch(mc_actor *actor, const mc_controller *controller,
                                        mc__wish wish)
{
    if (wish == MC_WISH_NONE || controller->jump_speed == 0)
        return 0;
    bool from_ground = actor->mode == MC_MODE_WALK || actor->coyote > 0;
    if (!from_ground &&
        (wish != MC_WISH_PRESSED || actor->air_jumps >= controller->tuning.air_jumps))
        return 0;
    mc__phase_set(actor, MC_MODE_JUMP, -controller->jump_speed);
    actor->flags |= MC_FLAG_CUTTABLE;
    if (from_ground)
        return MC_EVENT_JUMPED;
    actor->air_jumps++;
    return MC_EVENT_JUMPED | MC_EVENT_AIR_JUMPED;
}

/** The part of mc__phase_step after any launch. An actor in the air is in MC_MODE_JUMP exactly
 * while its speed is negative, and its remainder never is. Rising and falling share their code,
 * since in a crowd the processor cannot guess which it is. */
static inline int32_t mc__phase_coast(mc_actor *actor, const mc_controller *controller, bool held)
{
    if (MC_UNLIKELY(actor->coyote > 0))
        actor->coyote--;
    _Static_assert(MC_FLAG_CUTTABLE == 1, "the flag is combined with truth values");
    uint32_t too_fast = (uint32_t)(actor->speed_y + controller->cut_speed) >> 31;
    if (MC_UNLIKELY(actor->flags & MC_FLAG_CUTTABLE & !held & too_fast)) {
        if (controller->cut_speed == 0) { /* the tuning has lost its jump since the launch */
            mc__phase_bump(actor);
            return 0;
        }
        mc__phase_set(actor, MC_MODE_JUMP, -controller->cut_speed);
    }
    /* Gravity acts up to the apex or to full speed. Only an impulse gets past that, and fades. */
    mc_fixed before = actor->speed_y, rising = before >> 31, last = controller->max_fall & ~rising;
    mc_fixed speed = MC_LIKELY(before <= last) ? mc__min(before + controller->tuning.gravity, last)
                                               : mc__max(before - before / 8 - 1, last);
    mc_fixed travel = (uint16_t)actor->remainder_y + mc__pick(rising, -before, speed);
    actor->mode = speed < 0 ? MC_MODE_JUMP : MC_MODE_FALL;
    actor->speed_y = speed;
    actor->remainder_y = (uint16_t)travel;
    /* It has just reached `last`. The sum leaves out a fall that was at full speed already. */
    if (MC_UNLIKELY(speed + (before == controller->max_fall) == last)) {
        actor->remainder_y = 0;
        actor->flags &= (uint8_t)~MC_FLAG_CUTTABLE;
    }
    return mc__mirror(travel >> 16, rising);
}

/** Advances the phase of an actor that jumps or has no ground, and returns the pixels to move
 *  down: negative for a rise. Adds the events of a jump to `*events`. */
static inline int32_t mc__phase_step(mc_actor *actor, const mc_controller *controller,
                                     mc__wish wish, bool held, uint32_t *events)
{
    uint32_t jumped = mc__phase_launch(actor, controller, wish);
    *events |= jumped;
    if (actor->mode == MC_MODE_WALK) /* One more, since coasting counts this tick too. */
        actor->coyote = (uint8_t)(controller->tuning.coyote_ticks + 1);
    return mc__phase_coast(actor, controller, held || jumped);
}

/** Whether the move of `distance` that led to this phase was a rise, perhaps of 0 pixels. */
static inline bool mc__phase_rose(const mc_actor *actor, int32_t distance)
{
    return distance < 0 || actor->mode == MC_MODE_JUMP;
}

#endif
