/* A damaged file gets a message with its name and the cause, and never wrong pixels. */
#include "png_builder.h"
#include "support/check.h"
#include "support/ledger.h"

#include <maskcast/io.h>

enum {
    GREY = 0,
    RGB = 2,
    INDEXED = 3,
    RGBA = 6
};

static png_file file;

static void assert_refused(mc_status status, const char *cause)
{
    ledger book = {0};
    mc_image *image;
    mc_error error;
    assert_int_equal(
        mc_image_decode(file.bytes, file.size, "a.png", LEDGER_ALLOCATOR(&book), &image, &error),
        status);
    assert_null(image);
    assert_memory_equal(error.message, "a.png: ", 7);
    if (!strstr(error.message, cause))
        fail_msg("\"%s\" does not say \"%s\"", error.message, cause);
    assert_int_equal(book.blocks, 0);
    assert_in_range(book.total, 0, 100000);
}

static void assert_grey_pixels(const char *expected, size_t count)
{
    mc_image *image;
    assert_ok(mc_image_decode(file.bytes, file.size, NULL, NULL, &image, NULL));
    assert_int_equal(mc_image_pixels(image)->channels, 1);
    assert_memory_equal(mc_image_pixels(image)->bytes, expected, count);
    mc_image_destroy(image);
}

static void build_indexed(void)
{
    begin_png(&file, 4, 2, 2, INDEXED);
    add_chunk(&file, "PLTE", "\0\0\0\xff\xff\xff\xff\0\0", 9);
    add_chunk(&file, "tRNS", "\xff\0", 2);
    end_png(&file, "\0\x19\0\x64", 4);
}

static void every_flipped_bit_is_noticed(void **state)
{
    build_indexed();
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.bytes[bit / 8] ^= 1 << bit % 8;
        assert_refused(MC_ERROR_FORMAT, "PNG");
        file.bytes[bit / 8] ^= 1 << bit % 8;
    }
    assert_grey_pixels("\0\1\2\1\1\2\1\0", 8);
}

static void every_cut_is_noticed(void **state)
{
    build_indexed();
    while (--file.size > 0)
        assert_refused(MC_ERROR_FORMAT, "cut off");
    assert_refused(MC_ERROR_FORMAT, "empty");
}

static void another_format_is_named_whatever_the_file_is_called(void **state)
{
    static const struct {
        char start[24];
        const char *words;
    } cases[] = {{"\xff\xd8\xff\xe0", "but a JPEG image; its compression"},
                 {"GIF89a", "but a GIF image; save it as a PNG"},
                 {"RIFF\1\2\0\0WEBP", "WebP"},
                 {"MM\0*", "TIFF"},
                 {"8BPS", "(PSD) file; export the collision layer"},
                 {"\1\2\0\0\xe0\xa5", "Aseprite"},
                 {"P4\n", "Netpbm"},
                 {"version https://git-lfs", "git lfs pull"},
                 {"\x89PNG\n\x1a\n", "copied as text"},
                 {"hello", "not a PNG or BMP file, but of an unknown format"}};
    for (int i = 0; i < COUNT(cases); i++) {
        file.size = 0;
        add_bytes(&file, cases[i].start, sizeof cases[i].start);
        assert_refused(MC_ERROR_FORMAT, cases[i].words);
    }
}

static void sizes_past_the_limits_are_refused_before_memory_is_spent(void **state)
{
    static const struct {
        uint32_t width, height;
        uint8_t depth;
        const char *cause;
    } cases[] = {{65537, 1, 8, "65536 pixels a side"},
                 {1, 0xffffffff, 8, "65536 pixels a side"},
                 {16385, 16384, 8, "268435456 pixels in all"},
                 {16384, 16384, 16, "16-bit"}};
    for (int i = 0; i < COUNT(cases); i++) {
        begin_png(&file, cases[i].width, cases[i].height, cases[i].depth, RGBA);
        end_png(&file, "", 1);
        assert_refused(MC_ERROR_LIMIT, cases[i].cause);
    }
}

static void a_tiny_file_cannot_claim_a_huge_image(void **state)
{
    begin_png(&file, 16384, 16384, 8, RGBA);
    end_png(&file, "", 1);
    assert_refused(MC_ERROR_FORMAT, "too little pixel data");
}

static void a_tiny_image_cannot_inflate_without_end(void **state)
{
    size_t size = 16 << 20;
    uint8_t *zeroes = calloc(size, 1);
    begin_png(&file, 1, 1, 8, GREY);
    end_png(&file, zeroes, size);
    free(zeroes);
    assert_refused(MC_ERROR_FORMAT, "far more pixel data");
}

static void padding_after_the_rows_and_the_file_is_harmless(void **state)
{
    begin_png(&file, 2, 1, 8, GREY);
    end_png(&file, "\0ab\0\0\0", 6);
    add_bytes(&file, "junk", 4);
    assert_grey_pixels("ab", 2);
}

static void pixel_data_may_be_split_anywhere(void **state)
{
    uint8_t packed[64];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, (const Bytef *)"\0ab\0cd", 6), Z_OK);
    begin_png(&file, 2, 2, 8, GREY);
    for (size_t i = 0; i < size; i++) {
        add_chunk(&file, "IDAT", "", 0);
        add_chunk(&file, "IDAT", packed + i, 1);
    }
    add_chunk(&file, "IEND", "", 0);
    assert_grey_pixels("abcd", 4);
}

static void bad_pixel_data_in_a_sound_chunk_is_noticed(void **state)
{
    uint8_t packed[64];
    uLongf size = sizeof packed;
    assert_int_equal(compress2(packed, &size, (const Bytef *)"\0ab", 3, 0), Z_OK);
    for (size_t kept = 1; kept <= size; kept++) {
        if (kept == size)
            packed[size - 5] ^= 1;
        begin_png(&file, 2, 1, 8, GREY);
        add_chunk(&file, "IDAT", packed, kept);
        add_chunk(&file, "IEND", "", 0);
        assert_refused(MC_ERROR_FORMAT, kept == size ? "does not decompress" : "cut off");
    }
    begin_png(&file, 2, 2, 8, GREY);
    end_png(&file, "\0ab", 3);
    assert_refused(MC_ERROR_FORMAT, "too little pixel data");
    begin_png(&file, 2, 1, 8, GREY);
    end_png(&file, "\5ab", 3);
    assert_refused(MC_ERROR_FORMAT, "filter");
}

static void an_index_past_the_palette_is_refused(void **state)
{
    for (uint8_t depth = 1; depth <= 8; depth *= 2) {
        begin_png(&file, 1, 1, depth, INDEXED);
        add_chunk(&file, "PLTE", "abc", 3);
        end_png(&file, (uint8_t[]){0, 1 << (8 - depth)}, 2);
        assert_refused(MC_ERROR_FORMAT, "index 1 in a palette of 1");
    }
}

static void chunks_that_make_no_sense_are_refused(void **state)
{
    begin_png(&file, 1, 1, 8, INDEXED);
    end_png(&file, "\0", 2);
    assert_refused(MC_ERROR_FORMAT, "palette is missing");
    begin_png(&file, 1, 1, 8, RGB);
    add_chunk(&file, "tRNS", "ab", 2);
    end_png(&file, "\0abc", 4);
    assert_refused(MC_ERROR_FORMAT, "transparent colour");
    begin_png(&file, 1, 1, 8, GREY);
    add_chunk(&file, "ABCD", "", 0);
    end_png(&file, "\0a", 2);
    assert_refused(MC_ERROR_FORMAT, "critical chunk");
    begin_png(&file, 1, 1, 4, RGB);
    end_png(&file, "\0ab", 3);
    assert_refused(MC_ERROR_FORMAT, "bit depth");
    begin_png(&file, 0, 1, 8, GREY);
    end_png(&file, "", 1);
    assert_refused(MC_ERROR_FORMAT, "is 0");
}

static void a_failed_allocation_at_any_point_leaks_nothing(void **state)
{
    static const uint8_t rows[300 * 601];
    for (uint8_t depth = 8; depth <= 16; depth += 8) {
        begin_png(&file, 300, 300, depth, GREY);
        end_png(&file, rows, sizeof rows);
        mc_status status = MC_ERROR_MEMORY;
        int32_t call = 0;
        while (status == MC_ERROR_MEMORY) {
            ledger book = {.failing_call = ++call};
            mc_image *image;
            status = mc_image_decode(file.bytes, file.size, "a.png", LEDGER_ALLOCATOR(&book),
                                     &image, NULL);
            mc_image_destroy(image);
            assert_int_equal(book.blocks, 0);
        }
        assert_ok(status);
        assert_true(call > 4);
    }
}

static void a_one_bit_image_costs_little_more_than_a_byte_a_pixel(void **state)
{
    static const uint8_t rows[2048 * 257];
    begin_png(&file, 2048, 2048, 1, INDEXED);
    add_chunk(&file, "PLTE", "abcdef", 6);
    add_chunk(&file, "tRNS", "", 1);
    end_png(&file, rows, sizeof rows);
    ledger book = {0};
    mc_image *image;
    assert_ok(mc_image_decode(file.bytes, file.size, NULL, LEDGER_ALLOCATOR(&book), &image, NULL));
    mc_image_destroy(image);
    assert_in_range(book.total, 2048 * 2048, 2048 * 2048 * 13 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flipped_bit_is_noticed),
        cmocka_unit_test(every_cut_is_noticed),
        cmocka_unit_test(another_format_is_named_whatever_the_file_is_called),
        cmocka_unit_test(sizes_past_the_limits_are_refused_before_memory_is_spent),
        cmocka_unit_test(a_tiny_file_cannot_claim_a_huge_image),
        cmocka_unit_test(a_tiny_image_cannot_inflate_without_end),
        cmocka_unit_test(padding_after_the_rows_and_the_file_is_harmless),
        cmocka_unit_test(pixel_data_may_be_split_anywhere),
        cmocka_unit_test(bad_pixel_data_in_a_sound_chunk_is_noticed),
        cmocka_unit_test(an_index_past_the_palette_is_refused),
        cmocka_unit_test(chunks_that_make_no_sense_are_refused),
        cmocka_unit_test(a_failed_allocation_at_any_point_leaks_nothing),
        cmocka_unit_test(a_one_bit_image_costs_little_more_than_a_byte_a_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
