#include "verify/game/distances.h"

#include <maskcast/query.h>

#define DISTANCES_MOST_SQUARES (1 << 17)
/* Going through a square with anything in it counts this many times. */
#define DISTANCES_BLOCKED_COST 16
#define DISTANCES_FAR (1 << 29)

bool mc__distances_open(mc__distances *d, mc__task *task, int32_t size)
{
    const mc_world *world = task->level->world;
    *d = (mc__distances){.task = task, .shift = mc__highest_bit((uint64_t)size / 2 | 1)};
    for (;; d->shift++) {
        d->columns = ((world->width - 1) >> d->shift) + 1;
        d->rows = ((world->height - 1) >> d->shift) + 1;
        if (d->columns * d->rows <= DISTANCES_MOST_SQUARES)
            break;
    }
    int32_t count = d->columns * d->rows, side = 1 << d->shift;
    d->pixels = mc__budget_take(&task->budget, (int64_t)count * 4);
    d->blocked = mc__budget_take(&task->budget, count);
    if (!d->pixels || !d->blocked)
        return false;
    const mc_mask *hazards = mc_world_layer(world, MC_HAZARD);
    for (int32_t i = 0; i < count; i++) {
        mc_rect square = {i % d->columns * side, i / d->columns * side, side, side};
        d->blocked[i] = mc_mask_overlaps_rect(world->layers[0], square) ||
                        (hazards && mc_mask_overlaps_rect(hazards, square));
    }
    return mc__heap_open(&d->queue, &task->budget);
}

void mc__distances_close(mc__distances *d)
{
    if (!d->task)
        return;
    mc__budget_give(&d->task->budget, d->pixels);
    mc__budget_give(&d->task->budget, d->blocked);
    mc__pool_close(&d->queue.pool);
    d->task = NULL;
}

/* The column and row of the square that is nearest to a pixel. */
static mc_point distances_square(const mc__distances *d, int32_t x, int32_t y)
{
    return (mc_point){mc__clamp(x >> d->shift, 0, d->columns - 1),
                      mc__clamp(y >> d->shift, 0, d->rows - 1)};
}

static void distances_offer(mc__distances *d, int32_t square, int32_t pixels)
{
    if (pixels >= d->pixels[square])
        return;
    d->pixels[square] = pixels;
    mc__heap_push(&d->queue, (uint64_t)pixels << 32 | (uint32_t)square);
}

/* Offers the neighbours of the nearest square in the queue. */
static void distances_spread(mc__distances *d)
{
    uint64_t entry = mc__heap_pop(&d->queue);
    int32_t square = (int32_t)(uint32_t)entry, pixels = (int32_t)(entry >> 32);
    if (pixels > d->pixels[square])
        return;
    for (int32_t way = 0; way < MC_WAYS; way++) {
        mc_point next = {square % d->columns + mc__way(way).x,
                         square / d->columns + mc__way(way).y};
        int32_t index = next.y * d->columns + next.x;
        if (mc__rect_holds((mc_rect){0, 0, d->columns, d->rows}, next))
            distances_offer(
                d, index, pixels + ((d->blocked[index] ? DISTANCES_BLOCKED_COST : 1) << d->shift));
    }
}

void mc__distances_measure(mc__distances *d, const uint32_t *targets)
{
    int32_t count = d->columns * d->rows;
    for (int32_t i = 0; i < count; i++)
        d->pixels[i] = DISTANCES_FAR;
    for (int32_t target = 0; target < mc__route_target(d->task); target++) {
        if (!mc__has_bit(targets, target))
            continue;
        mc_rect rect = mc__target_rect(d->task, target);
        mc_point first = distances_square(d, rect.x, rect.y);
        mc_point last = distances_square(d, rect.x + rect.w - 1, rect.y + rect.h - 1);
        for (int32_t y = first.y; y <= last.y; y++)
            for (int32_t x = first.x; x <= last.x; x++)
                distances_offer(d, y * d->columns + x, 0);
    }
    while (d->queue.count > 0)
        distances_spread(d);
    d->task->budget.work += 100 * (int64_t)count;
}

int32_t mc__distance_at(const mc__distances *d, mc_point pixel)
{
    /* Past an edge, it is as far again as the edge is. */
    const mc_world *world = d->task->level->world;
    mc_point square = distances_square(d, pixel.x, pixel.y);
    int32_t pixels = d->pixels[square.y * d->columns + square.x];
    int32_t outside = mc__abs(pixel.x - mc__clamp(pixel.x, 0, world->width)) +
                      mc__abs(pixel.y - mc__clamp(pixel.y, 0, world->height));
    return pixels == DISTANCES_FAR ? 0 : pixels + outside;
}
