/* Between settings and the tuning: the [actor] section, what items grant, and which rules apply. */
#include "level/settings_tuning.h"

/* The keys that naming a colour turns on, unless they are given. */
static const char *const actor_layer_keys[][2] = {{"ladders", "ladder"},
                                                  {"swimming", "water"},
                                                  {"ice", "ice"},
                                                  {"belts", "belt_left"},
                                                  {"belts", "belt_right"}};

/* See mc__tuning_key's `choices`. */
static bool actor_takes_words(const mc__tuning_key *row)
{
    return row->choices && row->low == 0;
}

static int32_t actor_number(const mc__tuning_key *row, const char *value)
{
    mc__key key = {.form = actor_takes_words(row) ? MC_FORM_CHOICE
                           : row->decimal         ? MC_FORM_DECIMAL
                                                  : MC_FORM_INTEGER,
                   .detail = row->choices};
    return mc__value_number(&key, value);
}

static const mc__tuning_key *actor_row(mc__word name)
{
    const mc__tuning_key *row;
    for (int32_t i = 0; (row = mc__tuning_key_at(i)) && !mc__word_is(name, row->name); i++) {
    }
    return row;
}

/* Whether a setting is a part of a level that rules 1 do not have. */
static bool actor_is_new_part(const mc_setting *setting)
{
    const char *section = setting->section, *value = setting->value;
    mc__word kind = {section, strcspn(section, " ")}, key = mc__word_of(setting->key);
    int32_t numbers[4];
    if (mc__word_is(kind, "platform"))
        return mc__word_is(key, "to") ? mc__value_numbers(value, numbers) > 2
                                      : mc__word_is(key, "loop") && strcmp(value, "yes") == 0;
    if (mc__word_is(kind, "level"))
        return mc__word_is(key, "sides") ? strcmp(value, "wrap") == 0
                                         : mc__word_is(key, "materials") && value[0];
    return mc__word_is(kind, "link") ||
           (mc__word_is(kind, "item") && mc__word_is(key, "grants") && value[0]);
}

/* Just what [actor] says. */
static mc__tuning actor_as_written(const mc_settings *settings)
{
    mc__tuning tuning = mc__default_tuning();
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(settings, i)) != NULL; i++) {
        const mc__tuning_key *row =
            strcmp(setting->section, "actor") == 0 ? actor_row(mc__word_of(setting->key)) : NULL;
        if (row)
            *mc__tuning_field(&tuning, row) = actor_number(row, setting->value);
    }
    return tuning;
}

mc__tuning mc__settings_whole_tuning(const mc_settings *settings)
{
    mc__tuning tuning = actor_as_written(settings);
    for (int32_t i = 0; i < MC_COUNT(actor_layer_keys); i++) {
        const char *colour = mc__settings_given(settings, "colours", actor_layer_keys[i][1]);
        if (colour && colour[0] && !mc__settings_given(settings, "actor", actor_layer_keys[i][0]))
            *mc__tuning_field(&tuning, actor_row(mc__word_of(actor_layer_keys[i][0]))) = 1;
    }
    bool needs_more = mc__has_abilities(&tuning.more);
    for (int32_t i = 0; !needs_more && mc_settings_at(settings, i); i++)
        needs_more = actor_is_new_part(mc_settings_at(settings, i));
    int32_t forced = mc__settings_forced_rules(settings);
    tuning.basic.rules = forced ? forced : mc__max(tuning.basic.rules, needs_more ? 2 : 1);
    if (tuning.basic.rules == 1)
        tuning.more = mc__default_tuning().more;
    return tuning;
}

void mc_settings_tuning(const mc_settings *settings, mc_tuning *tuning)
{
    mc__tuning whole = mc__settings_whole_tuning(settings);
    mc__copy_sized(tuning, &whole.basic);
}

void mc_settings_abilities(const mc_settings *settings, mc_abilities *abilities)
{
    mc__tuning whole = mc__settings_whole_tuning(settings);
    mc__copy_sized(abilities, &whole.more);
}

/* Sets the keys in which `given` differs from `old`. */
static mc_status actor_write(mc_settings *settings, mc__tuning old, mc__tuning given,
                             mc_error *error)
{
    mc_settings *changes;
    mc_status status = mc__tuning_check(given, error);
    if (status != MC_OK)
        return status;
    if (mc_settings_create(mc__settings_allocator(settings), &changes) != MC_OK)
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    const mc__tuning_key *row;
    for (int32_t i = 0; status == MC_OK && (row = mc__tuning_key_at(i)) != NULL; i++) {
        int32_t number = *mc__tuning_field(&given, row);
        char text[MC_VALUE_TEXT] = "";
        if (number == *mc__tuning_field(&old, row))
            continue;
        if (actor_takes_words(row))
            (void)snprintf(text, sizeof text, "%.*s",
                           MC_WORD(mc__word_choice(row->choices, number)));
        else if (number != 0 || row->initial[0])
            mc__fixed_format(row->decimal ? number : number * MC_ONE, text);
        status = mc_settings_set(changes, "actor", row->name, text, error);
    }
    if (status == MC_OK)
        status = mc_settings_merge(settings, changes, NULL, error);
    mc_settings_destroy(changes);
    return status;
}

mc_status mc_settings_set_tuning(mc_settings *settings, const mc_tuning *tuning, mc_error *error)
{
    mc__tuning old = mc__settings_whole_tuning(settings), given = old;
    mc__copy_sized(&given.basic, tuning);
    return actor_write(settings, old, given, error);
}

mc_status mc_settings_set_abilities(mc_settings *settings, const mc_abilities *abilities,
                                    mc_error *error)
{
    mc__tuning old = mc__settings_whole_tuning(settings), given = old;
    mc__copy_sized(&given.more, abilities);
    return actor_write(settings, old, given, error);
}

mc_status mc__grants_apply(mc__word list, mc__tuning *tuning, mc_error *error)
{
    for (mc__word piece; mc__word_next(&list, ',', &piece);) {
        const char *equals = memchr(piece.text, '=', piece.size);
        if (!equals)
            return MC_FAIL(error, MC_ERROR_ARGUMENT,
                           "grants has '%.*s', where KEY=VALUE should be, as in air_jumps=1",
                           MC_WORD(piece));
        mc__word name = mc__word_between(piece.text, equals);
        mc__word value = mc__word_between(equals + 1, piece.text + piece.size);
        char hint[MC_HINT_TEXT], text[MC_VALUE_TEXT];
        mc__key key;
        if (mc__word_find(name, MC_GRANTABLE) < 0 || !mc__key_find("actor", name, &key, NULL))
            return MC_FAIL(error, MC_ERROR_ARGUMENT, "an item cannot grant '%.*s'; %s",
                           MC_WORD(name), mc__word_hint(name, MC_GRANTABLE, hint));
        mc_status status = mc__value_check(&key, &value, text, error);
        if (status != MC_OK)
            return status;
        *mc__tuning_field(tuning, actor_row(name)) = actor_number(actor_row(name), text);
    }
    return MC_OK;
}
