#include "draw/camera.h"

#include <math.h>

#define MIN_ZOOM (1.0F / 128)
#define MAX_ZOOM 16.0F
/* Room for the bars at the top and the bottom, in interface units. */
#define BAR_ROOM 52.0F

/* Rounds `unit` to halves, so that at the usual zoom of 2 a map pixel covers whole screen
 * pixels. */
static float zoom_unit(float unit)
{
    return roundf(2 * unit) / 2;
}

/* `reach` is the share of the half view that the focus may be off centre. */
static float aim(float focus, float map, float half_view, float reach)
{
    float centre = map <= 2 * half_view ? map / 2 : clampf(focus, half_view, map - half_view);
    return clampf(centre, focus - reach * half_view, focus + reach * half_view);
}

void camera_update(camera *c, vec focus, mc_rect map, vec screen, float unit, float seconds)
{
    float room = fmaxf(screen.y - 2 * BAR_ROOM * unit, screen.y / 2);
    float fit = fminf(0.97F * screen.x / (float)map.w, room / (float)map.h);
    float scale = c->whole ? fminf(fit, MAX_ZOOM * unit) : c->zoom * zoom_unit(unit);
    float share = c->placed ? 1 - expf(-GLIDE_RATE * seconds) : 1;

    /* Glide 1 / scale at the same rate as the centre, so that a zoom and a pan that happen together
     * move each point of the map in a straight line. */
    c->scale = c->placed ? 1 / lerp(1 / c->scale, 1 / scale, share) : scale;
    if (fabsf(c->scale - scale) < scale / 2000)
        c->scale = scale;
    c->screen = screen;
    c->placed = true;

    vec half = {screen.x / scale / 2, screen.y / scale / 2};
    vec target = rect_middle(map);
    if (c->panned)
        target = c->aside;
    else if (!c->whole)
        target = (vec){aim(focus.x, (float)map.w, half.x, 0.95F),
                       aim(focus.y, (float)map.h, half.y, 0.7F)};
    c->centre = (vec){lerp(c->centre.x, target.x, share), lerp(c->centre.y, target.y, share)};
}

void camera_zoom(camera *c, float factor, float unit)
{
    c->zoom =
        clampf((c->whole ? c->scale / zoom_unit(unit) : c->zoom) * factor, MIN_ZOOM, MAX_ZOOM);
    c->whole = false;
}

void camera_pan(camera *c, vec by)
{
    c->centre.x = clampf(c->centre.x - by.x / c->scale, -MC_MAX_SIDE, 2 * MC_MAX_SIDE);
    c->centre.y = clampf(c->centre.y - by.y / c->scale, -MC_MAX_SIDE, 2 * MC_MAX_SIDE);
    c->aside = c->centre;
    c->panned = true;
}

void camera_look(camera *c, vec place)
{
    c->aside = place;
    c->panned = true;
    c->whole = false;
}

/* Where the map's corner is on screen, rounded so that terrain and objects scroll in step. */
static vec origin(const camera *c)
{
    return (vec){roundf(c->screen.x / 2 - c->centre.x * c->scale),
                 roundf(c->screen.y / 2 - c->centre.y * c->scale)};
}

vec camera_to_screen(const camera *c, vec point)
{
    vec corner = origin(c);
    return (vec){corner.x + point.x * c->scale, corner.y + point.y * c->scale};
}

vec camera_to_map(const camera *c, vec point)
{
    vec corner = origin(c);
    return (vec){(point.x - corner.x) / c->scale, (point.y - corner.y) / c->scale};
}

SDL_FRect camera_rect(const camera *c, mc_rect rect)
{
    vec from = camera_to_screen(c, (vec){(float)rect.x, (float)rect.y});
    vec to = camera_to_screen(c, (vec){(float)(rect.x + rect.w), (float)(rect.y + rect.h)});
    return (SDL_FRect){from.x, from.y, to.x - from.x, to.y - from.y};
}

mc_rect camera_view(const camera *c)
{
    vec from = camera_to_map(c, (vec){0, 0});
    return (mc_rect){(int32_t)floorf(from.x), (int32_t)floorf(from.y),
                     (int32_t)(c->screen.x / c->scale) + 2, (int32_t)(c->screen.y / c->scale) + 2};
}
