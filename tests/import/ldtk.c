/* The layers and entities of an LDtk level. */
#include "import/rig.h"

#define ONE_LEVEL(layers) LDTK("'levels':[" LEVEL("A", "", layers) "]")
#define TILES(type, key, tiles)                                                                    \
    "{'__identifier':'Art','__type':'" type "','__tilesetDefUid':2,'__gridSize':2,'__cWid':2,"     \
    "'__cHei':2,'" key "':[" tiles "]}"
/* A level of 200x100 pixels with a floor. */
#define WITH_ENTITIES(entities)                                                                    \
    LDTK("'levels':[{'pxWid':200,'pxHei':100,'layerInstances':[{'__identifier':'Cast','__type':"   \
         "'Entities','__gridSize':10,'entityInstances':[{'__identifier':'Ground','px':[0,90],"     \
         "'__pivot':[0,0],'width':200}," entities "]}]}]")
#define ENTITY(class, column, members, fields)                                                     \
    "{'__identifier':'" class "','iid':'e" column "','__grid':[" column ",8],'px':[" column        \
                              "5,90],'__pivot':[0.5,1],'width':10,'height':20," members            \
                              "'fieldInstances':[" fields "]}"
#define FIELD(name, value) "{'__identifier':'" name "','__value':" value "}"

static void values_answer_to_their_names_numbers_and_groups(void **state)
{
    static const char *const cases[][2] = {{"", "#x|.."},
                                           {"solid = value:3, value:300", ".x|##"},
                                           {"solid = layer:Grid\none_way = value:soft", "#x|-#"},
                                           {"solid = value:SPIKES", ".#|.."}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        import_text(*state, ONE_LEVEL(INT_GRID("1,2,\n3,300")), cases[i][0]);
        assert_art(*state, 2, cases[i][1]);
    }
}

static void a_layer_has_its_offset_and_the_tiles_that_dress_values_do_not_count(void **state)
{
    import_text(
        *state,
        ONE_LEVEL("{'__identifier':'Walls','__type':'IntGrid','layerDefUid':1,'__gridSize':2,"
                  "'__cWid':1,'__cHei':1,'__pxTotalOffsetX':1,'__pxTotalOffsetY':2,"
                  "'intGridCsv':[3],'__tilesetDefUid':2,"
                  "'autoLayerTiles':[{'px':[0,0],'src':[0,0],'t':0}]}"),
        "");
    assert_art(*state, 1, "....|....|.##.|.##.");
    assert_heard(*state, "file atlas.png");
}

static void tiles_are_picked_by_number_tag_or_tileset_and_may_be_flipped(void **state)
{
    const char *map = ONE_LEVEL(TILES(
        "Tiles", "gridTiles",
        "{'px':[0,0],'src':[0,0],'t':0},{'px':[2,0],'src':[0,0],'t':0,'f':"
        "1}") "," TILES("AutoLayer", "autoLayerTiles", "{'px':[1,2],'src':[2,0],'t':1,'f':2}"));
    import_text(*state, map, "solid = tile:0\nhazard = class:ice");
    assert_art(*state, 1, "####|####|.xx.|.xx.");
    write_picture("atlas.png", "#.##|...#");
    import_text(*state, map, "solid = tileset:Atlas\nshapes = alpha");
    assert_art(*state, 1, "#..#|....|..#.|.##.");
}

static void tiles_may_be_stacked_or_off_the_grid_with_their_members_in_any_order(void **state)
{
    import_text(*state,
                ONE_LEVEL(TILES("AutoLayer", "autoLayerTiles",
                                "{ 'a': 0.5, 'd': [7, 1], 'src': [0, 0],\n'px': [2, 2], 't': 256 },"
                                "{'px':[2,2],'src':[0,0],'t':0},{'px':[-1,-1],'src':[0,0],'t':0},"
                                "{'px':[4,0],'src':[0,0],'t':0}")),
                "solid = tile:0\nhazard = tile:256");
    assert_art(*state, 1, "#...|....|..##|..##");
    assert_heard(*state, "hazard tile:256 1");
    assert_heard(*state, "solid tile:0 3");
}

static void an_entity_lies_around_its_pivot_and_is_named_by_its_field(void **state)
{
    import_text(
        *state,
        WITH_ENTITIES(ENTITY("Player", "1", "", "") "," ENTITY(
            "Chest", "3", "'__tags':['pickup'],",
            FIELD("Name", "'Old chest'")) "," ENTITY("Coin", "4", "",
                                                     FIELD("name", "null")) "," ENTITY("Coin", "5",
                                                                                       "", "")),
        "");
    assert_setting(*state, "level", "spawn", "15, 90");
    assert_names(*state, MC_OBJECT_ITEM, "Old chest,Coin-1,Coin-2");
    assert_setting(*state, "item Old chest", "rect", "30, 70, 10, 20");
}

static void fields_are_properties_and_a_list_has_each_of_its_values(void **state)
{
    import_text(*state,
                WITH_ENTITIES(ENTITY("A", "1", "", FIELD("loot", "['Bow','Gold']")) "," ENTITY(
                    "B", "2", "",
                    FIELD("loot", "[]") "," FIELD(
                        "worth", "2.5")) "," ENTITY("C", "3", "",
                                                    FIELD("worth", "0") "," FIELD("last", "true"))),
                "item = property:loot=bow, property:worth\ngoal = property:last");
    assert_names(*state, MC_OBJECT_ITEM, "A,B");
    assert_names(*state, MC_OBJECT_GOAL, "C");
}

static void doors_are_tied_to_keys_by_references_and_by_enum_values(void **state)
{
    import_text(
        *state,
        WITH_ENTITIES(
            ENTITY("Button", "1", "", FIELD("targets", "[{'entityIid':'e7'},null]")) "," ENTITY(
                "Item", "2", "",
                FIELD("type", "'KeyA'")) "," ENTITY("Gem", "3", "",
                                                    "") "," ENTITY("Door", "7", "",
                                                                   FIELD("lockedWith", "'KeyA'"))),
        "");
    assert_setting(*state, "door Door", "opens_on", "Button, Item");
}

static void a_field_of_points_is_a_path_from_the_cell_of_its_entity(void **state)
{
    import_text(
        *state,
        WITH_ENTITIES(
            ENTITY("Lift", "5", "", FIELD("route", "[{'cx':9,'cy':3}]") "," FIELD("speed", "0.5"))),
        "");
    assert_setting(*state, "platform Lift", "to", "90, 20");
    assert_setting(*state, "platform Lift", "speed", "0.5");
}

static void levels_may_be_in_files_of_their_own_of_which_only_the_chosen_are_read(void **state)
{
    write_text("levels/a.ldtkl", LEVEL("A", "", INT_GRID("0,1,1,1")));
    import_text(*state,
                LDTK("'levels':[{'identifier':'A','pxWid':4,'pxHei':4,'layerInstances':null,"
                     "'externalRelPath':'levels/a.ldtkl'},{'identifier':'B','layerInstances':null,"
                     "'externalRelPath':'levels/b.ldtkl','bgRelPath':'sky.png'}]"),
                "level = a");
    assert_art(*state, 2, ".#|##");
    assert_heard(*state, "file levels/a.ldtkl");
    assert_heard(*state, "file levels/b.ldtkl");
    assert_heard(*state, "file sky.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(values_answer_to_their_names_numbers_and_groups),
        rig_test(a_layer_has_its_offset_and_the_tiles_that_dress_values_do_not_count),
        rig_test(tiles_are_picked_by_number_tag_or_tileset_and_may_be_flipped),
        rig_test(tiles_may_be_stacked_or_off_the_grid_with_their_members_in_any_order),
        rig_test(an_entity_lies_around_its_pivot_and_is_named_by_its_field),
        rig_test(fields_are_properties_and_a_list_has_each_of_its_values),
        rig_test(doors_are_tied_to_keys_by_references_and_by_enum_values),
        rig_test(a_field_of_points_is_a_path_from_the_cell_of_its_entity),
        rig_test(levels_may_be_in_files_of_their_own_of_which_only_the_chosen_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
