#include "sim/brush.h"

static void spare_objects(mc_mask *paint, mc_point corner, const mc_level *level, int32_t kind)
{
    const mc_object *object;
    for (int32_t i = 0; (object = mc_level_object(level, kind, i)) != NULL; i++) {
        mc_rect at = object->rect;
        at.x -= corner.x;
        at.y -= corner.y;
        if (object->shape)
            mc_mask_erase(paint, object->shape, at.x, at.y, NULL, NULL);
        else
            mc_mask_carve_rect(paint, at, NULL, NULL);
    }
}

int64_t brush_apply(mc_level *level, dab d, mc_rect *changed)
{
    mc_world *world = mc_level_edit_world(level);
    if (!d.solid)
        return mc_world_dig(world, d.centre.x, d.centre.y, d.radius, changed);

    mc_mask *terrain = mc_world_edit_layer(world, MC_SOLID), *paint = NULL;
    mc_point corner = {d.centre.x - d.radius, d.centre.y - d.radius};
    need_ok(mc_mask_create(2 * d.radius + 1, 2 * d.radius + 1, NULL, &paint));
    mc_mask_fill_circle(paint, d.radius, d.radius, d.radius, NULL);
    mc_mask_erase(paint, terrain, -corner.x, -corner.y, NULL, NULL);
    spare_objects(paint, corner, level, MC_OBJECT_GOAL);
    spare_objects(paint, corner, level, MC_OBJECT_ITEM);
    for (int bit = 0; bit < CATEGORY_BITS; bit++) {
        mc_mask *layer = mc_world_edit_layer(world, 1U << bit);
        if (layer)
            mc_mask_erase(layer, paint, corner.x, corner.y, NULL, NULL);
    }
    int64_t pixels = mc_mask_draw(terrain, paint, corner.x, corner.y, changed);
    mc_mask_destroy(paint);
    return pixels;
}
