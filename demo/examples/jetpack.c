/* A game of its own for `maskcast verify --game`: float physics, globals, and a jetpack. */
#include <maskcast/maskcast.h>
#include <string.h>

#define THRUST MC_JUMP
#define FULL_TANK 40

static const mc_level *level;
static struct {
    mc_moment moment; /* the level's lifts and doors follow from this */
    mc_rect box;
    float speed_x, speed_y, spare_x, spare_y;
    int32_t fuel, ground;
} hero;

/* The whole pixels of a frame's travel; the rest is kept for the next. */
static int32_t travel(float *spare, float speed)
{
    int32_t pixels = (int32_t)(*spare += speed);
    *spare -= (float)pixels;
    return pixels;
}

static int32_t step(void *context, uint32_t buttons)
{
    (void)context;
    hero.moment.tick++;
    mc_world_room room;
    const mc_world *world = mc_level_world_at(level, &hero.moment, &room);

    bool burns = buttons & THRUST && hero.fuel > 0;
    hero.fuel -= burns;
    hero.speed_x =
        0.9F * hero.speed_x + (buttons & MC_RIGHT ? 0.3F : 0) - (buttons & MC_LEFT ? 0.3F : 0);
    hero.speed_y = 0.96F * hero.speed_y + (burns ? -0.25F : 0.25F);

    /* A lift has moved already, and takes its rider along. */
    mc_point carried = mc_world_solid_motion(world, hero.ground);
    hero.box.x += carried.x;
    hero.box.y += carried.y;
    uint32_t blocking = buttons & MC_DOWN ? MC_SOLID : MC_SOLID | MC_ONE_WAY;
    mc_move move, below;
    mc_world_move(world, &hero.box, travel(&hero.spare_x, hero.speed_x),
                  travel(&hero.spare_y, hero.speed_y), blocking, &move);
    mc_world_try_move(world, hero.box, 0, 1, blocking, &below);
    hero.ground = below.id_y;
    hero.fuel = hero.ground != MC_ID_NONE ? FULL_TANK : hero.fuel;
    hero.speed_x = move.id_x != MC_ID_NONE ? 0 : hero.speed_x;
    hero.speed_y = move.id_y != MC_ID_NONE ? 0 : hero.speed_y;

    mc_moment_collect(&hero.moment, level, hero.box);
    bool lost = move.buried || move.touched & MC_HAZARD || hero.box.y > mc_world_map_rect(world).h;
    return lost ? MC_GAME_LOST : MC_GAME_GOING; /* touching a goal wins by itself */
}

static void save(void *context, void *state)
{
    (void)context;
    memcpy(state, &hero, sizeof hero);
}

static void load(void *context, const void *state)
{
    (void)context;
    memcpy(&hero, state, sizeof hero);
}

static mc_rect where(void *context)
{
    (void)context;
    return hero.box;
}

static uint64_t resources(void *context)
{
    (void)context;
    return hero.fuel > FULL_TANK / 2;
}

bool maskcast_game(mc_game *game, const mc_level *start, mc_error *error)
{
    (void)error;
    level = start;
    mc_point spawn;
    mc_level_spawn(level, &spawn);
    memset(&hero, 0, sizeof hero);
    hero.box = (mc_rect){spawn.x - 5, spawn.y - 14, 10, 14};

    game->buttons = MC_LEFT | MC_RIGHT | MC_DOWN | THRUST;
    game->state_size = sizeof hero;
    game->save = save;
    game->load = load;
    game->step = step;
    game->where = where;
    game->resources = resources;
    return true;
}
