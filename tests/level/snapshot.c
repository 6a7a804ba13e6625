#include "level/fixture.h"

#include "base/bits.h"

typedef struct snapshot {
    size_t size;
    uint8_t bytes[80000];
} snapshot;

static snapshot saved, later;

static void save(snapshot *to, const mc_play *play, const mc_level *level)
{
    assert_ok(mc_snapshot_encode(play, level, to->bytes, sizeof to->bytes, &to->size));
}

static mc_status restore(const snapshot *from, mc_play *play, mc_level *level)
{
    return mc_snapshot_decode(play, level, from->bytes, from->size, NULL);
}

static void edit_at_random(mc_world *world, uint64_t *seed)
{
    static const uint32_t categories[] = {MC_SOLID, MC_ONE_WAY, MC_SENSOR(0), MC_SENSOR(9)};
    uint32_t category = categories[random_between(seed, 0, 3)];
    mc_mask *layer = mc_world_edit_layer(world, category);
    int32_t x = random_between(seed, -9, 409), y = random_between(seed, -9, 159);
    int32_t action = random_between(seed, 0, 40);
    if (!layer || action == 0)
        assert_ok(mc_world_set_layer(world, category, mc_world_layer(world, MC_HAZARD)));
    else if (action == 1 && category != MC_SOLID)
        assert_ok(mc_world_set_layer(world, category, NULL));
    else if (action == 2)
        mc_mask_clear(layer);
    else if (action == 3)
        mc_mask_invert(layer);
    else if (action == 4)
        mc_mask_flip(layer, true, false);
    else if (action == 5)
        mc_mask_dilate(layer, 1, 2, 0, 0);
    else if (action == 6)
        assert_ok(mc_mask_assign(layer, mc_world_layer(world, MC_STEEL)));
    else if (action < 15)
        mc_mask_set(layer, x, y, !mc_mask_get(layer, x, y));
    else if (action < 20)
        mc_mask_fill_rect(layer, (mc_rect){x, y, 70, 5}, NULL);
    else if (action < 25)
        mc_mask_xor(layer, mc_world_layer(world, MC_STEEL), x, -y, NULL);
    else
        mc_world_dig(world, x, y, 15, NULL);
}

static void play_at_random(mc_play *play, mc_level *level, uint64_t seed, int32_t ticks)
{
    for (mc_input input = {0}; ticks > 0; ticks--) {
        if (random_between(&seed, 0, 7) == 0)
            input.buttons = random_between(&seed, 0, 31);
        if (random_between(&seed, 0, 15) == 0)
            edit_at_random(mc_level_edit_world(level), &seed);
        if (random_between(&seed, 0, 40) == 0)
            mc_actor_impulse(&play->actor, mc_level_controller(level),
                             random_between(&seed, -999999, 999999),
                             random_between(&seed, -999999, 999999));
        if (mc_play_over(play))
            mc_play_place(play, level, random_between(&seed, 10, 390), 100);
        mc_play_tick(play, level, input, NULL);
    }
}

static void assert_same_layers(const mc_level *a, const mc_level *b)
{
    for (uint32_t category = 1; category; category *= 2) {
        const mc_mask *first = mc_world_layer(mc_level_world(a), category);
        const mc_mask *second = mc_world_layer(mc_level_world(b), category);
        assert_true(first && second ? mc_mask_equals(first, second) : first == second);
    }
}

static void restoring_undoes_any_edit_and_the_same_future_follows(void **state)
{
    static const char *const styles[] = {"", "[actor]\nstyle = classic",
                                         "[actor]\nstyle = topdown"};
    for (uint64_t seed = 0; seed < 90; seed++) {
        mc_level *level = sample_level(styles[seed % 3]), *then;
        mc_level *elsewhere = sample_level(styles[seed % 3]);
        mc_play play, expected;
        mc_play_start(&play, level);
        play_at_random(&play, level, seed, 100);
        save(&saved, &play, level);
        expected = play;
        uint64_t hash = mc_play_hash(&play, level);
        assert_ok(mc_level_copy(level, NULL, &then));
        assert_int_equal(mc_play_hash(&play, then), hash);
        play_at_random(&play, level, seed + 1000, 100);
        uint64_t future = mc_play_hash(&play, level);
        assert_int_not_equal(future, hash);

        mc_level *targets[] = {level, elsewhere};
        for (int32_t i = 0; i < COUNT(targets); i++) {
            assert_ok(restore(&saved, &play, targets[i]));
            assert_memory_equal(&play, &expected, sizeof play);
            assert_same_layers(targets[i], then);
            assert_int_equal(mc_play_hash(&play, targets[i]), hash);
            play_at_random(&play, targets[i], seed + 1000, 100);
            assert_int_equal(mc_play_hash(&play, targets[i]), future);
            mc_level_destroy(targets[i]);
        }
        mc_level_destroy(then);
    }
}

/* Gives a third of the keys an end of their range. The size stays one that fits the level. */
static void tune_at_random(mc_level *level, uint64_t *seed)
{
    mc_settings *settings = settings_of("");
    mc_setting_info row;
    for (int32_t i = 0; mc_setting_describe(i, &row); i++) {
        char text[MC_DECIMAL_TEXT];
        if (strcmp(row.section, "actor") != 0 || row.kind == MC_SETTING_CHOICE ||
            random_between(seed, 0, 2))
            continue;
        int32_t value = random_between(seed, 0, 1) ? row.low : row.high;
        mc_fixed_to_text(row.kind == MC_SETTING_DECIMAL ? value : value * MC_ONE, text);
        assert_ok(mc_settings_set(settings, "actor", row.key, text, NULL));
    }
    mc_tuning tuning;
    mc_tuning_init(&tuning, sizeof tuning);
    mc_settings_tuning(settings, &tuning);
    tuning.style = random_between(seed, 0, 2);
    tuning.ledge_grab = random_between(seed, 0, 1);
    tuning.width = random_between(seed, 1, 30);
    tuning.height = random_between(seed, 1, 30);
    assert_ok(mc_level_set_tuning(level, &tuning, NULL));
    mc_settings_destroy(settings);
}

static void every_state_of_play_is_accepted_even_as_the_tuning_changes(void **state)
{
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        mc_level *level = sample_level("");
        mc_play play;
        mc_play_start(&play, level);
        for (int32_t tick = 0; tick < 120; tick++) {
            if (tick % 20 == 0)
                tune_at_random(level, &seed);
            if (mc_play_over(&play))
                mc_play_place(&play, level, random_between(&seed, 10, 390), 100);
            if (random_between(&seed, 0, 30) == 0)
                mc_actor_impulse(&play.actor, mc_level_controller(level),
                                 (mc_fixed)random_next(&seed) / (1 + tick * tick),
                                 (mc_fixed)random_next(&seed) / (1 + tick * tick));
            mc_play_tick(&play, level, (mc_input){.buttons = random_between(&seed, 0, 31)}, NULL);
            save(&saved, &play, level);
            assert_ok(restore(&saved, &play, level));
        }
        mc_level_destroy(level);
    }
}

static void the_hash_and_the_size_follow_the_pixels_and_not_their_history(void **state)
{
    mc_level *level = sample_level(""), *rebuilt;
    mc_play play;
    mc_play_start(&play, level);
    size_t size;
    assert_int_equal(mc_snapshot_encode(&play, level, NULL, 0, &size), MC_ERROR_CAPACITY);
    assert_int_equal(size, 192);
    assert_int_equal(mc_snapshot_encode(&play, level, saved.bytes, 191, &size), MC_ERROR_CAPACITY);
    uint64_t hash = mc_play_hash(&play, level);
    mc_mask *terrain = mc_world_edit_layer(mc_level_edit_world(level), MC_SOLID);
    mc_mask_set(terrain, 399, 149, false);
    save(&saved, &play, level);
    assert_int_equal(saved.size, 192 + 24);
    assert_int_not_equal(mc_play_hash(&play, level), hash);
    assert_ok(
        mc_level_from_world(mc_level_world(level), mc_level_settings(level), NULL, &rebuilt, NULL));
    assert_int_equal(mc_play_hash(&play, rebuilt), mc_play_hash(&play, level));
    mc_mask_set(terrain, 399, 149, true);
    save(&saved, &play, level);
    assert_int_equal(saved.size, 192);
    assert_int_equal(mc_play_hash(&play, level), hash);
    mc_level_destroy(rebuilt);
    mc_level_destroy(level);
}

static void load_sample(snapshot *to)
{
    FILE *file = fopen(sample_path("dug.snapshot"), "rb");
    assert_non_null(file);
    to->size = fread(to->bytes, 1, sizeof to->bytes, file);
    assert_int_equal(fclose(file), 0);
}

static void the_sample_reads_and_is_written_as_it_was(void **state)
{
    mc_level *level = sample_level("");
    mc_play play;
    load_sample(&saved);
    assert_ok(restore(&saved, &play, level));
    assert_int_equal(play.tick, 45);
    assert_true(mc_play_has_item(&play, 1) && play.actor.mode == MC_MODE_JUMP);
    assert_false(mc_mask_get(mc_world_layer(mc_level_world(level), MC_SOLID), 64, 128));
    assert_int_equal(mc_play_hash(&play, level), 0x28d25235a1cd4cf7U);
    save(&later, &play, level);
    assert_int_equal(later.size, saved.size);
    assert_memory_equal(later.bytes, saved.bytes, saved.size);
    mc_level_destroy(level);
}

static void damaged_bytes_and_those_of_another_level_change_nothing(void **state)
{
    mc_level *level = sample_level(""), *other = sample_level("[platform lift]\nto = 240, 31");
    mc_play play;
    mc_error error;
    mc_play_start(&play, level);
    uint64_t hash = mc_play_hash(&play, level);
    load_sample(&saved);
    for (size_t i = 0; i < saved.size; i++) {
        assert_int_equal(mc_snapshot_decode(&play, level, saved.bytes, i, NULL), MC_ERROR_FORMAT);
        saved.bytes[i] ^= 0x10;
        assert_int_equal(restore(&saved, &play, level),
                         i / 4 == 1 ? MC_ERROR_VERSION : MC_ERROR_FORMAT);
        saved.bytes[i] ^= 0x10;
    }
    assert_int_equal(mc_snapshot_decode(&play, other, saved.bytes, saved.size, &error),
                     MC_ERROR_FORMAT);
    assert_contains(error.message, "another level");
    assert_int_equal(mc_play_hash(&play, level), hash);
    mc_level_destroy(other);
    mc_level_destroy(level);
}

static void mend_checksum(snapshot *shot)
{
    uint64_t sum = 0;
    for (size_t at = 0; at < shot->size - 8; at += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8; i++)
            word |= (uint64_t)shot->bytes[at + i] << i * 8;
        sum += mc__mix((at / 8 + 1) * 0xd6e8feb86659fd93U, word);
    }
    for (size_t i = 0; i < 8; i++)
        shot->bytes[shot->size - 8 + i] = sum >> i * 8;
}

/* The sanitizers are the judge of the ticks. */
static void any_fields_that_are_accepted_are_safe_to_play_on(void **state)
{
    static const char *const styles[] = {"", "[actor]\nstyle = classic",
                                         "[actor]\nstyle = topdown"};
    static const int32_t values[] = {0,          1,          2,        3,          -1,
                                     7,          0x0103,     0xff02,   65535,      -65535,
                                     1 << 24,    -(1 << 24), 1 << 26,  -(1 << 26), 1 << 29,
                                     -(1 << 29), INT32_MAX,  INT32_MIN};
    uint64_t seed = 3;
    int32_t accepted = 0, rounds = 3000;
    load_sample(&saved);
    for (int32_t style = 0; style < COUNT(styles); style++) {
        mc_level *level = sample_level(styles[style]);
        for (int32_t round = 0; round < rounds; round++) {
            later.size = saved.size;
            memcpy(later.bytes, saved.bytes, saved.size);
            for (int32_t n = random_between(&seed, 1, 2); n > 0; n--) {
                size_t field =
                    random_between(&seed, 4, round % 2 ? 16 : (int32_t)saved.size / 4 - 3);
                uint32_t value = values[random_between(&seed, 0, COUNT(values) - 1)];
                for (size_t i = 0; i < 4; i++)
                    later.bytes[field * 4 + i] = value >> i * 8;
            }
            mend_checksum(&later);
            mc_play play;
            if (restore(&later, &play, level) != MC_OK)
                continue;
            accepted++;
            for (int32_t tick = 0; tick < 4; tick++)
                mc_play_tick(&play, level, (mc_input){.buttons = random_between(&seed, 0, 31)},
                             NULL);
            save(&later, &play, level);
            assert_ok(restore(&later, &play, level));
        }
        mc_level_destroy(level);
    }
    assert_in_range(accepted, rounds / 2, rounds * 5 / 2);
}

static mc_status attempt_to_restore_new_layers(const mc_allocator *allocator)
{
    mc_level *source = sample_level(""), *level;
    mc_play play;
    mc_play_start(&play, source);
    uint64_t hash = mc_play_hash(&play, source);
    mc_status status = mc_level_copy(source, allocator, &level);
    mc_world *world = mc_level_edit_world(source);
    for (int32_t i = 1; i <= 2; i++)
        assert_ok(mc_world_set_layer(world, MC_SENSOR(i), mc_world_layer(world, MC_HAZARD)));
    save(&saved, &play, source);
    if (status == MC_OK) {
        status = restore(&saved, &play, level);
        assert_int_equal(mc_play_hash(&play, level) == hash, status != MC_OK);
    }
    mc_level_destroy(level);
    mc_level_destroy(source);
    return status;
}

static void running_out_of_memory_changes_nothing(void **state)
{
    assert_survives_any_allocation_failure(attempt_to_restore_new_layers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_undoes_any_edit_and_the_same_future_follows),
        cmocka_unit_test(every_state_of_play_is_accepted_even_as_the_tuning_changes),
        cmocka_unit_test(the_hash_and_the_size_follow_the_pixels_and_not_their_history),
        cmocka_unit_test(the_sample_reads_and_is_written_as_it_was),
        cmocka_unit_test(damaged_bytes_and_those_of_another_level_change_nothing),
        cmocka_unit_test(any_fields_that_are_accepted_are_safe_to_play_on),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
