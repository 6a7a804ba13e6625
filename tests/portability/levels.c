/* Replays and verdicts, on one picture under several settings. */
#include "portability/bits.h"

enum {
    WIDTH = 400,
    HEIGHT = 220
};

static const char *const common_settings[] = {
    "image.solid=000000",       "colours.one_way=202020",     "colours.hazard=404040",
    "colours.spring=606060",    "colours.steel=808080",       "goal exit.rect=290,150,8,40",
    "item sky.rect=9,-900,8,8", "item key.rect=130,140,8,40", "patrol slime.spawn=200,150",
};

static const struct variant {
    const char *name, *settings[7];
} variants[] = {
    {"platformer", {"level.spawn=20,150"}},
    {"found-spawn", {"actor.width=7", "actor.jump_height=30", "actor.max_slope=40"}},
    {"nimble",
     {"level.spawn=20,150", "actor.air_jumps=1", "actor.ledge_grab=yes", "actor.jump_height=20",
      "actor.run_speed=3", "actor.gravity=0.55"}},
    {"door",
     {"level.spawn=20,150", "door gate.rect=260,-400,6,620", "door gate.opens_on=key",
      "actor.jump_height=40"}},
    {"lift",
     {"level.spawn=20,150", "platform lift.rect=150,170,40,5", "platform lift.to=180,130",
      "platform lift.speed=1.25", "actor.jump_height=40"}},
    {"classic", {"level.spawn=20,150", "actor.style=classic"}},
    {"topdown", {"level.spawn=20,150", "actor.style=topdown"}},
};

static mc_level *make_level(const struct variant *variant)
{
    static const struct {
        mc_rect rect;
        uint8_t grey;
    } painted[] = {{{50, 140, 40, 2}, 0x20},
                   {{236, 186, 8, 12}, 0x40},
                   {{100, 178, 12, 8}, 0x60},
                   {{320, 0, 8, 220}, 0x80},
                   {{0, 214, 300, 6}, 0x80}};
    static uint8_t grey[HEIGHT][WIDTH];
    mc_mask *mask = hills(3, WIDTH, HEIGHT);
    mc_mask_read_bytes(mask, (mc_rect){0, 0, WIDTH, HEIGHT}, grey[0], WIDTH, 0, 255);
    for (int32_t i = 0; i < COUNT(painted); i++) {
        mc_rect rect = painted[i].rect;
        mc_mask_read_bytes(mask, rect, &grey[rect.y][rect.x], WIDTH, painted[i].grey,
                           painted[i].grey);
    }
    mc_mask_destroy(mask);

    mc_settings *settings;
    must(mc_settings_create(NULL, &settings));
    for (int32_t i = 0; i < COUNT(common_settings); i++)
        must(mc_settings_assign(settings, common_settings[i], NULL));
    for (const char *const *setting = variant->settings; *setting; setting++)
        must(mc_settings_assign(settings, *setting, NULL));
    mc_pixels pixels = {
        .bytes = grey[0], .stride = WIDTH, .width = WIDTH, .height = HEIGHT, .channels = 1};
    mc_level *level;
    must(mc_level_create(&pixels, settings, NULL, &level, NULL));
    mc_settings_destroy(settings);
    return level;
}

static mc_replay *random_replay(uint64_t seed)
{
    mc_replay *replay;
    must(mc_replay_create(NULL, &replay));
    for (int32_t i = 1; i <= 60; i++) {
        mc_point at = random_point(&seed, WIDTH, 64);
        mc_input input = {.buttons = (uint32_t)at.y % 32, .stick_x = i % 4 ? MC_ONE / 3 : 0};
        must(mc_replay_add_input(replay, input, random_between(&seed, 1, 24)));
        if (i % 9 == 0)
            must(mc_replay_add_carve(replay, at.x, HEIGHT - at.y, 12));
        if (i % 13 == 0)
            must(mc_replay_add_impulse(replay, (at.x - 200) * 2000, at.y * -7000));
    }
    return replay;
}

/* Folds in every tick and the last snapshot, and returns the number of ticks. */
static uint32_t fold_replay(uint64_t *hash, const mc_replay *replay, const mc_level *original)
{
    static uint8_t snapshot[16384];
    mc_level *level;
    mc_play play;
    mc_events events;
    mc_replay_cursor cursor = {0};
    size_t size;
    must(mc_level_copy(original, NULL, &level));
    mc_play_start(&play, level);
    while (mc_replay_advance(replay, &cursor, &play, level, &events))
        fold(hash, (int64_t)mc_play_hash(&play, level), events.flags, events.touched);
    must(mc_snapshot_encode(&play, level, snapshot, sizeof snapshot, &size));
    must(mc_snapshot_decode(&play, level, snapshot, size, NULL));
    fold_bytes(hash, snapshot, size);
    mc_level_destroy(level);
    return play.tick;
}

static void print_verdicts(const char *name, const mc_level *level)
{
    mc_verifier *verifier;
    must(mc_verifier_create(level, NULL, NULL, &verifier));
    must(mc_verifier_step(verifier, INT64_MAX));
    const mc_report *report = mc_verifier_report(verifier);

    uint64_t hash = 0;
    printf("pinned verdicts %s", name);
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_ITEM; kind++) {
        const mc_result *result;
        for (int32_t i = 0; (result = mc_report_object(report, kind, i)) != NULL; i++) {
            printf(" %s", mc_verdict_name(result->verdict));
            fold(&hash, result->gap, result->nearest.x, result->nearest.y);
            if (result->replay)
                fold_replay(&hash, result->replay, level);
        }
    }
    /* Floor that is undecided may be decided by a later release. */
    int64_t unknown = mc_report_floor_count(report, MC_VERDICT_UNKNOWN);
    printf("\n%s floor %s %016" PRIx64 " reachable %" PRId64 " unreachable %" PRId64
           " unknown %" PRId64 "\n",
           unknown ? "today" : "pinned", name,
           mc_mask_hash(mc_report_floor(report, MC_VERDICT_REACHABLE)),
           mc_report_floor_count(report, MC_VERDICT_REACHABLE),
           mc_report_floor_count(report, MC_VERDICT_UNREACHABLE), unknown);
    for (int32_t i = 0; i < mc_report_finding_count(report); i++) {
        const mc_finding *finding = mc_report_finding(report, i);
        printf("today finding %s %s: %s\n", name, finding->code, finding->message);
    }
    printf("today routes %s %016" PRIx64 " states %" PRId64 "\n", name, hash,
           mc_verifier_states(verifier));
    mc_verifier_destroy(verifier);
}

void print_levels(void)
{
    for (int32_t i = 0; i < COUNT(variants); i++) {
        mc_level *level = make_level(&variants[i]);
        uint64_t hash = 0;
        uint32_t ticks = 0;
        for (uint64_t seed = 0; seed < 20; seed++) {
            mc_replay *replay = random_replay(seed);
            ticks += fold_replay(&hash, replay, level);
            mc_replay_destroy(replay);
        }
        printf("pinned replays %s %016" PRIx64 " ticks %" PRIu32 "\n", variants[i].name, hash,
               ticks);
        print_verdicts(variants[i].name, level);
        mc_level_destroy(level);
    }
}
