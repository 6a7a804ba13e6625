/* Checks a level with a game's own code, as one of that game's tests would. Link it with
 * jetpack.c. */
#include <maskcast/io.h>
#include <maskcast/maskcast.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    mc_level *level;
    mc_game game;
    mc_error error;
    mc_game_init(&game, sizeof game);
    if (mc_level_load(argc > 1 ? argv[1] : "level.png", NULL, NULL, &level, &error) != MC_OK ||
        !maskcast_game(&game, level, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 2;
    }

    int status = 2;
    mc_verifier *verifier;
    if (mc_verifier_create_game(&game, level, NULL, NULL, &verifier) == MC_OK &&
        mc_verifier_step(verifier, INT64_MAX) == MC_OK) {
        const mc_report *report = mc_verifier_report(verifier);
        for (int32_t i = 0; i < mc_report_finding_count(report); i++)
            printf("%s\n", mc_report_finding(report, i)->message);
        printf("a win: %s\n", mc_verdict_name(mc_report_route(report)->verdict));
        status = mc_report_route(report)->replay ? 0 : 1;
    }
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return status;
}
