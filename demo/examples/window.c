/* game.c: plays a level in a window. The arrows run, the space bar jumps and Esc quits. */
#include <SDL.h>
#include <maskcast/io.h>
#include <maskcast/maskcast.h>
#include <stdio.h>

static mc_input read_keys(void)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    mc_input input = {0};
    input.buttons |= held[SDL_SCANCODE_LEFT] ? MC_LEFT : 0;
    input.buttons |= held[SDL_SCANCODE_RIGHT] ? MC_RIGHT : 0;
    input.buttons |= held[SDL_SCANCODE_DOWN] ? MC_DOWN : 0;
    input.buttons |= held[SDL_SCANCODE_SPACE] ? MC_JUMP : 0;
    return input;
}

static void tick(mc_play *play, const mc_level *level)
{
    uint32_t events = mc_play_tick(play, level, read_keys(), NULL);
    if (mc_play_over(play)) {
        puts(events & MC_EVENT_GOAL ? "You won!" : "Ouch.");
        mc_play_start(play, level);
    }
}

/* Makes a texture of one layer: `colour`, as 0xRRGGBBAA, where it is set, and clear elsewhere. */
static SDL_Texture *layer_texture(SDL_Renderer *renderer, const mc_world *world, uint32_t category,
                                  uint32_t colour)
{
    const mc_mask *layer = mc_world_layer(world, category);
    if (!layer)
        return NULL;
    mc_rect map = mc_world_map_rect(world);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, map.w, map.h, 32, SDL_PIXELFORMAT_RGBA32);
    if (!surface)
        return NULL;
    mc_mask_read_rgba(layer, map, surface->pixels, surface->pitch, colour, 0);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_FreeSurface(surface);
    return texture;
}

static void draw_box(SDL_Renderer *renderer, mc_rect box, Uint8 red, Uint8 green, Uint8 blue)
{
    SDL_SetRenderDrawColor(renderer, red, green, blue, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){box.x, box.y, box.w, box.h});
}

static void draw_objects(SDL_Renderer *renderer, const mc_play *play, const mc_level *level)
{
    mc_rect box;
    for (int32_t i = 0; mc_play_object_rect(play, level, MC_OBJECT_GOAL, i, &box); i++)
        draw_box(renderer, box, 255, 210, 60);
    box = mc_controller_box(mc_play_controller(play, level), play->actor.x, play->actor.y);
    draw_box(renderer, box, 30, 60, 200);
}

static void run(SDL_Renderer *renderer, const mc_level *level)
{
    const mc_world *world = mc_level_world(level);
    SDL_Texture *ground = layer_texture(renderer, world, MC_SOLID, 0x4a6741ff);
    SDL_Texture *lava = layer_texture(renderer, world, MC_HAZARD, 0xf04a20ff);
    mc_play play;
    mc_play_start(&play, level);

    Uint64 start = SDL_GetTicks64(), ticks = 0;
    for (;;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
                return;
        for (; ticks < (SDL_GetTicks64() - start) * MC_TICKS_PER_SECOND / 1000; ticks++)
            tick(&play, level);

        SDL_SetRenderDrawColor(renderer, 190, 225, 250, 255);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, ground, NULL, NULL);
        SDL_RenderCopy(renderer, lava, NULL, NULL);
        draw_objects(renderer, &play, level);
        SDL_RenderPresent(renderer);
        SDL_Delay(1);
    }
}

int main(int argc, char **argv)
{
    mc_level *level;
    mc_error error;
    if (mc_level_load(argc > 1 ? argv[1] : "levels/hill.png", NULL, NULL, &level, &error) !=
        MC_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    mc_rect map = mc_world_map_rect(mc_level_world(level));
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool opened = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                  SDL_CreateWindowAndRenderer(map.w, map.h, 0, &window, &renderer) == 0;
    if (opened) {
        SDL_SetWindowTitle(window, "My game");
        run(renderer, level);
    } else {
        (void)fprintf(stderr, "%s\n", SDL_GetError());
    }
    SDL_Quit();
    mc_level_destroy(level);
    return opened ? 0 : 1;
}
