/* Each further move and part of a level: where its verdict turns, and the traps that it makes or
 * opens. */
#include "verify/proof.h"

#define FLOOR COURSE_FLOOR
#define BUDGET 40000000
#define MOST_UNKNOWN 4

#define LADDERS "actor.ladders=yes;"
#define WATER "actor.swimming=yes;"
#define WALL_JUMP "actor.wall_jump_height=40;"
#define DASH "actor.dash_distance=40;"
#define DASH_8 DASH "actor.dash_ways=8;"
#define BOOTS "item boots.rect=40,290,8,8;item boots.grants=air_jumps=1;"

typedef struct obstacle {
    const char *settings;
    bool pit;          /* or else a wall */
    int32_t low, high; /* the largest size that can be passed lies between these */
    uint32_t category; /* of a patch to paint, or 0 */
    mc_rect patch;
} obstacle;

static int32_t verdict_past(const obstacle *o, int32_t size)
{
    scene s = course(o->pit, size, o->pit ? 260 + o->high : 260);
    if (o->category)
        world_paint(s.world, o->category, o->patch);
    mc_level *level = level_of_course(&s, o->settings);
    mc_verifier *verifier = proved_within(level, BUDGET);
    int32_t verdict = mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0)->verdict;
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return verdict;
}

static void assert_turns_sharply(const obstacle *o)
{
    int32_t passed = o->low, failed = o->high + 1;
    assert_int_equal(verdict_past(o, passed), MC_VERDICT_REACHABLE);
    while (failed - passed > 1) {
        int32_t size = (passed + failed) / 2;
        *(verdict_past(o, size) == MC_VERDICT_REACHABLE ? &passed : &failed) = size;
    }
    int32_t unknown = 0, verdict;
    while ((verdict = verdict_past(o, failed + unknown)) == MC_VERDICT_UNKNOWN &&
           unknown < MOST_UNKNOWN)
        unknown++;
    print_message("%s %d px, then %d unknown: %s\n", o->pit ? "pit" : "wall", passed, unknown,
                  o->settings);
    assert_int_equal(verdict, MC_VERDICT_UNREACHABLE);
}

static void a_wall_is_passed_up_to_the_height_that_the_moves_add_up_to(void **state)
{
    static const obstacle walls[] = {
        {WALL_JUMP, false, 64 + 40, 64 + 40, 0, {0}},
        {DASH, false, 64, 68, 0, {0}},
        {DASH_8, false, 64 + 40, 64 + 40, 0, {0}},
        {WALL_JUMP DASH_8, false, 64 + 80, 64 + 84, 0, {0}},
        {BOOTS, false, 128, 128, 0, {0}},
        {LADDERS, false, 100 + 64, 100 + 64, MC_LADDER, {110, FLOOR - 100, 12, 100}},
        {WATER, false, 140, 160, MC_WATER, {60, FLOOR - 100, 80, 100}},
    };
    for (int32_t i = 0; i < COUNT(walls); i++)
        assert_turns_sharply(&walls[i]);
}

static void a_pit_turns_within_four_pixels_with_each_move(void **state)
{
    static const obstacle pits[] = {
        {"actor.fall_gravity=0.6", true, 100, 125, 0, {0}},
        {"actor.air_acceleration=0.1;actor.air_friction=0.05", true, 120, 140, 0, {0}},
        {DASH, true, 160, 200, 0, {0}},
        {DASH_8, true, 170, 220, 0, {0}},
        {"actor.wall_slide_speed=1;" WALL_JUMP, true, 128, 190, 0, {0}},
        {"actor.belts=yes", true, 120, 140, MC_BELT_RIGHT, {60, FLOOR, 80, 4}},
        {"actor.belts=yes", true, 110, 140, MC_BELT_LEFT, {60, FLOOR, 80, 4}},
        {LADDERS, true, 170, 220, MC_LADDER, {200, FLOOR - 20, 12, 40}},
        {WATER, true, 170, 220, MC_WATER, {140, FLOOR + 4, 80, 36}},
    };
    for (int32_t i = 0; i < COUNT(pits); i++)
        assert_turns_sharply(&pits[i]);
}

static void sides_that_wrap_and_links_lead_past_any_wall(void **state)
{
    static const struct {
        const char *settings;
        int32_t verdict;
    } cases[] = {
        {"level.sides=wrap", MC_VERDICT_REACHABLE},
        {"level.sides=wrap;door d.rect=0,0,4,300;door d.opens_on=k;item k.rect=200,290,4,4",
         MC_VERDICT_UNREACHABLE},
        {"link l.rect=60,290,8,8;link l.to=200,100", MC_VERDICT_REACHABLE},
        {"link l.rect=60,290,8,8;link l.to=200,300;link l.on=up", MC_VERDICT_REACHABLE},
        {"link l.rect=60,290,8,8;link l.to=200,300;link l.on=down", MC_VERDICT_REACHABLE},
        {"link l.rect=60,212,8,1;link l.to=200,300", MC_VERDICT_REACHABLE},
        {"link l.rect=60,211,8,1;link l.to=200,300", MC_VERDICT_UNREACHABLE},
        {"link l.rect=200,290,8,8;link l.to=230,300", MC_VERDICT_UNREACHABLE},
        {"platform p.rect=40,280,30,8;platform p.to=40,100,100,60", MC_VERDICT_REACHABLE},
        {"platform p.rect=40,280,30,8;platform p.to=40,200,100,200;platform p.loop=yes",
         MC_VERDICT_UNREACHABLE},
        {WALL_JUMP "actor.wall_jump_same_side=yes;actor.wall_jump_lock_ticks=2",
         MC_VERDICT_REACHABLE},
    };
    for (int32_t i = 0; i < COUNT(cases); i++)
        assert_int_equal(verdict_past(&(obstacle){.settings = cases[i].settings}, 230),
                         cases[i].verdict);
}

static void a_world_is_proved_in_the_order_in_which_it_unlocks(void **state)
{
    /* The dash lies out of a single jump's reach, and the wall needs both. */
#define DASH_ITEM BOOTS "item dash.grants=dash_distance=40, dash_ways=8;item dash.rect="
    assert_turns_sharply(&(obstacle){DASH_ITEM "90,160,8,8", false, 128 + 40, 128 + 40, 0, {0}});
    assert_turns_sharply(&(obstacle){DASH_ITEM "90,130,8,8", false, 128, 128, 0, {0}});
}

/* How many softlocks there are in a level with a shaft that can be jumped over. */
static int32_t softlocks_in_shaft(const obstacle *o, int32_t depth)
{
    scene s = scene_with_floor(340, 340, 100);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){100, 100, 100, depth},
                       NULL, NULL);
    if (o->category)
        world_paint(s.world, o->category, o->patch);
    mc_level *level =
        level_from_scene(&s, "level.spawn=20,100;goal g.rect=330,90,10,10;%s", o->settings);
    mc_verifier *verifier = proved_within(level, BUDGET);
    const mc_report *report = mc_verifier_report(verifier);
    int32_t count = mc_report_finding_count(report);
    assert_int_equal(mc_report_object(report, MC_OBJECT_GOAL, 0)->verdict, MC_VERDICT_REACHABLE);
    assert_int_equal(finding_index(report, "softlock"), count ? 0 : -1);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    return count;
}

static void a_shaft_is_a_softlock_just_where_the_moves_fall_short(void **state)
{
    static const obstacle shafts[] = {
        {DASH_8, true, 104, 109, 0, {0}},
        {"actor.wall_jump_height=40", true, 104, 180, 0, {0}},
        {"actor.wall_slide_speed=1", true, 64, 65, 0, {0}},
        {LADDERS, true, 200, 230, MC_LADDER, {140, 110, 12, 110}},
        {WATER, true, 104, 108, MC_WATER, {100, 110, 100, 20}},
        {"actor.ice=yes", true, 64, 65, MC_ICE, {0, 100, 340, 240}},
        {"actor.belts=yes", true, 64, 65, MC_BELT_LEFT, {100, 160, 100, 20}},
        {"link l.rect=140,200,8,8;link l.to=20,100;link l.on=up", true, 190, 230, 0, {0}},
        {"item i.rect=140,150,8,8;item i.grants=air_jumps=1", true, 128, 129, 0, {0}},
    };
    for (int32_t i = 0; i < COUNT(shafts); i++) {
        assert_int_equal(softlocks_in_shaft(&shafts[i], shafts[i].low), 0);
        assert_int_not_equal(softlocks_in_shaft(&shafts[i], shafts[i].high), 0);
    }
}

static void a_link_into_a_closed_room_is_a_softlock_from_above_too(void **state)
{
    for (int32_t back = 0; back <= 1; back++) {
        scene s = scene_with_floor(200, 100, 100);
        world_paint(s.world, MC_SOLID, (mc_rect){120, 0, 8, 100});
        mc_level *level =
            level_from_scene(&s,
                             "actor.style=topdown;level.spawn=20,50;goal g.rect=100,10,8,8;"
                             "link in.rect=60,90,8,8;link in.to=150,50;%s",
                             back ? "link out.rect=180,90,8,8;link out.to=20,50" : "");
        mc_verifier *verifier = proved_within(level, BUDGET);
        assert_int_equal(finding_index(mc_verifier_report(verifier), "softlock"), back ? -1 : 0);
        mc_verifier_destroy(verifier);
        mc_level_destroy(level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_is_passed_up_to_the_height_that_the_moves_add_up_to),
        cmocka_unit_test(a_pit_turns_within_four_pixels_with_each_move),
        cmocka_unit_test(sides_that_wrap_and_links_lead_past_any_wall),
        cmocka_unit_test(a_world_is_proved_in_the_order_in_which_it_unlocks),
        cmocka_unit_test(a_shaft_is_a_softlock_just_where_the_moves_fall_short),
        cmocka_unit_test(a_link_into_a_closed_room_is_a_softlock_from_above_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
