/* The pixels of boxes, ellipses, polygons and lines. */
#include "import/rig.h"

#include <math.h>

#define SOLIDS(objects) TMX(OBJECTS("Ground", objects))

static void the_corners_of_a_box_are_rounded_and_the_map_clips_it(void **state)
{
    import_text(*state,
                SOLIDS("<object x='0.6' y='1.4' width='1.8' height='1.2'/>"
                       "<object x='6' y='4' width='900' height='900'/>"
                       "<object x='-50' y='0' width='9' height='9'/>"),
                "");
    assert_art(*state, 1, "........|.#......|.#......|........|......##|......##");
}

static void a_box_turns_clockwise_about_its_first_corner(void **state)
{
    import_text(*state, SOLIDS("<object x='4' y='2' width='4' height='2' rotation='90'/>"), "");
    assert_art(*state, 2, "....|.#..|.#..");
    import_text(*state, SOLIDS("<object x='4' y='2' width='4' height='2' rotation='-180'/>"), "");
    assert_art(*state, 2, "##..|....|....");
}

static void a_polygon_is_the_same_in_xml_and_json(void **state)
{
    const char *art = "........|.######.|.##..##.|.##..##.|........|........";
    import_text(
        *state,
        SOLIDS("<object x='1' y='1'><polygon points='0,0 6,0 6,3 4,3 4,1 2,1 2,3 0,3'/></object>"),
        "");
    assert_art(*state, 1, art);
    import_text(*state,
                TMJ("'layers':[{'name':'Ground','objects':[{'x':1,'y':1,'polygon':[{'x':0,'y':0},"
                    "{'x':6,'y':0},{'x':6,'y':3},{'x':4,'y':3},{'x':4,'y':1},{'x':2,'y':1},"
                    "{'x':2,'y':3},{'x':0,'y':3}]}]}]"),
                "");
    assert_art(*state, 1, art);
}

static void a_line_or_a_flat_box_is_the_row_under_it(void **state)
{
    import_text(*state,
                SOLIDS("<object y='1'><polyline points='0,0 2,0 4,2 6,2 6,0'/></object>"
                       "<object x='1' y='5' width='3'/>"),
                "");
    assert_art(*state, 1, "........|###...#.|..##..#.|...###..|........|.###....");
}

static void text_and_points_have_no_pixels(void **state)
{
    import_text(*state,
                SOLIDS("<object width='8' height='4'><text>Hello</text></object>"
                       "<object x='2' y='2'><point/></object><object y='4' width='8' height='2'/>"),
                "");
    assert_art(*state, 2, "....|....|####");
}

static void a_capsule_has_round_ends(void **state)
{
    import_text(*state, SOLIDS("<object y='1' width='8' height='4'><capsule/></object>"), "");
    assert_art(*state, 1, "........|.######.|########|########|.######.|........");
}

static void a_turned_ellipse_holds_the_pixels_whose_centres_are_in_it(void **state)
{
    uint64_t seed = 1;
    for (int32_t round = 0; round < 40; round++) {
        int width = random_between(&seed, 4, 40), height = random_between(&seed, 4, 40);
        int degrees = round % 4 ? random_between(&seed, -360, 360) : 0;
        char map[512];
        (void)snprintf(
            map, sizeof map,
            TMX_SIZED("width='1' height='1' tilewidth='100' tileheight='100'",
                      OBJECTS("Ground", "<object x='50.25' y='50' width='%d' height='%d' "
                                        "rotation='%d'><ellipse/></object>")),
            width, height, degrees);
        import_text(*state, map, "");
        double sine = sin(degrees * M_PI / 180), cosine = cos(degrees * M_PI / 180);
        for (int32_t y = 0; y < 100; y++) {
            for (int32_t x = 0; x < 100; x++) {
                double dx = x + 0.5 - 50.25, dy = y + 0.5 - 50;
                double distance = hypot((dx * cosine + dy * sine) * 2 / width - 1,
                                        (dy * cosine - dx * sine) * 2 / height - 1);
                if (fabs(distance - 1) > 1e-6)
                    assert_int_equal(mc_mask_get(terrain_of(*state), x, y), distance < 1);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_corners_of_a_box_are_rounded_and_the_map_clips_it),
        rig_test(a_box_turns_clockwise_about_its_first_corner),
        rig_test(a_polygon_is_the_same_in_xml_and_json),
        rig_test(a_line_or_a_flat_box_is_the_row_under_it),
        rig_test(text_and_points_have_no_pixels),
        rig_test(a_capsule_has_round_ends),
        rig_test(a_turned_ellipse_holds_the_pixels_whose_centres_are_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
