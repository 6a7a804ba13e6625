/* The table of settings, and the forms that their values take. */
#ifndef MC_KEYS_H
#define MC_KEYS_H

#include <maskcast/level.h>

#include "level/words.h"

#define MC_OBJECT_KINDS 6
/** In the order of the MC_OBJECT_ numbers. */
#define MC_OBJECT_SECTIONS "goal|item|door|platform|patrol|link"
#define MC_SOLID_RULES "auto|dark|light|opaque|transparent"
/** What `require` in [verify] can ask for. */
#define MC_CHECKS "goal|no-traps|all-items"

enum {
    MC_FORM_INTEGER = MC_SETTING_INTEGER,
    MC_FORM_DECIMAL = MC_SETTING_DECIMAL,
    MC_FORM_CHOICE = MC_SETTING_CHOICE,
    MC_FORM_POINT,
    MC_FORM_POINTS,
    MC_FORM_SIZE,
    MC_FORM_RECT,
    MC_FORM_COLOURS,
    MC_FORM_RULE,
    MC_FORM_CODES,
    MC_FORM_CHECKS,
    MC_FORM_NAMES,
    MC_FORM_GRANTS,
    MC_FORM_PATH,
    MC_FORM_TEXT /**< which libmaskcast-import makes sense of */
};

typedef struct mc__key {
    const char *section, *name;
    int32_t form, low, high;
    const char *initial; /**< the default, or "" */
    const char *detail;  /**< the choices, or else an example */
    const char *help;
} mc__key;

/** The row `index`, from 0; false past the last. */
bool mc__key_at(int32_t index, mc__key *key);
/** The row for a key of a section such as "actor" or "goal". Any key of "sensors" has one. */
bool mc__key_find(const char *section, mc__word name, mc__key *key, mc_error *error);
/** Reads a heading such as "Colors" or "goal exit" into the table's section and a name. */
bool mc__section_find(mc__word heading, const char **section, mc__word *name, mc_error *error);
/** Splits "section.key=value", in which a name may hold dots and equals signs. */
bool mc__assignment_split(mc__word text, mc__word *heading, mc__word *key, mc__word *value);
/** Whether level files, assignments and replays can all carry this name. */
mc_status mc__name_check(mc__word name, mc_error *error);

/** "goal" for MC_OBJECT_GOAL, and so on. */
const char *mc__object_word(int32_t kind);
int32_t mc__object_limit(int32_t kind);

/** Checks a value. `*value` becomes its usual spelling, which may be kept in `text`. */
#define MC_VALUE_TEXT ((size_t)MC_MAX_POINTS * 16)
mc_status mc__value_check(const mc__key *key, mc__word *value, char text[MC_VALUE_TEXT],
                          mc_error *error);
/** Reads up to 4 whole numbers from a checked value, and returns how many. */
int32_t mc__value_numbers(const char *value, int32_t numbers[4]);
/** Takes the next X, Y off a checked list of points. */
bool mc__value_next_point(mc__word *list, mc_point *point);
/** Reads a checked integer, decimal or choice. */
int32_t mc__value_number(const mc__key *key, const char *value);
/** Reads "RRGGBB" or "#RRGGBB". */
bool mc__value_colour(mc__word word, uint32_t *colour);

/** The value of a key, or its default. Both words are spelt as mc_settings_at gives them. */
const char *mc__settings_value(const mc_settings *settings, const char *heading, const char *key);
/** The same for an integer, a decimal or a choice. */
int32_t mc__settings_number(const mc_settings *settings, const char *heading, const char *key);
/** Whether a key whose value is a list has this word in it. */
bool mc__settings_lists(const mc_settings *settings, const char *heading, const char *key,
                        const char *word);
/** NULL for a key that has not been set. To all four, NULL settings are the defaults. */
const char *mc__settings_given(const mc_settings *settings, const char *heading, const char *key);

/** The version of the rules that a replay holds the settings to, whatever they say; 0 for none. It
 *  goes with a copy or a merge, but is no key, and so is not saved. */
void mc__settings_force_rules(mc_settings *settings, int32_t rules);
int32_t mc__settings_forced_rules(const mc_settings *settings);

/** Each takes what the other holds. */
void mc__settings_swap(mc_settings *a, mc_settings *b);
const mc_allocator *mc__settings_allocator(const mc_settings *settings);
/** The message of the warning `index`, from 0; NULL past the last. `code` gets a literal. */
const char *mc__settings_warning_at(const mc_settings *settings, int32_t index, const char **code);

#endif
