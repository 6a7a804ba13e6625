/* How the states of a flood get onto lifts and off them, and are crushed by them. */
#include "verify/bound/flood.h"

#include "motion/side_view/tick.h"

/* Whether a lift can push the actor one way, and terrain blocks that. It overlaps the positions
 * `track` in all, and `size` of them at a time. */
static bool riders_may_squeeze(mc__probe *probe, mc_point at, mc_rect track, mc_point size,
                               mc_point way)
{
    mc_rect front = {track.x + (way.x > 0) * size.x, track.y + (way.y > 0) * size.y,
                     track.w - mc__abs(way.x) * size.x, track.h - mc__abs(way.y) * size.y};
    front = mc__copy_nearest(probe->view.world, front, (mc_rect){at.x, at.y, 1, 1});
    return mc__rect_holds(front, at) && !mc__probe_fits(probe, at.x + way.x, at.y + way.y);
}

/* A solid lift crushes against terrain that is in the way of its motion, or against another lift.
 */
static bool riders_may_crush(mc__flood *flood, mc_point at)
{
    const mc__task *task = flood->task;
    mc__probe *probe = mc__space_aim(flood->space, at);
    int32_t lifts = 0;
    for (const mc__lift *lift = task->lifts; lift < task->lifts + task->lift_count; lift++) {
        const mc__object *platform = &task->level->objects[MC_OBJECT_PLATFORM][lift->index];
        mc_rect track = mc__footprint(task, mc__platform_track(platform));
        mc_rect once = mc__footprint(task, platform->shown.rect);
        if (!mc__positions_meet(task, mc__rect_grown(track, 1, 1), (mc_rect){at.x, at.y, 1, 1}))
            continue;
        if (++lifts > 1)
            return true;
        for (int32_t way = 0; way < MC_WAYS && lift->pushes; way++)
            if (riders_may_squeeze(probe, at, track, (mc_point){once.w, once.h}, mc__way(way)))
                return true;
    }
    return !mc__tracks_are_tight(probe->controller);
}

/* A step onto or off a lift, or a pixel of being carried by one. False if there is no room. */
static bool riders_step(mc__flood *flood, mc_point at, mc_point to)
{
    mc__probe *probe = mc__space_aim(flood->space, at);
    int32_t drop = to.y - at.y;
    if (drop < 0 ? mc__probe_headroom(probe, at.x, at.y, -drop) < -drop ||
                       !mc__probe_fits(probe, to.x, to.y)
                 : mc__probe_run(probe, to.x, at.y, 1, false, drop + 1) <= drop)
        return false;
    mc__probe_go(probe, &at, at.x, mc__min(at.y, to.y));
    mc__probe_go(probe, &at, to.x, at.y);
    mc__probe_go(probe, &at, at.x, probe->ended ? at.y : to.y);
    if (mc__flood_survive(flood, at))
        mc__flood_add_ground(flood, at);
    return true;
}

/* A ledge that a lift makes, or helps to hold the actor on, can be hung from and climbed. */
static void riders_grab(mc__flood *flood, mc_point at)
{
    const mc_controller *controller = flood->phases->controller;
    mc__space *space = flood->space;
    int32_t hang = mc__held_index(&(mc_actor){.mode = MC_MODE_HANG});
    bool pushed = mc__space_has_mark(space, MC_TRACK_PUSH, at);
    for (int32_t side = -1; side <= 1; side += 2) {
        if (!pushed && mc__probe_fits(mc__space_aim(space, at), at.x + side, at.y))
            continue;
        for (int32_t arm = 1; arm <= mc__max(mc__leaning_arm(controller), 1); arm++) {
            /* One that is further off is grabbed only by the hands. */
            int32_t height = controller->tuning.height, least = arm > 1 ? (3 * height + 3) / 4 : 1;
            for (mc_point ledge = {at.x + side * arm, at.y - least}; ledge.y >= at.y - height;
                 ledge.y--) {
                if (!mc__space_has_mark(space, MC_TRACK_HOLDS, ledge) ||
                    !riders_step(flood, at, ledge))
                    continue;
                mc__flood_add_held(flood, hang, at, mc__row_bit(at.y));
                /* A lift on its way up takes the actor along. */
                if (pushed &&
                    mc__space_has_mark(space, MC_TRACK_RAISE, (mc_point){ledge.x, ledge.y - 1}) &&
                    mc__probe_fits(mc__space_aim(space, at), at.x, at.y - 1))
                    mc__flood_add_held(flood, hang, (mc_point){at.x, at.y - 1},
                                       mc__row_bit(at.y - 1));
            }
        }
    }
}

void mc__flood_meet_lifts(mc__flood *flood, mc_point top, uint64_t rows)
{
    top = (mc_point){mc__wrapped(flood->task->level->world, top.x), top.y & -MC_TILE};
    int32_t index = mc__tile_of(flood->task, top), column = top.x & (MC_TILE - 1);
    const mc__track_tile *track = mc__space_tracks(flood->space, index);
    if (rows & track->marks[MC_TRACK_HOLDS][column])
        mc__flood_add_ground_rows(flood, index, column,
                                  rows & track->marks[MC_TRACK_HOLDS][column]);
    const mc_controller *controller = flood->phases->controller;
    for (uint64_t rest =
             mc__can(controller, MC_ABILITY_LEDGE_GRAB) && mc__tracks_are_tight(controller)
                 ? rows & track->marks[MC_TRACK_ZONE][column]
                 : 0;
         rest; rest &= rest - 1)
        riders_grab(flood, (mc_point){top.x, top.y + mc__lowest_bit(rest)});
    for (rows &= flood->task->crushers ? track->marks[MC_TRACK_PUSH][column] : 0;
         rows && !flood->dies; rows &= rows - 1)
        flood->dies = riders_may_crush(flood, (mc_point){top.x, top.y + mc__lowest_bit(rows)});
}

/* The rows from `y` on that hold, in one column, and for `news` only those that are no ground yet.
 */
static uint64_t riders_holding(mc__flood *flood, int32_t x, int32_t y, bool news)
{
    uint64_t words[2];
    x = mc__wrapped(flood->task->level->world, x);
    for (int32_t i = 0; i < 2; i++) {
        int32_t tile = mc__tile_of(flood->task, (mc_point){x, y + i * MC_TILE});
        words[i] = mc__space_tracks(flood->space, tile)->marks[MC_TRACK_HOLDS][x & (MC_TILE - 1)] &
                   ~(news ? mc__flood_at(flood, tile)->ground[x & (MC_TILE - 1)] : 0);
    }
    return mc__join_rows(words[0], words[1], y & (MC_TILE - 1));
}

void mc__flood_walk_by_lifts(mc__flood *flood, mc_point at)
{
    const mc__phases *phases = flood->phases;
    mc__probe *probe = mc__space_aim(flood->space, at);
    mc__flood_meet_lifts(flood, at, mc__row_bit(at.y));
    if (phases->count == 0)
        return;
    bool tight = mc__tracks_are_tight(phases->controller), calm = mc__probe_is_uneventful(probe);
    for (int32_t side = -1; side <= 1; side++) {
        int32_t climb = side != 0 && tight ? phases->controller->tuning.step_height : side == 0;
        for (int32_t y = at.y - climb; y <= at.y + climb; y += MC_TILE)
            for (uint64_t rows =
                     riders_holding(flood, at.x + side, y, calm && climb < MC_WINDOW / 4) &
                     mc__low_bits(at.y + climb + 1 - y);
                 rows; rows &= rows - 1)
                riders_step(flood, at, (mc_point){at.x + side, y + mc__lowest_bit(rows)});
    }
    if (!mc__space_has_mark(flood->space, MC_TRACK_SIGHT, at))
        return;
    /* The walker may be pushed, or lose its footing here or with a step. */
    mc__flood_add_air(flood, phases->walk, at, MC_ALL_CELLS);
    if (!tight && mc__can(phases->controller, MC_ABILITY_LEDGE_GRAB))
        mc__flood_add_held(flood, mc__held_index(&(mc_actor){.mode = MC_MODE_HANG}), at,
                           mc__row_bit(at.y));
    /* With a lift beside it, even a trigger that is too steep to stand on may be set off. */
    if (mc__footing_on(mc__space_aim(flood->space, at), at) == MC_FOOTING_TRIGGER)
        mc__flood_add_air(flood, phases->thrown[mc__trigger_at(probe, at)], at, MC_ALL_CELLS);
}
