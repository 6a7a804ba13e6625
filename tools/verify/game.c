/* A last check of a game's routes. If its load leaves something as it is, such as a door that has
 * been opened, every run in the verifier's game may agree, and yet none be possible from a real
 * start. */
#include "verify/verify.h"

#include <stdlib.h>

/* Every route of the report: the goals', the items', and last the way to any win. NULL where there
 * is none. */
static const mc_replay *route_at(const verified_map *map, int32_t index)
{
    int32_t goals = mc_level_object_count(map->level, MC_OBJECT_GOAL);
    int32_t items = mc_level_object_count(map->level, MC_OBJECT_ITEM);
    return index < goals
               ? result_of(map, MC_OBJECT_GOAL, index)->replay
               : result_of(map, MC_OBJECT_ITEM, index < goals + items ? index - goals : -1)->replay;
}

/* What is compared after each tick. */
typedef struct glimpse {
    int32_t x, y, goal;
    bool over;
} glimpse;

static glimpse advance(player *p, const mc_replay *route)
{
    player_advance(p, route);
    return (glimpse){p->play.actor.x, p->play.actor.y, p->play.goal, mc_play_over(&p->play)};
}

static glimpse *trace(player *used, const void *start, const mc_replay *route)
{
    glimpse *ticks = need_memory(calloc((size_t)mc_replay_ticks(route), sizeof *ticks));
    used->game.load(used->game.context, start);
    mc_game_start(&used->game, &used->play);
    used->cursor = (mc_replay_cursor){0};
    for (int32_t i = 0; i < mc_replay_ticks(route); i++)
        ticks[i] = advance(used, route);
    return ticks;
}

static bool goes_the_same_way(player *fresh, const mc_replay *route, const glimpse *ticks)
{
    for (int32_t i = 0; i < mc_replay_ticks(route); i++) {
        glimpse now = advance(fresh, route);
        if (now.x != ticks[i].x || now.y != ticks[i].y || now.goal != ticks[i].goal ||
            now.over != ticks[i].over)
            return false;
    }
    return mc_replay_check(route, &fresh->play, fresh->level, NULL);
}

bool confirm_routes(verified_map *map, player *used, mc_play *parted, mc_error *error)
{
    int32_t count = mc_level_object_count(map->level, MC_OBJECT_GOAL) +
                    mc_level_object_count(map->level, MC_OBJECT_ITEM) + 1;
    glimpse **traces = need_memory(calloc((size_t)count, sizeof(glimpse *)));
    void *start = need_memory(malloc(used->game.state_size));
    used->game.save(used->game.context, start);
    for (int32_t i = 0; i < count; i++)
        traces[i] = route_at(map, i) ? trace(used, start, route_at(map, i)) : NULL;
    free(start);
    player_close(used);

    bool opened = true;
    for (int32_t i = 0; i < count; i++) {
        if (traces[i] && opened && !map->distrusted) {
            player fresh;
            opened = player_open(&fresh, map->plan->plugin, map->level, error);
            map->distrusted = opened && !goes_the_same_way(&fresh, route_at(map, i), traces[i]);
            *parted = fresh.play;
            player_close(&fresh);
        }
        free(traces[i]);
    }
    free(traces);
    return opened;
}
