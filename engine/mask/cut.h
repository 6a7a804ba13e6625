/* A short cut past the brush for the commonest edit: a small crater, with nothing to spare.
 * It is only for a mask whose kernels say `avx2`; without vectors, the brush is as quick. */
#ifndef MC_CUT_H
#define MC_CUT_H

#include "mask/kernels.h"
#include "mask/layout.h"

#if MC_KERNELS_X86
#define MC_CUT_SPRITE 128
#define MC_CUT_RADIUS 63

/** mc_mask_erase, for another mask that is at most MC_CUT_SPRITE wide. */
int64_t mc__cut_sprite(mc_mask *mask, const mc_mask *sprite, int32_t x, int32_t y,
                       mc_rect *changed);

/** mc_mask_carve_circle, for a radius from 0 to MC_CUT_RADIUS. */
int64_t mc__cut_disc(mc_mask *mask, int32_t x, int32_t y, int32_t radius, mc_rect *changed);
#endif

#endif
