/* Tiled's tilesets, and the shapes of tiles. */
#include "import/rig.h"

#define SHAPED(id, objects) "<tile id='" id "'><objectgroup>" objects "</objectgroup></tile>"
#define ONE_ROW(count, side, tilesets, cells)                                                      \
    TMX_SIZED("width='" count "' height='1' tilewidth='" side "' tileheight='" side "'", tilesets  \
              "<layer name='Ground' width='" count "' height='1'>" DATA(cells) "</layer>")
#define TILES_OF_4(body) SHEET_WITH("tilewidth='4' tileheight='4'", body)
/* Tile 1 with no flip, then diagonal, y, y and diagonal, x, and so on. */
#define ALL_FLIPS "1,536870913,1073741825,1610612737,2147483649,2684354561,3221225473,3758096385"

static void a_tile_is_its_collision_shapes_or_else_its_cell(void **state)
{
    const char *map = ONE_ROW(
        "4", "4",
        TILES_OF_4(SHAPED("0", "<object y='2' width='4' height='2'/><object width='1' height='1'/>")
                       SHAPED("1", "<object y='4'><polygon points='0,0 4,-2 4,0'/></object>")
                           SHAPED("2", "<object x='1' y='1'><point/></object>")),
        "1,2,3,4");
    import_text(*state, map, "");
    assert_art(*state, 1, "#.......########|........########|####...#########|####.###########");
    import_text(*state, map, "shapes = cell");
    assert_art(*state, 4, "####");
}

static void shapes_and_pixels_flip_alike_in_all_eight_ways(void **state)
{
    write_picture("sheet.png", "##.|...|...");
    static const char *const keys[] = {"shapes = auto", "shapes = alpha"};
    for (int32_t i = 0; i < COUNT(keys); i++) {
        import_text(*state,
                    ONE_ROW("8", "3",
                            SHEET_WITH("tilewidth='3' tileheight='3'",
                                       SHAPED("0", "<object width='2' height='1'/>")),
                            ALL_FLIPS),
                    keys[i]);
        assert_art(*state, 1,
                   "##.#.........##..#......|"
                   "...#.....#.......#.....#|"
                   "......##.#.........##..#");
    }
}

static void alpha_cuts_a_sheet_by_its_margin_and_spacing(void **state)
{
    write_picture("sheet.png", "#######|#+-#.##|#..#..#|#######|#..####|##.####|#######");
    import_text(*state,
                ONE_ROW("4", "2",
                        SHEET_WITH("tilewidth='2' tileheight='2' margin='1' spacing='1'", ""),
                        "1,2,3,4"),
                "shapes = alpha");
    assert_art(*state, 1, "#..#..##|....#.##");
}

static void a_large_tile_stands_on_its_cell_and_is_moved_by_its_offset(void **state)
{
    write_picture("sheet.png", "####|####|##..|##..");
    const char *map =
        TMX(TILES_OF_4("<tileoffset x='2' y='-2'/>") LAYER("Ground", "0,0,0,0, 0,0,0,0, 1,0,0,0"));
    import_text(*state, map, "shapes = alpha");
    assert_art(*state, 2, ".##.|.#..|....");
    import_text(*state, map, "shapes = cell");
    assert_art(*state, 2, "....|....|#...");
}

static void a_tile_may_be_fitted_to_the_grid(void **state)
{
    write_picture("sheet.png", "#.");
    import_text(*state,
                ONE_ROW("1", "4",
                        SHEET_WITH("tilewidth='2' tileheight='1' tilerendersize='grid'", ""), "1"),
                "shapes = alpha");
    assert_art(*state, 2, "#.|#.");
    import_text(*state,
                ONE_ROW("1", "4",
                        SHEET_WITH("tilewidth='2' tileheight='1' tilerendersize='grid' "
                                   "fillmode='preserve-aspect-fit'",
                                   ""),
                        "1"),
                "shapes = alpha");
    assert_art(*state, 1, "....|##..|##..|....");
}

static void an_animated_tile_looks_as_its_first_frame(void **state)
{
    write_picture("sheet.png", "###.|##..");
    import_text(*state,
                ONE_ROW("1", "2",
                        SHEET("<tile id='0'><animation><frame tileid='1'/><frame tileid='0'/>"
                              "</animation></tile>"),
                        "1"),
                "shapes = alpha");
    assert_art(*state, 1, "#.|..");
}

static void a_collection_has_an_image_or_a_part_of_one_for_each_tile(void **state)
{
    write_picture("a.png", "#.#");
    write_picture("b.png", "...|.#.|..#");
    import_text(*state,
                ONE_ROW("3", "2",
                        "<tileset firstgid='5' tilewidth='3' tileheight='3' tilecount='3'>"
                        "<tile id='0'><image source='a.png' width='3' height='1'/></tile>"
                        "<tile id='1'><image source='unused.png' width='3' height='1'/></tile>"
                        "<tile id='9' x='1' y='1' width='2' height='2'>"
                        "<image source='b.png' width='3' height='3'/></tile></tileset>",
                        "5,0,14"),
                "shapes = alpha");
    assert_art(*state, 1, "....#.|#.#..#");
    assert_heard(*state, "file unused.png");
}

static void an_external_tileset_names_its_image_from_its_own_folder(void **state)
{
    write_text("sets/a.tsx", "<tileset name='a' tilewidth='2' tileheight='2'>"
                             "<image source='a.png' width='2' height='2'/></tileset>");
    write_text("sets/b.tsj", "{'name':'b','tilewidth':2,'tileheight':2,'tilecount':1,"
                             "'image':'../b.png','transparentcolor':'#ff00ff'}");
    write_picture("sets/a.png", "#.|..");
    write_picture("b.png", "mm|m#");
    import_text(*state,
                ONE_ROW("2", "2",
                        "<tileset firstgid='7' source='sets\\b.tsj'/>"
                        "<tileset firstgid='1' source='sets/a.tsx'/>",
                        "1,7"),
                "shapes = alpha");
    assert_art(*state, 1, "#...|...#");
    assert_heard(*state, "file sets/a.tsx");
    assert_heard(*state, "file sets/a.png");
    assert_heard(*state, "file sets/b.tsj");
}

static void json_from_before_tiled_1_2_has_tiles_and_properties_by_name(void **state)
{
    import_text(*state,
                TMJ("'tilesets':[{'firstgid':1,'tilewidth':2,'tileheight':2,'image':'a',"
                    "'imagewidth':6,'imageheight':2,'tiles':{'1':{'type':'steel'}},"
                    "'tileproperties':{'2':{'deadly':true},'0':{'deadly':false}}}],"
                    "'layers':[{'type':'tilelayer','properties':{'solid':true},'width':3,"
                    "'height':1,'data':[1,2,3]}]"),
                "");
    assert_art(*state, 2, "#Sx.|....|....");
}

static void a_tile_object_is_scaled_and_flipped_in_its_box(void **state)
{
    const char *map = TMX(SHEET(SHAPED("0", "<object width='1' height='1'/>")) OBJECTS(
        "Ground", "<object gid='1' y='4' width='4' height='4'/>"
                  "<object gid='3221225473' x='4' y='6' width='4' height='4'/>"));
    write_picture("sheet.png", "#.|..");
    import_text(*state, map, "");
    assert_art(*state, 2, "#...|....|...#");
    import_text(*state, map, "shapes = alpha");
    assert_art(*state, 2, "#...|....|...#");
    import_text(*state, map, "shapes = cell");
    assert_art(*state, 2, "##..|####|..##");
}

static void a_tile_object_turns_about_the_point_that_its_tileset_aligns(void **state)
{
    static const char *const cases[][3] = {
        {"unspecified", "0", "....|..##|...."}, {"bottomleft", "90", "....|....|..#."},
        {"topright", "0", "....|....|##.."},    {"bottom", "0", "....|.##.|...."},
        {"top", "180", "....|.##.|...."},       {"bottomright", "90", "..#.|..#.|...."}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        char map[512];
        (void)snprintf(map, sizeof map,
                       TMX(SHEET_WITH("tilewidth='4' tileheight='2' objectalignment='%s'", "")
                               OBJECTS("Ground", "<object gid='1' x='4' y='4' rotation='%s'/>")),
                       cases[i][0], cases[i][1]);
        import_text(*state, map, "");
        assert_art(*state, 2, cases[i][2]);
    }
}

static void an_item_in_a_cell_is_the_box_around_its_shape(void **state)
{
    write_picture("sheet.png", "....|.#..|..#.|....");
    import_text(*state, ONE_ROW("3", "4", TILES_OF_4("<tile id='0' type='coin'/>"), "0,1,0"),
                "shapes = alpha\nsolid = tile:0\nitem =");
    assert_int_equal(mc_mask_count(terrain_of(*state)), 2);
    write_picture("sheet.png", "........|.#......|..#.....|....####");
    import_text(*state, ONE_ROW("3", "4", TILES_OF_4("<tile id='0' type='coin'/>"), "2,1,2"),
                "shapes = alpha");
    assert_setting(*state, "item coin", "rect", "5, 1, 2, 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_tile_is_its_collision_shapes_or_else_its_cell),
        rig_test(shapes_and_pixels_flip_alike_in_all_eight_ways),
        rig_test(alpha_cuts_a_sheet_by_its_margin_and_spacing),
        rig_test(a_large_tile_stands_on_its_cell_and_is_moved_by_its_offset),
        rig_test(a_tile_may_be_fitted_to_the_grid),
        rig_test(an_animated_tile_looks_as_its_first_frame),
        rig_test(a_collection_has_an_image_or_a_part_of_one_for_each_tile),
        rig_test(an_external_tileset_names_its_image_from_its_own_folder),
        rig_test(json_from_before_tiled_1_2_has_tiles_and_properties_by_name),
        rig_test(a_tile_object_is_scaled_and_flipped_in_its_box),
        rig_test(a_tile_object_turns_about_the_point_that_its_tileset_aligns),
        rig_test(an_item_in_a_cell_is_the_box_around_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
