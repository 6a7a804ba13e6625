/* Regions and outlines. */
#include <maskcast/outline.h>
#include <maskcast/regions.h>

#include "base/rect.h"
#include "mask/model.h"

#include <math.h>
#include <stdlib.h>

static void check_region(uint64_t *seed, const twin *t, const int32_t *labels,
                         const mc_regions *regions, int32_t index)
{
    mc_rect bounds = {0};
    int64_t area = 0;
    each_pixel (t, x, y) {
        if (labels[y * t->w + x] != index)
            continue;
        if (area++ == 0)
            assert_point_equal(mc_regions_first_pixel(regions, index), ((mc_point){x, y}));
        bounds_add(&bounds, x, y);
    }
    assert_int_equal(mc_regions_area(regions, index), area);
    assert_rect_equal(mc_regions_bounds(regions, index), bounds);
    twin alone = twin_blank(seed, bounds.w, bounds.h);
    each_pixel (&alone, x, y)
        alone.pixels[y * alone.w + x] = labels[(y + bounds.y) * t->w + x + bounds.x] == index;
    mc_mask *cropped;
    assert_ok(mc_regions_crop(regions, index, NULL, &cropped));
    assert_matches(cropped, &alone);
    mc_mask_destroy(cropped);
    twin_free(&alone);
}

static void regions_match_the_model_in_reading_order(void **state)
{
    uint64_t seed = 31;
    for (int32_t round = 0; round < 240; round++) {
        twin t = twin_random(&seed);
        int32_t neighbours = round % 2 ? 4 : 8, count = 0;
        int32_t *labels = model_label(&t, round % 3 != 0, neighbours);
        mc_regions *regions;
        assert_ok(mc_regions_find(t.mask, round % 3 != 0, neighbours, NULL, &regions));
        each_pixel (&t, x, y) {
            count += labels[y * t.w + x] == count;
            assert_int_equal(mc_regions_at(regions, x, y), labels[y * t.w + x]);
        }
        assert_int_equal(mc_regions_count(regions), count);
        for (int32_t i = 0; i < count; i += 1 + count / 3)
            check_region(&seed, &t, labels, regions, i);
        for (int32_t i = 0; i < 50; i++) {
            mc_point at = random_point(&seed, &t);
            if (at.x < 0 || at.y < 0 || at.x >= t.w || at.y >= t.h)
                assert_int_equal(mc_regions_at(regions, at.x, at.y), -1);
        }
        mc_mask *none;
        assert_int_equal(mc_regions_area(regions, -1), 0);
        assert_int_equal(mc_regions_crop(regions, count, NULL, &none), MC_ERROR_ARGUMENT);
        mc_regions_destroy(regions);
        free(labels);
        twin_free(&t);
    }
}

static void regions_reach_the_far_end_of_the_longest_masks(void **state)
{
    for (int32_t tall = 0; tall < 2; tall++) {
        mc_rect all = {0, 0, tall ? 2 : MC_MAX_SIDE, tall ? MC_MAX_SIDE : 2};
        mc_mask *mask;
        mc_regions *regions;
        assert_ok(mc_mask_create(all.w, all.h, NULL, &mask));
        assert_ok(mc_regions_find(mask, false, 4, NULL, &regions));
        assert_int_equal(mc_regions_count(regions), 1);
        assert_rect_equal(mc_regions_bounds(regions, 0), all);
        mc_regions_destroy(regions);
        assert_int_equal(mc_regions_find(mask, true, 5, NULL, &regions), MC_ERROR_ARGUMENT);
        mc_mask_destroy(mask);
    }
}

static void a_ring_has_an_outline_and_a_hole_and_its_island_comes_after(void **state)
{
    twin t = twin_from_art("#####", //
                           "#...#", //
                           "#.#.#", //
                           "#...#", //
                           "#####");
    const mc_point wanted[3][4] = {{{0, 0}, {5, 0}, {5, 5}, {0, 5}},
                                   {{1, 1}, {1, 4}, {4, 4}, {4, 1}},
                                   {{2, 2}, {3, 2}, {3, 3}, {2, 3}}};
    mc_outlines *outlines;
    int32_t count;
    assert_ok(mc_outlines_trace(t.mask, 8, 0, NULL, &outlines));
    assert_int_equal(mc_outlines_count(outlines), 3);
    for (int32_t i = 0; i < 3; i++) {
        assert_memory_equal(mc_outlines_points(outlines, i, &count), wanted[i], sizeof wanted[i]);
        assert_int_equal(count, 4);
        assert_int_equal(mc_outlines_is_hole(outlines, i), i == 1);
    }
    assert_null(mc_outlines_points(outlines, 3, &count));
    mc_outlines_destroy(outlines);
    assert_int_equal(mc_outlines_trace(t.mask, 8, -1, NULL, &outlines), MC_ERROR_ARGUMENT);
    twin_free(&t);
}

/* Fills each outer outline, carves its holes, and expects that region alone. */
static void exact_outlines_give_back_their_regions(void **state)
{
    uint64_t seed = 32;
    for (int32_t round = 0; round < 150; round++) {
        twin t = twin_sized(&seed, 1 + round % 70, 1 + round * 7 % 135),
             drawn = twin_blank(&seed, t.w, t.h);
        int32_t neighbours = round % 2 ? 4 : 8, region = -1, count;
        mc_regions *regions;
        mc_outlines *outlines;
        assert_ok(mc_regions_find(t.mask, true, neighbours, NULL, &regions));
        assert_ok(mc_outlines_trace(t.mask, neighbours, 0, NULL, &outlines));
        int64_t area = 0;
        for (int32_t i = 0; i < mc_outlines_count(outlines); i++) {
            const mc_point *points = mc_outlines_points(outlines, i, &count);
            if (mc_outlines_is_hole(outlines, i)) {
                area -= mc_mask_carve_polygon(drawn.mask, points, count, NULL, NULL);
            } else {
                assert_point_equal(points[0], mc_regions_first_pixel(regions, ++region));
                area = mc_mask_fill_polygon(drawn.mask, points, count, NULL);
            }
            if (!mc_outlines_is_hole(outlines, i + 1))
                assert_int_equal(area, mc_regions_area(regions, region));
        }
        assert_int_equal(region + 1, mc_regions_count(regions));
        assert_matches(drawn.mask, &t);
        mc_regions_destroy(regions);
        mc_outlines_destroy(outlines);
        twin_free(&t);
        twin_free(&drawn);
    }
}

static double distance_to_side(mc_point p, mc_point a, mc_point b)
{
    double dx = b.x - a.x, dy = b.y - a.y, px = p.x - a.x, py = p.y - a.y;
    double along =
        dx == 0 && dy == 0 ? 0 : fmin(1, fmax(0, (px * dx + py * dy) / (dx * dx + dy * dy)));
    return hypot(px - along * dx, py - along * dy);
}

/* Returns how many points the simplified outlines have. */
static int32_t check_simplified(const mc_mask *mask, double tolerance)
{
    mc_outlines *full, *simple;
    int32_t total = 0, count, kept;
    assert_ok(mc_outlines_trace(mask, 8, 0, NULL, &full));
    assert_ok(mc_outlines_trace(mask, 8, MC_FIXED(tolerance), NULL, &simple));
    assert_int_equal(mc_outlines_count(simple), mc_outlines_count(full));
    for (int32_t i = 0; i < mc_outlines_count(full); i++) {
        const mc_point *all = mc_outlines_points(full, i, &count),
                       *few = mc_outlines_points(simple, i, &kept);
        assert_int_equal(mc_outlines_is_hole(simple, i), mc_outlines_is_hole(full, i));
        assert_in_range(kept, 3, count);
        for (int32_t j = 0, side = 0; j < count && kept > 0; j++)
            for (int32_t tries = 0;
                 distance_to_side(all[j], few[side], few[(side + 1) % kept]) > tolerance + 0.001;
                 side = (side + 1) % kept)
                assert_true(++tries < kept);
        total += kept;
    }
    mc_outlines_destroy(full);
    mc_outlines_destroy(simple);
    return total;
}

static void simplified_outlines_stay_within_the_tolerance(void **state)
{
    uint64_t seed = 33;
    for (int32_t round = 0; round < 100; round++) {
        twin t = twin_random(&seed);
        (void)check_simplified(t.mask, round % 10 ? round % 10 * 0.4 : 30000);
        twin_free(&t);
    }
    twin t = twin_blank(&seed, 20000, 210);
    mc_mask_fill_circle(t.mask, 105, 105, 100, NULL);
    assert_in_range(check_simplified(t.mask, 1.5), 16, 40);
    mc_mask_fill_rect(t.mask, (mc_rect){0, 5, t.w, 2}, NULL);
    for (int32_t x = 0; x < t.w; x += 2)
        mc_mask_fill_rect(t.mask, (mc_rect){x, 0, 1, 5}, NULL);
    assert_true(check_simplified(t.mask, 1) >= t.w);
    twin_free(&t);
}

typedef struct side {
    mc_point from, to;
} side;

/* Positive if a point, given in 16ths of a pixel, is on the right of a side. */
static int64_t turn_to(side s, int64_t x, int64_t y)
{
    return (s.to.x - s.from.x) * (y - 16 * (int64_t)s.from.y) -
           (s.to.y - s.from.y) * (x - 16 * (int64_t)s.from.x);
}

static int32_t side_of(side s, mc_point p)
{
    return mc__sign(turn_to(s, 16 * (int64_t)p.x, 16 * (int64_t)p.y));
}

/* Two sides may share one end, and no other point. */
static bool sides_clash(side a, side b)
{
    bool starts_on =
        side_of(a, b.from) == 0 &&
        (b.from.x - a.from.x) * (b.from.x - a.to.x) + (b.from.y - a.from.y) * (b.from.y - a.to.y) <
            0;
    return starts_on || (mc__same_point(a.from, b.to) && mc__same_point(a.to, b.from)) ||
           (side_of(a, b.from) * side_of(a, b.to) < 0 && side_of(b, a.from) * side_of(b, a.to) < 0);
}

/* How many times the sides go clockwise round a point, given in 16ths of a pixel. */
static int32_t winding_at(const side *sides, int32_t count, int32_t x, int32_t y)
{
    int32_t winding = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t way = (16 * sides[i].to.y > y) - (16 * sides[i].from.y > y);
        winding += way * turn_to(sides[i], x, y) > 0 ? way : 0;
    }
    return winding;
}

/* A hole outside its outline, or a crossing at a shared corner, shows as a place close to a corner
 * that is gone round twice, or backwards. */
static void assert_outlines_are_apart(const twin *t, int32_t neighbours, double tolerance)
{
    mc_outlines *outlines;
    assert_ok(mc_outlines_trace(t->mask, neighbours, MC_FIXED(tolerance), NULL, &outlines));
    side *sides = malloc(sizeof *sides * 4 * t->w * t->h);
    int32_t total = 0;
    for (int32_t i = 0, count; i < mc_outlines_count(outlines); i++) {
        const mc_point *points = mc_outlines_points(outlines, i, &count);
        for (int32_t j = 0; j < count; j++)
            sides[total++] = (side){points[j], points[(j + 1) % count]};
    }
    for (int32_t i = 0; i < total; i++) {
        mc_point at = sides[i].from;
        assert_false(mc__same_point(at, sides[i].to));
        for (int32_t j = 0; j < total; j++)
            if (sides_clash(sides[i], sides[j]))
                fail_msg("the side from %d,%d meets another", at.x, at.y);
        for (int32_t k = 0; k < 4; k++)
            assert_in_range(winding_at(sides, total, 16 * at.x + (k & 1 ? 1 : -1),
                                       16 * at.y + (k & 2 ? 1 : -1)),
                            0, 1);
    }
    free(sides);
    mc_outlines_destroy(outlines);
}

static void cups_with_thin_walls_do_not_cross_themselves(void **state)
{
    uint64_t seed = 34;
    for (int32_t round = 0; round < 4 * 10 * 10; round++) {
        const mc_point openings[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}}, open = openings[round % 4];
        twin t = twin_blank(&seed, 3 + round / 4 % 10, 3 + round / 40);
        mc_rect hollow = {1, 1, t.w - 2, t.h - 2};
        mc_mask_invert(t.mask);
        mc_mask_carve_rect(t.mask, mc__rect_swept(hollow, open.x, open.y), NULL, NULL);
        assert_outlines_are_apart(&t, 8, 2);
        for (int32_t corner = 0; corner < 4; corner++)
            mc_mask_set(t.mask, corner % 2 * (t.w - 1), corner / 2 * (t.h - 1), false);
        assert_outlines_are_apart(&t, 8, 2);
        twin_free(&t);
    }
}

static void a_lobe_that_hangs_by_a_corner_keeps_some_area(void **state)
{
    twin t = twin_from_art("#.#.", //
                           "#.#.", //
                           "#.##", //
                           ".#..", //
                           "#.##", //
                           "#.##");
    assert_outlines_are_apart(&t, 8, 1.5);
    twin_free(&t);
}

static void simplified_outlines_never_cross_or_lose_a_hole(void **state)
{
    uint64_t seed = 35;
    for (int32_t round = 0; round < 1500; round++) {
        twin t = twin_sized(&seed, random_between(&seed, 3, 24), random_between(&seed, 3, 24));
        for (int32_t i = round % 4; i > 0; i--) {
            mc_point at = {random_between(&seed, 0, t.w), random_between(&seed, 0, t.h)};
            int32_t radius = random_between(&seed, 2, 12);
            mc_mask_fill_circle(t.mask, at.x, at.y, radius, NULL);
            mc_mask_carve_circle(t.mask, at.x, at.y, radius - i, NULL, NULL);
        }
        assert_outlines_are_apart(&t, round % 3 ? 8 : 4, round % 7 ? round % 7 * 0.7 : 100);
        twin_free(&t);
    }
}

static void a_long_thin_slope_still_loses_its_steps(void **state)
{
    uint64_t seed = 36;
    twin t = twin_blank(&seed, 3000, 3000);
    mc_mask_fill_capsule(t.mask, (mc_point){2, 2}, (mc_point){2990, 2500}, 1, NULL);
    assert_in_range(check_simplified(t.mask, 2), 3, 40);
    twin_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_match_the_model_in_reading_order),
        cmocka_unit_test(regions_reach_the_far_end_of_the_longest_masks),
        cmocka_unit_test(a_ring_has_an_outline_and_a_hole_and_its_island_comes_after),
        cmocka_unit_test(exact_outlines_give_back_their_regions),
        cmocka_unit_test(simplified_outlines_stay_within_the_tolerance),
        cmocka_unit_test(cups_with_thin_walls_do_not_cross_themselves),
        cmocka_unit_test(a_lobe_that_hangs_by_a_corner_keeps_some_area),
        cmocka_unit_test(simplified_outlines_never_cross_or_lose_a_hole),
        cmocka_unit_test(a_long_thin_slope_still_loses_its_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
