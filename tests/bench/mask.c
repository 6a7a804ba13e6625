/* The mask library beside a byte-per-pixel loop, a word loop, pygame and Leptonica, and beside
 * the build of itself whose folder MASKCAST_BASELINE names.
 *
 * Usage: bench_mask [WORD]. With a word, it runs only the rows that contain it, on the three maps.
 */
#include <maskcast/io_image.h>

#include "bench/mask_job.h"
#include "bench/race.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Too many for a branch predictor to learn. */
    CALLS = 32768,
    RAY_LENGTH = 2048,
    BATCHES = 48,
    BATCH_ROUNDS = 5
};

typedef enum place {
    ANYWHERE,
    IN_AIR,
    ON_SOLID,
    FOR_CARVING, /* on solid; timed in batches */
    FOR_DRAWING, /* not wholly in solid; timed in batches */
    WHOLE_MAP
} place;

typedef struct peer {
    const char *name;
    bool (*is_here)(const job *j);
    void (*reset)(void *context);
    bool (*agrees)(const job *j);
} peer;

static bool baseline_agrees(const job *j)
{
    job other = baseline_job(j);
    return other.calls.mc_mask_hash(other.scratch) == mc_mask_hash(j->scratch);
}

static const peer bytes = {.name = "byte loop"};
static const peer pygame = {.name = "pygame", .is_here = pygame_is_here};
static const peer pygame_editing = {"pygame", pygame_is_here, bitmask_reset, bitmask_agrees};
static const peer words = {"word loop", NULL, bitmask_reset, bitmask_agrees};
static const peer baseline = {.name = "baseline", .is_here = baseline_is_here};
static const peer baseline_editing = {"baseline", baseline_is_here, ours_reset, baseline_agrees};
static const peer leptonica = {.name = "Leptonica", .is_here = leptonica_is_here};
static const peer leptonica_editing = {"Leptonica", leptonica_is_here, NULL, leptonica_agrees};

typedef struct row {
    const char *name;
    uint64_t (*ours)(void *context), (*theirs)(void *context);
    const peer *peer;
    place place;
    int32_t size; /* the width of a disc, or 0 for the box */
    mc_point step;
    int32_t limit;
} row;

/* clang-format off */
#define EDIT(name, ours, theirs, peer, place, size) \
    {name ", " #size " px", ours, theirs, &(peer), place, size, {0, 0}, 0}
#define EDITS(name, ours, theirs, peer, place) \
    EDIT(name, ours, theirs, peer, place, 32),  EDIT(name, ours, theirs, peer, place, 65), \
    EDIT(name, ours, theirs, peer, place, 128), EDIT(name, ours, theirs, peer, place, 256)
#define CIRCLES(name, ours, theirs, peer) \
    EDIT(name, ours, theirs, peer, FOR_CARVING, 33),  EDIT(name, ours, theirs, peer, FOR_CARVING, 65), \
    EDIT(name, ours, theirs, peer, FOR_CARVING, 127), EDIT(name, ours, theirs, peer, FOR_CARVING, 255)

static const row rows[] = {
    {"vertical ray, to 32 px",   ours_run,     bytes_run,      &bytes,  IN_AIR,   1,   {0, 1}, 32},
    {"vertical ray, unbounded",  ours_run,     bytes_run,      &bytes,  IN_AIR,   1,   {0, 1}, INT32_MAX},
    {"sideways ray, unbounded",  ours_run,     bytes_run,      &bytes,  IN_AIR,   1,   {1, 0}, INT32_MAX},
    {"any angle, to 2048 px",    ours_ray,     bytes_ray,      &bytes,  IN_AIR,   1,   {0, 0}, 0},
    {"box test 16x32",           ours_box,     bytes_box,      &bytes,  ANYWHERE, 0,   {0, 0}, 0},
    {"box test 16x32",           ours_box,     pygame_overlap, &pygame, ANYWHERE, 0,   {0, 0}, 0},
    {"box test 16x32",           ours_box,     ours_box,     &baseline, ANYWHERE, 0,   {0, 0}, 0},
    {"sweep vertical, 8 px",     ours_sweep,   bytes_sweep,    &bytes,  IN_AIR,   0,   {0, 1}, 8},
    {"sweep vertical, 8 px",     ours_sweep,   ours_sweep,   &baseline, IN_AIR,   0,   {0, 1}, 8},
    {"sweep sideways, 8 px",     ours_sweep,   bytes_sweep,    &bytes,  IN_AIR,   0,   {1, 0}, 8},
    {"sweep sideways, 8 px",     ours_sweep,   ours_sweep,   &baseline, IN_AIR,   0,   {1, 0}, 8},
    {"sweep vertical, unbounded", ours_sweep,  bytes_sweep,    &bytes,  IN_AIR,   0,   {0, 1}, INT32_MAX},
    {"sweep vertical, unbounded", ours_sweep,  ours_sweep,   &baseline, IN_AIR,   0,   {0, 1}, INT32_MAX},
    {"sweep sideways, unbounded", ours_sweep,  ours_sweep,   &baseline, IN_AIR,   0,   {1, 0}, INT32_MAX},
    {"sweep sideways, unbounded", ours_sweep,  bytes_sweep,    &bytes,  IN_AIR,   0,   {1, 0}, INT32_MAX},
    {"overlap 32 px, miss",      ours_overlap, pygame_overlap, &pygame, IN_AIR,   32,  {0, 0}, 0},
    {"overlap 256 px, miss",     ours_overlap, pygame_overlap, &pygame, IN_AIR,   256, {0, 0}, 0},
    {"overlap 32 px, hit",       ours_overlap, pygame_overlap, &pygame, ON_SOLID, 32,  {0, 0}, 0},
    {"overlap 256 px, hit",      ours_overlap, pygame_overlap, &pygame, ON_SOLID, 256, {0, 0}, 0},
    {"overlap area 64 px, hit",  ours_area,    pygame_area,    &pygame, ON_SOLID, 64,  {0, 0}, 0},
    EDITS("draw",              ours_draw,          loop_draw,          words,            FOR_DRAWING),
    EDITS("draw",              ours_draw,          pygame_draw,        pygame_editing,   FOR_DRAWING),
    EDITS("draw",              ours_draw,          ours_draw,          baseline_editing, FOR_DRAWING),
    EDITS("draw uncounted",    uncounted_draw,     loop_draw,          words,            FOR_DRAWING),
    EDITS("erase",             ours_erase,         loop_erase,         words,            FOR_CARVING),
    EDITS("erase",             ours_erase,         pygame_erase,       pygame_editing,   FOR_CARVING),
    EDITS("erase",             ours_erase,         ours_erase,         baseline_editing, FOR_CARVING),
    EDITS("erase uncounted",   uncounted_erase,    loop_erase,         words,            FOR_CARVING),
    EDITS("sparing",           ours_erase_sparing, loop_erase_sparing, words,            FOR_CARVING),
    EDITS("sparing",           ours_erase_sparing, ours_erase_sparing, baseline_editing, FOR_CARVING),
    EDITS("sparing uncounted", uncounted_erase_sparing, loop_erase_sparing, words,       FOR_CARVING),
    EDITS("fill",              ours_fill,          loop_fill,          words,            FOR_DRAWING),
    EDITS("fill",              ours_fill,          ours_fill,          baseline_editing, FOR_DRAWING),
    EDITS("fill uncounted",    uncounted_fill,     loop_fill,          words,            FOR_DRAWING),
    CIRCLES("circle",          ours_carve,         loop_erase,         words),
    CIRCLES("circle",          ours_carve,         pygame_erase,       pygame_editing),
    CIRCLES("circle",          ours_carve,         ours_carve,         baseline_editing),
    CIRCLES("circle sparing",  ours_carve_sparing, loop_erase_sparing, words),
    CIRCLES("circle sparing",  ours_carve_sparing, ours_carve_sparing, baseline_editing),
    {"connected regions",        ours_regions, leptonica_regions, &leptonica,        WHOLE_MAP, 0, {0, 0}, 0},
    {"dilate 16x32",             ours_dilate,  leptonica_dilate, &leptonica_editing, WHOLE_MAP, 0, {0, 0}, 0},
};
/* clang-format on */

enum {
    ROWS = sizeof rows / sizeof rows[0]
};

/* Nanoseconds a call; zeroes for a row that was not run. */
typedef struct result {
    double ours, theirs;
} result;

static void require(bool condition, const char *problem)
{
    if (condition)
        return;
    (void)fprintf(stderr, "bench_mask: %s\n", problem);
    exit(EXIT_FAILURE);
}

static mc_mask *blank_mask(int32_t w, int32_t h)
{
    mc_mask *mask;
    mc_status status = mc_mask_create(w, h, NULL, &mask);
    require(status == MC_OK, mc_status_text(status));
    return mask;
}

static mc_mask *make_sprite(int32_t size)
{
    mc_mask *sprite = blank_mask(size ? size : BOX_W, size ? size : BOX_H);
    if (size == 0)
        mc_mask_invert(sprite);
    /* An even width has four middle pixels. */
    for (int32_t i = 0; size && i < 4; i++)
        mc_mask_fill_circle(sprite, (size - i % 2) / 2, (size - i / 2) / 2, (size - 1) / 2, NULL);
    return sprite;
}

/* The end of a ray in a random direction, cut short at the map's edge. */
static mc_point random_end(uint64_t *seed, const job *j, mc_point from)
{
    double angle = random_between(seed, 0, 628318) / 1e5, dx = cos(angle), dy = sin(angle);
    double length = fmin(RAY_LENGTH, fmin((dx < 0 ? from.x : j->w - 1 - from.x) / fabs(dx),
                                          (dy < 0 ? from.y : j->h - 1 - from.y) / fabs(dy)));
    return (mc_point){from.x + (int32_t)(dx * length), from.y + (int32_t)(dy * length)};
}

static bool is_edit(const row *r)
{
    return r->place == FOR_CARVING || r->place == FOR_DRAWING;
}

static bool suits(const job *j, place kind, mc_point at)
{
    if (kind == FOR_DRAWING)
        return mc_mask_overlap_area(j->mask, j->sprite, at.x, at.y) < mc_mask_count(j->sprite);
    return kind == ANYWHERE || kind == WHOLE_MAP ||
           mc_mask_overlaps(j->mask, j->sprite, at.x, at.y) != (kind == IN_AIR);
}

/* A batch of edits covers an eighth of the map, so most of them meet it as it was painted. */
static int32_t count_calls(const job *j, const row *r)
{
    if (!is_edit(r))
        return r->place == WHOLE_MAP ? 1 : CALLS;
    int32_t batch = 1 + j->w * j->h / (8 * r->size * r->size);
    return BATCHES * (batch < CALLS / BATCHES ? batch : CALLS / BATCHES);
}

/* False if the map has too few places of the kind that the row asks for. */
static bool choose_calls(job *j, const row *r)
{
    uint64_t seed = 1;
    int32_t w = mc_mask_width(j->sprite), h = mc_mask_height(j->sprite), found = 0;
    j->count = count_calls(j, r);
    for (int32_t tries = 0; found < j->count && tries < 100 * CALLS && w <= j->w && h <= j->h;
         tries++) {
        mc_point at = {random_between(&seed, 0, j->w - w), 0};
        at.y = random_between(&seed, 0, j->h - h);
        if (suits(j, r->place, at)) {
            j->ends[found] = random_end(&seed, j, at);
            j->starts[found++] = at;
        }
    }
    return found == j->count;
}

/* Each contender has a job of its own, since the baseline's has other masks. */
typedef struct entrant {
    contender contender;
    job job;
} entrant;

static uint64_t run_first(void *context)
{
    entrant *e = context;
    return e->contender.run(&e->job);
}

static uint64_t run_second(void *context)
{
    return run_first((entrant *)context + 1);
}

static void reset_first(void *context)
{
    entrant *e = context;
    if (e->contender.reset)
        e->contender.reset(&e->job);
}

static void reset_second(void *context)
{
    reset_first((entrant *)context + 1);
}

static bool race_whole(entrant entrants[2], result *times)
{
    contender sides[] = {{.run = run_first, .reset = reset_first},
                         {.run = run_second, .reset = reset_second}};
    bool agree = race(sides, 2, entrants);
    *times = (result){sides[0].nanoseconds, sides[1].nanoseconds};
    return agree;
}

/* Edits wear the map away, so they come in batches with a fresh map for each. One batch over and
 * over would teach the branch predictor its places. Batches are short enough for the time that it
 * takes to read the clock to matter, so that is taken off. */
static result race_batches(const entrant entrants[2])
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

static result run_row(job *j, const row *r)
{
    result times = {0};
    j->sprite = make_sprite(r->size);
    j->size = r->size;
    j->step = r->step;
    j->limit = r->limit;
    peers_take_sprite(j);
    if ((!r->peer->is_here || r->peer->is_here(j)) && choose_calls(j, r)) {
        entrant entrants[] = {{{.run = r->ours, .reset = r->peer->agrees ? ours_reset : NULL}, *j},
                              {{.run = r->theirs, .reset = r->peer->reset},
                               r->peer->is_here == baseline_is_here ? baseline_job(j) : *j}};
        bool agree = true;
        if (is_edit(r))
            times = race_batches(entrants);
        else
            agree = race_whole(entrants, &times);
        if (!agree || (r->peer->agrees && !r->peer->agrees(j))) {
            (void)fprintf(stderr, "bench_mask: %s: %s gives another answer\n", r->name,
                          r->peer->name);
            exit(EXIT_FAILURE);
        }
        times = (result){times.ours / j->count, times.theirs / j->count};
    }
    mc_mask_destroy(j->sprite);
    return times;
}

/* A plate for every 128 px square, so that about half of the small craters meet one. */
static mc_mask *make_steel(int32_t w, int32_t h)
{
    uint64_t seed = 2;
    mc_mask *steel = blank_mask(w, h);
    for (int32_t i = 0; i < w * h / (128 * 128); i++) {
        int32_t x = random_between(&seed, 0, w), y = random_between(&seed, 0, h);
        mc_mask_fill_rect(steel, (mc_rect){x, y, 64, 16}, NULL);
    }
    return steel;
}

#define LINKED(name) .name = (name),

static void run_map(const char *name, mc_mask *mask, const char *word, result results[ROWS])
{
    job j = {.w = mc_mask_width(mask),
             .h = mc_mask_height(mask),
             .calls = {MASK_CALLS(LINKED)},
             .mask = mask};
    printf("%s, %dx%d, in %.3f bits a pixel\n", name, j.w, j.h,
           8.0 * (double)mc_mask_memory_size(mask) / j.w / j.h);
    /* A stride that is a power of two would put a whole column in one set of the cache. */
    j.pitch = j.w + 64;
    j.bytes = malloc(j.pitch * j.h);
    j.starts = malloc(CALLS * sizeof *j.starts);
    j.ends = malloc(CALLS * sizeof *j.ends);
    require(j.bytes && j.starts && j.ends, "out of memory");
    j.scratch = blank_mask(j.w, j.h);
    j.steel = make_steel(j.w, j.h);
    mc_mask_read_bytes(mask, (mc_rect){0, 0, j.w, j.h}, j.bytes, j.pitch, 1, 0);
    peers_open(&j);
    for (int32_t i = 0; i < ROWS; i++)
        if (strstr(rows[i].name, word))
            results[i] = run_row(&j, rows + i);
    peers_close(&j);
    mc_mask_destroy(j.scratch);
    mc_mask_destroy(j.steel);
    free(j.bytes);
    free(j.starts);
    free(j.ends);
}

static mc_mask *tile_ten_times(const mc_mask *mask)
{
    int32_t w = mc_mask_width(mask), h = mc_mask_height(mask);
    mc_mask *tiled = blank_mask(5 * w, 2 * h);
    for (int32_t i = 0; i < 10; i++)
        mc_mask_draw(tiled, mask, i % 5 * w, i / 5 * h, NULL);
    return tiled;
}

static void print_row(int32_t index, result results[RACE_MAPS + 1][ROWS])
{
    double ours = 0, theirs = 0;
    int32_t maps = 0;
    printf("%-25s %-9s", rows[index].name, rows[index].peer->name);
    for (int32_t map = 0; map < RACE_MAPS; map++) {
        result r = results[map][index];
        if (r.ours == 0) {
            printf(" %6s", "-");
            continue;
        }
        printf(" %6.2f", r.theirs / r.ours);
        ours += log(r.ours);
        theirs += log(r.theirs);
        maps++;
    }
    result first = results[0][index], tiled = results[RACE_MAPS][index];
    if (maps == 0)
        printf("  skipped: the peer is not installed, or no map has room");
    else
        printf(" %6.2f %9.1f %10.1f", exp((theirs - ours) / maps), exp(ours / maps),
               exp(theirs / maps));
    if (first.ours > 0 && tiled.ours > 0)
        printf(" %7.1f %6.2f", tiled.ours / first.ours, tiled.theirs / tiled.ours);
    printf("\n");
}

int main(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    result results[RACE_MAPS + 1][ROWS] = {0};
    for (int32_t map = 0; map < RACE_MAPS; map++) {
        char path[4096];
        const char *name = race_map_path(map, path, sizeof path);
        mc_mask *mask;
        mc_error error;
        require(mc_mask_load(path, NULL, NULL, &mask, &error) == MC_OK, error.message);
        printf("map %d: ", map + 1);
        run_map(name, mask, word, results[map]);
        if (map == 0 && argc == 1) {
            mc_mask *tiled = tile_ten_times(mask);
            run_map("       tiled ten times", tiled, word, results[RACE_MAPS]);
            mc_mask_destroy(tiled);
        }
        mc_mask_destroy(mask);
    }
    printf("\n%35s %-27s %20s %14s\n", "", " times as fast as the peer", "mean ns a call",
           "map 1 tiled");
    printf("%-25s %-9s %6s %6s %6s %6s %9s %10s %7s %6s\n", "work", "peer", "map 1", "map 2",
           "map 3", "mean", "maskcast", "peer", "growth", "ratio");
    for (int32_t i = 0; i < ROWS; i++)
        if (strstr(rows[i].name, word))
            print_row(i, results);
    return EXIT_SUCCESS;
}
