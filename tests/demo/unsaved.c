/* Brushwork and tuning are never dropped without a way back. */
#include "rig.h"

#include <stdio.h>
#include <string.h>

#define BLOT 200, 150
#define HOLE 200, 270
#define RESCUED "map.unsaved-1.png"

static void use_brush(rig *r)
{
    frames(r, 5);
    tap(r, SDLK_3);
    click(r, SDL_BUTTON_LEFT, BLOT);
    click(r, SDL_BUTTON_RIGHT, HOLE);
}

static void widen_actor(rig *r)
{
    r->app.tuning = true;
    r->app.tuner.selected = 1;
    tap(r, SDLK_RIGHT);
}

static bool has_brushwork(const mc_level *level)
{
    const mc_mask *terrain = mc_world_layer(mc_level_world(level), MC_SOLID);
    return mc_mask_get(terrain, BLOT) != mc_mask_get(terrain, 5, 5) &&
           mc_mask_get(terrain, HOLE) != mc_mask_get(terrain, 5, MAP_HEIGHT - 5);
}

static bool has_wide_actor(const mc_level *level)
{
    return mc_controller_tuning(mc_level_controller(level))->width == 13;
}

/* A key, a file to drop, or with neither, closing the window. */
typedef struct way_out {
    const char *file;
    SDL_Keycode key;
    bool drops_brushwork, drops_tuning;
} way_out;

static const way_out ways_out[] = {
    {NULL, SDLK_r, true, false},
    {NULL, SDLK_i, true, false},
    {NULL, SDLK_F5, true, false},
    {NULL, SDLK_BACKSPACE, true, false},
    {NULL, SDLK_DELETE, false, true},
    {NULL, SDLK_F6, true, true},
    {NULL, SDLK_PAGEDOWN, true, true},
    {"other.png", 0, true, true},
    {"map.png", 0, true, true},
    {"map.replay", 0, true, true},
    {NULL, 0, true, true},
};

static void take(rig *r, const way_out *way)
{
    if (way->key)
        hold(r, way->key, 10);
    else if (way->file)
        drop(r, way->file);
    else
        input_handle(&r->input, &r->app, &(SDL_Event){.type = SDL_QUIT});
    frames(r, 1);
}

static bool still_has(const rig *r, bool (*has)(const mc_level *))
{
    return has(r->app.game.level) && !r->app.quit;
}

static void start_over(rig *r)
{
    write_map("other.png", FLOOR);
    write_text("map.replay", "maskcast-replay 1\n5 R\n");
    remove(RESCUED);
    remove("map.unsaved-1.ini");
    reopen(r);
}

static void each_way_out_first_saves_what_it_drops(void **state)
{
    rig *r = *state;
    for (int i = 0; i < 2 * COUNT(ways_out); i++) {
        const way_out *way = &ways_out[i / 2];
        bool (*has)(const mc_level *) = i % 2 ? has_wide_actor : has_brushwork;
        bool drops = i % 2 ? way->drops_tuning : way->drops_brushwork;
        start_over(r);
        (i % 2 ? widen_actor : use_brush)(r);
        take(r, way);
        assert_int_equal(still_has(r, has), !drops);
        mc_level *rescued = NULL;
        assert_int_equal(mc_level_load(RESCUED, NULL, NULL, &rescued, NULL) == MC_OK, drops);
        assert_true(!drops || (has(rescued) && strstr(r->app.held_notice.text, RESCUED)));
        mc_level_destroy(rescued);
    }
}

static void where_nothing_can_be_saved_each_way_out_must_be_taken_twice(void **state)
{
    rig *r = *state;
    r->options.out = "map.png/out";
    for (int i = 0; i < COUNT(ways_out); i++) {
        bool (*has)(const mc_level *) =
            ways_out[i].drops_brushwork ? has_brushwork : has_wide_actor;
        start_over(r);
        use_brush(r);
        widen_actor(r);
        take(r, &ways_out[i]);
        assert_true(still_has(r, has));
        assert_non_null(strstr(r->app.held_notice.text, "map.png/out"));
        take(r, &ways_out[i]);
        assert_false(still_has(r, has));
    }
}

static void what_is_saved_or_only_played_is_not_saved_again(void **state)
{
    rig *r = *state;
    use_brush(r);
    widen_actor(r);
    tap(r, SDLK_F2);
    tap(r, SDLK_F5);
    click(r, SDL_BUTTON_RIGHT, HOLE);
    tap(r, SDLK_r);
    game_dig(&r->app.game, (mc_point){HOLE}, 30);
    take(r, &(way_out){0});
    assert_true(r->app.quit);
    assert_int_equal(file_size(RESCUED), -1);
}

static void painting_after_a_save_was_rewound_is_unsaved(void **state)
{
    rig *r = *state;
    use_brush(r);
    tap(r, SDLK_F2);
    hold(r, SDLK_BACKSPACE, 10);
    assert_int_equal(file_size(RESCUED), -1);
    click(r, SDL_BUTTON_LEFT, 300, 150);
    tap(r, SDLK_r);
    assert_true(file_size(RESCUED) > 0);
}

static void a_reload_keeps_the_brushwork(void **state)
{
    rig *r = *state;
    use_brush(r);
    write_level_file("[actor]\nwidth = 13");
    settle(r);
    assert_true(has_wide_actor(r->app.game.level) && has_brushwork(r->app.game.level));
    write_map("map.png", FLOOR - 10);
    settle(r);
    assert_true(mc_mask_get(terrain_of(r), 5, FLOOR - 10) && has_brushwork(r->app.game.level));
    tap(r, SDLK_r);
    assert_true(file_size(RESCUED) > 0);
}

static void a_broken_map_that_is_mended_does_not_push_work_aside(void **state)
{
    rig *r = *state;
    write_text("other.png", "no picture");
    tap(r, SDLK_PAGEDOWN);
    use_brush(r);
    write_map("other.png", FLOOR);
    settle(r);
    assert_true(has_brushwork(r->app.game.level));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_way_out_first_saves_what_it_drops),
        rig_test(where_nothing_can_be_saved_each_way_out_must_be_taken_twice),
        rig_test(what_is_saved_or_only_played_is_not_saved_again),
        rig_test(painting_after_a_save_was_rewound_is_unsaved),
        rig_test(a_reload_keeps_the_brushwork),
        rig_test(a_broken_map_that_is_mended_does_not_push_work_aside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
