/* What the fuzz targets share. Each target defines the first two functions. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <maskcast/io.h>
#include <maskcast/maskcast.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FUZZ_MAX_SEED 16384

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
/** Writes the valid input `index` and returns its length; 0 past the last. */
size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED]);

/** How many inputs the reader has taken, which shows that a target gets past the checksums. */
extern int64_t fuzz_accepted;

#define require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/** Refuses large blocks, which keeps runs short and tries the paths for a lack of memory. */
extern const mc_allocator fuzz_allocator;

/** A copy of exactly `size` bytes, to free. */
uint8_t *fuzz_copy(const uint8_t *data, size_t size);
size_t fuzz_text_seed(const char *text, uint8_t bytes[FUZZ_MAX_SEED]);

/** Decodes an image file, and builds its level. */
void fuzz_image(const uint8_t *file, size_t size);

/** A small map with every kind of colour, and a level file for it with every key. */
const mc_pixels *fuzz_picture(void);
extern const char fuzz_level_file[];
/** The settings of that file, to destroy. */
mc_settings *fuzz_settings(void);

/** Plays seeded inputs, and requires that the state it ends in can be saved and restored. */
void fuzz_play(mc_play *play, mc_level *level, int32_t ticks, uint64_t seed);

#endif
