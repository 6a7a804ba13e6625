/* Time, digging, tuning and replays. */
#include "rig.h"

#include <math.h>
#include <string.h>

static void any_refresh_rate_plays_the_same_ticks_smoothly(void **state)
{
    rig *r = *state;
    static const int rates[] = {30, 60, 75, 144, 240};
    for (int i = 0; i < COUNT(rates); i++) {
        tap(r, SDLK_r);
        r->app.lag = 0.5F;
        r->app.held.buttons = MC_RIGHT;
        float last = 0;
        for (int frame = 0; frame < rates[i]; frame++) {
            app_advance(&r->app, 1.0F / (float)rates[i], false);
            float x = app_actor_soles(&r->app).x;
            if (frame > rates[i] / 2)
                assert_true(fabsf(x - last - 150.0F / (float)rates[i]) < 0.01F);
            last = x;
        }
        assert_int_equal(r->app.game.now.play.tick, MC_TICKS_PER_SECOND);
    }
}

static void the_camera_keeps_up_with_any_speed(void **state)
{
    rig *r = *state;
    write_level_file("sides = open\n[actor]\nrun_speed = 60\nacceleration = 4\ngravity = 0.001");
    settle(r);
    r->app.camera.zoom = 4;
    frames(r, 60);
    key(r, SDLK_RIGHT, true);
    while (actor_of(r)->x < MAP_WIDTH + 900) {
        frames(r, 1);
        assert_true(mc_rect_overlaps(camera_view(&r->app.camera), game_actor_box(&r->app.game)));
    }
}

static void pause_holds_and_step_plays_one_tick(void **state)
{
    rig *r = *state;
    tap(r, SDLK_p);
    frames(r, 10);
    assert_int_equal(r->app.game.now.play.tick, 0);
    tap(r, SDLK_n);
    frames(r, 10);
    assert_int_equal(r->app.game.now.play.tick, 1);
}

static void rewind_restores_every_tick_with_its_terrain(void **state)
{
    rig *r = *state;
    uint64_t hashes[300];
    for (int32_t i = 0; i < COUNT(hashes); i++) {
        if (i % 7 == 6) {
            tap(r, i % 3 ? SDLK_2 : i % 2 ? SDLK_3 : SDLK_4);
            click(r, SDL_BUTTON_LEFT, 200 + (int32_t)(noise(i, 0) % 200),
                  180 + (int32_t)(noise(i, 1) % 90));
        }
        hashes[i] = hash_of(r);
        hold(r, i % 50 < 40 ? SDLK_RIGHT : SDLK_SPACE, 1);
    }
    assert_false(mc_mask_equals(terrain_of(r),
                                mc_world_layer(mc_level_world(r->app.stage.level), MC_SOLID)));
    tap(r, SDLK_p);
    for (int32_t i = COUNT(hashes) - 1; i >= 0; i--) {
        hold(r, SDLK_BACKSPACE, 1);
        assert_int_equal(hash_of(r), hashes[i]);
    }
    assert_false(game_rewind(&r->app.game));
}

static void rewind_ends_after_a_minute(void **state)
{
    rig *r = *state;
    frames(r, 5);
    click(r, SDL_BUTTON_RIGHT, 500, FLOOR);
    frames(r, HISTORY_TICKS + 5);
    while (game_rewind(&r->app.game))
        continue;
    assert_int_equal(r->app.game.now.play.tick, 10);
    assert_int_equal(r->app.game.history.patch_count, 0);
    assert_false(mc_mask_get(terrain_of(r), 500, FLOOR));
}

static void a_fast_stroke_leaves_no_gaps_and_spares_steel(void **state)
{
    rig *r = *state;
    point_at(r, 200, FLOOR + 10);
    mouse(r, SDL_BUTTON_RIGHT, true);
    point_at(r, 500, FLOOR + 10);
    mouse(r, SDL_BUTTON_RIGHT, false);
    assert_int_equal(mc_mask_count_rect(terrain_of(r), (mc_rect){200, FLOOR, 300, 26}), 20 * 20);
    tap(r, SDLK_r);
    assert_true(mc_mask_get(terrain_of(r), 200, FLOOR + 10));
}

static void a_grenade_bounces_and_blasts_a_crater(void **state)
{
    rig *r = *state;
    int64_t solid = mc_mask_count(terrain_of(r));
    const mc_body *body = &r->app.game.now.grenades[0].body;
    bool bounced = false;
    tap(r, SDLK_4);
    click(r, SDL_BUTTON_LEFT, 180, FLOOR);
    while (r->app.game.now.grenades[0].fuse > 0) {
        assert_int_equal(mc_mask_count(terrain_of(r)), solid);
        bool falling = body->speed_y > 0;
        frames(r, 1);
        bounced |= falling && body->speed_y < 0;
    }
    assert_true(bounced);
    assert_false(mc_mask_get(terrain_of(r), body->box.x, FLOOR + 20));
}

static void a_crowd_spreads_out_and_stays_out_of_the_ground(void **state)
{
    rig *r = *state;
    const crowd *all = &r->app.game.crowd;
    tap(r, SDLK_c);
    frames(r, 340);
    assert_int_equal(all->count, CROWD_BATCH);
    int32_t furthest = 0;
    for (int i = 0; i < all->count; i++) {
        assert_true(all->walkers[i].actor.y <= FLOOR);
        furthest = SDL_max(furthest, all->walkers[i].actor.x);
    }
    assert_true(furthest > SPAWN_X + 200);
    tap(r, SDLK_x);
    assert_int_equal(all->count, 0);
}

static void the_actor_respawns_after_falling_out(void **state)
{
    rig *r = *state;
    game_dig(&r->app.game, (mc_point){500, 300}, 100);
    click(r, SDL_BUTTON_LEFT, 500, 200);
    assert_int_equal(actor_of(r)->x, 500);
    frames(r, 60);
    assert_int_equal(actor_of(r)->mode, MC_MODE_DEAD);
    frames(r, GAME_RESPAWN_TICKS);
    assert_int_equal(actor_of(r)->mode, MC_MODE_WALK);
    assert_int_equal(actor_of(r)->x, SPAWN_X);
}

static void the_arc_is_the_jump_that_the_tuning_gives(void **state)
{
    rig *r = *state;
    tune(r, "jump_height", 3);
    assert_int_equal(game_tuning(&r->app.game)->jump_height, 70);
    vec path[GAME_ARC_POINTS];
    int count = game_arc(&r->app.game, (mc_input){0}, path), top = FLOOR;
    key(r, SDLK_RIGHT, true);
    key(r, SDLK_SPACE, true);
    for (int i = 1; i < count; i++) {
        frames(r, 1);
        vec soles = actor_soles(actor_of(r));
        assert_true(soles.x == path[i].x && soles.y == path[i].y);
        top = SDL_min(top, actor_of(r)->y);
    }
    assert_int_equal(top, FLOOR - 70);
    assert_int_equal(actor_of(r)->mode, MC_MODE_WALK);
}

static void every_row_of_the_tuner_reaches_both_ends_of_its_range(void **state)
{
    rig *r = *state;
    tuner *t = &r->app.tuner;
    for (t->selected = 0; t->selected < t->count; t->selected++) {
        const tuner_row *row = &t->rows[t->selected];
        for (int way = -1; way <= 1 && row->info.kind != MC_SETTING_CHOICE; way += 2) {
            mc_fixed value;
            tuner_adjust(t, 400 * way);
            assert_true(mc_fixed_from_text(row->value, &value));
            assert_int_equal(row->info.kind == MC_SETTING_INTEGER ? value / MC_ONE : value,
                             way < 0 ? row->info.low : row->info.high);
        }
    }
    t->selected = 0;
    tuner_reset(t);
    tune(r, "style", -1);
    assert_int_equal(game_tuning(&r->app.game)->style, MC_STYLE_TOPDOWN);
    tune(r, "style", 2);
    assert_int_equal(game_tuning(&r->app.game)->style, MC_STYLE_CLASSIC);
}

static void a_recording_plays_the_same_here_and_in_the_library(void **state)
{
    rig *r = *state;
    tune(r, "gravity", 2);
    tap(r, SDLK_F5);
    hold(r, SDLK_RIGHT, 20);
    tap(r, SDLK_4);
    click(r, SDL_BUTTON_LEFT, actor_of(r)->x + 15, FLOOR);
    hold(r, SDLK_SPACE, 30);
    click(r, SDL_BUTTON_RIGHT, 500, FLOOR);
    frames(r, 4);
    hold(r, SDLK_BACKSPACE, 5);
    frames(r, 90);
    click(r, SDL_BUTTON_RIGHT, 400, FLOOR);
    hold(r, SDLK_LEFT, 10);
    assert_true(mc_mask_get(terrain_of(r), 500, FLOOR));
    uint64_t recorded = hash_of(r);
    tap(r, SDLK_F5);

    mc_replay *replay = NULL;
    mc_level *level = NULL;
    mc_replay_cursor cursor = {0};
    mc_play play;
    assert_ok(mc_replay_load("map.take-1.replay", NULL, &replay, NULL));
    assert_string_equal(mc_replay_setting_at(replay, 0), "actor.gravity=0.34");
    assert_ok(level_options_load(&r->options.level, "map.png", replay, NULL, &level, NULL));
    mc_play_start(&play, level);
    while (mc_replay_advance(replay, &cursor, &play, level, NULL))
        continue;
    assert_int_equal(mc_play_hash(&play, level), recorded);

    tap(r, SDLK_F6);
    frames(r, mc_replay_ticks(replay));
    assert_false(r->app.game.now.scripted);
    assert_int_equal(hash_of(r), recorded);
    mc_replay_destroy(replay);
    mc_level_destroy(level);
}

static void what_a_replay_cannot_hold_ends_the_recording_first(void **state)
{
    rig *r = *state;
    tap(r, SDLK_F5);
    hold(r, SDLK_RIGHT, 20);
    uint64_t recorded = hash_of(r);
    tap(r, SDLK_3);
    click(r, SDL_BUTTON_LEFT, 400, 100);
    assert_false(r->app.game.history.recording);
    tap(r, SDLK_F6);
    frames(r, 20);
    assert_int_equal(hash_of(r), recorded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(any_refresh_rate_plays_the_same_ticks_smoothly),
        rig_test(the_camera_keeps_up_with_any_speed),
        rig_test(pause_holds_and_step_plays_one_tick),
        rig_test(rewind_restores_every_tick_with_its_terrain),
        rig_test(rewind_ends_after_a_minute),
        rig_test(a_fast_stroke_leaves_no_gaps_and_spares_steel),
        rig_test(a_grenade_bounces_and_blasts_a_crater),
        rig_test(a_crowd_spreads_out_and_stays_out_of_the_ground),
        rig_test(the_actor_respawns_after_falling_out),
        rig_test(the_arc_is_the_jump_that_the_tuning_gives),
        rig_test(every_row_of_the_tuner_reaches_both_ends_of_its_range),
        rig_test(a_recording_plays_the_same_here_and_in_the_library),
        rig_test(what_a_replay_cannot_hold_ends_the_recording_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
