#include "verify/traps/havens.h"

#define HAVENS_MOST_CASES 1024
#define HAVENS_PIECE 4096

typedef struct havens_tile {
    uint64_t safe[MC_TILE], sure[MC_TILE];
} havens_tile;

static const havens_tile *havens_read(const mc__case *of, mc_point at)
{
    return mc__tile_map_read(&of->ground, mc__tile_of(of->ground.task, at));
}

static bool havens_add_case(mc__havens *havens, int32_t part, const uint32_t *items)
{
    for (int32_t i = 0; i < havens->count; i++)
        if (havens->cases[i].part == part &&
            memcmp(havens->cases[i].items, items, sizeof havens->cases->items) == 0)
            return true;
    mc__case *cases = havens->count == HAVENS_MOST_CASES
                          ? NULL
                          : mc__budget_grow(&havens->bound->task->budget, havens->cases,
                                            &havens->capacity, havens->count + 1, sizeof *cases);
    if (!cases)
        return false;
    havens->cases = cases;
    cases[havens->count] = (mc__case){.part = part};
    memcpy(cases[havens->count++].items, items, sizeof cases->items);
    return true;
}

bool mc__havens_begin(mc__havens *havens, const mc__bound *bound)
{
    havens->bound = bound;
    for (int32_t i = 0; i < bound->count; i++)
        if (!havens_add_case(havens, i, bound->parts[i].flood->space->items))
            return false;
    return mc__pool_open(&havens->frontier, &bound->task->budget, sizeof(mc_point));
}

/* An actor of a case's part may have more keys, unless that puts it in another part. */
static bool havens_split(mc__havens *havens, mc__case done)
{
    const mc__bound *bound = havens->bound;
    const mc__bound_part *part = &bound->parts[done.part];
    for (int32_t key = 0; key < bound->task->items; key++) {
        if (!mc__has_bit(done.depends, key) || mc__has_bit(done.items, key) ||
            !mc__has_bit(part->held, key))
            continue;
        uint32_t items[MC_ITEM_WORDS];
        memcpy(items, done.items, sizeof items);
        mc__set_bit(items, key);
        if ((!bound->care.key_order || mc__bound_flood(bound, items) == part->flood) &&
            !havens_add_case(havens, done.part, items))
            return false;
    }
    return true;
}

bool mc__havens_next_case(mc__havens *havens)
{
    mc__task *task = havens->bound->task;
    if (havens->current) {
        havens->current->done = true;
        if (!havens_split(havens, *havens->current))
            return false;
    }
    /* Ways out lead to more keys, so those cases go first. */
    havens->current = NULL;
    for (int32_t i = 0, most = -1; i < havens->count; i++) {
        int32_t keys = mc__count_set(havens->cases[i].items, MC_ITEM_WORDS);
        if (!havens->cases[i].done && keys > most) {
            havens->current = &havens->cases[i];
            most = keys;
        }
    }
    return !havens->current ||
           ((havens->space = mc__space_for(task, havens->current->items)) &&
            mc__tile_map_open(&havens->current->ground, task, sizeof(havens_tile)));
}

void mc__havens_close(mc__havens *havens)
{
    for (int32_t i = 0; i < havens->count; i++)
        mc__tile_map_close(&havens->cases[i].ground);
    if (havens->cases)
        mc__release(&havens->bound->task->budget.allocator, havens->cases);
    mc__pool_close(&havens->frontier);
    *havens = (mc__havens){0};
}

uint64_t mc__havens_open_rows(const mc__havens *havens, int32_t tile, int32_t column)
{
    const havens_tile *marks = mc__tile_map_read(&havens->current->ground, tile);
    return mc__flood_at(havens->bound->parts[havens->current->part].flood, tile)->ground[column] &
           ~marks->safe[column];
}

/* Whether the last contact move has touched items of `among` that the current case lacks. They are
 * added to `found`, which may be NULL. */
static bool havens_touched_item(const mc__havens *havens, const uint32_t *among, uint32_t *found)
{
    const mc__task *task = havens->bound->task;
    const mc__touches *touches = mc__space_touches(havens->space);
    bool any = false;
    for (int32_t i = 0; i < touches->count; i++) {
        int32_t item = touches->list[i] - task->goals;
        if (item < 0 || item >= task->items || !mc__has_bit(among, item) ||
            mc__has_bit(havens->current->items, item))
            continue;
        any = true;
        if (found)
            mc__set_bit(found, item);
    }
    return any;
}

bool mc__havens_lack(mc__havens *havens, mc_point at)
{
    const mc__task *task = havens->bound->task;
    if (!(mc__havens_open_rows(havens, mc__tile_of(task, at), at.x & (MC_TILE - 1)) &
          mc__row_bit(at.y)) ||
        !mc__is_quiet(havens->space, at))
        return false;
    mc__probe *probe = mc__space_aim(havens->space, at);
    mc__probe_go(probe, &at, at.x, at.y);
    return !probe->ended && !havens_touched_item(havens, task->grants, NULL);
}

/* Whether `items` are a case's and more, of which none is in `but`. */
static bool havens_includes(const mc__task *task, const mc__case *of, const uint32_t *items,
                            const uint32_t *but)
{
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        if (of->items[word] & ~items[word] ||
            items[word] & ~of->items[word] & (but[word] | task->grants[word]))
            return false;
    return true;
}

bool mc__havens_shelter(mc__havens *havens, const uint32_t *items, mc_point at, bool *dependent)
{
    mc__task *task = havens->bound->task;
    const mc__case *found = NULL;
    task->budget.work += 4 * (int64_t)havens->count;
    for (const mc__case *of = havens->cases; of < havens->cases + havens->count; of++) {
        if (!of->ground.index || !mc__words_have(havens_read(of, at)->safe, at))
            continue;
        if (mc__words_have(havens_read(of, at)->sure, at) &&
            havens_includes(task, of, items, task->grants))
            return true;
        /* The current case may yet come to depend on any key. */
        if (!found && havens_includes(task, of, items, of->done ? of->depends : task->keys))
            found = of;
    }
    if (found && dependent) {
        mc__add_bits(havens->current->depends, found->depends, MC_ITEM_WORDS);
        *dependent = true;
    }
    return found;
}

void mc__havens_add(mc__havens *havens, mc_point at, bool sure)
{
    havens_tile *tile =
        mc__tile_map_write(&havens->current->ground, mc__tile_of(havens->bound->task, at));
    mc__words_add(tile->safe, at);
    if (sure)
        mc__words_add(tile->sure, at);
    if (mc__pool_has_room(&havens->frontier, havens->waiting))
        *(mc_point *)mc__pool_at(&havens->frontier, MC_POOL_FIRST + havens->waiting++) = at;
}

/* From rest, a slight push of the stick takes one step and stops. */
static void havens_try_step(mc__havens *havens, mc_point from, mc_point way, mc_point to)
{
    mc__task *task = havens->bound->task;
    mc__case *current = havens->current;
    bool sure = mc__words_have(havens_read(current, to)->sure, to);
    mc_point at = from;
    if (!mc__havens_lack(havens, from))
        return;
    mc__probe *probe = mc__space_aim(havens->space, from);
    mc__footing footing = task->style->step(probe, &at, way);
    at.x = mc__wrapped(task->level->world, at.x);
    if (footing != MC_FOOTING_GROUND || probe->ended || !mc__same_point(at, to) ||
        havens_touched_item(havens, task->grants, NULL))
        return;
    /* The space lets the actor through a link that it may have arrived in. */
    const mc__touches *touches = mc__space_touches(havens->space);
    for (int32_t i = 0; i < touches->count; i++) {
        int32_t link = touches->list[i] - mc__link_target(task, 0);
        if (link >= 0 && !mc__link_at(task, link)->button)
            return;
    }
    if (!sure)
        havens_touched_item(havens, task->keys, current->depends);
    mc__havens_add(havens, from,
                   !mc__depends_on_doors(task, current->items, from, current->depends) && sure);
}

bool mc__havens_spread(mc__havens *havens)
{
    mc__task *task = havens->bound->task;
    if (havens->waiting == 0)
        return false;
    int32_t climb = task->reach.climb;
    for (int32_t done = 0; done < HAVENS_PIECE && havens->waiting > 0; done++) {
        mc_point to =
            *(mc_point *)mc__pool_at(&havens->frontier, MC_POOL_FIRST + --havens->waiting);
        task->budget.spent++;
        for (int32_t i = 0; i < task->style->ways; i++) {
            mc_point way = mc__way(i);
            int32_t x = mc__wrapped(task->level->world, to.x - way.x), y = to.y - way.y;
            for (int32_t top = (y - climb) & -MC_TILE; top <= y + climb; top += MC_TILE)
                for (uint64_t rows =
                         mc__bits_between(y - climb - top, y + climb + 1 - top) &
                         mc__havens_open_rows(havens, mc__tile_of(task, (mc_point){x, top}),
                                              x & (MC_TILE - 1));
                     rows; rows &= rows - 1)
                    havens_try_step(havens, (mc_point){x, top + mc__lowest_bit(rows)}, way, to);
        }
    }
    return true;
}
