/* Random maps in every encoding, against what Tiled's own tmxrasterizer draws. */
#include "import/encode.h"
#include "import/rig.h"

#include <stdlib.h>

#include "base/bits.h"

#define ROUNDS 36
#define CHUNK 16
#define SHEETS 2
#define TILES_IN_SET 4

typedef struct writer {
    FILE *file;
    uint64_t seed;
    cell_encoding encoding;
    bool infinite;
    mc_point size, cell;
    /* tmxrasterizer's picture starts at the first chunk, less the furthest offset of a layer. */
    mc_point first_chunk, least_offset;
} writer;

static int pick(writer *w, int32_t low, int32_t high)
{
    return random_between(&w->seed, low, high);
}

static mc_point pick_point(writer *w, int32_t low, int32_t high)
{
    int32_t x = pick(w, low, high);
    return (mc_point){x, pick(w, low, high)};
}

static mc_point least(mc_point a, mc_point b)
{
    return (mc_point){mc__min(a.x, b.x), mc__min(a.y, b.y)};
}

static void write_image(writer *w, mc_point size, bool keyed)
{
    char path[32], art[4096], *end = art;
    (void)snprintf(path, sizeof path, "%ld.png", ftell(w->file));
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t x = 0; x < size.x; x++)
            *end++ = "#m..."[pick(w, 0, keyed ? 1 : 4)];
        *end++ = y + 1 < size.y ? '|' : '\0';
    }
    write_picture(path, art);
    (void)fprintf(w->file, "<image source='%s' width='%d' height='%d'%s/>", path, size.x, size.y,
                  keyed ? " trans='ff00ff'" : "");
}

/* The last is a collection of images. */
static void write_tileset(writer *w, int index)
{
    mc_point tile = index == 0 ? w->cell : pick_point(w, 2, 13), gaps = pick_point(w, 0, 2);
    mc_point offset = pick(w, 0, 1) ? pick_point(w, -5, 5) : (mc_point){0, 0};
    int margin = index < SHEETS ? gaps.x : 0, spacing = index < SHEETS ? gaps.y : 0;
    (void)fprintf(w->file,
                  "<tileset firstgid='%d' name='set' tilewidth='%d' tileheight='%d' margin='%d' "
                  "spacing='%d'><tileoffset x='%d' y='%d'/>",
                  1 + index * TILES_IN_SET, tile.x, tile.y, margin, spacing, offset.x, offset.y);
    if (index < SHEETS) {
        mc_point size = pick_point(w, margin + spacing, margin + spacing + 1);
        write_image(w, (mc_point){size.x + 2 * tile.x, size.y + 2 * tile.y}, pick(w, 0, 2) == 0);
    }
    for (int id = 0; index == SHEETS && id < TILES_IN_SET; id++) {
        (void)fprintf(w->file, "<tile id='%d'>", id);
        write_image(w, pick_point(w, 1, 13), false);
        (void)fputs("</tile>", w->file);
    }
    (void)fputs("</tileset>\n", w->file);
}

static void write_some_cells(writer *w, int32_t count)
{
    uint32_t cells[CHUNK * CHUNK];
    for (int32_t i = 0; i < count; i++) {
        uint32_t flips = (uint32_t)pick(w, 0, 7) << 29;
        cells[i] = i && pick(w, 0, 3) ? 0 : flips | pick(w, 1, (SHEETS + 1) * TILES_IN_SET);
        cells[i] = i && pick(w, 0, 5) == 0 ? cells[i - 1] : cells[i];
    }
    write_cells(w->file, w->encoding, cells, count);
}

static void write_data(writer *w)
{
    (void)fprintf(w->file, "<data %s>", xml_attributes_of(w->encoding));
    mc_point at = pick_point(w, -2, 1);
    for (int32_t chunks = w->infinite ? pick(w, 1, 2) : 0; chunks > 0; chunks--, at.x++) {
        at.y += pick(w, -1, 1);
        w->first_chunk = least(w->first_chunk, (mc_point){at.x * CHUNK, at.y * CHUNK});
        (void)fprintf(w->file, "<chunk x='%d' y='%d' width='%d' height='%d'>", at.x * CHUNK,
                      at.y * CHUNK, CHUNK, CHUNK);
        write_some_cells(w, CHUNK * CHUNK);
        (void)fputs("</chunk>", w->file);
    }
    if (!w->infinite)
        write_some_cells(w, w->size.x * w->size.y);
    (void)fputs("</data>", w->file);
}

static void write_layers(writer *w, mc_point around, int32_t depth)
{
    for (int32_t count = pick(w, 1, 2); count > 0; count--) {
        const char *tag = depth < 2 && pick(w, 0, 2) == 0 ? "group" : "layer";
        mc_point offset = pick(w, 0, 1) ? pick_point(w, -9, 9) : (mc_point){0, 0};
        mc_point total = {around.x + offset.x, around.y + offset.y};
        (void)fprintf(w->file,
                      "<%s name='Ground' width='%d' height='%d' offsetx='%d' offsety='%d'>", tag,
                      w->size.x, w->size.y, offset.x, offset.y);
        if (strcmp(tag, "group") == 0) {
            write_layers(w, total, depth + 1);
        } else {
            w->least_offset = least(w->least_offset, total);
            write_data(w);
        }
        (void)fprintf(w->file, "</%s>\n", tag);
    }
}

/* Returns where the editor's 0,0 is in tmxrasterizer's picture. */
static mc_point write_map(int32_t round)
{
    writer w = {fopen("map.tmx", "w"), round, round % ENCODINGS, .infinite = round / ENCODINGS % 2};
    assert_non_null(w.file);
    w.size = pick_point(&w, 5, CHUNK);
    w.cell = pick_point(&w, 3, 9);
    w.first_chunk = w.infinite ? (mc_point){INT32_MAX, INT32_MAX} : (mc_point){0, 0};
    (void)fprintf(w.file,
                  "<map orientation='orthogonal' infinite='%d' width='%d' height='%d' "
                  "tilewidth='%d' tileheight='%d'>\n",
                  w.infinite, w.size.x, w.size.y, w.cell.x, w.cell.y);
    for (int i = 0; i <= SHEETS; i++)
        write_tileset(&w, i);
    write_layers(&w, (mc_point){0, 0}, 0);
    (void)fputs("</map>\n", w.file);
    assert_int_equal(fclose(w.file), 0);
    return (mc_point){-w.first_chunk.x * w.cell.x - w.least_offset.x,
                      -w.first_chunk.y * w.cell.y - w.least_offset.y};
}

static bool run(const char *command)
{
    char line[256];
    (void)snprintf(line, sizeof line,
                   "HOME=$PWD XDG_CONFIG_HOME=$PWD XDG_RUNTIME_DIR=$PWD QT_QPA_PLATFORM=offscreen "
                   "%s >log 2>&1",
                   command);
    return system(line) == 0;
}

static void assert_drawn_alike(rig *r, const char *path, mc_point their_origin, int32_t round)
{
    import_file(r, path, "shapes = alpha");
    char *comma;
    int32_t x = (int32_t)strtol(strstr(r->heard, "\nlevel ") + strlen("\nlevel "), &comma, 10);
    mc_rect ours = {their_origin.x - x, their_origin.y - (int32_t)strtol(comma + 1, NULL, 10),
                    mc_mask_width(terrain_of(r)), mc_mask_height(terrain_of(r))};
    mc_image *image;
    mc_mask *theirs, *part;
    assert_ok(mc_image_load("theirs.png", NULL, &image, NULL));
    const mc_pixels *pixels = mc_image_pixels(image);
    assert_int_equal(pixels->channels, 4);
    assert_ok(mc_mask_from_rgba(pixels->bytes, pixels->width, pixels->height, pixels->stride, 128,
                                NULL, &theirs));
    assert_ok(mc_mask_crop(theirs, ours, NULL, &part));
    bool same = mc_mask_equals(part, terrain_of(r));
    mc_mask_destroy(part);
    mc_mask_destroy(theirs);
    mc_image_destroy(image);
    if (!same)
        fail_msg("%s differs in round %d", path, (int)round);
}

/* Tiled itself writes the JSON, and keeps the encoding. */
static void random_maps_match_pixel_for_pixel(void **state)
{
    if (!run("tmxrasterizer --version") || !run("tiled --version"))
        skip();
    const char *wanted = getenv("ROUNDS");
    for (int32_t round = 0; round < (wanted ? strtol(wanted, NULL, 10) : ROUNDS); round++) {
        mc_point origin = write_map(round);
        assert_true(run("tmxrasterizer --no-smoothing map.tmx theirs.png"));
        assert_drawn_alike(*state, "map.tmx", origin, round);
        if (round >= 2 * ENCODINGS && !wanted)
            continue;
        assert_true(run("tiled --export-map json map.tmx map.json"));
        assert_drawn_alike(*state, "map.json", origin, round);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(random_maps_match_pixel_for_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
