/* Whether a level plays as meant: its items, what its goals need, and what is out of reach.
 *
 * An argument gives the number of random levels. */
#include "verify/proof.h"

#include <stdlib.h>
#include <string.h>

#define FLOOR COURSE_FLOOR
#define ALL_ITEMS "verify.require=all-items;"
#define GEM_IN_THE_PIT "item gem.rect=156,330,8,8;item coin.rect=156,270,8,8"

static int32_t levels_wanted = 24;

typedef struct checked {
    mc_level *level;
    mc_verifier *verifier;
    const mc_report *report;
} checked;

static checked check(mc_level *level)
{
    mc_verifier *verifier = proved_within(level, 20000000);
    return (checked){level, verifier, mc_verifier_report(verifier)};
}

static void checked_destroy(checked *c)
{
    mc_verifier_destroy(c->verifier);
    mc_level_destroy(c->level);
}

static mc_play end_of(const checked *c, const mc_replay *replay)
{
    mc_play play;
    mc_play_start(&play, c->level);
    play_through(replay, c->level, &play);
    return play;
}

static const char *message_of(const checked *c, const char *code)
{
    assert_true(finding_index(c->report, code) >= 0);
    return mc_report_finding(c->report, finding_index(c->report, code))->message;
}

/* Two shafts lead down from the spawn to the goal, with no way back up. */
static mc_level *shafts(const char *settings)
{
    scene s = scene_with_floor(400, 400, 380);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 100, 400, 180});
    for (int32_t x = 60; x < 400; x += 240)
        mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){x, 0, 40, 300}, NULL,
                           NULL);
    return level_from_scene(&s, "level.spawn=200,100;goal g.rect=195,350,10,30;%s", settings);
}

static void two_items_that_exclude_each_other_are_named(void **state)
{
    checked c = check(shafts(
        ALL_ITEMS "item a.rect=76,150,8,8;item top.rect=200,40,8,8;item b.rect=316,150,8,8"));
    assert_int_equal(mc_report_all_items(c.report)->verdict, MC_VERDICT_UNREACHABLE);
    assert_non_null(strstr(message_of(&c, "items-not-in-one-run"), "'a' and 'b'"));
    for (int32_t item = 0; item < 3; item++)
        assert_int_equal(mc_report_then_goal(c.report, item), MC_VERDICT_REACHABLE);
    checked_destroy(&c);
}

static void a_run_takes_all_items_even_where_the_nearest_must_wait(void **state)
{
    checked c = check(
        shafts(ALL_ITEMS "item a.rect=76,150,8,8;item b.rect=76,200,8,8;item c.rect=76,370,8,8;"
                         "item d.rect=110,370,8,8;item far.rect=392,20,8,8;item e.rect=392,370,8,8;"
                         "item decoy.rect=200,200,8,8;verify.unreachable=decoy"));
    mc_play end = end_of(&c, mc_report_all_items(c.report)->replay);
    assert_int_equal(end.goal, 0);
    assert_int_equal(end.items[0], 0x3f);
    assert_int_equal(mc_report_outcome(c.report, false), MC_OUTCOME_PASS);
    checked_destroy(&c);
}

static void an_item_that_costs_the_level_is_a_note_unless_all_are_required(void **state)
{
    for (int32_t required = 0; required < 2; required++) {
        scene s = course(true, 40, 300);
        checked c =
            check(level_of_course(&s, required ? ALL_ITEMS GEM_IN_THE_PIT : GEM_IN_THE_PIT));
        assert_int_equal(mc_report_then_goal(c.report, 0), MC_VERDICT_UNREACHABLE);
        assert_int_equal(mc_report_then_goal(c.report, 1), MC_VERDICT_REACHABLE);
        assert_int_equal(mc_report_note_count(c.report), 1);
        assert_int_equal(note_index(c.report, "item-then-stuck"), 0);
        assert_int_equal(mc_report_outcome(c.report, true),
                         required ? MC_OUTCOME_FAIL : MC_OUTCOME_PASS);
        assert_int_equal(mc_report_all_items(c.report) != NULL, required);
        checked_destroy(&c);
    }
}

static void a_need_is_proved_or_broken_by_a_replay(void **state)
{
    for (int32_t height = 64; height <= 65; height++) {
        scene s = course(false, 0, 300);
        checked c = check(level_from_scene(
            &s,
            "level.spawn=60,300;goal g.rect=290,290,10,10;item key.rect=80,290,8,8;"
            "door d.rect=200,%d,8,%d;door d.opens_on=key;goal g.needs=key",
            FLOOR - height, height));
        const mc_result *without = mc_report_without_needs(c.report, 0);
        bool skipped = height == 64;
        assert_int_equal(without->verdict, skipped ? MC_VERDICT_REACHABLE : MC_VERDICT_UNREACHABLE);
        assert_int_equal(mc_report_outcome(c.report, true),
                         skipped ? MC_OUTCOME_FAIL : MC_OUTCOME_PASS);
        if (skipped) {
            mc_play end = end_of(
                &c, mc_report_finding_replay(c.report, finding_index(c.report, "sequence-break")));
            assert_true(end.goal == 0 && !mc_play_has_item(&end, 0));
        }
        checked_destroy(&c);
    }
}

static void each_needed_item_counts_whether_or_not_it_is_a_key(void **state)
{
    static const char *const settings[] = {"goal g.needs=gate", "goal g.needs=gate,coin"};
    for (int32_t i = 0; i < 2; i++) {
        scene s = course(false, 0, 300);
        checked c = check(level_from_scene(
            &s,
            "level.spawn=20,300;goal g.rect=290,290,10,10;item gate.rect=100,200,1,100;"
            "item coin.rect=200,290,8,8;%s",
            settings[i]));
        assert_int_equal(mc_report_without_needs(c.report, 0)->verdict,
                         i ? MC_VERDICT_REACHABLE : MC_VERDICT_UNREACHABLE);
        assert_true(!i || strstr(message_of(&c, "sequence-break"), "without 'coin'"));
        checked_destroy(&c);
    }
}

static void a_door_that_can_be_avoided_is_a_note(void **state)
{
    for (int32_t height = 64; height <= 65; height++) {
        scene s = course(false, 0, 300);
        checked c = check(level_from_scene(
            &s,
            "level.spawn=60,300;goal g.rect=290,290,10,10;item key.rect=80,290,8,8;"
            "door d.rect=200,%d,8,%d;door d.opens_on=key",
            FLOOR - height, height));
        assert_int_equal(note_index(c.report, "key-not-needed") >= 0, height == 64);
        assert_int_equal(mc_report_outcome(c.report, true), MC_OUTCOME_PASS);
        assert_null(mc_report_without_needs(c.report, 0));
        checked_destroy(&c);
    }
}

static void a_wall_that_is_crossed_above_the_image_is_a_note(void **state)
{
    for (int32_t top = 0; top <= 1; top++) {
        scene s = scene_with_floor(200, 60, 50);
        world_paint(s.world, MC_SOLID, (mc_rect){100, top, 10, 50});
        checked c = check(level_from_scene(&s, "level.spawn=20,50;goal g.rect=190,40,10,10"));
        assert_int_equal(note_index(c.report, "over-the-top"), top == 0 ? 0 : -1);
        assert_int_equal(mc_report_outcome(c.report, true), MC_OUTCOME_PASS);
        checked_destroy(&c);
    }
}

static void what_is_meant_to_be_out_of_reach_fails_only_when_it_is_not(void **state)
{
    for (int32_t width = 128; width <= 129; width++) {
        scene s = course(true, width, 420);
        checked c = check(level_of_course(&s, "verify.unreachable=g"));
        assert_int_equal(mc_report_outcome(c.report, true),
                         width == 128 ? MC_OUTCOME_FAIL : MC_OUTCOME_PASS);
        assert_int_equal(mc_report_finding_count(c.report), width == 128);
        if (width == 128)
            assert_int_equal(end_of(&c, mc_report_finding_replay(
                                            c.report, finding_index(c.report, "meant-unreachable")))
                                 .goal,
                             0);
        checked_destroy(&c);
    }
}

static void a_requirement_that_a_stop_cuts_short_is_unknown(void **state)
{
    static const char *const settings[] = {ALL_ITEMS
                                           "item a.rect=76,150,8,8;item b.rect=316,150,8,8",
                                           "item a.rect=0,290,400,1;goal g.needs=a"};
    for (int32_t i = 0; i < COUNT(settings); i++) {
        checked whole = check(shafts(settings[i]));
        int32_t undecided = 0;
        for (int64_t tenths = 1; tenths < 10; tenths++) {
            mc_verifier *verifier;
            assert_ok(mc_verifier_create(whole.level, NULL, NULL, &verifier));
            assert_ok(mc_verifier_step(verifier, mc_verifier_states(whole.verifier) * tenths / 10));
            mc_verifier_stop(verifier);
            assert_ok(mc_verifier_step(verifier, INT64_MAX));
            const mc_report *report = mc_verifier_report(verifier);
            bool open = note_index(report, "undecided") >= 0;
            assert_int_equal(mc_report_outcome(report, false),
                             open ? MC_OUTCOME_UNKNOWN : mc_report_outcome(whole.report, false));
            undecided += open;
            mc_verifier_destroy(verifier);
        }
        assert_true(undecided > 0);
        checked_destroy(&whole);
    }
}

/* A random level in which all items are required, and each goal needs the first. */
static mc_level *random_level_with_claims(uint64_t *seed, bool moves)
{
    mc_tuning tuning = random_tuning(seed, MC_STYLE_PLATFORMER, false);
    tuning.air_jumps = 0;
    tuning.run_speed = (tuning.run_speed / (MC_ONE / 2) + 1) * (MC_ONE / 2);
    mc_level *plain = random_level(seed, &tuning, moves, 200, 160), *level = NULL;
    if (plain && mc_level_object(plain, MC_OBJECT_GOAL, 0) &&
        mc_level_object(plain, MC_OBJECT_ITEM, 0)) {
        mc_settings *settings;
        assert_ok(mc_settings_copy(mc_level_settings(plain), NULL, &settings));
        for (int32_t i = 0; mc_level_object(plain, MC_OBJECT_GOAL, i); i++)
            settings_assign(settings, ALL_ITEMS "goal %s.needs=%s",
                            mc_level_object(plain, MC_OBJECT_GOAL, i)->name,
                            mc_level_object(plain, MC_OBJECT_ITEM, 0)->name);
        assert_ok(mc_level_from_world(mc_level_world(plain), settings, NULL, &level, NULL));
        mc_settings_destroy(settings);
    }
    mc_level_destroy(plain);
    return level;
}

static void assert_win_agrees(const mc_report *report, const mc_play *play, int32_t items)
{
    bool all = true;
    for (int32_t item = 0; item < items; item++) {
        all &= mc_play_has_item(play, item);
        assert_false(mc_play_has_item(play, item) &&
                     mc_report_then_goal(report, item) == MC_VERDICT_UNREACHABLE);
    }
    assert_false(all && mc_report_all_items(report)->verdict == MC_VERDICT_UNREACHABLE);
    assert_false(!mc_play_has_item(play, 0) &&
                 mc_report_without_needs(report, play->goal)->verdict == MC_VERDICT_UNREACHABLE);
}

static void random_play_never_wins_against_a_proof(void **state)
{
    int32_t wins = 0, needs[3] = {0}, all[3] = {0};
    for (uint64_t number = 1, levels = 0; levels < (uint64_t)levels_wanted; number++) {
        uint64_t seed = 5000 + number;
        mc_level *level = random_level_with_claims(&seed, number % 3 == 0);
        if (!level)
            continue;
        levels++;
        mc_verifier *verifier = measured_within(level, 1500000, number % 4 ? 0 : MC_MEASURE_TIMING);
        const mc_report *report = mc_verifier_report(verifier);
        int32_t items = mc_level_object_count(level, MC_OBJECT_ITEM);
        needs[mc_report_without_needs(report, 0)->verdict]++;
        all[mc_report_all_items(report)->verdict]++;
        mc_play play;
        mc_input input = {0};
        for (int32_t tick = 0; tick < 30000; tick++) {
            if (tick % 1500 == 0 || mc_play_over(&play))
                mc_play_start(&play, level);
            input = random_input(&seed, input);
            if (mc_play_tick(&play, level, input, NULL) & MC_EVENT_GOAL) {
                assert_win_agrees(report, &play, items);
                wins++;
            }
        }
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
    print_message(
        "%d wins; unknown, reachable, unreachable: without needs %d %d %d, all items %d %d %d\n",
        wins, needs[0], needs[1], needs[2], all[0], all[1], all[2]);
    assert_true(wins > 0 && needs[1] > 0 && needs[2] > 0 && all[1] > 0 && all[2] > 0);
}

int main(int count, char **arguments)
{
    if (count > 1)
        levels_wanted = (int32_t)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_items_that_exclude_each_other_are_named),
        cmocka_unit_test(a_run_takes_all_items_even_where_the_nearest_must_wait),
        cmocka_unit_test(an_item_that_costs_the_level_is_a_note_unless_all_are_required),
        cmocka_unit_test(a_need_is_proved_or_broken_by_a_replay),
        cmocka_unit_test(each_needed_item_counts_whether_or_not_it_is_a_key),
        cmocka_unit_test(a_door_that_can_be_avoided_is_a_note),
        cmocka_unit_test(a_wall_that_is_crossed_above_the_image_is_a_note),
        cmocka_unit_test(what_is_meant_to_be_out_of_reach_fails_only_when_it_is_not),
        cmocka_unit_test(a_requirement_that_a_stop_cuts_short_is_unknown),
        cmocka_unit_test(random_play_never_wins_against_a_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
