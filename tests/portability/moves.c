/* An actor with every ability of rules 2, which presses buttons at random in a map that wraps. */
#include "portability/bits.h"

static void build(mc_world *world, uint32_t categories, mc_rect rect)
{
    mc_shape shape = {.kind = MC_SHAPE_RECT, .rect = rect};
    must(mc_world_build_shape(world, &shape, categories, NULL, NULL));
}

static mc_world *playground(void)
{
    mc_world *world;
    mc_mask *terrain = hills(3, 400, 240);
    must(mc_world_create(terrain, NULL, &world));
    mc_mask_destroy(terrain);
    must(mc_world_set_edges(world, MC_EDGE_WRAP, MC_EDGE_WALL, MC_EDGE_WALL));
    build(world, MC_LADDER, (mc_rect){40, 80, 16, 160});
    build(world, MC_WATER, (mc_rect){90, 130, 70, 110});
    build(world, MC_SOLID, (mc_rect){200, 60, 8, 90});
    build(world, MC_ICE, (mc_rect){180, 160, 80, 80});
    build(world, MC_BELT_LEFT, (mc_rect){280, 160, 40, 80});
    build(world, MC_BELT_RIGHT, (mc_rect){340, 160, 60, 80});
    must(mc_world_add_ladder_tops(world));
    return world;
}

static mc_controller *able_controller(mc_fixed gravity)
{
    mc_tuning tuning;
    mc_abilities more;
    mc_controller *controller;
    mc_tuning_init(&tuning, sizeof tuning);
    mc_abilities_init(&more, sizeof more);
    tuning.gravity = gravity;
    tuning.air_jumps = tuning.ledge_grab = more.ladders = more.swimming = more.ice = more.belts = 1;
    more.fall_gravity = MC_FIXED(0.45);
    more.air_friction = more.impulse_drag = MC_FIXED(0.05);
    more.wall_slide_speed = MC_FIXED(1.25);
    more.wall_jump_height = more.dash_distance = 44;
    more.dash_ways = 8;
    must(mc_controller_create_with(&tuning, &more, NULL, &controller, NULL));
    return controller;
}

void print_moves(void)
{
    mc_world *world = playground();
    mc_controller *controllers[] = {able_controller(MC_FIXED(0.3)), able_controller(MC_FIXED(0.2))};
    mc_actor actor;
    mc_input input = {0};
    uint64_t seed = 5, hash = 0;
    uint32_t modes = 0;
    mc_actor_place(&actor, controllers[0], world, 48, 60);
    for (int32_t tick = 0; tick < 20000; tick++) {
        const mc_controller *controller = controllers[tick / 100 % 2];
        if (random_between(&seed, 0, 5) == 0)
            input.buttons ^= 1U << random_between(&seed, 0, 5);
        if (tick % 500 == 499)
            mc_actor_set_speed(&actor, controller, random_between(&seed, -9, 9) * MC_ONE,
                               -3 * MC_ONE);
        mc_events events;
        mc_actor_tick(&actor, controller, world, input, &events);
        fold(&hash, actor.x, actor.y, actor.speed_x, actor.speed_y, actor.mode, events.flags,
             events.ground_categories, mc_actor_walls(&actor, controller, world));
        modes |= 1U << actor.mode;
    }
    printf("pinned moves %016" PRIx64 " modes %" PRIx32 "\n", hash, modes);
    mc_controller_destroy(controllers[0]);
    mc_controller_destroy(controllers[1]);
    mc_world_destroy(world);
}
