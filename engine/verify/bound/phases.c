#include "verify/bound/phases.h"

#define PHASES_BYTES ((int64_t)MC_PHASE_ROOM * (int64_t)(sizeof(mc__phase) + sizeof(int32_t)))

uint64_t mc__phase_hash(const mc_actor *actor)
{
    uint64_t counts = (uint64_t)actor->mode << 24 | (uint64_t)actor->coyote << 16 |
                      (uint64_t)actor->air_jumps << 8 | (actor->flags & MC_FLAG_CUTTABLE);
    return mc__mix(mc__mix(0, counts),
                   (uint64_t)(uint32_t)actor->speed_y << 32 | (uint32_t)actor->remainder_y);
}

int32_t mc__phase_of(const mc__phases *phases, const mc_actor *actor)
{
    int32_t slot = mc__table_find(&phases->ids, mc__phase_hash(actor));
    return slot < 0 ? -1 : phases->ids.values[slot];
}

/* The phase's number, which is new if need be; -1 when there is no room. */
static int32_t phases_number(mc__phases *phases, const mc_actor *state)
{
    int32_t known = mc__phase_of(phases, state);
    if (known >= 0 || phases->count == MC_MAX_PHASES)
        return known;
    bool added;
    int32_t slot = mc__table_insert(&phases->ids, mc__phase_hash(state), &added);
    if (slot < 0)
        return -1;
    phases->all[phases->count].state = *state;
    return phases->ids.values[slot] = phases->count++;
}

static bool phases_add_edge(mc__phases *phases, int32_t from, const mc_controller *controller,
                            mc__wish wish, bool held)
{
    mc__phase *phase = &phases->all[from];
    mc_actor state = phase->state;
    uint32_t events = 0;
    mc__edge edge = {.distance = mc__phase_step(&state, controller, wish, held, &events),
                     .bump = -1};
    edge.next = phases_number(phases, &state);
    if (mc__phase_rose(&state, edge.distance)) {
        mc__phase_bump(&state);
        if ((edge.bump = phases_number(phases, &state)) < 0)
            return false;
    }
    phases->most = mc__max(phases->most, mc__abs(edge.distance));
    phase->falls |= edge.bump < 0;
    bool repeated = false;
    for (int32_t i = 0; i < phase->edge_count; i++)
        repeated |= memcmp(&phase->edges[i], &edge, sizeof edge) == 0;
    if (!repeated)
        phase->edges[phase->edge_count++] = edge;
    return edge.next >= 0 && phases->most <= MC_MAX_BOUND_FALL;
}

/* Follows every phase from `first` on, and those that they lead to. A buffered press does nothing
 * that a fresh one does not, and a launch does not look at whether the button is held. */
static bool phases_follow(mc__phases *phases, int32_t first, const mc_controller *controller)
{
    for (int32_t i = first; i < phases->count; i++)
        if (!phases_add_edge(phases, i, controller, MC_WISH_PRESSED, true) ||
            !phases_add_edge(phases, i, controller, MC_WISH_NONE, true) ||
            !phases_add_edge(phases, i, controller, MC_WISH_NONE, false))
            return false;
    return true;
}

static int32_t phases_add_midway(mc__phases *phases, int32_t like, int32_t spread)
{
    phases->all[phases->count] = phases->all[like];
    phases->all[phases->count].spread = spread;
    return phases->count++;
}

/* Numbers what a moment's transitions lead to. False without room, or for a trigger that does not
 * throw the actor into the air, which no flood would follow. */
static bool phases_enter(mc__phases *phases, const mc_controller *controller, mc__moment moment)
{
    for (int32_t i = 0; controller->transitions[moment][i]; i++) {
        mc_actor state = {0};
        mc__phase_enter(&state, controller, controller->transitions[moment][i]);
        int32_t *entered = &phases->entered[moment][i];
        *entered = mc__is_flying(&state) ? phases_number(phases, &state)
                   : mc__is_held(&state) ? MC_TO_HELD
                                         : MC_TO_GROUND;
        if (*entered < 0 && (mc__is_flying(&state) || moment == MC_ON_TRIGGER))
            return false;
    }
    return true;
}

/* Phases go by the air jumps used, then from rising to falling. Every edge but that of a fall at
 * full speed leads to a later one. */
static int64_t phases_rank(const mc__phases *phases, int32_t id)
{
    const mc_actor *state = &phases->all[id].state;
    if (id >= phases->real || state->mode == MC_MODE_WALK)
        return INT64_MIN;
    return ((int64_t)state->air_jumps << 48) + (int64_t)state->speed_y * 256 - state->coyote;
}

static void phases_sort(mc__phases *phases)
{
    for (int32_t id = 0; id < phases->count; id++) {
        int32_t place = id;
        for (; place > 0 && phases_rank(phases, phases->order[place - 1]) > phases_rank(phases, id);
             place--)
            phases->order[place] = phases->order[place - 1];
        phases->order[place] = id;
    }
}

bool mc__phases_list(mc__phases *phases, mc__budget *budget, const mc_controller *controller,
                     const mc_actor *start)
{
    mc_fixed top = controller->top_speed;
    *phases = (mc__phases){.cells = top % MC_ONE == 0         ? 1
                                    : top % (MC_ONE / 2) == 0 ? 2
                                                              : MC_MAX_CELLS,
                           .ids = {.budget = budget, .mapped = true}};
    if (!mc__can(controller, MC_ABILITY_FALL))
        return true;
    if (top > MC_MAX_BOUND_RUN * MC_ONE || !(phases->all = mc__budget_take(budget, PHASES_BYTES)))
        return false;
    phases->order = (int32_t *)(phases->all + MC_PHASE_ROOM);
    if ((phases->walk = phases_number(phases, &(mc_actor){0})) < 0)
        return false;
    for (mc__moment moment = MC_ON_TRIGGER + 1; moment < MC_MOMENTS; moment++)
        if (!phases_enter(phases, controller, moment))
            return false;
    if ((mc__is_flying(start) && phases_number(phases, start) < 0) ||
        !phases_follow(phases, 0, controller))
        return false;
    int32_t untriggered = phases->count;
    if (!phases_enter(phases, controller, MC_ON_TRIGGER) ||
        !phases_follow(phases, untriggered, controller))
        return false;
    phases->real = phases->count;
    int32_t spread = (top * phases->cells + MC_ONE - 1) / MC_ONE;
    for (int32_t id = 0; id < phases->real; id++) {
        phases->all[id].spread = spread;
        phases->all[id].triggered = id >= untriggered;
    }
    /* The step that leaves the ground has used up at least one cell of the tick's travel. */
    phases->stepped_off = phases_add_midway(phases, phases->walk, spread - 1);
    for (int32_t i = 0; controller->transitions[MC_ON_TRIGGER][i]; i++)
        phases->stepped_on[i] =
            phases_add_midway(phases, phases->entered[MC_ON_TRIGGER][i], spread - 1);
    phases->take_off = phases_add_midway(phases, phases->walk, 0);
    phases->all[phases->take_off].edge_count = controller->jump_speed > 0;
    phases_sort(phases);
    return true;
}

void mc__phases_close(mc__phases *phases)
{
    mc__budget_give(phases->ids.budget, phases->all);
    mc__table_close(&phases->ids);
    *phases = (mc__phases){0};
}
