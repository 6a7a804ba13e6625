/* mc_fixed numbers as text, without the locale that strtod and printf obey. */
#ifndef MC_FIXED_H
#define MC_FIXED_H

#include <maskcast/base.h>

/** Reads a decimal such as "-2.5" at `*text` and moves past it. False for no number or one past
 *  32767. */
bool mc__fixed_parse(const char **text, mc_fixed *value);

/** Writes the shortest decimal that reads back as `value`, and returns `text`. */
#define MC_FIXED_TEXT 16
const char *mc__fixed_format(mc_fixed value, char text[MC_FIXED_TEXT]);

#endif
