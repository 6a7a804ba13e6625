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

static colour mood_colour(mood tone)
{
    static const colour tints[] = {
        [MOOD_PLAIN] = CYAN, [MOOD_GOOD] = GREEN, [MOOD_DOUBTFUL] = AMBER, [MOOD_BAD] = RED};
    return tints[tone];
}

const window_band window_bands[WINDOW_BANDS] = {{1, RED, "1-2"},
                                                {3, SPEED, "3-4"},
                                                {5, GOLD, "5-8"},
                                                {9, GREEN, "9-15"},
                                                {MC_WIDEST_WINDOW, CYAN, "16+"}};

colour window_colour(int32_t window)
{
    colour tint = MUTED;
    for (int i = 0; i < WINDOW_BANDS && window >= window_bands[i].least; i++)
        tint = window_bands[i].tint;
    return tint;
}

colour answer_colour(const answer *one)
{
    return one->tightest ? window_colour(one->tightest->window) : mood_colour(one->mood);
}
