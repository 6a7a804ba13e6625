#include "verify/timing/windows.h"

#include <maskcast/answers.h>

/* The second time is seldom as tight as the first, and is never sampled more closely than this. */
#define WINDOWS_FINEST_ROWS 4
/* In ticks: how far outside a window a miss is tried. */
#define WINDOWS_WORST_MISS 4

typedef struct windows_search {
    mc__timed_moves *moves;
    int32_t index, goal;
    mc_rect times;
    uint64_t bad[MC_MOST_TIMES][MC_MOST_TIMES / 64]; /* those that are known to end badly */
} windows_search;

/* Here, times are counted from the least that is tried. */
static bool windows_ends_well(windows_search *search, int32_t x, int32_t y)
{
    int32_t end = mc__timed_move_end(search->moves, search->index,
                                     (mc_point){search->times.x + x, search->times.y + y});
    bool well = end > 0 ? mc__ledge_at(&search->moves->ledges, end)->solved_by != 0
                        : end == MC_END_GOAL - search->goal;
    search->bad[x][y / 64] |= (uint64_t)!well << y % 64;
    return well;
}

static bool windows_all_end_well(windows_search *search, mc_rect square)
{
    int32_t right = square.x + square.w - 1, bottom = square.y + square.h - 1;
    uint64_t low = mc__bits_between(square.y, bottom + 1),
             high = mc__bits_between(square.y - 64, bottom + 1 - 64);
    for (int32_t x = square.x; x <= right; x++)
        if (search->bad[x][0] & low || search->bad[x][1] & high)
            return false;
    if (!windows_ends_well(search, square.x, square.y) ||
        !windows_ends_well(search, square.x, bottom) ||
        !windows_ends_well(search, right, square.y) || !windows_ends_well(search, right, bottom))
        return false;
    for (int32_t x = square.x; x <= right; x++)
        for (int32_t y = square.y; y <= bottom; y++)
            if (!windows_ends_well(search, x, y))
                return false;
    return true;
}

static mc_rect windows_square(mc_rect times, mc_point corner, int32_t window)
{
    return (mc_rect){corner.x, corner.y, window, times.h > 1 ? window : 1};
}

static bool windows_find_around(windows_search *search, mc_point at, int32_t window,
                                mc_point *corner)
{
    mc_rect times = search->times, square = windows_square(times, at, window);
    search->moves->ends.budget->work += (int64_t)square.w * square.h * 8;
    for (square.x = mc__max(at.x - square.w + 1, 0); square.x <= mc__min(at.x, times.w - square.w);
         square.x++)
        for (square.y = mc__max(at.y - square.h + 1, 0);
             square.y <= mc__min(at.y, times.h - square.h); square.y++)
            if (windows_all_end_well(search, square)) {
                *corner = (mc_point){times.x + square.x, times.y + square.y};
                return true;
            }
    return false;
}

/* Every square that is `least` wide holds a point of a lattice of that step, so only those are
 * played at first. The lattice of each power of two has the next one's points. */
int32_t mc__widest_window(mc__timed_moves *moves, int32_t index, int32_t goal, int32_t least,
                          int32_t most)
{
    mc__timed_move *move = mc__timed_move_at(moves, index);
    windows_search search = {moves, index, goal, mc__timed_move_times(moves, move), {{0}}};
    int32_t window = least, rows = mc__max(least, WINDOWS_FINEST_ROWS);
    for (int32_t x = least - 1; x < search.times.w && window <= most; x += least)
        for (int32_t y = search.times.h > 1 ? rows - 1 : 0; y < search.times.h && window <= most;
             y += rows)
            if (windows_ends_well(&search, x, y))
                while (window <= most &&
                       windows_find_around(&search, (mc_point){x, y}, window, &move->corner))
                    window++;
    return window > least ? window - 1 : 0;
}

mc_point mc__window_middle(const mc__timed_moves *moves, const mc__timed_move *move)
{
    mc_rect square = windows_square(mc__timed_move_times(moves, move), move->corner, move->window);
    return (mc_point){square.x + square.w / 2, square.y + square.h / 2};
}

static int32_t windows_miss_at(mc__timed_moves *moves, int32_t index, mc_point times,
                               const mc__tile_map *trapped)
{
    int32_t end = mc__timed_move_end(moves, index, times);
    if (end <= 0 || !trapped->index)
        return end == MC_END_DEATH ? MC_MISS_DEATH : MC_MISS_RETRY;
    const mc__ledge *ledge = mc__ledge_at(&moves->ledges, end);
    mc_actor actor = mc__state_actor(&mc__spot_at(&moves->ledges, ledge->first)->state);
    return !ledge->solved_by && mc__bit_map_has(trapped, mc__at(&actor)) ? MC_MISS_TRAP
                                                                         : MC_MISS_RETRY;
}

int32_t mc__window_miss(mc__timed_moves *moves, int32_t index, const mc__tile_map *trapped)
{
    const mc__timed_move *move = mc__timed_move_at(moves, index);
    mc_rect times = mc__timed_move_times(moves, move);
    mc_rect square = windows_square(times, move->corner, move->window);
    int32_t worst = MC_MISS_RETRY;
    for (int32_t out = 1; out <= WINDOWS_WORST_MISS; out *= 2) {
        mc_rect ring = mc__rect_grown(square, out, times.h > 1 ? out : 0);
        for (int32_t x = mc__max(ring.x, times.x); x < ring.x + ring.w; x++) {
            bool side = x == ring.x || x == ring.x + ring.w - 1;
            for (int32_t y = ring.y; y < ring.y + ring.h; y += side ? 1 : mc__max(ring.h - 1, 1))
                if (y >= 0)
                    worst =
                        mc__max(worst, windows_miss_at(moves, index, (mc_point){x, y}, trapped));
        }
    }
    return worst;
}
