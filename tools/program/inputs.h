/* No output replaces an input of the same run. A program lists its inputs in a file_table before it
 * writes anything, and then asks about each output. */
#ifndef PROGRAM_INPUTS_H
#define PROGRAM_INPUTS_H

#include "program/file_table.h"
#include "program/level_options.h"

/** Adds the level files that `settings` came from, and the art that they name. */
void inputs_add_settings(file_table *inputs, const mc_settings *settings);
/** Adds a map with its level files and art, and any tilesets and the like that it names. */
void inputs_add_map(file_table *inputs, const level_options *options, const char *map);

/** Whether writing `output` leaves every input as it is. `error`, which may be NULL, says if
 *  not. */
bool inputs_allow(const file_table *inputs, const char *output, mc_error *error);

#endif
