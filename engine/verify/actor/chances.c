/* What a played move passes on its way and could make use of: a wall to jump from, a ladder, room
 * for a dash, a link. */
#include "verify/actor/explorer.h"

/* A turn that is possible anywhere is tried in larger squares, and only on the way down. */
#define CHANCES_OPEN_SHIFT 5

bool mc__has_climbed(const mc__explorer *explorer, int32_t key_set, mc_point at)
{
    return mc__table_find(&explorer->launches,
                          mc__launch_key(key_set, at, MC_LAUNCH_SHIFT, MC_LAUNCH_CLIMBED)) >= 0;
}

bool mc__can_turn(mc__explorer *explorer, int32_t row, int32_t way)
{
    const mc_actor *actor = &explorer->play.actor;
    const mc__transition *transition = explorer->controller->transitions[MC_CHOSEN_TURN][row];
    if (!transition->buttons ||
        !mc__transition_applies(transition, actor, explorer->controller, mc__way(way)))
        return false;
    if (!transition->positions)
        return true;
    mc__space *space = explorer->flood && explorer->bound->care.key_order
                           ? explorer->flood->space
                           : mc__space_for(explorer->task, explorer->play.items);
    mc__turn turn = {0, MC_CHOSEN_TURN, (uint8_t)row, (uint8_t)way};
    return space && mc__words_have(mc__space_turn_positions(
                                       space, turn, mc__tile_of(explorer->task, mc__at(actor))),
                                   mc__at(actor));
}

void mc__note_chances(mc__explorer *explorer)
{
    const mc_actor *actor = &explorer->play.actor;
    const mc__transition *const *rows = explorer->controller->transitions[MC_CHOSEN_TURN];
    for (int32_t row = 0; rows[row] && !explorer->got_key; row++) {
        bool anywhere = !rows[row]->positions, possible = false;
        if (!rows[row]->buttons || (anywhere && actor->mode != MC_MODE_FALL))
            continue;
        for (int32_t way = 0; way < mc__way_count(rows[row]) && !possible; way++)
            possible = mc__can_turn(explorer, row, way);
        int32_t kind = MC_LAUNCH_TURN + row +
                       MC_MAX_TRANSITIONS * (rows[row]->keeps_counts ? mc__used_up(actor) : 0);
        if (possible &&
            mc__table_add(&explorer->launches,
                          mc__launch_key(explorer->key_set, mc__at(actor),
                                         anywhere ? CHANCES_OPEN_SHIFT : MC_LAUNCH_SHIFT, kind)))
            mc__explorer_offer_as(explorer, MC_CHANCE - row);
    }
}

/* A doorway is tried once from each position, as a press may come to nothing in mid-air. */
static uint64_t chances_doorway_key(const mc__explorer *explorer)
{
    return mc__launch_key(explorer->key_set, mc__at(&explorer->play.actor), 0, MC_LAUNCH_DOORWAY);
}

/* The next link from `link` on that the state is new to, or -1. */
static int32_t chances_next_link(const mc__explorer *explorer, int32_t link)
{
    const mc__task *task = explorer->task;
    const mc_actor *actor = &explorer->play.actor;
    mc_rect box = mc_controller_box(task->controller, actor->x, actor->y);
    for (; link < task->links; link++) {
        const mc_object *object = mc__link_at(task, link);
        if (!mc__has_bit(explorer->key_sets[explorer->key_set].links_taken, link) &&
            (explorer->flags & MC_EVENT_LINKED
                 ? mc__same_point(mc__link_arrival(task, link), mc__at(actor))
                 : object->button && mc__rects_meet(object->rect, box)))
            return link;
    }
    return -1;
}

bool mc__is_at_new_link(const mc__explorer *explorer)
{
    return explorer->touched & MC_DOORWAY && explorer->key_set >= 0 && !explorer->got_key &&
           chances_next_link(explorer, 0) >= 0 &&
           (explorer->flags & MC_EVENT_LINKED ||
            mc__table_find(&explorer->launches, chances_doorway_key(explorer)) < 0);
}

bool mc__follow_new_link(mc__explorer *explorer)
{
    int32_t link = chances_next_link(explorer, 0);
    if (explorer->flags & MC_EVENT_LINKED) {
        for (; link >= 0; link = chances_next_link(explorer, link + 1))
            mc__set_bit(explorer->key_sets[explorer->key_set].links_taken, link);
        explorer->search.gains++;
        mc__explorer_offer(explorer);
        return false;
    }
    mc__table_add(&explorer->launches, chances_doorway_key(explorer));
    mc__explorer_offer(explorer); /* so that the way past the doorway is not lost */
    if (!(explorer->play.actor.flags & MC_FLAG_LEANED) || mc__runner_tick(&explorer->search, 0))
        mc__explore_tick(explorer, mc__link_at(explorer->task, link)->button);
    return false;
}
