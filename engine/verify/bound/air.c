#include "verify/bound/air.h"

#include "motion/side_view/tick.h"

bool mc__strip_load(mc__strip *strip, mc__space *space, int32_t tile, const uint64_t *words,
                    int32_t cells, const mc__phase *phase)
{
    const mc__task *task = space->task;
    int32_t spread = mc__phase_travel(phase, cells), first = 0, last = MC_TILE * cells;
    strip->cells = cells;
    while (first < last && !words[first])
        first++;
    while (last > first && !words[last - 1])
        last--;
    if (first == last)
        return false;
    mc_point corner = mc__tile_corner(task, tile);
    strip->corner = (mc_point){corner.x - MC_STRIP_MARGIN, corner.y};
    int32_t start = MC_STRIP_MARGIN * cells;
    strip->low = (start + first - spread) / cells;
    strip->high = (start + last + spread + cells - 1) / cells;
    memset(&strip->words[strip->low * cells - 1], 0,
           (size_t)((strip->high - strip->low) * cells + 2) * sizeof *words);
    memcpy(&strip->words[start + first], &words[first], (size_t)(last - first) * sizeof *words);
    for (int32_t side = mc__strip_side(strip->low); side <= mc__strip_side(strip->high - 1);
         side++) {
        for (int32_t level = 0; level < 3; level++) {
            int32_t near = mc__tile_of(task, (mc_point){corner.x + (side - 1) * MC_TILE,
                                                        corner.y + (level - 1) * MC_TILE});
            strip->tiles[level][side] = near;
            strip->space[level][side] = mc__space_at(space, near);
        }
    }
    return true;
}

static MC_ALWAYS_INLINE void air_spread(mc__strip *strip, int32_t spread, int32_t cells)
{
    uint64_t open[MC_STRIP * MC_MAX_CELLS], other[MC_STRIP * MC_MAX_CELLS];
    int32_t first = strip->low * cells, last = strip->high * cells;
    uint64_t any_end = 0;
    for (int32_t column = strip->low; column < strip->high;) {
        const mc__space_tile *tile = strip->space[1][mc__strip_side(column)];
        int32_t within = mc__strip_within(column);
        for (int32_t end = mc__strip_tile_end(strip, column); column < end; column++, within++) {
            for (int32_t cell = 0; cell < cells; cell++)
                open[column * cells + cell] = ~(tile->wall[within] | tile->end[within]);
            strip->entered[column] = spread > 0 ? tile->end[within] : 0;
            any_end |= strip->entered[column];
        }
    }
    uint64_t *from = strip->words, *to = other;
    other[first - 1] = other[last] = 0;
    for (int32_t pass = 1; pass <= spread; pass++) {
        for (int32_t column = strip->low; any_end && pass == spread && column < strip->high;
             column++)
            strip->entered[column] &= from[column * cells - 1] | from[column * cells + cells];
        for (int32_t i = first; i < last; i++)
            to[i] = from[i] | ((from[i - 1] | from[i + 1]) & open[i]);
        uint64_t *done = from;
        from = to;
        to = done;
    }
    if (from != strip->words)
        memcpy(&strip->words[first], &from[first], (size_t)(last - first) * sizeof *from);
}

void mc__strip_spread(mc__strip *strip, int32_t spread)
{
    MC_FOR_CELLS(strip->cells, air_spread, strip, spread);
}

uint64_t mc__strip_carry_trouble(const mc__strip *strip, int32_t column, mc__carry carry)
{
    uint64_t rows = 0;
    for (int32_t at = column + mc__min(carry.pixels, 0); at <= column + mc__max(carry.pixels, 0);
         at++) {
        const mc__space_tile *tile = strip->space[1][mc__strip_side(at)];
        int32_t within = mc__strip_within(at);
        rows |= carry.level ? tile->stop[within] : tile->wall[within] | tile->mark[within];
    }
    return rows;
}

void mc__strip_shift(mc__strip *strip, int32_t pixels)
{
    uint64_t *words = &strip->words[(ptrdiff_t)strip->low * strip->cells];
    size_t size = (size_t)(strip->high - strip->low) * (size_t)strip->cells,
           by = (size_t)mc__abs(pixels) * (size_t)strip->cells;
    memmove(pixels > 0 ? words + by : words, pixels > 0 ? words : words + by,
            (size - by) * sizeof *words);
    memset(pixels > 0 ? words : words + size - by, 0, by * sizeof *words);
    memset(&strip->entered[strip->low], 0, (size_t)(strip->high - strip->low) * sizeof *words);
}

uint64_t mc__strip_trouble(const mc__strip *strip, int32_t column, const mc__edge *edge)
{
    int32_t side = mc__strip_side(column), within = mc__strip_within(column);
    return mc__edge_trouble(
        mc__edge_obstacles(strip->space[1][side], within, edge),
        mc__edge_obstacles(strip->space[edge->bump < 0 ? 2 : 0][side], within, edge), edge);
}

mc__footing mc__air_contact(mc__space *space, mc_point *at, const mc__edge *edge, int32_t *phase)
{
    mc__probe *probe = mc__space_aim(space, *at);
    mc__footing footing = MC_FOOTING_AIR;
    *phase = edge->next;
    space->task->budget.spent++;
    if (edge->bump < 0)
        footing = space->task->style->fall(probe, at, edge->distance);
    else if (mc__rise(probe, at, -edge->distance))
        *phase = edge->bump;
    if (footing == MC_FOOTING_TRIGGER)
        *phase = space->phases->thrown[mc__trigger_at(probe, *at)];
    return footing;
}
