/* Run lengths, box tests, overlap and measures against the model. */
#include "base/bits.h"
#include "mask/model.h"

#include <math.h>
#include <stdlib.h>

static void run_lengths_match_the_model(void **state)
{
    uint64_t seed = 11;
    for (int32_t round = 0; round < 400; round++) {
        twin t = twin_random(&seed);
        for (int32_t i = 0; i < 300; i++) {
            mc_point at = random_point(&seed, &t), step = {random_between(&seed, -1, 1), 0};
            step.y = i % 8 ? random_between(&seed, -1, 1) : random_coordinate(&seed, 2);
            step.x = i % 7 ? step.x : random_coordinate(&seed, 2);
            int32_t limit = random_length(&seed, 200), wanted = 0;
            bool solid = i % 3 == 0;
            for (int64_t x = at.x, y = at.y;
                 (step.x || step.y) && wanted < limit && x >= 0 && y >= 0 && x < t.w && y < t.h &&
                 model_get(&t, x, y) == solid;
                 x += step.x, y += step.y)
                wanted++;
            assert_int_equal(mc_mask_run_length(t.mask, at.x, at.y, step.x, step.y, solid, limit),
                             wanted);
            assert_int_equal(mc_mask_get(t.mask, at.x, at.y), model_get(&t, at.x, at.y));
        }
        twin_free(&t);
    }
}

/* How far a box gets along an axis: the least gap to any solid pixel in its way. */
static int32_t model_sweep(const twin *t, mc_rect box, mc_point step, int32_t limit)
{
    int32_t best = mc__max(limit, 0);
    if (box.w < 1 || box.h < 1)
        return best;
    for (int32_t y = 0; y < t->h; y++) {
        int64_t v = (int64_t)y - box.y;
        for (int32_t x = 0; x < t->w && (step.y || (v >= 0 && v < box.h)); x++) {
            int64_t u = (int64_t)x - box.x, along = step.x ? u : v, size = step.x ? box.w : box.h;
            bool forward = step.x + step.y > 0, behind = forward ? along < 0 : along >= size;
            if (!t->pixels[y * t->w + x] || behind || (step.y && (u < 0 || u >= box.w)))
                continue;
            best = mc__clamp(forward ? along - size : -along - 1, 0, best);
        }
    }
    return best;
}

static void box_tests_and_sweeps_match_the_model(void **state)
{
    uint64_t seed = 12;
    for (int32_t round = 0; round < 300; round++) {
        twin t = twin_random(&seed);
        for (int32_t i = 0; i < 200; i++) {
            mc_rect box = random_rect(&seed, &t);
            assert_int_equal(mc_mask_overlaps_rect(t.mask, box),
                             model_find(&t, box.x, box.y, box.w, box.h, NULL));
            if (i % 12)
                continue;
            int32_t limit = random_length(&seed, 150);
            assert_int_equal(mc_mask_sweep_down(t.mask, box, limit),
                             model_sweep(&t, box, (mc_point){0, 1}, limit));
            assert_int_equal(mc_mask_sweep_up(t.mask, box, limit),
                             model_sweep(&t, box, (mc_point){0, -1}, limit));
            assert_int_equal(mc_mask_sweep_left(t.mask, box, limit),
                             model_sweep(&t, box, (mc_point){-1, 0}, limit));
            assert_int_equal(mc_mask_sweep_right(t.mask, box, limit),
                             model_sweep(&t, box, (mc_point){1, 0}, limit));
        }
        twin_free(&t);
    }
}

static void rectangles_that_share_only_an_edge_do_not_overlap(void **state)
{
    mc_rect a = {0, 0, 10, 10}, far = {INT32_MAX - 1, INT32_MIN, INT32_MAX, INT32_MAX};
    assert_false(mc_rect_overlaps(a, (mc_rect){10, 0, 5, 5}));
    assert_false(mc_rect_overlaps(a, (mc_rect){2, 2, 0, 5}));
    assert_false(mc_rect_overlaps(a, (mc_rect){8, 8, -5, -5}));
    assert_false(mc_rect_overlaps(a, far));
    assert_true(mc_rect_overlaps(a, (mc_rect){9, -4, 5, 5}));
    assert_rect_equal(mc_rect_intersection(a, (mc_rect){7, -4, 5, 6}), ((mc_rect){7, 0, 3, 2}));
    assert_rect_equal(mc_rect_intersection(a, (mc_rect){0, 10, 5, 5}), (mc_rect){0});
    assert_rect_equal(mc_rect_intersection(far, far), far);
}

static void circle_tests_agree_with_a_carve(void **state)
{
    uint64_t seed = 13;
    for (int32_t round = 0; round < 300; round++) {
        twin t = twin_random(&seed);
        for (int32_t i = 0; i < 40; i++) {
            mc_point at = random_point(&seed, &t);
            int32_t radius = random_length(&seed, 90);
            bool overlaps = mc_mask_overlaps_circle(t.mask, at.x, at.y, radius);
            assert_int_equal(overlaps,
                             mc_mask_carve_circle(t.mask, at.x, at.y, radius, NULL, NULL) > 0);
            assert_false(mc_mask_overlaps_circle(t.mask, at.x, at.y, radius));
            if (overlaps)
                twin_load(&t);
        }
        twin_free(&t);
    }
}

static void check_overlap(const twin *t, const twin *other, int32_t x, int32_t y, bool with_mask)
{
    uint64_t seed = 0;
    twin shared = twin_blank(&seed, other->w, other->h);
    int64_t area = 0;
    mc_point first = {0}, got = {0};
    each_pixel (other, u, v) {
        if (!other->pixels[v * other->w + u] || !model_get(t, u + x, v + y))
            continue;
        shared.pixels[v * other->w + u] = 1;
        first = area++ ? first : (mc_point){(int32_t)(u + x), (int32_t)(v + y)};
    }
    assert_int_equal(mc_mask_overlaps(t->mask, other->mask, x, y), area > 0);
    assert_int_equal(mc_mask_overlap_area(t->mask, other->mask, x, y), area);
    assert_int_equal(mc_mask_overlap_point(t->mask, other->mask, x, y, &got), area > 0);
    assert_point_equal(got, first);
    if (with_mask) {
        mc_mask *mask;
        assert_ok(mc_mask_overlap_mask(t->mask, other->mask, x, y, NULL, &mask));
        assert_matches(mask, &shared);
        mc_mask_destroy(mask);
    }
    twin_free(&shared);
}

static void overlaps_match_the_model(void **state)
{
    uint64_t seed = 14;
    for (int32_t round = 0; round < 300; round++) {
        twin t = twin_random(&seed);
        twin sprite =
            round % 2 ? twin_random(&seed) : twin_sized(&seed, 1 + round % 67, 1 + round % 71);
        const twin *other = round % 5 ? &sprite : &t;
        for (int32_t i = 0; i < 20; i++) {
            int32_t x = random_coordinate(&seed, t.w + other->w),
                    y = random_coordinate(&seed, t.h + other->h);
            check_overlap(&t, other, x > -200 ? x - other->w : x, y > -200 ? y - other->h : y,
                          i < 2);
        }
        twin_free(&t);
        twin_free(&sprite);
    }
}

static void full_masks_overlap_by_their_intersection_at_word_sizes(void **state)
{
    static const int32_t sizes[] = {63, 64, 65, 128};
    uint64_t seed = 15;
    for (int32_t pair = 0; pair < 16; pair++) {
        int32_t a = sizes[pair / 4], b = sizes[pair % 4];
        twin t = twin_blank(&seed, a, a), other = twin_blank(&seed, b, b);
        mc_mask_invert(t.mask);
        mc_mask_invert(other.mask);
        for (int32_t y = -130; y <= 130; y++) {
            for (int32_t x = -130; x <= 130; x++) {
                int32_t area = mc__max(0, mc__min(a, x + b) - mc__max(x, 0)) *
                               mc__max(0, mc__min(a, y + b) - mc__max(y, 0));
                assert_int_equal(mc_mask_overlap_area(t.mask, other.mask, x, y), area);
                assert_int_equal(mc_mask_overlaps(t.mask, other.mask, x, y), area > 0);
            }
        }
        twin_free(&t);
        twin_free(&other);
    }
}

static void counts_bounds_and_centroids_match_the_model(void **state)
{
    uint64_t seed = 16;
    for (int32_t round = 0; round < 300; round++) {
        twin t = twin_random(&seed);
        mc_rect rect = random_rect(&seed, &t), bounds = {0};
        int64_t count = 0, in_rect = 0, sum_x = 0, sum_y = 0;
        each_pixel (&t, x, y) {
            if (!model_get(&t, x, y))
                continue;
            count++;
            sum_x += x;
            sum_y += y;
            in_rect += x >= rect.x && x - rect.x < rect.w && y >= rect.y && y - rect.y < rect.h;
            bounds_add(&bounds, x, y);
        }
        mc_point centroid;
        assert_int_equal(mc_mask_count(t.mask), count);
        assert_int_equal(mc_mask_count_rect(t.mask, rect), in_rect);
        assert_rect_equal(mc_mask_bounds(t.mask), bounds);
        assert_int_equal(mc_mask_centroid(t.mask, &centroid), count > 0);
        if (count)
            assert_point_equal(centroid, ((mc_point){sum_x / count, sum_y / count}));
        twin_free(&t);
    }
}

static void surfaces_at_every_angle_are_within_five_degrees(void **state)
{
    const double radian = 180 / acos(-1);
    uint64_t seed = 17;
    twin t = twin_blank(&seed, 128, 128);
    for (int32_t degrees = -179; degrees <= 180; degrees++) {
        double s = sin(degrees / radian), c = cos(degrees / radian);
        each_pixel (&t, x, y)
            t.pixels[y * t.w + x] = (double)(x - 64) * s + (double)(y - 64) * c > -0.01;
        twin_load(&t);
        for (int32_t along = -20; along <= 20; along++) {
            mc_surface surface;
            assert_true(mc_mask_surface(t.mask, 64 + lround(along * c), 64 - lround(along * s),
                                        along % 3 ? 8 : 31, &surface));
            double x = surface.normal_x / 65536.0, y = surface.normal_y / 65536.0,
                   angle = surface.angle / 65536.0;
            assert_true(fabs(remainder(angle - degrees, 360)) <= (degrees % 45 ? 5 : 0));
            assert_true(fabs(remainder(atan2(-x, -y) * radian - angle, 360)) < 0.01);
            assert_true(fabs(hypot(x, y) - 1) < 0.001);
        }
    }
    twin_free(&t);
}

static void assert_angle_near(const mc_surface *surface, int32_t degrees)
{
    if (fabs(remainder(surface->angle / 65536.0 - degrees, 360)) > 5)
        fail_msg("a surface at %d degrees measures %.1f", degrees, surface->angle / 65536.0);
}

/* Rays and boxes come at the line from one side, and from up to 60 degrees off its normal. */
static void thin_lines_are_within_five_degrees_on_the_side_that_was_hit(void **state)
{
    const double radian = 180 / acos(-1);
    uint64_t seed = 20;
    twin t = twin_blank(&seed, 96, 96);
    for (int32_t round = 0; round < 360 * 4; round++) {
        int32_t degrees = round / 4 - 179, thickness = 1 + round % 4;
        double s = sin(degrees / radian), c = cos(degrees / radian);
        each_pixel (&t, x, y) {
            double depth = (double)(x - 48) * s + (double)(y - 48) * c + 0.01;
            t.pixels[y * t.w + x] = depth > 0 && depth <= thickness;
        }
        twin_load(&t);
        for (int32_t shot = 0; shot < 16; shot++) {
            int32_t along = random_between(&seed, -15, 15), size = shot % 4 ? 1 : 3;
            double aim = (degrees + random_between(&seed, -60, 60)) / radian;
            mc_point at = {48 + (int32_t)lround(along * c), 48 - (int32_t)lround(along * s)};
            mc_point reach = {(int32_t)lround(20 * sin(aim)), (int32_t)lround(20 * cos(aim))};
            mc_rect box = {at.x - reach.x, at.y - reach.y, size, size};
            mc_hit hit;
            mc_surface surface;
            assert_true(
                mc_mask_sweep_rect(t.mask, box, (mc_point){at.x + reach.x, at.y + reach.y}, &hit));
            assert_true(mc_mask_hit_surface(t.mask, &hit, 8, &surface));
            assert_angle_near(&surface, degrees);
            /* A point alone cannot tell the sides apart where it is as near to both. */
            bool by_corner = hit.normal.x && hit.normal.y;
            if (thickness > 2 || (!by_corner && (thickness == 2 || abs(degrees) < 70))) {
                assert_true(mc_mask_surface(t.mask, hit.pixel.x, hit.pixel.y, 8, &surface));
                assert_angle_near(&surface, degrees);
            }
        }
    }
    twin_free(&t);
}

static void a_thin_ledge_measures_like_a_thick_one_up_to_its_ends(void **state)
{
    uint64_t seed = 21;
    twin thin = twin_blank(&seed, 50, 30), thick = twin_blank(&seed, 50, 30);
    mc_mask_fill_rect(thin.mask, (mc_rect){10, 10, 30, 1}, NULL);
    mc_mask_fill_rect(thick.mask, (mc_rect){10, 10, 30, 20}, NULL);
    for (int32_t x = 10; x < 40; x++) {
        mc_hit hit;
        mc_surface got, wanted;
        assert_true(mc_mask_cast_down(thin.mask, x, 0, 30, &hit));
        assert_true(mc_mask_hit_surface(thin.mask, &hit, 8, &got));
        assert_true(mc_mask_surface(thick.mask, x, 10, 8, &wanted));
        assert_int_equal(got.angle, wanted.angle);
    }
    twin_free(&thin);
    twin_free(&thick);
}

static void a_short_ledge_just_over_the_ground_is_a_ceiling_from_below(void **state)
{
    uint64_t seed = 22;
    for (int32_t half = 1; half <= 6; half++) {
        for (int32_t gap = 1; gap <= 5; gap++) {
            twin t = twin_blank(&seed, 100, 100);
            mc_mask_fill_rect(t.mask, (mc_rect){50 - half, 50, 2 * half + 1, 1}, NULL);
            mc_mask_fill_rect(t.mask, (mc_rect){0, 51 + gap, 100, 20}, NULL);
            mc_hit hit;
            mc_surface surface;
            assert_true(mc_mask_cast_up(t.mask, 50, 51, 40, &hit));
            assert_true(mc_mask_hit_surface(t.mask, &hit, 8, &surface));
            assert_int_equal(surface.normal_y, MC_ONE);
            twin_free(&t);
        }
    }
}

static void a_cave_under_a_thin_crust_does_not_tilt_the_ground(void **state)
{
    twin t = twin_from_art(".........", //
                           "#########", //
                           "#####...#", //
                           "###.#...#", //
                           "#########");
    mc_surface surface;
    assert_true(mc_mask_surface(t.mask, 4, 1, 3, &surface));
    assert_int_equal(surface.angle, 0);
    twin_free(&t);
}

static void open_air_and_deep_rock_have_no_surface(void **state)
{
    uint64_t seed = 18;
    twin t = twin_blank(&seed, 80, 80);
    mc_surface surface = {.angle = 1};
    assert_false(mc_mask_surface(t.mask, 40, 40, 8, &surface));
    assert_int_equal(surface.angle, 0);
    mc_mask_invert(t.mask);
    assert_false(mc_mask_surface(t.mask, 40, 40, INT32_MAX, &surface));
    assert_false(mc_mask_surface(t.mask, INT32_MIN, INT32_MAX, 8, NULL));
    assert_true(mc_mask_surface(t.mask, 40, -31, INT32_MAX, &surface));
    assert_int_equal(surface.normal_y, -MC_ONE);
    assert_true(mc_mask_surface(t.mask, 80, 40, INT32_MIN, &surface));
    assert_int_equal(surface.angle, -90 * MC_ONE);
    twin_free(&t);
}

static void the_nearest_fit_matches_trying_every_place(void **state)
{
    uint64_t seed = 19;
    for (int32_t round = 0; round < 500; round++) {
        twin t = twin_random(&seed);
        mc_rect box = random_rect(&seed, &t);
        int32_t limit = round % 25 ? random_between(&seed, -1, 30) : 200, reach = mc__max(limit, 0);
        int32_t best = reach * reach + 1;
        mc_point wanted = {0}, got = {0};
        for (int32_t dy = -reach; dy <= reach; dy++) {
            for (int32_t dx = -reach; dx <= reach; dx++) {
                int64_t x = (int64_t)box.x + dx, y = (int64_t)box.y + dy;
                if (dx * dx + dy * dy >= best || x != (int32_t)x || y != (int32_t)y ||
                    mc_mask_overlaps_rect(t.mask, (mc_rect){(int32_t)x, (int32_t)y, box.w, box.h}))
                    continue;
                best = dx * dx + dy * dy;
                wanted = (mc_point){(int32_t)x, (int32_t)y};
            }
        }
        assert_int_equal(mc_mask_nearest_fit(t.mask, box, limit, &got), best <= reach * reach);
        assert_point_equal(got, wanted);
        twin_free(&t);
    }
}

static void a_vast_box_finds_its_way_out_at_once(void **state)
{
    twin t = twin_from_art("##", "##");
    mc_point place;
    assert_true(mc_mask_nearest_fit(
        t.mask, (mc_rect){-(1 << 30) + 9, -(1 << 30), INT32_MAX, INT32_MAX}, INT32_MAX, &place));
    assert_point_equal(place, ((mc_point){2, -(1 << 30)}));
    twin_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_lengths_match_the_model),
        cmocka_unit_test(box_tests_and_sweeps_match_the_model),
        cmocka_unit_test(rectangles_that_share_only_an_edge_do_not_overlap),
        cmocka_unit_test(circle_tests_agree_with_a_carve),
        cmocka_unit_test(overlaps_match_the_model),
        cmocka_unit_test(full_masks_overlap_by_their_intersection_at_word_sizes),
        cmocka_unit_test(counts_bounds_and_centroids_match_the_model),
        cmocka_unit_test(surfaces_at_every_angle_are_within_five_degrees),
        cmocka_unit_test(thin_lines_are_within_five_degrees_on_the_side_that_was_hit),
        cmocka_unit_test(a_thin_ledge_measures_like_a_thick_one_up_to_its_ends),
        cmocka_unit_test(a_short_ledge_just_over_the_ground_is_a_ceiling_from_below),
        cmocka_unit_test(a_cave_under_a_thin_crust_does_not_tilt_the_ground),
        cmocka_unit_test(open_air_and_deep_rock_have_no_surface),
        cmocka_unit_test(the_nearest_fit_matches_trying_every_place),
        cmocka_unit_test(a_vast_box_finds_its_way_out_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
