#include "verify/bound/phases.h"

uint64_t mc__phase_hash(const mc_actor *actor)
{
    uint64_t counts = (uint64_t)actor->mode << 24 | (uint64_t)actor->coyote << 16 |
                      (uint64_t)actor->air_jumps << 8 | (actor->flags & MC_FLAG_CUTTABLE);
    counts |= (uint64_t)actor->timer << 32 | (uint64_t)actor->dashes << 40 |
              (uint64_t)((actor->way_x & 3) | (actor->way_y & 3) << 2 | (actor->last_wall & 3) << 4)
                  << 48;
    return mc__mix(mc__mix(0, counts),
                   (uint64_t)(uint32_t)actor->speed_y << 32 | (uint32_t)actor->remainder_y);
}

int32_t mc__phase_of(const mc__phases *phases, const mc_actor *actor)
{
    int32_t slot = mc__table_find(&phases->ids, mc__phase_hash(actor));
    return slot < 0 ? -1 : phases->ids.values[slot];
}

/* Returns the new one's number, or -1 without memory. */
static int32_t phases_append(mc__phases *phases, mc__phase phase)
{
    mc__phase *all = mc__budget_grow(phases->ids.budget, phases->all, &phases->capacity,
                                     phases->count + 1, sizeof *all);
    if (!all)
        return -1;
    phases->all = all;
    all[phases->count] = phase;
    return phases->count++;
}

/* The phase's number, which is new if need be; -1 when there is no room. */
static int32_t phases_number(mc__phases *phases, const mc_actor *state)
{
    int32_t known = mc__phase_of(phases, state);
    if (known >= 0 || phases->count == MC_MAX_PHASES)
        return known;
    bool added;
    int32_t id = phases_append(phases, (mc__phase){.state = *state});
    int32_t slot = id < 0 ? -1 : mc__table_insert(&phases->ids, mc__phase_hash(state), &added);
    return slot < 0 ? -1 : (phases->ids.values[slot] = id);
}

static bool phases_add_edge(mc__phases *phases, int32_t from, mc__wish wish, bool held)
{
    mc_actor state = phases->all[from].state;
    uint32_t events = 0;
    mc__vertical move = mc__flight_advance(&state, phases->controller, wish, held, &events);
    mc__edge edge = {move.distance, phases_number(phases, &state), -1};
    if (move.rises) {
        mc__flight_bump(&state);
        if ((edge.bump = phases_number(phases, &state)) < 0)
            return false;
    }
    mc__phase *phase = &phases->all[from];
    phases->most = mc__max(phases->most, mc__abs(edge.distance));
    phase->falls |= edge.bump < 0;
    bool repeated = false;
    for (int32_t i = 0; i < phase->edge_count; i++)
        repeated |= memcmp(&phase->edges[i], &edge, sizeof edge) == 0;
    if (!repeated)
        phase->edges[phase->edge_count++] = edge;
    return edge.next >= 0 && phases->most <= MC_MAX_BOUND_FALL;
}

/* Finds what a transition leads to from a state. False without room. */
static bool phases_lead(mc__phases *phases, mc_actor state, const mc__transition *row, mc_point way,
                        int32_t *next)
{
    *next = MC_TO_NOWHERE;
    if (!mc__transition_applies(row, &state, phases->controller, way))
        return true;
    mc__phase_enter(&state, phases->controller, row, way);
    *next = mc__is_flying(&state) ? phases_number(phases, &state)
            : mc__is_held(&state) ? MC_TO_HELD - mc__held_index(&state)
                                  : MC_TO_GROUND;
    return *next >= 0 || !mc__is_flying(&state);
}

static bool phases_add_turn(mc__phases *phases, int32_t from, mc__turn turn)
{
    const mc__transition *row = phases->controller->transitions[turn.moment][turn.row];
    /* No flood would follow one that ends on the ground. */
    if (!phases_lead(phases, phases->all[from].state, row, mc__way(turn.way), &turn.next) ||
        turn.next == MC_TO_GROUND)
        return false;
    if (turn.next == MC_TO_NOWHERE)
        return true;
    mc__turn *turns = mc__budget_grow(phases->ids.budget, phases->turns, &phases->turn_capacity,
                                      phases->turn_count + 1, sizeof *turns);
    if (!turns)
        return false;
    phases->turns = turns;
    turns[phases->turn_count++] = turn;
    phases->all[from].turn_count++;
    return true;
}

static bool phases_add_turns(mc__phases *phases, int32_t from)
{
    phases->all[from].first_turn = phases->turn_count;
    for (mc__moment moment = MC_FORCED_TURN; moment <= MC_CHOSEN_TURN; moment++) {
        const mc__transition *const *rows = phases->controller->transitions[moment];
        for (uint8_t row = 0; rows[row]; row++)
            for (int32_t way = 0; way < mc__way_count(rows[row]); way++)
                if (!phases_add_turn(phases, from,
                                     (mc__turn){0, (uint8_t)moment, row, (uint8_t)way}))
                    return false;
    }
    return true;
}

/* Follows every phase, and those that they lead to. A buffered press does nothing
 * that a fresh one does not, and a launch does not look at whether the button is held. */
static bool phases_follow(mc__phases *phases)
{
    for (int32_t i = 0; i < phases->count; i++)
        if (!phases_add_edge(phases, i, MC_WISH_PRESSED, true) ||
            !phases_add_edge(phases, i, MC_WISH_NONE, true) ||
            !phases_add_edge(phases, i, MC_WISH_NONE, false) || !phases_add_turns(phases, i))
            return false;
    return true;
}

/* Numbers what a moment's transitions lead to. False without room, or for a trigger that does not
 * throw the actor into the air, which no flood would follow. */
static bool phases_enter(mc__phases *phases, mc__moment moment)
{
    const mc__transition *const *rows = phases->controller->transitions[moment];
    for (int32_t i = 0; rows[i]; i++) {
        mc_actor state = {.mode = (uint8_t)(rows[i]->from ? mc__lowest_bit(rows[i]->from) : 0)};
        for (int32_t way = 0; way < mc__way_count(rows[i]); way++) {
            int32_t *entered = &phases->entered[moment][i][way];
            if (!phases_lead(phases, state, rows[i], mc__way(way), entered) ||
                (*entered < 0 && moment == MC_ON_TRIGGER))
                return false;
        }
    }
    return true;
}

static bool phases_inherit(mc__phases *phases, const mc__phases *const *earlier, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        for (int32_t id = 0; id < earlier[i]->real; id++)
            if (phases_number(phases, &earlier[i]->all[id].state) < 0)
                return false;
    return true;
}

static bool phases_find_real(mc__phases *phases, const mc_actor *start,
                             const mc__phases *const *earlier, int32_t earlier_count)
{
    if ((phases->walk = phases_number(phases, &(mc_actor){0})) < 0 ||
        (phases->at_rest = phases_number(phases, &(mc_actor){.mode = MC_MODE_FALL})) < 0)
        return false;
    for (mc__moment moment = MC_ON_TRIGGER; !mc__is_turn(moment); moment++)
        if (!phases_enter(phases, moment))
            return false;
    if ((mc__is_flying(start) && phases_number(phases, start) < 0) ||
        !phases_inherit(phases, earlier, earlier_count) || !phases_follow(phases))
        return false;
    phases->real = phases->count;
    return true;
}

static bool phases_measure_sideways(mc__phases *phases)
{
    for (mc__phase *phase = phases->all; phase < phases->all + phases->real; phase++) {
        const mc__flight_rules *flight = mc__flight_of(&phase->state);
        if (flight && flight->carry)
            phase->carry = flight->carry(&phase->state, phases->controller);
        else
            phase->top = mc__flight_grip(&phase->state, phases->controller)->top;
        if (mc__abs(phase->carry.pixels) > MC_MAX_BOUND_RUN)
            return false;
    }
    return true;
}

/* Turns come only at the start of a tick. */
static bool phases_add_midway(mc__phases *phases, int32_t like, bool stepped, int32_t *id)
{
    mc__phase phase = phases->all[like];
    phase.stepped = stepped;
    phase.top = stepped ? phase.top : 0;
    phase.turn_count = 0;
    return (*id = phases_append(phases, phase)) >= 0;
}

static bool phases_add_midways(mc__phases *phases)
{
    if (!phases_add_midway(phases, phases->walk, true, &phases->stepped_off))
        return false;
    for (int32_t i = 0; phases->controller->transitions[MC_ON_TRIGGER][i]; i++) {
        phases->thrown[i] = phases->entered[MC_ON_TRIGGER][i][0];
        if (!phases_add_midway(phases, phases->thrown[i], true, &phases->stepped_on[i]))
            return false;
    }
    if (!phases_add_midway(phases, phases->walk, false, &phases->take_off))
        return false;
    phases->all[phases->take_off].edge_count = phases->controller->jump_speed > 0;
    return true;
}

/* Phases go by what has been used up, and then from rising to falling, with a dash before all that
 * follows it. So most edges and turns lead to a later one. */
static int64_t phases_rank(const mc__phases *phases, int32_t id)
{
    const mc_actor *state = &phases->all[id].state;
    if (id >= phases->real || state->mode == MC_MODE_WALK)
        return INT64_MIN;
    int64_t used = (state->air_jumps + state->dashes) * 2 + (state->last_wall != 0);
    int64_t speed =
        state->mode == MC_MODE_DASH ? (int64_t)INT32_MIN - state->timer : state->speed_y;
    return (used << 48) + speed * 256 - state->coyote;
}

typedef struct phases_ranked {
    int64_t rank, id;
} phases_ranked;

static int phases_compare(const void *first, const void *second)
{
    const phases_ranked *a = first, *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : (int)(a->id - b->id);
}

static bool phases_sort(mc__phases *phases)
{
    mc__budget *budget = phases->ids.budget;
    phases_ranked *ranked = mc__budget_take(budget, phases->count * (int64_t)sizeof *ranked);
    phases->order =
        ranked ? mc__budget_take(budget, phases->count * (int64_t)sizeof(int32_t)) : NULL;
    for (int32_t id = 0; phases->order && id < phases->count; id++)
        ranked[id] = (phases_ranked){phases_rank(phases, id), id};
    if (phases->order)
        qsort(ranked, (size_t)phases->count, sizeof *ranked, phases_compare);
    for (int32_t i = 0; phases->order && i < phases->count; i++)
        phases->order[i] = (int32_t)ranked[i].id;
    mc__budget_give(budget, ranked);
    return phases->order != NULL;
}

/* Only counts, until there is a list. */
static void phases_note_source(mc__phases *phases, int32_t from, int32_t to)
{
    mc__phase *phase = &phases->all[mc__max(to, 0)];
    int32_t *end =
        phases->sources ? phases->sources + phase->first_source + phase->source_count : NULL;
    if (to < 0 || (end && phase->source_count > 0 && end[-1] == from))
        return;
    if (end)
        *end = from;
    phase->source_count++;
}

static void phases_note_sources(mc__phases *phases)
{
    for (int32_t from = 0; from < phases->real; from++) {
        const mc__phase *phase = &phases->all[from];
        for (int32_t i = 0; i < phase->edge_count; i++) {
            phases_note_source(phases, from, phase->edges[i].next);
            phases_note_source(phases, from, phase->edges[i].bump);
        }
        for (int32_t i = 0; i < phase->turn_count; i++)
            phases_note_source(phases, from, phases->turns[phase->first_turn + i].next);
        for (int32_t i = 0; phase->falls && phases->controller->transitions[MC_ON_TRIGGER][i]; i++)
            phases_note_source(phases, from, phases->thrown[i]);
    }
}

static bool phases_list_sources(mc__phases *phases)
{
    phases_note_sources(phases);
    int32_t total = 0;
    for (mc__phase *phase = phases->all; phase < phases->all + phases->count; phase++) {
        phase->first_source = total;
        total += phase->source_count;
        phase->source_count = 0;
    }
    phases->sources = mc__budget_take(phases->ids.budget, total * (int64_t)sizeof(int32_t));
    if (phases->sources)
        phases_note_sources(phases);
    return phases->sources != NULL;
}

/* The fewest cells with which a speed is rounded up by no more than `slack`. */
static int32_t phases_cells_for(mc_fixed speed, mc_fixed slack)
{
    int32_t cells = 1;
    while (cells < MC_MAX_CELLS && (-speed & (MC_ONE / cells - 1)) > slack)
        cells *= 2;
    return cells;
}

bool mc__phases_list(mc__phases *phases, mc__budget *budget, const mc_controller *controller,
                     const mc_actor *start, const mc__phases *const *earlier, int32_t earlier_count)
{
    mc_fixed top = controller->top_speed;
    *phases = (mc__phases){.controller = controller,
                           .cells = phases_cells_for(top, 0),
                           .rough_cells = phases_cells_for(top, top / 7),
                           .ids = {.budget = budget, .mapped = true}};
    return !mc__can(controller, MC_ABILITY_FALL) ||
           (top <= MC_MAX_BOUND_RUN * MC_ONE &&
            phases_find_real(phases, start, earlier, earlier_count) &&
            phases_measure_sideways(phases) && phases_add_midways(phases) && phases_sort(phases) &&
            phases_list_sources(phases));
}

void mc__phases_close(mc__phases *phases)
{
    mc__budget *budget = phases->ids.budget;
    if (!budget)
        return;
    mc__release(&budget->allocator, phases->all);
    mc__release(&budget->allocator, phases->turns);
    mc__budget_give(budget, phases->order);
    mc__budget_give(budget, phases->sources);
    mc__table_close(&phases->ids);
    *phases = (mc__phases){0};
}
