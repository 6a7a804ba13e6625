#include "draw/widgets.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_LINE 320

ui ui_begin(canvas *c, app *a)
{
    return (ui){c, a, c->width / c->unit, c->height / c->unit};
}

static SDL_FRect in_pixels(const ui *u, SDL_FRect rect)
{
    float unit = u->canvas->unit;
    return (SDL_FRect){rect.x * unit, rect.y * unit, rect.w * unit, rect.h * unit};
}

SDL_FRect ui_actor_box(const ui *u)
{
    SDL_FRect box = camera_rect(&u->app->camera, game_actor_box(&u->app->game));
    float unit = u->canvas->unit;
    return (SDL_FRect){box.x / unit, box.y / unit, box.w / unit, box.h / unit};
}

void ui_round(const ui *u, SDL_FRect rect, float radius, colour tint)
{
    canvas_round(u->canvas, in_pixels(u, rect), radius * u->canvas->unit, tint);
}

void ui_button(const ui *u, SDL_FRect rect, void (*action)(app *, int), int argument)
{
    app *a = u->app;
    if (a->button_count == MAX_BUTTONS)
        return;
    button *added = &a->buttons[a->button_count++];
    *added = (button){in_pixels(u, rect), action, argument};
    if (action && app_hovered(a) == added)
        ui_round(u, rect, 6, 0x24ffffffU);
}

void ui_panel(const ui *u, SDL_FRect rect)
{
    bool hides_actor = frects_meet(rect, ui_actor_box(u));
    ui_round(u, rect, 10, colour_faded(PANEL, hides_actor ? 0.45F : 1));
    ui_button(u, rect, NULL, 0);
}

void ui_key_hint(const ui *u, SDL_FRect rect, const char *key, const char *text,
                 void (*action)(app *, int), int argument)
{
    ui_button(u, rect, action, argument);
    float end = ui_text(u, rect.x + 5, rect.y + 2, GOLD, "%s", key);
    ui_text(u, end + 8, rect.y + 2, TEXT, "%s", text);
}

float ui_text(const ui *u, float x, float y, colour tint, const char *format, ...)
{
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    float unit = u->canvas->unit;
    return canvas_text(u->canvas, x * unit, y * unit, tint, text) / unit;
}

void ui_text_at_right(const ui *u, float right, float y, colour tint, const char *text)
{
    ui_text(u, right - ui_width(u, text), y, tint, "%s", text);
}

float ui_width(const ui *u, const char *text)
{
    return canvas_text_width(u->canvas, text) / u->canvas->unit;
}

/* How many bytes fit: whole words where there is one, and always at least one letter. */
static int fitting(const ui *u, const char *text, float width)
{
    const char *at = text, *end = text, *word_end = NULL;
    for (float used = 0; *at && at - text < LONGEST_LINE - 8; end = at) {
        word_end = *at == ' ' ? at + 1 : word_end;
        used += font_next(&u->canvas->font, &at)->advance / u->canvas->unit;
        if (used > width && end > text)
            break;
    }
    return (int)((*end && word_end ? word_end : end) - text);
}

int ui_wrap(const ui *u, vec at, float width, int limit, colour tint, const char *text)
{
    int lines = 0;
    for (; *text && lines < limit; lines++) {
        bool cut = lines == limit - 1 && text[fitting(u, text, width)];
        int length = fitting(u, text, cut ? width - ui_width(u, "...") : width);
        if (tint)
            ui_text(u, at.x, at.y + LINE * (float)lines, tint, "%.*s%s", length, text,
                    cut ? "..." : "");
        text += length;
    }
    return lines;
}
