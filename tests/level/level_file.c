#include "level/fixture.h"
#include "support/ledger.h"

#include <sys/stat.h>
#include <unistd.h>

static void assert_same_settings(const mc_settings *a, const mc_settings *b)
{
    int32_t i = 0;
    for (const mc_setting *setting; (setting = mc_settings_at(a, i)) != NULL; i++) {
        assert_non_null(mc_settings_at(b, i));
        if (setting->key[0])
            assert_string_equal(value_of(b, setting->section, setting->key), setting->value);
    }
    assert_null(mc_settings_at(b, i));
}

static void the_way_a_file_is_typed_changes_nothing(void **state)
{
    static const char *const texts[] = {
        "\xef\xbb\xbf[actor]\r\nwidth = 9\r\nheight = 7\r\n[goal a]\r\nrect = 1, 2, 3, 4\r\n",
        "[actor]\n\u00a0;\nwidth\u00a0=\u00a09\nheight=7\n[goal\u00a0a]\nrect=1,2,3,4",
        "[actor]\rwidth = 9\rheight = 7\r[goal a]\rrect = 1, 2, 3, 4",
        "  [ Actor ] ; who\n\twidth=9\n\n    HEIGHT : 7\t; tall\n[GOAL  A];\n rect=1,2,3,4  \n",
        "# \xe9\n[actor] # who\nwidth = 1\n[goal a]\nrect=1,2,3,4\n[actor]\nwidth=9\nheight=7",
        "[actor]\n\u200bwidth\f=9\n\u3000 height=7\n\ufeff;\n\ufeff[goal a]\nrect=1,2,3,4\n\x1a",
    };
    mc_settings *clean =
        settings_of("[actor]\nwidth = 9\nheight = 7\n[goal a]\nrect = 1, 2, 3, 4\n");
    for (int32_t i = 0; i < COUNT(texts); i++) {
        mc_settings *typed = settings_of(texts[i]);
        assert_same_settings(clean, typed);
        mc_settings_destroy(typed);
    }
    mc_settings_destroy(clean);
}

static void long_comments_names_and_values_stay_whole(void **state)
{
    char filler[401] = "", text[2048];
    memset(filler, 'x', sizeof filler - 1);
    for (int length = 170; length < 210; length++) {
        (void)snprintf(text, sizeof text,
                       "[actor]\n;%.*s width = 1\nheight = 7 ;%.*s width = 2\n[goal %.119sa]\n"
                       "rect = 1,1,1,1\n[goal %.119sb]\nrect = 2,2,2,2\n[image]\nart = %s\n",
                       length, filler, length, filler, filler, filler, filler + length);
        mc_settings *settings = settings_of(text);
        assert_string_equal(value_of(settings, "actor", "width"), "12");
        assert_string_equal(value_of(settings, "image", "art"), filler + length);
        assert_non_null(mc_settings_at(settings, 3));
        mc_settings_destroy(settings);
    }
}

static void assert_refused(const char *text, size_t size, mc_status status, const char *message)
{
    mc_settings *settings = settings_of("");
    mc_error error;
    assert_int_equal(mc_settings_parse(settings, text, size, "a.ini", &error), status);
    assert_contains(error.message, message);
    assert_null(mc_settings_at(settings, 0));
    assert_null(mc_settings_file_at(settings, 0));
    mc_settings_destroy(settings);
}

static void an_error_names_the_file_the_line_and_the_cause(void **state)
{
    static const char *const wrong[][2] = {
        {"[actor]\r\nwidth = 9\r\n\r\n; c\r\ngravity = 0,3\r\n", "a.ini:5: gravity must be"},
        {"[actor]\nwidth = 9\n[acter]\n", "a.ini:3: unknown section [acter]"},
        {"[]", "a.ini:1: unknown section"},
        {"[actor]\n= 9", "a.ini:2: unknown key"},
        {"[actor]\nwidth = 9\u200b", "the line holds a zero-width space (U+200B)"},
        {"[actor]\nwidth = 9\ufeff[level]", "a byte-order mark (U+FEFF)"},
        {"[\u200eactor]", "a direction mark (U+200E)"},
        {"[actor]\nwidth\u202f= 9", "a special space (U+202F)"},
    };
    static const char *const malformed[][2] = {
        {"width = 9", "a.ini:1: 'width' comes before any section"},
        {"[actor]\nwidth 9\nheight = 1\n", "a.ini:2: expected key = value"},
        {"[actor]\nwidth = 9\n  10", "a.ini:3: expected key = value"},
        {"\n[actor\n", "a.ini:2: a heading ends with ']'"},
        {"[actor] width = 9\n", "a.ini:1: a heading ends with ']'"},
    };
    for (int32_t i = 0; i < COUNT(wrong); i++)
        assert_refused(wrong[i][0], strlen(wrong[i][0]), MC_ERROR_ARGUMENT, wrong[i][1]);
    for (int32_t i = 0; i < COUNT(malformed); i++)
        assert_refused(malformed[i][0], strlen(malformed[i][0]), MC_ERROR_FORMAT, malformed[i][1]);
    assert_refused("\xff\xfe[\0a\0", 6, MC_ERROR_FORMAT, "UTF-16");
    static char large[MC_MAX_LEVEL_FILE + 1];
    memset(large, 'a', sizeof large);
    assert_refused(large, sizeof large, MC_ERROR_LIMIT, "limit of 1048576 bytes");
    assert_refused(large, sizeof large - 1, MC_ERROR_LIMIT, "a.ini:1: the line is longer");
}

static void assert_reads_back(const mc_settings *settings)
{
    for (uint32_t flags = 0; flags <= MC_WITH_HELP; flags += MC_WITH_HELP) {
        assert_ok(mc_settings_save(settings, "saved.ini", flags, NULL));
        mc_settings *read = settings_of(text_of("saved.ini"));
        assert_same_settings(settings, read);
        mc_settings_destroy(read);
    }
}

static void a_saved_file_reads_back_and_is_not_overwritten_unasked(void **state)
{
    mc_settings *settings = settings_of("");
    assert_reads_back(settings);
    assert_ok(mc_settings_load(settings, sample_path("level.ini"), NULL));
    assert_ok(mc_settings_assign(settings, "colours.hazard=", NULL));
    assert_ok(mc_settings_set(settings, "goal bare", NULL, NULL, NULL));
    assert_reads_back(settings);
    write_text("kept.ini", "mine");
    assert_int_equal(mc_settings_save(settings, "kept.ini", MC_KEEP_EXISTING, NULL), MC_ERROR_FILE);
    assert_string_equal(text_of("kept.ini"), "mine");
    mc_settings_destroy(settings);
}

static void any_name_that_is_taken_survives_a_file_and_an_assignment(void **state)
{
    static const char *const pieces[] = {"a", " ", ".", "=",    ";",  "#",  "[",  "]",
                                         ":", ",", "é", "rect", "%s", "\"", "\\", "/"};
    uint64_t seed = 2;
    mc_settings *settings = settings_of(""), *assigned = settings_of("");
    for (int32_t round = 0; round < 600; round++) {
        char name[32] = "", text[64];
        for (int32_t n = random_between(&seed, 1, 5); n > 0; n--)
            (void)snprintf(name + strlen(name), sizeof name - strlen(name), "%s",
                           pieces[random_between(&seed, 0, COUNT(pieces) - 1)]);
        (void)snprintf(text, sizeof text, "goal %s", name);
        if (mc_settings_set(settings, text, "rect", "1,2,3,4", NULL) == MC_OK) {
            (void)snprintf(text, sizeof text, "goal %s.rect=1,2,3,4", name);
            assert_ok(mc_settings_assign(assigned, text, NULL));
        }
        if (mc_settings_set(settings, "sensors", name, "123456", NULL) == MC_OK) {
            (void)snprintf(text, sizeof text, "sensors.%s=123456", name);
            assert_ok(mc_settings_assign(assigned, text, NULL));
        }
    }
    assert_non_null(mc_settings_at(settings, 300));
    assert_same_settings(settings, assigned);
    assert_reads_back(settings);
    mc_settings_destroy(assigned);
    mc_settings_destroy(settings);
}

static void every_line_that_the_help_offers_can_be_switched_on(void **state)
{
    assert_ok(mc_settings_save(NULL, "help.ini", MC_WITH_HELP, NULL));
    char *text = strdup(strstr(text_of("help.ini"), "\n[image]"));
    for (char *at = text; (at = strstr(at, "\n; ")) != NULL; at++)
        at[1] = ' ';
    picture image = sample_picture();
    mc_level *level = level_of(&image, text);
    assert_int_equal(mc_level_object_count(level, MC_OBJECT_DOOR), 1);
    mc_level_destroy(level);
    free(image.rgba);
    free(text);
}

static void assert_map_gets(const char *map, const char *config, const char *first_file,
                            const char *width, const char *art)
{
    mc_settings *settings = settings_of("");
    char path[4096];
    assert_ok(mc_settings_load_for_map(settings, map, config, NULL));
    const char *file = mc_settings_file_at(settings, 0);
    assert_string_equal(first_file[0] == '/' ? strrchr(file, '/') : file, first_file);
    assert_string_equal(value_of(settings, "actor", "width"), width);
    assert_ok(mc_settings_art_path(settings, path, sizeof path));
    assert_string_equal(path, art);
    mc_settings_destroy(settings);
}

static void a_map_gets_the_nearest_shared_file_and_then_its_own(void **state)
{
    assert_int_equal(mkdir("maps", 0700) | mkdir("maps/v1.2", 0700) | mkdir("other", 0700), 0);
    write_text("maskcast.ini", "[actor]\nwidth = 1");
    write_text("maps/maskcast.ini", "[actor]\nwidth = 2\n[image]\nart = shared.png");
    write_text("maps/v1.2/own.a.ini", "[actor]\nwidth = 3\n[image]\nart = own.png");
    write_text("given.ini", "[actor]\nwidth = 4");
    assert_map_gets("other/a.png", NULL, "maskcast.ini", "1", "");
    assert_map_gets("maps/v1.2/a.png", NULL, "maps/maskcast.ini", "2", "maps/shared.png");
    assert_map_gets("maps/v1.2/own.a.PNG", NULL, "maps/maskcast.ini", "3", "maps/v1.2/own.png");
    assert_map_gets("maps/a.png", "given.ini", "given.ini", "4", "");
    assert_int_equal(chdir("other"), 0);
    assert_map_gets("a.png", NULL, "/maskcast.ini", "1", "");
}

static void a_level_file_is_found_in_another_case_unless_there_are_several(void **state)
{
    char path[32];
    write_text("Maskcast.ini", "[actor]\nwidth = 1");
    write_text("CAVE.INI", "[actor]\nwidth = 2");
    if (access("cave.ini", F_OK) == 0)
        skip();
    assert_map_gets("a.png", NULL, "Maskcast.ini", "1", "");
    assert_map_gets("CAVE.PNG", NULL, "Maskcast.ini", "2", "");
    assert_ok(mc_level_file_path("cave.png", NULL, path, sizeof path, NULL));
    assert_string_equal(path, "CAVE.INI");
    assert_ok(mc_level_file_path("./a.png", NULL, path, sizeof path, NULL));
    assert_string_equal(path, "./a.ini");

    write_text("Cave.ini", "[actor]\nwidth = 3");
    assert_map_gets("Cave.png", NULL, "Maskcast.ini", "3", "");
    mc_settings *settings = settings_of("");
    mc_error error;
    assert_int_equal(mc_settings_load_for_map(settings, "cave.png", NULL, &error), MC_ERROR_FILE);
    assert_contains(error.message, "CAVE.INI and Cave.ini differ only in case");
    write_text("Cave.png", "another map, which Cave.ini belongs to");
    assert_map_gets("cave.png", NULL, "Maskcast.ini", "2", "");
    write_text("MASKCAST.INI", "");
    assert_int_equal(mc_settings_load_for_map(settings, "a.png", NULL, NULL), MC_ERROR_FILE);
    mc_settings_destroy(settings);
}

static void a_folder_cache_keeps_any_number_of_folders_apart(void **state)
{
    mc_folder_cache *cache;
    assert_ok(mc_folder_cache_create(NULL, &cache));
    for (int32_t i = 0; i < 300; i++) {
        /* Each new folder is followed by two older ones, of which some have left the cache. */
        int folder = (int[]){i / 3, i / 6, i / 30}[i % 3];
        char name[32], map[32], path[32];
        (void)snprintf(name, sizeof name, "%d", folder);
        (void)mkdir(name, 0700);
        (void)snprintf(name, sizeof name, "%d/M%d.INI", folder, folder);
        write_text(name, "");
        (void)snprintf(map, sizeof map, "%d/m%d.png", folder, folder);
        assert_ok(mc_level_file_path(map, cache, path, sizeof path, NULL));
        assert_int_equal(access(path, F_OK), 0);
    }
    mc_folder_cache_destroy(cache);
}

static void a_folder_cache_out_of_memory_passes_over_no_file(void **state)
{
    write_text("M.INI", "");
    write_text("other.ini", "");
    for (int32_t call = 2; call <= 6; call++) {
        ledger book = {.failing_call = call};
        mc_folder_cache *cache;
        char path[32];
        assert_ok(mc_folder_cache_create(LEDGER_ALLOCATOR(&book), &cache));
        mc_status status = mc_level_file_path("m.png", cache, path, sizeof path, NULL);
        assert_int_equal(status, ledger_has_failed(&book) ? MC_ERROR_MEMORY : MC_OK);
        assert_ok(mc_level_file_path("m.png", cache, path, sizeof path, NULL));
        assert_int_equal(access(path, F_OK), 0);
        mc_folder_cache_destroy(cache);
        assert_int_equal(book.blocks, 0);
    }
}

/* The message of the map's finding with this code, or "". It goes through a copy of the level. */
static const char *warning_of(const char *map, const char *config, const char *code)
{
    static mc_error text;
    picture image = sample_picture();
    mc_settings *settings = settings_of("");
    mc_level *level, *copy;
    assert_ok(mc_settings_load_for_map(settings, map, config, NULL));
    assert_ok(mc_level_create(&image.pixels, settings, NULL, &level, NULL));
    assert_ok(mc_level_copy(level, NULL, &copy));
    assert_int_equal(mc_level_finding_count(copy), mc_level_finding_count(level));
    const mc_finding *finding = finding_of(copy, code);
    assert_true(!finding || finding->severity == MC_SEVERITY_WARNING);
    (void)snprintf(text.message, sizeof text.message, "%s", finding ? finding->message : "");
    mc_level_destroy(copy);
    mc_level_destroy(level);
    mc_settings_destroy(settings);
    free(image.rgba);
    return text.message;
}

static void a_file_that_looks_meant_for_a_map_is_named(void **state)
{
    static const char *const others[] = {"in/m.ini.bak", "in/m.ini~",    "in/m.txt",
                                         "in/m2.ini",    "in/m.ini.png", "m.ini.txt"};
    static const char *const strays[] = {"in/m.ini.txt", "in/m.png.ini", "in/M.PNG.INI.TXT",
                                         "in/m .ini",    "in/m.ini.ini", "maskcast.ini.txt"};
    assert_int_equal(mkdir("in", 0700), 0);
    for (int32_t i = 0; i < COUNT(strays); i++) {
        write_text(strays[i], "");
        assert_contains(warning_of("in/m.png", NULL, "stray-level-file"), strays[i]);
        assert_string_equal(warning_of("in/m.png", strays[i], "stray-level-file"), "");
        assert_int_equal(remove(strays[i]), 0);
    }
    for (int32_t i = 0; i < COUNT(others); i++)
        write_text(others[i], "");
    assert_string_equal(warning_of("in/m.png", NULL, "stray-level-file"), "");
    write_text("m.ini", "");
    assert_contains(warning_of("m.png", NULL, "stray-level-file"), "move what it says into m.ini");
    write_text("m.ini", "[verify]\nignore = stray-level-file");
    assert_string_equal(warning_of("m.png", NULL, "stray-level-file"), "");
}

static void an_object_whose_key_comes_under_two_headings_is_named(void **state)
{
    write_text("m.ini", "[item gem]\nrect=1,1,1,1\n[actor]\n[ Item\tGEM ]\nRect=2,2,2,2");
    assert_contains(warning_of("m.png", NULL, "repeated-section"),
                    "m.ini:5: another [Item GEM] above already gives rect");
    write_text("maskcast.ini", "[platform a]\nrect=1,1,1,1");
    write_text("m.ini", "[platform a]\nrect=2,2,2,2\nrect=3,3,3,3\n[actor]\nwidth=9\n"
                        "[platform a]\nspeed=2\n[goal a]\nrect=1,1,1,1\n[actor]\nwidth=8");
    assert_string_equal(warning_of("m.png", NULL, "repeated-section"), "");
}

static void a_name_is_found_without_its_unseen_characters_unless_they_tell_two_apart(void **state)
{
    picture image = sample_picture();
    mc_level *level = level_of(&image, "[item a\u200cb]\nrect=1,1,1,1\n[item ab]\nrect=1,1,1,1\n"
                                       "[item key\u200b]\nrect=1,1,1,1\n"
                                       "[door d]\nrect=1,1,1,1\nopens_on = \ufeffKey");
    assert_int_equal(mc_level_find_object(level, MC_OBJECT_ITEM, "ab"), 1);
    assert_int_equal(mc_level_find_object(level, MC_OBJECT_ITEM, "key"), 2);
    assert_int_equal(mc_level_find_object(level, MC_OBJECT_ITEM, "ke"), -1);
    mc_level_destroy(level);
    free(image.rgba);
}

static void a_png_loads_with_its_level_file_and_errors_name_the_map(void **state)
{
    picture image = sample_picture();
    assert_ok(mc_pixels_save(&image.pixels, "cave.png", NULL));
    free(image.rgba);
    write_text("cave.ini", text_of(sample_path("level.ini")));
    mc_level *level;
    mc_error error;
    assert_ok(mc_level_load("cave.png", NULL, NULL, &level, NULL));
    assert_int_equal(mc_level_object_count(level, MC_OBJECT_ITEM), 2);
    mc_level_destroy(level);
    write_text("cave.ini", "[goal exit]");
    assert_int_equal(mc_level_load("cave.png", NULL, NULL, &level, &error), MC_ERROR_ARGUMENT);
    assert_contains(error.message, "cave.png: cave.ini: [goal exit] needs rect");
    assert_null(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(the_way_a_file_is_typed_changes_nothing),
        folder_test(long_comments_names_and_values_stay_whole),
        folder_test(an_error_names_the_file_the_line_and_the_cause),
        folder_test(a_saved_file_reads_back_and_is_not_overwritten_unasked),
        folder_test(any_name_that_is_taken_survives_a_file_and_an_assignment),
        folder_test(every_line_that_the_help_offers_can_be_switched_on),
        folder_test(a_map_gets_the_nearest_shared_file_and_then_its_own),
        folder_test(a_level_file_is_found_in_another_case_unless_there_are_several),
        folder_test(a_folder_cache_keeps_any_number_of_folders_apart),
        folder_test(a_folder_cache_out_of_memory_passes_over_no_file),
        folder_test(a_file_that_looks_meant_for_a_map_is_named),
        folder_test(an_object_whose_key_comes_under_two_headings_is_named),
        folder_test(a_name_is_found_without_its_unseen_characters_unless_they_tell_two_apart),
        folder_test(a_png_loads_with_its_level_file_and_errors_name_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
