#include "verify/traps/loops.h"

#include "base/arithmetic.h"
#include "motion/side_view/tick.h"

/* A state to idle from, at all times that differ from `tick` by a multiple of `period`. */
typedef struct loops_branch {
    mc_actor actor;
    uint32_t tick, period;
    uint32_t items[MC_ITEM_WORDS];
} loops_branch;

bool mc__loops_begin(mc__loops *loops, const mc__bound *bound, const mc__flood *flood,
                     const uint32_t *items, uint32_t *depends)
{
    mc__task *task = flood->task;
    const mc_controller *controller = flood->phases->controller;
    loops->stroll.task = task;
    loops->stroll.depends = depends;
    loops->bound = bound;
    loops->flood = flood;
    loops->items = items;
    loops->idled = (mc__table){.budget = &task->budget, .mapped = true};
    /* The part of a pixel that a belt has carried the actor is forgotten in the air. So the player
     * can get to a listed state with a hop. */
    bool hops = mc__can(controller, MC_ABILITY_FALL) && controller->jump_speed > 0;
    loops->incomplete = flood->stalls || (mc__can(controller, MC_ABILITY_BELTS) && !hops &&
                                          controller->more.belt_speed % MC_ONE != 0);
    /* Without a body, a walker may be anywhere inside a lift. */
    loops->incomplete |= task->lift_count > 0 && !task->style->has_body;
    return mc__pool_open(&loops->all, &task->budget, sizeof(mc__loop)) &&
           mc__pool_open(&loops->fates, &task->budget, sizeof(mc__fate)) &&
           mc__pool_open(&loops->branches, &task->budget, sizeof(loops_branch));
}

void mc__loops_close(mc__loops *loops)
{
    mc__pool_close(&loops->all);
    mc__pool_close(&loops->fates);
    mc__pool_close(&loops->branches);
    mc__table_close(&loops->idled);
    memset(loops, 0, sizeof *loops);
}

static uint64_t loops_hash_keys(const mc__task *task, const uint32_t *items)
{
    uint64_t hash = 0;
    for (int32_t word = 0; word * 32 < task->items; word++)
        hash = mc__mix(hash, items[word] & task->keys[word]);
    return hash;
}

/* Of all that idling depends on. Without sideways speed, the part of the pixel does not count. */
static uint64_t loops_hash(const mc__stroll *stroll, uint32_t period)
{
    const mc_actor *actor = &stroll->play.actor;
    uint64_t hash = mc__phase_hash(actor) ^ loops_hash_keys(stroll->task, stroll->play.items);
    hash = mc__mix(hash, (uint64_t)(uint32_t)actor->x << 32 | (uint32_t)actor->y);
    hash = mc__mix(hash, (uint64_t)(uint32_t)actor->ground << 32 |
                             (uint32_t)(uint16_t)actor->belt_remainder << 16 |
                             (actor->flags & MC_FLAG_DROPPING));
    return mc__mix(hash, (uint64_t)period << 32 | stroll->play.tick % period);
}

/* What has happened since a state. */
typedef struct loops_lap {
    uint64_t first;
    uint32_t began;
    bool airborne;
} loops_lap;

static uint32_t loops_tick(mc__stroll *stroll, loops_lap *lap)
{
    bool walked = stroll->play.actor.mode == MC_MODE_WALK;
    uint32_t flags = mc__stroll_tick(stroll, (mc_input){0});
    lap->airborne &=
        !(flags & MC_EVENT_LINKED) && !(walked && stroll->play.actor.mode == MC_MODE_WALK);
    return flags;
}

/* The stroll is in a loop that is new. Unless the lap is just that loop, it goes round once more.
 */
static int32_t loops_add(mc__loops *loops, uint32_t period, loops_lap lap)
{
    mc__stroll *stroll = &loops->stroll;
    if (lap.first != loops_hash(stroll, period)) {
        lap = (loops_lap){loops_hash(stroll, period), stroll->play.tick, true};
        do
            loops_tick(stroll, &lap);
        while (loops_hash(stroll, period) != lap.first &&
               !mc__budget_is_overdue(&stroll->task->budget));
    }
    loops->incomplete |= loops_hash(stroll, period) != lap.first;
    int32_t index = mc__pool_add(&loops->all);
    mc__loop *loop = mc__pool_at(&loops->all, index);
    *loop = (mc__loop){.actor = stroll->play.actor,
                       .tick = stroll->play.tick % period,
                       .period = period,
                       .drifts = stroll->play.tick - lap.began != period,
                       .airborne = lap.airborne};
    memcpy(loop->items, stroll->play.items, sizeof loop->items);
    return index;
}

/* Another lift has come to matter, so the times that were alike until now part ways. */
static void loops_branch_out(mc__loops *loops, uint32_t period, uint32_t longer)
{
    const mc_play *play = &loops->stroll.play;
    for (uint32_t later = period; later < longer; later += period) {
        if (!mc__pool_has_room(&loops->branches, loops->branch_count))
            return;
        loops_branch *branch = mc__pool_at(&loops->branches, MC_POOL_FIRST + loops->branch_count++);
        *branch = (loops_branch){play->actor, (play->tick + later) % longer, longer, {0}};
        memcpy(branch->items, play->items, sizeof branch->items);
    }
}

static bool loops_is_at_rest(mc__loops *loops)
{
    const mc__stroll *stroll = &loops->stroll;
    return stroll->play.actor.mode == MC_MODE_WALK &&
           mc__is_quiet(stroll->space, mc__at(&stroll->play.actor));
}

static mc__fate loops_fate_at_rest(mc__loops *loops)
{
    const mc__stroll *stroll = &loops->stroll;
    loops->incomplete |= !mc__bound_find(loops->bound, &stroll->play);
    bool same = loops_hash_keys(stroll->task, stroll->play.items) ==
                loops_hash_keys(stroll->task, loops->items);
    return (mc__fate){.kind = same ? MC_FATE_QUIET : MC_FATE_UNKNOWN,
                      .at = mc__at(&stroll->play.actor)};
}

/* Idles from the stroll's state, which stands for all times that differ by `period`. Returns the
 * fate for its own time. */
static mc__fate loops_idle(mc__loops *loops, uint32_t period)
{
    mc__stroll *stroll = &loops->stroll;
    mc__budget *budget = &stroll->task->budget;
    mc__fate fate = {0};
    int32_t own = 0; /* the index of `fate`, once a state refers to it */
    loops_lap lap = {loops_hash(stroll, period), stroll->play.tick, true};
    while (!mc_play_over(&stroll->play)) {
        uint32_t longer =
            stroll->space ? mc__period_at(stroll->space, mc__at(&stroll->play.actor), period) : 0;
        loops->incomplete |= longer == 0 || budget->exhausted || mc__budget_is_overdue(budget);
        if (loops->incomplete)
            return fate;
        loops_branch_out(loops, period, longer);
        own = longer == period ? own : 0;
        period = longer;
        if (loops_is_at_rest(loops)) {
            fate = loops_fate_at_rest(loops);
            break;
        }
        bool added;
        int32_t slot = mc__table_insert(&loops->idled, loops_hash(stroll, period), &added);
        if (slot >= 0 && !added) {
            int32_t known = loops->idled.values[slot];
            fate = known == own
                       ? (mc__fate){.kind = MC_FATE_LOOP, .loop = loops_add(loops, period, lap)}
                       : *(mc__fate *)mc__pool_at(&loops->fates, known);
            break;
        }
        own = own ? own : mc__pool_add(&loops->fates);
        if (slot >= 0)
            loops->idled.values[slot] = own;
        /* With another ability, it is in another flood. */
        if (loops_tick(stroll, &lap) & MC_EVENT_GRANTED)
            return fate;
    }
    fate.kind = mc_play_over(&stroll->play) ? MC_FATE_OVER : fate.kind;
    if (own)
        *(mc__fate *)mc__pool_at(&loops->fates, own) = fate;
    return fate;
}

/* Whether a walker there and then has been idled from. It mostly has, and on the same ground as the
 * last one, which saves placing it. */
static bool loops_has_walked(mc__loops *loops, mc_point at, uint32_t tick, uint32_t period)
{
    mc_actor walker = {.x = at.x, .y = at.y, .ground = loops->ground};
    mc__stroll_start(&loops->stroll, &walker, tick, loops->items);
    loops->stroll.task->budget.work += 32;
    return mc__table_find(&loops->idled, loops_hash(&loops->stroll, period)) >= 0;
}

/* From a walker at a position, at the times `first` + n * `every`. Says whether the actor fits
 * there at one of them and does not stand. */
static bool loops_idle_from_ground(mc__loops *loops, mc__space *space, mc_point at, uint32_t first,
                                   uint32_t every)
{
    mc__stroll *stroll = &loops->stroll;
    uint32_t period = mc__period_at(space, at, every);
    bool slips = false;
    loops->incomplete |= period == 0;
    for (uint32_t tick = first; tick < period && !loops->incomplete; tick += every) {
        if (loops_has_walked(loops, at, tick, period))
            continue;
        mc__stroll_place(stroll, at, tick, loops->items);
        if (!space->task->style->has_body)
            stroll->play.actor.mode = MC_MODE_WALK; /* it may be on its way up through a wall */
        bool walks = stroll->play.actor.mode == MC_MODE_WALK, fits = true;
        if (!walks || !mc__can(space->probe.controller, MC_ABILITY_FALL)) {
            mc__pose pose = {.level = space->task->level, .items = loops->items, .tick = tick};
            mc__view view = mc__pose_view(&pose);
            fits = !mc__view_overlap(&view, mc__probe_box(&space->probe, at), MC_SOLID, NULL);
        }
        slips |= fits && !walks;
        if (!fits || !walks)
            continue;
        loops->ground = stroll->play.actor.ground;
        loops_idle(loops, period);
    }
    return slips;
}

static void loops_idle_from_triggers(mc__loops *loops, mc__space *space, int32_t tile)
{
    const mc__phases *phases = loops->flood->phases;
    mc_point corner = mc__tile_corner(space->task, tile);
    for (int32_t i = 0; phases->count > 0 && phases->controller->transitions[MC_ON_TRIGGER][i];
         i++) {
        const uint64_t *words = mc__air_cells(&loops->flood->air, tile, phases->thrown[i]);
        for (int32_t column = 0; column < MC_TILE; column++) {
            for (uint64_t rows = mc__column_rows(words, loops->flood->air.cells, column); rows;
                 rows &= rows - 1) {
                mc_actor actor = phases->all[phases->thrown[i]].state;
                actor.x = corner.x + column;
                actor.y = corner.y + mc__lowest_bit(rows);
                actor.facing = 1;
                if (mc__footing_on(mc__space_aim(space, mc__at(&actor)), mc__at(&actor)) !=
                    MC_FOOTING_TRIGGER)
                    continue;
                mc__stroll_start(&loops->stroll, &actor, 0, loops->items);
                loops_idle(loops, 1);
            }
        }
    }
}

/* The ground that only a lift holds up is left to loops_idle_from_lift. */
static void loops_idle_from_tile(mc__loops *loops, mc__space *space, int32_t tile)
{
    const mc__task *task = space->task;
    mc_point corner = mc__tile_corner(task, tile);
    for (int32_t column = 0; column < MC_TILE; column++) {
        uint64_t rows = mc__flood_at(loops->flood, tile)->ground[column];
        rows &= rows ? ~mc__space_at(space, tile)->end[column] : 0;
        for (; rows && !loops->incomplete; rows &= rows - 1) {
            mc_point at = {corner.x + column, corner.y + mc__lowest_bit(rows)};
            if (mc__space_in_zone(space, at)
                    ? task->style->catches(mc__space_aim(space, at), at.x, at.y) & 1
                    : !mc__is_quiet(space, at))
                loops_idle_from_ground(loops, space, at, 0, 1);
        }
    }
    loops_idle_from_triggers(loops, space, tile);
}

static void loops_idle_from_lift(mc__loops *loops, mc__space *space, const mc__lift *lift,
                                 uint32_t moment)
{
    const mc__task *task = space->task;
    const mc__object *platform = &task->level->objects[MC_OBJECT_PLATFORM][lift->index];
    mc_point offset = mc__platform_offset(platform, moment);
    mc_rect rect = mc__rect_moved(platform->shown.rect, offset.x, offset.y);
    mc_rect over = mc__footprint(task, rect);
    space->task->budget.work += 4 * (int64_t)over.w;
    for (int32_t x = over.x; x < over.x + over.w && !loops->incomplete; x++) {
        mc_point at = {mc__wrapped(task->level->world, x), rect.y};
        /* One that rises under a ledge too narrow to stand on might juggle the actor for ever. */
        if (mc__words_have(mc__flood_at(loops->flood, mc__tile_of(task, at))->ground, at) &&
            loops_idle_from_ground(loops, space, at, moment, lift->period))
            loops->incomplete |= lift->pushes && mc__platform_track(platform).h > rect.h;
    }
}

static void loops_idle_from_links(mc__loops *loops, mc__space *space)
{
    const mc__task *task = space->task;
    for (int32_t link = 0; link < task->links; link++) {
        mc_point at = mc__link_arrival(task, link);
        uint32_t period = mc__period_at(space, at, 1);
        if (!mc__has_bit(loops->flood->touched, mc__link_target(task, link)))
            continue;
        loops->incomplete |= period == 0;
        for (uint32_t tick = 0; tick < period; tick++) {
            mc__stroll_place(&loops->stroll, at, tick, loops->items);
            loops_idle(loops, period);
        }
    }
}

bool mc__loops_advance(mc__loops *loops)
{
    mc__task *task = loops->flood->task;
    mc__space *space = mc__space_for(task, loops->items);
    loops->incomplete |= !space || task->budget.exhausted;
    if (loops->incomplete)
        return false;
    if (loops->branch_count > 0) {
        loops_branch branch =
            *(loops_branch *)mc__pool_at(&loops->branches, MC_POOL_FIRST + --loops->branch_count);
        mc__stroll_start(&loops->stroll, &branch.actor, branch.tick, branch.items);
        loops_idle(loops, branch.period);
    } else if (loops->tile < task->tile_count) {
        while (loops->tile < task->tile_count - 1 && !loops->flood->tiles.index[loops->tile])
            loops->tile++;
        loops_idle_from_tile(loops, space, loops->tile++);
        if (loops->tile == task->tile_count)
            loops_idle_from_links(loops, space);
    } else if (loops->lift < task->lift_count && loops->flood->phases->count > 0) {
        const mc__lift *lift = &task->lifts[loops->lift];
        bool near = mc__flood_has_any(loops->flood, lift->zone);
        if (near)
            loops_idle_from_lift(loops, space, lift, loops->moment);
        loops->moment = near ? (loops->moment + 1) % lift->period : 0;
        loops->lift += loops->moment == 0;
    } else {
        return false;
    }
    return true;
}

void mc__loops_creep(mc__loops *loops, mc__loop *loop, mc_fixed push)
{
    mc__stroll *stroll = &loops->stroll;
    const mc_actor *actor = &stroll->play.actor;
    int32_t ticks = MC_ONE / mc__max(mc__times(push, stroll->task->controller->top_speed), 1);
    int32_t branches = loops->branch_count;
    for (int32_t way = 0; way < 2 && !loop->airborne; way++) {
        mc__stroll_start(stroll, &loop->actor, loop->tick, loop->items);
        stroll->period = loop->period;
        uint32_t flags = 0;
        for (int32_t tick = 0; tick < ticks; tick++)
            flags |= mc__stroll_tick(stroll, (mc_input){.stick_x = mc__way(way).x * push});
        /* The least touch of the stick makes it face right, as all the listed states do. */
        flags |= mc__stroll_tick(stroll, (mc_input){0});
        flags |= mc__stroll_tick(stroll, (mc_input){.stick_x = 1});
        flags |= mc__stroll_tick(stroll, (mc_input){0});
        if (flags & MC_EVENT_GRANTED || actor->speed_x != 0 || mc__is_held(actor) ||
            stroll->period == 0 || (loop->drifts && stroll->period != loop->period))
            continue;
        loop->beside[way] = loops_idle(loops, stroll->period);
        /* It has waited for the one time, unless it cannot. */
        if (loop->drifts && loops->branch_count > branches)
            loop->beside[way].kind = MC_FATE_UNKNOWN;
        loops->branch_count = branches;
    }
}
