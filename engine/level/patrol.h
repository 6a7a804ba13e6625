/* Patrols: boxes that walk to and fro and knock the actor back. */
#ifndef MC_PATROL_H
#define MC_PATROL_H

#include <maskcast/play.h>

#include "level/pose.h"

void mc__patrols_start(mc_play *play, const mc_level *level);
/** Moves every patrol. Returns MC_EVENT_KNOCKED if one hit the actor. */
uint32_t mc__patrols_tick(mc_play *play, const mc_level *level, const mc__view *view);
mc_rect mc__patrol_box(const mc_play *play, const mc_level *level, int32_t index);

#endif
