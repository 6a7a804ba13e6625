#include "mask/kernels_plain.h"

/* GCC for Windows keeps wide registers on a stack that it has not aligned for them (its bug 54412).
 * That is safe only where the assembler makes every such move an unaligned one, and the build then
 * defines MC_UNALIGNED_VECTOR_MOVES. */
#if defined(_WIN32) && !defined(__clang__) && !defined(MC_UNALIGNED_VECTOR_MOVES)
#define KERNELS_CAN_SPILL false
#else
#define KERNELS_CAN_SPILL true
#endif

int32_t mc__kernel_sets(const mc__kernels *sets[MC_MAX_KERNEL_SETS])
{
    static const mc__kernels plain = {
        .name = "plain C",
        .gather = mc__plain_gather,
        .any = mc__plain_any,
        .row = mc__plain_row,
        .columns = mc__plain_columns,
        .overlaps = mc__plain_overlaps,
        .area = mc__plain_area,
        .count = mc__plain_count,
        .paint = mc__plain_paint,
        .mark = mc__plain_mark,
        .spread_sideways = mc__plain_spread_sideways,
        .spread_upright = mc__plain_spread_upright,
    };
    int32_t count = 0;
    sets[count++] = &plain;
#if MC_KERNELS_NEON
    sets[count++] = mc__kernels_neon();
#elif MC_KERNELS_X86
    sets[count++] = mc__kernels_sse2();
    /* The compiler's runtime asks the processor once, and checks that the system saves the wide
     * registers. It may not have run yet if the caller is a static constructor. */
    __builtin_cpu_init();
    if (!KERNELS_CAN_SPILL || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return count;
    sets[count++] = mc__kernels_avx2();
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq"))
        sets[count++] = mc__kernels_avx512();
#endif
    return count;
}
