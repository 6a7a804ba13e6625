/* Counts, bounds, centroids and surfaces. */
#include <maskcast/query.h>

#include "query/scan.h"

int64_t mc_mask_count_rect(const mc_mask *mask, mc_rect rect)
{
    mc__clip_rect clip;
    if (!mc__clip(mask, rect.x, rect.y, rect.w, rect.h, &clip))
        return 0;
    int64_t count = 0;
    for (int32_t band = clip.top >> 6; band * 64 < clip.bottom; band++)
        count += mask->kernels->count(mc__band(mask, band) + clip.left, clip.right - clip.left,
                                      mc__rows_between(band, clip.top, clip.bottom));
    return count;
}

int64_t mc_mask_count(const mc_mask *mask)
{
    return mc_mask_count_rect(mask, mc__whole(mask));
}

mc_rect mc_mask_bounds(const mc_mask *mask)
{
    mc__clip_rect all = {0, 0, mask->width, mask->height};
    int32_t top = mc__first_row(mask, &all);
    if (top < 0)
        return (mc_rect){0};
    return mc__clip_as_rect((mc__clip_rect){mc__first_column(mask, &all), top,
                                            mc__last_column(mask, &all) + 1,
                                            mc__last_row(mask, &all) + 1});
}

/* The sum of the row numbers of the words' bits. Plane k has the rows whose number has bit k. */
static int64_t measure_row_sum(const mc_mask *mask, const uint64_t *words, int32_t count)
{
    static const uint64_t planes[6] = {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU,
                                       0xf0f0f0f0f0f0f0f0U, 0xff00ff00ff00ff00U,
                                       0xffff0000ffff0000U, 0xffffffff00000000U};
    int64_t sum = 0;
    for (int32_t k = 0; k < 6; k++)
        sum += mask->kernels->count(words, count, planes[k]) << k;
    return sum;
}

bool mc_mask_centroid(const mc_mask *mask, mc_point *centroid)
{
    int64_t total = 0, sum_x = 0, sum_y = 0;
    for (int32_t band = 0; band < mask->bands; band++) {
        const uint64_t *words = mc__band(mask, band);
        int64_t in_band = 0;
        for (int32_t x = 0; x < mask->width; x++) {
            int64_t count = mc__count_bits(words[x]);
            in_band += count;
            sum_x += count * x;
        }
        total += in_band;
        sum_y += in_band * band * 64 + measure_row_sum(mask, words, mask->width);
    }
    if (total && centroid)
        *centroid = (mc_point){(int32_t)(sum_x / total), (int32_t)(sum_y / total)};
    return total != 0;
}

/* The angle of (run, rise) for 0 <= rise <= run, by turning the vector onto the axis through angles
 * whose tangents are 1/2, 1/4, ... */
static mc_fixed measure_shallow_angle(int64_t rise, int64_t run)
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
static mc_fixed measure_angle(int32_t x, int32_t y)
{
    int32_t rise = mc__abs(x), run = mc__abs(y);
    mc_fixed angle = rise <= run ? measure_shallow_angle(rise, run)
                                 : 90 * MC_ONE - measure_shallow_angle(run, rise);
    angle = y < 0 ? 180 * MC_ONE - angle : angle;
    return x < 0 ? -angle : angle;
}

/* The sum of the offsets of the solid pixels in a disc, which points into the solid. */
static mc_point measure_pull(const mc_mask *mask, int32_t x, int32_t y, int32_t radius)
{
    mc__clip_rect clip;
    if (!mc__clip(mask, (int64_t)x - radius, (int64_t)y - radius, 2 * radius + 1, 2 * radius + 1,
                  &clip))
        return (mc_point){0, 0};
    uint64_t words[2 * MC_MAX_SURFACE_RADIUS + 1];
    int32_t count = clip.right - clip.left, pixels = 0, sum_x = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t across = clip.left + i - x;
        /* The extra radius rounds the rim, which otherwise has a spike on each axis. */
        int32_t half =
            (int32_t)mc__square_root((uint64_t)(radius * (radius + 1) - across * across));
        words[i] = mc__rows_at(mask, x + across, y - radius) &
                   mc__rows_between(0, radius - half, radius + half + 1);
        pixels += mc__count_bits(words[i]);
        sum_x += mc__count_bits(words[i]) * across;
    }
    return (mc_point){sum_x, (int32_t)measure_row_sum(mask, words, count) - pixels * radius};
}

bool mc_mask_surface(const mc_mask *mask, int32_t x, int32_t y, int32_t radius, mc_surface *surface)
{
    mc_point pull = measure_pull(mask, x, y, mc__clamp(radius, 1, MC_MAX_SURFACE_RADIUS));
    int64_t px = pull.x, py = pull.y;
    /* The length in 65536ths: the pull is under 2^15, so its square has room for 32 more bits. */
    int64_t length = mc__square_root((uint64_t)(px * px + py * py) << 32);
    if (surface && length == 0)
        *surface = (mc_surface){0};
    else if (surface)
        *surface = (mc_surface){.normal_x = (mc_fixed)(-px * MC_ONE * MC_ONE / length),
                                .normal_y = (mc_fixed)(-py * MC_ONE * MC_ONE / length),
                                .angle = measure_angle(pull.x, pull.y)};
    return length != 0;
}
