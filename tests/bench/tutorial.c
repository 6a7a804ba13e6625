#include "bench/tutorial.h"

/* Walls are at the sides and the bottom. It stops at the first solid pixel. */
static bool collides(const tutorial *game, int32_t x, int32_t y)
{
    int32_t left = x - game->tuning.width / 2, top = y - game->tuning.height;
    if (left < 0 || left + game->tuning.width > game->width || y > game->height)
        return true;
    top = top < 0 ? 0 : top;
    for (int32_t i = 0; i < y - top; i++) {
        int32_t row = game->from_soles ? y - 1 - i : top + i;
        for (int32_t column = left; column < left + game->tuning.width; column++)
            if (game->bytes[(ptrdiff_t)row * game->stride + column])
                return true;
    }
    return false;
}

static mc_fixed approach(mc_fixed value, mc_fixed target, mc_fixed rate)
{
    return target > value + rate ? value + rate : target < value - rate ? value - rate : target;
}

static int32_t whole_pixels(mc_fixed *remainder, mc_fixed speed)
{
    int32_t pixels = (*remainder + speed) / MC_ONE;
    *remainder += speed - pixels * MC_ONE;
    return pixels;
}

static bool step_sideways(const tutorial *game, mc_actor *actor, int32_t side, bool grounded)
{
    int32_t step = grounded ? game->tuning.step_height : 0, x = actor->x + side, rise = 0;
    while (rise <= step && collides(game, x, actor->y - rise))
        rise++;
    if (rise > step)
        return false;
    actor->x = x;
    actor->y -= rise;
    for (int32_t drop = 0; grounded && rise == 0 && drop <= step; drop++) {
        if (collides(game, x, actor->y + drop + 1)) {
            actor->y += drop;
            break;
        }
    }
    return true;
}

void tutorial_tick(const tutorial *game, mc_actor *actor, mc_input input)
{
    const mc_tuning *tuning = &game->tuning;
    bool grounded = collides(game, actor->x, actor->y + 1), held = input.buttons & MC_JUMP;
    int32_t steer = !!(input.buttons & MC_RIGHT) - !!(input.buttons & MC_LEFT);
    actor->speed_x = approach(actor->speed_x, steer * tuning->run_speed,
                              steer ? tuning->acceleration : tuning->friction);
    int32_t dx = whole_pixels(&actor->remainder_x, actor->speed_x);
    for (int32_t side = dx < 0 ? -1 : 1; dx != 0; dx -= side) {
        if (!step_sideways(game, actor, side, grounded)) {
            actor->speed_x = 0;
            break;
        }
    }
    if (!grounded)
        actor->speed_y = approach(actor->speed_y, tuning->max_fall, tuning->gravity);
    else if (actor->speed_y >= 0)
        actor->speed_y = held && !actor->flags ? -game->jump_speed : 0;
    if (!held && actor->speed_y < -game->jump_speed / 3)
        actor->speed_y = -game->jump_speed / 3;
    actor->flags = held;
    int32_t dy = whole_pixels(&actor->remainder_y, actor->speed_y);
    for (int32_t down = dy < 0 ? -1 : 1; dy != 0; dy -= down) {
        if (collides(game, actor->x, actor->y + down)) {
            actor->speed_y = 0;
            break;
        }
        actor->y += down;
    }
}
