/* The verifier as an object: steps, budgets, memory, routes and known replays. */
#include "verify/proof.h"

#include <maskcast/io.h>

#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "support/ledger.h"

/* A jump at the limit, a trap, a key with its door, and an item out of reach. */
static mc_level *busy_level(void)
{
    scene s = scene_with_floor(420, 300, 200);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){100, 200, 128, 80}, NULL,
                       NULL);
    return level_from_scene(
        &s, "level.spawn=30,200;goal g.rect=400,190,10,10;item key.rect=280,130,8,8;item "
            "moon.rect=30,10,8,8;"
            "door gate.rect=340,0,8,200;door gate.opens_on=key;patrol slime.spawn=60,200");
}

/* It asks every question, and has a break. */
static mc_level *level_with_claims(void)
{
    scene s = course(true, 40, 260);
    return level_of_course(
        &s, "item key.rect=40,290,8,8;item gem.rect=156,330,8,8;item moon.rect=30,200,8,8;"
            "door gate.rect=220,200,8,100;door gate.opens_on=key;goal g.needs=key;"
            "verify.unreachable=moon;verify.require=all-items;verify.min_window=4");
}

static uint64_t digest(const mc_verifier *verifier)
{
    const mc_report *report = mc_verifier_report(verifier);
    uint64_t hash =
        mc__mix((uint64_t)mc_verifier_states(verifier), (uint64_t)mc_report_finding_count(report));
    for (int32_t verdict = 0; verdict < 3; verdict++)
        hash = mc__mix(hash, mc_mask_hash(mc_report_floor(report, verdict)));
    const mc_result *goal = mc_report_object(report, MC_OBJECT_GOAL, 0);
    const mc_replay_step *step;
    for (int32_t i = 0; goal->replay && (step = mc_replay_step_at(goal->replay, i)); i++)
        hash = mc__mix(hash, (uint64_t)step->ticks << 32 | step->input.buttons);
    return hash;
}

static mc_status verify_with(const mc_level *level, int64_t budget, int64_t step,
                             const mc_allocator *allocator, mc_verifier **out)
{
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.budget = budget;
    mc_status status = mc_verifier_create(level, &options, allocator, out);
    while (status == MC_OK && !mc_verifier_report(*out))
        status = mc_verifier_step(*out, step);
    return status;
}

static void the_report_does_not_depend_on_the_step_size(void **state)
{
    static const int64_t budgets[] = {MC_DEFAULT_BUDGET, 150000}, steps[] = {INT64_MAX, 0, 977};
    for (int32_t b = 0; b < 2 * COUNT(budgets); b++) {
        mc_level *level = b < COUNT(budgets) ? busy_level() : level_with_claims();
        uint64_t digests[COUNT(steps)];
        for (int32_t i = 0; i < COUNT(steps); i++) {
            mc_verifier *verifier;
            assert_ok(verify_with(level, budgets[b % COUNT(budgets)], steps[i], NULL, &verifier));
            digests[i] = digest(verifier);
            assert_int_equal(digests[i], digests[0]);
            mc_verifier_destroy(verifier);
        }
        mc_level_destroy(level);
    }
}

static void a_smaller_budget_only_turns_verdicts_into_unknown(void **state)
{
    mc_level *level = busy_level();
    mc_verifier *whole;
    mc_verify_options plain = {
        .size = sizeof plain, .skip = MC_SKIP_ADVICE, .budget = MC_DEFAULT_BUDGET};
    assert_ok(mc_verifier_create(level, &plain, NULL, &whole));
    assert_ok(mc_verifier_step(whole, INT64_MAX));
    const mc_report *truth = mc_verifier_report(whole);
    assert_false(mc_report_out_of_budget(truth));
    assert_int_equal(mc_report_floor_count(truth, MC_VERDICT_UNKNOWN), 0);
    assert_string_equal(mc_replay_setting_at(mc_report_object(truth, MC_OBJECT_GOAL, 0)->replay, 0),
                        "level.patrols=no");
    for (int64_t budget = 0; budget < mc_verifier_states(whole) / 2; budget = budget * 2 + 1) {
        mc_verifier *verifier;
        assert_ok(verify_with(level, budget, INT64_MAX, NULL, &verifier));
        const mc_report *report = mc_verifier_report(verifier);
        assert_true(mc_report_out_of_budget(report));
        assert_int_equal(mc_mask_overlap_area(mc_report_floor(report, MC_VERDICT_REACHABLE),
                                              mc_report_floor(truth, MC_VERDICT_UNREACHABLE), 0, 0),
                         0);
        assert_int_equal(mc_mask_overlap_area(mc_report_floor(report, MC_VERDICT_UNREACHABLE),
                                              mc_report_floor(truth, MC_VERDICT_REACHABLE), 0, 0),
                         0);
        assert_int_not_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict,
                             MC_VERDICT_UNREACHABLE);
        assert_int_not_equal(mc_report_object(report, MC_OBJECT_ITEM, 1)->verdict,
                             MC_VERDICT_REACHABLE);
        assert_true(budget > 100 || mc_report_outcome(report, true) == MC_OUTCOME_UNKNOWN);
        mc_verifier_destroy(verifier);
    }
    mc_verifier_destroy(whole);
    mc_level_destroy(level);
}

static void assert_failed_allocations_are_clean(mc_level *level, int32_t sparseness)
{
    mc_status status = MC_ERROR_MEMORY;
    for (int64_t fail_at = 1; status != MC_OK; fail_at += 1 + fail_at / sparseness) {
        ledger l = {.failing_call = fail_at};
        mc_verifier *verifier;
        status = verify_with(level, MC_DEFAULT_BUDGET, INT64_MAX, LEDGER_ALLOCATOR(&l), &verifier);
        assert_int_equal(status, ledger_has_failed(&l) ? MC_ERROR_MEMORY : MC_OK);
        assert_true(status == MC_OK || !verifier || !mc_verifier_report(verifier));
        mc_verifier_destroy(verifier);
        assert_int_equal(l.blocks, 0);
    }
    mc_level_destroy(level);
}

static void a_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    assert_failed_allocations_are_clean(busy_level(), 24);
    assert_failed_allocations_are_clean(level_with_claims(), 48);
}

static void the_budget_caps_memory(void **state)
{
    scene s = scene_from_world(dense_world(1, 2048, 1024), NULL);
    mc_level *level =
        level_from_scene(&s, "level.spawn=20,1008;actor.run_speed=2.25;actor.air_jumps=3");
    ledger l = {0};
    mc_verifier *verifier;
    assert_ok(verify_with(level, 1500000, INT64_MAX, LEDGER_ALLOCATOR(&l), &verifier));
    assert_true(mc_report_out_of_budget(mc_verifier_report(verifier)));
    /* The level's copy and the report's masks take under 3 MiB. */
    assert_in_range(l.peak, 16 << 20, 4 * 1500000 + (19 << 20));
    assert_true(mc_report_floor_count(mc_verifier_report(verifier), MC_VERDICT_REACHABLE) > 100);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void the_verifier_keeps_its_own_copy_of_the_level(void **state)
{
    mc_level *level = busy_level();
    mc_verifier *verifier;
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    assert_null(mc_verifier_report(verifier));
    mc_world_dig(mc_level_edit_world(level), 30, 200, 400, NULL);
    mc_level_destroy(level);
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    assert_int_equal(mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0)->verdict,
                     MC_VERDICT_REACHABLE);
    mc_verifier_destroy(verifier);
}

static void an_offered_replay_settles_an_unknown_unless_it_digs(void **state)
{
    for (int32_t digs = 0; digs < 2; digs++) {
        scene s = scene_with_floor(300, 220, 200);
        mc_level *level = level_from_scene(&s, "level.spawn=30,200;goal g.rect=280,190,10,10");
        mc_replay *replay;
        assert_ok(mc_replay_create(NULL, &replay));
        assert_ok(digs ? mc_replay_add_carve(replay, 0, 0, 5) : MC_OK);
        assert_ok(mc_replay_add_input(replay, (mc_input){.buttons = MC_RIGHT}, 500));
        mc_verifier *verifier;
        assert_ok(mc_verifier_create(level, &(mc_verify_options){.size = sizeof(mc_verify_options)},
                                     NULL, &verifier));
        assert_ok(mc_verifier_offer(verifier, replay));
        mc_replay_destroy(replay);
        assert_ok(mc_verifier_step(verifier, INT64_MAX));
        const mc_result *result = mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0);
        assert_int_equal(result->verdict, digs ? MC_VERDICT_UNKNOWN : MC_VERDICT_REACHABLE);
        assert_true(digs || mc_replay_ticks(result->replay) < 110);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

/* Asks for a route, and plays it if there is one. */
static int32_t route_verdict(mc_level *level, mc_play play, mc_rect target)
{
    mc_verifier *verifier;
    assert_ok(mc_verifier_create_route(level, &play, target, NULL, NULL, &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    mc_result result = *mc_report_route(mc_verifier_report(verifier));
    if (result.replay) {
        play_through(result.replay, level, &play);
        assert_true(mc_replay_check(result.replay, &play, level, NULL));
        mc_rect box = mc_controller_box(mc_level_controller(level), play.actor.x, play.actor.y);
        /* The tick that touches it may go on a little. */
        assert_true(
            mc_rect_overlaps((mc_rect){box.x - 8, box.y - 8, box.w + 16, box.h + 16}, target));
    }
    mc_verifier_destroy(verifier);
    return result.verdict;
}

static void a_route_starts_from_any_state(void **state)
{
    scene s = scene_with_floor(400, 300, 200);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 100, 40, 100});
    mc_level *level = level_from_scene(&s, "level.spawn=60,200");
    mc_rect ledge = {10, 98, 2, 2}, far = {380, 190, 4, 4};
    mc_play play;
    mc_play_start(&play, level);
    assert_int_equal(route_verdict(level, play, ledge), MC_VERDICT_UNREACHABLE);
    assert_int_equal(route_verdict(level, play, (mc_rect){60, 190, 1, 1}), MC_VERDICT_REACHABLE);
    for (int32_t tick = 0; tick < 9; tick++)
        mc_play_tick(&play, level, (mc_input){.buttons = MC_RIGHT | MC_JUMP}, NULL);
    assert_int_equal(route_verdict(level, play, far), MC_VERDICT_REACHABLE);
    assert_int_equal(route_verdict(level, play, ledge), MC_VERDICT_UNREACHABLE);
    mc_actor_impulse(&play.actor, mc_level_controller(level), 0, -5 * MC_ONE);
    assert_int_equal(route_verdict(level, play, ledge), MC_VERDICT_REACHABLE);
    mc_actor_impulse(&play.actor, mc_level_controller(level), 9 * MC_ONE, 0);
    assert_int_equal(route_verdict(level, play, far), MC_VERDICT_REACHABLE);
    assert_int_equal(route_verdict(level, play, (mc_rect){200, -500, 4, 4}), MC_VERDICT_UNKNOWN);
    mc_level_destroy(level);
}

static void without_a_spawn_nothing_is_reachable(void **state)
{
    scene s = scene_with_floor(16, 16, 0);
    mc_level *level = level_from_scene(&s, "level.top=open");
    mc_verifier *verifier = proved(level);
    assert_int_equal(mc_report_floor_count(mc_verifier_report(verifier), MC_VERDICT_REACHABLE), 0);
    assert_int_equal(finding_index(mc_verifier_report(verifier), "no-floor"), 0);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void real_maps_are_decided(void **state)
{
    static const char *const names[] = {"hw_castle", "hw_hogville", "hw_mushrooms",
                                        "surge_sunshine"};
    const char *data = getenv("MASKCAST_DATA");
    if (!data)
        skip();
    for (int32_t i = 0; i < COUNT(names); i++) {
        char path[4096];
        mc_level *level;
        (void)snprintf(path, sizeof path, "%s/terrain/%s.png", data, names[i]);
        assert_ok(mc_level_load(path, NULL, NULL, &level, NULL));
        mc_verifier *verifier = proved(level);
        const mc_report *report = mc_verifier_report(verifier);
        assert_true(mc_report_floor_count(report, MC_VERDICT_REACHABLE) >
                    1000 * mc_report_floor_count(report, MC_VERDICT_UNKNOWN));
        assert_true(mc_report_floor_count(report, MC_VERDICT_UNREACHABLE) > 0);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_does_not_depend_on_the_step_size),
        cmocka_unit_test(a_smaller_budget_only_turns_verdicts_into_unknown),
        cmocka_unit_test(a_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(the_budget_caps_memory),
        cmocka_unit_test(the_verifier_keeps_its_own_copy_of_the_level),
        cmocka_unit_test(an_offered_replay_settles_an_unknown_unless_it_digs),
        cmocka_unit_test(a_route_starts_from_any_state),
        cmocka_unit_test(without_a_spawn_nothing_is_reachable),
        cmocka_unit_test(real_maps_are_decided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
