/* A short cut for the platformer's tick, where there is nothing near but terrain.
 *
 * It needs no probe, only one small window of positions. At what is rare, such as a ceiling,
 * leaving the ground or a layer nearby, it declines, and the full tick starts from the beginning. A
 * test holds the two to the same bits. */
#include "motion/fast/fast.h"

#include "mask/layout.h"
#include "motion/fast/contact.h"

/* The window reaches this far to either side of the box, at most. */
#define PLAIN_MARGIN (MC_PLAIN_LOOK + MC_PLAIN_LANES - 1)
#define PLAIN_BELOW (MC_WINDOW - MC_PLAIN_ROW)

void mc__plain_prepare(mc_controller *controller)
{
    const mc_tuning *tuning = &controller->tuning;
    controller->plain = controller->style == &mc__platformer && tuning->height < MC_BOX_TALLEST &&
                        tuning->run_speed <= (MC_PLAIN_LANES - 1) * MC_ONE &&
                        controller->reach == MC_PLAIN_LOOK && controller->jump_speed > 0 &&
                        tuning->step_height <= MC_PLAIN_ROW - MC_PLAIN_CLIMB &&
                        controller->slope_far < MC_PLAIN_ROW - MC_PLAIN_CLIMB;
    controller->in_lanes = controller->plain && mc__fastest_kernels()->avx2 && tuning->width >= 4 &&
                           tuning->step_height <= tuning->height;
    controller->lanes = (mc__lanes){.climb_rows = ((2 << 2 * MC_PLAIN_CLIMB) - 1)
                                                  << (MC_PLAIN_ROW - MC_PLAIN_CLIMB),
                                    .wall = tuning->step_height + 1,
                                    .hint_span = 2 * controller->hint - 1,
                                    .hint_rise = controller->hint - 1};
}

static MC_ALWAYS_INLINE bool plain_clears_sides(const mc_world *world, mc_rect box)
{
    return box.x >= PLAIN_MARGIN && box.x + box.w + PLAIN_MARGIN <= world->width;
}

/* Whether any window around the box is in the map, or else past an open top, or past the bottom but
 * with no risk of being lost there. */
static bool plain_is_safe(const mc_world *world, mc_rect box)
{
    return plain_clears_sides(world, box) &&
           box.y >= (world->top == MC_EDGE_OPEN ? -MC_OUTSKIRTS : MC_PLAIN_ROW) &&
           box.y + PLAIN_BELOW <= world->height;
}

/* `top` is the window's first row of pixels, from -64 on. */
static MC_ALWAYS_INLINE mc__plain_view plain_view(const mc_world *world, int32_t left, int32_t top)
{
    const mc_mask *terrain = world->layers[0];
    return (mc__plain_view){mc__band(terrain, top >> 6) + left, (int32_t)terrain->stride, top & 63};
}

static MC_ALWAYS_INLINE mc_rect plain_box(const mc_actor *actor, const mc_controller *controller)
{
    int32_t w = controller->tuning.width, h = controller->tuning.height;
    return (mc_rect){actor->x - (w >> 1), actor->y - h, w, h};
}

/* Whether an area of up to 64 rows has nothing in it but terrain. */
static bool plain_is_bare(const mc_world *world, mc_rect area)
{
    for (uint32_t layers = world->layer_bits & ~MC_SOLID; layers; layers &= layers - 1)
        if (mc__mask_rows(world->layers[mc__lowest_bit(layers)], area.x, area.w, area.y) &
            mc__low_bits(area.h))
            return false;
    return !world->grid.heads || !mc__world_solids_near(world, area);
}

static bool plain_window_is_bare(const mc_world *world, mc_rect box, int32_t lane)
{
    return plain_is_bare(world, (mc_rect){box.x - MC_PLAIN_LOOK - lane, box.y - MC_PLAIN_ROW,
                                          box.w + MC_BOX_COLUMNS - 1, box.h + MC_WINDOW});
}

/* The rows of the window that a wall at the map's bottom blocks. */
static uint32_t plain_bottom_wall(const mc_world *world, const mc_actor *actor)
{
    int32_t free = MC_PLAIN_ROW + world->height - actor->y + 1;
    return world->bottom == MC_EDGE_WALL && free < MC_WINDOW ? ~(uint32_t)mc__low_bits(free) : 0;
}

static void plain_look(const mc_world *world, mc__plain_view view, mc_rect box, uint32_t wall,
                       mc__plain_window *window)
{
    world->boxes(view.upper - MC_PLAIN_LOOK - window->lane, view.stride, view.shift, box.w, box.h,
                 window->columns);
    for (int32_t i = 0; wall && i < MC_BOX_COLUMNS; i++)
        window->columns[i] |= wall;
}

/* Whether all that a flying box covers is empty, with the row under that and any ledge to grab. */
static bool plain_is_open_air(const mc_controller *controller, const mc_world *world,
                              mc__plain_view view, mc_rect box, mc_point move)
{
    mc_rect path =
        mc__rect_swept(mc__rect_grown(box, controller->tuning.ledge_grab, 0), move.x, move.y);
    path.h++;
    if (world->bottom == MC_EDGE_WALL && path.y + path.h > world->height)
        return false;
    uint64_t rows = world->layers[0]->kernels->gather(view.upper + (path.x - box.x), view.stride,
                                                      path.w, view.shift);
    return !(rows >> (MC_PLAIN_ROW + path.y - box.y) << (64 - path.h)) &&
           plain_is_bare(world, path);
}

/* The short cut near edges, in a world with more than terrain, or without AVX2. */
static MC_NEVER_INLINE uint32_t plain_tick_any(mc_actor *restrict actor,
                                               const mc_controller *controller,
                                               const mc_world *world, mc__plain_input input,
                                               mc_events *events)
{
    mc_rect box = plain_box(actor, controller);
    if (!controller->plain || actor->mode > MC_MODE_FALL || actor->push_x || actor->ground > 0 ||
        !plain_is_safe(world, box))
        return MC_DECLINED;
    mc__plain_view view = plain_view(world, box.x, mc__max(box.y - MC_PLAIN_ROW, -64));
    uint32_t wall = plain_bottom_wall(world, actor), flags = 0;
    mc__plain_window window;
    window.lane = mc__plain_lane(actor);
    if (actor->mode == MC_MODE_WALK) {
        if (!plain_window_is_bare(world, box, window.lane))
            return MC_DECLINED;
#if MC_KERNELS_X86
        if (controller->in_lanes && !wall)
            return mc__plain_walk_avx2(actor, controller, view, input, events);
#endif
        plain_look(world, view, box, wall, &window);
        int32_t dx = mc__plain_pace(actor, controller, input);
        flags = mc__plain_walk(actor, controller, &window, dx, input.buttons, events);
    } else {
        mc_point move = mc__plain_aim(actor, controller, input, &flags);
        if (!mc__plain_is_short(move))
            return MC_DECLINED;
        if (plain_is_open_air(controller, world, view, box, move)) {
            flight_go(actor, move.x);
            return mc__plain_hover(actor, move.y, flags, events);
        }
        if (!plain_window_is_bare(world, box, window.lane))
            return MC_DECLINED;
        plain_look(world, view, box, wall, &window);
        flags = mc__plain_fly(actor, controller, &window, move, flags, events);
    }
    if (flags != MC_DECLINED && actor->mode == MC_MODE_WALK && actor->y == world->height) {
        actor->ground = MC_ID_EDGE;
        if (events)
            events->ground = MC_ID_EDGE;
    }
    return flags;
}

#if MC_KERNELS_X86
/* Whether all of any window around the box is in the map. */
static MC_ALWAYS_INLINE bool plain_is_inside(const mc_world *world, mc_rect box)
{
    return plain_clears_sides(world, box) && box.y >= MC_PLAIN_ROW &&
           box.y + box.h + PLAIN_BELOW <= world->height;
}
#endif

uint32_t mc__plain_tick(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                        mc__plain_input input, mc_events *events)
{
#if MC_KERNELS_X86
    mc_rect box = plain_box(actor, controller);
    if (MC_LIKELY(controller->in_lanes && actor->mode <= MC_MODE_FALL && !actor->push_x &&
                  world->layer_bits == MC_SOLID && !world->grid.heads &&
                  plain_is_inside(world, box))) {
        mc__plain_view view = plain_view(world, box.x, box.y - MC_PLAIN_ROW);
        /* The terrain is on its way to the cache while the processor finds out which tick it is. */
        for (int32_t x = -2; x < 22; x += 8) {
            __builtin_prefetch(view.upper + x);
            __builtin_prefetch(view.upper + view.stride + x);
        }
        return actor->mode == MC_MODE_WALK
                   ? mc__plain_walk_avx2(actor, controller, view, input, events)
                   : mc__plain_fly_avx2(actor, controller, view, input, events);
    }
#endif
    return plain_tick_any(actor, controller, world, input, events);
}
