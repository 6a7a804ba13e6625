#include "files/save.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "files/repaint.h"

static bool is_free(const char *path)
{
    struct stat file;
    return lstat(path, &file) != 0;
}

char *save_level_file_path(const char *path)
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
        char beside[PATH_MAX] = "";
        (void)mc_level_file_path(path, NULL, beside, sizeof beside, NULL);
        if (is_free(path) && is_free(beside))
            return path;
        free(path);
    }
}

/* Gives a key the value that it has in `wanted`, unless it has that already in `present`. */
static void pin(mc_settings *settings, const char *section, const char *key,
                const mc_settings *wanted, const mc_settings *present)
{
    char want[MC_MAX_VALUE + 1], have[MC_MAX_VALUE + 1];
    if (mc_settings_get(wanted, section, key, want, sizeof want) == MC_OK &&
        mc_settings_get(present, section, key, have, sizeof have) == MC_OK &&
        strcmp(want, have) != 0)
        need_ok(mc_settings_set(settings, section, key, want, NULL));
}

static mc_settings *played_settings(const stage *s, const mc_level *played)
{
    mc_settings *settings = NULL, *defaults = NULL;
    need_ok(mc_settings_copy(mc_level_settings(played), NULL, &settings));
    need_ok(mc_settings_create(NULL, &defaults));
    pin(settings, "image", "scale", defaults, settings);
    pin(settings, "image", "art", defaults, settings);
    /* These follow the style when a level is loaded, but not when it is tuned. */
    pin(settings, "level", "top", s->settings, settings);
    pin(settings, "level", "bottom", s->settings, settings);
    mc_settings_destroy(defaults);
    /* What has brought the rules, such as a replay or an editor's file, may not be saved. */
    if (level_rules(played) > 1)
        need_ok(mc_settings_set(settings, "actor", "rules", "2", NULL));
    return settings;
}

/* Whether `settings` have the object or the sensor that `other` is about, if it is about one. */
static bool can_override(const mc_settings *settings, const mc_setting *other)
{
    bool sensor = strcmp(other->section, "sensors") == 0;
    const mc_setting *own;
    for (int32_t i = 0; (own = mc_settings_at(settings, i)) != NULL; i++)
        if (!strcmp(own->section, other->section) && (!sensor || !strcmp(own->key, other->key)))
            return true;
    return !sensor && strchr(other->section, ' ') == NULL;
}

/* Makes `settings` override what they can of a maskcast.ini that applies to `path`. Returns the
 * level that `path` will then load as, or NULL if it will not load. */
static mc_level *override_shared_file(mc_settings *settings, const mc_pixels *pixels,
                                      const char *path)
{
    mc_settings *both = NULL;
    mc_level *level = NULL;
    need_ok(mc_settings_create(NULL, &both));
    if (mc_settings_load_for_map(both, path, NULL, NULL) == MC_OK &&
        mc_settings_merge(both, settings, NULL, NULL) == MC_OK) {
        const mc_setting *one;
        for (int32_t i = 0; (one = mc_settings_at(both, i)) != NULL; i++)
            if (can_override(settings, one))
                pin(settings, one->section, one->key, settings, both);
        if (mc_settings_merge(both, settings, NULL, NULL) == MC_OK)
            (void)mc_level_create(pixels, both, NULL, &level, NULL);
    }
    mc_settings_destroy(both);
    return level;
}

static bool same_names(const mc_level *a, const mc_level *b)
{
    bool same = true;
    for (int32_t i = 0; same && i < MC_MAX_SENSORS; i++) {
        const char *first = mc_level_sensor_name(a, i), *second = mc_level_sensor_name(b, i);
        same = first && second ? strcmp(first, second) == 0 : first == second;
    }
    for (int32_t kind = MC_OBJECT_GOAL; same && kind <= MC_OBJECT_LINK; kind++) {
        same = mc_level_object_count(a, kind) == mc_level_object_count(b, kind);
        for (int32_t i = 0; same && i < mc_level_object_count(a, kind); i++)
            same = !strcmp(mc_level_object(a, kind, i)->name, mc_level_object(b, kind, i)->name);
    }
    return same;
}

/* A spawn that was painted or chosen is written down only where the edits would move it.
 * Returns whether it was. */
static bool pin_spawn(mc_settings *settings, const mc_level *played, const mc_level *saved)
{
    mc_point spawn, other = {0, 0};
    mc_level_spawn(played, &spawn);
    if (saved)
        mc_level_spawn(saved, &other);
    if (saved && other.x == spawn.x && other.y == spawn.y)
        return false;
    char *text = text_format("%d, %d", (int)spawn.x, (int)spawn.y);
    need_ok(mc_settings_set(settings, "level", "spawn", text, NULL));
    free(text);
    return true;
}

static mc_status build_from_picture(const stage *s, const mc_level *played, const marks *m,
                                    mc_level **built, mc_error *error)
{
    mc_settings *settings = played_settings(s, played);
    mc_pixels pixels = repaint(s, played, m, settings);
    mc_status status = mc_level_create(&pixels, settings, NULL, built, error);
    bool keeps_spawn =
        mc_level_spawn(played, NULL) && mc_mask_count(marks_mask(m, ROLE_SPAWN)) == 0;
    if (status == MC_OK && keeps_spawn && pin_spawn(settings, played, *built)) {
        mc_level_destroy(*built);
        status = mc_level_create(&pixels, settings, NULL, built, error);
    }
    free((void *)pixels.bytes);
    mc_settings_destroy(settings);
    return status;
}

mc_status build_level(const stage *s, const dab *dabs, int count, mc_level **level, marks *m,
                      mc_error *error)
{
    need_ok(mc_level_copy(s->level, NULL, level));
    *m = marks_of(*level);
    bool needs_build = false;
    for (int i = 0; i < count; i++) {
        if (dabs[i].role == ROLE_GONE)
            continue;
        brush_apply(*level, m, dabs[i], NULL);
        needs_build |= dab_needs_build(dabs[i]);
    }
    if (!needs_build)
        return MC_OK;
    mc_level *daubed = *level;
    mc_status status = build_from_picture(s, daubed, m, level, error);
    mc_level_destroy(daubed);
    if (status != MC_OK)
        marks_release(m);
    return status;
}

mc_status save_level(const stage *s, const mc_level *played, const marks *m, const char *path,
                     bool *altered, mc_error *error)
{
    mc_settings *settings = played_settings(s, played);
    mc_pixels pixels = repaint(s, played, m, settings);
    mc_level *saved = override_shared_file(settings, &pixels, path);
    *altered = saved == NULL || !same_names(played, saved);
    pin_spawn(settings, played, *altered ? NULL : saved);
    mc_level_destroy(saved);

    char *beside = save_level_file_path(path);
    mc_file_set *files = NULL;
    need_ok(mc_file_set_create(NULL, &files));
    mc_status status = mc_file_set_add_settings(files, settings, beside, MC_KEEP_EXISTING, error);
    if (status == MC_OK)
        status = mc_file_set_add_pixels(files, &pixels, path, error);
    if (status == MC_OK)
        status = mc_file_set_commit(files, error);
    mc_file_set_destroy(files);
    free(beside);
    free((void *)pixels.bytes);
    mc_settings_destroy(settings);
    return status;
}
