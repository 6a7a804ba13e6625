#include "bench/race.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    ROUNDS = 5,
    /* A turn repeats its run for this long, so that the best has the cache to itself. */
    TURN_NANOSECONDS = 5000000
};

double race_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void take_turn(contender *c, void *context)
{
    double end = race_clock() + TURN_NANOSECONDS;
    do {
        if (c->reset)
            c->reset(context);
        double start = race_clock();
        c->answer = c->run(context);
        c->nanoseconds = fmin(c->nanoseconds, race_clock() - start);
    } while (race_clock() < end);
}

bool race(contender *contenders, int32_t count, void *context)
{
    bool agree = true;
    for (int32_t i = 0; i < count; i++)
        contenders[i].nanoseconds = INFINITY;
    for (int32_t round = 0; round < ROUNDS; round++) {
        for (int32_t i = 0; i < count; i++) {
            take_turn(contenders + i, context);
            agree = agree && contenders[i].answer == contenders[0].answer;
        }
    }
    return agree;
}

const char *race_map_path(int32_t index, char *path, size_t size)
{
    static const char *const real[RACE_MAPS] = {"hw_hogville", "hw_cave", "hw_mushrooms"};
    const char *data = getenv("MASKCAST_DATA");
    if (data && *data) {
        (void)snprintf(path, size, "%s/terrain/%s.png", data, real[index]);
    } else {
        glob_t own;
        bool found = glob(OWN_MAPS "/*.png", 0, NULL, &own) == 0;
        (void)snprintf(path, size, "%s", found ? own.gl_pathv[index % own.gl_pathc] : OWN_MAPS);
        globfree(&own);
    }
    return strrchr(path, '/') + 1;
}
