/* maskcast-demo: the window and its loop. */
#include <SDL.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "draw/view.h"
#include "files/save.h"
#include "input.h"
#include "system.h"

typedef struct demo {
    app app;
    input input;
    view view;
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool unseen; /**< there is no display, so only pictures are drawn */
    bool fullscreen;
    uint32_t titled; /**< the app's generation when the title was set */
} demo;

/* With no display, SDL falls back on a driver that draws to nothing, and reports success. */
static bool start_video(demo *d)
{
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
#ifdef __linux__
    /* Wayland cannot work without these, and trying it prints an error. */
    if (!getenv("XDG_RUNTIME_DIR") && !getenv("WAYLAND_DISPLAY") && !getenv("WAYLAND_SOCKET"))
        SDL_setenv("SDL_VIDEODRIVER", "x11,KMSDRM", false);
#endif
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
    d->unseen =
        !strcmp(driver, "dummy") || !strcmp(driver, "offscreen") || !strcmp(driver, "evdev");
    if (!d->unseen) {
        if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
            fprintf(stderr, "maskcast-demo: no controllers: %s\n", SDL_GetError());
        SDL_StopTextInput();
        return true;
    }
    SDL_Quit();
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    return SDL_Init(SDL_INIT_VIDEO) == 0;
}

static bool open_window(demo *d, const options *o)
{
    d->window =
        SDL_CreateWindow("maskcast", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, o->width,
                         o->height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (d->window == NULL)
        return false;
    SDL_SetWindowMinimumSize(d->window, MIN_WINDOW, MIN_WINDOW);
    d->renderer = SDL_CreateRenderer(d->window, -1,
                                     d->unseen ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC);
    return d->renderer != NULL;
}

/* Some systems give a dense screen more pixels than the window's size, and others only a larger
 * window, so the interface is sized from the pixels themselves. */
static void measure(demo *d)
{
    int window = 1, width = 1, height = 1;
    SDL_GetWindowSize(d->window, &window, NULL);
    SDL_GetRendererOutputSize(d->renderer, &width, &height);
    d->input.density = (float)width / (float)window;
    d->app.screen = (vec){(float)width, (float)height};
    d->app.unit = view_unit(d->app.screen, d->input.density);
}

static void update_window(demo *d)
{
    app *a = &d->app;
    if (a->wants_fullscreen != d->fullscreen) {
        d->fullscreen = a->wants_fullscreen;
        SDL_SetWindowFullscreen(d->window, d->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (d->titled != a->generation) {
        char *title = text_format("%s - maskcast", path_base(a->stage.path));
        SDL_SetWindowTitle(d->window, title);
        free(title);
        d->titled = a->generation;
    }
}

static void take_picture(demo *d)
{
    app *a = &d->app;
    char *path = save_free_path(a->options->out, a->stage.path, "screen", ".png");
    mc_error error;
    if (view_save(&d->view, path, &error) == MC_OK)
        app_say(a, "Saved %s", path);
    else
        app_warn(a, "%s", error.message);
    free(path);
    a->wants_picture = false;
}

static void read_input(demo *d, long frame)
{
    const options *o = d->app.options;
    for (SDL_Event event; SDL_PollEvent(&event);)
        input_handle(&d->input, &d->app, &event);
    for (int i = 0; i < o->press_count; i++)
        if (o->presses[i].frame == frame)
            input_tap(&d->input, &d->app, o->presses[i].key);
    input_update(&d->input, &d->app);
}

static double clock_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* Sleeps for the rest of the frame, since some drivers accept vsync and then do not wait for it. */
static void pace(const demo *d, double start, bool lockstep)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(d->window), &mode);
    double rate = lockstep || mode.refresh_rate <= 0 ? MC_TICKS_PER_SECOND : mode.refresh_rate;
    double left = 1000 * (start + 1 / rate - clock_seconds());
    if (left >= 2)
        SDL_Delay((Uint32)left);
}

/* Runs for `frames`, or without end where that is below 0. */
static void run(demo *d, long frames)
{
    app *a = &d->app;
    double last = clock_seconds();
    for (long frame = 0; frame != frames && !a->quit; frame++) {
        double start = clock_seconds();
        measure(d);
        read_input(d, frame);
        app_advance(a, (float)(start - last), frames >= 0);
        last = start;
        update_window(d);
        if (d->unseen && !a->wants_picture)
            continue;
        view_draw(&d->view, a);
        if (a->wants_picture)
            take_picture(d);
        SDL_RenderPresent(d->renderer);
        pace(d, start, frames >= 0);
    }
}

static bool save_screenshot(demo *d, const char *path)
{
    app *a = &d->app;
    level_options cached = a->options->level;
    need_ok(mc_folder_cache_create(NULL, &cached.folders));
    for (int32_t i = 0; i < a->maps.count; i++)
        inputs_add_map(&a->used, &cached, a->maps.items[i]);
    mc_folder_cache_destroy(cached.folders);
    mc_error error;
    if (inputs_allow(&a->used, path, &error) && view_save(&d->view, path, &error) == MC_OK)
        return true;
    app_warn(a, "%s", error.message);
    return false;
}

static int finish(demo *d)
{
    app *a = &d->app;
    const mc_play *play = &a->game.now.play;
    view_draw(&d->view, a);
    saves_end_recording(a);
    /* When --frames ends the run, tuning is left unsaved: --press can make it again. */
    if (!a->quit)
        saves_rescue(a, WORK_BRUSH);
    if (a->options->screenshot && !save_screenshot(d, a->options->screenshot))
        return EXIT_TROUBLE;
    const mc_object *goal = mc_level_object(a->game.level, MC_OBJECT_GOAL, play->goal);
    printf("%s: tick %u, %s at %d,%d%s%s\n", a->stage.path, (unsigned)play->tick,
           mc_mode_name(play->actor.mode), (int)play->actor.x, (int)play->actor.y,
           goal ? ", goal " : "", goal ? goal->name : "");
    return a->status;
}

/* SDL makes a quit event of SIGINT and SIGTERM, but not of a terminal that closes. */
static void on_hang_up(int number)
{
    (void)number;
    raise(SIGTERM);
}

static int play(demo *d, const options *o)
{
    if (!start_video(d)) {
        fprintf(stderr, "maskcast-demo: cannot start SDL: %s\n", SDL_GetError());
        return EXIT_NO_DISPLAY;
    }
    if (!app_open(&d->app, o))
        return EXIT_TROUBLE;
    if (d->unseen && o->frames < 0 && o->screenshot == NULL) {
        fputs("maskcast-demo: there is no display to open a window on; --frames and --screenshot "
              "work without one\n",
              stderr);
        return EXIT_NO_DISPLAY;
    }
    if (!open_window(d, o)) {
        fprintf(stderr, "maskcast-demo: cannot open a window: %s\n", SDL_GetError());
        return EXIT_NO_DISPLAY;
    }

    long frames = o->frames;
    if (frames < 0 && o->screenshot)
        frames = o->replay ? mc_replay_ticks(d->app.game.script) : 1;
    if (signal(SIGHUP, on_hang_up) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
    view_open(&d->view, d->renderer);
    run(d, frames);
    int status = finish(d);
    view_close(&d->view);
    return status;
}

int main(int argc, char **argv)
{
    argv = mc__start_program(&argc, argv);
    on_out_of_memory("maskcast-demo", exit);
    options o;
    int status = EXIT_SUCCESS;
    if (options_parse(&o, argc, argv, &status)) {
        demo *d = need_memory(calloc(1, sizeof *d));
        status = play(d, &o);
        input_close(&d->input);
        app_close(&d->app);
        if (d->renderer)
            SDL_DestroyRenderer(d->renderer);
        if (d->window)
            SDL_DestroyWindow(d->window);
        SDL_Quit();
        free(d);
    }
    options_release(&o);
    return status;
}
