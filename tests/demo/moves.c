/* Abilities and the parts of a level that need rules 2: playing, tuning, recording and saving. */
#include "rig.h"

#include <string.h>

#include "commands.h"

#define LADDER ((mc_rect){SPAWN_X - 7, FLOOR - 80, 14, 80})
#define POND ((mc_rect){200, FLOOR - 30, 40, 30})
#define ICE ((mc_rect){260, FLOOR, 30, 8})
#define BELT ((mc_rect){400, FLOOR, 30, 8})

static void open_with(rig *r, const char *more)
{
    write_level_file(more);
    reopen(r);
}

/* The usual floor, with one of each new layer. */
static void open_with_layers(rig *r)
{
    static const uint8_t palette[256][4] = {{255, 255, 255, 255}, {0, 0, 0, 255},
                                            {200, 0, 0, 255},     {0, 0, 200, 255},
                                            {0, 200, 200, 255},   {200, 200, 0, 255}};
    static uint8_t indices[MAP_HEIGHT][MAP_WIDTH];
    const mc_rect parts[] = {{0, FLOOR, MAP_WIDTH, MAP_HEIGHT - FLOOR}, LADDER, POND, ICE, BELT};
    for (int32_t i = 0; i < COUNT(parts); i++)
        for (int32_t y = parts[i].y; y < parts[i].y + parts[i].h; y++)
            memset(&indices[y][parts[i].x], i + 1, (size_t)parts[i].w);
    mc_pixels pixels = {indices[0], MAP_WIDTH, palette[0], MAP_WIDTH, MAP_HEIGHT, 1, {0}};
    assert_ok(mc_pixels_save(&pixels, "map.png", NULL));
    open_with(r, "[colours]\nladder = c80000\nwater = 0000c8\nice = 00c8c8\nbelt_left = c8c800");
}

static mc_level *saved_level(rig *r)
{
    mc_level *level = NULL;
    tap(r, SDLK_F2);
    assert_ok(mc_level_load("map.edit-1.png", NULL, NULL, &level, NULL));
    return level;
}

static void up_climbs_where_there_are_ladders(void **state)
{
    rig *r = *state;
    open_with_layers(r);
    hold(r, SDLK_UP, 30);
    assert_int_equal(actor_of(r)->mode, MC_MODE_CLIMB);
    int32_t high = actor_of(r)->y;
    hold(r, SDLK_s, 10);
    assert_int_equal(actor_of(r)->y, high + 10);
}

static void a_granted_dash_is_announced_recorded_and_played_back(void **state)
{
    rig *r = *state;
    open_with(r, "[item cloak]\nrect = 96, 230, 8, 8\ngrants = dash_distance=50");
    tap(r, SDLK_F5);
    frames(r, 1);
    assert_string_equal(r->app.notice.text, "With cloak: dash_distance=50");
    hold(r, SDLK_z, 20);
    assert_true(actor_of(r)->x >= SPAWN_X + 50);
    uint64_t recorded = hash_of(r);
    tap(r, SDLK_F6);
    frames(r, 21);
    assert_int_equal(hash_of(r), recorded);
}

static void after_a_link_the_actor_and_the_camera_are_there_at_once(void **state)
{
    rig *r = *state;
    open_with(r, "[link far]\nrect = 90, 210, 20, 30\nto = 600, 240\non = up");
    r->app.camera.zoom = 8;
    frames(r, 60);
    hold(r, SDLK_UP, 1);
    r->app.lag = 0.5F;
    assert_true(app_actor_soles(&r->app).x == 600);
    assert_true(mc_rect_overlaps(game_actor_box(&r->app.game), camera_view(&r->app.camera)));
    hold(r, SDLK_BACKSPACE, 1);
    assert_int_equal(actor_of(r)->x, SPAWN_X);
    assert_true(mc_rect_overlaps(game_actor_box(&r->app.game), camera_view(&r->app.camera)));
}

static void an_actor_on_a_side_that_wraps_shows_at_both(void **state)
{
    rig *r = *state;
    open_with(r, "sides = wrap");
    r->app.inspecting = false;
    draw(r);
    mc_point chests[] = {{2, FLOOR - 6}, {MAP_WIDTH - 2, FLOOR - 7}};
    colour without[COUNT(chests)];
    for (int32_t i = 0; i < COUNT(chests); i++)
        without[i] = shown_at(r, chests[i].x, chests[i].y);
    mc_play_place(&r->app.game.now.play, r->app.game.level, 0, FLOOR);
    r->app.game.before = r->app.game.now;
    draw(r);
    for (int32_t i = 0; i < COUNT(chests); i++)
        assert_int_not_equal(shown_at(r, chests[i].x, chests[i].y), without[i]);
}

static void a_script_sets_the_speed(void **state)
{
    rig *r = *state;
    write_text("map.replay", "maskcast-replay 1\nspeed 0,-4\n3 -\n");
    tap(r, SDLK_F6);
    frames(r, 3);
    assert_true(actor_of(r)->y < FLOOR);
}

static void tuning_an_ability_brings_rules_2_and_a_reset_takes_them_back(void **state)
{
    rig *r = *state;
    tune(r, "dash_distance", 5);
    tune(r, "dash_ways", 1);
    assert_int_equal(game_abilities(&r->app.game).dash_distance, 5);
    assert_int_equal(game_abilities(&r->app.game).dash_ways, 8);
    tune(r, "rules", -1);
    assert_int_equal(level_rules(r->app.game.level), 2);
    command_reset_tuning(&r->app, 0);
    assert_int_equal(level_rules(r->app.game.level), 1);
}

static void a_blank_value_starts_from_its_twin_and_returns_to_it(void **state)
{
    rig *r = *state;
    tune(r, "fall_gravity", 1);
    assert_int_equal(game_abilities(&r->app.game).fall_gravity, MC_FIXED(0.32));
    tune(r, "fall_gravity", -1);
    assert_int_equal(game_abilities(&r->app.game).fall_gravity, 0);
    assert_false(tuner_unsaved(&r->app.tuner));
}

static void a_replay_holds_the_level_to_its_rules_until_a_restart(void **state)
{
    rig *r = *state;
    open_with(r, "[actor]\ndash_distance = 50");
    write_text("map.replay", "maskcast-replay 1\nrules 1\n10 X\n");
    tap(r, SDLK_F6);
    frames(r, 10);
    assert_int_equal(actor_of(r)->x, SPAWN_X);
    tap(r, SDLK_r);
    hold(r, SDLK_e, 20);
    assert_true(actor_of(r)->x >= SPAWN_X + 50);
}

static void a_replay_of_the_levels_own_rules_leaves_it_free_to_be_tuned(void **state)
{
    rig *r = *state;
    write_text("map.replay", "maskcast-replay 1\nrules 1\n1 R\n");
    tap(r, SDLK_F6);
    tune(r, "dash_distance", 1);
    assert_int_equal(game_abilities(&r->app.game).dash_distance, 1);
}

static void the_selected_row_of_the_tuner_is_always_on_screen(void **state)
{
    rig *r = *state;
    r->app.tuning = true;
    for (int row = 0; row < r->app.tuner.count; row += 5) {
        command_select_row(&r->app, -row);
        draw(r);
        bool shown = false;
        for (const button *b = r->app.buttons; b < r->app.buttons + r->app.button_count; b++)
            shown |= b->action == command_select_row && b->argument == r->app.tuner.selected &&
                     b->rect.y + b->rect.h < r->app.screen.y;
        assert_true(shown);
    }
}

static void layers_and_what_their_colours_turn_on_outlast_tuning_digging_and_saving(void **state)
{
    rig *r = *state;
    open_with_layers(r);
    tune(r, "ladders", 1);
    tune(r, "gravity", 1);
    game_brush(&r->app.game, (dab){.centre = {ICE.x, FLOOR}, .radius = 6, .role = ROLE_DIG});
    game_brush(&r->app.game, (dab){.centre = {POND.x, POND.y}, .radius = 6, .role = ROLE_SOLID});
    mc_level *saved = saved_level(r);
    mc_abilities played = game_abilities(&r->app.game), loaded = played;
    mc_controller_abilities(mc_level_controller(saved), &loaded);
    assert_true(played.ladders && played.swimming && played.ice && played.belts);
    assert_memory_equal(&played, &loaded, sizeof played);
    static const uint32_t layers[] = {MC_SOLID, MC_LADDER, MC_WATER, MC_ICE, MC_BELT_LEFT};
    for (int32_t i = 0; i < COUNT(layers); i++)
        assert_true(mc_mask_equals(mc_world_layer(mc_level_world(saved), layers[i]),
                                   mc_world_layer(mc_level_world(r->app.game.level), layers[i])));
    mc_level_destroy(saved);
}

static void a_map_without_an_image_is_saved_with_every_layer(void **state)
{
    rig *r = *state;
    open_with_layers(r);
    mc_image_destroy(r->app.stage.image);
    r->app.stage.image = NULL;
    mc_level *saved = saved_level(r);
    for (int bit = 0; bit < CATEGORY_BITS; bit++) {
        const mc_mask *played = mc_world_layer(mc_level_world(r->app.game.level), 1U << bit);
        if (played && mc_mask_bounds(played).w > 0)
            assert_true(mc_mask_equals(mc_world_layer(mc_level_world(saved), 1U << bit), played));
    }
    assert_int_equal(mc_level_finding_count(saved), 0);
    mc_level_destroy(saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(up_climbs_where_there_are_ladders),
        rig_test(a_granted_dash_is_announced_recorded_and_played_back),
        rig_test(after_a_link_the_actor_and_the_camera_are_there_at_once),
        rig_test(an_actor_on_a_side_that_wraps_shows_at_both),
        rig_test(a_script_sets_the_speed),
        rig_test(tuning_an_ability_brings_rules_2_and_a_reset_takes_them_back),
        rig_test(a_blank_value_starts_from_its_twin_and_returns_to_it),
        rig_test(a_replay_holds_the_level_to_its_rules_until_a_restart),
        rig_test(a_replay_of_the_levels_own_rules_leaves_it_free_to_be_tuned),
        rig_test(the_selected_row_of_the_tuner_is_always_on_screen),
        rig_test(layers_and_what_their_colours_turn_on_outlast_tuning_digging_and_saving),
        rig_test(a_map_without_an_image_is_saved_with_every_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
