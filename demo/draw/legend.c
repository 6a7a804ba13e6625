#include "draw/legend.h"

#include <string.h>

colour mode_colour(int mode)
{
    static const colour tints[] = {[MC_MODE_WALK] = 0xffff7a45U,
                                   [MC_MODE_JUMP] = GOLD,
                                   [MC_MODE_FALL] = CYAN,
                                   [MC_MODE_HANG] = VIOLET,
                                   [MC_MODE_DEAD] = MUTED,
                                   [MC_MODE_CLIMB] = 0xff9be04aU,
                                   [MC_MODE_WALL_SLIDE] = 0xffff9ec8U,
                                   [MC_MODE_WALL_JUMP] = 0xffff4f9aU,
                                   [MC_MODE_DASH] = WHITE,
                                   [MC_MODE_SWIM] = 0xff2fe0c0U};
    return mode < LENGTH(tints) ? tints[mode] : WHITE;
}

colour floor_colour(int kind)
{
    static const colour tints[FLOOR_KINDS] = {[MC_VERDICT_UNKNOWN] = AMBER,
                                              [MC_VERDICT_REACHABLE] = GREEN,
                                              [MC_VERDICT_UNREACHABLE] = RED,
                                              [FLOOR_TRAPPED] = VIOLET};
    return tints[kind];
}

colour finding_colour(const mc_finding *finding)
{
    if (strcmp(finding->code, "softlock") == 0 || strcmp(finding->code, "dead-end") == 0)
        return floor_colour(FLOOR_TRAPPED);
    return finding->severity == MC_SEVERITY_ERROR ? RED : AMBER;
}

bool finding_has_place(const app *a, const mc_finding *finding)
{
    mc_rect map = mc_world_map_rect(mc_level_world(a->game.level));
    return finding->rect.w > 0 && (finding->rect.w < map.w || finding->rect.h < map.h);
}
