/* What most games do: a byte a pixel and a loop. Every call starts inside the map and works out its
 * room beforehand, so no loop checks bounds. */
#include "bench/mask_job.h"

#include <stdlib.h>

/* How many steps there are from a rectangle to the map's edge, up to the job's limit. */
static int32_t room_for(const job *j, mc_point at, int32_t w, int32_t h, bool forward)
{
    int32_t room =
        j->step.y ? (forward ? j->h - at.y - h : at.y) : (forward ? j->w - at.x - w : at.x);
    return room < j->limit ? room : j->limit;
}

uint64_t bytes_run(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++) {
        bool forward = i < j.count / 2;
        mc_point at = j.starts[i];
        const uint8_t *pixel = j.bytes + at.y * j.pitch + at.x;
        ptrdiff_t step = (j.step.y * j.pitch + j.step.x) * (forward ? 1 : -1);
        int32_t room = room_for(&j, at, 1, 1, forward), length = 0;
        for (room += room < j.limit; length < room && !pixel[length * step];)
            length++;
        sum += length;
    }
    return sum;
}

/* Returns the pixel that stops the ray, or NULL. */
static const uint8_t *cast(const job *j, mc_point from, mc_point to)
{
    ptrdiff_t across = to.x < from.x ? -1 : 1, down = to.y < from.y ? -j->pitch : j->pitch;
    int32_t run = abs(to.x - from.x), rise = abs(to.y - from.y), error = rise - run;
    const uint8_t *pixel = j->bytes + from.y * j->pitch + from.x;
    for (const uint8_t *end = j->bytes + to.y * j->pitch + to.x; !*pixel;) {
        if (pixel == end)
            return NULL;
        if (error < 0) {
            pixel += across;
            error += 2 * rise;
        } else if (error > 0) {
            pixel += down;
            error -= 2 * run;
        } else {
            pixel += pixel[across] && pixel[down] ? down : across + down;
            error += 2 * (rise - run);
        }
    }
    return pixel;
}

uint64_t bytes_ray(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++) {
        const uint8_t *pixel = cast(&j, j.starts[i], j.ends[i]);
        if (pixel)
            sum += digest_point((int32_t)((pixel - j.bytes) % j.pitch),
                                (int32_t)((pixel - j.bytes) / j.pitch));
    }
    return sum;
}

static bool any_solid(const uint8_t *first, ptrdiff_t step, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (first[i * step])
            return true;
    return false;
}

uint64_t bytes_box(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++) {
        const uint8_t *corner = j.bytes + j.starts[i].y * j.pitch + j.starts[i].x;
        int32_t row = 0;
        while (row < BOX_H && !any_solid(corner + row * j.pitch, 1, BOX_W))
            row++;
        sum += (uint64_t)i * (row < BOX_H);
    }
    return sum;
}

/* The box is known to start in the clear, so only its leading edge is tested. */
uint64_t bytes_sweep(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++) {
        bool forward = i < j.count / 2;
        mc_point at = j.starts[i];
        ptrdiff_t step = j.step.y ? j.pitch : 1, edge = at.y * j.pitch + at.x;
        edge += forward ? step * (j.step.y ? BOX_H : BOX_W) : -step;
        int32_t room = room_for(&j, at, BOX_W, BOX_H, forward), moved = 0;
        for (; moved < room; moved++, edge += forward ? step : -step)
            if (j.step.y ? any_solid(j.bytes + edge, 1, BOX_W)
                         : any_solid(j.bytes + edge, j.pitch, BOX_H))
                break;
        sum += moved;
    }
    return sum;
}
