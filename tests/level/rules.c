/* Which rules a level and a replay get, and what a level makes of the settings of rules 2. */
#include "level/fixture.h"

#define HEADER "maskcast-replay 1\n"
#define COLOURS                                                                                    \
    "[colours]\nladder = c8a0ff\nwater = 4060ff\nice = a0e0ff\nbelt_left = 804000\n"               \
    "[sensors]\nmud = 806040\n[level]\nmaterials = mud\n"
#define EVERYTHING COLOURS PARTS
#define PARTS                                                                                      \
    "sides = wrap\nspawn = 20, 120\n"                                                              \
    "[actor]\nwall_slide_speed = 1\nwall_jump_height = 30\ndash_distance = 40\n"                   \
    "[item boots]\nrect = 150, 60, 8, 60\ngrants = air_jumps=1, dash_ways=8, dash_ticks=3\n"       \
    "[link pipe]\nrect = 330, 110, 4, 10\nto = 60, 40\n"                                           \
    "[platform ferry]\nrect = 100, 50, 30, 4\nto = 160, 50, 160, 20\nloop = yes\n"

/* A floor at y = 120 with ice from x = 100, mud from 140 and a belt from 180; a ladder, a pool and
 * a wall. */
static picture painting(void)
{
    picture image = picture_create(400, 150, WHITE);
    picture_fill(&image, 0, 120, 400, 30, BLACK);
    picture_fill(&image, 100, 120, 40, 8, 0xa0e0ffffU);
    picture_fill(&image, 140, 120, 40, 8, 0x806040ffU);
    picture_fill(&image, 180, 120, 40, 8, 0x804000ffU);
    picture_fill(&image, 60, 40, 16, 80, 0xc8a0ffffU);
    picture_fill(&image, 230, 60, 50, 60, 0x4060ffffU);
    picture_fill(&image, 300, 10, 8, 80, BLACK);
    return image;
}

static mc_status create(const mc_settings *settings, const mc_allocator *allocator,
                        mc_level **level, mc_error *error)
{
    picture image = painting();
    mc_status status = mc_level_create(&image.pixels, settings, allocator, level, error);
    free(image.rgba);
    return status;
}

/* The level of `text` as a replay sets it up, and that replay's run of it. */
static mc_level *played(const char *text, const char *replay_text, mc_play *play)
{
    mc_settings *settings = settings_of(text);
    mc_replay *replay;
    mc_level *level;
    assert_ok(mc_replay_parse(replay_text, strlen(replay_text), NULL, NULL, &replay, NULL));
    assert_ok(mc_replay_apply_settings(replay, settings, NULL));
    assert_ok(create(settings, NULL, &level, NULL));
    mc_play_start(play, level);
    for (mc_replay_cursor at = {0}; mc_replay_advance(replay, &at, play, level, NULL);) {
    }
    mc_replay_destroy(replay);
    mc_settings_destroy(settings);
    return level;
}

static int32_t rules_of(const char *text, const char *replay_text)
{
    mc_play play;
    mc_level *level = played(text, replay_text, &play);
    int32_t rules = mc_controller_tuning(mc_level_controller(level))->rules;
    mc_level_destroy(level);
    return rules;
}

static void asking_or_using_anything_new_brings_rules_2(void **state)
{
    static const char *const old[] = {"",
                                      "[actor]\nrules = 1\nair_jumps = 1\nledge_grab = yes",
                                      "[actor]\nfall_gravity =\ndash_distance = 0\nclimb_speed = 1",
                                      "[colours]\nladder =",
                                      "[sensors]\nwater = 4060ff",
                                      "[level]\nsides = open\nmaterials =",
                                      "[platform p]\nrect = 1,1,9,9\nto = 5,5\nloop = no",
                                      "[item i]\nrect = 1,1,9,9\ngrants ="};
    static const char *const recent[] = {"[actor]\nrules = 2",
                                         "[actor]\nrules = 1\ndash_distance = 9",
                                         "[actor]\nfall_gravity = 0.3",
                                         "[actor]\nimpulse_drag = 0.5",
                                         "[colours]\nladder = c8a0ff",
                                         "[colours]\nwater = 4060ff",
                                         "[colours]\nice = a0e0ff",
                                         "[colours]\nbelt_right = 804000",
                                         "[level]\nsides = wrap",
                                         "[level]\nmaterials = a\n[sensors]\na = 806040",
                                         "[platform p]\nrect = 1,1,9,9\nto = 5,5, 6,6",
                                         "[platform p]\nrect = 1,1,9,9\nloop = ON",
                                         "[item i]\nrect = 1,1,9,9\ngrants = air_jumps=1",
                                         "[link l]\nrect = 1,1,9,9\nto = 50,50"};
    for (int32_t i = 0; i < COUNT(old); i++)
        assert_int_equal(rules_of(old[i], HEADER), 1);
    for (int32_t i = 0; i < COUNT(recent); i++) {
        assert_int_equal(rules_of(recent[i], HEADER), 2);
        assert_int_equal(rules_of(recent[i], HEADER "rules 1"), 1);
    }
    assert_int_equal(rules_of("", HEADER "rules 2"), 2);
    assert_int_equal(rules_of("", HEADER "rules 1\nset actor.rules=2"), 1);
}

static void under_rules_1_everything_new_is_inert(void **state)
{
    mc_play play;
    mc_level *level = played(EVERYTHING, HEADER "rules 1\n30 LX\n400 RU\n", &play), *copy;
    assert_int_equal(play.actor.x, 394);
    assert_int_equal(play.actor.y, 120);
    assert_true(mc_play_has_item(&play, 0));
    assert_ok(mc_level_copy(level, NULL, &copy));
    assert_int_equal(mc_controller_tuning(mc_play_controller(&play, copy))->air_jumps, 0);
    assert_int_equal(mc_level_object_count(level, MC_OBJECT_LINK), 0);
    assert_int_equal(mc_level_object(level, MC_OBJECT_PLATFORM, 0)->to.y, 50);
    assert_null(mc_world_layer(mc_level_world(level), MC_ONE_WAY));
    mc_level_destroy(copy);
    mc_level_destroy(level);
}

static void a_replay_dashes_with_x_and_sets_a_speed(void **state)
{
    mc_play play;
    mc_level_destroy(played(EVERYTHING, HEADER "11 x\n", &play));
    assert_int_equal(play.actor.x, 20 + 40);
    mc_level_destroy(
        played("[level]\nspawn = 20, 120", HEADER "SPEED 7, -3 # a leap\n1 R\n", &play));
    assert_int_equal(play.actor.x, 27);
    assert_int_equal(play.actor.y, 117);
}

static void a_replay_is_saved_with_the_rules_that_it_names(void **state)
{
    static const char *const texts[] = {HEADER "speed 6,-0.5\n2 RX\n", HEADER "rules 1\n",
                                        HEADER "rules 2\n"};
    mc_replay *replay;
    for (int32_t i = 0; i < COUNT(texts); i++) {
        assert_ok(mc_replay_parse(texts[i], strlen(texts[i]), NULL, NULL, &replay, NULL));
        assert_int_equal(mc_replay_follows_level(replay), i == 0);
        assert_ok(mc_replay_save(replay, NULL, 0, "a.replay", NULL));
        assert_string_equal(text_of("a.replay"), texts[i]);
        mc_replay_destroy(replay);
    }
    /* A program that knows only rules 1 never sets them. */
    assert_ok(mc_replay_create(NULL, &replay));
    assert_ok(mc_replay_save(replay, NULL, 0, "a.replay", NULL));
    assert_string_equal(text_of("a.replay"), texts[1]);
    mc_replay_destroy(replay);
}

static uint32_t ground_at(const mc_level *level, int32_t x, int32_t y)
{
    mc_play play;
    mc_events events;
    mc_play_start(&play, level);
    mc_play_place(&play, level, x, y);
    mc_play_tick(&play, level, (mc_input){0}, &events);
    return events.ground_categories;
}

static void ice_belts_and_materials_are_solid_and_are_dug_with_the_terrain(void **state)
{
    const uint32_t coatings[] = {MC_ICE, MC_SENSOR(0), MC_BELT_LEFT};
    mc_play play;
    mc_level *level = played(COLOURS, HEADER, &play);
    mc_world *world = mc_level_edit_world(level);
    assert_int_equal(ground_at(level, 68, 40), MC_ONE_WAY);
    for (int32_t i = 0; i < COUNT(coatings); i++) {
        int32_t x = 120 + 40 * i;
        assert_int_equal(ground_at(level, x, 120), MC_SOLID | coatings[i]);
        int64_t before = mc_mask_count(mc_world_layer(world, MC_SOLID));
        int64_t dug = mc_world_dig(world, x, 124, 3, NULL);
        assert_int_equal(dug, before - mc_mask_count(mc_world_layer(world, MC_SOLID)));
        assert_int_equal(mc_mask_count(mc_world_layer(world, coatings[i])), (int64_t)40 * 8 - dug);
    }
    mc_level_destroy(level);
}

static void seen_from_above_they_are_floor(void **state)
{
    mc_play play;
    mc_level *level =
        played(COLOURS "[actor]\nstyle = topdown\nwidth = 4\nheight = 4", HEADER, &play);
    assert_int_equal(ground_at(level, 120, 126), MC_ICE);
    assert_int_equal(ground_at(level, 160, 126), MC_SENSOR(0));
    mc_level_destroy(level);
}

static void a_part_that_cannot_work_is_explained(void **state)
{
#define GRANT(name) "[item " name "]\nrect = 1,1,1,1\ngrants = dashes=2\n"
    static const char *const cases[][2] = {
        {"[level]\nmaterials = tar", "materials has 'tar', but [sensors] does not"},
        {"[link a]\nrect = 1,1,9,9", "[link a] needs to = X, Y"},
        {"[link a]\nto = 1,1", "[link a] needs rect"},
        {GRANT("a") GRANT("b") GRANT("c") GRANT("d") GRANT("e") GRANT("f") GRANT("g"),
         "with [item g], more than the limit of 6 items"}};
    mc_level *level;
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_settings *settings = settings_of(cases[i][0]);
        mc_error error;
        assert_int_not_equal(create(settings, NULL, &level, &error), MC_OK);
        assert_contains(error.message, cases[i][1]);
        mc_settings_destroy(settings);
    }
    mc_play play;
    level = played("[link a]\nrect = 1,1,9,9\nto = 50,130", HEADER, &play);
    assert_non_null(finding_of(level, "link-buried"));
    mc_level_destroy(level);
}

static void a_path_has_up_to_64_points_of_any_size(void **state)
{
    char text[2048] = "";
    mc_settings *settings = settings_of("");
    for (int32_t points = 1, used = 0; points <= MC_MAX_POINTS + 1; points++) {
        used +=
            snprintf(text + used, sizeof text - (size_t)used, "%s-65536, 131072", used ? ", " : "");
        bool fits = points <= MC_MAX_POINTS;
        assert_int_equal(mc_settings_set(settings, "platform p", "to", text, NULL),
                         fits ? MC_OK : MC_ERROR_ARGUMENT);
        assert_int_equal(strcmp(mc_settings_at(settings, 0)->value, text) == 0, fits);
    }
    mc_settings_destroy(settings);
}

static void a_snapshot_keeps_every_mode(void **state)
{
    mc_play play, restored;
    mc_level *level = played(EVERYTHING, HEADER, &play);
    uint64_t seed = 1;
    uint32_t modes = 0, buttons = 0;
    for (int32_t tick = 0; tick < 30000; tick++) {
        if (random_between(&seed, 0, 5) == 0)
            buttons ^= 1U << random_between(&seed, 0, 5);
        if (tick % 97 == 0)
            mc_actor_impulse(&play.actor, mc_play_controller(&play, level), 0,
                             random_between(&seed, -MC_ONE, MC_ONE));
        if (mc_play_over(&play))
            mc_play_start(&play, level);
        mc_play_tick(&play, level, (mc_input){.buttons = buttons}, NULL);
        modes |= 1U << play.actor.mode;
        uint8_t bytes[256];
        size_t size;
        assert_ok(mc_snapshot_encode(&play, level, bytes, sizeof bytes, &size));
        assert_ok(mc_snapshot_decode(&restored, level, bytes, size, NULL));
        assert_memory_equal(&restored.actor, &play.actor, sizeof play.actor);
    }
    for (int32_t mode = MC_MODE_CLIMB; mc_mode_name(mode); mode++)
        assert_true(modes >> mode & 1);
    mc_level_destroy(level);
}

static void a_snapshot_is_refused_by_a_level_with_other_paths_or_links(void **state)
{
    static const char *const others[] = {EVERYTHING "loop = no", EVERYTHING "to = 161, 50, 160, 20",
                                         EVERYTHING "[link pipe]\non = up"};
    mc_play play;
    mc_level *level = played(EVERYTHING, HEADER, &play);
    uint8_t bytes[256];
    size_t size;
    assert_ok(mc_snapshot_encode(&play, level, bytes, sizeof bytes, &size));
    mc_level_destroy(level);
    for (int32_t i = 0; i < COUNT(others); i++) {
        level = played(others[i], HEADER, &play);
        assert_int_equal(mc_snapshot_decode(&play, level, bytes, size, NULL), MC_ERROR_FORMAT);
        mc_level_destroy(level);
    }
}

static mc_status attempt_to_build_copy_and_retune(const mc_allocator *allocator)
{
    mc_settings *settings = settings_of(EVERYTHING);
    mc_level *level, *copy = NULL;
    mc_abilities abilities;
    mc_abilities_init(&abilities, sizeof abilities);
    mc_status status = create(settings, allocator, &level, NULL);
    if (status == MC_OK)
        status = mc_level_copy(level, allocator, &copy);
    if (status == MC_OK) {
        status = mc_level_set_abilities(copy, &abilities, NULL);
        mc_controller_abilities(mc_level_controller(copy), &abilities);
        assert_int_equal(abilities.dash_distance, status == MC_OK ? 0 : 40);
    }
    mc_level_destroy(copy);
    mc_level_destroy(level);
    mc_settings_destroy(settings);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    assert_survives_any_allocation_failure(attempt_to_build_copy_and_retune);
}

static void an_ability_that_is_turned_off_stays_off_beside_its_colour(void **state)
{
    mc_settings *settings = settings_of(COLOURS "[actor]\nswimming = no\n");
    mc_abilities abilities;
    mc_abilities_init(&abilities, sizeof abilities);
    mc_settings_abilities(settings, &abilities);
    assert_true(abilities.ladders && !abilities.swimming);
    mc_settings_destroy(settings);
}

static void a_level_of_water_or_of_belts_needs_no_floor(void **state)
{
    static const uint32_t colours[] = {0x4060ffffU, 0x804000ffU};
    for (int32_t i = 0; i < COUNT(colours); i++) {
        picture image = picture_create(100, 100, WHITE);
        picture_fill(&image, 0, 60, 100, 40, colours[i]);
        mc_settings *settings = settings_of(COLOURS "spawn = 50, 60\n");
        mc_level *level;
        assert_ok(mc_level_create(&image.pixels, settings, NULL, &level, NULL));
        assert_null(finding_of(level, "no-floor"));
        mc_level_destroy(level);
        mc_settings_destroy(settings);
        free(image.rgba);
    }
}

static void a_name_of_release_1_0_may_read_as_a_later_key(void **state)
{
    mc_settings *settings = settings_of("[item a.grants=b]\nrect = 1, 1, 1, 1\n");
    char text[32];
    assert_ok(mc_settings_assign(settings, "item a.grants=b.rect=2,2,2,2", NULL));
    assert_ok(mc_settings_get(settings, "item a.grants=b", "rect", text, sizeof text));
    assert_string_equal(text, "2, 2, 2, 2");
    assert_ok(mc_settings_assign(settings, "item a=b.grants=dashes=2", NULL));
    assert_ok(mc_settings_get(settings, "item a=b", "grants", text, sizeof text));
    assert_string_equal(text, "dashes=2");
    mc_settings_destroy(settings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(asking_or_using_anything_new_brings_rules_2),
        cmocka_unit_test(under_rules_1_everything_new_is_inert),
        cmocka_unit_test(a_replay_dashes_with_x_and_sets_a_speed),
        folder_test(a_replay_is_saved_with_the_rules_that_it_names),
        cmocka_unit_test(ice_belts_and_materials_are_solid_and_are_dug_with_the_terrain),
        cmocka_unit_test(seen_from_above_they_are_floor),
        cmocka_unit_test(a_part_that_cannot_work_is_explained),
        cmocka_unit_test(a_path_has_up_to_64_points_of_any_size),
        cmocka_unit_test(a_snapshot_keeps_every_mode),
        cmocka_unit_test(a_snapshot_is_refused_by_a_level_with_other_paths_or_links),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(an_ability_that_is_turned_off_stays_off_beside_its_colour),
        cmocka_unit_test(a_level_of_water_or_of_belts_needs_no_floor),
        cmocka_unit_test(a_name_of_release_1_0_may_read_as_a_later_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
