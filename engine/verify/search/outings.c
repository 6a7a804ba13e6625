#include "verify/search/outings.h"

#include "base/rect.h"

/* A random outing has this many ticks, doubled again and again with a chance of a third, which gets
 * through waits and cut scenes. It has as many more after each new haunt. */
#define OUTINGS_TICKS 20
#define OUTINGS_MOST_TICKS (OUTINGS_TICKS << 9)
/* The states to spend without a gain before stretches begin. */
#define OUTINGS_PATIENCE 10000
/* A stretch goes on for this many ticks past its haunt, and ends after this many tries in vain. */
#define OUTINGS_BEYOND 32
#define OUTINGS_TRIES 200

static uint32_t outings_one_button(mc__wander *wander)
{
    uint32_t buttons = wander->model->buttons;
    for (int32_t skip = mc__roll_below(wander, mc__count_bits(buttons)); skip > 0; skip--)
        buttons &= buttons - 1;
    return buttons & -buttons;
}

/* From 1 to 2^most, with each doubling about as likely as the next. */
static int32_t outings_span(mc__wander *wander, int32_t most)
{
    return 1 + mc__roll_below(wander, 2 << mc__roll_below(wander, most));
}

/* ---- At random ---- */

/* The buttons to hold next. The last two kinds serve a game that has many, of which few help or
 * some harm. */
static uint32_t outings_next_buttons(mc__wander *wander, uint32_t held)
{
    uint32_t buttons = wander->model->buttons;
    switch (mc__roll_below(wander, 4)) {
    case 0:
        return held ^ outings_one_button(wander);
    case 1: /* any */
        return buttons & mc__roll(wander);
    case 2: /* about two */
        for (int32_t left = mc__count_bits(buttons); left > 2; left /= 2)
            buttons &= mc__roll(wander);
        return buttons;
    default: /* some that have led to a haunt */
        return mc__trail_code(&wander->trail, mc__roll_below(wander, wander->trail.used + 1));
    }
}

static void outings_go_at_random(mc__wander *wander)
{
    mc__outing outing;
    if (!mc__outing_begin(wander, mc__wander_pick(wander), &outing))
        return;
    int32_t ticks = OUTINGS_TICKS;
    while (ticks < OUTINGS_MOST_TICKS && mc__roll_below(wander, 3) == 0)
        ticks *= 2;
    /* Half of them begin with what was held, as in the middle of a jump. About half of the buttons
     * then stay as they are, as a player keeps to one direction while working the others. */
    uint32_t code = mc__trail_code(&wander->trail, outing.last), steady = mc__roll(wander);
    if (mc__roll_below(wander, 2))
        code = outings_next_buttons(wander, code);
    /* A gain prolongs it, but a player who flies off the map gains for ever. */
    int64_t until = wander->budget->spent + OUTINGS_MOST_TICKS;
    for (bool going = true; going && ticks > 0 && !mc__budget_is_overdue(wander->budget) &&
                            wander->budget->spent < until;) {
        for (int32_t hold = outings_span(wander, 5); going && hold > 0; hold--, ticks--) {
            going = mc__outing_step(wander, &outing, code);
            if (wander->gained_at == wander->budget->spent)
                ticks = mc__max(ticks, OUTINGS_TICKS);
        }
        code = (code & steady) | (outings_next_buttons(wander, code) & ~steady);
    }
    mc__outing_end(wander, &outing);
}

/* ---- Stretches ---- */

/* Of a few places near `at`, the one nearest to what is looked for. */
static mc_point outings_choose_aim(mc__wander *wander, mc_point at)
{
    const mc__model *model = wander->model;
    int32_t reach = 2 * model->square, least = INT32_MAX;
    mc_point aim = at;
    for (int32_t i = 0; i < 8; i++) {
        mc_point place = {at.x - reach + mc__roll_below(wander, 2 * reach + 1),
                          at.y - reach + mc__roll_below(wander, 2 * reach + 1)};
        int32_t distance = model->distance(model, place);
        aim = distance < least ? place : aim;
        least = mc__min(least, distance);
    }
    return aim;
}

static void outings_begin_stretch(mc__stretch *stretch, mc__wander *wander)
{
    mc__trail *trail = &wander->trail;
    const mc__haunt *haunt = mc__haunt_at(&wander->haunts, mc__wander_pick(wander));
    int32_t length = mc__trail_list(trail, haunt->last);
    int32_t back =
        mc__min(length, (MC_LONGEST_STRETCH - OUTINGS_BEYOND) >> mc__roll_below(wander, 3));
    /* Any hash will do that no state has. */
    int32_t from = mc__haunts_find(&wander->haunts, 0);
    if (length < 0 || from == 0)
        return;
    *stretch = (mc__stretch){from,
                             outings_choose_aim(wander, haunt->at),
                             INT64_MAX,
                             OUTINGS_TRIES,
                             back + OUTINGS_BEYOND,
                             {0}};
    for (int32_t i = 0; i < stretch->length; i++)
        stretch->codes[i] =
            mc__trail_code(trail, i < back ? trail->way[length - back + i] : haunt->last);
    int32_t last = length > back ? trail->way[length - back - 1] : 0;
    if (mc__trail_retrace(trail, last))
        mc__haunts_store(&wander->haunts, from, last, length - back);
}

/* Puts the ticks from one on a little earlier or later, or presses or lets go of a button for a
 * while. */
static void outings_change(mc__wander *wander, uint32_t *codes, int32_t length)
{
    int32_t first = mc__roll_below(wander, length), kind = mc__roll_below(wander, 4);
    int32_t span = mc__min(outings_span(wander, kind < 2 ? 2 : 8), length - first);
    size_t rest = (size_t)(length - first - span) * sizeof *codes;
    if (kind == 0) {
        memmove(codes + first, codes + first + span, rest);
        return;
    }
    if (kind == 1)
        memmove(codes + first + span, codes + first, rest);
    uint32_t button = kind == 1 ? 0 : outings_one_button(wander),
             pressed = mc__roll(wander) & button;
    for (int32_t i = first; i < first + span; i++)
        codes[i] = (codes[kind == 1 ? first : i] & ~button) | pressed;
}

static void outings_try_stretch(mc__stretch *stretch, mc__wander *wander)
{
    uint32_t codes[MC_LONGEST_STRETCH];
    memcpy(codes, stretch->codes, sizeof codes);
    for (int32_t changes = stretch->gap == INT64_MAX ? 0 : 1 + mc__roll_below(wander, 3);
         changes > 0; changes--)
        outings_change(wander, codes, stretch->length);
    mc__outing outing;
    if (!mc__outing_begin(wander, stretch->from, &outing))
        return;
    mc__nearest nearest = {.rect = {stretch->aim.x, stretch->aim.y, 1, 1},
                           .squared = INT64_MAX - 1};
    for (int32_t i = 0; i < stretch->length && mc__outing_step(wander, &outing, codes[i]); i++)
        mc__nearest_try(&nearest, wander->model->at);
    mc__outing_end(wander, &outing);
    /* One that comes just as near is kept too, since the next change may then help. */
    stretch->tries = nearest.squared < stretch->gap ? OUTINGS_TRIES : stretch->tries - 1;
    if (nearest.squared <= stretch->gap) {
        stretch->gap = nearest.squared;
        memcpy(stretch->codes, codes, sizeof codes);
    }
    if (stretch->gap < ((int64_t)wander->model->square * wander->model->square + 3) / 4)
        stretch->tries = 0;
}

void mc__outings_advance(mc__outings *outings, mc__wander *wander)
{
    const mc__budget *budget = wander->budget;
    int64_t before = budget->spent;
    bool stalled = wander->hurried < 0 && before - wander->gained_at > OUTINGS_PATIENCE;
    bool stretches = stalled && outings->stretched < 0;
    if (!stretches)
        outings_go_at_random(wander);
    else if (outings->stretch.tries == 0)
        outings_begin_stretch(&outings->stretch, wander);
    else
        outings_try_stretch(&outings->stretch, wander);
    if (stalled)
        outings->stretched += stretches ? budget->spent - before + 1 : before - budget->spent;
    /* Audits come often at first, and never take more than a small share of the work. */
    before = budget->spent;
    if (before >= outings->audit_at && !budget->exhausted) {
        mc__wander_audit(wander, true);
        mc__wander_audit(wander, false);
        outings->audit_at = before + before / 8 + 16 * (budget->spent - before);
    }
}

void mc__outing_follow(mc__wander *wander, const mc_replay *replay)
{
    mc__outing outing = {.kept = wander->trail.used};
    wander->model->load(wander->model, NULL);
    const mc_replay_step *step;
    bool going = true;
    for (int32_t i = 0; going && (step = mc_replay_step_at(replay, i)); i++)
        for (int32_t tick = 0; going && tick < step->ticks; tick++)
            going = mc__outing_step(wander, &outing, step->input.buttons & wander->model->buttons);
    mc__outing_end(wander, &outing);
}
