/* A small game with no level, only a world: two robots run about a hillside with a lift, and throw
 * a grenade whenever they see each other. It explodes where it was aimed, so that the actors' bits,
 * which every release keeps, do not depend on those of bodies. */
#include "portability/bits.h"

enum {
    WIDTH = 400,
    HEIGHT = 240,
    BLAST = 14
};

typedef struct robot {
    mc_actor actor;
    mc_input input;
    mc_body grenade;
    mc_point aim;
    int32_t fuse, hits;
} robot;

typedef struct game {
    mc_world *world;
    mc_controller *controller;
    robot robots[2];
    int32_t lift;
    uint64_t seed, hash, bodies;
} game;

static mc_point eye(const robot *self)
{
    return (mc_point){self->actor.x, self->actor.y - 20};
}

static void explode(game *g, mc_point at)
{
    mc_world_dig(g->world, at.x, at.y, BLAST, NULL);
    mc_rect blast = {at.x - BLAST, at.y - BLAST, 2 * BLAST, 2 * BLAST};
    for (robot *r = g->robots; r < g->robots + 2; r++) {
        if (!mc_rect_overlaps(blast, mc_controller_box(g->controller, r->actor.x, r->actor.y)))
            continue;
        r->hits++;
        mc_actor_impulse(&r->actor, g->controller, (r->actor.x - at.x) * MC_ONE / 3, MC_FIXED(-5));
    }
}

static void tick_robot(game *g, robot *self, const robot *other)
{
    if (random_between(&g->seed, 0, 15) == 0)
        self->input.buttons = (uint32_t)random_between(&g->seed, 0, 31);
    mc_events events;
    mc_actor_tick(&self->actor, g->controller, g->world, self->input, &events);
    if (events.flags & (MC_EVENT_DIED | MC_EVENT_STUCK))
        mc_actor_place(&self->actor, g->controller, g->world, random_between(&g->seed, 9, 390), 0);

    if (self->fuse > 0) {
        mc_body_tick(&self->grenade, NULL, g->world, NULL);
        if (--self->fuse == 0)
            explode(g, self->aim);
    } else if (!mc_world_cast(g->world, eye(self), eye(other), MC_SOLID, NULL)) {
        self->fuse = 90;
        self->aim = (mc_point){other->actor.x, other->actor.y};
        self->grenade = (mc_body){.box = {eye(self).x - 2, eye(self).y, 4, 4},
                                  .speed_x = (other->actor.x - self->actor.x) * MC_ONE / 60,
                                  .speed_y = MC_FIXED(-4)};
    }
    fold(&g->hash, self->actor.x, self->actor.y, self->actor.speed_x, self->actor.speed_y,
         events.flags);
    fold(&g->bodies, self->grenade.box.x, self->grenade.box.y, self->grenade.speed_x);
}

void print_game(void)
{
    game g = {.seed = 7};
    mc_mask *terrain = hills(2, WIDTH, HEIGHT);
    must(mc_world_create(terrain, NULL, &g.world));
    must(mc_controller_create(NULL, NULL, &g.controller, NULL));
    must(mc_world_add_rect(g.world, (mc_rect){170, 200, 60, 6}, MC_SOLID, &g.lift));
    for (int32_t i = 0; i < 2; i++)
        mc_actor_place(&g.robots[i].actor, g.controller, g.world, 120 + 160 * i, 170);

    for (int32_t tick = 0; tick < 60 * MC_TICKS_PER_SECOND; tick++) {
        mc_world_begin_tick(g.world);
        must(mc_world_move_solid(g.world, g.lift, 0, tick / 70 % 2 ? 1 : -1));
        tick_robot(&g, &g.robots[0], &g.robots[1]);
        tick_robot(&g, &g.robots[1], &g.robots[0]);
    }
    printf("pinned game %016" PRIx64 " hits %d:%d dug %" PRId64 "\n", g.hash, g.robots[0].hits,
           g.robots[1].hits,
           mc_mask_count(terrain) - mc_mask_count(mc_world_layer(g.world, MC_SOLID)));
    printf("pinned bodies %016" PRIx64 "\n", g.bodies);
    mc_controller_destroy(g.controller);
    mc_world_destroy(g.world);
    mc_mask_destroy(terrain);
}
