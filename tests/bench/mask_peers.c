/* The other libraries in the mask benchmark. pygame's C functions are called straight from its
 * extension module, with no interpreter in the way. */
#include "bench/mask_job.h"
#include "bench/mask_words.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if HAVE_LEPTONICA
#include <allheaders.h>
#endif

typedef void bitmask_edit(bitmask *map, const bitmask *sprite, int x, int y);

struct peers {
    int (*overlap)(const bitmask *, const bitmask *, int, int);
    int (*overlap_area)(const bitmask *, const bitmask *, int, int);
    bitmask_edit *draw, *erase;
    bitmask *map, *scratch, *sprite, *steel; /* for pygame and the word loop */
    bool has_pygame, has_baseline;
    job baseline; /* only its calls and masks */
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
    p->has_pygame = module && find_function(module, "bitmask_overlap", &p->overlap) &&
                    find_function(module, "bitmask_overlap_area", &p->overlap_area) &&
                    find_function(module, "bitmask_draw", &p->draw) &&
                    find_function(module, "bitmask_erase", &p->erase);
}

bool pygame_is_here(const job *j)
{
    return j->peers->has_pygame;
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

void bitmask_reset(void *context)
{
    job *j = context;
    memcpy(j->peers->scratch, j->peers->map, bitmask_size(j->w, j->h));
}

static uint64_t edit_each(const job *j, bitmask_edit *edit)
{
    for (const mc_point *at = j->starts; at < j->starts + j->count; at++)
        edit(j->peers->scratch, j->peers->sprite, at->x, at->y);
    return 0;
}

uint64_t pygame_draw(void *context)
{
    return edit_each(context, ((job *)context)->peers->draw);
}

uint64_t pygame_erase(void *context)
{
    return edit_each(context, ((job *)context)->peers->erase);
}

uint64_t loop_draw(void *context)
{
    return edit_each(context, words_draw);
}

uint64_t loop_erase(void *context)
{
    return edit_each(context, words_erase);
}

uint64_t loop_erase_sparing(void *context)
{
    const job *j = context;
    for (const mc_point *at = j->starts; at < j->starts + j->count; at++)
        words_erase_sparing(j->peers->scratch, j->peers->sprite, at->x, at->y, j->peers->steel);
    return 0;
}

uint64_t loop_fill(void *context)
{
    const job *j = context;
    for (const mc_point *at = j->starts; at < j->starts + j->count; at++)
        words_fill(j->peers->scratch, at->x, at->y, j->size, j->size);
    return 0;
}

bool bitmask_agrees(const job *j)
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

/* A mask's layout is its build's own affair, so the copy goes through bytes. */
static mc_mask *baseline_copy(const struct peers *p, const mc_mask *mask)
{
    int32_t w = mc_mask_width(mask), h = mc_mask_height(mask);
    uint8_t *bytes = malloc((size_t)w * h);
    mc_mask *copy;
    if (!bytes)
        abort();
    mc_mask_read_bytes(mask, (mc_rect){0, 0, w, h}, bytes, w, 1, 0);
    if (p->baseline.calls.mc_mask_from_bytes(bytes, w, h, w, NULL, &copy) != MC_OK)
        abort();
    free(bytes);
    return copy;
}

static void baseline_open(job *j)
{
    struct peers *p = j->peers;
    const char *folder = getenv("MASKCAST_BASELINE");
    if (!folder || !*folder)
        return;
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/engine/libmaskcast.so", folder);
    void *library = dlopen(path, RTLD_NOW);
#define LOOK_UP(name) &&find_function(library, #name, &p->baseline.calls.name)
    p->has_baseline = library MASK_CALLS(LOOK_UP);
    if (!p->has_baseline) {
        (void)fprintf(stderr, "bench_mask: %s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    p->baseline.mask = baseline_copy(p, j->mask);
    p->baseline.scratch = baseline_copy(p, j->mask);
    p->baseline.steel = baseline_copy(p, j->steel);
}

bool baseline_is_here(const job *j)
{
    return j->peers->has_baseline;
}

job baseline_job(const job *j)
{
    const job *own = &j->peers->baseline;
    job copy = *j;
    copy.calls = own->calls;
    copy.mask = own->mask;
    copy.scratch = own->scratch;
    copy.sprite = own->sprite;
    copy.steel = own->steel;
    return copy;
}

void peers_open(job *j)
{
    j->peers = calloc(1, sizeof *j->peers);
    if (!j->peers)
        abort();
    j->peers->map = bitmask_from(j->mask);
    j->peers->scratch = bitmask_from(j->mask);
    j->peers->steel = bitmask_from(j->steel);
    pygame_open(j);
    baseline_open(j);
#if HAVE_LEPTONICA
    j->peers->image = image_from(j->mask);
#endif
}

void peers_take_sprite(job *j)
{
    struct peers *p = j->peers;
    free(p->sprite);
    p->sprite = bitmask_from(j->sprite);
    if (p->has_baseline) {
        p->baseline.calls.mc_mask_destroy(p->baseline.sprite);
        p->baseline.sprite = baseline_copy(p, j->sprite);
    }
}

void peers_close(job *j)
{
    const job *baseline = &j->peers->baseline;
    mc_mask *copies[] = {baseline->mask, baseline->scratch, baseline->sprite, baseline->steel};
    for (size_t i = 0; j->peers->has_baseline && i < sizeof copies / sizeof copies[0]; i++)
        baseline->calls.mc_mask_destroy(copies[i]);
    free(j->peers->steel);
    free(j->peers->map);
    free(j->peers->scratch);
    free(j->peers->sprite);
#if HAVE_LEPTONICA
    pixDestroy(&j->peers->image);
    pixDestroy(&j->peers->dilated);
#endif
    free(j->peers);
}
