/* Between the [actor] section of settings and an mc_tuning. */
#include "level/keys.h"
#include "motion/tuning.h"

void mc_settings_tuning(const mc_settings *settings, mc_tuning *tuning)
{
    const mc__tuning_key *row;
    for (int32_t i = 0; (row = mc__tuning_key_at(i)) != NULL; i++) {
        int32_t number = mc__settings_number(settings, "actor", row->name);
        if (row->offset + sizeof number <= tuning->size)
            memcpy((char *)tuning + row->offset, &number, sizeof number);
    }
}

mc_status mc_settings_set_tuning(mc_settings *settings, const mc_tuning *tuning, mc_error *error)
{
    mc_tuning old, given;
    mc_tuning_init(&old, sizeof old);
    mc_settings_tuning(settings, &old);
    given = old;
    mc__copy_sized(&given, tuning);
    mc_settings *changes;
    mc_status status = mc__tuning_check(&given, error);
    if (status != MC_OK)
        return status;
    if (mc_settings_create(mc__settings_allocator(settings), &changes) != MC_OK)
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    const mc__tuning_key *row;
    for (int32_t i = 0; status == MC_OK && (row = mc__tuning_key_at(i)) != NULL; i++) {
        int32_t number;
        char text[MC_VALUE_TEXT];
        memcpy(&number, (const char *)&given + row->offset, sizeof number);
        if (memcmp(&number, (const char *)&old + row->offset, sizeof number) == 0)
            continue;
        if (row->choices)
            (void)snprintf(text, sizeof text, "%.*s",
                           MC_WORD(mc__word_choice(row->choices, number)));
        else
            mc__fixed_format(row->decimal ? number : number * MC_ONE, text);
        status = mc_settings_set(changes, "actor", row->name, text, error);
    }
    if (status == MC_OK)
        status = mc_settings_merge(settings, changes, NULL, error);
    mc_settings_destroy(changes);
    return status;
}
