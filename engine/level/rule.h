/* The solid rule and the colours with roles, as the settings give them. */
#ifndef MC_RULE_H
#define MC_RULE_H

#include "base/bits.h"
#include "level/keys.h"

/* A pixel's traits are its categories and these bits, which no category uses. */
#define MC_TRAIT_SPAWN 0x0080U
#define MC_TRAIT_FAINT 0x0100U
#define MC_TRAIT_NEAR_MISS 0x0200U
#define MC_TRAIT_MIDTONE 0x0400U
#define MC_TRAIT_WHITE 0x0800U
#define MC_TRAIT_TRANSPARENT 0x1000U
#define MC_TRAIT_MAGENTA 0x2000U
#define MC_TRAIT_ROLE 0x4000U
#define MC_TRAITS 32

/** A colour that a setting names. Without traits, it is one that `solid` or `empty` lists. */
typedef struct mc__swatch {
    uint32_t colour, traits;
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
