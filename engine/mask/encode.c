/* The byte form of a mask; docs/masks.md describes it. Neighbouring columns mostly agree, so a word
 * is stored as the bytes in which it differs from the one before. */
#include "base/support.h"
#include "mask/layout.h"

enum {
    ENCODE_MAGIC = 'M' | 'C' << 8 | 'M' << 16 | 'K' << 24,
    ENCODE_VERSION = 1,
    ENCODE_HEADER = 16,
    ENCODE_CHECKSUM = 4
};

/* CRC-32, as in PNG and zlib, which the core does not link to. */
static uint32_t encode_checksum(const uint8_t *bytes, size_t size)
{
    uint32_t table[256], crc = UINT32_MAX;
    table[0] = 0;
    for (uint32_t bit = 128, entry = 1; bit; bit >>= 1) {
        entry = entry >> 1 ^ (entry & 1 ? 0xedb88320U : 0);
        for (uint32_t i = 0; i < 256; i += 2 * bit)
            table[i + bit] = table[i] ^ entry;
    }
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 255];
    return ~crc;
}

/* Goes on counting once the buffer is full. */
typedef struct encode_writer {
    uint8_t *bytes;
    size_t capacity, size;
} encode_writer;

static void encode_put(encode_writer *writer, uint64_t byte)
{
    if (writer->size < writer->capacity)
        writer->bytes[writer->size] = (uint8_t)byte;
    writer->size++;
}

static void encode_put_number(encode_writer *writer, uint32_t number)
{
    for (int32_t shift = 0; shift < 32; shift += 8)
        encode_put(writer, number >> shift);
}

static void encode_put_repeats(encode_writer *writer, uint32_t repeats)
{
    if (repeats == 0)
        return;
    encode_put(writer, 0);
    for (; repeats > 127; repeats >>= 7)
        encode_put(writer, repeats | 128);
    encode_put(writer, repeats);
}

static void encode_put_difference(encode_writer *writer, uint64_t difference)
{
    uint32_t present = 0;
    for (int32_t i = 0; i < 8; i++)
        present |= (uint32_t)((difference >> 8 * i & 255) != 0) << i;
    encode_put(writer, present);
    for (; present; present &= present - 1)
        encode_put(writer, difference >> 8 * mc__lowest_bit(present));
}

mc_status mc_mask_encode(const mc_mask *mask, void *bytes, size_t capacity, size_t *size)
{
    encode_writer writer = {bytes, bytes ? capacity : 0, 0};
    encode_put_number(&writer, ENCODE_MAGIC);
    encode_put_number(&writer, ENCODE_VERSION);
    encode_put_number(&writer, (uint32_t)mask->width);
    encode_put_number(&writer, (uint32_t)mask->height);
    uint64_t previous = 0;
    uint32_t repeats = 0;
    for (int32_t band = 0; band < mask->bands; band++) {
        const uint64_t *words = mc__band(mask, band);
        for (int32_t x = 0; x < mask->width; x++) {
            if (words[x] == previous) {
                repeats++;
                continue;
            }
            encode_put_repeats(&writer, repeats);
            encode_put_difference(&writer, words[x] ^ previous);
            previous = words[x];
            repeats = 0;
        }
    }
    encode_put_repeats(&writer, repeats);
    if (size)
        *size = writer.size + ENCODE_CHECKSUM;
    if (!bytes || writer.size + ENCODE_CHECKSUM > capacity)
        return MC_ERROR_CAPACITY;
    encode_put_number(&writer, encode_checksum(bytes, writer.size));
    return MC_OK;
}

static uint32_t encode_get_number(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Reads one record into `*word` and returns how many words it stands for, or 0 if it is bad. */
static uint32_t encode_get_record(const uint8_t **at, const uint8_t *end, uint64_t *word)
{
    if (*at == end)
        return 0;
    uint32_t present = *(*at)++, repeats = 0;
    if (present) {
        for (; present && *at < end; present &= present - 1)
            *word ^= (uint64_t)(*(*at)++) << 8 * mc__lowest_bit(present);
        return present == 0;
    }
    for (int32_t shift = 0; shift < 28 && *at < end; shift += 7) {
        uint32_t byte = *(*at)++;
        repeats |= (byte & 127) << shift;
        if (byte < 128)
            return repeats;
    }
    return 0;
}

static bool encode_get_words(mc_mask *mask, const uint8_t *at, const uint8_t *end)
{
    uint64_t word = 0;
    uint32_t pending = 0;
    for (int32_t band = 0; band < mask->bands; band++) {
        uint64_t *words = mc__band(mask, band), rows = mc__rows_between(band, 0, mask->height);
        for (int32_t x = 0, width = mask->width; x < width; x++, pending--) {
            if (pending == 0)
                pending = encode_get_record(&at, end, &word);
            if (pending == 0 || (word & ~rows))
                return false;
            words[x] = word;
        }
    }
    mc__mask_refresh(mask, mc__whole(mask));
    return pending == 0 && at == end;
}

mc_status mc_mask_decode(const void *bytes, size_t size, const mc_allocator *allocator,
                         mc_mask **out)
{
    if (!out)
        return MC_ERROR_ARGUMENT;
    *out = NULL;
    const uint8_t *start = bytes;
    if (!start || size < ENCODE_HEADER + ENCODE_CHECKSUM ||
        encode_get_number(start) != ENCODE_MAGIC)
        return MC_ERROR_FORMAT;
    const uint8_t *end = start + size - ENCODE_CHECKSUM;
    uint32_t version = encode_get_number(start + 4);
    if (encode_get_number(end) != encode_checksum(start, size - ENCODE_CHECKSUM) || version == 0)
        return MC_ERROR_FORMAT;
    if (version > ENCODE_VERSION)
        return MC_ERROR_VERSION;

    mc_mask *mask;
    mc_status status =
        mc_mask_create(mc__clamp(encode_get_number(start + 8), 0, INT32_MAX),
                       mc__clamp(encode_get_number(start + 12), 0, INT32_MAX), allocator, &mask);
    if (status != MC_OK)
        return status == MC_ERROR_MEMORY ? status : MC_ERROR_FORMAT;
    if (!encode_get_words(mask, start + ENCODE_HEADER, end)) {
        mc_mask_destroy(mask);
        return MC_ERROR_FORMAT;
    }
    *out = mask;
    return MC_OK;
}
