/* What is drawn over the map to explain it: the rays, the jump arc and the brush. */
#include <math.h>
#include <stdio.h>

#include "draw/view.h"

#define RAY_LIMIT 4096

static void draw_vector(canvas *c, vec from, vec by, colour tint)
{
    vec to = {from.x + by.x, from.y + by.y};
    canvas_disc(c, from, 3.5F * c->unit, tint);
    canvas_arrow(c, from, to, 3 * c->unit, tint);
}

static void draw_rays(canvas *c, const app *a, vec shift)
{
    const game *g = &a->game;
    mc_actor_ray rays[8];
    int32_t count = mc_actor_rays(&g->now.play.actor, game_controller(g), mc_level_world(g->level),
                                  RAY_LIMIT, rays, LENGTH(rays));
    for (int32_t i = 0; i < count; i++) {
        vec top = {(float)rays[i].from.x + 0.5F, (float)rays[i].from.y};
        vec from = camera_to_screen(&a->camera, (vec){top.x + shift.x, top.y + shift.y});
        vec to =
            camera_to_screen(&a->camera, (vec){top.x + shift.x, top.y + (float)rays[i].length});
        float u = c->unit, end = fminf(to.y, c->height);
        canvas_fill(c, (SDL_FRect){from.x - u, from.y, 2 * u, end - from.y}, 0xe0ff3d7fU);
        if (rays[i].id == MC_ID_NONE)
            continue;
        canvas_disc(c, to, 3.5F * u, 0xffff3d7fU);
        canvas_disc(c, to, 2 * u, WHITE);
        if (i == count / 2 && to.y - from.y > 40 * u) {
            char text[24];
            snprintf(text, sizeof text, "%d px", (int)rays[i].length);
            float aside = (float)game_tuning(g)->width * a->camera.scale / 2 + 40 * u;
            canvas_label(c,
                         (vec){to.x + aside * (float)g->now.play.actor.facing, (from.y + end) / 2},
                         TEXT, text);
        }
    }
}

void draw_probes(view *v, const app *a)
{
    canvas *c = &v->canvas;
    const moment *now = &a->game.now;
    const mc_actor *actor = &now->play.actor;
    vec soles = app_actor_soles(a), shift = {soles.x - (float)actor->x, soles.y - (float)actor->y};
    SDL_FRect box = camera_rect(&a->camera, game_actor_box(&a->game));
    if (box.h < SMALLEST_FIGURE * c->unit || actor->mode == MC_MODE_DEAD)
        return;
    if (a->paused)
        shift = (vec){0, 0};
    box.x += shift.x * a->camera.scale;
    box.y += shift.y * a->camera.scale;
    canvas_frame(c, box, fmaxf(floorf(c->unit), 1), 0xd0ffffffU);
    draw_rays(c, a, shift);

    float reach = 1.5F * box.h;
    vec normal = {from_fixed(now->events.normal_x), from_fixed(now->events.normal_y)};
    vec middle = {box.x + box.w / 2, box.y + box.h / 2}, feet = {middle.x, box.y + box.h};
    if (normal.x != 0 || normal.y != 0)
        draw_vector(c, (vec){feet.x + normal.x * 1.1F * box.h, feet.y + normal.y * 1.1F * box.h},
                    (vec){normal.x * reach / 4, normal.y * reach / 4}, NORMAL);

    vec speed = {from_fixed(actor->speed_x + actor->push_x),
                 from_fixed(actor->speed_y + actor->push_y)};
    float length = hypotf(speed.x, speed.y), drawn = fminf(6 * length * a->camera.scale, 3 * box.h);
    if (length > 0.05F && !mc_play_over(&now->play)) {
        vec way = {speed.x / length, speed.y / length};
        draw_vector(c, (vec){middle.x + way.x * box.w * 0.8F, middle.y + way.y * box.h * 0.6F},
                    (vec){way.x * drawn, way.y * drawn}, SPEED);
    }
}

void draw_arc(view *v, const app *a)
{
    canvas *c = &v->canvas;
    const moment *now = &a->game.now;
    if (mc_play_over(&now->play))
        return;
    vec path[GAME_ARC_POINTS];
    int count = game_arc(&a->game, now->input, path), apex = 0;
    for (int i = 1; i < count; i++) {
        vec at = camera_to_screen(&a->camera, path[i]);
        float radius = clampf(1.2F * a->camera.scale, c->unit, 3 * c->unit);
        apex = path[i].y < path[apex].y ? i : apex;
        if ((count - i) % 2 == 0)
            continue;
        canvas_disc(c, at, radius + c->unit, INK);
        canvas_disc(c, at, radius, WHITE);
    }
    if (now->play.actor.mode != MC_MODE_WALK || count < 3)
        return;
    char text[80];
    snprintf(text, sizeof text, "%.0f up, %.0f across, %d ticks",
             (double)(path[0].y - path[apex].y), (double)fabsf(path[count - 1].x - path[0].x),
             count - 1);
    vec top = camera_to_screen(&a->camera, path[apex]);
    canvas_label(c, (vec){top.x, top.y - 22 * c->unit}, TEXT, text);
}

static void draw_ring(canvas *c, vec centre, float radius, colour tint)
{
    int dots = clampi((int)(radius / c->unit), 8, 120);
    for (int i = 0; i < dots; i++) {
        float angle = 6.2832F * (float)i / (float)dots;
        vec at = {centre.x + radius * cosf(angle), centre.y + radius * sinf(angle)};
        canvas_disc(c, at, 2.5F * c->unit, INK);
        canvas_disc(c, at, 1.5F * c->unit, tint);
    }
}

static void draw_crosshair(canvas *c, vec at)
{
    float u = c->unit;
    for (int side = -1; side <= 1; side += 2) {
        float start = (side < 0 ? -14.0F : 5.0F) * u;
        canvas_fill(c, (SDL_FRect){at.x + start, at.y - u, 9 * u, 2 * u}, RED);
        canvas_fill(c, (SDL_FRect){at.x - u, at.y + start, 2 * u, 9 * u}, RED);
    }
}

static void draw_corners(canvas *c, SDL_FRect r)
{
    float thick = 2 * c->unit, arm = fmaxf(fminf(r.w, r.h) / 3, thick);
    for (int corner = 0; corner < 4; corner++) {
        vec far = {(float)(corner & 1), (float)(corner >> 1)};
        canvas_fill(c,
                    (SDL_FRect){r.x + far.x * (r.w - arm), r.y + far.y * (r.h - thick), arm, thick},
                    WHITE);
        canvas_fill(c,
                    (SDL_FRect){r.x + far.x * (r.w - thick), r.y + far.y * (r.h - arm), thick, arm},
                    WHITE);
    }
}

void draw_pointer(view *v, const app *a)
{
    canvas *c = &v->canvas;
    const game *g = &a->game;
    if (a->guide.route || (g->now.scripted && a->guide.to_target))
        draw_ring(c, camera_to_screen(&a->camera, rect_middle(a->guide.target)),
                  (12 + 2 * sinf(a->seconds * 6)) * c->unit, GREEN);
    if (!a->has_pointer || app_hovered(a))
        return;
    mc_rect box;
    bool brushes = a->tool == TOOL_DIG || a->tool == TOOL_PAINT;
    if (brushes && a->grid) {
        SDL_FRect cells = camera_rect(&a->camera, painting_dab(a, a->role, app_pointed(a)).cells);
        canvas_frame(c, frect_grown(cells, c->unit), 4 * c->unit, INK);
        canvas_frame(c, cells, 2 * c->unit, a->tool == TOOL_DIG ? WHITE : GOLD);
    } else if (brushes)
        draw_ring(c, a->pointer, (float)a->brush * a->camera.scale,
                  a->tool == TOOL_DIG ? WHITE : GOLD);
    else if (a->tool == TOOL_GRENADE)
        draw_crosshair(c, a->pointer);
    else if (game_find_room(g, app_pointed(a), &box))
        draw_corners(c, camera_rect(&a->camera, box));
}
