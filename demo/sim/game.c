#include "sim/game.h"

#include <stdlib.h>
#include <string.h>

#define ROOM_SEARCH 256

vec actor_soles(const mc_actor *actor)
{
    /* Only on the ground is remainder_y a part of a pixel below y; in the air it has no sign. */
    mc_fixed down = actor->mode == MC_MODE_WALK ? actor->remainder_y : 0;
    return (vec){(float)actor->x + from_fixed(actor->remainder_x),
                 (float)actor->y + from_fixed(down)};
}

const mc_controller *game_controller(const game *g)
{
    return mc_play_controller(&g->now.play, g->level);
}

mc_rect game_actor_box(const game *g)
{
    const mc_actor *actor = &g->now.play.actor;
    return mc_controller_box(game_controller(g), actor->x, actor->y);
}

const mc_tuning *game_tuning(const game *g)
{
    return mc_controller_tuning(game_controller(g));
}

mc_abilities game_abilities(const game *g)
{
    mc_abilities abilities;
    mc_abilities_init(&abilities, sizeof abilities);
    mc_controller_abilities(game_controller(g), &abilities);
    return abilities;
}

bool game_actor_leapt(const game *g)
{
    return g->before.leaps != g->now.leaps;
}

const mc_actor *game_actor_before(const game *g)
{
    return game_actor_leapt(g) ? &g->now.play.actor : &g->before.play.actor;
}

/* Call after putting the actor somewhere new, so that it is not drawn gliding from the old
 * place. */
static void arrive(game *g)
{
    g->now.over_ticks = 0;
    g->now.scripted = false;
    g->before = g->now;
    mc_play_pose_world(&g->now.play, g->level);
}

static void take_level(game *g, mc_level *level, marks m, int dab_count)
{
    mc_level_destroy(g->level);
    marks_release(&g->marks);
    g->level = level;
    g->marks = m;
    g->now = (moment){.dab_count = dab_count};
    g->built_dabs = dab_count;
    g->changed_count = 0;
    g->sparks.count = 0;
    g->revision++;
    history_clear(&g->history);
    mc_play_start(&g->now.play, g->level);
}

void game_start(game *g, const mc_level *painted)
{
    mc_level *level = NULL;
    need_ok(mc_level_copy(painted, NULL, &level));
    take_level(g, level, marks_of(level), 0);
    g->known_dabs = g->saved_dabs = 0;
    g->in_stroke = false;
    crowd_clear(&g->crowd);
    arrive(g);
}

/* The index that an item had in an earlier level, or -1. Painted items are numbered anew when one
 * comes or goes, so those are known by their place. */
static int32_t earlier_item(const mc_level *old, const mc_level *level, const mc_object *item)
{
    if (!object_is_painted(level, MC_OBJECT_ITEM, item))
        return mc_level_find_object(old, MC_OBJECT_ITEM, item->name);
    const mc_object *other;
    for (int32_t i = 0; (other = mc_level_object(old, MC_OBJECT_ITEM, i)) != NULL; i++)
        if (mc_rect_overlaps(item->rect, other->rect) &&
            object_is_painted(old, MC_OBJECT_ITEM, other))
            return i;
    return -1;
}

void game_continue(game *g, mc_level *level, marks m, int dab_count)
{
    mc_play old = g->now.play;
    mc_level *old_level = g->level;
    g->level = NULL;
    take_level(g, level, m, dab_count);
    for (int32_t i = 0; i < mc_level_object_count(level, MC_OBJECT_ITEM); i++) {
        int32_t was = earlier_item(old_level, level, mc_level_object(level, MC_OBJECT_ITEM, i));
        if (was >= 0 && mc_play_has_item(&old, was))
            g->now.play.items[i / 32] |= 1U << (i % 32);
    }
    mc_level_destroy(old_level);

    g->now.play.tick = old.tick;
    if (old.actor.mode != MC_MODE_DEAD) {
        g->now.play.actor = old.actor;
        game_refit(g);
    }
    arrive(g);
}

void game_close(game *g)
{
    history_close(&g->history);
    crowd_clear(&g->crowd);
    mc_replay_destroy(g->script);
    mc_level_destroy(g->level);
    marks_release(&g->marks);
    free(g->dabs);
    free(g->changed);
}

void game_respawn(game *g)
{
    mc_play_start(&g->now.play, g->level);
    arrive(g);
}

bool game_find_room(const game *g, mc_point point, mc_rect *box)
{
    const mc_world *world = mc_level_world(g->level);
    mc_rect map = mc_world_map_rect(world);
    *box = game_actor_box(g);
    box->x = clampi(point.x - box->w / 2, 0, map.w - box->w);
    box->y = clampi(point.y - box->h / 2, -box->h, map.h - box->h);
    mc_point corner;
    if (!mc_mask_nearest_fit(mc_world_layer(world, MC_SOLID), *box, ROOM_SEARCH, &corner))
        return false;
    box->x = corner.x;
    box->y = corner.y;
    return box->y < map.h && !mc_world_overlaps(world, *box, MC_SOLID, NULL);
}

bool game_place(game *g, mc_point point)
{
    mc_rect box;
    if (!game_find_room(g, point, &box))
        return false;
    mc_play_place(&g->now.play, g->level, box.x + box.w / 2, box.y + box.h);
    arrive(g);
    return true;
}

void game_refit(game *g)
{
    mc_actor old = g->now.play.actor;
    mc_play_place(&g->now.play, g->level, old.x, old.y);
    arrive(g);
    mc_rect box = game_actor_box(g);
    if (mc_world_overlaps(mc_level_world(g->level), box, MC_SOLID, NULL) &&
        !game_place(g, (mc_point){box.x + box.w / 2, box.y + box.h / 2}))
        game_respawn(g);
    g->now.play.actor.facing = old.facing;
}

static void note_change(void *context, mc_rect rect)
{
    game *g = context;
    g->changed = grow(g->changed, &g->changed_capacity, g->changed_count, sizeof *g->changed);
    g->changed[g->changed_count++] = rect;
    g->revision++;
}

/* False where it changes nothing. */
static bool edit(game *g, dab d)
{
    mc_rect changed;
    const mc_world *world = mc_level_world(g->level);
    history_save_terrain(&g->history, world, dab_bounds(d, mc_world_map_rect(world)));
    int64_t pixels = brush_apply(g->level, &g->marks, d, &changed);
    if (pixels == 0) {
        history_drop_terrain(&g->history);
        return false;
    }
    note_change(g, changed);
    if (d.role != ROLE_DIG)
        return true;
    history_log(&g->history, (mc_replay_step){MC_STEP_CARVE, .x = d.centre.x, .y = d.centre.y,
                                              .radius = d.radius});
    sparks_burst(&g->sparks, SPARK_RUBBLE, rect_middle(changed),
                 pixels > 2000 ? 40 : 1 + (int)pixels / 50);
    return true;
}

void game_dig(game *g, mc_point centre, int32_t radius)
{
    edit(g, (dab){.centre = centre, .radius = radius, .role = ROLE_DIG});
}

void game_brush(game *g, dab d)
{
    if (!edit(g, d))
        return;
    g->dabs = grow(g->dabs, &g->dab_capacity, g->now.dab_count, sizeof *g->dabs);
    /* What was saved has been undone in part, and now cannot come back. */
    if (g->saved_dabs > g->now.dab_count)
        g->saved_dabs = 0;
    d.starts_stroke = !g->in_stroke;
    g->in_stroke = true;
    g->dabs[g->now.dab_count++] = d;
    g->known_dabs = g->now.dab_count;
}

void game_push(game *g, mc_fixed dx, mc_fixed dy)
{
    mc_actor_impulse(&g->now.play.actor, game_controller(g), dx, dy);
    history_log(&g->history, (mc_replay_step){MC_STEP_IMPULSE, .x = dx, .y = dy});
}

void game_set_speed(game *g, mc_fixed x, mc_fixed y)
{
    mc_actor_set_speed(&g->now.play.actor, game_controller(g), x, y);
    history_log(&g->history, (mc_replay_step){MC_STEP_SPEED, .x = x, .y = y});
}

bool game_rewind(game *g)
{
    g->before = g->now;
    g->sparks.count = 0;
    if (!history_pop(&g->history, &g->now, mc_level_edit_world(g->level), note_change, g))
        return false;
    if (g->now.dab_count < g->before.dab_count)
        g->saved_dabs = clampi(g->saved_dabs, 0, g->now.dab_count);
    mc_play_pose_world(&g->now.play, g->level);
    return true;
}

static bool is_in_the_air(const mc_actor *actor)
{
    return actor->mode == MC_MODE_JUMP || actor->mode == MC_MODE_FALL ||
           actor->mode == MC_MODE_WALL_SLIDE || actor->mode == MC_MODE_WALL_JUMP ||
           actor->mode == MC_MODE_DASH;
}

int game_arc(const game *g, mc_input input, vec path[GAME_ARC_POINTS])
{
    mc_play play = g->now.play;
    if (play.actor.mode == MC_MODE_WALK) {
        /* A button that is still held would not count as a new press. */
        if (g->now.input.buttons & MC_JUMP)
            mc_play_tick(&play, g->level, (mc_input){0}, NULL);
        input = (mc_input){.buttons = MC_JUMP | (play.actor.facing < 0 ? MC_LEFT : MC_RIGHT)};
    }
    int count = 0;
    path[count++] = actor_soles(&play.actor);
    do {
        if (mc_play_tick(&play, g->level, input, NULL) & GAME_LEAPS)
            break;
        path[count++] = actor_soles(&play.actor);
    } while (count < GAME_ARC_POINTS && !mc_play_over(&play) && is_in_the_air(&play.actor));
    return count;
}
