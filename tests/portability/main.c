#include "portability/bits.h"

void give_up(const char *call)
{
    (void)fprintf(stderr, "failed: %s\n", call);
    exit(1);
}

void fold_numbers(uint64_t *hash, const int64_t *numbers, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        uint64_t mixed = *hash ^ (uint64_t)numbers[i];
        *hash = random_next(&mixed);
    }
}

void fold_bytes(uint64_t *hash, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        fold(hash, bytes[i]);
}

mc_point random_point(uint64_t *seed, int32_t width, int32_t height)
{
    int32_t x = random_between(seed, 0, width - 1);
    return (mc_point){x, random_between(seed, 0, height - 1)};
}

mc_mask *hills(uint64_t seed, int32_t width, int32_t height)
{
    mc_mask *mask;
    must(mc_mask_create(width, height, NULL, &mask));
    for (int32_t x = 0, y = height - 40; x < width; x += 40) {
        int32_t next = height - random_between(&seed, 20, 56);
        mc_point corners[] = {{x, y}, {x + 40, next}, {x + 40, height}, {x, height}};
        mc_mask_fill_polygon(mask, corners, 4, NULL);
        y = next;
    }
    for (int32_t i = 0; i < width / 80; i++) {
        mc_point at = random_point(&seed, width, height - 100);
        mc_mask_fill_capsule(mask, at, (mc_point){at.x + 30, at.y + i % 7}, 4 + i % 5, NULL);
        mc_mask_carve_circle(mask, at.x, height - 44, 6 + i % 9, NULL, NULL);
    }
    return mask;
}

int main(void)
{
    print_masks();
    print_game();
    print_moves();
    print_levels();
    return 0;
}
