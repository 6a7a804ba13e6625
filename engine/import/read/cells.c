#include "import/read/cells.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef struct cells_reader {
    mc__job *job;
    const char *name;
    uint32_t *cells;
    size_t count;
} cells_reader;

_Noreturn static void cells_refuse(const cells_reader *reader, const char *cause)
{
    MC_DAMAGED(reader->job, "the data of layer '%.200s' %s", reader->name, cause);
}

static void cells_check_count(const cells_reader *reader, size_t found, size_t each)
{
    if (found != reader->count * each)
        cells_refuse(reader,
                     mc__print(reader->job, "holds %s than its %zu cells",
                               found < reader->count * each ? "less" : "more", reader->count));
}

static void cells_from_array(const cells_reader *reader, const json_t *array)
{
    cells_check_count(reader, json_array_size(array), 1);
    for (size_t i = 0; i < reader->count; i++)
        reader->cells[i] = mc__as_id(reader->job, json_array_get(array, i), "a cell");
}

static bool cells_is_blank(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

static const char *cells_skip_blanks(const char *text)
{
    while (cells_is_blank(*text))
        text++;
    return text;
}

static void cells_from_csv(const cells_reader *reader, const char *text)
{
    size_t found = 0;
    for (; *(text = cells_skip_blanks(text)); found++) {
        const char *start = text;
        uint64_t number = 0;
        while (*text >= '0' && *text <= '9' && number <= UINT32_MAX)
            number = number * 10 + (uint64_t)(*text++ - '0');
        const char *next = cells_skip_blanks(text);
        if (text == start || number > UINT32_MAX || (*next && *next != ','))
            cells_refuse(reader, mc__print(reader->job, "has '%.*s' where a number should be",
                                           (int)strnlen(start, 12), start));
        if (found == reader->count)
            cells_check_count(reader, found + 1, 1);
        reader->cells[found] = (uint32_t)number;
        text = next + (*next == ',');
    }
    cells_check_count(reader, found, 1);
}

static uint8_t *cells_decode_base64(const cells_reader *reader, const char *text, size_t *size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int32_t values[256];
    memset(values, -1, sizeof values);
    for (int32_t i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = i;

    uint8_t *bytes = mc__take(reader->job, strlen(text) / 4 + 1, 3), *end = bytes;
    uint32_t bits = 0;
    for (int32_t held = 0; *text; text++) {
        int32_t value = values[(uint8_t)*text];
        if (value < 0 && *text != '=' && !cells_is_blank(*text))
            cells_refuse(reader, "is not base64");
        if (value < 0)
            continue;
        bits = bits << 6 | (uint32_t)value;
        if ((held += 6) >= 8)
            *end++ = (uint8_t)(bits >> (held -= 8));
    }
    *size = (size_t)(end - bytes);
    return bytes;
}

/* These two stop as soon as the cells are full, and return how many bytes there were, or more. */

static size_t cells_inflate(const cells_reader *reader, const uint8_t *bytes, size_t size)
{
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)size,
                       .next_out = (Bytef *)reader->cells,
                       .avail_out = (uInt)(reader->count * 4 + 1)};
    int either_header = 32;
    mc__need(reader->job, inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK);
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    mc__need(reader->job, result != Z_MEM_ERROR);
    if (result != Z_STREAM_END && stream.avail_out > 0)
        cells_refuse(reader, "is damaged, and cannot be inflated");
    return stream.total_out;
}

static size_t cells_unzstd(const cells_reader *reader, const uint8_t *bytes, size_t size)
{
    size_t result = ZSTD_decompress(reader->cells, reader->count * 4, bytes, size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall)
        return SIZE_MAX;
    mc__need(reader->job, ZSTD_getErrorCode(result) != ZSTD_error_memory_allocation);
    if (ZSTD_isError(result))
        cells_refuse(reader, "is damaged, and cannot be decompressed");
    return result;
}

static void cells_from_base64(const cells_reader *reader, const char *text, const char *compression)
{
    size_t size;
    const uint8_t *bytes = cells_decode_base64(reader, text, &size);
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        size = cells_inflate(reader, bytes, size);
    else if (strcmp(compression, "zstd") == 0)
        size = cells_unzstd(reader, bytes, size);
    else if (compression[0])
        cells_refuse(reader,
                     mc__print(reader->job, "has the unknown compression '%.40s'", compression));
    cells_check_count(reader, size, 4);

    const uint8_t *at = compression[0] ? (const uint8_t *)reader->cells : bytes;
    for (size_t i = 0; i < reader->count; i++, at += 4)
        reader->cells[i] =
            at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

uint32_t *mc__take_cells(mc__job *job, const char *name, int32_t columns, int32_t rows)
{
    if ((job->cells += (int64_t)columns * rows) > MC_MAX_IMPORT_CELLS)
        mc__refuse(job, MC_ERROR_LIMIT,
                   "with layer '%.200s', of %ldx%ld, it has more than the limit of %d cells", name,
                   (long)columns, (long)rows, MC_MAX_IMPORT_CELLS);
    /* The spare one shows data that goes on. */
    return mc__take(job, (size_t)columns * (size_t)rows + 1, sizeof(uint32_t));
}

uint32_t *mc__read_cells(mc__job *job, const json_t *layer, const char *name, const json_t *data,
                         int32_t columns, int32_t rows)
{
    cells_reader reader = {job, name, mc__take_cells(job, name, columns, rows),
                           (size_t)columns * (size_t)rows};
    const char *text = json_string_value(data), *encoding = mc__text(layer, "encoding");
    if (text)
        mc__charge(job, 64.0 * (double)json_string_length(data));
    if (!text)
        cells_from_array(&reader, data);
    else if (strcmp(encoding, "base64") == 0)
        cells_from_base64(&reader, text, mc__text(layer, "compression"));
    else if (!encoding[0] || strcmp(encoding, "csv") == 0)
        cells_from_csv(&reader, text);
    else
        cells_refuse(&reader, mc__print(job, "has the unknown encoding '%.40s'", encoding));
    return reader.cells;
}
