/* How modes, verdicts and findings are shown, alike on the map and in the panels. */
#ifndef DEMO_LEGEND_H
#define DEMO_LEGEND_H

#include "app.h"
#include "draw/colour.h"

colour mode_colour(int mode);
colour floor_colour(int kind);
colour finding_colour(const mc_finding *finding);
/** False for a finding about the map as a whole. */
bool finding_has_place(const app *a, const mc_finding *finding);

#endif
