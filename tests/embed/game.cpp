// A C++ game that owns a level through a smart pointer.
#include <maskcast/io.h>
#include <maskcast/maskcast.h>

#include <cstdio>
#include <memory>

static_assert(MC_FIXED(-1.5) == -3 * MC_ONE / 2, "MC_FIXED is a constant expression");

int main(int argc, char **argv)
{
    mc_level *loaded = nullptr;
    if (argc < 2 || mc_level_load(argv[1], nullptr, nullptr, &loaded, nullptr) != MC_OK)
        return 1;
    std::unique_ptr<mc_level, decltype(&mc_level_destroy)> level(loaded, mc_level_destroy);

    mc_play play;
    mc_play_start(&play, level.get());
    mc_play_tick(&play, level.get(), {MC_RIGHT, 0, 0, 0}, nullptr);
    std::printf("%s is %d.%d.%d: %s\n", mc_version(), MC_VERSION_NUMBER / 10000,
                MC_VERSION_NUMBER / 100 % 100, MC_VERSION_NUMBER % 100,
                mc_mode_name(play.actor.mode));
}
