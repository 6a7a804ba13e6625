/* A level being played, dug and rewound. It knows nothing of windows or keys. */
#ifndef DEMO_GAME_H
#define DEMO_GAME_H

#include "sim/brush.h"
#include "sim/crowd.h"
#include "sim/history.h"
#include "sim/sparks.h"

#define GAME_RESPAWN_TICKS 60
#define GAME_ARC_POINTS 240
/** The events with which the actor is suddenly somewhere else. */
#define GAME_LEAPS (MC_EVENT_LINKED | MC_EVENT_WRAPPED)

typedef struct game {
    mc_level *level; /**< the one that was loaded, with the digging and painting */
    marks marks;
    moment now, before; /**< `before` is the tick that was last on screen */
    history history;
    crowd crowd;
    sparks sparks;

    /* The brushwork: what the user has dug and painted, unlike the craters of grenades and
     * scripts. */
    dab *dabs; /**< oldest first; `now.dab_count` of them are in the level */
    int dab_capacity;
    int known_dabs; /**< with those that were undone, and can be redone */
    int saved_dabs; /**< so many of them are in a file */
    int built_dabs; /**< so many were there when the level was built */
    bool in_stroke; /**< the next dab belongs with the last */

    mc_replay *script; /**< what drives the actor while `now.scripted` */
    bool harmless;     /**< the script was made without regard to patrols */

    /* For whoever draws. */
    mc_rect *changed; /**< parts of the terrain, since `changed_count` was last zeroed */
    int changed_count, changed_capacity;
    uint32_t revision; /**< goes up whenever the terrain or the tuning changes */
} game;

/** Starts on `painted` from the spawn. `g` is all zeroes, or a game that this one replaces. */
void game_start(game *g, const mc_level *painted);
/** Takes over a level and its marks, which hold the first `dab_count` dabs. The actor, the clock,
 *  collected items and the crowd carry over. */
void game_continue(game *g, mc_level *level, marks m, int dab_count);
void game_close(game *g);

/** Advances everything by one tick. A script takes the place of `input`. */
void game_tick(game *g, mc_input input);
/** Undoes one tick, with its digging; false where the history ends. */
bool game_rewind(game *g);

/** Begins a new run on the terrain as it is. */
void game_respawn(game *g);
/** The nearest box for the actor around `point` that is clear of terrain; false if none is near. */
bool game_find_room(const game *g, mc_point point, mc_rect *box);
/** Puts the actor in the room nearest to `point`. */
bool game_place(game *g, mc_point point);
/** Starts the actor afresh where it is; if it no longer fits, in the nearest room or at the
 *  spawn. */
void game_refit(game *g);

/** Digs a crater, which is no part of the brushwork. */
void game_dig(game *g, mc_point centre, int32_t radius);
void game_brush(game *g, dab d);
void game_push(game *g, mc_fixed dx, mc_fixed dy);
void game_set_speed(game *g, mc_fixed x, mc_fixed y);

/** Plays a script, which is a replay file or a route, from the present state. The game frees it. */
void game_play(game *g, mc_replay *script, bool harmless);
/** Plays so many ticks of the script at once, with all else standing still. */
void game_skip(game *g, int32_t ticks);

/** Fills `path` with where the actor's soles would go: on the ground, in a full jump the way that
 *  it faces, and in the air with `input` held. Returns how many points. */
int game_arc(const game *g, mc_input input, vec path[GAME_ARC_POINTS]);

/** The middle of an actor's soles, with the part of a pixel that it has gone. */
vec actor_soles(const mc_actor *actor);
mc_rect game_actor_box(const game *g);
/** The actor's controller, its tuning and its abilities, with all that its items have granted. */
const mc_controller *game_controller(const game *g);
const mc_tuning *game_tuning(const game *g);
mc_abilities game_abilities(const game *g);
/** Whether the actor has gone through a link or round a side between `before` and `now`. */
bool game_actor_leapt(const game *g);
/** The actor that the one on screen glides from. */
const mc_actor *game_actor_before(const game *g);

#endif
