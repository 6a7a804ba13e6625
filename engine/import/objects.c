/* The spawn, goals, items, doors, platforms and links of a scene, as a level file would give them.
 */
#include "import/level.h"

#include <maskcast/query.h>

#include "base/rect.h"
#include "import/draw/figures.h"

#include <strings.h>

#define OBJECT_KEY_WORDS "openson|key|lockedwith|need|require"

typedef struct object_writer {
    mc__job *job;
    const mc__draft_level *draft;
    mc_settings *settings;
} object_writer;

static const char *object_heading(mc__job *job, const mc__part *part)
{
    return mc__print(job, "%s %s", mc__role_rows[part->role].key, part->name);
}

static void object_set(const object_writer *writer, const char *heading, const char *key,
                       const char *value)
{
    mc_error cause;
    mc_status status = mc_settings_set(writer->settings, heading, key, value, &cause);
    if (status != MC_OK)
        mc__refuse(writer->job, status, "[%s]: %s", heading, cause.message);
}

static bool object_is_given(const object_writer *writer, const char *heading, const char *key)
{
    char first[2];
    return mc_settings_get(writer->draft->given, heading, key, first, sizeof first) != MC_OK ||
           first[0];
}

static void object_remark(const object_writer *writer, const mc__part *part, const char *text)
{
    const char *whole =
        mc__print(writer->job, "%s, at %ld,%ld, %s", object_heading(writer->job, part),
                  (long)part->rect.x, (long)part->rect.y, text);
    mc__tell(writer->job, (mc_import_note){.kind = MC_IMPORT_REMARK, .text = whole});
}

static void object_write_rect(const object_writer *writer, const mc__part *part)
{
    mc_rect rect = mc__at_least_a_pixel(part->rect);
    /* A point is mostly put on the floor, where only the pixel above it can be touched. */
    if (part->rect.w == 0 && part->rect.h == 0)
        rect = (mc_rect){rect.x - 1, rect.y - 1, 2, 2};
    object_set(writer, object_heading(writer->job, part), "rect",
               mc__print(writer->job, "%ld, %ld, %ld, %ld", (long)rect.x, (long)rect.y,
                         (long)rect.w, (long)rect.h));
}

static bool object_refers_to(mc__job *job, const mc__label *label, const mc__thing *thing)
{
    for (; label && thing; label = label->next) {
        mc__charge(job, 64);
        if (label->target && *label->target == thing)
            return true;
    }
    return false;
}

/* By its name, or by a value such as the KeyA of "type = KeyA". */
static bool object_answers_to(mc__job *job, const mc__part *item, const char *name)
{
    for (const mc__label *label = item->labels; label; label = label->next) {
        mc__charge(job, 256);
        const char *own = label->kind == MC_LABEL_NAME ? label->text : label->value;
        if ((label->kind == MC_LABEL_NAME ||
             mc__is_property(label, "type|kind|id|key|colour|color")) &&
            strcasecmp(own, name) == 0)
            return true;
    }
    return strcasecmp(item->name, name) == 0;
}

/* A game's own "key" may lie in another of its maps, but `opens_on` is meant for maskcast. */
static void object_mark_named_keys(const object_writer *writer, const mc__part *door,
                                   const mc__label *property)
{
    mc__job *job = writer->job;
    for (const char *list = property->value, *name;
         (name = mc__next_in_list(job, &list)) != NULL;) {
        bool found = false;
        for (mc__part *item = writer->draft->parts; item; item = item->next) {
            if (item->role == MC_ROLE_ITEM && object_answers_to(job, item, name)) {
                item->opens = door;
                found = true;
            }
        }
        if (!found && mc__is_property(property, "openson"))
            mc__refuse(job, MC_ERROR_ARGUMENT, "%s opens on '%.200s', but no item is called that",
                       object_heading(job, door), name);
        if (!found)
            object_remark(writer, door,
                          mc__print(job, "does without '%.200s', as no item is called that", name));
    }
}

static void object_check_reference(const object_writer *writer, const mc__part *door,
                                   const mc__label *property)
{
    const mc__part *item = writer->draft->parts;
    for (; item && (item->role != MC_ROLE_ITEM || !item->thing || item->thing != *property->target);
         item = item->next)
        mc__charge(writer->job, 64);
    if (!item && mc__is_property(property, "openson"))
        mc__refuse(writer->job, MC_ERROR_ARGUMENT,
                   "%s opens on the object %.200s, which is no item; see `item` in [import]",
                   object_heading(writer->job, door), property->value);
    if (!item)
        object_remark(writer, door,
                      mc__print(writer->job, "does without its '%.200s', which refers to no item",
                                property->text));
}

/* Its keys are the items that it names or refers to, and those that refer to it. */
static const char *object_find_keys(const object_writer *writer, const mc__part *door)
{
    mc__job *job = writer->job;
    for (const mc__label *label = door->labels; label; label = label->next) {
        if (label->target && mc__is_set(label->value))
            object_check_reference(writer, door, label);
        if (!label->target && mc__is_property(label, OBJECT_KEY_WORDS) &&
            mc__is_set(label->value) && strcasecmp(label->value, "true") != 0)
            object_mark_named_keys(writer, door, label);
    }
    const char *keys = "";
    for (const mc__part *item = writer->draft->parts; item; item = item->next) {
        if (item->role == MC_ROLE_ITEM &&
            (item->opens == door || object_refers_to(job, door->labels, item->thing) ||
             object_refers_to(job, item->labels, door->thing)))
            keys = mc__joined(job, keys, item->name);
    }
    return keys;
}

/* Sets a key from the part's property of this name. LDtk gives a label for each item of a list. */
static void object_take_property(const object_writer *writer, const mc__part *part, const char *key,
                                 const char *word)
{
    const char *value = "", *name = NULL;
    for (const mc__label *label = part->labels; label; label = label->next) {
        if (!mc__is_property(label, word) || (name && strcmp(label->text, name) != 0))
            continue;
        name = label->text;
        value = mc__joined(writer->job, value, label->value);
    }
    mc_error cause;
    mc_status status = value[0]
                           ? mc_settings_set(writer->settings, object_heading(writer->job, part),
                                             key, value, &cause)
                           : MC_OK;
    mc__need(writer->job, status != MC_ERROR_MEMORY);
    if (status != MC_OK)
        object_remark(writer, part,
                      mc__print(writer->job, "has a property that is not used: %s", cause.message));
}

static void object_write_door(const object_writer *writer, const mc__part *door)
{
    const char *heading = object_heading(writer->job, door);
    if (!object_is_given(writer, heading, "opens_on")) {
        const char *keys = object_find_keys(writer, door);
        if (!keys[0]) {
            object_remark(writer, door, "has no item for a key, and is taken as open");
            return;
        }
        object_set(writer, heading, "opens_on", keys);
    }
    object_write_rect(writer, door);
}

/* `outcome` says what becomes of a part without one, unless a level file gives its `to`. */
static const mc__thing *object_find_path(const object_writer *writer, const mc__part *part,
                                         const char *outcome)
{
    const char *missing;
    const mc__thing *path = mc__find_path(writer->draft, part, &missing);
    if (!path && !object_is_given(writer, object_heading(writer->job, part), "to"))
        object_remark(
            writer, part,
            missing ? mc__print(writer->job, "%s: there is no object '%.200s'", outcome, missing)
                    : outcome);
    return path;
}

static void object_write_platform(const object_writer *writer, const mc__part *platform)
{
    const char *heading = object_heading(writer->job, platform);
    object_write_rect(writer, platform);
    const mc__thing *path =
        object_find_path(writer, platform, "has no path, and stays where it is");
    bool loops = false;
    if (path)
        object_set(writer, heading, "to", mc__waypoints(writer->draft, platform, path, &loops));
    object_take_property(writer, platform, "speed", "speed");
    object_take_property(writer, platform, "one_way", "oneway");
    object_take_property(writer, platform, "loop", "loop");
    if (loops)
        object_set(writer, heading, "loop", "yes");
}

/* An object is often put a little into the ground, so the actor may be lifted by half of it. */
static const char *object_soles(const object_writer *writer, mc_rect rect)
{
    mc_tuning tuning;
    mc_tuning_init(&tuning, sizeof tuning);
    mc_settings_tuning(writer->draft->given, &tuning);
    mc_point soles = mc__soles_of(rect);
    for (int32_t lift = 0; lift <= mc__min(rect.h / 2, tuning.height); lift++) {
        mc_point at = {soles.x, soles.y - lift};
        mc__charge(writer->job, (double)tuning.width * (tuning.height + 64));
        if (!mc_mask_overlaps_rect(mc_world_layer(writer->draft->world, MC_SOLID),
                                   mc__box_at(at, tuning.width, tuning.height))) {
            soles = at;
            break;
        }
    }
    return mc__print(writer->job, "%ld, %ld", (long)soles.x, (long)soles.y);
}

static void object_write_link(const object_writer *writer, const mc__part *link)
{
    const char *heading = object_heading(writer->job, link);
    const mc__thing *end = object_find_path(writer, link, "leads nowhere, and is left out");
    if (!end && !object_is_given(writer, heading, "to"))
        return;
    object_write_rect(writer, link);
    object_take_property(writer, link, "on", "on");
    if (end)
        object_set(writer, heading, "to",
                   object_soles(writer, mc__link_end(writer->draft, link, end)));
}

static void object_write_spawn(const object_writer *writer, const mc__part *first)
{
    mc_point soles = mc__soles_of(first->rect);
    object_set(writer, "level", "spawn", object_soles(writer, first->rect));
    int32_t count = writer->draft->part_counts[MC_ROLE_SPAWN];
    if (count > 1)
        mc__need(writer->job,
                 mc_settings_add_warning(
                     writer->settings, "extra-spawn",
                     mc__print(writer->job,
                               "%ld things are taken as the spawn; the first, at %ld,%ld, is used",
                               (long)count, (long)soles.x, (long)soles.y)) == MC_OK);
}

void mc__write_parts(mc__draft_level *draft, mc_settings *settings)
{
    object_writer writer = {draft->job, draft, settings};
    mc__settle_parts(draft);
    bool has_spawn = object_is_given(&writer, "level", "spawn");
    for (const mc__part *part = draft->parts; part; part = part->next) {
        if (part->role == MC_ROLE_SPAWN && !has_spawn)
            object_write_spawn(&writer, part);
        else if (part->role == MC_ROLE_DOOR)
            object_write_door(&writer, part);
        else if (part->role == MC_ROLE_PLATFORM)
            object_write_platform(&writer, part);
        else if (part->role == MC_ROLE_LINK)
            object_write_link(&writer, part);
        else if (part->role != MC_ROLE_SPAWN)
            object_write_rect(&writer, part);
        if (part->role == MC_ROLE_ITEM)
            object_take_property(&writer, part, "grants", "grant");
        has_spawn |= part->role == MC_ROLE_SPAWN;
    }
}
