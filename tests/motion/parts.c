/* The parts of a level that need rules 2: links, paths and items that grant abilities. */
#include "motion/game.h"

#define field(...) game_from(scene_with_floor(1000, 400, 300), "level.spawn=100,300", __VA_ARGS__)

static uint32_t press_until(game *g, uint32_t buttons, uint32_t events)
{
    for (int32_t tick = 0; tick < 500; tick++) {
        uint32_t flags = press(g, buttons, 1);
        if (flags & events)
            return flags;
    }
    fail_msg("no event of %#x; the actor is at %d,%d", events, g->play.actor.x, g->play.actor.y);
    return 0;
}

static void a_touch_takes_a_link_and_arrives_at_rest_in_every_style(void **state)
{
    const char *const styles[] = {"actor.style=platformer", "actor.style=classic",
                                  "actor.style=topdown"};
    for (int32_t i = 0; i < COUNT(styles); i++) {
        game g = field(styles[i], "link pipe.rect=40,268,16,32", "link pipe.to=700,300");
        assert_int_equal(press_until(&g, MC_LEFT, MC_EVENT_LINKED), MC_EVENT_LINKED);
        assert_int_equal(g.play.actor.facing, -1);
        assert_int_equal(press(&g, 0, 10), 0);
        assert_standing_at(&g.play, 700, 300);
        mc_level_destroy(g.level);
    }
}

static void a_thin_link_is_taken_at_any_speed_before_what_lies_behind_it(void **state)
{
    for (int32_t speed = 1; speed <= 512; speed *= 2) {
        scene s = scene_with_floor(1000, 400, 300);
        world_paint(s.world, MC_HAZARD, (mc_rect){301, 0, 1, 300});
        s.tuning.run_speed = s.tuning.acceleration = speed * MC_ONE;
        game g = game_from(s, "level.spawn=100,300", "link a.rect=300,0,1,300", "link a.to=50,100",
                           "goal behind.rect=301,0,1,300");
        press_until(&g, MC_RIGHT, MC_EVENT_LINKED);
        assert_actor_at(&g.play, MC_MODE_FALL, 50, 100);
        assert_false(mc_play_over(&g.play));
        mc_level_destroy(g.level);
    }
}

static void a_two_way_pair_takes_it_back_only_once_it_has_stepped_out(void **state)
{
    game g = field("link a.rect=140,268,16,32", "link a.to=708,300", "link b.rect=700,268,16,32",
                   "link b.to=148,300");
    press_until(&g, MC_RIGHT, MC_EVENT_LINKED);
    assert_int_equal(press(&g, 0, 30) | press(&g, MC_RIGHT, 30), 0);
    press_until(&g, MC_LEFT, MC_EVENT_LINKED);
    assert_standing_at(&g.play, 148, 300);
    mc_level_destroy(g.level);
}

static void a_doorway_needs_a_fresh_press_of_its_own_button(void **state)
{
    for (int32_t down = 0; down <= 1; down++) {
        uint32_t own = down ? MC_DOWN : MC_UP, other = own ^ (MC_UP | MC_DOWN);
        game g = field("link a.rect=92,268,16,32", "link a.to=708,300",
                       down ? "link a.on=down" : "link a.on=up", "link b.rect=700,268,16,32",
                       "link b.to=100,300", down ? "link b.on=down" : "link b.on=up");
        assert_int_equal(mc_level_object(g.level, MC_OBJECT_LINK, 0)->button, own);
        assert_int_equal(press(&g, other, 5), 0);
        assert_int_equal(press(&g, 0, 5), 0);
        assert_int_equal(press(&g, own, 1), MC_EVENT_LINKED);
        assert_int_equal(press(&g, own, 30), 0);
        assert_standing_at(&g.play, 708, 300);
        press(&g, 0, 1);
        assert_int_equal(press(&g, own, 1), MC_EVENT_LINKED);
        assert_standing_at(&g.play, 100, 300);
        mc_level_destroy(g.level);
    }
}

static void of_links_and_a_goal_in_one_place_the_goal_and_then_the_first_wins(void **state)
{
    for (int32_t goal = 0; goal <= 1; goal++) {
        game g = field("link a.rect=140,268,16,32", "link a.to=500,300",
                       "link b.rect=140,268,16,32", "link b.to=600,300",
                       goal ? "goal g.rect=140,268,16,32" : "goal g.rect=900,268,16,32");
        assert_int_equal(press_until(&g, MC_RIGHT, MC_EVENT_LINKED | MC_EVENT_GOAL),
                         goal ? MC_EVENT_GOAL : MC_EVENT_LINKED);
        assert_standing_at(&g.play, goal ? 135 : 500, 300);
        mc_level_destroy(g.level);
    }
}

static void assert_platform_at(const game *g, int32_t x, int32_t y)
{
    mc_rect rect;
    assert_true(mc_play_object_rect(&g->play, g->level, MC_OBJECT_PLATFORM, 0, &rect));
    assert_int_equal(rect.x, x);
    assert_int_equal(rect.y, y);
    assert_standing_at(&g->play, x + 20, y);
}

/* A triangle with sides of 40, 30 and 50, and one corner given twice. */
static void a_platform_carries_its_rider_through_its_points_and_back_or_round(void **state)
{
    const mc_point there[] = {{120, 200}, {140, 200}, {140, 180}, {140, 180},
                              {140, 200}, {120, 200}, {100, 200}},
                   round[] = {{120, 200}, {140, 200}, {140, 180}, {132, 176},
                              {116, 188}, {100, 200}, {120, 200}};
    for (int32_t loop = 0; loop <= 1; loop++) {
        game g = field("level.spawn=120,200", "platform p.rect=100,200,40,4", "platform p.speed=2",
                       "platform p.to=140,200, 140,200, 140,170",
                       loop ? "platform p.loop=yes" : "platform p.loop=no");
        for (int32_t i = 0; i < COUNT(there); i++) {
            assert_int_equal(press(&g, 0, 10), 0);
            mc_point due = loop ? round[i] : there[i];
            assert_platform_at(&g, due.x, due.y);
        }
        mc_point point;
        assert_true(mc_level_platform_point(g.level, 0, 2, &point));
        assert_int_equal(point.y, 170);
        assert_false(mc_level_platform_point(g.level, 0, 3, &point));
        mc_level_destroy(g.level);
    }
}

static void a_loop_at_any_speed_never_leaps(void **state)
{
    const char *const speeds[] = {"platform p.speed=0.3", "platform p.speed=1.7",
                                  "platform p.speed=2.9"};
    for (int32_t i = 0; i < COUNT(speeds); i++) {
        game g = field("level.spawn=120,200", "platform p.rect=100,200,40,4", speeds[i],
                       "platform p.to=133,171, 177,230, 61,222", "platform p.loop=yes");
        for (int32_t tick = 0; tick < 3000; tick++) {
            mc_actor before = g.play.actor;
            assert_int_equal(press(&g, 0, 1), 0);
            assert_between(g.play.actor.x - before.x, -i - 2, i + 2);
            assert_between(g.play.actor.y - before.y, -i - 2, i + 2);
            assert_platform_at(&g, g.play.actor.x - 20, g.play.actor.y);
        }
        mc_level_destroy(g.level);
    }
}

static void an_item_grants_its_abilities_from_then_on(void **state)
{
    game g = field("item boots.rect=140,290,8,8", "item boots.grants=air_jumps=1, dash_distance=48",
                   "item coin.rect=120,290,2,2");
    assert_int_equal(press(&g, MC_DASH, 1), 0);
    assert_int_equal(press_until(&g, MC_RIGHT, MC_EVENT_ITEM), MC_EVENT_ITEM);
    assert_int_equal(press_until(&g, MC_RIGHT, MC_EVENT_ITEM), MC_EVENT_ITEM | MC_EVENT_GRANTED);
    press(&g, 0, 20);
    int32_t x = g.play.actor.x;
    press(&g, MC_DASH, 11);
    assert_standing_at(&g.play, x + 48, 300);
    assert_int_equal(mc_controller_tuning(mc_play_controller(&g.play, g.level))->air_jumps, 1);
    assert_int_equal(mc_controller_tuning(mc_level_controller(g.level))->air_jumps, 0);
    mc_level_destroy(g.level);
}

static void of_two_items_that_set_one_key_the_later_in_the_file_wins(void **state)
{
    for (int32_t i = 0; i < 2; i++) {
        game g = field("item a.rect=140,290,8,8", "item a.grants=jump_height=80, air_jumps=2",
                       "item b.rect=60,290,8,8", "item b.grants=jump_height=30");
        press_until(&g, i ? MC_LEFT : MC_RIGHT, MC_EVENT_GRANTED);
        assert_int_equal(mc_controller_tuning(mc_play_controller(&g.play, g.level))->jump_height,
                         i ? 30 : 80);
        press_until(&g, i ? MC_RIGHT : MC_LEFT, MC_EVENT_GRANTED);
        const mc_tuning *both = mc_controller_tuning(mc_play_controller(&g.play, g.level));
        assert_int_equal(both->jump_height, 30);
        assert_int_equal(both->air_jumps, 2);
        mc_level_destroy(g.level);
    }
}

static void grants_outlast_a_change_of_tuning_and_a_copy(void **state)
{
    game g = field("item a.rect=100,290,8,8", "item a.grants=ledge_grab=yes");
    mc_level *copy;
    press_until(&g, 0, MC_EVENT_GRANTED);
    mc_tuning tuning = *mc_controller_tuning(mc_level_controller(g.level));
    tuning.jump_height = 99;
    assert_ok(mc_level_set_tuning(g.level, &tuning, NULL));
    assert_ok(mc_level_copy(g.level, NULL, &copy));
    tuning.ledge_grab = 1;
    assert_memory_equal(mc_controller_tuning(mc_play_controller(&g.play, copy)), &tuning,
                        sizeof tuning);
    mc_level_destroy(copy);
    mc_level_destroy(g.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_touch_takes_a_link_and_arrives_at_rest_in_every_style),
        cmocka_unit_test(a_thin_link_is_taken_at_any_speed_before_what_lies_behind_it),
        cmocka_unit_test(a_two_way_pair_takes_it_back_only_once_it_has_stepped_out),
        cmocka_unit_test(a_doorway_needs_a_fresh_press_of_its_own_button),
        cmocka_unit_test(of_links_and_a_goal_in_one_place_the_goal_and_then_the_first_wins),
        cmocka_unit_test(a_platform_carries_its_rider_through_its_points_and_back_or_round),
        cmocka_unit_test(a_loop_at_any_speed_never_leaps),
        cmocka_unit_test(an_item_grants_its_abilities_from_then_on),
        cmocka_unit_test(of_two_items_that_set_one_key_the_later_in_the_file_wins),
        cmocka_unit_test(grants_outlast_a_change_of_tuning_and_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
