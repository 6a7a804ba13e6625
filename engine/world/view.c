/* Questions about all the pieces of a view together. */
#include "world/view.h"

#include <maskcast/query.h>

#include "mask/kernels.h"
#include "mask/layout.h"

typedef enum {
    VIEW_ANY,
    VIEW_LEDGES,
    VIEW_RIMS
} view_rows_kind;

uint64_t mc__mask_rows(const mc_mask *mask, int32_t left, int32_t width, int32_t top)
{
    int32_t right = mc__min(left + width, mask->width);
    left = mc__max(left, 0);
    if (top <= -64 || top >= mask->height || left >= right)
        return 0;
    int32_t band = mc__band_of(top), shift = (top + 64) & 63;
    /* Most of a layer is empty, and the summary says so. */
    const uint64_t *tiles = mc__tiles(mask, band), *below = mc__tiles(mask, band + 1);
    int32_t first = left >> 6, last = (right - 1) >> 6;
    if (last - first < 2 &&
        !mc__join_rows(tiles[first] | tiles[last], below[first] | below[last], shift))
        return 0;
    return mask->kernels->gather(mc__band(mask, band) + left, mask->stride, right - left, shift);
}

/* The same, leaving out each pixel that is under another. */
static uint64_t view_mask_tops(const mc_mask *mask, int32_t left, int32_t width, int32_t top)
{
    if (top <= -64 || top >= mask->height)
        return 0;
    int32_t band = mc__band_of(top), right = mc__min(left + width, mask->width);
    const uint64_t *upper = mc__band(mask, band), *lower = upper + mask->stride;
    const uint64_t *above = mc__band(mask, mc__max(band - 1, -1));
    uint64_t high = 0, low = 0;
    for (int32_t x = mc__max(left, 0); x < right; x++) {
        high |= upper[x] & ~(upper[x] << 1 | above[x] >> 63);
        low |= lower[x] & ~(lower[x] << 1 | upper[x] >> 63);
    }
    return mc__join_rows(high, low, (top + 64) & 63);
}

typedef uint64_t view_reader(const mc_mask *mask, int32_t left, int32_t width, int32_t top);

/* Whether a pixel is a ledge depends on its neighbours, which may be across a side that wraps. */
static MC_ALWAYS_INLINE uint64_t view_read(view_reader *reader, const mc__piece *piece,
                                           int32_t left, int32_t width, int32_t top)
{
    uint64_t rows = reader(piece->mask, left, width, top);
    if (MC_UNLIKELY(piece->repeats))
        rows |= reader(piece->mask, left - piece->rect.w, width, top) |
                reader(piece->mask, left + piece->rect.w, width, top);
    return rows;
}

static uint64_t view_piece_rows(const mc__piece *piece, view_rows_kind kind, int32_t left,
                                int32_t width, int32_t top)
{
    left -= piece->rect.x;
    top -= piece->rect.y;
    if (left + width <= 0 || left >= piece->rect.w)
        return 0;
    if (!piece->mask)
        return mc__low_bits((kind == VIEW_ANY ? piece->rect.h : 1) - top) & ~mc__low_bits(-top);
    if (kind == VIEW_RIMS)
        return view_mask_tops(piece->mask, left, width, top);
    if (kind == VIEW_ANY)
        return mc__mask_rows(piece->mask, left, width, top);
    uint64_t rows = view_read(mc__mask_rows, piece, left, width, top);
    if (!rows)
        return 0;
    uint64_t clear = rows & ~view_read(mc__mask_rows, piece, left, width, top - 1);
    if (clear == rows)
        return rows;
    uint64_t first = view_read(view_mask_tops, piece, left, 1, top);
    uint64_t middle = view_read(view_mask_tops, piece, left + (width - 1) / 2, 2 - width % 2, top);
    uint64_t last = view_read(view_mask_tops, piece, left + width - 1, 1, top);
    return clear | (first & last) | (width > 2 ? middle & (first | last) : 0);
}

static uint64_t view_gather_rows(const mc__view *view, uint32_t categories, view_rows_kind kind,
                                 int32_t left, int32_t width, int32_t top)
{
    uint64_t rows = 0;
    mc__pieces pieces;
    mc__pieces_begin(&pieces, view, (mc_rect){left, top, width, 64}, categories);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));)
        rows |= view_piece_rows(piece, kind, left, width, top);
    return rows;
}

uint64_t mc__view_rows(const mc__view *view, uint32_t categories, int32_t left, int32_t width,
                       int32_t top)
{
    return view_gather_rows(view, categories, VIEW_ANY, left, width, top);
}

uint64_t mc__view_ledges(const mc__view *view, int32_t left, int32_t width, int32_t top)
{
    return view_gather_rows(view, MC_ONE_WAY, VIEW_LEDGES, left, width, top);
}

uint64_t mc__view_rims(const mc__view *view, int32_t left, int32_t width, int32_t top)
{
    return view_gather_rows(view, MC_ONE_WAY, VIEW_RIMS, left, width, top);
}

uint32_t mc__view_overlap(const mc__view *view, mc_rect box, uint32_t categories, int32_t *id)
{
    uint32_t found = 0;
    int32_t first = MC_ID_NONE;
    mc__pieces pieces;
    mc__pieces_begin(&pieces, view, box, categories);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        if (mc__piece_overlaps(piece, box)) {
            found |= piece->categories & categories;
            first = mc__first_id(first, piece->id);
        }
    }
    if (id)
        *id = first;
    return found;
}

int32_t mc__view_ground(const mc__view *view, mc_rect box, uint32_t *categories)
{
    mc_rect soles = {box.x, box.y + box.h, box.w, 1};
    int32_t solid = MC_ID_NONE, one_way = MC_ID_NONE;
    uint32_t made_of = 0;
    mc__pieces pieces;
    mc__pieces_begin(&pieces, view, soles, MC_SOLID | MC_STEEL | MC_SPRING | MC_ONE_WAY);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        bool is_solid = piece->categories & (MC_SOLID | MC_STEEL | MC_SPRING);
        if (!(view_piece_rows(piece, is_solid ? VIEW_ANY : VIEW_RIMS, soles.x, soles.w, soles.y) &
              1))
            continue;
        made_of |= piece->categories;
        if (piece->categories & MC_SOLID)
            solid = mc__first_id(solid, piece->id);
        else if (!is_solid)
            one_way = mc__first_id(one_way, piece->id);
    }
    *categories = made_of;
    return solid != MC_ID_NONE ? solid : one_way;
}

/* How far a box falls, up to `limit`, before a ledge of this piece holds it. */
static int32_t view_drop_to_ledge(const mc__piece *piece, mc_rect box, int32_t limit)
{
    int32_t soles = box.y + box.h;
    int32_t end = mc__min(soles + limit, piece->rect.y + (piece->mask ? piece->rect.h : 1));
    for (int32_t top = mc__max(soles, piece->rect.y); top < end; top += 64) {
        uint64_t ledges = view_piece_rows(piece, VIEW_LEDGES, box.x, box.w, top);
        if (ledges)
            return mc__min(top + mc__lowest_bit(ledges) - soles, limit);
    }
    return limit;
}

static int32_t view_sweep_piece(const mc__piece *piece, mc_rect box, mc_point step, int32_t limit)
{
    mc_rect rect = piece->rect;
    if (!mc__rects_meet(rect, mc__rect_swept(box, step.x * limit, step.y * limit)))
        return limit;
    if (!piece->mask) {
        if (step.x)
            return mc__max(step.x > 0 ? rect.x - box.x - box.w : box.x - rect.x - rect.w, 0);
        return mc__max(step.y > 0 ? rect.y - box.y - box.h : box.y - rect.y - rect.h, 0);
    }
    box = mc__rect_moved(box, -rect.x, -rect.y);
    if (step.x)
        return (step.x > 0 ? mc_mask_sweep_right : mc_mask_sweep_left)(piece->mask, box, limit);
    return (step.y > 0 ? mc_mask_sweep_down : mc_mask_sweep_up)(piece->mask, box, limit);
}

int32_t mc__view_sweep(const mc__view *view, mc_rect box, mc_point step, int32_t limit,
                       uint32_t blocking, mc_world_hit *hit)
{
    *hit = (mc_world_hit){.distance = limit};
    if (step.y <= 0)
        blocking &= ~MC_ONE_WAY;
    mc__pieces pieces;
    mc__pieces_begin(&pieces, view, mc__rect_swept(box, step.x * limit, step.y * limit), blocking);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        /* Looking one pixel past the nearest hit finds all that is hit at the same place. */
        int32_t look = mc__min(hit->distance + 1, limit);
        int32_t distance = piece->categories & blocking & ~MC_ONE_WAY
                               ? view_sweep_piece(piece, box, step, look)
                               : view_drop_to_ledge(piece, box, look);
        if (distance >= look)
            continue;
        if (distance < hit->distance)
            *hit = (mc_world_hit){.distance = distance};
        hit->id = mc__first_id(hit->id, piece->id);
        hit->categories |= piece->categories;
    }
    return hit->distance;
}
