/* What the programs need to know of a level, and read from its settings. */
#ifndef TOOLS_LEVEL_FACTS_H
#define TOOLS_LEVEL_FACTS_H

#include <maskcast/replay.h>

/** The version of the movement rules that the level is played under. */
int32_t level_rules(const mc_level *level);
/** Whether an actor that leaves by one side comes in by the other. */
bool level_wraps(const mc_level *level);
/** What an item grants, such as "air_jumps=1"; NULL for nothing. It lasts until the level is
 *  tuned. */
const char *level_item_grants(const mc_level *level, const mc_object *item);
/** Lists where a platform is at each corner of its path, and returns how many. The first is
 *  its start, and so is the last of a loop. */
int32_t level_platform_path(const mc_level *level, int32_t platform,
                            mc_rect corners[MC_MAX_POINTS + 2]);

/** Whether the replay names a version of the rules that is not the level's. */
bool replay_has_other_rules(const mc_replay *replay, const mc_level *level);
/** Whether the map has to be read again for it, with other settings or rules. */
bool replay_needs_own_level(const mc_replay *replay, const mc_level *level);

/** For a new level file: sets `rules` to the newest, unless the settings give a version. */
void settings_ask_for_newest_rules(mc_settings *settings);

#endif
