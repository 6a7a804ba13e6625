/* The steps of an import: read a scene, give out the roles, draw it, and build the level. */
#include "import/level.h"
#include "import/read/document.h"
#include "import/wording.h"

#include <strings.h>

enum {
    IMPORT_NAMES_TEXT = 700 /* of the names that a message lists */
};

typedef struct import_call {
    const mc_settings *settings;
    mc_level **out;
} import_call;

bool mc_import_handles(const char *path)
{
    static const char *const endings[] = {".tmx", ".tmj", ".json", ".world", ".ldtk"};
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (int32_t i = 0; dot && i < MC_COUNT(endings); i++) {
        if (strcasecmp(dot, endings[i]) == 0)
            return true;
    }
    return false;
}

/* Messages from the other libraries name their own files. */
static void import_check(mc__job *job, mc_status status, const mc_error *cause)
{
    if (status != MC_OK)
        mc__refuse(job, status, "%s", cause->message);
}

static const mc_settings *import_find_settings(mc__job *job)
{
    mc_settings *settings = mc__take_settings(job);
    const char *map = job->file;
    mc_error cause;
    job->file = "";
    import_check(job, mc_settings_load_for_map(settings, map, NULL, &cause), &cause);
    job->file = map;
    return settings;
}

static const char *import_setting(mc__job *job, const mc_settings *settings, const char *section,
                                  const char *key)
{
    char value[MC_MAX_VALUE + 1] = "";
    (void)mc_settings_get(settings, section, key, value, sizeof value);
    return mc__print(job, "%s", value);
}

static bool import_says(const mc__draft_level *draft, const char *section, const char *key,
                        const char *value)
{
    return strcmp(import_setting(draft->job, draft->given, section, key), value) == 0;
}

/* By what a file holds, since both editors may call theirs .json. */
static void import_read(mc__scene *scene)
{
    mc__job *job = scene->job;
    const json_t *tree = mc__open_document(job, job->file);
    if (json_object_get(tree, "defs"))
        mc__read_ldtk(scene, tree);
    else if (json_object_get(tree, "layerInstances"))
        MC_DAMAGED(job, "it is one level of an LDtk project; open the .ldtk file");
    else if (json_object_get(tree, "maps") || json_object_get(tree, "patterns"))
        mc__read_tiled_world(scene, tree);
    else
        mc__read_tiled_map(scene, tree, mc__add_area(scene, "", (mc_point){0, 0}, scene));
}

/* Tells of each name that the file has, by kind, and returns the first of them as a list. */
static const char *import_tell_names(const mc__scene *scene)
{
    mc__job *job = scene->job;
    const char *list = "";
    for (mc__label_kind kind = MC_LABEL_LAYER; kind < MC_LABEL_KINDS; kind++) {
        for (const mc__name *name = scene->names; name; name = name->next) {
            if (name->label->kind != kind)
                continue;
            const char *text = mc__spell_label(job, name->label);
            void **told = mc__memo(job, "told %s", text);
            if (*told)
                continue;
            *told = job;
            mc__tell(job, (mc_import_note){.kind = MC_IMPORT_NAME, .text = text});
            if (strlen(list) < IMPORT_NAMES_TEXT)
                list = mc__joined(job, list, text);
        }
    }
    return mc__print(job, "%s%s", list[0] ? list : "no layers",
                     strlen(list) < IMPORT_NAMES_TEXT ? "" : " and more");
}

static void import_tell_roles(const mc__mapping *mapping)
{
    for (mc__role role = MC_ROLES; role-- > 0;) {
        for (const mc__selector *one = mapping->selectors; one; one = one->next) {
            if (one->role != role || (one->guessed && one->count == 0))
                continue;
            mc__tell(mapping->job, (mc_import_note){.kind = MC_IMPORT_TAKEN,
                                                    .text = one->text,
                                                    .role = mc__role_rows[role].key,
                                                    .count = one->count});
        }
    }
}

static void import_draw(mc__draft_level *draft)
{
    bool has_terrain = mc__draw_scene(draft);
    import_tell_roles(draft->mapping);
    const char *names = import_tell_names(draft->scene);
    if (!has_terrain) {
        mc__tell(draft->job, (mc_import_note){.kind = MC_IMPORT_NOTHING_SOLID, .text = ""});
        mc__refuse(draft->job, MC_ERROR_ARGUMENT,
                   "nothing is solid; say what is with `solid` in [import], which `maskcast init` "
                   "writes. The file has %s",
                   names);
    }
    if (draft->scene->area_count > 1 && import_says(draft, "import", "between", "wall"))
        mc__fill_between_areas(draft, import_says(draft, "level", "bottom", "kill"));
}

static void import_run(mc__job *job, void *context)
{
    const import_call *call = context;
    mc__draft_level draft = {.job = job,
                             .given = call->settings ? call->settings : import_find_settings(job)};
    mc__mapping *mapping = mc__read_mapping(job, draft.given);
    mc__scene *scene = mc__scene_create(job, import_setting(job, draft.given, "import", "level"));
    import_read(scene);
    draft.from_above = import_says(&draft, "actor", "style", "topdown");
    mc__guess_roles(mapping, scene, draft.from_above);

    draft.scene = scene;
    draft.mapping = mapping;
    draft.size = mc__join_areas(scene);
    draft.shapes = import_says(&draft, "import", "shapes", "auto")   ? MC_SHAPES_AUTO
                   : import_says(&draft, "import", "shapes", "cell") ? MC_SHAPES_CELL
                                                                     : MC_SHAPES_ALPHA;
    import_draw(&draft);

    mc_settings *settings = mc__take_settings(job);
    mc_error cause;
    import_check(job, mc_settings_set(settings, "actor", "rules", "2", &cause), &cause);
    mc__write_parts(&draft, settings);
    for (const mc__role_row *row = mc__role_rows; row < mc__role_rows + MC_ROLES; row++)
        if (row->ability && mc_world_layer(draft.world, row->category))
            import_check(job, mc_settings_set(settings, "actor", row->ability, "yes", &cause),
                         &cause);
    import_check(job, mc_settings_merge(settings, draft.given, NULL, &cause), &cause);
    import_check(job, mc_level_from_world(draft.world, settings, job->allocator, call->out, &cause),
                 &cause);
}

mc_status mc_level_import(const char *path, const mc_settings *settings,
                          const mc_import_listener *listener, const mc_allocator *allocator,
                          mc_level **out, mc_error *error)
{
    if (out)
        *out = NULL;
    if (!out || !path)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no path, or no place for the level");
    mc__job job = {.file = path, .allocator = allocator, .listener = listener, .error = error};
    return mc__job_run(&job, import_run, &(import_call){settings, out});
}
