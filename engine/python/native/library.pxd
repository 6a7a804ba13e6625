# What the binding uses of the C interface. The headers say what each call does.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t

cdef extern from "files.h" nogil:
    # base.h
    ctypedef int32_t mc_status
    ctypedef int32_t mc_fixed
    ctypedef struct mc_allocator
    ctypedef struct mc_point:
        int32_t x, y
    ctypedef struct mc_rect:
        int32_t x, y, w, h
    ctypedef struct mc_error:
        char message[1024]
    enum:
        MC_OK, MC_ONE, MC_ERROR_LIMIT, MC_ERROR_MEMORY, MC_MAX_SIDE, MC_MAX_PIXELS
    const char *mc_version()
    const char *mc_status_text(mc_status)

    # mask.h
    ctypedef struct mc_mask
    mc_status mc_mask_create(int32_t, int32_t, mc_allocator *, mc_mask **)
    mc_status mc_mask_copy(const mc_mask *, mc_allocator *, mc_mask **)
    void mc_mask_destroy(mc_mask *)
    int32_t mc_mask_width(const mc_mask *)
    int32_t mc_mask_height(const mc_mask *)
    bint mc_mask_get(const mc_mask *, int32_t, int32_t)
    void mc_mask_set(mc_mask *, int32_t, int32_t, bint)
    bint mc_mask_equals(const mc_mask *, const mc_mask *)
    void mc_mask_write_bytes(mc_mask *, mc_rect, const uint8_t *, ptrdiff_t)
    void mc_mask_write_rgba(mc_mask *, mc_rect, const uint8_t *, ptrdiff_t, uint8_t)
    void mc_mask_read_bytes(const mc_mask *, mc_rect, uint8_t *, ptrdiff_t, uint8_t, uint8_t)
    mc_status mc_mask_encode(const mc_mask *, void *, size_t, size_t *)
    mc_status mc_mask_decode(const void *, size_t, mc_allocator *, mc_mask **)

    # edit.h
    int64_t mc_mask_fill_rect(mc_mask *, mc_rect, mc_rect *)
    int64_t mc_mask_carve_rect(mc_mask *, mc_rect, const mc_mask *, mc_rect *)
    int64_t mc_mask_fill_circle(mc_mask *, int32_t, int32_t, int32_t, mc_rect *)
    int64_t mc_mask_carve_circle(mc_mask *, int32_t, int32_t, int32_t, const mc_mask *, mc_rect *)
    int64_t mc_mask_fill_capsule(mc_mask *, mc_point, mc_point, int32_t, mc_rect *)
    int64_t mc_mask_carve_capsule(mc_mask *, mc_point, mc_point, int32_t, const mc_mask *,
                                  mc_rect *)
    int64_t mc_mask_fill_polygon(mc_mask *, const mc_point *, int32_t, mc_rect *)
    int64_t mc_mask_carve_polygon(mc_mask *, const mc_point *, int32_t, const mc_mask *, mc_rect *)
    int64_t mc_mask_draw(mc_mask *, const mc_mask *, int32_t, int32_t, mc_rect *)
    int64_t mc_mask_erase(mc_mask *, const mc_mask *, int32_t, int32_t, const mc_mask *, mc_rect *)
    int64_t mc_mask_xor(mc_mask *, const mc_mask *, int32_t, int32_t, mc_rect *)
    int64_t mc_mask_intersect(mc_mask *, const mc_mask *, int32_t, int32_t, mc_rect *)
    void mc_mask_draw_uncounted(mc_mask *, const mc_mask *, int32_t, int32_t)
    void mc_mask_erase_uncounted(mc_mask *, const mc_mask *, int32_t, int32_t, const mc_mask *)
    void mc_mask_fill_rect_uncounted(mc_mask *, mc_rect)
    mc_status mc_mask_flood_fill(mc_mask *, int32_t, int32_t, bint, int32_t, int64_t *, mc_rect *)
    void mc_mask_clear(mc_mask *)
    void mc_mask_invert(mc_mask *)
    void mc_mask_flip(mc_mask *, bint, bint)
    void mc_mask_dilate(mc_mask *, int32_t, int32_t, int32_t, int32_t)
    void mc_mask_erode(mc_mask *, int32_t, int32_t, int32_t, int32_t)
    mc_status mc_mask_crop(const mc_mask *, mc_rect, mc_allocator *, mc_mask **)
    mc_status mc_mask_scale(const mc_mask *, int32_t, int32_t, mc_allocator *, mc_mask **)
    mc_status mc_mask_rotate(const mc_mask *, mc_fixed, mc_allocator *, mc_mask **)
    mc_status mc_mask_convolve(const mc_mask *, const mc_mask *, mc_allocator *, mc_mask **)

    # query.h
    ctypedef struct mc_hit:
        mc_point pixel, last_free, normal
        int32_t distance
        bint hit
    ctypedef struct mc_surface:
        mc_fixed normal_x, normal_y, angle
    bint mc_mask_cast(const mc_mask *, mc_point, mc_point, mc_hit *)
    bint mc_mask_line_of_sight(const mc_mask *, mc_point, mc_point)
    bint mc_mask_sweep_rect(const mc_mask *, mc_rect, mc_point, mc_hit *)
    bint mc_mask_sweep(const mc_mask *, const mc_mask *, mc_point, mc_point, mc_hit *)
    bint mc_mask_overlaps_rect(const mc_mask *, mc_rect)
    bint mc_mask_overlaps_circle(const mc_mask *, int32_t, int32_t, int32_t)
    bint mc_mask_overlaps(const mc_mask *, const mc_mask *, int32_t, int32_t)
    int64_t mc_mask_overlap_area(const mc_mask *, const mc_mask *, int32_t, int32_t)
    bint mc_mask_overlap_point(const mc_mask *, const mc_mask *, int32_t, int32_t, mc_point *)
    bint mc_mask_surface(const mc_mask *, int32_t, int32_t, int32_t, mc_surface *)
    bint mc_mask_nearest_fit(const mc_mask *, mc_rect, int32_t, mc_point *)
    int64_t mc_mask_count(const mc_mask *)
    int64_t mc_mask_count_rect(const mc_mask *, mc_rect)
    mc_rect mc_mask_bounds(const mc_mask *)
    bint mc_mask_centroid(const mc_mask *, mc_point *)

    # regions.h and outline.h
    ctypedef struct mc_regions
    ctypedef struct mc_outlines
    mc_status mc_regions_find(const mc_mask *, bint, int32_t, mc_allocator *, mc_regions **)
    void mc_regions_destroy(mc_regions *)
    int32_t mc_regions_count(const mc_regions *)
    int64_t mc_regions_area(const mc_regions *, int32_t)
    mc_rect mc_regions_bounds(const mc_regions *, int32_t)
    int32_t mc_regions_at(const mc_regions *, int32_t, int32_t)
    mc_status mc_regions_crop(const mc_regions *, int32_t, mc_allocator *, mc_mask **)
    mc_status mc_outlines_trace(const mc_mask *, int32_t, mc_fixed, mc_allocator *, mc_outlines **)
    void mc_outlines_destroy(mc_outlines *)
    int32_t mc_outlines_count(const mc_outlines *)
    const mc_point *mc_outlines_points(const mc_outlines *, int32_t, int32_t *)
    bint mc_outlines_is_hole(const mc_outlines *, int32_t)

    # world.h
    ctypedef struct mc_world
    ctypedef struct mc_shape:
        int32_t kind, radius, count
        mc_point at, to
        mc_rect rect
        const mc_mask *mask
        const mc_point *points
    ctypedef struct mc_world_hit:
        int32_t id, distance
        uint32_t categories
        mc_point pixel, last_free, normal
    enum:
        MC_SHAPE_RECT, MC_SHAPE_CIRCLE, MC_SHAPE_CAPSULE, MC_SHAPE_POLYGON, MC_SHAPE_MASK
        MC_SOLID, MC_ONE_WAY, MC_DIGGABLE
    mc_status mc_world_create(const mc_mask *, mc_allocator *, mc_world **)
    mc_status mc_world_copy(const mc_world *, mc_allocator *, mc_world **)
    void mc_world_destroy(mc_world *)
    mc_status mc_world_set_edges(mc_world *, int32_t, int32_t, int32_t)
    mc_rect mc_world_map_rect(const mc_world *)
    mc_status mc_world_set_layer(mc_world *, uint32_t, const mc_mask *)
    const mc_mask *mc_world_layer(const mc_world *, uint32_t)
    mc_mask *mc_world_edit_layer(mc_world *, uint32_t)
    mc_status mc_world_add_ladder_tops(mc_world *)
    mc_status mc_world_dig_shape(mc_world *, const mc_shape *, uint32_t, bint, int64_t *, mc_rect *)
    mc_status mc_world_build_shape(mc_world *, const mc_shape *, uint32_t, int64_t *, mc_rect *)
    mc_status mc_world_add_rect(mc_world *, mc_rect, uint32_t, int32_t *)
    mc_status mc_world_add_mask(mc_world *, const mc_mask *, int32_t, int32_t, uint32_t, int32_t *)
    mc_status mc_world_remove_solid(mc_world *, int32_t)
    mc_status mc_world_enable_solid(mc_world *, int32_t, bint)
    mc_rect mc_world_solid_rect(const mc_world *, int32_t)
    mc_point mc_world_solid_motion(const mc_world *, int32_t)
    void mc_world_begin_tick(mc_world *)
    mc_status mc_world_move_solid(mc_world *, int32_t, int32_t, int32_t)
    mc_status mc_world_place_solid(mc_world *, int32_t, int32_t, int32_t)
    bint mc_world_overlaps_ignoring(const mc_world *, mc_rect, uint32_t, int32_t, mc_world_hit *)
    bint mc_world_cast_ignoring(const mc_world *, mc_point, mc_point, uint32_t, int32_t,
                                mc_world_hit *)

    # move.h
    ctypedef struct mc_move:
        mc_rect box
        uint32_t sides, touched, buried
        int32_t id_x, id_y
    ctypedef struct mc_events:
        uint32_t touched
    ctypedef struct mc_body_options:
        int32_t response
        uint32_t blocking
        mc_fixed gravity, max_speed, bounce, friction, rest_speed, wind, drag
    ctypedef struct mc_body:
        mc_rect box
        mc_fixed speed_x, speed_y
        uint32_t resting
    uint32_t mc_world_move_ignoring(const mc_world *, mc_rect *, int32_t, int32_t, uint32_t,
                                    int32_t, mc_move *)
    void mc_body_options_init(mc_body_options *, size_t)
    uint32_t mc_body_tick(mc_body *, const mc_body_options *, const mc_world *, mc_events *)

    # actor.h
    ctypedef struct mc_controller
    ctypedef struct mc_tuning:
        int32_t rules, width, height
    ctypedef struct mc_abilities:
        pass
    ctypedef struct mc_input:
        uint32_t buttons, reserved
        mc_fixed stick_x, stick_y
    ctypedef struct mc_actor:
        int32_t x, y, ground
        mc_fixed speed_x, speed_y
        uint8_t mode
        int8_t facing
    void mc_tuning_init(mc_tuning *, size_t)
    void mc_abilities_init(mc_abilities *, size_t)
    mc_status mc_controller_create_with(const mc_tuning *, const mc_abilities *, mc_allocator *,
                                        mc_controller **, mc_error *)
    void mc_controller_destroy(mc_controller *)
    const mc_tuning *mc_controller_tuning(const mc_controller *)
    void mc_controller_abilities(const mc_controller *, mc_abilities *)
    mc_rect mc_controller_box(const mc_controller *, int32_t, int32_t)
    bint mc_controller_can_stand(const mc_controller *, const mc_world *, int32_t, int32_t)
    const char *mc_mode_name(int32_t)
    void mc_actor_place(mc_actor *, const mc_controller *, const mc_world *, int32_t, int32_t)
    uint32_t mc_actor_tick(mc_actor *, const mc_controller *, const mc_world *, mc_input,
                           mc_events *)
    void mc_actor_impulse(mc_actor *, const mc_controller *, mc_fixed, mc_fixed)
    void mc_actor_set_speed(mc_actor *, const mc_controller *, mc_fixed, mc_fixed)
    bint mc_actor_change_controller(mc_actor *, const mc_controller *, const mc_controller *,
                                    const mc_world *)

    # settings.h
    ctypedef struct mc_settings
    ctypedef struct mc_setting:
        const char *section
        const char *key
        const char *value
    enum:
        MC_MAX_VALUE
    mc_status mc_settings_create(mc_allocator *, mc_settings **)
    mc_status mc_settings_merge(mc_settings *, const mc_settings *, const char *, mc_error *)
    void mc_settings_destroy(mc_settings *)
    mc_status mc_settings_assign(mc_settings *, const char *, mc_error *)
    mc_status mc_settings_get(const mc_settings *, const char *, const char *, char *, size_t)
    const mc_setting *mc_settings_at(const mc_settings *, int32_t)
    void mc_settings_tuning(const mc_settings *, mc_tuning *)
    void mc_settings_abilities(const mc_settings *, mc_abilities *)

    # level.h
    ctypedef struct mc_level
    ctypedef struct mc_pixels:
        const uint8_t *bytes
        ptrdiff_t stride
        int32_t width, height, channels
    ctypedef struct mc_object:
        const char *name
        mc_rect rect
    ctypedef struct mc_finding:
        const char *code
        const char *message
        int32_t severity, count, place_count
        mc_rect rect
        const mc_rect *places
    enum:
        MC_OBJECT_GOAL, MC_OBJECT_ITEM, MC_OBJECT_DOOR, MC_OBJECT_PLATFORM, MC_OBJECT_PATROL
        MC_OBJECT_LINK
    mc_status mc_level_create(const mc_pixels *, const mc_settings *, mc_allocator *, mc_level **,
                              mc_error *)
    mc_status mc_level_from_world(const mc_world *, const mc_settings *, mc_allocator *,
                                  mc_level **, mc_error *)
    mc_status mc_level_copy(const mc_level *, mc_allocator *, mc_level **)
    void mc_level_destroy(mc_level *)
    const mc_world *mc_level_world(const mc_level *)
    mc_world *mc_level_edit_world(mc_level *)
    const mc_controller *mc_level_controller(const mc_level *)
    const mc_settings *mc_level_settings(const mc_level *)
    bint mc_level_spawn(const mc_level *, mc_point *)
    const char *mc_level_sensor_name(const mc_level *, int32_t)
    int32_t mc_level_object_count(const mc_level *, int32_t)
    const mc_object *mc_level_object(const mc_level *, int32_t, int32_t)
    int32_t mc_level_find_object(const mc_level *, int32_t, const char *)
    int32_t mc_level_finding_count(const mc_level *)
    const mc_finding *mc_level_finding(const mc_level *, int32_t)

    # play.h and snapshot.h
    ctypedef struct mc_play:
        mc_actor actor
        uint32_t tick
        int32_t goal
    void mc_play_start(mc_play *, const mc_level *)
    void mc_play_place(mc_play *, const mc_level *, int32_t, int32_t)
    uint32_t mc_play_tick(mc_play *, const mc_level *, mc_input, mc_events *)
    bint mc_play_over(const mc_play *)
    bint mc_play_has_item(const mc_play *, int32_t)
    const mc_controller *mc_play_controller(const mc_play *, const mc_level *)
    bint mc_play_object_rect(const mc_play *, const mc_level *, int32_t, int32_t, mc_rect *)
    uint64_t mc_play_hash(const mc_play *, const mc_level *)
    mc_status mc_snapshot_encode(const mc_play *, const mc_level *, void *, size_t, size_t *)
    mc_status mc_snapshot_decode(mc_play *, mc_level *, const void *, size_t, mc_error *)

    # replay.h
    ctypedef struct mc_replay
    ctypedef struct mc_replay_step:
        int32_t kind, ticks, x, y, radius
        mc_input input
    ctypedef struct mc_expectation:
        const char *name
        int32_t kind
        mc_point at
        uint32_t win
    ctypedef struct mc_replay_cursor:
        int32_t step, tick
    enum:
        MC_STEP_INPUT, MC_STEP_CARVE, MC_STEP_IMPULSE, MC_STEP_SPEED
    mc_status mc_replay_create(mc_allocator *, mc_replay **)
    void mc_replay_destroy(mc_replay *)
    int32_t mc_replay_rules(const mc_replay *)
    mc_status mc_replay_set_rules(mc_replay *, int32_t)
    bint mc_replay_follows_level(const mc_replay *)
    void mc_replay_follow_level(mc_replay *)
    bint mc_replay_is_for_game(const mc_replay *)
    void mc_replay_set_for_game(mc_replay *, bint)
    mc_status mc_replay_add_input(mc_replay *, mc_input, int32_t)
    mc_status mc_replay_add_carve(mc_replay *, int32_t, int32_t, int32_t)
    mc_status mc_replay_add_impulse(mc_replay *, mc_fixed, mc_fixed)
    mc_status mc_replay_add_speed(mc_replay *, mc_fixed, mc_fixed)
    mc_status mc_replay_add_setting(mc_replay *, const char *)
    mc_status mc_replay_expect_object(mc_replay *, int32_t, const char *)
    mc_status mc_replay_expect_at(mc_replay *, int32_t, int32_t)
    mc_status mc_replay_expect_win(mc_replay *)
    const mc_replay_step *mc_replay_step_at(const mc_replay *, int32_t)
    const char *mc_replay_setting_at(const mc_replay *, int32_t)
    const mc_expectation *mc_replay_expectation_at(const mc_replay *, int32_t)
    mc_status mc_replay_apply_settings(const mc_replay *, mc_settings *, mc_error *)
    bint mc_replay_advance_once(const mc_replay *, mc_replay_cursor *, mc_play *, mc_level *)
    bint mc_replay_check(const mc_replay *, const mc_play *, const mc_level *, mc_error *)

    # verify.h
    ctypedef struct mc_verifier
    ctypedef struct mc_report
    ctypedef struct mc_verify_options:
        uint32_t skip, measure
        int64_t budget
        uint64_t seed
    ctypedef struct mc_result:
        const mc_replay *replay
        int32_t verdict, gap
        mc_point nearest
    enum:
        MC_SKIP_LINT, MC_SKIP_FLOOR, MC_SKIP_ADVICE, MC_MEASURE_TIMING
    void mc_verify_options_init(mc_verify_options *, size_t)
    mc_status mc_verifier_create(const mc_level *, const mc_verify_options *, mc_allocator *,
                                 mc_verifier **)
    mc_status mc_verifier_create_route(const mc_level *, const mc_play *, mc_rect,
                                       const mc_verify_options *, mc_allocator *, mc_verifier **)
    void mc_verifier_destroy(mc_verifier *)
    mc_status mc_verifier_offer(mc_verifier *, const mc_replay *)
    mc_status mc_verifier_step(mc_verifier *, int64_t)
    void mc_verifier_stop(mc_verifier *)
    int64_t mc_verifier_states(const mc_verifier *)
    const mc_report *mc_verifier_report(const mc_verifier *)
    const char *mc_verdict_name(int32_t)
    const char *mc_traps_name(int32_t)
    int32_t mc_report_outcome(const mc_report *, bint)
    const mc_result *mc_report_object(const mc_report *, int32_t, int32_t)
    const mc_result *mc_report_route(const mc_report *)
    int32_t mc_report_finding_count(const mc_report *)
    const mc_finding *mc_report_finding(const mc_report *, int32_t)
    const mc_replay *mc_report_finding_replay(const mc_report *, int32_t)
    int32_t mc_report_traps(const mc_report *)
    bint mc_report_doubtful_place(const mc_report *, mc_point *)
    const mc_mask *mc_report_floor(const mc_report *, int32_t)
    const mc_mask *mc_report_trapped_floor(const mc_report *)
    bint mc_report_out_of_budget(const mc_report *)

    # answers.h
    ctypedef struct mc_break:
        const mc_replay *replay
        int32_t first_tick, shortfall, further
        mc_point start "from"
        mc_point to
    ctypedef struct mc_leg:
        int32_t first_tick, ticks, window, miss
        mc_point at
    ctypedef struct mc_timing:
        const mc_leg *tightest
        int32_t leg_count
    const char *mc_miss_name(int32_t)
    const mc_break *mc_report_break(const mc_report *, int32_t, int32_t)
    const mc_timing *mc_report_timing(const mc_report *, int32_t)
    const mc_leg *mc_report_leg(const mc_report *, int32_t, int32_t)
    int32_t mc_report_then_goal(const mc_report *, int32_t)
    const mc_result *mc_report_all_items(const mc_report *)
    const mc_result *mc_report_without_needs(const mc_report *, int32_t)
    int32_t mc_report_note_count(const mc_report *)
    const mc_finding *mc_report_note(const mc_report *, int32_t)
    const mc_replay *mc_report_note_replay(const mc_report *, int32_t)

    # game.h
    ctypedef struct mc_game:
        uint32_t buttons
        size_t state_size
        void *context
        void (*save)(void *, void *) noexcept
        void (*load)(void *, const void *) noexcept
        int32_t (*step)(void *, uint32_t) noexcept
        mc_rect (*where)(void *) noexcept
        uint64_t (*resources)(void *) noexcept
    ctypedef struct mc_moment:
        uint32_t tick
        uint32_t items[32]
    ctypedef union mc_world_room:
        pass
    enum:
        MC_GAME_GOING, MC_GAME_WON, MC_GAME_LOST, MC_MAX_GAME_STATE
    void mc_game_init(mc_game *, size_t)
    mc_status mc_verifier_create_game(const mc_game *, const mc_level *, const mc_verify_options *,
                                      mc_allocator *, mc_verifier **)
    mc_status mc_verifier_create_patrols(const mc_level *, const mc_verify_options *,
                                         mc_allocator *, mc_verifier **)
    const mc_point *mc_report_places(const mc_report *, int32_t *)
    const mc_world *mc_level_world_at(const mc_level *, const mc_moment *, mc_world_room *)
    int32_t mc_moment_collect(mc_moment *, const mc_level *, mc_rect)

    # io.h and import.h
    mc_status mc_mask_load(const char *, const mc_settings *, mc_allocator *, mc_mask **,
                           mc_error *)
    mc_status mc_mask_save(const mc_mask *, const char *, mc_error *)
    mc_status mc_settings_load_for_map(mc_settings *, const char *, const char *, mc_error *)
    mc_status mc_level_load(const char *, const mc_settings *, mc_allocator *, mc_level **,
                            mc_error *)
    mc_status mc_level_import(const char *, const mc_settings *, const void *, mc_allocator *,
                              mc_level **, mc_error *)
    mc_status mc_replay_load(const char *, mc_allocator *, mc_replay **, mc_error *)
    mc_status mc_replay_save(const mc_replay *, const void *, int32_t, const char *, mc_error *)
