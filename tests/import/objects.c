/* The spawn, goals, items, doors and platforms, and their names. */
#include "import/rig.h"

#define THING(id, attributes, properties)                                                          \
    "<object id='" id "' x='" id "0' y='70' width='10' height='20' " attributes                    \
    ">" PROPERTIES(properties) "</object>"
#define KEYS                                                                                       \
    THING("1", "type='key' name='red'", "")                                                        \
    THING("2", "type='key' name='blue'", "")                                                       \
    THING("3", "type='key' name='odd'", PROPERTY("type", "Gold"))
#define LIFT(properties) THING("5", "type='lift'", properties)
#define RAIL(points)                                                                               \
    "<object id='9' name='rail' x='55' y='80'><polyline points='" points "'/></object>"

static void the_spawn_is_the_middle_of_its_bottom_edge_unless_one_is_given(void **state)
{
    import_text(*state, ROOM(THING("4", "name='player'", "")), "");
    assert_setting(*state, "level", "spawn", "45, 90");
    import_text(*state, ROOM(THING("4", "name='player'", "")), "[level]\nspawn = 100, 90");
    assert_setting(*state, "level", "spawn", "100, 90");
}

static void of_several_spawns_the_first_is_used_with_a_warning(void **state)
{
    rig *r = *state;
    import_text(r, ROOM(THING("4", "name='player'", "") THING("8", "name='player'", "")), "");
    assert_setting(r, "level", "spawn", "45, 90");
    assert_string_equal(mc_level_finding(r->level, 0)->code, "extra-spawn");
}

static void an_object_is_the_box_around_its_shape_and_a_point_can_be_touched(void **state)
{
    import_text(*state,
                ROOM("<object name='exit' x='50' y='50' width='20' height='10' rotation='90'/>"
                     "<object name='gem' x='9' y='9'><polygon points='0,0 8,-4 2,6'/></object>"
                     "<object name='coin' x='30' y='90'><point/></object>"),
                "");
    assert_setting(*state, "goal exit", "rect", "40, 50, 10, 20");
    assert_setting(*state, "item gem", "rect", "9, 5, 8, 10");
    assert_setting(*state, "item coin", "rect", "29, 89, 2, 2");
}

static void each_cell_is_an_item_but_cells_of_a_goal_merge(void **state)
{
    import_text(*state,
                TMX(SHEET("") FLOOR LAYER("Coins", "1,1,0,0, 0,0,0,0, 0,0,0,0")
                        LAYER("Exit", "0,0,1,2, 0,0,2,1, 0,0,0,0")),
                "");
    assert_names(*state, MC_OBJECT_ITEM, "item-1,item-2");
    assert_setting(*state, "item item-2", "rect", "2, 0, 2, 2");
    assert_names(*state, MC_OBJECT_GOAL, "goal");
    assert_setting(*state, "goal goal", "rect", "4, 0, 4, 4");
}

static void objects_keep_their_names_and_namesakes_get_their_ids(void **state)
{
    import_text(*state,
                ROOM(THING("1", "type='coin' name='Lucky one'", "") THING("7", "type='coin'", "")
                         THING("9", "type='Coin'", "") THING("4", "type='gem'", "")),
                "");
    assert_names(*state, MC_OBJECT_ITEM, "Lucky one,coin-7,Coin-9,gem");
    import_text(*state,
                ROOM(THING("7", "type='coin'", "") THING("9", "type='coin'", "")
                         THING("4", "type='coin' name='coin-7'", "")),
                "");
    assert_names(*state, MC_OBJECT_ITEM, "coin-1,coin-9,coin-7");
}

static void any_name_gives_an_item_that_a_level_file_can_hold(void **state)
{
    rig *r = *state;
    char long_name[301] = "";
    for (size_t i = 0; i < 300; i += 2)
        memcpy(long_name + i, "\xc3\xa4", 3);
    const char *const names[] = {
        "a,b",           "[a]",        "a]b",       "a ;b",   "#a",       "a=b.rect",
        "a&#10;b",       "a  b",       "a&#9;b",    "&#160;", "&#x200b;", "&#x3000;a",
        "&quot;a&quot;", "a&#x2028;b", "&#xfeff;a", long_name};
    for (int32_t i = 0; i < COUNT(names); i++) {
        char map[2048];
        (void)snprintf(map, sizeof map,
                       ROOM(THING("1", "type='key' name='%s'", "")
                                THING("2", "type='key' name='a b'", "")
                                    THING("5", "type='door'", REFERENCE("a", "1"))),
                       names[i]);
        import_text(r, map, "");
        assert_int_equal(mc_level_object_count(r->level, MC_OBJECT_ITEM), 2);
        assert_ok(mc_settings_save(mc_level_settings(r->level), "saved.ini", 0, NULL));
        mc_settings *saved;
        mc_level *again;
        assert_ok(mc_settings_create(NULL, &saved));
        assert_ok(mc_settings_load(saved, "saved.ini", NULL));
        assert_ok(mc_level_from_world(mc_level_world(r->level), saved, NULL, &again, NULL));
        assert_string_equal(mc_level_object(again, MC_OBJECT_ITEM, 0)->name,
                            mc_level_object(r->level, MC_OBJECT_ITEM, 0)->name);
        mc_level_destroy(again);
        mc_settings_destroy(saved);
    }
}

static void a_door_opens_on_the_items_that_it_names_or_that_are_linked_with_it(void **state)
{
    static const char *const cases[][2] = {
        {ROOM(KEYS THING("5", "type='door'", REFERENCE("any", "2"))), "blue"},
        {ROOM(KEYS THING("5", "type='door'", PROPERTY("opens_on", "BLUE, red"))), "red, blue"},
        {ROOM(KEYS THING("5", "type='door'", PROPERTY("lockedWith", "gold"))), "odd"},
        {ROOM(THING("5", "type='door'", PROPERTY("key", "red"))
                  KEYS THING("6", "type='lever'", REFERENCE("target", "5"))),
         "red, lever"}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        import_text(*state, cases[i][0], "");
        assert_setting(*state, "door door", "opens_on", cases[i][1]);
        assert_setting(*state, "door door", "rect", "50, 70, 10, 20");
    }
}

static void a_door_without_keys_is_open_unless_a_level_file_gives_it_some(void **state)
{
    const char *map = ROOM(KEYS THING("5", "type='door'", PROPERTY("key", "green")));
    import_text(*state, map, "");
    assert_names(*state, MC_OBJECT_DOOR, "");
    assert_heard(*state, "remark door door, at 50,70, has no item for a key, and is taken as open");
    import_text(*state, map, "[door door]\nopens_on = red");
    assert_names(*state, MC_OBJECT_DOOR, "door");
}

static void opens_on_must_name_an_item(void **state)
{
    rig *r = *state;
    write_text("map.tmx", ROOM(KEYS THING("5", "type='door'", PROPERTY("opens_on", "green"))));
    assert_int_equal(try_import(r, "map.tmx", ""), MC_ERROR_ARGUMENT);
    assert_contains(r->error.message, "map.tmx: door door opens on 'green'");
}

static void a_key_or_a_path_that_is_overridden_does_not_count(void **state)
{
    write_text("a.tx", "<template><object>" PROPERTIES(
                           PROPERTY("key", "red") PROPERTY("path", "rail")) "</object></template>");
    import_text(*state,
                ROOM(KEYS RAIL("0,0 40,0")
                         THING("4", "template='a.tx' type='door'", PROPERTY("key", "blue"))
                             THING("5", "template='a.tx' type='lift'", PROPERTY("path", ""))),
                "");
    assert_setting(*state, "door door", "opens_on", "blue");
    assert_heard(*state, "remark platform lift, at 50,70, has no path, and stays where it is");
}

static void a_platform_follows_a_line_from_its_nearer_end_or_goes_to_an_object(void **state)
{
    static const char *const cases[][2] = {
        {ROOM(LIFT(REFERENCE("any", "9")) RAIL("0,0 40,-30")), "90, 40"},
        {ROOM(LIFT(PROPERTY("line", "Rail")) RAIL("40,-30 0,0")), "90, 40"},
        {ROOM(LIFT(PROPERTY("to", "stop")) "<object name='stop' x='55' y='30'><point/></object>"),
         "50, 20"},
        {ROOM(KEYS LIFT(REFERENCE("rail", "9") REFERENCE("trigger", "1")) RAIL("0,0 40,0")),
         "90, 70"},
        {ROOM(KEYS LIFT(REFERENCE("to", "2") REFERENCE("trigger", "1"))), "20, 70"}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        import_text(*state, cases[i][0], "");
        assert_setting(*state, "platform lift", "to", cases[i][1]);
    }
}

static void a_platform_takes_its_keys_from_properties_under_the_level_file(void **state)
{
    const char *map = ROOM(PROPERTIES(PROPERTY("speed", "1.5")) RAIL("0,0 40,0")
                               LIFT(REFERENCE("path", "9") PROPERTY("OneWay", "true")));
    import_text(*state, map, "");
    assert_setting(*state, "platform lift", "speed", "1.5");
    assert_setting(*state, "platform lift", "one_way", "yes");
    import_text(*state, map, "[platform LIFT]\nspeed = 2");
    assert_setting(*state, "platform lift", "speed", "2");
    assert_setting(*state, "platform lift", "to", "90, 70");
}

static void a_speed_that_cannot_be_used_is_only_a_remark(void **state)
{
    rig *r = *state;
    import_text(r, ROOM(LIFT(PROPERTY("speed", "fast"))), "");
    assert_contains(r->heard, "platform lift, at 50,70, has a property that is not used");
}

static void a_template_brings_its_own_tileset_and_may_be_json(void **state)
{
    write_text("parts/set.tsx", "<tileset tilewidth='6' tileheight='8' tilecount='2'>"
                                "<image source='a.png'/><tile id='1' type='gem'/></tileset>");
    write_text("parts/gem.tj", "{'type':'template','tileset':{'firstgid':3,'source':'set.tsx'},"
                               "'object':{'gid':4}}");
    import_text(*state,
                ROOM("<object id='1' template='parts/gem.tj' x='20' y='90'/>"
                     "<object id='2' template='parts/gem.tj' x='40' y='90' width='12'/>"),
                "");
    assert_setting(*state, "item gem-1", "rect", "20, 82, 6, 8");
    assert_setting(*state, "item gem-2", "rect", "40, 82, 12, 8");
    assert_heard(*state, "file parts/gem.tj");
}

static void objects_that_are_parked_outside_the_map_do_not_stop_it_loading(void **state)
{
    import_text(*state, ROOM("<object name='coin' x='-400' y='900' width='4' height='4'/>"), "");
    assert_names(*state, MC_OBJECT_ITEM, "coin");
}

static void a_platform_takes_every_leg_of_a_line_and_goes_round_a_polygon(void **state)
{
    import_text(*state, ROOM(LIFT(REFERENCE("path", "9")) RAIL("40,-30 40,0 0,0")), "");
    assert_setting(*state, "platform lift", "to", "90, 70, 90, 40");
    assert_setting(*state, "platform lift", "loop", "no");
    import_text(*state,
                ROOM(LIFT(REFERENCE("path", "9")) "<object id='9' x='55' y='80'>"
                                                  "<polygon points='40,-30 0,0 40,0'/></object>"),
                "");
    assert_setting(*state, "platform lift", "to", "90, 70, 90, 40");
    assert_setting(*state, "platform lift", "loop", "yes");
}

static void a_link_leads_to_what_it_refers_to_or_is_left_out(void **state)
{
    import_text(*state,
                ROOM(THING("2", "type='portal' name='a'", REFERENCE("other", "8"))
                         THING("8", "type='portal' name='b'",
                               PROPERTY("destination", "a") PROPERTY("on", "up"))
                             THING("5", "type='warp' name='c'", "")),
                "");
    assert_names(*state, MC_OBJECT_LINK, "a,b");
    assert_setting(*state, "link a", "to", "85, 90");
    assert_setting(*state, "link a", "on", "touch");
    assert_setting(*state, "link b", "to", "25, 90");
    assert_setting(*state, "link b", "on", "up");
    assert_contains(((rig *)*state)->heard, "link c, at 50,70, leads nowhere");
}

static void an_item_grants_what_its_property_says(void **state)
{
    import_text(*state, ROOM(THING("2", "type='pickup'", PROPERTY("grants", "air_jumps=1"))), "");
    assert_setting(*state, "item pickup", "grants", "air_jumps=1");
}

static void ladders_water_ice_and_belts_turn_on_their_keys(void **state)
{
    static const struct {
        const char *map, *key;
        uint32_t category;
        bool solid;
    } cases[] = {{ROOM(THING("2", "type='Ladder'", "")), "ladders", MC_LADDER, false},
                 {ROOM(THING("2", "type='water'", "")), "swimming", MC_WATER, false},
                 {ROOM(THING("2", "type='ice'", "")), "ice", MC_ICE, true},
                 {ROOM(THING("2", "type='belt_left'", "")), "belts", MC_BELT_LEFT, true},
                 {ROOM(THING("2", "type='ConveyorRight'", "")), "belts", MC_BELT_RIGHT, true}};
    rig *r = *state;
    for (int32_t i = 0; i < COUNT(cases); i++) {
        import_text(r, cases[i].map, "");
        assert_setting(r, "actor", cases[i].key, "yes");
        assert_int_equal(mc_mask_count(mc_world_layer(mc_level_world(r->level), cases[i].category)),
                         200);
        assert_int_equal(mc_mask_get(terrain_of(r), 25, 75), cases[i].solid);
        import_text(r, cases[i].map, "solid = layer:Ground\n[actor]\nstyle = topdown");
        assert_false(mc_mask_get(terrain_of(r), 25, 75));
    }
    import_text(r, cases[0].map, "[actor]\nladders = no");
    assert_setting(r, "actor", "ladders", "no");
}

static void a_spawn_that_is_sunk_a_little_is_lifted_out(void **state)
{
    import_text(*state, ROOM("<object name='player' x='40' y='73' width='10' height='20'/>"), "");
    assert_setting(*state, "level", "spawn", "45, 90");
    import_text(*state, ROOM("<object name='player' x='40' y='92' width='10' height='6'/>"), "");
    assert_setting(*state, "level", "spawn", "45, 98");
}

static void a_path_is_not_terrain_for_being_named_like_it(void **state)
{
#define ICY_LINE "<object id='9' name='ice_1' x='55' y='40'><polyline points='0,0 40,0'/></object>"
    rig *r = *state;
    import_text(r, ROOM(ICY_LINE), "");
    assert_true(mc_mask_get(terrain_of(r), 60, 40));
    import_text(r, ROOM(ICY_LINE LIFT(PROPERTY("line", "ice_1"))), "");
    assert_false(mc_mask_get(terrain_of(r), 60, 40));
    import_text(r, ROOM(ICY_LINE LIFT(REFERENCE("path", "9"))), "");
    assert_false(mc_mask_get(terrain_of(r), 60, 40));
}

static void an_imported_level_has_rules_2_unless_it_asks_for_1(void **state)
{
    rig *r = *state;
    import_text(r, ROOM(""), "");
    assert_int_equal(mc_controller_tuning(mc_level_controller(r->level))->rules, 2);
    import_text(r, ROOM(""), "[actor]\nrules = 1");
    assert_int_equal(mc_controller_tuning(mc_level_controller(r->level))->rules, 1);
}

static void a_platform_in_the_middle_of_a_line_covers_all_of_it(void **state)
{
    import_text(*state, ROOM(LIFT(REFERENCE("path", "9")) RAIL("-30,0 40,0")), "");
    assert_setting(*state, "platform lift", "to", "90, 70, 20, 70");
    assert_setting(*state, "platform lift", "loop", "yes");
}

static void a_platform_does_not_travel_to_its_switch_or_to_a_missing_object(void **state)
{
    rig *r = *state;
    import_text(r, ROOM(KEYS LIFT(REFERENCE("trigger", "1"))), "");
    assert_contains(r->heard, "has no path");
    import_text(r, ROOM(KEYS LIFT(PROPERTY("to", "typo"))), "");
    assert_contains(r->heard, "there is no object 'typo'");
}

static void a_path_has_no_role_from_its_layer_or_from_a_selector(void **state)
{
    import_text(*state, ROOM(LIFT(REFERENCE("rail", "9")) RAIL("0,0 40,0")), "solid = layer:*");
    assert_false(mc_mask_get(terrain_of(*state), 80, 80));
}

static void a_link_takes_a_line_from_either_end(void **state)
{
#define PIPE THING("5", "type='link'", REFERENCE("to", "9"))
    import_text(*state, ROOM(PIPE RAIL("0,0 40,-30")), "");
    assert_setting(*state, "link link", "to", "95, 60");
    import_text(*state, ROOM(PIPE RAIL("40,-30 0,0")), "");
    assert_setting(*state, "link link", "to", "95, 60");
}

static void a_door_that_refers_to_no_item_says_so(void **state)
{
    rig *r = *state;
    import_text(
        r, ROOM(KEYS THING("4", "type='door'", REFERENCE("key", "1") REFERENCE("card", "77"))), "");
    assert_contains(r->heard, "does without its 'card'");
    write_text("map.tmx", ROOM(KEYS THING("4", "type='door'", REFERENCE("opens_on", "77"))));
    assert_int_equal(try_import(r, "map.tmx", ""), MC_ERROR_ARGUMENT);
    assert_contains(r->error.message, "which is no item");
}

static void cells_of_doors_merge_only_with_the_same_keys(void **state)
{
#define DOOR_TILE(id, key)                                                                         \
    "<tile id='" id "' type='door'>" PROPERTIES(PROPERTY("opens_on", key)) "</tile>"
    import_text(*state,
                TMX(SHEET(DOOR_TILE("1", "red") DOOR_TILE("2", "red") DOOR_TILE("3", "blue"))
                        FLOOR LAYER("Things", "0,2,4,0, 0,3,4,0, 0,0,0,0") OBJECTS("Others", KEYS)),
                "");
    assert_names(*state, MC_OBJECT_DOOR, "door-1,door-2");
    assert_setting(*state, "door door-1", "opens_on", "red");
    assert_setting(*state, "door door-2", "opens_on", "blue");
}

static void a_layer_of_platforms_is_left_to_tiles_that_say_what_is_solid(void **state)
{
    const char *map = TMX(SHEET("<tile id='0'>" PROPERTIES(PROPERTY("collides", "true")) "</tile>")
                              LAYER("Platforms", "0,1,0,2, 0,1,0,0, 1,1,1,1"));
    import_text(*state, map, "");
    assert_art(*state, 2, ".#..|.#..|####");
    import_text(*state, map, "solid = property:collides");
    assert_art(*state, 2, ".#..|.#..|####");
}

static void an_item_grants_all_of_a_list(void **state)
{
    import_text(
        *state,
        LDTK("'levels':[" LEVEL(
            "A", "",
            INT_GRID("0,0,1,1") ",{'__identifier':'Things','__type':'Entities','__gridSize':2,'"
                                "entityInstances':[{'__identifier':'Item','px':[0,0],'width':2,'"
                                "height':2,'__pivot':[0,0],'fieldInstances':[{'__identifier':'"
                                "grants','__value':['air_jumps=2','dashes=3']}]}]}") "]"),
        "");
    char grants[64];
    assert_ok(mc_settings_get(mc_level_settings(((rig *)*state)->level), "item Item", "grants",
                              grants, sizeof grants));
    assert_contains(grants, "air_jumps=2");
    assert_contains(grants, "dashes=3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_spawn_is_the_middle_of_its_bottom_edge_unless_one_is_given),
        rig_test(of_several_spawns_the_first_is_used_with_a_warning),
        rig_test(an_object_is_the_box_around_its_shape_and_a_point_can_be_touched),
        rig_test(each_cell_is_an_item_but_cells_of_a_goal_merge),
        rig_test(objects_keep_their_names_and_namesakes_get_their_ids),
        rig_test(any_name_gives_an_item_that_a_level_file_can_hold),
        rig_test(a_door_opens_on_the_items_that_it_names_or_that_are_linked_with_it),
        rig_test(a_door_without_keys_is_open_unless_a_level_file_gives_it_some),
        rig_test(opens_on_must_name_an_item),
        rig_test(a_key_or_a_path_that_is_overridden_does_not_count),
        rig_test(a_platform_follows_a_line_from_its_nearer_end_or_goes_to_an_object),
        rig_test(a_platform_takes_its_keys_from_properties_under_the_level_file),
        rig_test(a_speed_that_cannot_be_used_is_only_a_remark),
        rig_test(a_platform_takes_every_leg_of_a_line_and_goes_round_a_polygon),
        rig_test(a_link_leads_to_what_it_refers_to_or_is_left_out),
        rig_test(an_item_grants_what_its_property_says),
        rig_test(ladders_water_ice_and_belts_turn_on_their_keys),
        rig_test(a_spawn_that_is_sunk_a_little_is_lifted_out),
        rig_test(a_path_is_not_terrain_for_being_named_like_it),
        rig_test(an_imported_level_has_rules_2_unless_it_asks_for_1),
        rig_test(a_platform_in_the_middle_of_a_line_covers_all_of_it),
        rig_test(a_platform_does_not_travel_to_its_switch_or_to_a_missing_object),
        rig_test(a_path_has_no_role_from_its_layer_or_from_a_selector),
        rig_test(a_link_takes_a_line_from_either_end),
        rig_test(a_door_that_refers_to_no_item_says_so),
        rig_test(cells_of_doors_merge_only_with_the_same_keys),
        rig_test(a_layer_of_platforms_is_left_to_tiles_that_say_what_is_solid),
        rig_test(an_item_grants_all_of_a_list),
        rig_test(a_template_brings_its_own_tileset_and_may_be_json),
        rig_test(objects_that_are_parked_outside_the_map_do_not_stop_it_loading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
