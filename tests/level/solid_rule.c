#include "level/fixture.h"

static int64_t solid_pixels(const mc_level *level)
{
    return mc_mask_count(mc_world_layer(mc_level_world(level), MC_SOLID));
}

/* A 100x100 picture: a background, with a band along the bottom and a second band on that. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are in reading order
typedef struct rule_case {
    uint32_t background, first;
    int32_t first_rows;
    uint32_t second;
    int32_t second_pixels;
    const char *settings, *rule;
    int32_t solid;
    const char *warning;
} rule_case;

static const rule_case rule_cases[] = {
    {WHITE, BLACK, 20, 0, 0, "", "dark", 2000, NULL},
    {CLEAR, BLACK, 20, WHITE, 100, "", "opaque", 2100, NULL},
    {0xffffff00, 0x00000080, 20, 0, 0, "", "opaque", 2000, NULL},
    {WHITE, 0xc8c8c8ff, 20, 0, 0, "", "c8c8c8", 2000, NULL},
    {MAGENTA, WHITE, 20, 0, 0, "", "ffffff", 2000, NULL},
    {MAGENTA, BLACK, 20, WHITE, 100, "", "dark except ff00ff", 2000, NULL},
    {WHITE, BLACK, 20, 0x7f7f7fff, 500, "", "dark", 2500, NULL},
    {WHITE, BLACK, 20, 0x808080ff, 501, "", "dark", 2000, "not-two-colour"},
    {WHITE, BLACK, 20, 0x1f1f1fff, 900, "", "dark", 2900, NULL},
    {WHITE, BLACK, 20, 0xe0e0e0ff, 900, "", "dark", 2000, NULL},
    {CLEAR, WHITE, 99, 0, 0, "", "opaque", 9900, "white-on-transparent"},
    {CLEAR, WHITE, 9, BLACK, 10, "", "opaque", 910, NULL},
    {WHITE, BLACK, 20, CLEAR, 99, "", "opaque", 9901, "stray-transparency"},
    {WHITE, BLACK, 20, CLEAR, 100, "", "opaque", 9900, NULL},
    {BLACK, WHITE, 24, 0, 0, "", "dark", 7600, "maybe-inverted"},
    {BLACK, WHITE, 25, 0, 0, "", "dark", 7500, NULL},
    {WHITE, BLACK, 90, 0, 0, "", "dark", 9000, NULL},
    {WHITE, WHITE, 0, 0, 0, "", "dark", 0, "nothing-solid"},
    {BLACK, WHITE, 20, 0, 0, "[image]\nsolid = light", "light", 2000, NULL},
    {BLACK, WHITE, 20, 0, 0, "[image]\nsolid = dark", "dark", 8000, NULL},
    {WHITE, MAGENTA, 20, 0, 0, "[image]\nsolid = dark", "dark", 2000, NULL},
    {WHITE, CLEAR, 20, 0, 0, "[image]\nsolid = transparent", "transparent", 2000, NULL},
    {CLEAR, WHITE, 20, 0, 0, "[image]\nsolid = opaque", "opaque", 2000, NULL},
    {WHITE, 0x3c78b4ff, 64, 0x3c78b400, 50, "[image]\nsolid = #3C78B4", "3c78b4", 6400, NULL},
    {WHITE, BLACK, 20, 0, 0, "[image]\nsolid = 123456", "123456", 0, "nothing-solid"},
    {0x87ceebff, WHITE, 20, CLEAR, 50, "[image]\nempty = 87ceeb", "opaque except 87ceeb", 2000,
     NULL},
    {WHITE, 0xc8c8c8ff, 20, 0xff0000ff, 900, "[colours]\nhazard = ff0000", "c8c8c8", 2000, NULL},
    {WHITE, 0xc8c8c8ff, 20, 0, 0, "[colours]\nsteel = c8c8c8", "dark", 2000, NULL},
    {WHITE, BLACK, 20, 0xfe0101ff, 9, "[colours]\nhazard = ff0000", "dark", 2009,
     "near-miss-colour"},
    {WHITE, BLACK, 20, 0xfe0101ff, 9, "[colours]\nhazard = ff0000\n[image]\nsolid = fe0101",
     "fe0101", 9, NULL},
    {BLACK, WHITE, 24, 0, 0, "[verify]\nignore = Maybe-Inverted", "dark", 7600, NULL},
};

static void each_rule_picks_its_pixels_and_warns_only_past_its_threshold(void **state)
{
    for (int32_t i = 0; i < COUNT(rule_cases); i++) {
        const rule_case *scene = &rule_cases[i];
        picture image = picture_create(100, 100, scene->background);
        picture_fill(&image, 0, 100 - scene->first_rows, 100, scene->first_rows, scene->first);
        for (int32_t n = 0; n < scene->second_pixels; n++)
            picture_fill(&image, n % 100, 99 - scene->first_rows - n / 100, 1, 1, scene->second);
        mc_level *level = level_of(&image, scene->settings);
        assert_string_equal(mc_level_solid_rule(level), scene->rule);
        assert_int_equal(solid_pixels(level), scene->solid);
        int32_t others = finding_of(level, "no-floor") != NULL;
        if (mc_level_finding_count(level) - others != (scene->warning != NULL))
            fail_msg("case %d has %d findings", i, mc_level_finding_count(level));
        assert_true(!scene->warning || finding_of(level, scene->warning));
        mc_level_destroy(level);
        free(image.rgba);
    }
}

static void the_advice_for_marks_on_black_finds_the_marks(void **state)
{
    static const struct {
        uint32_t mark, edge;
        const char *advice, *settings;
    } cases[] = {
        {0xff0000ff, 0xff0000ff, "air use --solid ff0000,", "[image]\nsolid = ff0000"},
        {0xff0000ff, 0x800000ff, "air use --empty 000000,", "[image]\nempty = 000000"},
        {0x0000ffff, WHITE, "air use --empty 000000,", "[image]\nempty = 000000"},
        {WHITE, 0xc0c0c0ff, "air use --solid light,", "[image]\nsolid = light"},
    };
    for (int32_t i = 0; i < COUNT(cases); i++) {
        picture image = picture_create(100, 100, BLACK);
        picture_fill(&image, 0, 90, 100, 10, cases[i].mark);
        picture_fill(&image, 0, 0, 1, 90, cases[i].edge);
        mc_level *level = level_of(&image, ""), *advised = level_of(&image, cases[i].settings);
        assert_contains(finding_of(level, "maybe-inverted")->message, cases[i].advice);
        assert_int_equal(solid_pixels(advised), 1090);
        mc_level_destroy(advised);
        mc_level_destroy(level);
        free(image.rgba);
    }
}

static void a_walker_stands_under_a_faint_row_and_the_row_is_named(void **state)
{
    picture image = picture_create(100, 100, CLEAR);
    picture_fill(&image, 0, 80, 100, 20, BLACK);
    picture_fill(&image, 10, 79, 90, 1, 0x0000000d);
    mc_level *level = level_of(&image, "");
    mc_point spawn;
    assert_true(mc_level_spawn(level, &spawn));
    assert_int_equal(spawn.y, 80);
    const mc_finding *faint = finding_of(level, "faint-alpha");
    assert_rect(faint->rect, 10, 79, 90, 1);
    assert_int_equal(faint->count, 90);
    assert_int_equal(faint->severity, MC_SEVERITY_WARNING);
    mc_level_destroy(level);
    free(image.rgba);
}

/* The same greys as a pixel of each size, or through a palette that is upside down. */
static uint8_t *encode_greys(const uint8_t *greys, mc_pixels *pixels)
{
    pixels->stride = (ptrdiff_t)pixels->width * pixels->channels + 3;
    uint8_t *bytes = malloc(pixels->stride * pixels->height);
    memset(bytes, 255, pixels->stride * pixels->height);
    for (int32_t i = 0; i < pixels->width * pixels->height; i++) {
        size_t at =
            i / pixels->width * pixels->stride + (size_t)(i % pixels->width) * pixels->channels;
        memset(bytes + at, pixels->palette ? 255 - greys[i] : greys[i],
               pixels->channels < 3 ? 1 : 3);
    }
    pixels->bytes = bytes;
    return bytes;
}

static void assert_layers_follow_greys(const mc_pixels *pixels, const uint8_t *greys, int32_t scale)
{
    char text[128];
    (void)snprintf(text, sizeof text,
                   "[image]\nscale = %d\n[colours]\nsteel = c0c0c0\n[sensors]\nfog = 404040",
                   scale);
    mc_level *level = level_of(&(picture){.pixels = *pixels}, text);
    static const uint32_t categories[] = {MC_SOLID, MC_STEEL, MC_SENSOR(0)};
    for (int32_t i = 0; i < COUNT(categories); i++) {
        mc_mask *expected;
        assert_ok(mc_mask_create(pixels->width * scale, pixels->height * scale, NULL, &expected));
        for (int32_t n = 0; n < pixels->width * pixels->height; n++) {
            bool in[] = {greys[n] == 0 || greys[n] == 0xc0, greys[n] == 0xc0, greys[n] == 0x40};
            mc_rect tile = {n % pixels->width * scale, n / pixels->width * scale, scale, scale};
            if (in[i])
                mc_mask_fill_rect(expected, tile, NULL);
        }
        const mc_mask *layer = mc_world_layer(mc_level_world(level), categories[i]);
        assert_true(layer ? mc_mask_equals(layer, expected) : mc_mask_count(expected) == 0);
        mc_mask_destroy(expected);
    }
    mc_level_destroy(level);
}

static void a_negative_stride_reads_the_rows_from_the_bottom_up(void **state)
{
    static const uint8_t stored[] = {0, 0, 0xc0, 9, 255, 0x40, 0, 9, 255, 255, 0, 9};
    static const uint8_t greys[] = {255, 255, 0, 255, 0x40, 0, 0, 0, 0xc0};
    mc_pixels pixels = {.bytes = stored + 8, .stride = -4, .width = 3, .height = 3, .channels = 1};
    assert_layers_follow_greys(&pixels, greys, 1);
    assert_layers_follow_greys(&pixels, greys, 2);
}

static void every_pixel_format_and_scale_gives_the_layers_of_a_per_pixel_loop(void **state)
{
    static const uint8_t shades[] = {0, 255, 0x40, 0xc0};
    static uint8_t greys[140 * 140], palette[256 * 4];
    for (int32_t i = 0; i < 256 * 4; i++)
        palette[i] = i % 4 == 3 ? 255 : 255 - i / 4;
    uint64_t seed = 1;
    for (int32_t round = 0; round < 60; round++) {
        int32_t width = random_between(&seed, 1, 140), height = random_between(&seed, 1, 140);
        int32_t calm = random_between(&seed, 0, 40);
        for (int32_t n = 0; n < width * height; n++)
            greys[n] = n >= width && random_between(&seed, 0, calm)
                           ? greys[n - width]
                           : shades[random_between(&seed, 0, 3)];
        mc_pixels pixels = {.width = width, .height = height, .channels = round % 5 % 4 + 1};
        pixels.palette = round % 5 == 4 ? palette : NULL;
        uint8_t *bytes = encode_greys(greys, &pixels), read[8];
        assert_layers_follow_greys(&pixels, greys, random_between(&seed, 1, 3));
        mc_pixels_read_rgba(&pixels, width - 1, 0, 2, read);
        uint8_t last = greys[width - 1], expected[8] = {last, last, last, 255};
        assert_memory_equal(read, expected, sizeof read);
        free(bytes);
    }
}

static mc_status mask_status(mc_pixels pixels, const char *text, const char *message)
{
    mc_settings *settings = settings_of(text);
    mc_mask *mask;
    mc_error error;
    mc_status status = mc_mask_from_pixels(&pixels, settings, NULL, &mask, &error);
    assert_null(mask);
    assert_contains(error.message, message);
    mc_settings_destroy(settings);
    return status;
}

static void bad_pixels_and_oversized_scales_are_refused_unread(void **state)
{
    uint8_t one = 0;
    mc_pixels claim = {.bytes = &one, .stride = 257, .width = 257, .height = 2, .channels = 1};
    assert_int_equal(mask_status(claim, "[image]\nscale = 256", "65536"), MC_ERROR_LIMIT);
    claim.height = 256;
    assert_int_equal(mask_status(claim, "[image]\nscale = 64", "268435456"), MC_ERROR_LIMIT);
    assert_int_equal(mask_status(claim, "[colours]\ngoal = 123456\nitem = 123456", "goal and item"),
                     MC_ERROR_ARGUMENT);
    claim.channels = 2;
    assert_int_equal(mask_status(claim, "", "stride"), MC_ERROR_ARGUMENT);
    claim.channels = 5;
    assert_int_equal(mask_status(claim, "", "channels"), MC_ERROR_ARGUMENT);
}

static void real_maps_have_the_listed_number_of_solid_pixels(void **state)
{
    const char *data = getenv("MASKCAST_DATA");
    if (!data)
        skip();
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/terrain/SOURCES.tsv", data);
    int32_t maps = 0;
    for (const char *line = strchr(text_of(path), '\n'); line && line[1]; maps++) {
        int length = (int)strcspn(++line, "\t");
        char *field;
        long width = strtol(line + length, &field, 10), height = strtol(field, &field, 10);
        (void)snprintf(path, sizeof path, "%s/terrain/%.*s", data, length, line);
        mc_image *image;
        mc_mask *mask;
        assert_ok(mc_image_load(path, NULL, &image, NULL));
        assert_ok(mc_mask_from_pixels(mc_image_pixels(image), NULL, NULL, &mask, NULL));
        assert_int_equal(mc_mask_width(mask), width);
        assert_int_equal(mc_mask_height(mask), height);
        assert_int_equal(mc_mask_count(mask), strtol(field, NULL, 10));
        mc_mask_destroy(mask);
        mc_image_destroy(image);
        line = strchr(line, '\n');
    }
    assert_true(maps > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_picks_its_pixels_and_warns_only_past_its_threshold),
        cmocka_unit_test(the_advice_for_marks_on_black_finds_the_marks),
        cmocka_unit_test(a_walker_stands_under_a_faint_row_and_the_row_is_named),
        cmocka_unit_test(a_negative_stride_reads_the_rows_from_the_bottom_up),
        cmocka_unit_test(every_pixel_format_and_scale_gives_the_layers_of_a_per_pixel_loop),
        cmocka_unit_test(bad_pixels_and_oversized_scales_are_refused_unread),
        cmocka_unit_test(real_maps_have_the_listed_number_of_solid_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
