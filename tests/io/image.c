/* Sound files: every form of PNG gives the pixels that libpng gives. */
#include "support/check.h"

#include <maskcast/io.h>
#include <maskcast/query.h>

#include <glob.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The sides of random images. A large one is decoded in several strips. */
enum {
    SMALL = 40,
    LARGE = 360
};

static char scratch[] = "image-test-XXXXXX";

static void ignore_warning(png_structp png, png_const_charp message)
{
}

static void assert_same_as_libpng(const char *path, const mc_pixels *pixels)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    assert_int_equal(png_get_image_width(png, info), pixels->width);
    assert_int_equal(png_get_image_height(png, info), pixels->height);

    uint8_t *row = calloc(pixels->width, 4);
    for (int32_t y = 0; y < pixels->height; y++) {
        mc_pixels_read_rgba(pixels, 0, y, pixels->width, row);
        if (memcmp(row, png_get_rows(png, info)[y], 4 * (size_t)pixels->width) != 0)
            fail_msg("%s differs in row %d", path, y);
    }
    free(row);
    png_destroy_read_struct(&png, &info, NULL);
    assert_int_equal(fclose(file), 0);
}

static void assert_loads_like_libpng(const char *path)
{
    mc_image *image;
    mc_error error;
    if (mc_image_load(path, NULL, &image, &error) != MC_OK)
        fail_msg("%s", error.message);
    assert_same_as_libpng(path, mc_image_pixels(image));
    mc_image_destroy(image);
}

static void write_random_png(uint64_t *seed, int type, int depth, int interlace, bool transparent,
                             int32_t side)
{
    static uint8_t noise[LARGE][LARGE * 8];
    uint8_t alphas[256];
    uint8_t *rows[LARGE];
    png_color palette[256];
    for (int y = 0; y < side; y++) {
        rows[y] = noise[y];
        for (int x = 0; x < side * 8; x++)
            noise[y][x] = random_next(seed) % 3 ? 0 : (uint8_t)random_next(seed);
    }
    for (int i = 0; i < 256; i++) {
        palette[i] = (png_color){random_next(seed), random_next(seed), random_next(seed)};
        alphas[i] = random_next(seed);
    }
    FILE *file = fopen(scratch, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, random_between(seed, side - SMALL + 1, side),
                 random_between(seed, side - SMALL + 1, side), depth, type, interlace, 0, 0);
    png_set_filter(png, 0, PNG_ALL_FILTERS);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, 1 << depth);
    if (transparent && type == PNG_COLOR_TYPE_PALETTE)
        png_set_tRNS(png, info, alphas, random_between(seed, 1, 1 << depth), NULL);
    else if (transparent && !(type & PNG_COLOR_MASK_ALPHA))
        png_set_tRNS(png, info, NULL, 0, &(png_color_16){.gray = random_next(seed) % 2});
    png_set_rows(png, info, rows);
    png_write_png(png, info, 0, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

static void every_colour_type_and_depth_matches_libpng(void **state)
{
    static const int forms[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    uint64_t seed = 1;
    for (int form = 0; form < COUNT(forms); form++) {
        for (int round = 0; round < 24; round++) {
            write_random_png(&seed, forms[form][0], forms[form][1], round & 1, round & 2,
                             round < 3 ? LARGE : SMALL);
            assert_loads_like_libpng(scratch);
        }
    }
}

static void saved_pixels_read_back_in_libpng(void **state)
{
    uint64_t seed = 2;
    static uint8_t bytes[200 * 700];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = random_next(&seed);
    for (int form = 0; form <= 4; form++) {
        mc_pixels pixels = {.bytes = bytes,
                            .stride = 700,
                            .width = 175,
                            .height = 200,
                            .channels = form ? form : 1,
                            .palette = form ? NULL : bytes};
        assert_ok(mc_pixels_save(&pixels, scratch, NULL));
        assert_same_as_libpng(scratch, &pixels);
        assert_loads_like_libpng(scratch);
        pixels.bytes += sizeof bytes - 700;
        pixels.stride = -700;
        assert_ok(mc_pixels_save(&pixels, scratch, NULL));
        assert_same_as_libpng(scratch, &pixels);
        for (pixels.stride = -174; pixels.stride <= 174; pixels.stride += 174)
            assert_int_equal(mc_pixels_save(&pixels, scratch, NULL), MC_ERROR_ARGUMENT);
    }
}

static void a_saved_mask_loads_as_itself(void **state)
{
    uint64_t seed = 3;
    for (int32_t width = 3; width < 140; width += 5) {
        mc_mask *mask, *loaded;
        assert_ok(mc_mask_create(width, 143 - width, NULL, &mask));
        for (int i = 0; i < 200; i++)
            mc_mask_set(mask, random_between(&seed, 0, width),
                        random_between(&seed, 0, 143 - width), true);
        assert_ok(mc_mask_save(mask, scratch, NULL));
        assert_loads_like_libpng(scratch);
        assert_ok(mc_mask_load(scratch, NULL, NULL, &loaded, NULL));
        assert_true(mc_mask_equals(mask, loaded));
        mc_mask_destroy(loaded);
        mc_mask_destroy(mask);
    }
}

static const char *in_data(const char *folder, const char *name)
{
    static char path[4096];
    const char *data = getenv("MASKCAST_DATA");
    if (!data)
        skip();
    assert_in_range(snprintf(path, sizeof path, "%s/%s/%s", data, folder, name), 1,
                    sizeof path - 1);
    return path;
}

static void pngsuite_loads_and_its_broken_files_do_not(void **state)
{
    glob_t found;
    assert_int_equal(glob(in_data("pngsuite", "*.png"), 0, NULL, &found), 0);
    int broken = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        mc_image *image;
        if (strrchr(path, '/')[1] == 'x') {
            assert_int_equal(mc_image_load(path, NULL, &image, NULL), MC_ERROR_FORMAT);
            broken++;
        } else {
            assert_loads_like_libpng(path);
        }
    }
    assert_int_equal(broken, 14);
    assert_int_equal(found.gl_pathc - broken, 161);
    globfree(&found);
}

static void real_terrain_has_the_listed_solid_count(void **state)
{
    FILE *list = fopen(in_data("terrain", "SOURCES.tsv"), "r");
    assert_non_null(list);
    char line[1024];
    int count = 0;
    assert_non_null(fgets(line, sizeof line, list));
    for (; fgets(line, sizeof line, list); count++) {
        char *rest = strchr(line, '\t');
        *rest++ = '\0';
        mc_mask *mask;
        assert_ok(mc_mask_load(in_data("terrain", line), NULL, NULL, &mask, NULL));
        assert_int_equal(mc_mask_width(mask), strtol(rest, &rest, 10));
        assert_int_equal(mc_mask_height(mask), strtol(rest, &rest, 10));
        assert_int_equal(mc_mask_count(mask), strtol(rest, &rest, 10));
        mc_mask_destroy(mask);
    }
    assert_true(count > 0);
    assert_int_equal(fclose(list), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_type_and_depth_matches_libpng),
        cmocka_unit_test(saved_pixels_read_back_in_libpng),
        cmocka_unit_test(a_saved_mask_loads_as_itself),
        cmocka_unit_test(pngsuite_loads_and_its_broken_files_do_not),
        cmocka_unit_test(real_terrain_has_the_listed_solid_count),
    };
    if (close(mkstemp(scratch)) != 0)
        return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return remove(scratch) != 0 || failures != 0;
}
