/* A short cut for the platformer's tick, where it only runs, jumps or flies on plain terrain.
 *
 * It needs no probe. At anything else, such as a landing, steep ground or a layer nearby, it puts
 * the actor back and declines, and the full tick starts from the beginning. A test holds the two to
 * the same bits. */
#include "motion/actor.h"

#include "mask/kernels_avx.h"
#include "mask/layout.h"
#include "motion/columns.h"
#include "motion/flight_tick.h"

#include <string.h>

/* The actor starts in this row of the columns, and a walker keeps within PLAIN_CLIMB of it. */
#define PLAIN_ROW 16
#define PLAIN_CLIMB 7
/* The columns reach this far behind the actor, and as far past its move. */
#define PLAIN_LOOK (MC_SLOPE_RUN / 2)
#define PLAIN_LONGEST (MC_BOX_COLUMNS - 2 * PLAIN_LOOK - 1)

bool mc__plain_suits(const mc_controller *controller)
{
    const mc_tuning *tuning = &controller->tuning;
    return controller->style == &mc__platformer && tuning->height < MC_BOX_TALLEST &&
           tuning->run_speed <= PLAIN_LONGEST * MC_ONE && controller->reach == PLAIN_LOOK &&
           tuning->step_height <= PLAIN_ROW - PLAIN_CLIMB && controller->jump_speed > 0 &&
           controller->slope_far <= PLAIN_ROW - PLAIN_CLIMB - 1;
}

static MC_NEVER_INLINE bool plain_meets_more(const mc_world *world, int32_t x, int32_t y, int32_t w,
                                             int32_t h)
{
    for (uint32_t layers = world->layer_bits & ~MC_SOLID; layers; layers &= layers - 1)
        if (mc__mask_rows(world->layers[mc__lowest_bit(layers)], x, w, y) & mc__low_bits(h))
            return true;
    return mc__world_solids_near(world, (mc_rect){x, y, w, h});
}

/* Whether an area of up to 64 rows is inside the map and has nothing in it but terrain. */
static MC_ALWAYS_INLINE bool plain_is_bare(const mc_world *world, mc_rect area)
{
    return (area.x | area.y | (world->width - area.x - area.w) |
            (world->height - area.y - area.h)) >= 0 &&
           ((world->layer_bits == MC_SOLID && !world->grid.heads) ||
            !plain_meets_more(world, area.x, area.y, area.w, area.h));
}

/* The terrain is on its way to the cache while the speed is worked out. */
static MC_ALWAYS_INLINE void plain_prefetch(const mc_world *world, mc_rect box)
{
#if MC_EXTENSIONS
    if ((uint32_t)box.x >= (uint32_t)world->width ||
        (uint32_t)(box.y - PLAIN_ROW) >= (uint32_t)world->height)
        return;
    const mc_mask *terrain = world->layers[0];
    const uint64_t *upper = mc__band(terrain, (box.y - PLAIN_ROW) >> 6) + box.x;
    for (int32_t x = -MC_PADDING; x <= MC_PADDING; x += 8) {
        __builtin_prefetch(upper + x);
        __builtin_prefetch(upper + terrain->stride + x);
    }
#else
    (void)world;
    (void)box;
#endif
}

/* Whether all that a flying box covers, and the row under that, is empty. */
static MC_ALWAYS_INLINE bool plain_is_open_air(const mc_world *world, mc_rect box, mc_point move)
{
    const mc_mask *terrain = world->layers[0];
    mc_rect path = mc__rect_swept(box, move.x, move.y);
    if (++path.h >= 64 || !plain_is_bare(world, path))
        return false;
    uint64_t rows = terrain->kernels->gather(mc__band(terrain, path.y >> 6) + path.x,
                                             terrain->stride, path.w, path.y & 63);
    return !(rows << (64 - path.h));
}

/* Fills the columns around a move of `dx`, and returns the actor's own; NULL if there is more to
 * them than terrain. */
static MC_ALWAYS_INLINE const uint32_t *plain_look(const mc_world *world, mc_rect box, int32_t dx,
                                                   uint32_t *columns)
{
    int32_t own = PLAIN_LOOK + mc__pick(dx < 0, PLAIN_LONGEST, 0);
    mc_rect area = {box.x - own, box.y - PLAIN_ROW, box.w + MC_BOX_COLUMNS - 1, box.h + MC_WINDOW};
    if (!plain_is_bare(world, area))
        return NULL;
    const mc_mask *terrain = world->layers[0];
    world->boxes(mc__band(terrain, area.y >> 6) + area.x, terrain->stride, area.y & 63, box.w,
                 box.h, columns);
    return columns + own;
}

/* The vertical move of a flying box, if nothing is in its way or under it afterwards. */
static MC_ALWAYS_INLINE bool plain_rise_or_fall(flight *f, uint32_t column, int32_t row, int32_t dy)
{
    int32_t top = row + mc__min(dy, 0), end = row + mc__max(dy, 0) + 1 + (dy >= 0);
    f->at.y += dy;
    return top >= 0 && end <= MC_WINDOW && !((uint64_t)(column >> top) << (64 - (end - top)));
}

static MC_ALWAYS_INLINE int32_t plain_phase_step(flight *f)
{
    int32_t dy = mc__phase_step(f->actor, f->controller, f->wish, f->held, &f->flags);
    if (f->flags & MC_EVENT_JUMPED)
        f->actor->jump_buffer = 0;
    return dy;
}

static MC_ALWAYS_INLINE bool plain_fly(flight *f, const mc_world *world, mc_rect box, int32_t dx)
{
    int32_t dy = plain_phase_step(f), side = mc__sign(dx);
    if (f->controller->tuning.ledge_grab)
        box = mc__rect_grown(box, 1, 0);
    if (plain_is_open_air(world, box, (mc_point){dx, dy})) {
        f->at = (mc_point){f->at.x + dx, f->at.y + dy};
        f->actor->flags &= (uint8_t) ~((dx != 0) * MC_FLAG_AT_WALL);
        return true;
    }
    uint32_t columns[MC_BOX_COLUMNS];
    const uint32_t *here =
        f->controller->tuning.ledge_grab ? NULL : plain_look(world, box, dx, columns);
    if (!here || *here >> PLAIN_ROW & 1)
        return false;
    for (; dx != 0 && !(here[side] >> PLAIN_ROW & 1); dx -= side, here += side) {
        f->at.x += side;
        f->actor->flags &= (uint8_t)~MC_FLAG_AT_WALL;
    }
    if (dx != 0)
        flight_stop(f, side,
                    mc__column_ground(here[side], PLAIN_ROW) >= -f->controller->tuning.step_height);
    return plain_rise_or_fall(f, *here, PLAIN_ROW, dy);
}

static MC_ALWAYS_INLINE bool plain_walk(flight *f, const mc_world *world, mc_rect box, int32_t dx)
{
    const mc_controller *controller = f->controller;
    uint32_t columns[MC_BOX_COLUMNS];
    const uint32_t *here = plain_look(world, box, dx, columns);
    int32_t row = PLAIN_ROW, side = mc__sign(dx), step = controller->tuning.step_height;
    if (!here || (*here >> row & 3) != 2 || mc__column_may_slide(controller, here, row))
        return false;
    for (; dx != 0; dx -= side) {
        int32_t ground = row + mc__column_ground(here[side], row);
        if (ground > row + step)
            return false;
        if (ground < row - step || !mc__column_has_headroom(*here, row, ground)) {
            flight_stop(f, side, false);
            break;
        }
        here += side;
        row = ground;
        if ((uint32_t)(row - PLAIN_ROW + PLAIN_CLIMB) > 2 * PLAIN_CLIMB ||
            mc__column_may_slide(controller, here, row))
            return false;
        f->at.x += side;
        f->actor->flags &= (uint8_t)~MC_FLAG_AT_WALL;
    }
    f->at.y += row - PLAIN_ROW;
    if (f->wish != MC_WISH_NONE) {
        int32_t dy = plain_phase_step(f);
        return dy < 0 && plain_rise_or_fall(f, *here, row, dy);
    }
    f->actor->slope =
        (int16_t)mc__slope_between(mc__column_ground(here[-PLAIN_LOOK], row),
                                   mc__column_ground(here[PLAIN_LOOK], row), controller->slope_far);
    f->actor->ground = MC_ID_TERRAIN;
    return true;
}

static MC_ALWAYS_INLINE uint32_t plain_tick(mc_actor *restrict actor,
                                            const mc_controller *controller, const mc_world *world,
                                            mc_input input, mc_events *events)
{
    mc_actor before;
    memcpy(&before, actor, sizeof before);
    flight f = {.actor = actor, .controller = controller, .at = {actor->x, actor->y}};
    int32_t w = controller->tuning.width, h = controller->tuning.height;
    mc_rect box = {actor->x - (w >> 1), actor->y - h, w, h};
    plain_prefetch(world, box);
    f.grounded = actor->mode == MC_MODE_WALK;
    flight_read_input(&f, input);
    flight_steer(&f);
    int32_t dx = flight_pace(&f, actor->speed_x);
    actor->slope = 0;
    actor->ground = MC_ID_NONE;
    if (mc__abs(dx) > PLAIN_LONGEST ||
        !(f.grounded ? plain_walk(&f, world, box, dx) : plain_fly(&f, world, box, dx))) {
        memcpy(actor, &before, sizeof before);
        return MC_DECLINED;
    }
    actor->x = f.at.x;
    actor->y = f.at.y;
    if (events) {
        *events = (mc_events){.flags = f.flags};
        if (actor->mode == MC_MODE_WALK) {
            events->ground = MC_ID_TERRAIN;
            events->ground_categories = MC_SOLID;
            mc__report_slope(events, controller, actor->slope);
        }
    }
    return f.flags;
}

#if MC_KERNELS_X86
/* The same code is quicker with the bit instructions that come with AVX2. */
MC_AVX2 static uint32_t plain_tick_avx2(mc_actor *restrict actor, const mc_controller *controller,
                                        const mc_world *world, mc_input input, mc_events *events)
{
    return plain_tick(actor, controller, world, input, events);
}
#endif

static MC_NEVER_INLINE uint32_t plain_tick_any(mc_actor *restrict actor,
                                               const mc_controller *controller,
                                               const mc_world *world, mc_input input,
                                               mc_events *events)
{
    return plain_tick(actor, controller, world, input, events);
}

uint32_t mc__plain_tick(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                        mc_input input, mc_events *events)
{
    if (!controller->plain || actor->mode > MC_MODE_FALL || actor->push_x || actor->ground > 0)
        return MC_DECLINED;
#if MC_KERNELS_X86
    if (world->layers[0]->kernels->avx2)
        return plain_tick_avx2(actor, controller, world, input, events);
#endif
    return plain_tick_any(actor, controller, world, input, events);
}
