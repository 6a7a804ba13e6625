/* One tick of the game, driven by the player or by a script. */
#include "sim/game.h"
#include "sim/grenades.h"

void game_play(game *g, mc_replay *script, bool harmless)
{
    mc_replay_destroy(g->script);
    g->script = script;
    g->harmless = harmless;
    g->now.scripted = true;
    g->now.script_step = g->now.script_tick = 0;
    history_forget_script(&g->history);
}

/* Not mc_replay_advance, because carves must go through game_dig to be redrawn and rewound. */
static bool script_reach_input(game *g)
{
    moment *now = &g->now;
    for (; !mc_play_over(&now->play); now->script_step++, now->script_tick = 0) {
        const mc_replay_step *step = mc_replay_step_at(g->script, now->script_step);
        if (step == NULL)
            break;
        if (step->kind == MC_STEP_CARVE)
            game_dig(g, (mc_point){step->x, step->y}, step->radius);
        else if (step->kind == MC_STEP_IMPULSE)
            game_push(g, step->x, step->y);
        else if (step->kind == MC_STEP_SPEED)
            game_set_speed(g, step->x, step->y);
        else if (now->script_tick < step->ticks)
            return true;
    }
    return false;
}

static void show_events(game *g)
{
    uint32_t flags = g->now.events.flags;
    const mc_actor *actor = &g->now.play.actor;
    vec soles = actor_soles(actor), middle = rect_middle(game_actor_box(g));
    if (flags & (MC_EVENT_JUMPED | MC_EVENT_LANDED | MC_EVENT_SPRUNG))
        sparks_burst(&g->sparks, SPARK_DUST, soles, 7);
    if (actor->mode == MC_MODE_DASH)
        sparks_burst(&g->sparks, SPARK_DUST, middle, flags & MC_EVENT_DASHED ? 10 : 2);
    if (actor->mode == MC_MODE_WALL_SLIDE && g->now.play.tick % 4 == 0)
        sparks_burst(&g->sparks, SPARK_DUST,
                     (vec){middle.x + (float)(actor->way_x * game_tuning(g)->width) / 2, middle.y},
                     1);
    if (flags & (MC_EVENT_ENTERED_WATER | MC_EVENT_LEFT_WATER))
        sparks_burst(&g->sparks, SPARK_SPLASH, middle, 18);
    if (flags & (MC_EVENT_ITEM | MC_EVENT_GOAL | MC_EVENT_LINKED))
        sparks_burst(&g->sparks, SPARK_GLITTER, middle,
                     flags & (MC_EVENT_GOAL | MC_EVENT_GRANTED) ? 90 : 20);
    if (flags & (MC_EVENT_DIED | MC_EVENT_KNOCKED))
        sparks_burst(&g->sparks, SPARK_EMBER, middle, flags & MC_EVENT_DIED ? 40 : 10);
    for (int bit = 0; bit < 32; bit++)
        if (flags >> bit & 1)
            g->now.event_clock[bit] = g->history.clock;
}

static void tick_actor(game *g, mc_input input)
{
    moment *now = &g->now;
    now->scripted = now->scripted && script_reach_input(g);
    now->events.flags = 0;
    if (mc_play_over(&now->play)) {
        if (++now->over_ticks >= GAME_RESPAWN_TICKS && now->play.goal < 0)
            game_respawn(g);
        return;
    }
    if (now->scripted) {
        input = mc_replay_step_at(g->script, now->script_step)->input;
        now->script_tick++;
        if (g->harmless)
            now->play.safe_ticks = 2;
    }
    now->input = input;
    if (mc_play_tick(&now->play, g->level, input, &now->events) & GAME_LEAPS)
        now->leaps++;
    history_log(&g->history, (mc_replay_step){MC_STEP_INPUT, 1, input, .x = 0});
    show_events(g);
    now->scripted = now->scripted && script_reach_input(g);
}

void game_skip(game *g, int32_t ticks)
{
    for (int32_t i = 0; i < ticks && g->now.scripted; i++)
        tick_actor(g, (mc_input){0});
    mc_play_pose_world(&g->now.play, g->level);
    g->sparks.count = 0;
    g->before = g->now;
}

void game_tick(game *g, mc_input input)
{
    history_push(&g->history, &g->now);
    g->before = g->now;
    tick_actor(g, input);
    mc_play_pose_world(&g->now.play, g->level);
    grenades_tick(g);
    crowd_tick(&g->crowd, mc_level_world(g->level));
    sparks_tick(&g->sparks);
}
