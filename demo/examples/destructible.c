/* Destructible terrain: a grenade bounces, comes to rest and blows a hole. */
#include <maskcast/maskcast.h>
#include <stdio.h>

enum {
    WIDTH = 320,
    HEIGHT = 200
};

static uint8_t texture[HEIGHT][WIDTH][4];

int main(void)
{
    mc_mask *terrain;
    if (mc_mask_create(WIDTH, HEIGHT, NULL, &terrain) != MC_OK)
        return 1;
    mc_mask_fill_rect(terrain, (mc_rect){0, 150, WIDTH, 50}, NULL);
    mc_world *world;
    mc_status status = mc_world_create(terrain, NULL, &world);
    mc_mask_destroy(terrain); /* the world has its own copy */
    if (status != MC_OK)
        return 1;

    mc_body grenade = {.box = {20, 100, 4, 4}, .speed_x = MC_FIXED(2), .speed_y = MC_FIXED(-4)};
    for (int fuse = 300; fuse > 0 && !grenade.resting; fuse--)
        mc_body_tick(&grenade, NULL, world, NULL);

    mc_rect changed;
    int64_t pixels = mc_world_dig(world, grenade.box.x + 2, grenade.box.y + 2, 20, &changed);
    printf("%lld pixels went; redraw %dx%d\n", (long long)pixels, changed.w, changed.h);

    /* Only that part of the texture needs new pixels. */
    mc_mask_read_rgba(mc_world_layer(world, MC_SOLID), changed, texture[changed.y][changed.x],
                      sizeof texture[0], 0x8b5a2bff, 0x00000000);
    mc_world_destroy(world);
    return 0;
}
