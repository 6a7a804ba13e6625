#include "sim/tuner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool tuner_changed(const tuner_row *row)
{
    return strcmp(row->value, row->loaded) != 0;
}

const tuner_row *tuner_first_change(const tuner *t)
{
    for (int i = 0; i < t->count; i++)
        if (tuner_changed(&t->rows[i]))
            return &t->rows[i];
    return NULL;
}

bool tuner_unsaved(const tuner *t)
{
    return t->adjusted && tuner_first_change(t);
}

void tuner_load(tuner *t, const mc_settings *settings, bool keep)
{
    mc_setting_info info;
    t->count = 0;
    for (int32_t i = 0; t->count < TUNER_ROWS && mc_setting_describe(i, &info); i++) {
        if (strcmp(info.section, "actor") != 0 || info.kind == MC_SETTING_TEXT)
            continue;
        tuner_row *row = &t->rows[t->count++];
        char loaded[TUNER_TEXT] = "";
        mc_settings_get(settings, info.section, info.key, loaded, sizeof loaded);
        if (!keep || strcmp(loaded, row->loaded) != 0)
            memcpy(row->value, loaded, sizeof loaded);
        memcpy(row->loaded, loaded, sizeof loaded);
        row->info = info;
    }
}

void tuner_observe(tuner *t, const mc_level *level)
{
    mc_abilities abilities;
    mc_abilities_init(&abilities, sizeof abilities);
    mc_controller_abilities(mc_level_controller(level), &abilities);
    mc_settings *spelt = NULL;
    need_ok(mc_settings_create(NULL, &spelt));
    need_ok(mc_settings_set_tuning(spelt, mc_controller_tuning(mc_level_controller(level)), NULL));
    need_ok(mc_settings_set_abilities(spelt, &abilities, NULL));
    for (int i = 0; i < t->count; i++) {
        tuner_row *row = &t->rows[i];
        mc_settings_get(spelt, "actor", row->info.key, row->in_force, sizeof row->in_force);
        row->overruled = strcmp(row->in_force, row->value) != 0;
    }
    mc_settings_destroy(spelt);
}

mc_status tuner_apply(const tuner *t, mc_level *level, mc_error *error)
{
    mc_settings *settings = NULL;
    need_ok(mc_settings_copy(mc_level_settings(level), NULL, &settings));
    mc_status status = MC_OK;
    for (int i = 0; i < t->count && status == MC_OK; i++)
        if (!t->rows[i].overruled)
            status =
                mc_settings_set(settings, "actor", t->rows[i].info.key, t->rows[i].value, error);
    mc_tuning tuning;
    mc_abilities abilities;
    mc_tuning_init(&tuning, sizeof tuning);
    mc_abilities_init(&abilities, sizeof abilities);
    mc_settings_tuning(settings, &tuning);
    mc_settings_abilities(settings, &abilities);
    mc_settings_destroy(settings);
    /* The abilities first, since they decide whether the rules can go back to 1. */
    if (status == MC_OK)
        status = mc_level_set_abilities(level, &abilities, error);
    return status == MC_OK ? mc_level_set_tuning(level, &tuning, error) : status;
}

const char *tuner_shown(const tuner_row *row)
{
    return row->in_force[0] ? row->in_force : "same";
}

/* The row that a blank one follows, as fall_gravity does gravity; NULL if it cannot be blank. */
static const tuner_row *twin_of(const tuner *t, const tuner_row *row)
{
    const char *ending = row->info.default_value[0] ? NULL : strchr(row->info.key, '_');
    for (int i = 0; ending && i < t->count; i++)
        if (strcmp(t->rows[i].info.key, ending + 1) == 0)
            return &t->rows[i];
    return NULL;
}

static void step_choice(tuner_row *row, int steps)
{
    const char *words[TUNER_ROWS] = {row->info.choices};
    int count = 1, current = 0;
    for (const char *at = words[0]; count < TUNER_ROWS && (at = strchr(at, '|')) != NULL;) {
        words[count++] = ++at;
        if (strcspn(at, "|") == strlen(row->value) && !strncmp(at, row->value, strlen(row->value)))
            current = count - 1;
    }
    const char *word = words[(current + (steps < 0 ? count - 1 : 1)) % count];
    snprintf(row->value, sizeof row->value, "%.*s", (int)strcspn(word, "|"), word);
}

/* Steps grow with the value, so that any range is a few dozen presses wide. */
static double stepped(double value, int direction, bool whole)
{
    static const double sizes[][2] = {{0.1, 0.005}, {1, 0.02}, {5, 0.1}, {16, 0.5},
                                      {32, 1},      {128, 2},  {512, 8}, {HUGE_VAL, 64}};
    int i = 0;
    while (value + direction * 1e-4 > sizes[i][0])
        i++;
    double size = whole ? fmax(sizes[i][1], 1) : sizes[i][1];
    return size * (direction > 0 ? floor(value / size + 1.01) : ceil(value / size - 1.01));
}

void tuner_adjust(tuner *t, int steps)
{
    tuner_row *row = &t->rows[t->selected];
    t->adjusted = true;
    if (row->info.kind == MC_SETTING_CHOICE) {
        step_choice(row, steps);
        return;
    }
    bool whole = row->info.kind == MC_SETTING_INTEGER;
    const tuner_row *twin = twin_of(t, row);
    double followed = twin ? strtod(twin->value, NULL) : 0, unit = whole ? 1 : MC_ONE;
    double before = row->value[0] ? strtod(row->value, NULL) : followed, value = before;
    for (int i = 0; i < abs(steps); i++)
        value = stepped(value, steps < 0 ? -1 : 1, whole);
    int32_t raw = clampi((int32_t)lround(value * unit), row->info.low, row->info.high);
    bool reaches_twin = twin && row->value[0] && (before - followed) * (value - followed) < 1e-9;
    if (reaches_twin && abs(steps) == 1)
        row->value[0] = '\0';
    else if (whole)
        snprintf(row->value, sizeof row->value, "%d", (int)raw);
    else
        mc_fixed_to_text(raw, row->value);
}

void tuner_reset(tuner *t)
{
    for (int i = 0; i < t->count; i++) {
        tuner_row *row = &t->rows[i];
        row->overruled &= !tuner_changed(row);
        memcpy(row->value, row->loaded, TUNER_TEXT);
    }
}

void tuner_assignments(const tuner *t, string_list *list)
{
    for (int i = 0; i < t->count; i++) {
        const tuner_row *row = &t->rows[i];
        if (tuner_changed(row))
            need_allocated(string_list_add(list, "actor.%s=%s", row->info.key, row->value));
    }
}
