#include "verify/search/trail.h"

typedef struct trail_tick {
    int32_t before;
    uint32_t code, check;
} trail_tick;

static trail_tick *trail_at(const mc__trail *trail, int32_t tick)
{
    return mc__pool_at(&trail->ticks, MC_POOL_FIRST + tick - 1);
}

bool mc__trail_open(mc__trail *trail, mc__model *model, mc__budget *budget)
{
    *trail = (mc__trail){.model = model};
    return mc__pool_open(&trail->ticks, budget, sizeof(trail_tick));
}

void mc__trail_close(mc__trail *trail)
{
    if (trail->ticks.budget)
        mc__release(&trail->ticks.budget->allocator, trail->way);
    mc__pool_close(&trail->ticks);
    *trail = (mc__trail){0};
}

/* Returns the tick's check, whose lowest bit says whether the run goes on. */
static uint32_t trail_play(mc__model *model, uint32_t code)
{
    bool going = model->step(model, code);
    uint64_t place = (uint64_t)(uint32_t)model->at.x << 32 | (uint32_t)model->at.y;
    return (uint32_t)mc__mix(model->haunt, place) << 1 | going;
}

bool mc__trail_step(mc__trail *trail, int32_t *last, uint32_t code)
{
    uint32_t check = trail_play(trail->model, code);
    if (!mc__pool_has_room(&trail->ticks, trail->used)) {
        *last = 0;
        return false;
    }
    *trail_at(trail, ++trail->used) = (trail_tick){*last, code, check};
    *last = trail->used;
    return check & 1;
}

uint32_t mc__trail_code(const mc__trail *trail, int32_t tick)
{
    return tick ? trail_at(trail, tick)->code : 0;
}

int32_t mc__trail_list(mc__trail *trail, int32_t last)
{
    int32_t length = 0;
    for (int32_t tick = last; tick; tick = trail_at(trail, tick)->before)
        length++;
    int32_t *way =
        mc__budget_grow(trail->ticks.budget, trail->way, &trail->way_capacity, length, sizeof *way);
    if (!way)
        return -1;
    trail->way = way;
    for (int32_t i = length; i > 0; last = trail_at(trail, last)->before)
        way[--i] = last;
    return length;
}

bool mc__trail_repeat(mc__trail *trail, int32_t index)
{
    const trail_tick *tick = trail_at(trail, trail->way[index]);
    if (trail_play(trail->model, tick->code) != tick->check)
        trail->parted = index + 1;
    return !trail->parted;
}

bool mc__trail_retrace(mc__trail *trail, int32_t last)
{
    int32_t length = mc__trail_list(trail, last), done = 0;
    trail->model->load(trail->model, NULL);
    while (done < length && mc__trail_repeat(trail, done))
        done++;
    return done == length;
}

bool mc__trail_route(mc__trail *trail, int32_t last, mc__run_list *list)
{
    int32_t length = mc__trail_list(trail, last), done = 0;
    while (done < length && mc__run_list_add(list, trail->ticks.budget,
                                             (mc__run){mc__trail_code(trail, trail->way[done]), 1}))
        done++;
    return done == length;
}
