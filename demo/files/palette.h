/* The colours that a level's settings give to roles, and new ones for roles that have none. */
#ifndef DEMO_PALETTE_H
#define DEMO_PALETTE_H

#include "draw/colour.h"
#include "sim/roles.h"

#define OPAQUE 0xff000000U

/** Takes the next colour from a setting's "RRGGBB, RRGGBB"; false at its end, or for a word. */
bool palette_next(const char **list, colour *found);
/** The first colour that the settings give to a role; false where they give none. */
bool palette_find(const mc_settings *settings, role_info role, colour *found);
/** Gives a role a colour: its usual one, or else the nearest that neither the settings nor `image`,
 *  which may be NULL, use or nearly use. */
void palette_add(mc_settings *settings, role_info role, const mc_pixels *image);
void palette_set(mc_settings *settings, const char *section, const char *key, colour tint);

#endif
