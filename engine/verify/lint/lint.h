/* Flaws in the shape of a level's terrain. */
#ifndef MC_LINT_H
#define MC_LINT_H

#include "level/findings.h"

/** Appends specks, pinholes, diagonal joins and tight gaps, grouped. */
mc_status mc__lint(const mc_level *level, mc__findings *findings);

#endif
