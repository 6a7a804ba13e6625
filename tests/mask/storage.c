/* Making masks: from buffers, from bytes, from other masks, and with too little memory. */
#include <maskcast/outline.h>
#include <maskcast/regions.h>

#include "mask/model.h"
#include "support/ledger.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void sizes_past_the_limits_are_refused(void **state)
{
    mc_mask *mask;
    uint8_t pixels[16] = {0};
    assert_int_equal(mc_mask_create(0, 1, NULL, &mask), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_mask_create(1, INT32_MIN, NULL, &mask), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_mask_create(MC_MAX_SIDE + 1, 1, NULL, &mask), MC_ERROR_LIMIT);
    assert_int_equal(mc_mask_create(16384, 16385, NULL, &mask), MC_ERROR_LIMIT);
    assert_int_equal(mc_mask_from_rgba(pixels, 2, 2, 2, 128, NULL, &mask), MC_ERROR_ARGUMENT);
    assert_int_equal(mc_mask_from_bytes(NULL, 2, 2, 2, NULL, &mask), MC_ERROR_ARGUMENT);
    assert_null(mask);
    mc_mask_destroy(NULL);
}

static void a_large_mask_takes_little_more_than_a_bit_a_pixel(void **state)
{
    mc_mask *mask;
    assert_ok(mc_mask_create(4096, 2048, NULL, &mask));
    assert_in_range(mc_mask_memory_size(mask), 4096 * 2048 / 8, 4096 * 2048 / 8 * 115 / 100);
    mc_mask_destroy(mask);
}

static void buffers_load_with_any_stride(void **state)
{
    uint64_t seed = 41;
    for (int32_t round = 0; round < 100; round++) {
        twin t = twin_random(&seed);
        ptrdiff_t size = round % 2 ? 4 : 1, pitch = t.w * size + round % 5;
        int32_t threshold = size == 4 ? random_between(&seed, 1, 255) : 1;
        uint8_t *buffer = malloc(pitch * t.h),
                *top = round % 3 ? buffer : buffer + pitch * (t.h - 1);
        memset(buffer, round * 50, pitch * t.h);
        pitch = round % 3 ? pitch : -pitch;
        each_pixel (&t, x, y)
            top[y * pitch + x * size + size - 1] =
                model_get(&t, x, y) ? (x % 2 ? threshold : 255) : (x % 2 ? threshold - 1 : 0);
        mc_mask *mask;
        assert_ok(size == 4 ? mc_mask_from_rgba(top, t.w, t.h, pitch, threshold, NULL, &mask)
                            : mc_mask_from_bytes(top, t.w, t.h, pitch, NULL, &mask));
        assert_matches(mask, &t);
        mc_mask_destroy(mask);
        free(buffer);
        twin_free(&t);
    }
}

static void parts_are_written_read_and_cropped_anywhere(void **state)
{
    uint64_t seed = 42;
    for (int32_t round = 0; round < 200; round++) {
        twin t = twin_random(&seed), part = twin_random(&seed);
        int32_t x = random_coordinate(&seed, t.w), y = random_coordinate(&seed, t.h);
        mc_rect rect = {x, y, part.w, part.h};
        each_pixel (&t, u, v) {
            if (u >= x && u - x < part.w && v >= y && v - y < part.h)
                t.pixels[v * t.w + u] = model_get(&part, u - x, v - y);
        }
        mc_mask_write_bytes(t.mask, rect, part.pixels, part.w);
        assert_matches(t.mask, &t);

        rect.x = random_coordinate(&seed, t.w);
        rect.y = random_coordinate(&seed, t.h);
        uint8_t *rgba = malloc((size_t)part.w * part.h * 4);
        mc_mask_read_bytes(t.mask, rect, part.pixels, part.w, 1, 0);
        mc_mask_read_rgba(t.mask, rect, rgba, (ptrdiff_t)part.w * 4, 0x01020304, 0x05060708);
        each_pixel (&part, u, v) {
            bool solid = model_get(&t, u + rect.x, v + rect.y);
            if (model_get(&part, u, v) != solid ||
                memcmp(rgba + (v * part.w + u) * 4, solid ? "\1\2\3\4" : "\5\6\7\10", 4) != 0)
                fail_msg("a pixel was read wrongly");
        }
        mc_mask_read_alpha(t.mask, rect, rgba, (ptrdiff_t)part.w * 4, 9, 0);
        each_pixel (&part, u, v)
            if (memcmp(rgba + (v * part.w + u) * 4,
                       model_get(&part, u, v) ? "\1\2\3\11" : "\5\6\7\0", 4) != 0)
                fail_msg("more or less than the alpha was written");
        mc_mask *cropped;
        assert_ok(mc_mask_crop(t.mask, rect, NULL, &cropped));
        assert_matches(cropped, &part);
        mc_mask_destroy(cropped);
        free(rgba);
        twin_free(&t);
        twin_free(&part);
    }
}

static void scaling_takes_the_pixel_under_each_centre(void **state)
{
    uint64_t seed = 43;
    for (int32_t round = 0; round < 100; round++) {
        twin t = twin_random(&seed), wanted = twin_random(&seed);
        each_pixel (&wanted, x, y)
            wanted.pixels[y * wanted.w + x] =
                model_get(&t, (2 * x + 1) * t.w / wanted.w / 2, (2 * y + 1) * t.h / wanted.h / 2);
        mc_mask *scaled;
        assert_ok(mc_mask_scale(t.mask, wanted.w, wanted.h, NULL, &scaled));
        assert_matches(scaled, &wanted);
        mc_mask_destroy(scaled);
        twin_free(&t);
        twin_free(&wanted);
    }
}

static void a_quarter_turn_is_anticlockwise(void **state)
{
    twin t = twin_from_art("###", //
                           "#..");
    twin wanted = twin_from_art("#.", //
                                "#.", //
                                "##");
    mc_mask *turned;
    assert_ok(mc_mask_rotate(t.mask, MC_FIXED(-270), NULL, &turned));
    assert_matches(turned, &wanted);
    mc_mask_destroy(turned);
    twin_free(&t);
    twin_free(&wanted);
}

/* The model goes on past the result's edges, to show that nothing was cut off. */
static void a_rotation_takes_the_pixel_under_each_centre(void **state)
{
    uint64_t seed = 47;
    for (int32_t round = 0; round < 120; round++) {
        twin t = twin_sized(&seed, random_between(&seed, 1, 140), random_between(&seed, 1, 70));
        mc_fixed degrees =
            round % 3 ? random_between(&seed, INT32_MIN, INT32_MAX) : (round - 60) * 15 * MC_ONE;
        double angle = degrees / 65536.0 * acos(-1) / 180, s = sin(angle), c = cos(angle);
        mc_mask *turned;
        assert_ok(mc_mask_rotate(t.mask, degrees, NULL, &turned));
        twin wanted = twin_blank(&seed, mc_mask_width(turned), mc_mask_height(turned));
        assert_true(fabs(wanted.w - t.w * fabs(c) - t.h * fabs(s)) < 1.001);
        assert_true(fabs(wanted.h - t.w * fabs(s) - t.h * fabs(c)) < 1.001);
        for (int32_t y = -2; y < wanted.h + 2; y++) {
            for (int32_t x = -2; x < wanted.w + 2; x++) {
                double dx = x + 0.5 - wanted.w / 2.0, dy = y + 0.5 - wanted.h / 2.0;
                double u = t.w / 2.0 + dx * c - dy * s, v = t.h / 2.0 + dx * s + dy * c;
                bool solid = mc_mask_get(turned, x, y);
                if (fabs(remainder(u, 1)) > 1e-4 && fabs(remainder(v, 1)) > 1e-4)
                    assert_int_equal(solid, model_get(&t, (int64_t)floor(u), (int64_t)floor(v)));
                if (solid)
                    wanted.pixels[y * wanted.w + x] = 1;
            }
        }
        assert_matches(turned, &wanted);
        mc_mask_destroy(turned);
        twin_free(&t);
        twin_free(&wanted);
    }
}

static void a_thin_girder_stays_in_one_piece_at_every_angle(void **state)
{
    twin t = twin_from_art("########################################");
    for (int32_t degrees = 0; degrees < 360; degrees++) {
        mc_mask *turned;
        mc_regions *pieces;
        assert_ok(mc_mask_rotate(t.mask, degrees * MC_ONE, NULL, &turned));
        assert_ok(mc_regions_find(turned, true, 8, NULL, &pieces));
        assert_int_equal(mc_regions_count(pieces), 1);
        mc_regions_destroy(pieces);
        mc_mask_destroy(turned);
    }
    twin_free(&t);
}

static void the_longest_mask_turns_upright_but_is_too_large_aslant(void **state)
{
    mc_mask *line, *turned;
    assert_ok(mc_mask_create(MC_MAX_SIDE, 1, NULL, &line));
    mc_mask_invert(line);
    assert_ok(mc_mask_rotate(line, MC_FIXED(90), NULL, &turned));
    assert_rect_equal(mc_mask_bounds(turned), ((mc_rect){0, 0, 1, MC_MAX_SIDE}));
    mc_mask_destroy(turned);
    assert_int_equal(mc_mask_rotate(line, MC_FIXED(45), NULL, &turned), MC_ERROR_LIMIT);
    assert_null(turned);
    mc_mask_destroy(line);
}

static void a_convolution_maps_every_overlap(void **state)
{
    uint64_t seed = 44;
    for (int32_t round = 0; round < 80; round++) {
        twin t = twin_random(&seed), other = twin_sized(&seed, 1 + round % 9, 1 + round * 9 % 130);
        twin wanted = twin_blank(&seed, t.w + other.w - 1, t.h + other.h - 1);
        each_pixel (&wanted, x, y)
            wanted.pixels[y * wanted.w + x] = mc_mask_overlaps(
                t.mask, other.mask, (int32_t)x - other.w + 1, (int32_t)y - other.h + 1);
        mc_mask *result;
        assert_ok(mc_mask_convolve(t.mask, other.mask, NULL, &result));
        assert_matches(result, &wanted);
        mc_mask_destroy(result);
        twin_free(&t);
        twin_free(&other);
        twin_free(&wanted);
    }
}

static void copies_and_decoded_masks_are_equal_until_a_pixel_changes(void **state)
{
    uint64_t seed = 45;
    for (int32_t round = 0; round < 200; round++) {
        twin t = twin_random(&seed), taller = twin_blank(&seed, t.w, t.h + 1);
        size_t size;
        assert_int_equal(mc_mask_encode(t.mask, NULL, 0, &size), MC_ERROR_CAPACITY);
        uint8_t *bytes = malloc(size);
        assert_int_equal(mc_mask_encode(t.mask, bytes + 1, size - 1, NULL), MC_ERROR_CAPACITY);
        assert_ok(mc_mask_encode(t.mask, bytes, size, &size));
        mc_mask *copy;
        assert_ok(round % 2 ? mc_mask_decode(bytes, size, NULL, &copy)
                            : mc_mask_copy(t.mask, NULL, &copy));
        assert_matches(copy, &t);
        assert_true(mc_mask_equals(copy, t.mask) && mc_mask_hash(copy) == mc_mask_hash(t.mask));

        int32_t x = random_between(&seed, 0, t.w - 1), y = random_between(&seed, 0, t.h - 1);
        mc_mask_set(copy, x, y, !model_get(&t, x, y));
        mc_mask_draw(taller.mask, t.mask, 0, 0, NULL);
        assert_false(mc_mask_equals(copy, t.mask) || mc_mask_hash(copy) == mc_mask_hash(t.mask));
        assert_false(mc_mask_equals(taller.mask, t.mask) ||
                     mc_mask_hash(taller.mask) == mc_mask_hash(t.mask));
        assert_int_equal(mc_mask_assign(copy, taller.mask), MC_ERROR_ARGUMENT);
        mc_mask_destroy(copy);
        free(bytes);
        twin_free(&t);
        twin_free(&taller);
    }
}

/* Makes the last four bytes the CRC-32 of the rest. */
static void seal(uint8_t *bytes, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < (size - 4) * 8; i++)
        crc = crc >> 1 ^ ((crc ^ bytes[i / 8] >> i % 8) & 1 ? 0xedb88320U : 0);
    for (size_t i = 0; i < 4; i++)
        bytes[size - 4 + i] = (uint8_t)(~crc >> 8 * i);
}

/* Save games and replays depend on both. */
static void the_byte_form_and_the_hash_never_change(void **state)
{
    uint8_t wanted[] = {'M', 'C', 'M', 'K',  1, 0, 0,    0, 200, 0, 0, 0, 10, 0, 0, 0, /* header */
                        0,   1,   3,   0x80, 1, 0, 0xc6, 1, /* 1 empty, rows 7 and 8, 198 more */
                        0,   0,   0,   0};
    uint8_t bytes[sizeof wanted];
    mc_mask *mask;
    assert_ok(mc_mask_create(200, 10, NULL, &mask));
    mc_mask_fill_rect(mask, (mc_rect){1, 7, 199, 2}, NULL);
    seal(wanted, sizeof wanted);
    assert_ok(mc_mask_encode(mask, bytes, sizeof bytes, NULL));
    assert_memory_equal(bytes, wanted, sizeof wanted);
    assert_int_equal(mc_mask_hash(mask), 0xf04091dd8f6fcf86U);
    mc_mask_destroy(mask);
}

static void damaged_bytes_are_refused(void **state)
{
    twin t = twin_from_art("#..###", "##.###", ".#.###");
    uint8_t good[64];
    size_t size;
    mc_mask *mask;
    assert_ok(mc_mask_encode(t.mask, good, sizeof good, &size));
    for (size_t i = 0; i < size * 8; i++) {
        uint8_t *bytes = memcpy(malloc(size), good, size);
        assert_int_equal(mc_mask_decode(bytes, i / 8, NULL, &mask), MC_ERROR_FORMAT);
        bytes[i / 8] ^= 1 << i % 8;
        assert_int_equal(mc_mask_decode(bytes, size, NULL, &mask), MC_ERROR_FORMAT);
        assert_null(mask);

        /* With a checksum to match, they are refused or make a sound mask. */
        seal(bytes, size);
        mc_status status = mc_mask_decode(bytes, size, NULL, &mask);
        if (i > 32 && i < 64)
            assert_int_equal(status, MC_ERROR_VERSION);
        if (status == MC_OK) {
            uint64_t seed = 0;
            twin seen = twin_blank(&seed, mc_mask_width(mask), mc_mask_height(mask));
            mc_mask_read_bytes(mask, (mc_rect){0, 0, seen.w, seen.h}, seen.pixels, seen.w, 1, 0);
            assert_matches(mask, &seen);
            twin_free(&seen);
        }
        mc_mask_destroy(mask);
        free(bytes);
    }
    seal(good, size + 1);
    assert_int_equal(mc_mask_decode(good, size + 1, NULL, &mask), MC_ERROR_FORMAT);
    twin_free(&t);
}

/* Runs every call that allocates, up to the first that fails. */
static mc_status use_memory(const twin *t, const mc_allocator *allocator)
{
    mc_mask *made[10] = {0};
    mc_regions *regions = NULL;
    mc_outlines *outlines = NULL;
    uint8_t bytes[4096];
    size_t size;
    assert_ok(mc_mask_encode(t->mask, bytes, sizeof bytes, &size));
    mc_status status = mc_mask_copy(t->mask, allocator, made);
    if (status == MC_OK) {
        status = mc_mask_flood_fill(made[0], 0, 0, !t->pixels[0], 8, NULL, NULL);
        if (status != MC_OK)
            assert_matches(made[0], t);
    }
    status = status ? status : mc_mask_from_bytes(t->pixels, t->w, t->h, t->w, allocator, made + 1);
    status = status ? status : mc_mask_from_rgba(bytes, 2, 2, 8, 128, allocator, made + 2);
    status = status ? status : mc_mask_decode(bytes, size, allocator, made + 3);
    status = status ? status : mc_mask_crop(t->mask, (mc_rect){1, 1, 9, 9}, allocator, made + 4);
    status = status ? status : mc_mask_scale(t->mask, 9, 9, allocator, made + 5);
    status = status ? status : mc_mask_convolve(t->mask, made[5], allocator, made + 6);
    status = status ? status : mc_mask_overlap_mask(t->mask, t->mask, 1, 1, allocator, made + 7);
    status = status ? status : mc_regions_find(t->mask, true, 8, allocator, &regions);
    status = status ? status : mc_regions_crop(regions, 0, allocator, made + 8);
    status = status ? status : mc_mask_rotate(t->mask, MC_FIXED(30), allocator, made + 9);
    status = status ? status : mc_outlines_trace(t->mask, 8, MC_ONE, allocator, &outlines);
    for (int32_t i = 0; i < COUNT(made); i++)
        mc_mask_destroy(made[i]);
    mc_regions_destroy(regions);
    mc_outlines_destroy(outlines);
    return status;
}

static void a_failed_allocation_leaks_nothing_and_changes_nothing(void **state)
{
    uint64_t seed = 46;
    twin t = twin_blank(&seed, 100, 100);
    for (int32_t i = 0; i < 300; i++)
        t.pixels[random_between(&seed, 300, 9999)] = 1;
    twin_load(&t);
    for (int32_t failing = 0;; failing++) {
        ledger book = {.failing_call = failing + 1};
        mc_status status = use_memory(&t, LEDGER_ALLOCATOR(&book));
        assert_int_equal(book.blocks, 0);
        assert_int_equal(status, ledger_has_failed(&book) ? MC_ERROR_MEMORY : MC_OK);
        if (status == MC_OK) {
            assert_true(failing > 30);
            break;
        }
    }
    twin_free(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_past_the_limits_are_refused),
        cmocka_unit_test(a_large_mask_takes_little_more_than_a_bit_a_pixel),
        cmocka_unit_test(buffers_load_with_any_stride),
        cmocka_unit_test(parts_are_written_read_and_cropped_anywhere),
        cmocka_unit_test(scaling_takes_the_pixel_under_each_centre),
        cmocka_unit_test(a_quarter_turn_is_anticlockwise),
        cmocka_unit_test(a_rotation_takes_the_pixel_under_each_centre),
        cmocka_unit_test(a_thin_girder_stays_in_one_piece_at_every_angle),
        cmocka_unit_test(the_longest_mask_turns_upright_but_is_too_large_aslant),
        cmocka_unit_test(a_convolution_maps_every_overlap),
        cmocka_unit_test(copies_and_decoded_masks_are_equal_until_a_pixel_changes),
        cmocka_unit_test(the_byte_form_and_the_hash_never_change),
        cmocka_unit_test(damaged_bytes_are_refused),
        cmocka_unit_test(a_failed_allocation_leaks_nothing_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
