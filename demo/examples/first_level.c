/* Loads a PNG as a level, runs to the right for a second, and proves what can be reached. */
#include <maskcast/io.h>
#include <maskcast/maskcast.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    mc_level *level;
    mc_error error;
    if (mc_level_load(argc > 1 ? argv[1] : "level.png", NULL, NULL, &level, &error) != MC_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    mc_play play;
    mc_play_start(&play, level);
    for (int tick = 0; tick < MC_TICKS_PER_SECOND; tick++)
        mc_play_tick(&play, level, (mc_input){.buttons = MC_RIGHT}, NULL);
    printf("at %d,%d: %s\n", play.actor.x, play.actor.y, mc_mode_name(play.actor.mode));

    mc_verifier *verifier;
    if (mc_verifier_create(level, NULL, NULL, &verifier) == MC_OK &&
        mc_verifier_step(verifier, INT64_MAX) == MC_OK) {
        const mc_result *goal = mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0);
        printf("goal: %s\n", goal ? mc_verdict_name(goal->verdict) : "none");
    }
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return 0;
}
