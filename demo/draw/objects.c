/* A level's goals, items, doors, platforms, patrols and links, and its sides if they wrap. */
#include <math.h>

#include "draw/view.h"

/* A link shows where it leads once the actor is this many pixels near. */
#define LINK_SIGHT 64

typedef struct placed {
    canvas *canvas;
    const app *app;
    const mc_object *object;
    int32_t index;
    SDL_FRect rect;
    float line; /**< one pixel of the map, and at least one on screen */
} placed;

static vec middle(SDL_FRect r)
{
    return (vec){r.x + r.w / 2, r.y + r.h / 2};
}

static void slab(const placed *p, SDL_FRect r, float radius, colour tint)
{
    canvas_round(p->canvas, r, radius * p->line, INK);
    canvas_round(p->canvas, frect_grown(r, -p->line / 2), radius * p->line, tint);
}

void draw_mask(canvas *c, const camera *eye, const mc_mask *mask, mc_point corner, colour tint)
{
    mc_rect at = {corner.x, corner.y, mc_mask_width(mask), mc_mask_height(mask)};
    mc_rect seen = mc_rect_intersection(at, camera_view(eye));
    for (int32_t x = seen.x - at.x; x < seen.x - at.x + seen.w; x++) {
        for (int32_t y = 0, length = 1; length > 0; y += length) {
            y += mc_mask_run_length(mask, x, y, 0, 1, false, INT32_MAX);
            length = mc_mask_run_length(mask, x, y, 0, 1, true, INT32_MAX);
            if (length > 0)
                canvas_batch(c, camera_rect(eye, (mc_rect){at.x + x, at.y + y, 1, length}));
        }
    }
    canvas_flush(c, tint);
}

/* Draws the pixels of a painted goal or item; its flag or gem goes on top. */
static void draw_shape(view *v, const placed *p, colour tint)
{
    mc_rect at = p->object->rect;
    draw_mask(&v->canvas, &p->app->camera, p->object->shape, (mc_point){at.x, at.y}, tint);
}

static void draw_goal(view *v, const placed *p)
{
    canvas *c = p->canvas;
    SDL_FRect r = p->rect;
    float height = clampf(r.h, fmaxf(20 * p->app->camera.scale, 20 * c->unit), 48 * p->line);
    float wave = sinf(p->app->seconds * 5) * height / 20, pole = fmaxf(height / 16, 2);
    vec top = {r.x + r.w / 2 - height / 5, r.y + r.h - height};
    canvas_glow(c, (vec){r.x + r.w / 2, top.y + height / 2}, 1.3F * height, 0xd0fff0a0U);
    if (p->object->shape)
        draw_shape(v, p, colour_faded(GOLD, 0.45F));
    else
        canvas_fill(c, r, colour_faded(GOLD, 0.45F));
    canvas_triangle(c, (vec){top.x, top.y + pole}, (vec){top.x, top.y + height * 0.5F},
                    (vec){top.x + height * 0.6F, top.y + height * 0.28F + wave}, 0xffe8334fU);
    canvas_fill(c, (SDL_FRect){top.x - pole / 2, top.y, pole, height}, INK);
    canvas_disc(c, top, pole * 1.3F, INK);
    canvas_disc(c, top, pole * 0.9F, GOLD);
}

static void diamond(canvas *c, vec at, float radius, colour left, colour right)
{
    vec top = {at.x, at.y - radius}, bottom = {at.x, at.y + radius};
    canvas_triangle(c, top, bottom, (vec){at.x - 0.8F * radius, at.y - 0.2F * radius}, left);
    canvas_triangle(c, top, bottom, (vec){at.x + 0.8F * radius, at.y - 0.2F * radius}, right);
}

/* An item that grants an ability is an orb with its name. */
static void draw_orb(const placed *p, vec at, float radius)
{
    canvas_glow(p->canvas, at, (4 + sinf(p->app->seconds * 4)) * radius, GOLD);
    canvas_disc(p->canvas, at, radius + p->line, INK);
    canvas_disc(p->canvas, at, radius, AMBER);
    diamond(p->canvas, at, 0.7F * radius, WHITE, 0xffffe9a8U);
    canvas_label(p->canvas, (vec){at.x, at.y - radius - 20 * p->canvas->unit}, GOLD,
                 p->object->name);
}

static void draw_item(view *v, const placed *p)
{
    vec at = middle(p->rect);
    float radius = clampf(0.65F * fminf(p->rect.w, p->rect.h), 5 * p->line, 16 * p->line);
    if (fmaxf(p->rect.w, p->rect.h) > 3 * radius) {
        if (p->object->shape)
            draw_shape(v, p, colour_faded(CYAN, 0.4F));
        else
            canvas_fill(p->canvas, p->rect, colour_faded(CYAN, 0.4F));
    }
    at.y += sinf(p->app->seconds * 3 + (float)p->index) * p->line;
    if (level_item_grants(p->app->game.level, p->object)) {
        draw_orb(p, at, radius);
        return;
    }
    canvas_glow(p->canvas, at, 3 * radius, WHITE);
    diamond(p->canvas, at, radius + p->line, INK, INK);
    diamond(p->canvas, at, radius, 0xffb8f6ffU, 0xff22b4ecU);
}

static void draw_door(view *v, const placed *p)
{
    SDL_FRect r = p->rect;
    slab(p, r, 1, 0xff3f5fb8U);
    float gap = 8 * p->line;
    for (int bar = 1; (float)bar * gap < r.h; bar++)
        canvas_batch(&v->canvas, (SDL_FRect){r.x, r.y + (float)bar * gap, r.w, p->line});
    canvas_flush(&v->canvas, 0xff22306aU);
    canvas_disc(p->canvas, middle(r), 6 * p->line, INK);
    diamond(p->canvas, middle(r), 4 * p->line, 0xffb8f6ffU, 0xff22b4ecU);
}

static void draw_platform(view *v, const placed *p)
{
    const camera *eye = &p->app->camera;
    mc_rect corners[MC_MAX_POINTS + 2];
    int32_t count = level_platform_path(p->app->game.level, p->index, corners);
    for (int32_t i = 0; i < count; i++) {
        vec at = camera_to_screen(eye, rect_middle(corners[i]));
        if (i + 1 < count)
            canvas_line(&v->canvas, at, camera_to_screen(eye, rect_middle(corners[i + 1])), p->line,
                        0x70141627U);
        canvas_disc(&v->canvas, at, 2.5F * p->line, 0xff3a4264U);
    }

    bool one_way = p->object->categories & MC_ONE_WAY;
    SDL_FRect r = p->rect;
    slab(p, r, 2, one_way ? 0xffd39a56U : 0xff6f80a4U);
    canvas_fill(p->canvas,
                (SDL_FRect){r.x + 2 * p->line, r.y + p->line / 2, r.w - 4 * p->line,
                            fminf(2 * p->line, r.h / 3)},
                one_way ? 0xffffe3a8U : GOLD);
}

static void draw_patrol(view *v, const placed *p)
{
    const game *g = &p->app->game;
    /* A route passes through patrols, and they show it by fading. */
    float opacity = g->now.scripted && g->harmless ? 0.3F : 1;
    float squash = p->rect.h * 0.1F * (1 + sinf(p->app->seconds * 9 + (float)p->index));
    SDL_FRect r = {p->rect.x, p->rect.y + squash, p->rect.w, p->rect.h - squash};
    canvas_round(&v->canvas, frect_grown(r, p->line / 2), r.h, colour_faded(INK, opacity));
    canvas_round(&v->canvas, r, r.h, colour_faded(0xffe04fb4U, opacity));
    float facing = (float)g->now.play.patrols[p->index].facing, size = fminf(r.w, r.h) / 4;
    for (int i = 0; i < 2; i++) {
        vec at = {middle(r).x + facing * r.w * (0.27F * (float)i - 0.02F), r.y + r.h * 0.4F};
        canvas_disc(&v->canvas, at, size, colour_faded(WHITE, opacity));
        canvas_disc(&v->canvas, (vec){at.x + facing * size / 3, at.y}, size / 2,
                    colour_faded(INK, opacity));
    }
}

/* A triangle that points along `way`, which is one long. */
static void pointer(canvas *c, vec at, vec way, float size, colour tint)
{
    vec ahead = {way.x * size, way.y * size};
    canvas_triangle(c, (vec){at.x + ahead.x, at.y + ahead.y}, (vec){at.x - ahead.y, at.y + ahead.x},
                    (vec){at.x + ahead.y, at.y - ahead.x}, tint);
}

/* Dots that drift from a link to where it leads. */
static void draw_link_trail(const placed *p, vec to)
{
    vec from = middle(p->rect);
    float gap = 14 * p->canvas->unit, length = hypotf(to.x - from.x, to.y - from.y);
    int dots = clampi((int)(length / gap), 0, 400);
    for (int i = 0; i < dots; i++) {
        float share = ((float)i + fmodf(3 * p->app->seconds, 1)) * gap / length;
        canvas_disc(p->canvas, (vec){lerp(from.x, to.x, share), lerp(from.y, to.y, share)},
                    2 * p->canvas->unit, VIOLET);
    }
}

static void draw_link(view *v, const placed *p)
{
    const game *g = &p->app->game;
    const mc_object *link = p->object;
    SDL_FRect arrival =
        camera_rect(&p->app->camera, mc_controller_box(game_controller(g), link->to.x, link->to.y));
    canvas_round(
        &v->canvas,
        (SDL_FRect){arrival.x, arrival.y + arrival.h - 2 * p->line, arrival.w, 2 * p->line},
        p->line, VIOLET);
    if (p->app->camera.whole ||
        mc_rect_overlaps(rect_grown(link->rect, LINK_SIGHT), game_actor_box(g)))
        draw_link_trail(p, middle(arrival));
    slab(p, p->rect, 5, VIOLET);
    canvas_round(&v->canvas, frect_grown(p->rect, -2 * p->line), 4 * p->line, 0xff35205eU);
    float size = fminf(fminf(p->rect.w, p->rect.h) / 4, 6 * p->line);
    if (link->button)
        pointer(&v->canvas, middle(p->rect), (vec){0, link->button == MC_UP ? -1.0F : 1.0F}, size,
                WHITE);
    else
        canvas_glow(&v->canvas, middle(p->rect), (4 + sinf(p->app->seconds * 4)) * size, WHITE);
}

/* Arrows out of the map, wherever a side is open. */
static void draw_wrapping_sides(view *v, const app *a)
{
    const int32_t gap = 24, inset = 5;
    const mc_world *world = mc_level_world(a->game.level);
    mc_rect map = mc_world_map_rect(world);
    mc_rect seen = mc_rect_intersection(map, camera_view(&a->camera));
    for (int32_t y = seen.y / gap * gap + gap / 2; y < seen.y + seen.h; y += gap) {
        for (int way = -1; way <= 1; way += 2) {
            int32_t x = way < 0 ? inset : map.w - inset;
            if (!mc_mask_get(mc_world_layer(world, MC_SOLID), x, y))
                pointer(&v->canvas, camera_to_screen(&a->camera, (vec){(float)x, (float)y}),
                        (vec){(float)way, 0}, 4 * a->camera.scale, colour_faded(VIOLET, 0.7F));
        }
    }
}

void draw_objects(view *v, const app *a)
{
    static void (*const painters[])(view *, const placed *) = {
        [MC_OBJECT_GOAL] = draw_goal,     [MC_OBJECT_ITEM] = draw_item,
        [MC_OBJECT_DOOR] = draw_door,     [MC_OBJECT_PLATFORM] = draw_platform,
        [MC_OBJECT_PATROL] = draw_patrol, [MC_OBJECT_LINK] = draw_link,
    };
    const game *g = &a->game;
    mc_rect seen = rect_grown(camera_view(&a->camera), 64);
    if (level_wraps(g->level))
        draw_wrapping_sides(v, a);
    for (int32_t kind = 0; kind < LENGTH(painters); kind++) {
        bool reaches_far = kind == MC_OBJECT_PLATFORM || kind == MC_OBJECT_LINK;
        for (int32_t i = 0; i < mc_level_object_count(g->level, kind); i++) {
            mc_rect now, before;
            if (!mc_play_object_rect(&g->now.play, g->level, kind, i, &now) ||
                (!reaches_far && !mc_rect_overlaps(now, seen)))
                continue;
            if (!mc_play_object_rect(&g->before.play, g->level, kind, i, &before))
                before = now;
            placed p = {&v->canvas,
                        a,
                        mc_level_object(g->level, kind, i),
                        i,
                        camera_rect(&a->camera, now),
                        fmaxf(a->camera.scale, 1)};
            p.rect.x += (float)(before.x - now.x) * (1 - a->lag) * a->camera.scale;
            p.rect.y += (float)(before.y - now.y) * (1 - a->lag) * a->camera.scale;
            painters[kind](v, &p);
        }
    }
}
