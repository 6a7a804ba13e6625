/* Changing a sketch where the verifier finds fault with it. Each call returns how many changes it
 * made. */
#ifndef GENERATE_MEND_H
#define GENERATE_MEND_H

#include "generate/sketch.h"

#include <maskcast/verify.h>

/** Stray pixels and tight gaps. */
int32_t mend_shapes(sketch *s, const mc_report *report);
/** A goal out of reach; failing that, traps and gems out of reach. */
int32_t mend_routes(sketch *s, const mc_level *level, const mc_report *report);

#endif
