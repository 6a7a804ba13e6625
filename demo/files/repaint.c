#include "files/repaint.h"

#include <stdlib.h>
#include <string.h>

#include "files/palette.h"

/* Of an image with more pixels than this, only some rows vote on its usual colours. */
#define MOST_VOTERS 1000000

/* The pixels that have some role in the level that was played, and its colour. */
typedef struct coat {
    const mc_mask *mask;
    colour ink;
} coat;

typedef struct job {
    const mc_pixels *source; /**< NULL for a map that has no image */
    const mc_mask *terrain;  /**< as it was played */
    mc_mask *edits;          /**< the pixels that are not to be taken from `source` */
    mc_rect map;
    coat coats[ROLE_COUNT]; /**< those among the edits, the uppermost first */
    int coat_count;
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

/* Lists the roles, and takes as inks any colours that `solid` or `empty` names. */
static void read_palette(job *j, const mc_settings *settings)
{
    const mc_setting *one;
    for (int32_t i = 0; (one = mc_settings_at(settings, i)) != NULL; i++) {
        const char *list = one->value;
        bool roles = !strcmp(one->section, "colours") || !strcmp(one->section, "sensors");
        for (colour found; roles && palette_next(&list, &found);) {
            j->roles = grow(j->roles, &j->role_capacity, j->role_count, sizeof *j->roles);
            j->roles[j->role_count++] = found;
        }
        bool solid = strcmp(one->key, "solid") == 0;
        if (!strcmp(one->section, "image") && (solid || strcmp(one->key, "empty") == 0))
            palette_next(&list, &j->inks[solid]);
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

static uint8_t *pixel_at(const job *j, int32_t x, int32_t y)
{
    return j->bytes + ((size_t)y * (size_t)j->map.w + (size_t)x) * 4;
}

static colour colour_at(const job *j, int32_t x, int32_t y)
{
    const uint8_t *rgba = pixel_at(j, x, y);
    return (colour)rgba[3] << 24 | (colour)rgba[0] << 16 | (colour)rgba[1] << 8 | rgba[2];
}

static void put(const job *j, int32_t x, int32_t y, colour tint)
{
    const uint8_t rgba[] = {(uint8_t)(tint >> 16), (uint8_t)(tint >> 8), (uint8_t)tint,
                            (uint8_t)(tint >> 24)};
    memcpy(pixel_at(j, x, y), rgba, sizeof rgba);
}

/* Starts the new image as the old one at the map's size. */
static void copy_source(const job *j)
{
    int32_t scale = j->map.w / j->source->width;
    for (int32_t y = 0; y < j->map.h; y++) {
        mc_pixels_read_rgba(j->source, 0, y / scale, j->source->width, pixel_at(j, 0, y));
        for (int32_t x = j->map.w - 1; scale > 1 && x > 0; x--)
            put(j, x, y, colour_at(j, x / scale, y));
    }
}

/* Takes as inks the image's usual colours for empty and for solid, where it has any. This is the
 * Boyer-Moore vote: it finds a majority in one pass, and otherwise gives one of the candidates. */
static void elect_inks(job *j, const mc_mask *loaded)
{
    int32_t lead[2] = {0, 0};
    int32_t step = 1 + (int32_t)((int64_t)j->map.w * j->map.h / MOST_VOTERS);
    for (int32_t y = 0; y < j->map.h; y += step) {
        for (int32_t x = 0; x < j->map.w; x++) {
            colour tint = colour_at(j, x, y);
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

static const mc_mask *role_mask(const mc_level *level, const marks *m, int role)
{
    uint32_t layer = role_describe(level, role).layer;
    return role_is_mark(role) ? marks_mask(m, role)
           : layer            ? mc_world_layer(mc_level_world(level), layer)
                              : NULL;
}

/* Adds the pixels at which any role differs. */
static void find_edits(job *j, const mc_level *loaded, const mc_level *played, const marks *m)
{
    marks old = marks_of(loaded);
    for (int role = 0; role < ROLE_COUNT; role++) {
        const mc_mask *was = role_mask(loaded, &old, role), *is = role_mask(played, m, role);
        mc_mask *differs = NULL;
        if (!was && !is)
            continue;
        need_ok(mc_mask_copy(is ? is : was, NULL, &differs));
        if (was && is)
            mc_mask_xor(differs, was, 0, 0, NULL);
        mc_mask_draw(j->edits, differs, 0, 0, NULL);
        mc_mask_destroy(differs);
    }
    marks_release(&old);
}

static bool is_listed(const char *list, colour tint)
{
    for (colour found; palette_next(&list, &found);)
        if (found == (tint | OPAQUE))
            return tint >> 24 >= 128;
    return false;
}

/* A new spawn takes the place of those that are painted or written. */
static void drop_old_spawn(job *j, mc_settings *settings)
{
    char list[MC_MAX_VALUE + 1] = "";
    mc_settings_get(settings, "colours", "spawn", list, sizeof list);
    for (int32_t y = 0; j->source && list[0] && y < j->map.h; y++) {
        colour last = 0;
        bool listed = false;
        for (int32_t x = 0; x < j->map.w; x++) {
            colour tint = colour_at(j, x, y);
            listed = tint == last ? listed : is_listed(list, tint);
            last = tint;
            if (listed)
                mc_mask_fill_rect(j->edits, (mc_rect){x, y, 1, 1}, NULL);
        }
    }
    need_ok(mc_settings_set(settings, "level", "spawn", "", NULL));
}

/* For a map that has no image, a level file that it shares with images names colours in vain. */
static void forget_colours(mc_settings *settings)
{
    const mc_setting *one;
    for (int32_t i = 0; (one = mc_settings_at(settings, i)) != NULL; i++)
        if (!strcmp(one->section, "colours") || !strcmp(one->section, "sensors"))
            need_ok(mc_settings_set(settings, one->section, one->key, "", NULL));
}

/* Lists the roles that show among the edits, and gives a colour to any that lacks one. Naming a
 * colour can turn an ability on, so a role that is wholly hidden by others gets none. */
static void choose_coats(job *j, const mc_level *played, const marks *m, mc_settings *settings)
{
    mc_mask *bare = NULL;
    need_ok(mc_mask_copy(j->edits, NULL, &bare));
    for (int role = ROLE_COUNT - 1; role >= 0; role--) {
        role_info info = role_describe(played, role);
        coat one = {role_mask(played, m, role), 0};
        if (!one.mask || mc_mask_erase(bare, one.mask, 0, 0, NULL, NULL) == 0)
            continue;
        if (role != ROLE_SOLID && !palette_find(settings, info, &one.ink)) {
            palette_add(settings, info, j->source);
            palette_find(settings, info, &one.ink);
        }
        j->coats[j->coat_count++] = one;
    }
    mc_mask_destroy(bare);
}

static colour edited_colour(const job *j, int32_t x, int32_t y)
{
    for (int i = 0; i < j->coat_count; i++)
        if (mc_mask_get(j->coats[i].mask, x, y))
            return j->coats[i].mask == j->terrain ? j->inks[true] : j->coats[i].ink;
    return j->inks[false];
}

static void ink_edits(const job *j)
{
    mc_rect area = mc_mask_bounds(j->edits);
    for (int32_t x = area.x; x < area.x + area.w; x++) {
        int32_t y = area.y + mc_mask_run_length(j->edits, x, area.y, 0, 1, false, area.h);
        for (; y < area.y + area.h; y++)
            if (mc_mask_get(j->edits, x, y))
                put(j, x, y, edited_colour(j, x, y));
    }
}

/* Inks every pixel that has no role. */
static void make_plain(const job *j)
{
    for (int32_t y = 0; y < j->map.h; y++)
        for (int32_t x = 0; x < j->map.w; x++)
            if (!has_role(j, colour_at(j, x, y)))
                put(j, x, y, j->inks[mc_mask_get(j->terrain, x, y)]);
}

/* Fills the picture in the image's own colours; false where they would be misread. */
static bool fill_in_own_colours(job *j, const mc_level *loaded, const mc_pixels *pixels,
                                const mc_settings *settings)
{
    elect_inks(j, mc_world_layer(mc_level_world(loaded), MC_SOLID));
    if ((has_role(j, j->inks[0]) || has_role(j, j->inks[1])) && mc_mask_count(j->edits) > 0)
        return false;
    ink_edits(j);
    mc_mask *read = NULL;
    need_ok(mc_mask_from_pixels(pixels, settings, NULL, &read, NULL));
    bool same = mc_mask_equals(read, j->terrain);
    mc_mask_destroy(read);
    return same;
}

mc_pixels repaint(const stage *s, const mc_level *played, const marks *m, mc_settings *settings)
{
    const mc_world *world = mc_level_world(played);
    job j = {.source = s->image ? mc_image_pixels(s->image) : NULL,
             .terrain = mc_world_layer(world, MC_SOLID),
             .map = mc_world_map_rect(world),
             .inks = {WHITE, OPAQUE}};
    j.bytes = need_memory(malloc((size_t)j.map.w * (size_t)j.map.h * 4));
    mc_pixels pixels = {j.bytes, (ptrdiff_t)j.map.w * 4, NULL, j.map.w, j.map.h, 4, {0}};
    need_ok(mc_mask_create(j.map.w, j.map.h, NULL, &j.edits));
    if (j.source) {
        copy_source(&j);
        find_edits(&j, s->level, played, m);
    } else {
        mc_mask_invert(j.edits);
        forget_colours(settings);
    }
    if (mc_mask_count(marks_mask(m, ROLE_SPAWN)) > 0)
        drop_old_spawn(&j, settings);
    choose_coats(&j, played, m, settings);
    read_palette(&j, settings);
    if (!j.source || !fill_in_own_colours(&j, s->level, &pixels, settings)) {
        choose_plain_inks(&j);
        if (j.source)
            make_plain(&j);
        ink_edits(&j);
        palette_set(settings, "image", "solid", j.inks[true]);
    }
    mc_mask_destroy(j.edits);
    free(j.roles);
    return pixels;
}
