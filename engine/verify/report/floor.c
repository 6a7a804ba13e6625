/* Verdicts for the floor. */
#include "verify/report/report.h"

#include <maskcast/edit.h>

#include "motion/actor.h"

mc_rect mc__floor_area(const mc__task *task)
{
    /* Every position whose box is over some column of the map, and for an actor that falls, from
     * its top edge to its bottom. */
    mc_rect area = mc__footprint(task, mc_world_map_rect(task->level->world));
    if (task->level->world->sides == MC_EDGE_WRAP)
        area = (mc_rect){0, area.y, task->level->world->width, area.h};
    return mc__can(task->controller, MC_ABILITY_FALL)
               ? (mc_rect){area.x, 0, area.w, task->level->world->height + 1}
               : area;
}

static void floor_draw(mc_mask *mask, mc_point top, uint32_t rows)
{
    int32_t x = mc__clamp(top.x, 0, mc_mask_width(mask) - 1), last = mc_mask_height(mask) - 1;
    for (uint64_t rest = rows; rest;) {
        int32_t first = mc__lowest_bit(rest), end = first + mc__lowest_bit(~(rest >> first));
        int32_t y = mc__clamp(top.y + first - 1, 0, last);
        mc_mask_fill_rect(mask, (mc_rect){x, y, 1, mc__clamp(top.y + end - 2, 0, last) - y + 1},
                          NULL);
        rest &= ~mc__low_bits(end);
    }
}

static uint32_t floor_rows(const mc__tile_map *map, mc_point top)
{
    return map->index ? (uint32_t)(mc__bit_map_word(map, top.x, top.y) >> (top.y & (MC_TILE - 1)))
                      : 0;
}

/* The run ends on touching a goal, so the floor that does has the best verdict of its goals. */
static int32_t floor_goal_verdict(const mc_report *report, const mc__probe *probe, mc_point at)
{
    mc_rect box = mc__probe_box(probe, at);
    int32_t best = MC_VERDICT_UNREACHABLE;
    mc__pieces pieces;
    mc__pieces_begin_solids(&pieces, &probe->view, box, MC_GOAL);
    for (const mc__piece *piece;
         best != MC_VERDICT_REACHABLE && (piece = mc__pieces_next(&pieces));)
        if (piece->solid && piece->solid->scripted && mc__piece_overlaps(piece, box) &&
            report->results[piece->solid->index].verdict != MC_VERDICT_UNREACHABLE)
            best = report->results[piece->solid->index].verdict;
    return best;
}

static void floor_judge_column(mc_report *report, const mc__explorer *explorer,
                               const mc__bound *bound, const mc__probe *probe, mc_point top,
                               uint32_t floor)
{
    uint32_t rows[MC_VERDICTS] = {0};
    uint32_t at_goal = mc__probe_may_meet(probe, top, MC_GOAL)
                           ? floor & mc__probe_overlaps(probe, MC_GOAL, top.x, top.y)
                           : 0;
    uint32_t possible =
        bound ? (uint32_t)(mc__bound_ground(bound, top.x, top.y) >> (top.y & (MC_TILE - 1)))
              : UINT32_MAX;
    rows[MC_VERDICT_REACHABLE] = floor & ~at_goal & floor_rows(&explorer->stood, top);
    rows[MC_VERDICT_UNKNOWN] = floor & ~at_goal & ~rows[MC_VERDICT_REACHABLE] & possible;
    rows[MC_VERDICT_UNREACHABLE] = floor & ~at_goal & ~rows[MC_VERDICT_REACHABLE] & ~possible;
    for (; at_goal; at_goal &= at_goal - 1) {
        int32_t row = mc__lowest_bit(at_goal);
        rows[floor_goal_verdict(report, probe, (mc_point){top.x, top.y + row})] |= 1U << row;
    }
    for (int32_t verdict = 0; verdict < MC_VERDICTS; verdict++) {
        report->floor_counts[verdict] += mc__count_bits(rows[verdict]);
        floor_draw(report->floors[verdict], top, rows[verdict]);
    }
}

void mc__floor_judge(mc_report *report, const mc__explorer *explorer, const mc__bound *bound,
                     const mc__traps *traps, mc_rect strip)
{
    mc__pose pose;
    mc__probe probe;
    mc__floor_probe(report->task, &pose, &probe);
    for (int32_t y = strip.y & -MC_WINDOW; y < strip.y + strip.h; y += MC_WINDOW) {
        for (int32_t x = strip.x; x < strip.x + strip.w; x++) {
            uint32_t floor =
                mc__standable_column(&probe, x, y) & (uint32_t)mc__rect_rows(strip, x, y);
            if (!floor)
                continue;
            floor_judge_column(report, explorer, bound, &probe, (mc_point){x, y}, floor);
            floor_draw(report->trapped, (mc_point){x, y},
                       floor & floor_rows(&traps->ground, (mc_point){x, y}));
        }
    }
}
