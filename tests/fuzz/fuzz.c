#include "fuzz/fuzz.h"

#include "support/random.h"

enum {
    WIDTH = 130,
    HEIGHT = 70,
    LARGEST_BLOCK = 1 << 21
};

int64_t fuzz_accepted;

void fuzz_fail(const char *condition, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: false: %s\n", file, line, condition);
    abort();
}

static void *allocate(void *context, size_t size)
{
    return size > LARGEST_BLOCK ? NULL : malloc(size);
}

static void release(void *context, void *memory)
{
    free(memory);
}

const mc_allocator fuzz_allocator = {allocate, release, NULL};

uint8_t *fuzz_copy(const uint8_t *data, size_t size)
{
    uint8_t *copy = malloc(size ? size : 1);
    require(copy);
    return memcpy(copy, data, size);
}

size_t fuzz_text_seed(const char *text, uint8_t bytes[FUZZ_MAX_SEED])
{
    return (size_t)snprintf((char *)bytes, FUZZ_MAX_SEED, "%s", text);
}

const mc_pixels *fuzz_picture(void)
{
    static const struct {
        mc_rect rect;
        uint32_t colour;
    } parts[] = {
        {{0, 0, WIDTH, HEIGHT}, 0xffffff}, {{0, 60, 100, 10}, 0x000000},
        {{112, 50, 18, 20}, 0x000000},     {{40, 57, 12, 3}, 0x000000},
        {{44, 54, 5, 3}, 0x000000},        {{0, 20, 24, 6}, 0x808080},
        {{30, 36, 20, 2}, 0x00ff00},       {{100, 68, 12, 2}, 0xff0000},
        {{60, 60, 8, 2}, 0xff8000},        {{14, 56, 3, 4}, 0x0000ff},
        {{36, 28, 4, 4}, 0x00ffff},        {{2, 12, 4, 8}, 0xffff00},
        {{72, 50, 10, 10}, 0x4060ff},
    };
    static uint8_t indices[HEIGHT][WIDTH], palette[256][4];
    static mc_pixels pixels;
    if (pixels.bytes)
        return &pixels;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        mc_rect rect = parts[i].rect;
        for (int32_t y = rect.y; y < rect.y + rect.h; y++)
            memset(&indices[y][rect.x], (int)i, (size_t)rect.w);
        uint32_t colour = parts[i].colour;
        memcpy(palette[i], (uint8_t[]){colour >> 16, colour >> 8, colour, 255}, 4);
    }
    pixels = (mc_pixels){.bytes = indices[0],
                         .stride = WIDTH,
                         .palette = palette[0],
                         .width = WIDTH,
                         .height = HEIGHT,
                         .channels = 1};
    return &pixels;
}

const char fuzz_level_file[] =
    "[image]\nsolid = auto\nscale = 1\nart = a.png ; drawn\n"
    "[colours]\none_way = 00ff00\nhazard = ff0000\nsteel = 808080\nspring = ff8000\n"
    "spawn = 0000ff\ngoal = ffff00\nitem = #00ffff\n"
    "[sensors]\nwater = 4060ff\n"
    "[level]\nsides = wall\ntop = open\nbottom = kill\npatrols = yes\n"
    "[verify]\nignore = speck, pinhole\nrequire = goal\n"
    "[actor]\nstyle = platformer\nwidth = 6\nheight = 10\nrun_speed = 2.5\nacceleration = 0.42\n"
    "friction = 0.42\ngravity = 0.5\nmax_fall = 4\njump_height = 26\nspring_height = 40\n"
    "step_height = 4\nmax_slope = 55\ncoyote_ticks = 2\njump_buffer_ticks = 5\n"
    "corner_nudge = 2\nair_jumps = 0\nledge_grab = yes\n"
    "[goal exit]\nrect = 124, 40, 4, 10\n"
    "[item key]\nrect = 28, 52, 4, 4\n"
    "[door gate]\nrect = 116, 0, 4, 50\nopens_on = key\n"
    "[platform lift]\nrect = 84, 56, 14, 3\nto = 98, 30\nspeed = 1.5\none_way = no\n"
    "[patrol slime]\nspawn = 76, 60\nsize = 6, 4\nspeed = 0.5\n";

mc_settings *fuzz_settings(void)
{
    mc_settings *settings;
    require(mc_settings_create(&fuzz_allocator, &settings) == MC_OK);
    require(mc_settings_parse(settings, fuzz_level_file, sizeof fuzz_level_file - 1, "level",
                              NULL) == MC_OK);
    return settings;
}

static void require_snapshot_restores(const mc_play *play, mc_level *level)
{
    size_t size;
    require(mc_snapshot_encode(play, level, NULL, 0, &size) == MC_ERROR_CAPACITY);
    uint8_t *bytes = malloc(size);
    require(mc_snapshot_encode(play, level, bytes, size, &size) == MC_OK);
    uint64_t hash = mc_play_hash(play, level);
    mc_play restored;
    require(mc_snapshot_decode(&restored, level, bytes, size, NULL) == MC_OK);
    require(mc_play_hash(&restored, level) == hash);
    free(bytes);
}

void fuzz_play(mc_play *play, mc_level *level, int32_t ticks, uint64_t seed)
{
    mc_input input = {0};
    mc_events events;
    for (int32_t tick = 0; tick < ticks; tick++) {
        if (tick % 8 == 0)
            input.buttons = (uint32_t)random_between(&seed, 0, 63);
        mc_play_tick(play, level, input, &events);
    }
    mc_play_pose_world(play, level);
    require_snapshot_restores(play, level);
}

void fuzz_image(const uint8_t *file, size_t size)
{
    mc_image *image;
    mc_error error = {""};
    mc_status status = mc_image_decode(file, size, "image", &fuzz_allocator, &image, &error);
    if (status != MC_OK) {
        require(error.message[0] && !image);
        return;
    }
    fuzz_accepted++;
    mc_level *level;
    status = mc_level_create(mc_image_pixels(image), NULL, &fuzz_allocator, &level, &error);
    require(status == MC_OK || status == MC_ERROR_MEMORY);
    mc_level_destroy(level);
    mc_image_destroy(image);
}
