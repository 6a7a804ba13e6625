/* Moving the window, and finding out what other than terrain is in it. */
#include <maskcast/query.h>

#include "motion/probe/probe.h"

#define PROBE_GROUND (MC_STEEL | MC_SPRING | MC_ONE_WAY)

/* Notes the rows of the window where the box has `categories` in it, and under it. */
static void probe_note(mc__probe *probe, uint32_t categories, uint32_t inside, uint32_t under)
{
    probe->nearby |= inside | under ? categories : 0;
    probe->touch_rows |= categories & MC_SENSED ? inside : 0;
    probe->one_way_rows |= categories & MC_ONE_WAY ? under : 0;
    probe->mixed_rows |= categories & PROBE_GROUND ? under : 0;
}

static void probe_note_layers(mc__probe *probe, mc_rect area, uint32_t layers)
{
    const mc_world *world = probe->view.world;
    for (; layers; layers &= layers - 1) {
        int32_t bit = mc__lowest_bit(layers);
        const mc_mask *layer = world->layers[bit];
        mc__meter(world, mc__work_to_read(area));
        if (probe->height < MC_BOX_TALLEST) {
            uint64_t rows = mc__mask_rows(layer, area.x, area.w, area.y);
            if (rows)
                probe_note(probe, 1U << bit, mc__smear(rows, probe->height),
                           (uint32_t)(rows >> probe->height));
        } else if (mc_mask_overlaps_rect(layer, area)) {
            probe_note(probe, 1U << bit, UINT32_MAX,
                       (uint32_t)mc__mask_rows(layer, area.x, area.w, probe->corner.y));
        }
    }
}

static void probe_note_solids(mc__probe *probe, mc_rect area)
{
    mc__pieces pieces;
    mc__pieces_begin_solids(&pieces, &probe->view, area, MC_ANY_CATEGORY);
    mc__pieces_add_walls(&pieces, area);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        mc_rect rect = piece->rect;
        if (!mc__rects_meet(mc__piece_path(piece), area))
            continue;
        probe->nearby |= piece->categories;
        probe->solids |= piece->categories;
        probe->moving |= piece->motion.x || piece->motion.y;
        int32_t top = rect.y - probe->corner.y;
        mc_rect block = {rect.x - area.x - probe->width + 1, top + 1, rect.w + probe->width - 1,
                         rect.h + probe->height - 1};
        /* Only the top of a rectangle is ground. */
        uint32_t under = (uint32_t)mc__bits_between(top, top + (piece->mask ? rect.h : 1));
        probe_note(probe, piece->categories, (uint32_t)mc__bits_between(block.y, block.y + block.h),
                   piece->categories & MC_ONE_WAY ? (uint32_t)mc__bits_between(top, top + rect.h)
                                                  : under);
        if (!(piece->categories & MC_SOLID))
            continue;
        probe->mixed_rows |= under;
        if (piece->mask || probe->block_count == MC_MAX_BLOCKS)
            probe->block_count = -1;
        else if (probe->block_count >= 0)
            probe->blocks[probe->block_count++] = block;
    }
}

/* Across a side that wraps, layers cannot be read in place, so every question goes to the view. */
static void probe_note_anything(mc__probe *probe)
{
    probe->solids = probe->nearby |= probe->view.world->layer_bits;
    probe->touch_rows = probe->one_way_rows = probe->mixed_rows = UINT32_MAX;
    probe->block_count = -1;
}

void mc__probe_look(mc__probe *probe, mc_point at)
{
    const mc_world *world = probe->view.world;
    probe->corner = (mc_point){at.x - MC_WINDOW / 2, at.y - MC_WINDOW / 2};
    mc_rect window = {probe->corner.x, probe->corner.y, MC_WINDOW, MC_WINDOW};
    /* Every pixel of a box in the window, and the row under it. */
    mc_rect area = mc__rect_swept(mc__probe_box(probe, probe->corner), MC_WINDOW - 1, MC_WINDOW);
    probe->nearby = probe->solids = probe->one_way_rows = probe->mixed_rows = probe->known = 0;
    probe->touch_rows = !probe->ended && mc__rect_encloses(probe->alive, window) ? 0 : UINT32_MAX;
    probe->block_count = 0;
    probe->moving = false;
    mc__meter(world, 40);
    bool inside = mc__rect_encloses((mc_rect){0, 0, world->width, world->height}, area);
    uint32_t near = inside ? mc__world_near(world, area) : world->layer_bits;
    probe_note_layers(probe, area, near & ~MC_SOLID);
    if (near & MC_SOLID)
        probe_note_solids(probe, area);
    if (MC_UNLIKELY(!inside && world->sides == MC_EDGE_WRAP))
        probe_note_anything(probe);
}

static void probe_set_up(mc__probe *probe, const mc__view *view, const mc_controller *controller,
                         mc_point size)
{
    probe->view = *view;
    probe->controller = controller;
    probe->width = size.x;
    probe->height = size.y;
    probe->touched = probe->events = 0;
    probe->ended = probe->lost = false;
}

void mc__probe_begin_box(mc__probe *probe, const mc__view *view, const mc_controller *controller,
                         mc_point size, mc_point at)
{
    const int32_t far = 8 * MC_MAX_COORDINATE;
    probe_set_up(probe, view, controller, size);
    probe->has_body = true;
    probe->stops = 0;
    probe->alive = (mc_rect){-far, -far, 2 * far, 2 * far};
    mc__probe_look(probe, at);
}

/* How far past an edge a part of the box must stay for the actor to live. */
static int32_t probe_margin(int32_t edge)
{
    return edge == MC_EDGE_KILL ? 0 : edge == MC_EDGE_WRAP ? MC_MAX_COORDINATE : MC_OUTSKIRTS;
}

void mc__probe_begin(mc__probe *probe, const mc__view *view, const mc_controller *controller,
                     mc_point at)
{
    const mc_world *world = view->world;
    int32_t w = controller->tuning.width, h = controller->tuning.height;
    probe_set_up(probe, view, controller, (mc_point){w, h});
    probe->has_body = controller->style->has_body;
    probe->stops = MC_HAZARD | view->stops;
    int32_t side = probe_margin(world->sides), bottom = probe_margin(world->bottom);
    int32_t top = mc__can(controller, MC_ABILITY_FALL) && world->top != MC_EDGE_KILL
                      ? MC_MAX_COORDINATE
                      : probe_margin(world->top);
    probe->alive = mc__positions_over(
        (mc_rect){-side, -top, world->width + 2 * side, world->height + top + bottom}, w, h);
    mc__probe_look(probe, at);
}
