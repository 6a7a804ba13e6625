#include "util.h"

#include <stdio.h>
#include <stdlib.h>

void need_ok(mc_status status)
{
    if (status != MC_OK) {
        fprintf(stderr, "maskcast-demo: %s\n", mc_status_text(status));
        exit(2);
    }
}

void *grow(void *array, int *capacity, int count, size_t size)
{
    if (count < *capacity)
        return array;
    *capacity = 2 * count + 16;
    return need_memory(realloc(array, (size_t)*capacity * size));
}

void list_add(string_list *list, const char *text)
{
    need_allocated(string_list_add(list, "%s", text));
}

int path_stem_length(const char *path)
{
    return (int)(path_extension(path) - path);
}

uint32_t noise(int32_t x, int32_t y)
{
    uint32_t bits = (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + 0x2545f491U;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 13)) * 0x297a2d39U;
    return bits ^ (bits >> 16);
}

float noise_unit(int32_t x, int32_t y)
{
    return (float)(noise(x, y) >> 8) / (1 << 24);
}
