/* A platformer's loop: an actor runs, jumps onto a ledge and meets the map's edge. */
#include <maskcast/maskcast.h>
#include <stdio.h>

/* A game reads its keyboard here. */
static mc_input read_input(int tick)
{
    return (mc_input){.buttons = tick >= 40 && tick < 70 ? MC_RIGHT | MC_JUMP : MC_RIGHT};
}

static void play(const mc_controller *controller, const mc_world *world)
{
    mc_actor hero;
    mc_actor_place(&hero, controller, world, 20, 180);
    for (int tick = 0; tick < 3 * MC_TICKS_PER_SECOND; tick++) {
        uint32_t events = mc_actor_tick(&hero, controller, world, read_input(tick), NULL);
        if (events & MC_EVENT_JUMPED)
            printf("jumped\n");
        if (events & MC_EVENT_LANDED)
            printf("landed at height %d\n", 180 - hero.y);
    }
    /* A game draws this box after each tick. */
    mc_rect box = mc_controller_box(controller, hero.x, hero.y);
    printf("box %d,%d %dx%d\n", box.x, box.y, box.w, box.h);
}

int main(void)
{
    mc_mask *terrain;
    if (mc_mask_create(320, 200, NULL, &terrain) != MC_OK)
        return 1;
    mc_mask_fill_rect(terrain, (mc_rect){0, 180, 320, 20}, NULL);
    mc_mask_fill_rect(terrain, (mc_rect){160, 140, 160, 40}, NULL);

    mc_tuning tuning;
    mc_tuning_init(&tuning, sizeof tuning);
    tuning.rules = 2;
    tuning.run_speed = MC_FIXED(2.75);
    tuning.jump_height = 48;

    mc_world *world = NULL;
    mc_controller *controller = NULL;
    bool ready = mc_world_create(terrain, NULL, &world) == MC_OK &&
                 mc_controller_create(&tuning, NULL, &controller, NULL) == MC_OK;
    if (ready)
        play(controller, world);
    mc_controller_destroy(controller);
    mc_world_destroy(world);
    mc_mask_destroy(terrain);
    return ready ? 0 : 1;
}
