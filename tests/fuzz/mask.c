/* Saved masks: read one with its checksum mended, query it, and save it again. */
#include "fuzz/fuzz.h"

#include <zlib.h>

size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    static const mc_point sizes[] = {{1, 1}, {9, 64}, {65, 65}, {300, 130}};
    if (index == sizeof sizes / sizeof *sizes)
        return 0;
    mc_mask *mask;
    size_t size;
    require(mc_mask_create(sizes[index].x, sizes[index].y, NULL, &mask) == MC_OK);
    mc_mask_fill_circle(mask, 5, 60, 9, NULL);
    require(mc_mask_encode(mask, bytes, FUZZ_MAX_SEED, &size) == MC_OK);
    mc_mask_destroy(mask);
    return size;
}

/* The bounds and a long ray come from the summaries, which the reader has to rebuild. */
static void require_summaries_agree(const mc_mask *mask)
{
    mc_rect bounds = mc_mask_bounds(mask);
    require(mc_mask_count(mask) == mc_mask_count_rect(mask, bounds));
    int32_t height = mc_mask_height(mask), y = 0;
    while (y < height && !mc_mask_get(mask, bounds.x, y))
        y++;
    require(mc_mask_run_length(mask, bounds.x, 0, 0, 1, false, INT32_MAX) == y);
    require((y < height) == (bounds.w > 0));
}

static void require_round_trip(const mc_mask *mask)
{
    size_t size;
    require(mc_mask_encode(mask, NULL, 0, &size) == MC_ERROR_CAPACITY);
    uint8_t *bytes = malloc(size);
    mc_mask *again;
    require(mc_mask_encode(mask, bytes, size, &size) == MC_OK);
    require(mc_mask_decode(bytes, size, NULL, &again) == MC_OK);
    require(mc_mask_equals(mask, again) && mc_mask_hash(mask) == mc_mask_hash(again));
    mc_mask_destroy(again);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = fuzz_copy(data, size);
    if (size >= 4) {
        uLong checksum = crc32(0, bytes, (uInt)size - 4);
        for (size_t i = 0; i < 4; i++)
            bytes[size - 4 + i] = (uint8_t)(checksum >> 8 * i);
    }
    mc_mask *mask;
    if (mc_mask_decode(bytes, size, &fuzz_allocator, &mask) == MC_OK) {
        fuzz_accepted++;
        require_summaries_agree(mask);
        require_round_trip(mask);
        mc_mask_destroy(mask);
    } else {
        require(!mask);
    }
    free(bytes);
    return 0;
}
