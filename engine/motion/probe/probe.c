#include "motion/probe/probe.h"

#include <maskcast/query.h>

#include "mask/layout.h"

#include <string.h>

/* What a box can be inside of. */
#define PROBE_SENSED (~(MC_SOLID | MC_STEEL | MC_SPRING))
#define PROBE_GROUND (MC_STEEL | MC_SPRING | MC_ONE_WAY)

uint32_t mc__probe_overlaps(const mc__probe *probe, uint32_t categories, int32_t x, int32_t y)
{
    mc_rect box = mc__probe_box(probe, (mc_point){x, y});
    const mc__view *view = &probe->view;
    if (box.h <= MC_BOX_TALLEST)
        return mc__smear(mc__view_rows(view, categories, box.x, box.w, box.y), box.h);
    /* Tall boxes share their middle rows, and differ only in 32 rows at either end. */
    if (mc__view_overlap(view, (mc_rect){box.x, box.y + 32, box.w, box.h - 32}, categories, NULL))
        return UINT32_MAX;
    uint64_t top = mc__view_rows(view, categories, box.x, box.w, box.y) & UINT32_MAX;
    uint64_t bottom = mc__view_rows(view, categories, box.x, box.w, y) << 32;
    return mc__smear(top | bottom, MC_BOX_TALLEST - 1);
}

uint32_t mc__probe_blocked_column(const mc__probe *probe, int32_t x, int32_t y)
{
    if (probe->has_body)
        return mc__probe_overlaps(probe, MC_SOLID, x, y);
    const mc_world *world = probe->view.world;
    mc_rect box = mc__probe_box(probe, (mc_point){x, y});
    if (world->sides == MC_EDGE_WALL && (box.x < 0 || box.x + box.w > world->width))
        return UINT32_MAX;
    uint64_t above = world->top == MC_EDGE_WALL ? mc__low_bits(-box.y) : 0;
    uint64_t below = world->bottom == MC_EDGE_WALL ? ~mc__low_bits(world->height + 1 - y) : 0;
    return (uint32_t)(above | below);
}

/* The bits of a window's column from `first` up to, but not including, `end`. */
static uint32_t probe_rows(int32_t first, int32_t end)
{
    return (uint32_t)(mc__low_bits(end) & ~mc__low_bits(first));
}

/* The terrain's part of `box` and the 15 to its right, a slice of their height at a time. */
static MC_NEVER_INLINE void probe_fill_slices(const mc_world *world, mc_rect box, uint32_t *out)
{
    const mc_mask *terrain = world->layers[0];
    memset(out, 0, MC_BOX_COLUMNS * sizeof *out);
    int32_t end = mc__min(box.y + box.h, terrain->height);
    for (int32_t top = mc__max(box.y, -64); top < end; top += MC_BOX_TALLEST) {
        uint32_t slice[MC_BOX_COLUMNS];
        world->boxes(mc__band(terrain, mc__band_of(top)) + box.x, terrain->stride, (top + 64) & 63,
                     box.w, mc__min(box.y + box.h - top, MC_BOX_TALLEST), slice);
        for (int32_t i = 0; i < MC_BOX_COLUMNS; i++)
            out[i] |= slice[i];
    }
}

static MC_NEVER_INLINE void probe_fill_blocks(mc__probe *probe, int32_t first)
{
    for (int32_t i = 0; i < probe->block_count; i++) {
        mc_rect block = probe->blocks[i];
        uint32_t rows = probe_rows(block.y, block.y + block.h);
        for (int32_t x = 0; x < MC_BOX_COLUMNS; x++)
            probe->columns[first + x] |=
                (uint32_t)(first + x - block.x) < (uint32_t)block.w ? rows : 0;
    }
}

/* Learns 16 columns at once, if they can be. */
static MC_ALWAYS_INLINE bool probe_fill(mc__probe *probe, int32_t first)
{
    const mc_world *world = probe->view.world;
    const mc_mask *terrain = world->layers[0];
    mc_rect box = mc__probe_box(probe, (mc_point){probe->corner.x + first, probe->corner.y});
    if (!probe->has_body || probe->block_count < 0 || box.x < -MC_PADDING ||
        box.x + box.w + MC_BOX_COLUMNS - 1 > world->width + MC_PADDING)
        return false;
    uint32_t *out = probe->columns + first;
    if (box.h <= MC_BOX_TALLEST && box.y >= -64 && box.y < world->height)
        world->boxes(mc__band(terrain, mc__band_of(box.y)) + box.x, terrain->stride,
                     (box.y + 64) & 63, box.w, box.h, out);
    else
        probe_fill_slices(world, box, out);
    if (probe->block_count > 0)
        probe_fill_blocks(probe, first);
    probe->known |= ((1U << MC_BOX_COLUMNS) - 1) << first;
    return true;
}

uint32_t mc__probe_learn(mc__probe *probe, uint32_t column)
{
    if (!probe_fill(probe, column < MC_BOX_COLUMNS ? 0 : MC_BOX_COLUMNS)) {
        probe->known |= 1U << column;
        probe->columns[column] =
            mc__probe_blocked_column(probe, probe->corner.x + (int32_t)column, probe->corner.y);
    }
    return probe->columns[column];
}

int32_t mc__probe_far_run(const mc__probe *probe, mc_point from, int32_t down, bool blocked,
                          int32_t limit)
{
    for (int32_t done = 0; done < limit; done += MC_WINDOW) {
        int32_t top = down > 0 ? from.y + done : from.y - done - (MC_WINDOW - 1);
        uint32_t ends = mc__probe_blocked_column(probe, from.x, top) ^ (blocked ? UINT32_MAX : 0);
        if (ends)
            return mc__min(
                done + (down > 0 ? mc__lowest_bit(ends) : MC_WINDOW - 1 - mc__highest_bit(ends)),
                limit);
    }
    return limit;
}

bool mc__probe_find_rim(const mc__probe *probe, mc_point at)
{
    int32_t left = at.x - probe->width / 2;
    if (!mc__probe_sees(probe, at) || probe->solids & MC_ONE_WAY)
        return mc__view_rims(&probe->view, left, probe->width, at.y) & 1;
    /* Two rows of the layer settle it, unless both have pixels. */
    const mc_mask *layer = probe->view.world->layers[mc__lowest_bit(MC_ONE_WAY)];
    uint64_t rows = layer ? mc__mask_rows(layer, left, probe->width, at.y - 1) & 3 : 0;
    return rows == 2 || (rows == 3 && mc__view_rims(&probe->view, left, probe->width, at.y) & 1);
}

int32_t mc__probe_drop_to_ledge(const mc__probe *probe, mc_point at, int32_t limit)
{
    for (int32_t done = 0; done < limit; done += MC_WINDOW) {
        uint32_t ledges = mc__probe_ledges(probe, at.x, at.y + done);
        if (ledges)
            return mc__min(done + mc__lowest_bit(ledges), limit);
    }
    return limit;
}

/* Notes the rows of the window where the box has `categories` in it, and under it. */
static void probe_note(mc__probe *probe, uint32_t categories, uint32_t inside, uint32_t under)
{
    probe->nearby |= inside | under ? categories : 0;
    probe->eventful |= categories & PROBE_SENSED ? inside : 0;
    probe->one_way |= categories & MC_ONE_WAY ? under : 0;
    probe->special |= categories & PROBE_GROUND ? under : 0;
}

static MC_NEVER_INLINE void probe_note_layers(mc__probe *probe, mc_rect area)
{
    const mc_world *world = probe->view.world;
    for (uint32_t layers = world->layer_bits & ~MC_SOLID; layers; layers &= layers - 1) {
        int32_t bit = mc__lowest_bit(layers);
        const mc_mask *layer = world->layers[bit];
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

static MC_NEVER_INLINE void probe_note_solids(mc__probe *probe, mc_rect area)
{
    mc__pieces pieces;
    mc__pieces_begin(&pieces, &probe->view, area, MC_ANY_CATEGORY);
    pieces.layers = 0;
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        mc_rect rect = piece->rect;
        if (!mc__rects_meet(mc__rect_swept(rect, -piece->motion.x, -piece->motion.y), area))
            continue;
        probe->nearby |= piece->categories;
        probe->solids |= piece->categories;
        probe->moving |= piece->motion.x || piece->motion.y;
        int32_t top = rect.y - probe->corner.y;
        mc_rect block = {rect.x - area.x - probe->width + 1, top + 1, rect.w + probe->width - 1,
                         rect.h + probe->height - 1};
        /* Only the top of a rectangle is ground. */
        uint32_t under = probe_rows(top, top + (piece->mask ? rect.h : 1));
        probe_note(probe, piece->categories, probe_rows(block.y, block.y + block.h),
                   piece->categories & MC_ONE_WAY ? probe_rows(top, top + rect.h) : under);
        if (!(piece->categories & MC_SOLID))
            continue;
        probe->special |= under;
        if (piece->mask || probe->block_count == MC_MAX_BLOCKS)
            probe->block_count = -1;
        else if (probe->block_count >= 0)
            probe->blocks[probe->block_count++] = block;
    }
}

/* The rows from which a step meets nothing but plain solid. */
static MC_ALWAYS_INLINE uint32_t probe_calm_rows(const mc__probe *probe)
{
    const mc_controller *controller = probe->controller;
    uint32_t busy =
        probe->eventful | probe->one_way | (probe->nearby & MC_SPRING ? probe->special : 0);
    int32_t height = controller->calm_height;
    if (!busy || !controller->calm_rows)
        return controller->calm_rows;
    return controller->calm_rows & ~mc__smear((uint64_t)busy << height, 2 * height + 1);
}

/* Every pixel of a box in the window, and the row under it. */
static MC_ALWAYS_INLINE mc_rect probe_area(const mc__probe *probe)
{
    return mc__rect_swept(mc__probe_box(probe, probe->corner), MC_WINDOW - 1, MC_WINDOW);
}

static MC_NEVER_INLINE void probe_survey(mc__probe *probe)
{
    const mc_world *world = probe->view.world;
    mc_rect window = {probe->corner.x, probe->corner.y, MC_WINDOW, MC_WINDOW};
    mc_rect area = probe_area(probe);
    probe->eventful = !probe->ended && mc__rect_encloses(probe->alive, window) ? 0 : UINT32_MAX;
    if (world->layer_bits != MC_SOLID)
        probe_note_layers(probe, area);
    if (mc__solids_may_be_in(world, area) || mc__walls_in(world, area))
        probe_note_solids(probe, area);
    probe->quiet = !probe->eventful;
    probe->known = 0;
    probe->filled = probe_fill(probe, MC_FIRST_KNOWN);
    probe->calm = probe->filled && probe->controller ? probe_calm_rows(probe) : 0;
}

static MC_ALWAYS_INLINE void probe_move_window(mc__probe *probe, mc_point at)
{
    probe->corner = (mc_point){at.x - MC_WINDOW / 2, at.y - MC_WINDOW / 2};
    probe->nearby = probe->solids = probe->eventful = probe->one_way = probe->special = 0;
    probe->block_count = 0;
    probe->moving = false;
}

void mc__probe_look(mc__probe *probe, mc_point at)
{
    probe_move_window(probe, at);
    probe_survey(probe);
}

static void probe_set_up(mc__probe *probe, const mc__view *view, const mc_controller *controller,
                         mc_point size)
{
    /* Field by field: the caller has only just written them, and a wider read would wait. */
    probe->view.world = view->world;
    probe->view.place = view->place;
    probe->view.touch = view->touch;
    probe->view.context = view->context;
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
    return edge == MC_EDGE_KILL ? 0 : MC_OUTSKIRTS;
}

void mc__probe_begin(mc__probe *probe, const mc__view *view, const mc_controller *controller,
                     mc_point at)
{
    const mc_world *world = view->world;
    int32_t w = controller->tuning.width, h = controller->tuning.height;
    probe_set_up(probe, view, controller, (mc_point){w, h});
    probe->has_body = controller->style->has_body;
    probe->stops = view->touch ? MC_HAZARD | MC_GOAL : MC_HAZARD;
    int32_t side = probe_margin(world->sides), bottom = probe_margin(world->bottom);
    int32_t top = controller->style->flight && world->top != MC_EDGE_KILL
                      ? MC_MAX_COORDINATE
                      : probe_margin(world->top);
    probe->alive = (mc_rect){w / 2 - w + 1 - side, 1 - top, world->width + w - 1 + 2 * side,
                             world->height + h - 1 + top + bottom};
    probe_move_window(probe, at);
    /* Well inside a map with only its terrain near, there is nothing to survey. */
    mc_rect area = probe_area(probe);
    if (!probe->has_body || h > MC_BOX_TALLEST || world->layer_bits != MC_SOLID ||
        !mc__rect_encloses((mc_rect){0, 0, world->width, world->height}, area) ||
        mc__solids_may_be_in(world, area)) {
        probe_survey(probe);
        return;
    }
    probe->quiet = probe->filled = true;
    probe->known = ((1U << MC_BOX_COLUMNS) - 1) << MC_FIRST_KNOWN;
    probe->calm = controller->calm_rows;
    world->boxes(mc__band(world->layers[0], area.y >> 6) + area.x + MC_FIRST_KNOWN,
                 world->layers[0]->stride, area.y & 63, w, h, probe->columns + MC_FIRST_KNOWN);
}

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
        probe->touched |= piece->categories & PROBE_SENSED;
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
    uint32_t sensed = PROBE_SENSED, solids = PROBE_SENSED;
    if (mc__probe_sees(probe, from) && mc__probe_sees(probe, to)) {
        mc_point top = {from.x, mc__min(from.y, to.y)};
        if (!mc__probe_may_find(probe, probe->eventful, top, mc__abs(to.y - from.y) + 1)) {
            *at = to;
            return;
        }
        /* Only goals and items have more to tell once their category has been touched. */
        sensed &= probe->nearby & (~probe->touched | MC_GOAL | MC_ITEM);
        solids = probe->solids;
    }
    if (probe_ends_within(probe, from, to.x - from.x, to.y - from.y)) {
        for (to = from; !probe_ends_within(probe, to, 0, 0);)
            to = (mc_point){to.x + step.x, to.y + step.y};
        probe->ended = true;
        probe->quiet = false;
        probe->calm = 0;
        probe->eventful = UINT32_MAX;
        probe->lost = !mc__rect_encloses(probe->alive, (mc_rect){to.x, to.y, 1, 1});
    }
    if (sensed)
        probe_touch(probe, mc__rect_swept(mc__probe_box(probe, from), to.x - from.x, to.y - from.y),
                    sensed, solids & sensed);
    *at = to;
}
