/* Joining the levels of an LDtk project, and the maps of a Tiled world. */
#include "import/rig.h"

#define AT(x, y) "'worldX':" x ",'worldY':" y ","
#define PAIR(layout, first, second)                                                                \
    "'worldLayout':'" layout "','levels':[" LEVEL("A", first, INT_GRID("1,0,0,0")) "," LEVEL(      \
        "B", second, INT_GRID("0,0,1,1")) "]"
#define DOT                                                                                        \
    TMX_SIZED("width='2' height='1' tilewidth='2' tileheight='2'",                                 \
              OBJECTS("Ground", "<object width='2' height='2'/>"))

static void each_layout_puts_levels_in_their_places(void **state)
{
    static const char *const cases[][2] = {
        {LDTK(PAIR("Free", AT("-2", "6"), AT("-6", "8"))), "..#.|....|##.."},
        {LDTK(PAIR("GridVania", AT("4", "4"), AT("4", "0"))), "..|##|#.|.."},
        {LDTK(PAIR("LinearHorizontal", AT("-1", "-1"), AT("-1", "-1"))), "#...|..##"},
        {LDTK(PAIR("LinearVertical", AT("-1", "-1"), AT("-1", "-1"))), "#.|..|..|##"}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        import_text(*state, cases[i][0], "between = open");
        assert_art(*state, 2, cases[i][1]);
    }
}

static void the_room_between_levels_is_wall_and_to_fall_into_it_kills(void **state)
{
    const char *map = LDTK(PAIR("Free", AT("0", "0"), AT("4", "2")));
    import_text(*state, map, "");
    assert_art(*state, 1, "##..####|##..####|........|........|xxxx####|########");
    assert_heard(*state, "level B 4,2");
    import_text(*state, map, "[level]\nbottom = wall");
    assert_art(*state, 2, "#.##|....|####");
    import_text(*state, map, "solid = value:dirt\n[actor]\nstyle = topdown");
    assert_art(*state, 2, "#.##|....|####");
}

static void one_chosen_level_has_its_corner_at_the_origin(void **state)
{
    rig *r = *state;
    import_text(r, LDTK(PAIR("Free", AT("0", "0"), AT("40", "-20"))), "level = b");
    assert_art(r, 2, "..|##");
    assert_int_equal(try_import(r, "map.tmx", "level = A, C"), MC_ERROR_ARGUMENT);
    assert_contains(r->error.message, "map.tmx: it has no level 'C'; it has A, B");
}

static void cells_that_overhang_their_level_stay_out_of_the_next(void **state)
{
    import_text(*state,
                LDTK("'worldLayout':'LinearHorizontal','levels':[{'pxWid':3,'pxHei':4,"
                     "'layerInstances':[" INT_GRID("0,1,1,1") "]}," LEVEL("B", "", "") "]"),
                "");
    assert_art(*state, 1, "..#....|..#....|###....|###....");
}

static void further_worlds_and_depths_lie_apart_below_the_first(void **state)
{
    const char *map = LDTK("'levels':[],'worlds':[{'identifier':'Up'," PAIR(
        "Free", AT("8", "0"),
        "'worldDepth':1,") "},{'identifier':'Down','levels':[" LEVEL("C", "",
                                                                     INT_GRID("0,1,0,1")) "]}]");
    import_text(*state, map, "");
    assert_heard(*state, "level A 0,0");
    assert_heard(*state, "level B 0,68");
    assert_heard(*state, "level C 0,136");
    import_text(*state, map, "level = D*");
    assert_art(*state, 2, ".#|.#");
}

static void a_tiled_world_joins_the_maps_that_it_lists(void **state)
{
    write_text("maps/a.tmx", DOT);
    write_text("maps/b.tmx", DOT);
    write_text("all.world", "{'maps':[{'fileName':'maps/a.tmx','x':-4,'y':0},"
                            "{'fileName':'maps/b.tmx','x':2,'y':2}]}");
    import_file(*state, "all.world", "between = open");
    assert_art(*state, 2, "#....|...#.");
    assert_heard(*state, "level b 6,2");
    assert_int_equal(remove("maps/a.tmx"), 0);
    import_file(*state, "all.world", "level = b");
    assert_art(*state, 2, "#.");
}

static void references_stay_within_their_own_map(void **state)
{
    write_text("a.tmx", ROOM("<object id='1' name='key' x='10' y='80'/><object id='2' name='door' "
                             "width='4' height='9'>" PROPERTIES(REFERENCE("a", "1")) "</object>"));
    write_text("b.tmx", ROOM("<object id='1' name='gem' x='10' y='80' width='4' height='4'/>"));
    import_text(*state, "{'maps':[{'fileName':'a.tmx'},{'fileName':'b.tmx','x':200}]}", "");
    assert_setting(*state, "door door", "opens_on", "key");
    assert_setting(*state, "item gem", "rect", "210, 80, 4, 4");
}

static void write_pattern(const char *pattern)
{
    char world[512];
    (void)snprintf(world, sizeof world,
                   "{'patterns':[{'regexp':'%s','multiplierX':4,'multiplierY':2,'offsetX':9}]}",
                   pattern);
    write_text("maps/at-5_5.world", world);
}

static void a_pattern_finds_maps_and_reads_their_places_from_their_names(void **state)
{
    static const char *const patterns[] = {"at-0*(\\\\d+)_(-?\\\\d+)\\\\.tmx",
                                           "^[a-z]{2}-([0-9]{1,2})_([\\\\d\\\\-]+)",
                                           "\\\\w+[+\\\\-.](\\\\d+)_(-?\\\\d+).*$"};
    write_text("maps/at-09_-1.tmx", DOT);
    write_text("maps/at-10_1.tmx", DOT);
    write_text("maps/at-10_1.ini", "");
    write_text("maps/other.tmx", "");
    for (int32_t i = 0; i < COUNT(patterns); i++) {
        write_pattern(patterns[i]);
        import_file(*state, "maps/at-5_5.world", "between = open");
        assert_art(*state, 2, "#...|....|..#.");
    }
}

static void a_pattern_that_could_be_misread_or_take_long_is_refused(void **state)
{
    rig *r = *state;
    static const char *const patterns[] = {
        "(\\\\d+)",    "(a)(b)(c)",   "(\\\\d+)_(\\\\d+", ".*?(\\\\d+)_(\\\\d+)",
        "(a)(b)\\\\1", "(a*)*(b)",    "(a)(b{1,999})",    "(a)(b)c{9}{9}",
        "(?:a)(b)(c)", "(a)(b)\\\\b", "(a)$^$^(b)"};
    for (int32_t i = 0; i < COUNT(patterns); i++) {
        write_pattern(patterns[i]);
        assert_int_equal(try_import(r, "maps/at-5_5.world", ""), MC_ERROR_FORMAT);
        assert_contains(r->error.message, "maps/at-5_5.world: the pattern");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_layout_puts_levels_in_their_places),
        rig_test(the_room_between_levels_is_wall_and_to_fall_into_it_kills),
        rig_test(one_chosen_level_has_its_corner_at_the_origin),
        rig_test(cells_that_overhang_their_level_stay_out_of_the_next),
        rig_test(further_worlds_and_depths_lie_apart_below_the_first),
        rig_test(a_tiled_world_joins_the_maps_that_it_lists),
        rig_test(references_stay_within_their_own_map),
        rig_test(a_pattern_finds_maps_and_reads_their_places_from_their_names),
        rig_test(a_pattern_that_could_be_misread_or_take_long_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
