#include "import/encode.h"

#include <zlib.h>
#include <zstd.h>

const char *xml_attributes_of(cell_encoding encoding)
{
    static const char *const attributes[ENCODINGS] = {"",
                                                      "encoding='csv'",
                                                      "encoding='base64'",
                                                      "encoding='base64' compression='zlib'",
                                                      "encoding='base64' compression='gzip'",
                                                      "encoding='base64' compression='zstd'"};
    return attributes[encoding];
}

const char *compression_of(cell_encoding encoding)
{
    static const char *const names[ENCODINGS] = {"", "", "", "zlib", "gzip", "zstd"};
    return names[encoding];
}

static void write_base64(FILE *to, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            (void)fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', to);
    }
}

static size_t pack(cell_encoding encoding, uint8_t *bytes, size_t size, uint8_t *out, size_t room)
{
    if (encoding == AS_ZSTD)
        return ZSTD_compress(out, room, bytes, size, 1);
    z_stream stream = {.next_in = bytes, .avail_in = size, .next_out = out, .avail_out = room};
    int window = MAX_WBITS + (encoding == AS_GZIP ? 16 : 0);
    if (deflateInit2(&stream, 6, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) != Z_OK ||
        deflate(&stream, Z_FINISH) != Z_STREAM_END)
        abort();
    deflateEnd(&stream);
    return stream.total_out;
}

static void write_binary(FILE *to, cell_encoding encoding, const uint32_t *cells, int32_t count)
{
    size_t size = (size_t)count * 4, room = 2 * size + 64;
    uint8_t *bytes = calloc(size + room, 1), *packed = bytes + size;
    if (!bytes)
        abort();
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(cells[i / 4] >> i % 4 * 8);
    if (encoding == AS_BASE64)
        write_base64(to, bytes, size);
    else
        write_base64(to, packed, pack(encoding, bytes, size, packed, room));
    free(bytes);
}

void write_cells(FILE *to, cell_encoding encoding, const uint32_t *cells, int32_t count)
{
    if (encoding >= AS_BASE64)
        write_binary(to, encoding, cells, count);
    for (int32_t i = 0; encoding == AS_CSV && i < count; i++)
        (void)fprintf(to, "%s%s%lu", i ? "," : "", i % 32 ? "" : "\n", (unsigned long)cells[i]);
    for (int32_t i = 0; encoding == AS_XML && i < count; i++) {
        if (cells[i])
            (void)fprintf(to, "\n<tile gid='%lu'/>", (unsigned long)cells[i]);
        else
            (void)fputs("\n<tile/>", to);
    }
}
