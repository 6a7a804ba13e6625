/* Masks and tracks as short strings, which `unpack` in page.js reads. */
#include "verify/page/page.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include <stdlib.h>

/* The sign is the lowest bit. Then five bits go in each letter, the lowest first, and the sixth
 * says that more follow. */
void pack_number(FILE *to, int64_t number)
{
    static const char letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint64_t bits = (uint64_t)llabs(number) << 1 | (number < 0);
    do {
        (void)fputc(letters[(bits & 31) | (bits > 31 ? 32 : 0)], to);
        bits >>= 5;
    } while (bits > 0);
}

/** Moves `run` on to the next stretch of set pixels in its row. False where there is none. */
static bool next_run(const mc_mask *mask, mc_rect *run)
{
    run->x += run->w;
    run->x += mc_mask_run_length(mask, run->x, run->y, 1, 0, false, INT32_MAX);
    run->w = mc_mask_run_length(mask, run->x, run->y, 1, 0, true, INT32_MAX);
    return run->w > 0;
}

/** Whether the row `y` has a run of just the same columns. */
static bool row_has_run(const mc_mask *mask, int32_t y, mc_rect run)
{
    return !mc_mask_get(mask, run.x - 1, y) &&
           mc_mask_run_length(mask, run.x, y, 1, 0, true, run.w + 1) == run.w;
}

/** Each rectangle is a pile of equal runs: its x and y less those of the one before, its width and
 *  its height. False if there are too many. */
static bool pack_rects(FILE *to, const mc_mask *mask, int32_t most)
{
    mc_point last = {0, 0};
    for (int32_t y = 0; y < mc_mask_height(mask); y++) {
        for (mc_rect run = {0, y, 0, 1}; next_run(mask, &run);) {
            if (row_has_run(mask, y - 1, run))
                continue;
            if (most-- == 0)
                return false;
            int32_t height = 1;
            while (row_has_run(mask, y + height, run))
                height++;
            pack_number(to, run.x - last.x);
            pack_number(to, y - last.y);
            pack_number(to, run.w);
            pack_number(to, height);
            last = (mc_point){run.x, y};
        }
    }
    return true;
}

static mc_mask *halved(const mc_mask *mask)
{
    mc_mask *half;
    need_allocated(mc_mask_create((mc_mask_width(mask) + 1) / 2, (mc_mask_height(mask) + 1) / 2,
                                  NULL, &half) == MC_OK);
    for (int32_t y = 0; y < mc_mask_height(mask); y++)
        for (mc_rect run = {0, y, 0, 1}; next_run(mask, &run);)
            mc_mask_fill_rect(
                half, (mc_rect){run.x / 2, y / 2, (run.x + run.w + 1) / 2 - run.x / 2, 1}, NULL);
    return half;
}

json_t *pack_mask(const mc_mask *mask, int32_t most, int32_t *grain)
{
    mc_mask *coarse = NULL;
    for (*grain = 1;; *grain *= 2) {
        document rects;
        document_open(&rects);
        bool fits = pack_rects(rects.stream, coarse ? coarse : mask, most);
        json_t *text = take_text(&rects);
        mc_mask *next = fits ? NULL : halved(coarse ? coarse : mask);
        mc_mask_destroy(coarse);
        if (fits)
            return text;
        json_decref(text);
        coarse = next;
    }
}
