/* Pictures, settings, folders and a failing allocator for the level tests. */
#ifndef TESTS_LEVEL_FIXTURE_H
#define TESTS_LEVEL_FIXTURE_H

#include <maskcast/edit.h>
#include <maskcast/io.h>
#include <maskcast/maskcast.h>
#include <maskcast/query.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"

/* Colours are 0xRRGGBBAA. */
#define BLACK 0x000000ffU
#define WHITE 0xffffffffU
#define CLEAR 0x00000000U
#define MAGENTA 0xff00ffffU

typedef struct picture {
    mc_pixels pixels;
    uint8_t *rgba;
} picture;

picture picture_create(int32_t width, int32_t height, uint32_t colour);
void picture_fill(picture *image, int32_t x, int32_t y, int32_t w, int32_t h, uint32_t colour);

/** From the text of a level file. */
mc_settings *settings_of(const char *text);
mc_level *level_of(const picture *image, const char *text);
/** The level of samples/level.ini, which has one of everything. */
picture sample_picture(void);
mc_level *sample_level(const char *more_settings);

/* These three give text that lasts until the same function is called again. */
const char *value_of(const mc_settings *settings, const char *section, const char *key);
const char *sample_path(const char *name);
const char *text_of(const char *path);

/** The level's first finding with this code, or NULL. */
const mc_finding *finding_of(const mc_level *level, const char *code);
void write_text(const char *path, const char *text);

/** A cmocka set-up and tear-down that run a test in an empty folder. */
int enter_folder(void **state);
int leave_folder(void **state);
#define folder_test(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

/** Runs `attempt` with each allocation failing in turn, until it needs no more. It must report
 *  MC_ERROR_MEMORY and give everything back. */
void assert_survives_any_allocation_failure(mc_status (*attempt)(const mc_allocator *allocator));

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole_text = (text);                                                           \
        if (!strstr(whole_text, (part)))                                                           \
            fail_msg("'%s' is not in '%s'", (part), whole_text);                                   \
    } while (0)

#define assert_rect(rect, left, top, width, height)                                                \
    do {                                                                                           \
        mc_rect seen = (rect);                                                                     \
        assert_int_equal(seen.x, left);                                                            \
        assert_int_equal(seen.y, top);                                                             \
        assert_int_equal(seen.w, width);                                                           \
        assert_int_equal(seen.h, height);                                                          \
    } while (0)

#endif
