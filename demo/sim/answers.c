#include "sim/answers.h"

#include <stdio.h>
#include <stdlib.h>

#include "sim/game.h"

#define WRITE(array, ...) snprintf(array, sizeof(array), __VA_ARGS__)

typedef struct reading {
    const mc_report *report;
    const mc_level *level;
    answers list;
} reading;

static answer *add(reading *r, const char *topic, const char *name, mood tone)
{
    answers *list = &r->list;
    list->all = grow(list->all, &list->capacity, list->count, sizeof *list->all);
    answer *added = &list->all[list->count++];
    *added = (answer){.mood = tone};
    WRITE(added->label, "%s%s%s", topic, *name ? " " : "", name);
    return added;
}

static void add_waypoint(answer *to, const mc_play *play, bool leapt)
{
    to->path = grow(to->path, &to->path_capacity, to->path_count, sizeof *to->path);
    to->path[to->path_count++] = (waypoint){actor_soles(&play->actor), 0, leapt};
}

/* Plays the answer's replay, and keeps the path from a tick on. Like a proof, it ignores patrols.
 */
static void trace(answer *one, const mc_level *level, int32_t first_tick)
{
    mc_play play;
    mc_play_start(&play, level);
    if (first_tick == 0)
        add_waypoint(one, &play, false);
    const mc_replay_step *step;
    for (int32_t i = 0, played = 0; (step = mc_replay_step_at(one->replay, i)) != NULL; i++) {
        for (int32_t tick = 0; tick < step->ticks; tick++) {
            play.safe_ticks = 2;
            bool leapt = mc_play_tick(&play, level, step->input, NULL) & GAME_LEAPS;
            if (++played >= first_tick)
                add_waypoint(one, &play, leapt);
        }
    }
}

static mc_rect actor_at(const reading *r, mc_point soles)
{
    return mc_controller_box(mc_level_controller(r->level), soles.x, soles.y);
}

static bool is_listed(const reading *r, const mc_break *miss)
{
    for (int i = 0; i < r->list.count; i++)
        if (r->list.all[i].miss == miss)
            return true;
    return false;
}

static void read_breaks(reading *r, int32_t kind)
{
    const mc_object *object;
    for (int32_t i = 0; (object = mc_level_object(r->level, kind, i)) != NULL; i++) {
        const mc_break *miss = mc_report_break(r->report, kind, i);
        if (miss == NULL || is_listed(r, miss))
            continue;
        answer *one = add(r, "break:", object->name, MOOD_BAD);
        char further[64] = "";
        if (miss->further > 0)
            WRITE(further, " Beyond it the way breaks %d more time%s.", (int)miss->further,
                  miss->further > 1 ? "s" : "");
        WRITE(one->value, "%d px short", (int)miss->shortfall);
        WRITE(one->message,
              "The way to %s breaks where the move from %d,%d misses %d,%d by %d px.%s",
              object->name, (int)miss->from.x, (int)miss->from.y, (int)miss->to.x, (int)miss->to.y,
              (int)miss->shortfall, further);
        one->place = actor_at(r, miss->to);
        one->replay = miss->replay;
        one->miss = miss;
        trace(one, r->level, miss->first_tick);
    }
}

void answers_spell_window(int32_t window, char *text, size_t size)
{
    snprintf(text, size, "%d%s tick%s", (int)window, window >= MC_WIDEST_WINDOW ? "+" : "",
             window == 1 ? "" : "s");
}

static void trace_legs(const reading *r, answer *one, int32_t goal)
{
    trace(one, r->level, 0);
    const mc_leg *leg;
    for (int32_t i = 0; (leg = mc_report_leg(r->report, goal, i)) != NULL; i++)
        for (int32_t tick = 1; tick <= leg->ticks && leg->first_tick + tick < one->path_count;
             tick++)
            one->path[leg->first_tick + tick].window = leg->window;
}

static void read_timing(reading *r, int32_t goal, const char *name, bool asked)
{
    const mc_timing *timing = mc_report_timing(r->report, goal);
    const mc_result *result = mc_report_object(r->report, MC_OBJECT_GOAL, goal);
    if (result->replay == NULL || (timing == NULL && !asked))
        return;
    answer *one = add(r, "timing:", name, timing ? MOOD_PLAIN : MOOD_DOUBTFUL);
    if (timing == NULL) {
        WRITE(one->value, "not measured");
        WRITE(one->message, "The timing of the way to %s was not measured", name);
        return;
    }
    const mc_leg *leg = timing->tightest;
    answers_spell_window(leg->window, one->value, sizeof one->value);
    one->replay = result->replay;
    one->tightest = leg;
    trace_legs(r, one, goal);
    if (leg->window >= MC_WIDEST_WINDOW) {
        WRITE(one->message, "On the most forgiving route to %s, every move has a window of %s",
              name, one->value);
        return;
    }
    WRITE(one->message,
          "The most forgiving route to %s has its tightest window, of %s, at %d,%d. A miss there "
          "means %s%s.",
          name, one->value, (int)leg->at.x, (int)leg->at.y, leg->miss == MC_MISS_DEATH ? "" : "a ",
          mc_miss_name(leg->miss));
    one->place = actor_at(r, leg->at);
}

static void read_needs(reading *r, int32_t goal, const mc_object *object)
{
    static const struct {
        mood tone;
        const char *value, *words;
    } says[] = {
        [MC_VERDICT_UNKNOWN] = {MOOD_DOUBTFUL, "unknown", "may or may not be in reach"},
        [MC_VERDICT_REACHABLE] = {MOOD_BAD, "skipped", "can be reached"},
        [MC_VERDICT_UNREACHABLE] = {MOOD_GOOD, "hold, proved", "is proved to be out of reach"},
    };
    const mc_result *result = mc_report_without_needs(r->report, goal);
    if (result == NULL)
        return;
    answer *one = add(r, "needs:", object->name, says[result->verdict].tone);
    WRITE(one->value, "%s", says[result->verdict].value);
    WRITE(one->message, "Goal %s %s without all that it needs", object->name,
          says[result->verdict].words);
    one->place = object->rect;
    one->replay = result->replay;
}

static mood mood_of(int32_t verdict)
{
    return verdict == MC_VERDICT_REACHABLE     ? MOOD_GOOD
           : verdict == MC_VERDICT_UNREACHABLE ? MOOD_BAD
                                               : MOOD_DOUBTFUL;
}

static void read_all_items(reading *r)
{
    static const char *const says[][2] = {
        [MC_VERDICT_UNKNOWN] = {"unknown", "It is not known whether one run can take"},
        [MC_VERDICT_REACHABLE] = {"in one run", "One run can take"},
        [MC_VERDICT_UNREACHABLE] = {"not in one run", "Proved: no run can take"},
    };
    const mc_result *result = mc_report_all_items(r->report);
    if (result == NULL)
        return;
    answer *one = add(r, "all items", "", mood_of(result->verdict));
    WRITE(one->value, "%s", says[result->verdict][0]);
    WRITE(one->message, "%s every item and then reach a goal", says[result->verdict][1]);
    one->replay = result->replay;
}

static bool reaches_a_goal(const mc_report *report)
{
    const mc_result *result;
    for (int32_t i = 0; (result = mc_report_object(report, MC_OBJECT_GOAL, i)) != NULL; i++)
        if (result->verdict == MC_VERDICT_REACHABLE)
            return true;
    return false;
}

/* One answer for all the reachable items, which names the first with the worst verdict. */
static void read_then_goal(reading *r)
{
    static const char *const says[] = {
        [MC_VERDICT_UNKNOWN] = "It is not known whether a goal can be reached after",
        [MC_VERDICT_UNREACHABLE] = "Proved: no goal can be reached after",
    };
    int counts[3] = {0}, total = 0;
    const mc_object *first[3] = {0}, *item;
    for (int32_t i = 0; (item = mc_level_object(r->level, MC_OBJECT_ITEM, i)) != NULL; i++) {
        if (mc_report_object(r->report, MC_OBJECT_ITEM, i)->verdict != MC_VERDICT_REACHABLE)
            continue;
        int32_t verdict = mc_report_then_goal(r->report, i);
        if (counts[verdict]++ == 0)
            first[verdict] = item;
        total++;
    }
    if (total == 0 || !reaches_a_goal(r->report))
        return;
    int32_t worst = first[MC_VERDICT_UNREACHABLE] ? MC_VERDICT_UNREACHABLE
                    : first[MC_VERDICT_UNKNOWN]   ? MC_VERDICT_UNKNOWN
                                                  : MC_VERDICT_REACHABLE;
    answer *one = add(r, "item, then goal", "", mood_of(worst));
    if (worst == MC_VERDICT_UNKNOWN)
        WRITE(one->value, "%d unknown", counts[worst]);
    else
        WRITE(one->value, "%d of %d", counts[MC_VERDICT_REACHABLE], total);
    if (worst == MC_VERDICT_REACHABLE) {
        WRITE(one->message, "A goal can be reached after any one of the reachable items");
        return;
    }
    char others[48] = "";
    if (counts[worst] > 1)
        WRITE(others, ", and likewise for %d more", counts[worst] - 1);
    WRITE(one->message, "%s %s%s", says[worst], first[worst]->name, others);
    one->place = first[worst]->rect;
}

static void read_notes(reading *r)
{
    for (int32_t i = 0; i < mc_report_note_count(r->report); i++) {
        const mc_finding *note = mc_report_note(r->report, i);
        answer *one = add(r, note->code, "", MOOD_PLAIN);
        one->is_note = true;
        WRITE(one->value, "note");
        WRITE(one->message, "%s: %s", note->code, note->message);
        if (finding_has_place(r->level, note))
            one->place = note->rect;
        one->replay = mc_report_note_replay(r->report, i);
    }
}

answers answers_read(const mc_report *report, const mc_level *level, bool timed)
{
    reading r = {report, level, {0}};
    read_breaks(&r, MC_OBJECT_GOAL);
    read_breaks(&r, MC_OBJECT_ITEM);
    const mc_object *goal;
    for (int32_t i = 0; (goal = mc_level_object(level, MC_OBJECT_GOAL, i)) != NULL; i++) {
        read_timing(&r, i, goal->name, timed);
        read_needs(&r, i, goal);
    }
    read_all_items(&r);
    read_then_goal(&r);
    read_notes(&r);
    return r.list;
}

void answers_release(answers *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->all[i].path);
    free(list->all);
    *list = (answers){0};
}

bool finding_has_place(const mc_level *level, const mc_finding *finding)
{
    mc_rect map = mc_world_map_rect(mc_level_world(level));
    return finding->rect.w > 0 && (finding->rect.w < map.w || finding->rect.h < map.h);
}
