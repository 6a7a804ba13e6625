/* Characters that an editor shows as nothing, or as a plain space. They come with pasted text, and
 * with files that were joined. */
#ifndef MC_UNSEEN_H
#define MC_UNSEEN_H

#include "base/support.h"

typedef struct mc__unseen {
    size_t size; /**< in bytes; 0 for any other character */
    uint32_t code;
    const char *what;
} mc__unseen;

/** Describes the character at the start of `size` bytes of UTF-8. */
static inline mc__unseen mc__unseen_at(const char *text, size_t size)
{
    static const struct {
        uint32_t first, last;
        const char *what;
    } ranges[] = {
        {0x0001, 0x0008, "a control character"},  {0x000b, 0x001f, "a control character"},
        {0x007f, 0x009f, "a control character"},  {0x00ad, 0x00ad, "a soft hyphen"},
        {0x061c, 0x061c, "a direction mark"},     {0x2000, 0x200a, "a special space"},
        {0x200b, 0x200b, "a zero-width space"},   {0x200c, 0x200d, "a joining mark"},
        {0x200e, 0x200f, "a direction mark"},     {0x2028, 0x2029, "a special line break"},
        {0x202a, 0x202e, "a direction mark"},     {0x202f, 0x202f, "a special space"},
        {0x205f, 0x205f, "a special space"},      {0x2060, 0x2064, "a joining mark"},
        {0x2066, 0x2069, "a direction mark"},     {0x3000, 0x3000, "a special space"},
        {0xfe00, 0xfe0f, "a variation selector"}, {0xfeff, 0xfeff, "a byte-order mark"},
    };
    /* All of them are 0xxxxxxx, 110xxxxx 10xxxxxx or 1110xxxx 10xxxxxx 10xxxxxx. */
    const uint8_t *bytes = (const uint8_t *)text;
    if (size == 0 || (bytes[0] >= ' ' && bytes[0] < 0x7f))
        return (mc__unseen){0};
    size_t length = bytes[0] < 0x80 ? 1 : bytes[0] >> 5 == 6 ? 2 : bytes[0] >> 4 == 14 ? 3 : 0;
    uint32_t code = bytes[0] & (length == 1 ? 0x7fU : 0x1fU);
    for (size_t i = 1; i < length; i++) {
        if (i == size || bytes[i] >> 6 != 2)
            return (mc__unseen){0};
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    for (int32_t i = 0; i < MC_COUNT(ranges); i++) {
        if (code >= ranges[i].first && code <= ranges[i].last)
            return (mc__unseen){length, code, ranges[i].what};
    }
    return (mc__unseen){0};
}

#endif
