/* The platformer of most tutorials: step one pixel, and test the whole box on a byte map. */
#ifndef TESTS_BENCH_TUTORIAL_H
#define TESTS_BENCH_TUTORIAL_H

#include <maskcast/actor.h>

typedef struct tutorial {
    const uint8_t *bytes;
    int32_t width, height, stride;
    mc_tuning tuning;
    mc_fixed jump_speed;
    bool from_soles; /**< tests rows upwards, which finds the ground sooner than reading order */
} tutorial;

/** Runs, follows slopes, jumps and falls. It uses the actor's position, speeds and remainders. */
void tutorial_tick(const tutorial *game, mc_actor *actor, mc_input input);

#endif
