/* The solid rule and the colours with roles, as the settings give them; and their warnings. */
#include "level/level.h"
#include "mask/layout.h"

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

static mc_status rule_add_colours(mc__rule *rule, const mc_setting *setting, uint32_t traits,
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

static uint32_t rule_role_traits(const char *key)
{
    static const uint32_t traits[] = {
        MC_ONE_WAY, MC_HAZARD, MC_SOLID | MC_STEEL, MC_SOLID | MC_SPRING, MC_TRAIT_SPAWN,
        MC_GOAL,    MC_ITEM};
    return traits[mc__word_find(mc__word_of(key), "one_way|hazard|steel|spring|spawn|goal|item")];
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
    const mc_setting *setting;
    for (int32_t i = 0, sensor = 0; status == MC_OK && (setting = mc_settings_at(settings, i));
         i++) {
        uint32_t traits = 0;
        if (strcmp(setting->section, "colours") == 0)
            traits = rule_role_traits(setting->key);
        else if (strcmp(setting->section, "sensors") == 0)
            traits = MC_SENSOR(sensor++);
        else if (mc__word_find(mc__word_of(setting->key), "solid|empty") < 0)
            continue;
        status = rule_add_colours(rule, setting, traits, allocator, error);
    }
    return status;
}

static int64_t rule_count(const mc__painting *painting, uint32_t trait)
{
    return painting->counts[mc__lowest_bit(trait)];
}

static int rule_percent(int64_t part, int64_t whole)
{
    return (int)((part * 100 + whole / 2) / whole);
}

static bool rule_top_is_solid(const mc_mask *terrain)
{
    int32_t solid = 0;
    for (int32_t x = 0; x < terrain->width; x++)
        solid += (int32_t)(mc__band(terrain, 0)[x] & 1);
    return solid * 2 > terrain->width;
}

static mc_status rule_warn_of_transparency(const mc__painting *painting, int64_t plain,
                                           mc_level *level)
{
    mc_rect map = mc__whole(painting->layers[0]);
    int64_t transparent = rule_count(painting, MC_TRAIT_TRANSPARENT);
    int64_t white = rule_count(painting, MC_TRAIT_WHITE);
    mc_status status = MC_OK;
    if (white > 0 && white * 100 >= (plain - transparent) * 99)
        status = mc__findings_add(&level->findings, level, "white-on-transparent", map, 1,
                                  "the opaque part is white, and was taken as solid; if the "
                                  "transparent part is the terrain use --solid transparent, and "
                                  "otherwise --solid opaque");
    if (status == MC_OK && transparent * 100 < plain)
        status = mc__findings_add(&level->findings, level, "stray-transparency", map, 1,
                                  "only %ld of %ld pixels are transparent, so all the rest were "
                                  "taken as solid; use --solid dark or --solid light to go by "
                                  "colour, or --solid opaque to confirm",
                                  (long)transparent, (long)plain);
    return status;
}

static mc_status rule_warn_of_colours(const mc__painting *painting, int64_t all, int64_t plain,
                                      mc_level *level)
{
    const mc__rule *rule = &painting->rule;
    mc_rect map = mc__whole(painting->layers[0]);
    int64_t midtones = rule_count(painting, MC_TRAIT_MIDTONE);
    int64_t solid = rule_count(painting, MC_SOLID);
    int64_t judged = plain - rule_count(painting, MC_TRAIT_MAGENTA);
    mc_status status = MC_OK;
    if (midtones * 20 > judged)
        status = mc__findings_add(&level->findings, level, "not-two-colour", map, 1,
                                  "%d%% of the pixels%s are neither near black nor near white, and "
                                  "the dark ones were taken as solid; name the background with "
                                  "--empty RRGGBB or the terrain with --solid RRGGBB, or use "
                                  "--solid dark to confirm",
                                  rule_percent(midtones, judged),
                                  judged < plain ? ", magenta aside," : "");
    if (status != MC_OK || solid * 4 <= all * 3 || !rule_top_is_solid(painting->layers[0]))
        return status;
    char other[8] = "light", same[8] = "dark";
    if (rule->kind == MC_RULE_AUTO_TWO_COLOURS && strcmp(painting->rule_name, "dark") != 0) {
        (void)snprintf(other, sizeof other, "%06x", (unsigned)rule->empty_colour & 0xffffffU);
        (void)snprintf(same, sizeof same, "%06x", (unsigned)rule->solid_colour & 0xffffffU);
    }
    return mc__findings_add(&level->findings, level, "maybe-inverted", map, 1,
                            "%d%% of the map is solid, and so is most of its top row; if that is "
                            "the air use --solid %s, and otherwise --solid %s",
                            rule_percent(solid, all), other, same);
}

static mc_status rule_warn_of_pixels(const mc__painting *painting, const mc_pixels *pixels,
                                     uint32_t trait, mc_level *level)
{
    int32_t count = (int32_t)rule_count(painting, trait), scale = painting->scale;
    mc_rect run = painting->first_runs[mc__lowest_bit(trait)];
    if (count == 0)
        return MC_OK;
    uint32_t colour = mc__pixel_at(pixels, run.x, run.y);
    mc_rect rect = {run.x * scale, run.y * scale, run.w * scale, scale};
    const char *subject = count == 1 ? "pixel is" : "pixels are";
    if (trait == MC_TRAIT_FAINT)
        return mc__findings_add(&level->findings, level, "faint-alpha", rect, count,
                                "%ld %s faint, which under alpha 128 counts as transparent; the "
                                "first, at %ld,%ld, has alpha %d",
                                (long)count, subject, (long)rect.x, (long)rect.y,
                                (int)(colour >> 24));
    const mc__swatch *swatch = mc__rule_match(&painting->rule, colour & 0xffffffU);
    return mc__findings_add(&level->findings, level, "near-miss-colour", rect, count,
                            "%ld %s a shade off a named colour, and only exact colours count; the "
                            "first, at %ld,%ld, is %06x where %s is %06x",
                            (long)count, subject, (long)rect.x, (long)rect.y,
                            (unsigned)colour & 0xffffffU, swatch->key, (unsigned)swatch->colour);
}

mc_status mc__painting_warn(const mc__painting *painting, const mc_pixels *pixels, mc_level *level)
{
    int64_t all = (int64_t)pixels->width * pixels->height;
    int64_t plain = all - rule_count(painting, MC_TRAIT_ROLE);
    mc_status status = MC_OK;
    if (painting->rule.kind == MC_RULE_AUTO_OPAQUE)
        status = rule_warn_of_transparency(painting, plain, level);
    else if (painting->rule.kind > MC_RULE_AUTO_OPAQUE)
        status = rule_warn_of_colours(painting, all, plain, level);
    if (status == MC_OK && rule_count(painting, MC_SOLID) == 0)
        status = mc__findings_add(&level->findings, level, "nothing-solid",
                                  mc__whole(painting->layers[0]), 1,
                                  "no pixel is solid by the rule '%s'; name the terrain with "
                                  "--solid, or the background with --empty",
                                  painting->rule_name);
    if (status == MC_OK)
        status = rule_warn_of_pixels(painting, pixels, MC_TRAIT_FAINT, level);
    if (status == MC_OK)
        status = rule_warn_of_pixels(painting, pixels, MC_TRAIT_NEAR_MISS, level);
    return status;
}
