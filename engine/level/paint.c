/* Most pixels of a collision image equal the one above, so only those that differ are looked at.
 * Where a column enters or leaves a layer, one bit is set; a running XOR down each column then
 * fills in the rest:
 *
 *     changes  0 1 0 0 1 0 1 0
 *     pixels   0 1 1 1 0 0 1 1 */
#include "level/paint.h"

#include "mask/layout.h"

enum {
    PAINT_BLOCK = 16, /* pixels that are compared at once */
    PAINT_DARK = 128000
};

typedef struct paint_job {
    mc__painting *painting;
    const mc_pixels *pixels;
    const mc_allocator *allocator;
    uint64_t wanted;
    int32_t *changed;    /* the columns in which a row differs from the one above */
    uint64_t *traits;    /* of each column, in the row last seen */
    uint64_t table[256]; /* the traits of each value of a one-byte pixel */
} paint_job;

void mc_pixels_read_rgba(const mc_pixels *pixels, int32_t x, int32_t y, int32_t count,
                         uint8_t *rgba)
{
    for (int64_t column = x; column < (int64_t)x + count; column++, rgba += 4) {
        bool inside = column >= 0 && column < pixels->width && y >= 0 && y < pixels->height;
        uint32_t colour = inside ? mc__pixel_at(pixels, (int32_t)column, y) : 0;
        rgba[0] = (uint8_t)(colour >> 16);
        rgba[1] = (uint8_t)(colour >> 8);
        rgba[2] = (uint8_t)colour;
        rgba[3] = (uint8_t)(colour >> 24);
    }
}

static MC_ALWAYS_INLINE int32_t paint_compare(const uint8_t *row, const uint8_t *above,
                                              int32_t width, size_t channels, int32_t *changed)
{
    int32_t count = 0;
    for (int32_t left = 0; left < width; left += PAINT_BLOCK) {
        size_t at = (size_t)left * channels;
        uint64_t differs = width - left < PAINT_BLOCK;
        if (!differs) {
            for (size_t i = at; i < at + PAINT_BLOCK * channels; i += sizeof(uint64_t)) {
                uint64_t lower, upper;
                memcpy(&lower, row + i, sizeof lower);
                memcpy(&upper, above + i, sizeof upper);
                differs |= lower ^ upper;
            }
        }
        if (!differs)
            continue;
        for (int32_t x = left; x < mc__min(left + PAINT_BLOCK, width); x++, at += channels) {
            changed[count] = x;
            count += memcmp(row + at, above + at, channels) != 0;
        }
    }
    return count;
}

/* Fills `changed` for a row, and returns its length. */
static int32_t paint_find_changes(paint_job *job, int32_t y)
{
    const mc_pixels *pixels = job->pixels;
    if (y == 0) {
        for (int32_t x = 0; x < pixels->width; x++)
            job->changed[x] = x;
        return pixels->width;
    }
    const uint8_t *row = pixels->bytes + y * pixels->stride, *above = row - pixels->stride;
    switch (pixels->channels) {
    case 1:
        return paint_compare(row, above, pixels->width, 1, job->changed);
    case 2:
        return paint_compare(row, above, pixels->width, 2, job->changed);
    case 3:
        return paint_compare(row, above, pixels->width, 3, job->changed);
    default:
        return paint_compare(row, above, pixels->width, 4, job->changed);
    }
}

static bool paint_may_be_transparent(const mc_pixels *pixels)
{
    for (int32_t i = 0; pixels->palette && i < 256; i++) {
        if (pixels->palette[i * 4 + 3] < 128)
            return true;
    }
    return pixels->channels % 2 == 0;
}

static bool paint_is_darker(uint32_t a, uint32_t b)
{
    if (a == MC_MAGENTA || b == MC_MAGENTA)
        return b == MC_MAGENTA;
    return mc__luma(a) != mc__luma(b) ? mc__luma(a) < mc__luma(b) : a < b;
}

/* Settles which case of `auto` applies, reading no more of the image than that takes. */
static void paint_settle_rule(paint_job *job, mc__rule *rule)
{
    const mc_pixels *pixels = job->pixels;
    bool needs_all = paint_may_be_transparent(pixels);
    uint32_t seen[3] = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    int32_t colours = 0;
    for (int32_t y = 0; y < pixels->height && (needs_all || colours < 3); y++) {
        for (int32_t i = 0, count = paint_find_changes(job, y); i < count; i++) {
            uint32_t colour = mc__pixel_at(pixels, job->changed[i], y);
            if (colour >> 24 < 128) {
                rule->kind = MC_RULE_AUTO_OPAQUE;
                return;
            }
            colour &= 0xffffffU;
            if (colours == 3 || colour == seen[0] || colour == seen[1])
                continue;
            const mc__swatch *swatch = mc__rule_match(rule, colour);
            if (!swatch || swatch->colour != colour)
                seen[colours++] = colour;
        }
    }
    rule->kind = colours == 2 ? MC_RULE_AUTO_TWO_COLOURS : MC_RULE_AUTO_DARK;
    bool first = paint_is_darker(seen[0], seen[1]);
    rule->solid_colour = seen[!first];
    rule->empty_colour = seen[first];
}

/* The traits that the solid rule gives to an opaque colour without a role. */
static MC_ALWAYS_INLINE uint64_t paint_judge(const mc__rule *rule, uint32_t colour, bool listed)
{
    switch (rule->kind) {
    case MC_RULE_AUTO_OPAQUE:
        return MC_SOLID | (colour == 0xffffffU ? MC_TRAIT_WHITE : 0);
    case MC_RULE_AUTO_TWO_COLOURS:
        return colour == rule->solid_colour ? MC_SOLID : 0;
    case MC_RULE_AUTO_DARK:
        if (colour == MC_MAGENTA)
            return MC_TRAIT_MAGENTA;
        return (mc__luma(colour) < PAINT_DARK ? MC_SOLID : 0) |
               (mc__luma(colour) >= 32000 && mc__luma(colour) < 224000 ? MC_TRAIT_MIDTONE : 0);
    case MC_RULE_DARK:
    case MC_RULE_LIGHT:
        return (mc__luma(colour) < PAINT_DARK) == (rule->kind == MC_RULE_DARK) ? MC_SOLID : 0;
    case MC_RULE_LISTED:
    case MC_RULE_UNLISTED:
        return listed == (rule->kind == MC_RULE_LISTED) ? MC_SOLID : 0;
    default:
        return rule->kind == MC_RULE_OPAQUE ? MC_SOLID : 0;
    }
}

static MC_ALWAYS_INLINE uint64_t paint_traits(const mc__rule *rule, uint32_t colour)
{
    if (colour >> 24 < 128)
        return MC_TRAIT_TRANSPARENT | (colour >> 24 ? MC_TRAIT_FAINT : 0) |
               (rule->kind == MC_RULE_TRANSPARENT ? MC_SOLID : 0);
    colour &= 0xffffffU;
    const mc__swatch *swatch = rule->swatch_count ? mc__rule_match(rule, colour) : NULL;
    bool exact = swatch && swatch->colour == colour;
    if (exact && swatch->traits)
        return swatch->traits | MC_TRAIT_ROLE;
    return paint_judge(rule, colour, exact) | (swatch && !exact ? MC_TRAIT_NEAR_MISS : 0);
}

/* Notes that from row `y` down, column `x` has these traits. */
static mc_status paint_change(paint_job *job, int32_t x, int32_t y, uint64_t traits)
{
    mc__painting *painting = job->painting;
    int32_t rows = job->pixels->height - y;
    for (uint64_t flipped = traits ^ job->traits[x]; flipped; flipped &= flipped - 1) {
        int32_t bit = mc__lowest_bit(flipped);
        painting->counts[bit] += traits >> bit & 1 ? rows : -rows;
        if (!(job->wanted >> bit & 1))
            continue;
        mc_mask **layer = &painting->layers[bit];
        if (!*layer &&
            mc_mask_create(job->pixels->width, job->pixels->height, job->allocator, layer) != MC_OK)
            return MC_ERROR_MEMORY;
        mc__band(*layer, y >> 6)[x] |= (uint64_t)1 << (y & 63);
    }
    job->traits[x] = traits;
    return MC_OK;
}

static MC_ALWAYS_INLINE mc_status paint_row(paint_job *job, int32_t y, int32_t channels)
{
    const uint8_t *row = job->pixels->bytes + y * job->pixels->stride;
    const mc__rule *rule = &job->painting->rule;
    for (int32_t i = 0, count = paint_find_changes(job, y); i < count; i++) {
        int32_t x = job->changed[i];
        const uint8_t *pixel = row + (size_t)x * (size_t)channels;
        uint64_t traits = channels == 1
                              ? job->table[*pixel]
                              : paint_traits(rule, mc__pixel_colour(pixel, channels, NULL));
        if (traits != job->traits[x] && paint_change(job, x, y, traits) != MC_OK)
            return MC_ERROR_MEMORY;
    }
    return MC_OK;
}

static void paint_note_first_run(paint_job *job, int32_t y, uint64_t trait)
{
    mc_rect *run = &job->painting->first_runs[mc__lowest_bit(trait)];
    if (run->h || job->painting->counts[mc__lowest_bit(trait)] == 0)
        return;
    *run = (mc_rect){0, y, 0, 1};
    while (!(job->traits[run->x] & trait))
        run->x++;
    while (run->x + run->w < job->pixels->width && job->traits[run->x + run->w] & trait)
        run->w++;
}

static mc_status paint_rows(paint_job *job)
{
    const mc_pixels *pixels = job->pixels;
    for (int32_t value = 0; pixels->channels == 1 && value < 256; value++)
        job->table[value] = paint_traits(
            &job->painting->rule, mc__pixel_colour(&(uint8_t){(uint8_t)value}, 1, pixels->palette));
    for (int32_t y = 0; y < pixels->height; y++) {
        mc_status status = pixels->channels == 1   ? paint_row(job, y, 1)
                           : pixels->channels == 4 ? paint_row(job, y, 4)
                                                   : paint_row(job, y, pixels->channels);
        if (status != MC_OK)
            return status;
        paint_note_first_run(job, y, MC_TRAIT_FAINT);
        paint_note_first_run(job, y, MC_TRAIT_NEAR_MISS);
    }
    return MC_OK;
}

static void paint_fill_columns(mc_mask *layer)
{
    for (int32_t band = 0; band < layer->bands; band++) {
        uint64_t *words = mc__band(layer, band), rows = mc__rows_between(band, 0, layer->height);
        const uint64_t *above = mc__band(layer, band - 1);
        for (int32_t x = 0, width = layer->width; x < width; x++) {
            uint64_t word = words[x] ^ above[x] >> 63;
            for (int32_t shift = 1; shift < 64; shift *= 2)
                word ^= word << shift;
            words[x] = word & rows;
        }
    }
}

/* Replaces a layer of changes with one that is `scale` times as large. */
static mc_status paint_enlarge(mc_mask **layer, int32_t scale, const mc_allocator *allocator)
{
    mc_mask *source = *layer, *large;
    mc_status status =
        mc_mask_create(source->width * scale, source->height * scale, allocator, &large);
    if (status != MC_OK)
        return status;
    for (int32_t band = 0; band < source->bands; band++) {
        for (int32_t x = 0; x < source->width; x++) {
            for (uint64_t word = mc__band(source, band)[x]; word; word &= word - 1) {
                int32_t y = (band * 64 + mc__lowest_bit(word)) * scale;
                for (int32_t column = x * scale; column < (x + 1) * scale; column++)
                    mc__band(large, y >> 6)[column] |= (uint64_t)1 << (y & 63);
            }
        }
    }
    mc_mask_destroy(source);
    *layer = large;
    return MC_OK;
}

static mc_status paint_finish_layers(mc__painting *painting, const mc_allocator *allocator)
{
    for (int32_t bit = 0; bit < MC_TRAITS; bit++) {
        mc_mask **layer = &painting->layers[bit];
        if (!*layer)
            continue;
        if (painting->scale > 1 && paint_enlarge(layer, painting->scale, allocator) != MC_OK)
            return MC_ERROR_MEMORY;
        paint_fill_columns(*layer);
        mc__mask_refresh(*layer, mc__whole(*layer));
    }
    return MC_OK;
}

static void paint_name_rule(mc__painting *painting, const mc_settings *settings)
{
    const mc__rule *rule = &painting->rule;
    const char *name = mc__settings_value(settings, "image", "solid"), *except = "";
    char colour[8];
    if (rule->kind == MC_RULE_AUTO_OPAQUE || rule->kind == MC_RULE_UNLISTED) {
        name = "opaque";
        except = mc__settings_value(settings, "image", "empty");
    } else if (rule->kind == MC_RULE_AUTO_DARK) {
        name = "dark";
        except = painting->counts[mc__lowest_bit(MC_TRAIT_MAGENTA)] ? "ff00ff" : "";
    } else if (rule->kind == MC_RULE_AUTO_TWO_COLOURS) {
        (void)snprintf(colour, sizeof colour, "%06x", (unsigned)rule->solid_colour & 0xffffffU);
        bool as_dark =
            mc__luma(rule->solid_colour) < PAINT_DARK && mc__luma(rule->empty_colour) >= PAINT_DARK;
        name = as_dark ? "dark" : colour;
    }
    (void)snprintf(painting->rule_name, sizeof painting->rule_name, "%s%s%s", name,
                   except[0] ? " except " : "", except);
}

static mc_status paint_check(const mc_pixels *pixels, int32_t scale, mc_error *error)
{
    if (!pixels || !pixels->bytes || pixels->width < 1 || pixels->height < 1)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there are no pixels");
    if (pixels->channels < 1 || pixels->channels > (pixels->palette ? 1 : 4))
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "pixels have 1 to 4 channels, or 1 and a palette");
    int64_t width = (int64_t)pixels->width * scale, height = (int64_t)pixels->height * scale;
    if (width > MC_MAX_SIDE || height > MC_MAX_SIDE || width * height > MC_MAX_PIXELS)
        return MC_FAIL(error, MC_ERROR_LIMIT,
                       "%ldx%ld at scale %ld is past the limit of %d pixels a side and %d in all",
                       (long)pixels->width, (long)pixels->height, (long)scale, MC_MAX_SIDE,
                       MC_MAX_PIXELS);
    int32_t row_size = pixels->width * pixels->channels;
    if (pixels->stride < row_size && pixels->stride > -row_size)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "the stride is shorter than a row");
    return MC_OK;
}

mc_status mc__painting_fill(mc__painting *painting, const mc_pixels *pixels,
                            const mc_settings *settings, uint64_t wanted,
                            const mc_allocator *allocator, mc_error *error)
{
    painting->scale = mc__settings_number(settings, "image", "scale");
    mc_status status = paint_check(pixels, painting->scale, error);
    if (status == MC_OK)
        status = mc__rule_read(&painting->rule, settings, allocator, error);
    if (status == MC_OK)
        status = mc_mask_create(pixels->width, pixels->height, allocator, &painting->layers[0]);
    if (status != MC_OK)
        return status;

    paint_job job = {
        .painting = painting, .pixels = pixels, .allocator = allocator, .wanted = wanted};
    job.changed = mc__allocate(allocator, (size_t)pixels->width, sizeof *job.changed);
    job.traits = mc__allocate(allocator, (size_t)pixels->width, sizeof *job.traits);
    status = job.changed && job.traits ? MC_OK : MC_ERROR_MEMORY;
    if (status == MC_OK && painting->rule.kind == MC_RULE_AUTO)
        paint_settle_rule(&job, &painting->rule);
    if (status == MC_OK)
        status = paint_rows(&job);
    mc__release(allocator, job.changed);
    mc__release(allocator, job.traits);
    paint_name_rule(painting, settings);
    return status == MC_OK ? paint_finish_layers(painting, allocator) : status;
}

void mc__painting_clear(mc__painting *painting, const mc_allocator *allocator)
{
    for (int32_t bit = 0; bit < MC_TRAITS; bit++)
        mc_mask_destroy(painting->layers[bit]);
    mc__release(allocator, painting->rule.swatches);
}

mc_status mc_mask_from_pixels(const mc_pixels *pixels, const mc_settings *settings,
                              const mc_allocator *allocator, mc_mask **out, mc_error *error)
{
    if (!out)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no place for the mask");
    mc__painting painting = {0};
    mc_status status = mc__painting_fill(&painting, pixels, settings, MC_SOLID, allocator, error);
    *out = NULL;
    if (status == MC_OK) {
        *out = painting.layers[0];
        painting.layers[0] = NULL;
    }
    mc__painting_clear(&painting, allocator);
    return status == MC_ERROR_MEMORY ? MC_FAIL(error, status, "out of memory") : status;
}
