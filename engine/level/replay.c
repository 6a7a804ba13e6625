/* A replay as a list. Playing it is in playback.c. */
#include "level/replay.h"

#include "base/bits.h"
#include "level/keys.h"

struct mc_replay {
    mc_allocator allocator;
    int32_t rules, ticks, carves;
    bool for_game, follows_level;
    mc_replay_step *steps;
    int32_t step_count, step_capacity;
    char **settings;
    int32_t setting_count, setting_capacity;
    mc_expectation *expectations;
    int32_t expectation_count, expectation_capacity;
};

mc_status mc_replay_create(const mc_allocator *allocator, mc_replay **out)
{
    if (!out)
        return MC_ERROR_ARGUMENT;
    *out = mc__allocate(allocator, 1, sizeof **out);
    if (!*out)
        return MC_ERROR_MEMORY;
    **out = (mc_replay){.allocator = mc__allocator(allocator), .rules = 1};
    return MC_OK;
}

void mc_replay_destroy(mc_replay *replay)
{
    if (!replay)
        return;
    mc_allocator allocator = replay->allocator;
    for (int32_t i = 0; i < replay->setting_count; i++)
        mc__release(&allocator, replay->settings[i]);
    for (int32_t i = 0; i < replay->expectation_count; i++)
        mc__release(&allocator, (void *)replay->expectations[i].name);
    mc__release(&allocator, replay->steps);
    mc__release(&allocator, replay->settings);
    mc__release(&allocator, replay->expectations);
    mc__release(&allocator, replay);
}

int32_t mc_replay_rules(const mc_replay *replay)
{
    return replay->rules;
}

mc_status mc_replay_set_rules(mc_replay *replay, int32_t rules)
{
    if (rules < 1 || rules > MC_RULES)
        return rules < 1 ? MC_ERROR_ARGUMENT : MC_ERROR_VERSION;
    replay->rules = rules;
    replay->follows_level = false;
    return MC_OK;
}

bool mc_replay_follows_level(const mc_replay *replay)
{
    return replay->follows_level;
}

void mc_replay_follow_level(mc_replay *replay)
{
    replay->rules = 1;
    replay->follows_level = true;
}

bool mc_replay_is_for_game(const mc_replay *replay)
{
    return replay->for_game;
}

void mc_replay_set_for_game(mc_replay *replay, bool for_game)
{
    replay->for_game = for_game;
}

static mc_status replay_add_step(mc_replay *replay, mc_replay_step step)
{
    if (replay->step_count == MC_MAX_REPLAY_STEPS)
        return MC_ERROR_LIMIT;
    mc_replay_step *steps = mc__grow(&replay->allocator, replay->steps, &replay->step_capacity,
                                     replay->step_count + 1, sizeof *steps);
    if (!steps)
        return MC_ERROR_MEMORY;
    replay->steps = steps;
    steps[replay->step_count++] = step;
    replay->ticks += step.ticks;
    replay->carves += step.kind == MC_STEP_CARVE;
    return MC_OK;
}

mc_status mc_replay_add_input(mc_replay *replay, mc_input input, int32_t ticks)
{
    if (ticks < 0)
        return MC_ERROR_ARGUMENT;
    if (ticks > MC_MAX_REPLAY_TICKS - replay->ticks)
        return MC_ERROR_LIMIT;
    if (ticks == 0)
        return MC_OK;
    input.reserved = 0;
    input.stick_x = mc__clamp(input.stick_x, -MC_ONE, MC_ONE);
    input.stick_y = mc__clamp(input.stick_y, -MC_ONE, MC_ONE);
    mc_replay_step *last = replay->step_count ? &replay->steps[replay->step_count - 1] : NULL;
    if (!last || last->kind != MC_STEP_INPUT || memcmp(&last->input, &input, sizeof input) != 0)
        return replay_add_step(
            replay, (mc_replay_step){.kind = MC_STEP_INPUT, .ticks = ticks, .input = input});
    last->ticks += ticks;
    replay->ticks += ticks;
    return MC_OK;
}

mc_status mc_replay_add_carve(mc_replay *replay, int32_t x, int32_t y, int32_t radius)
{
    if (radius < 0)
        return MC_ERROR_ARGUMENT;
    if (radius > MC_MAX_CARVE_RADIUS || replay->carves == MC_MAX_REPLAY_CARVES)
        return MC_ERROR_LIMIT;
    return replay_add_step(
        replay, (mc_replay_step){.kind = MC_STEP_CARVE, .x = x, .y = y, .radius = radius});
}

static mc_status replay_add_speeds(mc_replay *replay, int32_t kind, mc_fixed x, mc_fixed y)
{
    if (x == INT32_MIN || y == INT32_MIN) /* it has no decimal that reads back */
        return MC_ERROR_ARGUMENT;
    return replay_add_step(replay, (mc_replay_step){.kind = kind, .x = x, .y = y});
}

mc_status mc_replay_add_impulse(mc_replay *replay, mc_fixed dx, mc_fixed dy)
{
    return replay_add_speeds(replay, MC_STEP_IMPULSE, dx, dy);
}

mc_status mc_replay_add_speed(mc_replay *replay, mc_fixed speed_x, mc_fixed speed_y)
{
    return replay_add_speeds(replay, MC_STEP_SPEED, speed_x, speed_y);
}

mc_status mc_replay_add_setting(mc_replay *replay, const char *assignment)
{
    if (replay->setting_count == MC_MAX_REPLAY_SETTINGS)
        return MC_ERROR_LIMIT;
    mc_settings *trial;
    mc_status status = mc_settings_create(&replay->allocator, &trial);
    if (status == MC_OK)
        status = mc_settings_assign(trial, assignment, NULL);
    mc_settings_destroy(trial);
    if (status != MC_OK)
        return status;
    char **settings = mc__grow(&replay->allocator, replay->settings, &replay->setting_capacity,
                               replay->setting_count + 1, sizeof *settings);
    if (!settings)
        return MC_ERROR_MEMORY;
    replay->settings = settings;
    settings[replay->setting_count] = mc__word_copy(mc__word_of(assignment), &replay->allocator);
    if (!settings[replay->setting_count])
        return MC_ERROR_MEMORY;
    replay->setting_count++;
    return MC_OK;
}

mc_status mc_replay_apply_settings(const mc_replay *replay, mc_settings *settings, mc_error *error)
{
    mc_settings *own;
    if (mc_settings_create(&replay->allocator, &own) != MC_OK)
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    mc_status status = MC_OK;
    if (!replay->follows_level && !replay->for_game)
        mc__settings_force_rules(own, replay->rules);
    for (int32_t i = 0; status == MC_OK && i < replay->setting_count; i++)
        status = mc_settings_assign(own, replay->settings[i], error);
    if (status == MC_OK)
        status = mc_settings_merge(settings, own, NULL, error);
    mc_settings_destroy(own);
    return status;
}

static mc_status replay_expect(mc_replay *replay, mc_expectation expectation)
{
    if (replay->expectation_count == MC_MAX_REPLAY_EXPECTATIONS)
        return MC_ERROR_LIMIT;
    mc_expectation *list =
        mc__grow(&replay->allocator, replay->expectations, &replay->expectation_capacity,
                 replay->expectation_count + 1, sizeof *list);
    if (!list)
        return MC_ERROR_MEMORY;
    replay->expectations = list;
    if (expectation.name) {
        expectation.name = mc__word_copy(mc__word_of(expectation.name), &replay->allocator);
        if (!expectation.name)
            return MC_ERROR_MEMORY;
    }
    list[replay->expectation_count++] = expectation;
    return MC_OK;
}

mc_status mc_replay_expect_object(mc_replay *replay, int32_t kind, const char *name)
{
    if (!name || (kind != MC_OBJECT_GOAL && kind != MC_OBJECT_ITEM))
        return MC_ERROR_ARGUMENT;
    mc_status status = mc__name_check(mc__word_of(name), NULL);
    return status == MC_OK ? replay_expect(replay, (mc_expectation){.name = name, .kind = kind})
                           : status;
}

mc_status mc_replay_expect_at(mc_replay *replay, int32_t x, int32_t y)
{
    return replay_expect(replay, (mc_expectation){.at = {x, y}});
}

mc_status mc_replay_expect_win(mc_replay *replay)
{
    return replay_expect(replay, (mc_expectation){.win = 1});
}

int32_t mc_replay_ticks(const mc_replay *replay)
{
    return replay->ticks;
}

const mc_replay_step *mc_replay_step_at(const mc_replay *replay, int32_t index)
{
    return index >= 0 && index < replay->step_count ? &replay->steps[index] : NULL;
}

const char *mc_replay_setting_at(const mc_replay *replay, int32_t index)
{
    return index >= 0 && index < replay->setting_count ? replay->settings[index] : NULL;
}

const mc_expectation *mc_replay_expectation_at(const mc_replay *replay, int32_t index)
{
    return index >= 0 && index < replay->expectation_count ? &replay->expectations[index] : NULL;
}

mc_status mc__replay_copy_inputs(const mc_replay *replay, mc_replay_cursor end,
                                 const mc_allocator *allocator, mc_replay **out)
{
    mc_status status = mc_replay_create(allocator, out);
    const mc_replay_step *step;
    for (int32_t i = 0; status == MC_OK && i <= end.step && (step = mc_replay_step_at(replay, i)) &&
                        step->kind == MC_STEP_INPUT;
         i++)
        status = mc_replay_add_input(*out, step->input, i < end.step ? step->ticks : end.tick);
    return status;
}
