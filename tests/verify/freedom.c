/* The proof that there is no softlock, and what it must not overlook. */
#include "verify/proof.h"

#define ACROSS "level.spawn=30,200;goal g.rect=480,190,10,10;"
#define FERRY "platform p.rect=215,200,30,4;platform p.to=235,200;platform p.one_way=yes;"

/* A pit that can be jumped over, between the spawn and the goal. */
static scene scene_with_pit(int32_t depth)
{
    scene s = scene_with_floor(500, 420, 200);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){200, 200, 80, depth}, NULL,
                       NULL);
    return s;
}

/* The level is destroyed. */
static const char *traps_of(mc_level *level)
{
    mc_verifier *verifier = proved(level);
    const char *traps = mc_traps_name(mc_report_traps(mc_verifier_report(verifier)));
    if (mc_report_traps(mc_verifier_report(verifier)) == MC_TRAPS_FOUND)
        assert_false(proved_free_without_looking(level, 1000000));
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return traps;
}

#define assert_traps(s, expected, ...)                                                             \
    assert_string_equal(traps_of(level_from_scene(s, __VA_ARGS__)), expected)

static void a_pit_turns_from_none_to_found_at_the_jump_height(void **state)
{
    scene s = scene_with_pit(64);
    assert_traps(&s, "none", ACROSS);
    s = scene_with_pit(65);
    assert_traps(&s, "found", ACROSS);
}

static void dying_is_a_way_out(void **state)
{
    scene s = scene_with_pit(100);
    world_paint(s.world, MC_HAZARD, (mc_rect){200, 296, 10, 4});
    assert_traps(&s, "none", ACROSS);
}

static void bouncing_for_ever_is_a_softlock(void **state)
{
    for (int32_t height = 99; height <= 100; height++) {
        scene s = scene_with_pit(100);
        world_paint(s.world, MC_SPRING, (mc_rect){200, 300, 80, 4});
        assert_traps(&s, height < 100 ? "found" : "none",
                     ACROSS "actor.coyote_ticks=0;actor.spring_height=%d", height);
    }
}

static void falling_through_a_link_for_ever_is_no_proof(void **state)
{
    scene s = scene_with_pit(200);
    assert_traps(&s, "found", ACROSS "link l.rect=200,380,80,4;link l.to=240,320");
    s = scene_with_pit(200);
    assert_traps(&s, "none", ACROSS "link l.rect=200,380,80,4;link l.to=100,200");
}

static void a_floor_of_belts_is_held_to_the_same_depth(void **state)
{
    for (int32_t depth = 64; depth <= 65; depth++) {
        scene s = scene_with_pit(depth);
        world_paint(s.world, MC_BELT_LEFT, (mc_rect){200, 200 + depth, 80, 4});
        assert_traps(&s, depth > 64 ? "found" : "none",
                     ACROSS "actor.belts=yes;actor.belt_speed=0.7");
    }
}

static void a_pit_whose_best_jump_ends_under_a_ferry_is_a_softlock(void **state)
{
    scene s = scene_with_pit(64);
    assert_traps(&s, "none", ACROSS FERRY);
    s = scene_with_pit(68);
    assert_traps(&s, "found", ACROSS FERRY);
    s = scene_with_pit(68);
    assert_traps(&s, "found", ACROSS FERRY "platform p.one_way=no");
}

static void a_rider_that_cannot_get_off_is_stuck(void **state)
{
    /* The lift comes within a jump of the rim, or stops 4 pixels short. */
    for (int32_t top = 264; top <= 268; top += 4) {
        scene s = scene_with_pit(200);
        assert_traps(&s, top > 264 ? "found" : "none",
                     ACROSS "platform p.rect=200,380,80,4;platform p.to=200,%d;"
                            "platform p.one_way=yes",
                     top);
        /* The bound lets the actor fall past a lift that fills the pit, and so proves no trap. */
        s = scene_with_pit(999);
        assert_traps(&s, top > 264 ? "unknown" : "none",
                     ACROSS "platform p.rect=200,300,80,4;platform p.to=200,%d", top);
    }
}

static void a_key_that_opens_the_floor_can_be_a_trap(void **state)
{
    for (int32_t depth = 64; depth <= 65; depth++) {
        scene s = scene_with_pit(depth);
        assert_traps(&s, depth > 64 ? "found" : "none",
                     ACROSS "item k.rect=10,190,8,8;door d.rect=200,200,80,4;door d.opens_on=k");
    }
}

/* With this many doors, the bound does not go over the pit again for an actor with the key. */
static void a_key_that_takes_away_a_step_is_a_trap_among_many_doors(void **state)
{
    for (int32_t item = 0; item < 2; item++) {
        scene s = scene_with_pit(190);
        assert_traps(&s, item ? "found" : "none",
                     ACROSS "actor.jump_height=100;item k.rect=10,%d,8,8;"
                            "door step.rect=200,295,20,2;door step.opens_on=k;"
                            "item a.rect=400,0,4,4;door da.rect=400,10,4,4;door da.opens_on=a;"
                            "item b.rect=420,0,4,4;door db.rect=420,10,4,4;door db.opens_on=b;"
                            "item c.rect=440,0,4,4;door dc.rect=440,10,4,4;door dc.opens_on=c",
                     item ? 190 : 0);
    }
}

static void a_trap_that_needs_an_item_to_be_skipped_is_found(void **state)
{
    scene s = scene_with_pit(80);
    assert_traps(&s, "found",
                 ACROSS "item boots.rect=100,190,8,10;item boots.grants=jump_height=90");
    s = scene_with_pit(64);
    assert_traps(&s, "none",
                 ACROSS "item boots.rect=100,190,8,10;item boots.grants=jump_height=90");
}

/* Keys over a floor, and then a door for each. */
static mc_verifier *proved_with_doors(int32_t doors, mc_level **level)
{
    scene s = scene_with_floor(1400, 200, 180);
    mc_settings *settings;
    assert_ok(mc_settings_create(NULL, &settings));
    settings_assign(settings, "level.spawn=20,180;goal g.rect=1380,170,10,10");
    for (int32_t i = 0; i < doors; i++)
        settings_assign(settings,
                        "item k%d.rect=%d,110,8,8;door d%d.rect=%d,-99,8,279;door d%d.opens_on=k%d",
                        i, 60 + 50 * i, i, 700 + 50 * i, i, i);
    assert_ok(mc_level_from_world(s.world, settings, NULL, level, NULL));
    mc_settings_destroy(settings);
    scene_destroy(&s);
    return proved(*level);
}

static void independent_keys_do_not_multiply_the_work(void **state)
{
    int64_t states[2];
    for (int32_t i = 0; i < 2; i++) {
        mc_level *level;
        mc_verifier *verifier = proved_with_doors(6 << i, &level);
        assert_int_equal(mc_report_traps(mc_verifier_report(verifier)), MC_TRAPS_NONE);
        states[i] = mc_verifier_states(verifier);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
    assert_true(states[1] < 3 * states[0]);
}

static void lifts_that_never_repeat_together_leave_it_unknown(void **state)
{
    scene s = scene_with_pit(64);
    mc_level *level = level_from_scene(
        &s, ACROSS "verify.require=no-traps;platform a.rect=20,150,30,4;platform a.to=121,150;"
                   "platform a.one_way=yes;platform b.rect=20,140,30,4;platform b.to=123,140;"
                   "platform b.one_way=yes");
    mc_verifier *verifier = proved(level);
    mc_point at;
    assert_int_equal(mc_report_traps(mc_verifier_report(verifier)), MC_TRAPS_UNKNOWN);
    assert_int_equal(mc_report_outcome(mc_verifier_report(verifier), false), MC_OUTCOME_UNKNOWN);
    assert_false(mc_report_doubtful_place(mc_verifier_report(verifier), &at));
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

/* The bound lets the actor walk against a belt, so it proves no trap behind a fast one. */
static void a_place_with_no_way_out_is_named_where_it_is_not_proved_a_trap(void **state)
{
    scene s = scene_with_floor(500, 220, 200);
    world_paint(s.world, MC_SOLID, (mc_rect){100, 0, 100, 175});
    world_paint(s.world, MC_BELT_LEFT, (mc_rect){90, 200, 120, 4});
    mc_level *level = level_from_scene(
        &s, "level.spawn=300,200;level.top=wall;goal g.rect=480,190,10,10;actor.belts=yes;"
            "actor.belt_speed=8;actor.jump_height=0");
    mc_verifier *verifier = proved(level);
    mc_point at;
    assert_int_equal(mc_report_traps(mc_verifier_report(verifier)), MC_TRAPS_UNKNOWN);
    assert_true(mc_report_doubtful_place(mc_verifier_report(verifier), &at));
    assert_in_range(at.x, 0, 215);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pit_turns_from_none_to_found_at_the_jump_height),
        cmocka_unit_test(dying_is_a_way_out),
        cmocka_unit_test(bouncing_for_ever_is_a_softlock),
        cmocka_unit_test(falling_through_a_link_for_ever_is_no_proof),
        cmocka_unit_test(a_floor_of_belts_is_held_to_the_same_depth),
        cmocka_unit_test(a_pit_whose_best_jump_ends_under_a_ferry_is_a_softlock),
        cmocka_unit_test(a_rider_that_cannot_get_off_is_stuck),
        cmocka_unit_test(a_key_that_opens_the_floor_can_be_a_trap),
        cmocka_unit_test(a_key_that_takes_away_a_step_is_a_trap_among_many_doors),
        cmocka_unit_test(a_trap_that_needs_an_item_to_be_skipped_is_found),
        cmocka_unit_test(independent_keys_do_not_multiply_the_work),
        cmocka_unit_test(lifts_that_never_repeat_together_leave_it_unknown),
        cmocka_unit_test(a_place_with_no_way_out_is_named_where_it_is_not_proved_a_trap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
