/* Where the actor is drawn, and what the pointer is on. */
#include <math.h>

#include "app.h"

vec app_actor_soles(const app *a)
{
    vec from = actor_soles(game_actor_before(&a->game)), to = actor_soles(&a->game.now.play.actor);
    return (vec){lerp(from.x, to.x, a->lag), lerp(from.y, to.y, a->lag)};
}

vec app_between(const app *a, mc_point from, mc_point to)
{
    return camera_to_screen(&a->camera, (vec){lerp((float)from.x, (float)to.x, a->lag),
                                              lerp((float)from.y, (float)to.y, a->lag)});
}

mc_point app_pointed(const app *a)
{
    mc_rect box = game_actor_box(&a->game);
    if (!a->has_pointer)
        return (mc_point){box.x + box.w / 2, box.y};
    vec point = camera_to_map(&a->camera, a->pointer);
    return (mc_point){(int32_t)floorf(point.x), (int32_t)floorf(point.y)};
}

const button *app_hovered(const app *a)
{
    for (int i = a->button_count - 1; a->has_pointer && i >= 0; i--) {
        SDL_FRect r = a->buttons[i].rect;
        vec at = {a->pointer.x - r.x, a->pointer.y - r.y};
        if (at.x >= 0 && at.y >= 0 && at.x < r.w && at.y < r.h)
            return &a->buttons[i];
    }
    return NULL;
}
