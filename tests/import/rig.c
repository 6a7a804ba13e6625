#include "import/rig.h"

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int rig_set_up(void **state)
{
    rig *r = *state = calloc(1, sizeof *r);
    (void)snprintf(r->folder, sizeof r->folder, "import-XXXXXX");
    return mkdtemp(r->folder) ? chdir(r->folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    return remove(path);
}

int rig_tear_down(void **state)
{
    rig *r = *state;
    mc_level_destroy(r->level);
    int failed = chdir("..") || nftw(r->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(r);
    return failed;
}

void write_text(const char *path, const char *text)
{
    char folder[64];
    (void)snprintf(folder, sizeof folder, "%.*s", (int)strcspn(path, "/"), path);
    if (strchr(path, '/'))
        (void)mkdir(folder, 0777);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (; *text; text++)
        (void)fputc(*text == '\'' ? '"' : *text, file);
    assert_int_equal(fclose(file), 0);
}

void write_picture(const char *path, const char *art)
{
    static const uint8_t palette[256][4] = {['#'] = {0, 0, 0, 255},
                                            ['m'] = {255, 0, 255, 255},
                                            ['+'] = {0, 0, 0, 128},
                                            ['-'] = {0, 0, 0, 127}};
    int32_t width = (int32_t)strcspn(art, "|"), height = (int32_t)(strlen(art) + 1) / (width + 1);
    mc_pixels pixels = {(const uint8_t *)art, width + 1, palette[0], width, height, 1, {0}};
    assert_ok(mc_pixels_save(&pixels, path, NULL));
}

static void hear(void *context, const mc_import_note *note)
{
    rig *r = context;
    size_t used = strlen(r->heard), room = sizeof r->heard - used;
    static const char *const kinds[] = {"file", "level", "", "has", "remark", "nothing solid"};
    if (note->kind == MC_IMPORT_TAKEN)
        (void)snprintf(r->heard + used, room, "%s %s %d\n", note->role, note->text,
                       (int)note->count);
    else if (note->kind == MC_IMPORT_LEVEL)
        (void)snprintf(r->heard + used, room, "level %s %d,%d\n", note->text, (int)note->origin.x,
                       (int)note->origin.y);
    else
        (void)snprintf(r->heard + used, room, "%s %s\n", kinds[note->kind], note->text);
}

mc_status try_import(rig *r, const char *path, const char *keys)
{
    char text[1024];
    int size = snprintf(text, sizeof text, "[import]\n%s\n", keys);
    mc_settings *settings;
    assert_ok(mc_settings_create(NULL, &settings));
    if (mc_settings_parse(settings, text, size, "keys.ini", &r->error) != MC_OK)
        fail_msg("%s", r->error.message);
    mc_level_destroy(r->level);
    (void)snprintf(r->heard, sizeof r->heard, "\n");
    r->error.message[0] = '\0';
    mc_status status = mc_level_import(path, settings, &(mc_import_listener){hear, r}, r->allocator,
                                       &r->level, &r->error);
    mc_settings_destroy(settings);
    assert_int_equal(status == MC_OK, r->level != NULL);
    return status;
}

void import_file(rig *r, const char *path, const char *keys)
{
    if (try_import(r, path, keys) != MC_OK)
        fail_msg("%s", r->error.message);
}

void import_text(rig *r, const char *text, const char *keys)
{
    write_text("map.tmx", text);
    import_file(r, "map.tmx", keys);
}

static char letter_at(const mc_world *world, int32_t x, int32_t y)
{
    static const uint32_t categories[] = {MC_STEEL, MC_SPRING, MC_SOLID, MC_ONE_WAY, MC_HAZARD};
    int32_t i = 0;
    while (i < COUNT(categories) && !(mc_world_layer(world, categories[i]) &&
                                      mc_mask_get(mc_world_layer(world, categories[i]), x, y)))
        i++;
    return "S^#-x."[i];
}

void assert_art(const rig *r, int32_t scale, const char *art)
{
    const mc_world *world = mc_level_world(r->level);
    mc_rect map = mc_world_map_rect(world);
    char found[4096], *end = found;
    assert_true(map.w % scale == 0 && map.h % scale == 0);
    assert_true((map.w / scale + 1) * (map.h / scale) <= COUNT(found));
    for (int32_t y = 0; y < map.h; y += scale) {
        for (int32_t x = 0; x < map.w; x += scale, end++) {
            *end = letter_at(world, x, y);
            for (int32_t i = 0; i < scale * scale; i++)
                if (letter_at(world, x + i % scale, y + i / scale) != *end)
                    *end = '?';
        }
        *end++ = y + scale < map.h ? '|' : '\0';
    }
    assert_string_equal(found, art);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}

void assert_heard(const rig *r, const char *line)
{
    char whole[512];
    (void)snprintf(whole, sizeof whole, "\n%s\n", line);
    assert_contains(r->heard, whole);
}

void assert_setting(const rig *r, const char *section, const char *key, const char *value)
{
    char found[512];
    assert_ok(mc_settings_get(mc_level_settings(r->level), section, key, found, sizeof found));
    assert_string_equal(found, value);
}

void assert_names(const rig *r, int32_t kind, const char *names)
{
    char found[1024] = "";
    for (int32_t i = 0; i < mc_level_object_count(r->level, kind); i++)
        (void)snprintf(found + strlen(found), sizeof found - strlen(found), "%s%s", i ? "," : "",
                       mc_level_object(r->level, kind, i)->name);
    assert_string_equal(found, names);
}

const mc_mask *terrain_of(const rig *r)
{
    return mc_world_layer(mc_level_world(r->level), MC_SOLID);
}
