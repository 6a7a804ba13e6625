/* What a box touches on its way, and what ends its move. */
#include "motion/probe/probe.h"

/* Touches all of `categories` that lies in `area`. */
static void probe_touch(mc__probe *probe, mc_rect area, uint32_t categories, bool solids)
{
    const mc__view *view = &probe->view;
    mc__pieces pieces;
    if (solids)
        mc__pieces_begin(&pieces, view, area, categories);
    else
        mc__pieces_begin_layers(&pieces, view, area, categories);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        if (!mc__piece_overlaps(piece, area))
            continue;
        probe->touched |= piece->categories & MC_SENSED;
        if (view->touch && piece->solid && piece->solid->scripted)
            view->touch(view->context, piece);
    }
}

/* Whether something ends the move anywhere between two positions. */
static bool probe_ends_within(const mc__probe *probe, mc_point at, int32_t dx, int32_t dy)
{
    if (!mc__rect_encloses(probe->alive, mc__rect_swept((mc_rect){at.x, at.y, 1, 1}, dx, dy)))
        return true;
    bool near = mc__probe_may_meet(probe, at, probe->stops) ||
                !mc__probe_sees(probe, (mc_point){at.x + dx, at.y + dy});
    return near && mc__view_overlap(&probe->view, mc__rect_swept(mc__probe_box(probe, at), dx, dy),
                                    probe->stops, NULL);
}

void mc__probe_trace(mc__probe *probe, mc_point *at, mc_point to)
{
    if (probe->ended)
        return;
    mc_point from = *at, step = {mc__sign(to.x - from.x), mc__sign(to.y - from.y)};
    uint32_t sensed = MC_SENSED, solids = MC_SENSED;
    if (mc__probe_sees(probe, from) && mc__probe_sees(probe, to)) {
        mc_point top = {from.x, mc__min(from.y, to.y)};
        if (!mc__probe_may_find(probe, probe->touch_rows, top, mc__abs(to.y - from.y) + 1)) {
            *at = to;
            return;
        }
        /* Only a level's objects have more to tell once their category has been touched. */
        sensed &= probe->nearby & (~probe->touched | MC_GOAL | MC_ITEM | MC_LINK | MC_DOORWAY);
        solids = probe->solids;
    }
    if (probe_ends_within(probe, from, to.x - from.x, to.y - from.y)) {
        for (to = from; !probe_ends_within(probe, to, 0, 0);)
            to = (mc_point){to.x + step.x, to.y + step.y};
        probe->ended = true;
        probe->touch_rows = UINT32_MAX;
        probe->lost = !mc__rect_encloses(probe->alive, (mc_rect){to.x, to.y, 1, 1});
    }
    if (sensed)
        probe_touch(probe, mc__rect_swept(mc__probe_box(probe, from), to.x - from.x, to.y - from.y),
                    sensed, solids & sensed);
    *at = to;
}
