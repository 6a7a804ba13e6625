/* Rollback: play on a guess, go back when the real input arrives, and agree with the other side. */
#include <maskcast/maskcast.h>
#include <stdio.h>
#include <string.h>

static void hold(mc_play *play, mc_level *level, uint32_t buttons, int ticks)
{
    while (ticks-- > 0) {
        mc_play_tick(play, level, (mc_input){.buttons = buttons}, NULL);
        if (buttons & MC_DOWN)
            mc_world_dig(mc_level_edit_world(level), play->actor.x, play->actor.y, 8, NULL);
    }
}

static bool roll_back(mc_level *ours, mc_level *theirs)
{
    mc_play play, their_play;
    mc_play_start(&their_play, theirs);
    hold(&their_play, theirs, MC_RIGHT, 20);
    hold(&their_play, theirs, MC_LEFT | MC_JUMP, 8);

    /* Where nothing digs, `mc_play saved = play` is all it takes. A snapshot adds the terrain. */
    uint8_t saved[4096];
    size_t size;
    mc_play_start(&play, ours);
    hold(&play, ours, MC_RIGHT, 20);
    if (mc_snapshot_encode(&play, ours, saved, sizeof saved, &size) != MC_OK)
        return false;

    hold(&play, ours, MC_RIGHT | MC_DOWN, 8);
    bool same = mc_play_hash(&play, ours) == mc_play_hash(&their_play, theirs);
    printf("after the guess: %s\n", same ? "in step" : "apart");

    if (mc_snapshot_decode(&play, ours, saved, size, NULL) != MC_OK)
        return false;
    hold(&play, ours, MC_LEFT | MC_JUMP, 8);
    same = mc_play_hash(&play, ours) == mc_play_hash(&their_play, theirs);
    printf("after the rollback: %s\n", same ? "in step" : "apart");
    return same;
}

int main(void)
{
    static uint8_t grey[200][320]; /* black ground under a white sky */
    memset(grey, 255, 150 * sizeof grey[0]);
    mc_pixels pixels = {
        .bytes = grey[0], .stride = 320, .width = 320, .height = 200, .channels = 1};

    mc_level *ours = NULL, *theirs = NULL;
    mc_settings *settings = NULL;
    bool worked = mc_settings_create(NULL, &settings) == MC_OK &&
                  mc_settings_set(settings, "actor", "rules", "2", NULL) == MC_OK &&
                  mc_level_create(&pixels, settings, NULL, &ours, NULL) == MC_OK &&
                  mc_level_copy(ours, NULL, &theirs) == MC_OK && roll_back(ours, theirs);
    mc_settings_destroy(settings);
    mc_level_destroy(ours);
    mc_level_destroy(theirs);
    return worked ? 0 : 1;
}
