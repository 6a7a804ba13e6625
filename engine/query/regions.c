/* Connected regions.
 *
 * Each band is cut into blocks: a run of rows, over as many columns as have the very same word.
 * Air and rock thus cost one comparison a word, and only edges make blocks. Blocks that touch are
 * joined in a union-find forest whose parents always come earlier. */
#include <maskcast/regions.h>

#include "base/support.h"
#include "mask/layout.h"

/* Both ends of each range are included. */
typedef struct regions_block {
    int32_t link; /* the parent, and in the end the region */
    uint16_t left, right;
    uint16_t top, bottom;
} regions_block;

typedef struct regions_entry {
    mc__clip_rect bounds;
    int32_t first_x, area;
    int32_t order; /* its number before sorting */
} regions_entry;

struct mc_regions {
    mc_allocator allocator;
    regions_block *blocks; /* by band, then column, then row */
    regions_entry *entries;
    int32_t *ranks; /* for a block's link, the place of its entry */
    int32_t block_count, block_capacity, count;
};

static int32_t regions_root(regions_block *blocks, int32_t index)
{
    while (blocks[index].link != index) {
        blocks[index].link = blocks[blocks[index].link].link;
        index = blocks[index].link;
    }
    return index;
}

static void regions_join(regions_block *blocks, int32_t a, int32_t b)
{
    a = regions_root(blocks, a);
    b = regions_root(blocks, b);
    blocks[mc__max(a, b)].link = mc__min(a, b);
}

/* Adds the blocks of a word that spans the columns `left` to `right`, and joins them to the blocks
 * from `before` on, which are those of the previous column. `reach` is 1 if corners join. */
static void regions_add_word(mc_regions *regions, uint64_t word, int32_t band, int32_t left,
                             int32_t right, int32_t before, int32_t reach)
{
    regions_block *blocks = regions->blocks;
    int32_t end = regions->block_count, index = end;
    for (uint64_t tops = word & ~(word << 1), bottoms = word & ~(word >> 1); tops;
         tops &= tops - 1, bottoms &= bottoms - 1, index++) {
        int32_t top = band * 64 + mc__lowest_bit(tops),
                bottom = band * 64 + mc__lowest_bit(bottoms);
        blocks[index] = (regions_block){index, (uint16_t)left, (uint16_t)right, (uint16_t)top,
                                        (uint16_t)bottom};
        while (before < end && blocks[before].bottom + reach < top)
            before++;
        if (before == end || blocks[before].top - reach > bottom)
            continue;
        blocks[index].link = blocks[before].link;
        for (; before + 1 < end && blocks[before + 1].top - reach <= bottom; before++)
            regions_join(blocks, index, before + 1);
    }
    regions->block_count = index;
}

/* Joins the blocks of one band, from `lower` on, to those of the band above, from `upper` on. */
static void regions_join_bands(mc_regions *regions, int32_t upper, int32_t lower, int32_t band,
                               int32_t reach)
{
    regions_block *blocks = regions->blocks;
    for (int32_t i = lower; i < regions->block_count; i++) {
        if (blocks[i].top != band * 64)
            continue;
        while (upper < lower && blocks[upper].right + reach < blocks[i].left)
            upper++;
        for (int32_t j = upper; j < lower && blocks[j].left - reach <= blocks[i].right; j++)
            if (blocks[j].bottom == band * 64 - 1 && blocks[j].link != blocks[i].link)
                regions_join(blocks, i, j);
    }
}

/* The first column after `x` whose word differs from it, or the width. */
static int32_t regions_next_change(const mc_mask *mask, int32_t band, int32_t x)
{
    const uint64_t *words = mc__band(mask, band), *tiles = mc__tiles(mask, band), word = words[x];
    int32_t width = mask->width;
    for (x++; x < width && words[x] == word;) {
        if (word == 0 && tiles[x >> 6] == 0)
            x = (x | 63) + 1;
        else if ((words[x + 1] ^ word) | (words[x + 2] ^ word) | (words[x + 3] ^ word))
            x++;
        else
            x += 4;
    }
    return mc__min(x, width);
}

static bool regions_cut_band(mc_regions *regions, const mc_mask *mask, int32_t band, bool solid,
                             int32_t reach)
{
    uint64_t invert = solid ? 0 : mc__rows_between(band, 0, mask->height);
    for (int32_t x = 0, before = regions->block_count; x < mask->width;) {
        regions_block *blocks =
            mc__grow(&regions->allocator, regions->blocks, &regions->block_capacity,
                     (int64_t)regions->block_count + 32, sizeof *blocks);
        if (!blocks)
            return false;
        regions->blocks = blocks;
        int32_t next = regions_next_change(mask, band, x), first = regions->block_count;
        regions_add_word(regions, mc__band(mask, band)[x] ^ invert, band, x, next - 1, before,
                         reach);
        before = first;
        x = next;
    }
    return true;
}

static int regions_compare(const void *first, const void *second)
{
    const regions_entry *a = first, *b = second;
    return a->bounds.top != b->bounds.top ? a->bounds.top - b->bounds.top : a->first_x - b->first_x;
}

/* Turns the forest into numbered regions in reading order. */
static bool regions_measure(mc_regions *regions)
{
    regions_block *blocks = regions->blocks;
    int32_t count = 0;
    for (int32_t i = 0; i < regions->block_count; i++)
        blocks[i].link = blocks[i].link == i ? count++ : blocks[blocks[i].link].link;
    regions->entries = mc__allocate(&regions->allocator, (size_t)count, sizeof(regions_entry));
    regions->ranks = mc__allocate(&regions->allocator, (size_t)count, sizeof(int32_t));
    if (!regions->entries || !regions->ranks)
        return false;

    for (int32_t i = 0; i < count; i++)
        regions->entries[i] = (regions_entry){.bounds = MC_EMPTY_CLIP, .order = i};
    for (int32_t i = 0; i < regions->block_count; i++) {
        mc__clip_rect part = {blocks[i].left, blocks[i].top, blocks[i].right + 1,
                              blocks[i].bottom + 1};
        regions_entry *entry = regions->entries + blocks[i].link;
        entry->first_x = part.top < entry->bounds.top ? part.left : entry->first_x;
        entry->area += (part.right - part.left) * (part.bottom - part.top);
        mc__clip_add(&entry->bounds, part);
    }
    qsort(regions->entries, (size_t)count, sizeof(regions_entry), regions_compare);
    for (int32_t i = 0; i < count; i++)
        regions->ranks[regions->entries[i].order] = i;
    regions->count = count;
    return true;
}

static bool regions_build(mc_regions *regions, const mc_mask *mask, bool solid, int32_t reach)
{
    for (int32_t band = 0, upper = 0; band < mask->bands; band++) {
        int32_t lower = regions->block_count;
        if (!regions_cut_band(regions, mask, band, solid, reach))
            return false;
        regions_join_bands(regions, upper, lower, band, reach);
        upper = lower;
    }
    return regions_measure(regions);
}

mc_status mc_regions_find(const mc_mask *mask, bool solid, int32_t neighbours,
                          const mc_allocator *allocator, mc_regions **out)
{
    if (out)
        *out = NULL;
    if (!out || (neighbours != 4 && neighbours != 8))
        return MC_ERROR_ARGUMENT;
    mc_regions *regions = mc__allocate(allocator, 1, sizeof *regions);
    if (!regions)
        return MC_ERROR_MEMORY;
    regions->allocator = mc__allocator(allocator);
    if (!regions_build(regions, mask, solid, neighbours == 8)) {
        mc_regions_destroy(regions);
        return MC_ERROR_MEMORY;
    }
    *out = regions;
    return MC_OK;
}

void mc_regions_destroy(mc_regions *regions)
{
    if (!regions)
        return;
    mc_allocator allocator = regions->allocator;
    mc__release(&allocator, regions->blocks);
    mc__release(&allocator, regions->entries);
    mc__release(&allocator, regions->ranks);
    mc__release(&allocator, regions);
}

int32_t mc_regions_count(const mc_regions *regions)
{
    return regions->count;
}

static regions_entry regions_get(const mc_regions *regions, int32_t index)
{
    return index >= 0 && index < regions->count ? regions->entries[index] : (regions_entry){0};
}

int64_t mc_regions_area(const mc_regions *regions, int32_t index)
{
    return regions_get(regions, index).area;
}

mc_rect mc_regions_bounds(const mc_regions *regions, int32_t index)
{
    return mc__clip_as_rect(regions_get(regions, index).bounds);
}

mc_point mc_regions_first_pixel(const mc_regions *regions, int32_t index)
{
    regions_entry entry = regions_get(regions, index);
    return (mc_point){entry.first_x, entry.bounds.top};
}

/* The first block that is not in an earlier band, nor wholly left of `x` in this one. */
static int32_t regions_seek(const mc_regions *regions, int32_t band, int32_t x)
{
    int32_t low = 0, high = regions->block_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        const regions_block *block = regions->blocks + middle;
        if (block->top >> 6 != band ? block->top >> 6 < band : block->right < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t mc_regions_at(const mc_regions *regions, int32_t x, int32_t y)
{
    if (y < 0)
        return -1;
    for (int32_t i = regions_seek(regions, y >> 6, x); i < regions->block_count; i++) {
        const regions_block *block = regions->blocks + i;
        if (block->left > x || block->top > y)
            break;
        if (y <= block->bottom)
            return regions->ranks[block->link];
    }
    return -1;
}

static void regions_draw_block(mc_mask *mask, const regions_block *block, mc_rect bounds)
{
    int32_t top = block->top - bounds.y, bottom = block->bottom + 1 - bounds.y;
    for (int32_t band = top >> 6; band * 64 < bottom; band++) {
        uint64_t *words = mc__band(mask, band), rows = mc__rows_between(band, top, bottom);
        for (int32_t x = block->left; x <= block->right; x++)
            words[x - bounds.x] |= rows;
    }
}

mc_status mc_regions_crop(const mc_regions *regions, int32_t index, const mc_allocator *allocator,
                          mc_mask **out)
{
    mc_rect bounds = mc_regions_bounds(regions, index);
    mc_status status = mc_mask_create(bounds.w, bounds.h, allocator, out);
    if (status != MC_OK)
        return status;
    for (int32_t band = bounds.y >> 6; band * 64 < bounds.y + bounds.h; band++) {
        int32_t end = regions_seek(regions, band, bounds.x + bounds.w);
        for (int32_t i = regions_seek(regions, band, bounds.x); i < end; i++)
            if (regions->ranks[regions->blocks[i].link] == index)
                regions_draw_block(*out, regions->blocks + i, bounds);
    }
    mc__mask_refresh(*out, mc__whole(*out));
    return MC_OK;
}
