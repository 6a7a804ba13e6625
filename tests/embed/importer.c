/* A game that opens a level from an editor. */
#include <maskcast/import.h>
#include <maskcast/maskcast.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    mc_level *level;
    mc_error error;
    if (mc_level_import(argv[argc - 1], NULL, NULL, NULL, &level, &error) != MC_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const mc_mask *terrain = mc_world_layer(mc_level_world(level), MC_SOLID);
    printf("%ld solid pixels\n", (long)mc_mask_count(terrain));
    mc_level_destroy(level);
    return 0;
}
