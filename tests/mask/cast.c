/* Rays and sweeps against a model that takes one step at a time. */
#include "base/bits.h"
#include "mask/model.h"
#include "query/path.h"

#include <math.h>
#include <stdlib.h>

typedef struct mover {
    const twin *terrain, *sprite;
    int32_t w, h;
} mover;

static bool is_blocked(const mover *m, int64_t x, int64_t y, mc_point *pixel)
{
    if (!m->sprite)
        return model_find(m->terrain, x, y, m->w, m->h, pixel);
    each_pixel (m->sprite, u, v) {
        if (model_get(m->sprite, u, v) && model_find(m->terrain, x + u, y + v, 1, 1, pixel))
            return true;
    }
    return false;
}

static int32_t distance_between(mc_point from, int64_t x, int64_t y)
{
    double dx = (double)(x - from.x), dy = (double)(y - from.y);
    return mc__clamp(llround(sqrt(dx * dx + dy * dy)), 0, INT32_MAX);
}

/* Takes at most `steps` from `start`, which is on the path and free unless it is `from`. `error`
 * compares how far it is to the next column and to the next row. */
static mc_hit model_walk(const mover *m, mc_point from, mc_point to, mc_point start, int32_t steps)
{
    int32_t sx = to.x < from.x ? -1 : 1, sy = to.y < from.y ? -1 : 1;
    int64_t run = llabs((int64_t)to.x - from.x), rise = llabs((int64_t)to.y - from.y);
    int64_t x = start.x, y = start.y;
    int64_t error = (int64_t)((2 * (exact)llabs(x - from.x) + 1) * rise -
                              (2 * (exact)llabs(y - from.y) + 1) * run);
    mc_hit hit = {.last_free = from, .hit = true};
    if (is_blocked(m, x, y, &hit.pixel))
        return hit;
    for (; (x != to.x || y != to.y) && steps > 0; steps--) {
        int32_t across = error <= 0 ? sx : 0, down = error >= 0 ? sy : 0;
        bool wall = error == 0 && is_blocked(m, x + sx, y, NULL);
        bool ground = error == 0 && is_blocked(m, x, y + sy, NULL);
        hit.last_free = (mc_point){(int32_t)x, (int32_t)y};
        hit.normal = (mc_point){ground && !wall ? 0 : -across, wall && !ground ? 0 : -down};
        x += wall && ground ? 0 : across;
        y += down;
        error += 2 * (abs(across) * rise - abs(down) * run);
        if (is_blocked(m, x, y, &hit.pixel)) {
            hit.distance = distance_between(from, x, y);
            return hit;
        }
    }
    return (mc_hit){.pixel = to, .last_free = to, .distance = distance_between(from, to.x, to.y)};
}

static void assert_hit_equal(bool found, const mc_hit *got, mc_hit wanted)
{
    assert_int_equal(found, wanted.hit);
    assert_int_equal(got->hit, wanted.hit);
    assert_point_equal(got->pixel, wanted.pixel);
    assert_point_equal(got->last_free, wanted.last_free);
    assert_point_equal(got->normal, wanted.normal);
    assert_int_equal(got->distance, wanted.distance);
    assert_memory_equal(got->reserved, wanted.reserved, sizeof wanted.reserved);
}

/* Many have a slope of small numbers, which takes them through corners. */
static mc_ray random_ray(uint64_t *seed, const twin *t)
{
    mc_point from = random_point(seed, t), to = random_point(seed, t);
    mc_ray ray = {{from.x % 9000, from.y % 9000}, {to.x % 9000, to.y % 9000}};
    if (random_between(seed, 0, 1)) {
        int32_t times = random_between(seed, 1, 100);
        ray.to.x = ray.from.x + times * random_between(seed, -3, 3);
        ray.to.y = ray.from.y + times * random_between(seed, -3, 3);
    }
    return ray;
}

static void rays_match_the_model_singly_and_in_batches(void **state)
{
    uint64_t seed = 21;
    for (int32_t round = 0; round < 300; round++) {
        twin t = round % 10 ? twin_random(&seed) : twin_sized(&seed, 600, 400);
        mover pixel = {&t, NULL, 1, 1};
        mc_ray rays[100];
        mc_hit hits[100], hit;
        for (int32_t i = 0; i < COUNT(rays); i++)
            rays[i] = random_ray(&seed, &t);
        int32_t count = mc_mask_cast_many(t.mask, rays, COUNT(rays), hits);
        assert_int_equal(mc_mask_cast_many(t.mask, rays, COUNT(rays), NULL), count);
        for (int32_t i = 0; i < COUNT(rays); i++) {
            mc_point from = rays[i].from, to = rays[i].to;
            mc_hit wanted = model_walk(&pixel, from, to, from, INT32_MAX);
            assert_hit_equal(mc_mask_cast(t.mask, from, to, &hit), &hit, wanted);
            assert_hit_equal(hits[i].hit, hits + i, wanted);
            assert_int_equal(mc_mask_line_of_sight(t.mask, to, from), !wanted.hit);
            count -= wanted.hit;
        }
        assert_int_equal(count, 0);
        twin_free(&t);
    }
}

/* A line from `middle` - `half` to `middle` + `half` passes through `middle`, so the model can
 * start there when that is just outside the mask and the mask lies wholly ahead. */
static void rays_from_far_away_are_exact(void **state)
{
    if (!EXACT_IS_WIDE)
        skip();
    uint64_t seed = 22;
    int32_t hits = 0;
    for (int32_t round = 0; round < 1000; round++) {
        twin t = twin_sized(&seed, 70, 70);
        int32_t way = round % 2 ? 1 : -1, most = (INT32_MAX - 100) >> (round % 3 * 7);
        mc_point middle = {way > 0 ? -1 : 70, random_between(&seed, 0, 69)};
        mc_point half = {way * random_between(&seed, most / 8, most), 0};
        half.y = round % 5 ? random_between(&seed, -most, most) : half.x / (round % 4 ? 1 : -3);
        mc_point from = {middle.x - half.x, middle.y - half.y},
                 to = {middle.x + half.x, middle.y + half.y};
        mc_hit hit;
        assert_hit_equal(mc_mask_cast(t.mask, from, to, &hit), &hit,
                         model_walk(&(mover){&t, NULL, 1, 1}, from, to, middle, 300));
        hits += hit.hit;
        twin_free(&t);
    }
    assert_in_range(hits, 300, 900);
}

static void casts_along_an_axis_are_rays(void **state)
{
    static bool (*const casts[])(const mc_mask *, int32_t, int32_t, int32_t, mc_hit *) = {
        mc_mask_cast_down, mc_mask_cast_up, mc_mask_cast_left, mc_mask_cast_right};
    static const mc_point steps[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    uint64_t seed = 23;
    for (int32_t round = 0; round < 300; round++) {
        twin t = twin_random(&seed);
        for (int32_t i = 0; i < 200; i++) {
            mc_point from = random_point(&seed, &t), step = steps[i % 4];
            int32_t limit = random_length(&seed, 200);
            int64_t length = mc__max(limit, 0);
            mc_point to = {mc__clamp(from.x + step.x * length, INT32_MIN, INT32_MAX),
                           mc__clamp(from.y + step.y * length, INT32_MIN, INT32_MAX)};
            mc_hit wanted, hit;
            if (!mc_mask_sweep_rect(t.mask, (mc_rect){from.x, from.y, 1, 1}, to, &wanted))
                wanted.distance = (int32_t)length;
            assert_hit_equal(casts[i % 4](t.mask, from.x, from.y, limit, &hit), &hit, wanted);
            assert_int_equal(casts[i % 4](t.mask, from.x, from.y, limit, NULL), wanted.hit);
        }
        twin_free(&t);
    }
}

static void sweeps_of_boxes_and_sprites_match_the_model(void **state)
{
    uint64_t seed = 24;
    for (int32_t round = 0; round < 400; round++) {
        twin t = twin_random(&seed), sprite = twin_sized(&seed, 1 + round % 7, 1 + round % 5);
        for (int32_t i = 0; i < 20; i++) {
            mc_ray ray = random_ray(&seed, &t);
            mover m = {&t, i % 2 ? &sprite : NULL, random_between(&seed, 0, 9), 0};
            m.h = random_between(&seed, 0, i % 4 ? 4 : 80);
            mc_hit hit;
            bool found =
                m.sprite ? mc_mask_sweep(t.mask, sprite.mask, ray.from, ray.to, &hit)
                         : mc_mask_sweep_rect(t.mask, (mc_rect){ray.from.x, ray.from.y, m.w, m.h},
                                              ray.to, &hit);
            assert_hit_equal(found, &hit, model_walk(&m, ray.from, ray.to, ray.from, INT32_MAX));
        }
        twin_free(&t);
        twin_free(&sprite);
    }
}

static void sweeps_between_any_points_stop_in_the_clear_and_meet_solid(void **state)
{
    uint64_t seed = 25;
    for (int32_t round = 0; round < 200; round++) {
        twin t = twin_random(&seed), sprite = twin_sized(&seed, 9, 70);
        for (int32_t i = 0; i < 40; i++) {
            mc_rect box = random_rect(&seed, &t);
            mc_point to = random_point(&seed, &t), from = {box.x, box.y};
            mover m = {&t, i % 2 ? &sprite : NULL, box.w, box.h};
            mc_hit hit;
            if (m.sprite ? mc_mask_sweep(t.mask, sprite.mask, from, to, &hit)
                         : mc_mask_sweep_rect(t.mask, box, to, &hit))
                assert_true(model_get(&t, hit.pixel.x, hit.pixel.y));
            assert_int_equal(is_blocked(&m, hit.last_free.x, hit.last_free.y, NULL),
                             is_blocked(&m, from.x, from.y, NULL));
        }
        twin_free(&t);
        twin_free(&sprite);
    }
}

static void distances_round_to_the_nearest_pixel(void **state)
{
    for (int32_t x = 0; x < 4200; x++)
        for (int32_t y = x % 3; y < 4200; y += y < 100 ? 1 : 7)
            if (mc__path_distance(x, y) != distance_between((mc_point){0, 0}, x, y))
                fail_msg("the distance to (%d, %d) is wrong", x, y);
}

static void a_diagonal_line_of_pixels_stops_a_ray_but_not_a_run_length(void **state)
{
    twin t = twin_from_art("...#", //
                           "..#.", //
                           ".#..", //
                           "#...");
    mc_hit hit;
    assert_true(mc_mask_cast(t.mask, (mc_point){0, 0}, (mc_point){3, 3}, &hit));
    assert_point_equal(hit.last_free, ((mc_point){1, 1}));
    assert_point_equal(hit.normal, ((mc_point){-1, -1}));
    assert_int_equal(mc_mask_run_length(t.mask, 0, 0, 1, 1, false, 100), 4);
    assert_true(mc_mask_line_of_sight(t.mask, (mc_point){0, 2}, (mc_point){2, 0}));
    twin_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_match_the_model_singly_and_in_batches),
        cmocka_unit_test(rays_from_far_away_are_exact),
        cmocka_unit_test(casts_along_an_axis_are_rays),
        cmocka_unit_test(sweeps_of_boxes_and_sprites_match_the_model),
        cmocka_unit_test(sweeps_between_any_points_stop_in_the_clear_and_meet_solid),
        cmocka_unit_test(distances_round_to_the_nearest_pixel),
        cmocka_unit_test(a_diagonal_line_of_pixels_stops_a_ray_but_not_a_run_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
