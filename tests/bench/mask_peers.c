/* The other libraries in the mask benchmark. pygame's C functions are called straight from its
 * extension module, with no interpreter in the way. */
#include "bench/mask_job.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#if HAVE_LEPTONICA
#include <allheaders.h>
#endif

/* pygame's layout: strips one word wide, each with a word for every row. */
typedef struct bitmask {
    int w, h;
    unsigned long bits[];
} bitmask;

enum {
    STRIP = sizeof(unsigned long) * CHAR_BIT
};

struct peers {
    int (*overlap)(const bitmask *, const bitmask *, int, int);
    int (*overlap_area)(const bitmask *, const bitmask *, int, int);
    void (*erase)(bitmask *, const bitmask *, int, int);
    bitmask *map, *scratch, *sprite;
    struct Pix *image, *dilated;
};

static size_t bitmask_size(int32_t w, int32_t h)
{
    return sizeof(bitmask) + (size_t)((w + STRIP - 1) / STRIP) * h * sizeof(unsigned long);
}

static bitmask *bitmask_from(const mc_mask *mask)
{
    int32_t w = mc_mask_width(mask), h = mc_mask_height(mask);
    bitmask *copy = calloc(1, bitmask_size(w, h));
    if (!copy)
        abort();
    *copy = (bitmask){w, h};
    for (int32_t y = 0; y < h; y++)
        for (int32_t x = 0; x < w; x++)
            copy->bits[x / STRIP * h + y] |= (unsigned long)mc_mask_get(mask, x, y) << x % STRIP;
    return copy;
}

/* ISO C has no cast from an object pointer to a function pointer. */
static bool find_function(void *module, const char *name, void *function)
{
    void *address = dlsym(module, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static void pygame_open(job *j)
{
    struct peers *p = j->peers;
    void *python = *PYGAME_MASK ? dlopen(PYTHON_LIBRARY, RTLD_NOW | RTLD_GLOBAL) : NULL;
    void *module = python ? dlopen(PYGAME_MASK, RTLD_NOW) : NULL;
    if (!module || !find_function(module, "bitmask_overlap", &p->overlap) ||
        !find_function(module, "bitmask_overlap_area", &p->overlap_area) ||
        !find_function(module, "bitmask_erase", &p->erase))
        return;
    p->map = bitmask_from(j->mask);
    p->scratch = bitmask_from(j->mask);
}

bool pygame_is_here(const job *j)
{
    return j->peers->map != NULL;
}

uint64_t pygame_overlap(void *context)
{
    const job j = *(job *)context;
    const struct peers p = *j.peers;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++)
        sum += (uint64_t)i * (p.overlap(p.map, p.sprite, j.starts[i].x, j.starts[i].y) != 0);
    return sum;
}

uint64_t pygame_area(void *context)
{
    const job j = *(job *)context;
    const struct peers p = *j.peers;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++)
        sum += p.overlap_area(p.map, p.sprite, j.starts[i].x, j.starts[i].y);
    return sum;
}

void pygame_reset(void *context)
{
    job *j = context;
    memcpy(j->peers->scratch, j->peers->map, bitmask_size(j->w, j->h));
}

uint64_t pygame_erase(void *context)
{
    const job j = *(job *)context;
    const struct peers p = *j.peers;
    for (int32_t i = 0; i < j.count; i++)
        p.erase(p.scratch, p.sprite, j.starts[i].x, j.starts[i].y);
    return 0;
}

bool pygame_agrees(const job *j)
{
    bitmask *ours = bitmask_from(j->scratch);
    bool same = memcmp(ours, j->peers->scratch, bitmask_size(j->w, j->h)) == 0;
    free(ours);
    return same;
}

bool leptonica_is_here(const job *j)
{
    return j->peers->image != NULL;
}

#if HAVE_LEPTONICA
static PIX *image_from(const mc_mask *mask)
{
    int32_t w = mc_mask_width(mask), h = mc_mask_height(mask);
    PIX *image = pixCreate(w, h, 1);
    for (int32_t y = 0; y < h; y++) {
        l_uint32 *line = pixGetData(image) + (ptrdiff_t)y * pixGetWpl(image);
        for (int32_t x = 0; x < w; x++)
            line[x / 32] |= (l_uint32)mc_mask_get(mask, x, y) << (31 - x % 32);
    }
    return image;
}
#endif

uint64_t leptonica_regions(void *context)
{
    uint64_t sum = 0;
#if HAVE_LEPTONICA
    BOXA *boxes = pixConnCompBB(((job *)context)->peers->image, 8);
    for (l_int32 i = 0, x, y, w, h; i < boxaGetCount(boxes); i++)
        if (boxaGetBoxGeometry(boxes, i, &x, &y, &w, &h) == 0)
            sum += digest_point(x, y) * digest_point(w, h);
    boxaDestroy(&boxes);
#endif
    return sum;
}

/* Of Leptonica's ways to dilate by a box, this is its word-parallel one, and the fastest here. */
uint64_t leptonica_dilate(void *context)
{
#if HAVE_LEPTONICA
    struct peers *p = ((job *)context)->peers;
    p->dilated = pixDilateCompBrickDwa(p->dilated, p->image, BOX_W, BOX_H);
#endif
    return 0;
}

bool leptonica_agrees(const job *j)
{
    int same = 0;
#if HAVE_LEPTONICA
    PIX *ours = image_from(j->scratch);
    pixEqual(ours, j->peers->dilated, &same);
    pixDestroy(&ours);
#endif
    return same;
}

void peers_open(job *j)
{
    j->peers = calloc(1, sizeof *j->peers);
    if (!j->peers)
        abort();
    pygame_open(j);
#if HAVE_LEPTONICA
    j->peers->image = image_from(j->mask);
#endif
}

void peers_take_sprite(job *j)
{
    free(j->peers->sprite);
    j->peers->sprite = bitmask_from(j->sprite);
}

void peers_close(job *j)
{
    free(j->peers->map);
    free(j->peers->scratch);
    free(j->peers->sprite);
#if HAVE_LEPTONICA
    pixDestroy(&j->peers->image);
    pixDestroy(&j->peers->dilated);
#endif
    free(j->peers);
}
