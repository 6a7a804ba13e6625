/* Every edit against the model: the pixels, the count and the changed rectangle. */
#include "mask/layout.h"
#include "mask/model.h"

#include <stdlib.h>
#include <string.h>

typedef struct change {
    int64_t pixels;
    mc_rect rect;
} change;

static uint8_t *blank_like(const twin *t)
{
    return calloc((size_t)t->w * t->h, 1);
}

static twin random_target(uint64_t *seed)
{
    twin t = twin_random(seed);
    memset(t.mask->pristine, 1, (size_t)t.mask->bands * t.mask->tile_stride);
    return t;
}

/* Checks that an edit gave the picture `next`, which is freed, and reported `got` if that is
 * given. */
static void assert_became(twin *t, uint8_t *next, const change *got)
{
    change wanted = {0};
    each_pixel (t, x, y) {
        if (next[y * t->w + x] == t->pixels[y * t->w + x])
            continue;
        wanted.pixels++;
        bounds_add(&wanted.rect, x, y);
        if (t->mask->pristine[y / 64 * t->mask->tile_stride + x / 64])
            fail_msg("a changed tile is still marked as pristine");
    }
    free(t->pixels);
    t->pixels = next;
    assert_matches(t->mask, t);
    if (got) {
        assert_int_equal(got->pixels, wanted.pixels);
        assert_rect_equal(got->rect, wanted.rect);
    }
}

typedef struct shape {
    mc_rect rect;
    mc_point points[7];
    int32_t count, radius;
} shape;

typedef struct shape_kind {
    bool (*holds)(const shape *s, int64_t x, int64_t y);
    int64_t (*paint)(mc_mask *mask, const shape *s, bool fill, const mc_mask *spare, mc_rect *rect);
    bool needs_wide;
} shape_kind;

static bool rect_holds(const shape *s, int64_t x, int64_t y)
{
    return x >= s->rect.x && x - s->rect.x < s->rect.w && y >= s->rect.y &&
           y - s->rect.y < s->rect.h;
}

static int64_t rect_paint(mc_mask *mask, const shape *s, bool fill, const mc_mask *spare,
                          mc_rect *rect)
{
    return fill ? mc_mask_fill_rect(mask, s->rect, rect)
                : mc_mask_carve_rect(mask, s->rect, spare, rect);
}

static bool disc_holds(mc_point centre, exact radius, exact x, exact y)
{
    return radius >= 0 &&
           (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) <= radius * radius;
}

static bool circle_holds(const shape *s, int64_t x, int64_t y)
{
    return disc_holds(s->points[0], s->radius, x, y);
}

static int64_t circle_paint(mc_mask *mask, const shape *s, bool fill, const mc_mask *spare,
                            mc_rect *rect)
{
    mc_point at = s->points[0];
    return fill ? mc_mask_fill_circle(mask, at.x, at.y, s->radius, rect)
                : mc_mask_carve_circle(mask, at.x, at.y, s->radius, spare, rect);
}

static bool capsule_holds(const shape *s, int64_t x, int64_t y)
{
    mc_point a = s->points[0], b = s->points[1];
    exact dx = (exact)b.x - a.x, dy = (exact)b.y - a.y, length = dx * dx + dy * dy, r = s->radius;
    exact along = dx * (x - a.x) + dy * (y - a.y), aside = dx * (y - a.y) - dy * (x - a.x);
    if (along <= 0 || along >= length)
        return disc_holds(along <= 0 ? a : b, r, x, y);
    /* aside^2 <= r^2 length, in a way that does not overflow. */
    aside = aside < 0 ? -aside : aside;
    return r >= 0 && (aside == 0 || aside <= r * r * length / aside);
}

static int64_t capsule_paint(mc_mask *mask, const shape *s, bool fill, const mc_mask *spare,
                             mc_rect *rect)
{
    return fill ? mc_mask_fill_capsule(mask, s->points[0], s->points[1], s->radius, rect)
                : mc_mask_carve_capsule(mask, s->points[0], s->points[1], s->radius, spare, rect);
}

static bool polygon_holds(const shape *s, int64_t x, int64_t y)
{
    bool inside = false;
    for (int32_t i = 0; i < s->count; i++) {
        mc_point p = s->points[i], q = s->points[(i + 1) % s->count];
        mc_point a = p.x < q.x ? p : q, b = p.x < q.x ? q : p;
        if (a.x <= x && x < b.x)
            inside ^= (2 * (y - a.y) + 1) * ((exact)b.x - a.x) >=
                      (2 * (x - a.x) + 1) * ((exact)b.y - a.y);
    }
    return inside;
}

static int64_t polygon_paint(mc_mask *mask, const shape *s, bool fill, const mc_mask *spare,
                             mc_rect *rect)
{
    return fill ? mc_mask_fill_polygon(mask, s->points, s->count, rect)
                : mc_mask_carve_polygon(mask, s->points, s->count, spare, rect);
}

static shape random_shape(uint64_t *seed, const twin *t, bool far)
{
    shape s = {.rect = random_rect(seed, t)};
    s.count = random_between(seed, 0, COUNT(s.points));
    s.radius = random_length(seed, 100) % (far ? INT32_MAX : 200);
    for (int32_t i = 0; i < COUNT(s.points); i++) {
        mc_point p = random_point(seed, t);
        s.points[i] = far ? p : (mc_point){p.x % 9000, p.y % 9000};
    }
    /* Far shapes mostly miss the mask or cover it, so some are made to pass through it. */
    int32_t trick = far ? random_between(seed, 0, 7) : -1;
    if (trick == 0) {
        s.points[0].x = -random_between(seed, 1000, INT32_MAX - 9000);
        s.points[0].y = -random_between(seed, 1000, INT32_MAX - 9000);
        s.points[1] = (mc_point){t->w - s.points[0].x, t->h - s.points[0].y};
    } else if (trick == 1) {
        int32_t part = random_between(seed, 1, INT32_MAX / 5 - 1);
        s.points[0] = (mc_point){t->w / 2 - 3 * part, t->h / 2 - 4 * part};
        s.points[1] = (mc_point){s.points[0].x + 7 * (part / 2), s.points[0].y};
        s.radius = random_between(seed, 4, 5) * part;
    }
    return s;
}

static void check_shapes(shape_kind kind, uint64_t seed)
{
    for (int32_t round = 0; round < 400; round++) {
        twin t = random_target(&seed), steel = twin_random(&seed);
        shape s = random_shape(&seed, &t, EXACT_IS_WIDE || !kind.needs_wide);
        bool fill = round % 2;
        const twin *spare = round % 6 == 0 ? &steel : round % 50 == 2 ? &t : NULL;
        uint8_t *next = blank_like(&t);
        each_pixel (&t, x, y) {
            bool painted = kind.holds(&s, x, y) && !(spare && model_get(spare, x, y));
            next[y * t.w + x] = painted ? fill : model_get(&t, x, y);
        }
        change got;
        got.pixels = kind.paint(t.mask, &s, fill, spare ? spare->mask : NULL, &got.rect);
        assert_became(&t, next, &got);
        twin_free(&t);
        twin_free(&steel);
    }
}

static void rectangles_match_the_model(void **state)
{
    check_shapes((shape_kind){rect_holds, rect_paint, false}, 1);
}

static void circles_match_the_model(void **state)
{
    check_shapes((shape_kind){circle_holds, circle_paint, true}, 2);
}

static void circles_of_every_small_radius_are_exact(void **state)
{
    uint64_t seed = 9;
    for (int32_t radius = 0; radius <= 70; radius++) {
        twin t = twin_blank(&seed, 150, 150);
        each_pixel (&t, x, y)
            t.pixels[y * t.w + x] = disc_holds((mc_point){75, 75}, radius, x, y);
        mc_mask_fill_circle(t.mask, 75, 75, radius, NULL);
        assert_matches(t.mask, &t);
        twin_free(&t);
    }
}

/* Some masks are over 4096 rows tall, with the crater where a column's summary changes word. */
static void craters_of_every_small_radius_are_exact(void **state)
{
    uint64_t seed = 10;
    for (int32_t round = 0; round < 65 * 12; round++) {
        bool tall = round % 7 == 0;
        int32_t radius = round / 12, side = 2 * radius + 1;
        twin t = twin_sized(&seed, tall ? 7 : random_between(&seed, 1, 200), tall ? 4200 : 200);
        twin disc = twin_blank(&seed, side, side);
        mc_mask_fill_circle(disc.mask, radius, radius, radius, NULL);
        mc_point at = {random_between(&seed, -radius, t.w + radius), 0};
        at.y = tall ? random_between(&seed, 4070, 4130) : random_between(&seed, -20, 220);
        uint8_t *next = blank_like(&t);
        each_pixel (&t, x, y)
            next[y * t.w + x] = model_get(&t, x, y) && !disc_holds(at, radius, x, y);
        change got;
        got.pixels = round % 2 ? mc_mask_carve_circle(t.mask, at.x, at.y, radius, NULL, &got.rect)
                               : mc_mask_erase(t.mask, disc.mask, at.x - radius, at.y - radius,
                                               NULL, &got.rect);
        assert_became(&t, next, &got);
        twin_free(&t);
        twin_free(&disc);
    }
}

static void capsules_match_the_model(void **state)
{
    check_shapes((shape_kind){capsule_holds, capsule_paint, true}, 3);
}

static void polygons_match_the_model(void **state)
{
    check_shapes((shape_kind){polygon_holds, polygon_paint, true}, 4);
}

static void masks_combine_at_any_offset_and_with_themselves(void **state)
{
    uint64_t seed = 5;
    for (int32_t round = 0; round < 800; round++) {
        twin t = random_target(&seed), sprite = twin_random(&seed), steel = twin_random(&seed);
        const twin *other = round % 3 ? &sprite : &t;
        int32_t x = random_coordinate(&seed, t.w + other->w),
                y = random_coordinate(&seed, t.h + other->h);
        x = x > -200 ? x - other->w : x;
        y = y > -200 ? y - other->h : y;
        uint8_t *next = blank_like(&t);
        each_pixel (&t, u, v) {
            bool a = model_get(&t, u, v), b = model_get(other, u - x, v - y);
            bool results[] = {a || b, a && !b, a != b, a && b,
                              a && (!b || model_get(&steel, u, v))};
            next[v * t.w + u] = results[round % 5];
        }
        change got;
        if (round % 5 == 0)
            got.pixels = mc_mask_draw(t.mask, other->mask, x, y, &got.rect);
        else if (round % 5 == 2)
            got.pixels = mc_mask_xor(t.mask, other->mask, x, y, &got.rect);
        else if (round % 5 == 3)
            got.pixels = mc_mask_intersect(t.mask, other->mask, x, y, &got.rect);
        else
            got.pixels = mc_mask_erase(t.mask, other->mask, x, y,
                                       round % 5 == 4 ? steel.mask : NULL, &got.rect);
        assert_became(&t, next, &got);
        twin_free(&t);
        twin_free(&sprite);
        twin_free(&steel);
    }
}

static void uncounted_edits_change_the_same_pixels(void **state)
{
    uint64_t seed = 11;
    for (int32_t round = 0; round < 600; round++) {
        twin t = random_target(&seed), sprite = twin_random(&seed), steel = twin_random(&seed);
        const twin *other = round % 3 ? &sprite : &t;
        shape s = {.rect = random_rect(&seed, &t)};
        int32_t kind = round % 4, x = s.rect.x, y = s.rect.y;
        uint8_t *next = blank_like(&t);
        each_pixel (&t, u, v) {
            bool a = model_get(&t, u, v), b = model_get(other, u - x, v - y);
            bool results[] = {a || rect_holds(&s, u, v), a || b, a && !b,
                              a && (!b || model_get(&steel, u, v))};
            next[v * t.w + u] = results[kind];
        }
        if (kind == 0)
            mc_mask_fill_rect_uncounted(t.mask, s.rect);
        else if (kind == 1)
            mc_mask_draw_uncounted(t.mask, other->mask, x, y);
        else
            mc_mask_erase_uncounted(t.mask, other->mask, x, y, kind == 3 ? steel.mask : NULL);
        assert_became(&t, next, NULL);
        twin_free(&t);
        twin_free(&sprite);
        twin_free(&steel);
    }
}

/* The vector kernels hold a column in 16 bits. */
static void edits_reach_the_far_end_of_the_widest_mask(void **state)
{
    uint64_t seed = 12;
    for (int32_t round = 0; round < 16; round++) {
        twin t = twin_blank(&seed, MC_MAX_SIDE, 3);
        mc_rect changed, end = {MC_MAX_SIDE - 1 - round, 0, 1 + round, 3};
        mc_mask_fill_rect(t.mask, end, NULL);
        assert_int_equal(mc_mask_carve_rect(t.mask, mc__whole(t.mask), NULL, &changed), 3 * end.w);
        assert_rect_equal(changed, end);
        mc_mask_fill_rect(t.mask, mc__whole(t.mask), &changed);
        assert_rect_equal(changed, mc__whole(t.mask));
        twin_free(&t);
    }
}

static void large_circles_are_exact(void **state)
{
    uint64_t seed = 13;
    for (int32_t radius = 505; radius <= 515; radius++) {
        twin t = twin_blank(&seed, 1030, 530);
        mc_point centre = {515, radius % 2 ? 0 : 529};
        each_pixel (&t, x, y)
            t.pixels[y * t.w + x] = disc_holds(centre, radius, x, y);
        mc_mask_fill_circle(t.mask, centre.x, centre.y, radius, NULL);
        assert_matches(t.mask, &t);
        twin_free(&t);
    }
}

static void erasing_at_a_negative_offset_empties_the_pixel(void **state)
{
    twin t = twin_from_art("#"), eraser = twin_from_art("##");
    assert_int_equal(mc_mask_erase(t.mask, eraser.mask, -1, 0, NULL, NULL), 1);
    assert_int_equal(mc_mask_count(t.mask), 0);
    twin_free(&t);
    twin_free(&eraser);
}

static void single_pixels_and_whole_masks_change_like_the_model(void **state)
{
    uint64_t seed = 6;
    for (int32_t round = 0; round < 280; round++) {
        twin t = random_target(&seed), same_size = twin_sized(&seed, t.w, t.h);
        int32_t kind = round % 7;
        uint8_t *next = blank_like(&t);
        each_pixel (&t, x, y) {
            bool moved = model_get(&t, kind & 1 ? t.w - 1 - x : x, kind & 2 ? t.h - 1 - y : y);
            bool others[] = {!moved, false, model_get(&same_size, x, y)};
            next[y * t.w + x] = kind < 4 ? moved : others[kind - 4];
        }
        for (int32_t i = 0; kind == 0 && i < 200; i++) {
            mc_point at = random_point(&seed, &t);
            mc_mask_set(t.mask, at.x, at.y, i % 2);
            if (at.x >= 0 && at.y >= 0 && at.x < t.w && at.y < t.h)
                next[at.y * t.w + at.x] = i % 2;
        }
        if (kind >= 1 && kind <= 3)
            mc_mask_flip(t.mask, kind & 1, kind & 2);
        else if (kind == 4)
            mc_mask_invert(t.mask);
        else if (kind == 5)
            mc_mask_clear(t.mask);
        else if (kind == 6)
            assert_ok(mc_mask_assign(t.mask, same_size.mask));
        assert_became(&t, next, NULL);
        twin_free(&t);
        twin_free(&same_size);
    }
}

/* sums[y * (w + 1) + x] counts the solid pixels above and to the left of (x, y). */
static int32_t *summed_areas(const twin *t)
{
    int32_t pitch = t->w + 1, *sums = calloc((size_t)pitch * (t->h + 1), sizeof *sums);
    each_pixel (t, x, y) {
        int32_t *at = sums + y * pitch + x;
        at[pitch + 1] = model_get(t, x, y) + at[1] + at[pitch] - at[0];
    }
    return sums;
}

static int32_t count_between(const twin *t, const int32_t *sums, int64_t left, int64_t top,
                             int64_t right, int64_t bottom)
{
    int32_t x0 = mc__clamp(left, 0, t->w), x1 = mc__clamp(right + 1, 0, t->w);
    int32_t y0 = mc__clamp(top, 0, t->h) * (t->w + 1),
            y1 = mc__clamp(bottom + 1, 0, t->h) * (t->w + 1);
    return sums[y1 + x1] - sums[y1 + x0] - sums[y0 + x1] + sums[y0 + x0];
}

static void dilation_and_erosion_match_the_model(void **state)
{
    uint64_t seed = 7;
    for (int32_t round = 0; round < 600; round++) {
        twin t = random_target(&seed);
        int32_t given[4], *sums = summed_areas(&t);
        for (int32_t i = 0; i < 4; i++)
            given[i] = random_length(&seed, round % 3 ? 100 : 3);
        int64_t l = mc__max(given[0], 0), u = mc__max(given[1], 0);
        int64_t r = mc__max(given[2], 0), d = mc__max(given[3], 0);
        uint8_t *next = blank_like(&t);
        each_pixel (&t, x, y)
            next[y * t.w + x] =
                round % 2 ? count_between(&t, sums, x - r, y - d, x + l, y + u) > 0
                          : (uint64_t)count_between(&t, sums, x - l, y - u, x + r, y + d) ==
                                (uint64_t)(l + r + 1) * (u + d + 1);
        (round % 2 ? mc_mask_dilate : mc_mask_erode)(t.mask, given[0], given[1], given[2],
                                                     given[3]);
        assert_became(&t, next, NULL);
        free(sums);
        twin_free(&t);
    }
}

static void flood_fills_match_the_model(void **state)
{
    uint64_t seed = 8;
    for (int32_t round = 0; round < 200; round++) {
        twin t = random_target(&seed);
        mc_point at = random_point(&seed, &t);
        bool solid = model_get(&t, at.x, at.y) == (round % 9 == 0);
        int32_t neighbours = round % 2 ? 4 : 8, *labels = model_label(&t, !solid, neighbours);
        int32_t label = mc__inside(t.mask, at.x, at.y) ? labels[at.y * t.w + at.x] : -1;
        uint8_t *next = blank_like(&t);
        for (int32_t i = 0; i < t.w * t.h; i++)
            next[i] = label >= 0 && labels[i] == label ? solid : t.pixels[i];
        change got;
        assert_ok(
            mc_mask_flood_fill(t.mask, at.x, at.y, solid, neighbours, &got.pixels, &got.rect));
        assert_became(&t, next, &got);
        assert_int_equal(mc_mask_flood_fill(t.mask, 0, 0, solid, 6, NULL, NULL), MC_ERROR_ARGUMENT);
        free(labels);
        twin_free(&t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_match_the_model),
        cmocka_unit_test(circles_match_the_model),
        cmocka_unit_test(circles_of_every_small_radius_are_exact),
        cmocka_unit_test(craters_of_every_small_radius_are_exact),
        cmocka_unit_test(capsules_match_the_model),
        cmocka_unit_test(polygons_match_the_model),
        cmocka_unit_test(masks_combine_at_any_offset_and_with_themselves),
        cmocka_unit_test(uncounted_edits_change_the_same_pixels),
        cmocka_unit_test(edits_reach_the_far_end_of_the_widest_mask),
        cmocka_unit_test(large_circles_are_exact),
        cmocka_unit_test(erasing_at_a_negative_offset_empties_the_pixel),
        cmocka_unit_test(single_pixels_and_whole_masks_change_like_the_model),
        cmocka_unit_test(dilation_and_erosion_match_the_model),
        cmocka_unit_test(flood_fills_match_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
