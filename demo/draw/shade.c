#include "draw/shade.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SPAN (SHADE_SIDE + 2 * SHADE_REACH)
#define STONES_SIDE 256
#define STONE_WIDE 32
#define STONE_HIGH 16
#define STONE_LIGHT 14 /* the brightest */
#define BANDS 4

/* Distances count 3 for a step along an axis and 4 for a diagonal one. */
#define STEP 3
#define DIAGONAL 4
#define DEEP ((SHADE_REACH - 1) * STEP)

/* A cell is one pixel of a tile. It holds the world's category bits, and these two for what edits
 * have done to it. */
#define WAS_SOLID 0x4000U
#define EDITED 0x8000U
#define BELTS (MC_BELT_LEFT | MC_BELT_RIGHT)

struct shader {
    int8_t stones[STONES_SIDE][STONES_SIDE]; /**< light and shadow of the rock; it tiles */
    /* Indexed [x][y], as the mask's fast runs are vertical. */
    uint16_t cells[SPAN][SPAN];
    uint16_t sensor[SPAN][SPAN];
    uint16_t old_cells[SPAN][SPAN], old_sensor[SPAN][SPAN]; /**< before any edit; for art alone */
    uint8_t depth[SPAN][SPAN]; /**< to the nearest cell that is not solid */
    colour pixels[SHADE_SIDE * SHADE_SIDE];
};

/* One cell and its surroundings. */
typedef struct spot {
    const uint16_t *sensor;
    const uint16_t *cell; /**< cell[-1] is above it, and cell[SPAN] to its right */
    int32_t x, y;
    int depth, stone, level;
} spot;

/* Voronoi cells, each of one tone, lit from above and parted by dark joints. */
static int8_t stone_light(int x, int y)
{
    float nearest = 1e9F, second = 1e9F, light = 0;
    for (int row = y / STONE_HIGH - 1; row <= y / STONE_HIGH + 1; row++) {
        for (int column = x / STONE_WIDE - 1; column <= x / STONE_WIDE + 1; column++) {
            int32_t u = column & (STONES_SIDE / STONE_WIDE - 1);
            int32_t v = row & (STONES_SIDE / STONE_HIGH - 1);
            float dx = (float)x / STONE_WIDE - (float)column - noise_unit(u, v);
            float dy = (float)y / STONE_HIGH - (float)row - noise_unit(u + 99, v);
            float distance = sqrtf(dx * dx + dy * dy);
            second = fminf(second, fmaxf(distance, nearest));
            if (distance < nearest) {
                nearest = distance;
                light = 16 * noise_unit(u, v + 99) - 7 + (dy < -0.2F ? 5.0F : 0.0F);
            }
        }
    }
    return (int8_t)(second - nearest < 0.07F ? -20 : light);
}

shader *shader_create(void)
{
    shader *s = need_memory(calloc(1, sizeof *s));
    for (int x = 0; x < STONES_SIDE; x++)
        for (int y = 0; y < STONES_SIDE; y++)
            s->stones[x][y] = stone_light(x, y);
    return s;
}

void shader_destroy(shader *s)
{
    free(s);
}

/* ORs `bits` into the cells of one column that hold anything of `mask`, skipping by whole runs. */
static void read_column(uint16_t *cells, const mc_mask *mask, int level, int32_t x, int32_t top,
                        int32_t count, uint16_t bits)
{
    int32_t side = 1 << level, y = top < 0 ? -top : 0;
    while (level == 0 && y < count) {
        y += mc_mask_run_length(mask, x, top + y, 0, 1, false, count - y);
        int32_t end = y + mc_mask_run_length(mask, x, top + y, 0, 1, true, count - y);
        if (end == y)
            return;
        for (; y < end; y++)
            cells[y] |= bits;
    }
    /* Zoomed out, a cell covers `side` by `side` pixels. Skip empty cells by sweeping a cell-wide
     * box down, and then mark as many cells as the solid run in their first column passes
     * through. */
    while (y < count) {
        mc_rect cell = {x * side, (top + y) * side, side, 1};
        if (!mc_mask_overlaps_rect(mask, cell))
            y += (mc_mask_sweep_down(mask, cell, (count - y) * side) + 1) >> level;
        int32_t length = mc_mask_run_length(mask, cell.x, (top + y) * side, 0, 1, true, INT32_MAX);
        int32_t end = y + (length > 0 ? (length - 1) >> level : 0) + 1;
        for (; y < end && y < count; y++)
            cells[y] |= bits;
    }
}

/* The map's outermost cells repeat past its edges, so that an edge is not taken for a surface. */
static void read_layer(uint16_t (*cells)[SPAN], const mc_mask *mask, int level, mc_rect span,
                       uint32_t bits)
{
    if (mask == NULL)
        return;
    int32_t last_x = (mc_mask_width(mask) - 1) >> level;
    int32_t first = clampi(-span.y, 0, span.h - 1);
    int32_t last = clampi(((mc_mask_height(mask) - 1) >> level) - span.y, 0, span.h - 1);
    for (int32_t x = 0; x < span.w; x++) {
        uint16_t *column = cells[x];
        read_column(column, mask, level, clampi(span.x + x, 0, last_x), span.y, last + 1,
                    (uint16_t)bits);
        for (int32_t y = 0; y < first; y++)
            column[y] = column[first];
        for (int32_t y = last + 1; y < span.h; y++)
            column[y] = column[last];
    }
}

static void read_world(uint16_t (*cells)[SPAN], uint16_t (*sensor)[SPAN], const mc_world *world,
                       int level, mc_rect span)
{
    static const uint32_t layers[] = {MC_SOLID,  MC_STEEL, MC_ONE_WAY, MC_HAZARD,    MC_SPRING,
                                      MC_LADDER, MC_WATER, MC_ICE,     MC_BELT_LEFT, MC_BELT_RIGHT};
    memset(cells, 0, SPAN * sizeof *cells);
    memset(sensor, 0, SPAN * sizeof *sensor);
    for (int i = 0; i < LENGTH(layers); i++)
        read_layer(cells, mc_world_layer(world, layers[i]), level, span, layers[i]);
    for (uint32_t i = 0; i < MC_MAX_SENSORS; i++)
        read_layer(sensor, mc_world_layer(world, MC_SENSOR(i)), level, span, i + 1);
}

static void read_cells(shader *s, const shade_source *source, int level, mc_rect span)
{
    read_world(s->cells, s->sensor, source->world, level, span);
    if (source->art) {
        read_world(s->old_cells, s->old_sensor, source->painted, level, span);
        for (int x = 0; x < span.w; x++)
            for (int y = 0; y < span.h; y++)
                if (s->cells[x][y] != s->old_cells[x][y] || s->sensor[x][y] != s->old_sensor[x][y])
                    s->cells[x][y] |= EDITED;
    }
    read_layer(s->cells, mc_world_layer(source->painted, MC_SOLID), level, span, WAS_SOLID);
}

static uint8_t least(int a, int b)
{
    return (uint8_t)(a < b ? a : b);
}

/* One of the two passes that find each solid cell's distance to the air (a chamfer transform):
 * from the top left when `way` is 1, and from the bottom right when it is -1. */
static void spread_depth(shader *s, mc_rect span, int way)
{
    for (int i = 1; i < span.w - 1; i++) {
        int x = way > 0 ? i : span.w - 1 - i;
        uint8_t *column = s->depth[x];
        const uint8_t *before = s->depth[x - way];
        for (int y = 1; y < span.h - 1; y++)
            column[y] = least(least(column[y], before[y] + STEP),
                              least(before[y - 1], before[y + 1]) + DIAGONAL);
        int y = way > 0 ? 0 : span.h - 1, last = column[y];
        for (int j = 2; j < span.h; j++) {
            y += way;
            last = column[y] = least(column[y], last + STEP);
        }
    }
}

/* How many cells in a row from this one have `bits`, going by `step`; at most `limit`. */
static int run(const spot *p, ptrdiff_t step, uint32_t bits, int limit)
{
    int count = 0;
    while (count < limit && (p->cell[count * step] & bits))
        count++;
    return count;
}

static bool on_rim(const spot *p, uint32_t bits)
{
    return !(p->cell[-1] & p->cell[1] & p->cell[-SPAN] & p->cell[SPAN] & bits);
}

static colour lit(colour base, int light)
{
    return light > 0 ? colour_mix(base, 0xffffe9cfU, light) : colour_mix(base, INK, -2 * light);
}

static colour shade_rock(const spot *p, bool grass)
{
    bool painted = !(*p->cell & WAS_SOLID);
    colour edge = painted ? 0xffe8b072U : !grass ? 0xff9aa1bdU : 0xffbb7d58U;
    colour core = painted ? 0xff9a6444U : !grass ? 0xff575d7cU : 0xff4a354cU;
    /* Rock darkens with depth in a few steps, whose borders follow the pattern of stones. */
    int band = clampi((p->depth - p->stone) * BANDS / (DEEP - STONE_LIGHT), 0, BANDS);
    int inwards = band * 256 / BANDS;
    colour rock = lit(colour_mix(edge, core, inwards), p->stone * (400 - inwards / 2) / 256);

    if (p->depth == DEEP)
        return rock;

    /* Grass grows only where the picture has air above, and not in craters. */
    int turf = p->level > 0 ? 4 - (p->level > 1) : 5 + (int)(noise(p->x >> 1, 7) % 3);
    int below = run(p, -1, MC_SOLID, turf + 3);
    bool lawn = grass && !painted && below < turf + 3 && !p->sensor[-below] &&
                !(p->cell[-below] & (WAS_SOLID | MC_HAZARD | MC_WATER));
    if (lawn && below <= turf)
        return below == 1 ? 0xffd2f27cU : below < turf - 1 ? 0xff7fcb55U : 0xff4a9e52U;
    if (lawn)
        return colour_mix(rock, INK, 100);
    if (p->depth <= STEP)
        return below == 1 ? lit(rock, 80) : colour_mix(rock, INK, 150);
    return rock;
}

static colour shade_steel(const spot *p)
{
    int u = p->x & 15, v = p->y & 15;
    bool rivet = (u == 3 || u == 12) && (v == 3 || v == 12);
    if (on_rim(p, MC_STEEL))
        return p->cell[-1] & MC_STEEL ? 0xff2f3850U : 0xffdde8f5U;
    if (u == 15 || v == 15)
        return 0xff4b5876U;
    return rivet ? 0xffe4edf8U : u == 0 || v == 0 ? 0xffa3b3cdU : lit(0xff7787a5U, 14 - u - v);
}

static colour shade_spring(const spot *p)
{
    if (run(p, -1, MC_SPRING, 3) < 3)
        return 0xffffe27aU;
    return ((p->y + abs((p->x & 7) - 4)) & 3) < 2 ? 0xffff8c2eU : 0xff8a3d1eU;
}

static colour shade_plank(const spot *p)
{
    if (!(p->cell[-1] & MC_ONE_WAY))
        return 0xffffe3a8U;
    return p->x % 12 == 0 || on_rim(p, MC_ONE_WAY) ? 0xff7a4a2eU : 0xffd39a56U;
}

static colour shade_hazard(const spot *p)
{
    int below = run(p, -1, MC_HAZARD, 12);
    colour hot = below == 1 ? 0xfffff0a0U : colour_mix(0xffff9a3cU, 0xffe0283cU, below * 21);
    return ((p->x + p->y) & 15) < 4 && below > 1 ? colour_mix(hot, 0xffffc050U, 60) : hot;
}

/* Two rails, with rungs between them. */
static colour shade_ladder(const spot *p)
{
    int left = run(p, -SPAN, MC_LADDER, 4), right = run(p, SPAN, MC_LADDER, 4);
    if (left < 3 || right < 3)
        return left == 1 || right == 2 ? 0xffd39a56U : 0xff7a4a2eU;
    if (*p->cell & MC_ONE_WAY || p->y % 6 == 0)
        return 0xffffe3a8U;
    return p->y % 6 == 1 ? 0xff7a4a2eU : 0x30141627U;
}

static colour shade_water(const spot *p)
{
    if (!(p->cell[-1] & (MC_WATER | MC_SOLID | MC_LADDER)))
        return 0xffe0f4ffU;
    return (p->y + (int)(noise(p->x >> 4, p->y >> 3) & 7)) % 16 == 0 ? 0xb060a8f8U : 0xb02468dcU;
}

static colour shade_ice(const spot *p)
{
    if (!(p->cell[-1] & MC_ICE))
        return WHITE;
    if (on_rim(p, MC_ICE))
        return 0xff5a9cd0U;
    return (p->x + p->y) % 19 < 3 ? 0xffe8faffU : 0xffa8e2f8U;
}

/* Chevrons that point the way that it carries. */
static colour shade_belt(const spot *p)
{
    if (on_rim(p, *p->cell & BELTS))
        return INK;
    int row = run(p, -1, BELTS, 8), forward = *p->cell & MC_BELT_RIGHT ? p->x : -p->x;
    int height = row + run(p, 1, BELTS, 8) - 1;
    /* The top rows have one line of them. Further down, gaps keep the lines from reading as a
     * zigzag, which points both ways. */
    if (row == 8 && (p->y & 7) == 0)
        return 0xff3a4264U;
    int behind = row < 8 ? abs(2 * row - (height < 8 ? height : 8) - 1) / 2 : abs((p->y & 7) - 4);
    return ((forward + behind) & 7) < 3 ? GOLD : 0xff3a4264U;
}

static colour sensor_tint(const spot *p)
{
    static const colour tints[] = {0xff2f8cf0U, 0xffb060f0U, 0xff30d0a0U, 0xfff070b0U};
    return tints[(*p->sensor - 1) % LENGTH(tints)];
}

static colour shade_solid(const spot *p, bool grass)
{
    if (*p->cell & MC_SPRING)
        return shade_spring(p);
    if (*p->cell & MC_STEEL)
        return shade_steel(p);
    /* A sensor that is solid is a material. */
    return *p->sensor ? colour_mix(shade_rock(p, false), sensor_tint(p), 110)
                      : shade_rock(p, grass);
}

static colour shade_cell(const spot *p, bool grass)
{
    uint16_t cell = *p->cell;
    if (cell & MC_ICE)
        return shade_ice(p);
    if (cell & BELTS)
        return shade_belt(p);
    if (cell & MC_SOLID)
        return shade_solid(p, grass);
    if (cell & MC_LADDER)
        return shade_ladder(p);
    if (cell & MC_ONE_WAY)
        return shade_plank(p);
    if (cell & MC_HAZARD)
        return shade_hazard(p);
    if (cell & MC_WATER)
        return shade_water(p);
    if (*p->sensor)
        return p->sensor[-1] == *p->sensor ? colour_faded(sensor_tint(p), 0.5F)
                                           : colour_mix(sensor_tint(p), WHITE, 150);
    if (cell & WAS_SOLID)
        return colour_faded(lit(0xff4c3040U, p->stone), 0.66F);
    return 0;
}

static colour art_pixel(const mc_pixels *art, mc_rect map, int64_t x, int64_t y)
{
    if (x >= map.w || y >= map.h)
        return 0;
    const uint8_t *at = art->bytes + y * art->height / map.h * art->stride +
                        (size_t)(x * art->width / map.w * art->channels);
    int channels = art->palette ? 4 : art->channels;
    if (art->palette)
        at = art->palette + (size_t)4 * *at;
    uint32_t alpha = channels % 2 ? 255 : at[channels - 1];
    return alpha << 24 |
           (channels < 3 ? at[0] * 0x10101U : (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]));
}

/* Art covers only what is still as it was painted. */
static colour with_art(colour under, colour art, uint16_t cell)
{
    int alpha = (int)(art >> 24);
    if (alpha == 0 || cell & EDITED)
        return under;
    return under >> 24 ? colour_mix(under, art | 0xff000000U, alpha + (alpha >> 7)) : art;
}

const colour *shader_run(shader *s, const shade_source *source, int level, mc_rect area)
{
    mc_rect span = rect_grown(area, SHADE_REACH), map = mc_world_map_rect(source->world);
    read_cells(s, source, level, span);
    int solid = 0;
    for (int x = 0; x < span.w; x++) {
        for (int y = 0; y < span.h; y++) {
            s->depth[x][y] = s->cells[x][y] & MC_SOLID ? DEEP : 0;
            solid += s->depth[x][y] != 0;
        }
    }
    if (solid > 0 && solid < span.w * span.h) {
        spread_depth(s, span, 1);
        spread_depth(s, span, -1);
    }

    for (int x = 0; x < area.w; x++) {
        for (int y = 0; y < area.h; y++) {
            int u = x + SHADE_REACH, v = y + SHADE_REACH;
            spot p = {&s->sensor[u][v],
                      (const uint16_t *)s->cells + (ptrdiff_t)u * SPAN + v,
                      area.x + x,
                      area.y + y,
                      s->depth[u][v],
                      s->stones[(area.x + x) % STONES_SIDE][(area.y + y) % STONES_SIDE],
                      level};
            colour tint = shade_cell(&p, source->grass);
            if (source->art)
                tint = with_art(tint, art_pixel(source->art, map, p.x << level, p.y << level),
                                *p.cell);
            s->pixels[y * area.w + x] = tint;
        }
    }
    return s->pixels;
}
