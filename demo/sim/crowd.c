#include "sim/crowd.h"

#include <math.h>
#include <stdlib.h>

#define RELEASED_A_TICK 6
#define THINK_TICKS 16

void crowd_clear(crowd *c)
{
    mc_controller_destroy(c->controller);
    free(c->walkers);
    *c = (crowd){0};
}

void crowd_release(crowd *c, mc_point source, bool topdown)
{
    if (c->controller == NULL) {
        mc_tuning tuning;
        mc_tuning_init(&tuning, sizeof tuning);
        tuning.rules = MC_RULES;
        tuning.style = topdown ? MC_STYLE_TOPDOWN : MC_STYLE_PLATFORMER;
        tuning.width = 3;
        tuning.height = 7;
        tuning.run_speed = MC_FIXED(1.75);
        tuning.jump_height = 30;
        tuning.gravity = MC_FIXED(0.2);
        need_ok(mc_controller_create(&tuning, NULL, &c->controller, NULL));
        c->walkers = need_memory(calloc(CROWD_LIMIT, sizeof *c->walkers));
    }
    c->source = source;
    c->waiting = clampi(c->waiting + CROWD_BATCH, 0, CROWD_LIMIT - c->count);
}

/* Each has a pace and a heading of its own, given as a stick position. */
static void wander(walker *w, bool topdown, int32_t seed)
{
    float pace = lerp(0.3F, 1, noise_unit(w->number, 1)),
          angle = 6.2832F * noise_unit(w->number, seed);
    w->input.stick_x = to_fixed(pace * (topdown ? cosf(angle) : copysignf(1, cosf(angle))));
    w->input.stick_y = topdown ? to_fixed(pace * sinf(angle)) : 0;
}

static void add_walker(crowd *c, const mc_world *world, bool topdown)
{
    walker *w = &c->walkers[c->count++];
    *w = (walker){.before = c->source, .number = c->released++};
    mc_actor_place(&w->actor, c->controller, world, c->source.x, c->source.y);
    wander(w, topdown, 2);
    if (!topdown)
        mc_actor_impulse(&w->actor, c->controller, to_fixed(6 * noise_unit(w->number, 3) - 3),
                         to_fixed(-2 - 4 * noise_unit(w->number, 4)));
}

void crowd_tick(crowd *c, const mc_world *world)
{
    if (c->controller == NULL)
        return;
    bool topdown = mc_controller_tuning(c->controller)->style == MC_STYLE_TOPDOWN;
    for (int i = 0; i < RELEASED_A_TICK && c->waiting > 0; i++, c->waiting--)
        add_walker(c, world, topdown);

    c->ticks++;
    int kept = 0;
    for (int i = 0; i < c->count; i++) {
        walker *w = &c->walkers[i];
        w->before = (mc_point){w->actor.x, w->actor.y};
        if ((c->ticks + w->number) % THINK_TICKS == 0)
            w->input.buttons = noise(w->number, c->ticks) % 12 == 0 ? MC_JUMP : 0;
        uint32_t events = mc_actor_tick(&w->actor, c->controller, world, w->input, NULL);
        if (events & MC_EVENT_WRAPPED)
            w->before = (mc_point){w->actor.x, w->actor.y};
        if (topdown && events & (MC_EVENT_HIT_WALL | MC_EVENT_HIT_CEILING))
            wander(w, true, c->ticks);
        else if (events & MC_EVENT_HIT_WALL)
            w->input.stick_x = -w->input.stick_x;
        if (w->actor.mode != MC_MODE_DEAD && !(events & MC_EVENT_STUCK))
            c->walkers[kept++] = *w;
    }
    c->count = kept;
}
