/* Which ground is too steep for a platformer. The rule is inline, so that the full tick and the
 * short cut each compile it around their own way to read the terrain. */
#ifndef MC_SLIDE_H
#define MC_SLIDE_H

#include "base/bits.h"
#include "motion/controller.h"

/** The terrain in the columns `dx` to the right of a box, from its row on. */
typedef struct mc__lie {
    /** See mc__probe_run. */
    int32_t (*run)(const void *place, int32_t dx, int32_t down, bool blocked, int32_t limit);
    /** See mc__probe_drop; 0 for a position that is blocked. */
    int32_t (*drop)(const void *place, int32_t dx, int32_t limit);
    const void *place;
} mc__lie;

/* How many more positions to `side` are level with the box, up to `limit`. If there are fewer,
 * `*rises` says whether the ground then goes up or down. */
static MC_ALWAYS_INLINE int32_t slide_ledge_extent(mc__lie lie, int32_t side, int32_t limit,
                                                   bool *rises)
{
    for (int32_t i = 0; i < limit; i++) {
        int32_t free = lie.run(lie.place, side * (i + 1), 1, false, 2);
        if (free != 1) {
            *rises = free == 0;
            return i;
        }
    }
    return limit;
}

/** For a box that rests on solid: 0 if it can stand there, and otherwise the signed distance to the
 *  end of the ledge that it slides off. Looking to the side `first` first only saves time. */
static MC_ALWAYS_INLINE int32_t mc__slide(const mc_controller *controller, mc__lie lie,
                                          int32_t first)
{
    int32_t widest = controller->ledge_width;
    bool ahead_rises = false, behind_rises = false;
    int32_t ahead = slide_ledge_extent(lie, first, widest, &ahead_rises);
    if (ahead == widest)
        return 0;
    int32_t behind = slide_ledge_extent(lie, -first, widest - ahead, &behind_rises);
    if (ahead + behind == widest || ahead_rises == behind_rises)
        return 0;
    /* Neither side counts for much more than half, so that a cliff alone is not a slope. */
    int32_t downhill = ahead_rises ? -first : first, most = controller->steep / 2 + 1;
    int32_t below = downhill * controller->reach, drop = lie.drop(lie.place, below, most);
    if (drop + most <= controller->steep ||
        drop + lie.run(lie.place, -below, -1, true, most) <= controller->steep)
        return 0;
    return downhill * ((ahead_rises ? behind : ahead) + 1);
}

#endif
