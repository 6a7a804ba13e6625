/* Most levels are a row of pits between the spawn and the goal:
 *
 *      @                       G
 *     ####    ######====########
 *     ####    ######    ########
 *     ##############  ==########
 */
#include "verify/small_levels.h"

#include <string.h>

#include "verify/pits.h"

#define MOST_PITS 6
#define LANDING 8 /* the ground before the first pit, and after each */

typedef struct family {
    const char *name;
    void (*prepare)(draft *d); /* may be NULL */
    pit_maker *pit;
    int32_t fewest, most, narrowest, widest; /* of its pits */
} family;

/* A small actor that starts and stops at once, and has few vertical phases. */
static void tune(draft *d)
{
    static const char *const runs[] = {"1", "1", "1", "1", "2", "1.5"};
    d->actor.x = draft_pick(d, 2, 4);
    d->actor.y = draft_pick(d, 3, 5);
    d->reach = d->jump = draft_pick(d, 6, 9);
    d->spring = d->jump + draft_pick(d, 3, 7);
    d->beat = 2 * draft_pick(d, 3, 5);
    d->buttons = MC_JUMP;
    mc_settings *s = d->settings;
    settings_assign(s, "actor.width=%d;actor.height=%d;actor.jump_height=%d;actor.spring_height=%d",
                    d->actor.x, d->actor.y, d->jump, d->spring);
    settings_assign(s, "actor.acceleration=4;actor.friction=4;level.top=wall");
    settings_assign(s, "actor.run_speed=%s", runs[draft_pick(d, 0, COUNT(runs) - 1)]);
    settings_assign(s, "actor.gravity=%s", draft_one_in(d, 3) ? "0.5" : "1");
    settings_assign(s, "actor.max_fall=%d", draft_pick(d, 2, 4));
    settings_assign(s, "actor.step_height=%d", draft_pick(d, 1, 2));
    settings_assign(s, "actor.coyote_ticks=%d", draft_pick(d, 0, 2));
    settings_assign(s, "actor.jump_buffer_ticks=%d", draft_one_in(d, 5));
    settings_assign(s, "actor.corner_nudge=%d", draft_pick(d, 0, 1));
    settings_assign(s, "actor.rules=%d", draft_pick(d, 1, 2));
}

/* For families whose own features multiply the states. */
static void keep_states_few(draft *d)
{
    settings_assign(d->settings, "actor.run_speed=1;actor.gravity=1;actor.jump_buffer_ticks=0");
}

static void prepare_lifts(draft *d)
{
    keep_states_few(d);
    if (draft_one_in(d, 5))
        settings_assign(d->settings, "actor.run_speed=2");
    /* Low roofs over the spawn and the goal save the jumps there. */
    draft_paint(d, MC_SOLID, (mc_rect){0, 0, 4, DRAFT_GROUND - d->actor.y});
    draft_paint(d, MC_SOLID, (mc_rect){d->width - 4, 0, 4, DRAFT_GROUND - d->actor.y});
    if (draft_one_in(d, 6)) {
        settings_assign(d->settings, "actor.ledge_grab=yes");
        d->buttons |= MC_UP | MC_DOWN;
    }
}

static void prepare_ledges(draft *d)
{
    settings_assign(d->settings, "actor.ledge_grab=yes");
    d->buttons |= MC_UP | MC_DOWN;
    d->reach += d->actor.y - 2;
}

static void prepare_air_jumps(draft *d)
{
    settings_assign(d->settings, "actor.air_jumps=1;actor.gravity=1");
    d->reach += d->jump;
}

static void prepare_water(draft *d)
{
    settings_assign(d->settings, "actor.water_gravity=0.5;actor.sink_speed=1");
    settings_assign(d->settings, "actor.swim_speed=%s", draft_one_in(d, 3) ? "0.5" : "1");
    settings_assign(d->settings, "actor.stroke_height=%d", draft_pick(d, 2, 4));
}

static void prepare_ice(draft *d)
{
    settings_assign(d->settings, "actor.run_speed=1;actor.acceleration=1;actor.friction=1");
    settings_assign(d->settings, "actor.ice_grip=%s", draft_one_in(d, 2) ? "0.5" : "0.25");
}

/* The sides wrap at any column, and a wall keeps the spawn from the goal behind it. */
static void prepare_wrap(draft *d)
{
    settings_assign(d->settings, "level.sides=wrap");
    d->turned = draft_pick(d, 1, d->width - 1);
    draft_paint(d, MC_SOLID, (mc_rect){0, 0, 1, DRAFT_GROUND});
}

static void prepare_belts(draft *d)
{
    static const char *const speeds[] = {"0.5", "1", "2"};
    settings_assign(d->settings, "actor.belt_speed=%s", speeds[draft_pick(d, 0, 2)]);
    if (draft_one_in(d, 3))
        prepare_wrap(d);
}

static void prepare_walls(draft *d)
{
    mc_settings *s = d->settings;
    int32_t kind = draft_pick(d, 0, 5);
    if (kind <= 2)
        settings_assign(s, "actor.wall_slide_speed=1");
    if (kind == 0)
        return;
    settings_assign(s, "actor.wall_jump_height=%d", draft_pick(d, 4, 7));
    settings_assign(s, "actor.wall_jump_lock_ticks=%d", draft_pick(d, 0, 3));
    settings_assign(s, "actor.wall_jump_same_side=%s", draft_one_in(d, 4) ? "yes" : "no");
}

static void prepare_dash(draft *d)
{
    int32_t distance = draft_pick(d, 4, 7);
    keep_states_few(d);
    settings_assign(d->settings, "actor.dash_distance=%d;actor.dash_ticks=%d", distance,
                    draft_pick(d, 2, 3));
    d->buttons |= MC_DASH;
    if (draft_one_in(d, 3)) {
        settings_assign(d->settings, "actor.dash_ways=8");
        d->buttons |= MC_UP | MC_DOWN;
        d->reach += distance;
    }
}

/* Top speed is 2 to 4 steps away. */
static void prepare_inertia(draft *d)
{
    static const struct {
        const char *run, *acceleration, *friction;
    } grips[] = {{"1", "0.5", "0.5"},   {"1", "0.25", "0.25"}, {"1", "0.25", "0.5"},
                 {"1.5", "0.5", "0.5"}, {"2", "0.5", "0.5"},   {"2", "1", "0.5"}};
    int32_t i = draft_pick(d, 0, COUNT(grips) - 1);
    settings_assign(d->settings, "actor.run_speed=%s;actor.acceleration=%s;actor.friction=%s",
                    grips[i].run, grips[i].acceleration, grips[i].friction);
    settings_assign(d->settings, "actor.gravity=1;actor.jump_buffer_ticks=0");
}

static void prepare_classic(draft *d)
{
    settings_assign(d->settings, "actor.style=classic;level.bottom=wall");
    d->reach += d->actor.y;
}

static void prepare_topdown(draft *d)
{
    settings_assign(d->settings, "actor.style=topdown;actor.run_speed=1");
    d->buttons = MC_UP | MC_DOWN;
    draft_paint(d, MC_SOLID, (mc_rect){0, 0, d->width, DRAFT_GROUND - 8});
}

static void prepare_mixture(draft *d)
{
    static void (*const moves[])(draft *) = {prepare_ledges, prepare_air_jumps, prepare_walls,
                                             prepare_belts};
    prepare_water(d);
    moves[draft_pick(d, 0, COUNT(moves) - 1)](d);
    keep_states_few(d);
    d->beat = 6;
}

static void pit_with_leap_or_plain(draft *d, int32_t x, int32_t width)
{
    (draft_one_in(d, 2) ? pit_with_roof : pit_plain)(d, x, width);
}

/* Most are shallow, or one of so many would nearly always be a trap. */
static void pit_among_many(draft *d, int32_t x, int32_t width)
{
    /* A low roof over the ground after it saves the jumps there. */
    draft_paint(d, MC_SOLID, (mc_rect){x + width + 2, 0, 3, DRAFT_GROUND - d->actor.y});
    d->reach = d->jump - (draft_one_in(d, 4) ? 0 : 4);
    pit_with_door(d, x, width);
}

/* A classic actor climbs any wall from inside, so its pit has none. */
static void pit_in_thin_ground(draft *d, int32_t x, int32_t width)
{
    int32_t depth = draft_near(d, d->reach + 1);
    draft_carve(d, (mc_rect){0, DRAFT_GROUND + 1, d->width, depth - 1});
    draft_carve(d, (mc_rect){x, DRAFT_GROUND, width, 1});
}

static void pit_of_any_kind(draft *d, int32_t x, int32_t width)
{
    static pit_maker *const makers[] = {pit_plain,       pit_with_spring, pit_with_door,
                                        pit_with_ladder, pit_with_water,  pit_with_links,
                                        pit_with_belts,  pit_with_lift};
    makers[draft_pick(d, 0, COUNT(makers) - 1)](d, x, width);
}

static void pit_across_the_sides(draft *d, int32_t x, int32_t width)
{
    static pit_maker *const makers[] = {pit_plain, pit_plain, pit_with_roof, pit_with_spring,
                                        pit_with_door};
    makers[draft_pick(d, 0, COUNT(makers) - 1)](d, x, width);
}

/* A room that a link leads into. Its way out, if any, is a narrow gap, a door or another link. */
static void room_from_above(draft *d, int32_t x, int32_t width)
{
    int32_t kind = draft_pick(d, 0, 3), top = DRAFT_GROUND + 2, bottom = top + 9;
    draft_carve(d, (mc_rect){x, top, width, bottom - top});
    draft_link(d, (mc_rect){x, DRAFT_GROUND - 8, 2, 1}, (mc_point){x + width / 2, bottom - 2});
    mc_rect gap = {x + 1, DRAFT_GROUND, d->actor.x + draft_pick(d, -1, 1), 2};
    if (kind == 0)
        draft_link(d, (mc_rect){x, bottom - 1, 1, 1}, (mc_point){4, DRAFT_GROUND});
    else
        draft_carve(d, gap);
    if (kind == 1) {
        int32_t row = draft_one_in(d, 2) ? bottom - 1 : DRAFT_GROUND - 1;
        int32_t key = draft_key(d, (mc_rect){x + width - 1, row, 1, 1}, NULL);
        draft_door(d, (mc_rect){gap.x, gap.y, d->actor.x + 1, 2}, key, key);
    }
}

static const family families[] = {
    {"plain", NULL, pit_plain, 1, 3, 7, 13},
    {"slopes", NULL, pit_with_slopes, 1, 1, 9, 16},
    {"springs", NULL, pit_with_spring, 1, 2, 6, 12},
    {"lift", prepare_lifts, pit_with_lift, 1, 1, 8, 12},
    {"lifts", prepare_lifts, pit_with_lifts, 1, 1, 8, 13},
    {"ferry", prepare_lifts, pit_under_ferry, 1, 1, 14, 22},
    {"keys", NULL, pit_with_door, 1, 2, 7, 11},
    {"doors", keep_states_few, pit_among_many, 4, 6, 5, 6},
    {"ledges", prepare_ledges, pit_plain, 1, 2, 7, 13},
    {"air-jumps", prepare_air_jumps, pit_plain, 1, 2, 7, 16},
    {"ladders", NULL, pit_with_ladder, 1, 2, 7, 13},
    {"water", prepare_water, pit_with_water, 1, 2, 7, 12},
    {"ice", prepare_ice, pit_with_ice, 1, 2, 7, 11},
    {"belts", prepare_belts, pit_with_belts, 1, 2, 8, 12},
    {"links", NULL, pit_with_links, 1, 2, 7, 13},
    {"walls", prepare_walls, pit_with_walls, 1, 2, 7, 14},
    {"dash", prepare_dash, pit_with_leap_or_plain, 1, 1, 11, 20},
    {"grants", keep_states_few, pit_with_grant, 1, 2, 7, 11},
    {"wrap", prepare_wrap, pit_across_the_sides, 1, 2, 8, 13},
    {"inertia", prepare_inertia, pit_with_leap_or_plain, 1, 1, 9, 16},
    {"classic", prepare_classic, pit_in_thin_ground, 1, 1, 7, 13},
    {"topdown", prepare_topdown, room_from_above, 1, 2, 7, 10},
    {"mixed", prepare_mixture, pit_of_any_kind, 2, 2, 8, 10},
};

static small_level draw(const family *f, uint64_t seed)
{
    draft d = {.seed = seed};
    int32_t count = draft_pick(&d, f->fewest, f->most), widths[MOST_PITS], width = LANDING;
    for (int32_t i = 0; i < count; i++) {
        widths[i] = draft_pick(&d, f->narrowest, f->widest);
        width += widths[i] + LANDING;
    }
    draft_begin(&d, width);
    tune(&d);
    if (f->prepare)
        f->prepare(&d);
    draft_spawn(&d, (mc_point){3, DRAFT_GROUND});
    draft_goal(&d, (mc_rect){width - 1, DRAFT_GROUND - 3, 1, 3});
    for (int32_t i = 0, x = LANDING; i < count; x += widths[i++] + LANDING)
        f->pit(&d, x, widths[i]);
    return (small_level){draft_finish(&d), d.buttons};
}

small_level small_level_create(const char *name, int32_t number)
{
    uint64_t seed = (uint64_t)number;
    for (const char *letter = name; *letter; letter++)
        seed = random_next(&seed) + (uint8_t)*letter;
    for (int32_t i = 0; i < COUNT(families); i++)
        if (strcmp(families[i].name, name) == 0)
            return draw(&families[i], seed);
    fail_msg("there is no family '%s'", name);
    return (small_level){0};
}
