/* A level's goals, items, doors, platforms, patrols and links. */
#include "level/level.h"

#include <maskcast/regions.h>

int32_t mc_level_object_count(const mc_level *level, int32_t kind)
{
    return kind >= 0 && kind < MC_OBJECT_KINDS ? level->object_count[kind] : 0;
}

const mc_object *mc_level_object(const mc_level *level, int32_t kind, int32_t index)
{
    bool exists = index >= 0 && index < mc_level_object_count(level, kind);
    return exists ? &level->objects[kind][index].shown : NULL;
}

static int32_t object_find_by(const mc_level *level, int32_t kind, mc__word name,
                              bool (*matches)(mc__word, const char *))
{
    for (int32_t i = 0; i < mc_level_object_count(level, kind); i++) {
        if (matches(name, level->objects[kind][i].shown.name))
            return i;
    }
    return -1;
}

static int32_t object_find(const mc_level *level, int32_t kind, mc__word name)
{
    int32_t index = object_find_by(level, kind, name, mc__word_is);
    return index >= 0 ? index : object_find_by(level, kind, name, mc__word_looks_like);
}

int32_t mc_level_find_object(const mc_level *level, int32_t kind, const char *name)
{
    return name ? object_find(level, kind, mc__word_of(name)) : -1;
}

/* The list has room. NULL when memory runs out. */
static mc__object *object_append(mc_level *level, int32_t kind, const char *name)
{
    static const uint32_t categories[] = {MC_GOAL, MC_ITEM, MC_SOLID, MC_SOLID, 0, 0};
    char *copy = mc__word_copy(mc__word_of(name), &level->allocator);
    if (!copy)
        return NULL;
    mc__object *object = &level->objects[kind][level->object_count[kind]++];
    object->shown.name = copy;
    object->shown.categories = categories[kind];
    return object;
}

static mc_status object_add_blobs(mc_level *level, int32_t kind, const mc_regions *blobs,
                                  mc_error *error)
{
    int64_t covered = 0;
    for (int32_t i = 0; i < mc_regions_count(blobs); i++)
        covered += (int64_t)mc_regions_bounds(blobs, i).w * mc_regions_bounds(blobs, i).h;
    if (covered > MC_MAX_PIXELS)
        return MC_FAIL(error, MC_ERROR_LIMIT,
                       "the boxes around the painted %ss hold more than the limit of %d pixels",
                       mc__object_word(kind), MC_MAX_PIXELS);
    for (int32_t i = 0; i < mc_regions_count(blobs); i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s-%ld", mc__object_word(kind), (long)i + 1);
        mc__object *object = object_append(level, kind, name);
        mc_rect rect = mc_regions_bounds(blobs, i);
        mc_mask *shape = NULL;
        bool plain = mc_regions_area(blobs, i) == (int64_t)rect.w * rect.h;
        if (!object || (!plain && mc_regions_crop(blobs, i, &level->allocator, &shape) != MC_OK))
            return MC_ERROR_MEMORY;
        object->shown.shape = shape;
        object->shown.rect = rect;
        object->shown.to = (mc_point){rect.x, rect.y};
    }
    return MC_OK;
}

/* Reads a list of items into an object's `keys`. */
static mc_status object_read_keys(const mc_level *level, const char *heading, const char *key,
                                  const char *verb, mc__object *object, mc_error *error)
{
    mc__word list = mc__word_of(mc__settings_value(level->settings, heading, key)), name;
    while (list.size > 0 && mc__word_next(&list, ',', &name)) {
        int32_t item = object_find(level, MC_OBJECT_ITEM, name);
        if (item < 0)
            return MC_FAIL(error, MC_ERROR_ARGUMENT,
                           "[%s] %s '%.*s', but the level has no such item", heading, verb,
                           MC_WORD(name));
        mc__set_bit(object->keys, item);
    }
    return MC_OK;
}

static mc_status object_read_door(const mc_level *level, const char *heading, mc__object *door,
                                  mc_error *error)
{
    if (!mc__settings_value(level->settings, heading, "opens_on")[0])
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "[%s] needs opens_on = ITEM", heading);
    return object_read_keys(level, heading, "opens_on", "opens on", door, error);
}

static mc_status object_read_patrol(const mc_settings *settings, const char *heading,
                                    mc__object *patrol, mc_error *error)
{
    int32_t at[4], size[4];
    if (mc__value_numbers(mc__settings_value(settings, heading, "spawn"), at) != 2 ||
        mc__value_numbers(mc__settings_value(settings, heading, "size"), size) != 2)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "[%s] needs spawn = X, Y", heading);
    patrol->shown.rect = (mc_rect){at[0] - size[0] / 2, at[1] - size[1], size[0], size[1]};
    patrol->shown.to = (mc_point){patrol->shown.rect.x, patrol->shown.rect.y};
    patrol->speed = mc__settings_number(settings, heading, "speed");
    return MC_OK;
}

static mc_status object_give_points(const mc_level *level, mc__object *object,
                                    const mc__waypoint *points, int32_t count)
{
    object->points =
        count > 0 ? mc__allocate(&level->allocator, (size_t)count, sizeof *points) : NULL;
    object->shown.point_count = object->points ? count : 0;
    if (object->points)
        memcpy(object->points, points, (size_t)count * sizeof *points);
    return object->shown.point_count == count ? MC_OK : MC_ERROR_MEMORY;
}

static bool object_follows_new_rules(const mc_level *level)
{
    return mc__settings_forced_rules(level->settings) != 1;
}

/* Under rules 1, only the first point counts. */
static mc_status object_read_platform(const mc_level *level, const char *heading,
                                      mc__object *platform)
{
    const mc_settings *settings = level->settings;
    mc_object *shown = &platform->shown;
    mc__word list = mc__word_of(mc__settings_value(settings, heading, "to"));
    mc__waypoint points[MC_MAX_POINTS] = {{shown->to, 0}};
    int32_t count = 0, most = object_follows_new_rules(level) ? MC_MAX_POINTS : 1;
    while (count < most && mc__value_next_point(&list, &points[count].at))
        count++;
    platform->speed = mc__settings_number(settings, heading, "speed");
    shown->loops = most > 1 && mc__settings_number(settings, heading, "loop");
    if (mc__settings_number(settings, heading, "one_way"))
        shown->categories = MC_ONE_WAY;
    shown->to = points[mc__max(count - 1, 0)].at;
    return object_give_points(level, platform, points, count);
}

static mc_status object_read_link(const mc_settings *settings, const char *heading, mc_object *link,
                                  mc_error *error)
{
    static const uint32_t buttons[] = {0, MC_UP, MC_DOWN};
    mc__word to = mc__word_of(mc__settings_value(settings, heading, "to"));
    if (!mc__value_next_point(&to, &link->to))
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "[%s] needs to = X, Y", heading);
    link->button = buttons[mc__settings_number(settings, heading, "on")];
    link->categories = link->button ? MC_DOORWAY : MC_LINK | MC_DOORWAY;
    return MC_OK;
}

/* A section may say more of a painted goal or item, but cannot move it. */
static bool object_is_only_described(const mc_settings *settings, const char *heading, int32_t kind)
{
    return !mc__settings_given(settings, heading, "rect") &&
           mc__settings_given(settings, heading, kind == MC_OBJECT_GOAL ? "needs" : "grants");
}

static mc_status object_add_declared(mc_level *level, int32_t kind, const char *heading,
                                     mc_error *error)
{
    const mc_settings *settings = level->settings;
    const char *name = strchr(heading, ' ') + 1;
    if (object_find_by(level, kind, mc__word_of(name), mc__word_is) >= 0)
        return object_is_only_described(settings, heading, kind)
                   ? MC_OK
                   : MC_FAIL(error, MC_ERROR_ARGUMENT, "[%s] has the name of a painted %s", heading,
                             mc__object_word(kind));
    mc__object *object = object_append(level, kind, name);
    if (!object)
        return MC_ERROR_MEMORY;
    if (kind == MC_OBJECT_PATROL)
        return object_read_patrol(settings, heading, object, error);

    int32_t numbers[4];
    if (mc__value_numbers(mc__settings_value(settings, heading, "rect"), numbers) != 4)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "[%s] needs rect = X, Y, W, H", heading);
    object->shown.rect = (mc_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    object->shown.to = (mc_point){numbers[0], numbers[1]};
    if (kind == MC_OBJECT_PLATFORM)
        return object_read_platform(level, heading, object);
    if (kind == MC_OBJECT_LINK)
        return object_read_link(settings, heading, &object->shown, error);
    return kind == MC_OBJECT_DOOR ? object_read_door(level, heading, object, error) : MC_OK;
}

/* The last key of the next object of a kind from the setting `*index` on, or NULL. */
static const mc_setting *object_next(const mc_settings *settings, int32_t kind, int32_t *index)
{
    const char *word = mc__object_word(kind);
    for (const mc_setting *setting; (setting = mc_settings_at(settings, (*index)++)) != NULL;) {
        const mc_setting *next = mc_settings_at(settings, *index);
        if (strncmp(setting->section, word, strlen(word)) == 0 &&
            (!next || strcmp(next->section, setting->section) != 0))
            return setting;
    }
    return NULL;
}

static mc_status object_add_kind(mc_level *level, int32_t kind, const mc_regions *blobs,
                                 mc_error *error)
{
    int64_t count = blobs ? mc_regions_count(blobs) : 0;
    for (int32_t i = 0; object_next(level->settings, kind, &i);)
        count++;
    if (count > mc__object_limit(kind))
        return MC_FAIL(error, MC_ERROR_LIMIT,
                       "%ld %ss, the painted ones included, are more than the limit of %ld",
                       (long)count, mc__object_word(kind), (long)mc__object_limit(kind));
    if (count == 0)
        return MC_OK;
    level->objects[kind] = mc__allocate(&level->allocator, (size_t)count, sizeof(mc__object));
    if (!level->objects[kind])
        return MC_ERROR_MEMORY;
    mc_status status = blobs ? object_add_blobs(level, kind, blobs, error) : MC_OK;
    const mc_setting *setting;
    for (int32_t i = 0; status == MC_OK && (setting = object_next(level->settings, kind, &i));) {
        mc_error cause;
        const char *file = mc_settings_file_at(level->settings, setting->file);
        status = object_add_declared(level, kind, setting->section, &cause);
        if (status == MC_ERROR_ARGUMENT)
            mc__explain(error, "%s%s%s", file ? file : "", file ? ": " : "", cause.message);
    }
    return status;
}

/* What the author says of goals and items, for the verifier to check. */
static mc_status object_read_claims(mc_level *level, mc_error *error)
{
    mc_status status = MC_OK;
    const mc_setting *setting;
    for (int32_t i = 0;
         status == MC_OK && (setting = object_next(level->settings, MC_OBJECT_GOAL, &i));) {
        int32_t goal =
            mc_level_find_object(level, MC_OBJECT_GOAL, strchr(setting->section, ' ') + 1);
        status = object_read_keys(level, setting->section, "needs", "needs",
                                  &level->objects[MC_OBJECT_GOAL][goal], error);
    }
    mc__word list = mc__word_of(mc__settings_value(level->settings, "verify", "unreachable")), name;
    while (status == MC_OK && list.size > 0 && mc__word_next(&list, ',', &name)) {
        int32_t goal = object_find(level, MC_OBJECT_GOAL, name);
        int32_t item = object_find(level, MC_OBJECT_ITEM, name);
        if (goal < 0 && item < 0)
            return MC_FAIL(
                error, MC_ERROR_ARGUMENT,
                "[verify] lists '%.*s' as unreachable, but the level has no such goal or item",
                MC_WORD(name));
        if (goal >= 0)
            level->objects[MC_OBJECT_GOAL][goal].meant_unreachable = true;
        if (item >= 0)
            level->objects[MC_OBJECT_ITEM][item].meant_unreachable = true;
    }
    return status;
}

mc_status mc__level_add_objects(mc_level *level, const mc__painting *painting, mc_error *error)
{
    mc_status status = MC_OK;
    for (int32_t kind = 0; status == MC_OK && kind < MC_OBJECT_KINDS; kind++) {
        const mc_mask *layer = NULL;
        mc_regions *blobs = NULL;
        if (painting && kind <= MC_OBJECT_ITEM)
            layer = painting->layers[mc__lowest_bit(kind == MC_OBJECT_GOAL ? MC_GOAL : MC_ITEM)];
        if (layer)
            status = mc_regions_find(layer, true, 8, &level->allocator, &blobs);
        if (status == MC_OK && (kind != MC_OBJECT_LINK || object_follows_new_rules(level)))
            status = object_add_kind(level, kind, blobs, error);
        mc_regions_destroy(blobs);
    }
    return status == MC_OK ? object_read_claims(level, error) : status;
}

static mc_status object_copy(mc_level *level, int32_t kind, const mc__object *from)
{
    mc__object *object = object_append(level, kind, from->shown.name);
    mc_mask *shape = NULL;
    if (!object ||
        (from->shown.shape && mc_mask_copy(from->shown.shape, &level->allocator, &shape) != MC_OK))
        return MC_ERROR_MEMORY;
    const char *name = object->shown.name;
    *object = *from;
    object->shown.name = name;
    object->shown.shape = shape;
    return object_give_points(level, object, from->points, from->shown.point_count);
}

mc_status mc__level_copy_objects(mc_level *level, const mc_level *from)
{
    for (int32_t kind = 0; kind < MC_OBJECT_KINDS; kind++) {
        int32_t count = from->object_count[kind];
        if (count == 0)
            continue;
        level->objects[kind] = mc__allocate(&level->allocator, (size_t)count, sizeof(mc__object));
        for (int32_t i = 0; i < count; i++) {
            if (!level->objects[kind] || object_copy(level, kind, &from->objects[kind][i]) != MC_OK)
                return MC_ERROR_MEMORY;
        }
    }
    return MC_OK;
}

void mc__level_clear_objects(mc_level *level)
{
    for (int32_t kind = 0; kind < MC_OBJECT_KINDS; kind++) {
        for (int32_t i = 0; i < level->object_count[kind]; i++) {
            mc__release(&level->allocator, (void *)level->objects[kind][i].shown.name);
            mc_mask_destroy((mc_mask *)level->objects[kind][i].shown.shape);
            mc__release(&level->allocator, level->objects[kind][i].points);
        }
        mc__release(&level->allocator, level->objects[kind]);
    }
}
