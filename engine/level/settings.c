/* Settings are a list of checked values, kept as text. */
#include "level/keys.h"

#define SETTINGS_HEADING (MC_MAX_NAME + 16)

typedef struct settings_entry {
    mc_setting shown;
    char *strings; /* the three of `shown`, end to end */
    uint32_t hash; /* of the section */
} settings_entry;

typedef struct settings_texts {
    char **items;
    int32_t count, capacity;
} settings_texts;

static const char *const settings_warning_codes[] = {"stray-level-file", "repeated-section",
                                                     "extra-spawn"};

struct mc_settings {
    mc_allocator allocator;
    settings_entry *entries;
    int32_t count, capacity;
    settings_texts files;
    settings_texts warnings[MC_COUNT(settings_warning_codes)]; /* the messages for each code */
    int32_t objects[MC_OBJECT_KINDS];
    int32_t forced_rules;
};

/* A key as it is spelt in an entry. A heading alone has an empty name. */
typedef struct settings_place {
    char heading[SETTINGS_HEADING], name[MC_MAX_NAME + 1];
    mc__key key;
} settings_place;

mc_status mc_settings_create(const mc_allocator *allocator, mc_settings **out)
{
    if (!out)
        return MC_ERROR_ARGUMENT;
    *out = mc__allocate(allocator, 1, sizeof **out);
    if (!*out)
        return MC_ERROR_MEMORY;
    (*out)->allocator = mc__allocator(allocator);
    return MC_OK;
}

static bool settings_add_text(mc_settings *settings, settings_texts *texts, const char *text)
{
    char **items = mc__grow(&settings->allocator, texts->items, &texts->capacity, texts->count + 1,
                            sizeof *items);
    texts->items = items ? items : texts->items;
    char *copy = items ? mc__word_copy((mc__word){text, strlen(text)}, &settings->allocator) : NULL;
    if (copy)
        items[texts->count++] = copy;
    return copy != NULL;
}

static bool settings_add_texts(mc_settings *settings, settings_texts *texts,
                               const settings_texts *from)
{
    for (int32_t i = 0; i < from->count; i++) {
        if (!settings_add_text(settings, texts, from->items[i]))
            return false;
    }
    return true;
}

static void settings_release_texts(const mc_allocator *allocator, settings_texts *texts)
{
    for (int32_t i = 0; i < texts->count; i++)
        mc__release(allocator, texts->items[i]);
    mc__release(allocator, texts->items);
}

void mc_settings_destroy(mc_settings *settings)
{
    if (!settings)
        return;
    mc_allocator allocator = settings->allocator;
    for (int32_t i = 0; i < settings->count; i++)
        mc__release(&allocator, settings->entries[i].strings);
    for (int32_t i = 0; i < MC_COUNT(settings->warnings); i++)
        settings_release_texts(&allocator, &settings->warnings[i]);
    settings_release_texts(&allocator, &settings->files);
    mc__release(&allocator, settings->entries);
    mc__release(&allocator, settings);
}

/* The index of the section's first entry, or `count`; `*end` gets the index past its last. */
static int32_t settings_section(const mc_settings *settings, const char *heading, int32_t *end)
{
    const settings_entry *entries = settings->entries;
    mc__word word = mc__word_of(heading);
    uint32_t hash = mc__word_hash(word);
    int32_t first = 0;
    while (first < settings->count &&
           (entries[first].hash != hash || !mc__word_is(word, entries[first].shown.section)))
        first++;
    for (*end = first; *end < settings->count && mc__word_is(word, entries[*end].shown.section);)
        ++*end;
    return first;
}

/* `solid` and `empty` are two ways to say one thing, so each takes the other's place. */
static bool settings_replaces(const char *heading, const char *key, mc__word value,
                              const char *old_key)
{
    if (old_key[0] == '\0' || mc__word_is(mc__word_of(key), old_key))
        return true;
    if (strcmp(heading, "image") != 0 || (value.size == 0 && strcmp(old_key, "solid") == 0))
        return false;
    return mc__word_find(mc__word_of(key), "solid|empty") >= 0 &&
           mc__word_find(mc__word_of(old_key), "solid|empty") >= 0;
}

static void settings_remove(mc_settings *settings, int32_t index)
{
    settings_entry *entry = &settings->entries[index];
    mc__release(&settings->allocator, entry->strings);
    memmove(entry, entry + 1, (size_t)(--settings->count - index) * sizeof *entry);
}

/* Makes an entry, and room for it in the list. */
static bool settings_prepare(mc_settings *settings, const char *heading, const char *key,
                             mc__word value, settings_entry *entry)
{
    settings_entry *entries = mc__grow(&settings->allocator, settings->entries, &settings->capacity,
                                       settings->count + 1, sizeof *entries);
    if (!entries)
        return false;
    settings->entries = entries;
    size_t key_at = strlen(heading) + 1, value_at = key_at + strlen(key) + 1;
    char *strings = mc__allocate(&settings->allocator, value_at + value.size + 1, 1);
    if (!strings)
        return false;
    *entry = (settings_entry){.strings = strings, .hash = mc__word_hash(mc__word_of(heading))};
    entry->shown.section = memcpy(strings, heading, key_at);
    entry->shown.key = memcpy(strings + key_at, key, value_at - key_at);
    entry->shown.value = memcpy(strings + value_at, value.text, value.size);
    return true;
}

static mc_status settings_store(mc_settings *settings, const char *heading, const char *key,
                                mc__word value, int32_t file, mc_error *error)
{
    int32_t end, first = settings_section(settings, heading, &end), at = first;
    int32_t kind = mc__word_find((mc__word){heading, strcspn(heading, " ")}, MC_OBJECT_SECTIONS);
    bool new_object = kind >= 0 && first == end;
    if (key[0] == '\0' && !new_object)
        return MC_OK;
    while (at < end && !settings_replaces(heading, key, value, settings->entries[at].shown.key))
        at++;
    if (new_object && settings->objects[kind] == mc__object_limit(kind))
        return MC_FAIL(error, MC_ERROR_LIMIT, "more than the limit of %d %ss",
                       (int)mc__object_limit(kind), mc__object_word(kind));
    if (at - first == MC_MAX_SENSORS && strcmp(heading, "sensors") == 0)
        return MC_FAIL(error, MC_ERROR_LIMIT, "more than the limit of %d sensors", MC_MAX_SENSORS);

    settings_entry entry;
    const char *spelling = first < end ? settings->entries[first].shown.section : heading;
    if (!settings_prepare(settings, spelling, key, value, &entry))
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    entry.shown.file = file;
    for (int32_t i = end - 1; i >= at; i--) {
        if (settings_replaces(entry.shown.section, entry.shown.key, value,
                              settings->entries[i].shown.key))
            settings_remove(settings, i);
    }
    memmove(&settings->entries[at + 1], &settings->entries[at],
            (size_t)(settings->count++ - at) * sizeof entry);
    settings->entries[at] = entry;
    if (new_object)
        settings->objects[kind]++;
    return MC_OK;
}

static mc_status settings_check_sensor(mc__word name, mc_error *error)
{
    mc_status status = mc__name_check(name, error);
    if (status == MC_OK && (strchr("[#", name.text[0]) || memchr(name.text, '=', name.size) ||
                            memchr(name.text, ':', name.size)))
        return MC_FAIL(error, MC_ERROR_ARGUMENT,
                       "a sensor's name cannot hold '=' or ':', or start with '[' or '#'");
    return status;
}

/* A key without text stands for the heading alone. */
static mc_status settings_locate(mc__word heading, mc__word key, settings_place *place,
                                 mc_error *error)
{
    const char *section;
    mc__word name;
    if (!mc__section_find(heading, &section, &name, error))
        return MC_ERROR_ARGUMENT;
    mc_status status = name.size ? mc__name_check(name, error) : MC_OK;
    if (status != MC_OK)
        return status;
    (void)snprintf(place->heading, sizeof place->heading, "%s%s%.*s", section, name.size ? " " : "",
                   MC_WORD(name));
    place->name[0] = '\0';
    if (!key.text)
        return MC_OK;
    if (!mc__key_find(section, key, &place->key, error))
        return MC_ERROR_ARGUMENT;
    if (strcmp(section, "sensors") == 0)
        status = settings_check_sensor(key, error);
    else
        key = mc__word_of(place->key.name);
    if (status == MC_OK)
        (void)snprintf(place->name, sizeof place->name, "%.*s", MC_WORD(key));
    place->key.name = place->name;
    return status;
}

static mc_status settings_set_words(mc_settings *settings, mc__word heading, mc__word key,
                                    mc__word value, mc_error *error)
{
    settings_place place;
    char text[MC_VALUE_TEXT];
    mc_status status = settings_locate(heading, key, &place, error);
    if (status == MC_OK && key.text)
        status = mc__value_check(&place.key, &value, text, error);
    return status == MC_OK ? settings_store(settings, place.heading, place.name, value, -1, error)
                           : status;
}

mc_status mc_settings_set(mc_settings *settings, const char *section, const char *key,
                          const char *value, mc_error *error)
{
    if (!settings || !section || (key && !value))
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "a setting needs a section and a value");
    return settings_set_words(settings, mc__word_of(section),
                              key ? mc__word_of(key) : (mc__word){NULL, 0},
                              mc__word_of(key ? value : ""), error);
}

mc_status mc_settings_assign(mc_settings *settings, const char *assignment, mc_error *error)
{
    mc__word text = mc__word_of(assignment ? assignment : ""), heading, key, value;
    if (!settings || !mc__assignment_split(text, &heading, &key, &value))
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "'%.*s' is not of the form section.key=value",
                       MC_WORD(text));
    return settings_set_words(settings, heading, key, value, error);
}

const char *mc__settings_given(const mc_settings *settings, const char *heading, const char *key)
{
    int32_t end;
    if (!settings)
        return NULL;
    for (int32_t i = settings_section(settings, heading, &end); i < end; i++) {
        if (mc__word_is(mc__word_of(key), settings->entries[i].shown.key))
            return settings->entries[i].shown.value;
    }
    return NULL;
}

const char *mc__settings_value(const mc_settings *settings, const char *heading, const char *key)
{
    const char *value = mc__settings_given(settings, heading, key);
    settings_place place;
    if (value)
        return value;
    if (settings_locate(mc__word_of(heading), mc__word_of(key), &place, NULL) != MC_OK)
        return "";
    const char *style = mc__settings_given(settings, "actor", "style");
    bool edge = strcmp(heading, "level") == 0 && mc__word_find(mc__word_of(key), "top|bottom") >= 0;
    return edge && style && strcmp(style, "topdown") == 0 ? "wall" : place.key.initial;
}

int32_t mc__settings_number(const mc_settings *settings, const char *heading, const char *key)
{
    settings_place place;
    if (settings_locate(mc__word_of(heading), mc__word_of(key), &place, NULL) != MC_OK)
        return 0;
    return mc__value_number(&place.key, mc__settings_value(settings, heading, key));
}

bool mc__settings_lists(const mc_settings *settings, const char *heading, const char *key,
                        const char *word)
{
    mc__word list = mc__word_of(mc__settings_value(settings, heading, key)), piece;
    while (mc__word_next(&list, ',', &piece)) {
        if (mc__word_is(piece, word))
            return true;
    }
    return false;
}

mc_status mc_settings_get(const mc_settings *settings, const char *section, const char *key,
                          char *text, size_t capacity)
{
    settings_place place;
    if (!settings || !section || !key ||
        settings_locate(mc__word_of(section), mc__word_of(key), &place, NULL) != MC_OK)
        return MC_ERROR_ARGUMENT;
    const char *value = mc__settings_value(settings, place.heading, place.name);
    size_t size = strlen(value) + 1;
    if (size > capacity)
        return MC_ERROR_CAPACITY;
    memcpy(text, value, size);
    return MC_OK;
}

const mc_allocator *mc__settings_allocator(const mc_settings *settings)
{
    return &settings->allocator;
}

void mc__settings_force_rules(mc_settings *settings, int32_t rules)
{
    settings->forced_rules = rules;
}

int32_t mc__settings_forced_rules(const mc_settings *settings)
{
    return settings ? settings->forced_rules : 0;
}

void mc__settings_swap(mc_settings *a, mc_settings *b)
{
    mc_settings old = *a;
    *a = *b;
    *b = old;
}

const mc_setting *mc_settings_at(const mc_settings *settings, int32_t index)
{
    return settings && index >= 0 && index < settings->count ? &settings->entries[index].shown
                                                             : NULL;
}

const char *mc_settings_file_at(const mc_settings *settings, int32_t index)
{
    return index >= 0 && index < settings->files.count ? settings->files.items[index] : NULL;
}

mc_status mc_settings_add_warning(mc_settings *settings, const char *code, const char *message)
{
    for (int32_t i = 0; settings && code && message && i < MC_COUNT(settings->warnings); i++) {
        if (strcmp(code, settings_warning_codes[i]) == 0)
            return settings_add_text(settings, &settings->warnings[i], message) ? MC_OK
                                                                                : MC_ERROR_MEMORY;
    }
    return MC_ERROR_ARGUMENT;
}

const char *mc__settings_warning_at(const mc_settings *settings, int32_t index, const char **code)
{
    for (int32_t i = 0; i < MC_COUNT(settings->warnings); index -= settings->warnings[i++].count) {
        *code = settings_warning_codes[i];
        if (index < settings->warnings[i].count)
            return settings->warnings[i].items[index];
    }
    return NULL;
}

static mc_status settings_lay(mc_settings *settings, const mc_settings *over, const char *path,
                              mc_error *error)
{
    settings->forced_rules = over->forced_rules ? over->forced_rules : settings->forced_rules;
    int32_t first_file = settings->files.count;
    int32_t own_file = path ? first_file + over->files.count : -1;
    bool copied = settings_add_texts(settings, &settings->files, &over->files) &&
                  (!path || settings_add_text(settings, &settings->files, path));
    for (int32_t i = 0; copied && i < MC_COUNT(over->warnings); i++)
        copied = settings_add_texts(settings, &settings->warnings[i], &over->warnings[i]);
    mc_status status = copied ? MC_OK : MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    for (int32_t i = 0; status == MC_OK && i < over->count; i++) {
        const mc_setting *entry = &over->entries[i].shown;
        status = settings_store(settings, entry->section, entry->key, mc__word_of(entry->value),
                                entry->file < 0 ? own_file : first_file + entry->file, error);
    }
    return status;
}

mc_status mc_settings_copy(const mc_settings *settings, const mc_allocator *allocator,
                           mc_settings **out)
{
    mc_status status = mc_settings_create(allocator, out);
    if (status != MC_OK)
        return status;
    status = settings ? settings_lay(*out, settings, NULL, NULL) : MC_OK;
    if (status != MC_OK) {
        mc_settings_destroy(*out);
        *out = NULL;
    }
    return status;
}

mc_status mc_settings_merge(mc_settings *settings, const mc_settings *over, const char *file,
                            mc_error *error)
{
    mc_settings *merged;
    if (!settings || !over)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there are no settings to merge");
    if (mc_settings_copy(settings, &settings->allocator, &merged) != MC_OK)
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    mc_status status = settings_lay(merged, over, file, error);
    if (status == MC_OK)
        mc__settings_swap(settings, merged);
    mc_settings_destroy(merged);
    return status;
}
