/* Drawing each part of a scene into the layer of its role. */
#include "import/level.h"

#include <maskcast/edit.h>

#include "base/rect.h"
#include "import/draw/figures.h"

static void terrain_release_world(void *world)
{
    mc_world_destroy(world);
}

static mc_mask *terrain_layer(const mc__draft_level *draft, uint32_t category)
{
    mc_shape nothing = {0};
    if (!mc_world_layer(draft->world, category))
        mc__need(draft->job,
                 mc_world_build_shape(draft->world, &nothing, category, NULL, NULL) == MC_OK);
    return mc_world_edit_layer(draft->world, category);
}

static mc_rect terrain_area_rect(const mc__area *area)
{
    return mc__rect_moved(area->rect, area->origin.x, area->origin.y);
}

/* Draws a stamp in `count` cells of a row. Those that fill their width make one rectangle. */
static void terrain_stamp_run(const mc__draft_level *draft, mc_mask *mask, const mc__grid *grid,
                              const mc__stamp *stamp, mc_point at, int32_t count)
{
    mc_rect rect = mc__rect_moved(stamp->rect, at.x, at.y);
    if (!stamp->mask && rect.w == stamp->cell.x) {
        rect.w *= count;
        count = 1;
    }
    if (grid->cropped)
        rect = mc_rect_intersection(rect, terrain_area_rect(grid->layer.area));
    mc__charge(draft->job, (double)count * rect.w * (rect.h + 64));
    for (; count > 0; count--, rect.x += stamp->cell.x) {
        if (stamp->mask)
            mc_mask_draw_uncounted(mask, stamp->mask, rect.x, rect.y);
        else
            mc_mask_fill_rect_uncounted(mask, rect);
    }
}

/* `count` cells side by side that hold the same. */
static void terrain_take_run(mc__draft_level *draft, const mc__grid *grid, uint32_t cell,
                             mc_point at, int32_t count)
{
    mc__tile *tile = draft->scene->tiles[cell / MC_FLIPS];
    if (tile->last_layer != grid->layer.labels) {
        tile->last_layer = grid->layer.labels;
        tile->last_selector = mc__select(draft->mapping, tile->labels, grid->layer.labels);
    }
    if (!tile->last_selector)
        return;
    tile->last_selector->count += count;
    mc__role role = tile->last_selector->role;
    if (role == MC_ROLE_IGNORE)
        return;
    const mc__stamp *stamp =
        mc__stamp_of(draft->job, tile, cell % MC_FLIPS, grid->cell, draft->shapes);
    uint32_t category = mc__role_rows[role].category;
    if (category)
        terrain_stamp_run(draft, terrain_layer(draft, category), grid, stamp, at, count);
    for (int32_t i = 0; !category && i < count; i++, at.x += grid->cell.x)
        mc__add_part(draft, (mc__part){.role = role,
                                       .rect = mc__rect_moved(stamp->rect, at.x, at.y),
                                       .labels = tile->labels,
                                       .layer_labels = grid->layer.labels});
}

static void terrain_take_grid(mc__draft_level *draft, const mc__grid *grid)
{
    mc__spot origin = mc__layer_place(&grid->layer).origin;
    mc_point corner = {grid->corner.x + mc__snap(origin.x), grid->corner.y + mc__snap(origin.y)};
    const uint32_t *cells = grid->cells;
    for (int32_t row = 0; row < grid->rows; row++, cells += grid->columns) {
        for (int32_t column = 0, end = 1; column < grid->columns; column = end++) {
            while (end < grid->columns && cells[end] == cells[column])
                end++;
            mc_point at = {corner.x + column * grid->cell.x, corner.y + row * grid->cell.y};
            if (cells[column])
                terrain_take_run(draft, grid, cells[column], at, end - column);
        }
    }
}

static void **terrain_path_memo(mc__job *job, const mc__thing *thing)
{
    return mc__memo(job, "path %p", (const void *)thing);
}

/* A line that is travelled along has no role, whatever its name or its layer says. */
static void terrain_note_path(const mc__draft_level *draft, const mc__thing *thing)
{
    const mc__selector *selector = mc__select(draft->mapping, thing->labels, thing->layer.labels);
    if (!selector || (selector->role != MC_ROLE_PLATFORM && selector->role != MC_ROLE_LINK))
        return;
    mc__part *part = MC_NEW(draft->job, mc__part);
    *part = (mc__part){.role = selector->role,
                       .labels = thing->labels,
                       .layer_labels = thing->layer.labels,
                       .thing = thing};
    mc__settle_labels(draft->job, part);
    const char *missing;
    const mc__thing *path = mc__find_path(draft, part, &missing);
    if (path && (path->figure.kind == MC_FIGURE_LINE ||
                 (path->figure.kind == MC_FIGURE_POLYGON && part->role == MC_ROLE_PLATFORM)))
        *terrain_path_memo(draft->job, path) = part;
}

static void terrain_take_thing(mc__draft_level *draft, const mc__thing *thing)
{
    mc__selector *selector = mc__select(draft->mapping, thing->labels, thing->layer.labels);
    if (!selector || (thing->figure.count > 1 && *terrain_path_memo(draft->job, thing)))
        return;
    selector->count++;
    uint32_t category = mc__role_rows[selector->role].category;
    if (category)
        mc__draw_thing(draft->job, terrain_layer(draft, category), thing, draft->shapes);
    else if (selector->role != MC_ROLE_IGNORE)
        mc__add_part(draft, (mc__part){.role = selector->role,
                                       .rect = mc__thing_bounds(draft->job, thing, draft->shapes),
                                       .labels = thing->labels,
                                       .layer_labels = thing->layer.labels,
                                       .thing = thing});
}

static bool terrain_has(const mc__draft_level *draft, uint32_t category)
{
    const mc_mask *layer = mc_world_layer(draft->world, category);
    return layer && mc_mask_bounds(layer).w > 0;
}

bool mc__draw_scene(mc__draft_level *draft)
{
    mc_mask *blank;
    if (mc_mask_create(draft->size.x, draft->size.y, draft->job->allocator, &blank) == MC_OK)
        (void)mc_world_create(blank, draft->job->allocator, &draft->world);
    mc_mask_destroy(blank);
    mc__own(draft->job, draft->world, terrain_release_world);

    draft->parts_end = &draft->parts;
    for (const mc__grid *grid = draft->scene->grids; grid; grid = grid->next)
        terrain_take_grid(draft, grid);
    for (const mc__thing *thing = draft->scene->things; thing; thing = thing->next)
        terrain_note_path(draft, thing);
    for (const mc__thing *thing = draft->scene->things; thing; thing = thing->next)
        terrain_take_thing(draft, thing);

    /* Seen from above, ice and belts are on the floor. */
    uint32_t solid =
        MC_STEEL | MC_SPRING | (draft->from_above ? 0 : MC_ICE | MC_BELT_LEFT | MC_BELT_RIGHT);
    for (; solid; solid &= solid - 1) {
        const mc_mask *layer = mc_world_layer(draft->world, solid & -solid);
        if (layer)
            mc_mask_draw_uncounted(terrain_layer(draft, MC_SOLID), layer, 0, 0);
    }
    return terrain_has(draft, MC_SOLID) || terrain_has(draft, MC_ONE_WAY);
}

/* Without this, an actor could leave by a level's open side and drop into any other. */
void mc__fill_between_areas(mc__draft_level *draft, bool deadly_bottom)
{
    mc__job *job = draft->job;
    mc_mask *between = mc__take_mask(job, draft->size.x, draft->size.y);
    for (const mc__area *area = draft->scene->areas; area; area = area->next)
        mc_mask_fill_rect_uncounted(between,
                                    mc__charge_rect(job, between, terrain_area_rect(area), 1));
    mc_mask_invert(between);

    /* Where an open bottom leads nowhere, the first row under it kills. */
    const mc_mask *terrain = mc_world_layer(draft->world, MC_SOLID);
    for (const mc__area *area = draft->scene->areas; area && deadly_bottom; area = area->next) {
        mc_rect rect = terrain_area_rect(area);
        mc__charge(job, 256.0 * rect.w);
        for (int32_t x = rect.x, y = rect.y + rect.h; x < rect.x + rect.w; x++) {
            if (!mc_mask_get(between, x, y) || mc_mask_get(terrain, x, y - 1))
                continue;
            mc_mask_set(between, x, y, false);
            mc_mask_set(terrain_layer(draft, MC_HAZARD), x, y, true);
        }
    }
    mc_mask_draw_uncounted(terrain_layer(draft, MC_SOLID), between, 0, 0);
}
