/* A quest: the verification of a game's own code. It wanders until every target is found or nothing
 * new turns up, and then shortens the routes and plays each once more. */
#ifndef MC_QUEST_H
#define MC_QUEST_H

#include "verify/game/model.h"
#include "verify/report/report.h"
#include "verify/search/outings.h"

typedef struct mc__quest mc__quest;

/** `game` is NULL for the task's level with its own actor and patrols. NULL without memory. */
mc__quest *mc__quest_create(mc__task *task, const mc_game *game, const mc_verify_options *options);
void mc__quest_destroy(mc__quest *quest);

/** Between these two the quest has the game to itself; the second puts back what the first
 *  found. */
void mc__quest_borrow_game(mc__quest *quest);
void mc__quest_return_game(mc__quest *quest);

/** The first piece of the work, which also plays the offered replays. */
void mc__quest_begin(mc__quest *quest, mc_replay *const *offered, int32_t count);
/** Does a piece of the work, and sets `*done` once the report is filled in. When `stopped`, it
 *  looks no further. */
mc_status mc__quest_advance(mc__quest *quest, mc_report *report, bool stopped, bool *done);

#endif
