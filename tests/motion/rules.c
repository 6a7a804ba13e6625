/* Where rules 2 correct rules 1, and that they agree everywhere else. */
#include "support/scene.h"

static scene field(int32_t rules)
{
    scene s = scene_with_floor(1000, 1000, 900);
    s.tuning.rules = rules;
    scene_retune(&s);
    return s;
}

static bool drops_through_a_descending_lift(int32_t rules, int32_t halves)
{
    scene s = field(rules);
    int32_t lift;
    assert_ok(mc_world_add_rect(s.world, (mc_rect){400, 100, 100, 4}, MC_ONE_WAY, &lift));
    scene_place(&s, 450, 100);
    for (int32_t tick = 0; tick < 60; tick++)
        hold_with_lift(&s, tick == 5 ? MC_DOWN | MC_JUMP : 0, 1, lift,
                       (mc_point){0, (halves + tick % 2) / 2});
    bool below = s.actor.y > mc_world_solid_rect(s.world, lift).y;
    scene_destroy(&s);
    return below;
}

static void down_with_jump_drops_through_a_descending_lift(void **state)
{
    for (int32_t halves = 1; halves <= 6; halves++) {
        assert_false(drops_through_a_descending_lift(1, halves));
        assert_true(drops_through_a_descending_lift(2, halves));
    }
}

/* Of ten jumps while running up a one-way ramp that rises `rise` in 300 pixels. */
static int32_t falls_through_a_ramp(int32_t rules, int32_t rise, mc_fixed speed)
{
    int32_t falls = 0;
    scene s = field(rules);
    world_paint_ramp(s.world, MC_ONE_WAY, (mc_point){100, 900}, (mc_point){700, 900 - 2 * rise}, 2);
    s.tuning.run_speed = speed;
    scene_retune(&s);
    for (int32_t i = 0; i < 10; i++) {
        scene_place(&s, 80, 900);
        hold(&s, MC_RIGHT, 30 + i);
        assert_true(s.actor.y < 890);
        hold_until(&s, MC_RIGHT | MC_JUMP, MC_EVENT_LANDED, 200);
        falls += s.actor.y == 900;
    }
    scene_destroy(&s);
    return falls;
}

static void a_jump_up_a_one_way_ramp_lands_on_it(void **state)
{
    for (int32_t rules = 1; rules <= 2; rules++) {
        assert_int_equal(falls_through_a_ramp(rules, 300, 4 * MC_ONE), rules == 1 ? 10 : 0);
        assert_int_equal(falls_through_a_ramp(rules, 428, MC_FIXED(2.5)), rules == 1 ? 10 : 0);
    }
}

static int32_t rise_from_a_spring(int32_t rules, int32_t delay, int32_t held)
{
    scene s = field(rules);
    world_paint(s.world, MC_SPRING, (mc_rect){400, 900, 100, 4});
    s.tuning.air_jumps = 1;
    scene_retune(&s);
    scene_place(&s, 450, 890);
    hold_until(&s, 0, MC_EVENT_SPRUNG, 30);
    int32_t top = 900;
    for (int32_t tick = 0;
         !(hold(&s, tick >= delay && tick < delay + held ? MC_JUMP : 0, 1) & MC_EVENT_SPRUNG);
         tick++)
        top = s.actor.y < top ? s.actor.y : top;
    scene_destroy(&s);
    return 900 - top;
}

static void an_air_jump_never_cuts_a_spring_short(void **state)
{
    assert_int_equal(rise_from_a_spring(1, 0, 1), 13);
    assert_int_equal(rise_from_a_spring(1, 0, 30), 64);
    for (int32_t delay = 0; delay < 35; delay++)
        for (int32_t held = 1; held < 30; held += 7)
            assert_between(rise_from_a_spring(2, delay, held), 128, 128 + 64);
}

/* How far under the top of an 80 pixel cliff the soles hang, or -1. Its face leans back. */
static int32_t hang_from_a_cliff(int32_t rules, int32_t lean)
{
    scene s = field(rules);
    world_paint(s.world, MC_SOLID, (mc_rect){500 + lean, 820, 100, 80});
    world_paint_ramp(s.world, MC_SOLID, (mc_point){500, 900}, (mc_point){500 + lean, 820}, 80);
    s.tuning.ledge_grab = 1;
    scene_retune(&s);
    scene_place(&s, 480, 900);
    hold(&s, MC_RIGHT | MC_JUMP, 60);
    int32_t depth = s.actor.mode == MC_MODE_HANG ? s.actor.y - 820 : -1;
    if (depth >= 0) {
        assert_int_equal(hold(&s, MC_UP, 1), MC_EVENT_CLIMBED);
        hold(&s, MC_RIGHT, 8);
        assert_int_equal(s.actor.y, 820);
    }
    scene_destroy(&s);
    return depth;
}

static void a_cliff_that_leans_back_is_grabbed_by_the_hands(void **state)
{
    /* From 3 to 15 degrees. */
    for (int32_t lean = 5; lean <= 21; lean++) {
        assert_int_equal(hang_from_a_cliff(1, lean), -1);
        assert_between(hang_from_a_cliff(2, lean), 16, 24 + 4);
    }
}

/* A corner overlaps the actor's left by some pixels, and either it or the floor moves. */
static void squeeze(int32_t rules, int32_t overlap, bool from_above, bool has_room)
{
    scene s = field(rules);
    int32_t floor, corner;
    assert_ok(mc_world_add_rect(s.world, (mc_rect){400, 500, 100, 8}, MC_SOLID, &floor));
    assert_ok(mc_world_add_rect(s.world, (mc_rect){404 + overlap, 430, 40, 40}, MC_SOLID, &corner));
    if (!has_room)
        world_paint(s.world, MC_SOLID, (mc_rect){456, 300, 10, 199});
    scene_place(&s, 450, 500);
    uint32_t flags =
        hold_with_lift(&s, 0, 12, from_above ? corner : floor, (mc_point){0, from_above ? 2 : -2});
    bool eased = rules == 2 && has_room && overlap <= s.tuning.corner_nudge;
    assert_int_equal(!(flags & MC_EVENT_CRUSHED), eased);
    assert_int_equal(s.actor.x, 450 + (eased ? overlap : 0));
    scene_destroy(&s);
}

static void a_squeeze_at_a_corner_eases_it_aside_where_there_is_room(void **state)
{
    for (int32_t i = 0; i < 8; i++)
        for (int32_t overlap = 1; overlap <= 5; overlap++)
            squeeze(1 + i % 2, overlap, i & 2, i & 4);
}

static mc_point drift(scene s, mc_fixed dx, mc_fixed dy)
{
    scene_retune(&s);
    mc_point start = {s.actor.x, s.actor.y};
    for (int32_t tick = 0; tick < 100; tick++) {
        mc_actor_impulse(&s.actor, s.controller, dx, dy);
        hold(&s, 0, 1);
    }
    mc_point moved = {s.actor.x - start.x, s.actor.y - start.y};
    scene_destroy(&s);
    return moved;
}

static scene placed(int32_t rules, int32_t style, int32_t y)
{
    scene s = field(rules);
    s.tuning.style = style;
    scene_place(&s, 500, y);
    return s;
}

static void a_faint_upward_impulse_in_every_tick_does_not_hold_it_up(void **state)
{
    const mc_fixed faint = -MC_FIXED(0.001);
    int32_t free_fall = drift(placed(1, MC_STYLE_PLATFORMER, 50), 0, 0).y;
    assert_int_equal(drift(placed(1, MC_STYLE_PLATFORMER, 50), 0, faint).y, 0);
    assert_between(drift(placed(2, MC_STYLE_PLATFORMER, 50), 0, faint).y, free_fall - 2, free_fall);
    scene slow = placed(2, MC_STYLE_PLATFORMER, 50);
    slow.tuning.max_fall = MC_ONE / 2;
    assert_between(drift(slow, 0, faint).y, 49, 50);
}

static void a_sideways_impulse_in_every_tick_moves_it_in_proportion(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_TOPDOWN; style++) {
        assert_int_equal(drift(placed(1, style, 900), MC_FIXED(0.12), 0).x, 12);
        assert_int_equal(drift(placed(1, style, 900), MC_FIXED(0.125), 0).x, 93);
        for (int32_t thousandths = 5; thousandths <= 250; thousandths += 5) {
            int32_t due = 93 * thousandths / 125;
            assert_between(drift(placed(2, style, 900), thousandths * MC_ONE / 1000, 0).x, due,
                           due + 1);
        }
    }
}

/* No one-way slope, no spring with an air jump, no ledge grab on slopes, no squeeze and no run of
 * faint impulses. Returns the ticks played. */
static int32_t play_under_both_rules(uint64_t seed)
{
    mc_tuning tuning = random_tuning(&seed, (int32_t)(seed % 3), seed % 5 == 0);
    bool upright = tuning.ledge_grab && tuning.style == MC_STYLE_PLATFORMER;
    uint32_t layers = MC_HAZARD | MC_STEEL | (tuning.air_jumps ? 0 : MC_SPRING);
    scene s = upright ? scene_with_floor(400, 300, 280)
                      : scene_from_world(random_world(&seed, 400, 300, layers), NULL);
    for (int32_t i = 0; i < 12; i++) {
        mc_rect block = {i % 4 * 100, 90 * (1 + i / 4), random_between(&seed, 4, 50), 0};
        block.h = random_between(&seed, 1, 12);
        world_paint(s.world, upright && i % 2 ? MC_SOLID : MC_ONE_WAY, block);
    }
    s.tuning = tuning;
    scene_retune(&s);
    mc_controller *corrected;
    mc_point at = {200, 20};
    tuning.rules = 2;
    assert_ok(mc_controller_create(&tuning, NULL, &corrected, NULL));
    (void)random_place(&seed, s.controller, s.world, &at);
    scene_place(&s, at.x, at.y);
    mc_actor twin = s.actor;
    mc_input input = {0};
    int32_t tick = 0;
    for (; tick < 600 && s.actor.mode != MC_MODE_DEAD; tick++) {
        if (tick % 100 == 50) {
            mc_fixed dx =
                random_between(&seed, MC_ONE / 8, 9 * MC_ONE) * (tick % 200 > 100 ? 1 : -1);
            mc_fixed dy =
                tuning.air_jumps ? 0 : -tuning.gravity - random_between(&seed, 0, 6 * MC_ONE);
            mc_actor_impulse(&s.actor, s.controller, dx, dy);
            mc_actor_impulse(&twin, corrected, dx, dy);
        }
        input = random_input(&seed, input);
        assert_int_equal(mc_actor_tick(&twin, corrected, s.world, input, NULL),
                         mc_actor_tick(&s.actor, s.controller, s.world, input, NULL));
        assert_memory_equal(&twin, &s.actor, offsetof(mc_actor, last_gravity));
    }
    mc_controller_destroy(corrected);
    scene_destroy(&s);
    return tick;
}

static void away_from_those_situations_both_rules_give_the_same_path(void **state)
{
    int32_t played = 0;
    for (uint64_t round = 0; round < 600; round++)
        played += play_under_both_rules(round);
    assert_true(played > 200000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(down_with_jump_drops_through_a_descending_lift),
        cmocka_unit_test(a_jump_up_a_one_way_ramp_lands_on_it),
        cmocka_unit_test(an_air_jump_never_cuts_a_spring_short),
        cmocka_unit_test(a_cliff_that_leans_back_is_grabbed_by_the_hands),
        cmocka_unit_test(a_squeeze_at_a_corner_eases_it_aside_where_there_is_room),
        cmocka_unit_test(a_faint_upward_impulse_in_every_tick_does_not_hold_it_up),
        cmocka_unit_test(a_sideways_impulse_in_every_tick_moves_it_in_proportion),
        cmocka_unit_test(away_from_those_situations_both_rules_give_the_same_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
