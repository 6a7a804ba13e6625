/* The opaque pixels of tiles' images, which are read only when they are needed. */
#ifndef MC_IMPORT_PICTURES_H
#define MC_IMPORT_PICTURES_H

#include "import/scene.h"

/** The rectangle around a tile's opaque pixels, where `place` puts them. */
mc_rect mc__picture_bounds(mc__job *job, const mc__tile *tile, mc__transform place);
/** Each pixel of the mask takes the one of the picture that is under its centre. */
void mc__draw_picture(mc__job *job, mc_mask *mask, const mc__tile *tile, mc__transform place);

#endif
