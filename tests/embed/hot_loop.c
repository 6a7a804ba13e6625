/* What hot_loop.lua must print, from the calls that take structs by value. */
#include <maskcast/io.h>
#include <maskcast/maskcast.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    mc_level *level;
    int32_t id;
    if (argc != 2 || mc_level_load(argv[1], NULL, NULL, &level, NULL) != MC_OK)
        return 1;
    mc_world *world = mc_level_edit_world(level);
    const mc_controller *controller = mc_level_controller(level);
    const mc_mask *terrain = mc_world_layer(world, MC_SOLID);
    if (mc_world_add_rect(world, (mc_rect){3, 5, 7, 11}, MC_SOLID, &id) != MC_OK)
        return 1;

    mc_play play;
    mc_actor actor;
    mc_hit hit;
    mc_world_hit met;
    int64_t sums[9] = {0};
    mc_play_start(&play, level);
    mc_actor_place(&actor, controller, world, play.actor.x, play.actor.y);
    for (int32_t tick = 0; tick < 20000; tick++) {
        mc_input input = {.buttons = (uint32_t)tick >> 5 & (MC_LEFT | MC_RIGHT | MC_JUMP)};
        sums[0] += mc_play_tick(&play, level, input, NULL) % 256;
        sums[0] += play.actor.x;
        sums[1] += mc_actor_tick(&actor, controller, world, input, NULL) % 256;
        mc_point from = {actor.x, actor.y - 30}, to = {tick % 900, tick % 700};
        mc_rect box = mc_controller_box(controller, to.x, to.y);
        sums[2] += box.x + 2 * box.y + box.h;
        sums[3] += mc_mask_cast(terrain, from, to, &hit) ? hit.distance : 1;
        sums[4] += mc_mask_sweep_rect(terrain, box, from, &hit) ? hit.distance : 1;
        sums[5] += mc_mask_overlaps_rect(terrain, box);
        sums[6] += mc_world_cast(world, from, to, MC_SOLID, &met) ? met.distance : 1;
        sums[7] += mc_world_overlaps(world, box, MC_SOLID, &met) ? met.id + 3 : 0;
        box = mc_world_solid_rect(world, id);
        sums[8] += box.x + box.y * box.h;
    }
    for (int i = 0; i < 9; i++)
        printf("%lld\n", (long long)sums[i]);
    mc_level_destroy(level);
    return 0;
}
