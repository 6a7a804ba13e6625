/* The tick. */
#include <maskcast/play.h>

#include "base/support.h"
#include "level/patrol.h"
#include "motion/actor.h"
#include "motion/subpixel.h"

/* Items are held back until the tick's end, so a door opens between ticks and never during one. */
typedef struct play_tick {
    mc__pose pose; /**< first, as the view's context is also the pose */
    int32_t goal, link;
    uint32_t pressed; /**< MC_UP or MC_DOWN, in the tick in which that begins */
    bool collected_any;
    uint32_t collected[MC_ITEM_WORDS];
} play_tick;

static void play_touch(void *context, const mc__piece *piece)
{
    play_tick *tick = context;
    int32_t index = piece->solid->index;
    if (piece->solid->kind == MC_OBJECT_GOAL && (tick->goal < 0 || index < tick->goal))
        tick->goal = index;
    if (piece->solid->kind == MC_OBJECT_LINK && (tick->link < 0 || index < tick->link) &&
        !(tick->pose.level->objects[MC_OBJECT_LINK][index].shown.button & ~tick->pressed))
        tick->link = index;
    if (piece->solid->kind != MC_OBJECT_ITEM)
        return;
    if (!tick->collected_any)
        memset(tick->collected, 0, sizeof tick->collected);
    tick->collected_any = true;
    mc__set_bit(tick->collected, index);
}

static mc__pose play_pose(const mc_play *play, const mc_level *level)
{
    return (mc__pose){.level = level, .items = play->items, .tick = play->tick};
}

static const mc_controller *play_controller(const mc_play *play, const mc_level *level)
{
    return level->controllers.all[mc__controller_index(&level->controllers, play->items)];
}

const mc_controller *mc_play_controller(const mc_play *play, const mc_level *level)
{
    return play_controller(play, level);
}

void mc_play_start(mc_play *play, const mc_level *level)
{
    memset(play, 0, sizeof *play);
    mc__patrols_start(play, level);
    mc_play_place(play, level, level->spawn.x, level->spawn.y);
}

void mc_play_place(mc_play *play, const mc_level *level, int32_t x, int32_t y)
{
    mc__pose pose = play_pose(play, level);
    mc__view view = mc__pose_view(&pose);
    mc__actor_place(&play->actor, play_controller(play, level), &view, (mc_point){x, y});
    play->goal = -1;
    play->safe_ticks = 0;
}

bool mc_play_over(const mc_play *play)
{
    return play->goal >= 0 || play->actor.mode == MC_MODE_DEAD;
}

bool mc_play_has_item(const mc_play *play, int32_t index)
{
    return index >= 0 && index < MC_MAX_ITEMS && mc__has_bit(play->items, index);
}

static uint32_t play_collect(mc_play *play, const mc_level *level, uint32_t *collected)
{
    uint32_t flags = MC_EVENT_ITEM;
    for (int32_t i = 0; i < MC_ITEM_WORDS; i++)
        collected[i] |= play->items[i];
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_DOOR]; i++) {
        const mc__object *door = &level->objects[MC_OBJECT_DOOR][i];
        if (mc__door_is_open(door, collected) && !mc__door_is_open(door, play->items))
            flags |= MC_EVENT_DOOR;
    }
    if (mc__controller_index(&level->controllers, collected) !=
        mc__controller_index(&level->controllers, play->items))
        flags |= MC_EVENT_GRANTED;
    memcpy(play->items, collected, sizeof play->items);
    return flags;
}

static void play_look_out_for_links(play_tick *tick, mc__view *view, mc_actor *actor,
                                    const mc_input *input)
{
    int32_t lean = mc__input_lean(input);
    tick->pressed = actor->flags & MC_FLAG_LEANED ? 0 : mc__way_buttons((mc_point){0, lean});
    actor->flags = (uint8_t)((actor->flags & ~MC_FLAG_LEANED) | (lean ? MC_FLAG_LEANED : 0));
    tick->pose.entered = mc_controller_box(tick->pose.level->controller, actor->x, actor->y);
    view->stops |= MC_LINK;
}

static uint32_t play_take_link(mc_play *play, const mc_level *level, int32_t link,
                               mc_events *events)
{
    mc__pose pose = play_pose(play, level);
    mc__view view = mc__pose_view(&pose);
    mc__actor_put_at_rest(&play->actor, play_controller(play, level), &view,
                          level->objects[MC_OBJECT_LINK][link].shown.to);
    if (events)
        *events = (mc_events){.touched = events->touched, .ground = play->actor.ground};
    return MC_EVENT_LINKED;
}

uint32_t mc_play_tick(mc_play *play, const mc_level *level, mc_input input, mc_events *events)
{
    if (mc_play_over(play)) {
        if (events)
            *events = (mc_events){0};
        return 0;
    }
    play->tick++;
    play->safe_ticks -= play->safe_ticks > 0;
    play_tick tick;
    tick.pose = play_pose(play, level);
    tick.goal = tick.link = -1;
    tick.collected_any = false;
    mc__view view = mc__pose_view(&tick.pose);
    view.touch = play_touch;
    view.stops = MC_GOAL;
    if (MC_UNLIKELY(level->object_count[MC_OBJECT_LINK] > 0))
        play_look_out_for_links(&tick, &view, &play->actor, &input);
    uint32_t flags =
        mc__actor_tick(&play->actor, play_controller(play, level), &view, &input, events);
    if (tick.goal >= 0 && !(flags & MC_EVENT_DIED)) {
        play->goal = tick.goal;
        flags |= MC_EVENT_GOAL;
    }
    if (MC_UNLIKELY(tick.link >= 0) && !mc_play_over(play))
        flags |= play_take_link(play, level, tick.link, events);
    if (level->patrols && level->object_count[MC_OBJECT_PATROL] > 0) {
        view.touch = NULL;
        view.stops = 0;
        flags |= mc__patrols_tick(play, level, &view);
    }
    if (tick.collected_any)
        flags |= play_collect(play, level, tick.collected);
    if (events)
        events->flags = flags;
    return flags;
}

bool mc_play_object_rect(const mc_play *play, const mc_level *level, int32_t kind, int32_t index,
                         mc_rect *rect)
{
    *rect = (mc_rect){0};
    if (kind < 0 || kind >= MC_OBJECT_KINDS || index < 0 || index >= level->object_count[kind])
        return false;
    if (kind == MC_OBJECT_PATROL) {
        *rect = level->patrols ? mc__patrol_box(play, level, index) : *rect;
        return level->patrols;
    }
    mc__pose pose = play_pose(play, level);
    mc_point motion;
    return mc__pose_object(&pose, kind, index, rect, &motion);
}

void mc_play_pose_world(const mc_play *play, mc_level *level)
{
    mc__pose pose = play_pose(play, level);
    mc_world_begin_tick(level->world);
    for (int32_t kind = MC_OBJECT_ITEM; kind < MC_OBJECT_PATROL; kind++) {
        for (int32_t i = 0; i < level->object_count[kind]; i++) {
            mc_rect rect;
            mc_point motion;
            bool present = mc__pose_object(&pose, kind, i, &rect, &motion);
            mc__world_pose_solid(level->world, level->objects[kind][i].shown.solid, rect, motion,
                                 present);
        }
    }
}
