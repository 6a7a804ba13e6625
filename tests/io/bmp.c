#include "io/bmp_builder.h"
#include "support/check.h"
#include "support/ledger.h"

#include <maskcast/io.h>

static uint8_t file[BMP_MAX_FILE];

static void assert_refused(size_t size, mc_status status, const char *cause)
{
    ledger book = {0};
    mc_image *image;
    mc_error error;
    assert_int_equal(mc_image_decode(file, size, "a.bmp", LEDGER_ALLOCATOR(&book), &image, &error),
                     status);
    if (!strstr(error.message, cause))
        fail_msg("\"%s\" does not say \"%s\"", error.message, cause);
    assert_int_equal(book.blocks, 0);
    assert_in_range(book.total, 0, 10000);
}

static void every_kind_gives_the_same_picture(void **state)
{
    for (int i = 0; i < COUNT(bmp_kinds); i++) {
        mc_image *image;
        assert_ok(mc_image_decode(file, build_bmp(&bmp_kinds[i], file), NULL, NULL, &image, NULL));
        const mc_pixels *pixels = mc_image_pixels(image);
        assert_int_equal(pixels->width, BMP_WIDTH);
        assert_int_equal(pixels->height, BMP_HEIGHT);
        assert_int_equal(pixels->channels == 1, bmp_kinds[i].depth <= 8);
        const char *blue = bmp_kinds[i].clear_blue ? "\0\0\xff\0" : "\0\0\xff\xff";
        for (int32_t n = 0; n < BMP_WIDTH * BMP_HEIGHT; n++) {
            uint8_t rgba[4];
            int32_t x = n % BMP_WIDTH, y = n / BMP_WIDTH;
            mc_pixels_read_rgba(pixels, x, y, 1, rgba);
            if (memcmp(rgba, bmp_is_red(x, y) ? "\xff\0\0\xff" : blue, 4) != 0)
                fail_msg("kind %d is wrong at %d,%d", i, x, y);
        }
        mc_image_destroy(image);
    }
}

static void every_cut_is_noticed(void **state)
{
    for (int i = 0; i < COUNT(bmp_kinds); i++) {
        for (size_t size = build_bmp(&bmp_kinds[i], file); --size > 0;)
            assert_refused(size, MC_ERROR_FORMAT, "a.bmp: damaged BMP: the file is cut off");
    }
}

static void a_header_that_cannot_be_followed_is_refused_with_the_cause(void **state)
{
    static const struct {
        uint32_t at, number;
        mc_status status;
        const char *cause;
    } cases[] = {
        {10, 20, MC_ERROR_FORMAT, "begin inside its header"},
        {10, 54, MC_ERROR_FORMAT, "palette is missing"},
        {10, 0xffffffff, MC_ERROR_FORMAT, "cut off"},
        {14, 16, MC_ERROR_FORMAT, "unknown kind of header"},
        {18, 0, MC_ERROR_FORMAT, "is 0"},
        {18, 65536, MC_ERROR_FORMAT, "cut off"},
        {18, 65537, MC_ERROR_LIMIT, "65536 pixels a side"},
        {22, 0x80000000, MC_ERROR_LIMIT, "65536 pixels a side"},
        {28, 2, MC_ERROR_FORMAT, "bits a pixel"},
        {30, 1, MC_ERROR_FORMAT,
         "run-length or other compression cannot be read; save it as a PNG"},
        {46, 1, MC_ERROR_FORMAT, "index 1 in a palette of 1"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        size_t size = build_bmp(&bmp_kinds[0], file);
        bmp_put(file + cases[i].at, cases[i].number, 4);
        assert_refused(size, cases[i].status, cases[i].cause);
    }
    bmp_kind deep = {40, 32, 3, .masks = {0x3ff00000, 0xffc00, 0x3ff}};
    assert_refused(build_bmp(&deep, file), MC_ERROR_FORMAT, "more than 8");
}

static void a_failed_allocation_at_any_point_leaks_nothing(void **state)
{
    size_t size = build_bmp(&bmp_kinds[0], file);
    for (int32_t call = 1; call <= 4; call++) {
        ledger book = {.failing_call = call};
        mc_image *image;
        mc_status status = mc_image_decode(file, size, NULL, LEDGER_ALLOCATOR(&book), &image, NULL);
        assert_int_equal(status, ledger_has_failed(&book) ? MC_ERROR_MEMORY : MC_OK);
        mc_image_destroy(image);
        assert_int_equal(book.blocks, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_gives_the_same_picture),
        cmocka_unit_test(every_cut_is_noticed),
        cmocka_unit_test(a_header_that_cannot_be_followed_is_refused_with_the_cause),
        cmocka_unit_test(a_failed_allocation_at_any_point_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
