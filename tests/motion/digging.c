/* Digging and building in a world. */
#include "support/ledger.h"
#include "support/scene.h"

#define SIDE 90
#define LAYERS (MC_SOLID | MC_STEEL | MC_ONE_WAY | MC_HAZARD | MC_SPRING | MC_SENSOR(0))

static uint32_t categories_at(const mc_world *world, int32_t x, int32_t y)
{
    mc_world_hit hit;
    mc_world_overlaps(world, (mc_rect){x, y, 1, 1}, MC_ANY_CATEGORY, &hit);
    return hit.categories;
}

/* A shape, and its pixels on a map. */
typedef struct drawing {
    mc_shape shape;
    mc_point points[5];
    mc_mask *pixels;
} drawing;

static void draw_at_random(drawing *d, uint64_t *seed, const mc_mask *sprite)
{
    for (int32_t i = 0; i < COUNT(d->points); i++) {
        d->points[i].x = random_between(seed, -20, SIDE + 20);
        d->points[i].y = random_between(seed, -20, SIDE + 20);
    }
    mc_point at = d->points[0], to = d->points[1];
    mc_shape shape = {.at = at,
                      .to = to,
                      .rect = {at.x, at.y, to.x, to.y},
                      .mask = sprite,
                      .points = d->points,
                      .count = COUNT(d->points)};
    shape.kind = random_between(seed, MC_SHAPE_RECT, MC_SHAPE_MASK);
    shape.radius = random_between(seed, 0, 40);
    d->shape = shape;
    assert_ok(mc_mask_create(SIDE, SIDE, NULL, &d->pixels));
    if (shape.kind == MC_SHAPE_RECT)
        mc_mask_fill_rect(d->pixels, shape.rect, NULL);
    else if (shape.kind == MC_SHAPE_CIRCLE)
        mc_mask_fill_circle(d->pixels, at.x, at.y, shape.radius, NULL);
    else if (shape.kind == MC_SHAPE_CAPSULE)
        mc_mask_fill_capsule(d->pixels, at, to, shape.radius, NULL);
    else if (shape.kind == MC_SHAPE_POLYGON)
        mc_mask_fill_polygon(d->pixels, d->points, shape.count, NULL);
    else
        mc_mask_draw(d->pixels, sprite, at.x, at.y, NULL);
}

/* What an edit leaves at a pixel that its shape covers. */
static uint32_t edited(uint32_t was, bool build, uint32_t categories)
{
    if (build)
        return was | categories | (categories & (MC_STEEL | MC_SPRING) ? MC_SOLID : 0);
    if (was & MC_STEEL & ~categories)
        return was;
    return was & ~categories & ~(categories & MC_SOLID ? MC_SPRING : 0);
}

static void assert_edit_matches_the_rule(mc_world *world, uint64_t *seed)
{
    bool build = random_between(seed, 0, 1);
    uint32_t categories = (uint32_t)random_next(seed) & LAYERS;
    mc_world *before;
    drawing d;
    assert_ok(mc_world_copy(world, NULL, &before));
    /* The world's own terrain is the hardest mask, since the edit changes it. */
    draw_at_random(&d, seed, mc_world_layer(world, MC_SOLID));
    int64_t pixels;
    mc_rect changed;
    assert_ok(build ? mc_world_build_shape(world, &d.shape, categories, &pixels, &changed)
                    : mc_world_dig_shape(world, &d.shape, categories, false, &pixels, &changed));
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t x = i % SIDE, y = i / SIDE;
        uint32_t was = categories_at(before, x, y), now = categories_at(world, x, y);
        assert_int_equal(now, mc_mask_get(d.pixels, x, y) ? edited(was, build, categories) : was);
        assert_true(now & MC_SOLID || !(now & (MC_STEEL | MC_SPRING)));
        for (uint32_t rest = (was ^ now) & ~(MC_STEEL | MC_SPRING); rest; rest &= rest - 1)
            pixels--;
        mc_mask_set(d.pixels, x, y, was != now);
    }
    assert_int_equal(pixels, 0);
    mc_rect bounds = mc_mask_bounds(d.pixels);
    assert_memory_equal(&changed, &bounds, sizeof bounds);
    mc_mask_destroy(d.pixels);
    mc_world_destroy(before);
}

static void every_shape_digs_and_builds_by_the_rule(void **state)
{
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = round;
        mc_world *world = random_world(&seed, SIDE, SIDE, round & 1 ? LAYERS : 0);
        for (int32_t i = 0; i < 10; i++)
            assert_edit_matches_the_rule(world, &seed);
        mc_world_destroy(world);
    }
}

static void digging_spares_steel_and_takes_the_other_layers(void **state)
{
    scene s = scene_from_art("#XS=^.", //
                             "######");
    mc_rect changed;
    assert_int_equal(mc_world_dig(s.world, 2, -19, 19, &changed), 1);
    assert_memory_equal(&changed, &((mc_rect){2, 0, 1, 1}), sizeof changed);
    assert_int_equal(mc_world_dig(s.world, 2, 0, 50, NULL), 8);
    mc_world_hit hit;
    assert_true(mc_world_overlaps(s.world, mc_world_map_rect(s.world), ~0U, &hit));
    assert_int_equal(hit.categories, MC_SOLID | MC_STEEL | MC_HAZARD);
    assert_int_equal(mc_mask_count(mc_world_layer(s.world, MC_SOLID)), 1);
    scene_destroy(&s);
}

static void mask_solids_are_dug_on_request_unless_they_are_steel_or_off(void **state)
{
    static const uint32_t kinds[] = {MC_SOLID, MC_SPRING, MC_STEEL, MC_HAZARD, MC_SOLID};
    const mc_rect place = {20, 30, 50, 40};
    scene sprite = scene_with_floor(place.w, place.h, 0);
    const mc_mask *block = mc_world_layer(sprite.world, MC_SOLID);
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        int32_t kind = (int32_t)(round % 5), id;
        bool asked = round % 7 != 0;
        scene s = scene_with_floor(SIDE, SIDE, SIDE);
        assert_ok(mc_world_add_mask(s.world, block, place.x, place.y, kinds[kind], &id));
        assert_ok(mc_world_enable_solid(s.world, id, kind != 4));
        drawing d;
        draw_at_random(&d, &seed, block);
        int64_t pixels;
        mc_rect changed;
        assert_ok(mc_world_dig_shape(s.world, &d.shape, MC_DIGGABLE, asked, &pixels, &changed));

        mc_mask_intersect(d.pixels, block, place.x, place.y, NULL);
        if (!asked || kind >= 2)
            mc_mask_clear(d.pixels);
        const mc_mask *left = mc_world_solid_mask(s.world, id);
        mc_rect bounds = mc_mask_bounds(d.pixels);
        assert_int_equal(pixels, mc_mask_count(d.pixels));
        assert_int_equal(mc_mask_count(left), (int64_t)place.w * place.h - pixels);
        assert_false(mc_mask_overlaps(d.pixels, left, place.x, place.y));
        assert_memory_equal(&changed, &bounds, sizeof bounds);
        mc_mask_destroy(d.pixels);
        scene_destroy(&s);
    }
    scene_destroy(&sprite);
}

static void an_actor_meets_what_is_built_at_once(void **state)
{
    static const struct {
        uint32_t category, event;
    } cases[] = {{MC_STEEL, MC_EVENT_LANDED},
                 {MC_ONE_WAY, MC_EVENT_LANDED},
                 {MC_SPRING, MC_EVENT_SPRUNG},
                 {MC_HAZARD, MC_EVENT_DIED}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        scene s = scene_with_floor(400, 400, 390);
        mc_shape plank = {.kind = MC_SHAPE_RECT, .rect = {199, 255, 3, 2}};
        assert_ok(mc_world_build_shape(s.world, &plank, cases[i].category, NULL, NULL));
        scene_place(&s, 200, 200);
        hold_until(&s, 0, cases[i].event, 30);
        assert_between(s.actor.y, 240, 256);
        scene_destroy(&s);
    }
}

static void a_failed_edit_changes_nothing(void **state)
{
    scene s = scene_with_floor(SIDE, SIDE, 50);
    const mc_mask *terrain = mc_world_layer(s.world, MC_SOLID);
    static const mc_shape bad[] = {{.kind = -1},
                                   {.kind = MC_SHAPE_MASK + 1},
                                   {.kind = MC_SHAPE_MASK},
                                   {.kind = MC_SHAPE_POLYGON, .count = 3}};
    for (int32_t i = 0; i < COUNT(bad); i++) {
        assert_int_equal(mc_world_build_shape(s.world, &bad[i], MC_SOLID, NULL, NULL),
                         MC_ERROR_ARGUMENT);
        assert_int_equal(mc_world_dig_shape(s.world, &bad[i], MC_SOLID, true, NULL, NULL),
                         MC_ERROR_ARGUMENT);
    }
    int32_t failures = 0;
    for (mc_status status = MC_ERROR_MEMORY; status != MC_OK; failures += status != MC_OK) {
        ledger book = {0};
        mc_world *world;
        assert_ok(mc_world_create(terrain, LEDGER_ALLOCATOR(&book), &world));
        book.failing_call = book.calls + failures + 1;
        mc_shape shape = {
            .kind = MC_SHAPE_MASK, .mask = mc_world_layer(world, MC_SOLID), .at = {0, -9}};
        int64_t pixels;
        status = mc_world_build_shape(world, &shape, MC_STEEL | MC_HAZARD, &pixels, NULL);
        assert_int_equal(pixels == 0, status != MC_OK);
        assert_int_equal(mc_world_layer(world, MC_STEEL) == NULL, status != MC_OK);
        assert_int_equal(mc_mask_equals(mc_world_layer(world, MC_SOLID), terrain), status != MC_OK);
        mc_world_destroy(world);
        assert_int_equal(book.blocks, 0);
    }
    assert_true(failures >= 4);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_digs_and_builds_by_the_rule),
        cmocka_unit_test(digging_spares_steel_and_takes_the_other_layers),
        cmocka_unit_test(mask_solids_are_dug_on_request_unless_they_are_steel_or_off),
        cmocka_unit_test(an_actor_meets_what_is_built_at_once),
        cmocka_unit_test(a_failed_edit_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
