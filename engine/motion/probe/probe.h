/* The probe: all that a contact rule knows of the terrain.
 *
 * It works in configuration space, where a box is the point at the middle of its soles and a
 * position is blocked if the box would overlap something solid. One word answers for a column of
 * 32 positions. The columns of a window around the box are remembered, so the many small questions
 * of one tick cost a few bit operations each. */
#ifndef MC_PROBE_H
#define MC_PROBE_H

#include "motion/controller.h"
#include "world/view.h"

#define MC_WINDOW 32
#define MC_MAX_BLOCKS 8
/** What a box can be inside of. */
#define MC_SENSED (~(MC_SOLID | MC_STEEL | MC_SPRING))

struct mc__probe {
    mc__view view;
    const mc_controller *controller;
    int32_t width, height;
    bool has_body;
    uint32_t stops; /**< touching one of these categories ends the move */
    mc_rect alive;  /**< and so does leaving these positions */

    uint32_t touched;
    uint32_t events; /**< flags that contact moves raise */
    bool ended, lost;

    /* The window. Only the files of this folder read it. */
    mc_point corner; /**< its first position */
    uint32_t nearby; /**< the categories, terrain aside, that a box in it may meet */
    uint32_t solids; /**< those of them that walls and solids have */
    bool moving;     /**< a solid there has moved in this tick */
    /* A bit for each row of the window, where somewhere along it ... */
    uint32_t touch_rows;           /**< a box may touch something, or be lost */
    uint32_t one_way_rows;         /**< there may be a one-way pixel under its soles */
    uint32_t mixed_rows;           /**< there may be other ground than bare terrain under them */
    int32_t block_count;           /**< -1 where the solids are shaped, or too many to list */
    mc_rect blocks[MC_MAX_BLOCKS]; /**< the positions that walls and solids block, from `corner` */
    uint32_t known;                /**< a bit for each of `columns` that has been worked out */
    uint32_t columns[MC_WINDOW];
};

/** Sets up a probe for the controller's actor, looking around `at`. */
void mc__probe_begin(mc__probe *probe, const mc__view *view, const mc_controller *controller,
                     mc_point at);
/** The same for a plain box, which nothing ends. `controller` may be NULL. */
void mc__probe_begin_box(mc__probe *probe, const mc__view *view, const mc_controller *controller,
                         mc_point size, mc_point at);
/** Moves the window. It is only a matter of speed, but must follow a change to the view. */
void mc__probe_look(mc__probe *probe, mc_point at);

/** Bit i says whether a box at (x, y + i) overlaps any of `categories`. */
uint32_t mc__probe_overlaps(const mc__probe *probe, uint32_t categories, int32_t x, int32_t y);
/** Bit i says whether (x, y + i) is blocked. */
uint32_t mc__probe_blocked_column(const mc__probe *probe, int32_t x, int32_t y);

/* For the inline functions below, where the window does not have the answer. */
uint32_t mc__probe_learn(mc__probe *probe, uint32_t column);
int32_t mc__probe_far_run(const mc__probe *probe, mc_point from, int32_t down, bool blocked,
                          int32_t limit);
bool mc__probe_find_rim(const mc__probe *probe, mc_point at);
int32_t mc__probe_drop_to_ledge(const mc__probe *probe, mc_point at, int32_t limit);
void mc__probe_trace(mc__probe *probe, mc_point *at, mc_point to);

static inline mc_rect mc__probe_box(const mc__probe *probe, mc_point at)
{
    return mc__box_at(at, probe->width, probe->height);
}

/** The part of the actor that ground holds up: all of a body, or else the pixel at its middle. */
static inline mc_rect mc__probe_feet(const mc__probe *probe, mc_point at)
{
    return mc__box_at(at, probe->has_body ? probe->width : 1, 1);
}

/** The box's middle column, or for an even width its middle two. */
static inline mc_rect mc__probe_spine(const mc__probe *probe, mc_point at)
{
    return mc__box_at(at, 2 - probe->width % 2, probe->height);
}

/** The middle row of that. */
static inline mc_rect mc__probe_middle(const mc__probe *probe, mc_point at)
{
    mc_rect spine = mc__probe_spine(probe, at);
    return (mc_rect){spine.x, spine.y + (spine.h - 1) / 2, spine.w, 1};
}

static inline bool mc__probe_sees(const mc__probe *probe, mc_point at)
{
    return ((uint32_t)(at.x - probe->corner.x) | (uint32_t)(at.y - probe->corner.y)) < MC_WINDOW;
}

/** Whether `rows`, one of the probe's sets, may have any of `count` rows from `at` down. */
static MC_ALWAYS_INLINE bool mc__probe_may_find(const mc__probe *probe, uint32_t rows, mc_point at,
                                                int32_t count)
{
    int32_t row = at.y - probe->corner.y;
    return !mc__probe_sees(probe, at) || count > MC_WINDOW - row ||
           rows >> row & (((uint64_t)1 << count) - 1);
}

/** False if there is surely no one-way pixel under the soles in `count` rows from `at` down. */
static inline bool mc__probe_may_find_one_way(const mc__probe *probe, mc_point at, int32_t count)
{
    return mc__probe_may_find(probe, probe->one_way_rows, at, count);
}

/** Whether nothing can be touched, and nobody lost, anywhere in the window. */
static inline bool mc__probe_is_uneventful(const mc__probe *probe)
{
    return probe->touch_rows == 0;
}

/** Forgets what the last move met, to make another from `at`. */
static inline void mc__probe_restart(mc__probe *probe, mc_point at)
{
    mc_rect window = {probe->corner.x, probe->corner.y, MC_WINDOW, MC_WINDOW};
    mc_rect middle = mc__rect_grown(window, -MC_WINDOW / 4, -MC_WINDOW / 4);
    bool stale = probe->ended || !mc__rect_holds(middle, at);
    probe->touched = 0;
    probe->ended = probe->lost = false;
    if (stale)
        mc__probe_look(probe, at);
}

static inline bool mc__probe_died(const mc__probe *probe)
{
    return probe->lost || probe->touched & MC_HAZARD;
}

/** Whether anything of `categories` may be at or beside a box at `at`. */
static inline bool mc__probe_may_meet(const mc__probe *probe, mc_point at, uint32_t categories)
{
    return (probe->nearby & categories) || !mc__probe_sees(probe, at);
}

/** Whether any of `categories` is right under the feet. */
static inline bool mc__probe_rests_on(const mc__probe *probe, mc_point at, uint32_t categories)
{
    return mc__probe_may_meet(probe, at, categories) &&
           mc__view_overlap(&probe->view, mc__rect_moved(mc__probe_feet(probe, at), 0, 1),
                            categories, NULL);
}

/** For an actor that stands: what holds it up, and in `categories` what that is made of. */
int32_t mc__probe_ground(const mc__probe *probe, mc_point at, uint32_t *categories);

static MC_ALWAYS_INLINE uint32_t mc__probe_column(mc__probe *probe, int32_t x)
{
    uint32_t column = (uint32_t)(x - probe->corner.x);
    return probe->known >> column & 1 ? probe->columns[column] : mc__probe_learn(probe, column);
}

static MC_ALWAYS_INLINE bool mc__probe_fits(mc__probe *probe, int32_t x, int32_t y)
{
    if (!mc__probe_sees(probe, (mc_point){x, y}))
        return !(mc__probe_blocked_column(probe, x, y) & 1);
    return !(mc__probe_column(probe, x) >> (y - probe->corner.y) & 1);
}

/** How many positions in a row, from (x, y) downwards (1) or upwards (-1), are `blocked` or free;
 *  at most `limit`. */
static MC_ALWAYS_INLINE int32_t mc__probe_run(mc__probe *probe, int32_t x, int32_t y, int32_t down,
                                              bool blocked, int32_t limit)
{
    int32_t row = y - probe->corner.y;
    if (!mc__probe_sees(probe, (mc_point){x, y}) || limit > (down > 0 ? MC_WINDOW - row : row + 1))
        return mc__probe_far_run(probe, (mc_point){x, y}, down, blocked, limit);
    /* The run ends at the first bit that differs, or at one that is put in at the limit. */
    uint64_t ends = mc__probe_column(probe, x) ^ (blocked ? UINT32_MAX : 0);
    if (down > 0)
        return mc__lowest_bit(ends >> row | (uint64_t)1 << (limit & 63));
    return 63 - mc__highest_bit(ends << (63 - row) | (uint64_t)1 << ((63 - limit) & 63));
}

/** How far a box must be raised to be free, up to `limit`; 0 if it is free. */
static MC_ALWAYS_INLINE int32_t mc__probe_depth(mc__probe *probe, int32_t x, int32_t y,
                                                int32_t limit)
{
    return mc__probe_run(probe, x, y, -1, true, limit);
}

/** How far a free box can rise, up to `limit`. */
static MC_ALWAYS_INLINE int32_t mc__probe_headroom(mc__probe *probe, int32_t x, int32_t y,
                                                   int32_t limit)
{
    return mc__probe_run(probe, x, y - 1, -1, false, limit);
}

/** For a blocked step `ahead`: the nearest offset across it, within `reach`, from which it is free;
 *  0 for none. Where both sides are as near, `preferred` (-1, 0 or 1) chooses. */
int32_t mc__probe_way_round(mc__probe *probe, mc_point at, mc_point ahead, int32_t reach,
                            int32_t preferred);

/** Bit i says whether a one-way ledge holds a box at (x, y + i). */
static inline uint32_t mc__probe_ledges(const mc__probe *probe, int32_t x, int32_t y)
{
    return (uint32_t)mc__view_ledges(&probe->view, x - probe->width / 2, probe->width, y);
}

/** Whether a one-way platform keeps up a box that already stands at `at`. See mc__view_rims. */
static inline bool mc__probe_on_rim(const mc__probe *probe, mc_point at)
{
    return mc__probe_may_find_one_way(probe, at, 1) && mc__probe_find_rim(probe, at);
}

/** How far a free box can drop before solid or a one-way ledge holds it, up to `limit`. */
static MC_ALWAYS_INLINE int32_t mc__probe_drop(mc__probe *probe, int32_t x, int32_t y,
                                               int32_t limit)
{
    int32_t drop = mc__probe_run(probe, x, y + 1, 1, false, limit);
    if (mc__probe_may_find_one_way(probe, (mc_point){x, y}, drop))
        return mc__probe_drop_to_ledge(probe, (mc_point){x, y}, drop);
    return drop;
}

/** Moves `*at` along one axis to (x, y), touching what is on the way and stopping at the first
 *  position that ends the move. Every contact rule moves the box through this. */
static MC_ALWAYS_INLINE void mc__probe_go(mc__probe *probe, mc_point *at, int32_t x, int32_t y)
{
    mc_point to = {x, y};
    if (mc__probe_is_uneventful(probe) && mc__probe_sees(probe, *at) && mc__probe_sees(probe, to))
        *at = to;
    else
        mc__probe_trace(probe, at, to);
}

/** Moves one pixel along one axis, if that is free. */
static inline bool mc__probe_step(mc__probe *probe, mc_point *at, mc_point direction)
{
    if (!mc__probe_fits(probe, at->x + direction.x, at->y + direction.y))
        return false;
    mc__probe_go(probe, at, at->x + direction.x, at->y + direction.y);
    return true;
}

#endif
