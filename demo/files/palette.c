#include "files/palette.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A pixel that is this near to a role's colour on each channel gets the level a warning. */
#define NEAR_MISS 8
#define COLOURS (1 << 24)

bool palette_next(const char **list, colour *found)
{
    if (strspn(*list, "0123456789abcdef") < 6)
        return false;
    *found = OPAQUE | (colour)strtoul(*list, NULL, 16);
    *list += 6 + strspn(*list + 6, ", ");
    return true;
}

bool palette_find(const mc_settings *settings, role_info role, colour *found)
{
    char text[MC_MAX_VALUE + 1];
    const char *list = text;
    return role.key &&
           mc_settings_get(settings, role.section, role.key, text, sizeof text) == MC_OK &&
           palette_next(&list, found);
}

void palette_set(mc_settings *settings, const char *section, const char *key, colour tint)
{
    char text[8];
    snprintf(text, sizeof text, "%06x", (unsigned)(tint & ~OPAQUE));
    need_ok(mc_settings_set(settings, section, key, text, NULL));
}

static void note_use(uint8_t *used, colour tint)
{
    used[(tint & ~OPAQUE) / 8] |= (uint8_t)(1U << tint % 8);
}

/* A bit for each colour. */
static uint8_t *list_used(const mc_settings *settings, const mc_pixels *image)
{
    uint8_t *used = need_memory(calloc(COLOURS / 8, 1));
    const mc_setting *one;
    for (int32_t i = 0; (one = mc_settings_at(settings, i)) != NULL; i++) {
        const char *list = one->value;
        for (colour found; palette_next(&list, &found);)
            note_use(used, found);
    }
    if (image == NULL)
        return used;
    uint8_t *row = need_memory(malloc((size_t)image->width * 4));
    for (int32_t y = 0; y < image->height; y++) {
        mc_pixels_read_rgba(image, 0, y, image->width, row);
        for (const uint8_t *at = row; at < row + (size_t)image->width * 4; at += 4)
            note_use(used, (colour)at[0] << 16 | (colour)at[1] << 8 | at[2]);
    }
    free(row);
    return used;
}

static bool is_clear(const uint8_t *used, const int rgb[3], int margin)
{
    for (int r = clampi(rgb[0] - margin, 0, 255); r <= clampi(rgb[0] + margin, 0, 255); r++)
        for (int g = clampi(rgb[1] - margin, 0, 255); g <= clampi(rgb[1] + margin, 0, 255); g++)
            for (int b = clampi(rgb[2] - margin, 0, 255); b <= clampi(rgb[2] + margin, 0, 255); b++)
                if (used[(r << 16 | g << 8 | b) / 8] >> b % 8 & 1)
                    return false;
    return true;
}

/* Looks in ever larger cubes around `usual`, in steps that a margin cannot bridge. */
static bool find_clear(const uint8_t *used, colour usual, int margin, colour *found)
{
    const int step = 2 * NEAR_MISS + 1;
    for (int reach = 0; reach * step < 256; reach++) {
        int side = 2 * reach + 1;
        for (int n = 0; n < side * side * side; n++) {
            const int steps[] = {n % side, n / side % side, n / side / side};
            int rgb[3];
            for (int c = 0; c < 3; c++)
                rgb[c] =
                    clampi((int)(usual >> (16 - 8 * c) & 255) + (steps[c] - reach) * step, 0, 255);
            if (is_clear(used, rgb, margin)) {
                *found = (colour)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
                return true;
            }
        }
    }
    return false;
}

void palette_add(mc_settings *settings, role_info role, const mc_pixels *image)
{
    uint8_t *used = list_used(settings, image);
    colour chosen = role.rgb;
    if (!find_clear(used, role.rgb, NEAR_MISS, &chosen))
        find_clear(used, role.rgb, 0, &chosen);
    palette_set(settings, role.section, role.key, chosen);
    free(used);
}
