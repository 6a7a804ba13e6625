/* Sorting pixels into a mask beside a per-pixel loop, and one frame of rollback beside copying the
 * whole terrain. */
#include <maskcast/io.h>
#include <maskcast/maskcast.h>

#include <stdio.h>
#include <stdlib.h>

#include "bench/race.h"
#include "support/random.h"

enum {
    FRAMES = 50,
    CRATER_RADIUS = 32
};

typedef struct job {
    const mc_pixels *pixels;
    mc_settings *settings;
    uint8_t *bytes; /* one a pixel */
    mc_level *level;
    mc_play play;
    mc_mask *spare;
    size_t snapshot_size;
    uint8_t snapshot[1 << 20];
} job;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static uint64_t sort_into_mask(void *context)
{
    job *work = context;
    mc_mask *mask;
    require(mc_mask_from_pixels(work->pixels, work->settings, NULL, &mask, NULL) == MC_OK, "mask");
    uint64_t count = mc_mask_count(mask);
    mc_mask_destroy(mask);
    return count;
}

/* The rule `dark`, on RGBA. */
static uint64_t sort_into_bytes(void *context)
{
    const job *work = context;
    const uint8_t *restrict pixel = work->pixels->bytes;
    uint8_t *restrict bytes = work->bytes;
    uint32_t count = 0;
    for (int32_t i = 0, end = work->pixels->width * work->pixels->height; i < end;
         i++, pixel += 4) {
        bytes[i] = (pixel[3] >= 128) & (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] < 128000);
        count += bytes[i];
    }
    return count;
}

static uint64_t roll_back_by_snapshot(void *context)
{
    job *work = context;
    uint64_t first = mc_play_hash(&work->play, work->level), same = 0;
    for (int32_t i = 0; i < FRAMES; i++) {
        require(mc_snapshot_encode(&work->play, work->level, work->snapshot, sizeof work->snapshot,
                                   &work->snapshot_size) == MC_OK,
                "write");
        require(mc_snapshot_decode(&work->play, work->level, work->snapshot, work->snapshot_size,
                                   NULL) == MC_OK,
                "read");
        same += mc_play_hash(&work->play, work->level) == first;
    }
    return same;
}

static uint64_t roll_back_by_copy(void *context)
{
    job *work = context;
    mc_mask *terrain = work->spare, *saved;
    require(mc_mask_copy(terrain, NULL, &saved) == MC_OK, "copy");
    uint64_t first = mc_mask_hash(terrain), same = 0;
    for (int32_t i = 0; i < FRAMES; i++) {
        mc_mask_assign(saved, terrain);
        mc_mask_assign(terrain, saved);
        same += mc_mask_hash(terrain) == first;
    }
    mc_mask_destroy(saved);
    return same;
}

static void measure_sorting(job *work, const mc_pixels *pixels)
{
    mc_pixels rgba = {.stride = (ptrdiff_t)pixels->width * 4,
                      .width = pixels->width,
                      .height = pixels->height,
                      .channels = 4};
    uint8_t *bytes = malloc(rgba.stride * rgba.height);
    work->bytes = malloc((size_t)rgba.width * rgba.height);
    require(bytes && work->bytes, "memory");
    for (int32_t y = 0; y < rgba.height; y++)
        mc_pixels_read_rgba(pixels, 0, y, rgba.width, bytes + y * rgba.stride);
    rgba.bytes = bytes;
    work->pixels = &rgba;
    contender racers[] = {{.name = "maskcast", .run = sort_into_mask},
                          {.name = "byte loop", .run = sort_into_bytes}};
    require(race(racers, 2, work), "the same pixels");
    printf("  RGBA to a mask by `dark`: %.2f ms, %.1fx a byte-per-pixel loop\n",
           racers[0].nanoseconds / 1e6, racers[1].nanoseconds / racers[0].nanoseconds);
    work->pixels = NULL;
    free(work->bytes);
    free(bytes);
}

static void measure_rollback(job *work)
{
    mc_world *world = mc_level_edit_world(work->level);
    mc_rect map = mc_world_map_rect(world);
    uint64_t seed = 1;
    mc_play_start(&work->play, work->level);
    require(mc_mask_copy(mc_world_layer(world, MC_SOLID), NULL, &work->spare) == MC_OK, "copy");
    for (int32_t craters = 0, dug = 0; craters <= 100; craters = craters ? craters * 10 : 10) {
        for (int32_t tries = 0; dug < craters && tries < 100000; tries++) {
            int32_t x = random_between(&seed, 0, map.w), y = random_between(&seed, 0, map.h);
            dug += mc_world_dig(world, x, y, CRATER_RADIUS, NULL) > 0;
        }
        contender racers[] = {{.name = "snapshot", .run = roll_back_by_snapshot},
                              {.name = "whole copy", .run = roll_back_by_copy}};
        require(race(racers, 2, work), "the same state after each frame");
        printf(
            "  save, restore and hash with %3d craters: %6zu bytes, %7.2f us, %.1fx whole masks\n",
            (int)dug, work->snapshot_size, racers[0].nanoseconds / FRAMES / 1e3,
            racers[1].nanoseconds / racers[0].nanoseconds);
    }
    mc_mask_destroy(work->spare);
}

int main(void)
{
    static job work;
    require(mc_settings_create(NULL, &work.settings) == MC_OK &&
                mc_settings_assign(work.settings, "image.solid=dark", NULL) == MC_OK,
            "settings");
    for (int32_t i = 0; i < RACE_MAPS; i++) {
        char path[4096];
        mc_image *image;
        mc_error error;
        printf("%s\n", race_map_path(i, path, sizeof path));
        require(mc_image_load(path, NULL, &image, &error) == MC_OK &&
                    mc_level_create(mc_image_pixels(image), NULL, NULL, &work.level, &error) ==
                        MC_OK,
                error.message);
        measure_sorting(&work, mc_image_pixels(image));
        measure_rollback(&work);
        mc_level_destroy(work.level);
        mc_image_destroy(image);
    }
    mc_settings_destroy(work.settings);
    return 0;
}
