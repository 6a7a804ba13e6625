/* What F2 saves is the level that was played. */
#include "rig.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "commands.h"

#define LEVELS 120
#define WIDTH 96
#define HEIGHT 64
#define PICK(seed, array) ((array)[random_between(seed, 0, COUNT(array) - 1)])

/* Colours are 0xAARRGGBB. Each look has a rule, two colours of background and two of terrain. */
static const struct look {
    const char *rule;
    uint32_t empty[2], solid[2];
} looks[] = {
    {"", {0xffffffff, 0xffffffff}, {0xff000000, 0xff000000}},
    {"", {0x00000000, 0x00ffffff}, {0xffc08040, 0xff204060}},
    {"", {0xffff00ff, 0xffff00ff}, {0xffe0d0c0, 0xffe0d0c0}},
    {"", {0xffff00ff, 0xffe0e0e0}, {0xff302010, 0xff102030}},
    {"solid = light", {0xff000000, 0xff202020}, {0xffffffff, 0xffd0d0d0}},
    {"solid = transparent", {0xff406080, 0xffa0a0a0}, {0x00000000, 0x00000000}},
    {"solid = 3c78b4, 112233", {0xffffffff, 0xff000000}, {0xff3c78b4, 0xff112233}},
    {"empty = 87ceeb", {0xff87ceeb, 0x00000000}, {0xff654321, 0xffffffff}},
};

static const char *const roles[] = {"[colours]\none_way", "[colours]\nhazard", "[colours]\nsteel",
                                    "[colours]\nspring",  "[colours]\nspawn",  "[colours]\ngoal",
                                    "[colours]\nitem",    "[sensors]\nwater",  "[sensors]\nfog"};

static const char *const extras[] = {
    "[goal exit]\nrect = 80, 30, 6, 20",
    "[item Key]\nrect = 40, 40, 4, 4\n[door gate]\nrect = 70, 0, 3, 64\nopens_on = key",
    "[item a gem]\nrect = 8, 8, 4, 4",
    "[platform lift]\nrect = 20, 40, 12, 2\nto = 20, 36\nspeed = 2",
    "[patrol slime]\nspawn = 60, 48",
    "[level]\nspawn = 12, 48",
    "[level]\nsides = open",
    "[actor]\nstyle = classic",
    "[actor]\nstyle = topdown",
    "[verify]\nignore = speck",
};

/* A floor, with rectangles and diamonds of terrain and of each role that is in use. */
static void write_random_level(uint64_t *seed)
{
    const struct look *look = &PICK(seed, looks);
    int32_t scale = random_between(seed, 0, 3) ? 1 : 2,
            floor = random_between(seed, 0, 5) ? 48 : 64;
    uint32_t inks[COUNT(roles) * 2 + 3] = {look->solid[0], look->solid[1], look->empty[1]};
    int32_t ink_count = 3;
    FILE *files[] = {fopen("map.ini", "w"), fopen("maskcast.ini", "w")};
    fprintf(files[0], "[image]\n%s\nscale = %d\n[actor]\nwidth = 4\nheight = 6\njump_height = 12\n",
            look->rule, (int)scale);
    for (uint32_t i = 0; i < COUNT(roles); i++) {
        if (random_between(seed, 0, 2) == 0)
            continue;
        uint32_t rgb = 0x18f040U + i * 0x180010U;
        fprintf(PICK(seed, files), "%s = %06x, %06x\n", roles[i], rgb, rgb - 0x6000U);
        inks[ink_count++] = 0xff000000U | rgb;
        inks[ink_count++] = 0xff000000U | (rgb - 0x6000U);
    }
    for (int32_t i = 0; i < COUNT(extras); i++)
        if (random_between(seed, 0, 2) == 0)
            fprintf(PICK(seed, files), "%s\n", extras[i]);
    for (int32_t i = 0; i < COUNT(files); i++)
        fclose(files[i]);

    static uint8_t indices[HEIGHT][WIDTH], palette[256][4];
    for (int32_t i = 0; i <= ink_count; i++)
        for (int32_t c = 0; c < 4; c++)
            palette[i][c] =
                (uint8_t)((i ? inks[i - 1] : look->empty[0]) >> (c < 3 ? 16 - 8 * c : 24));
    for (int32_t y = 0; y < HEIGHT; y++)
        memset(indices[y], y >= floor / scale, WIDTH);
    for (int32_t blobs = random_between(seed, 0, 16); blobs > 0; blobs--) {
        int32_t x = random_between(seed, 4, WIDTH / scale - 5), size = random_between(seed, 1, 4);
        int32_t y = random_between(seed, 4, HEIGHT / scale - 5);
        int32_t ink = random_between(seed, 1, ink_count), reach = size * random_between(seed, 1, 2);
        for (int32_t dy = -size; dy <= size; dy++)
            for (int32_t dx = -size; dx <= size; dx++)
                if (abs(dx) + abs(dy) <= reach)
                    indices[y + dy][x + dx] = (uint8_t)ink;
    }
    mc_pixels pixels = {indices[0], WIDTH, palette[0], WIDTH / scale, HEIGHT / scale, 1, {0}};
    assert_ok(mc_pixels_save(&pixels, "map.png", NULL));
}

static void tune_at_random(rig *r, int row, uint64_t *seed)
{
    command_select_row(&r->app, row);
    command_adjust(&r->app, random_between(seed, 0, 1) ? 1 : -1);
}

/* Now and then a dab covers the whole map, which takes a colour out of the image. */
static void edit_at_random(rig *r, uint64_t *seed)
{
    /* The style comes first, since it decides whether ice and belts are solid. */
    if (random_between(seed, 0, 1) == 0)
        tune_at_random(r, 0, seed);
    for (int32_t dabs = random_between(seed, 0, 8); dabs > 0; dabs--) {
        mc_point at = {random_between(seed, -4, WIDTH + 4), random_between(seed, -4, HEIGHT + 4)};
        int32_t radius = random_between(seed, 0, 24) ? random_between(seed, 1, 14) : 128;
        int palette[ROLE_COUNT], count = painting_palette(&r->app, palette);
        int role = random_between(seed, 0, 1)   ? palette[random_between(seed, 0, count - 1)]
                   : random_between(seed, 0, 1) ? ROLE_SOLID
                                                : ROLE_DIG;
        game_brush(&r->app.game, (dab){.centre = at, .radius = radius, .role = role});
        painting_end_stroke(&r->app);
    }
    for (int32_t changes = random_between(seed, 0, 2); changes > 0; changes--)
        tune_at_random(r, random_between(seed, 1, r->app.tuner.count - 1), seed);
}

static void assert_same_mask(const mc_mask *a, const mc_mask *b)
{
    bool blank = (!a || mc_mask_bounds(a).w == 0) && (!b || mc_mask_bounds(b).w == 0);
    assert_true(blank || (a && b && mc_mask_equals(a, b)));
}

static void assert_same_objects(const mc_level *played, const mc_level *saved)
{
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_PATROL; kind++) {
        assert_int_equal(mc_level_object_count(played, kind), mc_level_object_count(saved, kind));
        for (int32_t i = 0; i < mc_level_object_count(played, kind); i++) {
            const mc_object *a = mc_level_object(played, kind, i);
            const mc_object *b = mc_level_object(saved, kind, i);
            assert_string_equal(a->name, b->name);
            assert_memory_equal(&a->rect, &b->rect, sizeof a->rect);
            assert_memory_equal(&a->to, &b->to, sizeof a->to);
            assert_same_mask(a->shape, b->shape);
        }
    }
}

static void assert_same_setting(const mc_level *a, const mc_level *b, const char *section,
                                const char *key)
{
    char first[256], second[256];
    assert_ok(mc_settings_get(mc_level_settings(a), section, key, first, sizeof first));
    assert_ok(mc_settings_get(mc_level_settings(b), section, key, second, sizeof second));
    assert_string_equal(first, second);
}

/* A copy of a layer without the tops of ladders, which are in no picture. */
static mc_mask *own_pixels(const mc_world *world, uint32_t category)
{
    mc_mask *copy = NULL;
    if (mc_world_layer(world, category))
        assert_ok(mc_mask_copy(mc_world_layer(world, category), NULL, &copy));
    if (copy && category == MC_ONE_WAY && mc_world_layer(world, MC_LADDER))
        mc_mask_erase(copy, mc_world_layer(world, MC_LADDER), 0, 0, NULL, NULL);
    return copy;
}

static void assert_same_level(const mc_level *played, const mc_level *saved)
{
    const mc_world *worlds[] = {mc_level_world(played), mc_level_world(saved)};
    for (int bit = 0; bit < 32; bit++) {
        mc_mask *layers[] = {own_pixels(worlds[0], 1U << bit), own_pixels(worlds[1], 1U << bit)};
        assert_same_mask(layers[0], layers[1]);
        mc_mask_destroy(layers[0]);
        mc_mask_destroy(layers[1]);
    }
    static const mc_rect beyond[] = {{-9, 9, 1, 1}, {9, -9, 1, 1}, {9, HEIGHT + 9, 1, 1}};
    for (int32_t i = 0; i < COUNT(beyond); i++)
        assert_int_equal(mc_world_overlaps(worlds[0], beyond[i], MC_SOLID, NULL),
                         mc_world_overlaps(worlds[1], beyond[i], MC_SOLID, NULL));
    assert_same_objects(played, saved);
    for (int32_t i = 0; mc_level_sensor_name(played, i) || mc_level_sensor_name(saved, i); i++)
        assert_string_equal(mc_level_sensor_name(played, i), mc_level_sensor_name(saved, i));
    const mc_setting *one;
    for (int32_t i = 0; (one = mc_settings_at(mc_level_settings(played), i)) != NULL; i++)
        if (strcmp(one->section, "image") != 0)
            assert_same_setting(played, saved, one->section, one->key);
    assert_memory_equal(mc_controller_tuning(mc_level_controller(played)),
                        mc_controller_tuning(mc_level_controller(saved)), sizeof(mc_tuning));
    mc_point spawns[2];
    mc_level_spawn(played, &spawns[0]);
    mc_level_spawn(saved, &spawns[1]);
    assert_memory_equal(&spawns[0], &spawns[1], sizeof spawns[0]);
}

static void assert_same_verdicts(const mc_level *played, const mc_level *saved)
{
    mc_verify_options quick;
    mc_verify_options_init(&quick, sizeof quick);
    quick.budget = 20000;

    mc_verifier *verifiers[2];
    const mc_report *reports[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(mc_verifier_create(i ? saved : played, &quick, NULL, &verifiers[i]));
        assert_ok(mc_verifier_step(verifiers[i], INT64_MAX));
        reports[i] = mc_verifier_report(verifiers[i]);
    }
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_ITEM; kind++)
        for (int32_t i = 0; i < mc_level_object_count(played, kind); i++)
            assert_int_equal(mc_report_object(reports[0], kind, i)->verdict,
                             mc_report_object(reports[1], kind, i)->verdict);
    for (int i = 0; i < 2; i++)
        mc_verifier_destroy(verifiers[i]);
}

/* Presses F2, and loads what it wrote. */
static mc_level *save_and_load(rig *r, const char *path)
{
    tap(r, SDLK_F2);
    mc_level *saved = NULL;
    assert_ok(mc_level_load(path, NULL, NULL, &saved, NULL));
    return saved;
}

static void random_levels_load_as_they_were_played(void **state)
{
    rig *r = *state;
    assert_int_equal(mkdir("other", 0777), 0);
    write_text("other/maskcast.ini",
               "[image]\nempty = 000000\nscale = 3\n[colours]\nhazard = ffffff\n"
               "[level]\nspawn = 1, 1\ntop = wall\n[actor]\ngravity = 2\n");
    for (uint64_t number = 0; number < LEVELS; number++) {
        uint64_t seed = number;
        write_random_level(&seed);
        r->options.out = number % 2 ? "other" : ".";
        reopen(r);
        edit_at_random(r, &seed);
        char *path = text_format("%s/map.edit-%d.png", r->options.out, (int)number / 2 + 1);
        mc_level *saved = save_and_load(r, path);
        assert_false(r->app.notice.bad);
        assert_same_level(r->app.game.level, saved);
        /* A level that had no floor when it was loaded has no run to prove, even once it has. */
        if (mc_level_spawn(r->app.game.level, NULL))
            assert_same_verdicts(r->app.game.level, saved);
        mc_level_destroy(saved);
        free(path);
    }
}

static void edits_take_the_colours_of_the_image_and_other_pixels_keep_theirs(void **state)
{
    rig *r = *state;
    static const uint8_t palette[256][4] = {{135, 206, 235, 255}, {101, 67, 33, 255},
                                            {20, 160, 20, 255},   {255, 0, 0, 255},
                                            {200, 0, 0, 255},     {0, 0, 255, 255}};
    static const uint8_t before[] = {0, 0, 5, 0, 3, 4, 2, 1, 1, 1, 1, 1};
    static const uint8_t after[] = {1, 0, 5, 0, 3, 4, 2, 1, 1, 1, 1, 0};
    mc_pixels pixels = {before, 6, palette[0], 6, 2, 1, {0}};
    assert_ok(mc_pixels_save(&pixels, "map.png", NULL));
    write_text("map.ini", "[image]\nempty = 87ceeb\n[colours]\nhazard = ff0000, c80000\n"
                          "spawn = 0000ff\nsteel = 123456\n");
    reopen(r);
    game_brush(&r->app.game, (dab){.centre = {0, 0}, .radius = 0, .role = ROLE_SOLID});
    game_dig(&r->app.game, (mc_point){5, 1}, 0);
    mc_level *saved = save_and_load(r, "map.edit-1.png");
    assert_same_setting(r->app.game.level, saved, "image", "empty");
    assert_same_setting(r->app.game.level, saved, "colours", "steel");
    assert_same_setting(r->app.game.level, saved, "level", "spawn");
    mc_image *image = NULL;
    assert_ok(mc_image_load("map.edit-1.png", NULL, &image, NULL));
    for (int32_t i = 0; i < COUNT(after); i++) {
        uint8_t rgba[4];
        mc_pixels_read_rgba(mc_image_pixels(image), i % 6, i / 6, 1, rgba);
        assert_memory_equal(rgba, palette[after[i]], sizeof rgba);
    }
    mc_image_destroy(image);
    mc_level_destroy(saved);
}

static void a_shared_file_that_cannot_be_overridden_is_named(void **state)
{
    rig *r = *state;
    static const char *const texts[] = {"[goal theirs]\nrect = 1, 1, 5, 5",
                                        "[sensors]\nfog = ffffff", "broken"};
    assert_int_equal(mkdir("other", 0777), 0);
    r->options.out = "other";
    for (int i = 0; i < COUNT(texts); i++) {
        write_text("other/maskcast.ini", texts[i]);
        tap(r, SDLK_F2);
        char *path = text_format("other/map.edit-%d.png", i + 1);
        char *config = text_format("other/map.edit-%d.ini", i + 1);
        assert_true(r->app.notice.bad);
        assert_non_null(strstr(r->app.notice.text, config));
        mc_level *saved = NULL;
        assert_ok(
            level_options_load(&(level_options){.config = config}, path, NULL, NULL, &saved, NULL));
        assert_same_level(r->app.game.level, saved);
        mc_level_destroy(saved);
        free(path);
        free(config);
    }
}

static void a_save_takes_a_name_that_is_free_for_both_files(void **state)
{
    rig *r = *state;
    write_text("map.edit-1.png", "precious");
    write_text("map.edit-2.ini", "precious");
    mc_level_destroy(save_and_load(r, "map.edit-3.png"));
    assert_int_equal(file_size("map.edit-1.png"), strlen("precious"));
    assert_int_equal(file_size("map.edit-2.ini"), strlen("precious"));
}

/* A limit on the size of files fails the level file first, and when raised, the image. */
static void a_save_writes_both_files_or_neither(void **state)
{
    rig *r = *state;
    tap(r, SDLK_F2);
    static const char *const names[] = {"map.edit-1.ini", "map.edit-1.png"};
    assert_true(file_size(names[0]) < file_size(names[1]));
    r->options.out = "out";
    signal(SIGXFSZ, SIG_IGN);
    for (int i = 0; i < COUNT(names); i++) {
        struct rlimit old;
        assert_int_equal(getrlimit(RLIMIT_FSIZE, &old), 0);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)file_size(names[i]) - 1, old.rlim_max});
        tap(r, SDLK_F2);
        setrlimit(RLIMIT_FSIZE, &old);
        assert_true(r->app.notice.bad);
        assert_non_null(strstr(r->app.notice.text, names[i]));
        assert_int_equal(remove("out"), 0); /* which only an empty folder allows */
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(random_levels_load_as_they_were_played),
        rig_test(edits_take_the_colours_of_the_image_and_other_pixels_keep_theirs),
        rig_test(a_shared_file_that_cannot_be_overridden_is_named),
        rig_test(a_save_takes_a_name_that_is_free_for_both_files),
        rig_test(a_save_writes_both_files_or_neither),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
