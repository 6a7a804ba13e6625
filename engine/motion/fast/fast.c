#include "motion/fast/fast.h"

#include <maskcast/query.h>

#include "motion/fast/lanes.h"
#include "motion/side_view/phase.h"
#include "motion/side_view/steering.h"
#include "world/view.h"

/* It takes no transition, and knows of these when to leave a tick to them. Those of
 * layers need no thought, since it declines beside any layer that it does not know. */
#define FAST_ABILITIES                                                                             \
    (MC_ABILITY_FALL | MC_ABILITY_SPRINGS | MC_ABILITY_DROP_THROUGH | MC_ABILITY_LEDGE_GRAB |      \
     MC_ABILITY_LADDERS | MC_ABILITY_SWIMMING | MC_ABILITY_ICE | MC_ABILITY_BELTS)

/* Layers that a box only reports when it passes through them. */
#define FAST_PASSED (MC_ONE_WAY | MC_SENSORS)

typedef struct fast_tick {
    mc_actor *actor;
    const mc_controller *controller;
    const mc__view *view;
    const mc_input *input;
    mc_events *events;
    bool avx2;
    uint32_t flags, touched;
} fast_tick;

static MC_ALWAYS_INLINE mc_rect fast_box(const fast_tick *t)
{
    const mc_tuning *tuning = &t->controller->tuning;
    return mc__box_at(mc__at(t->actor), tuning->width, tuning->height);
}

/* Whether an area is in the map, or at most `margin` into its side walls. */
static MC_ALWAYS_INLINE bool fast_is_in_map(const fast_tick *t, mc_rect area, int32_t margin)
{
    const mc_world *world = t->view->world;
    return MC_LIKELY(((area.x + margin) | (world->width + margin - area.x - area.w) | area.y |
                      (world->height - area.y - area.h)) >= 0);
}

/* Whether the layer of the lowest of `categories` has pixels in an area, which may reach into its
 * padding. */
static MC_ALWAYS_INLINE bool fast_finds(const fast_tick *t, uint32_t categories, mc_rect area)
{
    const mc_mask *mask = t->view->world->layers[mc__lowest_bit(categories)];
#if MC_KERNELS_X86
    if (t->avx2 && MC_LIKELY(area.h <= 64))
        return lanes_meet(mask, area.x, area.y, area.w, area.h);
    if (t->avx2)
        return lanes_meet_tall(mask, area.x, area.y, area.w, area.h);
#endif
    mc__meter(t->view->world, mc__work_to_read(area));
    return mc_mask_overlaps_rect(mask, area);
}

/* The categories other than terrain in an area. A solid that blocks or holds counts as MC_SOLID,
 * and any other as MC_ITEM. */
static MC_ALWAYS_INLINE uint32_t fast_survey(const fast_tick *t, mc_rect area)
{
    uint32_t near = mc__world_near(t->view->world, area);
    if (MC_LIKELY(!near))
        return 0;
    uint32_t found = near & MC_SOLID ? mc__view_solids_in(t->view, area) : 0;
    found = found & (MC_SOLID | MC_ONE_WAY) ? MC_SOLID : found ? MC_ITEM : 0;
    for (uint32_t rest = near & ~MC_SOLID; rest; rest &= rest - 1)
        found |= (uint32_t)fast_finds(t, rest, area) << mc__lowest_bit(rest);
    return found;
}

/* Moves the actor, with `near` beside its way. False unless all of those are layers that only
 * report, and the box touches each at one end or the other. */
static MC_ALWAYS_INLINE bool fast_go(fast_tick *t, int32_t dx, int32_t dy, uint32_t near)
{
    mc_rect box = fast_box(t);
    t->touched |= near;
    for (; MC_UNLIKELY(near); near &= near - 1)
        if (near & ~FAST_PASSED ||
            !(fast_finds(t, near, mc__rect_moved(box, dx, dy)) || fast_finds(t, near, box)))
            return false;
    t->actor->x += dx;
    t->actor->y += dy;
    mc__note_move(t->actor, dx);
    return true;
}

static MC_ALWAYS_INLINE uint32_t fast_finish(const fast_tick *t, uint32_t ground, int32_t slope)
{
    t->actor->slope = (int16_t)slope;
    t->actor->ground = ground ? MC_ID_TERRAIN : MC_ID_NONE;
    if (t->events) {
        *t->events = (mc_events){.flags = t->flags,
                                 .touched = t->touched,
                                 .ground = t->actor->ground,
                                 .ground_categories = ground};
        if (ground)
            mc__report_slope(t->events, t->controller, slope);
    }
    return t->flags;
}

/* Whether the box is flush against a wall on `side` that is too tall to be a step. */
static MC_ALWAYS_INLINE bool fast_is_at_wall(const fast_tick *t, mc_rect box, int32_t side)
{
    mc_rect beside = {side < 0 ? box.x - 1 : box.x + box.w, box.y, 1,
                      box.h - t->controller->tuning.step_height};
    return beside.h > 0 && fast_is_in_map(t, box, 0) &&
           (mc__walls_in(t->view->world, beside) || fast_finds(t, MC_SOLID, beside));
}

/* The rest of a tick in the air, if all that the box covers is open. So must the row under a fall
 * be, where it would land, and the columns beside it, where it might grab a ledge. */
static MC_ALWAYS_INLINE uint32_t fast_move_in_air(fast_tick *t, int32_t dx, mc__wish wish)
{
    int32_t dy =
        mc__phase_step(t->actor, t->controller, wish, t->input->buttons & MC_JUMP, &t->flags);
    bool falling = !mc__phase_rose(t->actor, dy);
    mc_rect box = fast_box(t),
            arms = mc__rect_grown(box, mc__can(t->controller, MC_ABILITY_LEDGE_GRAB), 0);
    mc_rect path = mc__rect_swept(arms, dx, dy + falling);
    if (MC_UNLIKELY(!fast_is_in_map(t, path, 0) || fast_finds(t, MC_SOLID, path))) {
        path = mc__rect_swept(arms, 0, dy + falling);
        if (dx == 0 || !fast_is_at_wall(t, box, dx) || !fast_is_in_map(t, path, 0) ||
            fast_finds(t, MC_SOLID, path))
            return MC_DECLINED;
        t->flags |= mc__stop_at_wall(t->actor, mc__direction(dx));
        dx = 0;
    }
    uint32_t near = fast_survey(t, path);
    if (near & MC_ONE_WAY && (falling || mc__is_corrected(t->controller)) &&
        fast_finds(t, MC_ONE_WAY, (mc_rect){path.x, t->actor->y, path.w, mc__max(dy, 0) + 1}))
        return MC_DECLINED;
    return MC_LIKELY(fast_go(t, dx, dy, near)) ? fast_finish(t, 0, 0) : MC_DECLINED;
}

static MC_ALWAYS_INLINE uint32_t fast_fly(fast_tick *t)
{
    mc__steer(t->actor, &t->controller->in_air, mc__input_x(t->input));
    int32_t dx = mc__pace(t->actor, t->controller, false);
    return fast_move_in_air(t, dx, mc__read_jump(t->actor, t->controller, t->input->buttons));
}

#if MC_KERNELS_X86
/* Whether a walk is along a one-way platform that is level as far as the slope is measured, with no
 * terrain around the box or under it, and no other platform in the box or to step up onto. */
static MC_ALWAYS_INLINE bool fast_keeps_to_one_way(const fast_tick *t, mc_rect box, int32_t dx)
{
    int32_t soles = box.y + box.h, end = box.x + dx, top = mc__min(box.y, soles - LANES_DEPTH);
    int32_t left = mc__min(box.x, end - MC_SLOPE_RUN / 2),
            right = mc__max(box.x, end + MC_SLOPE_RUN / 2);
    mc_rect over = {left, top, right - left + box.w, soles - top};
    /* The pixels that are under the box all the way from `left` to the end, and from there to
     * `right`. */
    mc_rect before = {end, soles, box.w - (end - left), 1},
            after = {right, soles, box.w - (right - end), 1};
    return before.w > 0 && after.w > 0 && fast_is_in_map(t, over, 0) &&
           fast_finds(t, MC_ONE_WAY, before) && fast_finds(t, MC_ONE_WAY, after) &&
           !fast_finds(t, MC_ONE_WAY, over) && !fast_finds(t, MC_SOLID, mc__rect_swept(over, 0, 1));
}

MC_AVX2 static MC_ALWAYS_INLINE uint32_t fast_walk(fast_tick *t)
{
    mc_actor *actor = t->actor;
    const mc_world *world = t->view->world;
    mc_rect box = fast_box(t);
    int32_t lane = lanes_start(world, box, actor->speed_x);
    mc_rect sight = {box.x - LANES_LOOK - lane, box.y - LANES_ROW, box.w + MC_BOX_COLUMNS - 1,
                     box.h + 2 * LANES_ROW};
    mc__steer(actor, &t->controller->on_ground, mc__input_x(t->input));
    lanes_walk walk = {.dx = mc__pace(actor, t->controller, true)};
    if (MC_UNLIKELY(!fast_is_in_map(t, sight, world->sides == MC_EDGE_WALL ? MC_PADDING : 0) ||
                    (uint32_t)lane >= LANES || (uint32_t)(lane + walk.dx) >= LANES))
        return MC_DECLINED;
    int32_t side = mc__direction(walk.dx);
    uint32_t near = fast_survey(t, sight), ground = MC_SOLID;
    if (MC_UNLIKELY(near)) {
        if (near & MC_ONE_WAY && fast_keeps_to_one_way(t, box, walk.dx))
            ground = MC_ONE_WAY;
        else if (near & MC_ONE_WAY &&
                 fast_finds(t, MC_ONE_WAY,
                            (mc_rect){sight.x, actor->y - LANES_ROW, sight.w, 2 * LANES_ROW}))
            return MC_DECLINED;
        /* Whatever does not block or hold matters only where the box may go, or under its soles. */
        mc_rect way = mc__rect_grown(mc__rect_swept(box, walk.dx, 1), 0, LANES_CLIMB);
        near = near & MC_SOLID  ? near
               : near & ~ground ? fast_survey(t, way) & ~(ground & MC_ONE_WAY)
                                : 0;
        if (near & MC_SENSORS && mc__is_corrected(t->controller))
            return MC_DECLINED; /* it may be the ground's material */
    }
    if (MC_UNLIKELY((ground == MC_SOLID && !lanes_go(t->controller, world, sight, lane, &walk)) ||
                    !fast_go(t, walk.dx, walk.dy, near)))
        return MC_DECLINED;
    if (walk.stopped)
        t->flags |= mc__stop_at_wall(actor, side);
    mc__wish wish = mc__read_jump(actor, t->controller, t->input->buttons);
    if (MC_LIKELY(wish == MC_WISH_NONE))
        return fast_finish(t, ground, walk.slope);
    /* With down, it may want to drop through. */
    return mc__input_y(t->input) <= 0 && mc__phase_can_jump(actor, t->controller, wish)
               ? fast_move_in_air(t, 0, wish)
               : MC_DECLINED;
}
#endif

/* Compiles one of the two for a kind of processor. */
#define FAST_TICK(target, name, tick, avx2)                                                        \
    target static uint32_t name(mc_actor *restrict actor, const mc_controller *controller,         \
                                const mc__view *view, const mc_input *input, mc_events *events)    \
    {                                                                                              \
        return tick(&(fast_tick){actor, controller, view, input, events, avx2, 0, 0});             \
    }

FAST_TICK(, fast_fly_scalar, fast_fly, false)
#if MC_KERNELS_X86
FAST_TICK(MC_AVX2, fast_walk_avx2, fast_walk, true)
FAST_TICK(MC_AVX2, fast_fly_avx2, fast_fly, true)
#else
#define fast_walk_avx2 ((mc__fast_tick *)NULL)
#define fast_fly_avx2 ((mc__fast_tick *)NULL)
#endif

void mc__choose_fast_ticks(mc_controller *controller, bool avx2)
{
    mc__fast_tick **ticks = controller->fast_ticks, *fly = avx2 ? fast_fly_avx2 : fast_fly_scalar;
    bool known = controller->style == &mc__platformer && !(controller->abilities & ~FAST_ABILITIES);
    ticks[MC_MODE_WALK] = known && avx2 && lanes_suit(controller) ? fast_walk_avx2 : NULL;
    ticks[MC_MODE_JUMP] = ticks[MC_MODE_FALL] = known ? fly : NULL;
}
