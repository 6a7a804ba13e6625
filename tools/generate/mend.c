#include "generate/mend.h"

#include "generate/dress.h"
#include "generate/landforms.h"
#include "output.h"
#include "program/text.h"

#include <stdlib.h>
#include <string.h>

static bool is(const mc_finding *finding, const char *code)
{
    return strcmp(finding->code, code) == 0;
}

/* Takes a little off the ceiling of a low gap, or off both walls of a narrow one. */
static void widen(sketch *s, mc_rect gap)
{
    int32_t radius = most(s->unit / 5, 4), short_by = s->reach->tuning.width - gap.w;
    mc_point corner = {gap.x, gap.y}, across = {gap.x + gap.w - 1, gap.y};
    /* The ceiling is raised well to either side, or the pinch would only move along. */
    for (int32_t x = 0, length = gap.w + 2 * s->unit; x < length; x++)
        carve_column(s, gap.x - s->unit + x, gap.y - dome(x, length, radius),
                     gap.y + least(gap.h, s->unit) / 4);
    if (short_by != 1 && short_by != 2)
        return;
    mc_mask_carve_capsule(s->rock, corner, (mc_point){corner.x, gap.y + gap.h}, radius, NULL, NULL);
    mc_mask_carve_capsule(s->rock, across, (mc_point){across.x, gap.y + gap.h}, radius, NULL, NULL);
}

int32_t mend_shapes(sketch *s, const mc_report *report)
{
    int32_t changes = 0;
    for (int32_t i = 0; i < mc_report_finding_count(report); i++) {
        const mc_finding *finding = mc_report_finding(report, i);
        for (int32_t j = 0; j < finding->place_count; j++) {
            if (is(finding, "tight-gap"))
                widen(s, finding->places[j]);
            else if (is(finding, "speck"))
                mc_mask_carve_rect(s->rock, finding->places[j], NULL, NULL);
            else if (is(finding, "pinhole") || is(finding, "diagonal-join"))
                mc_mask_fill_rect(s->rock, finding->places[j], NULL);
            else
                continue;
            changes++;
        }
    }
    return changes;
}

/* Opens a passage between two places to stand, with stepping stones where it has no floor. */
static void link_places(sketch *s, mc_point a, mc_point b)
{
    mc_point low = a.y > b.y ? a : b, high = a.y > b.y ? b : a;
    int32_t radius = tenths(s, 12), rise = s->reach->rise, run = abs(high.x - low.x);
    mc_mask_carve_capsule(s->rock, (mc_point){low.x, low.y - radius - 1},
                          (mc_point){high.x, high.y - radius - 1}, radius, NULL, NULL);
    if (s->reach->tuning.style == MC_STYLE_TOPDOWN)
        return;
    int32_t count = most(most((low.y - high.y + rise - 1) / rise, 2),
                         run / (reach_gap(s->reach, rise) + s->unit) + 1);
    for (int32_t i = 1; i < count; i++) {
        mc_point step = {blend(low.x, high.x, i, count), blend(low.y, high.y, i, count)};
        if (!mc_mask_overlaps_rect(s->rock, (mc_rect){step.x, step.y, 1, s->unit / 3}))
            draw_ledge(s, step, tenths(s, 13));
    }
}

/* The place on `floor` that is nearest to `to`, within `limit`. */
static bool nearest_floor(const mc_mask *floor, mc_point to, int32_t limit, mc_point *place)
{
    mc_rect near =
        mc_rect_intersection((mc_rect){to.x - limit, to.y - limit, 2 * limit, 2 * limit},
                             (mc_rect){0, 0, mc_mask_width(floor), mc_mask_height(floor)});
    int64_t best = INT64_MAX;
    for (int32_t x = near.x; x < near.x + near.w; x++) {
        for (int32_t y = near.y;; y++) {
            y += mc_mask_run_length(floor, x, y, 0, 1, false, near.h);
            if (y >= near.y + near.h)
                break;
            int64_t distance = (int64_t)(x - to.x) * (x - to.x) + (int64_t)(y - to.y) * (y - to.y);
            if (distance < best) {
                best = distance;
                *place = (mc_point){x, y + 1};
            }
        }
    }
    return best < INT64_MAX;
}

/* Bridges the first break after the last place of the way that is reached. */
static int32_t mend_way(sketch *s, const mc_report *report)
{
    const mc_mask *reached = mc_report_floor(report, MC_VERDICT_REACHABLE);
    int32_t next = s->way_count - 1;
    mc_point from, to;
    while (next > 1 && !nearest_floor(reached, s->way[next - 1], s->unit, &from))
        next--;
    if (!nearest_floor(reached, s->way[next], s->width + s->height, &from))
        return 0;
    /* The near end of the ground that lies on the way there. */
    mc_point halfway = {(from.x + s->way[next].x) / 2, (from.y + s->way[next].y) / 2};
    if (!nearest_floor(mc_report_floor(report, MC_VERDICT_UNREACHABLE), halfway, 2 * s->unit, &to))
        to = s->way[next];
    link_places(s, from, to);
    return 1;
}

/* Cuts a small shelf off its wall, down to where the actor falls free. */
static void cut_shelf(sketch *s, mc_rect shelf)
{
    const mc_tuning *body = &s->reach->tuning;
    mc_rect slice = {shelf.x - body->width / 2, shelf.y - 1, shelf.w + body->width, 1};
    for (; slice.y < shelf.y + shelf.h || mc_mask_overlaps_rect(s->rock, slice); slice.y++)
        mc_mask_carve_rect(s->rock, slice, NULL, NULL);
}

static void mend_trap(sketch *s, const mc_finding *trap, const mc_mask *trapped,
                      const mc_mask *safe)
{
    mc_rect ground = trap->rect;
    mc_point middle = {ground.x + ground.w / 2, ground.y + ground.h / 2}, out;
    if (ground.w < s->unit && is(trap, "dead-end")) {
        cut_shelf(s, ground);
    } else if (ground.w < 2 * s->unit && ground.h < s->unit) {
        int32_t radius = s->unit * 2 / 3;
        mc_mask_fill_capsule(s->rock, (mc_point){ground.x, ground.y - radius / 2},
                             (mc_point){ground.x + ground.w, ground.y - radius / 2}, radius, NULL);
    } else if (nearest_floor(safe, middle, s->width + s->height, &out) &&
               nearest_floor(trapped, out, s->width + s->height, &middle)) {
        link_places(s, middle, out);
    }
}

static int32_t mend_traps(sketch *s, const mc_report *report)
{
    const mc_mask *trapped = mc_report_trapped_floor(report);
    mc_mask *safe;
    need_allocated(mc_mask_copy(mc_report_floor(report, MC_VERDICT_REACHABLE), NULL, &safe) ==
                   MC_OK);
    mc_mask_erase(safe, trapped, 0, 0, NULL, NULL);
    int32_t changes = 0;
    for (int32_t i = 0; i < mc_report_finding_count(report); i++) {
        const mc_finding *finding = mc_report_finding(report, i);
        if (is(finding, "softlock") || is(finding, "dead-end")) {
            mend_trap(s, finding, trapped, safe);
            changes++;
        }
    }
    mc_mask_destroy(safe);
    return changes;
}

static int32_t drop_lost_gems(sketch *s, const mc_level *level, const mc_report *report)
{
    int32_t count = s->gem_count;
    s->gem_count = 0;
    for (int32_t i = 0; i < count; i++) {
        char *name = text_format(GEM_NAME, i + 1);
        int32_t item = mc_level_find_object(level, MC_OBJECT_ITEM, name);
        if (mc_report_object(report, MC_OBJECT_ITEM, item)->verdict == MC_VERDICT_REACHABLE)
            s->gems[s->gem_count++] = s->gems[i];
        free(name);
    }
    return count - s->gem_count;
}

int32_t mend_routes(sketch *s, const mc_level *level, const mc_report *report)
{
    int32_t goal = mc_level_find_object(level, MC_OBJECT_GOAL, GOAL_NAME);
    if (mc_report_object(report, MC_OBJECT_GOAL, goal)->verdict != MC_VERDICT_REACHABLE)
        return mend_way(s, report);
    return mend_traps(s, report) + drop_lost_gems(s, level, report);
}
