/* What every style's tick begins and ends with. */
#include "motion/actor.h"

#include "base/support.h"
#include "motion/probe/ride.h"
#include "motion/side_view/phase.h"
#include "motion/surfaces.h"

/* The surfaces that act on a walker, and any sensor that lies over its ground. */
static uint32_t actor_materials(const mc__probe *probe, mc_point at)
{
    uint32_t materials = mc__surfaces_at(probe, at);
    if (!mc__probe_may_meet(probe, at, MC_SENSORS))
        return materials;
    mc_rect ground = mc__can(probe->controller, MC_ABILITY_FALL)
                         ? mc__rect_moved(mc__probe_feet(probe, at), 0, 1)
                         : mc__probe_middle(probe, at);
    return materials | mc__view_overlap(&probe->view, ground, MC_SENSORS, NULL);
}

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
    if (events && actor->mode == MC_MODE_WALK && mc__is_corrected(controller))
        categories |= actor_materials(probe, at);
    if (events) {
        events->ground = actor->ground;
        events->ground_categories = categories;
    }
}

void mc__actor_place(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                     mc_point at)
{
    at = (mc_point){mc__wrapped(view->world, mc__confine(at.x)), mc__confine(at.y)};
    mc__probe probe;
    mc__probe_begin(&probe, view, controller, at);
    *actor = (mc_actor){.x = at.x, .y = at.y, .facing = 1};
    if (mc__can(controller, MC_ABILITY_FALL) && !controller->style->stands(&probe, at))
        actor->mode = MC_MODE_FALL;
    actor_feel_ground(actor, &probe, NULL);
}

void mc__actor_put_at_rest(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                           mc_point at)
{
    mc_actor before = *actor;
    mc__actor_place(actor, controller, view, at);
    actor->facing = before.facing;
    actor->flags = before.flags & (MC_FLAG_JUMP_HELD | MC_FLAG_DASH_HELD | MC_FLAG_LEANED);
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
                       MC_SOLID | (falls ? MC_ONE_WAY : 0), mc__ease_of(controller) * actor->facing,
                       actor->flags & MC_FLAG_DROPPING};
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
    int32_t x = mc__wrapped(view->world, actor->x);
    flags |= x != actor->x ? MC_EVENT_WRAPPED : 0;
    actor->x = x;
    if (events) {
        events->flags = flags;
        events->touched = probe.touched;
    }
    return flags;
}

uint32_t mc_actor_tick(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                       mc_input input, mc_events *events)
{
    mc__view view = {.world = world};
    if (mc__is_corrected(controller) || actor->last_gravity)
        return mc__watchful_tick(actor, controller, &view, &input, events);
    return mc__actor_tick(actor, controller, &view, &input, events);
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
