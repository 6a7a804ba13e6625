/* The calls of a game's inner loop, with every struct behind a pointer.
 *
 * They are for languages that are slow to pass or return a struct by value, such as LuaJIT. Each
 * does just what the call without `_ptr` does. The pointers that stand for values are never NULL.
 */
#ifndef MASKCAST_POINTERS_H
#define MASKCAST_POINTERS_H

#include <maskcast/play.h>

MC_BEGIN_DECLS

MC_API bool mc_mask_cast_ptr(const mc_mask *mask, const mc_point *from, const mc_point *to,
                             mc_hit *hit);
MC_API bool mc_mask_sweep_rect_ptr(const mc_mask *mask, const mc_rect *box, const mc_point *to,
                                   mc_hit *hit);
MC_API bool mc_mask_overlaps_rect_ptr(const mc_mask *mask, const mc_rect *rect);

MC_API bool mc_world_cast_ptr(const mc_world *world, const mc_point *from, const mc_point *to,
                              uint32_t categories, mc_world_hit *hit);
MC_API bool mc_world_overlaps_ptr(const mc_world *world, const mc_rect *box, uint32_t categories,
                                  mc_world_hit *hit);

MC_API uint32_t mc_actor_tick_ptr(mc_actor *actor, const mc_controller *controller,
                                  const mc_world *world, const mc_input *input, mc_events *events);
MC_API uint32_t mc_play_tick_ptr(mc_play *play, const mc_level *level, const mc_input *input,
                                 mc_events *events);

/** These write their result to the last argument. */
MC_API void mc_controller_box_ptr(const mc_controller *controller, int32_t x, int32_t y,
                                  mc_rect *box);
MC_API void mc_world_solid_rect_ptr(const mc_world *world, int32_t id, mc_rect *rect);

MC_END_DECLS

#endif
