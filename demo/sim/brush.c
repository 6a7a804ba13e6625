#include "sim/brush.h"

#include <stdlib.h>

bool object_is_painted(const mc_level *level, int32_t kind, const mc_object *object)
{
    char *section = text_format("%s %s", kind == MC_OBJECT_GOAL ? "goal" : "item", object->name);
    char rect[64] = "";
    mc_settings_get(mc_level_settings(level), section, "rect", rect, sizeof rect);
    free(section);
    return rect[0] == '\0';
}

marks marks_of(const mc_level *level)
{
    marks m;
    mc_rect map = mc_world_map_rect(mc_level_world(level));
    for (int i = 0; i < LENGTH(m.masks); i++)
        need_ok(mc_mask_create(map.w, map.h, NULL, &m.masks[i]));
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_ITEM; kind++) {
        mc_mask *mask = marks_mask(&m, kind == MC_OBJECT_GOAL ? ROLE_GOAL : ROLE_ITEM);
        const mc_object *object;
        for (int32_t i = 0; (object = mc_level_object(level, kind, i)) != NULL; i++) {
            if (object->shape)
                mc_mask_draw(mask, object->shape, object->rect.x, object->rect.y, NULL);
            else if (object_is_painted(level, kind, object))
                mc_mask_fill_rect(mask, object->rect, NULL);
        }
    }
    return m;
}

mc_mask *marks_mask(const marks *m, int role)
{
    return m->masks[role - ROLE_GOAL];
}

void marks_release(marks *m)
{
    for (int i = 0; i < LENGTH(m->masks); i++)
        mc_mask_destroy(m->masks[i]);
    *m = (marks){0};
}

static int32_t within(int64_t value, int32_t size)
{
    return value < 0 ? 0 : value > size ? size : (int32_t)value;
}

mc_rect dab_bounds(dab d, mc_rect map)
{
    if (d.cells.w > 0)
        return mc_rect_intersection(d.cells, map);
    /* A replay may carve with any 32-bit centre and radius. */
    int64_t reach = d.radius;
    mc_rect rect = {within(d.centre.x - reach, map.w), within(d.centre.y - reach, map.h), 0, 0};
    rect.w = within(d.centre.x + reach + 1, map.w) - rect.x;
    rect.h = within(d.centre.y + reach + 1, map.h) - rect.y;
    return rect;
}

bool dab_needs_build(dab d)
{
    return d.role != ROLE_DIG && d.role != ROLE_SOLID;
}

/* The pixels that a dab covers. */
typedef struct blot {
    mc_mask *mask;
    mc_point corner;
} blot;

static void spare(blot b, const mc_mask *whole_map)
{
    mc_mask_erase(b.mask, whole_map, -b.corner.x, -b.corner.y, NULL, NULL);
}

static int64_t wipe(mc_mask *whole_map, blot b)
{
    return whole_map ? mc_mask_erase(whole_map, b.mask, b.corner.x, b.corner.y, NULL, NULL) : 0;
}

/* The goals and items that a level file gives as rectangles. */
static void spare_written_objects(blot b, const mc_level *level)
{
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_ITEM; kind++) {
        const mc_object *object;
        for (int32_t i = 0; (object = mc_level_object(level, kind, i)) != NULL; i++) {
            mc_rect at = object->rect;
            at.x -= b.corner.x;
            at.y -= b.corner.y;
            if (mc_mask_overlaps_rect(b.mask, at) && !object_is_painted(level, kind, object))
                mc_mask_carve_rect(b.mask, at, NULL, NULL);
        }
    }
}

/* What is under a mark stays in the world until the level is built, so that a spawn that is dragged
 * through water leaves no trail. */
static int64_t paint_mark(const mc_level *level, marks *m, blot b, int role)
{
    spare(b, mc_world_layer(mc_level_world(level), MC_SOLID));
    for (int other = ROLE_GOAL; other < ROLE_COUNT; other++)
        if (other != role)
            spare(b, marks_mask(m, other));
    if (role == ROLE_SPAWN && mc_mask_count(b.mask) > 0)
        mc_mask_clear(marks_mask(m, role));
    return mc_mask_draw(marks_mask(m, role), b.mask, b.corner.x, b.corner.y, NULL);
}

static int64_t paint_layers(mc_level *level, marks *m, blot b, int role)
{
    mc_world *world = mc_level_edit_world(level);
    uint32_t layers = role_layers(level, role);
    int64_t pixels = 0, added = 0;
    for (int i = 0; i < LENGTH(m->masks); i++) {
        if (role == ROLE_ERASER)
            pixels += wipe(m->masks[i], b);
        else
            spare(b, m->masks[i]);
    }
    if (layers & MC_SOLID)
        spare_written_objects(b, level);
    /* Plain rock is for filling in, and leaves steel, ice and the like as they are. */
    if (role == ROLE_SOLID)
        spare(b, mc_world_layer(world, MC_SOLID));
    for (int bit = 0; bit < CATEGORY_BITS; bit++) {
        if (!(layers >> bit & 1)) {
            pixels += wipe(mc_world_edit_layer(world, 1U << bit), b);
        } else {
            const mc_mask *had = mc_world_layer(world, 1U << bit);
            added += mc_mask_count(b.mask) -
                     (had ? mc_mask_overlap_area(had, b.mask, b.corner.x, b.corner.y) : 0);
        }
    }
    mc_shape shape = {.kind = MC_SHAPE_MASK, .mask = b.mask, .at = b.corner};
    if (added > 0)
        need_ok(mc_world_build_shape(world, &shape, layers, NULL, NULL));
    return pixels + added;
}

static int64_t dig(mc_level *level, dab d, mc_rect *changed)
{
    /* Ice and belts go with the terrain, even where they were painted after the level was built. */
    uint32_t layers = MC_DIGGABLE;
    for (int role = ROLE_ICE; role <= ROLE_BELT_RIGHT; role++)
        if (role_layers(level, role) & MC_SOLID)
            layers |= role_layers(level, role);
    mc_shape shape = {.kind = d.cells.w > 0 ? MC_SHAPE_RECT : MC_SHAPE_CIRCLE,
                      .radius = d.radius,
                      .at = d.centre,
                      .rect = d.cells};
    int64_t pixels = 0;
    need_ok(
        mc_world_dig_shape(mc_level_edit_world(level), &shape, layers, false, &pixels, changed));
    return pixels;
}

int64_t brush_apply(mc_level *level, marks *m, dab d, mc_rect *changed)
{
    if (d.role == ROLE_DIG)
        return dig(level, d, changed);
    mc_rect area = dab_bounds(d, mc_world_map_rect(mc_level_world(level)));
    if (area.w == 0 || area.h == 0)
        return 0;
    blot b = {NULL, {area.x, area.y}};
    need_ok(mc_mask_create(area.w, area.h, NULL, &b.mask));
    if (d.cells.w > 0)
        mc_mask_invert(b.mask);
    else
        mc_mask_fill_circle(b.mask, d.centre.x - area.x, d.centre.y - area.y, d.radius, NULL);
    int64_t pixels =
        role_is_mark(d.role) ? paint_mark(level, m, b, d.role) : paint_layers(level, m, b, d.role);
    mc_mask_destroy(b.mask);
    if (changed)
        *changed = area;
    return pixels;
}
