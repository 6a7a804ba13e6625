#include "io/png.h"

#include "io/stb.h"

#define ZLIB_CONST
#include <zlib.h>

#define FEED_BLOCK 65535U
/* stb_image 2.30 refuses a chunk of more than 2^30 bytes. */
#define FEED_CHUNK (16000 * FEED_BLOCK)
#define FEED_STRIP_BYTES 65536U
/* Some encoders pad the rows. More than this is no padding, and may be there to waste time. */
#define FEED_MAX_PADDING (1U << 20)

/** The file that stb_image reads, made as it reads: a header, the inflated rows as stored deflate
 *  blocks in IDAT chunks, and an end. Its checksums are zero, since stb_image skips them. */
typedef struct png_feed {
    mc__stb stb;
    z_stream stream;
    mc__png_chunk data;
    uint8_t frame[96]; /**< what comes before the next bytes of the rows */
    uint32_t frame_at, frame_size;
    uint32_t block_left, chunk_left, rows_left;
    const uint8_t *above; /**< what is left to give of a decoded row that comes before the others */
    uint32_t above_left;
    bool ended;
    const char *damage;
} png_feed;

static void *feed_allocate_for_zlib(void *stb, unsigned count, unsigned size)
{
    return mc__stb_allocate(stb, (size_t)count * size);
}

static void feed_release_for_zlib(void *stb, void *memory)
{
    mc__release(((mc__stb *)stb)->allocator, memory);
}

static void feed_add(png_feed *feed, const void *bytes, uint32_t size)
{
    memcpy(feed->frame + feed->frame_size, bytes, size);
    feed->frame_size += size;
}

/** Other transparency goes into a palette afterwards. */
static bool feed_passes_transparency(const mc__png *png)
{
    return png->transparency.data && (png->colour == MC_PNG_RGB || png->depth == 16);
}

/** The first IDAT chunk opens with zlib's header, and the last ends with zlib's checksum. */
static void feed_begin_chunk(png_feed *feed, uint32_t header_size)
{
    uint32_t size = feed->rows_left < FEED_CHUNK ? feed->rows_left : FEED_CHUNK;
    uint32_t blocks = (size + FEED_BLOCK - 1) / FEED_BLOCK;
    uint8_t start[] = {0, 0, 0, 0, 'I', 'D', 'A', 'T', 0x78, 0x01};
    mc__png_put_number(start, header_size + 5 * blocks + size + (size == feed->rows_left ? 4 : 0));
    feed_add(feed, start, 8 + header_size);
    feed->chunk_left = size;
}

/** Begins a file of `height` rows that take `size` bytes. */
static void feed_begin(png_feed *feed, const mc__png *png, uint32_t height, uint32_t size)
{
    feed->frame_at = feed->frame_size = 0;
    feed_add(feed, png->file, MC_PNG_HEADER_SIZE);
    mc__png_put_number(feed->frame + MC_PNG_AT_HEIGHT, height);
    if (png->colour == MC_PNG_INDEXED)
        feed->frame[MC_PNG_AT_COLOUR] = MC_PNG_GREY;
    if (feed_passes_transparency(png))
        feed_add(feed, png->transparency.data - 8, png->transparency.size + MC_PNG_CHUNK_FRAME);
    feed->rows_left = size;
    feed_begin_chunk(feed, 2);
}

static void feed_next_frame(png_feed *feed)
{
    feed->frame_at = feed->frame_size = 0;
    if (feed->rows_left == 0) {
        static const uint8_t end[20] = {[12] = 'I', 'E', 'N', 'D'};
        feed_add(feed, end, sizeof end);
        return;
    }
    if (feed->chunk_left == 0) {
        feed_add(feed, (uint8_t[4]){0}, 4);
        feed_begin_chunk(feed, 0);
    }
    uint32_t size = feed->chunk_left < FEED_BLOCK ? feed->chunk_left : FEED_BLOCK;
    feed->chunk_left -= size;
    feed->rows_left -= size;
    feed->block_left = size;
    uint8_t header[] = {feed->rows_left == 0, (uint8_t)size, (uint8_t)(size >> 8), (uint8_t)~size,
                        (uint8_t)(~size >> 8)};
    feed_add(feed, header, sizeof header);
}

/** Returns how many bytes came: fewer than `size` at the stream's end or on damage. */
static uint32_t feed_inflate(png_feed *feed, uint8_t *out, uint32_t size)
{
    z_stream *stream = &feed->stream;
    stream->next_out = out;
    stream->avail_out = size;
    while (stream->avail_out > 0 && !feed->ended && !feed->damage) {
        int result = inflate(stream, Z_NO_FLUSH);
        const uint8_t *next = feed->data.data + feed->data.size + 4;
        if (result == Z_STREAM_END) {
            feed->ended = true;
        } else if (result == Z_BUF_ERROR && memcmp(next + 4, "IDAT", 4) == 0) {
            feed->data = (mc__png_chunk){next + 8, mc__png_number(next)};
            stream->next_in = feed->data.data;
            stream->avail_in = feed->data.size;
        } else if (result != Z_OK) {
            feed->damage = result == Z_BUF_ERROR ? "its pixel data is cut off"
                                                 : "its pixel data does not decompress";
        }
    }
    return size - stream->avail_out;
}

/** Gives up to `size` bytes of the rows, and returns how many. */
static uint32_t feed_rows(png_feed *feed, uint8_t *out, uint32_t size)
{
    if (feed->above_left == 0) {
        if (feed_inflate(feed, out, size) < size && !feed->damage)
            feed->damage = "it has too little pixel data for its size";
        return size;
    }
    size = size < feed->above_left ? size : feed->above_left;
    memcpy(out, feed->above, size);
    feed->above += size;
    feed->above_left -= size;
    return size;
}

static int feed_read(void *context, char *out, int wanted)
{
    png_feed *feed = context;
    uint32_t done = 0;
    while (done < (uint32_t)wanted && !feed->damage) {
        uint32_t room = (uint32_t)wanted - done;
        if (feed->frame_at < feed->frame_size) {
            out[done++] = (char)feed->frame[feed->frame_at++];
        } else if (feed->block_left > 0) {
            uint32_t size = feed_rows(feed, (uint8_t *)out + done,
                                      room < feed->block_left ? room : feed->block_left);
            feed->block_left -= size;
            done += size;
        } else {
            feed_next_frame(feed);
        }
    }
    return feed->damage ? 0 : (int)done;
}

/** Reads on to the end of the stream, where zlib checks the checksum of the rows. */
static void feed_finish(png_feed *feed)
{
    uint8_t padding[4096];
    for (uint32_t total = 0; !feed->ended && !feed->damage;) {
        total += feed_inflate(feed, padding, sizeof padding);
        if (total > FEED_MAX_PADDING)
            feed->damage = "it has far more pixel data than its size needs";
    }
}

/** Decoding an image whole takes twice its size. A strip at a time stays in the cache; filters look
 *  one row up, so each strip but the first begins with the last row of the one before,
 *  unfiltered. */
static uint8_t *feed_load_strips(png_feed *feed, const mc__png *png, int32_t *channels)
{
    uint32_t height = (uint32_t)png->height, row_size = png->row_bytes / height;
    uint32_t most = FEED_STRIP_BYTES / row_size + 4;
    size_t stride = row_size - 1;
    uint8_t *above = mc__stb_allocate(&feed->stb, row_size);
    uint8_t *image = above ? mc__stb_allocate(&feed->stb, stride * height) : NULL;

    for (uint32_t y = 0; image && y < height; y += most) {
        uint32_t rows = height - y < most ? height - y : most, extra = y > 0;
        feed_begin(feed, png, rows + extra, (rows + extra) * row_size);
        feed->above = above;
        feed->above_left = extra * row_size;
        uint8_t *strip = mc__stb_load(&feed->stb, false, channels);
        if (strip) {
            memcpy(image + y * stride, strip + extra * stride, rows * stride);
            above[0] = 0;
            memcpy(above + 1, strip + (rows + extra - 1) * stride, stride);
        } else {
            mc__release(feed->stb.allocator, image);
            image = NULL;
        }
        mc__release(feed->stb.allocator, strip);
    }
    mc__release(feed->stb.allocator, above);
    return image;
}

static uint8_t *feed_load_image(png_feed *feed, const mc__png *png, int32_t *channels)
{
    /* Strips need a decoded row to be the same bytes as an unfiltered one. */
    if (png->depth == 8 && !png->interlaced && !feed_passes_transparency(png))
        return feed_load_strips(feed, png, channels);
    feed_begin(feed, png, (uint32_t)png->height, png->row_bytes);
    return mc__stb_load(&feed->stb, png->depth == 16, channels);
}

/** Indices, and grey of up to 8 bits, come as one channel stretched to 0..255, without regard to
 *  the palette or transparency. */
static mc_status feed_decode(const mc__image_file *file, const mc__png *png, mc_image *image)
{
    png_feed feed = {.data = png->first_data};
    feed.stb = (mc__stb){.read = feed_read, .context = &feed, .allocator = &image->allocator};
    feed.stream = (z_stream){.next_in = feed.data.data,
                             .avail_in = feed.data.size,
                             .zalloc = feed_allocate_for_zlib,
                             .zfree = feed_release_for_zlib,
                             .opaque = &feed.stb};
    int32_t channels = 0;
    if (inflateInit(&feed.stream) == Z_OK) {
        image->samples = feed_load_image(&feed, png, &channels);
        if (image->samples)
            feed_finish(&feed);
        (void)inflateEnd(&feed.stream);
    }
    if (feed.stb.out_of_memory) {
        mc__release(&image->allocator, image->samples);
        image->samples = NULL;
    } else if (feed.damage || !image->samples) {
        return mc__image_damaged(file, feed.damage ? feed.damage : "a row has an unknown filter");
    }
    return mc__image_set_pixels(file, image, png->width, png->height, channels);
}

/** A palette keeps grey with one transparent shade at a byte a pixel. */
static void png_take_transparent_grey(mc_image *image, const mc__png *png)
{
    uint32_t brightest = (1U << png->depth) - 1;
    uint32_t clear = (png->transparency.data[1] & brightest) * (255 / brightest);
    for (uint32_t i = 0; i < 256; i++) {
        memset(image->palette[i], (int)i, 3);
        image->palette[i][3] = i == clear ? 0 : 255;
    }
    image->pixels.palette = (const uint8_t *)image->palette;
}

mc_status mc__png_read(const mc__image_file *file, mc_image *image)
{
    mc__png png;
    mc_status status = mc__png_check(file, &png);
    if (status == MC_OK)
        status = feed_decode(file, &png, image);
    if (status != MC_OK)
        return status;
    if (png.colour != MC_PNG_INDEXED) {
        if (image->pixels.channels == 1 && png.transparency.data)
            png_take_transparent_grey(image, &png);
        return MC_OK;
    }
    for (size_t i = 0; i < png.palette.size / 3; i++) {
        memcpy(image->palette[i], png.palette.data + 3 * i, 3);
        image->palette[i][3] = i < png.transparency.size ? png.transparency.data[i] : 255;
    }
    /* Stretching repeats a sample's bits, so the low ones are the index. */
    return mc__image_use_palette(file, image, png.depth, png.palette.size / 3);
}
