#include "verify/pits.h"

#include <stdio.h>

/* Returns the row of the floor. */
static int32_t dig(draft *d, int32_t x, int32_t width, int32_t depth)
{
    int32_t deepest = DRAFT_HEIGHT - DRAFT_GROUND - 2;
    depth = depth < deepest ? depth : deepest;
    draft_carve(d, (mc_rect){x, DRAFT_GROUND, width, depth});
    return DRAFT_GROUND + depth;
}

/* Some columns of the pit, from the row `y` down. */
static mc_rect part_of(draft *d, int32_t x, int32_t width, int32_t y, int32_t height)
{
    int32_t part = draft_pick(d, 2, width / 2);
    return (mc_rect){x + draft_pick(d, 0, width - part), y, part, height};
}

static mc_rect against_a_wall(draft *d, int32_t x, int32_t width, int32_t y, int32_t height)
{
    int32_t part = draft_pick(d, 1, 4);
    return (mc_rect){draft_one_in(d, 2) ? x : x + width - part, y, part, height};
}

/* A bridge that only a drop gets through, or a lid whose hole the actor may just fit. */
static void maybe_cover(draft *d, int32_t x, int32_t width)
{
    int32_t kind = draft_pick(d, 0, width > 12 ? 3 : 7);
    if (kind == 0) {
        draft_paint(d, MC_ONE_WAY, (mc_rect){x, DRAFT_GROUND, width, 1});
    } else if (kind == 1) {
        int32_t hole = d->actor.x + draft_pick(d, -1, 3);
        draft_paint(d, MC_SOLID, (mc_rect){x, DRAFT_GROUND, width - hole, 1});
    }
}

/* A tunnel that the actor may just fit, and a shaft at its end. */
static void add_burrow(draft *d, int32_t x, int32_t floor)
{
    int32_t height = d->actor.y + draft_pick(d, -1, 1);
    int32_t y = floor - draft_pick(d, 0, 2) - height;
    y = y > DRAFT_GROUND ? y : DRAFT_GROUND + 1;
    draft_carve(d, (mc_rect){x, y, 5, height});
    draft_carve(d, (mc_rect){x + 1, y, 4, height + draft_near(d, d->reach)});
}

void pit_plain(draft *d, int32_t x, int32_t width)
{
    int32_t kind = draft_pick(d, 0, 7), depth = draft_near(d, d->reach);
    if (kind <= 1) {
        int32_t floor = dig(d, x, width, depth + draft_near(d, d->reach));
        if (kind == 0)
            draft_paint(d, MC_SOLID, against_a_wall(d, x, width, floor - depth, 1));
        else
            draft_paint(d, MC_ONE_WAY, part_of(d, x, width, floor - depth, 1));
    } else if (kind == 2) {
        /* The only way out is a hazard at about the top of a jump. */
        int32_t floor = dig(d, x, width, d->reach + d->actor.y + 3);
        draft_paint(d, MC_HAZARD, against_a_wall(d, x, width, floor - depth - d->actor.y - 1, 1));
    } else if (kind == 3) {
        add_burrow(d, x + width, dig(d, x, width, d->reach));
    } else if (kind == 4) {
        /* A slot in the floor, which may go right through it. */
        int32_t floor = dig(d, x, width, depth), slot = d->actor.x + draft_pick(d, -1, 1);
        int32_t further = draft_one_in(d, 3) ? DRAFT_HEIGHT : draft_near(d, d->reach + 1);
        draft_carve(d, (mc_rect){x + draft_pick(d, 0, width - slot), floor, slot, further});
    } else {
        dig(d, x, width, depth);
    }
    maybe_cover(d, x, width);
}

void pit_with_slopes(draft *d, int32_t x, int32_t width)
{
    int32_t floor = dig(d, x, width, d->reach + draft_pick(d, 1, 9));
    for (int32_t side = draft_pick(d, 0, 1); side < 2; side++) {
        int32_t run = draft_pick(d, 3, width / 2 + 2);
        int32_t rise = draft_pick(d, run - 1, floor - DRAFT_GROUND);
        bool one_way = draft_one_in(d, 5);
        for (int32_t i = 0; i < run; i++) {
            int32_t height = rise * (run - i) / run;
            draft_paint(d, one_way ? MC_ONE_WAY : MC_SOLID,
                        (mc_rect){side ? x + width - 1 - i : x + i, floor - height, 1,
                                  one_way ? 2 : height});
        }
    }
}

/* A floor that is all spring is never stood on, so there the actor may bounce for ever. */
void pit_with_spring(draft *d, int32_t x, int32_t width)
{
    int32_t kind = draft_pick(d, 0, 4), depth = draft_near(d, d->spring);
    int32_t floor = dig(d, x, width, kind == 0 ? depth + draft_near(d, d->reach) : depth);
    bool whole = draft_one_in(d, 2);
    draft_paint(d, MC_SPRING,
                whole ? (mc_rect){x, floor, width, 1} : part_of(d, x, width, floor, 1));
    if (kind == 0)
        draft_paint(d, MC_ONE_WAY, against_a_wall(d, x, width, floor - depth, 1));
    if (kind == 1)
        add_burrow(d, x + width, floor - draft_pick(d, 2, 5));
    maybe_cover(d, x, width);
}

/* A lift whose top goes between two rows, starting at either, and perhaps into a wall. */
static void add_lift(draft *d, int32_t x, int32_t width, int32_t low, int32_t high)
{
    int32_t thickness = draft_pick(d, 1, 2);
    mc_rect rect = part_of(d, x, width, low, thickness);
    mc_point way = {0, high - low};
    if (way.y == 0 || draft_one_in(d, 3)) {
        int32_t beyond = draft_one_in(d, 3) ? 4 : 0;
        way.x = draft_pick(d, x - beyond, x + width - rect.w + beyond) - rect.x;
    }
    if (way.x == 0 && way.y == 0)
        way.x = 3;
    if (draft_one_in(d, 2)) {
        rect.x += way.x;
        rect.y += way.y;
        way = (mc_point){-way.x, -way.y};
    }
    draft_lift(d, rect, way);
}

/* A goal about as high as a jump from the row `y` can touch. */
static void maybe_add_high_goal(draft *d, int32_t x, int32_t width, int32_t y)
{
    int32_t row = y - d->jump - d->actor.y + draft_pick(d, -4, 1);
    if (row >= 0 && draft_one_in(d, 2))
        draft_goal(d, part_of(d, x, width, row, 1));
}

void pit_with_lift(draft *d, int32_t x, int32_t width)
{
    int32_t kind = draft_pick(d, 0, 3), high = DRAFT_GROUND + draft_near(d, d->jump + 1);
    if (kind == 0)
        high = DRAFT_GROUND - draft_pick(d, 0, 4);
    int32_t low = high + (kind == 1 ? 0 : draft_pick(d, 3, 9));
    int32_t below = kind == 2 ? draft_pick(d, -2, 3) : draft_near(d, d->jump + 1);
    dig(d, x, width, low + below - DRAFT_GROUND);
    add_lift(d, x, width, low, high);
    if (kind == 0)
        maybe_add_high_goal(d, x, width, high);
    maybe_cover(d, x, width);
}

/* Each lift comes to about a jump under the one before. */
void pit_with_lifts(draft *d, int32_t x, int32_t width)
{
    int32_t count = draft_pick(d, 2, 3), row = DRAFT_GROUND + draft_pick(d, -3, d->jump + 1);
    maybe_add_high_goal(d, x, width, row);
    for (int32_t i = 0; i < count; i++) {
        int32_t low = row + (draft_one_in(d, 3) ? 0 : draft_pick(d, 2, 5));
        add_lift(d, x, width, low, row);
        row = low + draft_near(d, count == 3 && i == 0 ? 2 : d->jump + 1);
    }
    dig(d, x, width, row - DRAFT_GROUND);
}

/* The pit is too deep to leave, but for a jump onto the ferry that crosses it. */
void pit_under_ferry(draft *d, int32_t x, int32_t width)
{
    int32_t row = DRAFT_GROUND + draft_pick(d, -1, 4), length = draft_pick(d, 4, 6);
    dig(d, x, width, row - DRAFT_GROUND + d->jump + draft_pick(d, -2, 3));
    int32_t way = width - length + draft_pick(d, -5, 3);
    draft_lift(d, (mc_rect){x, row, length, 1}, (mc_point){way > 2 ? way : 2, 0});
    maybe_add_high_goal(d, x, width, row);
}

/* A key on the ground before the pit, over it or in it; or now and then one that there is. */
static int32_t some_key(draft *d, int32_t x, int32_t width, int32_t floor)
{
    int32_t kind = draft_pick(d, 0, 5);
    if (kind == 0 && d->keys > 0)
        return draft_pick(d, 0, d->keys - 1);
    if (kind <= 1)
        return draft_key(d, (mc_rect){x - 2, 0, 1, DRAFT_GROUND}, NULL);
    if (kind == 2)
        return draft_key(d, (mc_rect){x - 3, DRAFT_GROUND - 2, 1, 2}, NULL);
    if (kind == 3) {
        int32_t row = DRAFT_GROUND - d->actor.y - draft_near(d, d->jump);
        return draft_key(d, (mc_rect){x - 2, row, 2, 1}, NULL);
    }
    return draft_key(d, against_a_wall(d, x, width, floor - 2, 2), NULL);
}

void pit_with_door(draft *d, int32_t x, int32_t width)
{
    int32_t kind = draft_pick(d, 0, 4), depth = draft_near(d, d->reach);
    int32_t floor = dig(d, x, width, kind == 1 || kind == 2 ? d->reach + 3 : depth);
    int32_t key = some_key(d, x, width, floor);
    int32_t other = draft_one_in(d, 4) ? some_key(d, x, width, floor) : key;
    mc_rect door = {x + width + 1, 0, 1, DRAFT_GROUND}; /* across the way on */
    if (kind == 0) {                                    /* a floor over the pit */
        door = (mc_rect){x, DRAFT_GROUND + draft_pick(d, 0, 2), width, 1};
    } else if (kind == 1) { /* the step that leads out */
        door = against_a_wall(d, x, width, floor - 4, 4);
    } else if (kind == 2) { /* a lid on the spring that leads out */
        draft_paint(d, MC_SPRING, (mc_rect){x, floor, d->actor.x + 1, 1});
        door = (mc_rect){x, floor - 1, d->actor.x + 1, 1};
    } else if (kind == 3) { /* before a burrow */
        add_burrow(d, x + width, floor);
        door = (mc_rect){x + width, DRAFT_GROUND, 1, floor - DRAFT_GROUND};
    }
    draft_door(d, door, key, other);
}

void pit_with_ladder(draft *d, int32_t x, int32_t width)
{
    int32_t top = DRAFT_GROUND + (draft_one_in(d, 2) ? 0 : draft_near(d, d->jump));
    int32_t length = draft_pick(d, 3, 7);
    int32_t below = draft_one_in(d, 3) ? 0 : d->jump + draft_pick(d, -1, d->actor.y + 1);
    dig(d, x, width, top + length + below - DRAFT_GROUND);
    draft_paint(d, MC_LADDER, part_of(d, x, width, top, length));
    maybe_cover(d, x, width);
}

void pit_with_water(draft *d, int32_t x, int32_t width)
{
    int32_t surface = DRAFT_GROUND + d->jump + draft_pick(d, -5, 1), depth = draft_pick(d, 3, 9);
    int32_t floor = dig(d, x, width, surface + depth - DRAFT_GROUND);
    bool whole = !draft_one_in(d, 3);
    draft_paint(d, MC_WATER,
                whole ? (mc_rect){x, surface, width, depth} : part_of(d, x, width, surface, depth));
    if (draft_one_in(d, 3))
        add_burrow(d, x + width, floor);
    maybe_cover(d, x, width);
}

void pit_with_ice(draft *d, int32_t x, int32_t width)
{
    pit_plain(d, x, width);
    int32_t top = DRAFT_GROUND + draft_pick(d, 0, 1);
    draft_paint(d, MC_ICE, (mc_rect){x - 4, top, width + 4, DRAFT_HEIGHT - top});
}

/* Belts into a wall, into a burrow, towards each other or apart. With sides that wrap, the belt is
 * the floor of a tunnel that goes right round. */
void pit_with_belts(draft *d, int32_t x, int32_t width)
{
    int32_t floor = dig(d, x, width, draft_near(d, d->reach));
    if (d->turned) {
        floor = dig(d, x, width, floor - DRAFT_GROUND + 1);
        draft_carve(d, (mc_rect){0, floor - d->actor.y, d->width, d->actor.y});
        draft_paint(d, MC_BELT_RIGHT, (mc_rect){0, floor, d->width, 1});
        return;
    }
    int32_t first = draft_one_in(d, 2) ? width / 2 : width;
    bool left = draft_one_in(d, 2);
    draft_paint(d, left ? MC_BELT_LEFT : MC_BELT_RIGHT, (mc_rect){x, floor, first, 1});
    draft_paint(d, left ? MC_BELT_RIGHT : MC_BELT_LEFT,
                (mc_rect){x + first, floor, width - first, 1});
    if (draft_one_in(d, 3))
        add_burrow(d, x + width, floor);
    else if (draft_one_in(d, 2)) /* a roof, from under which the actor has to walk */
        draft_paint(d, MC_SOLID,
                    (mc_rect){x, DRAFT_GROUND, width / 2, floor - DRAFT_GROUND - d->actor.y});
}

void pit_with_links(draft *d, int32_t x, int32_t width)
{
    int32_t kind = draft_pick(d, 0, 3), floor = dig(d, x, width, d->reach + draft_pick(d, 7, 12));
    mc_point start = {4, DRAFT_GROUND}, middle = {x + width / 2, DRAFT_GROUND};
    if (kind <= 1) {
        /* A fall that starts again, and perhaps a ledge to steer onto. */
        middle.y += draft_pick(d, -3, 3);
        draft_link(d, (mc_rect){x, floor - 2, width - (kind ? d->actor.x : 0), 2}, middle);
        if (draft_one_in(d, 2))
            draft_paint(d, MC_SOLID, against_a_wall(d, x, width, DRAFT_GROUND + d->jump, 1));
    } else if (kind == 2) {
        int32_t row = floor - d->actor.y - draft_near(d, d->reach) - 1;
        draft_link(d, against_a_wall(d, x, width, row, 1), start);
    } else {
        /* A sealed pit that only a link leads into. */
        draft_paint(d, MC_SOLID, (mc_rect){x, DRAFT_GROUND, width, 2});
        int32_t row = DRAFT_GROUND - d->actor.y - draft_near(d, d->reach + 1);
        draft_link(d, part_of(d, x, width, row, 1), (mc_point){middle.x, floor});
        if (draft_one_in(d, 2))
            draft_link(d, (mc_rect){x, floor - 3, 1, 3}, start);
    }
}

void pit_with_walls(draft *d, int32_t x, int32_t width)
{
    int32_t floor = dig(d, x, width, d->jump + draft_pick(d, 4, 18));
    if (draft_one_in(d, 3))
        add_burrow(d, x + width, floor - draft_pick(d, 0, 5));
    if (draft_one_in(d, 2))
        draft_paint(d, MC_SOLID, against_a_wall(d, x, width, DRAFT_GROUND, 2));
}

/* The way out is a long leap, from a step under the roof to a ledge under the hole. */
void pit_with_roof(draft *d, int32_t x, int32_t width)
{
    int32_t ledge = DRAFT_GROUND + draft_pick(d, d->actor.y + 2, d->jump);
    int32_t step = ledge + draft_pick(d, 2, d->jump);
    int32_t floor = dig(d, x, width, step + d->jump - 1 - DRAFT_GROUND);
    draft_paint(d, MC_SOLID, (mc_rect){x, DRAFT_GROUND, width - d->actor.x - 2, 1});
    draft_paint(d, MC_SOLID, (mc_rect){x + width - 1, ledge, 1, 1});
    draft_paint(d, MC_SOLID, (mc_rect){x, step, draft_pick(d, 1, 5), floor - step});
}

/* The item lies in the pit, or before it where it can or cannot be passed by. */
void pit_with_grant(draft *d, int32_t x, int32_t width)
{
    char grants[64];
    int32_t kind = draft_pick(d, 0, 5), reach = d->jump + d->actor.y;
    static const char *const moves[] = {"ledge_grab=yes", "air_jumps=1", "wall_jump_height=5",
                                        "dash_distance=5,dash_ways=8,dash_ticks=2"};
    if (kind < COUNT(moves)) {
        (void)snprintf(grants, sizeof grants, "%s", moves[kind]);
        d->buttons |= kind == 0 ? MC_UP | MC_DOWN : kind == 3 ? MC_UP | MC_DOWN | MC_DASH : 0;
    } else {
        /* A jump that is higher, or lower. */
        reach = d->jump + (kind == 4 ? 4 : -2);
        (void)snprintf(grants, sizeof grants, "jump_height=%d", reach);
    }
    int32_t floor = dig(d, x, width, draft_near(d, reach)), place = draft_pick(d, 0, 2);
    mc_rect inside = against_a_wall(d, x, width, floor - 2, 2);
    mc_rect before = {x - 2, place ? 0 : DRAFT_GROUND - 1, 1, place ? DRAFT_GROUND : 1};
    draft_key(d, place == 2 ? inside : before, grants);
}
