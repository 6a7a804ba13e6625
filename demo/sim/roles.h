/* What can be painted: the roles that a colour can have in a level. */
#ifndef DEMO_ROLES_H
#define DEMO_ROLES_H

#include "util.h"

/** A pixel of a picture has one colour. Where a map has several layers, the last of them wins. */
enum {
    ROLE_GONE = -1, /**< of a sensor that has been taken out of the level file */
    ROLE_DIG,       /**< takes only what an explosion does */
    ROLE_ERASER,
    ROLE_WATER,
    ROLE_ONE_WAY,
    ROLE_LADDER,
    ROLE_HAZARD,
    ROLE_SOLID,
    ROLE_STEEL,
    ROLE_ICE,
    ROLE_BELT_LEFT,
    ROLE_BELT_RIGHT,
    ROLE_SPRING,
    ROLE_SENSOR, /**< the first of them */
    /* The marks, which become objects and are in no layer of the world. */
    ROLE_GOAL = ROLE_SENSOR + MC_MAX_SENSORS,
    ROLE_ITEM,
    ROLE_SPAWN,
    ROLE_COUNT
};

typedef struct role_info {
    const char *name;          /**< for people; NULL for a sensor that the level lacks */
    const char *section, *key; /**< the setting that names its colour, or NULL */
    uint32_t layer;            /**< its own category, or 0 */
    uint32_t rgb;              /**< its usual colour */
} role_info;

role_info role_describe(const mc_level *level, int role);
/** All the layers that a pixel of this role is in: steel is solid too, for one. */
uint32_t role_layers(const mc_level *level, int role);
/** The role of a sensor in `level`, by the name that it had in `old`; any other role as it is. */
int role_carried_over(const mc_level *old, const mc_level *level, int role);

static inline bool role_is_mark(int role)
{
    return role >= ROLE_GOAL;
}

#endif
