/* A world's life, edges and layers. */
#include "world/world.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include "base/support.h"
#include "mask/layout.h"

mc_status mc_world_create(const mc_mask *terrain, const mc_allocator *allocator, mc_world **out)
{
    *out = NULL;
    if (!terrain)
        return MC_ERROR_ARGUMENT;
    mc_world *world = mc__allocate(allocator, 1, sizeof *world);
    if (!world)
        return MC_ERROR_MEMORY;
    *world = (mc_world){.layer_bits = MC_SOLID,
                        .width = terrain->width,
                        .height = terrain->height,
                        .sides = MC_EDGE_WALL,
                        .top = MC_EDGE_OPEN,
                        .bottom = MC_EDGE_KILL,
                        .tick = 1,
                        .allocator = mc__allocator(allocator)};
    mc_status status = mc_mask_copy(terrain, allocator, &world->layers[0]);
    if (status == MC_OK)
        status = mc_mask_create(1, 1, allocator, &world->dot);
    if (status != MC_OK) {
        mc_world_destroy(world);
        return status;
    }
    world->boxes = mc__box_kernel_for(terrain->kernels);
    mc_mask_set(world->dot, 0, 0, true);
    *out = world;
    return MC_OK;
}

mc_status mc_world_copy(const mc_world *world, const mc_allocator *allocator, mc_world **out)
{
    mc_status status = mc_world_create(world->layers[0], allocator, out);
    if (status != MC_OK)
        return status;
    mc_world *copy = *out;
    copy->layer_bits = world->layer_bits;
    copy->coatings = world->coatings;
    copy->tick = world->tick;
    status = mc_world_set_edges(copy, world->sides, world->top, world->bottom);
    if (status == MC_OK && (world->clutter.words || world->editable))
        status = mc__clutter_open(&copy->clutter, copy->width, copy->height, allocator);
    if (status == MC_OK && world->clutter.words)
        mc__clutter_copy(&copy->clutter, &world->clutter);
    for (int32_t i = 1; i < MC_COUNT(world->layers) && status == MC_OK; i++) {
        if (world->layers[i])
            status = mc_mask_copy(world->layers[i], allocator, &copy->layers[i]);
        if (world->editable >> i & 1)
            mc__clutter_add_layer(&copy->clutter, world->layers[i], mc_world_map_rect(world));
    }
    if (status == MC_OK)
        status = mc__world_copy_solids(copy, world);
    if (status != MC_OK) {
        mc_world_destroy(copy);
        *out = NULL;
    }
    return status;
}

void mc_world_destroy(mc_world *world)
{
    if (!world)
        return;
    for (int32_t i = 0; i < MC_COUNT(world->layers); i++)
        mc_mask_destroy(world->layers[i]);
    mc__release(&world->allocator, world->clutter.words);
    mc_mask_destroy(world->dot);
    mc__world_release_solids(world);
    mc_allocator allocator = world->allocator;
    mc__release(&allocator, world);
}

static bool world_is_edge(int32_t edge)
{
    return edge == MC_EDGE_WALL || edge == MC_EDGE_OPEN || edge == MC_EDGE_KILL;
}

mc_status mc_world_set_edges(mc_world *world, int32_t sides, int32_t top, int32_t bottom)
{
    if (!(world_is_edge(sides) || sides == MC_EDGE_WRAP) || !world_is_edge(top) ||
        !world_is_edge(bottom))
        return MC_ERROR_ARGUMENT;
    world->loose_solids += (sides == MC_EDGE_WRAP) - (world->sides == MC_EDGE_WRAP);
    world->sides = sides;
    world->top = top;
    world->bottom = bottom;
    return MC_OK;
}

mc_rect mc_world_map_rect(const mc_world *world)
{
    return (mc_rect){0, 0, world->width, world->height};
}

static bool world_is_one_category(uint32_t category)
{
    return category != 0 && (category & (category - 1)) == 0;
}

mc_status mc_world_set_layer(mc_world *world, uint32_t category, const mc_mask *mask)
{
    if (!world_is_one_category(category) || (!mask && category == MC_SOLID) ||
        (mask && (mask->width != world->width || mask->height != world->height)))
        return MC_ERROR_ARGUMENT;
    mc_mask *copy = NULL;
    mc_status status =
        mask && category != MC_SOLID
            ? mc__clutter_open(&world->clutter, world->width, world->height, &world->allocator)
            : MC_OK;
    if (status == MC_OK && mask)
        status = mc_mask_copy(mask, &world->allocator, &copy);
    if (status != MC_OK)
        return status;
    mc_mask **layer = &world->layers[mc__lowest_bit(category)];
    mc_mask_destroy(*layer);
    *layer = copy;
    world->editable &= ~category;
    if (copy && category != MC_SOLID)
        mc__clutter_add_layer(&world->clutter, copy, mc_world_map_rect(world));
    world->layer_bits = copy ? world->layer_bits | category : world->layer_bits & ~category;
    if (copy && (category & MC_TERRAIN_PARTS))
        mc_mask_draw(world->layers[0], copy, 0, 0, NULL);
    return MC_OK;
}

mc_status mc__world_add_layers(mc_world *world, uint32_t categories)
{
    uint32_t missing = categories & ~world->layer_bits;
    mc_status status = MC_OK;
    if (categories & ~MC_SOLID)
        status = mc__clutter_open(&world->clutter, world->width, world->height, &world->allocator);
    for (uint32_t rest = missing; rest && status == MC_OK; rest &= rest - 1)
        status = mc_mask_create(world->width, world->height, &world->allocator,
                                &world->layers[mc__lowest_bit(rest)]);
    for (uint32_t rest = missing; rest && status != MC_OK; rest &= rest - 1)
        (void)mc_world_set_layer(world, 1U << mc__lowest_bit(rest), NULL);
    if (status == MC_OK)
        world->layer_bits |= missing;
    return status;
}

void mc__world_simplify(mc_world *world)
{
    mc__clutter_forget_layers(&world->clutter);
    for (int32_t i = 1; i < MC_CATEGORIES; i++) {
        if (!world->layers[i] || MC_SENSORS >> i & 1 || mc_mask_bounds(world->layers[i]).w == 0)
            (void)mc_world_set_layer(world, 1U << i, NULL);
        else
            mc__clutter_add_layer(&world->clutter, world->layers[i], mc_world_map_rect(world));
    }
    for (int32_t i = 0; i < world->solid_count; i++)
        world->solids[i].categories &= ~MC_SENSORS;
}

const mc_mask *mc_world_layer(const mc_world *world, uint32_t category)
{
    return world_is_one_category(category) ? world->layers[mc__lowest_bit(category)] : NULL;
}

mc_mask *mc_world_edit_layer(mc_world *world, uint32_t category)
{
    if (!mc_world_layer(world, category))
        return NULL;
    world->editable |= category & ~MC_SOLID;
    return world->layers[mc__lowest_bit(category)];
}
