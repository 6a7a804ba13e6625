/* Levels that can be won only in a way that is easy to leave out of the bound. */
#include "verify/proof.h"

#include <stdio.h>
#include <string.h>

#define TILE 4

/* Makes a ledge of one tile, with a wall behind it and a drop in front, too steep to stand on. */
#define STEEP_LEDGES "actor.max_slope=15;"
/* Falls by eight tiles in every tick, and cannot jump. */
#define PLUMMETS "actor.gravity=32;actor.max_fall=32;actor.jump_height=0;actor.spring_height=1;"

/* The rectangle that is drawn with this letter; empty if there is none. */
static mc_rect rect_of(const char *const *rows, char letter)
{
    mc_rect rect = {0};
    for (int32_t y = 0; rows[y]; y++) {
        const char *first = strchr(rows[y], letter), *last = strrchr(rows[y], letter);
        if (!first)
            continue;
        int32_t left = (int32_t)(first - rows[y]), width = (int32_t)(last - first) + 1;
        if (rect.w == 0)
            rect = (mc_rect){left * TILE, y * TILE, width * TILE, 0};
        rect.h = (y + 1) * TILE - rect.y;
    }
    return rect;
}

/* The art of scene.h, with an actor of one tile, more settings, and these objects:
 *
 *     G  the goal     L  a lift, which goes one tile to the right and back
 *     a b k  items    A B C  doors */
#define level_from_art(more, ...) level_from_rows(more, (const char *const[]){__VA_ARGS__, NULL})
static mc_level *level_from_rows(const char *more, const char *const *rows)
{
    static const char *const objects[] = {"goal G", "platform L", "item a", "item b",
                                          "item k", "door A",     "door B", "door C"};
    char text[512] = "";
    int length = 0;
    for (int32_t i = 0; i < COUNT(objects); i++) {
        char letter = objects[i][strlen(objects[i]) - 1];
        mc_rect rect = rect_of(rows, letter);
        if (rect.w > 0)
            length += snprintf(text + length, sizeof text - length, "%s.rect=%d,%d,%d,%d;",
                               objects[i], rect.x, rect.y, rect.w, rect.h);
        if (rect.w > 0 && letter == 'L')
            length += snprintf(text + length, sizeof text - length, "platform L.to=%d,%d;",
                               rect.x + TILE, rect.y);
    }
    scene s = scene_from_rows(TILE, rows);
    s.tuning.width = s.tuning.height = TILE;
    return level_from_scene(&s, "level.spawn=%d,%d;%s%s", s.actor.x, s.actor.y, text, more);
}

/* Holding `buttons` wins, and the verifier neither denies it nor loses its bound. The level is
 * destroyed. */
static void assert_won_inside_the_bound(mc_level *level, uint32_t buttons)
{
    mc_play play;
    mc_play_start(&play, level);
    while (!mc_play_over(&play) && play.tick < 300)
        mc_play_tick(&play, level, (mc_input){.buttons = buttons}, NULL);
    assert_int_equal(play.goal, 0);

    mc_verifier *verifier = proved(level);
    const mc_report *report = mc_verifier_report(verifier);
    assert_int_not_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict,
                         MC_VERDICT_UNREACHABLE);
    assert_true(mc_report_has_bound(report));
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

static void a_lift_lets_a_spring_throw_that_is_too_steep_to_stand_on(void **state)
{
    mc_level *level = level_from_art(STEEP_LEDGES "actor.jump_height=0",
                                     "....G", //
                                     ".....", //
                                     ".....", //
                                     ".....", //
                                     ".@...", //
                                     "LLLLS", //
                                     "....#");
    assert_won_inside_the_bound(level, MC_RIGHT);
}

static void a_lift_catches_a_fall_that_would_pass_it_in_one_tick(void **state)
{
    mc_level *level = level_from_art(PLUMMETS "actor.corner_nudge=0",
                                     ".@.....", //
                                     ".......", //
                                     ".......", //
                                     "......G", //
                                     "LLLLL##", //
                                     ".....##", //
                                     ".....##", //
                                     ".....##", //
                                     ".....##", //
                                     "#######");
    assert_won_inside_the_bound(level, MC_RIGHT);
}

static void a_lift_catches_a_fall_that_would_end_on_spikes_in_the_same_tick(void **state)
{
    mc_level *level = level_from_art(PLUMMETS,
                                     ".@.....", //
                                     ".......", //
                                     ".......", //
                                     "......G", //
                                     "LLLLL##", //
                                     "^^^^^##");
    assert_won_inside_the_bound(level, MC_RIGHT);
}

/* The jump ends level with the lift's top. The actor's corner is then in the one-way post as it
 * would be in a slope, and it is raised out of that, far higher than it can jump. */
static void a_lift_under_a_one_way_post_raises_the_actor_to_its_top(void **state)
{
    mc_level *level = level_from_art("actor.width=24;actor.jump_height=8;platform L.one_way=yes",
                                     "......G.", //
                                     "......=.", //
                                     "......=.", //
                                     "......=.", //
                                     "......=.", //
                                     "......=.", //
                                     "......=.", //
                                     "LLLLLLL.", //
                                     "...@....", //
                                     "########");
    assert_won_inside_the_bound(level, MC_JUMP);
}

/* Without the lift there is room over the gap, and the first bounce is steered into the spikes. */
static void a_lift_far_overhead_keeps_a_rise_from_being_steered_round_a_corner(void **state)
{
    mc_level *level = level_from_art("actor.corner_nudge=16;actor.run_speed=0.25",
                                     "LLL...", //
                                     "......", //
                                     "......", //
                                     "......", //
                                     "......", //
                                     "......", //
                                     "......", //
                                     "#^####", //
                                     "#.....", //
                                     "#.@..G", //
                                     "#SSSSS");
    assert_won_inside_the_bound(level, MC_RIGHT);
}

/* The lift is beside the head of an actor on the ledge, which then has no drop in front of it. One
 * that hangs from the ledge is a whole height further down. */
static void a_lift_far_overhead_lets_a_steep_ledge_be_grabbed(void **state)
{
    mc_level *level = level_from_art(STEEP_LEDGES "actor.height=24;actor.jump_height=8;"
                                                  "actor.ledge_grab=yes;actor.corner_nudge=0",
                                     "LLL..G", //
                                     "......", //
                                     "......", //
                                     "......", //
                                     "......", //
                                     "......", //
                                     ".....#", //
                                     ".....#", //
                                     ".....#", //
                                     ".....#", //
                                     ".....#", //
                                     ".....#", //
                                     "....@#", //
                                     "######");
    assert_won_inside_the_bound(level, MC_RIGHT | MC_JUMP | MC_UP);
}

/* The bound opens doors one at a time. With the bridge A open it cannot get to b, and from b there
 * is no way back to a, so neither order opens both B and C. */
static void one_key_opens_two_doors_in_the_same_tick(void **state)
{
    mc_level *level = level_from_art("actor.run_speed=1;actor.jump_height=0;actor.corner_nudge=0;"
                                     "door A.opens_on=a,k;door B.opens_on=b,k;door C.opens_on=a,k",
                                     "@a................b.#######", //
                                     "###AAAAAAAAAAAAAA##.#######", //
                                     "###^^^^^^^^^^^^^^##.#######", //
                                     "###################.#######", //
                                     "###################....kBCG", //
                                     "###########################");
    assert_won_inside_the_bound(level, MC_RIGHT);
}

static void a_lift_under_a_one_way_platform_raises_the_actor_to_its_top(void **state)
{
    mc_level *level = level_from_art("actor.width=24;actor.jump_height=8;platform L.one_way=yes;"
                                     "platform post.rect=24,4,4,24;platform post.one_way=yes",
                                     "......G.", "........", "........", "........", "........",
                                     "........", "........", "LLLLLLL.", "...@....", "########");
    assert_won_inside_the_bound(level, MC_JUMP);
}

static void a_lift_catches_a_fall_that_would_slide_into_spikes_in_the_same_tick(void **state)
{
    mc_level *level = level_from_art(
        PLUMMETS STEEP_LEDGES "platform L.one_way=yes;platform L.to=-4,16", "####@^^^^",
        "####.^^^^", "####.^^^^", "G....^^^^", "LLLLL^^^^", "####.^^^^", "#####^^^^", "#####^^^^");
    assert_won_inside_the_bound(level, MC_LEFT);
}

/* The post has a way round on both sides, so a rise stops under it unless the lift shuts one. */
static void a_lift_steers_a_fast_rise_round_a_post(void **state)
{
    mc_level *level =
        level_from_art(PLUMMETS "actor.spring_height=48;actor.acceleration=4", "##.#.#", "##.#.G",
                       "##.#.#", "##.#.#", "##.#.#", "##.#.#", "##.#.#", "##.#.#", "##.#.#",
                       "LL...#", "###.##", "###@##", "###S##");
    assert_won_inside_the_bound(level, MC_RIGHT);
}

static void a_lift_steers_a_rise_round_the_far_side_of_a_wide_post(void **state)
{
    mc_level *level = level_from_art(
        PLUMMETS "actor.spring_height=48;actor.acceleration=4;"
                 "actor.corner_nudge=16;platform L.to=1,36;level.top=wall",
        "##########.#", "##########.G", "##########.#", "##########.#", "##########.#",
        "##########.#", "##########.#", "##########.#", "##.#######.#", "LL.........#",
        "######.#####", "######@#####", "######S#####");
    assert_won_inside_the_bound(level, MC_RIGHT);
}

static void a_lift_at_the_top_of_the_map_keeps_the_bound_at_any_slope_limit(void **state)
{
    mc_level *level =
        level_from_art("actor.max_slope=89;actor.spring_height=1", ".@...G", "LLLL##");
    assert_won_inside_the_bound(level, MC_RIGHT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_lets_a_spring_throw_that_is_too_steep_to_stand_on),
        cmocka_unit_test(a_lift_catches_a_fall_that_would_pass_it_in_one_tick),
        cmocka_unit_test(a_lift_catches_a_fall_that_would_end_on_spikes_in_the_same_tick),
        cmocka_unit_test(a_lift_under_a_one_way_post_raises_the_actor_to_its_top),
        cmocka_unit_test(a_lift_far_overhead_keeps_a_rise_from_being_steered_round_a_corner),
        cmocka_unit_test(a_lift_far_overhead_lets_a_steep_ledge_be_grabbed),
        cmocka_unit_test(a_lift_under_a_one_way_platform_raises_the_actor_to_its_top),
        cmocka_unit_test(a_lift_catches_a_fall_that_would_slide_into_spikes_in_the_same_tick),
        cmocka_unit_test(a_lift_steers_a_fast_rise_round_a_post),
        cmocka_unit_test(a_lift_steers_a_rise_round_the_far_side_of_a_wide_post),
        cmocka_unit_test(a_lift_at_the_top_of_the_map_keeps_the_bound_at_any_slope_limit),

        cmocka_unit_test(one_key_opens_two_doors_in_the_same_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
