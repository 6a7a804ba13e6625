/* The command line of maskcast-demo. */
#ifndef DEMO_OPTIONS_H
#define DEMO_OPTIONS_H

#include <SDL_keycode.h>

#include "util.h"

#define MIN_WINDOW 200
#define MAX_WINDOW 8192

enum {
    EXIT_REPLAY_BROKEN = 1,
    EXIT_TROUBLE = 2,
    EXIT_NO_DISPLAY = 69 /* EX_UNAVAILABLE */
};

typedef struct key_press {
    SDL_Keycode key;
    long frame;
} key_press;

typedef struct options {
    level_options level;
    string_list paths, included;
    const char *replay, *screenshot;
    const char *out; /**< the folder for what is saved */
    long frames;     /**< below 0 where none is given */
    int grid;        /**< the side of its cells, or 0 */
    int width, height;
    key_press *presses;
    int press_count, press_capacity;
} options;

/** False when the program is to end with `*status`, having said why. */
bool options_parse(options *o, int argc, char **argv, int *status);
void options_release(options *o);

#endif
