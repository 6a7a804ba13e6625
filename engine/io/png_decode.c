#include "io/png.h"

#include "base/support.h"

#define ZLIB_CONST
#include <zlib.h>

#define FEED_BLOCK 65535U
#define FEED_STRIP_BYTES 65536U
/* Some encoders pad the rows. More than this is no padding, and may be there to waste time. */
#define FEED_MAX_PADDING (1U << 20)

/** The file that stb_image reads, made as it reads: a header, the inflated rows as stored deflate
 *  blocks in one IDAT chunk, and an end. Its checksums are zero, since stb_image skips them. */
typedef struct png_feed {
    const mc_allocator *allocator;
    z_stream stream;
    mc__png_chunk data;
    uint8_t frame[96]; /**< what comes before the next bytes of the rows */
    uint32_t frame_at, frame_size;
    uint32_t block_left, rows_left;
    const uint8_t *above; /**< what is left to give of a decoded row that comes before the others */
    uint32_t above_left;
    bool ended, out_of_memory;
    const char *damage;
} png_feed;

/* stb_image's allocation macros take no context. This is set only during a call into it. */
static _Thread_local png_feed *feed_in_use;

static void *feed_allocate(png_feed *feed, size_t size)
{
    const mc_allocator *allocator = feed->allocator;
    void *memory =
        allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
    feed->out_of_memory |= !memory;
    return memory;
}

static void *feed_reallocate(void *old, size_t old_size, size_t size)
{
    void *memory = feed_allocate(feed_in_use, size);
    if (memory && old) {
        memcpy(memory, old, old_size < size ? old_size : size);
        mc__release(feed_in_use->allocator, old);
    }
    return memory;
}

/* Static, so that a game's own copy and its flip switch are not ours. */
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MALLOC(size) feed_allocate(feed_in_use, size)
#define STBI_REALLOC_SIZED(old, old_size, size) feed_reallocate(old, old_size, size)
#define STBI_FREE(memory) mc__release(feed_in_use->allocator, memory)
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

static void *feed_allocate_for_zlib(void *feed, unsigned count, unsigned size)
{
    return feed_allocate(feed, (size_t)count * size);
}

static void feed_release_for_zlib(void *feed, void *memory)
{
    mc__release(((png_feed *)feed)->allocator, memory);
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

    uint32_t blocks = (size + FEED_BLOCK - 1) / FEED_BLOCK;
    uint8_t start[] = {0, 0, 0, 0, 'I', 'D', 'A', 'T', 0x78, 0x01};
    mc__png_put_number(start, 2 + 5 * blocks + size + 4);
    feed_add(feed, start, sizeof start);
    feed->rows_left = size;
}

static void feed_next_frame(png_feed *feed)
{
    feed->frame_at = feed->frame_size = 0;
    if (feed->rows_left == 0) {
        static const uint8_t end[20] = {[12] = 'I', 'E', 'N', 'D'};
        feed_add(feed, end, sizeof end);
        return;
    }
    uint32_t size = feed->rows_left < FEED_BLOCK ? feed->rows_left : FEED_BLOCK;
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

/* The file has no chunk that stb_image would skip, and it ends where stb_image stops. */
static void feed_skip(void *context, int count)
{
    (void)context;
    (void)count;
}

static int feed_is_over(void *context)
{
    return ((png_feed *)context)->damage != NULL;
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

static uint8_t *feed_load(png_feed *feed, const mc__png *png, int *channels)
{
    static const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_is_over};
    int width, height;
    if (png->depth < 16)
        return stbi_load_from_callbacks(&callbacks, feed, &width, &height, channels, 0);

    /* stb_image's own narrowing takes a second buffer, and leaks when it cannot get one. */
    stbi_us *wide = stbi_load_16_from_callbacks(&callbacks, feed, &width, &height, channels, 0);
    uint8_t *narrow = (uint8_t *)wide;
    size_t count = wide ? (size_t)width * (size_t)height * (size_t)*channels : 0;
    for (size_t i = 0; i < count; i++)
        narrow[i] = (uint8_t)(wide[i] >> 8);
    return narrow;
}

/** Decoding an image whole takes twice its size. A strip at a time stays in the cache; filters look
 *  one row up, so each strip but the first begins with the last row of the one before, unfiltered.
 */
static uint8_t *feed_load_strips(png_feed *feed, const mc__png *png, int *channels)
{
    uint32_t height = (uint32_t)png->height, row_size = png->row_bytes / height;
    uint32_t most = FEED_STRIP_BYTES / row_size + 4;
    size_t stride = row_size - 1;
    uint8_t *above = feed_allocate(feed, row_size);
    uint8_t *image = above ? feed_allocate(feed, stride * height) : NULL;

    for (uint32_t y = 0; image && y < height; y += most) {
        uint32_t rows = height - y < most ? height - y : most, extra = y > 0;
        feed_begin(feed, png, rows + extra, (rows + extra) * row_size);
        feed->above = above;
        feed->above_left = extra * row_size;
        uint8_t *strip = feed_load(feed, png, channels);
        if (strip) {
            memcpy(image + y * stride, strip + extra * stride, rows * stride);
            above[0] = 0;
            memcpy(above + 1, strip + (rows + extra - 1) * stride, stride);
        } else {
            mc__release(feed->allocator, image);
            image = NULL;
        }
        mc__release(feed->allocator, strip);
    }
    mc__release(feed->allocator, above);
    return image;
}

static uint8_t *feed_load_image(png_feed *feed, const mc__png *png, int *channels)
{
    /* Strips need a decoded row to be the same bytes as an unfiltered one. */
    if (png->depth == 8 && !png->interlaced && !feed_passes_transparency(png))
        return feed_load_strips(feed, png, channels);
    feed_begin(feed, png, (uint32_t)png->height, png->row_bytes);
    return feed_load(feed, png, channels);
}

mc_status mc__png_decode(const mc__png *png, const char *name, const mc_allocator *allocator,
                         uint8_t **samples, int32_t *channels, mc_error *error)
{
    png_feed feed = {.allocator = allocator, .data = png->first_data};
    feed.stream = (z_stream){.next_in = feed.data.data,
                             .avail_in = feed.data.size,
                             .zalloc = feed_allocate_for_zlib,
                             .zfree = feed_release_for_zlib,
                             .opaque = &feed};
    int count = 0;
    *samples = NULL;
    if (inflateInit(&feed.stream) == Z_OK) {
        png_feed *outer = feed_in_use;
        feed_in_use = &feed;
        *samples = feed_load_image(&feed, png, &count);
        feed_in_use = outer;
        if (*samples)
            feed_finish(&feed);
        (void)inflateEnd(&feed.stream);
    }
    *channels = count;
    if (*samples && !feed.damage)
        return MC_OK;

    mc__release(allocator, *samples);
    *samples = NULL;
    if (feed.out_of_memory)
        return MC_FAIL(error, MC_ERROR_MEMORY, "%s: out of memory for an image of %dx%d", name,
                       png->width, png->height);
    return MC_FAIL(error, MC_ERROR_FORMAT, "%s: damaged PNG: %s", name,
                   feed.damage ? feed.damage : "a row has an unknown filter");
}
