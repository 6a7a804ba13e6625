/* The mask library beside a byte-per-pixel loop, a word loop, pygame and Leptonica, and beside
 * the build of itself whose folder MASKCAST_BASELINE names.
 *
 * Usage: bench_mask [WORD]. With a word, it runs only the rows that contain it, on the three
 * maps. */
#include <maskcast/io_image.h>

#include "bench/mask_race.h"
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
    SIZES = 4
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

/* A row at each of several sizes. */
typedef struct edit {
    const char *name;
    uint64_t (*ours)(void *context), (*theirs)(void *context);
    const peer *peer;
    place place;
    const int32_t *sizes;
} edit;

/* A circle's width is odd. */
static const int32_t sizes[SIZES] = {32, 65, 128, 256}, odd_sizes[SIZES] = {33, 65, 127, 255};

/* clang-format off */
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
    {"sweep sideways, unbounded", ours_sweep,  bytes_sweep,    &bytes,  IN_AIR,   0,   {1, 0}, INT32_MAX},
    {"overlap 32 px, miss",      ours_overlap, pygame_overlap, &pygame, IN_AIR,   32,  {0, 0}, 0},
    {"overlap 256 px, miss",     ours_overlap, pygame_overlap, &pygame, IN_AIR,   256, {0, 0}, 0},
    {"overlap 32 px, hit",       ours_overlap, pygame_overlap, &pygame, ON_SOLID, 32,  {0, 0}, 0},
    {"overlap 256 px, hit",      ours_overlap, pygame_overlap, &pygame, ON_SOLID, 256, {0, 0}, 0},
    {"overlap area 64 px, hit",  ours_area,    pygame_area,    &pygame, ON_SOLID, 64,  {0, 0}, 0},
    {"carve radius 32, circle",  ours_carve,   pygame_erase,   &pygame_editing, FOR_CARVING, 65, {0, 0}, 0},
    {"carve radius 32, sprite",  ours_erase,   pygame_erase,   &pygame_editing, FOR_CARVING, 65, {0, 0}, 0},
    {"connected regions",        ours_regions, leptonica_regions, &leptonica,        WHOLE_MAP, 0, {0, 0}, 0},
    {"dilate 16x32",             ours_dilate,  leptonica_dilate, &leptonica_editing, WHOLE_MAP, 0, {0, 0}, 0},
};

static const edit edits[] = {
    {"draw",                      ours_draw,               loop_draw,          &words,            FOR_DRAWING, sizes},
    {"draw",                      ours_draw,               pygame_draw,        &pygame_editing,   FOR_DRAWING, sizes},
    {"draw",                      ours_draw,               ours_draw,          &baseline_editing, FOR_DRAWING, sizes},
    {"draw, uncounted",           uncounted_draw,          loop_draw,          &words,            FOR_DRAWING, sizes},
    {"erase",                     ours_erase,              loop_erase,         &words,            FOR_CARVING, sizes},
    {"erase",                     ours_erase,              pygame_erase,       &pygame_editing,   FOR_CARVING, sizes},
    {"erase",                     ours_erase,              ours_erase,         &baseline_editing, FOR_CARVING, sizes},
    {"erase, uncounted",          uncounted_erase,         loop_erase,         &words,            FOR_CARVING, sizes},
    {"erase sparing",             ours_erase_sparing,      loop_erase_sparing, &words,            FOR_CARVING, sizes},
    {"erase sparing",             ours_erase_sparing,      ours_erase_sparing, &baseline_editing, FOR_CARVING, sizes},
    {"erase sparing, uncounted",  uncounted_erase_sparing, loop_erase_sparing, &words,            FOR_CARVING, sizes},
    {"fill",                      ours_fill,               loop_fill,          &words,            FOR_DRAWING, sizes},
    {"fill",                      ours_fill,               ours_fill,          &baseline_editing, FOR_DRAWING, sizes},
    {"fill, uncounted",           uncounted_fill,          loop_fill,          &words,            FOR_DRAWING, sizes},
    {"circle",                    ours_carve,              loop_erase,         &words,            FOR_CARVING, odd_sizes},
    {"circle",                    ours_carve,              pygame_erase,       &pygame_editing,   FOR_CARVING, odd_sizes},
    {"circle",                    ours_carve,              ours_carve,         &baseline_editing, FOR_CARVING, odd_sizes},
    {"circle sparing",            ours_carve_sparing,      loop_erase_sparing, &words,            FOR_CARVING, odd_sizes},
    {"circle sparing",            ours_carve_sparing,      ours_carve_sparing, &baseline_editing, FOR_CARVING, odd_sizes},
};
/* clang-format on */

enum {
    ROWS = sizeof rows / sizeof rows[0],
    EDITS = sizeof edits / sizeof edits[0],
    /* Results for a call, or zeroes if it was not run: the rows, and then each edit's sizes. */
    RESULTS = ROWS + EDITS * SIZES
};

static row row_at(int32_t index)
{
    if (index < ROWS)
        return rows[index];
    const edit *e = &edits[(index - ROWS) / SIZES];
    return (row){e->name, e->ours,  e->theirs,
                 e->peer, e->place, .size = e->sizes[(index - ROWS) % SIZES]};
}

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

static result run_row(job *j, const row *r)
{
    result times = {0};
    j->sprite = make_sprite(r->size);
    j->size = r->size;
    j->step = r->step;
    j->limit = r->limit;
    peers_take_sprite(j);
    if ((!r->peer->is_here || r->peer->is_here(j)) && choose_calls(j, r)) {
        bool is_baseline = r->peer == &baseline || r->peer == &baseline_editing;
        entrant entrants[] = {{r->ours, r->peer->agrees ? ours_reset : NULL, *j},
                              {r->theirs, r->peer->reset, is_baseline ? baseline_job(j) : *j}};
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

static void run_map(const char *name, mc_mask *mask, const char *word, result *results,
                    int32_t count)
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
    for (int32_t i = 0; i < count; i++) {
        row r = row_at(i);
        if (strstr(r.name, word))
            results[i] = run_row(&j, &r);
    }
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

/* The geometric mean over the maps that were run; zeroes if none was. */
static result mean_result(int32_t index, result results[RACE_MAPS + 1][RESULTS])
{
    result logs = {0};
    int32_t maps = 0;
    for (int32_t map = 0; map < RACE_MAPS; map++) {
        result r = results[map][index];
        if (r.ours > 0) {
            logs = (result){logs.ours + log(r.ours), logs.theirs + log(r.theirs)};
            maps++;
        }
    }
    return maps ? (result){exp(logs.ours / maps), exp(logs.theirs / maps)} : logs;
}

static const char skipped[] = "  skipped: the peer is not here, or no map has room";

static void print_row(int32_t index, result results[RACE_MAPS + 1][RESULTS])
{
    printf("%-25s %-9s", rows[index].name, rows[index].peer->name);
    for (int32_t map = 0; map < RACE_MAPS; map++) {
        result r = results[map][index];
        if (r.ours > 0)
            printf(" %6.2f", r.theirs / r.ours);
        else
            printf(" %6s", "-");
    }
    result mean = mean_result(index, results);
    result first = results[0][index], tiled = results[RACE_MAPS][index];
    if (mean.ours > 0)
        printf(" %6.2f %9.1f %10.1f", mean.theirs / mean.ours, mean.ours, mean.theirs);
    else
        printf("%s", skipped);
    if (first.ours > 0 && tiled.ours > 0)
        printf(" %7.1f %6.2f", tiled.ours / first.ours, tiled.theirs / tiled.ours);
    printf("\n");
}

static void print_edits(const char *word, result results[RACE_MAPS + 1][RESULTS])
{
    printf("\n%35s times as fast as the peer, and maskcast's mean ns a call\n", "");
    printf("%-25s %-9s", "edit", "peer");
    for (int32_t size = 0; size < SIZES; size++)
        printf(" %10d px", sizes[size]);
    for (int32_t i = 0; i < EDITS; i++) {
        if (!strstr(edits[i].name, word))
            continue;
        printf("\n%-25s %-9s", edits[i].name, edits[i].peer->name);
        for (int32_t size = 0; size < SIZES; size++) {
            result mean = mean_result(ROWS + i * SIZES + size, results);
            if (mean.ours == 0) {
                printf("%s", skipped);
                break;
            }
            printf(" %7.2f %5.0f", mean.theirs / mean.ours, mean.ours);
        }
    }
    printf("\n");
}

int main(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    result results[RACE_MAPS + 1][RESULTS] = {0};
    for (int32_t map = 0; map < RACE_MAPS; map++) {
        char path[4096];
        const char *name = race_map_path(map, path, sizeof path);
        mc_mask *mask;
        mc_error error;
        require(mc_mask_load(path, NULL, NULL, &mask, &error) == MC_OK, error.message);
        printf("map %d: ", map + 1);
        run_map(name, mask, word, results[map], RESULTS);
        if (map == 0 && argc == 1) {
            mc_mask *tiled = tile_ten_times(mask);
            run_map("       tiled ten times", tiled, word, results[RACE_MAPS], ROWS);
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
    print_edits(word, results);
    return EXIT_SUCCESS;
}
