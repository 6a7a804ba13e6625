/* libmaskcast-io: image, level and replay files, from a path or from memory.
 *
 * A message names the file, the line where there is one, and the cause; the `name` of a memory
 * function serves only for that. A file is written under a temporary name and then renamed, so a
 * failed write destroys nothing. */
#ifndef MASKCAST_IO_H
#define MASKCAST_IO_H

#include <maskcast/io_image.h>
#include <maskcast/io_level.h>
#include <maskcast/io_set.h>

#endif
