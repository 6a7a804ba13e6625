/* The live proof, and the routes that it finds. */
#include <stdlib.h>
#include <string.h>

#include "app.h"

/* A stroke of the brush is many edits, and the proof starts over only once they stop. */
#define SETTLE_SECONDS 0.25F
/* A pointer this far above the ground means the ground. */
#define TARGET_DROP 96
/* Of the way to a break, only so many ticks are shown. */
#define RUN_UP_TICKS 45

static void drop(proof **p)
{
    proof_destroy(*p);
    *p = NULL;
}

const mc_report *guide_report(const guide *g)
{
    const proof *newest = g->early ? g->early : g->shown;
    return newest ? proof_report(newest) : NULL;
}

void guide_reset(guide *g)
{
    drop(&g->running);
    drop(&g->early);
    drop(&g->shown);
    drop(&g->route);
    g->stale = true;
    answers_release(&g->answers);
    g->wish = WISH_NONE;
    g->wait = 0;
}

void guide_toggle(app *a)
{
    guide_reset(&a->guide);
    a->guide.on = !a->guide.on;
    a->guide.revision = a->game.revision;
}

void guide_toggle_timing(app *a)
{
    guide *g = &a->guide;
    g->timed = !g->on || !g->timed;
    if (!g->on)
        guide_toggle(a);
    drop(&g->running);
    g->stale = true;
}

bool guide_cancel(app *a)
{
    bool any = a->guide.route || a->guide.wish || a->game.now.scripted;
    drop(&a->guide.route);
    a->guide.wish = WISH_NONE;
    a->game.now.scripted = false;
    return any;
}

static void play_route(app *a, const mc_replay *route, bool to_target)
{
    mc_replay *script = NULL;
    need_ok(mc_replay_create(NULL, &script));
    const mc_replay_step *step;
    for (int32_t i = 0; (step = mc_replay_step_at(route, i)) != NULL; i++)
        need_ok(mc_replay_add_input(script, step->input, step->ticks));
    game_play(&a->game, script, true);
    a->guide.to_target = to_target;
    a->checks_script = a->paused = a->camera.panned = a->guide.pauses_at_end = false;
}

static void play_from_spawn(app *a, const mc_replay *route)
{
    saves_end_recording(a);
    guide_cancel(a);
    game_respawn(&a->game);
    play_route(a, route, false);
}

/* A replay would go astray in a level that has changed since. */
static bool may_watch(app *a, bool current)
{
    if (current && a->guide.revision == a->game.revision)
        return true;
    app_say(a, "The proof is still at work");
    return false;
}

void guide_watch_answer(app *a, int index)
{
    guide *g = &a->guide;
    if (!may_watch(a, !g->stale) || index >= g->answers.count || !g->answers.all[index].replay)
        return;
    const answer *one = &g->answers.all[index];
    play_from_spawn(a, one->replay);
    if (one->miss) {
        game_skip(&a->game, one->miss->first_tick - RUN_UP_TICKS);
        a->camera.placed = false;
        g->pauses_at_end = true;
        g->next_break = index + 1;
    }
    (one->mood == MOOD_BAD ? app_warn : app_say)(a, "%s", one->message);
}

void guide_watch_finding(app *a, int index)
{
    const mc_report *report = guide_report(&a->guide);
    const mc_replay *replay = report ? mc_report_finding_replay(report, index) : NULL;
    if (!may_watch(a, !a->guide.stale || a->guide.early) || replay == NULL)
        return;
    play_from_spawn(a, replay);
    const mc_finding *found = mc_report_finding(report, index);
    app_warn(a, "%s: %s", found->code, found->message);
}

static void explain_miss(app *a, const char *what, const mc_result *result)
{
    if (result->verdict != MC_VERDICT_UNREACHABLE)
        app_warn(a, "Found no route to %s, and no proof that there is none", what);
    else if (result->gap > 0)
        app_warn(a, "Proved: there is no way to %s. The actor stays at least %d px away.", what,
                 (int)result->gap);
    else
        app_warn(a, "Proved: there is no way to %s", what);
}

static void make_wish(app *a, wish wanted)
{
    if (!a->guide.on)
        guide_toggle(a);
    guide_cancel(a);
    a->guide.wish = wanted;
}

void guide_to_break(app *a)
{
    make_wish(a, WISH_BREAK);
}

static void play_break(app *a, const mc_report *report)
{
    const guide *g = &a->guide;
    for (int i = 0; i < g->answers.count; i++) {
        int index = (g->next_break + i) % g->answers.count;
        if (g->answers.all[index].miss) {
            guide_watch_answer(a, index);
            return;
        }
    }
    const mc_result *result;
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_ITEM; kind++) {
        for (int32_t i = 0; (result = mc_report_object(report, kind, i)) != NULL; i++) {
            if (result->verdict != MC_VERDICT_UNREACHABLE)
                continue;
            app_warn(a, "No move was found that nearly opens the way to %s",
                     mc_level_object(a->game.level, kind, i)->name);
            return;
        }
    }
    app_say(a, "No goal or item is proved out of reach, so there is no break to show");
}

void guide_to_goal(app *a)
{
    if (mc_level_object_count(a->game.level, MC_OBJECT_GOAL) == 0) {
        app_say(a, "This level has no goal. H finds a route to the pointer.");
        return;
    }
    make_wish(a, WISH_GOAL);
}

static void play_to_goal(app *a, const mc_report *report)
{
    const mc_result *result;
    for (int32_t i = 0; (result = mc_report_object(report, MC_OBJECT_GOAL, i)) != NULL; i++) {
        if (result->replay == NULL)
            continue;
        play_from_spawn(a, result->replay);
        app_say(a, "The route from the spawn to %s takes %.2f s",
                mc_level_object(a->game.level, MC_OBJECT_GOAL, i)->name,
                (double)mc_replay_ticks(result->replay) / MC_TICKS_PER_SECOND);
        return;
    }
    result = mc_report_object(report, MC_OBJECT_GOAL, 0);
    if (result && result->verdict == MC_VERDICT_UNREACHABLE)
        app_warn(a, "Proved: there is no way to the goal. B looks for where it breaks.");
    else if (result)
        explain_miss(a, "the goal", result);
}

void guide_to_pointer(app *a)
{
    guide *g = &a->guide;
    mc_rect box, dropped;
    if (!game_find_room(&a->game, app_pointed(a), &box)) {
        app_warn(a, "The actor does not fit anywhere near there");
        return;
    }
    dropped = box;
    if (game_tuning(&a->game)->style != MC_STYLE_TOPDOWN &&
        mc_world_move(mc_level_world(a->game.level), &dropped, 0, TARGET_DROP,
                      MC_SOLID | MC_ONE_WAY, NULL))
        box = dropped;

    saves_end_recording(a);
    guide_cancel(a);
    if (mc_play_over(&a->game.now.play))
        game_respawn(&a->game);
    g->target = (mc_rect){box.x + box.w / 2 - 1, box.y + box.h - 3, 3, 3};
    g->route_start = a->game.now.play;
    g->route_revision = a->game.revision;
    g->route = proof_start_route(a->game.level, &g->route_start, g->target);
}

static bool finished(app *a, proof *p, bool wait)
{
    if (wait)
        proof_wait(p);
    if (!proof_done(p))
        return false;
    if (proof_status(p) != MC_OK)
        app_warn(a, "The verifier stopped: %s", mc_status_text(proof_status(p)));
    return true;
}

static void update_route(app *a, bool wait)
{
    guide *g = &a->guide;
    if (g->route_revision != a->game.revision ||
        memcmp(&g->route_start, &a->game.now.play, sizeof g->route_start) != 0)
        drop(&g->route);
    if (g->route == NULL || !finished(a, g->route, wait))
        return;
    const mc_report *report = proof_report(g->route);
    if (report && mc_report_route(report)->replay)
        play_route(a, mc_report_route(report)->replay, true);
    else if (report)
        explain_miss(a, "that place", mc_report_route(report));
    drop(&g->route);
}

/* A replay beside the map may settle what the search cannot, as it does for `maskcast verify`. */
static void start_proof(app *a, proof_scope scope)
{
    char *path = stage_find_replay(&a->stage);
    mc_replay *known = NULL;
    if (path)
        file_table_add(&a->used, path);
    if (path && mc_replay_load(path, NULL, &known, NULL) != MC_OK)
        known = NULL;
    a->guide.running = proof_start(a->game.level, known, scope);
    a->guide.scope = scope;
    mc_replay_destroy(known);
    free(path);
}

static proof_scope full_scope(const guide *g)
{
    return g->timed ? PROOF_TIMED : PROOF_FULL;
}

/* Takes the result of the running proof. A quick one is followed by the full one. */
static void take_proof(app *a)
{
    guide *g = &a->guide;
    proof *done = g->running;
    g->running = NULL;
    if (!proof_report(done))
        drop(&done);
    if (done && g->scope == PROOF_QUICK) {
        drop(&g->early);
        g->early = done;
        start_proof(a, full_scope(g));
        return;
    }
    drop(&g->early);
    drop(&g->shown);
    answers_release(&g->answers);
    g->shown = done;
    if (done)
        g->answers = answers_read(proof_report(done), a->game.level, g->timed);
    g->first_listed = g->next_break = 0;
    g->stale = false;
}

/* Whether the report has a route to some goal, or proves that there is none to any. */
static bool settles_goals(const mc_report *report)
{
    bool settled = true;
    const mc_result *result;
    for (int32_t i = 0; (result = mc_report_object(report, MC_OBJECT_GOAL, i)) != NULL; i++) {
        if (result->replay)
            return true;
        settled &= result->verdict == MC_VERDICT_UNREACHABLE;
    }
    return settled;
}

static void update_proof(app *a, float seconds, bool wait)
{
    guide *g = &a->guide;
    if (g->revision != a->game.revision) {
        drop(&g->running);
        drop(&g->early);
        g->revision = a->game.revision;
        g->stale = true;
        g->wait = SETTLE_SECONDS;
    }
    g->wait -= seconds;
    /* A frame that waits for the full proof would never show the quick one. */
    if (g->stale && g->running == NULL && g->wait <= 0)
        start_proof(a, wait ? full_scope(g) : PROOF_QUICK);
    if (g->running && finished(a, g->running, wait))
        take_proof(a);
    /* The quick proof has neither breaks nor the most forgiving route. */
    bool soon = g->wish == WISH_GOAL && !g->timed && g->early && settles_goals(guide_report(g));
    if (g->wish == WISH_NONE || (g->stale && !soon))
        return;
    wish wanted = g->wish;
    g->wish = WISH_NONE;
    if (guide_report(g))
        (wanted == WISH_GOAL ? play_to_goal : play_break)(a, guide_report(g));
}

void guide_update(app *a, float seconds, bool wait)
{
    if (a->guide.route)
        update_route(a, wait);
    if (a->guide.on)
        update_proof(a, seconds, wait);
}
