#include "sim/roles.h"

#include <SDL_stdinc.h>
#include <string.h>

role_info role_describe(const mc_level *level, int role)
{
    static const role_info roles[ROLE_COUNT] = {
        [ROLE_DIG] = {"dig", NULL, NULL, 0, 0xffffff},
        [ROLE_ERASER] = {"eraser", NULL, NULL, 0, 0xffffff},
        [ROLE_WATER] = {"water", "colours", "water", MC_WATER, 0x4060ff},
        [ROLE_ONE_WAY] = {"one-way", "colours", "one_way", MC_ONE_WAY, 0x00ff00},
        [ROLE_LADDER] = {"ladder", "colours", "ladder", MC_LADDER, 0xc8a0ff},
        [ROLE_HAZARD] = {"hazard", "colours", "hazard", MC_HAZARD, 0xff0000},
        [ROLE_SOLID] = {"solid", NULL, NULL, MC_SOLID, 0x000000},
        [ROLE_STEEL] = {"steel", "colours", "steel", MC_STEEL, 0x808080},
        [ROLE_ICE] = {"ice", "colours", "ice", MC_ICE, 0xa0e0ff},
        [ROLE_BELT_LEFT] = {"belt left", "colours", "belt_left", MC_BELT_LEFT, 0x804000},
        [ROLE_BELT_RIGHT] = {"belt right", "colours", "belt_right", MC_BELT_RIGHT, 0x804080},
        [ROLE_SPRING] = {"spring", "colours", "spring", MC_SPRING, 0xff8000},
        [ROLE_GOAL] = {"goal", "colours", "goal", 0, 0xffff00},
        [ROLE_ITEM] = {"item", "colours", "item", 0, 0x00ffff},
        [ROLE_SPAWN] = {"spawn", "colours", "spawn", 0, 0x0000ff},
    };
    if (roles[role].name)
        return roles[role];
    const char *name = mc_level_sensor_name(level, role - ROLE_SENSOR);
    return (role_info){name, "sensors", name, MC_SENSOR(role - ROLE_SENSOR), 0xc0c0d0};
}

static bool is_material(const mc_level *level, const char *sensor)
{
    char list[MC_MAX_VALUE + 1] = "";
    mc_settings_get(mc_level_settings(level), "level", "materials", list, sizeof list);
    for (const char *at = list; *at; at += strspn(at, ", \t")) {
        size_t length = strcspn(at, ",");
        if (SDL_strncasecmp(at, sensor, strlen(sensor)) == 0 &&
            strlen(sensor) + strspn(at + strlen(sensor), " \t") == length)
            return true;
        at += length;
    }
    return false;
}

uint32_t role_layers(const mc_level *level, int role)
{
    role_info info = role_describe(level, role);
    bool coats = info.layer & (MC_ICE | MC_BELT_LEFT | MC_BELT_RIGHT) ||
                 (info.layer >= MC_SENSOR(0) && is_material(level, info.name));
    bool from_above = mc_controller_tuning(mc_level_controller(level))->style == MC_STYLE_TOPDOWN;
    bool solid = info.layer & (MC_STEEL | MC_SPRING) || (coats && !from_above);
    return info.layer | (solid ? MC_SOLID : 0);
}

int role_carried_over(const mc_level *old, const mc_level *level, int role)
{
    if (role < ROLE_SENSOR || role_is_mark(role))
        return role;
    const char *wanted = role_describe(old, role).name;
    for (int other = ROLE_SENSOR; wanted && !role_is_mark(other); other++) {
        const char *name = role_describe(level, other).name;
        if (name && SDL_strcasecmp(name, wanted) == 0)
            return other;
    }
    return ROLE_GONE;
}
