#include "verify/game/model.h"

size_t mc__game_state_size(const mc_game *game)
{
    return sizeof(mc__game_glimpse) + (game->state_size + 15) / 16 * 16;
}

/* A game's step counts as one state whatever it costs, but copying a large state is charged. */
static void game_model_charge_copy(mc__game_model *m)
{
    m->task->budget.work += (int64_t)m->model.state_size / 16;
}

uint64_t mc__game_square(const mc__game_model *m, mc_point at)
{
    return (uint64_t)(uint32_t)(at.x >> m->shift) << 32 | (uint32_t)(at.y >> m->shift);
}

/* Tells the wander of the present state. */
static void game_model_show(mc__game_model *m)
{
    m->model.at = m->now.at;
    m->model.haunt = mc__mix(m->now.holdings, mc__game_square(m, m->now.at));
}

static bool game_model_save(mc__model *model, void *state)
{
    mc__game_model *m = (mc__game_model *)model;
    mc__game_glimpse *glimpse = state;
    *glimpse = m->now;
    m->game.save(m->game.context, glimpse + 1);
    game_model_charge_copy(m);
    return true;
}

static void game_model_load(mc__model *model, const void *state)
{
    mc__game_model *m = (mc__game_model *)model;
    const mc__game_glimpse *glimpse = state ? state : m->start;
    m->now = *glimpse;
    game_model_show(m);
    model->keys = mc__count_bits(m->now.keys);
    m->game.load(m->game.context, glimpse + 1);
    game_model_charge_copy(m);
}

static void game_model_note_holdings(mc__game_model *m)
{
    uint64_t resources = m->game.resources ? m->game.resources(m->game.context) : 0;
    m->now.holdings = mc__mix(mc__mix(1, m->now.keys), resources);
}

static bool game_model_step(mc__model *model, uint32_t code)
{
    mc__game_model *m = (mc__game_model *)model;
    mc__task *task = m->task;
    const mc__game_news *news = &m->news;
    mc__touches *touches = &model->touches;
    task->budget.spent++;
    mc__game_step(&m->game, task->level, code, &m->news);
    m->now.at = news->at;
    touches->count = 0;
    for (int32_t i = 0; i < news->item_count; i++) {
        touches->list[touches->count++] = task->goals + news->items[i];
        m->now.keys |= (uint64_t)mc__has_bit(task->keys, news->items[i])
                       << m->key_bits[news->items[i]];
        model->keys = mc__count_bits(m->now.keys);
    }
    game_model_note_holdings(m);
    game_model_show(m);
    if (news->goal >= 0 && news->goal != MC_GAME_GOAL)
        touches->list[touches->count++] = news->goal;
    if (news->goal >= 0)
        touches->list[touches->count++] = mc__route_target(task);
    return news->goal < 0 && !news->lost;
}

static mc_input game_model_input(const mc__model *model, uint32_t code)
{
    (void)model;
    return (mc_input){.buttons = code};
}

static int32_t game_model_distance(const mc__model *model, mc_point at)
{
    const mc__game_model *m = (const mc__game_model *)model;
    return mc__distance_at(&m->distances, (mc_point){at.x, at.y - (m->size.y + 1) / 2});
}

void mc__game_model_begin(mc__game_model *m, mc__task *task, const mc_game *game, void *start)
{
    mc_rect box = mc__game_box(game);
    m->model = (mc__model){.state_size = mc__game_state_size(game),
                           .save = game_model_save,
                           .load = game_model_load,
                           .step = game_model_step,
                           .input = game_model_input,
                           .distance = game_model_distance,
                           .buttons = game->buttons};
    m->task = task;
    m->game = *game;
    m->size = (mc_point){box.w, box.h};
    m->shift = mc__highest_bit((uint64_t)mc__max(box.w, box.h) * 3 / 4 | 1);
    m->model.square = 1 << m->shift;
    m->now = (mc__game_glimpse){.at = mc__soles_of(box)};
    game_model_note_holdings(m);
    for (int32_t item = 0, keys = 0; item < task->items; item++)
        m->key_bits[item] = (uint8_t)(mc__has_bit(task->keys, item) ? keys++ % 64 : 0);
    m->start = start;
    game_model_save(&m->model, start);
}
