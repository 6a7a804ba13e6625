/* The kernels for NEON, which every 64-bit ARM processor has: two columns at a time. */
#include "mask/kernels_plain.h"

#if MC_KERNELS_NEON
#include <arm_neon.h>

/* A negative count shifts to the right, and a shift by 64 gives zero. */
static inline uint64x2_t neon_join(uint64x2_t upper, uint64x2_t lower, int32_t shift)
{
    return vshlq_u64(upper, vdupq_n_s64(-shift)) | vshlq_u64(lower, vdupq_n_s64(64 - shift));
}

static inline uint64x2_t neon_shared(const uint64_t *upper, ptrdiff_t stride, int32_t shift,
                                     const uint64_t *other)
{
    return neon_join(vld1q_u64(upper), vld1q_u64(upper + stride), shift) & vld1q_u64(other);
}

static inline uint64_t neon_or_lanes(uint64x2_t lanes)
{
    return vgetq_lane_u64(lanes, 0) | vgetq_lane_u64(lanes, 1);
}

static inline uint64x2_t neon_add_counts(uint64x2_t total, uint64x2_t first, uint64x2_t second)
{
    uint8x16_t bytes =
        vcntq_u8(vreinterpretq_u8_u64(first)) + vcntq_u8(vreinterpretq_u8_u64(second));
    return vpadalq_u32(total, vpaddlq_u16(vpaddlq_u8(bytes)));
}

static inline uint64_t neon_gather(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                   int32_t shift)
{
    if (count < 4)
        return mc__plain_gather(upper, stride, count, shift);
    /* An OR does not mind seeing a column twice, so the last four overlap the others. */
    const uint64_t *lower = upper + stride;
    uint64x2_t first = vld1q_u64(upper + count - 4) | vld1q_u64(upper + count - 2);
    uint64x2_t second = vld1q_u64(lower + count - 4) | vld1q_u64(lower + count - 2);
    for (ptrdiff_t i = 0; i < count - 4; i += 4) {
        first |= vld1q_u64(upper + i) | vld1q_u64(upper + i + 2);
        second |= vld1q_u64(lower + i) | vld1q_u64(lower + i + 2);
    }
    return neon_or_lanes(neon_join(first, second, shift));
}

static bool neon_any(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                     int32_t height)
{
    return neon_gather(upper, stride, count, shift) << (64 - height) != 0;
}

static bool neon_overlaps(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                          const uint64_t *other)
{
    uint64x2_t shared = vdupq_n_u64(0);
    for (ptrdiff_t i = 0; i < count; i += 4)
        shared |= neon_shared(upper + i, stride, shift, other + i) |
                  neon_shared(upper + i + 2, stride, shift, other + i + 2);
    return neon_or_lanes(shared) != 0;
}

static int64_t neon_area(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                         const uint64_t *other)
{
    uint64x2_t total = vdupq_n_u64(0);
    for (ptrdiff_t i = 0; i < count; i += 4)
        total = neon_add_counts(total, neon_shared(upper + i, stride, shift, other + i),
                                neon_shared(upper + i + 2, stride, shift, other + i + 2));
    return (int64_t)vaddvq_u64(total);
}

static int64_t neon_count(const uint64_t *words, int32_t count, uint64_t rows)
{
    uint64x2_t total = vdupq_n_u64(0), wanted = vdupq_n_u64(rows);
    int32_t i = 0;
    for (; i + 4 <= count; i += 4)
        total = neon_add_counts(total, vld1q_u64(words + i) & wanted,
                                vld1q_u64(words + i + 2) & wanted);
    return (int64_t)vaddvq_u64(total) + mc__plain_count(words + i, count - i, rows);
}

const mc__kernels *mc__kernels_neon(void)
{
    static const mc__kernels set = {
        .name = "NEON",
        .gather = neon_gather,
        .any = neon_any,
        .row = mc__plain_row,
        .columns = mc__plain_columns,
        .overlaps = neon_overlaps,
        .area = neon_area,
        .count = neon_count,
        .paint = mc__plain_paint,
        .mark = mc__plain_mark,
        .spread_sideways = mc__plain_spread_sideways,
        .spread_upright = mc__plain_spread_upright,
    };
    return &set;
}
#endif
