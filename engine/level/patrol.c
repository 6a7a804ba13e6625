#include "level/patrol.h"

#include "motion/probe/ride.h"
#include "motion/subpixel.h"

#define PATROL_KNOCK_SIDEWAYS ((mc_fixed)(5 * MC_ONE))
#define PATROL_KNOCK_UP (3 * MC_ONE)
#define PATROL_SAFE_TICKS 60

void mc__patrols_start(mc_play *play, const mc_level *level)
{
    for (int32_t i = 0; level->patrols && i < level->object_count[MC_OBJECT_PATROL]; i++) {
        mc_rect rect = level->objects[MC_OBJECT_PATROL][i].shown.rect;
        play->patrols[i] = (mc_patrol){.x = rect.x + rect.w / 2, .y = rect.y + rect.h, .facing = 1};
    }
}

mc_rect mc__patrol_box(const mc_play *play, const mc_level *level, int32_t index)
{
    mc_rect rect = level->objects[MC_OBJECT_PATROL][index].shown.rect;
    return mc__box_at((mc_point){play->patrols[index].x, play->patrols[index].y}, rect.w, rect.h);
}

/* Whether there is ground within a step of the leading edge, so that it turns before it
 * overhangs. */
static bool patrol_has_ground_ahead(const mc__probe *probe, mc_point at, int32_t facing)
{
    const mc_controller *controller = probe->controller;
    mc_rect box = mc__probe_box(probe, at);
    /* Going down the steepest slope, the leading edge is this far over the ground. */
    int32_t depth = controller->tuning.step_height + 1 +
                    box.w * controller->steep / (2 * controller->slope_look);
    mc_rect below = {facing > 0 ? box.x + box.w - 1 : box.x, at.y, 1, depth};
    return mc__view_overlap(&probe->view, below, MC_SOLID | MC_ONE_WAY, NULL);
}

static void patrol_walk(mc_patrol *patrol, mc__probe *probe, const mc__style *style, mc_point *at,
                        mc_fixed speed)
{
    int32_t facing = patrol->facing < 0 ? -1 : 1;
    int32_t pixels = mc__abs(mc__subpixel_advance(&patrol->remainder, facing * speed));
    for (; pixels > 0; pixels--) {
        mc_point next = *at;
        mc__footing footing = style->step(probe, &next, (mc_point){facing, 0});
        if (footing == MC_FOOTING_AIR || footing == MC_FOOTING_BLOCKED ||
            (style->fall && !patrol_has_ground_ahead(probe, next, facing))) {
            patrol->facing = -facing;
            patrol->remainder = 0;
            return;
        }
        *at = next;
    }
}

static void patrol_move(mc_patrol *patrol, const mc__object *object,
                        const mc_controller *controller, const mc__view *view)
{
    /* A patrol is a box in every style, so that walls turn it. */
    bool falls = mc__can(controller, MC_ABILITY_FALL);
    const mc__style *style = falls ? &mc__platformer : controller->style;
    mc_point at = {patrol->x, patrol->y}, size = {object->shown.rect.w, object->shown.rect.h};
    if (at.y - size.y > view->world->height + MC_OUTSKIRTS)
        return;
    mc__probe probe;
    mc__probe_begin_box(&probe, view, controller, size, at);
    if (probe.moving && falls) {
        /* Its ground is what held it before the platforms moved. */
        mc__pose earlier = *(const mc__pose *)view->context;
        earlier.tick--;
        mc__view before = mc__pose_view(&earlier);
        uint32_t categories;
        int32_t ground = mc__view_ground(&before, mc__probe_box(&probe, at), &categories);
        mc__ride(&probe, &at,
                 (mc__rider){.ground = ground,
                             .step_height = controller->tuning.step_height,
                             .blocking = MC_SOLID | MC_ONE_WAY});
    }
    if (!mc__probe_fits(&probe, at.x, at.y)) {
        mc__unbury(&probe, &at, patrol->facing < 0 ? -1 : 1);
    } else if (style->stands(&probe, at)) {
        patrol->fall_speed = 0;
        patrol_walk(patrol, &probe, style, &at, object->speed);
    } else {
        patrol->fall_speed =
            mc__min(patrol->fall_speed + controller->gravity.falling, controller->gravity.max_fall);
        style->fall(&probe, &at, (patrol->fall_speed + MC_ONE - 1) / MC_ONE);
    }
    patrol->x = mc__wrapped(view->world, at.x);
    patrol->y = at.y;
}

static void patrol_knock(mc_play *play, const mc_controller *controller, mc_rect actor, mc_rect box,
                         int32_t facing)
{
    /* Between the middles, doubled. */
    int32_t dx = 2 * (actor.x - box.x) + actor.w - box.w,
            dy = 2 * (actor.y - box.y) + actor.h - box.h;
    if (dx == 0 && (dy == 0 || mc__can(controller, MC_ABILITY_FALL)))
        dx = facing;
    if (mc__can(controller, MC_ABILITY_FALL)) {
        mc_actor_impulse(&play->actor, controller, mc__sign(dx) * PATROL_KNOCK_SIDEWAYS,
                         -PATROL_KNOCK_UP - play->actor.speed_y);
    } else {
        int64_t length = mc__max(mc__length(dx * 256, dy * 256), 1);
        mc_actor_impulse(&play->actor, controller,
                         (mc_fixed)((int64_t)dx * 256 * PATROL_KNOCK_SIDEWAYS / length),
                         (mc_fixed)((int64_t)dy * 256 * PATROL_KNOCK_SIDEWAYS / length));
    }
    play->safe_ticks = PATROL_SAFE_TICKS;
}

uint32_t mc__patrols_tick(mc_play *play, const mc_level *level, const mc__view *view)
{
    uint32_t flags = 0;
    mc_rect actor = mc_controller_box(level->controller, play->actor.x, play->actor.y);
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_PATROL]; i++) {
        patrol_move(&play->patrols[i], &level->objects[MC_OBJECT_PATROL][i], level->controller,
                    view);
        mc_rect box = mc__copy_nearest(view->world, mc__patrol_box(play, level, i), actor);
        if (play->safe_ticks <= 0 && !mc_play_over(play) && mc__rects_meet(actor, box)) {
            patrol_knock(play, level->controller, actor, box, play->patrols[i].facing);
            flags = MC_EVENT_KNOCKED;
        }
    }
    return flags;
}
