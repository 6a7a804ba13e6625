/* Verifying at run time: make levels, and prove each a little at a time, as between frames. */
#include <maskcast/maskcast.h>
#include <stdio.h>
#include <string.h>

static mc_status make_level(int pit, mc_level **level)
{
    static uint8_t grey[160][400];
    memset(grey, 255, sizeof grey);
    for (int y = 140; y < 160; y++) {
        memset(grey[y], 0, 100);
        memset(grey[y] + 100 + pit, 0, (size_t)(300 - pit));
    }
    mc_pixels pixels = {
        .bytes = grey[0], .stride = 400, .width = 400, .height = 160, .channels = 1};

    mc_settings *settings;
    mc_status status = mc_settings_create(NULL, &settings);
    if (status == MC_OK)
        status = mc_settings_set(settings, "actor", "rules", "2", NULL);
    if (status == MC_OK)
        status = mc_settings_set(settings, "level", "spawn", "20, 140", NULL);
    if (status == MC_OK)
        status = mc_settings_set(settings, "goal exit", "rect", "380, 116, 16, 24", NULL);
    if (status == MC_OK)
        status = mc_level_create(&pixels, settings, NULL, level, NULL);
    mc_settings_destroy(settings);
    return status;
}

static mc_status check_pit(int pit)
{
    mc_level *level = NULL;
    mc_verifier *verifier = NULL;
    mc_status status = make_level(pit, &level);
    if (status == MC_OK)
        status = mc_verifier_create(level, NULL, NULL, &verifier);
    while (status == MC_OK && !mc_verifier_report(verifier))
        status = mc_verifier_step(verifier, 10000); /* a game draws a frame after each step */
    if (status == MC_OK) {
        /* Where it is reachable, goal->replay holds the inputs that get there. */
        const mc_result *goal = mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0);
        printf("past a pit of %d pixels: %s\n", pit, mc_verdict_name(goal->verdict));
    }
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return status;
}

int main(void)
{
    return check_pit(80) == MC_OK && check_pit(200) == MC_OK ? 0 : 1;
}
