#include "options.h"

#include <SDL_keyboard.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "program/map_search.h"

#define MAX_OPTIONS 32
#define MAX_GRID 256
#define MAX_FRAMES 100000000

static const option_row own_rows[] = {
    {"replay", "FILE", "play a replay on the first map"},
    {"frames", "N", "run N frames of one tick each, then stop; needs no display"},
    {"screenshot", "FILE", "save the last frame as a PNG; needs no display"},
    {"press", "KEY[@FRAME]", "press a key, such as Tab or V@60; may be repeated"},
    {"grid", "N", "snap the brush to a grid of N pixels"},
    {"size", "WxH", "the window's size; 1280x720 by default"},
    {"out", "DIR", "where to save levels, replays and pictures; by default, here"},
    INCLUDE_OPTION_ROW,
    {"help", NULL, "show this"},
    {"version", NULL, "show the version"},
    {NULL, NULL, NULL},
};

static const option_row *const row_lists[] = {own_rows, level_option_rows};

static void print_help(void)
{
    puts("Usage: maskcast-demo [PATH...] [OPTION...]\n\n"
         "Plays maps, and reloads them when they are saved. A PATH is a PNG, a BMP, a file of\n"
         "Tiled's or LDtk's, or a folder. With none, it opens the maps that come with "
         "maskcast.\n\nOptions:");
    for (int i = 0; i < LENGTH(row_lists); i++)
        for (const option_row *row = row_lists[i]; row->name; row++)
            printf("  --%s %-*s %s\n", row->name, 22 - (int)strlen(row->name),
                   row->value ? row->value : "", row->help);
    for (const command *c = commands; c->help; c++)
        if (c->keys == NULL)
            printf("\n%s:\n", c->help);
        else if (*c->keys)
            printf("  %-14s %s\n", c->keys, c->help);
}

/* Reads a number that is followed by `end`, and moves `*text` past both. */
static bool read_number(const char **text, char end, long low, long high, long *number)
{
    char *rest = NULL;
    errno = 0;
    *number = strtol(*text, &rest, 10);
    bool good = rest != *text && *rest == end && errno == 0 && *number >= low && *number <= high;
    *text = rest + 1;
    return good;
}

/* SDL's names, and those that the help spells otherwise. */
static SDL_Keycode key_named(const char *name)
{
    static const char *const spellings[][2] = {{"PgUp", "PageUp"}, {"PgDn", "PageDown"},
                                               {"Esc", "Escape"},  {"Enter", "Return"},
                                               {"Comma", ","},     {"Period", "."}};
    if (SDL_strncasecmp(name, "Ctrl+", 5) == 0 && SDL_GetKeyFromName(name + 5) != SDLK_UNKNOWN)
        return WITH_CTRL | SDL_GetKeyFromName(name + 5);
    for (int i = 0; i < LENGTH(spellings); i++)
        if (SDL_strcasecmp(name, spellings[i][0]) == 0)
            return SDL_GetKeyFromName(spellings[i][1]);
    return SDL_GetKeyFromName(name);
}

static mc_status take_press(options *o, const char *value, mc_error *error)
{
    const char *at = strchr(value, '@'), *frame = at ? at + 1 : "0";
    char *name = text_format("%.*s", (int)strcspn(value, "@"), value);
    key_press press = {key_named(name), 0};
    free(name);
    if (press.key == SDLK_UNKNOWN || !read_number(&frame, '\0', 0, MAX_FRAMES, &press.frame))
        return fail_with(error, MC_ERROR_ARGUMENT,
                         "--press takes a key and perhaps a frame, such as V@60, not '%s'", value);
    o->presses = grow(o->presses, &o->press_capacity, o->press_count, sizeof *o->presses);
    o->presses[o->press_count++] = press;
    return MC_OK;
}

static mc_status take(options *o, const char *name, const char *value, mc_error *error)
{
    const char *text = value;
    if (strcmp(name, "replay") == 0) {
        o->replay = value;
    } else if (strcmp(name, "screenshot") == 0) {
        o->screenshot = value;
    } else if (strcmp(name, "out") == 0) {
        o->out = *value ? value : ".";
    } else if (strcmp(name, "include") == 0) {
        list_add(&o->included, value);
    } else if (strcmp(name, "press") == 0) {
        return take_press(o, value, error);
    } else if (strcmp(name, "frames") == 0) {
        if (!read_number(&text, '\0', 0, MAX_FRAMES, &o->frames))
            return fail_with(error, MC_ERROR_ARGUMENT,
                             "--frames takes a whole number up to %d, not '%s'", MAX_FRAMES, value);
    } else if (strcmp(name, "grid") == 0) {
        long side;
        if (!read_number(&text, '\0', 1, MAX_GRID, &side))
            return fail_with(error, MC_ERROR_ARGUMENT,
                             "--grid takes a whole number from 1 to %d, not '%s'", MAX_GRID, value);
        o->grid = (int)side;
    } else if (strcmp(name, "size") == 0) {
        long width, height;
        if (!read_number(&text, 'x', MIN_WINDOW, MAX_WINDOW, &width) ||
            !read_number(&text, '\0', MIN_WINDOW, MAX_WINDOW, &height))
            return fail_with(error, MC_ERROR_ARGUMENT,
                             "--size takes WxH, each from %d to %d, not '%s'", MIN_WINDOW,
                             MAX_WINDOW, value);
        o->width = (int)width;
        o->height = (int)height;
    } else {
        return level_options_take(&o->level, name, value, error);
    }
    return MC_OK;
}

bool options_parse(options *o, int argc, char **argv, int *status)
{
    struct option table[MAX_OPTIONS + 1] = {0};
    const option_row *rows[MAX_OPTIONS] = {0};
    int count = 0;
    for (int i = 0; i < LENGTH(row_lists); i++) {
        for (const option_row *row = row_lists[i]; row->name && count < MAX_OPTIONS; row++) {
            table[count] = (struct option){row->name, row->value != NULL, NULL, 256 + count};
            rows[count++] = row;
        }
    }

    *o = (options){.out = ".", .frames = -1, .width = 1280, .height = 720};
    *status = EXIT_TROUBLE;
    for (int found; (found = getopt_long(argc, argv, "h", table, NULL)) != -1;) {
        mc_error error;
        if (found == '?') {
            fputs("Try 'maskcast-demo --help'.\n", stderr);
            return false;
        }
        const option_row *row = found == 'h' ? NULL : rows[found - 256];
        if (row == NULL || row->value == NULL) {
            if (row == NULL || strcmp(row->name, "help") == 0)
                print_help();
            else
                printf("maskcast-demo %s\n", mc_version());
            *status = EXIT_SUCCESS;
            return false;
        }
        if (take(o, row->name, optarg, &error) != MC_OK) {
            fprintf(stderr, "maskcast-demo: %s\n", error.message);
            return false;
        }
    }
    for (int i = optind; i < argc; i++)
        list_add(&o->paths, argv[i]);
    return true;
}

void options_release(options *o)
{
    level_options_release(&o->level);
    string_list_release(&o->paths);
    string_list_release(&o->included);
    free(o->presses);
}
