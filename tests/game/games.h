/* Games for the tests and the benchmark, each seen by the verifier only as an mc_game. */
#ifndef TESTS_GAMES_H
#define TESTS_GAMES_H

#include "support/scene.h"

/** A game, and its level if it has one. */
typedef struct test_game {
    mc_game game;
    mc_level *level;
} test_game;

void test_game_destroy(test_game *t);
/** A level with these assignments. It takes over the scene. */
#define level_of(s, ...) level_from_lines(s, (const char *const[]){__VA_ARGS__, NULL})
mc_level *level_from_lines(scene s, const char *const *lines);

/** maskcast's own tick, patrols and all. It takes over `level`. */
test_game actor_game(mc_level *level);
/** The same, with a pit this wide between the spawn and the goal. */
test_game pit_game(int32_t width);
/** The widest such pit, by the verifier's proofs. */
int32_t widest_pit(void);

/* A `sealed` game has a wall that leaves no way to win. */

/** No jump, but a button that flips gravity, among spikes and a moving saw. It has no level, and
 *  keeps its state in globals. */
test_game flip_game(bool sealed);
/** A rope to swing on across a chasm, in floats, on a level's world and the top three buttons. */
test_game rope_game(bool sealed);
/** Crates to push onto plates, which opens the way out. It has no level. */
test_game crate_game(bool sealed);

/** Verifies a game to the end. `budget` is 0 for the default. */
mc_verifier *quest(const test_game *t, uint64_t seed, int64_t budget);
/** Whether a replay, played from the game's present state, does as it expects. */
bool replay_holds(const test_game *t, const mc_replay *replay);

#endif
