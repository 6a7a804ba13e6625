/* The pieces that the bars and panels are made of. Sizes are in units of the interface. */
#ifndef DEMO_WIDGETS_H
#define DEMO_WIDGETS_H

#include "app.h"
#include "draw/canvas.h"

#define MARGIN 12.0F
#define PADDING 12.0F
#define LINE 21.0F
#define BAR 34.0F

/** A canvas that is addressed in units of the interface. */
typedef struct ui {
    canvas *canvas;
    app *app;
    float width, height;
} ui;

ui ui_begin(canvas *c, app *a);
SDL_FRect ui_actor_box(const ui *u);

void ui_round(const ui *u, SDL_FRect rect, float radius, colour tint);
/** A dark card, through which no click passes. It is lighter while the actor is behind it. */
void ui_panel(const ui *u, SDL_FRect rect);
/** Makes `rect` take clicks, and lightens it under the pointer. */
void ui_button(const ui *u, SDL_FRect rect, void (*action)(app *, int), int argument);
/** A button that names its key. */
void ui_key_hint(const ui *u, SDL_FRect rect, const char *key, const char *text,
                 void (*action)(app *, int), int argument);

/** Returns where the text ends. */
PRINTF_LIKE(5, 6)
float ui_text(const ui *u, float x, float y, colour tint, const char *format, ...);
void ui_text_at_right(const ui *u, float right, float y, colour tint, const char *text);
float ui_width(const ui *u, const char *text);
/** Breaks text into at most `limit` lines of `width`, and returns how many. It draws them unless
 *  `tint` is 0. */
int ui_wrap(const ui *u, vec at, float width, int limit, colour tint, const char *text);

#endif
