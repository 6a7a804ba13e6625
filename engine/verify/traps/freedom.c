#include "verify/traps/freedom.h"

static void freedom_next_case(mc__freedom *freedom)
{
    mc__loops_close(&freedom->loops);
    freedom->column = freedom->hint_count = 0;
    freedom->crept = freedom->loop = MC_POOL_FIRST;
    freedom->stage = !mc__havens_next_case(&freedom->havens) ? MC_FREEDOM_UNPROVED
                     : freedom->havens.current               ? MC_FREEDOM_GROUND
                                                             : MC_FREEDOM_PROVED;
}

mc__freedom *mc__freedom_create(const mc__bound *bound)
{
    mc__budget *budget = &bound->task->budget;
    mc__freedom *freedom = mc__allocate(&budget->allocator, 1, sizeof *freedom);
    budget->failed |= !freedom;
    if (!freedom)
        return NULL;
    freedom->stage = MC_FREEDOM_UNPROVED;
    if (mc__havens_begin(&freedom->havens, bound) &&
        mc__pool_open(&freedom->hints, budget, sizeof(mc_point)))
        freedom_next_case(freedom);
    return freedom;
}

void mc__freedom_destroy(mc__freedom *freedom)
{
    if (!freedom)
        return;
    const mc_allocator *allocator = &freedom->havens.bound->task->budget.allocator;
    mc__escape_close(&freedom->escape);
    mc__loops_close(&freedom->loops);
    mc__havens_close(&freedom->havens);
    mc__pool_close(&freedom->hints);
    mc__release(allocator, freedom);
}

static void freedom_begin_escape(mc__freedom *freedom, const mc__loop *from)
{
    mc__escape_begin(&freedom->escape, &freedom->havens, from);
    freedom->escaping = true;
}

/* False if the ground needs nothing. */
static bool freedom_take_up(mc__freedom *freedom, mc_point at)
{
    mc__havens *havens = &freedom->havens;
    bool dependent = false;
    if (!mc__havens_lack(havens, at))
        return false;
    if (mc__havens_shelter(havens, havens->current->items, at, &dependent)) {
        mc__havens_add(havens, at, !dependent);
        return true;
    }
    mc__loop rest = {.period = 1};
    mc_play play = havens->bound->task->start;
    memcpy(play.items, havens->current->items, sizeof play.items);
    memcpy(rest.items, play.items, sizeof rest.items);
    mc_play_place(&play, havens->bound->task->level, at.x, at.y);
    rest.actor = play.actor;
    freedom_begin_escape(freedom, &rest);
    return true;
}

static void freedom_advance_ground(mc__freedom *freedom)
{
    mc__havens *havens = &freedom->havens;
    mc__task *task = havens->bound->task;
    const mc__flood *flood = havens->bound->parts[havens->current->part].flood;
    if (mc__havens_spread(havens))
        return;
    while (freedom->hint_count > 0)
        if (freedom_take_up(freedom, *(mc_point *)mc__pool_at(
                                         &freedom->hints, MC_POOL_FIRST + --freedom->hint_count)))
            return;
    for (; freedom->column < task->tile_count * MC_TILE; freedom->column++) {
        /* From the bottom up, as it is easier to get down. */
        int32_t tile = task->tile_count - 1 - freedom->column / MC_TILE;
        int32_t column = MC_TILE - 1 - freedom->column % MC_TILE;
        if (!flood->tiles.index[tile]) {
            freedom->column += column;
            continue;
        }
        mc_point corner = mc__tile_corner(task, tile);
        for (uint64_t rows = mc__havens_open_rows(havens, tile, column); rows; rows &= rows - 1)
            if (freedom_take_up(freedom,
                                (mc_point){corner.x + column, corner.y + mc__lowest_bit(rows)}))
                return;
    }
    task->budget.spent += task->tile_count / 16;
    freedom->stage = mc__loops_begin(&freedom->loops, havens->bound, flood, havens->current->items,
                                     havens->current->depends)
                         ? MC_FREEDOM_LISTING
                         : MC_FREEDOM_UNPROVED;
}

static mc__loop *freedom_loop(const mc__freedom *freedom, int32_t index)
{
    return mc__pool_at(&freedom->loops.all, index);
}

static bool freedom_is_safe(mc__freedom *freedom, mc__fate fate)
{
    bool dependent;
    return fate.kind == MC_FATE_OVER ||
           (fate.kind == MC_FATE_LOOP && freedom_loop(freedom, fate.loop)->safe) ||
           (fate.kind == MC_FATE_QUIET &&
            mc__havens_shelter(&freedom->havens, freedom->havens.current->items, fate.at,
                               &dependent));
}

/* Marks the loops from which creeping leads to safety. Neighbours are mostly listed in a row, so it
 * goes through them to and fro. */
static void freedom_join_loops(mc__freedom *freedom)
{
    int32_t first = freedom->loop, last = freedom->loops.all.count - 1;
    mc__budget *budget = &freedom->havens.bound->task->budget;
    for (bool more = true; more && !mc__budget_is_overdue(budget);) {
        more = false;
        for (int32_t i = first; i <= 2 * last + 1 - first; i++) {
            mc__loop *loop = freedom_loop(freedom, i <= last ? i : 2 * last + 1 - i);
            if (!loop->safe && (freedom_is_safe(freedom, loop->beside[0]) ||
                                freedom_is_safe(freedom, loop->beside[1])))
                more = loop->safe = true;
        }
        budget->work += 16 * (int64_t)(last - first + 1);
    }
}

static void freedom_advance_loops(mc__freedom *freedom)
{
    mc__loops *loops = &freedom->loops;
    if (freedom->crept < loops->all.count) {
        mc__loops_creep(loops, freedom_loop(freedom, freedom->crept++),
                        mc__slight_push(freedom->havens.bound->task->controller));
        return;
    }
    freedom_join_loops(freedom);
    while (freedom->loop < loops->all.count && freedom_loop(freedom, freedom->loop)->safe)
        freedom->loop++;
    if (freedom->loop < loops->all.count)
        freedom_begin_escape(freedom, freedom_loop(freedom, freedom->loop));
    else
        freedom_next_case(freedom);
}

static void freedom_end_escape(mc__freedom *freedom)
{
    const mc__escape *escape = &freedom->escape;
    bool contradicted = mc__explorer_is_contradicted(&escape->explorer);
    mc__escape_close(&freedom->escape);
    freedom->escaping = false;
    if (contradicted) {
        freedom->stage = MC_FREEDOM_UNPROVED;
    } else if (!escape->found) {
        freedom->stage = MC_FREEDOM_NO_WAY;
    } else if (freedom->stage == MC_FREEDOM_LOOPS) {
        freedom_loop(freedom, freedom->loop)->safe = true;
    } else {
        mc__havens_add(&freedom->havens, mc__at(&escape->from.actor), escape->sure);
        for (int32_t i = 0;
             i < escape->take_off_count && mc__pool_has_room(&freedom->hints, freedom->hint_count);
             i++)
            *(mc_point *)mc__pool_at(&freedom->hints, MC_POOL_FIRST + freedom->hint_count++) =
                escape->take_offs[i];
    }
}

bool mc__freedom_advance(mc__freedom *freedom)
{
    if (freedom->stage >= MC_FREEDOM_PROVED)
        return false;
    if (freedom->escaping) {
        if (!mc__escape_advance(&freedom->escape))
            freedom_end_escape(freedom);
    } else if (freedom->stage == MC_FREEDOM_GROUND) {
        freedom_advance_ground(freedom);
    } else if (freedom->stage == MC_FREEDOM_LOOPS) {
        freedom_advance_loops(freedom);
    } else if (!mc__loops_advance(&freedom->loops)) {
        freedom->stage = MC_FREEDOM_LOOPS;
    }
    /* Without memory, any list may have lost something. */
    if (freedom->havens.bound->task->budget.exhausted ||
        (freedom->stage == MC_FREEDOM_LOOPS && freedom->loops.incomplete))
        freedom->stage = MC_FREEDOM_UNPROVED;
    return true;
}
