#include "motion/tuning.h"

#include "base/support.h"

#define TUNING_WHOLE(part, key, low, high) #key, offsetof(mc__tuning, part.key), false, low, high
#define TUNING_DECIMAL(part, key, low, high)                                                       \
#key, offsetof(mc__tuning, part.key), true, MC_FIXED(low), (high)*MC_ONE

static const mc__tuning_key tuning_keys[] = {
    {TUNING_WHOLE(basic, style, 0, 2), "platformer", "platformer|classic|topdown",
     "how the actor moves"},
    {TUNING_WHOLE(basic, width, 1, 1024), "12", NULL, "of the actor's box, in pixels"},
    {TUNING_WHOLE(basic, height, 1, 1024), "24", NULL, "of the actor's box, in pixels"},
    {TUNING_DECIMAL(basic, run_speed, 0.01, 512), "2.5", NULL, "top speed, in pixels a tick"},
    {TUNING_DECIMAL(basic, acceleration, 0.001, 1024), "0.42", NULL,
     "speed gained a tick; at run_speed or more, the actor starts at once"},
    {TUNING_DECIMAL(basic, friction, 0.001, 1024), "0.42", NULL,
     "speed lost a tick; at run_speed or more, the actor stops at once"},
    {TUNING_DECIMAL(basic, gravity, 0.001, 1024), "0.3", NULL, "falling speed gained a tick"},
    {TUNING_DECIMAL(basic, max_fall, 0.0625, 1024), "8", NULL,
     "top falling speed, in pixels a tick"},
    {TUNING_WHOLE(basic, jump_height, 0, 4096), "64", NULL, "a held jump rises exactly this far"},
    {TUNING_WHOLE(basic, spring_height, 1, 8192), "128", NULL,
     "a spring throws exactly this far up"},
    {TUNING_WHOLE(basic, step_height, 0, 256), "4", NULL,
     "the tallest step that is walked up or down; slopes need at least 1"},
    {TUNING_WHOLE(basic, max_slope, 1, 89), "55", NULL,
     "in degrees; the actor slides off steeper ground"},
    {TUNING_WHOLE(basic, coyote_ticks, 0, 120), "6", NULL,
     "how long a jump still works past a ledge"},
    {TUNING_WHOLE(basic, jump_buffer_ticks, 0, 120), "5", NULL,
     "how long an early jump press is kept"},
    {TUNING_WHOLE(basic, corner_nudge, 0, 64), "4", NULL,
     "how far the actor is steered around a corner"},
    {TUNING_WHOLE(basic, air_jumps, 0, 16), "0", NULL, "extra jumps before landing"},
    {TUNING_WHOLE(basic, ledge_grab, 0, 1), "no", "no|yes",
     "whether a near miss hangs from the ledge"},
    {TUNING_WHOLE(basic, rules, 1, MC_RULES), "1", NULL,
     "the version of the movement rules; any key below brings 2 with it"},
    {TUNING_DECIMAL(more, fall_gravity, 0.001, 1024), "", NULL,
     "gravity past the top of a jump; blank is the same"},
    {TUNING_DECIMAL(more, air_acceleration, 0.001, 1024), "", NULL,
     "acceleration in the air; blank is the same"},
    {TUNING_DECIMAL(more, air_friction, 0.001, 1024), "", NULL,
     "friction in the air; blank is the same"},
    {TUNING_DECIMAL(more, impulse_drag, 0.001, 1), "0.125", NULL,
     "the share of an impulse that is lost in each tick off the ground"},
    {TUNING_WHOLE(more, wall_jump_height, 0, 4096), "0", NULL,
     "a held jump off a wall rises this far; 0 is off"},
    {TUNING_WHOLE(more, wall_jump_lock_ticks, 0, 60), "8", NULL,
     "how long it then flies away from the wall, whatever is held"},
    {TUNING_WHOLE(more, wall_jump_same_side, 0, 1), "no", "no|yes",
     "whether one wall can be climbed by jumping off it again and again"},
    {TUNING_DECIMAL(more, wall_slide_speed, 0, 1024), "0", NULL,
     "top falling speed while steering into a wall; 0 is off"},
    {TUNING_WHOLE(more, dash_distance, 0, 1024), "0", NULL,
     "a dash goes exactly this far; 0 is off"},
    {TUNING_WHOLE(more, dash_ticks, 1, 60), "10", NULL, "how long a dash takes"},
    {TUNING_WHOLE(more, dash_ways, 2, 8), "2", "2|8", "the directions that a dash can take"},
    {TUNING_WHOLE(more, dashes, 1, 16), "1", NULL, "until the next landing"},
    {TUNING_WHOLE(more, ladders, 0, 1), "no", "no|yes",
     "whether ladders can be climbed; naming their colour says yes"},
    {TUNING_DECIMAL(more, climb_speed, 0.01, 64), "1", NULL, "on a ladder, in pixels a tick"},
    {TUNING_WHOLE(more, swimming, 0, 1), "no", "no|yes",
     "whether water is swum in; naming its colour says yes"},
    {TUNING_DECIMAL(more, swim_speed, 0.01, 512), "1.5", NULL, "top sideways speed in water"},
    {TUNING_DECIMAL(more, sink_speed, 0.0625, 64), "1", NULL, "top falling speed in water"},
    {TUNING_DECIMAL(more, water_gravity, 0.001, 64), "0.1", NULL, "gravity in water"},
    {TUNING_WHOLE(more, stroke_height, 1, 1024), "24", NULL,
     "each press of jump swims this far up"},
    {TUNING_WHOLE(more, ice, 0, 1), "no", "no|yes",
     "whether ice is slippery; naming its colour says yes"},
    {TUNING_DECIMAL(more, ice_grip, 0.01, 1), "0.125", NULL,
     "the share of acceleration and friction that is left on ice"},
    {TUNING_WHOLE(more, belts, 0, 1), "no", "no|yes",
     "whether belts carry the actor; naming their colours says yes"},
    {TUNING_DECIMAL(more, belt_speed, 0.01, 64), "1", NULL, "in pixels a tick"},
};

int32_t mc__tuning_key_count(void)
{
    return MC_COUNT(tuning_keys);
}

const mc__tuning_key *mc__tuning_key_at(int32_t index)
{
    return index >= 0 && index < MC_COUNT(tuning_keys) ? &tuning_keys[index] : NULL;
}

mc__tuning mc__default_tuning(void)
{
    mc__tuning defaults = {{.size = sizeof(mc_tuning)}, {.size = sizeof(mc_abilities)}};
    for (int32_t i = 0; i < MC_COUNT(tuning_keys); i++) {
        const mc__tuning_key *key = &tuning_keys[i];
        const char *text = key->initial;
        int32_t value = 0; /* a choice starts as its first word */
        if (mc__fixed_parse(&text, &value) && !key->decimal)
            value /= MC_ONE;
        *mc__tuning_field(&defaults, key) = value;
    }
    return defaults;
}

void mc_tuning_init(mc_tuning *tuning, size_t size)
{
    mc__tuning defaults = mc__default_tuning();
    mc__init_sized(tuning, size, &defaults.basic);
}

void mc_abilities_init(mc_abilities *abilities, size_t size)
{
    mc__tuning defaults = mc__default_tuning();
    mc__init_sized(abilities, size, &defaults.more);
}

bool mc__has_abilities(const mc_abilities *abilities)
{
    mc__tuning defaults = mc__default_tuning();
    return memcmp(abilities, &defaults.more, sizeof *abilities) != 0;
}

static const char *tuning_format(const mc__tuning_key *key, int32_t value, char text[MC_FIXED_TEXT])
{
    if (key->decimal)
        return mc__fixed_format(value, text);
    (void)snprintf(text, MC_FIXED_TEXT, "%ld", (long)value);
    return text;
}

mc_status mc__tuning_check(mc__tuning tuning, mc_error *error)
{
    for (int32_t i = 0; i < MC_COUNT(tuning_keys); i++) {
        const mc__tuning_key *key = &tuning_keys[i];
        int32_t *field = mc__tuning_field(&tuning, key), value = *field;
        bool ends_only = key->choices && key->low != 0;
        if ((value == 0 && !key->initial[0]) ||
            (ends_only ? value == key->low || value == key->high
                       : value >= key->low && value <= key->high))
            continue;
        bool later = field == &tuning.basic.rules && value > key->high;
        char given[MC_FIXED_TEXT], low[MC_FIXED_TEXT], high[MC_FIXED_TEXT];
        return MC_FAIL(error, later ? MC_ERROR_VERSION : MC_ERROR_ARGUMENT,
                       ends_only ? "%s is %s, and must be %s or %s"
                                 : "%s is %s, and must be from %s to %s",
                       key->name, tuning_format(key, value, given),
                       tuning_format(key, key->low, low), tuning_format(key, key->high, high));
    }
    return MC_OK;
}
