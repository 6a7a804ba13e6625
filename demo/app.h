/* The demo's state: what is open, what is shown, and what can be done to it. Input calls these
 * functions and drawing reads this state; neither knows of the other. */
#ifndef DEMO_APP_H
#define DEMO_APP_H

#include "draw/camera.h"
#include "files/stage.h"
#include "options.h"
#include "program/inputs.h"
#include "sim/answers.h"
#include "sim/game.h"
#include "sim/proof.h"
#include "sim/tuner.h"

#define MAX_BUTTONS 128

typedef struct app app;

typedef enum tool {
    TOOL_MOVE,
    TOOL_DIG,
    TOOL_PAINT,
    TOOL_GRENADE
} tool;

/** The kinds of change that are made in the demo, and that are not to be lost. */
enum {
    WORK_BRUSH = 1,
    WORK_TUNING = 2,
    WORK_ALL = WORK_BRUSH | WORK_TUNING
};

/** A part of the interface that takes clicks. Drawing lays them out, and input looks them up. */
typedef struct button {
    SDL_FRect rect;
    void (*action)(app *a, int argument); /**< NULL for a panel, which only swallows them */
    int argument;
} button;

/** What is to be played as soon as the proof has it. */
typedef enum wish {
    WISH_NONE,
    WISH_GOAL,
    WISH_BREAK
} wish;

/** The live proof (V), and the routes that are played from it (G, B and H). */
typedef struct guide {
    bool on;
    bool timed; /**< it measures the timing too */
    proof *running, *shown;
    proof_scope scope; /**< of `running` */
    proof *early;      /**< the quick proof of the level as it is, while the full one runs */
    uint32_t revision; /**< the game's revision that the newest proof is for */
    float wait;        /**< seconds until the next proof starts */
    bool stale;        /**< `shown` is of an earlier level */
    wish wish;

    answers answers; /**< of `shown` */
    int first_listed;
    int next_break;     /**< the answer from which B looks for one */
    bool pauses_at_end; /**< the script that was last started ends at a miss */

    proof *route; /**< the search for a way to `target`; play stands still meanwhile */
    mc_rect target;
    bool to_target; /**< the script that was last started leads there */
    mc_play route_start;
    uint32_t route_revision;
} guide;

typedef struct notice {
    char text[1200];
    float left; /**< seconds */
    bool bad;
} notice;

struct app {
    const options *options;
    string_list maps;
    stage stage;
    int map; /**< the one that is watched; `stage` is another while this one will not load */
    uint32_t generation; /**< goes up when the whole picture of the terrain changes */
    watch watch;
    file_table used;   /**< every file that has been read or saved, which no output may replace */
    char *inversion;   /**< the assignment that inverts the map, while it does */
    char *last_replay; /**< the newest recording of this map */
    float since_poll;
    bool from_replay;   /**< `stage` was read with a replay's settings or rules */
    bool checks_script; /**< the script is a replay file, whose expectations are to be checked */
    uint32_t refused_revision; /**< the game's, when unsaved work last could not be saved */
    bool rewind_refused;       /**< for that reason, and until the key is let go */
    tuner tuner;
    game game;
    guide guide;

    camera camera;
    vec screen; /**< the output's size, in its pixels */
    float unit; /**< output pixels in one unit of the interface's layout */
    float lead; /**< how far the camera looks ahead */
    float lag;  /**< the part of a tick that has passed since the last one */
    float seconds;

    /* What input has asked for. */
    mc_input held;
    uint32_t tapped; /**< buttons pressed since the last tick, even if already released */
    vec pointer;     /**< in the output's pixels */
    bool has_pointer;
    tool tool;
    int role;  /**< what is painted */
    int brush; /**< its radius */
    int grid;  /**< the side of the cells that it snaps to, or 0 */
    int cells; /**< how many of them it is wide */
    bool paused, rewinding, inspecting, tuning, helping, quit;
    bool wants_fullscreen, wants_picture;
    bool lost_textures; /**< the graphics device was reset */

    button buttons[MAX_BUTTONS];
    int button_count;
    bool messages_on_top; /**< they have moved there, out of the actor's way */
    notice notice;
    notice held_notice; /**< an earlier one that is too important to be replaced */
    mc_error problem;   /**< why the watched map does not load; empty when it does */
    int status;         /**< to exit with */
};

/* Each of these files calls only those that come after it. */

/* ---- app.c ---- */

/** Opens the first map that loads, and any replay; false, having said why, where it cannot. */
bool app_open(app *a, const options *o);
void app_close(app *a);
/** Asks the loop to end, once unsaved work is safe. */
void app_quit(app *a);
/** Lets `seconds` pass. With `lockstep` it is exactly one tick, and waits for the verifier. */
void app_advance(app *a, float seconds, bool lockstep);
void app_tick(app *a);

/* ---- replays.c ---- */

void replays_record(app *a);
bool replays_play(app *a, const char *path);
/** Plays the newest recording, or the replay beside the map. */
void replays_play_last(app *a);
/** For a script that has just ended: says whether a replay met its expectations, and pauses at the
 *  miss of a break. */
void replays_finished(app *a);

/* ---- maps.c ---- */

/** Makes the maps of these files and folders the list, and opens the first that loads. */
bool maps_open(app *a, const string_list *paths);
void maps_page(app *a, int step);
/** Reads the map again, with the settings of `replay` unless it is NULL, and starts afresh. */
bool maps_start(app *a, const mc_replay *replay);
void maps_restart(app *a);
void maps_invert(app *a);
void maps_poll(app *a, float seconds);
/** Gives the level the tuner's values; false, having said why, where it refuses them. */
bool maps_retune(app *a);
/** Writes the tuner's changes into the map's own level file, and reads the map again. */
void maps_save_tuning(app *a);

/* ---- guide.c ---- */

/** The newest verdicts, quick or full; NULL before the first. */
const mc_report *guide_report(const guide *g);
void guide_toggle(app *a);
void guide_toggle_timing(app *a);
void guide_to_goal(app *a);
/** Plays the move that most nearly opens the way; called again, that of the next break. */
void guide_to_break(app *a);
/** These start a new run, and play the replay of an answer or of a finding. */
void guide_watch_answer(app *a, int index);
void guide_watch_finding(app *a, int index);
void guide_to_pointer(app *a);
/** Gives up any route that is being looked for or played; false if there was none. */
bool guide_cancel(app *a);
void guide_update(app *a, float seconds, bool wait);
/** Forgets every result, as for another level. */
void guide_reset(guide *g);

/* ---- saves.c ---- */

void saves_level(app *a);
/** Whether there is work of these kinds that no file holds. */
bool saves_pending(const app *a, int work);
/** Call it before dropping work of these kinds: it saves the level if need be. Where that fails it
 *  says so and returns false, unless the user has been told already and changed nothing since. */
bool saves_rescue(app *a, int work);
/** Saves the recording, if there is one. Call it before anything that a replay cannot hold. */
void saves_end_recording(app *a);

/* ---- painting.c ---- */

/** Lists the roles that can be painted in this level, and returns how many. */
int painting_palette(const app *a, int roles[ROLE_COUNT]);
void painting_pick(app *a, int role);
void painting_pick_next(app *a, int step);
void painting_size_brush(app *a, int way);
void painting_next_grid(app *a);
/** What the brush covers with the pointer on a pixel. */
dab painting_dab(const app *a, int role, mc_point at);
/** Builds the level anew if the stroke needs that, or takes the stroke back if it cannot. Does
 *  nothing between strokes. */
void painting_end_stroke(app *a);
void painting_undo(app *a);
void painting_redo(app *a);
/** Plays on in a stage that has just been read, with the brushwork over it. A failure changes
 *  nothing. */
mc_status painting_carry_over(app *a, const stage *loaded, mc_error *error);

/* ---- places.c ---- */

/** Where the actor's soles are drawn: between the last two ticks. */
vec app_actor_soles(const app *a);
/** Where on screen something is that went from one pixel to another in the last tick. */
vec app_between(const app *a, mc_point from, mc_point to);
/** The map's pixel under the pointer; without a pointer, the one over the actor's head. */
mc_point app_pointed(const app *a);
/** The button under the pointer, or NULL. */
const button *app_hovered(const app *a);

/* ---- notice.c ---- */

/** Shows a message, and writes it to standard error. */
PRINTF_LIKE(2, 3) void app_say(app *a, const char *format, ...);
PRINTF_LIKE(2, 3) void app_warn(app *a, const char *format, ...);
/** Keeps the newest message on screen beside those that follow. */
void app_hold_notice(app *a);

#endif
