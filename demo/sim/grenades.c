#include "sim/grenades.h"

#include <math.h>

#define GRENADE_SIZE 5
#define CRATER_RADIUS 34
#define BLAST_RADIUS 72.0F
#define BLAST_SPEED 9.0F
#define TOP_SPEED 16.0F

static mc_body_options body_options(const game *g)
{
    mc_body_options options;
    mc_body_options_init(&options, sizeof options);
    options.bounce = MC_FIXED(0.4);
    options.friction = MC_FIXED(0.35);
    if (game_tuning(g)->style == MC_STYLE_TOPDOWN)
        options.gravity = 0;
    return options;
}

bool grenades_throw(game *g, vec target)
{
    int slot = 0;
    while (slot < MAX_GRENADES && g->now.grenades[slot].fuse > 0)
        slot++;
    if (slot == MAX_GRENADES)
        return false;

    /* Aimed to be at the target after `flight` ticks, if nothing is in the way. */
    vec from = rect_middle(game_actor_box(g)), way = {target.x - from.x, target.y - from.y};
    float gravity = from_fixed(body_options(g).gravity);
    float flight = gravity > 0 ? clampf(2.6F * sqrtf(hypotf(way.x, way.y)), 12, 70) : GRENADE_FUSE;
    vec speed = {way.x / flight, way.y / flight - gravity * flight / 2};
    float scale = TOP_SPEED / fmaxf(hypotf(speed.x, speed.y), TOP_SPEED);
    mc_rect box = {(int32_t)from.x - GRENADE_SIZE / 2, (int32_t)from.y - GRENADE_SIZE / 2,
                   GRENADE_SIZE, GRENADE_SIZE};
    g->now.grenades[slot] =
        (grenade){{box, .speed_x = to_fixed(speed.x * scale), .speed_y = to_fixed(speed.y * scale)},
                  GRENADE_FUSE};
    g->before.grenades[slot] = g->now.grenades[slot];
    return true;
}

/* The push that a blast at `centre` gives to `box`; false out of its reach. */
static bool blast_push(vec centre, mc_rect box, mc_point *push)
{
    vec middle = rect_middle(box), away = {middle.x - centre.x, middle.y - centre.y - 8};
    float distance = fmaxf(hypotf(away.x, away.y), 1);
    float scale = BLAST_SPEED * (1 - distance / BLAST_RADIUS) / distance;
    *push = (mc_point){to_fixed(away.x * scale), to_fixed(away.y * scale)};
    return distance < BLAST_RADIUS;
}

static void explode(game *g, vec centre)
{
    mc_point push;
    game_dig(g, (mc_point){(int32_t)centre.x, (int32_t)centre.y}, CRATER_RADIUS);
    sparks_burst(&g->sparks, SPARK_FLASH, centre, 1);
    sparks_burst(&g->sparks, SPARK_EMBER, centre, 36);
    if (!mc_play_over(&g->now.play) && blast_push(centre, game_actor_box(g), &push))
        game_push(g, push.x, push.y);
    for (int i = 0; i < g->crowd.count; i++) {
        mc_actor *actor = &g->crowd.walkers[i].actor;
        if (blast_push(centre, mc_controller_box(g->crowd.controller, actor->x, actor->y), &push))
            mc_actor_impulse(actor, g->crowd.controller, push.x, push.y);
    }
}

void grenades_tick(game *g)
{
    mc_body_options options = body_options(g);
    for (int i = 0; i < MAX_GRENADES; i++) {
        grenade *one = &g->now.grenades[i];
        if (one->fuse == 0)
            continue;
        if (mc_body_tick(&one->body, &options, mc_level_world(g->level), NULL) & MC_EVENT_LEFT_MAP)
            one->fuse = 0;
        else if (--one->fuse == 0)
            explode(g, rect_middle(one->body.box));
    }
}
