#include "motion/tuning.h"

#include "base/support.h"

#define TUNING_BASIC(key) #key, offsetof(mc__tuning, basic.key)
#define TUNING_MORE(key) #key, offsetof(mc__tuning, more.key)
#define TUNING_WHOLE(low, high) false, low, high
#define TUNING_DECIMAL(low, high) true, MC_FIXED(low), (high)*MC_ONE

static const mc__tuning_key tuning_keys[] = {
    {TUNING_BASIC(style), TUNING_WHOLE(0, 2), "platformer", "platformer|classic|topdown",
     "how the actor moves"},
    {TUNING_BASIC(width), TUNING_WHOLE(1, 1024), "12", NULL, "of the actor's box, in pixels"},
    {TUNING_BASIC(height), TUNING_WHOLE(1, 1024), "24", NULL, "of the actor's box, in pixels"},
    {TUNING_BASIC(run_speed), TUNING_DECIMAL(0.01, 512), "2.5", NULL,
     "top speed, in pixels a tick"},
    {TUNING_BASIC(acceleration), TUNING_DECIMAL(0.001, 1024), "0.42", NULL,
     "speed gained a tick; at run_speed or more, the actor starts at once"},
    {TUNING_BASIC(friction), TUNING_DECIMAL(0.001, 1024), "0.42", NULL,
     "speed lost a tick; at run_speed or more, the actor stops at once"},
    {TUNING_BASIC(gravity), TUNING_DECIMAL(0.001, 1024), "0.3", NULL,
     "falling speed gained a tick"},
    {TUNING_BASIC(max_fall), TUNING_DECIMAL(0.0625, 1024), "8", NULL,
     "top falling speed, in pixels a tick"},
    {TUNING_BASIC(jump_height), TUNING_WHOLE(0, 4096), "64", NULL,
     "a held jump rises exactly this far"},
    {TUNING_BASIC(spring_height), TUNING_WHOLE(1, 8192), "128", NULL,
     "a spring throws exactly this far up"},
    {TUNING_BASIC(step_height), TUNING_WHOLE(0, 256), "4", NULL,
     "the tallest step that is walked up or down; slopes need at least 1"},
    {TUNING_BASIC(max_slope), TUNING_WHOLE(1, 89), "55", NULL,
     "in degrees; the actor slides off steeper ground"},
    {TUNING_BASIC(coyote_ticks), TUNING_WHOLE(0, 120), "6", NULL,
     "how long a jump still works past a ledge"},
    {TUNING_BASIC(jump_buffer_ticks), TUNING_WHOLE(0, 120), "5", NULL,
     "how long an early jump press is kept"},
    {TUNING_BASIC(corner_nudge), TUNING_WHOLE(0, 64), "4", NULL,
     "how far the actor is steered around a corner"},
    {TUNING_BASIC(air_jumps), TUNING_WHOLE(0, 16), "0", NULL, "extra jumps before landing"},
    {TUNING_BASIC(ledge_grab), TUNING_WHOLE(0, 1), "no", "no|yes",
     "whether a near miss hangs from the ledge"},
    {TUNING_BASIC(rules), TUNING_WHOLE(1, MC_RULES), "1", NULL,
     "the version of the movement rules; any key below brings 2 with it"},
    {TUNING_MORE(fall_gravity), TUNING_DECIMAL(0.001, 1024), "", NULL,
     "gravity past the top of a jump; blank is the same"},
    {TUNING_MORE(air_acceleration), TUNING_DECIMAL(0.001, 1024), "", NULL,
     "acceleration in the air; blank is the same"},
    {TUNING_MORE(air_friction), TUNING_DECIMAL(0.001, 1024), "", NULL,
     "friction in the air; blank is the same"},
    {TUNING_MORE(impulse_drag), TUNING_DECIMAL(0.001, 1), "0.125", NULL,
     "the share of an impulse that is lost in each tick off the ground"},
    {TUNING_MORE(wall_jump_height), TUNING_WHOLE(0, 4096), "0", NULL,
     "a held jump off a wall rises this far; 0 is off"},
    {TUNING_MORE(wall_jump_lock_ticks), TUNING_WHOLE(0, 60), "8", NULL,
     "how long it then flies away from the wall, whatever is held"},
    {TUNING_MORE(wall_jump_same_side), TUNING_WHOLE(0, 1), "no", "no|yes",
     "whether one wall can be climbed by jumping off it again and again"},
    {TUNING_MORE(wall_slide_speed), TUNING_DECIMAL(0, 1024), "0", NULL,
     "top falling speed while steering into a wall; 0 is off"},
    {TUNING_MORE(dash_distance), TUNING_WHOLE(0, 1024), "0", NULL,
     "a dash goes exactly this far; 0 is off"},
    {TUNING_MORE(dash_ticks), TUNING_WHOLE(1, 60), "10", NULL, "how long a dash takes"},
    {TUNING_MORE(dash_ways), TUNING_WHOLE(2, 8), "2", "2|8", "the directions that a dash can take"},
    {TUNING_MORE(dashes), TUNING_WHOLE(1, 16), "1", NULL, "until the next landing"},
    {TUNING_MORE(ladders), TUNING_WHOLE(0, 1), "no", "no|yes",
     "whether ladders can be climbed; naming their colour says yes"},
    {TUNING_MORE(climb_speed), TUNING_DECIMAL(0.01, 64), "1", NULL,
     "on a ladder, in pixels a tick"},
    {TUNING_MORE(swimming), TUNING_WHOLE(0, 1), "no", "no|yes",
     "whether water is swum in; naming its colour says yes"},
    {TUNING_MORE(swim_speed), TUNING_DECIMAL(0.01, 512), "1.5", NULL,
     "top sideways speed in water"},
    {TUNING_MORE(sink_speed), TUNING_DECIMAL(0.0625, 64), "1", NULL, "top falling speed in water"},
    {TUNING_MORE(water_gravity), TUNING_DECIMAL(0.001, 64), "0.1", NULL, "gravity in water"},
    {TUNING_MORE(stroke_height), TUNING_WHOLE(1, 1024), "24", NULL,
     "each press of jump swims this far up"},
    {TUNING_MORE(ice), TUNING_WHOLE(0, 1), "no", "no|yes",
     "whether ice is slippery; naming its colour says yes"},
    {TUNING_MORE(ice_grip), TUNING_DECIMAL(0.01, 1), "0.125", NULL,
     "the share of acceleration and friction that is left on ice"},
    {TUNING_MORE(belts), TUNING_WHOLE(0, 1), "no", "no|yes",
     "whether belts carry the actor; naming their colours says yes"},
    {TUNING_MORE(belt_speed), TUNING_DECIMAL(0.01, 64), "1", NULL, "in pixels a tick"},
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
