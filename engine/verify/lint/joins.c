/* Solid pixels that touch only at a corner, where that could be taken for a way through.
 *
 *        #BBB
 *         #BB
 *       AA #
 *       AAA #
 *
 * The wall must be a hairline, or the actor hardly more than a pixel: nobody expects a body to pass
 * between two tiles. The actor must also fit on both sides, at A and at B, and have no short way
 * round from one to the other. That is looked for by sliding its box along the wall, both ways. */
#include "verify/lint/places.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include "mask/layout.h"

enum {
    JOIN_TINY_ACTOR = 2,
    JOIN_TIP = 8,       /* the tip of a slope thickens within so many pixels */
    JOIN_WAY_ROUND = 16 /* the longest short way, in widths plus heights of the actor */
};

/* Positions are those of the box's top left corner. */
typedef struct join_search {
    const mc_mask *terrain;
    mc_mask *blocked; /* NULL until a join is met */
    int32_t width, height;
} join_search;

static bool join_fits(const join_search *search, mc_point at)
{
    return at.x >= 0 && at.x <= search->terrain->width - search->width && at.y >= 0 &&
           at.y <= search->terrain->height - search->height &&
           !mc_mask_get(search->blocked, at.x, at.y);
}

/* Whether the box soon gets to `to` with one `hand`, 1 or -1, on the wall.
 * At the start the wall is below it. */
static bool join_goes_round(const join_search *search, mc_point from, mc_point to, int32_t hand)
{
    mc_point at = from, wall = {0, 1};
    for (int32_t left = JOIN_WAY_ROUND * (search->width + search->height); left > 0; left--) {
        /* Towards the wall if it has ended, and otherwise turning away from it. */
        mc_point way = wall;
        for (int32_t turns = 0; !join_fits(search, (mc_point){at.x + way.x, at.y + way.y});) {
            if (++turns == 4)
                return false;
            way = (mc_point){hand * way.y, -hand * way.x};
        }
        at = (mc_point){at.x + way.x, at.y + way.y};
        wall = (mc_point){-hand * way.y, hand * way.x};
        if (at.x == to.x && at.y == to.y)
            return true;
    }
    return false;
}

/* Whether a square of two by two is solid anywhere in `area`. */
static bool join_is_thick(const mc_mask *terrain, mc_rect area)
{
    for (int32_t x = area.x; x < area.x + area.w - 1; x++) {
        for (int32_t y = area.y; y < area.y + area.h - 1; y++) {
            if (mc_mask_get(terrain, x, y) &&
                mc_mask_count_rect(terrain, (mc_rect){x, y, 2, 2}) == 4)
                return true;
        }
    }
    return false;
}

static bool join_looks_open(const join_search *search, mc_point corner, bool open_at_top_left)
{
    mc_rect upper = {corner.x - (open_at_top_left ? 0 : JOIN_TIP), corner.y - JOIN_TIP, JOIN_TIP,
                     JOIN_TIP};
    mc_rect lower = {corner.x - (open_at_top_left ? JOIN_TIP : 0), corner.y, JOIN_TIP, JOIN_TIP};
    return mc__max(search->width, search->height) <= JOIN_TINY_ACTOR ||
           (!join_is_thick(search->terrain, upper) && !join_is_thick(search->terrain, lower));
}

/* `corner` is the point that the four pixels share. */
static bool join_misleads(const join_search *search, mc_point corner)
{
    bool open_at_top_left = mc_mask_get(search->terrain, corner.x, corner.y - 1);
    mc_point upper = {corner.x - (open_at_top_left ? search->width : 0), corner.y - search->height};
    mc_point lower = {corner.x - (open_at_top_left ? 0 : search->width), corner.y};
    return join_fits(search, upper) && join_fits(search, lower) &&
           join_looks_open(search, corner, open_at_top_left) &&
           !join_goes_round(search, upper, lower, 1) && !join_goes_round(search, upper, lower, -1);
}

/* The pixels of a word that have a join at their top left corner. */
static uint64_t join_candidates(const mc_mask *terrain, int32_t band, int32_t x)
{
    const uint64_t *word = mc__band(terrain, band) + x;
    return (word[0] ^ word[-1]) & (word[0] ^ mc__lint_above(word, terrain->stride)) &
           (word[-1] ^ mc__lint_above(word - 1, terrain->stride));
}

mc_status mc__lint_joins(const mc_level *level, mc__lint_places *places)
{
    const mc_tuning *tuning = mc_controller_tuning(level->controller);
    const mc_mask *terrain = mc_world_layer(level->world, MC_SOLID);
    join_search search = {terrain, NULL, tuning->width, tuning->height};
    for (int32_t band = 0; band < terrain->bands; band++) {
        for (int32_t x = 0; x < terrain->width; x++) {
            uint64_t rest = join_candidates(terrain, band, x);
            if (rest && !search.blocked) {
                if (mc_mask_copy(terrain, &level->allocator, &search.blocked) != MC_OK)
                    return MC_ERROR_MEMORY;
                mc_mask_dilate(search.blocked, search.width - 1, search.height - 1, 0, 0);
            }
            for (; rest; rest &= rest - 1) {
                int32_t y = band * 64 + mc__lowest_bit(rest);
                if (join_misleads(&search, (mc_point){x, y}))
                    mc__lint_places_add(places, (mc_rect){x - 1, y - 1, 2, 2});
            }
        }
    }
    mc_mask_destroy(search.blocked);
    return MC_OK;
}
