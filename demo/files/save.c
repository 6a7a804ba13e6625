#include "files/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The saved picture has a palette of its own, which its level file explains. Later rows are painted
 * over earlier ones. */
static const struct role {
    const char *key;
    uint32_t category, rgb;
} roles[] = {
    {"solid", MC_SOLID, 0x000000},   {"steel", MC_STEEL, 0x808080},
    {"spring", MC_SPRING, 0xff8000}, {"one_way", MC_ONE_WAY, 0x00ff00},
    {"hazard", MC_HAZARD, 0xff0000}, {"goal", MC_GOAL, 0xffff00},
    {"item", MC_ITEM, 0x00ffff},
};

#define SENSOR_RGB(index) (0x4060ffU + 0x0c0800U * (uint32_t)(index))

typedef struct picture {
    mc_rect map;
    uint8_t *indices; /**< 0 is empty */
    uint8_t palette[256][4];
    int colours;
    mc_settings *settings;
} picture;

static bool is_free(const char *path)
{
    struct stat file;
    return lstat(path, &file) != 0;
}

static char *level_file_path(const char *path)
{
    return text_format("%.*s.ini", path_stem_length(path), path);
}

char *save_free_path(const char *folder, const char *map, const char *kind, const char *extension)
{
    /* Where this fails, so does the write, and its message names the cause. */
    mkdir(folder, 0777);
    const char *base = path_base(map);
    for (int number = 1;; number++) {
        char *path = text_format("%s/%.*s.%s-%d%s", folder, path_stem_length(base), base, kind,
                                 number, extension);
        char *beside = level_file_path(path);
        bool found = is_free(path) && is_free(beside);
        free(beside);
        if (found)
            return path;
        free(path);
    }
}

static void set(picture *p, const char *section, const char *key, const char *value)
{
    need_ok(mc_settings_set(p->settings, section, key, value, NULL));
}

static void add_colour(picture *p, const char *section, const char *key, uint32_t rgb)
{
    char text[16];
    snprintf(text, sizeof text, "%06x", (unsigned)rgb);
    set(p, section, key, text);
    const uint8_t entry[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    memcpy(p->palette[++p->colours], entry, sizeof entry);
}

/* Paints `mask` at (x, y) in the newest colour. Terrain that was painted over something stays. */
static void paint(picture *p, const mc_mask *mask, int32_t x, int32_t y, bool over_terrain)
{
    mc_rect area =
        mc_rect_intersection((mc_rect){x, y, mc_mask_width(mask), mc_mask_height(mask)}, p->map);
    uint8_t *solid = need_memory(malloc((size_t)area.w + 1));
    for (int32_t row = area.y; row < area.y + area.h; row++) {
        uint8_t *out = p->indices + (size_t)row * (size_t)p->map.w + area.x;
        mc_mask_read_bytes(mask, (mc_rect){area.x - x, row - y, area.w, 1}, solid, area.w, 1, 0);
        for (int32_t i = 0; i < area.w; i++)
            if (solid[i] && (over_terrain || out[i] == 0))
                out[i] = (uint8_t)p->colours;
    }
    free(solid);
}

static void paint_role(picture *p, const mc_level *level, const struct role *role)
{
    const char *section = role->category == MC_SOLID ? "image" : "colours";
    if (!(role->category & (MC_GOAL | MC_ITEM))) {
        const mc_mask *layer = mc_world_layer(mc_level_world(level), role->category);
        if (layer == NULL)
            return;
        add_colour(p, section, role->key, role->rgb);
        paint(p, layer, 0, 0, role->category & (MC_STEEL | MC_SPRING));
        return;
    }
    int32_t kind = role->category == MC_GOAL ? MC_OBJECT_GOAL : MC_OBJECT_ITEM, painted = 0;
    for (int32_t i = 0; i < mc_level_object_count(level, kind); i++) {
        const mc_object *object = mc_level_object(level, kind, i);
        if (object->shape == NULL)
            continue;
        if (painted++ == 0)
            add_colour(p, section, role->key, role->rgb);
        paint(p, object->shape, object->rect.x, object->rect.y, true);
    }
}

/* All that the level's settings say, but for how to read its picture. */
static void copy_settings(picture *p, const mc_level *level)
{
    const mc_setting *one;
    for (int32_t i = 0; (one = mc_settings_at(mc_level_settings(level), i)) != NULL; i++)
        if (strcmp(one->section, "image") != 0 && strcmp(one->section, "colours") != 0 &&
            strcmp(one->section, "sensors") != 0)
            set(p, one->section, *one->key ? one->key : NULL, one->value);
    mc_point spawn;
    if (mc_level_spawn(level, &spawn)) {
        char text[32];
        snprintf(text, sizeof text, "%d, %d", (int)spawn.x, (int)spawn.y);
        set(p, "level", "spawn", text);
    }
}

mc_status save_level(const mc_level *level, const char *path, mc_error *error)
{
    const mc_world *world = mc_level_world(level);
    picture p = {.map = mc_world_map_rect(world), .palette = {{255, 255, 255, 255}}};
    p.indices = need_memory(calloc((size_t)p.map.w, (size_t)p.map.h));
    need_ok(mc_settings_create(NULL, &p.settings));

    /* A maskcast.ini above the new file must not change how it is read. */
    set(&p, "image", "scale", "1");
    set(&p, "colours", "spawn", "");
    for (int i = 0; i < LENGTH(roles); i++) {
        if (roles[i].category != MC_SOLID)
            set(&p, "colours", roles[i].key, "");
        paint_role(&p, level, &roles[i]);
    }
    for (int32_t i = 0; mc_level_sensor_name(level, i); i++) {
        const mc_mask *layer = mc_world_layer(world, MC_SENSOR(i));
        add_colour(&p, "sensors", mc_level_sensor_name(level, i), SENSOR_RGB(i));
        if (layer)
            paint(&p, layer, 0, 0, false);
    }
    copy_settings(&p, level);

    char *beside = level_file_path(path);
    mc_pixels pixels = {p.indices, p.map.w, p.palette[0], p.map.w, p.map.h, 1, {0}};
    mc_status status = mc_settings_save(p.settings, beside, MC_KEEP_EXISTING, error);
    if (status == MC_OK && (status = mc_pixels_save(&pixels, path, error)) != MC_OK)
        remove(beside);
    free(beside);
    mc_settings_destroy(p.settings);
    free(p.indices);
    return status;
}
