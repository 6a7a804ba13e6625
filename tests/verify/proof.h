/* Levels for the verifier's tests and benchmark, and checks on its reports. */
#ifndef TESTS_PROOF_H
#define TESTS_PROOF_H

#include "support/scene.h"

/** Sets keys from "section.key=value" assignments that are joined by ';'. */
void settings_assign(mc_settings *settings, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/** A level of the scene's world and tuning, and more settings. The scene is destroyed. */
mc_level *level_from_scene(scene *s, const char *format, ...) __attribute__((format(printf, 2, 3)));

/** The floor of such a level is at this row, and its obstacle starts in this column. */
#define COURSE_FLOOR 300
#define COURSE_OBSTACLE 140
/** A spawn and a goal with a deadly `pit` between them, or else a wall, of this size. */
scene course(bool pit, int32_t size, int32_t width);
mc_level *level_of_course(scene *s, const char *settings);

/** Random terrain and layers, with goals, keys, doors and platforms; with `moves`, also abilities,
 *  their layers and items, links and sides that wrap. NULL if it has no floor. */
mc_level *random_level(uint64_t *seed, const mc_tuning *tuning, bool moves, int32_t width,
                       int32_t height);

/** A map that is full of ledges, slopes and blobs, most of them within a jump of another. */
mc_world *dense_world(uint64_t seed, int32_t width, int32_t height);

/** Verifies to the end, without lint, and checks every replay of the report against the level. */
mc_verifier *proved_within(mc_level *level, int64_t budget);
/** The same, with these MC_MEASURE_ bits. */
mc_verifier *measured_within(mc_level *level, int64_t budget, uint32_t measure);
#define proved(level) proved_within(level, MC_DEFAULT_BUDGET)
/** Whether the proof that there is no softlock succeeds by itself. A verifier tries it only where
 * it has looked for one in vain, which would hide most faults in it. */
bool proved_free_without_looking(const mc_level *level, int64_t budget);
/** The first finding with this code, or -1. */
int32_t finding_index(const mc_report *report, const char *code);
/** The same among the notes. */
int32_t note_index(const mc_report *report, const char *code);
/** Plays a replay from `play` to its end. */
void play_through(const mc_replay *replay, mc_level *level, mc_play *play);

#endif
