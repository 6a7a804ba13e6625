/* Bad input gets a message that names the file and the cause. */
#include "import/encode.h"
#include "import/rig.h"

#include <sys/stat.h>
#include <unistd.h>

#define WITH_DATA(attributes, text)                                                                \
    TMX(SHEET("") "<layer name='Ground' width='4' height='3'><data " attributes ">" text           \
                  "</data></layer>")
#define JSON_CELLS(cells)                                                                          \
    TMJ("'layers':[{'type':'tilelayer','name':'Ground','width':2,'height':1,'data':[" cells "]}]")
#define USING(source) TMX("<tileset firstgid='1' source='" source "'/>" FLOOR)
#define ONE_LEVEL(layers) LDTK("'levels':[" LEVEL("A", "", layers) "]")

typedef struct damage {
    const char *text, *cause;
} damage;

static void assert_refused(rig *r, const char *keys, mc_status status, const char *file,
                           const char *cause)
{
    mc_status found = try_import(r, "map.tmx", keys);
    assert_contains(r->error.message, cause);
    assert_int_equal(found, status);
    assert_memory_equal(r->error.message, file, strlen(file));
}

static void assert_each_refused(rig *r, mc_status status, const damage *cases, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        write_text("map.tmx", cases[i].text);
        assert_refused(r, "", status, "map.tmx: ", cases[i].cause);
    }
}

static void what_is_not_an_orthogonal_map_is_refused_by_name(void **state)
{
    static const damage cases[] = {{"", "is empty"},
                                   {"\xef\xbb\xbf \n", "is empty"},
                                   {"\x89PNG", "not valid JSON"},
                                   {"<map><a></map>", "not valid XML"},
                                   {"[1, 2]", "not a map"},
                                   {"<html/>", "not a map"},
                                   {"<tileset/>", "it is a tileset"},
                                   {"{'type':'template'}", "it is a template"},
                                   {"<map orientation='isometric'/>", "the map is isometric"},
                                   {"{'orientation':'hexagonal'}", "the map is hexagonal"},
                                   {LEVEL("A", "", ""), "open the .ldtk file"},
                                   {LDTK("'levels':[]"), "no levels"},
                                   {"{'maps':[]}", "no levels"}};
    assert_each_refused(*state, MC_ERROR_FORMAT, cases, COUNT(cases));
}

static void a_file_that_is_cut_off_anywhere_says_so(void **state)
{
    static const char *const maps[] = {
        "<?xml version='1.0'?>" TMX(SHEET("") "<!-- a -->" LAYER("\xc3\xa4&amp;", "<![CDATA[1]]>")),
        LDTK("'a':[true,null,-1.5e3,'\xc3\xa4\\u00e4'],'levels':[" LEVEL(
            "A", "", INT_GRID("1,0,\n1,1")) "]")};
    for (int32_t i = 0; i < COUNT(maps); i++) {
        write_text("map.tmx", maps[i]);
        for (off_t size = (off_t)strlen(maps[i]) - 1; size > 0; size--) {
            assert_int_equal(truncate("map.tmx", size), 0);
            assert_refused(*state, "", MC_ERROR_FORMAT, "map.tmx: line ", "cut off");
        }
    }
}

static void bad_cells_name_their_layer(void **state)
{
    static const damage cases[] = {
        {WITH_DATA("encoding='csv'", "1,1"), "layer 'Ground' holds less than its 12 cells"},
        {WITH_DATA("encoding='csv'", "1,1,1,1,1,1,1,1,1,1,1,1,1"), "'Ground' holds more"},
        {WITH_DATA("encoding='csv'", "1,x"), "'Ground' has 'x' where"},
        {WITH_DATA("encoding='csv'", "1,,1"), "where a number should be"},
        {WITH_DATA("encoding='csv'", "4294967296"), "'4294967296' where"},
        {WITH_DATA("", "<tile gid='-1'/>"), "where a number should be"},
        {WITH_DATA("encoding='hex'", "00"), "unknown encoding 'hex'"},
        {WITH_DATA("encoding='base64'", "A?"), "is not base64"},
        {WITH_DATA("encoding='base64'", "AAAA"), "holds less"},
        {WITH_DATA("encoding='base64' compression='zlib'", "AAAA"), "is damaged"},
        {WITH_DATA("encoding='base64' compression='zstd'", "AAAAAAAA"), "is damaged"},
        {WITH_DATA("encoding='base64' compression='lzma'", "AAAA"), "unknown compression 'lzma'"},
        {WITH_DATA("encoding='csv'", "9,1,1,1,1,1,1,1,1,1,1,1"), "'Ground' has the unknown tile 9"},
        {TMX(FLOOR), "unknown tile 1, which is in no tileset"},
        {JSON_CELLS("0"), "'Ground' holds less"},
        {JSON_CELLS("0,0,0"), "'Ground' holds more"},
        {JSON_CELLS("0,1.5"), "'1.5'"},
        {JSON_CELLS("0,4294967296"), "'4294967296'"},
        {JSON_CELLS("0,\n0,"), "line 2: not valid JSON"},
        {JSON_CELLS("0,\n\n0],\n?["), "line 4: not valid JSON"},
        {JSON_CELLS("0\n0"), "line 2: not valid JSON"},
        {"{'gridTiles':[{'px':[0,0],\n'src':[0,0]}],\n?}", "line 3: not valid JSON"},
        {ONE_LEVEL(INT_GRID("1,1,1")), "'Grid' holds less"},
        {ONE_LEVEL(INT_GRID("1,1,1,7")), "'Grid' has the unknown value 7"}};
    assert_each_refused(*state, MC_ERROR_FORMAT, cases, COUNT(cases));
}

static void bad_members_are_named(void **state)
{
    static const damage cases[] = {
        {TMX_SIZED("width='4' height='3' tilewidth='0'  tileheight='2'", ""),
         "tilewidth is missing"},
        {TMX_SIZED("width='4.5' height='3' tilewidth='2' tileheight='2'", ""),
         "width should be a whole"},
        {ROOM("<object x='1,5'/>"), "x should be a number, not '1,5'"},
        {ROOM("<object rotation='nan'/>"), "rotation should be a number"},
        {ROOM("<object><polygon points='0,0 1'/></object>"), "'1' where a point should be"},
        {ROOM("<object><polyline/></object>"), "has no points"},
        {ROOM("<object gid='x'/>"), "gid should be"},
        {TMX("<tileset/>"), "no firstgid"},
        {TMX(SHEET_WITH("margin='-1'", "")), "cannot be negative"},
        {USING(""), "path that is empty"},
        {TMJ("'layers':7"), "layers should be a list"},
        {ONE_LEVEL("{'__identifier':'Art','gridTiles':[{'px':[0,0],'src':[0,0]}]}"),
         "its tileset is missing"},
        {ONE_LEVEL("{'__identifier':'Art','gridTiles':[{'px':[0,0]}]}"),
         "'Art' has a tile without"},
        {ONE_LEVEL("{'gridTiles':[{'px':[0.5,0],'src':[0,0]}]}"), "without whole numbers"},
        {ONE_LEVEL("{'gridTiles':12345}"), "gridTiles should be a list"},
        {ONE_LEVEL("{'__gridSize':2,'entityInstances':[{}]}"), "px should be a number"},
        {ONE_LEVEL("{'__type':'IntGrid','__gridSize':2,'__cWid':2,'__cHei':2}"),
         "before LDtk 0.8"}};
    assert_each_refused(*state, MC_ERROR_FORMAT, cases, COUNT(cases));
}

static void xml_entities_are_refused(void **state)
{
    static const damage cases[] = {
        {"<!DOCTYPE map [<!ENTITY a 'b'><!ENTITY c '&a;&a;'>]>" TMX("&c;"), "XML entities"},
        {"<!DOCTYPE map [<!ENTITY a SYSTEM 'other.txt'>]>" TMX("&a;"), "XML entities"},
        {"<!DOCTYPE map SYSTEM 'map.dtd'>" TMX("&a;"), "XML entities"},
        {TMX("&a;"), "undefined entity"}};
    assert_each_refused(*state, MC_ERROR_FORMAT, cases, COUNT(cases));
}

static void sizes_past_the_limits_are_refused(void **state)
{
    static const damage cases[] = {
        {TMX_SIZED("width='65537' height='1' tilewidth='1' tileheight='1'", ""), "65537x1 pixels"},
        {TMX_SIZED("width='9000' height='9000' tilewidth='2' tileheight='2'", ""), "18000x18000"},
        {TMX("<layer name='a' width='8193' height='8192'/>"), "past the limit"},
        {TMX_SIZED("width='1' height='1' tilewidth='1' tileheight='1'",
                   "<layer name='a' width='9000' height='9000'/>"),
         "limit of 67108864 cells"},
        {ROOM("<object x='1e30'/>"), "x is 1e+30"},
        {TMX(SHEET(
             "<tile id='0'><objectgroup><object width='99999' height='9'/></objectgroup></tile>")
                 FLOOR),
         "larger than a map may be"},
        {LDTK("'levels':[" LEVEL("A", "", "") "," LEVEL("B", "'worldX':70000,", "") "]"),
         "choose levels"}};
    assert_each_refused(*state, MC_ERROR_LIMIT, cases, COUNT(cases));
    assert_int_equal(truncate("map.tmx", MC_MAX_IMPORT_BYTES + 1), 0);
    assert_refused(*state, "", MC_ERROR_LIMIT, "map.tmx: ", "limit of 256 MiB");
}

static void write_repeated(const char *start, const char *middle, int32_t count, const char *end)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    (void)fputs(start, stream);
    while (count-- > 0)
        (void)fputs(middle, stream);
    (void)fputs(end, stream);
    assert_int_equal(fclose(stream), 0);
    write_text("map.tmx", text);
    free(text);
}

static void too_much_of_anything_is_refused(void **state)
{
    write_repeated("<map>", "<group>", 500, "");
    assert_refused(*state, "", MC_ERROR_LIMIT, "map.tmx: ", "nested too deeply");
    write_repeated("", "[", 5000, "1");
    assert_refused(*state, "", MC_ERROR_FORMAT, "map.tmx: ", "depth");
    write_repeated("{'defs':{},'levels':[", LEVEL("A", "", "") ",", MC_MAX_IMPORT_LEVELS,
                   LEVEL("A", "", "") "]}");
    assert_refused(*state, "", MC_ERROR_LIMIT, "map.tmx: ", "4096 levels");
    write_repeated("[", "[],", 3000000, "[]]");
    assert_refused(*state, "", MC_ERROR_LIMIT, "map.tmx: ", "limit of 1024 MiB");
    write_repeated("{'patterns':[", "{},", 100, "{}]}");
    assert_refused(*state, "", MC_ERROR_LIMIT, "map.tmx: ", "64 patterns");
    const char *start =
        "<map orientation='orthogonal' width='1' height='1' tilewidth='4096' "
        "tileheight='4096'><objectgroup name='Ground'><object width='9' height='9'/>";
    write_repeated(start, "<object type='coin'/>", 5000, "</objectgroup></map>");
    assert_refused(*state, "", MC_ERROR_LIMIT, "map.tmx: ", "narrow `item`");
    write_repeated("<map orientation='orthogonal' width='1' height='1' tilewidth='4096' "
                   "tileheight='4096'><objectgroup name='Ground'><object><polygon points='",
                   "0,0 4096,4096 ", 9000, "'/></object></objectgroup></map>");
    assert_refused(*state, "", MC_ERROR_LIMIT, "map.tmx: ", "more work than the limit");
}

static void data_that_inflates_past_its_layer_is_stopped(void **state)
{
    static const uint32_t cells[1 << 18];
    for (cell_encoding encoding = AS_ZLIB; encoding <= AS_ZSTD; encoding++) {
        char data[4096] = "", map[8192];
        FILE *stream = fmemopen(data, sizeof data, "w");
        write_cells(stream, encoding, cells, COUNT(cells));
        assert_int_equal(fclose(stream), 0);
        (void)snprintf(map, sizeof map, WITH_DATA("%s", "%s"), xml_attributes_of(encoding), data);
        write_text("map.tmx", map);
        assert_refused(*state, "", MC_ERROR_FORMAT, "map.tmx: ", "holds more than its 12 cells");
    }
}

static void only_regular_files_that_exist_are_read(void **state)
{
    assert_refused(*state, "", MC_ERROR_FILE, "map.tmx: ", "cannot read: No such file");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    static const damage cases[] = {
        {USING("gone.tsx"), "cannot read gone.tsx: No such file"},
        {USING("pipe"), "cannot read pipe: it is not a regular file"},
        {USING("."), "not a regular file"},
        {ROOM("<object template='gone.tx'/>"), "cannot read gone.tx"},
        {TMX("<imagelayer name='Ground'><image source='pipe'/></imagelayer>"),
         "not a regular file"},
        {"{'maps':[{'fileName':'gone.tmx'}]}", "to leave a map out"},
        {LDTK("'levels':[{'pxWid':4,'pxHei':4,'externalRelPath':'gone.ldtkl'}]"), "gone.ldtkl"}};
    assert_each_refused(*state, MC_ERROR_FILE, cases, COUNT(cases));
}

static void a_fault_in_a_file_that_the_map_names_is_laid_to_that_file(void **state)
{
    static const char *const cases[][3] = {
        {USING("other"), "<tileset source='other'/>", "cannot include itself"},
        {USING("other"), "<tileset tilew", "cut off"},
        {USING("other"), TMX(""), "not a tileset, though map.tmx"},
        {ROOM("<object template='other'/>"), "<template><object template='other'/></template>",
         "cannot include itself"},
        {ROOM("<object template='other'/>"), "{}", "not a template, though map.tmx"},
        {"{'maps':[{'fileName':'other'}]}", "{'maps':[{'fileName':'map.tmx'}]}", "not a map"},
        {LDTK("'levels':[{'pxWid':4,'pxHei':4,'externalRelPath':'other'}]"), "{}", "not a level"}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        write_text("map.tmx", cases[i][0]);
        write_text("other", cases[i][1]);
        assert_refused(*state, "", MC_ERROR_FORMAT, "other: ", cases[i][2]);
    }
}

static void an_image_is_missed_only_when_its_pixels_are_needed(void **state)
{
    import_text(*state, TMX(SHEET("") LAYER("Ground", "0,0,0,0, 0,0,0,0, 1,1,1,8")), "");
    assert_refused(*state, "shapes = alpha", MC_ERROR_FILE, "map.tmx: ", "cannot read sheet.png");
    write_text("sheet.png", "no image");
    assert_refused(*state, "shapes = alpha", MC_ERROR_FORMAT, "map.tmx: ", "sheet.png");
    write_picture("sheet.png", "##|##");
    assert_refused(*state, "shapes = alpha", MC_ERROR_FORMAT, "map.tmx: ", "tile 7 lies outside");
}

static void a_call_without_a_path_or_a_place_for_the_level_fails(void **state)
{
    rig *r = *state;
    assert_int_equal(mc_level_import(NULL, NULL, NULL, NULL, &r->level, NULL), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_level_import("a.tmx", NULL, NULL, NULL, NULL, NULL), MC_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(what_is_not_an_orthogonal_map_is_refused_by_name),
        rig_test(a_file_that_is_cut_off_anywhere_says_so),
        rig_test(bad_cells_name_their_layer),
        rig_test(bad_members_are_named),
        rig_test(xml_entities_are_refused),
        rig_test(sizes_past_the_limits_are_refused),
        rig_test(too_much_of_anything_is_refused),
        rig_test(data_that_inflates_past_its_layer_is_stopped),
        rig_test(only_regular_files_that_exist_are_read),
        rig_test(a_fault_in_a_file_that_the_map_names_is_laid_to_that_file),
        rig_test(an_image_is_missed_only_when_its_pixels_are_needed),
        rig_test(a_call_without_a_path_or_a_place_for_the_level_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
