#include "verify/bound/tracks.h"

/* The others make more of a lift than a floor, a ledge and a wall that pushes: they jump off its
 * side, or dash along it. */
#define TRACKS_ABILITIES                                                                           \
    (MC_ABILITY_FALL | MC_ABILITY_SPRINGS | MC_ABILITY_DROP_THROUGH | MC_ABILITY_LEDGE_GRAB |      \
     MC_ABILITY_LADDERS | MC_ABILITY_SWIMMING | MC_ABILITY_ICE | MC_ABILITY_BELTS)

#define TRACKS_BIT(mark) (1U << (mark))

typedef struct tracks_job {
    mc__tile_map *map;
    mc__task *task;
    mc__probe *probe;
    bool one_way; /* terrain or a lift is */
} tracks_job;

bool mc__tracks_are_tight(const mc_controller *controller)
{
    return controller->style->has_body && mc__can(controller, MC_ABILITY_FALL) &&
           !(controller->abilities & ~TRACKS_ABILITIES) &&
           controller->tuning.corner_nudge <= MC_MAX_BOUND_RUN &&
           controller->ledge_width + mc__longest_run(controller) <= MC_MAX_BOUND_RUN;
}

/* `marks` has a bit for each one to set. */
static void tracks_paint(const tracks_job *job, uint32_t marks, mc_rect rect)
{
    mc__task *task = job->task;
    for (int32_t y = rect.y & -MC_TILE; y < rect.y + rect.h; y += MC_TILE) {
        uint64_t rows = mc__rect_rows(rect, rect.x, y);
        for (int32_t x = rect.x; x < rect.x + rect.w && !task->budget.exhausted; x++) {
            mc_point at = {mc__wrapped(task->level->world, x), y};
            mc__track_tile *tile = mc__tile_map_write(job->map, mc__tile_of(task, at));
            for (uint32_t rest = marks; rest; rest &= rest - 1)
                tile->marks[mc__lowest_bit(rest)][at.x & (MC_TILE - 1)] |= rows;
        }
        task->budget.work += 8 * (int64_t)rect.w;
    }
}

/* For a stretch of its path, over which the lift's corner stays within `corners`. */
static void tracks_mark_stretch(const tracks_job *job, const mc__lift *lift, mc_rect corners)
{
    const mc__task *task = job->task;
    const mc_controller *controller = job->probe->controller;
    mc_rect rect = task->level->objects[MC_OBJECT_PLATFORM][lift->index].shown.rect;
    rect = mc__rect_swept(mc__rect_moved(rect, corners.x, corners.y), corners.w - 1, corners.h - 1);
    mc_rect inside = mc__footprint(task, rect), zone = mc__lift_zone(task, rect);
    if (!mc__tracks_are_tight(controller)) {
        tracks_paint(job, TRACKS_BIT(MC_TRACK_MARKS) - 1, zone);
        return;
    }
    tracks_paint(job, TRACKS_BIT(MC_TRACK_ZONE), zone);
    tracks_paint(job, TRACKS_BIT(MC_TRACK_SIGHT),
                 mc__rect_grown(inside, task->reach.sight.x, task->reach.sight.y));
    tracks_paint(job, TRACKS_BIT(MC_TRACK_HOLDS) | TRACKS_BIT(MC_TRACK_FALL),
                 (mc_rect){inside.x, rect.y, inside.w, corners.h});
    tracks_paint(job, TRACKS_BIT(MC_TRACK_RAISE),
                 (mc_rect){inside.x, rect.y, inside.w, corners.h - 1});
    /* Pushed over a bump, the actor may end up a step above the lift. */
    if (lift->pushes)
        tracks_paint(
            job, TRACKS_BIT(MC_TRACK_PUSH) | TRACKS_BIT(MC_TRACK_FALL) | TRACKS_BIT(MC_TRACK_RISE),
            mc__rect_swept(mc__rect_grown(inside, 1, 1), 0, -controller->tuning.step_height));
}

/* Moments at which a lift goes on along one axis make one stretch. */
static void tracks_mark_lift(const tracks_job *job, const mc__lift *lift)
{
    const mc__object *platform = &job->task->level->objects[MC_OBJECT_PLATFORM][lift->index];
    mc_rect last = {0, 0, 1, 1}, stretch = last;
    for (uint32_t moment = 1; moment <= lift->period; moment++) {
        mc_point offset = mc__platform_offset(platform, moment);
        mc_rect corner = {offset.x, offset.y, 1, 1}, longer = mc__rect_union(stretch, corner);
        if (longer.w > 1 && longer.h > 1 && !mc__rect_encloses(stretch, corner)) {
            tracks_mark_stretch(job, lift, stretch);
            longer = mc__rect_union(last, corner);
        }
        stretch = longer;
        last = corner;
        job->task->budget.work += 16;
        job->task->budget.exhausted |=
            job->task->budget.work / MC_WORK_A_STATE > job->task->budget.states;
        if (job->task->budget.exhausted)
            return;
    }
    tracks_mark_stretch(job, lift, stretch);
}

static bool tracks_have(const tracks_job *job, mc__track_mark mark, mc_point at)
{
    const mc__track_tile *tile = mc__tile_map_read(job->map, mc__tile_of(job->task, at));
    return mc__words_have(tile->marks[mark], at);
}

/* Only a narrow ledge is slid off, but the side of a lift may make any ledge narrow. */
static bool tracks_may_slide(const tracks_job *job, mc_point at)
{
    int32_t widest = job->probe->controller->ledge_width, level = 0;
    for (int32_t side = -1; side <= 1; side += 2) {
        bool going = true;
        for (int32_t x = at.x + side; mc__abs(x - at.x) <= widest; x += side) {
            if (tracks_have(job, MC_TRACK_PUSH,
                            (mc_point){mc__wrapped(job->task->level->world, x), at.y}))
                return true;
            going = going && mc__probe_run(job->probe, x, at.y, 1, false, 2) == 1;
            level += going;
        }
    }
    return level < widest;
}

/* Terrain that is met near a lift may not act as it does alone: a steep slope can be stood on
 * beside one, and a slide or a nudge round a corner may end elsewhere. */
static void tracks_mark_terrain(const tracks_job *job, mc_point top, const mc__track_tile *tile)
{
    mc__probe *probe = job->probe;
    const mc_controller *controller = probe->controller;
    int32_t column = top.x & (MC_TILE - 1), shift = top.y & (MC_TILE - 1);
    uint32_t zone = (uint32_t)(tile->marks[MC_TRACK_ZONE][column] >> shift);
    uint32_t sight = (uint32_t)(tile->marks[MC_TRACK_SIGHT][column] >> shift);
    uint32_t pushed = (uint32_t)(tile->marks[MC_TRACK_PUSH][column] >> shift);
    zone &= zone ? ~mc__probe_blocked_column(probe, top.x, top.y) : 0;
    if (!zone)
        return;
    uint32_t floors = zone & controller->style->catches(probe, top.x, top.y);
    uint32_t ceilings = zone & mc__probe_blocked_column(probe, top.x, top.y - 1);
    for (uint32_t rest = floors | ceilings; rest; rest &= rest - 1) {
        uint32_t row = rest & -rest;
        mc_rect at = {top.x, top.y + mc__lowest_bit(row), 1, 1};
        if (row & floors) {
            tracks_paint(
                job, TRACKS_BIT(MC_TRACK_FALL),
                mc__rect_grown(
                    at, tracks_may_slide(job, (mc_point){at.x, at.y}) ? controller->ledge_width : 0,
                    0));
            tracks_paint(job,
                         TRACKS_BIT(MC_TRACK_RISE) | (row & sight ? TRACKS_BIT(MC_TRACK_HOLDS) : 0),
                         at);
        }
        if (row & ceilings && job->task->crushers)
            tracks_paint(job, TRACKS_BIT(MC_TRACK_RISE),
                         mc__rect_grown(at, controller->tuning.corner_nudge, 0));
    }
    /* What is pushed at a bump is raised over it. */
    int32_t step = controller->tuning.step_height;
    for (int32_t side = -1; side <= 1 && pushed & zone; side += 2) {
        for (uint32_t rest = pushed & zone & mc__probe_blocked_column(probe, top.x + side, top.y);
             rest; rest &= rest - 1) {
            int32_t y = top.y + mc__lowest_bit(rest);
            if (mc__probe_depth(probe, top.x + side, y, step + 1) <= step)
                tracks_paint(job, TRACKS_BIT(MC_TRACK_RAISE), (mc_rect){top.x, y - 1, 1, 1});
        }
    }
}

/* An actor on one one-way platform is lifted onto another that its corner has run into, and a
 * lift may be either of the two. */
static void tracks_mark_corners(const tracks_job *job, mc_point top, const mc__track_tile *tile)
{
    const mc_controller *controller = job->probe->controller;
    int32_t deepest = controller->tuning.width + 2 * mc__longest_run(controller);
    uint64_t holds = tile->marks[MC_TRACK_HOLDS][top.x & (MC_TILE - 1)];
    for (uint64_t rest = holds & ~(holds << 1); rest; rest &= rest - 1) {
        mc_point at = {top.x, top.y + mc__lowest_bit(rest)};
        if (!mc__probe_fits(job->probe, at.x, at.y + 1))
            continue;
        int32_t depth = mc__probe_headroom(job->probe, at.x, at.y, mc__min(deepest, 63));
        while (depth > 0 && !tracks_have(job, MC_TRACK_HOLDS, (mc_point){at.x, at.y - depth}))
            depth--;
        if (depth > 0)
            tracks_paint(job, TRACKS_BIT(MC_TRACK_RAISE), (mc_rect){at.x, at.y - depth, 1, depth});
    }
}

static void tracks_go_through(const tracks_job *job, int32_t rows,
                              void (*mark)(const tracks_job *, mc_point, const mc__track_tile *))
{
    mc__task *task = job->task;
    for (int32_t index = 0; index < task->tile_count; index++) {
        if (!job->map->index[index])
            continue;
        mc_point corner = mc__tile_corner(task, index);
        for (int32_t y = corner.y; y < corner.y + MC_TILE; y += rows)
            for (int32_t x = corner.x; x < corner.x + MC_TILE; x++)
                mark(job, (mc_point){x, y}, mc__tile_map_read(job->map, index));
        task->budget.spent += MC_TILE;
    }
}

void mc__tracks_mark(mc__tile_map *tracks, mc__task *task, mc__probe *probe)
{
    const mc_world *world = task->level->world;
    tracks_job job = {tracks, task, probe, (world->layer_bits | world->solid_bits) & MC_ONE_WAY};
    for (int32_t i = 0; i < task->lift_count; i++)
        tracks_mark_lift(&job, &task->lifts[i]);
    if (!mc__tracks_are_tight(probe->controller))
        return;
    tracks_go_through(&job, MC_WINDOW, tracks_mark_terrain);
    if (job.one_way)
        tracks_go_through(&job, MC_TILE, tracks_mark_corners);
}
