/* Level files: read one, build its level, play it and begin to verify it. */
#include "fuzz/fuzz.h"

size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    const char *texts[] = {
        fuzz_level_file,
        "\xef\xbb\xbf[Actor]\r\n  style = topdown\r\nwidth=3\r\n[image]\r\nempty = ffffff\r\n",
        "# one ray\n[actor]\nstyle = classic\n[level]\nspawn = 20, 5\nsides = open\nbottom = wall\n"
        "top = wall\n[goal g]\nrect = 90,50,4,4\n[image]\nscale = 2\nsolid = 000000,808080\n",
        "[actor]\nheight = 9\nair_jumps = 1\n[platform p]\nrect = 0,50,40,2\nto = 0,0\n"
        "one_way = yes\n[item i]\nrect = 5,5,2,2\n",
        "[colours]\none_way =\nladder = 00ff00\nwater = 4060ff\nice = 808080\nbelt_left = ff8000\n"
        "[actor]\nheight = 9\nfall_gravity = 0.5\nwall_slide_speed = 1\nwall_jump_height = 20\n"
        "dash_distance = 24\ndash_ways = 8\n",
        "[level]\nsides = wrap\nmaterials = m\n[sensors]\nm = 808080\n[actor]\nheight = 9\n"
        "[link l]\nrect = 20,40,9,20\nto = 90,20\non = touch\n"
        "[platform p]\nrect = 0,50,20,2\nto = -9,30, 40,30\nloop = yes\n"
        "[item i]\nrect = 5,5,20,60\ngrants = air_jumps=1, dash_distance=16\n",
        "",
    };
    return fuzz_text_seed(texts[index], bytes);
}

/* What the settings hold can be given back to them. */
static void require_values_read_back(const mc_settings *settings)
{
    mc_settings *copy;
    require(mc_settings_create(NULL, &copy) == MC_OK);
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(settings, i)) != NULL; i++) {
        require(mc_settings_set(copy, setting->section, *setting->key ? setting->key : NULL,
                                setting->value, NULL) == MC_OK);
    }
    mc_settings_destroy(copy);
}

static void verify_briefly(const mc_level *level)
{
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.budget = 3000;
    mc_verifier *verifier;
    if (mc_verifier_create(level, &options, &fuzz_allocator, &verifier) != MC_OK)
        return;
    mc_status status = mc_verifier_step(verifier, INT64_MAX);
    require(status == MC_OK ? mc_verifier_report(verifier) != NULL : status == MC_ERROR_MEMORY);
    mc_verifier_destroy(verifier);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mc_settings *settings;
    mc_level *level = NULL;
    mc_error error = {""};
    require(mc_settings_create(&fuzz_allocator, &settings) == MC_OK);
    if (mc_settings_parse(settings, (const char *)data, size, "level", &error) != MC_OK) {
        require(error.message[0] && !mc_settings_at(settings, 0));
    } else if (mc_level_create(fuzz_picture(), settings, &fuzz_allocator, &level, &error) !=
               MC_OK) {
        require(error.message[0] && !level);
    } else {
        fuzz_accepted++;
        require_values_read_back(settings);
        mc_play play;
        mc_play_start(&play, level);
        fuzz_play(&play, level, 64, size);
        verify_briefly(level);
    }
    mc_level_destroy(level);
    mc_settings_destroy(settings);
    return 0;
}
