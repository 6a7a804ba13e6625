/* What the verifier relies on: a contact move depends on the position alone, whatever the probe has
 * in its window . */
#include "motion/actor.h"
#include "motion/side_view/tick.h"
#include "support/scene.h"

#include <string.h>

enum {
    SETTLE,
    STEP,
    FALL,
    RISE,
    DROP,
    GRAB,
    SLOPE,
    MOVES
};

typedef struct outcome {
    mc_point at;
    int32_t result, ended;
    uint32_t touched, events;
} outcome;

static outcome contact(const scene *s, mc_point window, mc_point at, int32_t move, int32_t amount)
{
    const mc__style *style = s->controller->style;
    int32_t side = amount & 1 ? 1 : -1, result = 0;
    mc__probe probe;
    mc__probe_begin(&probe, &(mc__view){.world = s->world}, s->controller, window);
    mc__probe_go(&probe, &at, at.x, at.y);
    if (probe.ended)
        result = -1;
    else if (move == SETTLE)
        result = style->settle(&probe, &at);
    else if (move == FALL)
        result = style->fall(&probe, &at, amount);
    else if (move == RISE)
        result = mc__rise(&probe, &at, amount);
    else if (move == GRAB)
        result = style->grab(&probe, at, side, &at);
    else if (!style->stands(&probe, at))
        result = -2;
    else if (move == STEP)
        result = style->step(&probe, &at, (mc_point){side, 0});
    else if (move == DROP)
        result = style->drop_through && style->drop_through(&probe, &at);
    else
        result = style->slope(&probe, at);
    return (outcome){at, result, probe.ended, probe.touched, probe.events};
}

static void check_place(const scene *s, uint64_t *seed, mc_point at)
{
    const mc__style *style = s->controller->style;
    mc__probe probe;
    mc__probe_begin(&probe, &(mc__view){.world = s->world}, s->controller, at);
    if (!mc__probe_fits(&probe, at.x, at.y))
        return;
    bool caught = style->catches(&probe, at.x, at.y - 5) >> 5 & 1;
    assert_true(caught || !style->stands(&probe, at));
    for (int32_t move = 0; move < MOVES; move++) {
        int32_t amount = random_between(seed, 0, 12);
        mc_point near = {at.x + random_between(seed, -9, 9), at.y};
        near.y += random_between(seed, -9, 9);
        outcome expected = contact(s, (mc_point){at.x, -5000}, at, move, amount);
        outcome centred = contact(s, at, at, move, amount),
                off = contact(s, near, at, move, amount);
        assert_memory_equal(&centred, &expected, sizeof expected);
        assert_memory_equal(&off, &expected, sizeof expected);
        if (move == GRAB && expected.result == 1)
            assert_true(style->grabs(&probe, at.x, at.y - 5) >> 5 & 1);
    }
    outcome fall = contact(s, at, at, FALL, 0);
    assert_true(caught || fall.ended || (fall.result == MC_FOOTING_AIR && fall.at.y == at.y));
}

static void a_contact_move_is_the_same_from_any_window(void **state)
{
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        uint32_t layers = (uint32_t)random_next(&seed) & (round % 2 ? 0x1001e : 0);
        mc_tuning tuning = random_tuning(&seed, round % 5 == 0, round % 7 == 0);
        scene s = scene_from_world(random_world(&seed, 250, 200, layers), &tuning);
        for (int32_t i = 0; i < (int32_t)(round % 3) * 8; i++) {
            mc_rect rect = {random_between(&seed, 0, 250), 0, 5 + i * 3, 1 + i};
            rect.y = random_between(&seed, 0, 200);
            assert_ok(mc_world_add_rect(s.world, rect, 1U << i % 6, NULL));
        }
        mc_point at;
        for (int32_t i = 0; i < 100 && random_place(&seed, s.controller, s.world, &at); i++) {
            check_place(&s, &seed, at);
            at.x += random_between(&seed, -8, 8);
            at.y += random_between(&seed, -8, 8);
            check_place(&s, &seed, at);
        }
        scene_destroy(&s);
    }
}

static void the_box_kernel_matches_its_plain_twin(void **state)
{
    scene s = scene_with_floor(1, 1, 1);
    uint64_t seed = 1, words[2][64];
    for (int32_t round = 0; round < 20000; round++) {
        memset(words, 0, sizeof words);
        for (int32_t i = 0; i < 8; i++) {
            int32_t column = random_between(&seed, 0, 63);
            words[i & 1][column] |= (uint64_t)1 << random_between(&seed, 0, 63);
        }
        uint32_t plain[MC_BOX_COLUMNS], fast[MC_BOX_COLUMNS];
        int32_t shift = round % 64, width = 1 + round % 43, height = 1 + round % MC_BOX_TALLEST;
        mc__plain_boxes(words[0], 64, shift, width, height, plain);
        s.world->boxes(words[0], 64, shift, width, height, fast);
        assert_memory_equal(fast, plain, sizeof plain);
    }
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contact_move_is_the_same_from_any_window),
        cmocka_unit_test(the_box_kernel_matches_its_plain_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
