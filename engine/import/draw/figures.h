/* Drawing boxes, ellipses, polygons and lines, wherever a transform puts them. */
#ifndef MC_IMPORT_FIGURES_H
#define MC_IMPORT_FIGURES_H

#include "import/scene.h"

/* In both, `place` follows the figure's own. */

/** It has no area for a point, or for a level or upright line. */
mc_rect mc__figure_bounds(const mc__figure *figure, mc__transform place);
/** A figure that is thinner than a pixel is drawn as a line, and a point not at all. */
void mc__draw_figure(mc__job *job, mc_mask *mask, const mc__figure *figure, mc__transform place);

mc_rect mc__at_least_a_pixel(mc_rect rect);
/** The part of `rect` that is in the mask. Drawing it is charged to the job, at `cost` a pixel. */
mc_rect mc__charge_rect(mc__job *job, const mc_mask *mask, mc_rect rect, double cost);

#endif
