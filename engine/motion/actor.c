/* What every style's tick begins and ends with. */
#include "motion/actor.h"

#include "base/support.h"
#include "motion/probe/ride.h"
#include "motion/side_view/phase.h"

/* Notes what a walker stands on. */
static void actor_feel_ground(mc_actor *actor, mc__probe *probe, mc_events *events)
{
    const mc_controller *controller = probe->controller;
    mc_point at = mc__at(actor);
    uint32_t categories = 0;
    actor->slope = 0;
    if (!mc__is_held(actor))
        actor->ground = MC_ID_NONE;
    if (actor->mode == MC_MODE_WALK && controller->style->slope) {
        actor->slope = (int16_t)controller->style->slope(probe, at);
        actor->ground = mc__probe_ground(probe, at, &categories);
        if (events)
            mc__report_slope(events, controller, actor->slope);
    }
    if (events) {
        events->ground = actor->ground;
        events->ground_categories = categories;
    }
}

void mc__actor_place(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                     mc_point at)
{
    at = (mc_point){mc__confine(at.x), mc__confine(at.y)};
    mc__probe probe;
    mc__probe_begin(&probe, view, controller, at);
    *actor = (mc_actor){.x = at.x, .y = at.y, .facing = 1};
    if (mc__can(controller, MC_ABILITY_FALL) && !controller->style->stands(&probe, at))
        actor->mode = MC_MODE_FALL;
    actor_feel_ground(actor, &probe, NULL);
}

void mc_actor_place(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                    int32_t x, int32_t y)
{
    mc__actor_place(actor, controller, &(mc__view){.world = world}, (mc_point){x, y});
}

static uint32_t actor_make_way(mc_actor *actor, mc__probe *probe)
{
    const mc_controller *controller = probe->controller;
    mc_point at = mc__at(actor);
    bool falls = mc__can(controller, MC_ABILITY_FALL);
    mc__rider rider = {actor->ground, falls ? controller->tuning.step_height : 0,
                       MC_SOLID | (falls ? MC_ONE_WAY : 0)};
    uint32_t flags = mc__make_way(probe, &at, rider, actor->facing);
    actor->x = at.x;
    actor->y = at.y;
    return flags;
}

uint32_t mc__full_tick(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                       mc_input input, mc_events *events)
{
    if (events)
        *events = (mc_events){0};
    if (actor->mode == MC_MODE_DEAD)
        return 0;
    mc__probe probe;
    mc__probe_begin(&probe, view, controller, mc__at(actor));
    uint32_t flags = actor_make_way(actor, &probe);
    bool pinned = flags & (MC_EVENT_CRUSHED | MC_EVENT_STUCK);
    if (!pinned && !probe.ended && !(probe.touched & MC_HAZARD))
        flags |= controller->style->tick(actor, &probe, input, events);
    flags |= probe.events;
    if (flags & MC_EVENT_CRUSHED || mc__probe_died(&probe)) {
        mc__phase_reset(actor, MC_MODE_DEAD);
        actor->speed_x = actor->push_x = actor->push_y = 0;
        flags |= MC_EVENT_DIED;
    }
    actor_feel_ground(actor, &probe, events);
    if (events) {
        events->flags = flags;
        events->touched = probe.touched;
    }
    return flags;
}

uint32_t mc_actor_tick(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                       mc_input input, mc_events *events)
{
    return mc__actor_tick(actor, controller, &(mc__view){.world = world}, &input, events);
}

static mc_fixed actor_add_speed(mc_fixed speed, mc_fixed more)
{
    return mc__clamp((int64_t)speed + more, -MC_MAX_SPEED, MC_MAX_SPEED);
}

void mc_actor_impulse(mc_actor *actor, const mc_controller *controller, mc_fixed dx, mc_fixed dy)
{
    if (actor->mode == MC_MODE_DEAD || (dx == 0 && dy == 0))
        return;
    actor->push_x = actor_add_speed(actor->push_x, dx);
    if (!mc__can(controller, MC_ABILITY_FALL)) {
        actor->push_y = actor_add_speed(actor->push_y, dy);
        return;
    }
    if (mc__is_held(actor))
        mc__phase_reset(actor, MC_MODE_FALL);
    /* Gravity is what fades an upward impulse. The ground takes up a downward one. */
    if (dy < 0 || (dy > 0 && actor->mode != MC_MODE_WALK)) {
        mc_fixed speed = actor_add_speed(actor->speed_y, dy);
        mc__phase_set(actor, speed < 0 ? MC_MODE_JUMP : MC_MODE_FALL, speed);
    }
}

int32_t mc_actor_rays(const mc_actor *actor, const mc_controller *controller, const mc_world *world,
                      int32_t limit, mc_actor_ray *rays, int32_t capacity)
{
    mc_rect box = mc_controller_box(controller, actor->x, actor->y);
    int32_t count = mc__clamp(capacity, 0, controller->style->ray_count);
    limit = mc__clamp(limit, 0, MC_MAX_COORDINATE);
    for (int32_t i = 0; i < count; i++) {
        mc_point place = controller->style->rays[i];
        mc_point from = {place.x < 0   ? box.x
                         : place.x > 0 ? box.x + box.w - 1
                                       : actor->x,
                         actor->y + place.y * box.h};
        mc_world_hit hit;
        bool found = mc_world_cast(world, from, (mc_point){from.x, from.y + limit},
                                   MC_SOLID | MC_ONE_WAY, &hit);
        rays[i] =
            (mc_actor_ray){.from = from, .length = found ? hit.distance : limit, .id = hit.id};
    }
    return count;
}
