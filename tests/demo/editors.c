/* A map from an editor: reloading it, and saving it as an image. */
#include "rig.h"

#include <stdio.h>
#include <string.h>

static void write_tileset(int top)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "<tileset tilewidth='80' tileheight='80' tilecount='1'><image source='a.png'/>"
                   "<tile id='0'><objectgroup><object y='%d' width='80' height='%d'/></objectgroup>"
                   "</tile></tileset>",
                   top, 80 - top);
    write_text("tiles.tsx", text);
}

static void open_level(rig *r)
{
    write_tileset(0);
    write_text(
        "level.tmx",
        "<map orientation='orthogonal' width='4' height='2' tilewidth='80' tileheight='80'>"
        "<tileset firstgid='1' source='tiles.tsx'/><layer name='Ground' width='4' height='2'>"
        "<data encoding='csv'>0,0,0,0,1,1,1,1</data></layer><objectgroup>"
        "<object name='player' x='40' y='80'/>"
        "<object id='1' name='key' x='90' y='70' width='8' height='8'/>"
        "<object name='gate' x='200' width='8' height='80'><properties>"
        "<property name='key' value='key'/></properties></object>"
        "<object name='exit' x='300' y='60' width='8' height='20'/>"
        "<object type='platform' x='100' y='30' width='30' height='4'/>"
        "<object type='spikes' x='150' y='76' width='10' height='4'/>"
        "<object type='steel' x='220' y='80' width='10' height='9'/>"
        "<object type='spring' x='240' y='78' width='10' height='4'/></objectgroup></map>");
    drop(r, "level.tmx");
    frames(r, 2);
    assert_int_equal(actor_of(r)->x, 40);
    assert_int_equal(actor_of(r)->y, 80);
}

static void a_saved_tileset_reloads_the_map(void **state)
{
    rig *r = *state;
    open_level(r);
    write_tileset(12);
    settle(r);
    frames(r, 40);
    draw(r);
    assert_int_equal(actor_of(r)->y, 92);
}

static void a_tileset_that_is_missing_is_watched_until_it_is_back(void **state)
{
    rig *r = *state;
    open_level(r);
    assert_int_equal(remove("tiles.tsx"), 0);
    settle(r);
    assert_non_null(strstr(r->app.problem.message, "tiles.tsx"));
    assert_true(mc_mask_get(terrain_of(r), 40, 80));
    write_tileset(12);
    settle(r);
    assert_string_equal(r->app.problem.message, "");
    assert_false(mc_mask_get(terrain_of(r), 40, 80));
}

static void a_save_loads_as_the_level_that_was_played(void **state)
{
    rig *r = *state;
    open_level(r);
    game_brush(&r->app.game, (dab){.centre = {120, 80}, .radius = 12, .role = ROLE_DIG});
    tap(r, SDLK_F2);
    const mc_level *played = r->app.game.level;
    mc_level *saved;
    assert_ok(mc_level_load("level.edit-1.png", NULL, NULL, &saved, NULL));
    static const uint32_t layers[] = {MC_SOLID, MC_ONE_WAY, MC_HAZARD, MC_STEEL, MC_SPRING};
    for (int32_t i = 0; i < COUNT(layers); i++)
        assert_true(mc_mask_equals(mc_world_layer(mc_level_world(played), layers[i]),
                                   mc_world_layer(mc_level_world(saved), layers[i])));
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_DOOR; kind++) {
        const mc_object *a = mc_level_object(played, kind, 0), *b = mc_level_object(saved, kind, 0);
        assert_int_equal(mc_level_object_count(saved, kind), 1);
        assert_string_equal(a->name, b->name);
        assert_memory_equal(&a->rect, &b->rect, sizeof a->rect);
    }
    mc_point spawn;
    assert_true(mc_level_spawn(saved, &spawn));
    assert_true(spawn.x == 40 && spawn.y == 80);
    mc_level_destroy(saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_saved_tileset_reloads_the_map),
        rig_test(a_tileset_that_is_missing_is_watched_until_it_is_back),
        rig_test(a_save_loads_as_the_level_that_was_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
