#include "files/stage.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "program/map_load.h"
#include "program/sibling_search.h"

static mc_status load_image(stage *s, const mc_settings *settings, mc_error *error)
{
    mc_status status = mc_image_load(s->path, NULL, &s->image, error);
    if (status != MC_OK)
        return status;
    status = mc_level_create(mc_image_pixels(s->image), settings, NULL, &s->level, error);
    return status == MC_OK ? MC_OK : fail_with(error, status, "%s: %s", s->path, error->message);
}

typedef struct import_ear {
    stage *s;
    watch *w;
} import_ear;

static void hear_import(void *context, const mc_import_note *note)
{
    const import_ear *ear = context;
    if (note->kind == MC_IMPORT_FILE)
        watch_add(ear->w, note->text);
    if (note->kind != MC_IMPORT_TAKEN)
        return;
    char *before = ear->s->taken;
    ear->s->taken = text_format("%s%s%s as %s", before ? before : "", before ? ", " : "",
                                note->text, note->role);
    free(before);
}

static mc_status load_import(stage *s, const mc_settings *settings, watch *w, mc_error *error)
{
    import_ear ear = {s, w};
    return map_load(s->path, settings, &(mc_import_listener){hear_import, &ear}, &s->level, error);
}

mc_status stage_load(stage *s, const char *path, const mc_settings *settings, watch *w,
                     mc_error *error)
{
    *s = (stage){.path = text_format("%s", path)};
    char art[PATH_MAX];
    mc_status status = mc_settings_art_path(settings, art, sizeof art);
    if (status != MC_OK)
        fail_with(error, status, "%s: the path of its art is too long", path);
    else if (path_is_from_editor(path))
        status = load_import(s, settings, w, error);
    else
        status = load_image(s, settings, error);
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
    free(s->taken);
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
