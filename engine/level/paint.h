/* Sorting an image's pixels into layers, by the solid rule and the colours that have roles. */
#ifndef MC_PAINT_H
#define MC_PAINT_H

#include "level/rule.h"

#define MC_WORLD_LAYERS                                                                            \
    (MC_SOLID | MC_STEEL | MC_ONE_WAY | MC_HAZARD | MC_SPRING | MC_LADDER | MC_WATER | MC_ICE |    \
     MC_BELT_LEFT | MC_BELT_RIGHT | 0xffff0000U)
#define MC_PAINTED_LAYERS (MC_WORLD_LAYERS | MC_GOAL | MC_ITEM | MC_TRAIT_SPAWN)

#define MC_MAGENTA 0xff00ffU
#define MC_RULE_TEXT (MC_VALUE_TEXT + 16)

typedef struct mc__painting {
    mc__rule rule;
    char rule_name[MC_RULE_TEXT];
    int32_t scale;
    /** These go by a trait's bit. A layer that no pixel is in is NULL, save the terrain. */
    mc_mask *layers[MC_TRAITS];
    int64_t counts[MC_TRAITS];     /**< before scaling */
    mc_rect first_runs[MC_TRAITS]; /**< of faint and near-miss pixels, before scaling */
} mc__painting;

/** Fills a zeroed painting with the layers in `wanted`. Clear it even after a failure. */
mc_status mc__painting_fill(mc__painting *painting, const mc_pixels *pixels,
                            const mc_settings *settings, uint64_t wanted,
                            const mc_allocator *allocator, mc_error *error);
void mc__painting_clear(mc__painting *painting, const mc_allocator *allocator);
/** Adds the solid rule's warnings, faint alpha and near misses to the level's findings. */
mc_status mc__painting_warn(const mc__painting *painting, const mc_pixels *pixels, mc_level *level);

/** A pixel as 0xAARRGGBB. */
static inline uint32_t mc__pixel_colour(const uint8_t *pixel, int32_t channels,
                                        const uint8_t *palette)
{
    if (palette) {
        pixel = palette + (size_t)pixel[0] * 4;
        channels = 4;
    }
    uint32_t alpha = channels % 2 ? 255 : pixel[channels - 1];
    if (channels < 3)
        return alpha << 24 | pixel[0] * 0x010101U;
    return alpha << 24 | (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static inline uint32_t mc__pixel_at(const mc_pixels *pixels, int32_t x, int32_t y)
{
    const uint8_t *row = pixels->bytes + y * pixels->stride;
    return mc__pixel_colour(row + (size_t)x * (size_t)pixels->channels, pixels->channels,
                            pixels->palette);
}

/** In thousandths. */
static inline uint32_t mc__luma(uint32_t colour)
{
    return 299 * (colour >> 16 & 255) + 587 * (colour >> 8 & 255) + 114 * (colour & 255);
}

#endif
