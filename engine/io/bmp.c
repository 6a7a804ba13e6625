/* Reading BMP files.
 *
 *     file header | info header | colour masks | palette | gap | rows
 *
 * The info header has grown through the versions, and releases of stb_image each misread some of
 * them, or the gap. So it gets the rows behind a new header that is always of version 4. */
#include "io/image.h"
#include "io/stb.h"

/* Offsets in a file, with an info header of 40 bytes or more. */
enum {
    BMP_AT_ROWS_OFFSET = 10,
    BMP_AT_INFO = 14,
    BMP_AT_WIDTH = 18,
    BMP_AT_HEIGHT = 22,
    BMP_AT_PLANES = 26,
    BMP_AT_DEPTH = 28,
    BMP_AT_COMPRESSION = 30,
    BMP_AT_COLOURS = 46,
    BMP_AT_MASKS = 54
};

/* Sizes of the info header. The first has 16-bit sides, and ends after the depth. */
enum {
    BMP_INFO_FIRST = 12,
    BMP_INFO_PLAIN = 40,
    BMP_INFO_WITH_ALPHA = 56,
    BMP_INFO_VERSION_4 = 108,
    BMP_INFO_LAST = 124
};

/* Those kinds of compression that only say which bits of a pixel are which colour. */
enum {
    BMP_RGB_MASKS = 3,
    BMP_RGBA_MASKS = 6
};

typedef struct bmp_layout {
    uint32_t width, height, depth, compression;
    bool top_down;
    uint32_t mask_count;
    uint32_t palette_at, entry_size, colours;
    uint32_t rows_at;
    size_t rows_size;
} bmp_layout;

/** The file that stb_image reads: a header, a palette of greys that gives back indices, the
 *  rows. */
typedef struct bmp_feed {
    uint8_t head[BMP_AT_INFO + BMP_INFO_VERSION_4 + 256 * 4];
    const uint8_t *rows;
    size_t head_size, size, at;
} bmp_feed;

static uint32_t bmp_number(const uint8_t *at, int size)
{
    uint32_t number = 0;
    while (size-- > 0)
        number = number << 8 | at[size];
    return number;
}

static void bmp_put_number(uint8_t *at, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

static mc_status bmp_unsupported(const mc__image_file *file, const char *what)
{
    return MC_FAIL(file->error, MC_ERROR_FORMAT,
                   "%s: a BMP with %s cannot be read; save it as a PNG", file->name, what);
}

static mc_status bmp_read_header(const mc__image_file *file, bmp_layout *bmp)
{
    const uint8_t *bytes = file->bytes;
    uint32_t info = file->size < BMP_AT_WIDTH ? BMP_INFO_FIRST : bmp_number(bytes + BMP_AT_INFO, 4);
    if (info != BMP_INFO_FIRST && (info < BMP_INFO_PLAIN || info > BMP_INFO_LAST))
        return bmp_unsupported(file, "an unknown kind of header");
    if (file->size < BMP_AT_INFO + info)
        return mc__image_damaged(file, "the file is cut off");
    bmp->rows_at = bmp_number(bytes + BMP_AT_ROWS_OFFSET, 4);
    bmp->palette_at = BMP_AT_INFO + info;
    if (info == BMP_INFO_FIRST) {
        bmp->width = bmp_number(bytes + BMP_AT_WIDTH, 2);
        bmp->height = bmp_number(bytes + BMP_AT_WIDTH + 2, 2);
        bmp->depth = bmp_number(bytes + BMP_AT_WIDTH + 6, 2);
        bmp->entry_size = 3;
        return MC_OK;
    }
    uint32_t height = bmp_number(bytes + BMP_AT_HEIGHT, 4);
    bmp->top_down = height > INT32_MAX;
    bmp->height = bmp->top_down ? 0 - height : height;
    bmp->width = bmp_number(bytes + BMP_AT_WIDTH, 4);
    bmp->depth = bmp_number(bytes + BMP_AT_DEPTH, 2);
    bmp->compression = bmp_number(bytes + BMP_AT_COMPRESSION, 4);
    bmp->colours = bmp_number(bytes + BMP_AT_COLOURS, 4);
    bmp->entry_size = 4;
    /* The masks are in one place, whether that is inside the info header or after it. */
    if (bmp->compression == BMP_RGB_MASKS || bmp->compression == BMP_RGBA_MASKS)
        bmp->mask_count = bmp->compression == BMP_RGBA_MASKS || info >= BMP_INFO_WITH_ALPHA ? 4 : 3;
    if (bmp->palette_at < BMP_AT_MASKS + 4 * bmp->mask_count)
        bmp->palette_at = BMP_AT_MASKS + 4 * bmp->mask_count;
    return MC_OK;
}

/* Also settles `rows_size` and `colours`. */
static mc_status bmp_check(const mc__image_file *file, bmp_layout *bmp)
{
    uint32_t depth = bmp->depth;
    bool indexed = depth == 1 || depth == 4 || depth == 8, masked = depth == 16 || depth == 32;
    if (bmp->compression != 0 && !(masked && bmp->mask_count))
        return bmp_unsupported(file, "run-length or other compression");
    if (!indexed && !masked && depth != 24)
        return bmp_unsupported(file, "other than 1, 4, 8, 16, 24 or 32 bits a pixel");
    mc_status status = mc__image_check_size(file, bmp->width, bmp->height);
    if (status != MC_OK)
        return status;
    if (bmp->rows_at < bmp->palette_at)
        return mc__image_damaged(file, "its pixels begin inside its header");
    bmp->rows_size = (size_t)((bmp->width * depth + 31) / 32 * 4) * bmp->height;
    if (bmp->rows_at > file->size || bmp->rows_size > file->size - bmp->rows_at)
        return mc__image_damaged(file, "the file is cut off");

    /* A count of 0 stands for as many as the depth allows. */
    uint32_t most = indexed ? 1U << depth : 0,
             room = (bmp->rows_at - bmp->palette_at) / bmp->entry_size;
    bmp->colours = bmp->colours == 0 || bmp->colours > most ? most : bmp->colours;
    bmp->colours = bmp->colours < room ? bmp->colours : room;
    return indexed && bmp->colours == 0 ? mc__image_damaged(file, "its palette is missing") : MC_OK;
}

static void bmp_begin_feed(bmp_feed *feed, const bmp_layout *bmp, const uint8_t *bytes)
{
    uint8_t *head = feed->head;
    feed->head_size = BMP_AT_INFO + BMP_INFO_VERSION_4;
    for (uint32_t i = 0; bmp->colours && i < 256; i++, feed->head_size += 4)
        memset(head + feed->head_size, (int)i, 3);
    memcpy(head, bytes, 2);
    bmp_put_number(head + BMP_AT_ROWS_OFFSET, (uint32_t)feed->head_size);
    bmp_put_number(head + BMP_AT_INFO, BMP_INFO_VERSION_4);
    bmp_put_number(head + BMP_AT_WIDTH, bmp->width);
    bmp_put_number(head + BMP_AT_HEIGHT, bmp->top_down ? 0 - bmp->height : bmp->height);
    head[BMP_AT_PLANES] = 1;
    head[BMP_AT_DEPTH] = (uint8_t)bmp->depth;
    if (bmp->mask_count) {
        head[BMP_AT_COMPRESSION] = BMP_RGB_MASKS;
        memcpy(head + BMP_AT_MASKS, bytes + BMP_AT_MASKS, (size_t)4 * bmp->mask_count);
    }
    feed->rows = bytes + bmp->rows_at;
    feed->size = feed->head_size + bmp->rows_size;
}

static int bmp_feed_read(void *context, char *out, int wanted)
{
    bmp_feed *feed = context;
    int done = 0;
    for (; done < wanted && feed->at < feed->size; done++, feed->at++)
        out[done] = (char)(feed->at < feed->head_size ? feed->head[feed->at]
                                                      : feed->rows[feed->at - feed->head_size]);
    return done;
}

mc_status mc__bmp_read(const mc__image_file *file, mc_image *image)
{
    bmp_layout bmp = {0};
    mc_status status = bmp_read_header(file, &bmp);
    if (status == MC_OK)
        status = bmp_check(file, &bmp);
    if (status != MC_OK)
        return status;

    bmp_feed feed = {0};
    bmp_begin_feed(&feed, &bmp, file->bytes);
    mc__stb stb = {.read = bmp_feed_read, .context = &feed, .allocator = &image->allocator};
    int32_t channels = bmp.colours ? 1 : 0;
    image->samples = mc__stb_load(&stb, false, &channels);
    if (!image->samples && !stb.out_of_memory)
        return bmp_unsupported(file, "a channel of no bits, or of more than 8,");
    status = mc__image_set_pixels(file, image, (int32_t)bmp.width, (int32_t)bmp.height, channels);
    if (status != MC_OK || bmp.colours == 0)
        return status;
    for (size_t i = 0; i < bmp.colours; i++) {
        const uint8_t *entry = file->bytes + bmp.palette_at + i * bmp.entry_size;
        memcpy(image->palette[i], (uint8_t[]){entry[2], entry[1], entry[0], 255}, 4);
    }
    return mc__image_use_palette(file, image, 8, bmp.colours);
}
