/* Drawing in RGB. Colours are 0xRRGGBB, and everything clips. */
#ifndef TOOLS_CANVAS_H
#define TOOLS_CANVAS_H

#include <maskcast/level.h>

#define OPAQUE 255
/* The height of a line of text at size 1. */
#define TEXT_HEIGHT 12

typedef struct canvas {
    uint8_t *rgb;
    int32_t width, height;
} canvas;

typedef struct spot {
    double x, y;
} spot;

/** The caller frees `rgb`. */
canvas canvas_create(int32_t width, int32_t height, uint32_t colour);

void canvas_fill(canvas *to, mc_rect rect, uint32_t colour, int32_t opacity);
/** Draws a border just outside `rect`. */
void canvas_frame(canvas *to, mc_rect rect, int32_t thickness, uint32_t colour);
/** A smooth line with round ends; between equal spots, a disc. */
void canvas_stroke(canvas *to, spot a, spot b, double radius, uint32_t colour);
/** Copies `part`, which lies within `from`, to a place that lies within `to`. */
void canvas_copy(canvas *to, mc_point place, const canvas *from, mc_rect part);

/** Draws a line of text with its top left at `place`. The font has printable ASCII only, and a
 *  question mark stands for any other character. */
void canvas_text(canvas *to, mc_point place, int32_t size, uint32_t colour, const char *text);
int32_t text_width(int32_t size, const char *text);

#endif
