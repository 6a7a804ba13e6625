#include "mask/model.h"

#include "mask/kernels.h"
#include "mask/layout.h"

#include <stdlib.h>
#include <string.h>

twin twin_blank(uint64_t *seed, int32_t w, int32_t h)
{
    twin t = {w, h, calloc((size_t)w * h, 1), NULL};
    assert_ok(mc_mask_create(w, h, NULL, &t.mask));
    const mc__kernels *sets[MC_MAX_KERNEL_SETS];
    int32_t count = mc__kernel_sets(sets);
    /* The same draws on every processor, so that a failing case is the same case elsewhere. */
    t.mask->kernels = sets[random_between(seed, 0, 11) % count];
    return t;
}

void twin_load(twin *t)
{
    mc_mask_write_bytes(t->mask, (mc_rect){0, 0, t->w, t->h}, t->pixels, t->w);
}

twin twin_sized(uint64_t *seed, int32_t w, int32_t h)
{
    twin t = twin_blank(seed, w, h);
    int32_t kind = random_between(seed, 0, 11);
    memset(t.pixels, kind % 4 == 1, (size_t)w * h);
    int32_t specks = kind < 2   ? 0
                     : kind < 4 ? w * h >> (kind - 2)
                     : kind < 6 ? 6
                     : kind < 8 ? w * h / 60
                                : 0;
    for (int32_t i = 0; i < specks; i++)
        t.pixels[random_between(seed, 0, w * h - 1)] ^= 1;
    for (int32_t i = kind < 8 ? 0 : random_between(seed, 1, 6); i > 0; i--) {
        int32_t left = random_between(seed, 0, w - 1), top = random_between(seed, 0, h - 1);
        int32_t length = random_between(seed, 1, w - left), lean = random_between(seed, -1, 1);
        for (int32_t y = top, end = mc__min(h, top + random_between(seed, 1, 90)); y < end; y++)
            for (int32_t x = 0; x < (i % 3 ? length : 1); x++)
                t.pixels[y * w + mc__clamp(left + x + lean * (y - top), 0, w - 1)] ^= 1;
    }
    twin_load(&t);
    return t;
}

static int32_t random_side(uint64_t *seed)
{
    int32_t kind = random_between(seed, 0, 5);
    if (kind < 3)
        return 64 * (kind + 1) + random_between(seed, -1, 1);
    return random_between(seed, 1, kind == 3 ? 9 : 150);
}

twin twin_random(uint64_t *seed)
{
    int32_t w = random_side(seed), h = random_side(seed), kind = random_between(seed, 0, 15);
    /* Past 4096 rows, a column's summary takes more than one word. */
    if (kind == 0)
        return twin_sized(seed, 1 + w % 5, 4096 * (1 + w % 2) + h - 64);
    return kind == 1 ? twin_sized(seed, 700 + w, 1 + h % 70) : twin_sized(seed, w, h);
}

twin twin_from_rows(const char *const *rows)
{
    uint64_t seed = 1;
    int32_t h = 1;
    while (rows[h])
        h++;
    twin t = twin_blank(&seed, (int32_t)strlen(rows[0]), h);
    for (int32_t y = 0; y < h; y++)
        for (int32_t x = 0; x < t.w; x++)
            t.pixels[y * t.w + x] = rows[y][x] == '#';
    twin_load(&t);
    return t;
}

void twin_free(twin *t)
{
    free(t->pixels);
    mc_mask_destroy(t->mask);
}

bool model_find(const twin *t, int64_t x, int64_t y, int64_t w, int64_t h, mc_point *first)
{
    for (int32_t v = mc__clamp(y, 0, t->h); v < y + h && v < t->h; v++) {
        for (int32_t u = mc__clamp(x, 0, t->w); u < x + w && u < t->w; u++) {
            if (!t->pixels[v * t->w + u])
                continue;
            if (first)
                *first = (mc_point){u, v};
            return true;
        }
    }
    return false;
}

int32_t random_coordinate(uint64_t *seed, int32_t size)
{
    switch (random_between(seed, 0, 29)) {
    case 0:
        return INT32_MIN + random_between(seed, 0, 2);
    case 1:
        return INT32_MAX - random_between(seed, 0, 2);
    case 2:
        return random_between(seed, INT32_MIN, INT32_MAX);
    case 3:
    case 4:
    case 5:
    case 6:
        return random_between(seed, -130, size + 130);
    default:
        return random_between(seed, -2, size + 1);
    }
}

int32_t random_length(uint64_t *seed, int32_t usual)
{
    switch (random_between(seed, 0, 19)) {
    case 0:
        return INT32_MIN;
    case 1:
    case 2:
        return INT32_MAX - random_between(seed, 0, 1);
    case 3:
        return random_between(seed, 0, INT32_MAX);
    case 4:
        return random_between(seed, 62, 66);
    default:
        return random_between(seed, -1, random_between(seed, 1, usual));
    }
}

mc_point random_point(uint64_t *seed, const twin *t)
{
    int32_t x = random_coordinate(seed, t->w);
    return (mc_point){x, random_coordinate(seed, t->h)};
}

mc_rect random_rect(uint64_t *seed, const twin *t)
{
    mc_point at = random_point(seed, t);
    int32_t w = random_length(seed, 150);
    return (mc_rect){at.x, at.y, w, random_length(seed, 150)};
}

void bounds_add(mc_rect *bounds, int64_t x, int64_t y)
{
    mc__clip_rect window = {(int32_t)x, (int32_t)y, (int32_t)x + 1, (int32_t)y + 1};
    if (bounds->w)
        mc__clip_add(&window, (mc__clip_rect){bounds->x, bounds->y, bounds->x + bounds->w,
                                              bounds->y + bounds->h});
    *bounds = mc__clip_as_rect(window);
}

static uint64_t model_word(const twin *model, int32_t band, int32_t x)
{
    uint64_t word = 0;
    if (band >= 0 && x >= 0 && x < model->w)
        for (int32_t y = band * 64; y < band * 64 + 64 && y < model->h; y++)
            word |= (uint64_t)(model->pixels[y * model->w + x] != 0) << (y & 63);
    return word;
}

void assert_matches(const mc_mask *mask, const twin *model)
{
    assert_int_equal(mc_mask_width(mask), model->w);
    assert_int_equal(mc_mask_height(mask), model->h);
    for (int32_t band = -1; band <= mask->bands; band++) {
        uint64_t tile = 0;
        for (int32_t x = -MC_PADDING; x < model->w + MC_PADDING; x++) {
            uint64_t word = model_word(model, band, x);
            if (mc__band(mask, band)[x] != word)
                fail_msg("%s: column %d of band %d is wrong", mask->kernels->name, x, band);
            if (band >= 0 && band < mask->bands && x >= 0)
                assert_int_equal(mc__occupied(mask, band)[x] >> (band & 63) & 1, word != 0);
            tile = x % 64 == 0 ? word : tile | word;
            if (x >= 0 && x < model->w && (x % 64 == 63 || x == model->w - 1))
                assert_int_equal(mc__tiles(mask, band)[x / 64], tile);
        }
    }
}

int32_t *model_label(const twin *t, bool solid, int32_t neighbours)
{
    static const mc_point steps[] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                     {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    size_t size = (size_t)t->w * t->h * sizeof(int32_t);
    int32_t *labels = memset(malloc(size), 0xff, size), *stack = malloc(size), count = 0;
    for (int32_t start = 0; start < t->w * t->h; start++) {
        if (labels[start] >= 0 || t->pixels[start] != solid)
            continue;
        labels[stack[0] = start] = count;
        for (int32_t depth = 1; depth > 0;) {
            int32_t at = stack[--depth];
            for (int32_t i = 0; i < neighbours && i < COUNT(steps); i++) {
                int32_t x = at % t->w + steps[i].x, y = at / t->w + steps[i].y, next = y * t->w + x;
                if (mc__inside(t->mask, x, y) && labels[next] < 0 && t->pixels[next] == solid)
                    labels[stack[depth++] = next] = count;
            }
        }
        count++;
    }
    free(stack);
    return labels;
}
