/* What the targets for editors' files share. */
#ifndef TESTS_FUZZ_EDITOR_H
#define TESTS_FUZZ_EDITOR_H

#include "fuzz/fuzz.h"

/** As fuzz_text_seed, with " for each '. */
size_t fuzz_quoted_seed(const char *text, uint8_t bytes[FUZZ_MAX_SEED]);

/** Imports a map with each value of `shapes`, and plays it. Beside it are the image a.png and the
 *  map m1_0.tmx. What follows the input's first form feed is the file `b`, for the map to name. */
void fuzz_import(const uint8_t *data, size_t size);

#endif
