#include "level/rule.h"

enum {
    RULE_SHADE = 8 /* how far each channel of a near miss may be off */
};

static uint32_t rule_channel(uint32_t colour, int32_t channel)
{
    return colour >> (channel * 8) & 255;
}

static bool rule_is_close(uint32_t a, uint32_t b)
{
    for (int32_t c = 0; c < 3; c++) {
        if (mc__abs((int32_t)rule_channel(a, c) - (int32_t)rule_channel(b, c)) > RULE_SHADE)
            return false;
    }
    return true;
}

const mc__swatch *mc__rule_match(const mc__rule *rule, uint32_t colour)
{
    const mc__swatch *best = NULL;
    uint64_t candidates = UINT64_MAX;
    for (int32_t c = 0; c < 3; c++)
        candidates &= rule->close[c][rule_channel(colour, c)];
    for (; candidates; candidates &= candidates - 1) {
        for (int32_t i = mc__lowest_bit(candidates); i < rule->swatch_count; i += 64) {
            const mc__swatch *swatch = &rule->swatches[i];
            if (swatch->colour == colour && swatch->traits)
                return swatch;
            if (swatch->colour == colour || (!best && rule_is_close(swatch->colour, colour)))
                best = swatch;
        }
    }
    return best;
}

static mc_status rule_add_colours(mc__rule *rule, const mc_setting *setting, uint64_t traits,
                                  const mc_allocator *allocator, mc_error *error)
{
    mc__word list = mc__word_of(setting->value), piece;
    uint32_t colour;
    while (mc__word_next(&list, ',', &piece) && mc__value_colour(piece, &colour)) {
        const mc__swatch *other = mc__rule_match(rule, colour);
        if (other && other->colour == colour && other->traits && traits && other->traits != traits)
            return MC_FAIL(error, MC_ERROR_ARGUMENT, "the colour %06x has two roles, %s and %s",
                           (unsigned)colour, other->key, setting->key);
        mc__swatch *swatches = mc__grow(allocator, rule->swatches, &rule->swatch_capacity,
                                        rule->swatch_count + 1, sizeof *swatches);
        if (!swatches)
            return MC_ERROR_MEMORY;
        rule->swatches = swatches;
        for (int32_t c = 0; c < 3; c++) {
            int32_t middle = (int32_t)rule_channel(colour, c);
            for (int32_t value = middle - RULE_SHADE; value <= middle + RULE_SHADE; value++)
                rule->close[c][mc__clamp(value, 0, 255)] |= (uint64_t)1
                                                            << (rule->swatch_count & 63);
        }
        swatches[rule->swatch_count++] = (mc__swatch){colour, traits, setting->key};
    }
    return MC_OK;
}

/* `floor` is what ice, belts and materials are besides: solid, unless seen from above. */
static uint64_t rule_role_traits(const char *key, uint64_t floor)
{
    const uint64_t traits[] = {MC_ONE_WAY,
                               MC_HAZARD,
                               MC_SOLID | MC_STEEL,
                               MC_SOLID | MC_SPRING,
                               MC_TRAIT_SPAWN,
                               MC_GOAL,
                               MC_ITEM,
                               MC_LADDER,
                               MC_WATER,
                               MC_ICE | floor,
                               MC_BELT_LEFT | floor,
                               MC_BELT_RIGHT | floor};
    return traits[mc__word_find(
        mc__word_of(key),
        "one_way|hazard|steel|spring|spawn|goal|item|ladder|water|ice|belt_left|belt_right")];
}

mc_status mc__rule_read(mc__rule *rule, const mc_settings *settings, const mc_allocator *allocator,
                        mc_error *error)
{
    rule->kind =
        mc__word_find(mc__word_of(mc__settings_value(settings, "image", "solid")), MC_SOLID_RULES);
    if (mc__settings_value(settings, "image", "empty")[0])
        rule->kind = MC_RULE_UNLISTED;
    else if (rule->kind < 0)
        rule->kind = MC_RULE_LISTED;

    mc_status status = MC_OK;
    uint64_t floor =
        mc__settings_number(settings, "actor", "style") == MC_STYLE_TOPDOWN ? 0 : MC_SOLID;
    const mc_setting *setting;
    for (int32_t i = 0, sensor = 0; status == MC_OK && (setting = mc_settings_at(settings, i));
         i++) {
        uint64_t traits = 0;
        if (strcmp(setting->section, "colours") == 0)
            traits = rule_role_traits(setting->key, floor);
        else if (strcmp(setting->section, "sensors") == 0)
            traits = MC_SENSOR(sensor++) |
                     (mc__settings_lists(settings, "level", "materials", setting->key) ? floor : 0);
        else if (strcmp(setting->section, "image") != 0 ||
                 mc__word_find(mc__word_of(setting->key), "solid|empty") < 0)
            continue;
        status = rule_add_colours(rule, setting, traits, allocator, error);
    }
    return status;
}
