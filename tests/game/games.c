#include "game/games.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TILE 16

/* The context of a game whose state is one struct begins with that struct's size. */
typedef struct plain {
    size_t size;
    const mc_level *level;
    bool sealed;
    _Alignas(16) char state[];
} plain;

static void plain_save(void *context, void *state)
{
    memcpy(state, ((plain *)context)->state, ((plain *)context)->size);
}

static void plain_load(void *context, const void *state)
{
    memcpy(((plain *)context)->state, state, ((plain *)context)->size);
}

static test_game plain_game(const void *state, size_t size, mc_level *level, bool sealed)
{
    plain *p = malloc(sizeof *p + size);
    assert_non_null(p);
    p->size = size;
    p->level = level;
    p->sealed = sealed;
    plain_load(p, state);
    test_game t = {.level = level};
    mc_game_init(&t.game, sizeof t.game);
    t.game.context = p;
    t.game.state_size = size;
    t.game.save = plain_save;
    t.game.load = plain_load;
    return t;
}

static void *state_of(void *context)
{
    return ((plain *)context)->state;
}

void test_game_destroy(test_game *t)
{
    free(t->game.context);
    mc_level_destroy(t->level);
}

mc_level *level_from_lines(scene s, const char *const *lines)
{
    mc_settings *settings;
    mc_level *level;
    assert_ok(mc_settings_create(NULL, &settings));
    for (; *lines; lines++)
        assert_ok(mc_settings_assign(settings, *lines, NULL));
    assert_ok(mc_level_from_world(s.world, settings, NULL, &level, NULL));
    mc_settings_destroy(settings);
    scene_destroy(&s);
    return level;
}

/* ---- maskcast's own tick ---- */

static int32_t actor_step(void *context, uint32_t buttons)
{
    mc_play *play = state_of(context);
    mc_play_tick(play, ((plain *)context)->level, (mc_input){.buttons = buttons}, NULL);
    return play->actor.mode == MC_MODE_DEAD ? MC_GAME_LOST : MC_GAME_GOING;
}

static mc_rect actor_where(void *context)
{
    const mc_play *play = state_of(context);
    return mc_controller_box(mc_level_controller(((plain *)context)->level), play->actor.x,
                             play->actor.y);
}

test_game actor_game(mc_level *level)
{
    mc_play play;
    mc_play_start(&play, level);
    test_game t = plain_game(&play, sizeof play, level, false);
    t.game.buttons = MC_LEFT | MC_RIGHT | MC_UP | MC_DOWN | MC_JUMP;
    t.game.step = actor_step;
    t.game.where = actor_where;
    return t;
}

test_game pit_game(int32_t width)
{
    scene s = scene_with_floor(600, 240, 200);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){250, 200, width, 40}, NULL,
                       NULL);
    return actor_game(level_of(s, "level.spawn=40,200", "goal exit.rect=560,168,16,32"));
}

int32_t widest_pit(void)
{
    for (int32_t width = 120;; width++) {
        test_game t = pit_game(width + 1);
        mc_verifier *verifier;
        assert_ok(mc_verifier_create(t.level, NULL, NULL, &verifier));
        assert_ok(mc_verifier_step(verifier, INT64_MAX));
        int32_t verdict =
            mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0)->verdict;
        mc_verifier_destroy(verifier);
        test_game_destroy(&t);
        if (verdict != MC_VERDICT_REACHABLE)
            return width;
    }
}

/* ---- Games on tiles, where % is a wall only when sealed ---- */

static char tile_at(const char *const *rows, int32_t x, int32_t y, bool sealed)
{
    char tile = rows[y / TILE][x / TILE];
    return (char)(tile != '%' ? tile : sealed ? '#' : '.');
}

/* For a box that is no larger than a tile. */
static bool box_meets(const char *const *rows, mc_rect box, char tile, bool sealed)
{
    for (int32_t corner = 0; corner < 4; corner++)
        if (tile_at(rows, box.x + (corner & 1) * (box.w - 1), box.y + (corner >> 1) * (box.h - 1),
                    sealed) == tile)
            return true;
    return false;
}

static int32_t axis(uint32_t buttons, uint32_t less, uint32_t more)
{
    return (buttons & more ? 1 : 0) - (buttons & less ? 1 : 0);
}

/* ---- Flipping gravity ---- */

static const char *const flip_rows[] = {
    "########################################", "#.......^^^^......^^^^^.......^^^......#",
    "#......................................#", "#......................................#",
    "#......................................#", "#..^^^.......^^^^........^^^^......##..#",
    "####################################...#", "#^^^^....^^^^^^.....^^^^^.......^^.....#",
    "#.%....................................#", "#G%....................................#",
    "#.%..^^^^.......^^^.......^^^^.......^^#", "########################################",
};

static struct flipper {
    int32_t x, y, down, clock;
    bool pressed;
} flipper;
static bool flip_sealed;

static mc_rect flip_where(void *context)
{
    return (mc_rect){flipper.x, flipper.y, 10, 14};
}

static bool flip_move(int32_t dx, int32_t dy)
{
    bool free =
        !box_meets(flip_rows, (mc_rect){flipper.x + dx, flipper.y + dy, 10, 14}, '#', flip_sealed);
    flipper.x += free ? dx : 0;
    flipper.y += free ? dy : 0;
    return free;
}

static int32_t flip_step(void *context, uint32_t buttons)
{
    for (int32_t i = 0; i < 2; i++)
        flip_move(axis(buttons, MC_LEFT, MC_RIGHT), 0);
    bool falls = true;
    for (int32_t i = 0; i < 3; i++)
        falls = flip_move(0, flipper.down);
    if (!falls && buttons & MC_JUMP && !flipper.pressed)
        flipper.down = -flipper.down;
    flipper.pressed = buttons & MC_JUMP;
    mc_rect box = flip_where(NULL), saw = {380, 16 + abs(++flipper.clock % 140 - 70), 12, 12};
    if (box_meets(flip_rows, box, '^', flip_sealed) || mc_rect_overlaps(box, saw))
        return MC_GAME_LOST;
    return box_meets(flip_rows, box, 'G', flip_sealed) ? MC_GAME_WON : MC_GAME_GOING;
}

static void flip_save(void *context, void *state)
{
    memcpy(state, &flipper, sizeof flipper);
}

static void flip_load(void *context, const void *state)
{
    memcpy(&flipper, state, sizeof flipper);
}

test_game flip_game(bool sealed)
{
    flipper = (struct flipper){.x = 20, .y = 70, .down = 1};
    flip_sealed = sealed;
    return (test_game){.game = {.size = sizeof(mc_game),
                                .buttons = MC_LEFT | MC_RIGHT | MC_JUMP,
                                .state_size = sizeof flipper,
                                .save = flip_save,
                                .load = flip_load,
                                .step = flip_step,
                                .where = flip_where}};
}

/* ---- A rope ---- */

#define ROPE_LEFT (1U << 29)
#define ROPE_RIGHT (1U << 30)
#define ROPE_HOLD (1U << 31)

typedef struct swinger {
    double x, y, speed_x, speed_y;
    double hook_x, hook_y, length; /**< 0 without a rope */
    int32_t facing;
} swinger;

static mc_rect rope_where(void *context)
{
    const swinger *s = state_of(context);
    return (mc_rect){(int32_t)floor(s->x) - 5, (int32_t)floor(s->y) - 8, 10, 16};
}

/* It is thrown up and ahead, and holds only in steel. */
static void rope_throw(swinger *s, const mc_world *world)
{
    mc_point from = {(int32_t)s->x, (int32_t)s->y};
    mc_world_hit hit;
    if (!mc_world_cast(world, from, (mc_point){from.x + 110 * s->facing, from.y - 130}, MC_STEEL,
                       &hit))
        return;
    s->hook_x = hit.pixel.x;
    s->hook_y = hit.pixel.y;
    s->length = 0.9 * hit.distance;
}

static int32_t rope_step(void *context, uint32_t buttons)
{
    swinger *s = state_of(context);
    const mc_world *world = mc_level_world(((plain *)context)->level);
    int32_t steer = axis(buttons, ROPE_LEFT, ROPE_RIGHT);
    s->facing = steer ? steer : s->facing;
    if (!(buttons & ROPE_HOLD))
        s->length = 0;
    else if (s->length == 0)
        rope_throw(s, world);
    s->speed_x += 0.03 * steer;
    s->speed_y += 0.2;
    double dx = s->x - s->hook_x, dy = s->y - s->hook_y, length = hypot(dx, dy);
    if (s->length > 0 && length > s->length) {
        double pull = fmax((s->speed_x * dx + s->speed_y * dy) / length + 0.3, 0);
        s->speed_x -= pull * dx / length;
        s->speed_y -= pull * dy / length;
    }
    mc_rect box = rope_where(context);
    double x = s->x + s->speed_x, y = s->y + s->speed_y;
    uint32_t sides = mc_world_move(world, &box, (int32_t)(floor(x) - floor(s->x)),
                                   (int32_t)(floor(y) - floor(s->y)), MC_SOLID, NULL);
    bool wall = sides & (MC_SIDE_LEFT | MC_SIDE_RIGHT),
         floor_or_roof = sides & (MC_SIDE_TOP | MC_SIDE_BOTTOM);
    s->x = wall ? box.x + 5 : x;
    s->y = floor_or_roof ? box.y + 8 : y;
    s->speed_x *= wall ? 0 : floor_or_roof ? 0.93 : 1;
    s->speed_y *= floor_or_roof ? 0 : 1;
    return s->y > 320 ? MC_GAME_LOST : MC_GAME_GOING;
}

test_game rope_game(bool sealed)
{
    scene s = scene_with_floor(1200, 300, 160);
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){100, 160, 960, 140}, NULL,
                       NULL);
    for (int32_t x = 160; x < 1050; x += 210)
        world_paint(s.world, MC_STEEL, (mc_rect){x, 30, 40, 10});
    world_paint(s.world, MC_SOLID, (mc_rect){0, 0, 1200, 8});
    if (sealed)
        world_paint(s.world, MC_SOLID, (mc_rect){1120, 0, 8, 300});
    swinger start = {.x = 40, .y = 152, .facing = 1};
    test_game t =
        plain_game(&start, sizeof start,
                   level_of(s, "level.spawn=40,160", "goal exit.rect=1160,128,16,32"), sealed);
    t.game.buttons = ROPE_LEFT | ROPE_RIGHT | ROPE_HOLD;
    t.game.step = rope_step;
    t.game.where = rope_where;
    return t;
}

/* ---- Crates, seen from above; o is a plate, and D a door that is open while each has a crate
 * ---- */

#define CRATES 3

static const char *const crate_rows[] = {
    "##############", "#....#...o####", "#.........####", "#..#...#..D%G#",
    "#......#..####", "#o...#...o####", "##############",
};

typedef struct pusher {
    int32_t x, y; /**< in pixels; it always walks on to the next tile */
    int32_t dx, dy;
    mc_point crates[CRATES]; /**< in tiles */
} pusher;

static int32_t crate_at(const pusher *p, int32_t x, int32_t y)
{
    for (int32_t i = 0; i < CRATES; i++)
        if (p->crates[i].x == x && p->crates[i].y == y)
            return i;
    return -1;
}

static bool crate_tile_is_free(const pusher *p, int32_t x, int32_t y, bool sealed)
{
    char tile = tile_at(crate_rows, x * TILE, y * TILE, sealed);
    for (int32_t i = 0; tile == 'D' && i < CRATES; i++)
        if (crate_rows[p->crates[i].y][p->crates[i].x] != 'o')
            return false;
    return tile != '#' && crate_at(p, x, y) < 0;
}

static void crate_set_off(pusher *p, uint32_t buttons, bool sealed)
{
    int32_t dx = axis(buttons, MC_LEFT, MC_RIGHT), dy = dx ? 0 : axis(buttons, MC_UP, MC_DOWN);
    int32_t x = p->x / TILE + dx, y = p->y / TILE + dy, crate = crate_at(p, x, y);
    if (crate >= 0 && crate_tile_is_free(p, x + dx, y + dy, sealed))
        p->crates[crate] = (mc_point){x + dx, y + dy};
    bool free = crate_tile_is_free(p, x, y, sealed);
    p->dx = free ? dx : 0;
    p->dy = free ? dy : 0;
}

static int32_t crate_step(void *context, uint32_t buttons)
{
    pusher *p = state_of(context);
    if (p->x % TILE == 0 && p->y % TILE == 0)
        crate_set_off(p, buttons, ((plain *)context)->sealed);
    p->x += 4 * p->dx;
    p->y += 4 * p->dy;
    return tile_at(crate_rows, p->x, p->y, false) == 'G' ? MC_GAME_WON : MC_GAME_GOING;
}

static mc_rect crate_where(void *context)
{
    const pusher *p = state_of(context);
    return (mc_rect){p->x, p->y, TILE, TILE};
}

/* The tiles that have a crate. */
static uint64_t crate_resources(void *context)
{
    const pusher *p = state_of(context);
    uint64_t tiles = 0;
    for (int32_t i = 0; i < CRATES; i++)
        tiles |= (uint64_t)1 << ((p->crates[i].y - 1) * 12 + p->crates[i].x - 1);
    return tiles;
}

test_game crate_game(bool sealed)
{
    pusher start = {.x = TILE, .y = TILE, .crates = {{2, 2}, {5, 3}, {8, 2}}};
    test_game t = plain_game(&start, sizeof start, NULL, sealed);
    t.game.buttons = MC_LEFT | MC_RIGHT | MC_UP | MC_DOWN;
    t.game.step = crate_step;
    t.game.where = crate_where;
    t.game.resources = crate_resources;
    return t;
}

/* ---- Playing them ---- */

mc_verifier *quest(const test_game *t, uint64_t seed, int64_t budget)
{
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.seed = seed;
    options.budget = budget ? budget : options.budget;
    mc_verifier *verifier;
    assert_ok(mc_verifier_create_game(&t->game, t->level, &options, NULL, &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    return verifier;
}

bool replay_holds(const test_game *t, const mc_replay *replay)
{
    void *start = malloc(t->game.state_size);
    assert_non_null(start);
    t->game.save(t->game.context, start);
    mc_play play;
    mc_game_start(&t->game, &play);
    mc_replay_cursor cursor = {0};
    while (mc_game_advance(&t->game, replay, &cursor, &play, t->level)) {
    }
    t->game.load(t->game.context, start);
    free(start);
    return mc_replay_expectation_at(replay, 0) && mc_replay_check(replay, &play, t->level, NULL);
}
