/* The short cut's contact rules: those of platformer.c, for a window with only terrain in it.
 * They are inline so that plain_avx.c compiles them with the bit instructions that it may use. */
#ifndef MC_PLAIN_CONTACT_H
#define MC_PLAIN_CONTACT_H

#include "motion/fast/fast.h"
#include "motion/styles/slide.h"

typedef struct plain_place {
    const uint32_t *column;
    int32_t row;
} plain_place;

static inline int32_t plain_run(const void *place, int32_t dx, int32_t down, bool blocked,
                                int32_t limit)
{
    const plain_place *at = place;
    return mc__column_run(at->column[dx], at->row, down, blocked, limit);
}

static inline int32_t plain_drop(const void *place, int32_t dx, int32_t limit)
{
    return mc__max(plain_run(place, dx, 1, false, limit + 1) - 1, 0);
}

static inline int32_t plain_slide(const mc_controller *controller, plain_place at)
{
    if (!mc__column_may_slide(controller, at.column, at.row))
        return 0;
    return mc__slide(controller, (mc__lie){plain_run, plain_drop, &at}, 1);
}

static inline bool plain_is_lane(int32_t lane)
{
    return (uint32_t)lane < MC_PLAIN_LANES;
}

static inline bool plain_is_within_climb(int32_t row)
{
    return mc__abs(row - MC_PLAIN_ROW) <= MC_PLAIN_CLIMB;
}

static inline uint32_t plain_stand_at(mc_actor *actor, const mc_controller *controller,
                                      plain_place at, uint32_t flags, mc_events *events)
{
    int32_t slope = mc__column_slope(controller, at.column, at.row);
    return mc__plain_stand(actor, controller, at.row - MC_PLAIN_ROW, slope, flags, events);
}

/* A ceiling is for the full tick. */
static inline uint32_t plain_rise(mc_actor *actor, plain_place at, int32_t distance, uint32_t flags,
                                  mc_events *events)
{
    if (distance > at.row || !mc__column_has_headroom(*at.column, at.row, at.row - distance))
        return MC_DECLINED;
    return mc__plain_hover(actor, at.row - distance - MC_PLAIN_ROW, flags, events);
}

static inline uint32_t plain_land(mc_actor *actor, const mc_controller *controller, plain_place at,
                                  uint32_t flags, mc_events *events)
{
    flags = plain_stand_at(actor, controller, at, flags | MC_EVENT_LANDED, events);
    if (events)
        events->impact_speed = actor->speed_y;
    mc__phase_reset(actor, MC_MODE_WALK);
    return flags;
}

static inline uint32_t plain_fall(mc_actor *actor, const mc_controller *controller, plain_place at,
                                  int32_t lane, int32_t distance, uint32_t flags, mc_events *events)
{
    int32_t end = at.row + distance, sideways = controller->top_speed / MC_ONE;
    if (end >= MC_WINDOW - 1)
        return MC_DECLINED;
    for (bool sliding = false;; sliding = true) {
        at.row += mc__column_ground(*at.column, at.row);
        if (at.row > end)
            break;
        if (!plain_is_within_climb(at.row))
            return MC_DECLINED;
        int32_t slide = plain_slide(controller, at);
        if (slide == 0)
            return plain_land(actor, controller, at, flags, events);
        sideways -= mc__abs(slide);
        if (at.row == end || (sliding && sideways < 0))
            break;
        lane += slide;
        if (!plain_is_lane(lane))
            return MC_DECLINED;
        flags |= MC_EVENT_SLID;
        at.column += slide;
        actor->x += slide;
    }
    if (controller->tuning.ledge_grab)
        return MC_DECLINED;
    return mc__plain_hover(actor, mc__min(at.row, end) - MC_PLAIN_ROW, flags, events);
}

/** The rest of a flier's tick, after the phase step that gave `flags`. Like the next, it returns
 * the event flags or MC_DECLINED. */
static inline uint32_t mc__plain_fly(mc_actor *restrict actor, const mc_controller *controller,
                                     const mc__plain_window *window, mc_point move, uint32_t flags,
                                     mc_events *events)
{
    const uint32_t *lanes = window->columns + MC_PLAIN_LOOK;
    int32_t lane = window->lane, end = lane + move.x, side = mc__sign(move.x);
    if (!plain_is_lane(end) || lanes[lane] >> MC_PLAIN_ROW & 1)
        return MC_DECLINED;
    for (; lane != end; lane += side) {
        int32_t ground = mc__column_ground(lanes[lane + side], MC_PLAIN_ROW);
        if (ground < 0) {
            flags |= flight_stop(actor, side, ground >= -controller->tuning.step_height);
            break;
        }
        flight_go(actor, side);
    }
    plain_place at = {lanes + lane, MC_PLAIN_ROW};
    return mc__phase_rose(actor, move.y)
               ? plain_rise(actor, at, -move.y, flags, events)
               : plain_fall(actor, controller, at, lane, move.y, flags, events);
}

/* One pixel of walking. Ground that is out of the window's reach counts as air. */
static inline mc__footing plain_step(const mc_controller *controller, plain_place *at, int32_t side)
{
    int32_t offset = mc__column_ground(at->column[side], at->row);
    plain_place to = {at->column + side, at->row + offset};
    if (offset < -controller->tuning.step_height ||
        (offset < 0 && !mc__column_has_headroom(*at->column, at->row, to.row)))
        return MC_FOOTING_BLOCKED;
    if (offset > controller->tuning.step_height || !plain_is_within_climb(to.row))
        return MC_FOOTING_AIR;
    int32_t slide = plain_slide(controller, to);
    if (slide != 0)
        return slide * side < 0 || offset < 0 ? MC_FOOTING_BLOCKED : MC_FOOTING_AIR;
    *at = to;
    return MC_FOOTING_GROUND;
}

/** The rest of a walker's tick, once it is known how far it wants to go. */
static inline uint32_t mc__plain_walk(mc_actor *restrict actor, const mc_controller *controller,
                                      const mc__plain_window *window, int32_t dx, uint32_t buttons,
                                      mc_events *events)
{
    plain_place at = {window->columns + MC_PLAIN_LOOK + window->lane, MC_PLAIN_ROW};
    if (!plain_is_lane(window->lane + dx) || (*at.column >> at.row & 3) != 2 ||
        plain_slide(controller, at) != 0)
        return MC_DECLINED;
    uint32_t flags = 0;
    for (int32_t side = mc__sign(dx); dx != 0; dx -= side) {
        mc__footing footing = plain_step(controller, &at, side);
        if (footing == MC_FOOTING_AIR)
            return MC_DECLINED;
        if (footing == MC_FOOTING_BLOCKED) {
            flags = flight_stop(actor, side, false);
            break;
        }
        flight_go(actor, side);
    }
    mc__wish wish = flight_read_jump(actor, controller, buttons);
    if (wish == MC_WISH_NONE)
        return plain_stand_at(actor, controller, at, flags, events);
    int32_t dy = flight_phase_step(actor, controller, wish, buttons, &flags);
    return dy < 0 ? plain_rise(actor, at, -dy, flags, events) : MC_DECLINED;
}

#endif
