/* What fuzzing has found, each as a small test. */
#include "fuzz/fuzz.h"

#include "support/check.h"

/* Each tick of a stuck actor searches far for a free place, so long flights took seconds. */
static void a_stuck_actor_is_verified_in_few_ticks(void **state)
{
    mc_settings *settings;
    mc_level *level;
    mc_verifier *verifier;
    assert_ok(mc_settings_create(NULL, &settings));
    assert_ok(mc_settings_assign(settings, "actor.width=256", NULL));
    assert_ok(mc_level_create(fuzz_picture(), settings, NULL, &level, NULL));
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    assert_int_equal(mc_report_outcome(mc_verifier_report(verifier), false), MC_OUTCOME_FAIL);
    assert_in_range(mc_verifier_states(verifier), 0, 2500);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    mc_settings_destroy(settings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stuck_actor_is_verified_in_few_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
