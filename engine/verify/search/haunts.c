#include "verify/search/haunts.h"

bool mc__haunts_open(mc__haunts *haunts, mc__trail *trail)
{
    mc__budget *budget = trail->ticks.budget;
    size_t size = trail->model->state_size;
    /* The other half of the memory is for the trail, the haunts themselves and their queues. */
    *haunts =
        (mc__haunts){.trail = trail,
                     .ids = {.budget = budget, .mapped = true},
                     .most_states = mc__clamp(budget->limit / 2 / (int64_t)size - 4, 1, 1 << 29)};
    return mc__pool_open(&haunts->haunts, budget, sizeof(mc__haunt)) &&
           mc__pool_open(&haunts->states, budget, size) &&
           mc__pool_open(&haunts->owners, budget, sizeof(int32_t));
}

void mc__haunts_close(mc__haunts *haunts)
{
    mc__pool_close(&haunts->haunts);
    mc__pool_close(&haunts->states);
    mc__pool_close(&haunts->owners);
    mc__table_close(&haunts->ids);
}

int32_t mc__haunts_find(mc__haunts *haunts, uint64_t hash)
{
    bool added;
    int32_t slot = mc__table_insert(&haunts->ids, hash, &added);
    if (added)
        haunts->ids.values[slot] = mc__pool_add(&haunts->haunts);
    return slot < 0 || haunts->ids.values[slot] == MC_POOL_SINK ? 0 : haunts->ids.values[slot];
}

/* Saves the model's present state for a haunt. */
static void haunts_save(mc__haunts *haunts, int32_t index)
{
    mc__haunt *haunt = mc__haunt_at(haunts, index);
    if (!haunt->state) {
        if (haunts->states.count - MC_POOL_FIRST < haunts->most_states) {
            haunt->state = mc__pool_add(&haunts->owners) == MC_POOL_SINK
                               ? MC_POOL_SINK
                               : mc__pool_add(&haunts->states);
        } else {
            haunt->state = MC_POOL_FIRST + haunts->oldest;
            haunts->oldest = (haunts->oldest + 1) % haunts->most_states;
            mc__haunt_at(haunts, *(int32_t *)mc__pool_at(&haunts->owners, haunt->state))->state = 0;
        }
        *(int32_t *)mc__pool_at(&haunts->owners, haunt->state) = index;
    }
    void *state = mc__pool_at(&haunts->states, haunt->state);
    haunts->trail->model->save(haunts->trail->model, state);
    haunt->state = haunt->state == MC_POOL_SINK ? 0 : haunt->state;
}

void mc__haunts_store(mc__haunts *haunts, int32_t index, int32_t last, int32_t ticks)
{
    const mc__model *model = haunts->trail->model;
    mc__haunt *haunt = mc__haunt_at(haunts, index);
    haunt->last = last;
    haunt->ticks = ticks;
    haunt->keys = model->keys;
    haunt->at = model->at;
    haunts_save(haunts, index);
}

bool mc__haunts_go_to(mc__haunts *haunts, int32_t index)
{
    const mc__haunt *haunt = mc__haunt_at(haunts, index);
    mc__model *model = haunts->trail->model;
    if (haunt->state)
        model->load(model, mc__pool_at(&haunts->states, haunt->state));
    else if (mc__trail_retrace(haunts->trail, haunt->last))
        haunts_save(haunts, index);
    else
        return false;
    return true;
}
