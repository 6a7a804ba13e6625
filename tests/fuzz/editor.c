#include "fuzz/editor.h"

#include <maskcast/import.h>

#include <unistd.h>

enum {
    PATH_SIZE = 4096,
    LARGEST_BLOCK = 1 << 16 /* a large map is one digit away, and slow */
};

static char folder[PATH_SIZE / 2];

static void *allocate(void *context, size_t size)
{
    return size > LARGEST_BLOCK ? NULL : malloc(size);
}

size_t fuzz_quoted_seed(const char *text, uint8_t bytes[FUZZ_MAX_SEED])
{
    size_t size = fuzz_text_seed(text, bytes);
    for (size_t i = 0; i < size; i++)
        bytes[i] = bytes[i] == '\'' ? '"' : bytes[i];
    return size;
}

static const char *path_of(const char *name)
{
    static char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void write_file(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(path_of(name), "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void remove_folder(void)
{
    static const char *const names[] = {"a.png", "m1_0.tmx", "map", "b", ""};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        (void)remove(path_of(names[i]));
}

static void make_folder(void)
{
    static const char map[] =
        "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>"
        "<objectgroup name='wall'><object width='9' height='3'/></objectgroup></map>";
    const char *parent = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/maskcast-XXXXXX", parent ? parent : "/tmp");
    require(mkdtemp(folder) && atexit(remove_folder) == 0);
    require(mc_pixels_save(fuzz_picture(), path_of("a.png"), NULL) == MC_OK);
    write_file("m1_0.tmx", map, sizeof map - 1);
}

/* A path is told before it is opened, so spoiling it here keeps a run inside its own folder. */
static void confine(char *path)
{
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0 || strrchr(path, '/') != path + length)
        path[0] = '\0';
}

static void hear(void *context, const mc_import_note *note)
{
    if (note->kind == MC_IMPORT_FILE)
        confine((char *)note->text);
    require(strlen(note->text) < MC_MAX_IMPORT_BYTES && note->role && note->count >= 0);
}

static bool import_with(const char *shapes)
{
    mc_settings *settings;
    mc_level *level;
    mc_error error = {""};
    require(mc_settings_create(NULL, &settings) == MC_OK);
    require(mc_settings_set(settings, "import", "shapes", shapes, NULL) == MC_OK);
    mc_status status =
        mc_level_import(path_of("map"), settings, &(mc_import_listener){hear, NULL},
                        &(mc_allocator){allocate, fuzz_allocator.release, NULL}, &level, &error);
    require(status == MC_OK ? level != NULL : error.message[0] && !level);
    if (level) {
        mc_play play;
        mc_play_start(&play, level);
        fuzz_play(&play, level, 8, 1);
    }
    mc_level_destroy(level);
    mc_settings_destroy(settings);
    return status == MC_OK;
}

void fuzz_import(const uint8_t *data, size_t size)
{
    if (!folder[0])
        make_folder();
    const uint8_t *feed = memchr(data, '\f', size);
    size_t first = feed ? (size_t)(feed - data) : size, second = feed ? size - first - 1 : 0;
    write_file("map", data, first);
    write_file("b", data + size - second, second);
    int32_t accepted = import_with("auto") + import_with("alpha");
    fuzz_accepted += accepted == 2 && import_with("cell");
}
