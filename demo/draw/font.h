/* stb_easy_font's letters, redrawn as smooth strokes at any size. */
#ifndef DEMO_FONT_H
#define DEMO_FONT_H

#include <SDL.h>

#define FONT_GLYPHS ('~' - ' ' + 1)

typedef struct glyph {
    SDL_Rect part; /**< of the atlas */
    float advance;
} glyph;

typedef struct font {
    SDL_Texture *atlas;
    float height;
    glyph glyphs[FONT_GLYPHS];
} font;

void font_open(font *f, SDL_Renderer *renderer, float scale);
void font_close(font *f);
/** Takes one UTF-8 character from `*text`. All but printable ASCII is shown as a question mark. */
const glyph *font_next(const font *f, const char **text);

#endif
