/* Extra solids, and the grid that finds them. */
#include "world/view.h"

#include <maskcast/query.h>

#include "base/support.h"

static void solids_unlist(mc_world *world, int32_t index)
{
    mc__grid *grid = &world->grid;
    mc__cells cells = mc__grid_cells(grid, world->solids[index].reach);
    for (int32_t y = cells.top; y <= cells.bottom; y++) {
        for (int32_t x = cells.left; x <= cells.right; x++) {
            int32_t *place = &grid->heads[y * grid->columns + x];
            while (grid->links[*place].solid != index)
                place = &grid->links[*place].next;
            int32_t link = *place;
            *place = grid->links[link].next;
            grid->links[link].next = grid->spare;
            grid->spare = link;
            grid->spare_count++;
        }
    }
}

/* Lists a solid in the cells of `reach`, instead of those where it is `listed` now. Room is made
 * first, so a failure changes nothing. */
static mc_status solids_list(mc_world *world, int32_t index, mc_rect reach, bool listed)
{
    mc__grid *grid = &world->grid;
    mc__solid *solid = &world->solids[index];
    mc__cells cells = mc__grid_cells(grid, reach), old = mc__grid_cells(grid, solid->reach);
    if (listed && memcmp(&cells, &old, sizeof cells) == 0) {
        solid->reach = reach;
        return MC_OK;
    }
    int64_t needed = (int64_t)(cells.right - cells.left + 1) * (cells.bottom - cells.top + 1);
    mc__link *links = mc__grow(&world->allocator, grid->links, &grid->link_capacity,
                               grid->link_count + needed - grid->spare_count, sizeof *links);
    if (!links)
        return MC_ERROR_MEMORY;
    grid->links = links;
    if (listed)
        solids_unlist(world, index);
    solid->reach = reach;
    for (int32_t y = cells.top; y <= cells.bottom; y++) {
        for (int32_t x = cells.left; x <= cells.right; x++) {
            int32_t link = grid->spare ? grid->spare : grid->link_count++;
            if (grid->spare) {
                grid->spare = links[link].next;
                grid->spare_count--;
            }
            links[link] = (mc__link){index, grid->heads[y * grid->columns + x]};
            grid->heads[y * grid->columns + x] = link;
        }
    }
    return MC_OK;
}

static mc_status solids_make_room(mc_world *world, int32_t index)
{
    if (index >= MC_MAX_SOLIDS)
        return MC_ERROR_LIMIT;
    mc__grid *grid = &world->grid;
    if (!grid->heads) {
        *grid = (mc__grid){.columns = ((world->width - 1) >> MC_CELL_SHIFT) + 1,
                           .rows = ((world->height - 1) >> MC_CELL_SHIFT) + 1,
                           .link_count = 1};
        grid->heads = mc__allocate(&world->allocator, (size_t)grid->columns * (size_t)grid->rows,
                                   sizeof *grid->heads);
        if (!grid->heads)
            return MC_ERROR_MEMORY;
    }
    mc__solid *solids = mc__grow(&world->allocator, world->solids, &world->solid_capacity,
                                 index + 1, sizeof *solids);
    if (!solids)
        return MC_ERROR_MEMORY;
    world->solids = solids;
    return MC_OK;
}

/* Stores a solid at a free index, with a copy of its mask. */
static mc_status solids_store(mc_world *world, int32_t index, mc__solid solid, const mc_mask *mask)
{
    solid.mask = NULL;
    mc_status status = solids_make_room(world, index);
    if (status == MC_OK && mask)
        status = mc_mask_copy(mask, &world->allocator, &solid.mask);
    if (status == MC_OK)
        status = solids_list(world, index, solid.reach, false);
    if (status != MC_OK) {
        mc_mask_destroy(solid.mask);
        return status;
    }
    world->solids[index] = solid;
    world->loose_solids += !solid.scripted;
    world->solid_bits |= solid.categories;
    world->solid_count = mc__max(world->solid_count, index + 1);
    return MC_OK;
}

static mc_status solids_add(mc_world *world, mc_rect rect, const mc_mask *mask, uint32_t categories,
                            int32_t *id)
{
    if (id)
        *id = MC_ID_NONE;
    if (rect.w <= 0 || rect.h <= 0 || categories == 0)
        return MC_ERROR_ARGUMENT;
    if (rect.x != mc__confine(rect.x) || rect.y != mc__confine(rect.y) ||
        rect.w > MC_MAX_COORDINATE || rect.h > MC_MAX_COORDINATE)
        return MC_ERROR_LIMIT;
    int32_t index = world->first_unused;
    while (index < world->solid_count && world->solids[index].used)
        index++;
    world->first_unused = index;
    mc__solid solid = {.rect = rect, .reach = rect, .used = true, .enabled = true};
    solid.categories = mc__with_terrain(categories);
    mc_status status = solids_store(world, index, solid, mask);
    if (status == MC_OK && id)
        *id = index + 1;
    return status;
}

mc_status mc_world_add_rect(mc_world *world, mc_rect rect, uint32_t categories, int32_t *id)
{
    return solids_add(world, rect, NULL, categories, id);
}

mc_status mc_world_add_mask(mc_world *world, const mc_mask *mask, int32_t x, int32_t y,
                            uint32_t categories, int32_t *id)
{
    mc_rect rect = {x, y, mc_mask_width(mask), mc_mask_height(mask)};
    return solids_add(world, rect, mask, categories, id);
}

static mc__solid *solids_find(const mc_world *world, int32_t id)
{
    bool known = id > 0 && id <= world->solid_count && world->solids[id - 1].used;
    return known ? &world->solids[id - 1] : NULL;
}

/* A level's own solids are not the game's to change. */
static mc__solid *solids_find_free(mc_world *world, int32_t id)
{
    mc__solid *solid = solids_find(world, id);
    return solid && !solid->scripted ? solid : NULL;
}

mc_status mc_world_remove_solid(mc_world *world, int32_t id)
{
    mc__solid *solid = solids_find_free(world, id);
    if (!solid)
        return MC_ERROR_ARGUMENT;
    solids_unlist(world, id - 1);
    mc_mask_destroy(solid->mask);
    *solid = (mc__solid){0};
    world->loose_solids--;
    world->first_unused = mc__min(world->first_unused, id - 1);
    return MC_OK;
}

mc_status mc_world_enable_solid(mc_world *world, int32_t id, bool enabled)
{
    mc__solid *solid = solids_find_free(world, id);
    if (!solid)
        return MC_ERROR_ARGUMENT;
    solid->enabled = enabled;
    return MC_OK;
}

/* All zeroes for an id that is not in use. */
static mc__piece solids_piece(const mc_world *world, int32_t id)
{
    mc__piece piece = {0};
    if (solids_find(world, id))
        mc__view_solid(&(mc__view){.world = world}, id - 1, &piece);
    return piece;
}

mc_rect mc_world_solid_rect(const mc_world *world, int32_t id)
{
    return solids_piece(world, id).rect;
}

mc_point mc_world_solid_motion(const mc_world *world, int32_t id)
{
    return solids_piece(world, id).motion;
}

const mc_mask *mc_world_solid_mask(const mc_world *world, int32_t id)
{
    const mc__solid *solid = solids_find(world, id);
    return solid ? solid->mask : NULL;
}

void mc_world_begin_tick(mc_world *world)
{
    world->tick++;
}

static mc_status solids_put(mc_world *world, int32_t id, int64_t x, int64_t y, bool moving)
{
    mc__solid *solid = &world->solids[id - 1];
    mc_rect rect = {mc__confine(x), mc__confine(y), solid->rect.w, solid->rect.h};
    mc_point motion = {0, 0};
    if (moving) {
        mc_point earlier = mc__solid_motion(world, solid);
        motion = (mc_point){earlier.x + rect.x - solid->rect.x, earlier.y + rect.y - solid->rect.y};
    }
    if (mc__abs(motion.x) > MC_MAX_SIDE || mc__abs(motion.y) > MC_MAX_SIDE)
        return MC_ERROR_LIMIT;
    mc_status status = solids_list(world, id - 1, mc__rect_swept(rect, -motion.x, -motion.y), true);
    if (status == MC_OK)
        mc__world_pose_solid(world, id, rect, motion, solid->enabled);
    return status;
}

mc_status mc_world_move_solid(mc_world *world, int32_t id, int32_t dx, int32_t dy)
{
    const mc__solid *solid = solids_find_free(world, id);
    if (!solid)
        return MC_ERROR_ARGUMENT;
    return solids_put(world, id, (int64_t)solid->rect.x + dx, (int64_t)solid->rect.y + dy, true);
}

mc_status mc_world_place_solid(mc_world *world, int32_t id, int32_t x, int32_t y)
{
    return solids_find_free(world, id) ? solids_put(world, id, x, y, false) : MC_ERROR_ARGUMENT;
}

mc_status mc__world_script_solid(mc_world *world, int32_t id, int32_t kind, int32_t index,
                                 mc_rect track)
{
    mc_status status =
        mc__clutter_open(&world->clutter, world->width, world->height, &world->allocator);
    if (status == MC_OK)
        status = solids_list(world, id - 1, track, true);
    mc__solid *solid = &world->solids[id - 1];
    if (status != MC_OK)
        return status;
    mc__clutter_add_solid(&world->clutter, mc_rect_intersection(track, mc_world_map_rect(world)));
    solid->scripted = true;
    world->loose_solids--;
    solid->kind = kind;
    solid->index = index;
    return status;
}

void mc__world_fix_solid(mc_world *world, int32_t id, uint32_t categories)
{
    mc__solid *solid = &world->solids[id - 1];
    solid->scripted = false;
    solid->enabled = true;
    solid->categories = categories;
    world->solid_bits |= categories;
    world->loose_solids++;
}

void mc__world_pose_solid(mc_world *world, int32_t id, mc_rect rect, mc_point motion, bool enabled)
{
    mc__solid *solid = &world->solids[id - 1];
    solid->rect = rect;
    solid->motion = motion;
    solid->moved_at = world->tick;
    solid->enabled = enabled;
}

mc_status mc__world_copy_solids(mc_world *copy, const mc_world *world)
{
    mc_status status = MC_OK;
    for (int32_t i = 0; i < world->solid_count && status == MC_OK; i++)
        if (world->solids[i].used)
            status = solids_store(copy, i, world->solids[i], world->solids[i].mask);
    return status;
}

void mc__world_release_solids(mc_world *world)
{
    for (int32_t i = 0; i < world->solid_count; i++)
        mc_mask_destroy(world->solids[i].mask);
    mc__release(&world->allocator, world->solids);
    mc__release(&world->allocator, world->grid.links);
    mc__release(&world->allocator, world->grid.heads);
}
