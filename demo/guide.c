/* The live proof, and the routes that it finds. */
#include <stdlib.h>
#include <string.h>

#include "app.h"

/* A stroke of the brush is many edits, and the proof starts over only once they stop. */
#define SETTLE_SECONDS 0.25F
/* A pointer this far above the ground means the ground. */
#define TARGET_DROP 96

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
    g->wants_goal = false;
    g->wait = 0;
}

void guide_toggle(app *a)
{
    guide_reset(&a->guide);
    a->guide.on = !a->guide.on;
    a->guide.revision = a->game.revision;
}

bool guide_cancel(app *a)
{
    bool any = a->guide.route || a->guide.wants_goal || a->game.now.scripted;
    drop(&a->guide.route);
    a->guide.wants_goal = a->game.now.scripted = false;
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
    a->checks_script = a->paused = a->camera.panned = false;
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

void guide_to_goal(app *a)
{
    if (mc_level_object_count(a->game.level, MC_OBJECT_GOAL) == 0) {
        app_say(a, "This level has no goal. H finds a route to the pointer.");
        return;
    }
    if (!a->guide.on)
        guide_toggle(a);
    guide_cancel(a);
    a->guide.wants_goal = true;
}

static void play_to_goal(app *a, const mc_report *report)
{
    const mc_result *result;
    for (int32_t i = 0; (result = mc_report_object(report, MC_OBJECT_GOAL, i)) != NULL; i++) {
        if (result->replay == NULL)
            continue;
        saves_end_recording(a);
        game_respawn(&a->game);
        play_route(a, result->replay, false);
        app_say(a, "The route from the spawn to %s takes %.2f s",
                mc_level_object(a->game.level, MC_OBJECT_GOAL, i)->name,
                (double)mc_replay_ticks(result->replay) / MC_TICKS_PER_SECOND);
        return;
    }
    if ((result = mc_report_object(report, MC_OBJECT_GOAL, 0)) != NULL)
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

/* Takes the result of the running proof. A quick one is followed by the full one. */
static void take_proof(app *a)
{
    guide *g = &a->guide;
    proof *done = g->running;
    g->running = NULL;
    if (!proof_report(done))
        drop(&done);
    if (done && g->scope == PROOF_QUICK) {
        g->early = done;
        start_proof(a, PROOF_FULL);
        return;
    }
    drop(&g->early);
    drop(&g->shown);
    g->shown = done;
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
        start_proof(a, wait ? PROOF_FULL : PROOF_QUICK);
    if (g->running && finished(a, g->running, wait))
        take_proof(a);
    if (g->wants_goal && (!g->stale || (g->early && settles_goals(guide_report(g))))) {
        g->wants_goal = false;
        if (guide_report(g))
            play_to_goal(a, guide_report(g));
    }
}

void guide_update(app *a, float seconds, bool wait)
{
    if (a->guide.route)
        update_route(a, wait);
    if (a->guide.on)
        update_proof(a, seconds, wait);
}
