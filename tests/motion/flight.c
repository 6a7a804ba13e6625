/* What holds for any body on random terrain: its path, its hits and its energy. */
#include "support/scene.h"

#include <math.h>

#define SIDE 300

typedef struct place {
    double x, y;
} place;

static double real(mc_fixed number)
{
    return number / (double)MC_ONE;
}

static place place_of(const mc_body *body)
{
    return (place){body->box.x + real(body->remainder_x), body->box.y + real(body->remainder_y)};
}

/* Walls all round, and a few solids. */
static mc_world *random_room(uint64_t *seed, uint32_t categories)
{
    mc_world *world = random_world(seed, SIDE, SIDE, categories);
    assert_ok(mc_world_set_edges(world, MC_EDGE_WALL, MC_EDGE_WALL, MC_EDGE_WALL));
    for (int32_t i = 0; i < 4; i++) {
        mc_rect rect = {0, 0, 1 + 9 * i, 28 - 9 * i};
        rect.x = random_between(seed, 0, SIDE);
        rect.y = random_between(seed, 0, SIDE);
        assert_ok(mc_world_add_rect(world, rect, MC_SOLID, NULL));
    }
    return world;
}

static mc_body random_body(uint64_t *seed, const mc_world *world, int32_t speed)
{
    mc_body body = {0};
    do {
        body.box.x = random_between(seed, 0, SIDE);
        body.box.y = random_between(seed, 0, SIDE);
        body.box.w = random_between(seed, 1, 8);
        body.box.h = random_between(seed, 1, 8);
    } while (mc_world_overlaps(world, body.box, MC_SOLID, NULL));
    body.speed_x = random_between(seed, -speed * MC_ONE, speed * MC_ONE);
    body.speed_y = random_between(seed, -speed * MC_ONE, speed * MC_ONE);
    return body;
}

static mc_body_options options_for(int32_t response)
{
    mc_body_options options;
    mc_body_options_init(&options, sizeof options);
    options.response = response;
    options.max_speed = 1024 * MC_ONE;
    return options;
}

static void assert_stops_at_the_first_thing_on_its_line(const mc_world *world, mc_body body)
{
    mc_body_options options = options_for(MC_RESPONSE_STOP);
    options.gravity = 0;
    place from = place_of(&body), line = {real(body.speed_x), real(body.speed_y)};
    mc_events events;
    mc_body_tick(&body, &options, world, &events);

    place end = place_of(&body), gone = {end.x - from.x, end.y - from.y};
    double length = hypot(line.x, line.y), distance = hypot(gone.x, gone.y);
    assert_true(fabs(gone.x * line.y - gone.y * line.x) < 0.001 * length);
    mc_rect box = body.box;
    for (int32_t i = 0; i < 8 * (distance - 0.01); i++) {
        box.x = (int32_t)lround(from.x + line.x / length * i / 8);
        box.y = (int32_t)lround(from.y + line.y / length * i / 8);
        assert_false(mc_world_overlaps(world, box, MC_SOLID, NULL));
    }
    if (events.hit_id == MC_ID_NONE) {
        assert_true(fabs(distance - length) < 0.001);
        return;
    }
    /* A little further along the line, the box would cover the pixel that it names. */
    mc_rect pixel = {events.hit_pixel.x, events.hit_pixel.y, 1, 1};
    box.x = (int32_t)lround(end.x + copysign(0.001, line.x));
    box.y = (int32_t)lround(end.y + copysign(0.001, line.y));
    assert_true(mc_rect_overlaps(box, pixel));
    mc_world_hit there;
    assert_true(mc_world_overlaps(world, pixel, MC_SOLID, &there));
    assert_int_equal(events.hit_id, there.id);
    assert_true(events.hit_categories & MC_SOLID);
    assert_true(events.normal_x * line.x + events.normal_y * line.y < 0);
}

static void a_shell_passes_through_nothing_and_hits_nothing_off_its_line(void **state)
{
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        mc_world *world = random_room(&seed, MC_STEEL);
        for (int32_t i = 0; i < 100; i++)
            assert_stops_at_the_first_thing_on_its_line(world,
                                                        random_body(&seed, world, 5 + 3 * i));
        mc_world_destroy(world);
    }
}

static void no_bounce_takes_a_body_out_of_the_air_that_it_began_in(void **state)
{
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        scene s = scene_with_floor(SIDE, SIDE, SIDE);
        mc_mask *terrain = mc_world_edit_layer(s.world, MC_SOLID);
        assert_ok(mc_world_set_edges(s.world, MC_EDGE_WALL, MC_EDGE_WALL, MC_EDGE_WALL));
        /* Lines one pixel thin, whose pixels often touch only at corners. */
        for (int32_t i = 0; i < 12; i++) {
            int32_t start = random_between(&seed, 0, SIDE), rise = random_between(&seed, -8, 8);
            for (int32_t along = 0; along < SIDE; along++) {
                int32_t across = start + along * rise / 8;
                mc_mask_set(terrain, i & 1 ? along : across, i & 1 ? across : along, true);
            }
        }
        mc_regions *air;
        assert_ok(mc_regions_find(terrain, false, 4, NULL, &air));
        for (int32_t i = 0; i < 20; i++) {
            mc_body_options options = options_for(i < 5 ? i : MC_RESPONSE_BOUNCE_NORMAL);
            options.bounce = random_between(&seed, 0, MC_ONE);
            options.friction = 0;
            mc_body body = random_body(&seed, s.world, i % 4 ? 20 : 400);
            body.box.w = i & 1 ? 1 : body.box.w;
            body.box.h = i & 1 ? 1 : body.box.h;
            int32_t region = mc_regions_at(air, body.box.x, body.box.y);
            for (int32_t tick = 0; tick < 60; tick++) {
                mc_body_tick(&body, &options, s.world, NULL);
                assert_false(mc_world_overlaps(s.world, body.box, MC_SOLID, NULL));
                assert_int_equal(mc_regions_at(air, body.box.x, body.box.y), region);
            }
        }
        mc_regions_destroy(air);
        scene_destroy(&s);
    }
}

static void moving_solids_leave_a_body_free_unless_they_crush_it(void **state)
{
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        mc_world *world = random_room(&seed, MC_ONE_WAY);
        mc_body bodies[10];
        for (int32_t i = 0; i < COUNT(bodies); i++)
            bodies[i] = random_body(&seed, world, 12);
        for (int32_t tick = 0; tick < 100; tick++) {
            mc_world_begin_tick(world);
            for (int32_t id = 1, way = tick & 16 ? 1 : -1; id <= 4; id++)
                assert_ok(mc_world_move_solid(world, id, way * (9 - 3 * id), way * 2 * (id - 1)));
            for (int32_t i = 0; i < COUNT(bodies); i++) {
                mc_body_options options = options_for(i < 5 ? i : MC_RESPONSE_BOUNCE_NORMAL);
                if (!(mc_body_tick(&bodies[i], &options, world, NULL) &
                      (MC_EVENT_CRUSHED | MC_EVENT_STUCK)))
                    assert_false(mc_world_overlaps(world, bodies[i].box, MC_SOLID, NULL));
            }
        }
        mc_world_destroy(world);
    }
}

/* As the height in pixels that it could lift the body to. The stored speed is that of the last
 * tick's line, which is half a tick old. */
static double energy_of(const mc_body *body, const mc_body_options *options)
{
    double gravity = real(options->gravity), wind = real(options->wind);
    double speed = hypot(real(body->speed_x) + wind / 2, real(body->speed_y) + gravity / 2);
    place at = place_of(body);
    return (speed * speed / 2 - wind * at.x) / gravity - at.y;
}

static void no_body_gains_energy_and_an_elastic_one_loses_none(void **state)
{
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        mc_world *world = random_room(&seed, round % 3 ? 0 : MC_ONE_WAY);
        bool elastic = round & 1;
        mc_body_options options =
            options_for(round % 7 ? MC_RESPONSE_BOUNCE_NORMAL : MC_RESPONSE_BOUNCE_AXIS);
        options.bounce = elastic ? MC_ONE : random_between(&seed, 0, 2) * MC_ONE / 3;
        options.friction = elastic ? 0 : random_between(&seed, 0, 1) * MC_ONE / 10;
        options.wind = round % 5 ? 0 : MC_FIXED(0.05);
        options.rest_speed = 0;
        mc_body body = random_body(&seed, world, 8);
        double first = energy_of(&body, &options), least = first;
        for (int32_t tick = 0; tick < 600 && !body.resting; tick++) {
            mc_body_tick(&body, &options, world, NULL);
            double energy = energy_of(&body, &options);
            assert_true(energy < least + 1.5);
            assert_true(!elastic || energy > first - 1.5);
            least = fmin(least, energy);
        }
        mc_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shell_passes_through_nothing_and_hits_nothing_off_its_line),
        cmocka_unit_test(no_bounce_takes_a_body_out_of_the_air_that_it_began_in),
        cmocka_unit_test(moving_solids_leave_a_body_free_unless_they_crush_it),
        cmocka_unit_test(no_body_gains_energy_and_an_elastic_one_loses_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
