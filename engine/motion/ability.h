/* Abilities, and the transitions that they are made of.
 *
 * The tick takes the first transition of a moment that the player wants and that is possible.
 * The verifier reads the same rows, and follows every one that is possible. */
#ifndef MC_ABILITY_H
#define MC_ABILITY_H

#include "motion/style.h"

/* The fast tick and the bound each list the abilities that they support, and decline a controller
 * that has any other. */
#define MC_ABILITY_FALL 0x1U /**< gravity, with jumps: the automaton of side_view/phase.h */
#define MC_ABILITY_SPRINGS 0x2U
#define MC_ABILITY_DROP_THROUGH 0x4U
#define MC_ABILITY_LEDGE_GRAB 0x8U
#define MC_ABILITY_LADDERS 0x10U
#define MC_ABILITY_WALL_SLIDE 0x20U
#define MC_ABILITY_WALL_JUMP 0x40U
#define MC_ABILITY_DASH 0x80U
#define MC_ABILITY_SWIMMING 0x100U
#define MC_ABILITY_ICE 0x200U
#define MC_ABILITY_BELTS 0x400U

/** Those that every style has. */
#define MC_COMMON_ABILITIES                                                                        \
    (MC_ABILITY_DASH | MC_ABILITY_SWIMMING | MC_ABILITY_ICE | MC_ABILITY_BELTS)

/** When a transition may happen. */
typedef enum {
    MC_NEVER,      /**< ends a list of transitions */
    MC_ON_TRIGGER, /**< a contact move has ended on its `ground`; the tick then goes on */
    MC_ON_GROUND,  /**< a walker has moved sideways; it takes the place of a jump */
    MC_AFTER_FALL, /**< a fall has ended the tick in the air */
    MC_WHILE_HELD, /**< the whole tick, in a mode that neither walks nor flies, such as hanging */
    MC_ON_STEP,    /**< each pixel that a held actor is steered, in a tick with none of those */
    /* A *turn* starts a tick in the air, on the spot. It has `positions`, and no `move`. */
    MC_FORCED_TURN, /**< whatever the input, until none is left */
    MC_CHOSEN_TURN, /**< at most one, after which forced ones follow again */
    MC_MOMENTS
} mc__moment;

static inline bool mc__is_turn(mc__moment moment)
{
    return moment == MC_FORCED_TURN || moment == MC_CHOSEN_TURN;
}

typedef enum {
    MC_WISH_NONE,
    MC_WISH_BUFFERED, /**< an earlier press, which does not use up an air jump */
    MC_WISH_PRESSED
} mc__wish;

/** What the player asks for in a tick. */
typedef struct mc__intent {
    int32_t facing;
    int32_t across; /**< steering left (-1) or right (1), or not */
    int32_t down;   /**< see mc__input_lean */
    bool lets_go;   /**< that lean is left over from jumping off a ladder */
    mc__wish jump;
    mc_point dash; /**< the way, or 0,0 where the button has not just been pressed */
    mc_point step; /**< for MC_ON_STEP */
} mc__intent;

/** A transition's contact move starts from `at`, and goes one of its ways. */
typedef struct mc__attempt {
    mc_point at, way;
    mc_point grip; /**< the move's own note, for `holder` */
} mc__attempt;

typedef struct mc__transition {
    mc__moment moment;
    /** The MC_MODE_BIT of each mode that it leaves; 0 on the ground and after a fall. */
    uint32_t from;
    /** Categories, of which one must be at the box or under it; 0 if it does not depend on that. */
    uint32_t ground;
    int32_t ways; /**< it can go this many of mc__way's directions; 0 if they make no difference */
    /** NULL for whatever the input. */
    bool (*wanted)(const mc__intent *intent, mc_point way);
    uint32_t buttons; /**< that ask for it, for the search to try; 0 where steering does */
    bool aimed;       /**< with the buttons of its way too */
    /** NULL for whatever the phase. Only that of a turn may read more of the actor than its mode.
     */
    bool (*allowed)(const mc_actor *actor, const mc_controller *controller, mc_point way);
    /** Bit i is for (x, y + i). A turn happens just where it is set, or with NULL anywhere. After a
     *  fall, it is set at least where `move` succeeds. */
    uint32_t (*positions)(mc__probe *probe, int32_t x, int32_t y, mc_point way);
    /** Says whether it can happen, and if so makes the move. NULL for always, on the spot. */
    bool (*move)(mc__probe *probe, mc__attempt *attempt);
    uint8_t mode;      /**< that it leads to, with no vertical speed */
    bool keeps_counts; /**< of air jumps, dashes and the last wall; only a turn may */
    /** NULL, or sets speeds and counts. No vertical speed is carried across. */
    void (*enter)(mc_actor *actor, const mc_controller *controller, mc_point way);
    /** For a held mode: the id of what holds the actor after the move. */
    int32_t (*holder)(const mc__probe *probe, const mc__attempt *attempt);
    uint32_t event; /**< one with `buttons` needs it: the search knows by it that it happened */
} mc__transition;

/** Of one ability, and of one moment in all of them. */
#define MC_MAX_TRANSITIONS 10

typedef struct mc__ability {
    uint32_t bit;
    uint32_t mode;     /**< the MC_MODE_BIT of its own, or 0 */
    uint32_t surfaces; /**< the categories that it makes surfaces.h heed */
    /** NULL for one that every tuning has, in the styles that list it. */
    bool (*is_on)(const mc_controller *controller);
    /** Adds to how far the rules look and move. May be NULL. */
    void (*extend)(const mc_controller *controller, mc__reach *reach);
    mc__transition transitions[MC_MAX_TRANSITIONS + 1];
} mc__ability;

extern const mc__ability mc__springs, mc__drop_through, mc__ledge_grab, mc__ladders, mc__wall_slide,
    mc__wall_jump, mc__dash, mc__swimming, mc__ice, mc__belts;

static inline int32_t mc__way_count(const mc__transition *transition)
{
    return mc__max(transition->ways, 1);
}

/** What the search holds to bring a transition about. */
static inline uint32_t mc__transition_buttons(const mc__transition *transition, mc_point way)
{
    return transition->buttons | (transition->aimed ? mc__way_buttons(way) : 0);
}

static inline bool mc__transition_move(const mc__transition *transition, mc__probe *probe,
                                       mc__attempt *attempt)
{
    if (mc__is_turn(transition->moment))
        return !transition->positions ||
               transition->positions(probe, attempt->at.x, attempt->at.y, attempt->way) & 1;
    return !transition->move || transition->move(probe, attempt);
}

#endif
