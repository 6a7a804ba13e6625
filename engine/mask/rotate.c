/* Turning a mask by any angle. Each new pixel's centre is turned back, to find its old pixel. */
#include <maskcast/edit.h>

#include "base/arithmetic.h"
#include "mask/layout.h"

enum {
    ROTATE_FRACTION = 30
};

typedef struct rotate_turn {
    int64_t sine, cosine; /* with ROTATE_FRACTION bits after the point */
    bool on_its_side;     /* the nearest right angle swaps width and height */
} rotate_turn;

/* Whole quarter turns are taken apart from the rest, which makes them exact. */
static rotate_turn rotate_by(mc_fixed degrees)
{
    const int64_t quarter = (int64_t)90 * MC_ONE, full = 4 * quarter;
    int64_t angle = (degrees % full + full) % full, quarters = (angle + quarter / 2) / quarter;
    rotate_turn turn = {.sine = mc__fixed_sine((mc_fixed)(angle - quarters * quarter))};
    turn.cosine =
        mc__square_root(((uint64_t)1 << 2 * ROTATE_FRACTION) - (uint64_t)(turn.sine * turn.sine));
    for (; quarters > 0; quarters--)
        turn = (rotate_turn){turn.cosine, -turn.sine, !turn.on_its_side};
    return turn;
}

/* The new length of the side `along`. It stays odd or even as at the nearest right angle, so that
 * a slight turn does not shift the picture by half a pixel. */
static int32_t rotate_side(rotate_turn turn, int32_t along, int32_t across)
{
    int64_t extent = (int64_t)along * mc__abs((int32_t)turn.cosine) +
                     (int64_t)across * mc__abs((int32_t)turn.sine);
    int32_t length = (int32_t)(extent >> ROTATE_FRACTION);
    return length + ((length ^ (turn.on_its_side ? across : along)) & 1);
}

static uint64_t rotate_word(const mc_mask *turned, const mc_mask *mask, rotate_turn turn, int32_t x,
                            int32_t band)
{
    /* Everything is in half pixels, since a centre may lie between two. */
    const int32_t shift = ROTATE_FRACTION + 1;
    int64_t dx = 2 * x + 1 - turned->width, dy = 2 * band * 64 + 1 - turned->height;
    int64_t u = ((int64_t)mask->width << ROTATE_FRACTION) + dx * turn.cosine - dy * turn.sine;
    int64_t v = ((int64_t)mask->height << ROTATE_FRACTION) + dx * turn.sine + dy * turn.cosine;
    uint64_t word = 0;
    for (int32_t row = 0, rows = mc__min(64, turned->height - band * 64); row < rows; row++) {
        if (u >= 0 && v >= 0)
            word |= (uint64_t)mc_mask_get(mask, (int32_t)(u >> shift), (int32_t)(v >> shift))
                    << row;
        u -= 2 * turn.sine;
        v += 2 * turn.cosine;
    }
    return word;
}

mc_status mc_mask_rotate(const mc_mask *mask, mc_fixed degrees, const mc_allocator *allocator,
                         mc_mask **out)
{
    rotate_turn turn = rotate_by(degrees);
    mc_status status = mc_mask_create(rotate_side(turn, mask->width, mask->height),
                                      rotate_side(turn, mask->height, mask->width), allocator, out);
    if (status != MC_OK)
        return status;
    mc_mask *turned = *out;
    for (int32_t band = 0; band < turned->bands; band++)
        for (int32_t x = 0; x < turned->width; x++)
            mc__band(turned, band)[x] = rotate_word(turned, mask, turn, x, band);
    mc__mask_refresh(turned, mc__whole(turned));
    return MC_OK;
}
