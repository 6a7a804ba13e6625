/* What is drawn, and how much work it takes. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

static void digging_shades_only_the_hole_and_its_rim(void **state)
{
    rig *r = *state;
    draw(r);
    int64_t before = r->view.tiles.shaded, side = 2 * r->app.brush + 1 + 2 * SHADE_REACH;
    assert_int_equal(before, MAP_WIDTH * MAP_HEIGHT);
    draw(r);
    assert_int_equal(r->view.tiles.shaded, before);
    click(r, SDL_BUTTON_RIGHT, 250, 270);
    draw(r);
    assert_int_equal(r->view.tiles.shaded - before, side * side);
}

static void a_patched_picture_equals_a_fresh_one_at_any_zoom(void **state)
{
    rig *r = *state;
    draw(r);
    size_t size = (size_t)r->screen->pitch * (size_t)r->screen->h;
    void *patched = need_memory(malloc(size));
    static const float zooms[] = {2, 0.5F, 0.1F};
    for (int32_t z = 0; z < COUNT(zooms); z++) {
        r->app.camera.zoom = zooms[z];
        r->app.camera.placed = false;
        frames(r, 1);
        for (int32_t i = 0; i < 24; i++) {
            if (i % 6 == 0)
                draw(r);
            mc_point at = {(int32_t)(noise(i, z) % 700) - 30, (int32_t)(noise(z, i) % 400) - 20};
            game_brush(
                &r->app.game,
                (dab){.centre = at, .radius = 1 + i, .role = i % 3 == 0 ? ROLE_SOLID : ROLE_DIG});
        }
        draw(r);
        memcpy(patched, r->screen->pixels, size);
        tiles_forget(&r->view.tiles);
        draw(r);
        assert_true(memcmp(patched, r->screen->pixels, size) == 0);
    }
    free(patched);
}

static void spoil(SDL_Texture *texture)
{
    int width, height;
    SDL_QueryTexture(texture, NULL, NULL, &width, &height);
    colour *blank = need_memory(calloc((size_t)width * (size_t)height, sizeof *blank));
    SDL_UpdateTexture(texture, NULL, blank, width * (int)sizeof *blank);
    free(blank);
}

static void textures_are_made_again_after_a_reset_of_the_device(void **state)
{
    rig *r = *state;
    draw(r);
    size_t size = (size_t)r->screen->pitch * (size_t)r->screen->h;
    void *before = memcpy(need_memory(malloc(size)), r->screen->pixels, size);
    static const Uint32 resets[] = {SDL_RENDER_DEVICE_RESET, SDL_RENDER_TARGETS_RESET};
    for (int i = 0; i < COUNT(resets); i++) {
        spoil(r->view.canvas.font.atlas);
        spoil(r->view.canvas.disc);
        spoil(r->view.backdrop.cloud);
        input_handle(&r->input, &r->app, &(SDL_Event){.type = resets[i]});
        draw(r);
        assert_true(memcmp(before, r->screen->pixels, size) == 0);
    }
    free(before);
}

static void art_covers_the_mask_until_it_is_dug(void **state)
{
    rig *r = *state;
    static const uint8_t pink[] = {255, 0, 128};
    assert_ok(mc_pixels_save(&(mc_pixels){pink, 3, NULL, 1, 1, 3, {0}}, "art.png", NULL));
    write_level_file("[image]\nart = art.png");
    settle(r);
    draw(r);
    assert_int_equal(shown_at(r, 500, 270), 0xff0080);
    game_dig(&r->app.game, (mc_point){500, 270}, 10);
    r->app.game.sparks.count = 0;
    draw(r);
    assert_int_not_equal(shown_at(r, 500, 270), 0xff0080);
    assert_int_equal(shown_at(r, 520, 270), 0xff0080);
}

static void the_tallest_map_takes_few_tiles(void **state)
{
    rig *r = *state;
    mc_mask *mask = NULL;
    assert_ok(mc_mask_create(64, MC_MAX_SIDE, NULL, &mask));
    mc_mask_fill_rect(mask, (mc_rect){0, MC_MAX_SIDE - 40, 64, 40}, NULL);
    assert_ok(mc_mask_save(mask, "tall.png", NULL));
    mc_mask_destroy(mask);
    tap(r, SDLK_PAGEDOWN);
    frames(r, 1);
    assert_int_equal(actor_of(r)->y, MC_MAX_SIDE - 40);
    draw(r);
    tap(r, SDLK_m);
    frames(r, 120);
    draw(r);
    assert_true(camera_view(&r->app.camera).h >= MC_MAX_SIDE);
    assert_in_range(r->view.tiles.count, 2, 16);
}

static void any_text_can_be_shown_with_every_panel_open(void **state)
{
    rig *r = *state;
    char text[1100];
    for (int i = 0; i < COUNT(text); i++)
        text[i] = (char)(i + 1 == COUNT(text) ? 0 : 1 + i % 255);
    snprintf(r->app.notice.text, sizeof r->app.notice, "%s", text);
    r->app.notice.left = 1;
    tap(r, SDLK_t);
    draw(r);
    tap(r, SDLK_F1);
    draw(r);
    const canvas *c = &r->view.canvas;
    assert_true(canvas_text_width(c, "h\xc3\xb6hle") == canvas_text_width(c, "h?hle"));
}

/* Whether the actor's box looks the same with messages as without. */
static bool actor_is_in_the_clear(rig *r, const char *text)
{
    size_t size = (size_t)r->screen->pitch * (size_t)r->screen->h;
    r->app.notice.left = r->app.held_notice.left = 0;
    draw(r);
    colour *bare = memcpy(need_memory(malloc(size)), r->screen->pixels, size);
    snprintf(r->app.notice.text, sizeof r->app.notice.text, "%s", text);
    r->app.notice.left = 1;
    r->app.held_notice = r->app.notice;
    draw(r);
    assert_true(memcmp(bare, r->screen->pixels, size) != 0);
    SDL_FRect box = camera_rect(&r->app.camera, game_actor_box(&r->app.game));
    bool same = true;
    for (int y = (int)box.y; y < (int)(box.y + box.h); y++)
        for (int at = y * r->screen->w + (int)box.x, n = 0; n < (int)box.w; n++)
            same &= bare[at + n] == ((const colour *)r->screen->pixels)[at + n];
    free(bare);
    return same;
}

static void messages_never_cover_the_actor(void **state)
{
    rig *r = *state;
    char essay[900] = "";
    while (strlen(essay) + 8 < sizeof essay)
        SDL_strlcat(essay, "words ", sizeof essay);
    game_dig(&r->app.game, (mc_point){0, 0}, 2000);
    r->app.game.sparks.count = 0;
    draw(r);
    for (int32_t y = 30; y < MAP_HEIGHT - 10; y += 35) {
        for (int32_t x = 200; x <= 440; x += 240) {
            assert_true(game_place(&r->app.game, (mc_point){x, y}));
            assert_true(actor_is_in_the_clear(
                r, "A message of one line, but long enough to reach the actor"));
            assert_true(actor_is_in_the_clear(r, essay));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(digging_shades_only_the_hole_and_its_rim),
        rig_test(a_patched_picture_equals_a_fresh_one_at_any_zoom),
        rig_test(textures_are_made_again_after_a_reset_of_the_device),
        rig_test(art_covers_the_mask_until_it_is_dug),
        rig_test(the_tallest_map_takes_few_tiles),
        rig_test(any_text_can_be_shown_with_every_panel_open),
        rig_test(messages_never_cover_the_actor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
