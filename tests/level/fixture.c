#include "level/fixture.h"
#include "support/ledger.h"

#include <ftw.h>
#include <unistd.h>

picture picture_create(int32_t width, int32_t height, uint32_t colour)
{
    picture image = {.rgba = malloc((size_t)width * height * 4)};
    assert_non_null(image.rgba);
    image.pixels = (mc_pixels){.bytes = image.rgba,
                               .stride = (ptrdiff_t)width * 4,
                               .width = width,
                               .height = height,
                               .channels = 4};
    picture_fill(&image, 0, 0, width, height, colour);
    return image;
}

void picture_fill(picture *image, int32_t x, int32_t y, int32_t w, int32_t h, uint32_t colour)
{
    const uint8_t bytes[] = {colour >> 24, colour >> 16, colour >> 8, colour};
    for (int32_t row = y; row < y + h && row < image->pixels.height; row++) {
        for (int32_t column = x; column < x + w && column < image->pixels.width; column++)
            memcpy(image->rgba + row * image->pixels.stride + (size_t)column * 4, bytes, 4);
    }
}

static void lay_text(mc_settings *settings, const char *text)
{
    mc_error error;
    if (mc_settings_parse(settings, text, strlen(text), NULL, &error) != MC_OK)
        fail_msg("%s", error.message);
}

mc_settings *settings_of(const char *text)
{
    mc_settings *settings;
    assert_ok(mc_settings_create(NULL, &settings));
    lay_text(settings, text);
    return settings;
}

static mc_level *level_using_up(const picture *image, mc_settings *settings)
{
    mc_level *level;
    mc_error error;
    if (mc_level_create(&image->pixels, settings, NULL, &level, &error) != MC_OK)
        fail_msg("%s", error.message);
    mc_settings_destroy(settings);
    return level;
}

mc_level *level_of(const picture *image, const char *text)
{
    return level_using_up(image, settings_of(text));
}

picture sample_picture(void)
{
    picture image = picture_create(400, 150, WHITE);
    picture_fill(&image, 0, 120, 400, 30, BLACK);
    picture_fill(&image, 0, 140, 400, 10, 0x808080ff);
    picture_fill(&image, 60, 80, 40, 2, 0x00ff00ff);
    picture_fill(&image, 0, 120, 8, 2, 0xff8000ff);
    picture_fill(&image, 200, 0, 20, 4, 0xff0000ff);
    picture_fill(&image, 150, 100, 30, 20, 0x4060ffff);
    picture_fill(&image, 34, 96, 12, 24, 0x0000ffff);
    picture_fill(&image, 70, 60, 6, 2, 0x00ffffff);
    picture_fill(&image, 72, 58, 2, 6, 0x00ffffff);
    return image;
}

mc_level *sample_level(const char *more_settings)
{
    mc_settings *settings = settings_of(text_of(sample_path("level.ini")));
    lay_text(settings, more_settings);
    picture image = sample_picture();
    mc_level *level = level_using_up(&image, settings);
    free(image.rgba);
    return level;
}

const char *value_of(const mc_settings *settings, const char *section, const char *key)
{
    static char text[MC_MAX_VALUE + 1];
    assert_ok(mc_settings_get(settings, section, key, text, sizeof text));
    return text;
}

const char *sample_path(const char *name)
{
    static char path[4096];
    const char *folder = getenv("SAMPLES");
    (void)snprintf(path, sizeof path, "%s/%s", folder ? folder : "tests/level/samples", name);
    return path;
}

const char *text_of(const char *path)
{
    static char text[65536];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}

void write_text(const char *path, const char *text)
{
    assert_ok(mc_file_write(path, text, strlen(text), 0, NULL));
}

const mc_finding *finding_of(const mc_level *level, const char *code)
{
    const mc_finding *finding;
    for (int32_t i = 0; (finding = mc_level_finding(level, i)) != NULL; i++) {
        if (strcmp(finding->code, code) == 0)
            break;
    }
    return finding;
}

static char home[4096], folder[32];

int enter_folder(void **state)
{
    (void)snprintf(folder, sizeof folder, "/tmp/maskcast-test-XXXXXX");
    return getcwd(home, sizeof home) && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    return remove(path);
}

int leave_folder(void **state)
{
    return chdir(home) || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void assert_survives_any_allocation_failure(mc_status (*attempt)(const mc_allocator *allocator))
{
    for (int32_t failing = 0;; failing++) {
        ledger memory = {.failing_call = failing + 1};
        mc_status status = attempt(LEDGER_ALLOCATOR(&memory));
        assert_int_equal(memory.blocks, 0);
        assert_int_equal(status, ledger_has_failed(&memory) ? MC_ERROR_MEMORY : MC_OK);
        if (status == MC_OK) {
            assert_true(failing > 0);
            return;
        }
    }
}
