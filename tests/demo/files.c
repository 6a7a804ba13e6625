/* Reloading, paging and inverting. */
#include "rig.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void a_saved_picture_reloads_and_the_actor_stays(void **state)
{
    rig *r = *state;
    hold(r, SDLK_RIGHT, 30);
    frames(r, 20);
    int32_t x = actor_of(r)->x;
    write_map("map.png", FLOOR + 5);
    frames(r, 40);
    assert_int_equal(actor_of(r)->x, x);
    assert_int_equal(actor_of(r)->y, FLOOR + 5);

    write_map("map.png", FLOOR - 60);
    settle(r);
    assert_int_equal(actor_of(r)->x, x);
    assert_int_equal(actor_of(r)->y, FLOOR - 60);
}

static void a_broken_file_leaves_the_last_good_level_until_it_is_mended(void **state)
{
    rig *r = *state;
    assert_int_equal(truncate("map.png", 100), 0);
    settle(r);
    assert_non_null(strstr(r->app.problem.message, "map.png"));
    hold(r, SDLK_RIGHT, 10);
    tap(r, SDLK_r);
    draw(r);
    assert_int_equal(actor_of(r)->y, FLOOR);

    write_map("map.png", FLOOR);
    write_level_file("[actor]\ngravty = 1");
    settle(r);
    assert_non_null(strstr(r->app.problem.message, "gravty"));
    write_level_file("[actor]\ngravity = 1");
    settle(r);
    assert_string_equal(r->app.problem.message, "");
    assert_int_equal(game_tuning(&r->app.game)->gravity, MC_ONE);
}

static void the_folder_file_and_the_art_are_watched_too(void **state)
{
    rig *r = *state;
    write_text("maskcast.ini", "[image]\nart = art.png\n");
    settle(r);
    assert_true(stage_lacks_art(&r->app.stage));
    write_map("art.png", FLOOR);
    settle(r);
    assert_non_null(r->app.stage.art);
    write_text("art.png", "half written");
    settle(r);
    assert_non_null(strstr(r->app.problem.message, "art.png"));
    assert_non_null(r->app.stage.art);
}

static void a_reload_keeps_live_tuning_unless_that_key_was_edited(void **state)
{
    rig *r = *state;
    tap(r, SDLK_t);
    for (int i = 0; i < 2; i++) {
        tap(r, SDLK_DOWN);
        tap(r, SDLK_RIGHT);
    }
    write_level_file("[actor]\nheight = 30");
    settle(r);
    assert_int_equal(game_tuning(&r->app.game)->width, 13);
    assert_int_equal(game_tuning(&r->app.game)->height, 30);
}

static void a_reload_keeps_items_by_name(void **state)
{
    rig *r = *state;
    write_level_file("[item key]\nrect = 120, 225, 8, 8");
    settle(r);
    hold(r, SDLK_RIGHT, 40);
    write_level_file("[item gem]\nrect = 500, 225, 8, 8\n[item key]\nrect = 120, 225, 8, 8");
    settle(r);
    const game *g = &r->app.game;
    assert_true(
        mc_play_has_item(&g->now.play, mc_level_find_object(g->level, MC_OBJECT_ITEM, "key")));
    assert_false(
        mc_play_has_item(&g->now.play, mc_level_find_object(g->level, MC_OBJECT_ITEM, "gem")));
}

static void paging_goes_round_the_folder_and_past_a_broken_map(void **state)
{
    rig *r = *state;
    write_map("a.png", 100);
    write_text("z.png", "no picture");
    assert_int_equal(mkdir("below", 0777), 0);
    write_map("below/b.png", 100);
    tap(r, SDLK_PAGEDOWN);
    assert_int_equal(r->app.maps.count, 3);
    assert_string_equal(r->app.stage.path, "map.png");
    assert_non_null(strstr(r->app.problem.message, "z.png"));
    tap(r, SDLK_PAGEDOWN);
    assert_string_equal(r->app.stage.path, "a.png");
    assert_string_equal(r->app.problem.message, "");
}

static void level_files_are_watched_in_any_letter_case(void **state)
{
    rig *r = *state;
    assert_int_equal(remove("map.ini"), 0);
    assert_int_equal(rename("maskcast.ini", "Maskcast.ini"), 0);
    settle(r);
    write_text("Maskcast.ini", "[actor]\nheight = 30");
    settle(r);
    assert_int_equal(game_tuning(&r->app.game)->height, 30);
    write_text("MAP.INI", "[actor]\nheight = 31");
    settle(r);
    assert_int_equal(game_tuning(&r->app.game)->height, 31);
}

static void saves_and_replays_mind_files_in_any_letter_case(void **state)
{
    rig *r = *state;
    write_text("map.edit-1.INI", "");
    tap(r, SDLK_F2);
    assert_true(file_size("map.edit-2.png") > 0);
    write_text("MAP.REPLAY", "maskcast-replay 1\n20 R\n");
    tap(r, SDLK_F6);
    frames(r, 20);
    assert_true(actor_of(r)->x > SPAWN_X);
}

static void write_bmp(const char *path, int floor)
{
    SDL_Surface *image =
        need_memory(SDL_CreateRGBSurfaceWithFormat(0, 200, 100, 24, SDL_PIXELFORMAT_BGR24));
    SDL_FillRect(image, &(SDL_Rect){0, 0, 200, floor}, SDL_MapRGB(image->format, 255, 255, 255));
    assert_int_equal(SDL_SaveBMP(image, path), 0);
    SDL_FreeSurface(image);
}

static void a_bmp_is_dropped_reloaded_saved_and_paged_like_a_png(void **state)
{
    rig *r = *state;
    write_bmp("a.bmp", 80);
    write_bmp("b.BMP", 70);
    drop(r, "a.bmp");
    frames(r, 1);
    assert_int_equal(actor_of(r)->y, 80);
    write_bmp("a.bmp", 60);
    settle(r);
    assert_int_equal(actor_of(r)->y, 60);

    tap(r, SDLK_F2);
    mc_mask *saved = NULL;
    assert_ok(mc_mask_load("a.edit-1.png", NULL, NULL, &saved, NULL));
    assert_true(mc_mask_equals(saved, terrain_of(r)));
    mc_mask_destroy(saved);
    static const char *const next[] = {"a.edit-1.png", "b.BMP", "map.png", "a.bmp"};
    for (int i = 0; i < COUNT(next); i++) {
        tap(r, SDLK_PAGEDOWN);
        assert_string_equal(r->app.stage.path, next[i]);
    }
}

static void inverting_swaps_solid_and_empty_under_each_rule(void **state)
{
    rig *r = *state;
    static const char *const rules[] = {"", "[image]\nsolid = light", "[image]\nsolid = 000000",
                                        "[image]\nempty = ffffff"};
    for (int i = 0; i < COUNT(rules); i++) {
        write_level_file(rules[i]);
        settle(r);
        bool sky = mc_mask_get(terrain_of(r), 5, 5);
        for (int turn = 0; turn < 2; turn++) {
            tap(r, SDLK_i);
            sky = !sky;
            assert_int_equal(mc_mask_get(terrain_of(r), 5, 5), sky);
            assert_int_equal(mc_mask_get(terrain_of(r), 5, FLOOR), !sky);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_saved_picture_reloads_and_the_actor_stays),
        rig_test(a_broken_file_leaves_the_last_good_level_until_it_is_mended),
        rig_test(the_folder_file_and_the_art_are_watched_too),
        rig_test(a_reload_keeps_live_tuning_unless_that_key_was_edited),
        rig_test(a_reload_keeps_items_by_name),
        rig_test(paging_goes_round_the_folder_and_past_a_broken_map),
        rig_test(level_files_are_watched_in_any_letter_case),
        rig_test(saves_and_replays_mind_files_in_any_letter_case),
        rig_test(a_bmp_is_dropped_reloaded_saved_and_paged_like_a_png),
        rig_test(inverting_swaps_solid_and_empty_under_each_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
