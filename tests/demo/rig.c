#include "rig.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void write_map(const char *path, int32_t floor)
{
    static const uint8_t palette[256][4] = {
        {255, 255, 255, 255}, {0, 0, 0, 255}, {90, 90, 99, 255}, {0, 200, 0, 255}};
    static uint8_t indices[MAP_HEIGHT][MAP_WIDTH];
    for (int32_t y = 0; y < MAP_HEIGHT; y++) {
        for (int32_t x = 0; x < MAP_WIDTH; x++) {
            mc_rect pixel = {x, y, 1, 1};
            indices[y][x] = mc_rect_overlaps(pixel, STEEL)   ? 2
                            : mc_rect_overlaps(pixel, SHELF) ? 3
                                                             : y >= floor;
        }
    }
    mc_pixels pixels = {indices[0], MAP_WIDTH, palette[0], MAP_WIDTH, MAP_HEIGHT, 1, {0}};
    assert_ok(mc_pixels_save(&pixels, path, NULL));
}

void write_text(const char *path, const char *text)
{
    assert_ok(mc_file_write(path, text, strlen(text), 0, NULL));
}

void write_level_file(const char *more)
{
    char *text = text_format("[colours]\nsteel = 5a5a63\none_way = 00c800\n"
                             "[level]\nspawn = %d, %d\n%s\n",
                             SPAWN_X, FLOOR, more);
    write_text("map.ini", text);
    free(text);
}

long file_size(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? (long)file.st_size : -1;
}

int rig_set_up(void **state)
{
    rig *r = *state = need_memory(calloc(1, sizeof *r));
    snprintf(r->folder, sizeof r->folder, "scratch-XXXXXX");
    assert_non_null(mkdtemp(r->folder));
    assert_int_equal(chdir(r->folder), 0);
    write_map("map.png", FLOOR);
    write_level_file("");
    write_text("maskcast.ini", "");

    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    r->options = (options){.out = ".", .frames = -1, .width = 1280, .height = 720};
    list_add(&r->options.paths, "map.png");
    r->input.density = 1;
    assert_true(app_open(&r->app, &r->options));
    return 0;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place)
{
    (void)file;
    (void)kind;
    (void)place;
    return remove(path);
}

int rig_tear_down(void **state)
{
    rig *r = *state;
    input_close(&r->input);
    app_close(&r->app);
    options_release(&r->options);
    if (r->renderer) {
        view_close(&r->view);
        SDL_DestroyRenderer(r->renderer);
    }
    SDL_FreeSurface(r->screen);
    SDL_Quit();
    assert_int_equal(chdir(".."), 0);
    assert_int_equal(nftw(r->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    free(r);
    return 0;
}

void reopen(rig *r)
{
    app_close(&r->app);
    r->app = (app){0};
    assert_true(app_open(&r->app, &r->options));
}

void frames(rig *r, int count)
{
    for (int i = 0; i < count; i++) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            input_handle(&r->input, &r->app, &event);
        input_update(&r->input, &r->app);
        app_advance(&r->app, 0, true);
    }
}

void settle(rig *r)
{
    frames(r, 20);
}

void key(rig *r, SDL_Keycode code, bool down)
{
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .keysym = {.scancode = SDL_GetScancodeFromKey(code), .sym = code}}};
    input_handle(&r->input, &r->app, &event);
}

void tap(rig *r, SDL_Keycode code)
{
    hold(r, code, 0);
}

void hold(rig *r, SDL_Keycode code, int count)
{
    key(r, code, true);
    frames(r, count);
    key(r, code, false);
}

void tune(rig *r, const char *name, int presses)
{
    r->app.tuning = true;
    while (strcmp(r->app.tuner.rows[r->app.tuner.selected].info.key, name) != 0)
        tap(r, SDLK_DOWN);
    for (int i = 0; i < SDL_abs(presses); i++)
        tap(r, presses < 0 ? SDLK_LEFT : SDLK_RIGHT);
    r->app.tuning = false;
}

void point_at(rig *r, int32_t x, int32_t y)
{
    vec at = camera_to_screen(&r->app.camera, (vec){(float)x + 0.5F, (float)y + 0.5F});
    SDL_Event event = {.motion = {.type = SDL_MOUSEMOTION,
                                  .x = (int)(at.x / r->input.density),
                                  .y = (int)(at.y / r->input.density)}};
    input_handle(&r->input, &r->app, &event);
}

void mouse(rig *r, int which, bool down)
{
    SDL_Event event = {.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .button = (Uint8)which,
                                  .x = (int)(r->app.pointer.x / r->input.density),
                                  .y = (int)(r->app.pointer.y / r->input.density)}};
    input_handle(&r->input, &r->app, &event);
}

void click(rig *r, int which, int32_t x, int32_t y)
{
    point_at(r, x, y);
    mouse(r, which, true);
    mouse(r, which, false);
}

void drop(rig *r, const char *path)
{
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
    input_handle(&r->input, &r->app, &event);
} // NOLINT(clang-analyzer-unix.Malloc): whoever handles a drop frees its path

void draw(rig *r)
{
    if (r->renderer == NULL) {
        r->screen =
            need_memory(SDL_CreateRGBSurfaceWithFormat(0, 1280, 720, 32, SDL_PIXELFORMAT_RGB888));
        r->renderer = need_memory(SDL_CreateSoftwareRenderer(r->screen));
        view_open(&r->view, r->renderer);
    }
    view_draw(&r->view, &r->app);
    SDL_RenderFlush(r->renderer);
}

colour shown_at(const rig *r, int32_t x, int32_t y)
{
    vec at = camera_to_screen(&r->app.camera, (vec){(float)x + 0.5F, (float)y + 0.5F});
    return ((const colour *)r->screen->pixels)[(int)at.y * r->screen->w + (int)at.x] & 0xffffffU;
}

const mc_actor *actor_of(const rig *r)
{
    return &r->app.game.now.play.actor;
}

const mc_mask *terrain_of(const rig *r)
{
    return mc_world_layer(mc_level_world(r->app.game.level), MC_SOLID);
}

uint64_t hash_of(const rig *r)
{
    return mc_play_hash(&r->app.game.now.play, r->app.game.level);
}
