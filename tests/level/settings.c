#include "level/fixture.h"

static void every_row_takes_its_default_or_example_and_the_ends_of_its_range(void **state)
{
    mc_settings *settings = settings_of("");
    mc_setting_info row;
    int32_t count = 0;
    for (; mc_setting_describe(count, &row); count++) {
        char section[32], text[MC_DECIMAL_TEXT];
        bool object = row.named && strcmp(row.section, "sensors") != 0;
        (void)snprintf(section, sizeof section, "%s%s", row.section, object ? " a" : "");
        const char *value = row.default_value[0] ? row.default_value : row.example;
        assert_true(value[0] && row.help[0]);
        assert_string_equal(value_of(settings, section, row.key), row.default_value);
        assert_ok(mc_settings_set(settings, section, row.key, value, NULL));
        assert_string_equal(value_of(settings, section, row.key), value);
        if (row.kind != MC_SETTING_INTEGER && row.kind != MC_SETTING_DECIMAL)
            continue;
        int32_t unit = row.kind == MC_SETTING_INTEGER ? MC_ONE : 1;
        const int32_t tried[] = {row.low, row.high, row.low - 1, row.high + 1};
        for (int32_t i = 0; i < COUNT(tried); i++) {
            mc_error error;
            mc_fixed_to_text(tried[i] * unit, text);
            assert_int_equal(mc_settings_set(settings, section, row.key, text, &error),
                             i < 2 ? MC_OK : MC_ERROR_ARGUMENT);
            if (i >= 2)
                assert_contains(error.message, row.key);
        }
    }
    assert_true(count >= 46);
    mc_settings_destroy(settings);
}

static void the_manual_gives_every_key_and_its_range(void **state)
{
    const char *manual = text_of(sample_path("../../../docs/formats.md"));
    mc_setting_info row;
    for (int32_t i = 0; mc_setting_describe(i, &row); i++) {
        char text[128], low[MC_DECIMAL_TEXT], high[MC_DECIMAL_TEXT];
        bool decimal = row.kind == MC_SETTING_DECIMAL;
        int32_t unit = decimal ? 1 : MC_ONE;
        if (decimal || row.kind == MC_SETTING_INTEGER)
            (void)snprintf(text, sizeof text, "`%s` | %s to %s%s | %s%s", row.key,
                           mc_fixed_to_text(row.low * unit, low),
                           mc_fixed_to_text(row.high * unit, high), decimal ? ", decimal" : "",
                           row.default_value, row.default_value[0] ? " |" : "`");
        else
            (void)snprintf(text, sizeof text, "`%s`", row.key);
        if (strcmp(row.section, "sensors") != 0 && !strstr(manual, text))
            fail_msg("docs/formats.md lacks %s", text);
    }
}

static void a_bad_setting_is_explained_and_changes_nothing(void **state)
{
    static const char *const cases[][2] = {
        {"actor.run_sped=3", "did you mean 'run_speed'?"},
        {"actr.width=3", "did you mean 'actor'?"},
        {"level.gravity=1", "it belongs in [actor]"},
        {"image.colour=1", "use solid, empty, scale or art"},
        {"actor.run_speed=2,5", "decimals follow a point"},
        {"actor.width=12.5", "a whole number from 1 to 1024"},
        {"actor.width=4294967308", "a whole number from 1 to 1024"},
        {"actor.width=12 # px", "a comment after a value starts with"},
        {"actor.style=classic # old", "a comment after a value starts with"},
        {"image.solid=\"dark\"", "no quotes"},
        {"actor.width=", "needs a value"},
        {"actor.style=topdwn", "did you mean 'topdown'?"},
        {"level.sides=kill", "use wall, open or wrap"},
        {"actor.dash_ways=4", "use 2 or 8"},
        {"actor.rules=3", "from 1 to 2"},
        {"platform a.to=1,2,3", "up to 64 such points"},
        {"link a.on=left", "use touch, up or down"},
        {"item a.grants=air_jumps", "KEY=VALUE"},
        {"item a.grants=air_jump=1", "did you mean 'air_jumps'?"},
        {"item a.grants=gravity=1", "cannot grant 'gravity'"},
        {"item a.grants=air_jumps=17", "from 0 to 16"},
        {"item a.grants=air_jumps=", "needs a value"},
        {"level.spawn=1,2,3", "X, Y"},
        {"level.spawn=1", "X, Y"},
        {"goal a.rect=1,2,0,4", "W and H from 1"},
        {"goal.rect=1,2,3,4", "a goal needs a name"},
        {"actor bob.width=1", "takes no name"},
        {"colours.hazard=red", "RRGGBB"},
        {"colours.hazard=ff0000ff", "RRGGBB"},
        {"image.solid=ff0000,", "RRGGBB"},
        {"verify.ignore=specks", "did you mean 'speck'?"},
        {"verify.require=goal, exit", "unknown check 'exit'; use goal"},
        {"image.art=a\nb", "control character"},
        {"goal a\033[2J.rect=1,2,3,4", "control character"},
        {"goal a ;b.rect=1,2,3,4", "would start a comment"},
        {"width=12", "section.key=value"},
        {"width=1.5", "section.key=value"},
        {"actor.width", "section.key=value"},
    };
    mc_settings *settings = settings_of("");
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_error error;
        assert_int_equal(mc_settings_assign(settings, cases[i][0], &error), MC_ERROR_ARGUMENT);
        assert_contains(error.message, cases[i][1]);
        assert_null(mc_settings_at(settings, 0));
    }
    mc_settings_destroy(settings);
}

static void values_come_back_in_their_usual_spelling(void **state)
{
    static const char *const cases[][4] = {
        {" ACTOR . Style = TopDown ", "actor", "style", "topdown"},
        {"Colors.Hazard=#FF0000 , 00aB00", "colours", "hazard", "ff0000,00ab00"},
        {"actor.run_speed=+03.50", "actor", "run_speed", "3.5"},
        {"actor.width=16.0", "actor", "width", "16"},
        {"actor.ledge_grab=TRUE", "actor", "ledge_grab", "yes"},
        {"level.spawn=-4 ,7", "level", "spawn", "-4, 7"},
        {"sensors.deep.water=4060ff", "sensors", "Deep.Water", "4060ff"},
        {"image.art=a.rect=b.png", "image", "art", "a.rect=b.png"},
        {"goal e=mc2 v1.5.rect=1,2,3,4", "goal E=MC2 v1.5", "rect", "1, 2, 3, 4"},
        {"door d.opens_on=a.b=c", "door d", "opens_on", "a.b=c"},
    };
    mc_settings *settings = settings_of("");
    for (int32_t i = 0; i < COUNT(cases); i++) {
        assert_ok(mc_settings_assign(settings, cases[i][0], NULL));
        assert_string_equal(value_of(settings, cases[i][1], cases[i][2]), cases[i][3]);
    }
    char small[7];
    assert_int_equal(mc_settings_get(settings, "actor", "style", small, sizeof small),
                     MC_ERROR_CAPACITY);
    mc_settings_destroy(settings);
}

static void the_later_of_solid_and_empty_wins(void **state)
{
    mc_settings *settings = settings_of("[image]\nsolid = light\n");
    assert_ok(mc_settings_assign(settings, "image.empty=", NULL));
    assert_string_equal(value_of(settings, "image", "solid"), "light");
    assert_ok(mc_settings_assign(settings, "image.empty=ff00ff", NULL));
    assert_string_equal(value_of(settings, "image", "solid"), "auto");
    assert_string_equal(value_of(settings, "image", "empty"), "ff00ff");
    mc_settings *over = settings_of("[image]\nsolid = auto\n");
    assert_ok(mc_settings_merge(settings, over, NULL, NULL));
    assert_string_equal(value_of(settings, "image", "empty"), "");
    mc_settings_destroy(over);
    mc_settings_destroy(settings);
}

static void a_tuning_goes_into_settings_and_comes_back(void **state)
{
    mc_settings *settings = settings_of("");
    mc_tuning defaults, given, read;
    mc_tuning_init(&defaults, sizeof defaults);
    given = read = defaults;
    mc_settings_tuning(settings, &read);
    assert_memory_equal(&read, &defaults, sizeof read);
    given.style = MC_STYLE_TOPDOWN;
    given.gravity = 12345;
    given.jump_height = 4096;
    assert_ok(mc_settings_set_tuning(settings, &given, NULL));
    mc_settings_tuning(settings, &read);
    assert_memory_equal(&read, &given, sizeof read);
    assert_null(mc_settings_at(settings, 3));
    assert_string_equal(value_of(settings, "level", "bottom"), "wall");
    mc_settings_destroy(settings);
}

static void each_limit_is_named_and_refuses_one_more(void **state)
{
    static const struct {
        const char *before, *after;
        int32_t limit;
    } cases[] = {
        {"goal ", ".rect=1,1,1,1", MC_MAX_GOALS}, {"item ", ".rect=1,1,1,1", MC_MAX_ITEMS},
        {"door ", ".rect=1,1,1,1", MC_MAX_DOORS}, {"platform ", ".to=1,1", MC_MAX_PLATFORMS},
        {"patrol ", ".speed=1", MC_MAX_PATROLS},  {"sensors.", "=123456", MC_MAX_SENSORS}};
    mc_settings *settings = settings_of("");
    static char text[MC_MAX_VALUE + 2];
    mc_error error;
    for (int32_t i = 0; i < COUNT(cases); i++) {
        for (int32_t n = 0; n <= cases[i].limit; n++) {
            (void)snprintf(text, sizeof text, "%s%d%s", cases[i].before, n, cases[i].after);
            assert_int_equal(mc_settings_assign(settings, text, &error),
                             n < cases[i].limit ? MC_OK : MC_ERROR_LIMIT);
        }
        assert_contains(error.message, "limit");
    }
    for (size_t n = 0; n <= MC_MAX_COLOURS; n++) {
        memcpy(text + n * 7, ",123456", 8);
        assert_int_equal(mc_settings_set(settings, "image", "solid", text + 1, NULL),
                         n < MC_MAX_COLOURS ? MC_OK : MC_ERROR_LIMIT);
    }
    memset(text, 'a', MC_MAX_VALUE + 1);
    assert_int_equal(mc_settings_set(settings, "image", "art", text, NULL), MC_ERROR_LIMIT);
    assert_ok(mc_settings_set(settings, "image", "art", text + 1, NULL));
    text[MC_MAX_NAME + 1] = '\0';
    assert_int_equal(mc_settings_set(settings, "door d", "opens_on", text, NULL), MC_ERROR_LIMIT);
    assert_ok(mc_settings_set(settings, "door 0", "opens_on", text + 1, NULL));
    mc_settings_destroy(settings);
}

static mc_status attempt_to_read_a_file(const mc_allocator *allocator)
{
    mc_settings *settings;
    mc_status status = mc_settings_create(allocator, &settings);
    if (status != MC_OK)
        return status;
    status = mc_settings_load(settings, sample_path("level.ini"), NULL);
    assert_int_equal(mc_settings_at(settings, 0) != NULL, status == MC_OK);
    mc_settings_destroy(settings);
    return status;
}

static void running_out_of_memory_changes_nothing(void **state)
{
    assert_survives_any_allocation_failure(attempt_to_read_a_file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_takes_its_default_or_example_and_the_ends_of_its_range),
        cmocka_unit_test(the_manual_gives_every_key_and_its_range),
        cmocka_unit_test(a_bad_setting_is_explained_and_changes_nothing),
        cmocka_unit_test(values_come_back_in_their_usual_spelling),
        cmocka_unit_test(the_later_of_solid_and_empty_wins),
        cmocka_unit_test(a_tuning_goes_into_settings_and_comes_back),
        cmocka_unit_test(each_limit_is_named_and_refuses_one_more),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
