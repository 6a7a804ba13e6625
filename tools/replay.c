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

static void play_through(const mc_replay *replay, mc_play *play, mc_level *level, bool trace)
{
    mc_play_start(play, level);
    if (trace) {
        (void)puts("tick,x,y,mode,events,speed_x,speed_y");
        print_tick(play, 0);
    }
    mc_replay_cursor cursor = {0};
    mc_events events;
    while (mc_replay_advance(replay, &cursor, play, level, &events)) {
        if (trace)
            print_tick(play, events.flags);
        if (trace && ferror(stdout) && !output_flush())
            shut_down(STATUS_TROUBLE);
    }
}

static json_t *describe_end(const mc_play *play, const mc_level *level)
{
    json_t *end =
        need_memory(json_pack("{sI si si ss}", "ticks", (json_int_t)play->tick, "x", play->actor.x,
                              "y", play->actor.y, "mode", mc_mode_name(play->actor.mode)));
    report_add_winnings(end, play, level);
    json_put(end, "hash", json_sprintf("%016" PRIx64, mc_play_hash(play, level)));
    return end;
}

static void print_end(const json_t *end)
{
    long long ticks = member_number(end, "ticks");
    if (json_is_string(json_object_get(end, "goal")))
        print_plain(stdout, "Reached goal %s", member_text(end, "goal"));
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

static int play_and_check(const invocation *call, const mc_replay *replay, mc_level *level)
{
    mc_play play;
    play_through(replay, &play, level, option_given(call, "trace"));
    if (!option_given(call, "trace")) {
        json_t *end = describe_end(&play, level);
        (option_given(call, "json") ? print_json : print_end)(end);
        json_decref(end);
    }
    mc_error error;
    if (mc_replay_check(replay, &play, level, &error))
        return STATUS_PASSED;
    (void)output_flush();
    complain("%s: %s", call->operands[1], error.message);
    return STATUS_FAILED;
}

static int run_replay(const invocation *call)
{
    if (option_given(call, "trace") && option_given(call, "json"))
        usage_error(call, "--trace prints CSV, so it cannot go with --json");
    if (path_is_image(call->operands[1]))
        usage_error(call, "the map comes first, and then the replay");
    mc_replay *replay;
    mc_error error;
    if (mc_replay_load(call->operands[1], NULL, &replay, &error) != MC_OK) {
        complain("%s", error.message);
        return STATUS_TROUBLE;
    }
    mc_level *level = load_operand(call, replay);
    int status = level ? play_and_check(call, replay, level) : STATUS_TROUBLE;
    mc_level_destroy(level);
    mc_replay_destroy(replay);
    return status;
}

static const option_row options[] = {
    {"trace", NULL, "print every tick as CSV"},
    {"json", NULL, "print the end as one JSON object, with a state hash"},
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
