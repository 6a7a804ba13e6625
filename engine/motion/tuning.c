#include "motion/tuning.h"

#include "base/support.h"

#define TUNING_WHOLE(key, low, high) #key, offsetof(mc_tuning, key), false, low, high
#define TUNING_DECIMAL(key, low, high)                                                             \
#key, offsetof(mc_tuning, key), true, MC_FIXED(low), (high)*MC_ONE

static const mc__tuning_key tuning_keys[] = {
    {TUNING_WHOLE(style, 0, 2), "platformer", "platformer|classic|topdown", "how the actor moves"},
    {TUNING_WHOLE(width, 1, 1024), "12", NULL, "of the actor's box, in pixels"},
    {TUNING_WHOLE(height, 1, 1024), "24", NULL, "of the actor's box, in pixels"},
    {TUNING_DECIMAL(run_speed, 0.01, 512), "2.5", NULL, "top speed, in pixels a tick"},
    {TUNING_DECIMAL(acceleration, 0.001, 1024), "0.42", NULL,
     "speed gained a tick; at run_speed or more, the actor starts at once"},
    {TUNING_DECIMAL(friction, 0.001, 1024), "0.42", NULL,
     "speed lost a tick; at run_speed or more, the actor stops at once"},
    {TUNING_DECIMAL(gravity, 0.001, 1024), "0.3", NULL, "falling speed gained a tick"},
    {TUNING_DECIMAL(max_fall, 0.0625, 1024), "8", NULL, "top falling speed, in pixels a tick"},
    {TUNING_WHOLE(jump_height, 0, 4096), "64", NULL, "a held jump rises exactly this far"},
    {TUNING_WHOLE(spring_height, 1, 8192), "128", NULL, "a spring throws exactly this far up"},
    {TUNING_WHOLE(step_height, 0, 256), "4", NULL,
     "the tallest step that is walked up or down; slopes need at least 1"},
    {TUNING_WHOLE(max_slope, 1, 89), "55", NULL, "in degrees; the actor slides off steeper ground"},
    {TUNING_WHOLE(coyote_ticks, 0, 120), "6", NULL, "how long a jump still works past a ledge"},
    {TUNING_WHOLE(jump_buffer_ticks, 0, 120), "5", NULL, "how long an early jump press is kept"},
    {TUNING_WHOLE(corner_nudge, 0, 64), "4", NULL, "how far the actor is steered around a corner"},
    {TUNING_WHOLE(air_jumps, 0, 16), "0", NULL, "extra jumps before landing"},
    {TUNING_WHOLE(ledge_grab, 0, 1), "no", "no|yes", "whether a near miss hangs from the ledge"},
};

const mc__tuning_key *mc__tuning_key_at(int32_t index)
{
    return index >= 0 && index < MC_COUNT(tuning_keys) ? &tuning_keys[index] : NULL;
}

void mc_tuning_init(mc_tuning *tuning, size_t size)
{
    mc_tuning defaults = {.size = sizeof defaults, .rules = 1};
    for (int32_t i = 0; i < MC_COUNT(tuning_keys); i++) {
        const mc__tuning_key *key = &tuning_keys[i];
        const char *text = key->initial;
        int32_t value = 0; /* a choice starts as its first word */
        if (mc__fixed_parse(&text, &value) && !key->decimal)
            value /= MC_ONE;
        memcpy((char *)&defaults + key->offset, &value, sizeof value);
    }
    mc__init_sized(tuning, size, &defaults);
}

static const char *tuning_format(const mc__tuning_key *key, int32_t value, char text[MC_FIXED_TEXT])
{
    if (key->decimal)
        return mc__fixed_format(value, text);
    (void)snprintf(text, MC_FIXED_TEXT, "%ld", (long)value);
    return text;
}

mc_status mc__tuning_check(const mc_tuning *tuning, mc_error *error)
{
    if (tuning->rules < 1 || tuning->rules > MC_RULES)
        return MC_FAIL(error, tuning->rules < 1 ? MC_ERROR_ARGUMENT : MC_ERROR_VERSION,
                       "rules is %ld, and must be from 1 to %d", (long)tuning->rules, MC_RULES);
    for (int32_t i = 0; i < MC_COUNT(tuning_keys); i++) {
        const mc__tuning_key *key = &tuning_keys[i];
        int32_t value;
        memcpy(&value, (const char *)tuning + key->offset, sizeof value);
        char given[MC_FIXED_TEXT], low[MC_FIXED_TEXT], high[MC_FIXED_TEXT];
        if (value < key->low || value > key->high)
            return MC_FAIL(error, MC_ERROR_ARGUMENT, "%s is %s, and must be from %s to %s",
                           key->name, tuning_format(key, value, given),
                           tuning_format(key, key->low, low), tuning_format(key, key->high, high));
    }
    return MC_OK;
}
