/* A program that uses the core alone, through its public headers, and prints what it computes.
 *
 * Lines that start with "pinned" are the same in every release, and are kept in pinned.txt. Those
 * that start with "today" may improve between releases, but not differ between platforms.
 *
 * C leaves open the order of a call's arguments and of an initialiser's values, so each statement
 * here draws at most one random number. */
#ifndef TESTS_BITS_H
#define TESTS_BITS_H

#include <maskcast/maskcast.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/random.h"

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

#define must(call) ((call) == MC_OK ? (void)0 : give_up(#call))
_Noreturn void give_up(const char *call);

/** Folds numbers into a hash, by value, so that their layout in memory plays no part. */
#define fold(hash, ...)                                                                            \
    fold_numbers((hash), (int64_t[]){__VA_ARGS__}, COUNT(((int64_t[]){__VA_ARGS__})))
void fold_numbers(uint64_t *hash, const int64_t *numbers, int32_t count);
void fold_bytes(uint64_t *hash, const uint8_t *bytes, size_t size);

mc_point random_point(uint64_t *seed, int32_t width, int32_t height);
/** Rolling ground with craters and floating blobs. */
mc_mask *hills(uint64_t seed, int32_t width, int32_t height);

void print_masks(void);
void print_game(void);
void print_moves(void);
void print_levels(void);

#endif
