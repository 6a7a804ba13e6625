#include "files/stage.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "program/sibling_search.h"

mc_status stage_load(stage *s, const char *path, const mc_settings *settings, watch *w,
                     mc_error *error)
{
    *s = (stage){.path = text_format("%s", path)};
    char art[PATH_MAX];
    mc_status status = mc_settings_art_path(settings, art, sizeof art);
    if (status != MC_OK)
        fail_with(error, status, "%s: the path of its art is too long", path);
    else
        status = mc_image_load(path, NULL, &s->image, error);
    if (status == MC_OK) {
        status = mc_level_create(mc_image_pixels(s->image), settings, NULL, &s->level, error);
        if (status != MC_OK)
            fail_with(error, status, "%s: %s", path, error->message);
    }
    if (status != MC_OK) {
        stage_release(s);
        return status;
    }
    need_ok(mc_settings_copy(settings, NULL, &s->settings));
    s->art_path = text_format("%s", art);
    if (*art) {
        watch_add(w, art);
        (void)mc_image_load(art, NULL, &s->art, error);
    }
    return MC_OK;
}

bool stage_lacks_art(const stage *s)
{
    return *s->art_path && s->art == NULL;
}

void stage_release(stage *s)
{
    free(s->path);
    free(s->art_path);
    mc_image_destroy(s->image);
    mc_settings_destroy(s->settings);
    mc_level_destroy(s->level);
    mc_image_destroy(s->art);
    *s = (stage){0};
}

char *stage_inversion(const stage *s)
{
    static const char *const opposites[] = {"dark", "light", "opaque", "transparent"};
    const char *rule = mc_level_solid_rule(s->level);
    for (int i = 0; i < LENGTH(opposites); i++)
        if (strcmp(rule, opposites[i]) == 0)
            return text_format("image.solid=%s", opposites[i ^ 1]);
    /* What is left is a list of colours, or a rule such as "dark except ff00ff". */
    const char *except = strstr(rule, " except ");
    return except ? text_format("image.solid=%s", except + strlen(" except "))
                  : text_format("image.empty=%s", rule);
}

char *stage_find_replay(const stage *s)
{
    string_list alone = {0};
    list_add(&alone, s->path);
    siblings *own = siblings_find(&alone);
    string_list_release(&alone);
    const char *best = siblings_main(own, s->path);
    if (best == NULL && own->paths.count > 0)
        best = own->paths.items[0];
    char *found = best ? text_format("%s", best) : NULL;
    siblings_release(own, 1);
    return found;
}
