/* Each search picks its few candidates out of whole words, 64 rows at a time. */
#include "verify/lint/lint.h"

#include "mask/layout.h"
#include "motion/controller.h"
#include "verify/lint/places.h"

enum {
    LINT_SMALL = 4, /* the most pixels in a speck or a pinhole */
    LINT_APART = 3, /* up to this many places get a finding each */
    LINT_QUOTED = 4 /* places that a group's message names */
};

static bool lint_comes_before(int32_t x, int32_t y, mc_rect other)
{
    return y != other.y ? y < other.y : x < other.x;
}

void mc__lint_places_add(mc__lint_places *places, mc_rect rect)
{
    int32_t at = mc__lint_places_kept(places);
    places->count++;
    for (; at > 0 && lint_comes_before(rect.x, rect.y, places->first[at - 1]); at--) {
        if (at < MC_LINT_PLACES)
            places->first[at] = places->first[at - 1];
    }
    if (at < MC_LINT_PLACES)
        places->first[at] = rect;
}

/* Adds the region of `start` if it is small and `start` is its first pixel. Solid joins at corners
 * and air does not, since corners are sealed; air that reaches the map's edge is no hole. */
static void lint_try_region(const mc_mask *terrain, mc_point start, bool solid,
                            mc__lint_places *places)
{
    static const mc_point steps[] = {{0, 1}, {1, 0},  {-1, 0}, {0, -1},
                                     {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    mc_point pixels[LINT_SMALL] = {start};
    mc_rect bounds = {0};
    for (int32_t done = 0, count = 1; done < count; done++) {
        mc_point from = pixels[done];
        bounds = mc__rect_union(bounds, (mc_rect){from.x, from.y, 1, 1});
        for (int32_t i = 0; i < (solid ? 8 : 4); i++) {
            int32_t x = from.x + steps[i].x, y = from.y + steps[i].y, seen = 0;
            if (mc_mask_get(terrain, x, y) != solid)
                continue;
            while (seen < count && (pixels[seen].x != x || pixels[seen].y != y))
                seen++;
            if (seen < count)
                continue;
            if (count == LINT_SMALL || !mc__inside(terrain, x, y) ||
                lint_comes_before(x, y, (mc_rect){start.x, start.y, 1, 1}))
                return;
            pixels[count++] = (mc_point){x, y};
        }
    }
    mc__lint_places_add(places, bounds);
}

enum {
    LINT_SPECKS,
    LINT_PINHOLES,
    LINT_JOINS,
    LINT_LOW_GAPS,
    LINT_NARROW_GAPS,
    LINT_KINDS
};

static void lint_scan_word(const mc_mask *terrain, int32_t band, int32_t x, mc__lint_places *places)
{
    const uint64_t *word = mc__band(terrain, band) + x;
    uint64_t here = word[0], left = word[-1], up = mc__lint_above(word, terrain->stride);
    uint64_t up_left = mc__lint_above(word - 1, terrain->stride);
    uint64_t up_right = mc__lint_above(word + 1, terrain->stride);
    uint64_t specks = here & ~(left | up | up_left | up_right), holes = ~here & left & up;
    for (; specks; specks &= specks - 1)
        lint_try_region(terrain, (mc_point){x, band * 64 + mc__lowest_bit(specks)}, true,
                        &places[LINT_SPECKS]);
    for (; holes; holes &= holes - 1)
        lint_try_region(terrain, (mc_point){x, band * 64 + mc__lowest_bit(holes)}, false,
                        &places[LINT_PINHOLES]);
}

typedef struct lint_wording {
    const char *code, *one, *several, *advice;
} lint_wording;

static const lint_wording lint_wordings[LINT_KINDS] = {
    {"speck", "a speck", "specks", "stray solid pixels are hard to see, but stop the actor"},
    {"pinhole", "a pinhole", "pinholes", "stray empty pixels inside the terrain"},
    {"diagonal-join", "a diagonal join", "diagonal joins",
     "the actor fits on both sides, but pixels that touch at a corner are sealed"},
    {"tight-gap", "a low gap", "low gaps", "too low by a pixel or two for the actor's height of"},
    {"tight-gap", "a narrow gap", "narrow gaps",
     "too narrow by a pixel or two for the actor's width of"},
};

static mc_status lint_report(const mc_level *level, int32_t kind, const mc__lint_places *places,
                             mc__findings *findings)
{
    const lint_wording *words = &lint_wordings[kind];
    const mc_tuning *tuning = mc_controller_tuning(level->controller);
    const mc_rect *first = places->first;
    char size[16] = "", list[LINT_QUOTED * 32] = "";
    if (mc__findings_ignored(level, words->code))
        return MC_OK;
    if (kind >= LINT_LOW_GAPS)
        (void)snprintf(size, sizeof size, " %ld",
                       (long)(kind == LINT_LOW_GAPS ? tuning->height : tuning->width));
    mc_status status = MC_OK;
    if (places->count <= LINT_APART) {
        for (int32_t i = 0; status == MC_OK && i < places->count; i++)
            status = mc__findings_add(findings, level, words->code, first[i], 1,
                                      "%s of %ldx%ld at %ld,%ld: %s%s", words->one,
                                      (long)first[i].w, (long)first[i].h, (long)first[i].x,
                                      (long)first[i].y, words->advice, size);
        return status;
    }
    for (int32_t i = 0; i < LINT_QUOTED; i++)
        (void)snprintf(list + strlen(list), sizeof list - strlen(list), " %ld,%ld",
                       (long)first[i].x, (long)first[i].y);
    status =
        mc__findings_add(findings, level, words->code, first[0], places->count,
                         "%ld %s, at%s%s: %s%s", (long)places->count, words->several, list,
                         places->count > LINT_QUOTED ? " and elsewhere" : "", words->advice, size);
    return status == MC_OK
               ? mc__findings_set_places(findings, level, first, mc__lint_places_kept(places))
               : status;
}

mc_status mc__lint(const mc_level *level, mc__findings *findings)
{
    const mc_mask *terrain = mc_world_layer(level->world, MC_SOLID);
    mc__lint_places *places = mc__allocate(&level->allocator, LINT_KINDS, sizeof *places);
    if (!places)
        return MC_ERROR_MEMORY;
    for (int32_t band = 0; band < terrain->bands; band++) {
        for (int32_t x = 0; x < terrain->width; x++)
            lint_scan_word(terrain, band, x, places);
    }
    mc_status status = MC_OK;
    if (!mc__findings_ignored(level, "diagonal-join"))
        status = mc__lint_joins(level, &places[LINT_JOINS]);
    if (status == MC_OK && level->controller->style->has_body &&
        !mc__findings_ignored(level, "tight-gap"))
        status = mc__lint_gaps(level, &places[LINT_LOW_GAPS], &places[LINT_NARROW_GAPS]);
    for (int32_t kind = 0; status == MC_OK && kind < LINT_KINDS; kind++)
        status = lint_report(level, kind, &places[kind], findings);
    mc__release(&level->allocator, places);
    return status;
}
