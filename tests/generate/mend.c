/* Drafts with a known fault must be mended, not thrown away. */
#include "generate/generator.h"
#include "support/check.h"

#include <string.h>

enum {
    WIDTH = 480,
    HEIGHT = 320,
    FLOOR = 160
};

static void rock(sketch *s, mc_rect rect)
{
    mc_mask_fill_rect(s->rock, rect, NULL);
}

static void air(sketch *s, mc_rect rect)
{
    mc_mask_carve_rect(s->rock, rect, NULL, NULL);
}

static void flat(sketch *s)
{
    rock(s, (mc_rect){0, FLOOR, WIDTH, HEIGHT});
    sketch_pass(s, (mc_point){30, FLOOR});
    sketch_pass(s, (mc_point){110, FLOOR});
    sketch_pass(s, (mc_point){370, FLOOR});
    sketch_pass(s, (mc_point){450, FLOOR});
}

static void wide_chasm(sketch *s)
{
    flat(s);
    air(s, (mc_rect){130, FLOOR, 220, HEIGHT});
}

static void high_cliff(sketch *s)
{
    flat(s);
    rock(s, (mc_rect){240, 50, WIDTH, HEIGHT});
    s->way[2].y = s->way[3].y = 50;
}

static void sealed_wall(sketch *s)
{
    flat(s);
    rock(s, (mc_rect){200, 0, 60, FLOOR});
}

static void low_gap(sketch *s)
{
    flat(s);
    rock(s, (mc_rect){200, 0, 60, FLOOR - 23});
}

static void wide_pit(sketch *s)
{
    flat(s);
    air(s, (mc_rect){200, FLOOR, 70, 120});
}

static void narrow_well(sketch *s)
{
    flat(s);
    air(s, (mc_rect){200, FLOOR, 24, 90});
}

static void shelf_over_a_drop(sketch *s)
{
    flat(s);
    air(s, (mc_rect){200, FLOOR, 70, HEIGHT});
    rock(s, (mc_rect){200, FLOOR + 110, 8, 20});
}

static void cracked_hairline(sketch *s)
{
    flat(s);
    rock(s, (mc_rect){0, 40, 200, 1});
    rock(s, (mc_rect){200, 41, s->width - 200, 1});
}

static void lost_gem(sketch *s)
{
    flat(s);
    sketch_gem(s, (mc_point){200, 40});
    sketch_gem(s, (mc_point){300, FLOOR});
}

static void goal_beside_the_spawn(sketch *s)
{
    flat(s);
    s->way_count = 2;
}

static bool make(void (*draw)(sketch *s), bool plain, proved_level *made, mc_error *error)
{
    mc_settings *defaults;
    assert_ok(mc_settings_create(NULL, &defaults));
    level_kind kind = {
        .name = "test", .draw = draw, .least_units = {1, 1}, .roofed = true, .sky = 0xffffff};
    order o = {.kind = &kind,
               .size = {WIDTH, HEIGHT},
               .difficulty = 50,
               .plain = plain,
               .wishes = defaults,
               .shared = defaults};
    assert_true(order_prepare(&o, error));
    bool proved = generate_level(&o, 1, made, error);
    mc_settings_destroy(defaults);
    return proved;
}

static void assert_mended(void (*draw)(sketch *s), int32_t gems)
{
    for (int plain = 0; plain < 2; plain++) {
        proved_level made;
        mc_error error;
        if (!make(draw, plain, &made, &error))
            fail_msg("plain %d: %s", plain, error.message);
        assert_int_equal(made.drafts, 1);
        assert_true(made.mends > 0);
        assert_int_equal(mc_report_finding_count(mc_verifier_report(made.verifier)), 0);
        assert_int_equal(mc_report_traps(mc_verifier_report(made.verifier)), MC_TRAPS_NONE);
        assert_int_equal(mc_level_object_count(made.level, MC_OBJECT_ITEM), gems);
        proved_level_release(&made);
    }
}

static void a_way_is_made_to_the_goal(void **state)
{
    assert_mended(wide_chasm, 0);
    assert_mended(high_cliff, 0);
    assert_mended(sealed_wall, 0);
}

static void a_pit_gets_steps(void **state)
{
    assert_mended(wide_pit, 0);
}

static void a_well_is_filled(void **state)
{
    assert_mended(narrow_well, 0);
}

static void a_shelf_with_no_way_back_is_cut_off(void **state)
{
    assert_mended(shelf_over_a_drop, 0);
}

static void flawed_shapes_are_cleaned(void **state)
{
    assert_mended(low_gap, 0);
    assert_mended(cracked_hairline, 0);
}

static void only_a_gem_out_of_reach_is_dropped(void **state)
{
    assert_mended(lost_gem, 1);
}

static void a_goal_near_the_spawn_is_never_accepted(void **state)
{
    proved_level made;
    mc_error error;
    assert_false(make(goal_beside_the_spawn, false, &made, &error));
    assert_non_null(strstr(error.message, "too near the spawn"));
    proved_level_release(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_way_is_made_to_the_goal),
        cmocka_unit_test(a_pit_gets_steps),
        cmocka_unit_test(a_well_is_filled),
        cmocka_unit_test(a_shelf_with_no_way_back_is_cut_off),
        cmocka_unit_test(flawed_shapes_are_cleaned),
        cmocka_unit_test(only_a_gem_out_of_reach_is_dropped),
        cmocka_unit_test(a_goal_near_the_spawn_is_never_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
