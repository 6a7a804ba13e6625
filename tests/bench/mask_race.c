#include "bench/mask_race.h"

#include "bench/race.h"

#include <math.h>

enum {
    WHOLE_RACES = 3, /* to tell two builds apart by a tenth */
    BATCH_ROUNDS = 5
};

static uint64_t run_first(void *context)
{
    entrant *e = context;
    return e->run(&e->job);
}

static uint64_t run_second(void *context)
{
    return run_first((entrant *)context + 1);
}

static void reset_first(void *context)
{
    entrant *e = context;
    if (e->reset)
        e->reset(&e->job);
}

static void reset_second(void *context)
{
    reset_first((entrant *)context + 1);
}

bool race_whole(entrant entrants[2], result *times)
{
    contender sides[] = {{.run = run_first, .reset = reset_first},
                         {.run = run_second, .reset = reset_second}};
    bool agree = true;
    *times = (result){INFINITY, INFINITY};
    for (int32_t i = 0; i < WHOLE_RACES; i++) {
        agree = race(sides, 2, entrants) && agree;
        times->ours = fmin(times->ours, sides[0].nanoseconds);
        times->theirs = fmin(times->theirs, sides[1].nanoseconds);
    }
    return agree;
}

/* Edits wear the map away, so they come in batches with a fresh map for each. One batch over and
 * over would teach the branch predictor its places. Batches are short enough for the time that it
 * takes to read the clock to matter, so that is taken off. */
result race_batches(const entrant entrants[2])
{
    double best[2][BATCHES], totals[2] = {0}, reading = INFINITY;
    for (int32_t turn = 0; turn < 2 * BATCH_ROUNDS; turn++) {
        for (int32_t batch = 0; batch < BATCHES; batch++) {
            entrant e = entrants[turn % 2];
            e.job.count /= BATCHES;
            e.job.starts += (ptrdiff_t)batch * e.job.count;
            reset_first(&e);
            double before = race_clock(), start = race_clock();
            run_first(&e);
            double time = race_clock() - start, *least = &best[turn % 2][batch];
            *least = turn < 2 ? time : fmin(*least, time);
            reading = fmin(reading, start - before);
        }
    }
    for (int32_t i = 0; i < 2 * BATCHES; i++)
        totals[i % 2] += best[i % 2][i / 2] - reading;
    return (result){totals[0], totals[1]};
}
