/* The mask's queries and edits, at sizes that reach every vector kernel. */
#include "portability/bits.h"

enum {
    WIDTH = 700,
    HEIGHT = 300
};

static void fold_hit(uint64_t *hash, const mc_hit *hit)
{
    fold(hash, hit->hit, hit->pixel.x, hit->pixel.y, hit->last_free.x, hit->last_free.y,
         hit->normal.x, hit->normal.y, hit->distance);
}

static void query(const mc_mask *mask, const mc_mask *sprite, uint64_t *seed, uint64_t *hash,
                  uint64_t *surfaces)
{
    mc_point from = random_point(seed, WIDTH, HEIGHT), to = random_point(seed, WIDTH, HEIGHT);
    mc_rect box = {from.x - 9, from.y - 9, 1 + to.x / 8, 1 + to.y / 4};
    mc_hit hit;
    mc_mask_cast(mask, from, to, &hit);
    fold_hit(hash, &hit);
    mc_mask_sweep_rect(mask, box, to, &hit);
    fold_hit(hash, &hit);
    fold(hash, mc_mask_run_length(mask, from.x, from.y, to.x % 5 - 2, to.y % 5 - 2, false, 999),
         mc_mask_overlaps_rect(mask, box), mc_mask_count_rect(mask, box),
         mc_mask_sweep_down(mask, box, 999), mc_mask_sweep_up(mask, box, 999),
         mc_mask_sweep_left(mask, box, 999), mc_mask_sweep_right(mask, box, 999),
         mc_mask_overlaps(mask, sprite, box.x, box.y),
         mc_mask_overlap_area(mask, sprite, box.x, box.y));
    mc_surface surface;
    mc_mask_surface(mask, hit.pixel.x, hit.pixel.y, 8, &surface);
    fold(surfaces, surface.normal_x, surface.normal_y, surface.angle);
}

static void edit(mc_mask *mask, const mc_mask *sprite, uint64_t *seed, uint64_t *hash)
{
    mc_point at = random_point(seed, WIDTH, HEIGHT);
    int64_t drawn = mc_mask_xor(mask, sprite, at.x - 30, at.y - 30, NULL);
    int64_t carved = mc_mask_carve_circle(mask, at.x, at.y, at.x % 50, NULL, NULL);
    mc_mask_dilate(mask, at.x % 3, at.y % 3, 1, 2);
    mc_mask_erode(mask, 1, 2, at.x % 3, at.y % 3);
    fold(hash, drawn, carved, mc_mask_count(mask), (int64_t)mc_mask_hash(mask));
}

static void print_shapes(const mc_mask *mask)
{
    static uint8_t bytes[WIDTH * HEIGHT * 4];
    uint64_t hash = 0;
    size_t size;
    mc_mask *copy;
    ptrdiff_t stride = (ptrdiff_t)WIDTH * 4;
    mc_mask_read_rgba(mask, (mc_rect){0, 0, WIDTH, HEIGHT}, bytes, stride, 0x10203080, 0xffffff7f);
    fold_bytes(&hash, bytes, sizeof bytes);
    must(mc_mask_from_rgba(bytes, WIDTH, HEIGHT, stride, 128, NULL, &copy));
    must(mc_mask_encode(copy, bytes, sizeof bytes, &size));
    fold_bytes(&hash, bytes, size);
    printf("pinned mask bytes %016" PRIx64 "\n", hash);
    mc_mask_destroy(copy);

    mc_outlines *outlines;
    must(mc_outlines_trace(mask, 8, MC_FIXED(1.5), NULL, &outlines));
    for (int32_t i = 0, count; i < mc_outlines_count(outlines); i++) {
        const mc_point *points = mc_outlines_points(outlines, i, &count);
        while (count-- > 0)
            fold(&hash, points[count].x, points[count].y);
    }
    printf("today outlines %016" PRIx64 "\n", hash);
    mc_outlines_destroy(outlines);
}

void print_masks(void)
{
    uint64_t seed = 1, queries = 0, surfaces = 0, edits = 0;
    mc_mask *mask = hills(1, WIDTH, HEIGHT);
    for (int32_t side = 3; side < 200; side += 13) {
        mc_mask *sprite;
        must(mc_mask_create(side, side, NULL, &sprite));
        mc_mask_fill_circle(sprite, side / 2, side / 2, side / 2, NULL);
        for (int32_t i = 0; i < 200; i++)
            query(mask, sprite, &seed, &queries, &surfaces);
        edit(mask, sprite, &seed, &edits);
        mc_mask_destroy(sprite);
    }
    printf("pinned mask queries %016" PRIx64 "\n", queries);
    printf("pinned mask surfaces %016" PRIx64 "\n", surfaces);
    printf("pinned mask edits %016" PRIx64 "\n", edits);
    print_shapes(mask);
    mc_mask_destroy(mask);
}
