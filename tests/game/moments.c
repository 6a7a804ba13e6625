/* A level's world at a moment is the one that the level's own tick sees. */
#include "game/games.h"

static mc_level *level_with_machines(void)
{
    return level_of(scene_with_floor(320, 240, 200), "level.spawn=100,200",
                    "item key.rect=40,184,8,8", "door gate.rect=180,100,8,100",
                    "door gate.opens_on=key", "platform lift.rect=60,196,40,4",
                    "platform lift.to=130,130", "platform raft.rect=200,180,40,4",
                    "platform raft.to=280,180", "platform raft.one_way=yes");
}

static void an_actor_in_it_goes_where_the_level_s_own_does(void **state)
{
    mc_level *level = level_with_machines();
    const mc_controller *controller = mc_level_controller(level);
    int32_t ridden = 0, past_the_door = 0;
    for (uint64_t run = 1, seed = 1; run <= 40; run++) {
        mc_play play;
        mc_play_start(&play, level);
        mc_actor actor = play.actor;
        mc_moment moment = {0};
        mc_input input = {0};
        while (moment.tick < 2000 && !mc_play_over(&play)) {
            input = random_input(&seed, input);
            mc_play_tick(&play, level, input, NULL);
            moment.tick++;
            mc_actor_tick(&actor, controller,
                          mc_level_world_at(level, &moment, &(mc_world_room){{0}}), input, NULL);
            assert_memory_equal(&actor, &play.actor, sizeof actor);
            moment.items[0] = play.items[0];
            ridden += actor.ground > 0;
            past_the_door += actor.x > 200;
        }
    }
    assert_true(ridden > 500 && past_the_door > 500);
    mc_level_destroy(level);
}

static void a_key_opens_its_door_in_that_moment_alone(void **state)
{
    mc_level *level = level_with_machines();
    mc_moment with = {0}, without = {0};
    assert_int_equal(mc_moment_collect(&with, level, (mc_rect){48, 184, 8, 8}), 0);
    assert_int_equal(mc_moment_collect(&with, level, (mc_rect){44, 184, 0, 8}), 0);
    assert_int_equal(mc_moment_collect(&with, level, (mc_rect){47, 184, 8, 8}), 1);
    assert_int_equal(mc_moment_collect(&with, level, (mc_rect){47, 184, 8, 8}), 0);
    mc_world_room one, other;
    const mc_world *worlds[] = {mc_level_world_at(level, &with, &one),
                                mc_level_world_at(level, &without, &other), mc_level_world(level)};
    for (int32_t i = 0; i < 3; i++) {
        mc_rect box = {160, 110, 10, 10};
        mc_world_move(worlds[i], &box, 40, 0, MC_SOLID, NULL);
        assert_int_equal(box.x, i == 0 ? 200 : 170);
    }
    mc_level_destroy(level);
}

static void a_lift_s_motion_is_the_change_in_its_place(void **state)
{
    mc_level *level = level_with_machines();
    int32_t id = mc_level_object(level, MC_OBJECT_PLATFORM, 0)->solid, top = 200;
    mc_rect before = mc_world_solid_rect(mc_level_world(level), id);
    for (mc_moment moment = {.tick = 1}; moment.tick < 400; moment.tick++) {
        mc_world_room room;
        const mc_world *world = mc_level_world_at(level, &moment, &room);
        mc_rect rect = mc_world_solid_rect(world, id);
        assert_int_equal(rect.x - before.x, mc_world_solid_motion(world, id).x);
        assert_int_equal(rect.y - before.y, mc_world_solid_motion(world, id).y);
        top = rect.y < top ? rect.y : top;
        before = rect;
    }
    assert_int_equal(top, 130);
    mc_level_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_actor_in_it_goes_where_the_level_s_own_does),
        cmocka_unit_test(a_key_opens_its_door_in_that_moment_alone),
        cmocka_unit_test(a_lift_s_motion_is_the_change_in_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
