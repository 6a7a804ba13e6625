/* Which way the ground faces: towards the middle of the air in a disc around a place.
 *
 * Only the air on one side of the ground may count, or the two sides of a thin wall would cancel.
 * So the air is taken from one free pixel, along paths that never turn back towards that pixel:
 *
 *     o o o o o o o      @  the free pixel
 *     o o o @ o o o      o  the air that counts
 *     # # # # # o o      .  air that does not, so a thin ledge measures like a thick one
 *     . . . . . o o */
#include "query/surface.h"

#include "base/rect.h"
#include "query/scan.h"

/* Places are (column, row) in the square around the disc, so its centre is (radius, radius). */
typedef struct surface_disc {
    const mc__kernels *kernels;
    int32_t radius, side;
    uint64_t rows[MC_SURFACE_SIDE]; /* the rows of each column that are in the disc */
    uint64_t air[MC_SURFACE_SIDE];  /* those that are free, in the whole square */
} surface_disc;

/* The angle of (run, rise) for 0 <= rise <= run, by turning the vector onto the axis through angles
 * whose tangents are 1/2, 1/4, ... */
static mc_fixed surface_shallow_angle(int64_t rise, int64_t run)
{
    static const mc_fixed turns[] = {1740967, 919879, 466945, 234379, 117304, 58666, 29335, 14668,
                                     7334,    3667,   1833,   917,    458,    229,   115,   57};
    if (rise == 0 || rise == run)
        return rise == 0 ? 0 : 45 * MC_ONE;
    int64_t x = run << 24, y = rise << 24;
    mc_fixed angle = 0;
    for (int32_t i = 0; i < 16; i++) {
        int64_t part = (int64_t)2 << i, way = mc__sign(y), turned = x + way * y / part;
        y -= way * x / part;
        x = turned;
        angle += (mc_fixed)way * turns[i];
    }
    return angle;
}

/* The angle of a surface whose solid lies towards (x, y). */
static mc_fixed surface_angle(int32_t x, int32_t y)
{
    int32_t rise = mc__abs(x), run = mc__abs(y);
    mc_fixed angle = rise <= run ? surface_shallow_angle(rise, run)
                                 : 90 * MC_ONE - surface_shallow_angle(run, rise);
    angle = y < 0 ? 180 * MC_ONE - angle : angle;
    return x < 0 ? -angle : angle;
}

/* The sum of the offsets from the centre of the air that counts, seen from a free pixel. */
static mc_point surface_outwards(const surface_disc *disc, mc_point from)
{
    uint64_t counted[MC_SURFACE_SIDE];
    uint64_t above = mc__low_bits(from.y), below = ~mc__low_bits(from.y + 1);
    for (int32_t way = -1; way <= 1; way += 2) {
        uint64_t reached = (uint64_t)1 << from.y;
        for (int32_t i = from.x; i >= 0 && i < disc->side; i += way) {
            uint64_t air = disc->air[i];
            reached = mc__spread_bits(reached & air, air & above, air & below);
            counted[i] = reached & disc->rows[i];
        }
    }
    mc_point sum = {0, (int32_t)mc__row_sum(disc->kernels, counted, disc->side)};
    for (int32_t i = 0; i < disc->side; i++) {
        int32_t pixels = mc__count_bits(counted[i]);
        sum = (mc_point){sum.x + pixels * (i - disc->radius), sum.y - pixels * disc->radius};
    }
    return sum;
}

/* How many rows there are from `row` to the nearest of `rows`, which must not be 0. */
static int32_t surface_gap(uint64_t rows, int32_t row)
{
    uint64_t above = rows & mc__low_bits(row), below = rows >> row;
    return mc__min(above ? row - mc__highest_bit(above) : 64, below ? mc__lowest_bit(below) : 64);
}

/* Ranks the views from free pixels that are equally near: open air beats a pinhole, and of the two
 * sides of a line, the upper wins. */
static int32_t surface_rank(mc_point outwards)
{
    return 2 * (mc__abs(outwards.x) + mc__abs(outwards.y)) - outwards.y;
}

/* surface_outwards from the disc's free pixel that is nearest to `place`; zeroes if it has none. */
static mc_point surface_outwards_near(const surface_disc *disc, mc_point place)
{
    if (disc->air[place.x] >> place.y & 1)
        return surface_outwards(disc, place);
    int32_t squared[MC_SURFACE_SIDE], nearest = INT32_MAX - 1;
    for (int32_t i = 0; i < disc->side; i++) {
        uint64_t air = disc->air[i] & disc->rows[i];
        int32_t gap = air ? surface_gap(air, place.y) : 0;
        squared[i] = air ? gap * gap + (i - place.x) * (i - place.x) : INT32_MAX;
        nearest = mc__min(nearest, squared[i]);
    }
    mc_point best = {0, 0};
    for (int32_t i = 0; i < disc->side; i++) {
        if (squared[i] != nearest)
            continue;
        uint64_t air = disc->air[i] & disc->rows[i];
        int32_t gap = surface_gap(air, place.y);
        air &= mc__bits_between(place.y - gap, place.y + gap + 1);
        for (; air; air &= air - 1) {
            mc_point outwards = surface_outwards(disc, (mc_point){i, mc__lowest_bit(air)});
            best = surface_rank(outwards) > surface_rank(best) ? outwards : best;
        }
    }
    return best;
}

/* Whether `outwards` is over 120 degrees from the side that was struck. Air that has come round
 * both ends of a short ledge can outweigh the little that is under it. */
static bool surface_is_inside_out(mc_point outwards, mc_point side)
{
    int64_t along = mc__point_dot(outwards, side);
    return along < 0 &&
           4 * along * along > mc__point_dot(outwards, outwards) * mc__point_dot(side, side);
}

bool mc__surface_measure(const mc__kernels *kernels, const uint64_t *solid, int32_t radius,
                         mc_point side, mc_surface *surface)
{
    surface_disc disc = {.kernels = kernels, .radius = radius, .side = 2 * radius + 1};
    for (int32_t i = 0; i < disc.side; i++) {
        /* The extra radius rounds the rim, which otherwise has a spike on each axis. */
        int32_t across = i - radius, room = radius * (radius + 1) - across * across;
        int32_t half = (int32_t)mc__square_root((uint64_t)room);
        disc.rows[i] = mc__bits_between(radius - half, radius + half + 1);
        disc.air[i] = ~solid[i] & mc__low_bits(disc.side);
    }
    side = (mc_point){mc__sign(side.x), mc__sign(side.y)};
    mc_point outwards = surface_outwards_near(&disc, (mc_point){radius + side.x, radius + side.y});
    outwards = surface_is_inside_out(outwards, side) ? side : outwards;
    int64_t x = outwards.x, y = outwards.y;
    /* The length in 65536ths: the sum is under 2^15, so its square has room for 32 more bits. */
    int64_t length = mc__square_root((uint64_t)(x * x + y * y) << 32);
    if (surface && length == 0)
        *surface = (mc_surface){0};
    else if (surface)
        *surface = (mc_surface){.normal_x = (mc_fixed)(x * MC_ONE * MC_ONE / length),
                                .normal_y = (mc_fixed)(y * MC_ONE * MC_ONE / length),
                                .angle = surface_angle(-outwards.x, -outwards.y)};
    return length != 0;
}

static bool surface_of_mask(const mc_mask *mask, mc_point at, mc_point side, int32_t radius,
                            mc_surface *surface)
{
    radius = mc__clamp(radius, 1, MC_MAX_SURFACE_RADIUS);
    uint64_t solid[MC_SURFACE_SIDE] = {0};
    mc__clip_rect clip;
    if (mc__clip(mask, (int64_t)at.x - radius, (int64_t)at.y - radius, 2 * radius + 1,
                 2 * radius + 1, &clip))
        for (int32_t x = clip.left; x < clip.right; x++)
            solid[x - at.x + radius] = mc__rows_at(mask, x, at.y - radius);
    return mc__surface_measure(mask->kernels, solid, radius, side, surface);
}

bool mc_mask_surface(const mc_mask *mask, int32_t x, int32_t y, int32_t radius, mc_surface *surface)
{
    return surface_of_mask(mask, (mc_point){x, y}, (mc_point){0, 0}, radius, surface);
}

bool mc_mask_hit_surface(const mc_mask *mask, const mc_hit *hit, int32_t radius,
                         mc_surface *surface)
{
    return surface_of_mask(mask, hit->pixel, hit->normal, radius, surface);
}
