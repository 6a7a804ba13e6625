/* A plug-in for the tests: a walker who must fetch a key from the left to pass a door on the right.
 * The variable MISTAKE names what is to be wrong with it. */
#include <maskcast/game.h>

#include "system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GO_LEFT (1U << 5)
#define GO_RIGHT (1U << 31)

typedef struct walker {
    int32_t x, key;
} walker;

typedef struct world {
    walker saved;
    bool door_sticks, door_is_open;
} world;

static bool mistake_is(const char *name)
{
    const char *mistake = getenv("MISTAKE");
    return mistake && strcmp(mistake, name) == 0;
}

static void save(void *context, void *state)
{
    memcpy(state, &((world *)context)->saved, sizeof(walker));
}

static void load(void *context, const void *state)
{
    world *w = context;
    memcpy(&w->saved, state, sizeof(walker));
    /* A door that opens as soon as anything is loaded: every run after that agrees with every
     * other. */
    w->door_is_open = w->door_sticks;
}

static int32_t step(void *context, uint32_t buttons)
{
    world *w = context;
    walker *hero = &w->saved;
    hero->x += (buttons & GO_RIGHT ? 1 : 0) - (buttons & GO_LEFT && hero->x > 0 ? 1 : 0);
    hero->key |= hero->x == 0;
    hero->x -= hero->x > 60 && !hero->key && !w->door_is_open;
    return hero->x >= 120 ? MC_GAME_WON : MC_GAME_GOING;
}

static int32_t lose(void *context, uint32_t buttons)
{
    (void)context;
    (void)buttons;
    return MC_GAME_LOST;
}

static mc_rect where(void *context)
{
    return (mc_rect){((world *)context)->saved.x, 80, 6, 10};
}

static uint64_t resources(void *context)
{
    return (uint64_t)((world *)context)->saved.key;
}

bool maskcast_game(mc_game *game, const mc_level *level, mc_error *error)
{
    (void)level;
    world *w = mistake_is("refuses") ? NULL : malloc(sizeof *w);
    if (!w) {
        (void)snprintf(error->message, sizeof error->message, "no sprites");
        return false;
    }
    *w = (world){.saved = {.x = 40}, .door_sticks = mistake_is("door")};
    *game = (mc_game){game->size,     GO_LEFT | GO_RIGHT,
                      sizeof(walker), w,
                      save,           load,
                      step,           mistake_is("nowhere") ? NULL : where,
                      resources,      free};
    game->state_size = mistake_is("huge") ? (size_t)MC_MAX_GAME_STATE + 1 : game->state_size;
    game->step = mistake_is("doomed") ? lose : step;
    /* A second handle, which nobody closes. */
    const char *self = getenv("PLUGIN");
    return !mistake_is("stays") || dlopen(self, RTLD_NOW);
}

bool maskcast_game_is_reentrant(void)
{
    return !mistake_is("stays");
}
