/* What the routes that have been found show by themselves. */
#include "verify/answers/review.h"

bool mc__review_play_tick(mc__explorer *explorer, const mc_replay *replay, mc_replay_cursor *cursor)
{
    if (cursor->step == 0 && cursor->tick == 0)
        explorer->model.load(&explorer->model, NULL);
    const mc_replay_step *step;
    while ((step = mc_replay_step_at(replay, cursor->step)) && cursor->tick >= step->ticks)
        *cursor = (mc_replay_cursor){cursor->step + 1, 0};
    if (!step)
        return false;
    cursor->tick++;
    mc__explorer_play(explorer, step->input);
    return true;
}

void mc__review_learn(mc__review *review, const mc_play *end, const mc_replay *replay)
{
    const mc__task *task = review->task;
    mc__answers *answers = review->report->answers;
    for (int32_t item = 0; end->goal >= 0 && item < task->items; item++) {
        mc__answers *of_item = &answers[task->goals + item];
        if (mc__has_bit(end->items, item)) {
            of_item->then_goal = MC_VERDICT_REACHABLE;
            of_item->won_with = true;
            continue;
        }
        of_item->won_without = of_item->won_without ? of_item->won_without : replay;
        if (mc__has_bit(task->level->objects[MC_OBJECT_GOAL][end->goal].keys, item) &&
            !answers[end->goal].skipping[item])
            answers[end->goal].skipping[item] = replay;
    }
}

/* The first time that a route passes above something that reaches the top of the image. */
static void routes_look_for_wall(mc__review *review, mc_point at, const mc_replay *replay)
{
    mc_report *report = review->report;
    if (at.y > 0 || !review->advises || report->over_the_top)
        return;
    mc__pose pose = {.level = review->task->level};
    mc__view view = mc__pose_view(&pose);
    mc_rect top = {at.x, 0, 1, 1};
    if (!mc__rects_meet(top, mc_world_map_rect(view.world)) ||
        !mc__view_overlap(&view, top, MC_SOLID, NULL))
        return;
    report->over_the_top = true;
    mc__review_check(review, mc__report_say(report, "over-the-top", top, replay,
                                            "a route crosses the wall at %ld,0 above the image; "
                                            "top = wall in [level] would stop that",
                                            (long)at.x));
}

void mc__review_learn_from(mc__review *review, const mc_replay *replay)
{
    mc__explorer *explorer = review->explorer;
    for (mc_replay_cursor cursor = {0}; mc__review_play_tick(explorer, replay, &cursor);)
        routes_look_for_wall(review, mc__at(&explorer->play.actor), replay);
    mc__review_learn(review, &explorer->play, replay);
}

static int64_t routes_effort(const mc__review *review)
{
    return review->advises ? review->cost / 8 + MC_LEAST_ADVICE : 0;
}

static bool routes_advance(mc__review *review, void *work)
{
    int32_t *target = work;
    if (*target == mc__route_target(review->task))
        return false;
    const mc_replay *replay = review->report->replays[(*target)++];
    if (replay)
        mc__review_learn_from(review, replay);
    return true;
}

const mc__question mc__question_of_routes = {sizeof(int32_t), routes_effort, routes_advance, NULL};
