/* The pointer forms of the hot calls. They are in this layer because it sees all that they call. */
#include <maskcast/pointers.h>

bool mc_mask_cast_ptr(const mc_mask *mask, const mc_point *from, const mc_point *to, mc_hit *hit)
{
    return mc_mask_cast(mask, *from, *to, hit);
}

bool mc_mask_sweep_rect_ptr(const mc_mask *mask, const mc_rect *box, const mc_point *to,
                            mc_hit *hit)
{
    return mc_mask_sweep_rect(mask, *box, *to, hit);
}

bool mc_mask_overlaps_rect_ptr(const mc_mask *mask, const mc_rect *rect)
{
    return mc_mask_overlaps_rect(mask, *rect);
}

bool mc_world_cast_ptr(const mc_world *world, const mc_point *from, const mc_point *to,
                       uint32_t categories, mc_world_hit *hit)
{
    return mc_world_cast(world, *from, *to, categories, hit);
}

bool mc_world_overlaps_ptr(const mc_world *world, const mc_rect *box, uint32_t categories,
                           mc_world_hit *hit)
{
    return mc_world_overlaps(world, *box, categories, hit);
}

uint32_t mc_actor_tick_ptr(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                           const mc_input *input, mc_events *events)
{
    return mc_actor_tick(actor, controller, world, *input, events);
}

uint32_t mc_play_tick_ptr(mc_play *play, const mc_level *level, const mc_input *input,
                          mc_events *events)
{
    return mc_play_tick(play, level, *input, events);
}

void mc_controller_box_ptr(const mc_controller *controller, int32_t x, int32_t y, mc_rect *box)
{
    *box = mc_controller_box(controller, x, y);
}

void mc_world_solid_rect_ptr(const mc_world *world, int32_t id, mc_rect *rect)
{
    *rect = mc_world_solid_rect(world, id);
}
