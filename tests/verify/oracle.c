/* The verifier against exhaustive play on small random levels: it is never wrong, and it decides
 * at least a given share.
 *
 * `verify_oracle LEVELS [FIRST [FAMILY]]` runs that many levels of each family, and lists those
 * that were left undecided instead of holding them to the shares. A single level is printed. */
#include "verify/proof.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "verify/every_state.h"
#include "verify/level_print.h"
#include "verify/small_levels.h"
#include "verify/verifier.h"

#define BUDGET 3000000
#define COARSE_STATES 600000
#define FINE_STATES 3000000
#define TRAP_STATES 30000 /* for each trap that is reported */

/* The default run: the first level and how many, and the least percentage of softlocks that are
 * `found`, of levels without one that get `none`, and of goals that are decided. */
static const struct demand {
    const char *family;
    int32_t first, levels, found, none, decided;
} demands[] = {
    /* clang-format off */
    {"plain",     1, 6, 100, 100, 100},
    {"slopes",    1, 3, 100, 100, 100},
    {"springs",   1, 8, 100, 100, 100},
    {"lift",      2, 3, 100, 100, 100},
    {"lifts",     7, 1, 100, 100, 100},
    {"ferry",     7, 1, 100, 100, 100},
    {"keys",      1, 5, 100, 100, 100},
    {"doors",     1, 1, 100, 100,   0},
    {"ledges",    1, 5, 100, 100, 100},
    {"air-jumps", 3, 3, 100, 100, 100},
    {"ladders",   1, 2, 100, 100, 100},
    {"water",     1, 3, 100, 100, 100},
    {"ice",       2, 2, 100, 100, 100},
    {"belts",     1, 5, 100, 100, 100},
    {"links",     1, 8, 100, 100, 100},
    {"walls",     1, 2, 100, 100, 100},
    {"dash",      1, 1, 100, 100, 100},
    {"grants",    2, 3, 100,   0, 100},
    {"wrap",      1, 4, 100, 100, 100},
    {"inertia",   1, 2, 100, 100, 100},
    {"classic",   1, 4, 100, 100, 100},
    {"topdown",   1, 3, 100, 100, 100},
    {"mixed",     3, 2,   0,   0, 100},
    /* clang-format on */
};

static int32_t levels_wanted, first_level = 1;
static const char *family_wanted;
static char current_level[64]; /* empty between levels */
static int32_t wrong_verdicts;

typedef struct share {
    int32_t all, decided;
    char undecided[512]; /* the numbers of the first levels */
} share;

/* Traps are counted only where play reaches a goal, as the verifier looks for none elsewhere. */
typedef struct tally {
    int32_t levels, too_large;
    int64_t states;
    share softlocks, trap_free, goals;
} tally;

static void count_in(share *s, bool decided, int32_t number)
{
    size_t length = strlen(s->undecided);
    s->all++;
    s->decided += decided;
    if (!decided && length + 16 < sizeof s->undecided)
        (void)snprintf(s->undecided + length, 16, " %d", number);
}

/* The run goes on, so that one run shows every wrong verdict. */
static void forbid(bool happens, const char *what)
{
    if (happens)
        printf("WRONG %s: %s\n", current_level, what);
    wrong_verdicts += happens;
}

static bool any_is_unreachable(const mc_report *report, int32_t kind, uint32_t touched)
{
    const mc_result *result;
    for (int32_t i = 0; (result = mc_report_object(report, kind, i)); i++)
        if (touched >> i & 1 && result->verdict == MC_VERDICT_UNREACHABLE)
            return true;
    return false;
}

static void check_what_was_reached(const mc_report *report, const mc_level *level,
                                   const every_state *every)
{
    forbid(any_is_unreachable(report, MC_OBJECT_GOAL, every->goals),
           "play reaches a goal that is `unreachable`");
    forbid(any_is_unreachable(report, MC_OBJECT_ITEM, every->items),
           "play reaches an item that is `unreachable`");
    const mc_mask *unreachable = mc_report_floor(report, MC_VERDICT_UNREACHABLE);
    mc_rect map = mc_world_map_rect(mc_level_world(level));
    /* Positions past an edge share the pixels on it. */
    for (int32_t y = 2; y < map.h; y++) {
        for (int32_t x = 1; x < map.w - 1; x++) {
            if (mc_mask_get(every->floor, x, y - 1) && mc_mask_get(unreachable, x, y - 1)) {
                char what[80];
                (void)snprintf(what, sizeof what, "play stands at %d,%d, which is `unreachable`", x,
                               y);
                forbid(true, what);
                return;
            }
        }
    }
}

/* Plays on from where each trap's replay ends. Returns whether one is a softlock indeed. */
static bool check_the_reported_traps(const mc_report *report, small_level small, steering sticks)
{
    bool confirmed = false;
    for (int32_t i = 0; i < mc_report_finding_count(report); i++) {
        if (!mc_report_finding_replay(report, i))
            continue;
        mc_play play;
        mc_play_start(&play, small.level);
        play_through(mc_report_finding_replay(report, i), small.level, &play);
        forbid(mc_play_over(&play), "the replay into a trap ends the run");
        play_state start = play_state_of(&play, small.level);
        every_state on = every_state_from(small.level, &start, 1,
                                          (play_limits){small.buttons, sticks, TRAP_STATES});
        bool softlock = strcmp(mc_report_finding(report, i)->code, "softlock") == 0;
        forbid(on.goals != 0, "play reaches a goal from a reported trap");
        forbid(softlock && on.dies, "play dies in a reported softlock");
        confirmed |= softlock && !on.goals && !on.dies;
        every_state_destroy(&on);
    }
    return confirmed;
}

typedef enum truth {
    TRAP_FREE,
    SOFTLOCK,
    TOO_LARGE
} truth;

static truth play_with_the_stick(const mc_report *report, small_level small,
                                 const play_state *starts, int32_t count)
{
    every_state fine = every_state_from(small.level, starts, count,
                                        (play_limits){small.buttons, STEERING_FINE, FINE_STATES});
    check_what_was_reached(report, small.level, &fine);
    truth result = fine.trapped_count > 0 ? SOFTLOCK : TRAP_FREE;
    /* Past the limit, it is enough that each start has been seen to have a way out. */
    if (!fine.complete)
        result = memchr(fine.trapped, true, (size_t)count) ? TOO_LARGE : TRAP_FREE;
    every_state_destroy(&fine);
    return result;
}

/* The verifier allows any push of the stick, which may get the actor out where buttons do not.
 * The last trapped state has most of the level behind it, so it alone often settles the matter. */
static truth try_again_with_the_stick(const mc_report *report, small_level small,
                                      const every_state *coarse)
{
    play_state *starts = test_malloc((size_t)coarse->trapped_count * sizeof *starts);
    int32_t count = 0;
    for (int32_t i = 0; i < coarse->count; i++)
        if (coarse->trapped[i])
            starts[count++] = coarse->states[i];
    truth result = play_with_the_stick(report, small, &starts[count - 1], 1);
    if (result != SOFTLOCK)
        result = play_with_the_stick(report, small, starts, count);
    test_free(starts);
    forbid(result == TOO_LARGE && mc_report_traps(report) == MC_TRAPS_NONE,
           "traps are `none`, and buttons have a softlock that the stick was not seen to leave");
    return result;
}

/* A softlock that only the verifier's own inputs lead into counts once play from there agrees. */
static truth check_the_traps(const mc_report *report, small_level small, const every_state *every)
{
    int32_t traps = mc_report_traps(report);
    bool seen = every->complete && every->trapped_count > 0;
    truth result = every->complete ? TRAP_FREE : TOO_LARGE;
    if (check_the_reported_traps(report, small, seen ? STEERING_COARSE : STEERING_FINE))
        result = SOFTLOCK;
    else if (seen) /* the stick is slow, so the default run uses it only to be fair to `none` */
        result = levels_wanted || traps == MC_TRAPS_NONE
                     ? try_again_with_the_stick(report, small, every)
                     : SOFTLOCK;
    forbid(traps == MC_TRAPS_NONE && result == SOFTLOCK,
           "traps are `none`, but play has a softlock");
    forbid(traps == MC_TRAPS_FOUND && result == TRAP_FREE,
           "traps are `found`, but play has no softlock");
    return result;
}

static void print_verdicts(const mc_report *report, truth softlock)
{
    static const char *const truths[] = {"no softlock", "a softlock", "too many states"};
    const mc_result *result;
    printf("%s has %s; the verifier says traps: %s%s%s\n", current_level, truths[softlock],
           mc_traps_name(mc_report_traps(report)), mc_report_has_bound(report) ? "" : ", no bound",
           mc_report_out_of_budget(report) ? ", out of budget" : "");
    for (int32_t i = 0; (result = mc_report_object(report, MC_OBJECT_GOAL, i)); i++)
        printf("goal %d: %s\n", i, mc_verdict_name(result->verdict));
    for (int32_t i = 0; i < mc_report_finding_count(report); i++)
        printf("%s: %s\n", mc_report_finding(report, i)->code,
               mc_report_finding(report, i)->message);
}

static void count_the_verdicts(tally *t, const mc_report *report, const every_state *every,
                               truth softlock, int32_t number)
{
    const mc_result *result;
    t->levels++;
    t->too_large += softlock == TOO_LARGE || !every->complete;
    t->states += every->count;
    if (every->goals && softlock == SOFTLOCK)
        count_in(&t->softlocks, mc_report_traps(report) == MC_TRAPS_FOUND, number);
    if (every->goals && softlock == TRAP_FREE)
        count_in(&t->trap_free, mc_report_traps(report) == MC_TRAPS_NONE, number);
    for (int32_t i = 0; (result = mc_report_object(report, MC_OBJECT_GOAL, i)); i++)
        count_in(&t->goals, result->verdict != MC_VERDICT_UNKNOWN, number);
}

static void check_level(tally *t, const char *family, int32_t number)
{
    (void)snprintf(current_level, sizeof current_level, "%s %d", family, number);
    small_level small = small_level_create(family, number);
    mc_play play;
    mc_play_start(&play, small.level);
    play_state spawn = play_state_of(&play, small.level);
    every_state every = every_state_from(
        small.level, &spawn, 1, (play_limits){small.buttons, STEERING_COARSE, COARSE_STATES});
    if (levels_wanted == 1)
        level_print(small.level, &every);

    mc_verifier *verifier = proved_within(small.level, BUDGET);
    const mc_report *report = mc_verifier_report(verifier);
    forbid(verifier->explorer.contradicted, "the search played a state outside the bound");
    check_what_was_reached(report, small.level, &every);
    truth softlock = check_the_traps(report, small, &every);
    forbid(softlock == SOFTLOCK && mc_report_traps(report) == MC_TRAPS_FOUND &&
               proved_free_without_looking(small.level, BUDGET / 4),
           "the proof by itself says `none`, but play has a softlock");
    count_the_verdicts(t, report, &every, softlock, number);
    if (levels_wanted == 1)
        print_verdicts(report, softlock);

    mc_verifier_destroy(verifier);
    every_state_destroy(&every);
    mc_level_destroy(small.level);
    current_level[0] = '\0';
}

static void print_tally(const char *family, const tally *t)
{
    printf("%-10s %6d %9d %7lld %9d %5d %9d %5d %6d %7d\n", family, t->levels, t->too_large,
           (long long)(t->states / t->levels), t->softlocks.all, t->softlocks.decided,
           t->trap_free.all, t->trap_free.decided, t->goals.all, t->goals.decided);
    (void)fflush(stdout);
}

static void print_undecided(const char *family, const char *what, const share *s)
{
    if (s->undecided[0])
        printf("%s, %s:%s\n", family, what, s->undecided);
}

static bool falls_short(const char *family, const char *what, const share *s, int32_t percent)
{
    bool short_of_it = s->decided * 100 < s->all * percent;
    if (short_of_it)
        printf("SHORT %s: under %d%% %s; see%s\n", family, percent, what, s->undecided);
    return short_of_it;
}

static void assert_the_shares(const tally *tallies)
{
    int32_t shortfalls = 0, softlocks = 0, trap_free = 0;
    for (int32_t i = 0; i < COUNT(demands); i++) {
        const struct demand *demand = &demands[i];
        const tally *t = &tallies[i];
        shortfalls += falls_short(demand->family, "found", &t->softlocks, demand->found);
        shortfalls += falls_short(demand->family, "none", &t->trap_free, demand->none);
        shortfalls += falls_short(demand->family, "decided", &t->goals, demand->decided);
        softlocks += t->softlocks.all;
        trap_free += t->trap_free.all;
    }
    assert_int_equal(shortfalls, 0);
    assert_true(softlocks > 0 && trap_free > 0);
}

static void exhaustive_play_agrees_with_every_verdict(void **state)
{
    static tally tallies[COUNT(demands)];
    int32_t families = 0;
    puts("family     levels too large  states softlocks found trap-free  none  goals decided");
    for (int32_t i = 0; i < COUNT(demands); i++) {
        if (family_wanted && strcmp(family_wanted, demands[i].family) != 0)
            continue;
        int32_t first = levels_wanted ? first_level : demands[i].first;
        for (int32_t n = 0; n < (levels_wanted ? levels_wanted : demands[i].levels); n++)
            check_level(&tallies[i], demands[i].family, first + n);
        print_tally(demands[i].family, &tallies[i]);
        families++;
    }
    if (families == 0)
        fail_msg("there is no family '%s'", family_wanted);
    for (int32_t i = 0; levels_wanted && i < COUNT(demands); i++) {
        print_undecided(demands[i].family, "softlock missed", &tallies[i].softlocks);
        print_undecided(demands[i].family, "trap-free but unknown", &tallies[i].trap_free);
        print_undecided(demands[i].family, "goal unknown", &tallies[i].goals);
    }
    assert_int_equal(wrong_verdicts, 0);
    if (!levels_wanted)
        assert_the_shares(tallies);
}

/* A helper's assertion does not know which level it was given. */
static int name_the_level_that_failed(void **state)
{
    if (current_level[0])
        printf("FAILED in %s\n", current_level);
    return 0;
}

int main(int count, char **arguments)
{
    levels_wanted = count > 1 ? (int32_t)strtol(arguments[1], NULL, 10) : 0;
    first_level = count > 2 ? (int32_t)strtol(arguments[2], NULL, 10) : 1;
    family_wanted = count > 3 ? arguments[3] : NULL;
    if (count > 4 || (count > 1 && levels_wanted < 1)) {
        (void)fputs("usage: verify_oracle [LEVELS [FIRST [FAMILY]]]\n", stderr);
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(exhaustive_play_agrees_with_every_verdict,
                                  name_the_level_that_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
