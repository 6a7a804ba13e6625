#include "sim/history.h"

#include <stdlib.h>
#include <string.h>

/* A patch is a rectangle of terrain as it was before an edit. Patches and log entries carry the
 * clock at which they were made, so that rewinding a tick can undo just its own. */
struct patch {
    int64_t clock;
    mc_rect rect;
    mc_mask *layers[CATEGORY_BITS];
};

struct log_entry {
    int64_t clock;
    mc_replay_step step;
};

static void release(patch *p)
{
    for (int i = 0; i < CATEGORY_BITS; i++)
        mc_mask_destroy(p->layers[i]);
}

void history_drop_terrain(history *h)
{
    release(&h->patches[--h->patch_count]);
}

void history_clear(history *h)
{
    while (h->patch_count > 0)
        history_drop_terrain(h);
    h->clock = h->oldest = 0;
    h->log_count = 0;
    h->recording = false;
}

void history_close(history *h)
{
    history_clear(h);
    free(h->moments);
    free(h->patches);
    free(h->log);
}

static moment *moment_at(const history *h, int64_t clock)
{
    return &h->moments[clock % (int64_t)HISTORY_TICKS];
}

void history_push(history *h, const moment *now)
{
    if (h->moments == NULL)
        h->moments = need_memory(calloc((size_t)HISTORY_TICKS, sizeof *h->moments));
    *moment_at(h, h->clock++) = *now;
    if (h->clock - h->oldest > (int64_t)HISTORY_TICKS)
        h->oldest++;

    int expired = 0;
    while (expired < h->patch_count && h->patches[expired].clock <= h->oldest)
        release(&h->patches[expired++]);
    if (expired > 0) {
        h->patch_count -= expired;
        memmove(h->patches, h->patches + expired, (size_t)h->patch_count * sizeof *h->patches);
    }
}

const moment *history_previous(const history *h)
{
    return h->clock == h->oldest ? NULL : moment_at(h, h->clock - 1);
}

bool history_pop(history *h, moment *now, mc_world *world, void (*changed)(void *, mc_rect),
                 void *context)
{
    if (h->clock == h->oldest)
        return false;
    while (h->patch_count > 0 && h->patches[h->patch_count - 1].clock == h->clock) {
        const patch *p = &h->patches[h->patch_count - 1];
        for (int i = 0; i < CATEGORY_BITS; i++) {
            if (p->layers[i] == NULL)
                continue;
            mc_mask *layer = mc_world_edit_layer(world, 1U << i);
            mc_mask_carve_rect(layer, p->rect, NULL, NULL);
            mc_mask_draw(layer, p->layers[i], p->rect.x, p->rect.y, NULL);
        }
        changed(context, p->rect);
        history_drop_terrain(h);
    }
    while (h->log_count > 0 && h->log[h->log_count - 1].clock == h->clock)
        h->log_count--;
    *now = *moment_at(h, --h->clock);
    return true;
}

void history_forget_script(history *h)
{
    for (int64_t clock = h->oldest; clock < h->clock; clock++)
        moment_at(h, clock)->scripted = false;
}

void history_save_terrain(history *h, const mc_world *world, mc_rect rect)
{
    h->patches = grow(h->patches, &h->patch_capacity, h->patch_count, sizeof *h->patches);
    patch *p = &h->patches[h->patch_count++];
    *p = (patch){.clock = h->clock, .rect = rect};
    for (int i = 0; i < CATEGORY_BITS; i++) {
        const mc_mask *layer = mc_world_layer(world, 1U << i);
        if (layer && rect.w > 0 && rect.h > 0)
            need_ok(mc_mask_crop(layer, rect, NULL, &p->layers[i]));
    }
}

void history_log(history *h, mc_replay_step step)
{
    if (!h->recording)
        return;
    h->log = grow(h->log, &h->log_capacity, h->log_count, sizeof *h->log);
    h->log[h->log_count++] = (log_entry){h->clock, step};
}

mc_status history_take_log(history *h, mc_replay *replay)
{
    mc_status status = MC_OK;
    for (int i = 0; i < h->log_count && status == MC_OK; i++) {
        const mc_replay_step *step = &h->log[i].step;
        if (step->kind == MC_STEP_CARVE)
            status = mc_replay_add_carve(replay, step->x, step->y, step->radius);
        else if (step->kind == MC_STEP_IMPULSE)
            status = mc_replay_add_impulse(replay, step->x, step->y);
        else if (step->kind == MC_STEP_SPEED)
            status = mc_replay_add_speed(replay, step->x, step->y);
        else
            status = mc_replay_add_input(replay, step->input, step->ticks);
    }
    h->log_count = 0;
    h->recording = false;
    return status;
}
