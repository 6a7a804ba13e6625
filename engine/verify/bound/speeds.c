#include "verify/bound/speeds.h"

#include "motion/side_view/steering.h"

#include <string.h>

/* Both ends of a class that has no states. It stays apart from every place after a tick's travel.
 */
#define SPEEDS_NOWHERE (-24000)
#define SPEEDS_PLACE (MC_ONE / MC_PLACES_A_PIXEL)

static int16_t speeds_more(int16_t a, int16_t b)
{
    return (int16_t)(a > b ? a : b);
}

static int16_t speeds_less(int16_t a, int16_t b)
{
    return (int16_t)(a < b ? a : b);
}

int32_t mc__speed_class(const mc__speeds *speeds, mc_fixed speed)
{
    int32_t size = mc__min(mc__abs(speed), speeds->top);
    return speeds->rest + mc__sign(speed) * ((size + speeds->step - 1) / speeds->step);
}

mc_fixed mc__class_speed(const mc__speeds *speeds, int32_t index)
{
    return mc__clamp((int64_t)(index - speeds->rest) * speeds->step, -speeds->top, speeds->top);
}

/* The class that full steering to one side leads to at most, or with a `side` of 0 none at all. */
static int32_t speeds_steered(const mc__speeds *speeds, const mc__grip *grip, mc_fixed speed,
                              int32_t side)
{
    mc_actor actor = {.speed_x = speed};
    mc__steer(&actor, grip, side * MC_ONE);
    return mc__speed_class(speeds, actor.speed_x);
}

/* A push of the stick leads to no speed beyond those of a full one and of none. */
static bool speeds_list_class(mc__speeds *speeds, const mc__grip *grip, int32_t index)
{
    int32_t side = mc__sign(index - speeds->rest), first = index, last = index;
    mc_fixed outer = mc__class_speed(speeds, index);
    mc_fixed inner = side ? mc__class_speed(speeds, index - side) + side : 0;
    for (int32_t way = -1; way <= 1; way++) {
        int32_t a = speeds_steered(speeds, grip, inner, way);
        int32_t b = speeds_steered(speeds, grip, outer, way);
        first = mc__min(first, mc__min(a, b));
        last = mc__max(last, mc__max(a, b));
    }
    speeds->steering = mc__max(speeds->steering, mc__max(index - first, last - index));
    if (speeds->steering > MC_MAX_STEERING)
        return false;
    for (int32_t to = first; to <= last; to++)
        speeds->steers[MC_MAX_STEERING + to - index][to] = INT16_MAX;
    /* An odd speed is made even, and a place is a stretch itself, so both round outwards. */
    int32_t least = mc__min(inner - side, outer), most = mc__max(inner - side, outer);
    speeds->travel[0][index] =
        (int16_t)((-least + SPEEDS_PLACE - 1) >> mc__lowest_bit(SPEEDS_PLACE));
    speeds->travel[1][index] = (int16_t)((most + SPEEDS_PLACE - 1) >> mc__lowest_bit(SPEEDS_PLACE));
    return true;
}

static bool speeds_list_by(mc__speeds *speeds, const mc__grip *grip, mc_fixed step)
{
    int32_t rest = (grip->top + step - 1) / step;
    if (2 * rest >= MC_MAX_SPEED_CLASSES)
        return false;
    *speeds =
        (mc__speeds){.step = step, .top = grip->top, .rest = rest, .count = (2 * rest + 8) / 8 * 8};
    for (int32_t change = 0; change <= 2 * MC_MAX_STEERING; change++)
        for (int32_t index = 0; index < speeds->count; index++)
            speeds->steers[change][index] = SPEEDS_NOWHERE;
    for (int32_t index = 0; index <= 2 * rest; index++)
        if (!speeds_list_class(speeds, grip, index))
            return false;
    return true;
}

bool mc__speeds_list(mc__speeds *speeds, const mc__grip *grip)
{
    /* With a step that divides the acceleration, speeding up loses nothing to rounding. */
    for (int32_t parts = 4; parts > 0 && grip->gain < grip->top; parts--)
        if (speeds_list_by(speeds, grip, (grip->gain + parts - 1) / parts))
            return true;
    mc_fixed coarse =
        mc__max(grip->top / (MC_MAX_SPEED_CLASSES / 2 - 1), grip->friction / (MC_MAX_STEERING - 1));
    return grip->gain < grip->top && speeds_list_by(speeds, grip, mc__max(coarse + 1, grip->gain));
}

void mc__sweep_clear(const mc__speeds *speeds, int16_t *sweep)
{
    for (int32_t i = 0, count = 2 * speeds->count; i < count; i++)
        sweep[i] = SPEEDS_NOWHERE;
}

void mc__sweep_add(const mc__speeds *speeds, int16_t *sweep, int32_t index, int32_t left,
                   int32_t right)
{
    sweep[index] = speeds_more(sweep[index], (int16_t)-left);
    sweep[speeds->count + index] = speeds_more(sweep[speeds->count + index], (int16_t)right);
}

void mc__sweep_add_part(const mc__speeds *speeds, int16_t *restrict sweep,
                        const int16_t *restrict from, int32_t left, int32_t right, int32_t shift)
{
    for (int32_t i = 0, count = speeds->count; i < count; i++) {
        int16_t low = speeds_less(from[i], (int16_t)-left);
        int16_t high = speeds_less(from[count + i], (int16_t)right);
        bool some = (int16_t)-low <= high;
        sweep[i] = speeds_more(sweep[i], (int16_t)(some ? low - shift : SPEEDS_NOWHERE));
        sweep[count + i] =
            speeds_more(sweep[count + i], (int16_t)(some ? high + shift : SPEEDS_NOWHERE));
    }
}

bool mc__sweep_ends(const mc__speeds *speeds, const int16_t *sweep, int32_t *left, int32_t *right)
{
    int16_t first = (int16_t) - *left, last = (int16_t)*right;
    int16_t lowest = SPEEDS_NOWHERE, highest = SPEEDS_NOWHERE;
    for (int32_t i = 0, count = speeds->count; i < count; i++) {
        int16_t low = speeds_less(sweep[i], first), high = speeds_less(sweep[count + i], last);
        int16_t gate = (int16_t)-low <= high ? INT16_MAX : SPEEDS_NOWHERE;
        lowest = speeds_more(lowest, speeds_less(low, gate));
        highest = speeds_more(highest, speeds_less(high, gate));
    }
    *left = -lowest;
    *right = highest;
    return highest != SPEEDS_NOWHERE;
}

void mc__sweep_steer(const mc__speeds *speeds, const int16_t *restrict from, int16_t *restrict to)
{
    int32_t count = speeds->count;
    mc__sweep_clear(speeds, to);
    for (int32_t end = 0; end < 2; end++, from += count, to += count) {
        for (int32_t change = -speeds->steering; change <= speeds->steering; change++) {
            const int16_t *steers = speeds->steers[MC_MAX_STEERING + change];
            for (int32_t i = mc__max(change, 0); i < count + mc__min(change, 0); i++)
                to[i] = speeds_more(to[i], speeds_less(from[i - change], steers[i]));
        }
        for (int32_t i = 0; i < count; i++)
            to[i] = (int16_t)(to[i] == SPEEDS_NOWHERE ? to[i] : to[i] + speeds->travel[end][i]);
    }
}
