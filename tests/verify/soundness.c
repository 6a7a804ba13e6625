/* No verdict is ever wrong: random play on random levels against the bound and the report.
 *
 * With an argument, only the bound's test runs, for that many ticks; a second gives the seed. */
#include "verify/proof.h"

#include <stdlib.h>

#include "verify/bound/refine.h"
#include "verify/verifier.h"

static int64_t ticks_wanted = 800000;
static uint64_t first_seed = 1;

static mc_tuning tuning_for(uint64_t *seed)
{
    static const int32_t styles[] = {MC_STYLE_PLATFORMER, MC_STYLE_PLATFORMER, MC_STYLE_PLATFORMER,
                                     MC_STYLE_CLASSIC, MC_STYLE_TOPDOWN};
    int32_t style = styles[random_between(seed, 0, COUNT(styles) - 1)];
    mc_tuning tuning = random_tuning(seed, style, random_between(seed, 0, 5) == 0);
    /* The bound is tightest, and so most easily wrong, where top speed is whole cells. */
    if (random_between(seed, 0, 3) > 0)
        tuning.run_speed = (tuning.run_speed / (MC_ONE / 4) + 1) * (MC_ONE / 4);
    int32_t grip = random_between(seed, 0, 2);
    if (grip == 0)
        tuning.acceleration = tuning.friction = tuning.run_speed;
    if (grip == 1) {
        tuning.acceleration = tuning.run_speed / random_between(seed, 8, 40) + MC_ONE / 100;
        tuning.friction = tuning.run_speed / random_between(seed, 8, 40) + MC_ONE / 100;
    }
    return tuning;
}

/* Plays at random, going back now and then to an earlier state, so that the play spreads out. */
typedef struct wanderer {
    mc_play play, saved[32];
    int32_t item;
    /* The items that each had before the tick in which it collected that one. */
    uint32_t before[MC_ITEM_WORDS], saved_before[32][MC_ITEM_WORDS];
    int64_t ticks_after; /* that have been held against a bound from there */
    mc_input input;
    uint32_t events; /* of all its levels */
} wanderer;

static void wanderer_start(wanderer *w, const mc_play *play)
{
    w->play = *play;
    w->input = (mc_input){0};
    for (int32_t i = 0; i < COUNT(w->saved); i++)
        w->saved[i] = *play;
}

static void wanderer_tick(wanderer *w, const mc_level *level, uint64_t *seed)
{
    int32_t roll = random_between(seed, 0, 299),
            slot = random_between(seed, 1, COUNT(w->saved) - 1);
    if (mc_play_over(&w->play) || roll == 0) {
        slot = roll % 8 == 1 ? 0 : slot;
        w->play = w->saved[slot];
        memcpy(w->before, w->saved_before[slot], sizeof w->before);
    } else if (roll < 3) {
        w->saved[slot] = w->play;
        memcpy(w->saved_before[slot], w->before, sizeof w->before);
    }
    if (!mc_play_has_item(&w->play, w->item))
        memcpy(w->before, w->play.items, sizeof w->before);
    w->input = random_input(seed, w->input);
    mc_input input = w->input;
    input.buttons |= roll % 32 == 31 ? MC_DASH : 0;
    w->events |= mc_play_tick(&w->play, level, input, NULL);
}

/* The items that were `had` before the bound began need not be in it. */
static void assert_inside(const mc__bound *bound, const mc_play *play, const uint32_t *had,
                          uint64_t number)
{
    const mc_actor *actor = &play->actor;
    const mc__flood *flood = mc_play_over(play) ? NULL : mc__bound_find(bound, play);
    bool inside = actor->mode == MC_MODE_DEAD ? bound->dies
                  : play->goal >= 0           ? mc__has_bit(bound->touched, play->goal)
                                              : flood != NULL;
    if (flood && flood->inertia && actor->mode == MC_MODE_WALK && actor->speed_x != 0)
        inside = abs(actor->speed_x) <=
                 mc__inertia_speed(flood, mc__at(actor), mc__sign(actor->speed_x));
    for (int32_t item = 0; item < bound->task->items; item++)
        inside &= !mc_play_has_item(play, item) || mc__has_bit(had, item) ||
                  mc__has_bit(bound->touched, bound->task->goals + item);
    if (!inside)
        fail_msg("level %llu: %s at %d,%d in tick %u is outside the bound",
                 (unsigned long long)number, mc_mode_name(actor->mode), actor->x, actor->y,
                 play->tick);
}

static void complete(mc__bound *bound)
{
    bound->task->budget.pause_at = INT64_MAX;
    while (mc__bound_advance(bound)) {
    }
}

/* Gives about one tile in `one_in` these bits. */
static uint8_t *random_tiles(uint64_t *seed, const mc__task *task, uint8_t bits, int32_t one_in)
{
    uint8_t *tiles = calloc((size_t)task->tile_count, 1);
    for (int32_t i = 0; i < task->tile_count; i++) {
        int32_t x = mc__tile_corner(task, i).x;
        bool wraps = task->level->world->sides == MC_EDGE_WRAP &&
                     (x < 0 || x + MC_TILE > task->level->world->width);
        tiles[i] = random_between(seed, 1, one_in) > 1 ? 0 : wraps ? bits & MC_TILE_IN_DOUBT : bits;
    }
    return tiles;
}

/* Each kind of bound that the verifier makes, by turns. Returns the tiles that it refers to. */
static uint8_t *make_bound(mc__bound *bound, mc__task *task, uint64_t *seed)
{
    int32_t kind = random_between(seed, 0, 4);
    uint8_t *tiles =
        random_tiles(seed, task, MC_TILE_IN_DOUBT | MC_TILE_WITH_INERTIA, kind < 2 ? 1 + kind : 3);
    mc__bound_begin(bound, task, &task->start,
                    (mc__care){.fine = kind < 2, .tiles = kind < 2 ? tiles : NULL}, NULL);
    if (kind == 2 && task->links == 0)
        bound->care.key_order = false;
    complete(bound);
    if (kind == 3 && !bound->broken && mc__can_refine(bound)) {
        mc__bound second;
        mc__refine_begin(&second, bound, tiles, NULL);
        complete(&second);
        if (!second.broken)
            mc__refine_finish(bound, &second);
        mc__bound_close(&second);
    }
    return tiles;
}

/* False if the level of this number has no floor or no bound. */
static bool wander_inside_the_bound(wanderer *w, uint64_t number, int64_t ticks)
{
    uint64_t seed = number;
    mc_tuning tuning = tuning_for(&seed);
    mc_level *level = random_level(&seed, &tuning, number % 2 != 0, 260, 200);
    mc_verifier *verifier;
    if (!level)
        return false;
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    uint8_t *tiles = make_bound(&verifier->bound, &verifier->task, &seed);
    bool bounded = !verifier->bound.broken;
    mc__bound after = {.broken = true};
    int32_t item = w->item = (int32_t)(number / 2 % (uint64_t)mc__max(verifier->task.items, 1));
    if (bounded && item < verifier->task.items) {
        mc__bound_begin_after(&after, &verifier->bound, item, NULL);
        complete(&after);
    }
    wanderer_start(w, &verifier->task.start);
    for (int64_t tick = 0; bounded && tick < ticks; tick++) {
        wanderer_tick(w, level, &seed);
        assert_inside(&verifier->bound, &w->play, verifier->task.start.items, number);
        if (after.broken || !mc_play_has_item(&w->play, item))
            continue;
        assert_inside(&after, &w->play, w->before, number);
        w->ticks_after++;
    }
    mc__bound_close(&after);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    free(tiles);
    return bounded;
}

static void every_state_of_random_play_lies_inside_the_bound(void **state)
{
    static wanderer w;
    int64_t levels = 0, per_level = ticks_wanted > 40000000 ? ticks_wanted / 2000 : 20000;
    for (uint64_t number = first_seed; levels * per_level < ticks_wanted; number++) {
        levels += wander_inside_the_bound(&w, number, per_level);
        /* Giving up the bound would pass every check, so it has to be the exception. */
        assert_true(number - first_seed < 20 + 2 * (uint64_t)levels);
    }
    print_message("%lld ticks on %lld levels, %lld of them also after an item\n",
                  (long long)levels * per_level, (long long)levels, (long long)w.ticks_after);
    assert_true(w.ticks_after > 0);
    uint32_t moves = MC_EVENT_WALL_JUMPED | MC_EVENT_WALL_SLID | MC_EVENT_DASHED |
                     MC_EVENT_ENTERED_WATER | MC_EVENT_LEFT_WATER | MC_EVENT_LINKED |
                     MC_EVENT_WRAPPED | MC_EVENT_GRANTED | MC_EVENT_CLIMBED;
    assert_int_equal(w.events & moves, moves);
}

static void an_item_and_a_goal_may_both_be_touched_without_a_move(void **state)
{
    static wanderer w;
    assert_true(wander_inside_the_bound(&w, 795, 100));
    assert_true(w.ticks_after > 0 && w.events & MC_EVENT_GOAL);
}

static void assert_play_agrees(const mc_report *report, const mc_level *level, const mc_play *play)
{
    const mc_actor *actor = &play->actor;
    if (play->goal >= 0)
        assert_int_not_equal(mc_report_object(report, MC_OBJECT_GOAL, play->goal)->verdict,
                             MC_VERDICT_UNREACHABLE);
    for (int32_t item = 0; item < mc_level_object_count(level, MC_OBJECT_ITEM); item++)
        if (mc_play_has_item(play, item))
            assert_int_not_equal(mc_report_object(report, MC_OBJECT_ITEM, item)->verdict,
                                 MC_VERDICT_UNREACHABLE);
    mc_rect map = mc_world_map_rect(mc_level_world(level));
    /* Positions past an edge share the pixels on it. */
    if (actor->mode == MC_MODE_WALK && actor->x > 0 && actor->x < map.w - 1 && actor->y > 1 &&
        actor->y < map.h)
        assert_false(
            mc_mask_get(mc_report_floor(report, MC_VERDICT_UNREACHABLE), actor->x, actor->y - 1));
}

static int32_t try_to_escape_the_traps(const mc_report *report, mc_level *level, uint64_t *seed)
{
    static wanderer w;
    int32_t traps = 0;
    for (int32_t i = 0; i < mc_report_finding_count(report); i++) {
        if (!mc_report_finding_replay(report, i))
            continue;
        mc_play play;
        mc_play_start(&play, level);
        play_through(mc_report_finding_replay(report, i), level, &play);
        wanderer_start(&w, &play);
        for (int32_t tick = 0; tick < 5000; tick++) {
            wanderer_tick(&w, level, seed);
            assert_int_equal(w.play.goal, -1);
            assert_true(w.play.actor.mode != MC_MODE_DEAD ||
                        mc_report_finding(report, i)->severity == MC_SEVERITY_WARNING);
        }
        traps++;
    }
    return traps;
}

/* The floor's verdicts are counted without replays, so some of its places are asked for one. */
static void assert_reachable_floor_has_routes(const mc_report *report, mc_level *level,
                                              uint64_t *seed)
{
    mc_rect map = mc_world_map_rect(mc_level_world(level));
    for (int32_t tries = 0; tries < 5000; tries++) {
        int32_t x = random_between(seed, 1, map.w - 2), y = random_between(seed, 2, map.h - 1);
        mc_rect box = mc_controller_box(mc_level_controller(level), x, y);
        if (!mc_mask_get(mc_report_floor(report, MC_VERDICT_REACHABLE), x, y - 1) ||
            mc_world_overlaps(mc_level_world(level), box, MC_GOAL, NULL))
            continue;
        mc_play play;
        mc_verifier *router;
        mc_play_start(&play, level);
        assert_ok(
            mc_verifier_create_route(level, &play, (mc_rect){x, y - 1, 1, 1}, NULL, NULL, &router));
        assert_ok(mc_verifier_step(router, INT64_MAX));
        assert_int_equal(mc_report_route(mc_verifier_report(router))->verdict,
                         MC_VERDICT_REACHABLE);
        mc_verifier_destroy(router);
        return;
    }
}

static void random_play_never_contradicts_a_report(void **state)
{
    static wanderer w;
    int32_t traps = 0, verdicts[3] = {0};
    for (int32_t number = 1; number <= 36; number++) {
        uint64_t seed = 1000 + (uint64_t)number;
        mc_tuning tuning =
            random_tuning(&seed, number % 4 < 2 ? MC_STYLE_PLATFORMER : number % 4 - 1, false);
        tuning.air_jumps = 0;
        tuning.jump_height /= 2;
        tuning.run_speed = (tuning.run_speed / (MC_ONE / 2) + 1) * (MC_ONE / 2);
        mc_level *level = random_level(&seed, &tuning, number > 30, 200, 160);
        if (!level)
            continue;
        mc_verifier *verifier = proved_within(level, 1000000);
        const mc_report *report = mc_verifier_report(verifier);
        assert_false(verifier->explorer.contradicted);
        for (int32_t i = 0; mc_report_object(report, MC_OBJECT_ITEM, i); i++)
            verdicts[mc_report_object(report, MC_OBJECT_ITEM, i)->verdict]++;
        wanderer_start(&w, &verifier->task.start);
        for (int32_t tick = 0; tick < 10000; tick++) {
            wanderer_tick(&w, level, &seed);
            assert_play_agrees(report, level, &w.play);
        }
        traps += try_to_escape_the_traps(report, level, &seed);
        assert_reachable_floor_has_routes(report, level, &seed);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
    print_message("items: %d unknown, %d reachable, %d unreachable; %d traps\n", verdicts[0],
                  verdicts[1], verdicts[2], traps);
    assert_true(traps > 0 && verdicts[MC_VERDICT_REACHABLE] > 0 &&
                verdicts[MC_VERDICT_UNREACHABLE] > 0);
}

int main(int count, char **arguments)
{
    if (count > 1) {
        ticks_wanted = strtoll(arguments[1], NULL, 10);
        first_seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
        cmocka_set_test_filter("every_state*");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_of_random_play_lies_inside_the_bound),
        cmocka_unit_test(an_item_and_a_goal_may_both_be_touched_without_a_move),
        cmocka_unit_test(random_play_never_contradicts_a_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
