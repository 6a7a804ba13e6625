/* The layout of the public structs, which programs and language bindings have compiled in. A new
 * field takes its room from `reserved`, or in an option struct goes at the end. */
#pragma GCC diagnostic error "-Wpadded"
#include <maskcast/maskcast.h>

#define POINTERS(count) ((count) * sizeof(void *))
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), "the size of " #type)
#define AT(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #type "." #field)

SIZE(mc_point, 8);
SIZE(mc_rect, 16);
SIZE(mc_ray, 16);
SIZE(mc_input, 16); /* GCC builds 12 bytes on the stack, and each tick then waits for the last. */
SIZE(mc_replay_cursor, 8);
SIZE(mc_error, 1024);
SIZE(mc_allocator, POINTERS(3));

/* Records, each with its last field of version 1.0. */
#define RECORD(type, size, field, offset)                                                          \
    SIZE(type, size);                                                                              \
    AT(type, field, offset)

RECORD(mc_hit, 48, hit, 28);
RECORD(mc_surface, 32, angle, 8);
RECORD(mc_world_hit, 40, distance, 16);
RECORD(mc_move, 64, buried, 32);
RECORD(mc_events, 64, ground_categories, 24);
RECORD(mc_body, 64, resting, 36);
RECORD(mc_actor, 64, push_y, 40);
RECORD(mc_actor_ray, 32, id, 12);
RECORD(mc_patrol, 24, facing, 16);
RECORD(mc_play, 1792, patrols, 256);
RECORD(mc_replay_step, 48, radius, 32);
RECORD(mc_pixels, POINTERS(3) + 32, channels, POINTERS(3) + 8);
RECORD(mc_object, POINTERS(2) + 64, solid, POINTERS(2) + 28);
RECORD(mc_finding, POINTERS(3) + 56, place_count, POINTERS(3) + 24);
RECORD(mc_setting, POINTERS(3) + 24, file, POINTERS(3));
RECORD(mc_setting_info, POINTERS(6) + 32, named, POINTERS(6) + 12);
RECORD(mc_expectation, POINTERS(1) + 32, at, POINTERS(1) + 4);
RECORD(mc_result, POINTERS(1) + 40, nearest, POINTERS(1) + 8);

/* Later records. */
RECORD(mc_shape, POINTERS(2) + 64, count, POINTERS(2) + 40);
AT(mc_actor, last_gravity, 52);
AT(mc_object, button, POINTERS(2) + 40);
SIZE(mc_moment, 4 + MC_MAX_ITEMS / 8);
SIZE(mc_world_room, 1024);

/* Option structs may grow. */
#define OPTIONS(type, field, offset)                                                               \
    AT(type, size, 0);                                                                             \
    AT(type, field, offset)

OPTIONS(mc_tuning, ledge_grab, 72);
SIZE(mc_tuning, 76); /* Not this one: programs copy what mc_controller_tuning gives. */
OPTIONS(mc_abilities, dashes, 92);
OPTIONS(mc_body_options, rest_speed, 28);
OPTIONS(mc_verify_options, budget, 8);
OPTIONS(mc_game, destroy, 8 + POINTERS(7));
