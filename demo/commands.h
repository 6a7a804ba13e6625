/* Every key of the demo. One table serves the keyboard, controllers, the help panel and --help. */
#ifndef DEMO_COMMANDS_H
#define DEMO_COMMANDS_H

#include "app.h"

/** In a key, a bit that SDL's codes leave free. */
#define WITH_CTRL (1 << 28)

typedef struct command {
    const char *keys; /**< as they are shown; NULL for a heading, and empty for a hidden row */
    const char *help;
    SDL_Keycode key;
    void (*action)(app *a, int argument);
    int argument;
    bool repeats; /**< while the key is held */
} command;

/** Ends with a row that has no help. */
extern const command commands[];

/** The row of a key, or NULL. */
const command *command_find(SDL_Keycode key);
/** Does what the key does, if anything. */
void command_run(app *a, int key);

/* The tuning panel's. */
void command_select_row(app *a, int row);
void command_adjust(app *a, int steps);
/** For a row's two arrows: twice the row, plus 1 to raise its value. */
void command_adjust_row(app *a, int code);
void command_reset_tuning(app *a, int unused);
void command_copy_tuning(app *a, int unused);

#endif
