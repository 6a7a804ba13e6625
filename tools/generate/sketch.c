#include "generate/sketch.h"

#include "program/text.h"

#include <maskcast/regions.h>

#include <stdlib.h>

void sketch_open(sketch *s, const reach *r, mc_point size, bool plain, uint64_t seed)
{
    *s = (sketch){.reach = r,
                  .width = size.x,
                  .height = size.y,
                  .unit = r->unit,
                  .plain = plain,
                  .dice = {seed}};
    for (int32_t i = 0; i < LAYER_COUNT; i++)
        need_allocated(mc_mask_create(size.x, size.y, NULL, &s->layers[i]) == MC_OK);
    need_allocated(mc_mask_create(size.x, size.y, NULL, &s->headroom) == MC_OK);
    s->rock = s->layers[LAYER_ROCK];
}

void sketch_close(sketch *s)
{
    for (int32_t i = 0; i < LAYER_COUNT; i++)
        mc_mask_destroy(s->layers[i]);
    mc_mask_destroy(s->headroom);
    free(s->way);
}

int32_t roll_tenths(sketch *s, int32_t low, int32_t high)
{
    return roll_between(&s->dice, tenths(s, low), tenths(s, high));
}

void sketch_pass(sketch *s, mc_point place)
{
    s->way = need_memory(realloc(s->way, (size_t)(s->way_count + 1) * sizeof *s->way));
    s->way[s->way_count++] = place;
}

void sketch_gem(sketch *s, mc_point place)
{
    if (s->gem_count < MAX_GEMS && place.y > tenths(s, 12))
        s->gems[s->gem_count++] = (mc_point){place.x, place.y - tenths(s, 7)};
}

void sketch_fill(sketch *s, layer which, mc_rect rect)
{
    if (!s->plain || which == LAYER_ROCK)
        mc_mask_fill_rect(s->layers[which], rect, NULL);
}

void fill_column(sketch *s, int32_t x, int32_t top, int32_t bottom)
{
    mc_mask_fill_rect(s->rock, (mc_rect){x, top, 1, bottom - top}, NULL);
}

void carve_column(sketch *s, int32_t x, int32_t top, int32_t bottom)
{
    mc_mask_carve_rect(s->rock, (mc_rect){x, top, 1, bottom - top}, NULL, NULL);
}

/* Slides a row sideways by an amount that changes slowly along it, so that gaps keep their
 * width. */
static void slide_row(const sketch *s, uint32_t seed, int32_t y, const uint8_t *from, uint8_t *to)
{
    int32_t stretch = 6 * s->unit, far = 0;
    for (int32_t x = 0, near = 0; x < s->width; x++) {
        if (x % stretch == 0) {
            uint32_t knot = seed + (uint32_t)(x / stretch);
            near = wave(knot, y, tenths(s, 11), s->unit / 7);
            far = wave(knot + 1, y, tenths(s, 11), s->unit / 7);
        }
        to[x] = from[within(x + blend(near, far, x % stretch, stretch), 0, s->width - 1)];
    }
}

/* Each pixel becomes what most of the square around it is. The edges repeat outwards. */
static void round_off(sketch *s, const uint8_t *pixels, int32_t radius, uint8_t *out)
{
    size_t width = (size_t)s->width;
    int32_t *sums = need_memory(calloc(width, sizeof *sums)), side = 2 * radius + 1;
    for (int32_t y = -side; y < s->height; y++) {
        const uint8_t *enters = pixels + (size_t)within(y + radius, 0, s->height - 1) * width;
        const uint8_t *leaves = pixels + (size_t)most(y - radius - 1, 0) * width;
        for (size_t x = 0; x < width; x++)
            sums[x] += enters[x] - (y >= 0 ? leaves[x] : 0);
        for (int32_t x = -side, sum = 0; y >= 0 && x < s->width; x++) {
            sum += sums[within(x + radius, 0, s->width - 1)];
            if (x < 0)
                continue;
            sum -= sums[most(x - radius - 1, 0)];
            out[(size_t)y * width + (size_t)x] = 2 * sum > side * side;
        }
    }
    free(sums);
}

void sketch_weather(sketch *s)
{
    size_t width = (size_t)s->width;
    uint8_t *rock = need_memory(calloc(width, (size_t)s->height));
    uint8_t *slid = need_memory(calloc(width, (size_t)s->height));
    mc_rect all = {0, 0, s->width, s->height};
    uint32_t seed = roll(&s->dice);
    mc_mask_read_bytes(s->rock, all, rock, s->width, 1, 0);
    for (int32_t y = 0; y < s->height; y++)
        slide_row(s, seed, y, rock + (size_t)y * width, slid + (size_t)y * width);
    round_off(s, slid, most(s->unit / 8, 1), rock);
    mc_mask_write_bytes(s->rock, all, rock, s->width);
    free(slid);
    free(rock);
}

static void drop_small_regions(sketch *s, bool solid, int32_t area)
{
    int32_t neighbours = solid ? 8 : 4;
    mc_regions *regions;
    need_allocated(mc_regions_find(s->rock, solid, neighbours, NULL, &regions) == MC_OK);
    for (int32_t i = 0; i < mc_regions_count(regions); i++) {
        mc_point at = mc_regions_first_pixel(regions, i);
        if (mc_regions_area(regions, i) < area)
            need_allocated(
                mc_mask_flood_fill(s->rock, at.x, at.y, !solid, neighbours, NULL, NULL) == MC_OK);
    }
    mc_regions_destroy(regions);
}

void sketch_sweep(sketch *s)
{
    drop_small_regions(s, true, s->unit * s->unit / 6);
    drop_small_regions(s, false, s->unit * s->unit * 2);
}

void sketch_mirror(sketch *s)
{
    for (int32_t i = 0; i < LAYER_COUNT; i++)
        mc_mask_flip(s->layers[i], true, false);
    for (int32_t i = 0; i < s->way_count; i++)
        s->way[i].x = s->width - s->way[i].x;
    for (int32_t i = 0; i < s->gem_count; i++)
        s->gems[i].x = s->width - s->gems[i].x;
}
