/* How modes, verdicts and findings are shown, alike on the map and in the panels. */
#ifndef DEMO_LEGEND_H
#define DEMO_LEGEND_H

#include "app.h"
#include "draw/colour.h"

colour mode_colour(int mode);
colour floor_colour(int kind);
colour finding_colour(const mc_finding *finding);
colour answer_colour(const answer *one);

#define WINDOW_BANDS 5

/** The windows, in ticks, that share a colour. */
typedef struct window_band {
    int32_t least;
    colour tint;
    const char *name;
} window_band;

extern const window_band window_bands[WINDOW_BANDS];
/** Grey for 0, which is no window. */
colour window_colour(int32_t window);

#endif
