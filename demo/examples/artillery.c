/* An artillery turn in the wind. A shell cuts an island loose, a girder is built, and a grenade
 * bounces off the girder and throws a worm. A game would draw after each tick of these loops. */
#include <maskcast/maskcast.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 640,
    HEIGHT = 320,
    GROUND = 280,
    BLAST = 24
};

static void must(mc_status status)
{
    if (status != MC_OK) {
        (void)fprintf(stderr, "%s\n", mc_status_text(status));
        exit(1);
    }
}

static mc_body_options in_the_wind(int32_t response)
{
    mc_body_options options;
    mc_body_options_init(&options, sizeof options);
    options.response = response;
    options.wind = MC_FIXED(-0.02);
    options.drag = MC_FIXED(0.002);
    return options;
}

/* Level ground, and a rock on a thin stalk. */
static mc_world *make_world(void)
{
    mc_mask *terrain;
    mc_world *world;
    must(mc_mask_create(WIDTH, HEIGHT, NULL, &terrain));
    mc_mask_fill_rect(terrain, (mc_rect){0, GROUND, WIDTH, HEIGHT - GROUND}, NULL);
    mc_mask_fill_rect(terrain, (mc_rect){500, 160, 8, GROUND - 160}, NULL);
    mc_mask_fill_circle(terrain, 504, 150, 30, NULL);
    must(mc_world_create(terrain, NULL, &world));
    must(mc_world_set_edges(world, MC_EDGE_OPEN, MC_EDGE_OPEN, MC_EDGE_KILL));
    mc_mask_destroy(terrain);
    return world;
}

static void fire_shell(mc_world *world)
{
    mc_body_options options = in_the_wind(MC_RESPONSE_STOP);
    mc_body shell = {.box = {40, 260, 2, 2}, .speed_x = MC_FIXED(10), .speed_y = MC_FIXED(-8.5)};
    mc_events events;
    do {
        if (mc_body_tick(&shell, &options, world, &events) & MC_EVENT_LEFT_MAP)
            return;
    } while (events.hit_id == MC_ID_NONE);
    printf("the shell hits %d,%d\n", events.hit_pixel.x, events.hit_pixel.y);
    mc_world_dig(world, events.hit_pixel.x, events.hit_pixel.y, BLAST, NULL);
}

/* The island leaves the terrain, falls as a solid, and joins the terrain again where it lands. */
static void drop_island(mc_world *world, const mc_mask *island, mc_rect place)
{
    mc_shape shape = {.kind = MC_SHAPE_MASK, .mask = island, .at = {place.x, place.y}};
    int32_t solid;
    must(mc_world_dig_shape(world, &shape, MC_SOLID, false, NULL, NULL));
    must(mc_world_add_mask(world, island, place.x, place.y, MC_SOLID, &solid));

    /* A body that nothing blocks gives the fall, and a sweep of the true shape ends it. */
    mc_body_options options;
    mc_body_options_init(&options, sizeof options);
    options.blocking = 0;
    mc_body fall = {.box = place};
    mc_hit hit = {0};
    while (!hit.hit && !(mc_body_tick(&fall, &options, world, NULL) & MC_EVENT_LEFT_MAP)) {
        mc_point to = {fall.box.x, fall.box.y};
        mc_mask_sweep(mc_world_layer(world, MC_SOLID), island, shape.at, to, &hit);
        mc_world_begin_tick(world);
        must(mc_world_move_solid(world, solid, 0, hit.last_free.y - shape.at.y));
        shape.at = hit.last_free;
    }
    must(mc_world_remove_solid(world, solid));
    must(mc_world_build_shape(world, &shape, MC_SOLID, NULL, NULL));
    printf("an island falls %d pixels\n", shape.at.y - place.y);
}

static void drop_islands(mc_world *world)
{
    mc_regions *regions;
    must(mc_regions_find(mc_world_layer(world, MC_SOLID), true, 8, NULL, &regions));
    for (int32_t i = mc_regions_count(regions) - 1; i >= 0; i--) {
        if (i == mc_regions_at(regions, 0, HEIGHT - 1))
            continue;
        mc_mask *island;
        must(mc_regions_crop(regions, i, NULL, &island));
        drop_island(world, island, mc_regions_bounds(regions, i));
        mc_mask_destroy(island);
    }
    mc_regions_destroy(regions);
}

static void build_girder(mc_world *world)
{
    mc_mask *level, *tilted;
    must(mc_mask_create(80, 6, NULL, &level));
    mc_mask_invert(level);
    must(mc_mask_rotate(level, MC_FIXED(-20), NULL, &tilted));
    mc_shape girder = {.kind = MC_SHAPE_MASK, .mask = tilted, .at = {130, 200}};
    mc_rect changed;
    must(mc_world_build_shape(world, &girder, MC_STEEL, NULL, &changed));
    printf("a girder fills %dx%d\n", changed.w, changed.h);
    mc_mask_destroy(level);
    mc_mask_destroy(tilted);
}

/* Returns where it goes off. */
static mc_point throw_grenade(const mc_world *world)
{
    mc_body_options options = in_the_wind(MC_RESPONSE_BOUNCE_NORMAL);
    mc_body grenade = {.box = {40, 260, 4, 4}, .speed_x = MC_FIXED(3.4), .speed_y = MC_FIXED(-9)};
    for (int fuse = 3 * MC_TICKS_PER_SECOND; fuse > 0; fuse--) {
        mc_events events;
        uint32_t flags = mc_body_tick(&grenade, &options, world, &events);
        if (flags & MC_EVENT_BOUNCED && events.hit_categories & MC_STEEL)
            printf("the grenade rings on the girder\n");
    }
    return (mc_point){grenade.box.x + 2, grenade.box.y + 2};
}

static void blast_worm(mc_world *world, const mc_controller *controller, mc_actor *worm,
                       mc_point at)
{
    mc_world_dig(world, at.x, at.y, BLAST, NULL);
    mc_rect reach = {at.x - BLAST, at.y - BLAST, 2 * BLAST, 2 * BLAST};
    if (!mc_rect_overlaps(reach, mc_controller_box(controller, worm->x, worm->y)))
        return;
    int32_t from = worm->x;
    mc_actor_impulse(worm, controller, MC_FIXED(worm->x < at.x ? -8 : 8), MC_FIXED(-6));
    while (!(mc_actor_tick(worm, controller, world, (mc_input){0}, NULL) &
             (MC_EVENT_LANDED | MC_EVENT_DIED)))
        continue;
    printf("the blast at %d,%d throws the worm %d pixels\n", at.x, at.y, worm->x - from);
}

int main(void)
{
    mc_world *world = make_world();
    mc_controller *controller;
    mc_actor worm;
    mc_tuning tuning;
    mc_tuning_init(&tuning, sizeof tuning);
    tuning.rules = 2;
    must(mc_controller_create(&tuning, NULL, &controller, NULL));
    mc_actor_place(&worm, controller, world, 345, GROUND);

    fire_shell(world);
    drop_islands(world);
    build_girder(world);
    blast_worm(world, controller, &worm, throw_grenade(world));

    mc_controller_destroy(controller);
    mc_world_destroy(world);
    return 0;
}
