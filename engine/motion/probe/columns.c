/* Which positions are blocked, and which are held up. */
#include "mask/layout.h"
#include "motion/probe/probe.h"

#include <string.h>

uint32_t mc__probe_overlaps(const mc__probe *probe, uint32_t categories, int32_t x, int32_t y)
{
    mc_rect box = mc__probe_box(probe, (mc_point){x, y});
    const mc__view *view = &probe->view;
    if (box.h <= MC_BOX_TALLEST)
        return mc__smear(mc__view_rows(view, categories, box.x, box.w, box.y), box.h);
    /* Tall boxes share their middle rows, and differ only in 32 rows at either end. */
    if (mc__view_overlap(view, (mc_rect){box.x, box.y + 32, box.w, box.h - 32}, categories, NULL))
        return UINT32_MAX;
    uint64_t top = mc__view_rows(view, categories, box.x, box.w, box.y) & UINT32_MAX;
    uint64_t bottom = mc__view_rows(view, categories, box.x, box.w, y) << 32;
    return mc__smear(top | bottom, MC_BOX_TALLEST - 1);
}

uint32_t mc__probe_blocked_column(const mc__probe *probe, int32_t x, int32_t y)
{
    if (probe->has_body)
        return mc__probe_overlaps(probe, MC_SOLID, x, y);
    const mc_world *world = probe->view.world;
    mc_rect box = mc__probe_box(probe, (mc_point){x, y});
    if (world->sides == MC_EDGE_WALL && (box.x < 0 || box.x + box.w > world->width))
        return UINT32_MAX;
    uint64_t above = world->top == MC_EDGE_WALL ? mc__low_bits(-box.y) : 0;
    uint64_t below = world->bottom == MC_EDGE_WALL ? ~mc__low_bits(world->height + 1 - y) : 0;
    return (uint32_t)(above | below);
}

/* The terrain's part of `box` and the 15 to its right, a slice of their height at a time. */
static MC_NEVER_INLINE void probe_fill_slices(const mc_world *world, mc_rect box, uint32_t *out)
{
    const mc_mask *terrain = world->layers[0];
    memset(out, 0, MC_BOX_COLUMNS * sizeof *out);
    int32_t end = mc__min(box.y + box.h, terrain->height);
    for (int32_t top = mc__max(box.y, -64); top < end; top += MC_BOX_TALLEST) {
        uint32_t slice[MC_BOX_COLUMNS];
        world->boxes(mc__band(terrain, mc__band_of(top)) + box.x, terrain->stride, (top + 64) & 63,
                     box.w, mc__min(box.y + box.h - top, MC_BOX_TALLEST), slice);
        for (int32_t i = 0; i < MC_BOX_COLUMNS; i++)
            out[i] |= slice[i];
    }
}

static MC_NEVER_INLINE void probe_fill_blocks(mc__probe *probe, int32_t first)
{
    for (int32_t i = 0; i < probe->block_count; i++) {
        mc_rect block = probe->blocks[i];
        uint32_t rows = (uint32_t)mc__bits_between(block.y, block.y + block.h);
        for (int32_t x = 0; x < MC_BOX_COLUMNS; x++)
            probe->columns[first + x] |=
                (uint32_t)(first + x - block.x) < (uint32_t)block.w ? rows : 0;
    }
}

/* Learns 16 columns at once, if they can be. */
static MC_ALWAYS_INLINE bool probe_fill(mc__probe *probe, int32_t first)
{
    const mc_world *world = probe->view.world;
    const mc_mask *terrain = world->layers[0];
    mc_rect box = mc__probe_box(probe, (mc_point){probe->corner.x + first, probe->corner.y});
    if (!probe->has_body || probe->block_count < 0 || box.x < -MC_PADDING ||
        box.x + box.w + MC_BOX_COLUMNS - 1 > world->width + MC_PADDING)
        return false;
    mc__meter(world, (int64_t)(20 + box.w / 4) * (box.h / MC_BOX_TALLEST + 1));
    uint32_t *out = probe->columns + first;
    if (box.h <= MC_BOX_TALLEST && box.y >= -64 && box.y < world->height)
        world->boxes(mc__band(terrain, mc__band_of(box.y)) + box.x, terrain->stride,
                     (box.y + 64) & 63, box.w, box.h, out);
    else
        probe_fill_slices(world, box, out);
    if (probe->block_count > 0)
        probe_fill_blocks(probe, first);
    probe->known |= ((1U << MC_BOX_COLUMNS) - 1) << first;
    return true;
}

uint32_t mc__probe_learn(mc__probe *probe, uint32_t column)
{
    /* The middle of the window comes first, and is all that most ticks need. */
    int32_t middle = (MC_WINDOW - MC_BOX_COLUMNS) / 2, offset = (int32_t)column - middle;
    if (!probe_fill(probe, offset < 0 ? 0 : offset < MC_BOX_COLUMNS ? middle : MC_BOX_COLUMNS)) {
        probe->known |= 1U << column;
        probe->columns[column] =
            mc__probe_blocked_column(probe, probe->corner.x + (int32_t)column, probe->corner.y);
    }
    return probe->columns[column];
}

int32_t mc__probe_far_run(const mc__probe *probe, mc_point from, int32_t down, bool blocked,
                          int32_t limit)
{
    for (int32_t done = 0; done < limit; done += MC_WINDOW) {
        int32_t top = down > 0 ? from.y + done : from.y - done - (MC_WINDOW - 1);
        uint32_t ends = mc__probe_blocked_column(probe, from.x, top) ^ (blocked ? UINT32_MAX : 0);
        if (ends)
            return mc__min(
                done + (down > 0 ? mc__lowest_bit(ends) : MC_WINDOW - 1 - mc__highest_bit(ends)),
                limit);
    }
    return limit;
}

int32_t mc__probe_way_round(mc__probe *probe, mc_point at, mc_point ahead, int32_t reach,
                            int32_t preferred)
{
    bool open[2] = {true, true}, found[2];
    for (int32_t offset = 1; offset <= reach; offset++) {
        for (int32_t i = 0; i < 2; i++) {
            int32_t shift = i ? offset : -offset;
            int32_t x = at.x + (ahead.x ? 0 : shift), y = at.y + (ahead.x ? shift : 0);
            open[i] = open[i] && mc__probe_fits(probe, x, y);
            found[i] = open[i] && mc__probe_fits(probe, x + ahead.x, y + ahead.y);
        }
        if (found[0] || found[1])
            return offset * (found[0] && found[1] ? preferred : found[1] - found[0]);
    }
    return 0;
}

bool mc__probe_find_rim(const mc__probe *probe, mc_point at)
{
    int32_t left = at.x - probe->width / 2;
    if (!mc__probe_sees(probe, at) || probe->solids & MC_ONE_WAY)
        return mc__view_rims(&probe->view, left, probe->width, at.y) & 1;
    /* Two rows of the layer settle it, unless both have pixels. */
    const mc_mask *layer = probe->view.world->layers[mc__lowest_bit(MC_ONE_WAY)];
    uint64_t rows = layer ? mc__mask_rows(layer, left, probe->width, at.y - 1) & 3 : 0;
    return rows == 2 || (rows == 3 && mc__view_rims(&probe->view, left, probe->width, at.y) & 1);
}

int32_t mc__probe_drop_to_ledge(const mc__probe *probe, mc_point at, int32_t limit)
{
    for (int32_t done = 0; done < limit; done += MC_WINDOW) {
        uint32_t ledges = mc__probe_ledges(probe, at.x, at.y + done);
        if (ledges)
            return mc__min(done + mc__lowest_bit(ledges), limit);
    }
    return limit;
}

int32_t mc__probe_ground(const mc__probe *probe, mc_point at, uint32_t *categories)
{
    *categories = MC_SOLID;
    bool mixed = probe->has_body ? mc__probe_may_find(probe, probe->mixed_rows, at, 1)
                                 : mc__probe_may_meet(probe, at, MC_ANY_CATEGORY);
    return mixed ? mc__view_ground(&probe->view, mc__probe_feet(probe, at), categories)
                 : MC_ID_TERRAIN;
}
