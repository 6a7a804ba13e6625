/* One level as a file of each editor, beside its own PNG. */
#include <maskcast/import.h>
#include <maskcast/maskcast.h>

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/race.h"
#include "import/encode.h"
#include "support/random.h"

enum {
    SQUARE = 1,
    SLOPE = 2,
    SLOPED_FORMATS = 4,
    FORMATS = 6
};

static int side; /* of a tile */

#define MIRRORED 0x80000000U

static const char *const files[FORMATS] = {"level.png", "csv.tmx",   "zlib.tmx",
                                           "level.tmj", "grid.ldtk", "tiles.ldtk"};

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

/* Storeys of uneven ground with gaps. With `sloped`, each step up or down is a ramp. */
static uint32_t *make_cells(int32_t size, bool sloped)
{
    uint32_t *cells = calloc((size_t)size * size, sizeof *cells);
    require(cells, "memory");
    uint64_t seed = 1;
    for (int32_t base = 11; base < size; base += 12) {
        for (int32_t x = 0, depth = 3; x < size; x++) {
            int32_t step = random_between(&seed, -3, 3) / 3;
            step = depth + step < 1 || depth + step > 7 ? 0 : step;
            int32_t height = random_between(&seed, 0, 19) ? depth + (step > 0) : 0;
            for (int32_t up = 0; up < height; up++) {
                uint32_t ramp = SLOPE | (step < 0 ? MIRRORED : 0);
                cells[(base - up) * size + x] = sloped && step && up == height - 1 ? ramp : SQUARE;
            }
            depth += step;
        }
    }
    return cells;
}

static void write_tmx(const char *path, const uint32_t *cells, int size, cell_encoding encoding)
{
    FILE *file = fopen(path, "w");
    require(file, path);
    (void)fprintf(file,
                  "<map orientation='orthogonal' width='%d' height='%d' tilewidth='%d' "
                  "tileheight='%d'><tileset firstgid='1' tilewidth='%d' tileheight='%d' "
                  "tilecount='2'><image source='none.png'/><tile id='1'><objectgroup><object>"
                  "<polygon points='0,%d %d,0 %d,%d'/></object></objectgroup></tile>"
                  "</tileset><layer name='Ground' width='%d' height='%d'><data %s>",
                  size, size, side, side, side, side, side, side, side, side, size, size,
                  xml_attributes_of(encoding));
    write_cells(file, encoding, cells, size * size);
    (void)fputs("</data></layer></map>", file);
    require(fclose(file) == 0, path);
}

static void write_tmj(const char *path, const uint32_t *cells, int size)
{
    FILE *file = fopen(path, "w");
    require(file, path);
    (void)fprintf(file,
                  "{\"orientation\":\"orthogonal\",\"width\":%d,\"height\":%d,"
                  "\"tilewidth\":%d,\"tileheight\":%d,\"tilesets\":[{\"firstgid\":1,"
                  "\"tilewidth\":%d,\"tileheight\":%d,\"tilecount\":2,\"image\":\"none.png\","
                  "\"tiles\":[{\"id\":1,\"objectgroup\":{\"objects\":[{\"polygon\":[{\"y\":%d},"
                  "{\"x\":%d},{\"x\":%d,\"y\":%d}]}]}}]}],\"layers\":[{\"type\":"
                  "\"tilelayer\",\"name\":\"Ground\",\"width\":%d,\"height\":%d,\"data\":[",
                  size, size, side, side, side, side, side, side, side, side, size, size);
    write_cells(file, AS_CSV, cells, size * size);
    (void)fputs("]}]}", file);
    require(fclose(file) == 0, path);
}

/* As a layer of tiles, or as an IntGrid that the same tiles dress. */
static void write_ldtk(const char *path, const uint32_t *cells, int size, bool int_grid)
{
    FILE *file = fopen(path, "w");
    require(file, path);
    (void)fprintf(file,
                  "{\"defs\":{\"layers\":[{\"uid\":1,\"intGridValues\":[{\"value\":1}]}],"
                  "\"tilesets\":[{\"uid\":2,\"tileGridSize\":%d}]},\"levels\":[{\"pxWid\":%d,"
                  "\"pxHei\":%d,\"layerInstances\":[{\"__identifier\":\"Ground\",\"__type\":\"%s\","
                  "\"layerDefUid\":1,\"__tilesetDefUid\":2,\"__gridSize\":%d,\"__cWid\":%d,"
                  "\"__cHei\":%d,\"intGridCsv\":[",
                  side, size * side, size * side, int_grid ? "IntGrid" : "Tiles", side, size, size);
    write_cells(file, AS_CSV, cells, int_grid ? size * size : 0);
    (void)fprintf(file, "],\"%s\":[", int_grid ? "autoLayerTiles" : "gridTiles");
    for (int i = 0, count = 0; i < size * size; i++) {
        if (cells[i])
            (void)fprintf(file,
                          "%s\n{\"px\":[%d,%d],\"src\":[0,0],\"f\":0,\"t\":0,\"d\":[7,%d],\"a\":1}",
                          count++ ? "," : "", i % size * side, i / size * side, i);
    }
    (void)fputs("]}]}]}", file);
    require(fclose(file) == 0, path);
}

/* A spawn is given, as the search for one would take most of the time. */
static mc_level *load(const char *path)
{
    mc_settings *settings;
    require(mc_settings_create(NULL, &settings) == MC_OK &&
                mc_settings_assign(settings, "level.spawn=20,30", NULL) == MC_OK,
            "settings");
    mc_level *level;
    mc_error error;
    mc_status status = mc_import_handles(path)
                           ? mc_level_import(path, settings, NULL, NULL, &level, &error)
                           : mc_level_load(path, settings, NULL, &level, &error);
    require(status == MC_OK, error.message);
    mc_settings_destroy(settings);
    return level;
}

/* LDtk has no collision shapes. */
static void write_files(int32_t size, bool sloped)
{
    uint32_t *cells = make_cells(size, sloped);
    write_tmx(files[1], cells, size, AS_CSV);
    write_tmx(files[2], cells, size, AS_ZLIB);
    write_tmj(files[3], cells, size);
    for (int32_t i = SLOPED_FORMATS; !sloped && i < FORMATS; i++)
        write_ldtk(files[i], cells, size, i == SLOPED_FORMATS);
    free(cells);
    mc_level *level = load(files[1]);
    require(mc_mask_save(mc_world_layer(mc_level_world(level), MC_SOLID), files[0], NULL) == MC_OK,
            files[0]);
    mc_level_destroy(level);
}

/* The parsers allocate by themselves, so memory is measured on a process of its own. This one stays
 * small by leaving all work to others. Returns the peak in MiB. */
static double apart(void (*work)(int32_t, bool), int32_t number, bool sloped)
{
    require(fflush(stdout) == 0, "output");
    pid_t child = fork();
    if (child == 0) {
        work(number, sloped);
        _exit(fflush(stdout) != 0);
    }
    int status;
    struct rusage usage;
    require(wait4(child, &status, 0, &usage) == child && status == 0, "a measurement");
    return (double)usage.ru_maxrss / 1024;
}

static void load_once(int32_t format, bool sloped)
{
    mc_level_destroy(load(files[format]));
}

static void drop_level(void *context)
{
    mc_level **level = context;
    mc_level_destroy(*level);
    *level = NULL;
}

#define LOADER(format)                                                                             \
    static uint64_t load_##format(void *context)                                                   \
    {                                                                                              \
        mc_level **level = context;                                                                \
        *level = load(files[format]);                                                              \
        return mc_mask_count(mc_world_layer(mc_level_world(*level), MC_SOLID));                    \
    }
LOADER(0)
LOADER(1)
LOADER(2)
LOADER(3)
LOADER(4)
LOADER(5)

static void time_formats(int32_t count, bool sloped)
{
    contender racers[FORMATS] = {{.run = load_0}, {.run = load_1}, {.run = load_2},
                                 {.run = load_3}, {.run = load_4}, {.run = load_5}};
    for (int32_t i = 0; i < count; i++)
        racers[i].reset = drop_level;
    require(race(racers, count, &(mc_level *){NULL}), "the same terrain");
    for (int32_t i = 0; i < count; i++)
        printf("  %-10s %7.1f ms, %.2f of the PNG's time\n", files[i], racers[i].nanoseconds / 1e6,
               racers[i].nanoseconds / racers[0].nanoseconds);
}

static void measure(int32_t size, bool sloped)
{
    int32_t count = sloped ? SLOPED_FORMATS : FORMATS;
    printf("%dx%d tiles of %d pixels, %s\n", (int)size, (int)size, side,
           sloped ? "some sloped" : "all square");
    apart(write_files, size, sloped);
    apart(time_formats, count, sloped);
    double peaks[FORMATS];
    for (int32_t i = 0; i < count; i++)
        peaks[i] = apart(load_once, i, sloped);
    printf("  peak MiB, in that order:");
    for (int32_t i = 0; i < count; i++)
        printf(" %.0f", peaks[i]);
    printf("\n");
}

int main(void)
{
    char folder[] = "import-XXXXXX";
    require(mkdtemp(folder) && chdir(folder) == 0, "a folder to work in");
    side = 16;
    for (int32_t size = 250; size <= 1000; size *= 2)
        measure(size, false);
    measure(1000, true);
    side = 8;
    measure(1000, false);
    for (int32_t i = 0; i < FORMATS; i++)
        require(remove(files[i]) == 0, files[i]);
    require(chdir("..") == 0 && rmdir(folder) == 0, folder);
    return 0;
}
