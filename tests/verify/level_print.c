#include "verify/level_print.h"

#include <stdio.h>

static bool covers(mc_rect rect, int32_t x, int32_t y)
{
    return x >= rect.x && x < rect.x + rect.w && y >= rect.y && y < rect.y + rect.h;
}

static char letter_at(const mc_level *level, const every_state *every, const mc_mask *trapped,
                      mc_point at)
{
    static const char object_letters[] = "GKDP?L", layer_letters[] = "^S#=HW";
    static const uint32_t layers[] = {MC_HAZARD,  MC_SPRING, MC_SOLID,
                                      MC_ONE_WAY, MC_LADDER, MC_WATER};
    static const char surface_letters[] = "I<>";
    static const uint32_t surfaces[] = {MC_ICE, MC_BELT_LEFT, MC_BELT_RIGHT};
    const mc_world *world = mc_level_world(level);
    const mc_object *object;
    mc_point spawn;
    if (mc_level_spawn(level, &spawn) && at.x == spawn.x && at.y == spawn.y - 1)
        return '@';
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_LINK; kind++)
        for (int32_t i = 0; (object = mc_level_object(level, kind, i)); i++)
            if (covers(object->rect, at.x, at.y))
                return object_letters[kind];
    for (int32_t i = 0; i < COUNT(surfaces); i++) {
        const mc_mask *mask = mc_world_layer(world, surfaces[i]);
        if (mask && mc_mask_get(mask, at.x, at.y) &&
            mc_mask_get(mc_world_layer(world, MC_SOLID), at.x, at.y))
            return surface_letters[i];
    }
    for (int32_t i = 0; i < COUNT(layers); i++) {
        const mc_mask *mask = mc_world_layer(world, layers[i]);
        if (mask && mc_mask_get(mask, at.x, at.y))
            return layer_letters[i];
    }
    if (mc_mask_get(trapped, at.x, at.y))
        return 'x';
    return mc_mask_get(every->floor, at.x, at.y) ? '_' : '.';
}

static void print_picture(const mc_level *level, const every_state *every)
{
    mc_rect map = mc_world_map_rect(mc_level_world(level));
    mc_mask *trapped;
    assert_ok(mc_mask_create(map.w, map.h, NULL, &trapped));
    for (int32_t i = 0; every->complete && i < every->count; i++) {
        const mc_actor *actor = &every->states[i].actor;
        if (every->trapped[i])
            mc_mask_fill_rect(trapped, (mc_rect){actor->x, actor->y - 1, 1, 1}, NULL);
    }
    for (int32_t y = 0; y < map.h; y++) {
        printf("%2d ", y);
        for (int32_t x = 0; x < map.w; x++)
            putchar(letter_at(level, every, trapped, (mc_point){x, y}));
        putchar('\n');
    }
    puts("@ spawn, G goal, K item, D door, P platform, L link, S spring, ^ hazard, = one-way,\n"
         "H ladder, W water, I ice, < > belts; the soles: _ have stood, x can be trapped");
    mc_mask_destroy(trapped);
}

/* The first that stands, or else the last, which is well inside. */
static const play_state *trapped_state(const every_state *every)
{
    const play_state *state = NULL;
    for (int32_t i = 0; i < every->count && !(state && state->actor.mode == MC_MODE_WALK); i++)
        if (every->trapped[i])
            state = &every->states[i];
    return state;
}

void level_print(const mc_level *level, const every_state *every)
{
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(mc_level_settings(level), i)); i++)
        printf("%s.%s=%s\n", setting->section, setting->key, setting->value);
    print_picture(level, every);
    printf("play: %d states%s, %d trapped; goals %#x, items %#x, %s\n", every->count,
           every->complete ? "" : " and more", every->trapped_count, every->goals, every->items,
           every->dies ? "can die" : "cannot die");
    const play_state *state = trapped_state(every);
    if (every->complete && state)
        printf("trapped: %s at %d,%d with speed %g,%g and items %#x in tick %u of the period\n",
               mc_mode_name(state->actor.mode), state->actor.x, state->actor.y,
               (double)state->actor.speed_x / MC_ONE, (double)state->actor.speed_y / MC_ONE,
               state->items, state->moment);
}
