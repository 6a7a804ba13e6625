/* The probe: all that a contact rule knows of the terrain.
 *
 * It works in configuration space, where a box is the point at the middle of its soles and a
 * position is blocked if the box would overlap something solid. One word answers for a column of
 * 32 positions. The columns of a window around the box are remembered, so the many small questions
 * of one tick cost a few bit operations each. */
#ifndef MC_PROBE_H
#define MC_PROBE_H

#include "motion/probe/columns.h"
#include "world/view.h"

#define MC_WINDOW 32
#define MC_MAX_BLOCKS 8
/** The columns from this one on, half of the window, are known from the start. */
#define MC_FIRST_KNOWN 8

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

    mc_point corner; /**< the window's first position */
    uint32_t nearby; /**< the categories, terrain aside, that a box in the window may meet */
    uint32_t solids; /**< those of them that walls and solids have */
    bool moving;     /**< a solid there has moved in this tick */
    bool filled;     /**< the columns from MC_FIRST_KNOWN could be learned */
    bool quiet;      /**< nothing is touched and nobody is lost in the window */
    /* A bit for each row of the window, where somewhere along it ... */
    uint32_t eventful;             /**< a box may touch something, or be lost */
    uint32_t one_way;              /**< there may be a one-way pixel under its soles */
    uint32_t special;              /**< there may be ground other than plain terrain under them */
    uint32_t calm;                 /**< see mc__probe_is_calm */
    int32_t block_count;           /**< -1 where the solids are shaped, or too many to list */
    mc_rect blocks[MC_MAX_BLOCKS]; /**< the positions that walls and solids block, from `corner` */
    uint32_t known;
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
uint32_t mc__probe_learn(mc__probe *probe, uint32_t column);
int32_t mc__probe_far_run(const mc__probe *probe, mc_point from, int32_t down, bool blocked,
                          int32_t limit);
void mc__probe_trace(mc__probe *probe, mc_point *at, mc_point to);

static inline mc_rect mc__probe_box(const mc__probe *probe, mc_point at)
{
    return (mc_rect){at.x - probe->width / 2, at.y - probe->height, probe->width, probe->height};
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

/** Whether a walker here has only plain solid to deal with for one step, and all that it looks at
 *  is in `columns` already: the controller's `calm_width` to either side and `calm_height` up and
 *  down. Contact rules take their short cuts there. */
static MC_ALWAYS_INLINE bool mc__probe_is_calm(const mc__probe *probe, mc_point at)
{
    int32_t margin = probe->controller->calm_width, row = at.y - probe->corner.y;
    return (uint32_t)(at.x - probe->corner.x - MC_FIRST_KNOWN - margin) <
               (uint32_t)(MC_BOX_COLUMNS - 2 * margin) &&
           (uint32_t)row < MC_WINDOW && probe->calm >> row & 1;
}

/** Whether `count` positions, from `offset` rows below `at` downwards, are known to be free, with
 *  nothing to touch and no one-way platform. */
static MC_ALWAYS_INLINE bool mc__probe_is_clear_along(const mc__probe *probe, mc_point at,
                                                      int32_t offset, int32_t count)
{
    uint32_t column = (uint32_t)(at.x - probe->corner.x);
    int32_t row = at.y + offset - probe->corner.y;
    return (column | (uint32_t)row) < MC_WINDOW && count <= MC_WINDOW - row &&
           probe->known >> column & 1 &&
           !((probe->columns[column] | probe->eventful | probe->one_way) >> row &
             (((uint64_t)1 << count) - 1));
}

/** Whether a short move of `dx` is known to be free, with nothing to touch. It takes the same time
 *  for each length, so there is no loop whose end the processor must guess. */
static MC_ALWAYS_INLINE bool mc__probe_is_clear_across(const mc__probe *probe, mc_point at,
                                                       int32_t dx)
{
    uint32_t row = (uint32_t)(at.y - probe->corner.y);
    if (at.x - probe->corner.x != MC_WINDOW / 2 || row >= MC_WINDOW || dx < -3 || dx > 3 ||
        !probe->filled)
        return false;
    const uint32_t *here = probe->columns + MC_WINDOW / 2;
    return !((here[dx] | here[dx / 2] | here[dx - dx / 2] | probe->eventful) >> row & 1);
}

/** Whether anything of `categories` may be at or beside a box at `at`. */
static inline bool mc__probe_may_meet(const mc__probe *probe, mc_point at, uint32_t categories)
{
    return (probe->nearby & categories) || !mc__probe_sees(probe, at);
}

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
    return mc__column_run(mc__probe_column(probe, x), row, down, blocked, limit);
}

/** How far a free box can rise, up to `limit`. */
static MC_ALWAYS_INLINE int32_t mc__probe_headroom(mc__probe *probe, int32_t x, int32_t y,
                                                   int32_t limit)
{
    return mc__probe_run(probe, x, y - 1, -1, false, limit);
}

/** Bit i says whether a one-way ledge holds a box at (x, y + i). */
static inline uint32_t mc__probe_ledges(const mc__probe *probe, int32_t x, int32_t y)
{
    return (uint32_t)mc__view_ledges(&probe->view, x - probe->width / 2, probe->width, y);
}

bool mc__probe_find_rim(const mc__probe *probe, mc_point at);

static inline bool mc__probe_on_rim(const mc__probe *probe, mc_point at)
{
    return mc__probe_may_find(probe, probe->one_way, at, 1) && mc__probe_find_rim(probe, at);
}

int32_t mc__probe_drop_to_ledge(const mc__probe *probe, mc_point at, int32_t limit);

/** How far a free box can drop before solid or a one-way ledge holds it, up to `limit`. */
static MC_ALWAYS_INLINE int32_t mc__probe_drop(mc__probe *probe, int32_t x, int32_t y,
                                               int32_t limit)
{
    int32_t drop = mc__probe_run(probe, x, y + 1, 1, false, limit);
    if (mc__probe_may_find(probe, probe->one_way, (mc_point){x, y}, drop))
        return mc__probe_drop_to_ledge(probe, (mc_point){x, y}, drop);
    return drop;
}

/** Moves `*at` along one axis to (x, y), touching what is on the way and stopping at the first
 *  position that ends the move. Every contact rule moves the box through this. */
static MC_ALWAYS_INLINE void mc__probe_go(mc__probe *probe, mc_point *at, int32_t x, int32_t y)
{
    mc_point to = {x, y};
    if (probe->quiet && mc__probe_sees(probe, *at) && mc__probe_sees(probe, to))
        *at = to;
    else
        mc__probe_trace(probe, at, to);
}

#endif
