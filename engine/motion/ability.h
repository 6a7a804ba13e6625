/* Abilities, and the transitions that they are made of.
 *
 * The tick takes the first transition of a moment that the player wants and whose move succeeds.
 * The verifier reads the same rows, and follows every one whose move succeeds. */
#ifndef MC_ABILITY_H
#define MC_ABILITY_H

#include "motion/style.h"

/* The fast tick and the bound each list the abilities that they support, and decline a controller
 * that has any other. */
#define MC_ABILITY_FALL 0x1U /**< gravity, with jumps: the automaton of side_view/phase.h */
#define MC_ABILITY_SPRINGS 0x2U
#define MC_ABILITY_DROP_THROUGH 0x4U
#define MC_ABILITY_LEDGE_GRAB 0x8U

/** When a transition may happen. */
typedef enum {
    MC_NEVER,      /**< ends a list of transitions */
    MC_ON_TRIGGER, /**< a contact move has ended on its `ground`; the tick then goes on */
    MC_ON_GROUND,  /**< a walker has moved sideways; it takes the place of a jump */
    MC_AFTER_FALL, /**< a fall has ended the tick in the air */
    MC_WHILE_HELD, /**< the whole tick, in a mode that neither walks nor flies, such as hanging */
    MC_MOMENTS
} mc__moment;

typedef enum {
    MC_WISH_NONE,
    MC_WISH_BUFFERED, /**< an earlier press, which does not use up an air jump */
    MC_WISH_PRESSED
} mc__wish;

/** What the player asks for in a tick. */
typedef struct mc__intent {
    int32_t ahead; /**< steering the way that the actor faces (1), against it (-1), or not */
    int32_t down;  /**< leaning more than half way down (1) or up (-1), or not */
    mc__wish jump;
} mc__intent;

/** A transition's contact move starts from `at`, facing `side`. */
typedef struct mc__attempt {
    mc_point at;
    int32_t side;
    mc_point grip; /**< for a held actor, a position on the ground that holds it */
} mc__attempt;

typedef struct mc__transition {
    mc__moment moment;
    uint8_t from; /**< for MC_WHILE_HELD, the mode that it leaves */
    /** Categories, of which one must be underfoot; 0 if it does not depend on that. */
    uint32_t ground;
    /** NULL for whatever the input. */
    bool (*wanted)(mc__intent intent);
    uint32_t buttons; /**< that ask for it, for the search to try; 0 where steering does */
    /** For MC_AFTER_FALL: bit i is set at least where `move` succeeds from (x, y + i). */
    uint32_t (*positions)(mc__probe *probe, int32_t x, int32_t y);
    /** Says whether it can happen, and if so makes the move. NULL for always, on the spot. */
    bool (*move)(mc__probe *probe, mc__attempt *attempt);
    uint8_t mode; /**< that it leads to, with no vertical speed and every air jump to come */
    /** NULL, or sets speeds and counts. They must not depend on the last phase. */
    void (*enter)(mc_actor *actor, const mc_controller *controller);
    uint32_t event; /**< one with `buttons` needs it: the search knows by it that it happened */
} mc__transition;

/** Of one ability, and of one moment in all of them. */
#define MC_MAX_TRANSITIONS 8

typedef struct mc__ability {
    uint32_t bit;
    /** NULL for one that every tuning has, in the styles that list it. */
    bool (*is_on)(const mc_tuning *tuning);
    /** Adds to how far the rules look and move. May be NULL. */
    void (*extend)(const mc_controller *controller, mc__reach *reach);
    mc__transition transitions[MC_MAX_TRANSITIONS + 1];
} mc__ability;

extern const mc__ability mc__springs, mc__drop_through, mc__ledge_grab;

static inline bool mc__transition_move(const mc__transition *transition, mc__probe *probe,
                                       mc__attempt *attempt)
{
    return !transition->move || transition->move(probe, attempt);
}

#endif
