#include "program/level_facts.h"

#include "program/text.h"

#include <stdio.h>
#include <string.h>

/* The value of a key that has been set, or NULL. With a `name`, the section is "SECTION NAME". */
static const char *given(const mc_settings *settings, const char *section, const char *name,
                         const char *key)
{
    char heading[MC_MAX_NAME + 16];
    (void)snprintf(heading, sizeof heading, "%s%s%s", section, name ? " " : "", name ? name : "");
    const mc_setting *one;
    for (int32_t i = 0; (one = mc_settings_at(settings, i)) != NULL; i++)
        if (strcmp(one->key, key) == 0 && strcmp(one->section, heading) == 0)
            return one->value[0] ? one->value : NULL;
    return NULL;
}

int32_t level_rules(const mc_level *level)
{
    return mc_controller_tuning(mc_level_controller(level))->rules;
}

bool level_wraps(const mc_level *level)
{
    const char *sides = given(mc_level_settings(level), "level", NULL, "sides");
    return level_rules(level) > 1 && sides && strcmp(sides, "wrap") == 0;
}

const char *level_item_grants(const mc_level *level, const mc_object *item)
{
    return level_rules(level) > 1 ? given(mc_level_settings(level), "item", item->name, "grants")
                                  : NULL;
}

int32_t level_platform_path(const mc_level *level, int32_t platform,
                            mc_rect corners[MC_MAX_POINTS + 2])
{
    const mc_object *object = mc_level_object(level, MC_OBJECT_PLATFORM, platform);
    int32_t count = 0;
    corners[count++] = object->rect;
    for (mc_point at; mc_level_platform_point(level, platform, count - 1, &at); count++)
        corners[count] = (mc_rect){at.x, at.y, object->rect.w, object->rect.h};
    if (object->loops)
        corners[count++] = object->rect;
    return count;
}

bool replay_has_other_rules(const mc_replay *replay, const mc_level *level)
{
    return !mc_replay_follows_level(replay) && !mc_replay_is_for_game(replay) &&
           mc_replay_rules(replay) != level_rules(level);
}

bool replay_needs_own_level(const mc_replay *replay, const mc_level *level)
{
    return mc_replay_setting_at(replay, 0) || replay_has_other_rules(replay, level);
}

void settings_ask_for_newest_rules(mc_settings *settings)
{
    char newest[12];
    (void)snprintf(newest, sizeof newest, "%d", MC_RULES);
    if (!given(settings, "actor", NULL, "rules"))
        need_allocated(mc_settings_set(settings, "actor", "rules", newest, NULL) == MC_OK);
}
