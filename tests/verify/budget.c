/* The budget bounds the work: a dear tick is charged more, and an ordinary one is not. */
#include "verify/proof.h"

#include "verify/verifier.h"

#define BUDGET 400000

/* A floor, a goal that is out of reach but near enough to look for, and `lifts` that cross. */
static mc_level *level_with(int32_t lifts, const char *more)
{
    scene s = scene_with_floor(600, 400, 380);
    mc_settings *settings;
    assert_ok(mc_settings_create(NULL, &settings));
    settings_assign(settings, "level.spawn=20,380;goal G.rect=300,195,16,16;%s", more);
    for (int32_t i = 0; i < lifts; i++)
        settings_assign(
            settings, "platform p%d.rect=%d,%d,32,4;platform p%d.to=%d,%d;platform p%d.one_way=yes",
            i, 50 + i * 97 % 400, 300 + i % 30, i, 500 - i * 61 % 400, 330 - i % 30, i);
    mc_level *level;
    assert_ok(mc_level_from_world(s.world, settings, NULL, &level, NULL));
    mc_settings_destroy(settings);
    scene_destroy(&s);
    return level;
}

/* What playing the same 300 ticks is charged. */
static int64_t charge_for_a_run(mc_level *level)
{
    mc_verifier *verifier;
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    mc__budget *budget = &verifier->task.budget;
    mc__explorer_begin(&verifier->explorer, &verifier->task, NULL, NULL);
    verifier->explorer.model.load(&verifier->explorer.model, NULL);
    budget->spent = budget->work = 0;
    for (int32_t tick = 0; tick < 300; tick++)
        mc__explorer_play(
            &verifier->explorer,
            (mc_input){.buttons = (tick & 128 ? MC_LEFT : MC_RIGHT) | (tick & 32 ? MC_JUMP : 0)});
    (void)mc__budget_is_overdue(budget);
    int64_t spent = budget->spent;
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return spent;
}

static void an_ordinary_tick_is_one_state_and_a_dear_one_is_more(void **state)
{
    assert_int_equal(charge_for_a_run(level_with(0, "")), 300);
    assert_true(charge_for_a_run(level_with(64, "")) > 900);
    assert_true(charge_for_a_run(level_with(
                    0, "actor.run_speed=512;actor.acceleration=1024;level.sides=open")) > 300);
    assert_true(
        charge_for_a_run(level_with(
            0, "actor.width=300;actor.height=300;goal G.rect=300,0,9,9;level.spawn=200,380")) >
        300);
}

static void no_level_works_much_past_its_budget(void **state)
{
    static const char *const tunings[] = {
        "goal G.rect=300,213,16,1", "actor.run_speed=512;actor.acceleration=1024",
        "actor.style=topdown;actor.run_speed=512;actor.acceleration=1024;goal G.rect=-90,0,9,9"};
    for (int32_t i = 0; i < COUNT(tunings); i++) {
        mc_level *level = level_with(40, tunings[i]);
        mc_verifier *verifier = proved_within(level, BUDGET);
        assert_true(mc_report_out_of_budget(mc_verifier_report(verifier)));
        assert_in_range(verifier->task.budget.work / MC_WORK_A_STATE, BUDGET / 2, 2 * BUDGET);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

static void a_stopped_verifier_reports_what_is_left_as_unknown(void **state)
{
    mc_level *level = level_with(16, "");
    mc_verifier *verifier;
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    assert_ok(mc_verifier_step(verifier, 1000));
    mc_verifier_stop(verifier);
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    const mc_report *report = mc_verifier_report(verifier);
    assert_int_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict, MC_VERDICT_UNKNOWN);
    assert_string_equal(mc_traps_name(mc_report_traps(report)), "unknown");
    assert_false(mc_report_out_of_budget(report));
    assert_true(mc_verifier_states(verifier) < 50000);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ordinary_tick_is_one_state_and_a_dear_one_is_more),
        cmocka_unit_test(no_level_works_much_past_its_budget),
        cmocka_unit_test(a_stopped_verifier_reports_what_is_left_as_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
