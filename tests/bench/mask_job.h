/* One piece of work on one map, as each contender of the mask benchmark sees it. */
#ifndef TESTS_BENCH_MASK_JOB_H
#define TESTS_BENCH_MASK_JOB_H

#include <maskcast/edit.h>
#include <maskcast/query.h>

enum {
    BOX_W = 16,
    BOX_H = 32
};

/* The calls that are also timed in another build of the library. */
#define MASK_CALLS(EACH)                                                                           \
    EACH(mc_mask_from_bytes)                                                                       \
    EACH(mc_mask_destroy)                                                                          \
    EACH(mc_mask_assign)                                                                           \
    EACH(mc_mask_hash)                                                                             \
    EACH(mc_mask_overlaps_rect)                                                                    \
    EACH(mc_mask_sweep_down)                                                                       \
    EACH(mc_mask_sweep_up)                                                                         \
    EACH(mc_mask_sweep_left)                                                                       \
    EACH(mc_mask_sweep_right)                                                                      \
    EACH(mc_mask_draw)                                                                             \
    EACH(mc_mask_erase)                                                                            \
    EACH(mc_mask_fill_rect)                                                                        \
    EACH(mc_mask_carve_circle)
#define MASK_DECLARE(name) __typeof__(name) *(name);

typedef struct mask_calls {
    MASK_CALLS(MASK_DECLARE)
} mask_calls;

typedef struct job {
    int32_t w, h;
    mask_calls calls;
    mc_mask *mask, *scratch, *sprite, *steel;
    uint8_t *bytes; /**< a byte a pixel, with rows `pitch` apart */
    ptrdiff_t pitch;
    struct peers *peers;
    /** Where each call starts and, for a ray at any angle, ends. Along an axis, the first half of
     *  the calls go by `step` and the second half against it. */
    mc_point *starts, *ends;
    int32_t count, limit;
    int32_t size; /**< the width of the sprite, if it is a disc */
    mc_point step;
} job;

static inline uint64_t digest_point(int32_t x, int32_t y)
{
    return (uint64_t)y * 65537 + (uint64_t)x + 1;
}

/* Each takes a job. Those with the same last word must give the same answer. */
uint64_t ours_run(void *context);
uint64_t bytes_run(void *context);
uint64_t ours_ray(void *context);
uint64_t bytes_ray(void *context);
uint64_t ours_box(void *context);
uint64_t bytes_box(void *context);
uint64_t ours_sweep(void *context);
uint64_t bytes_sweep(void *context);
uint64_t ours_overlap(void *context);
uint64_t pygame_overlap(void *context);
uint64_t ours_area(void *context);
uint64_t pygame_area(void *context);
uint64_t ours_regions(void *context);
uint64_t leptonica_regions(void *context);

/* These edit a scratch copy, which a reset restores; the two copies are compared afterwards. */
uint64_t ours_draw(void *context);
uint64_t uncounted_draw(void *context);
uint64_t pygame_draw(void *context);
uint64_t loop_draw(void *context);
uint64_t ours_erase(void *context);
uint64_t uncounted_erase(void *context);
uint64_t ours_carve(void *context);
uint64_t pygame_erase(void *context);
uint64_t loop_erase(void *context);
uint64_t ours_erase_sparing(void *context);
uint64_t uncounted_erase_sparing(void *context);
uint64_t ours_carve_sparing(void *context);
uint64_t loop_erase_sparing(void *context);
uint64_t ours_fill(void *context);
uint64_t uncounted_fill(void *context);
uint64_t loop_fill(void *context);
uint64_t ours_dilate(void *context);
uint64_t leptonica_dilate(void *context);
void ours_reset(void *context);
void bitmask_reset(void *context);
bool bitmask_agrees(const job *j);
bool leptonica_agrees(const job *j);

/** Gives the peers that are installed their own copies of the map, and then of each sprite. */
void peers_open(job *j);
void peers_take_sprite(job *j);
void peers_close(job *j);
bool pygame_is_here(const job *j);
bool leptonica_is_here(const job *j);

/** The same job for the build that MASKCAST_BASELINE names, which has copies of the masks. */
bool baseline_is_here(const job *j);
job baseline_job(const job *j);

#endif
