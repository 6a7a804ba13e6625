#include "verify/canvas.h"

#include "program/text.h"

#include <maskcast/query.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <stb_easy_font.h>

static uint8_t *pixel_at(const canvas *to, int32_t x, int32_t y)
{
    return to->rgb + 3 * ((size_t)y * (size_t)to->width + (size_t)x);
}

static void blend(uint8_t *pixel, uint32_t colour, int32_t opacity)
{
    for (int i = 0; i < 3; i++) {
        int32_t channel = (int32_t)(colour >> (16 - 8 * i) & 0xff);
        pixel[i] = (uint8_t)((channel * opacity + pixel[i] * (OPAQUE - opacity)) / OPAQUE);
    }
}

static mc_rect clip(const canvas *to, mc_rect rect)
{
    return mc_rect_intersection(rect, (mc_rect){0, 0, to->width, to->height});
}

canvas canvas_create(int32_t width, int32_t height, uint32_t colour)
{
    canvas made = {need_memory(calloc((size_t)width * (size_t)height, 3)), width, height};
    canvas_fill(&made, (mc_rect){0, 0, width, height}, colour, OPAQUE);
    return made;
}

void canvas_fill(canvas *to, mc_rect rect, uint32_t colour, int32_t opacity)
{
    rect = clip(to, rect);
    for (int32_t y = rect.y; y < rect.y + rect.h; y++) {
        if (opacity == OPAQUE && y > rect.y)
            memcpy(pixel_at(to, rect.x, y), pixel_at(to, rect.x, rect.y), 3 * (size_t)rect.w);
        else
            for (int32_t x = rect.x; x < rect.x + rect.w; x++)
                blend(pixel_at(to, x, y), colour, opacity);
    }
}

void canvas_frame(canvas *to, mc_rect rect, int32_t thickness, uint32_t colour)
{
    int32_t left = rect.x - thickness, across = rect.w + 2 * thickness;
    canvas_fill(to, (mc_rect){left, rect.y - thickness, across, thickness}, colour, OPAQUE);
    canvas_fill(to, (mc_rect){left, rect.y + rect.h, across, thickness}, colour, OPAQUE);
    canvas_fill(to, (mc_rect){left, rect.y, thickness, rect.h}, colour, OPAQUE);
    canvas_fill(to, (mc_rect){rect.x + rect.w, rect.y, thickness, rect.h}, colour, OPAQUE);
}

void canvas_stroke(canvas *to, spot a, spot b, double radius, uint32_t colour)
{
    double dx = b.x - a.x, dy = b.y - a.y, squared = dx * dx + dy * dy, reach = radius + 2;
    mc_rect area = clip(
        to, (mc_rect){(int32_t)(fmin(a.x, b.x) - reach), (int32_t)(fmin(a.y, b.y) - reach),
                      (int32_t)(fabs(dx) + 2 * reach) + 1, (int32_t)(fabs(dy) + 2 * reach) + 1});
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        for (int32_t x = area.x; x < area.x + area.w; x++) {
            double px = x + 0.5 - a.x, py = y + 0.5 - a.y;
            double along = squared > 0 ? fmax(0, fmin(1, (px * dx + py * dy) / squared)) : 0;
            double cover = fmin(1, radius + 0.5 - hypot(px - along * dx, py - along * dy));
            if (cover > 0)
                blend(pixel_at(to, x, y), colour, (int32_t)(cover * OPAQUE));
        }
    }
}

void canvas_copy(canvas *to, mc_point place, const canvas *from, mc_rect part)
{
    for (int32_t row = 0; row < part.h; row++)
        memcpy(pixel_at(to, place.x, place.y + row), pixel_at(from, part.x, part.y + row),
               3 * (size_t)part.w);
}

/** Takes the next character as a string that the font can bear. False at the end. */
static bool next_glyph(const char **text, char glyph[2])
{
    unsigned char first = (unsigned char)**text;
    if (first == 0)
        return false;
    do
        ++*text;
    while (((unsigned char)**text & 0xc0) == 0x80);
    glyph[0] = (char)(first >= ' ' && first <= '~' ? first : '?');
    glyph[1] = '\0';
    return true;
}

void canvas_text(canvas *to, mc_point place, int32_t size, uint32_t colour, const char *text)
{
    for (char glyph[2]; next_glyph(&text, glyph); place.x += size * stb_easy_font_width(glyph)) {
        /* Four corners a stroke, each with x, y, z and a colour. */
        float strokes[32][4][4];
        int count = stb_easy_font_print(0, 0, glyph, NULL, strokes, sizeof strokes);
        for (int i = 0; i < count; i++) {
            const float *low = strokes[i][0], *high = strokes[i][2];
            canvas_fill(
                to,
                (mc_rect){place.x + size * (int32_t)low[0], place.y + size * (int32_t)low[1],
                          size * (int32_t)(high[0] - low[0]), size * (int32_t)(high[1] - low[1])},
                colour, OPAQUE);
        }
    }
}

int32_t text_width(int32_t size, const char *text)
{
    int32_t width = 0;
    for (char glyph[2]; next_glyph(&text, glyph);)
        width += size * stb_easy_font_width(glyph);
    return width;
}
