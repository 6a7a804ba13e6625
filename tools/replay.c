#include "player.h"
#include "report.h"
#include "shutdown.h"

#include <maskcast/snapshot.h>

#include <inttypes.h>

static void print_tick(const mc_play *play, uint32_t events)
{
    const mc_actor *actor = &play->actor;
    (void)printf("%u,%d,%d,%s,", play->tick, actor->x, actor->y, mc_mode_name(actor->mode));
    const char *joint = "";
    for (uint32_t event = 1; event != 0; event <<= 1) {
        if (events & event && mc_event_name(event)) {
            (void)printf("%s%s", joint, mc_event_name(event));
            joint = "|";
        }
    }
    (void)printf(",%.4f,%.4f\n", (double)actor->speed_x / MC_ONE, (double)actor->speed_y / MC_ONE);
}

static const char *game_state_name(const mc_play *play)
{
    return play->goal >= 0 ? "won" : mc_play_over(play) ? "lost" : "going";
}

/* Prints the tick that has been played, and plays the next. False when there is none. */
static bool trace_tick(player *p, const mc_replay *replay, mc_events *events)
{
    const mc_play *play = &p->play;
    if (p->library)
        (void)printf("%u,%d,%d,%s\n", play->tick, play->actor.x, play->actor.y,
                     game_state_name(play));
    else
        print_tick(play, events->flags);
    if (ferror(stdout) && !output_flush())
        shut_down(STATUS_TROUBLE);
    return player_tick(p, replay, events);
}

static void play_through(player *p, const mc_replay *replay, bool trace)
{
    if (trace)
        (void)puts(p->library ? "tick,x,y,state" : "tick,x,y,mode,events,speed_x,speed_y");
    mc_events events = {0};
    while (trace ? trace_tick(p, replay, &events) : player_advance(p, replay)) {
    }
}

static json_t *describe_end(const player *p)
{
    const mc_play *play = &p->play;
    json_t *end =
        need_memory(json_pack("{sI si si ss}", "ticks", (json_int_t)play->tick, "x", play->actor.x,
                              "y", play->actor.y, p->library ? "state" : "mode",
                              p->library ? game_state_name(play) : mc_mode_name(play->actor.mode)));
    report_add_winnings(end, play, p->level);
    if (!p->library)
        json_put(end, "hash", json_sprintf("%016" PRIx64, mc_play_hash(play, p->level)));
    return end;
}

static void print_end(const json_t *end)
{
    long long ticks = member_number(end, "ticks");
    if (json_is_string(json_object_get(end, "goal")))
        print_plain(stdout, "Reached goal %s", member_text(end, "goal"));
    else if (json_object_get(end, "state"))
        (void)printf("Ended with the game %s", member_text(end, "state"));
    else
        (void)printf("Ended in mode %s", member_text(end, "mode"));
    (void)printf(" at %lld,%lld after %lld tick%s (%.1f s)", member_number(end, "x"),
                 member_number(end, "y"), ticks, plural(ticks),
                 (double)ticks / MC_TICKS_PER_SECOND);
    const json_t *items = json_object_get(end, "items");
    for (size_t i = 0; i < json_array_size(items); i++)
        print_plain(stdout, i == 0 ? ", with %s" : ", %s",
                    json_string_value(json_array_get(items, i)));
    (void)putchar('\n');
}

static int play_and_check(const invocation *call, const mc_replay *replay, player *p,
                          const json_t *loaded)
{
    play_through(p, replay, option_given(call, "trace"));
    if (!option_given(call, "trace")) {
        json_t *end = describe_end(p);
        if (json_object_get(loaded, "import"))
            json_put(end, "import", json_incref(json_object_get(loaded, "import")));
        (option_given(call, "json") ? print_json : print_end)(end);
        json_decref(end);
    }
    mc_error error;
    if (mc_replay_check(replay, &p->play, p->level, &error))
        return STATUS_PASSED;
    (void)output_flush();
    complain("%s: %s", call->operands[1], error.message);
    return STATUS_FAILED;
}

static int play_on_map(const invocation *call, const mc_replay *replay, const char *plugin)
{
    json_t *loaded = report_create(call->operands[0]);
    mc_level *level = load_operand(call, replay, loaded);
    int status = STATUS_TROUBLE;
    if (level) {
        player p;
        mc_error error;
        if (player_open(&p, plugin, level, &error))
            status = play_and_check(call, replay, &p, loaded);
        else
            complain("%s", error.message);
        player_close(&p);
    }
    mc_level_destroy(level);
    json_decref(loaded);
    return status;
}

static int run_replay(const invocation *call)
{
    if (option_given(call, "trace") && option_given(call, "json"))
        usage_error(call, "--trace prints CSV, so it cannot go with --json");
    if (path_is_map(call->operands[1]))
        usage_error(call, "the map comes first, and then the replay");
    bool reentrant;
    const char *plugin = option_plugin(call, &reentrant);
    mc_replay *replay;
    mc_error error;
    if (mc_replay_load(call->operands[1], NULL, &replay, &error) != MC_OK) {
        complain("%s", error.message);
        return STATUS_TROUBLE;
    }
    const char *cause = replay_mismatch(replay, plugin);
    if (cause)
        complain("%s: %s", call->operands[1], cause);
    int status = cause ? STATUS_TROUBLE : play_on_map(call, replay, plugin);
    mc_replay_destroy(replay);
    return status;
}

static const option_row options[] = {
    {"trace", NULL, "print every tick as CSV"},
    {"json", NULL, "print the end as one JSON object, with a state hash"},
    GAME_OPTION_ROW,
    {NULL, NULL, NULL},
};

const command replay_command = {
    .name = "replay",
    .operands = "MAP REPLAY",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "play a replay file and check what it expects",
    .details = "Plays REPLAY on MAP without a window and says where the run ends. It ends early\n"
               "on a goal or on death. The exit status is 1 if an `expect` line does not hold.\n"
               "To watch it instead: maskcast-demo MAP --replay REPLAY\n",
    .examples = "  maskcast replay cave.png out/cave.exit.replay\n"
                "  maskcast replay cave.png cave.replay --trace > ticks.csv\n",
    .options = options,
    .run = run_replay,
};
