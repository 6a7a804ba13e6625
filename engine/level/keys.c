#include "level/keys.h"

#include <maskcast/answers.h>

#include "motion/tuning.h"

#define KEY_PLACE (-MC_MAX_SIDE), (2 * MC_MAX_SIDE)
#define KEY_SECTIONS "image|colours|sensors|import|level|verify|actor|" MC_OBJECT_SECTIONS

/* The [actor] rows of motion/tuning.c come between these two tables. */
static const mc__key key_level_rows[] = {
    {"image", "solid", MC_FORM_RULE, 0, 0, "auto", "",
     "which pixels are solid: auto, dark, light, opaque, transparent or colours"},
    {"image", "empty", MC_FORM_COLOURS, 0, 0, "", "ff00ff",
     "in place of solid: all opaque pixels but these colours are solid"},
    {"image", "scale", MC_FORM_INTEGER, 1, 256, "1", "",
     "enlarges a map drawn at one pixel a tile; positions are in scaled pixels"},
    {"image", "art", MC_FORM_PATH, 0, 0, "", "cave-art.png",
     "a picture for the demo to draw; no part of collision"},
    {"colours", "one_way", MC_FORM_COLOURS, 0, 0, "", "00ff00", "holds from above only"},
    {"colours", "hazard", MC_FORM_COLOURS, 0, 0, "", "ff0000", "not solid; kills on touch"},
    {"colours", "steel", MC_FORM_COLOURS, 0, 0, "", "808080", "solid, and survives digging"},
    {"colours", "spring", MC_FORM_COLOURS, 0, 0, "", "ff8000",
     "solid; throws an actor that stands on it spring_height up"},
    {"colours", "spawn", MC_FORM_COLOURS, 0, 0, "", "0000ff",
     "a blob; the actor starts at the middle of its bottom edge"},
    {"colours", "goal", MC_FORM_COLOURS, 0, 0, "", "ffff00",
     "each blob is a goal: goal-1, goal-2, ... in reading order"},
    {"colours", "item", MC_FORM_COLOURS, 0, 0, "", "00ffff",
     "each blob is an item: item-1, item-2, ... in reading order"},
    {"colours", "ladder", MC_FORM_COLOURS, 0, 0, "", "c8a0ff",
     "not solid; up or down takes hold, and its top holds from above"},
    {"colours", "water", MC_FORM_COLOURS, 0, 0, "", "4060ff", "not solid; is swum in"},
    {"colours", "ice", MC_FORM_COLOURS, 0, 0, "", "a0e0ff", "solid and slippery"},
    {"colours", "belt_left", MC_FORM_COLOURS, 0, 0, "", "804000",
     "solid; carries what stands on it"},
    {"colours", "belt_right", MC_FORM_COLOURS, 0, 0, "", "804080", "the same the other way"},
    {"sensors", "mud", MC_FORM_COLOURS, 0, 0, "", "806040",
     "any name; not solid, and reported when touched"},
    {"import", "solid", MC_FORM_TEXT, 0, 0, "", "layer:Ground, value:dirt",
     "the terrain; any other role wins over it"},
    {"import", "one_way", MC_FORM_TEXT, 0, 0, "", "class:platform, tile:27-52",
     "holds from above only"},
    {"import", "hazard", MC_FORM_TEXT, 0, 0, "", "property:deadly", "not solid; kills on touch"},
    {"import", "steel", MC_FORM_TEXT, 0, 0, "", "class:steel", "solid, and survives digging"},
    {"import", "spring", MC_FORM_TEXT, 0, 0, "", "class:spring", "solid; throws an actor up"},
    {"import", "ladder", MC_FORM_TEXT, 0, 0, "", "value:ladder", "not solid; is climbed"},
    {"import", "water", MC_FORM_TEXT, 0, 0, "", "layer:Water", "not solid; is swum in"},
    {"import", "ice", MC_FORM_TEXT, 0, 0, "", "class:ice", "solid and slippery"},
    {"import", "belt_left", MC_FORM_TEXT, 0, 0, "", "tile:12", "solid; carries what stands on it"},
    {"import", "belt_right", MC_FORM_TEXT, 0, 0, "", "tile:13", "the same the other way"},
    {"import", "spawn", MC_FORM_TEXT, 0, 0, "", "name:player",
     "the actor starts at the middle of its bottom edge"},
    {"import", "goal", MC_FORM_TEXT, 0, 0, "", "class:exit", "each is a goal"},
    {"import", "item", MC_FORM_TEXT, 0, 0, "", "class:coin", "each is an item"},
    {"import", "door", MC_FORM_TEXT, 0, 0, "", "class:door",
     "opens on the items that it refers to, or that refer to it"},
    {"import", "platform", MC_FORM_TEXT, 0, 0, "", "class:lift",
     "moves along the path that it refers to"},
    {"import", "link", MC_FORM_TEXT, 0, 0, "", "class:pipe", "leads to what it refers to"},
    {"import", "ignore", MC_FORM_TEXT, 0, 0, "", "layer:Decor",
     "has no role, whatever else matches"},
    {"import", "shapes", MC_FORM_CHOICE, 0, 2, "auto", "auto|cell|alpha",
     "of tiles; auto is their collision shapes, or else the cell"},
    {"import", "level", MC_FORM_TEXT, 0, 0, "", "Level_0",
     "levels of a project or a world; else all, joined"},
    {"import", "between", MC_FORM_CHOICE, 0, 1, "wall", "wall|open",
     "the room between joined levels"},
    {"level", "spawn", MC_FORM_POINT, KEY_PLACE, "", "40, 200",
     "where the actor's soles start; else the painted spawn, or the longest floor"},
    {"level", "sides", MC_FORM_CHOICE, 0, 2, "wall", "wall|open|wrap", "the left and right edges"},
    {"level", "top", MC_FORM_CHOICE, 0, 1, "open", "open|wall",
     "the top edge; for topdown the default is wall"},
    {"level", "bottom", MC_FORM_CHOICE, 0, 1, "kill", "kill|wall",
     "the bottom edge; for topdown the default is wall"},
    {"level", "patrols", MC_FORM_CHOICE, 0, 1, "yes", "no|yes", "whether patrols are in play"},
    {"level", "materials", MC_FORM_NAMES, 0, 0, "", "mud",
     "sensors that are solid too, and reported when stood on"},
    {"verify", "ignore", MC_FORM_CODES, 0, 0, "", "speck, pinhole", "finding codes to leave out"},
    {"verify", "require", MC_FORM_CHECKS, 0, 0, "", "goal",
     "further checks: goal (it has one), no-traps (a proof), all-items (all in one winning run)"},
    {"verify", "unreachable", MC_FORM_NAMES, 0, 0, "", "key",
     "goals and items that are meant to be out of reach"},
    {"verify", "min_window", MC_FORM_INTEGER, 0, MC_WIDEST_WINDOW, "0", "",
     "ticks; a route to each goal must leave this many for every timed press"},
};

static const mc__key key_object_rows[] = {
    {"goal", "rect", MC_FORM_RECT, KEY_PLACE, "", "1800, 168, 16, 32", "touching it ends the run"},
    {"goal", "needs", MC_FORM_NAMES, 0, 0, "", "key",
     "items without any one of which it must be out of reach"},
    {"item", "rect", MC_FORM_RECT, KEY_PLACE, "", "600, 80, 8, 8",
     "collected by touch, and must be reachable"},
    {"item", "grants", MC_FORM_GRANTS, 0, 0, "", "air_jumps=1",
     "keys of [actor] that change once it is collected"},
    {"door", "rect", MC_FORM_RECT, KEY_PLACE, "", "900, 100, 8, 100", "solid until it opens"},
    {"door", "opens_on", MC_FORM_NAMES, 0, 0, "", "key", "the items that it needs, all of them"},
    {"platform", "rect", MC_FORM_RECT, KEY_PLACE, "", "1000, 200, 48, 8", "where it starts"},
    {"platform", "to", MC_FORM_POINTS, KEY_PLACE, "", "1000, 60",
     "its top left corner travels there and back; up to 64 points"},
    {"platform", "speed", MC_FORM_DECIMAL, 0, 64 * MC_ONE, "1", "", "pixels a tick"},
    {"platform", "one_way", MC_FORM_CHOICE, 0, 1, "no", "no|yes",
     "whether it holds from above only"},
    {"platform", "loop", MC_FORM_CHOICE, 0, 1, "no", "no|yes",
     "whether it goes on from the last point to its start, and not back"},
    {"patrol", "spawn", MC_FORM_POINT, KEY_PLACE, "", "400, 200", "where its soles start"},
    {"patrol", "size", MC_FORM_SIZE, 1, 1024, "12, 7", "", "its width and height"},
    {"patrol", "speed", MC_FORM_DECIMAL, 0, 64 * MC_ONE, "0.5", "", "pixels a tick"},
    {"link", "rect", MC_FORM_RECT, KEY_PLACE, "", "400, 168, 16, 32",
     "a teleporter, a pipe or a doorway; one way"},
    {"link", "to", MC_FORM_POINT, KEY_PLACE, "", "900, 200", "where the soles arrive, at rest"},
    {"link", "on", MC_FORM_CHOICE, 0, 2, "touch", "touch|up|down", "what takes it"},
};

const char *mc__object_word(int32_t kind)
{
    static const char *const words[] = {"goal", "item", "door", "platform", "patrol", "link"};
    return words[kind];
}

int32_t mc__object_limit(int32_t kind)
{
    static const int32_t limits[] = {MC_MAX_GOALS,     MC_MAX_ITEMS,   MC_MAX_DOORS,
                                     MC_MAX_PLATFORMS, MC_MAX_PATROLS, MC_MAX_LINKS};
    return limits[kind];
}

static mc__key key_from_tuning(const mc__tuning_key *row)
{
    int32_t form = row->choices ? MC_FORM_CHOICE : row->decimal ? MC_FORM_DECIMAL : MC_FORM_INTEGER;
    const char *example = row->initial[0] ? "" : "0.5"; /* for the rates that follow a twin */
    return (mc__key){"actor",
                     row->name,
                     form,
                     row->low,
                     row->high,
                     row->initial,
                     row->choices ? row->choices : example,
                     row->help};
}

bool mc__key_at(int32_t index, mc__key *key)
{
    if (index < 0)
        return false;
    if (index < MC_COUNT(key_level_rows)) {
        *key = key_level_rows[index];
        return true;
    }
    index -= MC_COUNT(key_level_rows);
    if (index < mc__tuning_key_count()) {
        *key = key_from_tuning(mc__tuning_key_at(index));
        return true;
    }
    index -= mc__tuning_key_count();
    if (index >= MC_COUNT(key_object_rows))
        return false;
    *key = key_object_rows[index];
    return true;
}

static bool key_in_object(const mc__key *key)
{
    return mc__word_find(mc__word_of(key->section), MC_OBJECT_SECTIONS) >= 0;
}

bool mc_setting_describe(int32_t index, mc_setting_info *info)
{
    mc__key key;
    if (!mc__key_at(index, &key))
        return false;
    bool choice = key.form == MC_FORM_CHOICE;
    *info = (mc_setting_info){.section = key.section,
                              .key = key.name,
                              .help = key.help,
                              .default_value = key.initial,
                              .example = choice ? "" : key.detail,
                              .choices = choice ? key.detail : "",
                              .kind = key.form <= MC_FORM_CHOICE ? key.form : MC_SETTING_TEXT,
                              .low = key.low,
                              .high = key.high,
                              .named = key_in_object(&key) || strcmp(key.section, "sensors") == 0};
    return true;
}

static void key_explain_unknown(const char *section, mc__word name, mc_error *error)
{
    char names[MC_HINT_TEXT] = "", hint[MC_HINT_TEXT];
    mc__key key;
    for (int32_t i = 0; mc__key_at(i, &key); i++) {
        size_t used = strlen(names);
        if (strcmp(key.section, section) == 0) {
            (void)snprintf(names + used, sizeof names - used, "%s%s", used ? "|" : "", key.name);
        } else if (mc__word_is(name, key.name) && !key_in_object(&key)) {
            mc__explain(error, "unknown key '%s' in [%s]; it belongs in [%s]", key.name, section,
                        key.section);
            return;
        }
    }
    mc__explain(error, "unknown key '%.*s' in [%s]; %s", MC_WORD(name), section,
                mc__word_hint(name, names, hint));
}

bool mc__key_find(const char *section, mc__word name, mc__key *key, mc_error *error)
{
    bool any = strcmp(section, "sensors") == 0;
    for (int32_t i = 0; mc__key_at(i, key); i++) {
        if (strcmp(key->section, section) == 0 && (any || mc__word_is(name, key->name)))
            return true;
    }
    if (error)
        key_explain_unknown(section, name, error);
    return false;
}

bool mc__section_find(mc__word heading, const char **section, mc__word *name, mc_error *error)
{
    mc__word first = {heading.text, 0};
    while (first.size < heading.size && !strchr(" \t", heading.text[first.size]))
        first.size++;
    *name = mc__word_between(heading.text + first.size, heading.text + heading.size);
    if (mc__word_is(first, "colors"))
        first = mc__word_of("colours");

    mc__key key;
    for (int32_t i = 0; mc__key_at(i, &key); i++) {
        if (!mc__word_is(first, key.section))
            continue;
        *section = key.section;
        if (key_in_object(&key) == (name->size > 0))
            return true;
        if (name->size)
            return MC_FAIL(error, false, "[%s] takes no name, but has '%.*s'", key.section,
                           MC_WORD(*name));
        return MC_FAIL(error, false, "a %s needs a name, as in [%s NAME]", key.section,
                       key.section);
    }
    char hint[MC_HINT_TEXT];
    return MC_FAIL(error, false, "unknown section [%.*s]; %s", MC_WORD(heading),
                   mc__word_hint(first, KEY_SECTIONS, hint));
}

/* A name may not read as an assignment to one of the first keys. The later ones cannot be kept out
 * of names that level files already have, so they count only where none of the first is found. */
#define KEY_FIRST_OF_OBJECTS "rect|opens_on|to|speed|one_way|spawn|size"

/* The first '=' that follows a dot and a key of some object; NULL where there is none. */
static const char *key_object_equals(mc__word text, bool later_keys)
{
    const char *dot = NULL;
    for (const char *at = text.text; at < text.text + text.size; at++) {
        for (int32_t i = 0; dot && *at == '=' && i < MC_COUNT(key_object_rows); i++) {
            mc__word key = mc__word_between(dot + 1, at);
            if (mc__word_is(key, key_object_rows[i].name) &&
                (later_keys || mc__word_find(key, KEY_FIRST_OF_OBJECTS) >= 0))
                return at;
        }
        dot = *at == '.' ? at : *at == '=' ? NULL : dot;
    }
    return NULL;
}

bool mc__assignment_split(mc__word text, mc__word *heading, mc__word *key, mc__word *value)
{
    const char *dot = memchr(text.text, '.', text.size), *section;
    const char *equals = memchr(text.text, '=', text.size);
    mc__word name;
    if (!dot || !equals)
        return false;
    if (!mc__section_find(mc__word_between(text.text, dot), &section, &name, NULL) || name.size) {
        const char *later = key_object_equals(text, false);
        later = later ? later : key_object_equals(text, true);
        equals = later ? later : equals;
        for (const char *at = dot; at < equals; at++)
            dot = *at == '.' ? at : dot;
    }
    if (dot > equals)
        return false;
    *heading = mc__word_between(text.text, dot);
    *key = mc__word_between(dot + 1, equals);
    *value = mc__word_between(equals + 1, text.text + text.size);
    return true;
}

mc_status mc__name_check(mc__word name, mc_error *error)
{
    if (name.size == 0)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "a name is missing");
    if (name.size > MC_MAX_NAME)
        return MC_FAIL(error, MC_ERROR_LIMIT, "a name is longer than the limit of %d bytes",
                       MC_MAX_NAME);
    if (mc__word_has_control(name) || memchr(name.text, '\t', name.size))
        return MC_FAIL(error, MC_ERROR_ARGUMENT,
                       "a name cannot hold a control character or a no-break space");
    char before = ' ';
    for (size_t i = 0; i < name.size; before = name.text[i++]) {
        if (name.text[i] == ';' && (before == ' ' || before == ']'))
            return MC_FAIL(error, MC_ERROR_ARGUMENT,
                           "the ';' in the name '%.*s' would start a comment", MC_WORD(name));
    }
    if (key_object_equals(name, false))
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "the name '%.*s' reads as an assignment",
                       MC_WORD(name));
    return MC_OK;
}
