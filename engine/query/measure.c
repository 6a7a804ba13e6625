/* Counts, bounds and centroids. */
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
        sum_y += in_band * band * 64 + mc__row_sum(mask->kernels, words, mask->width);
    }
    if (total && centroid)
        *centroid = (mc_point){(int32_t)(sum_x / total), (int32_t)(sum_y / total)};
    return total != 0;
}
