/* The inner loops, in one table for each instruction set. A mask picks its table when it is made.
 *
 * Most kernels read `count` columns (at least 1) of 64 rows that need not start at a band's top:
 *
 *     column i = mc__join_rows(upper[i], upper[i + stride], shift)
 *
 * A stride of 0 keeps the reads in one band. A kernel may round `count` up to a multiple of 8 when
 * it reads, which is what a mask's padding is for. */
#ifndef MC_KERNELS_H
#define MC_KERNELS_H

#include "base/bits.h"

#include <stddef.h>

#if MC_EXTENSIONS && defined(__x86_64__)
#define MC_KERNELS_X86 1
#else
#define MC_KERNELS_X86 0
#endif

#if MC_EXTENSIONS && defined(__aarch64__) && defined(__ARM_NEON)
#define MC_KERNELS_NEON 1
#else
#define MC_KERNELS_NEON 0
#endif

struct mc__brush;
struct mc__stroke;

typedef struct mc__kernels {
    const char *name;
    bool avx2; /**< the set needs AVX2, so MC_AVX2 functions can run too */
    /** The OR of the columns. */
    uint64_t (*gather)(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift);
    /** Whether that OR has solid in its first `height` rows, from 1 to 64. */
    bool (*any)(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                int32_t height);
    /** One row of 64 words, a bit for each. A mask has room for this read from any word. */
    uint64_t (*row)(const uint64_t *words, int32_t row);
    /** A bit for each of up to 64 columns: whether it has any of `rows`. Later bits are junk. */
    uint64_t (*columns)(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                        uint64_t rows);
    /** Whether the columns share pixels with `other`, and how many. Either they or `other` must be
     *  zero from `count` up to the next multiple of 8. */
    bool (*overlaps)(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                     const uint64_t *other);
    int64_t (*area)(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                    const uint64_t *other);
    /** How many of `rows` are set in the words. */
    int64_t (*count)(const uint64_t *words, int32_t count, uint64_t rows);
    /** Paints a stroke and keeps the summaries exact; see stroke.h. */
    void (*paint)(struct mc__brush *brush, const struct mc__stroke *stroke);
    /** Sets `bit` in `occupied` where the word is not zero, and clears it elsewhere. */
    void (*mark)(uint64_t *occupied, const uint64_t *words, int32_t count, uint64_t bit);
    /** ORs into each word the one `offset` columns away, as it was before the call. */
    void (*spread_sideways)(uint64_t *words, int32_t count, int32_t offset);
    /** Grows the words' solid by `up` and `down` rows, each at most MC_MAX_SPREAD. `above` holds
     *  the band above as it was before it grew, and is left holding these words likewise. */
    void (*spread_upright)(uint64_t *words, uint64_t *above, const uint64_t *below, int32_t count,
                           int32_t up, int32_t down);
} mc__kernels;

#define MC_MAX_SPREAD 31
#define MC_MAX_KERNEL_SETS 4

/** Lists the sets that this processor can run, from plain C to the fastest, and counts them. */
int32_t mc__kernel_sets(const mc__kernels *sets[MC_MAX_KERNEL_SETS]);

static inline const mc__kernels *mc__fastest_kernels(void)
{
    const mc__kernels *sets[MC_MAX_KERNEL_SETS];
    return sets[mc__kernel_sets(sets) - 1];
}

void mc__plain_paint(struct mc__brush *brush, const struct mc__stroke *stroke);
void mc__avx2_paint(struct mc__brush *brush, const struct mc__stroke *stroke);
void mc__avx512_paint(struct mc__brush *brush, const struct mc__stroke *stroke);

const mc__kernels *mc__kernels_sse2(void);
const mc__kernels *mc__kernels_avx2(void);
const mc__kernels *mc__kernels_avx512(void);
const mc__kernels *mc__kernels_neon(void);

#endif
