/* The spawn, goals, items, doors and platforms of a scene, as a level file would give them. */
#include "import/level.h"

#include "base/rect.h"
#include "import/draw/figures.h"
#include "import/wording.h"

#include <strings.h>

/* Properties that give the name of another object. One that refers to it may be called anything. */
#define OBJECT_KEY_WORDS "openson|key|lockedwith|need|require"
#define OBJECT_PATH_WORDS "path|line|to|target"

enum {
    OBJECT_MOST_PARTS = 4 * MC_MAX_ITEMS, /* of one role; the level has tighter limits */
    OBJECT_LONGEST_NAME = MC_MAX_NAME - 24
};

typedef struct object_writer {
    mc__job *job;
    const mc__draft_level *draft;
    mc_settings *settings;
} object_writer;

static bool object_make_a_rectangle(mc_rect a, mc_rect b)
{
    mc_rect both = mc__rect_union(a, b);
    return (a.x == b.x && a.w == b.w && both.h <= a.h + b.h) ||
           (a.y == b.y && a.h == b.h && both.w <= a.w + b.w);
}

/* Cells of one role grow into rectangles. Each cell of items stays an item. */
static void object_absorb_neighbours(mc__draft_level *draft, mc__part *part)
{
    mc__part **link = &draft->parts;
    while (*link) {
        mc__part *other = *link;
        mc__charge(draft->job, 256);
        if (other->thing || other->role != part->role ||
            !object_make_a_rectangle(other->rect, part->rect)) {
            link = &other->next;
            continue;
        }
        part->rect = mc__rect_union(other->rect, part->rect);
        draft->part_counts[part->role]--;
        *link = other->next;
        link = &draft->parts;
    }
    draft->parts_end = link;
}

void mc__add_part(mc__draft_level *draft, mc__part part)
{
    if (!part.thing && part.role != MC_ROLE_ITEM)
        object_absorb_neighbours(draft, &part);
    if (++draft->part_counts[part.role] > OBJECT_MOST_PARTS)
        mc__refuse(
            draft->job, MC_ERROR_LIMIT,
            "over %d things are taken as %s, which is past the limit; narrow `%s` in [import]",
            OBJECT_MOST_PARTS, mc__role_rows[part.role].key, mc__role_rows[part.role].key);
    mc__part *added = *draft->parts_end = MC_NEW(draft->job, mc__part);
    *added = part;
    draft->parts_end = &added->next;
}

static void **object_name_memo(mc__job *job, const char *kind, const mc__part *part,
                               const char *name)
{
    char *lower = mc__print(job, "%s", name);
    for (char *at = lower; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    return mc__memo(job, "%s %d %s", kind, (int)part->role, lower);
}

/* Copies to `end` the labels that still hold for a part, and returns the new end. */
static const mc__label **object_keep_labels(mc__job *job, mc__part *part, const mc__label *label,
                                            bool only_properties, const mc__label **end)
{
    for (; label; label = label->next) {
        bool property = label->kind == MC_LABEL_PROPERTY;
        mc__charge(job, 16384);
        if (only_properties && !property)
            continue;
        if (label->overrides) {
            const char *key = property ? label->text : "";
            void **holder =
                object_name_memo(job, mc__print(job, "held %d", (int)label->kind), part, key);
            if (*holder == part)
                continue;
            *holder = part;
        }
        mc__label *kept = MC_NEW(job, mc__label);
        *kept = *label;
        kept->next = NULL;
        *end = kept;
        end = &kept->next;
    }
    return end;
}

/* Leaves each part with what it does not override, and with the properties of its layers. */
static void object_settle_labels(mc__job *job, mc__part *parts)
{
    for (mc__part *part = parts; part; part = part->next) {
        const mc__label **end = object_keep_labels(job, part, part->labels, false, &part->labels);
        object_keep_labels(job, part, part->layer_labels, true, end);
    }
}

/* Its name, else its class, else its role. Namesakes get their ids from Tiled, or else a count. */
static void object_name_parts(mc__job *job, mc__part *parts)
{
    for (mc__part *part = parts; part; part = part->next) {
        const char *kind =
            mc__label_text(part->labels, MC_LABEL_CLASS, mc__role_rows[part->role].key);
        part->name = mc__fit_for_level_file(job, mc__label_text(part->labels, MC_LABEL_NAME, kind),
                                            OBJECT_LONGEST_NAME, '_');
        void **count = object_name_memo(job, "namesakes", part, part->name);
        *count = *count ? *count : mc__take(job, 2, sizeof(uint32_t));
        ++*(uint32_t *)*count;
    }
    for (mc__part *part = parts; part; part = part->next) {
        const char *stem = part->name;
        uint32_t *count = *object_name_memo(job, "namesakes", part, stem), *last = count + 1;
        if (*count == 1)
            continue;
        uint32_t number = part->thing && part->thing->id ? part->thing->id : ++*last;
        part->name = mc__print(job, "%s-%lu", stem, (unsigned long)number);
        while (*object_name_memo(job, "namesakes", part, part->name))
            part->name = mc__print(job, "%s-%lu", stem, (unsigned long)++*last);
        *object_name_memo(job, "namesakes", part, part->name) = count;
    }
}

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

static bool object_is_property(const mc__label *label, const char *words)
{
    return label->kind == MC_LABEL_PROPERTY && mc__usual_place(label->text, words) >= 0;
}

/* By its name, or by a value such as the KeyA of "type = KeyA". */
static bool object_answers_to(mc__job *job, const mc__part *item, const char *name)
{
    for (const mc__label *label = item->labels; label; label = label->next) {
        mc__charge(job, 256);
        const char *own = label->kind == MC_LABEL_NAME ? label->text : label->value;
        if ((label->kind == MC_LABEL_NAME ||
             object_is_property(label, "type|kind|id|key|colour|color")) &&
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
        if (!found && object_is_property(property, "openson"))
            mc__refuse(job, MC_ERROR_ARGUMENT, "%s opens on '%.200s', but no item is called that",
                       object_heading(job, door), name);
        if (!found)
            object_remark(writer, door,
                          mc__print(job, "does without '%.200s', as no item is called that", name));
    }
}

/* Its keys are the items that it names or refers to, and those that refer to it. */
static const char *object_find_keys(const object_writer *writer, const mc__part *door)
{
    mc__job *job = writer->job;
    for (const mc__label *label = door->labels; label; label = label->next) {
        if (!label->target && object_is_property(label, OBJECT_KEY_WORDS) &&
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

/* A platform may also refer to its switch, so a reference is the last resort unless it is called a
 * path or leads to a line. */
static const mc__thing *object_find_path(const object_writer *writer, const mc__part *platform)
{
    const mc__thing *other = NULL;
    for (const mc__label *label = platform->labels; label && platform->thing; label = label->next) {
        const mc__thing *target = label->target ? *label->target : NULL;
        bool called_path = object_is_property(label, OBJECT_PATH_WORDS);
        if (target && (called_path || target->figure.count > 1))
            return target;
        other = other ? other : target;
        if (!called_path || !label->value[0])
            continue;
        for (const mc__thing *thing = writer->draft->scene->things; thing; thing = thing->next) {
            mc__charge(writer->job, 1024);
            if (thing->layer.area == platform->thing->layer.area &&
                strcasecmp(mc__label_text(thing->labels, MC_LABEL_NAME, ""), label->value) == 0)
                return thing;
        }
    }
    return other;
}

/* Along a line, from the end that the platform is nearer to; or from middle to middle. */
static mc__spot object_travel(const object_writer *writer, const mc__part *platform,
                              const mc__thing *path)
{
    mc__spot middle = {platform->rect.x + platform->rect.w / 2.0,
                       platform->rect.y + platform->rect.h / 2.0};
    const mc__figure *line = &path->figure;
    if (line->count < 2) {
        mc_rect to = mc__thing_bounds(writer->job, path, writer->draft->shapes);
        return (mc__spot){to.x + to.w / 2.0 - middle.x, to.y + to.h / 2.0 - middle.y};
    }
    mc__transform place = mc__then(line->place, mc__layer_place(&path->layer));
    mc__spot first = mc__apply(place, line->spots[0]);
    mc__spot last = mc__apply(place, line->spots[line->count - 1]);
    bool backwards =
        hypot(last.x - middle.x, last.y - middle.y) < hypot(first.x - middle.x, first.y - middle.y);
    mc__spot from = backwards ? last : first;
    mc__spot to = mc__apply(place, line->spots[backwards ? line->count - 2 : 1]);
    if (line->count > 2)
        object_remark(writer, platform, "follows only the first leg of its path");
    return (mc__spot){to.x - from.x, to.y - from.y};
}

static void object_write_platform(const object_writer *writer, const mc__part *platform)
{
    mc__job *job = writer->job;
    const char *heading = object_heading(job, platform);
    object_write_rect(writer, platform);
    const mc__thing *path = object_find_path(writer, platform);
    mc__spot travel = path ? object_travel(writer, platform, path) : (mc__spot){0, 0};
    if (path)
        object_set(writer, heading, "to",
                   mc__print(job, "%ld, %ld", (long)mc__snap(platform->rect.x + travel.x),
                             (long)mc__snap(platform->rect.y + travel.y)));
    else if (!object_is_given(writer, heading, "to"))
        object_remark(writer, platform, "has no path, and stays where it is");

    static const char *const keys[][2] = {{"speed", "speed"}, {"one_way", "oneway"}};
    for (int32_t i = 0; i < MC_COUNT(keys); i++) {
        const mc__label *label = platform->labels;
        while (label && !object_is_property(label, keys[i][1]))
            label = label->next;
        mc_error cause;
        mc_status status =
            label ? mc_settings_set(writer->settings, heading, keys[i][0], label->value, &cause)
                  : MC_OK;
        mc__need(job, status != MC_ERROR_MEMORY);
        if (status != MC_OK)
            object_remark(writer, platform,
                          mc__print(job, "has a property that is not used: %s", cause.message));
    }
}

static void object_write_spawn(const object_writer *writer, const mc__part *first)
{
    mc_point soles = mc__soles_of(first->rect);
    const char *text = mc__print(writer->job, "%ld, %ld", (long)soles.x, (long)soles.y);
    object_set(writer, "level", "spawn", text);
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
    object_settle_labels(draft->job, draft->parts);
    object_name_parts(draft->job, draft->parts);
    bool has_spawn = object_is_given(&writer, "level", "spawn");
    for (const mc__part *part = draft->parts; part; part = part->next) {
        if (part->role == MC_ROLE_SPAWN && !has_spawn)
            object_write_spawn(&writer, part);
        else if (part->role == MC_ROLE_DOOR)
            object_write_door(&writer, part);
        else if (part->role == MC_ROLE_PLATFORM)
            object_write_platform(&writer, part);
        else if (part->role != MC_ROLE_SPAWN)
            object_write_rect(&writer, part);
        has_spawn |= part->role == MC_ROLE_SPAWN;
    }
}
