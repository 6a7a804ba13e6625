/* Gaps that are a pixel or two too tight.
 *
 * The terrain is grown into the positions where a box that much smaller than the actor does not
 * fit. Across a passage, the free positions form a run, and a run no longer than the box's slack
 * means that the actor itself has no place there. Such runs are followed along the passage; they
 * are a gap only if it opens into a room on both sides, which a wedge or a niche does not. */
#include "verify/lint/places.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include "mask/layout.h"
#include "world/world.h"

enum {
    GAP_SLACK = 2,
    GAP_LEAST_ROOM = 8
};

/* Coordinates are those of the box's top left corner, along the passage and across it. */
typedef struct gap_search {
    mc_mask *blocked;
    const mc__lint_places
        *known;  /* NULL, or gaps not to repeat: a slanting one is both low and narrow */
    bool narrow; /* the passage runs up and down */
    int32_t slack;
    int32_t along_size, across_size;  /* of the actor */
    int32_t along_end, across_end;    /* of the map */
    bool walled_along, walled_across; /* at 0; the far walls are drawn into `blocked` */
} gap_search;

typedef struct gap_run {
    int32_t along, start, length;
} gap_run;

/* A run as long as this is a room. */
static int32_t gap_room(const gap_search *search)
{
    return search->slack + mc__max(GAP_LEAST_ROOM, search->across_size / 2);
}

static int32_t gap_free(const gap_search *search, int32_t along, int32_t across, int32_t step)
{
    return search->narrow ? mc_mask_run_length(search->blocked, across, along, step, 0, false,
                                               gap_room(search))
                          : mc_mask_run_length(search->blocked, along, across, 0, step, false,
                                               gap_room(search));
}

/* The run through a position; its length is 0 where that is blocked. */
static gap_run gap_run_at(const gap_search *search, int32_t along, int32_t across)
{
    int32_t before = gap_free(search, along, across, -1);
    if (before == 0)
        return (gap_run){along, across, 0};
    gap_run run = {along, across - before + 1, before + gap_free(search, along, across, 1) - 1};
    if ((run.start == 0 && !search->walled_across) || run.start + run.length == search->across_end)
        run.length = mc__max(run.length, gap_room(search));
    return run;
}

/* The longest run that adjoins `run` one step along. */
static gap_run gap_next(const gap_search *search, gap_run run, int32_t step)
{
    gap_run best = {run.along + step, run.start, 0};
    if (best.along < 0 || best.along == search->along_end) {
        best.length = best.along < 0 && search->walled_along ? 0 : gap_room(search);
        return best;
    }
    for (int32_t across = run.start; across < run.start + run.length;) {
        gap_run next = gap_run_at(search, best.along, across);
        best = next.length > best.length ? next : best;
        across = next.start + next.length + 1;
    }
    return best;
}

/* Follows the passage until it is tight again or ends, unless it comes to a room first. So much
 * length in which the actor fits is a room too. */
static bool gap_opens(const gap_search *search, gap_run *run, int32_t step)
{
    for (int32_t left = mc__max(GAP_LEAST_ROOM, 2 * search->along_size); left > 0; left--) {
        *run = gap_next(search, *run, step);
        if (run->length <= search->slack || run->length >= gap_room(search))
            break;
    }
    return run->length > search->slack;
}

/* Adds the gap that starts at this position, if there is one. */
static void gap_try(const gap_search *search, int32_t along, int32_t across,
                    mc__lint_places *places)
{
    gap_run first = gap_run_at(search, along, across), run = first, tightest = first, last;
    if (first.length == 0 || first.length > search->slack || !gap_opens(search, &run, -1))
        return;
    run = first;
    do {
        if (run.length == 0)
            return;
        last = run;
        tightest = run.length < tightest.length ? run : tightest;
    } while (!gap_opens(search, &run, 1));

    /* The box meets what is in its way with its front first, and leaves it with its back. */
    int32_t entered = first.along + search->along_size - 1;
    int32_t from = mc__min(entered, last.along), length = mc__abs(last.along - entered) + 1;
    int32_t clearance = search->across_size - search->slack + tightest.length - 1;
    mc_rect gap = search->narrow ? (mc_rect){tightest.start, from, clearance, length}
                                 : (mc_rect){from, tightest.start, length, clearance};
    for (int32_t i = 0; search->known && i < mc__lint_places_kept(search->known); i++) {
        if (mc__rects_meet(gap, search->known->first[i]))
            return;
    }
    mc__lint_places_add(places, gap);
}

/* The free positions of a word that have a blocked one before them, and another one or two on. */
static uint64_t gap_candidates(const gap_search *search, int32_t band, int32_t x)
{
    const uint64_t *word = mc__band(search->blocked, band) + x;
    if (search->narrow)
        return ~word[0] & (x == 0 ? UINT64_MAX : word[-1]) & (word[1] | word[2]);
    ptrdiff_t stride = search->blocked->stride;
    uint64_t above = word[0] << 1 | (band == 0 ? 1 : word[-stride] >> 63);
    return ~word[0] & above &
           (mc__join_rows(word[0], word[stride], 1) | mc__join_rows(word[0], word[stride], 2));
}

static void gap_block(const mc_world *world, int32_t width, int32_t height, mc_mask *blocked)
{
    mc_mask_dilate(blocked, width - 1, height - 1, 0, 0);
    if (world->sides == MC_EDGE_WALL)
        mc_mask_fill_rect(blocked, (mc_rect){world->width - width + 1, 0, width, world->height},
                          NULL);
    if (world->bottom == MC_EDGE_WALL)
        mc_mask_fill_rect(blocked, (mc_rect){0, world->height - height + 1, world->width, height},
                          NULL);
}

static mc_status gap_find(const mc_level *level, bool narrow, const mc__lint_places *known,
                          mc__lint_places *places)
{
    const mc_world *world = level->world;
    const mc_tuning *tuning = mc_controller_tuning(level->controller);
    gap_search search = {.known = known,
                         .narrow = narrow,
                         .along_size = narrow ? tuning->height : tuning->width,
                         .across_size = narrow ? tuning->width : tuning->height,
                         .along_end = narrow ? world->height : world->width,
                         .across_end = narrow ? world->width : world->height,
                         .walled_along = (narrow ? world->top : world->sides) == MC_EDGE_WALL,
                         .walled_across = (narrow ? world->sides : world->top) == MC_EDGE_WALL};
    search.slack = mc__min(GAP_SLACK, search.across_size - 1);
    mc_status status = mc_mask_copy(world->layers[0], &level->allocator, &search.blocked);
    if (status != MC_OK)
        return status;
    gap_block(world, tuning->width - (narrow ? search.slack : 0),
              tuning->height - (narrow ? 0 : search.slack), search.blocked);
    for (int32_t band = 0; band < search.blocked->bands; band++) {
        for (int32_t x = 0; x < world->width; x++) {
            for (uint64_t rest = gap_candidates(&search, band, x); rest; rest &= rest - 1) {
                int32_t y = band * 64 + mc__lowest_bit(rest);
                gap_try(&search, narrow ? y : x, narrow ? x : y, places);
            }
        }
    }
    mc_mask_destroy(search.blocked);
    return MC_OK;
}

mc_status mc__lint_gaps(const mc_level *level, mc__lint_places *low, mc__lint_places *narrow)
{
    mc_status status = gap_find(level, false, NULL, low);
    return status == MC_OK ? gap_find(level, true, low, narrow) : status;
}
