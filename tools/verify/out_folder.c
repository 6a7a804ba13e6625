#include "verify/page/page.h"
#include "verify/picture.h"
#include "verify/verify.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    /* Together with the endings, these stay within the 255 bytes of a file name. */
    MAX_STEM_BYTES = 160,
    MAX_LABEL_BYTES = 64
};

/** Returns `wanted`, or that with "-2", "-3", ... if `taken` has it. `taken` is a JSON object that
 *  serves as a hash table. Letter case is ignored, as some file systems do. */
static char *claim_name(json_t *taken, const char *wanted)
{
    char *key = text_format("%s", wanted);
    for (char *letter = key; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    json_t *uses = json_object_get(taken, key);
    char *name;
    if (uses) {
        (void)json_integer_set(uses, json_integer_value(uses) + 1);
        char *numbered = text_format("%s-%lld", wanted, (long long)json_integer_value(uses));
        name = claim_name(taken, numbered);
        free(numbered);
    } else {
        need_allocated(json_object_set_new_nocheck(taken, key, json_integer(1)) == 0);
        name = text_format("%s", wanted);
    }
    free(key);
    return name;
}

/** How much of `text` fits in `most` bytes without cutting a UTF-8 sequence. */
static int whole_letters(const char *text, size_t length, size_t most)
{
    if (length <= most)
        return (int)length;
    while (most > 1 && ((unsigned char)text[most] & 0xc0) == 0x80)
        most--;
    return (int)most;
}

/** A stem whose picture would not replace an input. */
static char *claim_stem(const verify_plan *plan, json_t *taken, const char *wanted)
{
    for (;;) {
        char *stem = claim_name(taken, wanted);
        char *picture = text_format("%s" REPORT_PICTURE_ENDING, stem);
        bool allowed = inputs_allow(&plan->inputs, picture, NULL);
        free(picture);
        if (allowed)
            return stem;
        free(stem);
    }
}

void choose_stems(verify_plan *plan, const char *folder)
{
    const map_list *maps = &plan->maps;
    json_t *taken = need_memory(json_object());
    for (int32_t i = 0; i < maps->names.count; i++) {
        const char *name = maps->names.items[i], *base = path_base(name);
        int length = whole_letters(base, (size_t)(path_extension(name) - base), MAX_STEM_BYTES);
        char *wanted = text_format("%s%.*s", folder, (int)(base - name) + length, name);
        char *stem = claim_stem(plan, taken, wanted);
        need_allocated(string_list_add(&plan->stems, "%s", stem));
        free(stem);
        free(wanted);
    }
    json_decref(taken);
}

/** Whoever plays the replay will not have the file given to --config, which is the first file. */
static void add_config_file(string_list *list, const mc_settings *settings)
{
    const mc_setting *each;
    for (int32_t i = 0; (each = mc_settings_at(settings, i)) != NULL; i++)
        if (each->file == 0 && each->key[0] && strcmp(each->key, "art") != 0)
            need_allocated(
                string_list_add(list, "%s.%s=%s", each->section, each->key, each->value));
}

typedef struct map_writer {
    const verified_map *map;
    const char *stem;
    string_list settings;
    json_t *labels;  /**< those taken */
    bool beside_map; /**< a map of that name is there, so its replays may be the user's own */
    mc_file_set *files;
    route_list routes;
    string_list paths; /**< of the routes, for the report once all are written */
    mc_status status;
    mc_error error;
} map_writer;

/** A label keeps only what means nothing to a file system or a shell, which includes
 *  the letters of other scripts. */
static char *claim_label(map_writer *writer, const char *name)
{
    char *plain = text_format("%.*s", whole_letters(name, strlen(name), MAX_LABEL_BYTES), name);
    for (char *letter = plain; *letter; letter++)
        if ((unsigned char)*letter < 0x80 && !isalnum((unsigned char)*letter) && *letter != '-')
            *letter = '_';
    char *label = claim_name(writer->labels, plain);
    free(plain);
    return label;
}

/** Whether the file has the steps and the `set` lines that writing `replay` would give it. */
static bool has_replay(const map_writer *writer, const char *path, const mc_replay *replay)
{
    mc_replay *old;
    if (path_is_special(path) || mc_replay_load(path, NULL, &old, NULL) != MC_OK)
        return false;
    bool same = mc_replay_is_for_game(old) == mc_replay_is_for_game(replay);
    for (int32_t i = 0; same; i++) {
        const mc_replay_step *a = mc_replay_step_at(old, i), *b = mc_replay_step_at(replay, i);
        if (!a && !b)
            break;
        same = a && b && memcmp(a, b, sizeof *a) == 0;
    }
    for (int32_t i = 0, extra = writer->settings.count; same; i++) {
        const char *a = mc_replay_setting_at(old, i);
        const char *b =
            i < extra ? writer->settings.items[i] : mc_replay_setting_at(replay, i - extra);
        if (!a && !b)
            break;
        same = a && b && strcmp(a, b) == 0;
    }
    mc_replay_destroy(old);
    return same;
}

/** Whether a new file at `path` would be read in place of a sibling that differs in case. */
static bool hides_sibling(const verified_map *map, const char *path)
{
    const string_list *paths = &map->plan->siblings[map->index].paths;
    for (int32_t i = 0; i < paths->count; i++)
        if (strcasecmp(path_base(paths->items[i]), path_base(path)) == 0)
            return true;
    return false;
}

/** A path that `replay` may be written to, or one that `has_it` already. */
static char *claim_path(map_writer *writer, const mc_replay *replay, const char *name, bool *has_it)
{
    for (;;) {
        char *label = claim_label(writer, name);
        char *path = text_format("%s.%s.replay", writer->stem, label);
        free(label);
        bool kept =
            !inputs_allow(&writer->map->plan->inputs, path, NULL) ||
            (writer->beside_map && (access(path, F_OK) == 0 || hides_sibling(writer->map, path)));
        *has_it = kept && has_replay(writer, path, replay);
        if (!kept || *has_it)
            return path;
        free(path);
    }
}

static void add_replay(map_writer *writer, const route *way)
{
    if (way->original < writer->paths.count) {
        need_allocated(string_list_add(&writer->paths, "%s", writer->paths.items[way->original]));
        return;
    }
    bool has_it;
    char *path = claim_path(writer, way->replay, way->name, &has_it);
    if (!has_it && writer->status == MC_OK)
        writer->status = mc_file_set_add_replay(writer->files, way->replay,
                                                (const char *const *)writer->settings.items,
                                                writer->settings.count, path, &writer->error);
    need_allocated(string_list_add(&writer->paths, "%s", path));
    free(path);
}

static bool has_map(const char *stem, const char *extension)
{
    char *map = text_format("%s%s", stem, extension);
    bool found = access(map, F_OK) == 0;
    free(map);
    return found;
}

static void add_replays(map_writer *writer)
{
    const verified_map *map = writer->map;
    const level_options *options = map->plan->level;
    writer->labels = need_memory(json_object());
    writer->beside_map = has_map(writer->stem, path_extension(map->path)) ||
                         has_map(writer->stem, ".png") || has_map(writer->stem, ".bmp");
    if (options->config)
        add_config_file(&writer->settings, mc_level_settings(map->level));
    for (int32_t i = 0; i < options->assignments.count; i++)
        need_allocated(string_list_add(&writer->settings, "%s", options->assignments.items[i]));
    for (int32_t i = 0; i < writer->routes.count; i++)
        add_replay(writer, &writer->routes.items[i]);
    string_list_release(&writer->settings);
    json_decref(writer->labels);
}

static bool write_all(map_writer *writer, const drawing *art, const char *picture)
{
    int code = make_folders_for(writer->stem);
    if (code != 0) {
        fail_with(&writer->error, MC_ERROR_FILE, "%s: cannot make its folder: %s", writer->stem,
                  strerror(code));
        return false;
    }
    add_replays(writer);
    return writer->status == MC_OK &&
           picture_add(writer->files, art, picture, &writer->error) == MC_OK &&
           commit_files(writer->files, &writer->error) == MC_OK;
}

void write_map_files(verified_map *map)
{
    map_writer writer = {
        .map = map, .stem = map->plan->stems.items[map->index], .routes = routes_list(map)};
    need_allocated(mc_file_set_create(NULL, &writer.files) == MC_OK);
    char *picture = text_format("%s" REPORT_PICTURE_ENDING, writer.stem);
    drawing art;
    if (drawing_make(&art, map, &writer.routes, &writer.error) == MC_OK &&
        write_all(&writer, &art, picture)) {
        json_put(map->report, "picture", json_text(picture));
        for (int32_t i = 0; i < writer.routes.count; i++)
            json_put(writer.routes.items[i].entry, "replay", json_text(writer.paths.items[i]));
        map->view = page_view(&art, &writer.routes);
    } else {
        report_set_error(map->report, writer.error.message);
    }
    drawing_release(&art);
    free(picture);
    string_list_release(&writer.paths);
    routes_release(&writer.routes);
    mc_file_set_destroy(writer.files);
}
