#include "verify/search/wander.h"

/* No haunt is further from the start, in ticks. */
#define WANDER_LONGEST_ROUTE 1000000
/* A haunt seems this many pixels further for each doubling of its picks, and nearer for each
 * key. */
#define WANDER_PICK_COST 64
#define WANDER_KEY_GAIN 256
/* The same in a hurry, in ticks. */
#define WANDER_HURRIED_PICK_COST 16

enum {
    WANDER_NEAREST,
    WANDER_LEAST_TRIED
};

/* `cost` times about the binary logarithm of 1 + `picks`. */
static int32_t wander_wear(int32_t picks, int32_t cost)
{
    int32_t doublings = mc__highest_bit((uint64_t)picks + 1);
    return cost * (doublings - 1) + (int32_t)(((int64_t)picks + 1) * cost >> doublings);
}

/* Of equal ranks, the newest goes first. */
static void wander_queue(mc__wander *wander, int32_t index, int32_t queue)
{
    mc__haunt *haunt = mc__haunt_at(&wander->haunts, index);
    int32_t rank = haunt->picks[queue];
    /* In a hurry, what is left counts for a little more than what is done, so that it presses
     * on. */
    if (wander->hurried >= 0)
        rank = haunt->rank = haunt->ticks + haunt->left + haunt->left / 8 +
                             wander_wear(rank, WANDER_HURRIED_PICK_COST);
    else if (queue == WANDER_NEAREST)
        rank = wander->model->distance(wander->model, haunt->at) - WANDER_KEY_GAIN * haunt->keys +
               wander_wear(rank, WANDER_PICK_COST);
    mc__heap_push(&wander->queues[queue],
                  (uint64_t)((int64_t)rank - INT32_MIN) << 32 | ~(uint32_t)index);
}

int32_t mc__wander_pick(mc__wander *wander)
{
    int32_t queue = wander->hurried >= 0 ? WANDER_NEAREST : mc__roll_below(wander, 2);
    for (;;) {
        uint64_t entry = mc__heap_pop(&wander->queues[queue]);
        int32_t index = (int32_t) ~(uint32_t)entry;
        mc__haunt *haunt = mc__haunt_at(&wander->haunts, index);
        /* A hurry queues a haunt anew when it gets there sooner. */
        if (wander->hurried >= 0 && (int64_t)(entry >> 32) + INT32_MIN != haunt->rank)
            continue;
        haunt->picks[queue] += haunt->picks[queue] < INT32_MAX - 1;
        wander_queue(wander, index, queue);
        return index;
    }
}

void mc__wander_turn(mc__wander *wander)
{
    wander->queues[WANDER_NEAREST].count = 0;
    for (int32_t index = MC_POOL_FIRST; index < wander->haunts.haunts.count; index++) {
        mc__haunt_at(&wander->haunts, index)->picks[WANDER_NEAREST] = 0;
        wander_queue(wander, index, WANDER_NEAREST);
    }
    wander->budget->work += 40 * (int64_t)wander->haunts.haunts.count;
}

/* A haunt goes to the quickest way there. Now and then a slower one takes it, since that may have
 * the better speed or come at the better moment. */
static void wander_visit(mc__wander *wander, mc__outing *outing)
{
    int32_t index = mc__haunts_find(&wander->haunts, outing->hash);
    if (index == 0)
        return;
    mc__haunt *haunt = mc__haunt_at(&wander->haunts, index);
    bool is_new = haunt->visits == 0, hurried = wander->hurried >= 0;
    haunt->visits += haunt->visits < INT32_MAX;
    if (!is_new && outing->ticks >= haunt->ticks &&
        (hurried || mc__roll_below(wander, haunt->visits) > 0))
        return;
    mc__haunts_store(&wander->haunts, index, outing->last, outing->ticks);
    outing->kept = mc__max(outing->kept, outing->last);
    if (hurried) {
        haunt->left = outing->left;
        haunt->picks[WANDER_NEAREST] = 0;
        wander_queue(wander, index, WANDER_NEAREST);
    } else if (is_new) {
        wander_queue(wander, index, WANDER_NEAREST);
        wander_queue(wander, index, WANDER_LEAST_TRIED);
        wander->gained_at = wander->budget->spent;
    }
}

static void wander_sight(mc__wander *wander, mc__outing *outing, int32_t target)
{
    mc__sighting *sighting = &wander->sightings[target];
    if (sighting->last && sighting->ticks <= outing->ticks)
        return;
    if (!sighting->last) {
        wander->sighted++;
        wander->gained_at = wander->budget->spent;
    }
    *sighting = (mc__sighting){outing->last, outing->ticks};
    outing->kept = mc__max(outing->kept, outing->last);
}

bool mc__outing_begin(mc__wander *wander, int32_t index, mc__outing *outing)
{
    const mc__haunt *haunt = mc__haunt_at(&wander->haunts, index);
    if (!mc__haunts_go_to(&wander->haunts, index))
        return false;
    *outing = (mc__outing){haunt->last, haunt->ticks, haunt->left, wander->trail.used,
                           wander->model->haunt};
    return true;
}

bool mc__outing_step(mc__wander *wander, mc__outing *outing, uint32_t code)
{
    const mc__model *model = wander->model;
    bool going = mc__trail_step(&wander->trail, &outing->last, code);
    outing->ticks++;
    outing->left++;
    for (int32_t i = 0; outing->last && i < model->touches.count; i++)
        wander_sight(wander, outing, model->touches.list[i]);
    int32_t limit =
        wander->hurried >= 0 ? wander->sightings[wander->hurried].ticks : WANDER_LONGEST_ROUTE;
    if (!going || outing->ticks >= limit)
        return false;
    uint64_t hash = model->haunt;
    if (hash == outing->hash)
        return true;
    outing->hash = hash;
    int32_t slot = mc__table_find(&wander->guide, hash);
    outing->left = slot >= 0 ? wander->guide.values[slot] : outing->left;
    wander_visit(wander, outing);
    return true;
}

void mc__wander_audit(mc__wander *wander, bool newest)
{
    int32_t count = wander->haunts.haunts.count - MC_POOL_FIRST;
    if (count <= 0 || wander->trail.parted)
        return;
    int32_t index = MC_POOL_FIRST + (newest ? count - 1 : mc__roll_below(wander, count));
    mc__trail_retrace(&wander->trail, mc__haunt_at(&wander->haunts, index)->last);
}

static void wander_forget_haunts(mc__wander *wander)
{
    mc__haunts_close(&wander->haunts);
    mc__table_close(&wander->guide);
    mc__pool_close(&wander->queues[WANDER_NEAREST].pool);
    mc__pool_close(&wander->queues[WANDER_LEAST_TRIED].pool);
}

/* Leaves the start as the only haunt, and the model there. */
static bool wander_start_afresh(mc__wander *wander, int32_t left)
{
    wander_forget_haunts(wander);
    wander->model->load(wander->model, NULL);
    if (mc__haunts_open(&wander->haunts, &wander->trail) &&
        mc__heap_open(&wander->queues[WANDER_NEAREST], wander->budget) &&
        mc__heap_open(&wander->queues[WANDER_LEAST_TRIED], wander->budget))
        wander_visit(wander, &(mc__outing){.left = left, .hash = wander->model->haunt});
    return !wander->budget->exhausted;
}

void mc__wander_hurry(mc__wander *wander, int32_t target)
{
    wander->hurried = target;
    int32_t length = mc__trail_list(&wander->trail, wander->sightings[target].last);
    if (!wander_start_afresh(wander, length))
        return;
    for (int32_t i = 0; i < length - 1 && mc__trail_repeat(&wander->trail, i); i++) {
        bool added;
        int32_t slot = mc__table_insert(&wander->guide, wander->model->haunt, &added);
        if (slot >= 0)
            wander->guide.values[slot] = length - i - 1;
    }
}

bool mc__wander_begin(mc__wander *wander, mc__model *model, mc__budget *budget, uint64_t seed)
{
    wander->model = model;
    wander->budget = budget;
    wander->dice = mc__mix(0, seed);
    wander->hurried = -1;
    wander->guide = (mc__table){.budget = budget, .mapped = true};
    return mc__trail_open(&wander->trail, model, budget) && wander_start_afresh(wander, 0);
}

void mc__wander_close(mc__wander *wander)
{
    wander_forget_haunts(wander);
    mc__trail_close(&wander->trail);
}
