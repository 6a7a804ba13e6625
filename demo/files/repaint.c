#include "files/repaint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "draw/colour.h"

#define OPAQUE 0xff000000U

typedef struct job {
    const mc_pixels *source;
    const mc_mask *terrain; /**< as it was played */
    mc_rect map;
    colour *roles; /**< the colours that [colours] and [sensors] name, sorted */
    int role_count, role_capacity;
    colour inks[2]; /**< for empty and for solid */
    uint8_t *bytes; /**< the new image, as RGBA */
} job;

static int compare_colours(const void *a, const void *b)
{
    colour first = *(const colour *)a, second = *(const colour *)b;
    return (first > second) - (first < second);
}

/* Takes the next colour from a setting's "RRGGBB, RRGGBB"; false at its end, or for a word. */
static bool next_colour(const char **list, colour *found)
{
    if (strspn(*list, "0123456789abcdef") < 6)
        return false;
    *found = OPAQUE | (colour)strtoul(*list, NULL, 16);
    *list += 6 + strspn(*list + 6, ", ");
    return true;
}

/* Lists the roles, and takes as inks any colours that `solid` or `empty` names. */
static void read_palette(job *j, const mc_settings *settings)
{
    const mc_setting *one;
    for (int32_t i = 0; (one = mc_settings_at(settings, i)) != NULL; i++) {
        const char *list = one->value;
        bool roles = !strcmp(one->section, "colours") || !strcmp(one->section, "sensors");
        for (colour found; roles && next_colour(&list, &found);) {
            j->roles = grow(j->roles, &j->role_capacity, j->role_count, sizeof *j->roles);
            j->roles[j->role_count++] = found;
        }
        bool solid = strcmp(one->key, "solid") == 0;
        if (!strcmp(one->section, "image") && (solid || strcmp(one->key, "empty") == 0))
            next_colour(&list, &j->inks[solid]);
    }
    if (j->roles)
        qsort(j->roles, (size_t)j->role_count, sizeof *j->roles, compare_colours);
}

static bool has_role(const job *j, colour tint)
{
    colour rgb = tint | OPAQUE;
    return tint >> 24 >= 128 && j->roles &&
           bsearch(&rgb, j->roles, (size_t)j->role_count, sizeof rgb, compare_colours);
}

static colour source_at(const job *j, int32_t x, int32_t y)
{
    int32_t scale = j->map.w / j->source->width;
    uint8_t rgba[4];
    mc_pixels_read_rgba(j->source, x / scale, y / scale, 1, rgba);
    return (colour)rgba[3] << 24 | (colour)rgba[0] << 16 | (colour)rgba[1] << 8 | rgba[2];
}

/* Takes as inks the image's usual colours for empty and for solid, where it has any. This is the
 * Boyer-Moore vote: it finds a majority in one pass, and otherwise gives one of the candidates. */
static void elect_inks(job *j, const mc_mask *loaded)
{
    int32_t lead[2] = {0, 0};
    for (int32_t y = 0; y < j->map.h; y++) {
        for (int32_t x = 0; x < j->map.w; x++) {
            colour tint = source_at(j, x, y);
            if (has_role(j, tint))
                continue;
            bool solid = mc_mask_get(loaded, x, y);
            if (lead[solid] == 0)
                j->inks[solid] = tint;
            lead[solid] += j->inks[solid] == tint ? 1 : -1;
        }
    }
}

/* White and black, or if those have roles, shades that are clearly apart from them. */
static void choose_plain_inks(job *j)
{
    for (int solid = 0; solid < 2; solid++) {
        colour shade = 0;
        do {
            j->inks[solid] = OPAQUE | (solid ? shade : ~shade);
            shade += 0x101011U;
        } while (has_role(j, j->inks[solid]));
    }
}

/* The pixels at which any layer differs. */
static mc_mask *find_edits(const mc_world *loaded, const mc_world *played)
{
    mc_mask *edits = NULL;
    mc_rect map = mc_world_map_rect(played);
    need_ok(mc_mask_create(map.w, map.h, NULL, &edits));
    for (int bit = 0; bit < CATEGORY_BITS; bit++) {
        mc_mask *differs = NULL;
        if (mc_world_layer(played, 1U << bit) == NULL)
            continue;
        need_ok(mc_mask_copy(mc_world_layer(played, 1U << bit), NULL, &differs));
        mc_mask_xor(differs, mc_world_layer(loaded, 1U << bit), 0, 0, NULL);
        mc_mask_draw(edits, differs, 0, 0, NULL);
        mc_mask_destroy(differs);
    }
    return edits;
}

/* Inks the edits, and with `plain` every pixel that has no role as well. */
static void fill(const job *j, const mc_mask *edits, bool plain)
{
    uint8_t *out = j->bytes;
    for (int32_t y = 0; y < j->map.h; y++) {
        for (int32_t x = 0; x < j->map.w; x++) {
            colour tint = source_at(j, x, y);
            if (mc_mask_get(edits, x, y) || (plain && !has_role(j, tint)))
                tint = j->inks[mc_mask_get(j->terrain, x, y)];
            *out++ = (uint8_t)(tint >> 16);
            *out++ = (uint8_t)(tint >> 8);
            *out++ = (uint8_t)tint;
            *out++ = (uint8_t)(tint >> 24);
        }
    }
}

/* A pixel has one colour, and of several layers gets that of the last. */
static const struct layer_ink {
    const char *section, *key;
    uint32_t category;
    colour ink;
} layer_inks[] = {
    {"colours", "water", MC_WATER, 0x4060ff},
    {"colours", "one_way", MC_ONE_WAY, 0x00ff00},
    {"colours", "ladder", MC_LADDER, 0xc8a0ff},
    {"colours", "hazard", MC_HAZARD, 0xff0000},
    {"image", "solid", MC_SOLID, 0x000000},
    {"colours", "steel", MC_STEEL, 0x808080},
    {"colours", "ice", MC_ICE, 0xa0e0ff},
    {"colours", "belt_left", MC_BELT_LEFT, 0x804000},
    {"colours", "belt_right", MC_BELT_RIGHT, 0x804080},
    {"colours", "spring", MC_SPRING, 0xff8000},
};

static const struct layer_ink *top_layer(const mc_world *world, int32_t x, int32_t y)
{
    for (int i = LENGTH(layer_inks); i-- > 0;) {
        const mc_mask *layer = mc_world_layer(world, layer_inks[i].category);
        if (layer && mc_mask_get(layer, x, y))
            return &layer_inks[i];
    }
    return NULL;
}

/* For a map that has no image. Colours from a level file that it shares with images lose their
 * roles. */
static mc_pixels paint_layers(const mc_world *world, mc_settings *settings)
{
    const mc_setting *one;
    for (int32_t i = 0; (one = mc_settings_at(settings, i)) != NULL; i++)
        if (!strcmp(one->section, "colours") || !strcmp(one->section, "sensors"))
            need_ok(mc_settings_set(settings, one->section, one->key, "", NULL));

    mc_rect map = mc_world_map_rect(world);
    size_t size = (size_t)map.w * (size_t)map.h * 3;
    uint8_t *bytes = memset(need_memory(malloc(size)), 255, size);
    uint32_t shown = MC_SOLID;
    for (size_t at = 0; at < size; at += 3) {
        int32_t x = (int32_t)(at / 3 % (size_t)map.w), y = (int32_t)(at / 3 / (size_t)map.w);
        const struct layer_ink *role = top_layer(world, x, y);
        for (size_t i = 0; role && i < 3; i++)
            bytes[at + i] = (uint8_t)(role->ink >> (16 - 8 * i));
        shown |= role ? role->category : 0;
    }
    for (int i = 0; i < LENGTH(layer_inks); i++) {
        const struct layer_ink *role = &layer_inks[i];
        char text[8];
        snprintf(text, sizeof text, "%06x", (unsigned)role->ink & 0xffffffU);
        if (shown & role->category)
            need_ok(mc_settings_set(settings, role->section, role->key, text, NULL));
    }
    return (mc_pixels){bytes, (ptrdiff_t)map.w * 3, NULL, map.w, map.h, 3, {0}};
}

mc_pixels repaint(const stage *s, const mc_level *played, mc_settings *settings)
{
    if (s->image == NULL)
        return paint_layers(mc_level_world(played), settings);
    const mc_world *loaded = mc_level_world(s->level), *world = mc_level_world(played);
    job j = {.source = mc_image_pixels(s->image),
             .terrain = mc_world_layer(world, MC_SOLID),
             .map = mc_world_map_rect(world),
             .inks = {WHITE, OPAQUE}};
    j.bytes = need_memory(malloc((size_t)j.map.w * (size_t)j.map.h * 4));
    mc_pixels pixels = {j.bytes, (ptrdiff_t)j.map.w * 4, NULL, j.map.w, j.map.h, 4, {0}};
    read_palette(&j, settings);
    elect_inks(&j, mc_world_layer(loaded, MC_SOLID));
    mc_mask *edits = find_edits(loaded, world), *read = NULL;
    fill(&j, edits, false);

    need_ok(mc_mask_from_pixels(&pixels, settings, NULL, &read, NULL));
    bool clash = has_role(&j, j.inks[0]) || has_role(&j, j.inks[1]);
    if (!mc_mask_equals(read, j.terrain) || (clash && mc_mask_bounds(edits).w > 0)) {
        choose_plain_inks(&j);
        fill(&j, edits, true);
        char rule[8];
        snprintf(rule, sizeof rule, "%06x", (unsigned)(j.inks[1] & ~OPAQUE));
        need_ok(mc_settings_set(settings, "image", "solid", rule, NULL));
    }
    mc_mask_destroy(read);
    mc_mask_destroy(edits);
    free(j.roles);
    return pixels;
}
