/* What moves by itself: the actor, grenades and sparks. */
#include <math.h>

#include "draw/legend.h"
#include "draw/view.h"
#include "sim/grenades.h"

/* A figure is drawn on a grid of 12 by 24 that faces right, with (0, 0) between its soles. */
typedef struct figure {
    canvas *canvas;
    vec soles, cell;
    float facing, outline, opacity;
} figure;

static SDL_FRect figure_rect(const figure *f, float x, float y, float w, float h)
{
    float left = f->facing < 0 ? -x - w : x;
    return (SDL_FRect){f->soles.x + roundf(left * f->cell.x), f->soles.y + roundf(y * f->cell.y),
                       roundf(w * f->cell.x), roundf(h * f->cell.y)};
}

static void shape(const figure *f, SDL_FRect part, float radius, colour tint, bool outlined)
{
    SDL_FRect rect = figure_rect(f, part.x, part.y, part.w, part.h);
    radius *= fminf(f->cell.x, f->cell.y);
    if (outlined)
        canvas_round(f->canvas, frect_grown(rect, f->outline), radius + f->outline,
                     colour_faded(INK, f->opacity));
    canvas_round(f->canvas, rect, radius, colour_faded(tint, f->opacity));
}

/* Where the front foot is, and how far it is lifted; the back foot does the opposite. */
static vec stride(const mc_actor *actor, vec soles, bool from_above)
{
    if (actor->mode == MC_MODE_JUMP || actor->mode == MC_MODE_WALL_JUMP)
        return (vec){2.5F, 2.5F};
    if (actor->mode == MC_MODE_DASH)
        return (vec){4.5F, -3};
    if (actor->mode == MC_MODE_WALL_SLIDE)
        return (vec){3.5F, 3};
    if (actor->mode == MC_MODE_CLIMB || actor->mode == MC_MODE_SWIM)
        return (vec){2.2F, 2.5F * sinf((soles.x + soles.y) / 3)};
    if (actor->mode == MC_MODE_FALL)
        return (vec){3.5F, -1.5F};
    if (actor->mode != MC_MODE_WALK || (actor->speed_x == 0 && (!from_above || !actor->speed_y)))
        return (vec){2.2F, 0};
    float phase = (soles.x * (float)actor->facing + (from_above ? soles.y * 0.7F : 0)) / 7;
    return (vec){3.5F * sinf(phase), 2.2F * cosf(phase)};
}

static vec hand_place(const mc_actor *actor, vec step)
{
    switch (actor->mode) {
    case MC_MODE_HANG:
        return (vec){5, -14};
    case MC_MODE_FALL:
        return (vec){-6, -17};
    case MC_MODE_WALL_SLIDE:
        return (vec){4, -17};
    case MC_MODE_CLIMB:
        return (vec){4, -18 + step.y};
    case MC_MODE_SWIM:
        return (vec){2 + step.y, -13};
    case MC_MODE_DASH:
        return (vec){-8, -12};
    default:
        return (vec){-1.5F - 0.7F * step.x, -11};
    }
}

static void draw_figure(const figure *f, const mc_actor *actor, vec step)
{
    const colour suit = 0xfff4f1eaU, shaded = 0xffb4b6cfU, trim = mode_colour(actor->mode);
    shape(f, (SDL_FRect){-7, -15, 4, 8}, 1.5F, colour_mix(trim, INK, 70), true);
    shape(f, (SDL_FRect){-1.8F - step.x, -7.5F - fmaxf(-step.y, 0), 3.6F, 7}, 1.5F, shaded, true);
    shape(f, (SDL_FRect){-1.8F + step.x, -7.5F - fmaxf(step.y, 0), 3.6F, 7}, 1.5F, suit, true);
    shape(f, (SDL_FRect){-4.5F, -15, 9, 10}, 3, trim, true);
    shape(f, (SDL_FRect){-5.5F, -23.5F, 11, 10}, 4.5F, suit, true);
    shape(f, (SDL_FRect){-2, -21.5F, 7.5F, 6}, 2.8F, 0xff232848U, false);
    for (int eye = 0; eye < 2; eye++) {
        bool shut = actor->mode == MC_MODE_DEAD;
        shape(f, (SDL_FRect){0.2F + 2.6F * (float)eye, shut ? -18.5F : -20, 1.4F, shut ? 1 : 3}, 0,
              shut ? RED : CYAN, false);
    }
    vec hand = hand_place(actor, step);
    shape(f, (SDL_FRect){hand.x, hand.y, 3, 3}, 1.5F, suit, true);
}

/* What has left by one side shows at the other. */
static void draw_wrapped_figure(const app *a, figure f, const mc_actor *actor, vec step)
{
    SDL_FRect map = camera_rect(&a->camera, mc_world_map_rect(mc_level_world(a->game.level)));
    SDL_RenderSetClipRect(f.canvas->renderer,
                          &(SDL_Rect){(int)map.x, 0, (int)map.w, (int)f.canvas->height});
    draw_figure(&f, actor, step);
    f.soles.x += roundf(f.soles.x < map.x + map.w / 2 ? map.w : -map.w);
    draw_figure(&f, actor, step);
    SDL_RenderSetClipRect(f.canvas->renderer, NULL);
}

void draw_actor(view *v, const app *a)
{
    const game *g = &a->game;
    const mc_actor *actor = &g->now.play.actor;
    const mc_tuning *tuning = game_tuning(g);
    canvas *c = &v->canvas;
    vec soles = app_actor_soles(a), at = camera_to_screen(&a->camera, soles);
    vec size = {(float)tuning->width * a->camera.scale, (float)tuning->height * a->camera.scale};
    figure f = {c, {roundf(at.x), roundf(at.y)}, {size.x / 12, size.y / 24}, actor->facing, 1, 1};
    f.outline = fmaxf(roundf(0.5F * fminf(f.cell.x, f.cell.y)), 1);
    if (actor->mode == MC_MODE_DEAD)
        f.opacity = 1 - (float)g->now.over_ticks / GAME_RESPAWN_TICKS;
    else if (g->now.play.safe_ticks > 2 && g->now.play.safe_ticks / 4 % 2)
        f.opacity = 0.5F;

    if (size.y >= SMALLEST_FIGURE * c->unit) {
        vec step = stride(actor, soles, tuning->style == MC_STYLE_TOPDOWN);
        if (level_wraps(g->level))
            draw_wrapped_figure(a, f, actor, step);
        else
            draw_figure(&f, actor, step);
        return;
    }
    /* Too small to see: a pin marks the place. */
    float u = c->unit, top = at.y - size.y - 3 * u;
    canvas_fill(c, (SDL_FRect){at.x - size.x / 2, at.y - size.y, size.x, size.y}, WHITE);
    canvas_triangle(c, (vec){at.x - 7 * u, top - 9 * u}, (vec){at.x + 7 * u, top - 9 * u},
                    (vec){at.x, top + 2 * u}, INK);
    canvas_disc(c, (vec){at.x, top - 13 * u}, 9 * u, INK);
    canvas_disc(c, (vec){at.x, top - 13 * u}, 6.5F * u, mode_colour(actor->mode));
}

void draw_grenades(view *v, const app *a)
{
    for (int i = 0; i < MAX_GRENADES; i++) {
        const grenade *now = &a->game.now.grenades[i], *before = &a->game.before.grenades[i];
        if (now->fuse == 0)
            continue;
        mc_rect from = (before->fuse ? before : now)->body.box, to = now->body.box;
        float s = a->camera.scale, radius = fmaxf((float)to.w * s * 0.7F, 2);
        vec at = app_between(a, (mc_point){from.x, from.y}, (mc_point){to.x, to.y});
        at = (vec){at.x + (float)to.w * s / 2, at.y + (float)to.h * s / 2};
        bool lit = now->fuse / (now->fuse < GRENADE_FUSE / 3 ? 3 : 8) % 2;
        if (lit)
            canvas_glow(&v->canvas, at, 4 * radius, RED);
        canvas_disc(&v->canvas, at, radius + 1, INK);
        canvas_disc(&v->canvas, at, radius - 1, lit ? RED : 0xff4a5578U);
        canvas_disc(&v->canvas, (vec){at.x - radius / 3, at.y - radius / 3}, radius / 3, WHITE);
    }
}

void draw_sparks(view *v, const app *a)
{
    canvas *c = &v->canvas;
    float s = a->camera.scale, back = a->paused ? 0 : 1 - a->lag;
    for (int i = 0; i < a->game.sparks.count; i++) {
        const spark *one = &a->game.sparks.all[i];
        float left = 1 - (float)one->age / (float)one->life, side = fmaxf(3 * s * sqrtf(left), 1);
        vec at = camera_to_screen(
            &a->camera, (vec){one->at.x - one->speed.x * back, one->at.y - one->speed.y * back});
        SDL_FRect chip = {at.x - side / 2, at.y - side / 2, side, side};
        switch (one->kind) {
        case SPARK_DUST:
            canvas_disc(c, at, (3.5F - 2 * left) * s, colour_faded(WHITE, 0.6F * left));
            break;
        case SPARK_RUBBLE:
            canvas_fill(c, chip, one->life % 2 ? 0xff9a6654U : 0xff50384cU);
            break;
        case SPARK_EMBER:
            canvas_disc(c, at, side * 0.7F, colour_mix(RED, 0xffffe890U, (int)(300 * left)));
            break;
        case SPARK_GLITTER:
            canvas_fill(c, chip, one->life % 3 == 0 ? WHITE : one->life % 3 == 1 ? GOLD : VIOLET);
            break;
        case SPARK_SPLASH:
            canvas_disc(c, at, side * 0.5F, one->life % 2 ? WHITE : 0xff8cd0ffU);
            break;
        case SPARK_FLASH:
            canvas_glow(c, at, 90 * s, colour_faded(0xffff8c30U, 1.5F * left));
            canvas_disc(c, at, 36 * s * sqrtf(left), colour_faded(0xffffc850U, 2 * left));
            canvas_disc(c, at, 30 * s * left, 0xfffff8dcU);
            break;
        }
    }
}
