#include "draw/tiles.h"

#include <stdlib.h>

/* Past this many, tiles that are off screen give up their place. Each takes 64 KiB. */
#define KEPT_TILES 768

struct tile {
    SDL_Texture *texture; /**< NULL while it has always been clear */
    int level;
    mc_rect area, stale; /**< in cells of 2^level pixels */
    uint32_t drawn;      /**< the frame that last showed it */
};

void tiles_open(tiles *t)
{
    *t = (tiles){.shader = shader_create()};
}

void tiles_forget(tiles *t)
{
    for (int i = 0; i < t->count; i++)
        if (t->all[i].texture)
            SDL_DestroyTexture(t->all[i].texture);
    t->count = 0;
}

void tiles_close(tiles *t)
{
    tiles_forget(t);
    free(t->all);
    shader_destroy(t->shader);
}

static mc_rect to_cells(mc_rect rect, int level)
{
    int32_t x = rect.x >> level, y = rect.y >> level;
    return (mc_rect){x, y, ((rect.x + rect.w - 1) >> level) - x + 1,
                     ((rect.y + rect.h - 1) >> level) - y + 1};
}

void tiles_touch(tiles *t, mc_rect changed)
{
    for (int i = 0; i < t->count; i++) {
        tile *one = &t->all[i];
        mc_rect hit =
            mc_rect_intersection(rect_grown(to_cells(changed, one->level), SHADE_REACH), one->area);
        SDL_Rect stale = {one->stale.x, one->stale.y, one->stale.w, one->stale.h};
        SDL_UnionRect(&stale, &(SDL_Rect){hit.x, hit.y, hit.w, hit.h}, &stale);
        one->stale = (mc_rect){stale.x, stale.y, stale.w, stale.h};
    }
}

static tile *find(tiles *t, int level, mc_rect area)
{
    tile *oldest = NULL;
    for (int i = 0; i < t->count; i++) {
        tile *one = &t->all[i];
        if (one->level == level && one->area.x == area.x && one->area.y == area.y)
            return one;
        if (oldest == NULL || one->drawn < oldest->drawn)
            oldest = one;
    }
    if (t->count < KEPT_TILES || oldest == NULL || oldest->drawn + 1 >= t->frame) {
        t->all = grow(t->all, &t->capacity, t->count, sizeof *t->all);
        oldest = &t->all[t->count++];
    } else if (oldest->texture) {
        SDL_DestroyTexture(oldest->texture);
    }
    *oldest = (tile){.level = level, .area = area, .stale = area};
    return oldest;
}

static bool all_clear(const colour *pixels, int count)
{
    colour any = 0;
    for (int i = 0; i < count; i++)
        any |= pixels[i];
    return any == 0;
}

static void refresh(tiles *t, tile *one, canvas *c, const shade_source *source)
{
    mc_rect stale = one->stale;
    const colour *pixels = shader_run(t->shader, source, one->level, stale);
    t->shaded += (int64_t)stale.w * stale.h;
    one->stale = (mc_rect){0};
    if (one->texture == NULL) {
        static const colour clear[SHADE_SIDE * SHADE_SIDE];
        if (all_clear(pixels, stale.w * stale.h))
            return;
        one->texture = texture_create(c->renderer, one->area.w, one->area.h, clear);
    }
    SDL_Rect part = {stale.x - one->area.x, stale.y - one->area.y, stale.w, stale.h};
    SDL_UpdateTexture(one->texture, &part, pixels, stale.w * (int)sizeof *pixels);
}

void tiles_draw(tiles *t, canvas *c, const camera *view, const shade_source *source)
{
    /* Zoomed out, shade cells of 2^level pixels that are at least 0.7 units wide on screen. The
     * work then depends on the window's size, and not the map's. */
    int level = 0;
    while (level < 16 && view->scale * (float)(1 << level) < 0.7F * c->unit)
        level++;
    int32_t side = 1 << level;
    mc_rect map = mc_world_map_rect(source->world), cells = to_cells(map, level);
    mc_rect seen = to_cells(mc_rect_intersection(camera_view(view), map), level);
    bool sharp = view->scale * (float)side >= 2;

    t->frame++;
    for (int32_t y = seen.y - seen.y % SHADE_SIDE; y < seen.y + seen.h; y += SHADE_SIDE) {
        for (int32_t x = seen.x - seen.x % SHADE_SIDE; x < seen.x + seen.w; x += SHADE_SIDE) {
            mc_rect area = mc_rect_intersection((mc_rect){x, y, SHADE_SIDE, SHADE_SIDE}, cells);
            tile *one = find(t, level, area);
            one->drawn = t->frame;
            if (one->stale.w > 0 && one->stale.h > 0)
                refresh(t, one, c, source);
            if (one->texture == NULL)
                continue;
            mc_rect covers = {x * side, y * side, area.w * side, area.h * side};
            SDL_SetTextureScaleMode(one->texture,
                                    sharp ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
            canvas_copy(c, one->texture, NULL, camera_rect(view, covers), WHITE);
        }
    }
}
