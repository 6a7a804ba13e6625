/* The world, its queries and the move call, against a model that looks at one pixel at a time. */
#include <maskcast/query.h>

#include "motion/probe/probe.h"
#include "support/ledger.h"
#include "support/scene.h"

#include <stdlib.h>

#define WIDTH 150
#define HEIGHT 140
#define SOLIDS 8
#define LAYERS (MC_STEEL | MC_ONE_WAY | MC_HAZARD | MC_SPRING | MC_SENSOR(3))

typedef struct model {
    mc_world *world;
    int32_t sides, top, bottom;
    mc_mask *shape;
    struct {
        mc_rect rect;
        uint32_t categories; /**< 0 while it is off */
        bool shaped;
    } solids[SOLIDS + 1];
} model;

/* The categories that one id has at a pixel. */
static uint32_t model_pixel(const model *m, int32_t id, int32_t x, int32_t y)
{
    static const uint32_t layers[] = {MC_SOLID,  MC_STEEL,  MC_ONE_WAY,
                                      MC_HAZARD, MC_SPRING, MC_SENSOR(3)};
    uint32_t found = 0;
    for (int32_t i = 0; id == MC_ID_TERRAIN && i < COUNT(layers); i++)
        found |= mc_mask_get(mc_world_layer(m->world, layers[i]), x, y) ? layers[i] : 0;
    if (id == MC_ID_EDGE &&
        ((m->sides == MC_EDGE_WALL && (x < 0 || x >= WIDTH)) || (m->top == MC_EDGE_WALL && y < 0) ||
         (m->bottom == MC_EDGE_WALL && y >= HEIGHT)))
        return MC_SOLID;
    if (id <= 0)
        return found;
    mc_rect rect = m->solids[id].rect;
    x -= rect.x;
    y -= rect.y;
    bool inside = x >= 0 && y >= 0 && x < rect.w && y < rect.h;
    return inside && (!m->solids[id].shaped || mc_mask_get(m->shape, x, y))
               ? m->solids[id].categories
               : 0;
}

static uint32_t model_box(const model *m, int32_t id, mc_rect box)
{
    uint32_t found = 0;
    for (int32_t y = box.y; y < box.y + box.h; y++)
        for (int32_t x = box.x; x < box.x + box.w; x++)
            found |= model_pixel(m, id, x, y);
    return found;
}

/* In the order in which they are reported. */
static const int32_t ids[] = {MC_ID_TERRAIN, MC_ID_EDGE, 1, 2, 3, 4, 5, 6, 7, 8};

static mc_world_hit model_overlap(const model *m, mc_rect box, uint32_t categories)
{
    mc_world_hit hit = {0};
    for (int32_t i = 0; i < COUNT(ids); i++) {
        hit.categories |= model_box(m, ids[i], box) & categories;
        hit.id = hit.id == MC_ID_NONE && hit.categories ? ids[i] : hit.id;
    }
    return hit;
}

static mc_rect random_box(uint64_t *seed, int32_t largest)
{
    mc_rect box;
    box.x = random_between(seed, -20, WIDTH + 10);
    box.y = random_between(seed, -20, HEIGHT + 10);
    box.w = random_between(seed, 1, largest);
    box.h = random_between(seed, 1, largest);
    return box;
}

static void model_add(model *m, uint64_t *seed, int32_t id)
{
    static const uint32_t kinds[] = {MC_SOLID, MC_ONE_WAY, MC_SOLID | MC_STEEL, MC_HAZARD,
                                     MC_SOLID | MC_SENSOR(0)};
    mc_rect rect = random_box(seed, id == 1 ? 90 : 25);
    uint32_t categories = kinds[random_between(seed, 0, COUNT(kinds) - 1)];
    int32_t given;
    m->solids[id].shaped = id % 3 == 0;
    if (m->solids[id].shaped) {
        rect.w = rect.h = 21;
        assert_ok(mc_world_add_mask(m->world, m->shape, rect.x, rect.y, categories, &given));
    } else {
        assert_ok(mc_world_add_rect(m->world, rect, categories, &given));
    }
    assert_int_equal(given, id);
    m->solids[id].rect = rect;
    m->solids[id].categories = categories;
}

/* A world whose solids have been added, moved, replaced and switched off, and which is a copy. */
static model random_model(uint64_t *seed)
{
    model m = {.world = random_world(seed, WIDTH, HEIGHT, LAYERS)};
    m.sides = random_between(seed, 0, 2);
    m.top = random_between(seed, 0, 2);
    m.bottom = random_between(seed, 0, 2);
    assert_ok(mc_world_set_edges(m.world, m.sides, m.top, m.bottom));
    assert_ok(mc_mask_create(21, 21, NULL, &m.shape));
    mc_mask_fill_circle(m.shape, 10, 10, 10, NULL);
    for (int32_t id = 1; id <= SOLIDS; id++)
        model_add(&m, seed, id);
    for (int32_t i = 0; i < 30; i++) {
        int32_t id = random_between(seed, 1, SOLIDS);
        mc_rect to = random_box(seed, 1), *rect = &m.solids[id].rect;
        assert_ok(i & 1 ? mc_world_place_solid(m.world, id, to.x, to.y)
                        : mc_world_move_solid(m.world, id, to.x - rect->x, to.y - rect->y));
        *rect = (mc_rect){to.x, to.y, rect->w, rect->h};
        if (i % 5 == 0) {
            assert_ok(mc_world_remove_solid(m.world, id));
            model_add(&m, seed, id);
        }
    }
    assert_ok(mc_world_enable_solid(m.world, 2, false));
    m.solids[2].categories = 0;
    if (random_between(seed, 0, 1)) {
        mc_world *original = m.world;
        assert_ok(mc_world_copy(original, NULL, &m.world));
        mc_world_destroy(original);
    }
    return m;
}

static void for_random_models(void (*check)(const model *, uint64_t *), int32_t checks)
{
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        model m = random_model(&seed);
        for (int32_t i = 0; i < checks; i++)
            check(&m, &seed);
        mc_world_destroy(m.world);
        mc_mask_destroy(m.shape);
    }
}

static void check_overlap(const model *m, uint64_t *seed)
{
    mc_rect box = random_box(seed, random_between(seed, 1, 70));
    uint32_t categories = (uint32_t)random_next(seed);
    mc_world_hit hit, expected = model_overlap(m, box, categories);
    assert_int_equal(mc_world_overlaps(m->world, box, categories, &hit), expected.id != 0);
    assert_memory_equal(&hit, &expected, sizeof hit);
}

static void overlaps_match_the_model(void **state)
{
    for_random_models(check_overlap, 100);
}

/* The pixels of a line are the mask's business, so each id is drawn into a mask and cast at. */
static void check_casts(const model *m, uint64_t *seed)
{
    uint32_t categories = (uint32_t)random_next(seed);
    mc_mask *masks[COUNT(ids)];
    for (int32_t i = 0; i < COUNT(ids); i++) {
        assert_ok(mc_mask_create(WIDTH + 40, HEIGHT + 40, NULL, &masks[i]));
        for (int32_t y = -20; y < HEIGHT + 20; y++)
            for (int32_t x = -20; x < WIDTH + 20; x++)
                mc_mask_set(masks[i], x + 20, y + 20, model_pixel(m, ids[i], x, y) & categories);
    }
    mc_mask *all = masks[0];
    for (int32_t i = 1; i < COUNT(ids); i++)
        mc_mask_draw(all, masks[i], 0, 0, NULL);
    for (int32_t i = 0; i < 2000; i++) {
        mc_rect a = random_box(seed, 1), b = random_box(seed, 1);
        mc_hit expected;
        mc_world_hit hit;
        mc_mask_cast(all, (mc_point){a.x + 20, a.y + 20}, (mc_point){b.x + 20, b.y + 20},
                     &expected);
        assert_int_equal(
            mc_world_cast(m->world, (mc_point){a.x, a.y}, (mc_point){b.x, b.y}, categories, &hit),
            expected.hit);
        assert_int_equal(hit.last_free.x, expected.last_free.x - 20);
        assert_int_equal(hit.last_free.y, expected.last_free.y - 20);
        assert_memory_equal(&hit.normal, &expected.normal, sizeof hit.normal);
        if (expected.hit) {
            assert_int_equal(hit.distance, expected.distance);
            assert_true(model_pixel(m, hit.id, hit.pixel.x, hit.pixel.y) & hit.categories);
        }
    }
    for (int32_t i = 0; i < COUNT(ids); i++)
        mc_mask_destroy(masks[i]);
}

static void casts_match_the_model(void **state)
{
    for_random_models(check_casts, 1);
}

static void a_cast_finds_the_smooth_surface_of_layers_solids_and_walls(void **state)
{
    scene s = scene_with_floor(200, 200, 200);
    world_paint_ramp(s.world, MC_SOLID, (mc_point){0, 150}, (mc_point){100, 100}, 1);
    for (int32_t x = 120; x < 180; x += 4)
        assert_ok(mc_world_add_rect(s.world, (mc_rect){x, 100, 4, 1}, MC_SOLID, NULL));
    static const struct {
        mc_point from, to;
        int32_t degrees;
    } casts[] = {{{50, 0}, {50, 199}, 27},
                 {{50, 199}, {50, 0}, -153},
                 {{140, 0}, {150, 199}, 0},
                 {{150, 199}, {150, 0}, 180},
                 {{150, 20}, {300, 40}, 90}};
    for (int32_t i = 0; i < COUNT(casts); i++) {
        mc_world_hit hit;
        mc_surface surface;
        assert_true(mc_world_cast(s.world, casts[i].from, casts[i].to, MC_SOLID, &hit));
        assert_true(mc_world_hit_surface(s.world, &hit, 8, MC_ID_NONE, &surface));
        assert_between(surface.angle - casts[i].degrees * MC_ONE, -5 * MC_ONE, 5 * MC_ONE);
    }
    mc_world_hit miss;
    assert_false(mc_world_cast(s.world, (mc_point){50, 0}, (mc_point){50, 120}, MC_SOLID, &miss));
    assert_false(mc_world_hit_surface(s.world, &miss, 8, MC_ID_NONE, NULL));
    scene_destroy(&s);
}

static bool model_top(const model *m, int32_t id, int32_t x, int32_t y)
{
    return model_pixel(m, id, x, y) & ~model_pixel(m, id, x, y - 1) & MC_ONE_WAY;
}

static bool model_ledge_holds(const model *m, int32_t id, mc_rect box)
{
    int32_t y = box.y + box.h;
    int32_t tops = model_top(m, id, box.x, y) + model_top(m, id, box.x + box.w - 1, y);
    tops += box.w > 2 && (model_top(m, id, box.x + box.w / 2, y) ||
                          model_top(m, id, box.x + (box.w - 1) / 2, y));
    return tops >= 2 || model_box(m, id, (mc_rect){box.x, y, box.w, 1}) &
                            ~model_box(m, id, (mc_rect){box.x, y - 1, box.w, 1}) & MC_ONE_WAY;
}

/* Moves a pixel at a time, and returns what stopped it. */
static int32_t model_move(const model *m, mc_move *move, int32_t dx, int32_t dy, uint32_t blocking)
{
    int32_t x = (dx > 0) - (dx < 0), y = (dy > 0) - (dy < 0), stop = MC_ID_NONE;
    for (int32_t left = abs(dx + dy); left > 0 && stop == MC_ID_NONE; left--) {
        mc_rect box = move->box, next = {box.x + x, box.y + y, box.w, box.h};
        uint32_t met = 0, stopped_by = 0;
        for (int32_t i = 0; i < COUNT(ids); i++) {
            uint32_t there = model_box(m, ids[i], next), stops = there & blocking & ~MC_ONE_WAY;
            if (y > 0 && model_ledge_holds(m, ids[i], box))
                stops |= blocking & MC_ONE_WAY;
            stop = stop == MC_ID_NONE && stops ? ids[i] : stop;
            stopped_by |= stops && ids[i] > 0 ? there : stops | (there & (MC_STEEL | MC_SPRING));
            met |= there;
        }
        move->touched |= stop ? stopped_by : met;
        move->box = stop ? box : next;
    }
    if (stop)
        move->sides |= x       ? (x < 0 ? MC_SIDE_LEFT : MC_SIDE_RIGHT)
                       : y < 0 ? MC_SIDE_TOP
                               : MC_SIDE_BOTTOM;
    return stop;
}

static void check_move(const model *m, uint64_t *seed)
{
    static const uint32_t choices[] = {MC_SOLID,
                                       MC_SOLID | MC_ONE_WAY,
                                       MC_SOLID | MC_ONE_WAY,
                                       MC_SOLID | MC_HAZARD,
                                       MC_ONE_WAY,
                                       MC_STEEL,
                                       0};
    uint32_t blocking = choices[random_between(seed, 0, COUNT(choices) - 1)];
    mc_rect box = random_box(seed, 7);
    int32_t dx = random_between(seed, -70, 70), dy = random_between(seed, -70, 100);
    mc_move dry, move, expected = {.box = box, .touched = model_overlap(m, box, ~0U).categories};
    expected.buried = (expected.touched & blocking & ~MC_ONE_WAY) != 0;
    if (!expected.buried) {
        expected.id_x = model_move(m, &expected, dx, 0, blocking);
        expected.id_y = model_move(m, &expected, 0, dy, blocking);
    }
    assert_int_equal(mc_world_try_move(m->world, box, dx, dy, blocking, &dry), expected.sides);
    assert_int_equal(mc_world_move(m->world, &box, dx, dy, blocking, &move), expected.sides);
    assert_int_equal(move.touched, expected.touched);
    assert_memory_equal(&move, &expected, sizeof move);
    assert_memory_equal(&dry, &expected, sizeof dry);
    assert_memory_equal(&box, &expected.box, sizeof box);
}

static void moves_match_the_model(void **state)
{
    for_random_models(check_move, 150);
}

static void check_probe(const model *m, uint64_t *seed)
{
    mc_rect size = random_box(seed, random_between(seed, 0, 3) ? 14 : 45);
    mc__view view = {.world = m->world};
    mc__probe probe;
    mc__probe_begin_box(&probe, &view, NULL, (mc_point){size.w, size.h},
                        (mc_point){size.x, size.y});
    for (int32_t i = 0; i < 60; i++) {
        int32_t x = size.x + random_between(seed, -20, 20);
        int32_t y = size.y + random_between(seed, -20, 20);
        mc_rect box = mc__probe_box(&probe, (mc_point){x, y});
        bool fits = !mc_world_overlaps(m->world, box, MC_SOLID, NULL);
        assert_int_equal(mc__probe_fits(&probe, x, y), fits);
        if (!fits)
            continue;
        int32_t limit = random_between(seed, 0, i % 2 ? 6 : 70);
        mc_move move;
        mc_world_try_move(m->world, box, 0, -limit, MC_SOLID, &move);
        assert_int_equal(mc__probe_headroom(&probe, x, y, limit), box.y - move.box.y);
        mc_world_try_move(m->world, box, 0, limit, MC_SOLID | MC_ONE_WAY, &move);
        assert_int_equal(mc__probe_drop(&probe, x, y, limit), move.box.y - box.y);
        assert_int_equal(mc__probe_on_rim(&probe, (mc_point){x, y}),
                         mc__view_rims(&view, box.x, box.w, y) & 1);
        mc_point at = {x, y};
        probe.touched = 0;
        mc__probe_go(&probe, &at, x + (i & 1) * limit, y + (~i & 1) * limit);
        mc_world_hit hit;
        mc_world_overlaps(m->world, mc__rect_swept(box, at.x - x, at.y - y),
                          ~(MC_SOLID | MC_STEEL | MC_SPRING), &hit);
        assert_int_equal(probe.touched, hit.categories);
    }
}

static void the_probe_and_its_cache_agree_with_the_world(void **state)
{
    for_random_models(check_probe, 200);
}

static void check_ignoring(const model *m, uint64_t *seed)
{
    int32_t id = random_between(seed, 1, SOLIDS);
    mc_world *without;
    assert_ok(mc_world_copy(m->world, NULL, &without));
    assert_ok(mc_world_remove_solid(without, id));
    for (int32_t i = 0; i < 20; i++) {
        mc_rect box = random_box(seed, 9), end = random_box(seed, 1);
        mc_point from = {m->solids[id].rect.x + i, m->solids[id].rect.y + i}, to = {end.x, end.y};
        box = (mc_rect){from.x, from.y, box.w, box.h};
        mc_world_hit hits[2];
        mc_world_overlaps_ignoring(m->world, box, ~0U, id, &hits[0]);
        mc_world_overlaps(without, box, ~0U, &hits[1]);
        assert_memory_equal(&hits[0], &hits[1], sizeof *hits);

        mc_surface surfaces[2];
        mc_world_cast_ignoring(m->world, from, to, MC_SOLID, id, &hits[0]);
        mc_world_cast(without, from, to, MC_SOLID, &hits[1]);
        assert_memory_equal(&hits[0], &hits[1], sizeof *hits);
        mc_world_hit_surface(m->world, &hits[0], 8, id, &surfaces[0]);
        mc_world_hit_surface(without, &hits[1], 8, MC_ID_NONE, &surfaces[1]);
        assert_memory_equal(&surfaces[0], &surfaces[1], sizeof *surfaces);

        mc_body own = {.box = box, .speed_x = to.x * 4096, .ignored = id}, plain = own;
        plain.ignored = MC_ID_NONE;
        for (int32_t tick = 0; tick < 10; tick++)
            assert_int_equal(mc_body_tick(&own, NULL, m->world, NULL),
                             mc_body_tick(&plain, NULL, without, NULL));
        assert_memory_equal(&own, &plain, offsetof(mc_body, ignored));

        mc_move moves[2];
        mc_world_try_move(without, box, to.x - from.x, to.y - from.y, MC_SOLID, &moves[1]);
        mc_world_move_ignoring(m->world, &box, to.x - from.x, to.y - from.y, MC_SOLID, id,
                               &moves[0]);
        assert_memory_equal(&moves[0], &moves[1], sizeof *moves);
    }
    mc_world_destroy(without);
}

static void an_ignored_solid_is_as_good_as_gone(void **state)
{
    for_random_models(check_ignoring, 5);
}

static void bad_arguments_are_refused(void **state)
{
    scene s = scene_with_floor(10, 10, 5), other = scene_with_floor(11, 10, 5);
    mc_world *world = s.world;
    int32_t id = 7;
    assert_int_equal(mc_world_set_edges(world, 0, 3, 0), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_world_set_layer(world, MC_SOLID, NULL), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_world_set_layer(world, MC_STEEL | MC_HAZARD, NULL), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_world_set_layer(world, MC_HAZARD, mc_world_layer(other.world, MC_SOLID)),
                     MC_ERROR_ARGUMENT);
    assert_null(mc_world_layer(world, MC_HAZARD));
    assert_int_equal(mc_world_add_rect(world, (mc_rect){0, 0, 0, 1}, MC_SOLID, &id),
                     MC_ERROR_ARGUMENT);
    assert_int_equal(id, MC_ID_NONE);
    assert_int_equal(mc_world_add_rect(world, (mc_rect){INT32_MAX, 0, 1, 1}, MC_SOLID, NULL),
                     MC_ERROR_LIMIT);
    assert_int_equal(mc_world_move_solid(world, 1, 0, 0), MC_ERROR_ARGUMENT);
    for (int32_t i = 0; i < MC_MAX_SOLIDS; i++)
        assert_ok(mc_world_add_rect(world, (mc_rect){0, 0, 1, 1}, MC_SOLID, &id));
    assert_int_equal(mc_world_add_rect(world, (mc_rect){0, 0, 1, 1}, MC_SOLID, NULL),
                     MC_ERROR_LIMIT);
    assert_int_equal(mc_world_move_solid(world, id, INT32_MIN, 0), MC_ERROR_LIMIT);
    assert_ok(mc_world_remove_solid(world, id));
    assert_int_equal(mc_world_enable_solid(world, id, true), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_world_solid_rect(world, id).w, 0);
    scene_destroy(&s);
    scene_destroy(&other);
}

static mc_status build_everything(const mc_mask *mask, const mc_allocator *allocator)
{
    mc_world *world, *copy = NULL;
    mc_controller *controller = NULL;
    mc_status status = mc_world_create(mask, allocator, &world);
    if (status == MC_OK)
        status = mc_world_set_layer(world, MC_HAZARD, mask);
    for (int32_t id = 1; id < 12 && status == MC_OK; id++) {
        status = mc_world_add_mask(world, mask, -290, -290, MC_ITEM, NULL);
        if (status != MC_OK)
            break;
        status = mc_world_move_solid(world, id, 290, 290);
        assert_int_equal(mc_world_solid_rect(world, id).x, status == MC_OK ? 0 : -290);
    }
    if (status == MC_OK)
        status = mc_world_copy(world, allocator, &copy);
    if (status == MC_OK)
        status = mc_controller_create(NULL, allocator, &controller, NULL);
    mc_controller_destroy(controller);
    mc_world_destroy(copy);
    mc_world_destroy(world);
    return status;
}

static void each_allocation_may_fail_without_a_leak(void **state)
{
    scene s = scene_with_floor(300, 300, 5);
    int32_t allowed = 0;
    for (mc_status status = MC_ERROR_MEMORY; status != MC_OK; allowed++) {
        assert_int_equal(status, MC_ERROR_MEMORY);
        ledger book = {.failing_call = allowed + 1, .stays_failed = true};
        status = build_everything(mc_world_layer(s.world, MC_SOLID), LEDGER_ALLOCATOR(&book));
        assert_int_equal(book.blocks, 0);
    }
    assert_true(allowed > 30);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_match_the_model),
        cmocka_unit_test(casts_match_the_model),
        cmocka_unit_test(a_cast_finds_the_smooth_surface_of_layers_solids_and_walls),
        cmocka_unit_test(moves_match_the_model),
        cmocka_unit_test(the_probe_and_its_cache_agree_with_the_world),
        cmocka_unit_test(an_ignored_solid_is_as_good_as_gone),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(each_allocation_may_fail_without_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
