/* Messages, which keep out of the actor's way. */
#include <math.h>
#include <stdio.h>

#include "draw/view.h"
#include "draw/widgets.h"

#define MESSAGE_WIDTH 640.0F
#define MESSAGE_LINES 8
#define MOST_MESSAGES 5
/* Beside a message's text, and between two messages. */
#define FRAME 44.0F
#define GAP 6.0F
/* They move away when the actor comes this near. */
#define CLEARANCE 24.0F

typedef struct message {
    char text[sizeof(notice){0}.text + 80];
    colour accent;
    float opacity;
} message;

typedef struct stack {
    message all[MOST_MESSAGES];
    int count;
} stack;

/* Where a stack goes: centred between two sides, and growing from the top bar or the toolbar. */
typedef struct berth {
    float left, right;
    bool on_top;
} berth;

static void add(stack *s, colour accent, float opacity, const char *text)
{
    message *m = &s->all[s->count++];
    snprintf(m->text, sizeof m->text, "%s", text);
    m->accent = accent;
    m->opacity = opacity;
}

static void add_notice(stack *s, const notice *n)
{
    if (n->left > 0)
        add(s, n->bad ? AMBER : GREEN, fminf(3 * n->left, 1), n->text);
}

static void add_state(stack *s, const app *a)
{
    const game *g = &a->game;
    const mc_object *goal = mc_level_object(g->level, MC_OBJECT_GOAL, g->now.play.goal);
    double time = (double)g->now.play.tick / MC_TICKS_PER_SECOND;
    char text[256];
    if (g->history.recording) {
        snprintf(text, sizeof text, "Recording  %.0f s", time);
        add(s, RED, 1, text);
    }
    if (a->rewinding) {
        add(s, CYAN, 1,
            g->history.clock == g->history.oldest ? "Nothing earlier is kept" : "Rewinding");
    } else if (a->guide.route || a->guide.wish) {
        add(s, AMBER, 1, "Looking for a route. Esc gives up.");
    } else if (a->paused) {
        add(s, CYAN, 1, "Paused. N steps, Backspace rewinds, P goes on.");
    } else if (goal) {
        snprintf(text, sizeof text, "Reached %s in %.2f s. R plays again, PgDn opens the next map.",
                 goal->name, time);
        add(s, GOLD, 1, text);
    } else if (g->now.scripted) {
        bool ghosts = g->harmless && mc_level_object_count(g->level, MC_OBJECT_PATROL) > 0;
        add(s, GREEN, 1,
            ghosts        ? "Playing the route. Routes ignore patrols, so they do no harm."
            : g->harmless ? "Playing the route. Move to take over."
                          : "Playing a replay. Move to take over.");
    }
}

static void lay_out(const ui *u, const stack *s, berth b, SDL_FRect places[MOST_MESSAGES])
{
    float widest = clampf(b.right - b.left - FRAME - 2 * MARGIN, 1, MESSAGE_WIDTH);
    float used = MARGIN + BAR + 2;
    for (int i = 0; i < s->count; i++) {
        const char *text = s->all[i].text;
        float width = fminf(ui_width(u, text) + 1, widest);
        float height = LINE * (float)ui_wrap(u, (vec){0, 0}, width, MESSAGE_LINES, 0, text) + 13;
        used += GAP + height;
        places[i] = (SDL_FRect){(b.left + b.right - width - FRAME) / 2,
                                b.on_top ? used - height : u->height - used, width + FRAME, height};
    }
}

static bool covers(const SDL_FRect *places, int count, SDL_FRect r)
{
    for (int i = 0; i < count; i++)
        if (frects_meet(places[i], r))
            return true;
    return false;
}

/* The stack stays where it is until the actor comes there. Then it crosses the screen, or if the
 * actor is in the way there too, it goes to the side that has more room. */
static void place(const ui *u, const stack *s, SDL_FRect places[MOST_MESSAGES])
{
    app *a = u->app;
    SDL_FRect actor = frect_grown(ui_actor_box(u), CLEARANCE);
    for (int tries = 0; tries < 2; tries++) {
        lay_out(u, s, (berth){0, u->width, a->messages_on_top}, places);
        if (!covers(places, s->count, actor))
            return;
        a->messages_on_top = !a->messages_on_top;
    }
    bool more_at_left = actor.x > u->width - (actor.x + actor.w);
    lay_out(u, s,
            more_at_left ? (berth){0, actor.x, false} : (berth){actor.x + actor.w, u->width, false},
            places);
}

void draw_messages(canvas *c, app *a)
{
    ui u = ui_begin(c, a);
    stack s = {.count = 0};
    if (a->helping)
        return;
    add_state(&s, a);
    if (*a->problem.message) {
        char text[sizeof a->problem.message + 80];
        snprintf(text, sizeof text, "Still on the last good level. %s", a->problem.message);
        add(&s, RED, 1, text);
    }
    add_notice(&s, &a->held_notice);
    add_notice(&s, &a->notice);

    SDL_FRect places[MOST_MESSAGES];
    a->messages_on_top &= s.count > 0;
    place(&u, &s, places);
    for (int i = 0; i < s.count; i++) {
        const message *m = &s.all[i];
        SDL_FRect r = places[i];
        ui_round(&u, r, 10, colour_faded(PANEL, m->opacity));
        ui_round(&u, (SDL_FRect){r.x + 12, r.y + 12, 10, 10}, 5,
                 colour_faded(m->accent, m->opacity));
        ui_wrap(&u, (vec){r.x + 31, r.y + 8}, r.w - FRAME + 0.01F, MESSAGE_LINES,
                colour_faded(TEXT, m->opacity), m->text);
    }
}
