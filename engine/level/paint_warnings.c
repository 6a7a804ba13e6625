/* Warnings of a picture that may not have been read as its painter meant. */
#include "level/level.h"
#include "mask/layout.h"

static int64_t warn_count(const mc__painting *painting, uint64_t trait)
{
    return painting->counts[mc__lowest_bit(trait)];
}

static int warn_percent(int64_t part, int64_t whole)
{
    return (int)((part * 100 + whole / 2) / whole);
}

static bool warn_top_is_solid(const mc_mask *terrain)
{
    int32_t solid = 0;
    for (int32_t x = 0; x < terrain->width; x++)
        solid += (int32_t)(mc__band(terrain, 0)[x] & 1);
    return solid * 2 > terrain->width;
}

/* The colour that fills most of the top row, if one does: it outlasts all the others together. */
static uint32_t warn_top_colour(const mc_pixels *pixels)
{
    uint32_t leader = 0;
    for (int32_t x = 0, lead = 0; x < pixels->width; x++) {
        uint32_t colour = mc__pixel_at(pixels, x, 0) & 0xffffffU;
        leader = lead == 0 ? colour : leader;
        lead += colour == leader ? 1 : -1;
    }
    return leader;
}

static mc_status warn_of_transparency(const mc__painting *painting, int64_t plain, mc_level *level)
{
    mc_rect map = mc__whole(painting->layers[0]);
    int64_t transparent = warn_count(painting, MC_TRAIT_TRANSPARENT);
    int64_t white = warn_count(painting, MC_TRAIT_WHITE);
    mc_status status = MC_OK;
    if (white > 0 && white * 100 >= (plain - transparent) * 99)
        status = mc__findings_add(&level->findings, level, "white-on-transparent", map, 1,
                                  "the opaque part is white, and was taken as solid; if the "
                                  "transparent part is the terrain use --solid transparent, and "
                                  "otherwise --solid opaque");
    if (status == MC_OK && transparent * 100 < plain)
        status = mc__findings_add(&level->findings, level, "stray-transparency", map, 1,
                                  "only %ld of %ld pixels are transparent, so all the rest were "
                                  "taken as solid; name the background with --empty RRGGBB, use "
                                  "--solid dark or light, or use --solid opaque to confirm",
                                  (long)transparent, (long)plain);
    return status;
}

static mc_status warn_of_colours(const mc__painting *painting, const mc_pixels *pixels, int64_t all,
                                 int64_t plain, mc_level *level)
{
    const mc__rule *rule = &painting->rule;
    mc_rect map = mc__whole(painting->layers[0]);
    int64_t midtones = warn_count(painting, MC_TRAIT_MIDTONE);
    int64_t solid = warn_count(painting, MC_SOLID);
    int64_t judged = plain - warn_count(painting, MC_TRAIT_MAGENTA);
    mc_status status = MC_OK;
    if (midtones * 20 > judged)
        status = mc__findings_add(&level->findings, level, "not-two-colour", map, 1,
                                  "%d%% of the pixels%s are neither near black nor near white, and "
                                  "the dark ones were taken as solid; name the background with "
                                  "--empty RRGGBB or the terrain with --solid RRGGBB, or use "
                                  "--solid dark to confirm",
                                  warn_percent(midtones, judged),
                                  judged < plain ? ", magenta aside," : "");
    if (status != MC_OK || solid * 4 <= all * 3 || !warn_top_is_solid(painting->layers[0]))
        return status;
    char other[16] = "--solid light", same[8] = "dark";
    int64_t light =
        judged - solid + warn_count(painting, MC_STEEL) + warn_count(painting, MC_SPRING);
    if (rule->kind == MC_RULE_AUTO_TWO_COLOURS && strcmp(painting->rule_name, "dark") != 0) {
        (void)snprintf(other, sizeof other, "--solid %06x",
                       (unsigned)rule->empty_colour & 0xffffffU);
        (void)snprintf(same, sizeof same, "%06x", (unsigned)rule->solid_colour & 0xffffffU);
    } else if (rule->kind == MC_RULE_AUTO_DARK && light * 100 < all) {
        /* Red or blue on black is dark too, so next to nothing would be solid by `light`. */
        (void)snprintf(other, sizeof other, "--empty %06x", (unsigned)warn_top_colour(pixels));
    }
    return mc__findings_add(&level->findings, level, "maybe-inverted", map, 1,
                            "%d%% of the map is solid, and so is most of its top row; if that is "
                            "the air use %s, and otherwise --solid %s",
                            warn_percent(solid, all), other, same);
}

static mc_status warn_of_pixels(const mc__painting *painting, const mc_pixels *pixels,
                                uint64_t trait, mc_level *level)
{
    int32_t count = (int32_t)warn_count(painting, trait), scale = painting->scale;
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
    int64_t plain = all - warn_count(painting, MC_TRAIT_ROLE);
    mc_status status = MC_OK;
    if (painting->rule.kind == MC_RULE_AUTO_OPAQUE)
        status = warn_of_transparency(painting, plain, level);
    else if (painting->rule.kind > MC_RULE_AUTO_OPAQUE)
        status = warn_of_colours(painting, pixels, all, plain, level);
    if (status == MC_OK && warn_count(painting, MC_SOLID) == 0)
        status = mc__findings_add(&level->findings, level, "nothing-solid",
                                  mc__whole(painting->layers[0]), 1,
                                  "no pixel is solid by the rule '%s'; name the terrain with "
                                  "--solid, or the background with --empty",
                                  painting->rule_name);
    if (status == MC_OK)
        status = warn_of_pixels(painting, pixels, MC_TRAIT_FAINT, level);
    if (status == MC_OK)
        status = warn_of_pixels(painting, pixels, MC_TRAIT_NEAR_MISS, level);
    return status;
}
