/* What docs/movement.md promises of actors, over random tunings on random and real terrain. */
#include "motion/real.h"
#include "support/scene.h"

#include <stdlib.h>

#define LAYERS (MC_ONE_WAY | MC_HAZARD | MC_SPRING | MC_STEEL | MC_SENSOR(0))
#define BELTS (MC_BELT_LEFT | MC_BELT_RIGHT)
#define LIFTS 5

/* An actor and its mirror image. */
typedef struct pair {
    scene s, mirror;
    uint64_t seed;
    int32_t lifts;
    uint32_t flags; /* of all its ticks */
    mc_point motions[LIFTS];
} pair;

static int32_t mirror_x(const pair *p, int32_t x)
{
    return mc_world_map_rect(p->s.world).w - x - p->s.tuning.width % 2;
}

static bool start_anew(pair *p, const mc_tuning *tuning)
{
    mc_point at;
    p->s.tuning = p->mirror.tuning = *tuning;
    p->mirror.abilities = p->s.abilities;
    scene_retune(&p->s);
    scene_retune(&p->mirror);
    if (!random_place(&p->seed, p->s.controller, p->s.world, &at))
        return false;
    scene_place(&p->s, at.x, at.y);
    scene_place(&p->mirror, mirror_x(p, at.x), at.y);
    p->mirror.actor.facing = -1;
    return true;
}

static void add_lifts(pair *p)
{
    mc_rect bounds = mc_world_map_rect(p->s.world), rect;
    for (; p->lifts < LIFTS; p->lifts++) {
        rect.x = random_between(&p->seed, 0, bounds.w);
        rect.y = random_between(&p->seed, 0, bounds.h);
        rect.w = random_between(&p->seed, 1, 70);
        rect.h = random_between(&p->seed, 1, 20);
        uint32_t category = p->lifts % 3 ? MC_SOLID : MC_ONE_WAY;
        assert_ok(mc_world_add_rect(p->s.world, rect, category, NULL));
        rect.x = bounds.w - rect.x - rect.w;
        assert_ok(mc_world_add_rect(p->mirror.world, rect, category, NULL));
        p->motions[p->lifts].x = random_between(&p->seed, -2, 2) * (p->lifts == 4 ? 20 : 1);
        p->motions[p->lifts].y = random_between(&p->seed, -2, 2) * (p->lifts == 4 ? 20 : 1);
    }
}

static void move_lifts(pair *p)
{
    mc_rect bounds = mc_world_map_rect(p->s.world);
    mc_world_begin_tick(p->s.world);
    mc_world_begin_tick(p->mirror.world);
    for (int32_t i = 0; i < p->lifts; i++) {
        mc_rect rect = mc_world_solid_rect(p->s.world, i + 1);
        mc_point *motion = &p->motions[i];
        motion->x *= rect.x + motion->x < 0 || rect.x + motion->x > bounds.w ? -1 : 1;
        motion->y *= rect.y + motion->y < 0 || rect.y + motion->y > bounds.h ? -1 : 1;
        assert_ok(mc_world_move_solid(p->s.world, i + 1, motion->x, motion->y));
        assert_ok(mc_world_move_solid(p->mirror.world, i + 1, -motion->x, motion->y));
    }
}

static mc_input mirror_input(mc_input input)
{
    uint32_t across =
        (input.buttons & MC_LEFT ? MC_RIGHT : 0) | (input.buttons & MC_RIGHT ? MC_LEFT : 0);
    input.buttons = (input.buttons & ~(MC_LEFT | MC_RIGHT)) | across;
    input.stick_x = -input.stick_x;
    return input;
}

static void tick_both(pair *p, mc_input input)
{
    scene *s = &p->s, *mirror = &p->mirror;
    move_lifts(p);
    uint32_t flags = mc_actor_tick(&s->actor, s->controller, s->world, input, &s->events);
    assert_int_equal(mc_actor_tick(&mirror->actor, mirror->controller, mirror->world,
                                   mirror_input(input), &mirror->events),
                     flags);
    p->flags |= flags;
    assert_actor_at(mirror, s->actor.mode, mirror_x(p, s->actor.x), s->actor.y);
    assert_int_equal(mirror->events.normal_x, -s->events.normal_x);
    assert_int_equal(mirror->events.touched | BELTS, s->events.touched | BELTS);
    /* With nothing moving, there is no cause to be crushed or buried. */
    if (p->lifts == 0)
        assert_false(flags & (MC_EVENT_CRUSHED | MC_EVENT_STUCK | MC_EVENT_FREED));
    if (!(flags & (MC_EVENT_CRUSHED | MC_EVENT_STUCK)))
        assert_false(mc_world_overlaps(s->world, scene_box(s), MC_SOLID, NULL));
    if (s->actor.mode != MC_MODE_DEAD)
        assert_false(mc_world_overlaps(s->world, scene_box(s), MC_HAZARD, NULL));
    /* A belt moves it on, and so does a spring at the end of a ladder. */
    bool moves_on =
        s->events.ground_categories & (BELTS | (flags & MC_EVENT_CLIMBED ? MC_SPRING : 0));
    if (s->actor.mode == MC_MODE_WALK && !(flags & MC_EVENT_STUCK) && !moves_on)
        assert_true(mc_controller_can_stand(s->controller, s->world, s->actor.x, s->actor.y));
}

/* Returns the ticks played, which are fewer if the actor dies. */
static int32_t play(pair *p, int32_t ticks)
{
    mc_input input = {0};
    for (int32_t tick = 0; tick < ticks; tick++) {
        if (p->s.actor.mode == MC_MODE_DEAD)
            return tick;
        if (random_between(&p->seed, 0, 199) == 0) {
            mc_fixed dx = random_between(&p->seed, -40 * MC_ONE, 40 * MC_ONE);
            mc_fixed dy = random_between(&p->seed, -10 * MC_ONE, 40 * MC_ONE);
            mc_actor_impulse(&p->s.actor, p->s.controller, dx, dy);
            mc_actor_impulse(&p->mirror.actor, p->mirror.controller, -dx, dy);
        }
        input = random_dashing_input(&p->seed, input);
        tick_both(p, input);
    }
    return ticks;
}

static pair pair_from_world(mc_world *world, uint64_t seed)
{
    return (pair){.s = scene_from_world(world, NULL),
                  .mirror = scene_from_world(world_mirrored(world), NULL),
                  .seed = seed};
}

static void pair_destroy(pair *p)
{
    scene_destroy(&p->s);
    scene_destroy(&p->mirror);
}

/* Returns on how many places it was tried. */
static int32_t stay_idle(scene *s, uint64_t *seed, int32_t tunings)
{
    int32_t tried = 0;
    mc_point at;
    for (int32_t i = 0; i < tunings; i++) {
        s->tuning = random_tuning(seed, i % 3, i % 2);
        scene_retune(s);
        for (int32_t j = 0; j < 20 && random_place(seed, s->controller, s->world, &at); j++) {
            scene_place(s, at.x, at.y);
            assert_int_equal(hold(s, 0, 10), 0);
            assert_standing_at(s, at.x, at.y);
            tried++;
        }
    }
    return tried;
}

/* Six tunings in one random world. Returns the ticks played, and adds to `*flags`. */
static int32_t play_round(uint64_t round, bool able, uint32_t *flags)
{
    int32_t played = 0;
    uint64_t seed = round;
    mc_world *world = random_world(&seed, 200 + (int32_t)round, 260, round % 3 ? LAYERS : 0);
    if (able)
        strew_ability_layers(&seed, world);
    pair p = pair_from_world(world, seed);
    if (round % 4 == 0)
        add_lifts(&p);
    for (int32_t i = 0; i < 6; i++) {
        mc_tuning tuning =
            random_tuning(&p.seed, i % 3 ? MC_STYLE_PLATFORMER : MC_STYLE_TOPDOWN, i >= 3);
        if (able)
            p.s.abilities = every_ability(&p.seed, i >= 4);
        played += start_anew(&p, &tuning) ? play(&p, able ? 400 : 200) : 0;
    }
    *flags |= p.flags;
    pair_destroy(&p);
    return played;
}

static void on_random_terrain_no_actor_is_embedded_and_mirrors_agree(void **state)
{
    const uint32_t moves = MC_EVENT_WALL_JUMPED | MC_EVENT_WALL_SLID | MC_EVENT_DASHED |
                           MC_EVENT_ENTERED_WATER | MC_EVENT_LEFT_WATER;
    for (int32_t able = 0; able <= 1; able++) {
        int32_t played = 0;
        uint32_t flags = 0;
        for (uint64_t round = 0; round < 300; round++)
            played += play_round(round, able, &flags);
        assert_true(played > 150000);
        assert_int_equal(flags & moves, able ? moves : 0);
    }
}

static void on_random_terrain_an_idle_actor_never_moves(void **state)
{
    int32_t tried = 0;
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        scene s = scene_from_world(random_world(&seed, 400, 300, LAYERS), NULL);
        tried += stay_idle(&s, &seed, 6);
        strew_ability_layers(&seed, s.world);
        s.abilities = every_ability(&seed, round % 2);
        tried += stay_idle(&s, &seed, 6);
        scene_destroy(&s);
    }
    assert_true(tried > 20000);
}

/* A closed curve one pixel thin, whose pixels mostly touch only at their corners. */
static void paint_diamond(mc_world *world, uint32_t category, mc_point middle, int32_t radius)
{
    for (int32_t dx = -radius; dx <= radius; dx++)
        for (int32_t side = -1; side <= 1; side += 2)
            world_paint(world, category,
                        (mc_rect){middle.x + dx, middle.y + side * (radius - abs(dx)), 1, 1});
}

static void paint_frame(mc_world *world, uint32_t category, mc_point middle, int32_t radius)
{
    for (int32_t side = -radius; side <= radius; side += 2 * radius) {
        world_paint(world, category, (mc_rect){middle.x - radius, middle.y + side, 2 * radius, 1});
        world_paint(world, category,
                    (mc_rect){middle.x + side, middle.y - radius, 1, 2 * radius + 1});
    }
}

/* Fences the actor in, throws it about, and returns whether it died. */
static bool stay_fenced_in(scene *s, uint64_t *seed, uint32_t category, bool diamond)
{
    const int32_t radius = 100;
    mc_point middle = {s->actor.x, s->actor.y - s->tuning.height / 2};
    (diamond ? paint_diamond : paint_frame)(s->world, category, middle, radius);
    mc_input input = {0};
    for (int32_t tick = 0; tick < 300 && s->actor.mode != MC_MODE_DEAD; tick++) {
        if (tick % 30 == 29) {
            mc_fixed dx = random_between(seed, -1024 * MC_ONE, 1024 * MC_ONE);
            mc_actor_impulse(&s->actor, s->controller, dx,
                             random_between(seed, -200 * MC_ONE, 1024 * MC_ONE));
        }
        input = random_dashing_input(seed, input);
        mc_actor_tick(&s->actor, s->controller, s->world, input, NULL);
        /* A box that dies has only just reached the hazard; a diamond's corner pixel may be
         * past. */
        int32_t dx = abs(s->actor.x - middle.x), dy = abs(s->actor.y - 1 - middle.y);
        bool dead = s->actor.mode == MC_MODE_DEAD;
        assert_true((diamond ? dx + dy : dx > dy ? dx : dy) < radius + dead);
    }
    return s->actor.mode == MC_MODE_DEAD;
}

/* In a world with ladders, the actor has every ability. */
static int32_t try_fences(const mc_world *world, uint64_t *seed, int32_t rounds)
{
    int32_t deaths = 0;
    mc_point at;
    for (int32_t i = 0; i < rounds; i++) {
        mc_world *copy;
        assert_ok(mc_world_copy(world, NULL, &copy));
        mc_tuning tuning = random_tuning(seed, i % 3 ? MC_STYLE_PLATFORMER : MC_STYLE_TOPDOWN, 1);
        scene s = scene_from_world(copy, &tuning);
        if (mc_world_layer(world, MC_LADDER)) {
            s.abilities = every_ability(seed, true);
            scene_retune(&s);
        }
        if (random_place(seed, s.controller, s.world, &at)) {
            scene_place(&s, at.x, at.y);
            /* A fence does not reach outside the image, so the edges close it. */
            assert_ok(mc_world_set_edges(copy, MC_EDGE_WALL, MC_EDGE_WALL, MC_EDGE_WALL));
            if (!mc_world_overlaps(copy, scene_box(&s), MC_SOLID, NULL))
                deaths += stay_fenced_in(&s, seed, i & 1 ? MC_HAZARD : MC_SOLID, i & 2);
        }
        scene_destroy(&s);
    }
    return deaths;
}

static void on_random_terrain_nothing_passes_a_thin_wall_or_hazard(void **state)
{
    int32_t deaths = 0;
    for (uint64_t round = 0; round < 120; round++) {
        uint64_t seed = round;
        mc_world *world = random_world(&seed, 400, 400, MC_ONE_WAY | MC_SPRING);
        if (round % 2)
            strew_ability_layers(&seed, world);
        deaths += try_fences(world, &seed, 12);
        mc_world_destroy(world);
    }
    assert_between(deaths, 400, 720);
}

static void on_real_terrain_all_of_them_hold(void **state)
{
    mc_tuning defaults;
    mc_tuning_init(&defaults, sizeof defaults);
    for (int32_t i = 0; i < REAL_MAPS; i++) {
        pair p = pair_from_world(real_world(i), (uint64_t)i);
        for (int32_t played = 0; played < 100000; played += play(&p, 1000))
            assert_true(start_anew(&p, &defaults));
        for (int32_t j = 0; j < 60; j++) {
            mc_tuning tuning =
                random_tuning(&p.seed, j % 3 ? MC_STYLE_PLATFORMER : MC_STYLE_TOPDOWN, j % 2);
            if (start_anew(&p, &tuning))
                play(&p, 200);
        }
        assert_true(stay_idle(&p.s, &p.seed, 12) > 50);
        try_fences(p.s.world, &p.seed, 12);
        pair_destroy(&p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_random_terrain_no_actor_is_embedded_and_mirrors_agree),
        cmocka_unit_test(on_random_terrain_an_idle_actor_never_moves),
        cmocka_unit_test(on_random_terrain_nothing_passes_a_thin_wall_or_hazard),
        cmocka_unit_test(on_real_terrain_all_of_them_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
