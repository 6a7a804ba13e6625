/* A level's solid pixels as a small drawing, so that a map that was read inside out is noticed. */
#ifndef TOOLS_PREVIEW_H
#define TOOLS_PREVIEW_H

#include <maskcast/level.h>

/** Indented lines that fit the terminal of standard output, for the caller to free: the drawing,
 *  and then what was taken as solid and how to swap it. `brief` halves the drawing. */
char *preview_draw(const mc_level *level, bool brief);

#endif
