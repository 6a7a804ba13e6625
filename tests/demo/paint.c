/* Painting with roles, the grid, and undoing. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

#include "commands.h"

#define SKY 200, 150

static void pick(rig *r, int role)
{
    tap(r, SDLK_3);
    while (r->app.role != role)
        tap(r, SDLK_PERIOD);
}

static void paint(rig *r, int role, int32_t x, int32_t y)
{
    pick(r, role);
    click(r, SDL_BUTTON_LEFT, x, y);
}

static void drag(rig *r, int which, mc_point from, mc_point to)
{
    point_at(r, from.x, from.y);
    mouse(r, which, true);
    point_at(r, to.x, to.y);
    mouse(r, which, false);
}

static void undo(rig *r)
{
    input_tap(&r->input, &r->app, WITH_CTRL | SDLK_z);
}

static void redo(rig *r)
{
    input_tap(&r->input, &r->app, WITH_CTRL | SDLK_y);
}

static uint32_t categories_at(const mc_level *level, int32_t x, int32_t y)
{
    mc_world_hit hit = {0};
    mc_world_overlaps(mc_level_world(level), (mc_rect){x, y, 1, 1}, MC_ANY_CATEGORY, &hit);
    return hit.categories;
}

static uint32_t played_at(const rig *r, int32_t x, int32_t y)
{
    return categories_at(r->app.game.level, x, y);
}

static colour colour_in(const char *path, int32_t x, int32_t y)
{
    mc_image *image = NULL;
    uint8_t rgba[4];
    assert_ok(mc_image_load(path, NULL, &image, NULL));
    mc_pixels_read_rgba(mc_image_pixels(image), x, y, 1, rgba);
    mc_image_destroy(image);
    return (colour)rgba[0] << 16 | (colour)rgba[1] << 8 | rgba[2];
}

static void each_role_is_played_and_saved_in_its_colour(void **state)
{
    static const struct {
        int role;
        uint32_t categories;
        colour saved;
    } rows[] = {
        {ROLE_SOLID, MC_SOLID, 0x000000},
        {ROLE_ONE_WAY, MC_ONE_WAY, 0x00c800},
        {ROLE_HAZARD, MC_HAZARD, 0xff0000},
        {ROLE_LADDER, MC_LADDER, 0xc8a0ff},
        {ROLE_WATER, MC_WATER, 0x4060ff},
        {ROLE_GOAL, MC_GOAL, 0xffff00},
        {ROLE_ITEM, MC_ITEM, 0x00ffff},
        {ROLE_STEEL, MC_SOLID | MC_STEEL, 0x5a5a63},
        {ROLE_SPRING, MC_SOLID | MC_SPRING, 0xff8000},
        {ROLE_ICE, MC_SOLID | MC_ICE, 0xa0e0ff},
        {ROLE_BELT_LEFT, MC_SOLID | MC_BELT_LEFT, 0x804000},
        {ROLE_BELT_RIGHT, MC_SOLID | MC_BELT_RIGHT, 0x804080},
        {ROLE_SENSOR, MC_SENSOR(0), 0xc0c0c0},
        {ROLE_SENSOR + 1, MC_SOLID | MC_SENSOR(1), 0x806040},
    };
    rig *r = *state;
    write_level_file("materials = Mud\n[sensors]\nfog = c0c0c0\nmud = 806040");
    settle(r);
    for (int32_t i = 0; i < COUNT(rows); i++)
        paint(r, rows[i].role, 30 + 40 * i, 100);
    tap(r, SDLK_F2);
    mc_level *saved = NULL;
    assert_ok(mc_level_load("map.edit-1.png", NULL, NULL, &saved, NULL));
    assert_int_equal(mc_level_finding_count(saved), 0);
    for (int32_t i = 0; i < COUNT(rows); i++) {
        assert_int_equal(played_at(r, 30 + 40 * i, 100), rows[i].categories);
        assert_int_equal(categories_at(saved, 30 + 40 * i, 100), rows[i].categories);
        assert_int_equal(colour_in("map.edit-1.png", 30 + 40 * i, 100), rows[i].saved);
    }
    mc_level_destroy(saved);
}

static void a_hole_in_painted_ice_outlasts_the_next_stroke(void **state)
{
    rig *r = *state;
    paint(r, ROLE_ICE, SKY);
    click(r, SDL_BUTTON_RIGHT, SKY);
    paint(r, ROLE_WATER, 400, 100);
    assert_int_equal(played_at(r, SKY), 0);
}

static void a_painted_ladder_is_climbed_to_a_painted_goal(void **state)
{
    rig *r = *state;
    pick(r, ROLE_LADDER);
    drag(r, SDL_BUTTON_LEFT, (mc_point){SPAWN_X, 100}, (mc_point){SPAWN_X, FLOOR - 19});
    paint(r, ROLE_GOAL, SPAWN_X, 62);
    hold(r, SDLK_UP, 300);
    assert_int_equal(r->app.game.now.play.goal, 0);
    undo(r);
    undo(r);
    assert_false(game_abilities(&r->app.game).ladders);
    assert_int_equal(level_rules(r->app.game.level), 1);
}

static void a_new_colour_keeps_clear_of_those_in_the_image(void **state)
{
    rig *r = *state;
    static const uint8_t palette[256][4] = {
        {255, 255, 255, 255}, {255, 0, 0, 255}, {240, 3, 3, 255}};
    static const uint8_t indices[] = {0, 0, 0, 0, 1, 2, 1, 1};
    assert_ok(mc_pixels_save(&(mc_pixels){indices, 4, palette[0], 4, 2, 1, {0}}, "map.png", NULL));
    write_text("map.ini", "[image]\nsolid = dark\nscale = 100\n");
    reopen(r);
    paint(r, ROLE_HAZARD, 300, 50);
    assert_int_equal(played_at(r, 300, 50), MC_HAZARD);
    assert_int_equal(played_at(r, 50, 150), MC_SOLID);
    assert_int_equal(mc_level_finding_count(r->app.game.level), 0);
}

static void the_last_spawn_that_is_painted_counts(void **state)
{
    rig *r = *state;
    paint(r, ROLE_SPAWN, 200, FLOOR - 4);
    tap(r, SDLK_F2);
    drop(r, "map.edit-1.png");
    frames(r, 1);
    assert_int_equal(actor_of(r)->x, 200);
    paint(r, ROLE_SPAWN, 420, FLOOR - 4);
    paint(r, ROLE_SPAWN, 500, FLOOR - 4);
    tap(r, SDLK_F2);
    drop(r, "map.edit-1.edit-1.png");
    frames(r, 1);
    assert_int_equal(actor_of(r)->x, 500);
    assert_int_equal(actor_of(r)->y, FLOOR);
    assert_int_equal(mc_level_finding_count(r->app.game.level), 0);
}

static void a_held_item_stays_held_when_a_new_one_takes_its_number(void **state)
{
    rig *r = *state;
    paint(r, ROLE_ITEM, SPAWN_X, FLOOR - 10);
    frames(r, 2);
    paint(r, ROLE_ITEM, SKY);
    assert_false(mc_play_has_item(&r->app.game.now.play, 0));
    assert_true(mc_play_has_item(&r->app.game.now.play, 1));
}

/* Opens a copy of the map with a painted key in the sky, and a door that needs it. */
static void open_with_a_key(rig *r)
{
    paint(r, ROLE_ITEM, SKY);
    tap(r, SDLK_F2);
    assert_int_equal(rename("map.edit-1.png", "map.png"), 0);
    write_level_file(
        "[colours]\nitem = 00ffff\n[door gate]\nrect = 500, 0, 8, 240\nopens_on = item-1");
    reopen(r);
}

static void the_eraser_takes_anything_but_what_the_level_file_needs(void **state)
{
    rig *r = *state;
    open_with_a_key(r);
    paint(r, ROLE_ERASER, STEEL.x + 5, STEEL.y + 5);
    assert_int_equal(played_at(r, STEEL.x + 5, STEEL.y + 5), 0);
    click(r, SDL_BUTTON_LEFT, SKY);
    assert_non_null(strstr(r->app.notice.text, "item-1"));
    assert_int_equal(played_at(r, SKY), MC_ITEM);
    redo(r);
    assert_non_null(strstr(r->app.notice.text, "nothing to redo"));
    assert_int_equal(played_at(r, STEEL.x + 5, STEEL.y + 5), 0);
}

static void a_reload_that_the_brushwork_would_break_is_refused(void **state)
{
    rig *r = *state;
    paint(r, ROLE_GOAL, SKY);
    write_level_file("[goal goal-1]\nrect = 600, 200, 8, 8");
    settle(r);
    assert_non_null(strstr(r->app.problem.message, "with your brushwork"));
    assert_int_equal(played_at(r, SKY), MC_GOAL);
}

static void paint_follows_its_sensor_through_a_reload(void **state)
{
    rig *r = *state;
    write_level_file("[sensors]\nfog = c0c0c0");
    settle(r);
    paint(r, ROLE_SENSOR, SKY);
    write_level_file("[sensors]\nmud = 806040\nfog = c0c0c0");
    settle(r);
    assert_int_equal(played_at(r, SKY), MC_SENSOR(1));
    write_level_file("");
    settle(r);
    assert_int_equal(played_at(r, SKY), 0);
    assert_int_equal(r->app.role, ROLE_SOLID);
}

/* It leaves out the tops of ladders, which follow from the picture whenever a level is built. */
static uint64_t hash_of_map(const rig *r)
{
    uint64_t hash = 0;
    for (int32_t y = 0; y < MAP_HEIGHT; y += 2)
        for (int32_t x = 0; x < MAP_WIDTH; x += 2) {
            uint32_t here = played_at(r, x, y);
            hash = (hash + (here & MC_LADDER ? here & ~MC_ONE_WAY : here)) * 0x100000001b3U;
        }
    return hash;
}

static void undo_and_redo_pass_through_the_same_maps_a_stroke_at_a_time(void **state)
{
    rig *r = *state;
    int roles[ROLE_COUNT], count = painting_palette(&r->app, roles), strokes = 0;
    uint64_t seed = 1, hashes[32] = {hash_of_map(r)};
    while (strokes < COUNT(hashes) - 1) {
        int before = r->app.game.now.dab_count;
        mc_point from = {random_between(&seed, 200, 400), random_between(&seed, 160, 280)};
        pick(r, roles[random_between(&seed, 0, count - 1)]);
        r->app.grid = random_between(&seed, 0, 2) ? 0 : 16;
        drag(r, random_between(&seed, 0, 4) ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT, from,
             (mc_point){from.x + 60, from.y + 10});
        if (r->app.game.now.dab_count > before)
            hashes[++strokes] = hash_of_map(r);
    }
    for (int i = strokes - 1; i >= 0; i--) {
        undo(r);
        assert_int_equal(hash_of_map(r), hashes[i]);
    }
    undo(r);
    assert_non_null(strstr(r->app.notice.text, "nothing to undo"));
    for (int i = 1; i <= strokes; i++) {
        redo(r);
        assert_int_equal(hash_of_map(r), hashes[i]);
    }
}

static void undo_leaves_the_actor_and_a_new_stroke_ends_redo(void **state)
{
    rig *r = *state;
    paint(r, ROLE_SOLID, SKY);
    hold(r, SDLK_RIGHT, 20);
    int32_t x = actor_of(r)->x;
    undo(r);
    assert_int_equal(actor_of(r)->x, x);
    paint(r, ROLE_SOLID, 400, 100);
    redo(r);
    assert_int_equal(played_at(r, SKY), 0);
}

static void work_is_unsaved_unless_it_is_back_where_it_was_saved(void **state)
{
    rig *r = *state;
    paint(r, ROLE_SOLID, SKY);
    paint(r, ROLE_WATER, 300, 100);
    tap(r, SDLK_F2);
    undo(r);
    assert_true(saves_pending(&r->app, WORK_BRUSH));
    redo(r);
    assert_false(saves_pending(&r->app, WORK_BRUSH));
    undo(r);
    paint(r, ROLE_WATER, 400, 100);
    assert_true(saves_pending(&r->app, WORK_BRUSH));
}

static void the_grid_makes_the_brush_whole_cells(void **state)
{
    rig *r = *state;
    int32_t before = (int32_t)mc_mask_count(terrain_of(r));
    tap(r, SDLK_l);
    tap(r, SDLK_l);
    tap(r, SDLK_3);
    drag(r, SDL_BUTTON_LEFT, (mc_point){175, 100}, (mc_point){208, 110});
    assert_int_equal(mc_mask_count_rect(terrain_of(r), (mc_rect){160, 96, 64, 16}), 64 * 16);
    assert_int_equal(mc_mask_count(terrain_of(r)), before + 64 * 16);
    tap(r, SDLK_RIGHTBRACKET);
    tap(r, SDLK_RIGHTBRACKET);
    click(r, SDL_BUTTON_RIGHT, 200, 280);
    assert_int_equal(mc_mask_count_rect(terrain_of(r), (mc_rect){176, 256, 48, 48}), 0);
    assert_int_equal(mc_mask_count(terrain_of(r)), before + 64 * 16 - 48 * 48);
}

static void the_grid_steps_through_the_usual_sizes_and_the_one_asked_for(void **state)
{
    rig *r = *state;
    static const int sizes[] = {24, 32, 0, 8, 16, 18};
    r->options.grid = 18;
    reopen(r);
    for (int i = 0; i < COUNT(sizes); i++) {
        tap(r, SDLK_l);
        assert_int_equal(r->app.grid, sizes[i]);
    }
}

static void a_recording_ends_before_a_square_hole_or_an_undo(void **state)
{
    rig *r = *state;
    tap(r, SDLK_F5);
    click(r, SDL_BUTTON_RIGHT, 200, 280);
    assert_true(r->app.game.history.recording);
    undo(r);
    assert_true(file_size("map.take-1.replay") > 0);
    tap(r, SDLK_F5);
    tap(r, SDLK_l);
    click(r, SDL_BUTTON_RIGHT, 200, 280);
    assert_true(file_size("map.take-2.replay") > 0);
}

static void paint_shows_through_art(void **state)
{
    rig *r = *state;
    static const uint8_t pink[] = {255, 0, 128};
    assert_ok(mc_pixels_save(&(mc_pixels){pink, 3, NULL, 1, 1, 3, {0}}, "art.png", NULL));
    write_level_file("[image]\nart = art.png");
    settle(r);
    paint(r, ROLE_HAZARD, SKY);
    draw(r);
    assert_int_not_equal(shown_at(r, SKY), 0xff0080);
    assert_int_equal(shown_at(r, 260, 150), 0xff0080);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_role_is_played_and_saved_in_its_colour),
        rig_test(a_hole_in_painted_ice_outlasts_the_next_stroke),
        rig_test(a_painted_ladder_is_climbed_to_a_painted_goal),
        rig_test(a_new_colour_keeps_clear_of_those_in_the_image),
        rig_test(the_last_spawn_that_is_painted_counts),
        rig_test(a_held_item_stays_held_when_a_new_one_takes_its_number),
        rig_test(the_eraser_takes_anything_but_what_the_level_file_needs),
        rig_test(a_reload_that_the_brushwork_would_break_is_refused),
        rig_test(paint_follows_its_sensor_through_a_reload),
        rig_test(undo_and_redo_pass_through_the_same_maps_a_stroke_at_a_time),
        rig_test(undo_leaves_the_actor_and_a_new_stroke_ends_redo),
        rig_test(work_is_unsaved_unless_it_is_back_where_it_was_saved),
        rig_test(the_grid_makes_the_brush_whole_cells),
        rig_test(the_grid_steps_through_the_usual_sizes_and_the_one_asked_for),
        rig_test(a_recording_ends_before_a_square_hole_or_an_undo),
        rig_test(paint_shows_through_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
