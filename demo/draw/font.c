#include "draw/font.h"

#include <math.h>
#include <stdlib.h>

#include <stb_easy_font.h>

#include "draw/texture.h"

/* The grid of dots that holds any letter, with an empty border. */
#define DOTS_WIDE 10
#define DOTS_HIGH 12
#define ATLAS_COLUMNS 16
/* The letters are narrow and set far apart; this widens them into the gaps. */
#define STRETCH 1.2F

typedef struct dots {
    bool on[DOTS_HIGH + 2][DOTS_WIDE + 2];
} dots;

static dots letter_dots(char *letter)
{
    struct {
        float x, y, z;
        unsigned char tint[4];
    } corners[64][4];
    dots d = {0};
    int count = stb_easy_font_print(1, 2, letter, NULL, corners, sizeof corners);
    for (int i = 0; i < count; i++)
        for (int y = (int)corners[i][0].y; y < (int)corners[i][2].y && y < DOTS_HIGH; y++)
            for (int x = (int)corners[i][0].x; x < (int)corners[i][2].x && x < DOTS_WIDE; x++)
                d.on[y][x] = true;
    return d;
}

static float stroke_distance(vec point, int x, int y, int dx, int dy)
{
    vec from = {point.x - (float)x - 0.5F, point.y - (float)y - 0.5F};
    float along = (from.x * (float)dx + from.y * (float)dy) / fmaxf((float)(dx * dx + dy * dy), 1);
    along = clampf(along, 0, 1);
    return hypotf(from.x - along * (float)dx, from.y - along * (float)dy);
}

/* The distance to a diagonal stroke. One that joins a horizontal stroke to a vertical one is drawn
 * as a quarter circle. */
static float bend_distance(const dots *d, vec point, int x, int y, int dx)
{
    bool level_first = d->on[y][x - dx] && !(y > 0 && d->on[y - 1][x]);
    bool level_last = x + 2 * dx >= 0 && d->on[y + 1][x + 2 * dx] && !d->on[y + 2][x + dx];
    if (level_first == level_last)
        return stroke_distance(point, x, y, dx, 1);
    vec from = {(point.x - (float)x - 0.5F) * (float)dx, point.y - (float)y - 0.5F};
    vec out = level_first ? (vec){from.x, 1 - from.y} : (vec){1 - from.x, from.y};
    return out.x < 0 || out.y < 0 ? DOTS_WIDE : fabsf(hypotf(out.x, out.y) - 1);
}

/* The distance to a letter's nearest stroke. Strokes join neighbouring dots; diagonal neighbours
 * are joined only where no third dot links them already. */
static float letter_distance(const dots *d, vec point)
{
    float nearest = DOTS_WIDE;
    for (int y = (int)point.y - 2; y <= (int)point.y + 1; y++) {
        for (int x = (int)point.x - 2; x <= (int)point.x + 2; x++) {
            if (x < 1 || y < 0 || x >= DOTS_WIDE || y >= DOTS_HIGH || !d->on[y][x])
                continue;
            nearest = fminf(nearest, stroke_distance(point, x, y, d->on[y][x + 1], 0));
            nearest = fminf(nearest, stroke_distance(point, x, y, 0, d->on[y + 1][x]));
            for (int dx = -1; dx <= 1; dx += 2)
                if (d->on[y + 1][x + dx] && !d->on[y][x + dx] && !d->on[y + 1][x])
                    nearest = fminf(nearest, bend_distance(d, point, x, y, dx));
        }
    }
    return nearest;
}

void font_open(font *f, SDL_Renderer *renderer, float scale)
{
    int wide = (int)ceilf((DOTS_WIDE - 1) * STRETCH * scale), high = (int)ceilf(DOTS_HIGH * scale);
    int width = wide * ATLAS_COLUMNS, height = high * (FONT_GLYPHS / ATLAS_COLUMNS + 1);
    colour *pixels = need_memory(calloc((size_t)width * (size_t)height, sizeof *pixels));
    for (int i = 0; i < FONT_GLYPHS; i++) {
        /* The font's slashed zero is too like its 8. */
        char letter[] = {(char)(' ' + i == '0' ? 'O' : ' ' + i), '\0'};
        dots d = letter_dots(letter);
        SDL_Rect part = {i % ATLAS_COLUMNS * wide, i / ATLAS_COLUMNS * high, wide, high};
        int advance = i == 0 ? 4 : stb_easy_font_width(letter);
        f->glyphs[i] = (glyph){part, roundf(((float)advance - 0.9F) * STRETCH * scale)};
        for (int y = 0; y < high; y++) {
            for (int x = 0; x < wide; x++) {
                vec point = {(float)x / (STRETCH * scale) + 0.95F, ((float)y + 0.5F) / scale};
                float cover = (0.48F - letter_distance(&d, point)) * scale + 0.5F;
                pixels[(part.y + y) * width + part.x + x] = colour_faded(WHITE, cover);
            }
        }
    }
    f->atlas = texture_create(renderer, width, height, pixels);
    f->height = (float)high;
    free(pixels);
}

void font_close(font *f)
{
    if (f->atlas)
        SDL_DestroyTexture(f->atlas);
    f->atlas = NULL;
}

const glyph *font_next(const font *f, const char **text)
{
    unsigned char first = (unsigned char)*(*text)++;
    while (first >= 0x80 && (**text & 0xc0) == 0x80)
        ++*text;
    return &f->glyphs[(first >= ' ' && first <= '~' ? first : '?') - ' '];
}
