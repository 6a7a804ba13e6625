/* The solid rule and the colours with roles, as the settings give them. */
#ifndef MC_RULE_H
#define MC_RULE_H

#include "base/bits.h"
#include "level/keys.h"

/* A pixel's traits are its categories and these bits above them. */
#define MC_TRAIT_SPAWN ((uint64_t)1 << 32)
#define MC_TRAIT_FAINT ((uint64_t)1 << 33)
#define MC_TRAIT_NEAR_MISS ((uint64_t)1 << 34)
#define MC_TRAIT_MIDTONE ((uint64_t)1 << 35)
#define MC_TRAIT_WHITE ((uint64_t)1 << 36)
#define MC_TRAIT_TRANSPARENT ((uint64_t)1 << 37)
#define MC_TRAIT_MAGENTA ((uint64_t)1 << 38)
#define MC_TRAIT_ROLE ((uint64_t)1 << 39)
#define MC_TRAITS 40

/** A colour that a setting names. Without traits, it is one that `solid` or `empty` lists. */
typedef struct mc__swatch {
    uint32_t colour;
    uint64_t traits;
    const char *key;
} mc__swatch;

enum {
    MC_RULE_AUTO,
    MC_RULE_DARK,
    MC_RULE_LIGHT,
    MC_RULE_OPAQUE,
    MC_RULE_TRANSPARENT,
    MC_RULE_LISTED,
    MC_RULE_UNLISTED,
    /* What `auto` becomes, in the order in which it tries them. */
    MC_RULE_AUTO_OPAQUE,
    MC_RULE_AUTO_TWO_COLOURS,
    MC_RULE_AUTO_DARK
};

typedef struct mc__rule {
    int32_t kind;
    uint32_t solid_colour, empty_colour; /**< of MC_RULE_AUTO_TWO_COLOURS */
    mc__swatch *swatches;
    int32_t swatch_count, swatch_capacity;
    /** By channel and value, bit `index % 64` for each swatch that is a shade off at most. */
    uint64_t close[3][256];
} mc__rule;

/** Fills a zeroed rule, whose `swatches` the caller releases even after a failure. */
mc_status mc__rule_read(mc__rule *rule, const mc_settings *settings, const mc_allocator *allocator,
                        mc_error *error);
/** The swatch of this colour, roles first; else one that is a shade off; else NULL. */
const mc__swatch *mc__rule_match(const mc__rule *rule, uint32_t colour);

#endif
