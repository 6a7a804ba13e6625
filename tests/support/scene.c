#include "support/scene.h"

#include <string.h>

static mc_world *blank_world(int32_t width, int32_t height)
{
    mc_mask *mask;
    mc_world *world;
    assert_ok(mc_mask_create(width, height, NULL, &mask));
    assert_ok(mc_world_create(mask, NULL, &world));
    mc_mask_destroy(mask);
    return world;
}

void world_paint(mc_world *world, uint32_t category, mc_rect rect)
{
    if (!mc_world_layer(world, category)) {
        mc_mask *mask;
        assert_ok(
            mc_mask_create(mc_world_map_rect(world).w, mc_world_map_rect(world).h, NULL, &mask));
        assert_ok(mc_world_set_layer(world, category, mask));
        mc_mask_destroy(mask);
    }
    mc_mask_fill_rect(mc_world_edit_layer(world, category), rect, NULL);
    if (category & (MC_STEEL | MC_SPRING))
        mc_mask_fill_rect(mc_world_edit_layer(world, MC_SOLID), rect, NULL);
}

void world_paint_ramp(mc_world *world, uint32_t category, mc_point from, mc_point to,
                      int32_t thickness)
{
    int32_t run = to.x - from.x, high = from.y < to.y ? from.y : to.y;
    for (int32_t i = 0; i < run; i++) {
        /* Counted from the high end, so that a ramp and its mirror image are alike. */
        int32_t drop = from.y < to.y ? (to.y - from.y) * i : (from.y - to.y) * (run - 1 - i);
        world_paint(world, category, (mc_rect){from.x + i, high + drop / run, 1, thickness});
    }
}

mc_world *world_mirrored(const mc_world *world)
{
    mc_world *mirror;
    assert_ok(mc_world_copy(world, NULL, &mirror));
    for (uint32_t category = 1; category; category <<= 1)
        if (mc_world_layer(mirror, category))
            mc_mask_flip(mc_world_edit_layer(mirror, category), true, false);
    /* The belts change places. */
    for (uint32_t belt = MC_BELT_LEFT; belt <= MC_BELT_RIGHT; belt <<= 1) {
        assert_ok(mc_world_set_layer(mirror, belt,
                                     mc_world_layer(world, belt ^ (MC_BELT_LEFT | MC_BELT_RIGHT))));
        if (mc_world_layer(mirror, belt))
            mc_mask_flip(mc_world_edit_layer(mirror, belt), true, false);
    }
    return mirror;
}

scene scene_from_world(mc_world *world, const mc_tuning *tuning)
{
    scene s = {.world = world};
    mc_tuning_init(&s.tuning, sizeof s.tuning);
    mc_abilities_init(&s.abilities, sizeof s.abilities);
    if (tuning)
        s.tuning = *tuning;
    scene_retune(&s);
    return s;
}

scene scene_with_floor(int32_t width, int32_t height, int32_t floor)
{
    mc_world *world = blank_world(width, height);
    world_paint(world, MC_SOLID, (mc_rect){0, floor, width, height});
    return scene_from_world(world, NULL);
}

static void paint_tile(mc_world *world, char letter, mc_rect tile)
{
    static const char letters[] = "#XS=^~HWI<>";
    static const uint32_t categories[] = {MC_SOLID,  MC_STEEL,     MC_SPRING,    MC_ONE_WAY,
                                          MC_HAZARD, MC_SENSOR(0), MC_LADDER,    MC_WATER,
                                          MC_ICE,    MC_BELT_LEFT, MC_BELT_RIGHT};
    const char *known = strchr(letters, letter);
    if (known)
        world_paint(world, categories[known - letters], tile);
    if (strchr("I<>", letter))
        world_paint(world, MC_SOLID, tile);
    for (int32_t i = 0; (letter == '/' || letter == '\\') && i < tile.w; i++) {
        int32_t drop = letter == '/' ? tile.w - 1 - i : i;
        world_paint(world, MC_SOLID, (mc_rect){tile.x + i, tile.y + drop, 1, tile.h - drop});
    }
}

scene scene_from_rows(int32_t size, const char *const *rows)
{
    int32_t width = (int32_t)strlen(rows[0]), height = 0;
    while (rows[height])
        assert_int_equal(strlen(rows[height++]), width);
    scene s = scene_from_world(blank_world(width * size, height * size), NULL);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            paint_tile(s.world, rows[y][x], (mc_rect){x * size, y * size, size, size});
            if (rows[y][x] == '@')
                s.actor = (mc_actor){.x = x * size + size / 2, .y = (y + 1) * size};
        }
    }
    s.abilities.ladders = mc_world_layer(s.world, MC_LADDER) != NULL;
    s.abilities.swimming = mc_world_layer(s.world, MC_WATER) != NULL;
    s.abilities.ice = mc_world_layer(s.world, MC_ICE) != NULL;
    s.abilities.belts =
        mc_world_layer(s.world, MC_BELT_LEFT) || mc_world_layer(s.world, MC_BELT_RIGHT);
    assert_ok(mc_world_add_ladder_tops(s.world));
    if (size == 1) {
        s.tuning.width = s.tuning.height = s.tuning.step_height = 1;
        assert_ok(mc_world_set_edges(s.world, MC_EDGE_WALL, MC_EDGE_WALL, MC_EDGE_KILL));
    }
    scene_retune(&s);
    return s;
}

void scene_destroy(scene *s)
{
    mc_controller_destroy(s->controller);
    mc_world_destroy(s->world);
}

void scene_retune(scene *s)
{
    mc_controller_destroy(s->controller);
    assert_ok(mc_controller_create_with(&s->tuning, &s->abilities, NULL, &s->controller, NULL));
    scene_place(s, s->actor.x, s->actor.y);
}

void scene_place(scene *s, int32_t x, int32_t y)
{
    mc_actor_place(&s->actor, s->controller, s->world, x, y);
}

void scene_lower(scene *s, int32_t x, int32_t y)
{
    mc_rect box = mc_controller_box(s->controller, x, y);
    assert_int_equal(mc_world_move(s->world, &box, 0, MC_MAX_SIDE, MC_SOLID | MC_ONE_WAY, NULL),
                     MC_SIDE_BOTTOM);
    scene_place(s, x, box.y + box.h);
}

mc_rect scene_box(const scene *s)
{
    return mc_controller_box(s->controller, s->actor.x, s->actor.y);
}

uint32_t hold(scene *s, uint32_t buttons, int32_t ticks)
{
    uint32_t flags = 0;
    for (int32_t i = 0; i < ticks; i++)
        flags |= mc_actor_tick(&s->actor, s->controller, s->world, (mc_input){.buttons = buttons},
                               &s->events);
    return flags;
}

int32_t hold_until(scene *s, uint32_t buttons, uint32_t events, int32_t limit)
{
    for (int32_t ticks = 1; ticks <= limit; ticks++)
        if (hold(s, buttons, 1) & events)
            return ticks;
    fail_msg("no event of %#x in %d ticks; the actor is at %d,%d", events, limit, s->actor.x,
             s->actor.y);
    return limit;
}

int32_t highest_rise(scene *s, uint32_t buttons, int32_t ticks)
{
    int32_t start = s->actor.y, top = start;
    for (int32_t i = 0; i < ticks; i++) {
        hold(s, buttons, 1);
        top = s->actor.y < top ? s->actor.y : top;
    }
    return start - top;
}

uint32_t hold_with_lift(scene *s, uint32_t buttons, int32_t ticks, int32_t lift, mc_point motion)
{
    uint32_t flags = 0;
    for (int32_t i = 0; i < ticks; i++) {
        mc_world_begin_tick(s->world);
        assert_ok(mc_world_move_solid(s->world, lift, motion.x, motion.y));
        flags |= hold(s, buttons, 1);
    }
    mc_world_begin_tick(s->world);
    return flags;
}

/* Initialisers run in no set order, so each random number has a statement of its own. */
static mc_rect random_rect(uint64_t *seed, mc_rect bounds, int32_t widest, int32_t tallest)
{
    mc_rect rect;
    rect.x = random_between(seed, -8, bounds.w);
    rect.y = random_between(seed, -8, bounds.h);
    rect.w = random_between(seed, 1, widest);
    rect.h = random_between(seed, 1, tallest);
    return rect;
}

static void add_hills(uint64_t *seed, mc_world *world)
{
    mc_rect bounds = mc_world_map_rect(world);
    for (mc_point at = {0, bounds.h * 3 / 4}, next; at.x < bounds.w; at = next) {
        next.x = at.x + random_between(seed, 2, 50);
        next.y = at.y + random_between(seed, 0, 1) * (bounds.h * 3 / 4 - at.y) / 2;
        next.y += random_between(seed, -24, 24);
        world_paint_ramp(world, MC_SOLID, at, next, bounds.h);
    }
}

static void add_feature(uint64_t *seed, mc_world *world, uint32_t category)
{
    mc_rect bounds = mc_world_map_rect(world), rect = random_rect(seed, bounds, 60, 30);
    world_paint(world, category, (mc_rect){rect.x, rect.y, 1, 1});
    mc_mask *layer = mc_world_edit_layer(world, category);
    int32_t kind = random_between(seed, 0, category == MC_SOLID ? 6 : 3);
    int32_t thickness = random_between(seed, 1, 5);
    if (kind == 0)
        world_paint(world, category, (mc_rect){rect.x, rect.y, rect.w, thickness});
    else if (kind == 1)
        world_paint(world, category, (mc_rect){rect.x, rect.y, 1, rect.h});
    else if (kind == 2)
        world_paint_ramp(world, category, (mc_point){rect.x, rect.y},
                         (mc_point){rect.x + rect.w, rect.y + 2 * rect.h - 30}, thickness);
    else if (kind == 4)
        world_paint(world, category, rect);
    else if (kind == 5)
        mc_mask_fill_circle(layer, rect.x, rect.y, rect.h * 2 / 3, NULL);
    else if (kind == 6)
        mc_mask_carve_circle(layer, rect.x, rect.y, rect.h, NULL, NULL);
}

mc_world *random_world(uint64_t *seed, int32_t width, int32_t height, uint32_t categories)
{
    mc_world *world = blank_world(width, height);
    add_hills(seed, world);
    int32_t count = width * height / 3000;
    for (int32_t i = random_between(seed, count / 3, count); i > 0; i--)
        add_feature(seed, world, MC_SOLID);
    for (uint32_t category = MC_SOLID << 1; category; category <<= 1)
        for (int32_t i = category == MC_ONE_WAY ? count / 2 : count / 12;
             categories & category && i >= 0; i--)
            add_feature(seed, world, category);
    return world;
}

mc_tuning random_tuning(uint64_t *seed, int32_t style, bool wild)
{
    mc_tuning tuning;
    mc_tuning_init(&tuning, sizeof tuning);
    tuning.style = style;
    tuning.width = random_between(seed, 1, wild ? 40 : 16);
    tuning.height = random_between(seed, 1, wild ? 70 : 28);
    int32_t pace = wild ? random_between(seed, 1, 50) : 1;
    tuning.run_speed = random_between(seed, MC_ONE / 4, 4 * MC_ONE) * pace;
    tuning.acceleration = random_between(seed, MC_ONE / 8, 2 * MC_ONE) * pace;
    tuning.friction = random_between(seed, MC_ONE / 8, 2 * MC_ONE) * pace;
    tuning.gravity = random_between(seed, MC_ONE / 5, MC_ONE) * pace;
    tuning.max_fall = random_between(seed, 3 * MC_ONE, 12 * MC_ONE) * (pace + 2) / 3;
    tuning.jump_height = random_between(seed, wild ? 0 : 16, wild ? 200 : 80);
    tuning.spring_height = random_between(seed, 20, 140);
    tuning.step_height = random_between(seed, wild ? 0 : 1, wild ? 40 : 6);
    tuning.max_slope = random_between(seed, wild ? 1 : 35, wild ? 89 : 70);
    tuning.coyote_ticks = random_between(seed, 0, 8);
    tuning.jump_buffer_ticks = random_between(seed, 0, 8);
    tuning.corner_nudge = random_between(seed, 0, wild ? 20 : 5);
    tuning.air_jumps = random_between(seed, 0, 2) == 0 ? random_between(seed, 1, 2) : 0;
    tuning.ledge_grab = random_between(seed, 0, 2) == 0;
    return tuning;
}

mc_input random_input(uint64_t *seed, mc_input last)
{
    static const uint32_t across[] = {0, MC_LEFT, MC_RIGHT, MC_LEFT, MC_RIGHT};
    static const uint32_t along[] = {0, 0, 0, MC_UP, MC_DOWN};
    int32_t roll = random_between(seed, 0, 99);
    if (roll < 5) {
        last = (mc_input){.buttons = last.buttons & MC_JUMP};
        last.buttons |= across[random_between(seed, 0, 4)];
        last.buttons |= along[random_between(seed, 0, 4)];
    } else if (roll < 6) {
        last.buttons &= MC_JUMP;
        last.stick_x = random_between(seed, -MC_ONE, MC_ONE);
        last.stick_y = random_between(seed, -MC_ONE, MC_ONE);
    } else if (roll < (last.buttons & MC_JUMP ? 14 : 9)) {
        last.buttons ^= MC_JUMP;
    }
    return last;
}

bool random_place(uint64_t *seed, const mc_controller *controller, const mc_world *world,
                  mc_point *place)
{
    for (int32_t tries = 0; tries < 2000; tries++) {
        mc_rect spot = random_rect(seed, mc_world_map_rect(world), 1, 1);
        mc_rect box = mc_controller_box(controller, spot.x, spot.y);
        int32_t style = mc_controller_tuning(controller)->style;
        if (style == MC_STYLE_CLASSIC)
            box = (mc_rect){spot.x, box.y, 1, box.h};
        if (style != MC_STYLE_TOPDOWN)
            mc_world_move(world, &box, 0, MC_MAX_SIDE, MC_SOLID | MC_ONE_WAY, NULL);
        *place = (mc_point){spot.x, box.y + box.h};
        if (mc_controller_can_stand(controller, world, place->x, place->y))
            return true;
    }
    return false;
}

void strew_ability_layers(uint64_t *seed, mc_world *world)
{
    static const uint32_t coatings[] = {MC_ICE, MC_BELT_LEFT, MC_BELT_RIGHT};
    mc_rect bounds = mc_world_map_rect(world);
    for (int32_t i = 0; i < bounds.w * bounds.h / 15000 + 1; i++) {
        world_paint(world, MC_LADDER, random_rect(seed, bounds, 24, 160));
        world_paint(world, MC_WATER, random_rect(seed, bounds, 80, 80));
        world_paint(world, coatings[i % 3], random_rect(seed, bounds, 80, 160));
    }
    assert_ok(mc_world_add_ladder_tops(world));
}

mc_abilities every_ability(uint64_t *seed, bool wild)
{
    mc_abilities more;
    mc_abilities_init(&more, sizeof more);
    int32_t pace = wild ? random_between(seed, 1, 16) : 1;
    more.ladders = more.swimming = more.ice = more.belts = 1;
    more.fall_gravity = random_between(seed, MC_ONE / 8, MC_ONE) * pace;
    more.air_acceleration = random_between(seed, MC_ONE / 16, MC_ONE) * pace;
    more.air_friction = random_between(seed, MC_ONE / 16, MC_ONE) * pace;
    more.impulse_drag = random_between(seed, MC_ONE / 50, MC_ONE / 2);
    more.climb_speed = random_between(seed, MC_ONE / 4, 4 * MC_ONE) * pace;
    more.swim_speed = random_between(seed, MC_ONE / 4, 4 * MC_ONE) * pace;
    more.sink_speed = random_between(seed, MC_ONE / 4, 4 * MC_ONE) * pace;
    more.water_gravity = random_between(seed, MC_ONE / 20, MC_ONE / 2) * pace;
    more.stroke_height = random_between(seed, 1, 40) * pace;
    more.ice_grip = random_between(seed, MC_ONE / 50, MC_ONE);
    more.belt_speed = random_between(seed, MC_ONE / 4, 4 * MC_ONE) * pace;
    more.wall_slide_speed = random_between(seed, MC_ONE / 4, 3 * MC_ONE) * pace;
    more.wall_jump_height = random_between(seed, 1, 60) * pace;
    more.wall_jump_lock_ticks = random_between(seed, 0, 12);
    more.wall_jump_same_side = random_between(seed, 0, 1);
    more.dash_distance = random_between(seed, 1, 64) * pace;
    more.dash_ticks = random_between(seed, 1, 12);
    more.dash_ways = random_between(seed, 0, 2) ? 8 : 2;
    more.dashes = random_between(seed, 1, 2);
    return more;
}

mc_input random_dashing_input(uint64_t *seed, mc_input last)
{
    last = random_input(seed, last);
    if (random_between(seed, 0, last.buttons & MC_DASH ? 3 : 50) == 0)
        last.buttons ^= MC_DASH;
    return last;
}
