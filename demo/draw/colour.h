/* Colours, as 0xAARRGGBB, and those that several parts of the picture share. */
#ifndef DEMO_COLOUR_H
#define DEMO_COLOUR_H

#include "util.h"

typedef uint32_t colour;

#define INK 0xff141627U
#define PANEL 0xe0141627U
#define CHOSEN 0xff414a7eU /* behind a row or a button that is on */
#define WHITE 0xffffffffU
#define TEXT 0xffeceef8U
#define MUTED 0xff9ea5c4U
#define GOLD 0xffffd257U
#define GREEN 0xff3fe58aU
#define RED 0xffff5566U
#define AMBER 0xffffb02eU
#define CYAN 0xff5fe0ffU
#define VIOLET 0xffdf6bffU
/* Arrows, which must show against both sky and rock. */
#define SPEED 0xffff8a1eU
#define NORMAL 0xff14b866U

/** Goes from `from` to `to` as `share` goes from 0 to 256. */
static inline colour colour_mix(colour from, colour to, int share)
{
    uint32_t b = (uint32_t)clampi(share, 0, 256), a = 256 - b;
    uint32_t even = ((from & 0xff00ffU) * a + (to & 0xff00ffU) * b) >> 8;
    uint32_t odd = ((from >> 8) & 0xff00ffU) * a + ((to >> 8) & 0xff00ffU) * b;
    return (even & 0xff00ffU) | (odd & 0xff00ff00U);
}

static inline colour colour_faded(colour tint, float opacity)
{
    return (tint & 0xffffffU) | (uint32_t)((float)(tint >> 24) * clampf(opacity, 0, 1)) << 24;
}

#endif
