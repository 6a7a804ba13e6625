#include "sim/tuner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool tuner_changed(const tuner_row *row)
{
    return strcmp(row->value, row->loaded) != 0;
}

bool tuner_unsaved(const tuner *t)
{
    for (int i = 0; t->adjusted && i < t->count; i++)
        if (tuner_changed(&t->rows[i]))
            return true;
    return false;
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
    double value = strtod(row->value, NULL), unit = whole ? 1 : MC_ONE;
    for (int i = 0; i < abs(steps); i++)
        value = stepped(value, steps < 0 ? -1 : 1, whole);
    int32_t raw = clampi((int32_t)lround(value * unit), row->info.low, row->info.high);
    if (whole)
        snprintf(row->value, sizeof row->value, "%d", (int)raw);
    else
        mc_fixed_to_text(raw, row->value);
}

void tuner_reset(tuner *t)
{
    for (int i = 0; i < t->count; i++)
        memcpy(t->rows[i].value, t->rows[i].loaded, TUNER_TEXT);
}

void tuner_assignments(const tuner *t, string_list *list)
{
    for (int i = 0; i < t->count; i++) {
        const tuner_row *row = &t->rows[i];
        if (tuner_changed(row))
            need_allocated(string_list_add(list, "actor.%s=%s", row->info.key, row->value));
    }
}
