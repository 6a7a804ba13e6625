/* A game's own code in a level. */
#include "level/game.h"

#include "level/pose.h"

void mc_game_init(mc_game *game, size_t size)
{
    mc__init_sized(game, size, &(mc_game){.size = sizeof(mc_game)});
}

/* A box within the range that queries take, as nearly every one is already. */
static MC_ALWAYS_INLINE mc_rect game_confine(mc_rect box)
{
    if (MC_LIKELY(box.x == mc__confine(box.x) && box.y == mc__confine(box.y) && box.w > 0 &&
                  box.h > 0 && (box.w | box.h) < MC_MAX_SIDE))
        return box;
    return (mc_rect){mc__confine(box.x), mc__confine(box.y), mc__clamp(box.w, 1, MC_MAX_SIDE),
                     mc__clamp(box.h, 1, MC_MAX_SIDE)};
}

mc_rect mc__game_box(const mc_game *game)
{
    return game_confine(game->where(game->context));
}

/* Finds the items that a box touches, and the first goal. */
static MC_ALWAYS_INLINE void game_touch(const mc_level *level, mc_rect box, mc__game_news *news)
{
    news->goal = -1;
    news->item_count = 0;
    if (!level || !mc__solids_may_be_in(level->world, box))
        return;
    mc__pose pose = {.level = level};
    mc__view view = mc__pose_view(&pose);
    mc__pieces pieces;
    mc__pieces_begin_solids(&pieces, &view, box, MC_GOAL | MC_ITEM);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        const mc__solid *solid = piece->solid;
        if (!solid || !solid->scripted || !mc__piece_overlaps(piece, box))
            continue;
        if (solid->kind == MC_OBJECT_ITEM)
            news->items[news->item_count++] = solid->index;
        else if (news->goal < 0 || solid->index < news->goal)
            news->goal = solid->index;
    }
}

void mc__game_step(const mc_game *game, const mc_level *level, uint32_t buttons,
                   mc__game_news *news)
{
    int32_t result = game->step(game->context, buttons & game->buttons);
    mc_rect box = game_confine(game->where(game->context));
    news->at = mc__soles_of(box);
    game_touch(level, box, news);
    /* Whatever else a game may return is not taken for a win, nor played on from. */
    news->lost = result != MC_GAME_GOING && result != MC_GAME_WON;
    if (news->lost)
        news->goal = -1;
    else if (result == MC_GAME_WON && news->goal < 0)
        news->goal = MC_GAME_GOAL;
}

void mc_game_start(const mc_game *game, mc_play *play)
{
    mc_point at = mc__soles_of(mc__game_box(game));
    *play = (mc_play){.actor = {.x = at.x, .y = at.y, .facing = 1}, .goal = -1};
}

void mc_game_tick(const mc_game *game, mc_play *play, const mc_level *level, uint32_t buttons)
{
    if (mc_play_over(play))
        return;
    mc__game_news news;
    mc__game_step(game, level, buttons, &news);
    play->tick++;
    play->goal = news.goal;
    play->actor.x = news.at.x;
    play->actor.y = news.at.y;
    play->actor.mode = news.lost ? MC_MODE_DEAD : MC_MODE_WALK;
    for (int32_t i = 0; i < news.item_count; i++)
        mc__set_bit(play->items, news.items[i]);
}

bool mc_game_advance(const mc_game *game, const mc_replay *replay, mc_replay_cursor *cursor,
                     mc_play *play, const mc_level *level)
{
    const mc_replay_step *step = mc_replay_step_at(replay, cursor->step);
    if (!step || step->kind != MC_STEP_INPUT || mc_play_over(play))
        return false;
    mc_game_tick(game, play, level, step->input.buttons);
    if (++cursor->tick >= step->ticks)
        *cursor = (mc_replay_cursor){cursor->step + 1, 0};
    return true;
}

int32_t mc_moment_collect(mc_moment *moment, const mc_level *level, mc_rect box)
{
    mc__game_news news;
    game_touch(box.w > 0 && box.h > 0 ? level : NULL, game_confine(box), &news);
    int32_t fresh = 0;
    for (int32_t i = 0; i < news.item_count; i++) {
        fresh += !mc__has_bit(moment->items, news.items[i]);
        mc__set_bit(moment->items, news.items[i]);
    }
    return fresh;
}

/* A shallow copy of a level's world, which asks the pose where the level's objects are. */
typedef struct game_world {
    mc_world world;
    mc__pose pose;
} game_world;

_Static_assert(sizeof(game_world) <= sizeof(mc_world_room), "mc_world_room is too small");

static bool game_place(const mc_world *world, mc__piece *piece)
{
    const mc__solid *solid = piece->solid;
    return mc__pose_object(&((const game_world *)world)->pose, solid->kind, solid->index,
                           &piece->rect, &piece->motion);
}

const mc_world *mc_level_world_at(const mc_level *level, const mc_moment *moment,
                                  mc_world_room *room)
{
    game_world *posed = (game_world *)(void *)room;
    posed->world = *level->world;
    posed->world.place = game_place;
    posed->pose = (mc__pose){.level = level, .items = moment->items, .tick = moment->tick};
    return &posed->world;
}
