/* The nearest place where a box fits: for each column outwards, the nearest above and below. */
#include <maskcast/query.h>

#include "query/scan.h"

typedef struct fit_search {
    const mc_mask *mask;
    mc_rect box;
    int64_t best; /* the squared distance of `place`, or of the limit until one is found */
    bool found;
    mc_point place;
} fit_search;

static bool fit_is_too_far(const fit_search *search, int64_t x, int64_t y)
{
    int64_t dx = x - search->box.x, dy = y - search->box.y;
    return x < INT32_MIN || x > INT32_MAX || y < INT32_MIN || y > INT32_MAX ||
           (uint64_t)dx * (uint64_t)dx > (uint64_t)search->best ||
           (uint64_t)dy * (uint64_t)dy > (uint64_t)(search->best - dx * dx);
}

static void fit_offer(fit_search *search, int32_t x, int32_t y)
{
    int64_t dx = (int64_t)x - search->box.x, dy = (int64_t)y - search->box.y;
    bool earlier = y != search->place.y ? y < search->place.y : x < search->place.x;
    if (search->found && dx * dx + dy * dy == search->best && !earlier)
        return;
    search->best = dx * dx + dy * dy;
    search->found = true;
    search->place = (mc_point){x, y};
}

/* Each try leaps past the furthest solid row under the box, and the solid rows that follow it. */
static void fit_search_column(fit_search *search, int64_t x, bool down)
{
    const mc_mask *mask = search->mask;
    for (int64_t y = search->box.y; !fit_is_too_far(search, x, y);) {
        mc__clip_rect clip;
        int32_t row = -1;
        if (mc__clip(mask, x, y, search->box.w, search->box.h, &clip))
            row = down ? mc__last_row(mask, &clip) : mc__first_row(mask, &clip);
        if (row < 0) {
            fit_offer(search, (int32_t)x, (int32_t)y);
            return;
        }
        uint64_t clear = ~mc__gather(mask, clip.left, clip.right, down ? row : row - 63);
        if (down)
            y = row + (clear ? mc__lowest_bit(clear) : 64);
        else
            y = (int64_t)row - (clear ? 63 - mc__highest_bit(clear) : 64) + 1 - search->box.h;
    }
}

bool mc_mask_nearest_fit(const mc_mask *mask, mc_rect box, int32_t limit, mc_point *place)
{
    limit = mc__max(limit, 0);
    fit_search search = {.mask = mask, .box = box, .best = (int64_t)limit * limit};
    /* A box that hangs over one side of the mask only covers more of it by moving in. */
    int64_t right = box.x < 1 ? 1 : (int64_t)box.x + 1;
    int64_t left = (int64_t)box.x + box.w > mask->width ? (int64_t)mask->width - box.w - 1
                                                        : (int64_t)box.x - 1;
    for (int64_t x = box.x;;) {
        fit_search_column(&search, x, false);
        fit_search_column(&search, x, true);
        bool go_left = !fit_is_too_far(&search, left, box.y);
        bool go_right = !fit_is_too_far(&search, right, box.y);
        if (!go_left && !go_right)
            break;
        x = go_left && (!go_right || box.x - left <= right - box.x) ? left-- : right++;
    }
    if (search.found && place)
        *place = search.place;
    return search.found;
}
