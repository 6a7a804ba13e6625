#include "motion/game.h"

game game_from_list(scene s, const char *const *assignments)
{
    game g;
    mc_settings *settings;
    assert_ok(mc_settings_create(NULL, &settings));
    assert_ok(mc_settings_set_tuning(settings, &s.tuning, NULL));
    assert_ok(mc_settings_set_abilities(settings, &s.abilities, NULL));
    for (; *assignments; assignments++)
        assert_ok(mc_settings_assign(settings, *assignments, NULL));
    assert_ok(mc_level_from_world(s.world, settings, NULL, &g.level, NULL));
    mc_settings_destroy(settings);
    scene_destroy(&s);
    mc_play_start(&g.play, g.level);
    return g;
}

uint32_t press(game *g, uint32_t buttons, int32_t ticks)
{
    uint32_t flags = 0;
    for (int32_t i = 0; i < ticks; i++)
        flags |= mc_play_tick(&g->play, g->level, (mc_input){.buttons = buttons}, NULL);
    return flags;
}
