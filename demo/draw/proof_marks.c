/* The proof on the map: the floor by verdict, findings, breaks and timed routes. */
#include <math.h>
#include <stdio.h>

#include "draw/legend.h"
#include "draw/view.h"

#define MAX_LABELS 32
/* The opacity of what is known only of an earlier level. */
#define FAINT 0.35F

static void batch_floor(view *v, const app *a, int kind, float rise, float sink)
{
    const floor_runs *floor = proof_floor(a->guide.shown, kind);
    mc_rect seen = rect_grown(camera_view(&a->camera), 16);
    for (int i = 0; i < floor->count && floor->runs[i].y < seen.y + seen.h; i++) {
        if (floor->runs[i].y < seen.y)
            continue;
        SDL_FRect r = camera_rect(&a->camera, floor->runs[i]);
        canvas_batch(&v->canvas, (SDL_FRect){r.x, r.y - rise, r.w, r.h + rise + sink});
    }
}

void draw_proof(view *v, const app *a)
{
    static const int order[] = {MC_VERDICT_UNREACHABLE, MC_VERDICT_UNKNOWN, MC_VERDICT_REACHABLE,
                                FLOOR_TRAPPED};
    bool area = game_tuning(&a->game)->style == MC_STYLE_TOPDOWN;
    float opacity = a->guide.stale ? FAINT : 1, thick = fmaxf(2 * a->camera.scale, 2.5F * a->unit);
    for (int i = 0; i < LENGTH(order); i++) {
        colour tint = colour_faded(floor_colour(order[i]), opacity);
        if (!area && a->camera.scale >= 1) {
            batch_floor(v, a, order[i], 8 * a->camera.scale, 0);
            canvas_flush(&v->canvas, colour_faded(tint, 0.25F));
        }
        batch_floor(v, a, order[i], 0, area ? 0 : thick);
        /* Topdown floor is drawn opaque: zoomed out, its rows overlap and would blend in
         * stripes. */
        canvas_flush(&v->canvas,
                     area ? colour_mix(INK, floor_colour(order[i]), (int)(140 * opacity)) : tint);
    }
}

static void draw_path(canvas *c, const app *a, const answer *one, float thickness, colour plain,
                      float opacity)
{
    SDL_FRect screen = frect_grown((SDL_FRect){0, 0, c->width, c->height}, 64 * a->camera.scale);
    vec from = camera_to_screen(&a->camera, one->path[0].at);
    for (int i = 1; i < one->path_count; i++) {
        const waypoint *point = &one->path[i];
        vec to = camera_to_screen(&a->camera, point->at);
        bool seen = to.x > screen.x && to.x < screen.x + screen.w && to.y > screen.y &&
                    to.y < screen.y + screen.h;
        if (seen && !point->leapt && (to.x != from.x || to.y != from.y))
            canvas_line(c, from, to, thickness,
                        colour_faded(plain ? plain : window_colour(point->window), opacity));
        from = to;
    }
}

/* The actor's box where the move comes nearest, and where it would have to be. */
static void draw_miss(canvas *c, const app *a, const answer *one, float opacity)
{
    vec end = one->path[one->path_count - 1].at;
    mc_rect nearest = mc_controller_box(game_controller(&a->game), (int32_t)floorf(end.x),
                                        (int32_t)floorf(end.y));
    vec from = camera_to_screen(&a->camera, one->path[0].at);
    SDL_FRect wanted = camera_rect(&a->camera, one->place);
    canvas_disc(c, from, 5 * c->unit, colour_faded(WHITE, opacity));
    canvas_frame(c, camera_rect(&a->camera, nearest), c->unit, colour_faded(WHITE, opacity));
    canvas_fill(c, wanted, colour_faded(RED, 0.25F * opacity));
    canvas_frame(c, wanted, c->unit, colour_faded(RED, opacity));
}

void draw_answers(view *v, const app *a)
{
    canvas *c = &v->canvas;
    float opacity = a->guide.stale ? FAINT : 1;
    for (int i = 0; i < a->guide.answers.count; i++) {
        const answer *one = &a->guide.answers.all[i];
        if (one->path_count == 0)
            continue;
        draw_path(c, a, one, 7 * c->unit, INK, opacity);
        draw_path(c, a, one, 3 * c->unit, one->miss ? WHITE : 0, opacity);
        if (one->miss)
            draw_miss(c, a, one, opacity);
    }
}

typedef struct labels {
    canvas *canvas;
    SDL_FRect taken[MAX_LABELS];
    int count;
} labels;

/* Puts a label above a frame, unless it would cover another. */
static void place_label(labels *l, SDL_FRect frame, colour tint, const char *text)
{
    canvas *c = l->canvas;
    vec at = {frame.x + frame.w / 2, frame.y - 15 * c->unit};
    float width = canvas_text_width(c, text) + 16 * c->unit, height = 24 * c->unit;
    SDL_FRect r = {at.x - width / 2, at.y - height / 2, width, height};
    if (l->count == MAX_LABELS || !frects_meet(r, (SDL_FRect){0, 0, c->width, c->height}))
        return;
    for (int i = 0; i < l->count; i++)
        if (frects_meet(r, l->taken[i]))
            return;
    l->taken[l->count++] = r;
    canvas_label(c, at, tint, text);
}

static void mark_place(labels *l, const app *a, mc_rect place, colour tint, const char *text)
{
    SDL_FRect frame = frect_grown(camera_rect(&a->camera, place), 7 * l->canvas->unit);
    canvas_frame(l->canvas, frame, 2 * l->canvas->unit, tint);
    place_label(l, frame, tint, text);
}

static void mark_findings(labels *l, const app *a, int severity)
{
    canvas *c = l->canvas;
    const mc_report *report = guide_report(&a->guide);
    float opacity = a->guide.stale && !a->guide.early ? FAINT : 1;
    for (int32_t i = 0; i < mc_report_finding_count(report); i++) {
        const mc_finding *found = mc_report_finding(report, i);
        if (found->severity != severity || !finding_has_place(a->game.level, found))
            continue;
        colour tint = colour_faded(finding_colour(found), opacity);
        for (int32_t n = 1; n < found->place_count; n++)
            canvas_frame(c, frect_grown(camera_rect(&a->camera, found->places[n]), 5 * c->unit),
                         c->unit, tint);
        mark_place(l, a, found->rect, tint, found->code);
    }
}

static void mark_answer(labels *l, const app *a, const answer *one)
{
    colour tint = colour_faded(answer_colour(one), a->guide.stale ? FAINT : 1);
    char text[sizeof one->value + 16];
    if (one->place.w == 0)
        return;
    if (one->miss) {
        place_label(l, frect_grown(camera_rect(&a->camera, one->place), 7 * a->unit), tint,
                    one->value);
    } else if (one->tightest) {
        snprintf(text, sizeof text, "%s, or %s", one->value, mc_miss_name(one->tightest->miss));
        mark_place(l, a, one->place, tint, text);
    } else if (one->is_note) {
        mark_place(l, a, one->place, tint, one->label);
    }
}

/* Of two labels in one place, the first is kept. */
void draw_findings(view *v, const app *a)
{
    labels l = {.canvas = &v->canvas};
    const answers *list = &a->guide.answers;
    for (int i = 0; i < list->count; i++)
        if (!list->all[i].is_note)
            mark_answer(&l, a, &list->all[i]);
    mark_findings(&l, a, MC_SEVERITY_ERROR);
    mark_findings(&l, a, MC_SEVERITY_WARNING);
    for (int i = 0; i < list->count; i++)
        if (list->all[i].is_note)
            mark_answer(&l, a, &list->all[i]);
}
