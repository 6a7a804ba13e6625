/* Which role each part of a scene plays. */
#ifndef MC_IMPORT_ROLES_H
#define MC_IMPORT_ROLES_H

#include "import/scene.h"

/** Of two that match alike, the earlier wins. */
typedef enum mc__role {
    MC_ROLE_IGNORE,
    MC_ROLE_SPAWN,
    MC_ROLE_GOAL,
    MC_ROLE_ITEM,
    MC_ROLE_DOOR,
    MC_ROLE_PLATFORM,
    MC_ROLE_LINK,
    MC_ROLE_HAZARD,
    MC_ROLE_SPRING,
    MC_ROLE_LADDER,
    MC_ROLE_WATER,
    MC_ROLE_ICE,
    MC_ROLE_BELT_LEFT,
    MC_ROLE_BELT_RIGHT,
    MC_ROLE_ONE_WAY,
    MC_ROLE_STEEL,
    MC_ROLE_SOLID,
    MC_ROLES
} mc__role;

typedef struct mc__role_row {
    const char *key;     /**< in [import] */
    uint32_t category;   /**< the layer that it is drawn in; 0 for none */
    const char *usual;   /**< its usual names, for mc__usual_place */
    const char *ability; /**< NULL, or the key of [actor] that its layer turns on */
} mc__role_row;

extern const mc__role_row mc__role_rows[MC_ROLES];

/** Such as "layer:Ground". Those that `also` leads to must match as well. */
typedef struct mc__term {
    mc__label_kind kind;
    const char *pattern;
    const char *value; /**< a pattern for a property's value, or NULL for any that is set */
    const struct mc__term *also;
} mc__term;

typedef struct mc__selector {
    struct mc__selector *next;
    const char *text;
    const mc__term *term;
    mc__role role;
    bool guessed;
    int64_t count; /**< of the cells and things that it has given its role */
} mc__selector;

typedef struct mc__mapping {
    mc__job *job;
    mc__selector *selectors, **end;
    bool given[MC_ROLES]; /**< by the settings, and so not to be guessed */
} mc__mapping;

/** Reads the selectors of [import]. */
mc__mapping *mc__read_mapping(mc__job *job, const mc_settings *settings);
mc__selector *mc__add_selector(mc__mapping *mapping, mc__role role, const char *text);
/** A selector's text for a label. */
const char *mc__spell_label(mc__job *job, const mc__label *label);
/** Whether a selector from the settings names this label, and nothing besides. */
bool mc__is_claimed(const mc__mapping *mapping, const mc__label *label);
/** The selector that gives its role to something with these labels, in a layer with those; or NULL.
 */
mc__selector *mc__select(const mc__mapping *mapping, const mc__label *own, const mc__label *layer);

/** Adds selectors for the usual names in a scene, for each role that is not given. */
void mc__guess_roles(mc__mapping *mapping, const mc__scene *scene, bool from_above);

#endif
