/* How walkers and grenades fare on rough ground. */
#include "motion/real.h"
#include "support/scene.h"

#include <stdlib.h>

#define STRETCH 40

/* Whether a box lowered onto each of the next columns traces gentle ground: no step over
 * step_height, and at most 45 degrees over any 8 columns. It is found without the controller. */
static bool is_gentle(const scene *s, int32_t side)
{
    int32_t heights[STRETCH + 9], step = s->tuning.step_height;
    mc_rect box = scene_box(s);
    for (int32_t i = 0; i < COUNT(heights); i++) {
        heights[i] = box.y;
        if (mc_world_move(s->world, &box, 0, -step, MC_SOLID, NULL) ||
            mc_world_move(s->world, &box, side, 2 * step + 1, MC_SOLID, NULL) != MC_SIDE_BOTTOM ||
            (i >= 8 && abs(heights[i] - heights[i - 8]) > 8))
            return false;
    }
    return true;
}

static void gentle_real_ground_seldom_blocks_a_walker_or_throws_it_off(void **state)
{
    int32_t stretches = 0, blocked = 0, airborne = 0;
    for (int32_t map = 0; map < REAL_MAPS; map++) {
        scene s = scene_from_world(real_world(map), NULL);
        uint64_t seed = 1;
        mc_point at;
        for (int32_t i = 0; i < 2000 && random_place(&seed, s.controller, s.world, &at); i++) {
            int32_t side = i & 1 ? 1 : -1;
            scene_place(&s, at.x, at.y);
            if (!is_gentle(&s, side))
                continue;
            uint32_t flags = 0;
            for (int32_t tick = 0; tick < 60 && abs(s.actor.x - at.x) < STRETCH; tick++)
                flags |= hold(&s, side > 0 ? MC_RIGHT : MC_LEFT, 1);
            stretches++;
            blocked += abs(s.actor.x - at.x) < STRETCH;
            airborne += (flags & MC_EVENT_LEFT_GROUND) != 0;
        }
        scene_destroy(&s);
    }
    print_message("%d gentle stretches: blocked on %d, off the ground on %d\n", stretches, blocked,
                  airborne);
    assert_true(stretches > 10000);
    assert_between(blocked, 0, stretches / 1000);
    assert_between(airborne, 0, stretches / 1000);
}

/* An actor in the air always gets somewhere, whatever is held. */
static void assert_falls_end(scene *s, uint64_t *seed, int32_t falls)
{
    mc_rect bounds = mc_world_map_rect(s->world);
    for (int32_t i = 0; i < falls; i++) {
        int32_t x = random_between(seed, 0, bounds.w);
        scene_place(s, x, random_between(seed, 0, bounds.h));
        if (mc_world_overlaps(s->world, scene_box(s), MC_SOLID, NULL))
            continue;
        for (int32_t lowest = s->actor.y, wait = 0; s->actor.mode == MC_MODE_FALL; wait++) {
            assert_true(wait < 5);
            hold(s, (uint32_t)i % 3, 1);
            wait = s->actor.y > lowest ? 0 : wait;
            lowest = s->actor.y > lowest ? s->actor.y : lowest;
        }
    }
}

static void assert_grenades_rest(const mc_world *world, uint64_t *seed, int32_t throws)
{
    mc_rect bounds = mc_world_map_rect(world);
    mc_body_options options;
    mc_body_options_init(&options, sizeof options);
    for (int32_t i = 0; i < throws; i++) {
        mc_body body = {.box = {0, 0, 1 + i % 9, 1 + i % 7}};
        body.box.x = random_between(seed, 0, bounds.w);
        body.box.y = random_between(seed, 0, bounds.h);
        body.speed_x = random_between(seed, -20 * MC_ONE, 20 * MC_ONE);
        body.speed_y = random_between(seed, -20 * MC_ONE, 20 * MC_ONE);
        options.response = i % 8 <= MC_RESPONSE_STOP ? i % 8 : MC_RESPONSE_BOUNCE_NORMAL;
        if (mc_world_overlaps(world, body.box, MC_SOLID, NULL))
            continue;
        for (int32_t ticks = 0; !body.resting && body.box.y < bounds.h; ticks++) {
            mc_body_tick(&body, &options, world, NULL);
            assert_false(mc_world_overlaps(world, body.box, MC_SOLID, NULL));
            assert_true(ticks < 1500 + bounds.h / 8);
        }
        mc_body rested = body;
        if (body.resting) {
            assert_int_equal(mc_body_tick(&body, &options, world, NULL), 0);
            assert_memory_equal(&body, &rested, sizeof body);
        }
    }
}

static void on_random_ground_falls_end_and_grenades_rest(void **state)
{
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        scene s = scene_from_world(random_world(&seed, 400, 300, round % 2 * MC_ONE_WAY), NULL);
        s.tuning = random_tuning(&seed, MC_STYLE_PLATFORMER, round % 3 == 0);
        scene_retune(&s);
        assert_falls_end(&s, &seed, 100);
        assert_grenades_rest(s.world, &seed, 40);
        scene_destroy(&s);
    }
}

static void on_real_ground_falls_end_and_grenades_rest(void **state)
{
    for (int32_t map = 0; map < REAL_MAPS; map++) {
        scene s = scene_from_world(real_world(map), NULL);
        uint64_t seed = 1;
        assert_falls_end(&s, &seed, 400);
        assert_grenades_rest(s.world, &seed, 300);
        scene_destroy(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gentle_real_ground_seldom_blocks_a_walker_or_throws_it_off),
        cmocka_unit_test(on_random_ground_falls_end_and_grenades_rest),
        cmocka_unit_test(on_real_ground_falls_end_and_grenades_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
