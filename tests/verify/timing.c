/* The most forgiving route, and its windows.
 *
 * `verify_timing ATTEMPTS MAP...` plays those maps with random slips instead, and prints how often
 * they are won. They must have the plain moves, and no doors. */
#include "verify/proof.h"

#include <maskcast/io.h>

#include <stdio.h>
#include <stdlib.h>

#define FLOOR COURSE_FLOOR
#define NOT_MEASURED 0
#define MOST_LEGS 60

static mc_verifier *timed(mc_level *level)
{
    return measured_within(level, MC_DEFAULT_BUDGET, MC_MEASURE_TIMING);
}

/* The tightest leg, whose window is NOT_MEASURED if there is none. The scene is destroyed. */
static mc_leg tightest_of(scene *s, const char *settings, int32_t verdict)
{
    mc_level *level = level_of_course(s, settings);
    mc_verifier *verifier = timed(level);
    const mc_report *report = mc_verifier_report(verifier);
    const mc_timing *timing = mc_report_timing(report, 0);
    mc_leg tightest = timing ? *timing->tightest : (mc_leg){0};
    assert_int_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict, verdict);
    const mc_leg *leg;
    for (int32_t i = 0, tick = 0; (leg = mc_report_leg(report, 0, i)); i++) {
        assert_true(leg->first_tick >= tick && leg->ticks > 0 && leg->window >= tightest.window);
        tick = leg->first_tick + leg->ticks;
        assert_true(i + 1 < mc_report_timing(report, 0)->leg_count ||
                    tick == mc_replay_ticks(mc_report_object(report, MC_OBJECT_GOAL, 0)->replay));
    }
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return tightest;
}

static void the_window_never_rises_as_a_pit_widens_and_ends_where_the_verdict_turns(void **state)
{
    int32_t last = MC_WIDEST_WINDOW, windows[129];
    for (int32_t width = 88; width <= 128; width++) {
        scene s = course(true, width, 420);
        mc_leg leg = tightest_of(&s, "", MC_VERDICT_REACHABLE);
        assert_in_range(leg.window, 1, last);
        if (leg.window < MC_WIDEST_WINDOW) {
            assert_int_equal(leg.miss, MC_MISS_DEATH);
            assert_between(leg.at.x, COURSE_OBSTACLE - 30, COURSE_OBSTACLE + 6);
        }
        last = windows[width] = leg.window;
    }
    assert_int_equal(windows[91], 16);
    assert_int_equal(windows[100], 13);
    assert_int_equal(windows[119], 5);
    assert_int_equal(windows[128], 1);
    scene s = course(true, 129, 420);
    assert_int_equal(tightest_of(&s, "", MC_VERDICT_UNREACHABLE).window, NOT_MEASURED);
}

static void a_miss_costs_a_retry_death_or_a_trap_by_what_is_in_the_pit(void **state)
{
    static const struct {
        int32_t depth, miss;
    } cases[] = {{0, MC_MISS_DEATH}, {100, MC_MISS_TRAP}, {100, MC_MISS_RETRY}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        scene s = scene_with_floor(420, FLOOR + 120, FLOOR);
        mc_mask_carve_rect(
            mc_world_edit_layer(s.world, MC_SOLID),
            (mc_rect){COURSE_OBSTACLE, FLOOR, 120, cases[i].depth ? cases[i].depth : 999}, NULL,
            NULL);
        if (cases[i].miss == MC_MISS_RETRY) /* a step back up, too far from the other side */
            world_paint(s.world, MC_SOLID, (mc_rect){COURSE_OBSTACLE, FLOOR + 60, 4, 40});
        mc_leg leg = tightest_of(&s, "", MC_VERDICT_REACHABLE);
        assert_in_range(leg.window, 2, 7);
        assert_int_equal(leg.miss, cases[i].miss);
    }
}

static void the_easier_of_two_ways_is_taken(void **state)
{
    scene s = course(true, 126, 420);
    world_paint(s.world, MC_SOLID, (mc_rect){40, FLOOR - 30, 60, 4});
    world_paint(s.world, MC_SOLID, (mc_rect){120, FLOOR - 60, 170, 4});
    assert_int_equal(tightest_of(&s, "", MC_VERDICT_REACHABLE).window, MC_WIDEST_WINDOW);
}

static void further_moves_are_measured(void **state)
{
    static const struct {
        const char *settings;
        bool pit;
        int32_t size;
        uint32_t category;
        mc_rect patch;
    } cases[] = {
        {"actor.ladders=yes", false, 200, MC_LADDER, {120, FLOOR - 200, 12, 200}},
        {"actor.ladders=yes", true, 160, MC_LADDER, {210, FLOOR - 60, 12, 80}},
        {"link l.rect=60,290,8,8;link l.to=200,100", false, 200, 0, {0}},
        {"link l.rect=60,290,4,8;link l.to=200,300;link l.on=up", false, 200, 0, {0}},
        {"actor.air_jumps=1", false, 100, 0, {0}},
        {"actor.air_jumps=1", true, 160, 0, {0}},
        {"actor.ledge_grab=yes", false, 76, 0, {0}},
        {"actor.dash_distance=80", true, 140, 0, {0}},
        {"actor.wall_jump_height=40;actor.wall_slide_speed=1",
         false,
         200,
         MC_SOLID,
         {90, 60, 8, 200}},
        {"", false, 100, MC_SPRING, {100, FLOOR, 30, 2}},
        {"item key.rect=60,240,8,8;door d.rect=200,0,8,300;door d.opens_on=key;level.top=wall",
         false,
         0,
         0,
         {0}},
        {"item boots.rect=60,290,8,8;item boots.grants=air_jumps=1", false, 100, 0, {0}},
        {"actor.acceleration=0.06;actor.friction=0.05", true, 70, 0, {0}},
        {"actor.belts=yes", false, 0, MC_BELT_LEFT, {40, FLOOR, 340, 4}},
        {"actor.swimming=yes", true, 260, MC_WATER, {140, FLOOR, 260, 40}},
        {"level.spawn=160,100", true, 60, 0, {0}},
        {"", false, 0, MC_SPRING, {0, FLOOR, 380, 2}},
    };
    for (int32_t i = 0; i < COUNT(cases); i++) {
        scene s = course(cases[i].pit, cases[i].size, 420);
        if (cases[i].category)
            world_paint(s.world, cases[i].category, cases[i].patch);
        int32_t window = tightest_of(&s, cases[i].settings, MC_VERDICT_REACHABLE).window;
        print_message("%2d ticks: %s\n", window, cases[i].settings);
        assert_in_range(window, 8, MC_WIDEST_WINDOW);
    }
}

static void the_widest_pit_on_ice_is_measured(void **state)
{
    scene s = course(true, 128, 420);
    world_paint(s.world, MC_ICE, (mc_rect){0, FLOOR, COURSE_OBSTACLE, 4});
    assert_int_equal(tightest_of(&s, "actor.ice=yes", MC_VERDICT_REACHABLE).window, 1);
}

static void a_tight_route_over_a_long_belt_is_no_failure(void **state)
{
    scene s = course(false, 0, 700);
    world_paint(s.world, MC_BELT_LEFT, (mc_rect){100, FLOOR, 500, 4});
    world_paint(s.world, MC_SOLID, (mc_rect){500, FLOOR - 20, 20, 20});
    mc_level *level = level_of_course(&s, "actor.belts=yes;verify.min_window=16");
    mc_verifier *verifier = proved(level);
    assert_int_not_equal(mc_report_outcome(mc_verifier_report(verifier), true), MC_OUTCOME_FAIL);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void a_way_by_lift_and_a_topdown_level_are_not_measured(void **state)
{
    scene s = course(true, 200, 420);
    assert_int_equal(
        tightest_of(&s, "platform p.rect=140,300,40,8;platform p.to=300,300", MC_VERDICT_REACHABLE)
            .window,
        NOT_MEASURED);
    s = course(false, 0, 100);
    assert_int_equal(tightest_of(&s, "actor.style=topdown", MC_VERDICT_REACHABLE).window,
                     NOT_MEASURED);
}

static void min_window_fails_a_tight_route_and_leaves_an_unmeasured_one_unknown(void **state)
{
    static const struct {
        const char *settings;
        int32_t width, outcome;
    } cases[] = {
        {"verify.min_window=5", 119, MC_OUTCOME_PASS},
        {"verify.min_window=6", 119, MC_OUTCOME_FAIL},
        {"verify.min_window=6;platform p.rect=140,340,40,8;platform p.to=200,340", 119,
         MC_OUTCOME_UNKNOWN},
        {"verify.min_window=1;platform p.rect=140,300,40,8;platform p.to=300,300", 200,
         MC_OUTCOME_UNKNOWN},
    };
    for (int32_t i = 0; i < COUNT(cases); i++) {
        scene s = course(true, cases[i].width, 420);
        mc_level *level = level_of_course(&s, cases[i].settings);
        mc_verifier *verifier = proved(level);
        const mc_report *report = mc_verifier_report(verifier);
        assert_int_equal(mc_report_outcome(report, false), cases[i].outcome);
        assert_int_equal(finding_index(report, "too-tight") >= 0,
                         cases[i].outcome == MC_OUTCOME_FAIL);
        assert_int_equal(note_index(report, "undecided") >= 0,
                         cases[i].outcome == MC_OUTCOME_UNKNOWN);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

/* ---- Playing with slips. It reads each leg from the replay, as a person would. ---- */

#define STEERING (MC_LEFT | MC_RIGHT)

typedef struct script {
    uint32_t first, second, last; /* buttons; the last are held until the actor lands */
    int32_t t1, t2;               /* below 0, the jump comes before the steering */
} script;

/* Plays up to the route's first leg, and reads that. */
static script read_first_leg(const mc_report *report, mc_level *level, mc_play *play)
{
    const mc_replay *replay = mc_report_object(report, MC_OBJECT_GOAL, 0)->replay;
    const mc_leg *leg = mc_report_leg(report, 0, 0);
    const mc_replay_step *step;
    int32_t i = 0, count = 0;
    mc_replay_step runs[4] = {0};
    mc_play_start(play, level);
    for (; (int32_t)play->tick < leg->first_tick; i++)
        for (int32_t tick = 0; tick < mc_replay_step_at(replay, i)->ticks; tick++)
            mc_play_tick(play, level, mc_replay_step_at(replay, i)->input, NULL);
    while (count < 3 && (step = mc_replay_step_at(replay, i++)) && step->input.buttons)
        runs[count++] = *step;
    uint32_t first = runs[0].input.buttons, second = runs[1].input.buttons;
    if (first & MC_JUMP && first & STEERING)
        return (script){first & STEERING, first, second, 0, runs[0].ticks};
    if (first == MC_JUMP && second)
        return (script){second & STEERING, second, runs[2].input.buttons, -runs[0].ticks,
                        runs[1].ticks};
    return (script){first, second, runs[2].input.buttons, runs[0].ticks, runs[1].ticks};
}

static void press(mc_play *play, const mc_level *level, uint32_t buttons, int32_t ticks)
{
    for (; ticks > 0; ticks--)
        mc_play_tick(play, level, (mc_input){.buttons = buttons}, NULL);
}

static void play_script(script s, mc_play *play, const mc_level *level)
{
    press(play, level, s.t1 < 0 && s.second & MC_JUMP ? MC_JUMP : s.first,
          s.t1 < 0 && !(s.second & MC_JUMP) ? 0 : abs(s.t1));
    press(play, level, s.second, s.t2);
    for (int32_t tick = 0; tick < 600 && play->actor.mode != MC_MODE_WALK; tick++)
        press(play, level, s.last, 1);
    press(play, level, 0, 600);
}

static mc_level *level_with_spawn(const mc_level *level, const mc_actor *actor)
{
    mc_settings *settings;
    mc_level *moved;
    assert_ok(mc_settings_copy(mc_level_settings(level), NULL, &settings));
    mc_rect goal = mc_level_object(level, MC_OBJECT_GOAL, 0)->rect;
    settings_assign(settings, "level.patrols=no;level.spawn=%d,%d;goal %s.rect=%d,%d,%d,%d",
                    actor->x, actor->y, mc_level_object(level, MC_OBJECT_GOAL, 0)->name, goal.x,
                    goal.y, goal.w, goal.h);
    assert_ok(mc_level_from_world(mc_level_world(level), settings, NULL, &moved, NULL));
    mc_settings_destroy(settings);
    return moved;
}

/* From each rest it asks for the route anew, and plays the first leg with both of its times off by
 * up to `factor` times what the window allows. Says whether it wins, and inside the window, whether
 * that never narrows.
 */
static bool attempt(const mc_level *level, int32_t factor, uint64_t *seed)
{
    mc_play play;
    mc_play_start(&play, level);
    for (int32_t legs = 0, window = 1; legs < MOST_LEGS && window > 0 && !mc_play_over(&play);
         legs++) {
        mc_level *here = level_with_spawn(level, &play.actor);
        mc_verifier *verifier = timed(here);
        const mc_report *report = mc_verifier_report(verifier);
        const mc_timing *timing = mc_report_timing(report, 0);
        window = timing && (factor > 1 || timing->tightest->window >= window)
                     ? timing->tightest->window
                     : 0;
        if (window > 0) {
            script s = read_first_leg(report, here, &play);
            int32_t width = mc_report_leg(report, 0, 0)->window * factor;
            s.t1 += random_between(seed, 0, width - 1) - width / 2;
            s.t2 += s.second ? random_between(seed, 0, width - 1) - width / 2 : 0;
            play_script(s, &play, here);
        }
        mc_verifier_destroy(verifier);
        mc_level_destroy(here);
    }
    return play.goal >= 0;
}

static int32_t wins_of(const mc_level *level, int32_t factor, int32_t attempts)
{
    uint64_t seed = 1;
    int32_t wins = 0;
    for (int32_t i = 0; i < attempts; i++)
        wins += attempt(level, factor, &seed);
    return wins;
}

static void slips_inside_the_window_always_win_and_those_outside_do_not(void **state)
{
    /* Pits and the pillars between them. */
    static const int32_t widths[][6] = {{104, 60, 112, 60, 119}, {90, 10, 100, 24, 80}};
    for (int32_t i = 0; i < COUNT(widths); i++) {
        scene s = course(false, 0, 700);
        for (int32_t j = 0, x = COURSE_OBSTACLE; j < 6;
             x += widths[i][j] + widths[i][j + 1], j += 2)
            mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID),
                               (mc_rect){x, 0, widths[i][j], 999}, NULL, NULL);
        mc_level *level = level_of_course(&s, "");
        int32_t inside = wins_of(level, 1, 6), outside = wins_of(level, 2, 6);
        print_message("of 6, %d are won with slips inside, and %d with twice those\n", inside,
                      outside);
        assert_int_equal(inside, 6);
        assert_true(outside <= 3);
        mc_level_destroy(level);
    }
}

static int play_maps(int32_t attempts, char **paths)
{
    for (; *paths; paths++) {
        mc_level *level;
        assert_ok(mc_level_load(*paths, NULL, NULL, &level, NULL));
        int32_t inside = wins_of(level, 1, attempts);
        printf("%s: of %d, %d with slips inside, %d with twice those\n", *paths, attempts, inside,
               wins_of(level, 2, attempts));
        mc_level_destroy(level);
    }
    return 0;
}

int main(int count, char **arguments)
{
    if (count > 1)
        return play_maps((int32_t)strtol(arguments[1], NULL, 10), arguments + 2);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_never_rises_as_a_pit_widens_and_ends_where_the_verdict_turns),
        cmocka_unit_test(a_miss_costs_a_retry_death_or_a_trap_by_what_is_in_the_pit),
        cmocka_unit_test(the_easier_of_two_ways_is_taken),
        cmocka_unit_test(further_moves_are_measured),
        cmocka_unit_test(the_widest_pit_on_ice_is_measured),
        cmocka_unit_test(a_tight_route_over_a_long_belt_is_no_failure),
        cmocka_unit_test(a_way_by_lift_and_a_topdown_level_are_not_measured),
        cmocka_unit_test(min_window_fails_a_tight_route_and_leaves_an_unmeasured_one_unknown),
        cmocka_unit_test(slips_inside_the_window_always_win_and_those_outside_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
