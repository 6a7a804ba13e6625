#include "verify/proof.h"

#include <stdio.h>
#include <string.h>

#include "verify/verifier.h"

__attribute__((format(printf, 2, 0))) static void assign_all(mc_settings *settings,
                                                             const char *format, va_list arguments)
{
    char text[2048];
    assert_in_range(vsnprintf(text, sizeof text, format, arguments), 0, sizeof text - 1);
    for (char *next = strtok(text, ";"); next; next = strtok(NULL, ";")) {
        mc_error error;
        if (mc_settings_assign(settings, next, &error) != MC_OK)
            fail_msg("%s", error.message);
    }
}

void settings_assign(mc_settings *settings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    assign_all(settings, format, arguments);
    va_end(arguments);
}

static mc_level *level_of_world(mc_world *world, mc_settings *settings)
{
    mc_level *level;
    mc_error error;
    if (mc_level_from_world(world, settings, NULL, &level, &error) != MC_OK)
        fail_msg("%s", error.message);
    mc_settings_destroy(settings);
    return level;
}

static mc_settings *settings_with(const mc_tuning *tuning)
{
    mc_settings *settings;
    assert_ok(mc_settings_create(NULL, &settings));
    assert_ok(mc_settings_set_tuning(settings, tuning, NULL));
    return settings;
}

mc_level *level_from_scene(scene *s, const char *format, ...)
{
    mc_settings *settings = settings_with(&s->tuning);
    va_list arguments;
    va_start(arguments, format);
    assign_all(settings, format, arguments);
    va_end(arguments);
    mc_level *level = level_of_world(s->world, settings);
    scene_destroy(s);
    return level;
}

scene course(bool pit, int32_t size, int32_t width)
{
    scene s = scene_with_floor(width, COURSE_FLOOR + 40, COURSE_FLOOR);
    if (pit)
        mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID),
                           (mc_rect){COURSE_OBSTACLE, 0, size, 999}, NULL, NULL);
    else
        world_paint(s.world, MC_SOLID, (mc_rect){COURSE_OBSTACLE, COURSE_FLOOR - size, 30, size});
    return s;
}

mc_level *level_of_course(scene *s, const char *settings)
{
    return level_from_scene(s, "level.spawn=20,%d;goal g.rect=%d,%d,10,10;%s", COURSE_FLOOR,
                            mc_world_map_rect(s->world).w - 10, COURSE_FLOOR - 10, settings);
}

/* One draw to a statement, as the order of arguments is the compiler's choice. */
static mc_rect rect_near(uint64_t *seed, mc_point at, int32_t spread, int32_t widest,
                         int32_t tallest)
{
    mc_rect rect;
    rect.x = at.x + random_between(seed, -spread, spread);
    rect.y = at.y + random_between(seed, -spread, spread / 3);
    rect.w = random_between(seed, 1, widest);
    rect.h = random_between(seed, 1, tallest);
    return rect;
}

static void add_object(mc_settings *settings, const char *kind, int32_t number, mc_rect rect)
{
    settings_assign(settings, "%s o%d.rect=%d,%d,%d,%d", kind, number, rect.x, rect.y, rect.w,
                    rect.h);
}

static void add_random_objects(uint64_t *seed, mc_settings *settings, mc_point spawn)
{
    for (int32_t i = random_between(seed, 0, 2); i > 0; i--)
        add_object(settings, "goal", i, rect_near(seed, spawn, 60 * i, 16, 16));
    int32_t items = random_between(seed, 0, 4);
    for (int32_t i = items; i > 0; i--)
        add_object(settings, "item", 10 + i, rect_near(seed, spawn, 80, 8, 8));
    for (int32_t i = items ? random_between(seed, 0, 3) : 0; i > 0; i--) {
        add_object(settings, "door", 20 + i,
                   rect_near(seed, spawn, 90, i % 2 ? 8 : 90, i % 2 ? 140 : 8));
        int32_t first = random_between(seed, 1, items), second = random_between(seed, 1, items);
        settings_assign(settings, "door o%d.opens_on=o%d,o%d", 20 + i, 10 + first, 10 + second);
    }
    for (int32_t i = random_between(seed, -2, 2); i > 0; i--) {
        mc_rect rect = rect_near(seed, spawn, 90, 50, 12),
                to = rect_near(seed, (mc_point){rect.x, rect.y}, 70, 1, 1);
        int32_t quarters = random_between(seed, 1, 24), one_way = random_between(seed, 0, 1);
        add_object(settings, "platform", 30 + i, rect);
        settings_assign(settings,
                        "platform o%d.to=%d,%d;platform o%d.speed=%d.%02d;platform o%d.one_way=%s",
                        30 + i, to.x, to.y, 30 + i, quarters / 4, quarters % 4 * 25, 30 + i,
                        one_way ? "yes" : "no");
    }
}

typedef struct random_key {
    const char *name;
    int32_t low, high, parts; /* the value is a number of `parts` of one */
} random_key;

/* Each row is a move: its first key turns it on, or is the whole of it. An item can grant the first
 * few. */
#define GRANTED_MOVES 5
static const random_key move_keys[][4] = {
    {{"wall_jump_height", 8, 60, 1},
     {"wall_jump_lock_ticks", 0, 12, 1},
     {"wall_jump_same_side", 0, 1, 0}},
    {{"wall_slide_speed", 1, 12, 4}},
    {{"dash_distance", 5, 70, 1}, {"dash_ticks", 3, 14, 1}, {"dash_ways", 2, 8, 0}},
    {{"jump_height", 10, 70, 1}},
    {{"air_jumps", 0, 1, 1}},
    {{"ladders", 1, 1, 0}, {"climb_speed", 1, 14, 4}},
    {{"swimming", 1, 1, 0},
     {"swim_speed", 1, 16, 4},
     {"sink_speed", 2, 12, 4},
     {"stroke_height", 4, 30, 1}},
    {{"ice", 1, 1, 0}, {"ice_grip", 1, 4, 8}},
    {{"belts", 1, 1, 0}, {"belt_speed", 1, 20, 4}},
    {{"fall_gravity", 2, 10, 8}},
    {{"air_acceleration", 1, 32, 8}, {"air_friction", 1, 32, 8}},
};

/* With no parts, it is a choice between the two ends. */
static void write_random_key(uint64_t *seed, const random_key *key, char text[64])
{
    int32_t value = random_between(seed, key->parts ? key->low : 0, key->parts ? key->high : 1);
    int32_t choice = value ? key->high : key->low;
    if (key->parts)
        (void)snprintf(text, 64, "%s=%g", key->name, (double)value / key->parts);
    else if (key->high == 1)
        (void)snprintf(text, 64, "%s=%s", key->name, choice ? "yes" : "no");
    else
        (void)snprintf(text, 64, "%s=%d", key->name, choice);
}

static void add_random_moves(uint64_t *seed, mc_settings *settings, mc_point spawn)
{
    char text[64];
    int32_t grants = 0;
    settings_assign(settings, "actor.rules=2");
    for (int32_t move = 0; move < COUNT(move_keys); move++) {
        int32_t roll = random_between(seed, 0, 11);
        for (int32_t i = 0; roll < 5 && i < 4 && move_keys[move][i].name; i++) {
            write_random_key(seed, &move_keys[move][i], text);
            if (roll > 1 || i > 0 || move >= GRANTED_MOVES || grants == 2) {
                settings_assign(settings, "actor.%s", text);
                continue;
            }
            add_object(settings, "item", 50 + ++grants, rect_near(seed, spawn, 50, 20, 20));
            settings_assign(settings, "item o%d.grants=%s", 50 + grants, text);
        }
    }
}

static void add_random_parts(uint64_t *seed, mc_settings *settings, const scene *s, mc_point spawn)
{
    static const char *const takes[] = {"touch", "up", "down"};
    mc_point to;
    for (int32_t i = random_between(seed, -2, 3);
         i > 0 && random_place(seed, s->controller, s->world, &to); i--) {
        add_object(settings, "link", 40 + i, rect_near(seed, spawn, 90, 24, 30));
        mc_rect box = mc_controller_box(s->controller, to.x, to.y);
        mc_world_move(s->world, &box, 0, -random_between(seed, 0, 1) * 30, MC_SOLID, NULL);
        settings_assign(settings, "link o%d.to=%d,%d;link o%d.on=%s", 40 + i, to.x, box.y + box.h,
                        40 + i, takes[random_between(seed, 0, 2)]);
    }
    if (random_between(seed, 0, 5) > 0)
        return;
    mc_rect rect = rect_near(seed, spawn, 90, 50, 12);
    mc_rect a = rect_near(seed, (mc_point){rect.x, rect.y}, 50, 1, 1);
    mc_rect b = rect_near(seed, (mc_point){rect.x, rect.y}, 50, 1, 1);
    add_object(settings, "platform", 60, rect);
    settings_assign(settings, "platform o60.to=%d,%d,%d,%d;platform o60.loop=%s", a.x, a.y, b.x,
                    b.y, random_between(seed, 0, 1) ? "yes" : "no");
}

static void paint_random_surfaces(uint64_t *seed, mc_world *world)
{
    static const struct {
        uint32_t category;
        int32_t widest, tallest;
    } kinds[] = {{MC_LADDER, 14, 130},
                 {MC_WATER, 110, 70},
                 {MC_ICE, 90, 90},
                 {MC_BELT_LEFT, 70, 90},
                 {MC_BELT_RIGHT, 70, 90}};
    for (int32_t kind = 0; kind < COUNT(kinds); kind++)
        for (int32_t i = random_between(seed, 0, 4); i > 0; i--)
            world_paint(world, kinds[kind].category,
                        rect_near(seed, (mc_point){110, 120}, 120, kinds[kind].widest,
                                  kinds[kind].tallest));
}

mc_level *random_level(uint64_t *seed, const mc_tuning *tuning, bool moves, int32_t width,
                       int32_t height)
{
    uint32_t layers = (uint32_t)random_next(seed) & (MC_ONE_WAY | MC_HAZARD | MC_SPRING | MC_STEEL);
    scene s = scene_from_world(random_world(seed, width, height, layers), tuning);
    int32_t sides = random_between(seed, 0, 7) == 0 ? MC_EDGE_OPEN : MC_EDGE_WALL;
    if (moves) {
        paint_random_surfaces(seed, s.world);
        sides = random_between(seed, 0, 3) == 0 ? MC_EDGE_WRAP : sides;
    }
    int32_t top = random_between(seed, MC_EDGE_WALL, MC_EDGE_OPEN);
    assert_ok(mc_world_set_edges(s.world, sides, top,
                                 random_between(seed, 0, 1) ? MC_EDGE_KILL : MC_EDGE_WALL));
    if (random_between(seed, 0, 1)) {
        /* A shaft, which is often a trap. */
        mc_rect shaft = {random_between(seed, 0, width - 40), height / 2, 40, height / 2};
        world_paint(s.world, MC_SOLID, shaft);
        mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID),
                           (mc_rect){shaft.x + 4, 0, 32, height - 2}, NULL, NULL);
    }
    mc_level *level = NULL;
    mc_point spawn;
    if (random_place(seed, s.controller, s.world, &spawn)) {
        mc_settings *settings = settings_with(tuning);
        settings_assign(settings, "level.spawn=%d,%d", spawn.x, spawn.y);
        add_random_objects(seed, settings, spawn);
        if (moves) {
            add_random_moves(seed, settings, spawn);
            add_random_parts(seed, settings, &s, spawn);
        }
        level = level_of_world(s.world, settings);
    }
    scene_destroy(&s);
    return level;
}

mc_world *dense_world(uint64_t seed, int32_t width, int32_t height)
{
    scene s = scene_with_floor(width, height, height - 16);
    mc_mask *terrain = mc_world_edit_layer(s.world, MC_SOLID);
    for (int32_t y = 60; y < height - 40; y += 72) {
        for (int32_t x = 0; x < width; x += 136) {
            mc_rect at = rect_near(&seed, (mc_point){x + 40, y}, 36, 70, 24);
            int32_t kind = random_between(&seed, 0, 5), tilt = random_between(&seed, -30, 30);
            if (kind <= 1)
                mc_mask_fill_rect(terrain, (mc_rect){at.x, at.y, at.w + 8, at.h}, NULL);
            else if (kind == 2)
                mc_mask_fill_circle(terrain, at.x, at.y, at.h + 6, NULL);
            else if (kind <= 4)
                mc_mask_fill_capsule(terrain, (mc_point){at.x, at.y},
                                     (mc_point){at.x + at.w + 10, at.y + tilt}, at.h / 3 + 2, NULL);
        }
    }
    mc_world *world = s.world;
    s.world = NULL;
    scene_destroy(&s);
    return world;
}

void play_through(const mc_replay *replay, mc_level *level, mc_play *play)
{
    mc_replay_cursor cursor = {0};
    while (mc_replay_advance(replay, &cursor, play, level, NULL)) {
    }
}

static void check_replay(const mc_replay *replay, mc_level *level)
{
    mc_play play;
    mc_error error;
    mc_play_start(&play, level);
    play_through(replay, level, &play);
    assert_non_null(mc_replay_expectation_at(replay, 0));
    if (!mc_replay_check(replay, &play, level, &error))
        fail_msg("%s", error.message);
}

static void check_answers(const mc_report *report, mc_level *level)
{
    for (int32_t i = 0; i < mc_report_note_count(report); i++)
        if (mc_report_note_replay(report, i))
            check_replay(mc_report_note_replay(report, i), level);
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_ITEM; kind++)
        for (int32_t i = 0; mc_report_object(report, kind, i); i++)
            if (mc_report_break(report, kind, i))
                check_replay(mc_report_break(report, kind, i)->replay, level);
    if (mc_report_all_items(report) && mc_report_all_items(report)->replay)
        check_replay(mc_report_all_items(report)->replay, level);
}

mc_verifier *proved_within(mc_level *level, int64_t budget)
{
    return measured_within(level, budget, 0);
}

mc_verifier *measured_within(mc_level *level, int64_t budget, uint32_t measure)
{
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.skip = MC_SKIP_LINT;
    options.budget = budget;
    options.measure = measure;
    mc_verifier *verifier;
    assert_ok(mc_verifier_create(level, &options, NULL, &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    const mc_report *report = mc_verifier_report(verifier);
    const mc_result *result;
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_ITEM; kind++) {
        for (int32_t i = 0; (result = mc_report_object(report, kind, i)); i++) {
            assert_int_equal(result->replay != NULL, result->verdict == MC_VERDICT_REACHABLE);
            if (result->replay)
                check_replay(result->replay, level);
        }
    }
    for (int32_t i = 0; i < mc_report_finding_count(report); i++)
        if (mc_report_finding_replay(report, i))
            check_replay(mc_report_finding_replay(report, i), level);
    check_answers(report, level);
    return verifier;
}

int32_t finding_index(const mc_report *report, const char *code)
{
    for (int32_t i = 0; i < mc_report_finding_count(report); i++)
        if (strcmp(mc_report_finding(report, i)->code, code) == 0)
            return i;
    return -1;
}

int32_t note_index(const mc_report *report, const char *code)
{
    for (int32_t i = 0; i < mc_report_note_count(report); i++)
        if (strcmp(mc_report_note(report, i)->code, code) == 0)
            return i;
    return -1;
}

bool proved_free_without_looking(const mc_level *level, int64_t budget)
{
    mc_verifier *verifier;
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    mc__task *task = &verifier->task;
    task->budget.pause_at = budget;
    mc__bound_begin(&verifier->bound, task, &task->start, (mc__care){0}, NULL);
    while (!mc__budget_is_overdue(&task->budget) && mc__bound_advance(&verifier->bound)) {
    }
    bool complete = !verifier->bound.broken && verifier->bound.current < 0;
    mc__freedom *freedom = verifier->freedom =
        complete ? mc__freedom_create(&verifier->bound) : NULL;
    while (freedom && !mc__budget_is_overdue(&task->budget) && mc__freedom_advance(freedom)) {
    }
    bool proof = freedom && freedom->stage == MC_FREEDOM_PROVED;
    mc_verifier_destroy(verifier);
    return proof;
}
