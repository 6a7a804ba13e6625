/* What a report says beyond its verdicts, put into words and paths that can be shown. */
#ifndef DEMO_ANSWERS_H
#define DEMO_ANSWERS_H

#include "util.h"

typedef enum mood {
    MOOD_PLAIN,
    MOOD_GOOD,
    MOOD_DOUBTFUL,
    MOOD_BAD
} mood;

/** Where the actor's soles are after some tick of a replay. */
typedef struct waypoint {
    vec at;
    int32_t window; /**< of the leg that the tick is in; 0 outside any */
    bool leapt;     /**< it came through a link or round a side */
} waypoint;

typedef struct answer {
    char label[MC_MAX_NAME + 16], value[32]; /**< for a row of a list */
    char message[600];
    mood mood;
    bool is_note;
    mc_rect place;           /**< all zeroes for none */
    const mc_replay *replay; /**< shows it; or NULL */
    const mc_break *miss;    /**< for a break */
    const mc_leg *tightest;  /**< for a timed route */
    waypoint *path;          /**< of a break's move, or of the whole of a timed route */
    int path_count, path_capacity;
} answer;

/** They point into the report, and must not outlast it. */
typedef struct answers {
    answer *all;
    int count, capacity;
} answers;

/** `level` is the one that the report is of. `timed` says that timing was asked for. */
answers answers_read(const mc_report *report, const mc_level *level, bool timed);
void answers_release(answers *list);
/** False for a finding about the map as a whole. */
bool finding_has_place(const mc_level *level, const mc_finding *finding);
/** Writes such as "3 ticks", or "16+ ticks" for the widest window. */
void answers_spell_window(int32_t window, char *text, size_t size);

#endif
