/* The fast tick gives the same bits as the full tick, or changes nothing. */
#include "motion/fast/fast.h"
#include "motion/actor.h"
#include "motion/real.h"
#include "support/scene.h"

#include <stdlib.h>

/* What the fast tick has done, so that a test cannot pass by its declining everything. */
typedef struct tally {
    int32_t ticks, taken, on_one_way, at_the_side, tall;
    uint32_t flags, touched;
} tally;

/* An argument multiplies the number of rounds. */
static int32_t times = 1;

/* Ticks the scene's actor in full, and copies of it by the fast tick with and without AVX2. */
static void compare_tick(scene *s, mc_input input, tally *done)
{
    mc_actor before = s->actor;
    mc__view view = {.world = s->world};
    mc__full_tick(&s->actor, s->controller, &view, input, &s->events);
    mc_controller without = *s->controller;
    mc__choose_fast_ticks(&without, false);
    const mc_controller *const controllers[] = {s->controller, &without};
    for (int32_t i = 0; i < COUNT(controllers); i++) {
        mc_actor quick = before, silent = before;
        mc_events events;
        uint32_t flags = mc__try_fast_tick(&quick, controllers[i], &view, &input, &events);
        assert_int_equal(mc__try_fast_tick(&silent, controllers[i], &view, &input, NULL), flags);
        assert_memory_equal(&quick, flags == MC_DECLINED ? &before : &s->actor, sizeof quick);
        assert_memory_equal(&silent, &quick, sizeof quick);
        done->ticks += i == 0;
        if (flags == MC_DECLINED)
            continue;
        assert_int_equal(flags, s->events.flags);
        assert_memory_equal(&events, &s->events, sizeof events);
        done->taken += i == 0;
        done->on_one_way += events.ground_categories == MC_ONE_WAY;
        done->at_the_side += scene_box(s).x == 0;
        done->tall += s->tuning.height > 64;
        done->touched |= events.touched;
        done->flags |= flags;
    }
}

/* Around the limits of what the fast tick takes. */
static mc_tuning borderline_tuning(uint64_t *seed)
{
    mc_tuning tuning = random_tuning(seed, MC_STYLE_PLATFORMER, false);
    tuning.width = random_between(seed, 1, random_between(seed, 0, 3) ? 26 : 70);
    tuning.height = random_between(seed, 1, random_between(seed, 0, 3) ? 50 : 110);
    tuning.run_speed *= random_between(seed, 1, 2);
    tuning.max_fall *= random_between(seed, 1, 2);
    tuning.step_height = random_between(seed, 0, 10);
    tuning.max_slope = random_between(seed, 36, 59);
    return tuning;
}

/* Pits and specks make ceilings, overhangs and thin floors; the shaft reaches the map's bottom. */
static void roughen(uint64_t *seed, mc_world *world)
{
    mc_mask *terrain = mc_world_edit_layer(world, MC_SOLID);
    mc_rect map = mc_world_map_rect(world);
    for (int32_t i = random_between(seed, 0, 300); i > 0; i--) {
        int32_t x = random_between(seed, 0, map.w), y = random_between(seed, 0, map.h);
        if (i % 3)
            mc_mask_set(terrain, x, y, true);
        else
            mc_mask_carve_circle(terrain, x, y, random_between(seed, 1, 12), NULL, NULL);
    }
    mc_mask_carve_circle(terrain, map.w / 2, map.h - 20, 50, NULL, NULL);
}

/* Level one-way platforms, some a step apart, and solids that lie just outside the map. A copy of
 * the world has them all in its clutter, where the original still has them as editable layers. */
static void furnish(uint64_t *seed, scene *s)
{
    for (int32_t i = 0; i < 12; i++) {
        mc_rect rect = {random_between(seed, -20, 280), 0, 70, 1 + i % 4};
        rect.y = random_between(seed, 20, 240);
        world_paint(s->world, i % 4 ? MC_ONE_WAY : MC_SENSOR(1), rect);
    }
    assert_ok(mc_world_add_rect(s->world, (mc_rect){302, 0, 4, 200}, MC_SOLID, NULL));
    mc_world *original = s->world;
    if (random_between(seed, 0, 1)) {
        assert_ok(mc_world_copy(original, NULL, &s->world));
        mc_world_destroy(original);
    }
}

static void disturb(scene *s, uint64_t *seed, int32_t tick)
{
    mc_point at;
    if (tick % 80 == 0 && random_place(seed, s->controller, s->world, &at))
        scene_place(s, at.x, at.y);
    if (tick % 300 == 50)
        world_paint(s->world, MC_SOLID, (mc_rect){s->actor.x, s->actor.y - 1, 1, 1});
    if (tick % 300 == 100)
        mc_actor_impulse(&s->actor, s->controller, 0, random_between(seed, -30, 60) * MC_ONE);
    if (tick % 300 == 200)
        mc_actor_impulse(&s->actor, s->controller, random_between(seed, -3, 3) * MC_ONE, 0);
}

static void it_matches_the_full_tick_on_random_terrain(void **state)
{
    tally done = {0};
    for (int32_t round = 0; round < 1000 * times; round++) {
        uint64_t seed = (uint64_t)round;
        mc_tuning tuning = borderline_tuning(&seed);
        scene s = scene_from_world(random_world(&seed, 300, 240, round % 3 ? 0 : 0x1001e), &tuning);
        if (round % 2)
            roughen(&seed, s.world);
        assert_ok(mc_world_set_edges(s.world, round / 2 % 3, round / 6 % 3, round / 18 % 3));
        if (round % 5 == 0)
            assert_ok(mc_world_add_rect(s.world, (mc_rect){50, 150, 60, 6}, MC_SOLID, NULL));
        if (round % 4 == 1)
            furnish(&seed, &s);
        mc_input input = {0};
        for (int32_t tick = 0; tick < 800; tick++) {
            disturb(&s, &seed, tick);
            mc_world_begin_tick(s.world);
            if (round % 5 == 0)
                assert_ok(mc_world_move_solid(s.world, 1, tick & 32 ? -3 : 3, tick & 16 ? -2 : 2));
            input = random_input(&seed, input);
            compare_tick(&s, input, &done);
        }
        scene_destroy(&s);
    }
    assert_true(done.taken > done.ticks / 4);
    assert_true(done.on_one_way > 1000 && done.at_the_side > 1000 && done.tall > 1000);
    assert_int_equal(done.flags, MC_EVENT_JUMPED | MC_EVENT_AIR_JUMPED | MC_EVENT_HIT_WALL);
    assert_int_equal(done.touched, MC_ONE_WAY | MC_SENSOR(0) | MC_SENSOR(1));
}

/* It knows the abilities that are layers or rates, and leaves the others to the full tick. */
static void it_matches_the_full_tick_under_rules_2(void **state)
{
    tally done = {0};
    for (int32_t round = 0; round < 600 * times; round++) {
        uint64_t seed = (uint64_t)round;
        mc_tuning tuning = borderline_tuning(&seed);
        tuning.rules = 2;
        scene s = scene_from_world(random_world(&seed, 300, 240, round % 3 ? 0 : 0x1001e), &tuning);
        if (round % 5 > 0)
            strew_ability_layers(&seed, s.world);
        if (round % 7 > 0)
            s.abilities = every_ability(&seed, false);
        s.abilities.wall_slide_speed *= round % 31 == 0;
        s.abilities.wall_jump_height *= round % 37 == 0;
        s.abilities.dash_distance *= round % 41 == 0;
        scene_retune(&s);
        assert_ok(mc_world_set_edges(s.world, round / 2 % 4, MC_EDGE_OPEN, MC_EDGE_KILL));
        if (round % 2)
            furnish(&seed, &s);
        mc_input input = {0};
        for (int32_t tick = 0; tick < 800; tick++) {
            disturb(&s, &seed, tick);
            if (tick % 300 > 280)
                mc_actor_impulse(&s.actor, s.controller, MC_ONE / 16, -MC_ONE / 64);
            input = random_dashing_input(&seed, input);
            compare_tick(&s, input, &done);
        }
        scene_destroy(&s);
    }
    assert_true(done.taken > done.ticks / 8 && done.on_one_way > 500);
    assert_int_equal(done.touched, MC_ONE_WAY | MC_SENSOR(0) | MC_SENSOR(1));
}

static void it_declines_an_ability_that_it_does_not_list(void **state)
{
    scene s = scene_with_floor(200, 200, 150);
    scene_place(&s, 100, 60);
    mc__view view = {.world = s.world};
    assert_int_equal(mc__try_fast_tick(&s.actor, s.controller, &view, &(mc_input){0}, NULL), 0);
    s.controller->abilities |= 1U << 31;
    mc__choose_fast_ticks(s.controller, mc__fastest_kernels()->avx2);
    assert_int_equal(mc__try_fast_tick(&s.actor, s.controller, &view, &(mc_input){0}, NULL),
                     MC_DECLINED);
    scene_destroy(&s);
}

/* The clutter must have every pixel of every layer, in any area that it is asked about. */
static void the_clutter_misses_nothing(void **state)
{
    uint64_t seed = 1;
    int32_t clear = 0;
    for (int32_t round = 0; round < 40; round++) {
        scene s = scene_with_floor(203, 391, 391);
        mc_point dot = {random_between(&seed, 0, 202), 0};
        dot.y = random_between(&seed, 0, 390);
        mc_mask *layer;
        assert_ok(mc_mask_create(203, 391, NULL, &layer));
        mc_mask_set(layer, dot.x, dot.y, true);
        assert_ok(mc_world_set_layer(s.world, MC_HAZARD, layer));
        for (int32_t i = 0; i < 2000; i++) {
            mc_rect area;
            area.w = random_between(&seed, 9, 80);
            area.h = random_between(&seed, 1, 140);
            area.x = random_between(&seed, -8, 203 + 8 - area.w);
            area.y = random_between(&seed, 0, 391 - area.h);
            bool near = mc__world_near(s.world, area) & MC_HAZARD;
            assert_true(near || !mc__rect_holds(area, dot));
            clear += !near;
        }
        mc_mask_destroy(layer);
        scene_destroy(&s);
    }
    assert_true(clear > 40000);
}

static void it_takes_most_ticks_of_the_default_actor_on_real_terrain(void **state)
{
    tally done = {0};
    for (int32_t map = 0; map < REAL_MAPS; map++) {
        scene s = scene_from_world(real_world(map), NULL);
        uint64_t seed = 1;
        mc_input input = {0};
        mc_point at;
        for (int32_t i = 0; i < 200 * times && random_place(&seed, s.controller, s.world, &at);
             i++) {
            scene_place(&s, at.x, at.y);
            for (int32_t tick = 0; tick < 60 && s.actor.mode != MC_MODE_DEAD; tick++) {
                input = random_input(&seed, input);
                compare_tick(&s, input, &done);
            }
        }
        scene_destroy(&s);
    }
    /* Walking needs AVX2. */
    assert_true(done.taken > done.ticks / 10 * (mc__fastest_kernels()->avx2 ? 8 : 3));
}

/* A snapshot or a change of tuning can leave a state that no tick of this tuning would. */
static void it_matches_the_full_tick_from_any_speed_and_remainder(void **state)
{
    tally done = {0};
    for (int32_t round = 0; round < 200 * times; round++) {
        uint64_t seed = (uint64_t)round;
        mc_tuning tuning = borderline_tuning(&seed);
        scene s = scene_from_world(random_world(&seed, 300, 240, 0), &tuning);
        mc_point at;
        for (int32_t i = 0; i < 200 && random_place(&seed, s.controller, s.world, &at); i++) {
            int32_t most = i % 4 ? 10 * MC_ONE : MC_MAX_SPEED;
            scene_place(&s, at.x, at.y - i % 2 * random_between(&seed, 0, 12));
            s.actor.mode = (uint8_t)random_between(&seed, MC_MODE_WALK, MC_MODE_FALL);
            s.actor.speed_x = random_between(&seed, -most, most);
            s.actor.speed_y = i % 5 ? random_between(&seed, -most, most) : 0;
            s.actor.remainder_x = random_between(&seed, 1 - MC_ONE, MC_ONE - 1);
            s.actor.remainder_y = random_between(&seed, 1 - MC_ONE, MC_ONE - 1);
            s.actor.slope = (int16_t)random_between(&seed, -MC_SLOPE_MAX, MC_SLOPE_MAX);
            s.actor.flags = (uint8_t)random_between(&seed, 0, 7);
            compare_tick(&s, (mc_input){.buttons = (uint32_t)random_between(&seed, 0, 31)}, &done);
        }
        scene_destroy(&s);
    }
    assert_true(done.taken > done.ticks / 10);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        times = (int32_t)strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_matches_the_full_tick_on_random_terrain),
        cmocka_unit_test(it_matches_the_full_tick_under_rules_2),
        cmocka_unit_test(it_declines_an_ability_that_it_does_not_list),
        cmocka_unit_test(the_clutter_misses_nothing),
        cmocka_unit_test(it_takes_most_ticks_of_the_default_actor_on_real_terrain),
        cmocka_unit_test(it_matches_the_full_tick_from_any_speed_and_remainder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
