#include "verify/picture.h"
#include "verify/verify.h"

#include "shutdown.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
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

void choose_stems(const map_list *maps, const char *folder, string_list *stems)
{
    json_t *taken = need_memory(json_object());
    for (int32_t i = 0; i < maps->names.count; i++) {
        const char *name = maps->names.items[i], *base = path_base(name);
        int length = whole_letters(base, (size_t)(path_extension(name) - base), MAX_STEM_BYTES);
        char *wanted = text_format("%.*s", (int)(base - name) + length, name);
        char *stem = claim_name(taken, wanted);
        need_allocated(string_list_add(stems, "%s%s", folder, stem));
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

typedef struct replay_writer {
    const verified_map *map;
    const char *stem;
    string_list settings;
    json_t *labels;  /**< those taken */
    bool beside_map; /**< the replays that are there already are input, and may be the user's own */
} replay_writer;

/** A label keeps only what means nothing to a file system or a shell, which includes
 *  the letters of other scripts. */
static char *claim_label(replay_writer *writer, const char *name)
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
static bool has_replay(const replay_writer *writer, const char *path, const mc_replay *replay)
{
    mc_replay *old;
    if (mc_replay_load(path, NULL, &old, NULL) != MC_OK)
        return false;
    bool same = true;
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

/** A path that `replay` may be written to, or one that `has_it` already. */
static char *claim_path(replay_writer *writer, const mc_replay *replay, const char *name,
                        bool *has_it)
{
    for (;;) {
        char *label = claim_label(writer, name);
        char *path = text_format("%s.%s.replay", writer->stem, label);
        free(label);
        bool kept = writer->beside_map && access(path, F_OK) == 0;
        *has_it = kept && has_replay(writer, path, replay);
        if (!kept || *has_it)
            return path;
        free(path);
    }
}

static void write_replay(replay_writer *writer, const mc_replay *replay, const char *name,
                         json_t *entry)
{
    bool has_it;
    char *path = claim_path(writer, replay, name, &has_it);
    mc_error error;
    write_begin();
    mc_status status = has_it ? MC_OK
                              : mc_replay_save(replay, (const char *const *)writer->settings.items,
                                               writer->settings.count, path, &error);
    write_end();
    if (status == MC_OK)
        json_put(entry, "replay", json_text(path));
    else
        report_set_error(writer->map->report, error.message);
    free(path);
}

static void write_routes(replay_writer *writer, int32_t kind, const char *list)
{
    const verified_map *map = writer->map;
    for (int32_t i = 0; i < mc_level_object_count(map->level, kind); i++) {
        const mc_replay *replay = mc_report_object(map->proof, kind, i)->replay;
        if (replay)
            write_replay(writer, replay, mc_level_object(map->level, kind, i)->name,
                         json_array_get(json_object_get(map->report, list), (size_t)i));
    }
}

static void write_traps(replay_writer *writer)
{
    const verified_map *map = writer->map;
    for (int32_t i = 0; i < mc_report_finding_count(map->proof); i++) {
        const mc_replay *replay = mc_report_finding_replay(map->proof, i);
        if (!replay)
            continue;
        const char *code = mc_report_finding(map->proof, i)->code;
        int32_t number = 1;
        for (int32_t earlier = 0; earlier < i; earlier++)
            number += strcmp(mc_report_finding(map->proof, earlier)->code, code) == 0;
        char *name = text_format("%s-%d", code, number);
        write_replay(writer, replay, name,
                     json_array_get(json_object_get(map->report, "findings"), (size_t)i));
        free(name);
    }
}

static void write_replays(const verified_map *map, const level_options *options, const char *stem)
{
    replay_writer writer = {.map = map, .stem = stem, .labels = need_memory(json_object())};
    char *neighbour = text_format("%s%s", stem, path_extension(map->path));
    writer.beside_map = access(neighbour, F_OK) == 0;
    free(neighbour);
    if (options->config)
        add_config_file(&writer.settings, mc_level_settings(map->level));
    for (int32_t i = 0; i < options->assignments.count; i++)
        need_allocated(string_list_add(&writer.settings, "%s", options->assignments.items[i]));
    write_routes(&writer, MC_OBJECT_GOAL, "goals");
    write_routes(&writer, MC_OBJECT_ITEM, "items");
    write_traps(&writer);
    string_list_release(&writer.settings);
    json_decref(writer.labels);
}

void write_map_files(const verified_map *map, const level_options *options, const char *stem)
{
    mc_error error;
    int code = make_folders_for(stem);
    if (code != 0) {
        fail_with(&error, MC_ERROR_FILE, "%s: cannot make its folder: %s", stem, strerror(code));
        report_set_error(map->report, error.message);
        return;
    }
    write_replays(map, options, stem);
    char *path = text_format("%s" REPORT_PICTURE_ENDING, stem);
    if (picture_save(map, path, &error) == MC_OK)
        json_put(map->report, "picture", json_text(path));
    else
        report_set_error(map->report, error.message);
    free(path);
}
