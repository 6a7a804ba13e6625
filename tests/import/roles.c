/* Selectors, which of them wins, and the usual names. */
#include "import/rig.h"

#define ROW(name, cells) "<layer name='" name "' width='4' height='1'>" DATA(cells) "</layer>"
#define STRIP(body) TMX_SIZED("width='4' height='1' tilewidth='2' tileheight='2'", body)
#define BOX(x, attributes, body)                                                                   \
    "<object x='" x "' width='2' height='2' " attributes ">" body "</object>"

typedef struct choice {
    const char *keys, *art;
} choice;

static void assert_choices(rig *r, const char *map, const choice *choices, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        import_text(r, map, choices[i].keys);
        assert_art(r, 2, choices[i].art);
    }
}

static void each_kind_of_selector_picks_tiles(void **state)
{
    static const choice choices[] = {
        {"solid = layer:a", "####"},         {"solid = LAYER : outer", "####"},
        {"solid = class:grouped", "####"},   {"solid = class:layered", "####"},
        {"solid = class:natural", "###."},   {"solid = class:SLATE", "#..."},
        {"solid = tileset:other", "...#"},   {"solid = tile:0", "#..#"},
        {"solid = tile:1-2", ".##."},        {"solid = tile:0 & tileset:sheet, tile:2", "#.#."},
        {"solid = tile:shaped", "..#."},     {"solid = property:hard", ".#.."},
        {"solid = property:hard=0", "#..."}, {"solid = property : hard = V*y", ".#.."},
    };
    assert_choices(
        *state,
        STRIP(SHEET_WITH(
            "tilewidth='2' tileheight='2' class='natural'",
            "<tile id='0' class='slate'>" PROPERTIES(PROPERTY(
                "hard",
                "0")) "</tile>"
                      "<tile id='1'>" PROPERTIES(
                          "<property name='hard'>very</property>") "</tile>"
                                                                   "<tile id='2'><objectgroup>" BOX(
                                                                       "0", "",
                                                                       "") "</objectgroup></"
                                                                           "tile>") "<tileset "
                                                                                    "firstgid='"
                                                                                    "9' "
                                                                                    "name='"
                                                                                    "other' "
                                                                                    "tilewidth="
                                                                                    "'2' "
                                                                                    "tileheight"
                                                                                    "='2' "
                                                                                    "tilecount="
                                                                                    "'1'>"
                                                                                    "<image "
                                                                                    "source='a."
                                                                                    "png'/></"
                                                                                    "tileset><"
                                                                                    "group "
                                                                                    "name='"
                                                                                    "Outer' "
                                                                                    "class='"
                                                                                    "grouped'>"
                                                                                    "<layer "
                                                                                    "name='A' "
                                                                                    "class='"
                                                                                    "layered' "
                                                                                    "width='4' "
                                                                                    "height='1'"
                                                                                    ">" DATA(
                                                                                        "1,2,3,"
                                                                                        "9") "<"
                                                                                             "/"
                                                                                             "l"
                                                                                             "a"
                                                                                             "y"
                                                                                             "e"
                                                                                             "r"
                                                                                             ">"
                                                                                             "<"
                                                                                             "/"
                                                                                             "g"
                                                                                             "r"
                                                                                             "o"
                                                                                             "u"
                                                                                             "p"
                                                                                             ">"),
        choices, COUNT(choices));
}

static void a_star_is_any_text_and_a_hash_any_number(void **state)
{
    static const choice choices[] = {{"solid = name:step", "#..."},
                                     {"solid = name:step#", ".#.."},
                                     {"solid = name:st*", "###."},
                                     {"solid = name:*e*#", ".#.#"},
                                     {"solid = name:r&d 7e7", "...#"}};
    assert_choices(
        *state,
        STRIP(OBJECTS("a", BOX("0", "name='Step'", "") BOX("2", "name='step12'", "")
                               BOX("4", "name='step1b'", "") BOX("6", "name=' R&amp;D 7e7 '", ""))),
        choices, COUNT(choices));
}

static void ignore_wins_then_the_part_itself_then_its_layer_and_solid_last(void **state)
{
    static const choice choices[] = {
        {"solid = tile:0\none_way = layer:a", "----"},
        {"hazard = layer:a\none_way = tile:1", "x-xx"},
        {"solid = layer:a\nspring = tile:0\nsteel = tile:1", "^S##"},
        {"solid = layer:a\nhazard = tile:0-1\nignore = tile:1-2", "x..#"},
        {"solid = layer:a\none_way = layer:a & tile:3\nhazard = layer:b & tile:0", "###-"},
    };
    assert_choices(*state, STRIP(SHEET("") ROW("a", "1,2,3,4")), choices, COUNT(choices));
    import_text(*state, STRIP(SHEET("") ROW("a", "1,0,0,0") ROW("b", "0,2,2,0")),
                "solid = layer:a\nhazard = tile:1\nignore = layer:b");
    assert_art(*state, 2, "#...");
    assert_heard(*state, "ignore layer:b 2");
    assert_heard(*state, "hazard tile:1 0");
}

static void an_object_inherits_what_it_does_not_override(void **state)
{
    write_text("a.tx", "<template><object name='old' type='first' width='2' height='2'>" PROPERTIES(
                           PROPERTY("hot", "true")) "</object></template>");
    static const choice choices[] = {{"solid = class:first", "#..."},
                                     {"solid = class:second", ".##."},
                                     {"solid = name:old", "#..."},
                                     {"solid = property:hot", "#.#."},
                                     {"solid = property:deep", "###."}};
    assert_choices(
        *state,
        STRIP(
            SHEET("<tile id='0' type='second'>" PROPERTIES(PROPERTY("hot", "1")) "</tile>") OBJECTS(
                "a",
                PROPERTIES(PROPERTY(
                    "deep",
                    "true")) "<object template='a.tx'/>"
                             "<object template='a.tx' x='2' name='new' type='second'>" PROPERTIES(
                                 PROPERTY("hot", "false")) "</object>"
                                                           "<object gid='1' x='4' y='2'/>" BOX(
                                                               "6", "",
                                                               PROPERTIES(PROPERTY("deep", ""))))),
        choices, COUNT(choices));
}

static void a_property_that_is_a_class_is_blank_as_in_json(void **state)
{
    import_text(
        *state,
        STRIP(OBJECTS("Ground", BOX("0", "",
                                    PROPERTIES("<property name='deadly' type='class'>\n" PROPERTIES(
                                        PROPERTY("damage", "0")) "\n</property>")))),
        "");
    assert_art(*state, 2, "#...");
}

static void usual_names_are_known_however_they_are_spelled(void **state)
{
    static const char *const cases[][2] = {{"WALLS", "solid"},
                                           {"Obstacle 2", "solid"},
                                           {"Terrain Tiles", "solid"},
                                           {"one-way", "one_way"},
                                           {"JumpThrough", "one_way"},
                                           {"Platforms", "one_way"},
                                           {"kill_zone", "hazard"},
                                           {"isDeadly", "hazard"},
                                           {"Steel", "steel"},
                                           {"Jump pad", "spring"},
                                           {"mainPlayer", "spawn"},
                                           {"PLAYER_START", "spawn"},
                                           {"LevelExit", "goal"},
                                           {"CoinEntity", "item"},
                                           {"Switches", "item"},
                                           {"Locked door", "door"},
                                           {"MovingPlatform", "platform"},
                                           {"Wallpaper", NULL},
                                           {"Monkey", NULL},
                                           {"Rock", NULL},
                                           {"Entity", NULL},
                                           {"Keyes", NULL}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        rig *r = *state;
        char text[512];
        (void)snprintf(
            text, sizeof text,
            STRIP(SHEET("") ROW("Ground", "1,0,0,0") OBJECTS("a", BOX("4", "type='%s'", ""))),
            cases[i][0]);
        import_text(r, text, "");
        (void)snprintf(text, sizeof text, "%s class:%s 1\n", cases[i][1] ? cases[i][1] : "",
                       cases[i][0]);
        assert_int_equal(strstr(r->heard, text) != NULL, cases[i][1] != NULL);
    }
}

static void a_role_that_is_given_or_blank_takes_no_usual_names(void **state)
{
    static const choice choices[] = {{"", "#x-."},
                                     {"hazard =", "#.-."},
                                     {"hazard = layer:Decor", "#.-x"},
                                     {"solid = layer:Spikes, layer:Platforms", ".##."}};
    assert_choices(*state,
                   STRIP(SHEET("") ROW("Ground", "1,0,0,0") ROW("Spikes", "0,1,0,0")
                             ROW("Platforms", "0,0,1,0") ROW("Decor", "0,0,0,1")),
                   choices, COUNT(choices));
}

#define ART                                                                                        \
    SHEET("<tile id='1'><objectgroup>" BOX("0", "", "") "</objectgroup></tile>")                   \
    ROW("Ground", "1,0,0,0") ROW("Decor", "0,2,0,0")

static void beside_a_collision_layer_other_layers_and_shapes_are_art(void **state)
{
    import_text(*state, STRIP(ART), "");
    assert_art(*state, 2, "##..");
    import_text(*state, STRIP(ART ROW("Collisions", "0,0,0,1")), "");
    assert_art(*state, 2, "...#");
}

static void platforms_are_solid_where_nothing_else_is(void **state)
{
    import_text(*state, STRIP(SHEET("") ROW("Platforms", "1,1,0,0")), "");
    assert_art(*state, 2, "##..");
}

static void from_above_the_ground_is_floor(void **state)
{
    import_text(*state, STRIP(SHEET("") ROW("Ground", "1,1,1,1") ROW("Walls", "1,0,0,1")),
                "[actor]\nstyle = topdown");
    assert_art(*state, 2, "#..#");
}

static void the_likeliest_name_is_the_spawn(void **state)
{
    import_text(*state,
                ROOM("<object type='spawn' x='10' y='90'/><object name='Player' x='50' y='90'/>"
                     "<object type='start' x='90' y='90'/>"),
                "");
    assert_setting(*state, "level", "spawn", "50, 90");
}

static void where_nothing_is_solid_the_error_lists_what_the_file_has(void **state)
{
    rig *r = *state;
    write_text("map.tmx",
               STRIP(SHEET("") ROW("Rocks, big", "1,0,0,0") OBJECTS(
                   "Cast", BOX("0", "name='bat1' type='foe'", PROPERTIES(PROPERTY("hp", "2")))
                               BOX("2", "name='bat2'", ""))));
    assert_int_equal(try_import(r, "map.tmx", ""), MC_ERROR_ARGUMENT);
    assert_contains(r->error.message, "map.tmx: nothing is solid");
    assert_contains(
        r->error.message,
        "layer:Rocks* big, layer:Cast, class:foe, property:hp, tileset:sheet, name:bat#");
    assert_heard(r, "nothing solid ");
    import_file(r, "map.tmx", "solid = layer:Rocks* big, name:bat#");
    assert_art(r, 2, "##..");
}

static void a_mistake_in_a_selector_names_the_level_file_and_the_key(void **state)
{
    rig *r = *state;
    static const char *const mistakes[] = {
        "Ground",  "layers:a",  "layer:",  "tile:a",     "tile:5-2",
        "tile:0-", "tile:3--1", "tile:-1", "property:=1"};
    write_text("map.tmx", TMX(SHEET("") FLOOR));
    for (int32_t i = 0; i < COUNT(mistakes); i++) {
        char keys[64];
        (void)snprintf(keys, sizeof keys, "hazard = layer:a, %s", mistakes[i]);
        assert_int_equal(try_import(r, "map.tmx", keys), MC_ERROR_ARGUMENT);
        assert_contains(r->error.message, "keys.ini: hazard in [import]");
        assert_contains(r->error.message, mistakes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_kind_of_selector_picks_tiles),
        rig_test(a_star_is_any_text_and_a_hash_any_number),
        rig_test(ignore_wins_then_the_part_itself_then_its_layer_and_solid_last),
        rig_test(an_object_inherits_what_it_does_not_override),
        rig_test(a_property_that_is_a_class_is_blank_as_in_json),
        rig_test(usual_names_are_known_however_they_are_spelled),
        rig_test(a_role_that_is_given_or_blank_takes_no_usual_names),
        rig_test(beside_a_collision_layer_other_layers_and_shapes_are_art),
        rig_test(platforms_are_solid_where_nothing_else_is),
        rig_test(from_above_the_ground_is_floor),
        rig_test(the_likeliest_name_is_the_spawn),
        rig_test(where_nothing_is_solid_the_error_lists_what_the_file_has),
        rig_test(a_mistake_in_a_selector_names_the_level_file_and_the_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
