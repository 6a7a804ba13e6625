/* Putting the edits of a played level into the image that it came from. */
#ifndef DEMO_REPAINT_H
#define DEMO_REPAINT_H

#include "files/stage.h"
#include "sim/brush.h"

/** Returns the stage's image at the map's full size, with what was dug and painted in `played`
 *  drawn in the image's own colours. A role that has none gets one in `settings`.
 *  The caller frees `bytes`.
 *
 *  Where the solid rule of `settings` would then read other terrain, as `auto` may once a colour
 *  is all gone, the terrain and the background get one colour each and the rule is set to match. */
mc_pixels repaint(const stage *s, const mc_level *played, const marks *m, mc_settings *settings);

#endif
