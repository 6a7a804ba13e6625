/* BMP files: decode one and build its level. */
#include "fuzz/fuzz.h"

#include "io/bmp_builder.h"

size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    return index == sizeof bmp_kinds / sizeof *bmp_kinds ? 0 : build_bmp(&bmp_kinds[index], bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_image(data, size);
    return 0;
}
