/* Tiled's layers: encodings, groups, chunks and images. */
#include "import/encode.h"
#include "import/rig.h"

#define JSON_SHEET                                                                                 \
    "'tilesets':[{'firstgid':1,'tilewidth':2,'tileheight':2,'tilecount':8,'image':'a'}]"
#define INFINITE(body)                                                                             \
    TMX_SIZED("infinite='1' width='9' height='9' tilewidth='2' tileheight='2'", body)

static void every_encoding_gives_the_same_cells_in_xml_and_json(void **state)
{
    static const uint32_t cells[] = {1, 0, 0, 8, 0, 0xe0000002, 0, 0, 0x10000003, 3, 0x80000000, 1};
    for (cell_encoding encoding = AS_XML; encoding < ENCODINGS; encoding++) {
        char data[512] = "", map[1024];
        FILE *stream = fmemopen(data, sizeof data, "w");
        write_cells(stream, encoding, cells, COUNT(cells));
        assert_int_equal(fclose(stream), 0);
        (void)snprintf(map, sizeof map,
                       TMX(SHEET("") "<layer name='Ground' width='4' height='3'><data %s>\r\n  %s\n"
                                     "</data></layer>"),
                       xml_attributes_of(encoding), data);
        import_text(*state, map, "");
        assert_art(*state, 2, "#..#|.#..|##.#");
        if (encoding == AS_XML)
            continue;
        bool list = encoding == AS_CSV;
        (void)snprintf(map, sizeof map,
                       TMJ(JSON_SHEET
                           ",'layers':[{'type':'tilelayer','name':'Ground','width':4,"
                           "'height':3,'encoding':'%s','compression':'%s','data':%s%s%s}]"),
                       list ? "csv" : "base64", compression_of(encoding), list ? "[" : "'", data,
                       list ? "]" : "'");
        import_text(*state, map, "");
        assert_art(*state, 2, "#..#|.#..|##.#");
    }
}

static void json_cells_may_be_spaced_and_spelled_in_any_valid_way(void **state)
{
    import_text(*state,
                "\xef\xbb\xbf " TMJ(JSON_SHEET
                                    ",'layers':[{'type':'tilelayer','width':4,'height':3,"
                                    "'name':'\\'data\\':[1,2]','data'\r\n: [ 1 ,0,0,0,\t0,1.0,0,0,"
                                    "0,0,1e0,0\n]}]"),
                "solid = layer:*[1*2]");
    assert_art(*state, 2, "#...|.#..|..#.");
}

static void offsets_of_groups_and_layers_add_up(void **state)
{
    import_text(
        *state,
        TMX(SHEET(
            "") "<group name='Walls' offsetx='4' offsety='-2'><group offsety='4'>"
                "<layer name='a' width='4' height='3' offsetx='-2'>" DATA(
                    "1,0,0,1, 0,1,0,0, 1,1,1,1") "</layer></group>" OBJECTS("b",
                                                                            "<object x='2' y='2' "
                                                                            "width='2' "
                                                                            "height='2'/>") "</"
                                                                                            "group"
                                                                                            ">"),
        "");
    assert_art(*state, 2, "...#|.#..|..#.");
}

static void opacity_visibility_and_parallax_do_not_count(void **state)
{
    import_text(*state,
                TMX(SHEET("") "<layer name='Ground' width='4' height='3' visible='0' opacity='0' "
                              "parallaxx='0.5'>" DATA("0,0,0,0, 0,0,0,0, 1,1,1,1") "</layer>"),
                "");
    assert_art(*state, 2, "....|....|####");
}

static void an_infinite_map_reaches_as_far_as_its_chunks_and_objects(void **state)
{
    import_text(*state,
                INFINITE(SHEET("") "<layer name='Ground'><data encoding='csv'>\n"
                                   "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk>\n"
                                   "<chunk x='0' y='0' width='2' height='1'>1,1</chunk>\n"
                                   "<chunk x='80' y='0' width='2' height='1'>0,0</chunk>\n"
                                   "</data></layer><layer name='Empty' width='9' height='9'>"
                                   "<data encoding='csv'>\n</data></layer>" OBJECTS(
                                       "Lava", "<object x='4' y='2' width='2' height='2'/>")),
                "");
    assert_art(*state, 2, "#....|..##.|....x");
    assert_heard(*state, "level  4,2");
}

static void an_infinite_map_may_have_layers_without_chunks(void **state)
{
    import_text(*state, INFINITE(SHEET("") FLOOR), "");
    assert_art(*state, 2, "....|....|####");
    import_text(*state,
                TMJ(JSON_SHEET ",'infinite':true,'layers':[{'type':'tilelayer','name':'Ground',"
                               "'width':2,'height':1,'data':[0,1]},{'type':'tilelayer','data':[]},"
                               "{'type':'tilelayer','chunks':[]}]"),
                "");
    assert_art(*state, 2, ".#");
}

static void an_image_layer_with_a_role_gives_its_opaque_pixels(void **state)
{
    write_picture("rock.png", "#+-|m.#");
    import_text(*state,
                TMX("<imagelayer name='Sky'><image source='missing.jpg'/></imagelayer>"
                    "<imagelayer name='Ground' offsetx='1'><image source='rock.png'/></imagelayer>"
                    "<imagelayer name='Lava' x='5' y='4'><image source='rock.png' trans='ff00ff'/>"
                    "</imagelayer><imagelayer name='Wall'/>"),
                "");
    assert_art(*state, 1, ".##.....|.#.#....|........|........|.....xx.|.......x");
}

static void an_old_doctype_comments_and_unknown_elements_are_passed_over(void **state)
{
    import_text(
        *state,
        "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE map SYSTEM 'missing.dtd'>" TMX(
            "<!-- a --><editorsettings><layer name='Wall'/></editorsettings>" SHEET("")
                LAYER("H\xf6hle &amp; See", "<![CDATA[0,0,0,0,]]>0,0,0,0,1,1,1,1")),
        "solid = layer:H\xc3\xb6hle & See");
    assert_art(*state, 2, "....|....|####");
}

static void files_are_known_by_their_endings_in_any_case(void **state)
{
    static const char *const known[] = {"a.tmx", "a.TMJ", "b/a.json", "a.b.World", ".ldtk"};
    static const char *const other[] = {"a.png", "tmx", "a.tmx/b", "a.ldtkl", "", NULL};
    for (int32_t i = 0; i < COUNT(known); i++)
        assert_true(mc_import_handles(known[i]));
    for (int32_t i = 0; i < COUNT(other); i++)
        assert_false(mc_import_handles(other[i]));
}

static void without_settings_the_level_files_of_the_map_apply(void **state)
{
    rig *r = *state;
    write_text("map.tmx", TMX(SHEET("") FLOOR));
    write_text("map.ini", "[import]\nsteel = layer:Ground\n");
    assert_ok(mc_level_import("map.tmx", NULL, NULL, NULL, &r->level, NULL));
    assert_art(r, 2, "....|....|SSSS");
    assert_int_equal(mc_mask_count(terrain_of(r)), 8 * 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(every_encoding_gives_the_same_cells_in_xml_and_json),
        rig_test(json_cells_may_be_spaced_and_spelled_in_any_valid_way),
        rig_test(offsets_of_groups_and_layers_add_up),
        rig_test(opacity_visibility_and_parallax_do_not_count),
        rig_test(an_infinite_map_reaches_as_far_as_its_chunks_and_objects),
        rig_test(an_infinite_map_may_have_layers_without_chunks),
        rig_test(an_image_layer_with_a_role_gives_its_opaque_pixels),
        rig_test(an_old_doctype_comments_and_unknown_elements_are_passed_over),
        rig_test(files_are_known_by_their_endings_in_any_case),
        rig_test(without_settings_the_level_files_of_the_map_apply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
