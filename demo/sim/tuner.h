/* Changes to the [actor] settings that are made while playing. */
#ifndef DEMO_TUNER_H
#define DEMO_TUNER_H

#include "util.h"

#define TUNER_ROWS 64
#define TUNER_TEXT 32

typedef struct tuner_row {
    mc_setting_info info;
    char value[TUNER_TEXT];
    char loaded[TUNER_TEXT];   /**< what the files and the command line say */
    char in_force[TUNER_TEXT]; /**< what the level plays with */
    bool overruled; /**< that is not `value`: naming a colour turns `ladders` on, for one */
} tuner_row;

typedef struct tuner {
    tuner_row rows[TUNER_ROWS];
    int count, selected;
    int first_shown;
    bool adjusted; /**< since the level was last saved */
} tuner;

/** Takes up freshly read settings. With `keep`, a changed row stays changed unless its key has been
 *  edited in the files since. */
void tuner_load(tuner *t, const mc_settings *settings, bool keep);
/** Notes what is in force in a level that has been given the tuner's values. */
void tuner_observe(tuner *t, const mc_level *level);
/** Gives a level the values of the rows that are not overruled. */
mc_status tuner_apply(const tuner *t, mc_level *level, mc_error *error);
/** The row's value as people see it. */
const char *tuner_shown(const tuner_row *row);
bool tuner_changed(const tuner_row *row);
/** NULL where no row has changed. */
const tuner_row *tuner_first_change(const tuner *t);
/** Whether there is a change that no file holds. */
bool tuner_unsaved(const tuner *t);
/** Moves the selected row's value by so many steps, within its range. A key that may be blank is
 *  so once a single step reaches the key that it then follows. */
void tuner_adjust(tuner *t, int steps);
void tuner_reset(tuner *t);
/** Appends "actor.key=value" for each changed row. */
void tuner_assignments(const tuner *t, string_list *list);

#endif
