/* Digging and building, which keep a world's layers in step. */
#include <maskcast/edit.h>

#include "base/support.h"
#include "world/world.h"

/* One edit of a world, and the account of what it has changed. */
typedef struct dig_edit {
    mc_world *world;
    mc_shape shape;
    mc_mask *copy;    /* of the shape's mask, where the edit could change the original */
    mc_point *points; /* room for a polygon as a solid sees it */
    int64_t pixels;
    mc_rect changed;
} dig_edit;

static int64_t dig_carve(mc_mask *mask, const mc_shape *shape, const mc_mask *spare,
                         mc_rect *changed)
{
    switch (shape->kind) {
    case MC_SHAPE_RECT:
        return mc_mask_carve_rect(mask, shape->rect, spare, changed);
    case MC_SHAPE_CIRCLE:
        return mc_mask_carve_circle(mask, shape->at.x, shape->at.y, shape->radius, spare, changed);
    case MC_SHAPE_CAPSULE:
        return mc_mask_carve_capsule(mask, shape->at, shape->to, shape->radius, spare, changed);
    case MC_SHAPE_POLYGON:
        return mc_mask_carve_polygon(mask, shape->points, shape->count, spare, changed);
    default:
        return mc_mask_erase(mask, shape->mask, shape->at.x, shape->at.y, spare, changed);
    }
}

static int64_t dig_fill(mc_mask *mask, const mc_shape *shape, mc_rect *changed)
{
    switch (shape->kind) {
    case MC_SHAPE_RECT:
        return mc_mask_fill_rect(mask, shape->rect, changed);
    case MC_SHAPE_CIRCLE:
        return mc_mask_fill_circle(mask, shape->at.x, shape->at.y, shape->radius, changed);
    case MC_SHAPE_CAPSULE:
        return mc_mask_fill_capsule(mask, shape->at, shape->to, shape->radius, changed);
    case MC_SHAPE_POLYGON:
        return mc_mask_fill_polygon(mask, shape->points, shape->count, changed);
    default:
        return mc_mask_draw(mask, shape->mask, shape->at.x, shape->at.y, changed);
    }
}

static void dig_note(dig_edit *edit, bool counted, int64_t pixels, mc_rect changed)
{
    edit->pixels += counted ? pixels : 0;
    if (pixels > 0)
        edit->changed = mc__rect_union(edit->changed, changed);
}

static void dig_layers(dig_edit *edit, uint32_t categories)
{
    mc_world *world = edit->world;
    const mc_mask *steel = categories & MC_STEEL ? NULL : mc_world_layer(world, MC_STEEL);
    for (uint32_t rest = categories & world->layer_bits; rest; rest &= rest - 1) {
        int32_t bit = mc__lowest_bit(rest);
        mc_rect changed;
        int64_t pixels = dig_carve(world->layers[bit], &edit->shape, steel, &changed);
        dig_note(edit, !((MC_TERRAIN_PARTS | world->coatings) >> bit & 1), pixels, changed);
    }
}

static mc_point dig_seen_from(mc_rect solid, mc_point point)
{
    return (mc_point){mc__clamp((int64_t)point.x - solid.x, INT32_MIN, INT32_MAX),
                      mc__clamp((int64_t)point.y - solid.y, INT32_MIN, INT32_MAX)};
}

static void dig_solid(dig_edit *edit, const mc__solid *solid)
{
    mc_shape shape = edit->shape;
    mc_point corner = dig_seen_from(solid->rect, (mc_point){shape.rect.x, shape.rect.y});
    shape.rect = (mc_rect){corner.x, corner.y, shape.rect.w, shape.rect.h};
    shape.at = dig_seen_from(solid->rect, shape.at);
    shape.to = dig_seen_from(solid->rect, shape.to);
    for (int32_t i = 0; edit->points && i < shape.count; i++)
        edit->points[i] = dig_seen_from(solid->rect, shape.points[i]);
    shape.points = edit->points;
    mc_rect changed;
    int64_t pixels = dig_carve(solid->mask, &shape, NULL, &changed);
    dig_note(edit, true, pixels, mc__rect_moved(changed, solid->rect.x, solid->rect.y));
}

static void dig_solids(dig_edit *edit, uint32_t categories)
{
    for (int32_t i = 0; i < edit->world->solid_count; i++) {
        const mc__solid *solid = &edit->world->solids[i];
        if (solid->mask && solid->enabled && !solid->scripted &&
            solid->categories & categories & ~MC_TERRAIN_PARTS &&
            !(solid->categories & MC_STEEL & ~categories))
            dig_solid(edit, solid);
    }
}

static bool dig_is_part_of(const mc_world *world, const mc_mask *mask, bool solids)
{
    bool found = false;
    for (int32_t i = 0; i < MC_CATEGORIES; i++)
        found |= world->layers[i] == mask;
    for (int32_t i = 0; solids && i < world->solid_count; i++)
        found |= world->solids[i].mask == mask;
    return found;
}

/* Checks the shape, and gets all the memory that it needs. */
static mc_status dig_begin(dig_edit *edit, bool solids)
{
    mc_shape *shape = &edit->shape;
    const mc_allocator *allocator = &edit->world->allocator;
    if (shape->kind < MC_SHAPE_RECT || shape->kind > MC_SHAPE_MASK ||
        (shape->kind == MC_SHAPE_MASK && !shape->mask) ||
        (shape->kind == MC_SHAPE_POLYGON && (!shape->points || shape->count < 0)))
        return MC_ERROR_ARGUMENT;
    if (shape->kind == MC_SHAPE_POLYGON && solids) {
        edit->points = mc__allocate(allocator, (size_t)shape->count, sizeof *edit->points);
        return edit->points ? MC_OK : MC_ERROR_MEMORY;
    }
    if (shape->kind != MC_SHAPE_MASK || !dig_is_part_of(edit->world, shape->mask, solids))
        return MC_OK;
    mc_status status = mc_mask_copy(shape->mask, allocator, &edit->copy);
    shape->mask = edit->copy;
    return status;
}

static void dig_end(const dig_edit *edit, int64_t *pixels, mc_rect *changed)
{
    mc_mask_destroy(edit->copy);
    mc__release(&edit->world->allocator, edit->points);
    if (pixels)
        *pixels = edit->pixels;
    if (changed)
        *changed = edit->changed;
}

mc_status mc_world_dig_shape(mc_world *world, const mc_shape *shape, uint32_t categories,
                             bool solids, int64_t *pixels, mc_rect *changed)
{
    dig_edit edit = {.world = world, .shape = *shape};
    mc_status status = dig_begin(&edit, solids);
    if (status == MC_OK)
        dig_layers(&edit,
                   categories & MC_SOLID ? categories | MC_SPRING | world->coatings : categories);
    if (status == MC_OK && solids)
        dig_solids(&edit, categories);
    dig_end(&edit, pixels, changed);
    return status;
}

int64_t mc_world_dig(mc_world *world, int32_t x, int32_t y, int32_t radius, mc_rect *changed)
{
    mc_shape disc = {.kind = MC_SHAPE_CIRCLE, .at = {x, y}, .radius = radius};
    int64_t pixels;
    (void)mc_world_dig_shape(world, &disc, MC_DIGGABLE, false, &pixels, changed); /* cannot fail */
    return pixels;
}

mc_status mc_world_build_shape(mc_world *world, const mc_shape *shape, uint32_t categories,
                               int64_t *pixels, mc_rect *changed)
{
    dig_edit edit = {.world = world, .shape = *shape};
    categories = mc__with_terrain(categories);
    mc_status status = dig_begin(&edit, false);
    if (status == MC_OK)
        status = mc__world_add_layers(world, categories);
    for (uint32_t rest = categories; rest && status == MC_OK; rest &= rest - 1) {
        int32_t bit = mc__lowest_bit(rest);
        mc_rect area;
        int64_t added = dig_fill(world->layers[bit], &edit.shape, &area);
        dig_note(&edit, !(MC_TERRAIN_PARTS >> bit & 1), added, area);
        if (1U << bit != MC_SOLID)
            mc__clutter_add_layer(&world->clutter, world->layers[bit], area);
    }
    dig_end(&edit, pixels, changed);
    return status;
}

mc_status mc_world_add_ladder_tops(mc_world *world)
{
    const mc_mask *ladders = mc_world_layer(world, MC_LADDER);
    mc_mask *tops = NULL;
    mc_status status = ladders ? mc_mask_copy(ladders, &world->allocator, &tops) : MC_OK;
    if (!tops)
        return status;
    mc_mask_erase_uncounted(tops, ladders, 0, 1, NULL);
    status = mc_world_build_shape(world, &(mc_shape){.kind = MC_SHAPE_MASK, .mask = tops},
                                  MC_ONE_WAY, NULL, NULL);
    mc_mask_destroy(tops);
    return status;
}
