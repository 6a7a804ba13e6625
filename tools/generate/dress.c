#include "generate/dress.h"

#include "output.h"
#include "program/text.h"

#include <stdlib.h>
#include <string.h>

/* The palette: sky, turf, and then one entry for each layer. */
enum {
    INK_SKY,
    INK_TURF,
    INK_LAYERS,
    INK_ROCK = INK_LAYERS + LAYER_ROCK
};

#define OPAQUE 0xff000000U
#define WHITE 0xffffffU

typedef struct role {
    const char *section, *key;
    uint32_t colour;
} role;

static const role roles[LAYER_COUNT] = {
    [LAYER_WATER] = {"sensors", "water", 0x6cb8f0},
    [LAYER_LAVA] = {"colours", "hazard", 0xf03c28},
    [LAYER_PLANK] = {"colours", "one_way", 0xc98a3c},
    [LAYER_LADDER] = {"colours", "ladder", 0xc8a0ff},
    [LAYER_ICE] = {"colours", "ice", 0xa0e0ff},
    [LAYER_BELT_LEFT] = {"colours", "belt_left", 0x804000},
    [LAYER_BELT_RIGHT] = {"colours", "belt_right", 0x804080},
    [LAYER_SPRING] = {"colours", "spring", 0xffb400},
};

/* Water is only scenery, unless the actor swims. */
static const role swimmers_water = {"colours", "water", 0x4a9ce8};

/** Takes over `value`. Only memory can fail, since the values are the generator's own. */
static void set(dressed *d, const char *section, const char *key, char *value)
{
    need_allocated(mc_settings_set(d->settings, section, key, value, NULL) == MC_OK);
    free(value);
}

/** A new string; empty where the key has no value. */
static char *wish(const mc_settings *wishes, const char *section, const char *key)
{
    char *text = need_memory(calloc(MC_MAX_VALUE + 1, 1));
    mc_settings_get(wishes, section, key, text, MC_MAX_VALUE + 1);
    return text;
}

static void set_ink(dressed *d, int32_t ink, uint32_t argb)
{
    const uint8_t rgba[] = {(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
                            (uint8_t)(argb >> 24)};
    memcpy(d->palette[ink], rgba, sizeof rgba);
}

static uint32_t first_colour(const char *list)
{
    return OPAQUE | (uint32_t)strtoul(list, NULL, 16);
}

/* Colours that the user's solid rule sorts the right way. */
static void choose_terrain_inks(dressed *d, const level_kind *kind, bool plain,
                                const mc_settings *wishes)
{
    uint32_t light = OPAQUE | (plain ? WHITE : kind->sky), dark = OPAQUE | (plain ? 0 : kind->rock);
    uint32_t sky = light, rock = dark;
    char *solid = wish(wishes, "image", "solid"), *empty = wish(wishes, "image", "empty");
    bool automatic = !*solid || strcmp(solid, "auto") == 0;
    if (*empty) {
        sky = first_colour(empty);
        rock = sky == dark ? light : dark;
    } else if (strcmp(solid, "light") == 0) {
        sky = dark;
        rock = light;
    } else if (strcmp(solid, "opaque") == 0) {
        sky = 0;
    } else if (strcmp(solid, "transparent") == 0) {
        rock = 0;
    } else if (!automatic && strcmp(solid, "dark") != 0) {
        rock = first_colour(solid);
        sky = rock == light ? dark : light;
    }
    set_ink(d, INK_SKY, sky);
    set_ink(d, INK_ROCK, rock);
    bool turf = !plain && rock == dark && (*empty || automatic || strlen(solid) != 6 || sky == 0);
    set_ink(d, INK_TURF, turf ? OPAQUE | kind->turf : rock);
    set(d, "image", *empty ? "empty" : "solid",
        text_format("%s", *empty      ? empty
                          : automatic ? "dark"
                                      : solid));
    set(d, "image", "scale", text_format("1"));
    free(solid);
    free(empty);
}

static void choose_role_ink(dressed *d, const sketch *s, layer which, const mc_settings *wishes)
{
    role r = which == LAYER_WATER && s->reach->abilities.swimming ? swimmers_water : roles[which];
    char *colours = wish(wishes, r.section, r.key);
    uint32_t colour = *colours ? first_colour(colours) : OPAQUE | r.colour;
    set_ink(d, INK_LAYERS + (int32_t)which, colour);
    set(d, r.section, r.key, text_format("%06x", (unsigned)(colour & WHITE)));
    free(colours);
}

/* Returns a bit for each ink that shows. */
static uint32_t paint(dressed *d, const sketch *s)
{
    size_t width = (size_t)s->width;
    d->indices = need_memory(calloc(width, (size_t)s->height));
    uint8_t *row = need_memory(malloc(width));
    int32_t *under_sky = need_memory(calloc(width, sizeof *under_sky));
    uint32_t shown = 0;
    for (int32_t y = 0; y < s->height; y++) {
        uint8_t *inks = d->indices + (size_t)y * width;
        for (int32_t i = 0; i < LAYER_COUNT; i++) {
            mc_rect line = {0, y, s->width, 1};
            if (!mc_mask_overlaps_rect(s->layers[i], line))
                continue;
            mc_mask_read_bytes(s->layers[i], line, row, s->width, (uint8_t)(INK_LAYERS + i), 0);
            bool coating = i >= LAYER_ICE && i <= LAYER_BELT_RIGHT;
            for (size_t x = 0; x < width; x++)
                inks[x] = row[x] && (!coating || inks[x] == INK_ROCK) ? row[x] : inks[x];
        }
        for (size_t x = 0; x < width; x++) {
            under_sky[x] = inks[x] == INK_SKY ? s->unit / 5 + 1 : under_sky[x] - 1;
            inks[x] = inks[x] == INK_ROCK && under_sky[x] > 0 ? INK_TURF : inks[x];
            shown |= 1U << inks[x];
        }
    }
    free(under_sky);
    free(row);
    return shown;
}

/* Naming a colour turns these on, now or when the level is painted over, unless they say no. */
static bool follows_a_colour(const char *key)
{
    return !strcmp(key, "ladders") || !strcmp(key, "swimming") || !strcmp(key, "ice") ||
           !strcmp(key, "belts");
}

/* Every other key, so that the level plays the same whatever maskcast.ini it comes to lie under. */
static void copy_tuning(dressed *d, const mc_settings *wishes)
{
    mc_setting_info info;
    for (int32_t i = 0; mc_setting_describe(i, &info); i++)
        if (strcmp(info.section, "actor") == 0 && !follows_a_colour(info.key))
            set(d, info.section, info.key, wish(wishes, info.section, info.key));
}

static void place_objects(dressed *d, const sketch *s, const level_kind *kind)
{
    mc_point spawn = s->way[0], goal = s->way[s->way_count - 1];
    bool topdown = s->reach->tuning.style == MC_STYLE_TOPDOWN;
    set(d, "level", "spawn", text_format("%d, %d", spawn.x, spawn.y));
    set(d, "level", "sides", text_format("wall"));
    set(d, "level", "top", text_format(kind->roofed ? "wall" : "open"));
    set(d, "level", "bottom", text_format(topdown ? "wall" : "kill"));
    int32_t width = s->unit * 2 / 3, height = s->unit * 4 / 3, gem = tenths(s, 4) + 1;
    set(d, "goal " GOAL_NAME, "rect",
        text_format("%d, %d, %d, %d", goal.x - width / 2, goal.y - height, width, height));
    for (int32_t i = 0; i < s->gem_count; i++) {
        char *section = text_format("item " GEM_NAME, i + 1);
        set(d, section, "rect",
            text_format("%d, %d, %d, %d", s->gems[i].x - gem / 2, s->gems[i].y - gem / 2, gem,
                        gem));
        free(section);
    }
}

void dress(dressed *out, const sketch *s, const level_kind *kind, const mc_settings *wishes)
{
    memset(out, 0, sizeof *out);
    need_allocated(mc_settings_create(NULL, &out->settings) == MC_OK);
    choose_terrain_inks(out, kind, s->plain, wishes);
    uint32_t shown = paint(out, s);
    for (int32_t i = 0; i < LAYER_COUNT; i++)
        if (roles[i].key && shown & 1U << (INK_LAYERS + i))
            choose_role_ink(out, s, (layer)i, wishes);
    copy_tuning(out, wishes);
    place_objects(out, s, kind);
    out->pixels = (mc_pixels){.bytes = out->indices,
                              .stride = s->width,
                              .palette = (const uint8_t *)out->palette,
                              .width = s->width,
                              .height = s->height,
                              .channels = 1};
}

void dressed_release(dressed *d)
{
    mc_settings_destroy(d->settings);
    free(d->indices);
    d->settings = NULL;
    d->indices = NULL;
}
