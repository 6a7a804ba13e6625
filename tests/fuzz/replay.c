/* Replay files: read one, and play its first ticks with its settings. */
#include "fuzz/fuzz.h"

enum {
    MOST_TICKS = 400
};

size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    const char *texts[] = {
        "maskcast-replay 1\nrules 1\nset level.patrols=no\nexpect goal exit\nexpect item key\n"
        "# run\n5 -\n10 RJ\ncarve 20,62,6\nimpulse 1.5,-0.25\n20 - 0.5,0\n9 DJ\n9 LU\n90 R\n",
        "\xef\xbb\xbfmaskcast-replay 1\r\nset actor.style=topdown\r\nexpect at 3,4\r\n20 UR\r\n"
        "impulse -9,9\r\n30 - -1,0.25\r\n",
        "maskcast-replay 1\nset actor.style=classic\nset actor.run_speed=7\n"
        "set platform lift.to=20,10\n30 R\n9 LJ\n40 L\n",
        "maskcast-replay 1\nrules 2\nset actor.dash_distance=30\nset actor.wall_jump_height=20\n"
        "12 RX\nspeed 6,-4.5\n20 L\n9 LJ\n",
        "",
    };
    return fuzz_text_seed(texts[index], bytes);
}

static void play_replay(const mc_replay *replay, mc_level *level)
{
    mc_play play;
    mc_events events;
    mc_replay_cursor cursor = {0};
    mc_play_start(&play, level);
    while (play.tick < MOST_TICKS && mc_replay_advance(replay, &cursor, &play, level, &events))
        require(play.tick <= (uint32_t)mc_replay_ticks(replay));
    mc_error error = {""};
    require(mc_replay_check(replay, &play, level, &error) || error.message[0]);
    fuzz_play(&play, level, 0, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mc_replay *replay;
    mc_error error = {""};
    if (mc_replay_parse((const char *)data, size, "replay", &fuzz_allocator, &replay, &error) !=
        MC_OK) {
        require(error.message[0] && !replay);
        return 0;
    }
    mc_settings *settings = fuzz_settings();
    mc_level *level = NULL;
    if (mc_replay_apply_settings(replay, settings, &error) == MC_OK &&
        mc_level_create(fuzz_picture(), settings, &fuzz_allocator, &level, &error) == MC_OK) {
        fuzz_accepted++;
        play_replay(replay, level);
    } else {
        require(error.message[0]);
    }
    mc_level_destroy(level);
    mc_settings_destroy(settings);
    mc_replay_destroy(replay);
    return 0;
}
