#include "level/fixture.h"

#define YELLOW 0xffff00ffU

static picture room(void)
{
    picture image = picture_create(200, 100, WHITE);
    picture_fill(&image, 0, 80, 200, 20, BLACK);
    return image;
}

static void assert_is_the_sample(const mc_level *level)
{
    static const uint32_t layers[][2] = {{MC_SOLID, 12000}, {MC_STEEL, 4000}, {MC_ONE_WAY, 80},
                                         {MC_HAZARD, 80},   {MC_SPRING, 16},  {MC_SENSOR(0), 600}};
    const mc_world *world = mc_level_world(level);
    for (int32_t i = 0; i < COUNT(layers); i++)
        assert_int_equal(mc_mask_count(mc_world_layer(world, layers[i][0])), layers[i][1]);
    assert_null(mc_world_layer(world, MC_SENSOR(1)));
    assert_string_equal(mc_level_sensor_name(level, 0), "water");
    assert_null(mc_level_sensor_name(level, 1));
    assert_int_equal(mc_level_finding_count(level), 0);
    assert_string_equal(mc_level_solid_rule(level), "dark");
    assert_int_equal(mc_controller_tuning(mc_level_controller(level))->run_speed, MC_FIXED(2.75));

    mc_point spawn;
    assert_true(mc_level_spawn(level, &spawn));
    assert_true(spawn.x == 40 && spawn.y == 120);
    const mc_object *gem = mc_level_object(level, MC_OBJECT_ITEM, 0);
    assert_string_equal(gem->name, "item-1");
    assert_rect(gem->rect, 70, 58, 6, 6);
    assert_int_equal(mc_mask_count(gem->shape), 20);
    assert_int_equal(mc_level_find_object(level, MC_OBJECT_ITEM, "SCHLüssel NO. 1"), 1);
    assert_null(mc_level_object(level, MC_OBJECT_ITEM, 2));
    const mc_object *lift = mc_level_object(level, MC_OBJECT_PLATFORM, 0);
    assert_true(lift->to.x == 240 && lift->to.y == 30 && lift->categories == MC_ONE_WAY);
    assert_rect(mc_world_solid_rect(world, lift->solid), 240, 70, 48, 8);
    assert_rect(mc_level_object(level, MC_OBJECT_DOOR, 0)->rect, 340, 0, 8, 120);
    assert_rect(mc_level_object(level, MC_OBJECT_PATROL, 0)->rect, 294, 113, 12, 7);
}

static void the_sample_has_one_of_everything_and_so_has_its_copy(void **state)
{
    mc_level *level = sample_level(""), *copy;
    assert_is_the_sample(level);
    assert_ok(mc_level_copy(level, NULL, &copy));
    mc_level_destroy(level);
    assert_is_the_sample(copy);
    mc_level_destroy(copy);
}

static void blobs_join_at_corners_and_are_numbered_in_reading_order(void **state)
{
    picture image = room();
    picture_fill(&image, 10, 30, 2, 2, YELLOW);
    picture_fill(&image, 12, 32, 2, 2, YELLOW);
    picture_fill(&image, 150, 29, 3, 3, YELLOW);
    mc_level *level = level_of(&image, "[colours]\ngoal = ffff00\n[image]\nscale = 2");
    assert_int_equal(mc_level_object_count(level, MC_OBJECT_GOAL), 2);
    assert_rect(mc_level_object(level, MC_OBJECT_GOAL, 0)->rect, 300, 58, 6, 6);
    assert_null(mc_level_object(level, MC_OBJECT_GOAL, 0)->shape);
    assert_string_equal(mc_level_object(level, MC_OBJECT_GOAL, 1)->name, "goal-2");
    assert_rect(mc_level_object(level, MC_OBJECT_GOAL, 1)->rect, 20, 60, 8, 8);
    assert_null(mc_world_layer(mc_level_world(level), MC_GOAL));
    mc_level_destroy(level);
    free(image.rgba);
}

static void flaws_of_play_are_findings(void **state)
{
    static const char *const cases[][3] = {
        {"[level]\nspawn = 50, 81", "spawn-buried", "50,81"},
        {"[colours]\ngoal = 123456", "no-goal", "123456"},
        {"[verify]\nrequire = Goal", "no-goal", "a goal is required"},
        {"[actor]\nwidth = 201", "no-floor", "scale"},
        {"[level]\nspawn = 2, 80", "spawn-buried", "past the map's edge"},
        {"[level]\nspawn = 50, 500", "spawn-outside", "50,500"},
        {"[level]\nspawn = -6, 80\nsides = open", "spawn-outside", "-6,80"},
        {"[level]\nspawn = 50, -100", NULL, NULL},
        {"[colours]\nspawn = ffff00", "extra-spawn", "at 21,80 is used"},
        {"[colours]\nspawn = ffff00\n[level]\nspawn = 50, 80", NULL, NULL},
        {"[colours]\ngoal = 123456\n[goal g]\nrect = 1, 1, 1, 1", NULL, NULL},
        {"[verify]\nrequire = goal\n[goal g]\nrect = 1, 1, 1, 1", NULL, NULL},
    };
    picture image = room();
    picture_fill(&image, 20, 70, 3, 10, YELLOW);
    picture_fill(&image, 90, 75, 3, 5, YELLOW);
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_level *level = level_of(&image, cases[i][0]);
        assert_int_equal(mc_level_finding_count(level), cases[i][1] != NULL);
        if (cases[i][1]) {
            assert_contains(finding_of(level, cases[i][1])->message, cases[i][2]);
            assert_int_equal(finding_of(level, cases[i][1])->severity,
                             i < 5 ? MC_SEVERITY_ERROR : MC_SEVERITY_WARNING);
        }
        mc_level_destroy(level);
    }
    free(image.rgba);
}

static void objects_that_make_no_sense_are_refused(void **state)
{
    static const char *const cases[][2] = {
        {"[goal exit]", "[goal exit] needs rect"},
        {"[patrol p]\nspeed = 1", "[patrol p] needs spawn"},
        {"[door d]\nrect = 1, 1, 1, 1", "[door d] needs opens_on"},
        {"[door d]\nrect = 1, 1, 1, 1\nopens_on = kye", "'kye', but the level has no such item"},
        {"[colours]\ngoal = 000000\n[goal Goal-1]\nrect = 1, 1, 1, 1", "name of a painted goal"},
        {"[colours]\nitem = ffff00", "2000 items"},
    };
    picture image = room();
    for (int32_t n = 0; n < 2000; n++)
        picture_fill(&image, n % 100 * 2, n / 100 * 2, 1, 1, YELLOW);
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_settings *settings = settings_of(cases[i][0]);
        mc_level *level;
        mc_error error;
        assert_int_equal(mc_level_create(&image.pixels, settings, NULL, &level, &error),
                         i < 5 ? MC_ERROR_ARGUMENT : MC_ERROR_LIMIT);
        assert_null(level);
        assert_contains(error.message, cases[i][1]);
        mc_settings_destroy(settings);
    }
    free(image.rgba);
}

/* The sides, the top and the bottom: '#' for a wall. */
static const char *walls_of(const mc_level *level)
{
    static const mc_rect outside[] = {{-5, 5, 1, 1}, {5, -5, 1, 1}, {5, 105, 1, 1}};
    static char walls[4];
    for (int32_t i = 0; i < 3; i++)
        walls[i] = mc_world_overlaps(mc_level_world(level), outside[i], MC_SOLID, NULL) ? '#' : '.';
    return walls;
}

static void edges_follow_the_style_the_settings_and_a_given_world(void **state)
{
    static const char *const cases[][2] = {
        {"", "#.."},
        {"[actor]\nstyle = topdown", "###"},
        {"[level]\ntop = open\n[actor]\nstyle = topdown", "#.#"},
        {"[level]\nsides = open\nbottom = wall", "..#"},
    };
    picture image = room();
    mc_level *level = NULL, *made;
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_level_destroy(level);
        level = level_of(&image, cases[i][0]);
        assert_string_equal(walls_of(level), cases[i][1]);
    }
    mc_settings *settings = settings_of("[level]\ntop = wall");
    assert_ok(mc_level_from_world(mc_level_world(level), settings, NULL, &made, NULL));
    assert_string_equal(walls_of(made), ".##");
    assert_true(mc_level_spawn(made, NULL));
    mc_settings_destroy(settings);
    mc_level_destroy(made);
    mc_level_destroy(level);
    free(image.rgba);
}

static void a_level_from_anothers_world_leaves_its_objects_behind(void **state)
{
    mc_level *level = sample_level(""), *made;
    mc_rect door = mc_level_object(level, MC_OBJECT_DOOR, 0)->rect, crate = {5, 5, 5, 5};
    int32_t id;
    assert_ok(mc_world_add_rect(mc_level_edit_world(level), crate, MC_SOLID, &id));
    assert_ok(mc_level_from_world(mc_level_world(level), NULL, NULL, &made, NULL));
    assert_true(mc_world_overlaps(mc_level_world(level), door, MC_SOLID, NULL));
    assert_false(mc_world_overlaps(mc_level_world(made), door, MC_SOLID, NULL));
    assert_true(mc_world_overlaps(mc_level_world(made), crate, MC_SOLID, NULL));
    mc_level_destroy(made);
    mc_level_destroy(level);
}

static void a_new_tuning_shows_in_the_settings_and_a_bad_one_changes_nothing(void **state)
{
    mc_level *level = sample_level("");
    mc_tuning tuning = *mc_controller_tuning(mc_level_controller(level));
    tuning.jump_height = 80;
    assert_ok(mc_level_set_tuning(level, &tuning, NULL));
    tuning.jump_height = -1;
    assert_int_equal(mc_level_set_tuning(level, &tuning, NULL), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_controller_tuning(mc_level_controller(level))->jump_height, 80);
    assert_string_equal(value_of(mc_level_settings(level), "actor", "jump_height"), "80");
    mc_level_destroy(level);
}

static mc_status attempt_to_build_and_copy(const mc_allocator *allocator)
{
    picture image = sample_picture();
    picture_fill(&image, 300, 10, 1, 1, 0x0000ffff);
    picture_fill(&image, 310, 10, 1, 1, 0x0001ffff);
    mc_settings *settings = settings_of(text_of(sample_path("level.ini")));
    assert_ok(mc_settings_assign(settings, "image.scale=2", NULL));
    mc_level *level = NULL, *copy = NULL;
    mc_error error;
    mc_status status = mc_level_create(&image.pixels, settings, allocator, &level, &error);
    if (status == MC_OK)
        status = mc_level_copy(level, allocator, &copy);
    else
        assert_contains(error.message, "memory");
    mc_level_destroy(copy);
    mc_level_destroy(level);
    mc_settings_destroy(settings);
    free(image.rgba);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    assert_survives_any_allocation_failure(attempt_to_build_and_copy);
}

static void a_solid_blocks_in_a_level_made_from_the_world_of_another(void **state)
{
    mc_mask *terrain;
    mc_world *world;
    assert_ok(mc_mask_create(400, 200, NULL, &terrain));
    mc_mask_fill_rect(terrain, (mc_rect){0, 150, 400, 50}, NULL);
    assert_ok(mc_world_create(terrain, NULL, &world));
    mc_settings *settings;
    mc_level *first, *second;
    assert_ok(mc_settings_create(NULL, &settings));
    assert_ok(mc_settings_assign(settings, "level.spawn=100,150", NULL));
    assert_ok(mc_settings_assign(settings, "item gem.rect=10,10,4,4", NULL));
    assert_ok(mc_level_from_world(world, settings, NULL, &first, NULL));
    assert_ok(mc_level_from_world(mc_level_world(first), settings, NULL, &second, NULL));
    assert_ok(mc_world_add_rect(mc_level_edit_world(second), (mc_rect){200, 100, 10, 50}, MC_SOLID,
                                NULL));
    mc_play play;
    mc_play_start(&play, second);
    for (int32_t tick = 0; tick < 100; tick++)
        mc_play_tick(&play, second, (mc_input){.buttons = MC_RIGHT}, NULL);
    assert_int_equal(play.actor.x, 194);
    mc_level_destroy(first);
    mc_level_destroy(second);
    mc_settings_destroy(settings);
    mc_world_destroy(world);
    mc_mask_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_has_one_of_everything_and_so_has_its_copy),
        cmocka_unit_test(blobs_join_at_corners_and_are_numbered_in_reading_order),
        cmocka_unit_test(flaws_of_play_are_findings),
        cmocka_unit_test(objects_that_make_no_sense_are_refused),
        cmocka_unit_test(edges_follow_the_style_the_settings_and_a_given_world),
        cmocka_unit_test(a_level_from_anothers_world_leaves_its_objects_behind),
        cmocka_unit_test(a_new_tuning_shows_in_the_settings_and_a_bad_one_changes_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_solid_blocks_in_a_level_made_from_the_world_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
