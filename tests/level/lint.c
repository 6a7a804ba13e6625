#include "level/fixture.h"

#include <math.h>

#include "verify/lint/lint.h"

typedef struct linted {
    int32_t count;
    mc_finding first, last;
    mc_rect last_place;
    char message[1024];
} linted;

/* Uses up the picture, and keeps the findings with `code`, or all for NULL. */
static linted lint(picture image, const char *settings, const char *code)
{
    mc_level *level = level_of(&image, settings);
    mc__findings findings = {0};
    linted result = {0};
    assert_ok(mc__lint(level, &findings));
    for (int32_t i = 0; i < findings.count; i++) {
        if (code && strcmp(findings.items[i].code, code) != 0)
            continue;
        result.last = findings.items[i];
        result.first = result.count++ ? result.first : result.last;
        result.last_place = result.last.places[result.last.place_count - 1];
        (void)snprintf(result.message, sizeof result.message, "%s", result.last.message);
    }
    mc__findings_clear(&findings, level);
    mc_level_destroy(level);
    free(image.rgba);
    return result;
}

static picture ground(void)
{
    picture image = picture_create(300, 260, WHITE);
    picture_fill(&image, 0, 140, 300, 120, BLACK);
    return image;
}

static picture ground_with(int32_t x, int32_t y, int32_t w, int32_t h, uint32_t colour)
{
    picture image = ground();
    picture_fill(&image, x, y, w, h, colour);
    return image;
}

static void specks_and_pinholes_have_at_most_four_pixels(void **state)
{
    linted found = lint(ground_with(63, 63, 2, 2, BLACK), "", NULL);
    assert_int_equal(found.count, 1);
    assert_string_equal(found.first.code, "speck");
    assert_rect(found.first.rect, 63, 63, 2, 2);
    found = lint(ground_with(70, 190, 1, 4, WHITE), "", NULL);
    assert_int_equal(found.count, 1);
    assert_contains(found.message, "a pinhole of 1x4 at 70,190");
    assert_int_equal(lint(ground_with(63, 63, 5, 1, BLACK), "", NULL).count, 0);
    assert_int_equal(lint(ground_with(70, 190, 1, 5, WHITE), "", NULL).count, 0);
    assert_int_equal(lint(ground_with(70, 259, 1, 1, WHITE), "", NULL).count, 0);
    assert_int_equal(lint(ground_with(9, 9, 1, 1, BLACK), "[verify]\nignore = speck", NULL).count,
                     0);
}

static int32_t places_of(linted found)
{
    return found.count == 1 ? found.first.count : found.count;
}

static void noise_has_as_many_flaws_as_its_regions_show(void **state)
{
    static const char *const codes[] = {"pinhole", "speck"};
    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = round;
        int32_t kind = (int32_t)(round % 2), expected = 0, share = random_between(&seed, 2, 98);
        picture image = picture_create(90, 130, WHITE);
        for (int32_t n = 0; n < 90 * 130; n++) {
            if (random_between(&seed, 0, 99) < share)
                picture_fill(&image, n % 90, n / 90, 1, 1, BLACK);
        }
        mc_mask *mask;
        mc_regions *regions;
        assert_ok(mc_mask_from_pixels(&image.pixels, NULL, NULL, &mask, NULL));
        assert_ok(mc_regions_find(mask, kind == 1, kind == 1 ? 8 : 4, NULL, &regions));
        for (int32_t i = 0; i < mc_regions_count(regions); i++) {
            mc_rect box = mc_regions_bounds(regions, i);
            bool enclosed = box.x > 0 && box.y > 0 && box.x + box.w < 90 && box.y + box.h < 130;
            expected += mc_regions_area(regions, i) <= 4 && (kind == 1 || enclosed);
        }
        assert_int_equal(places_of(lint(image, "", codes[kind])), expected);
        mc_regions_destroy(regions);
        mc_mask_destroy(mask);
    }
}

/* A staircase of squares, from the top of the picture down to the right, or to the left. */
static picture stairs(int32_t side, int32_t count, bool mirrored)
{
    picture image = picture_create(1000, 960, WHITE);
    for (int32_t n = 0; n < count; n++)
        picture_fill(&image, mirrored ? 1000 - (n + 1) * side : n * side, n * side, side, side,
                     BLACK);
    return image;
}

static int32_t joins_in(picture image, const char *actor)
{
    char settings[96];
    (void)snprintf(settings, sizeof settings, "[image]\nsolid = dark\n[actor]\n%s", actor);
    return places_of(lint(image, settings, "diagonal-join"));
}

static void
a_hairline_that_parts_two_rooms_has_joins_wherever_the_actor_fits_beside_it(void **state)
{
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        /* The actor is 24 tall, and has no room above the first or under the last. */
        assert_int_equal(joins_in(stairs(1, 960, mirrored), ""), 960 - 2 * 24 + 1);
        assert_int_equal(joins_in(stairs(1, 960, mirrored), "[verify]\nignore = diagonal-join"), 0);
    }
}

static void the_corners_of_tiles_mislead_only_beside_a_tiny_actor(void **state)
{
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        assert_int_equal(joins_in(stairs(16, 60, mirrored), ""), 0);
        assert_int_equal(joins_in(stairs(2, 480, mirrored), ""), 0);
        assert_int_equal(joins_in(stairs(16, 60, mirrored), "width = 2\nheight = 2"), 59);
    }
}

static void the_tips_of_sloping_tiles_are_no_hairlines(void **state)
{
    for (int32_t run = 1; run <= 4; run++) {
        picture image = picture_create(960, 960, WHITE);
        for (int32_t x = 0; x < 960; x++)
            picture_fill(&image, x, 100 + x / run, 1, 16 - x / run % 16, BLACK);
        assert_int_equal(joins_in(image, ""), 0);
    }
}

static void a_join_with_a_short_way_round_or_no_room_beyond_is_no_flaw(void **state)
{
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        assert_int_equal(joins_in(stairs(1, 100, mirrored), ""), 0);
        picture doorway = stairs(1, 960, mirrored);
        picture_fill(&doorway, 0, 400, 1000, 60, WHITE);
        int32_t far_from_it = joins_in(doorway, "");
        assert_in_range(far_from_it, 500, 700);
    }
    picture hollow = stairs(1, 960, false);
    for (int32_t y = 12; y < 960; y++)
        picture_fill(&hollow, 0, y, y - 11, 1, BLACK);
    assert_int_equal(joins_in(hollow, ""), 0);
}

/* In so small a picture every way round is short, so a join counts where it parts two regions. */
static void in_noise_a_tiny_actor_is_misled_by_the_joins_between_regions(void **state)
{
    int32_t total = 0;
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        picture image = picture_create(6, 5, WHITE);
        for (int32_t n = 0; n < 6 * 5; n++) {
            if (random_between(&seed, 0, 2) == 0)
                picture_fill(&image, n % 6, n / 6, 1, 1, BLACK);
        }
        mc_mask *mask;
        mc_regions *air;
        assert_ok(mc_mask_from_pixels(&image.pixels, NULL, NULL, &mask, NULL));
        assert_ok(mc_regions_find(mask, false, 4, NULL, &air));
        int32_t expected = 0;
        for (int32_t n = 0; n < 2 * 5 * 4; n++) {
            int32_t x = n / 2 % 5, y = n / 2 / 5;
            int32_t upper = mc_regions_at(air, x + n % 2, y);
            int32_t lower = mc_regions_at(air, x + 1 - n % 2, y + 1);
            expected += upper >= 0 && lower >= 0 && upper != lower;
        }
        assert_int_equal(joins_in(image, "width = 1\nheight = 1"), expected);
        total += expected;
        mc_regions_destroy(air);
        mc_mask_destroy(mask);
    }
    assert_true(total > 200);
}

static void repeats_are_one_finding_with_its_first_places_in_reading_order(void **state)
{
    picture image = ground();
    for (int32_t n = 0; n < 500; n++)
        picture_fill(&image, 5 + n % 100 * 2, 10 + n / 100 * 2, 1, 1, BLACK);
    linted found = lint(image, "", NULL);
    assert_int_equal(found.count, 1);
    assert_int_equal(found.first.count, 500);
    assert_rect(found.first.rect, 5, 10, 1, 1);
    assert_rect(found.last_place, 5 + 55 * 2, 14, 1, 1);
    assert_contains(found.message, "500 specks, at 5,10 7,10 9,10 11,10 and elsewhere");
}

static void a_passage_is_tight_only_when_one_or_two_pixels_short(void **state)
{
    for (int32_t lack = -1; lack <= 4; lack++) {
        bool tight = lack == 1 || lack == 2;
        linted low = lint(ground_with(120, 0, 30, 116 + lack, BLACK), "", NULL);
        linted narrow = lint(ground_with(60, 140, 12 - lack, 120, WHITE), "", NULL);
        linted by_wall = lint(ground_with(0, 140, 12 - lack, 120, WHITE), "", NULL);
        linted by_far_wall = lint(ground_with(288 + lack, 140, 12, 120, WHITE), "", NULL);
        assert_int_equal(low.count, tight);
        assert_int_equal(narrow.count, tight);
        assert_int_equal(by_wall.count, tight);
        assert_int_equal(by_far_wall.count, tight);
        if (!tight)
            continue;
        assert_string_equal(low.first.code, "tight-gap");
        assert_rect(low.first.rect, 120, 116 + lack, 30, 24 - lack);
        assert_rect(narrow.first.rect, 60, 140, 12 - lack, 120);
    }
    assert_int_equal(lint(ground_with(120, 0, 1, 117, BLACK), "", NULL).count, 1);
    assert_int_equal(
        lint(ground_with(120, 0, 1, 117, BLACK), "[actor]\nstyle = topdown", NULL).count, 1);
    assert_int_equal(
        lint(ground_with(120, 0, 1, 117, BLACK), "[actor]\nstyle = classic", NULL).count, 0);
    assert_int_equal(lint(ground_with(0, 140, 11, 120, WHITE), "[level]\nsides = open", NULL).count,
                     0);
}

static void a_pinch_between_two_corners_is_one_gap(void **state)
{
    picture image = ground_with(0, 0, 100, 60, BLACK);
    picture_fill(&image, 110, 82, 190, 58, BLACK);
    linted found = lint(image, "", NULL);
    assert_int_equal(found.count, 1);
    assert_true(mc_rect_overlaps(found.first.rect, (mc_rect){100, 60, 10, 22}));
}

static void wedges_and_dead_ends_are_no_passages(void **state)
{
    assert_int_equal(lint(ground_with(60, 140, 11, 60, WHITE), "", NULL).count, 0);
    assert_int_equal(lint(ground_with(0, 0, 100, 117, BLACK), "", NULL).count, 0);
    for (int32_t run = 1; run <= 8; run++) {
        picture image = ground();
        for (int32_t x = 0; x < 300; x++)
            picture_fill(&image, x, 0, 1, 140 - (299 - x) / run, BLACK);
        assert_int_equal(lint(image, "", "tight-gap").count, 0);
    }
}

static void smooth_hills_and_roomy_caves_are_clean(void **state)
{
    for (int32_t round = 1; round <= 12; round++) {
        picture image = picture_create(600, 300, WHITE);
        for (int32_t x = 0; x < 600; x++) {
            int32_t floor =
                (int32_t)(230 + 40 * sin(x / (4.0 + round * 3)) + 12 * sin(x / 11.0 + round));
            picture_fill(&image, x, floor, 1, 300, BLACK);
            picture_fill(&image, x, 0, 1, (int32_t)(60 + 50 * sin(x / (9.0 + round))), BLACK);
        }
        assert_int_equal(lint(image, "", NULL).count, 0);
    }
}

static mc_status attempt_to_lint(const mc_allocator *allocator)
{
    picture image = ground_with(120, 0, 30, 117, BLACK);
    for (int32_t n = 0; n < 9; n++)
        picture_fill(&image, n * 2, 9, 1, 1, BLACK);
    picture_fill(&image, 17, 10, 1, 1, BLACK);
    mc_level *level;
    mc__findings findings = {0};
    mc_status status = mc_level_create(&image.pixels, NULL, allocator, &level, NULL);
    if (status == MC_OK) {
        status = mc__lint(level, &findings);
        mc__findings_clear(&findings, level);
    }
    mc_level_destroy(level);
    free(image.rgba);
    return status;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    assert_survives_any_allocation_failure(attempt_to_lint);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specks_and_pinholes_have_at_most_four_pixels),
        cmocka_unit_test(noise_has_as_many_flaws_as_its_regions_show),
        cmocka_unit_test(
            a_hairline_that_parts_two_rooms_has_joins_wherever_the_actor_fits_beside_it),
        cmocka_unit_test(the_corners_of_tiles_mislead_only_beside_a_tiny_actor),
        cmocka_unit_test(the_tips_of_sloping_tiles_are_no_hairlines),
        cmocka_unit_test(a_join_with_a_short_way_round_or_no_room_beyond_is_no_flaw),
        cmocka_unit_test(in_noise_a_tiny_actor_is_misled_by_the_joins_between_regions),
        cmocka_unit_test(repeats_are_one_finding_with_its_first_places_in_reading_order),
        cmocka_unit_test(a_passage_is_tight_only_when_one_or_two_pixels_short),
        cmocka_unit_test(a_pinch_between_two_corners_is_one_gap),
        cmocka_unit_test(wedges_and_dead_ends_are_no_passages),
        cmocka_unit_test(smooth_hills_and_roomy_caves_are_clean),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
