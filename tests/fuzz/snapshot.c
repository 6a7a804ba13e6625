/* Snapshots: restore one with its checksum mended, and play on from it in every style. */
#include "fuzz/fuzz.h"

enum {
    STYLES = 3
};

/* Tuning is no part of a snapshot, so the same bytes suit all of these. */
static mc_level *fresh_level(int32_t style)
{
    static mc_level *levels[STYLES];
    if (!levels[style]) {
        mc_settings *settings = fuzz_settings();
        require(mc_level_create(fuzz_picture(), settings, NULL, &levels[style], NULL) == MC_OK);
        mc_tuning tuning = *mc_controller_tuning(mc_level_controller(levels[style]));
        mc_abilities abilities;
        mc_abilities_init(&abilities, sizeof abilities);
        abilities.dash_distance = abilities.wall_jump_height = 20;
        abilities.wall_slide_speed = MC_ONE;
        abilities.ladders = abilities.swimming = 1;
        if (style != MC_STYLE_CLASSIC) /* which is left to meet their modes without them */
            require(mc_level_set_abilities(levels[style], &abilities, NULL) == MC_OK);
        tuning.style = style;
        require(mc_level_set_tuning(levels[style], &tuning, NULL) == MC_OK);
        mc_settings_destroy(settings);
    }
    mc_level *copy;
    require(mc_level_copy(levels[style], &fuzz_allocator, &copy) == MC_OK);
    return copy;
}

size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    if (index == 6)
        return 0;
    mc_level *level = fresh_level(MC_STYLE_PLATFORMER);
    mc_play play;
    size_t size;
    mc_play_start(&play, level);
    for (int32_t tick = 0; tick < index * 7; tick++)
        mc_play_tick(&play, level,
                     (mc_input){.buttons = MC_RIGHT | MC_JUMP | (tick > 24 ? MC_DASH : 0)}, NULL);
    if (index % 2)
        mc_world_dig(mc_level_edit_world(level), 62, 63, index, NULL);
    require(mc_snapshot_encode(&play, level, bytes, FUZZ_MAX_SEED, &size) == MC_OK);
    mc_level_destroy(level);
    return size;
}

/* As docs/formats.md gives it. */
static void mend_checksum(uint8_t *bytes, size_t words)
{
    const uint64_t a = 0x9e3779b97f4a7c15U, b = 0xd6e8feb86659fd93U;
    uint64_t sum = 0;
    for (size_t i = 0; i + 1 < words; i++) {
        uint64_t h = (i + 1) * b;
        for (size_t byte = 0; byte < 8; byte++)
            h ^= (uint64_t)bytes[i * 8 + byte] << 8 * byte;
        h *= a;
        h = (h ^ h >> 32) * b;
        sum += h ^ h >> 29;
    }
    for (size_t byte = 0; words > 0 && byte < 8; byte++)
        bytes[(words - 1) * 8 + byte] = (uint8_t)(sum >> 8 * byte);
}

static bool restore_and_play(const uint8_t *bytes, size_t size, int32_t style)
{
    mc_level *level = fresh_level(style);
    mc_play play;
    mc_error error = {""};
    mc_play_start(&play, level);
    uint64_t before = mc_play_hash(&play, level);
    bool restored = mc_snapshot_decode(&play, level, bytes, size, &error) == MC_OK;
    if (restored)
        fuzz_play(&play, level, 24, mc_play_hash(&play, level));
    else
        require(error.message[0] && mc_play_hash(&play, level) == before);
    mc_level_destroy(level);
    return restored;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = fuzz_copy(data, size);
    mend_checksum(bytes, size / 8);
    int32_t style = 0;
    while (style < STYLES && restore_and_play(bytes, size, style))
        style++;
    fuzz_accepted += style == STYLES;
    free(bytes);
    return 0;
}
