/* What all styles share: tuning, impulses, burial, sensors, edges and the vertical phases. */
#include "motion/side_view/phase.h"
#include "motion/tuning.h"
#include "support/scene.h"

#include <string.h>

static scene styled(int32_t style)
{
    scene s = scene_with_floor(1000, 400, 300);
    s.tuning.style = style;
    scene_retune(&s);
    scene_place(&s, 500, 300);
    return s;
}

static void tuning_out_of_range_is_refused_with_the_name_of_its_key(void **state)
{
    int32_t count = 0;
    for (const mc__tuning_key *key; (key = mc__tuning_key_at(count)); count++) {
        const int32_t values[] = {key->low, key->high, key->low - 1, key->high + 1, INT32_MIN};
        for (int32_t i = 0; i < COUNT(values); i++) {
            mc__tuning tuning = mc__default_tuning();
            mc_controller *controller;
            mc_error error;
            *mc__tuning_field(&tuning, key) = values[i];
            mc_status refusal =
                tuning.basic.rules > MC_RULES ? MC_ERROR_VERSION : MC_ERROR_ARGUMENT;
            assert_int_equal(
                mc_controller_create_with(&tuning.basic, &tuning.more, NULL, &controller, &error),
                i < 2 ? MC_OK : refusal);
            assert_true(i < 2 || (!controller && strstr(error.message, key->name)));
            mc_controller_destroy(controller);
        }
    }
    /* Every field but the two sizes has a key. */
    assert_int_equal(count, (sizeof(mc_tuning) + sizeof(mc_abilities)) / sizeof(int32_t) - 2);
    mc_controller *controller;
    assert_int_equal(mc_controller_create_with(NULL, &(mc_abilities){0}, NULL, &controller, NULL),
                     MC_ERROR_ARGUMENT);
    assert_int_equal(mc_controller_create(&(mc_tuning){0}, NULL, &controller, NULL),
                     MC_ERROR_ARGUMENT);
}

/* The phases that the shipping functions reach from the ground, for every wish and button. */
static int32_t count_phases(const mc_tuning *tuning)
{
    static mc_actor phases[2000];
    mc_controller *controller;
    assert_ok(mc_controller_create(tuning, NULL, &controller, NULL));
    int32_t count = 1;
    phases[0] = (mc_actor){.mode = MC_MODE_WALK};
    for (int32_t i = 0; i < count; i++) {
        for (int32_t move = 0; move < 7; move++) {
            mc_actor next = phases[i];
            uint32_t events = 0;
            if (move == 6)
                mc__phase_bump(&next);
            else
                mc__phase_step(&next, controller, (mc__wish)(move / 2), move & 1, &events);
            int32_t known = 0;
            while (known < count && memcmp(&phases[known], &next, sizeof next) != 0)
                known++;
            assert_true(known < COUNT(phases));
            phases[known] = next;
            count += known == count;
        }
    }
    mc_controller_destroy(controller);
    return count;
}

static void the_vertical_phases_are_few(void **state)
{
    mc_tuning tuning;
    mc_tuning_init(&tuning, sizeof tuning);
    assert_int_equal(count_phases(&tuning), 61);
    tuning.air_jumps = 3;
    assert_between(count_phases(&tuning), 200, 250);
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        tuning = random_tuning(&seed, MC_STYLE_PLATFORMER, false);
        assert_between(count_phases(&tuning), 5, 130 * (1 + tuning.air_jumps));
    }
}

static void an_impulse_fades_out(void **state)
{
    for (int32_t style = 0; style < 3; style++) {
        scene s = styled(style);
        mc_actor_impulse(&s.actor, s.controller, 10 * MC_ONE, -4 * MC_ONE);
        hold(&s, 0, 1);
        assert_actor_at(&s, style == MC_STYLE_TOPDOWN ? MC_MODE_WALK : MC_MODE_JUMP, 510, 296);
        hold(&s, 0, 60);
        assert_between(s.actor.x, 578, 580);
        mc_actor rested = s.actor;
        assert_int_equal(hold(&s, 0, 60), 0);
        assert_standing_at(&s, rested.x, rested.y);
        assert_int_equal(s.actor.push_x, 0);
        scene_destroy(&s);
    }
}

static void the_greatest_impulse_stops_flush_at_a_thin_wall(void **state)
{
    scene s = styled(MC_STYLE_PLATFORMER);
    world_paint(s.world, MC_SOLID, (mc_rect){700, 0, 1, 300});
    mc_actor_impulse(&s.actor, s.controller, INT32_MAX, INT32_MAX);
    mc_actor_impulse(&s.actor, s.controller, INT32_MAX, INT32_MAX);
    assert_int_equal(hold(&s, 0, 1), MC_EVENT_HIT_WALL);
    assert_standing_at(&s, 694, 300);
    assert_int_equal(s.actor.push_x, 0);
    scene_destroy(&s);
}

static void an_actor_that_is_drawn_over_goes_to_the_nearest_free_place(void **state)
{
    static const struct {
        mc_rect paint;
        int32_t x, y;
    } cases[] = {{{400, 295, 200, 5}, 500, 295},
                 {{504, 100, 200, 200}, 498, 300},
                 {{300, 100, 197, 200}, 503, 300},
                 {{499, 100, 2, 200}, 507, 300}};
    for (int32_t i = 0; i < 2 * COUNT(cases); i++) {
        scene s = styled(i & 1 ? MC_STYLE_TOPDOWN : MC_STYLE_PLATFORMER);
        world_paint(s.world, MC_SOLID, cases[i / 2].paint);
        assert_int_equal(hold(&s, 0, 1), MC_EVENT_FREED);
        assert_standing_at(&s, cases[i / 2].x, cases[i / 2].y);
        scene_destroy(&s);
    }
}

static void an_actor_deep_in_rock_is_stuck_until_it_is_dug_out(void **state)
{
    scene s = styled(MC_STYLE_PLATFORMER);
    world_paint(s.world, MC_SOLID, (mc_rect){400, 200, 200, 100});
    assert_int_equal(hold(&s, MC_RIGHT | MC_JUMP, 10), MC_EVENT_STUCK);
    assert_standing_at(&s, 500, 300);
    mc_world_dig(s.world, 500, 290, 30, NULL);
    assert_int_equal(hold(&s, 0, 40), MC_EVENT_LEFT_GROUND | MC_EVENT_LANDED);
    scene_destroy(&s);
}

static void thin_sensors_are_reported_and_thin_hazards_kill_where_they_are_met(void **state)
{
    for (int32_t i = 0; i < 3 * 60; i++) {
        scene s = styled(i % 3);
        world_paint(s.world, MC_SENSOR(15), (mc_rect){600, 290, 1, 1});
        world_paint(s.world, MC_HAZARD, (mc_rect){700, 276, 1, 1});
        world_paint(s.world, MC_SENSOR(1), (mc_rect){701, 290, 1, 1});
        s.tuning.run_speed = s.tuning.acceleration = (1 + i / 3 * 8) * MC_ONE;
        scene_retune(&s);
        uint32_t touched = 0;
        for (int32_t tick = 0; tick < 200; tick++) {
            hold(&s, MC_RIGHT, 1);
            touched |= s.events.touched;
        }
        assert_actor_at(&s, MC_MODE_DEAD, 695, 300);
        assert_int_equal(touched, MC_SENSOR(15) | MC_HAZARD);
        scene_destroy(&s);
    }
}

static void edges_stop_or_kill(void **state)
{
    scene s = scene_with_floor(100, 100, 100);
    scene_place(&s, 50, 50);
    hold_until(&s, 0, MC_EVENT_DIED, 60);
    assert_actor_at(&s, MC_MODE_DEAD, 50, 124);
    assert_int_equal(hold(&s, MC_JUMP | MC_LEFT, 5), 0);

    assert_ok(mc_world_set_edges(s.world, MC_EDGE_WALL, MC_EDGE_WALL, MC_EDGE_WALL));
    scene_place(&s, 50, 50);
    hold(&s, MC_LEFT, 60);
    assert_standing_at(&s, 6, 100);
    assert_int_equal(s.events.ground, MC_ID_EDGE);

    assert_ok(mc_world_set_edges(s.world, MC_EDGE_OPEN, MC_EDGE_WALL, MC_EDGE_WALL));
    hold_until(&s, MC_LEFT, MC_EVENT_DIED, 500);
    assert_int_equal(s.actor.x, -MC_OUTSKIRTS - 6);
    scene_destroy(&s);
}

static void the_ground_says_what_it_is_made_of(void **state)
{
    scene s = scene_from_art("@.....", //
                             "#X=#S#");
    s.tuning.run_speed = s.tuning.acceleration = MC_ONE;
    scene_retune(&s);
    static const uint32_t made_of[] = {MC_SOLID | MC_STEEL, MC_ONE_WAY, MC_SOLID};
    for (int32_t i = 0; i < COUNT(made_of); i++) {
        assert_int_equal(hold(&s, MC_RIGHT, 1), 0);
        assert_int_equal(s.events.ground_categories, made_of[i]);
    }
    assert_true(hold(&s, MC_RIGHT, 1) & MC_EVENT_SPRUNG);
    assert_int_equal(s.events.ground, MC_ID_NONE);
    assert_int_equal(s.events.normal_y, 0);
    scene_destroy(&s);
}

static void rays_reach_from_the_soles_to_the_ground(void **state)
{
    scene s = styled(MC_STYLE_PLATFORMER);
    mc_actor_ray rays[3];
    world_paint(s.world, MC_ONE_WAY, (mc_rect){505, 260, 10, 1});
    scene_place(&s, 500, 250);
    assert_int_equal(mc_actor_rays(&s.actor, s.controller, s.world, 40, rays, 3), 3);
    assert_int_equal(rays[1].length, 40);
    assert_int_equal(rays[1].id, MC_ID_NONE);
    assert_int_equal(rays[2].length, 10);
    assert_int_equal(rays[2].id, MC_ID_TERRAIN);
    assert_int_equal(mc_actor_rays(&s.actor, s.controller, s.world, 99, rays, 1), 1);
    assert_int_equal(rays[0].length, 50);
    scene_destroy(&s);
}

static void every_event_and_mode_has_a_name(void **state)
{
    for (uint32_t event = 1; event; event <<= 1)
        assert_int_equal(mc_event_name(event) != NULL, event <= MC_EVENT_GRANTED);
    assert_string_equal(mc_event_name(MC_EVENT_HIT_WALL), "hit_wall");
    assert_string_equal(mc_event_name(MC_EVENT_RESTED), "rested");
    assert_null(mc_event_name(3));
    assert_string_equal(mc_mode_name(MC_MODE_HANG), "hang");
    assert_null(mc_mode_name(-1));
    assert_string_equal(mc_mode_name(MC_MODE_WALL_SLIDE), "wall_slide");
    assert_null(mc_mode_name(MC_MODE_SWIM + 1));
}

static int32_t extreme(uint64_t *seed)
{
    static const int32_t values[] = {INT32_MIN, -MC_MAX_COORDINATE, -1,       0, 1, 100,
                                     200,       MC_MAX_COORDINATE,  INT32_MAX};
    return values[random_between(seed, 0, COUNT(values) - 1)];
}

static void take_extreme_tuning(scene *s, uint64_t *seed, int32_t style, bool able)
{
    mc__tuning tuning = mc__default_tuning();
    const mc__tuning_key *key;
    for (int32_t i = 0; (key = mc__tuning_key_at(i)); i++) {
        int32_t choice = random_between(seed, 0, 3);
        if (choice < 2)
            *mc__tuning_field(&tuning, key) = choice ? key->high : key->low;
    }
    s->tuning = tuning.basic;
    s->tuning.style = style;
    s->abilities = able ? tuning.more : mc__default_tuning().more;
    scene_retune(s);
}

/* The sanitizers do the rest of the checking. */
static void the_limits_of_every_range_keep_the_actor_out_of_solid(void **state)
{
    uint64_t seed = 1;
    scene s = scene_from_world(random_world(&seed, 300, 300, 0x1001e), NULL);
    strew_ability_layers(&seed, s.world);
    assert_ok(mc_world_add_rect(s.world, (mc_rect){100, 100, 50, 5}, MC_SOLID, NULL));
    for (int32_t round = 0; round < 1000; round++) {
        mc_actor last = s.actor;
        take_extreme_tuning(&s, &seed, round % 3, round % 5 > 1);
        assert_ok(mc_world_set_edges(s.world, round / 3 % 4, round / 12 % 3, round / 36 % 3));
        int32_t x = extreme(&seed);
        scene_place(&s, x, extreme(&seed));
        if (round % 4 == 3) /* it goes on in whatever state the last tuning left it */
            s.actor = last;
        for (int32_t tick = 0; tick < 4 && s.actor.mode != MC_MODE_DEAD; tick++) {
            mc_input input = {.buttons = (uint32_t)random_next(&seed)};
            input.stick_x = extreme(&seed);
            input.stick_y = extreme(&seed);
            if (tick & 1)
                (round % 7 ? mc_actor_impulse : mc_actor_set_speed)(&s.actor, s.controller,
                                                                    input.stick_y, input.stick_x);
            uint32_t flags = mc_actor_tick(&s.actor, s.controller, s.world, input, &s.events);
            if (s.tuning.style != MC_STYLE_CLASSIC && !(flags & MC_EVENT_STUCK))
                assert_false(mc_world_overlaps(s.world, scene_box(&s), MC_SOLID, NULL));
        }
    }
    scene_destroy(&s);
}

static void extreme_bodies_and_moves_stay_within_the_coordinates(void **state)
{
    uint64_t seed = 1;
    mc_world *world = random_world(&seed, 300, 300, 0x1001e);
    assert_ok(mc_world_add_rect(world, (mc_rect){100, 100, 50, 5}, MC_SOLID, NULL));
    for (int32_t round = 0; round < 3000; round++) {
        int32_t v[15];
        for (int32_t i = 0; i < COUNT(v); i++)
            v[i] = extreme(&seed);
        mc_rect box = {v[0], v[1], v[2], v[3]};
        mc_body body = {.box = box,
                        .speed_x = v[4],
                        .speed_y = v[5],
                        .remainder_x = v[13],
                        .remainder_y = v[14]};
        mc_body_options options = {
            sizeof options, round % 6, round & 8 ? ~0U : MC_SOLID, v[6], v[7], v[8], v[9], v[10],
            v[11],          v[12]};
        if (round % 20 == 0 || (box.w <= 200 && box.h <= 200)) {
            mc_events events;
            mc_body_tick(&body, &options, world, &events);
            assert_between(body.box.y, -MC_MAX_COORDINATE - 1024, MC_MAX_COORDINATE + 1024);
        }
        mc_world_hit hit;
        if (mc_world_cast(world, (mc_point){v[0], v[1]}, (mc_point){v[4], v[5]}, ~0U, &hit))
            assert_true(
                mc_world_overlaps(world, (mc_rect){hit.pixel.x, hit.pixel.y, 1, 1}, ~0U, NULL));
        mc_world_move(world, &box, v[4], v[5], MC_SOLID | MC_ONE_WAY, NULL);
        assert_between(box.x, -MC_MAX_COORDINATE, MC_MAX_COORDINATE);
    }
    mc_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tuning_out_of_range_is_refused_with_the_name_of_its_key),
        cmocka_unit_test(the_vertical_phases_are_few),
        cmocka_unit_test(an_impulse_fades_out),
        cmocka_unit_test(the_greatest_impulse_stops_flush_at_a_thin_wall),
        cmocka_unit_test(an_actor_that_is_drawn_over_goes_to_the_nearest_free_place),
        cmocka_unit_test(an_actor_deep_in_rock_is_stuck_until_it_is_dug_out),
        cmocka_unit_test(thin_sensors_are_reported_and_thin_hazards_kill_where_they_are_met),
        cmocka_unit_test(edges_stop_or_kill),
        cmocka_unit_test(the_ground_says_what_it_is_made_of),
        cmocka_unit_test(rays_reach_from_the_soles_to_the_ground),
        cmocka_unit_test(every_event_and_mode_has_a_name),
        cmocka_unit_test(the_limits_of_every_range_keep_the_actor_out_of_solid),
        cmocka_unit_test(extreme_bodies_and_moves_stay_within_the_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
