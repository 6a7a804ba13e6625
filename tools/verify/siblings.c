#include "verify/verify.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define BROKEN_CODE "replay-broken"

/* Each folder is read once, and not once for each of its thousands of maps. */
void list_replays(const map_list *maps, string_list *replays)
{
    string_list folders = {0};
    for (int32_t i = 0; i < maps->paths.count; i++) {
        const char *map = maps->paths.items[i];
        need_allocated(string_list_add(&folders, "%.*s", (int)(path_base(map) - map), map));
    }
    string_list_sort(&folders);
    for (int32_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        if (i > 0 && strcmp(folder, folders.items[i - 1]) == 0)
            continue;
        string_list names = {0};
        (void)folder_list(folder[0] ? folder : ".", &names);
        for (int32_t n = 0; n < names.count; n++)
            if (path_ends_with(names.items[n], ".replay"))
                need_allocated(string_list_add(replays, "%s%s", folder, names.items[n]));
        string_list_release(&names);
    }
    string_list_release(&folders);
    string_list_sort(replays);
}

static int32_t first_not_before(const string_list *sorted, const char *text)
{
    int32_t low = 0, high = sorted->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (strcmp(sorted->items[middle], text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/** cave.2.replay belongs to cave.2.png where there is one, and not to cave.png. */
static bool has_nearer_map(const char *replay, const char *rest, const char *extension)
{
    bool found = false;
    for (const char *dot = rest; !found && (dot = strchr(dot, '.')) != NULL; dot++) {
        char *map = text_format("%.*s%s", (int)(dot - replay), replay, extension);
        struct stat facts;
        found = stat(map, &facts) == 0;
        free(map);
    }
    return found;
}

/** A level of the replay's own, since it may carve and may have `set` lines. */
static mc_status load_level_for(const verify_plan *plan, const char *map, const mc_level *level,
                                const mc_replay *replay, mc_level **out, mc_error *error)
{
    if (mc_replay_setting_at(replay, 0))
        return level_options_load(plan->level, map, replay, out, error);
    mc_status status = mc_level_copy(level, NULL, out);
    return status == MC_OK ? MC_OK : fail_with(error, status, "%s", mc_status_text(status));
}

static json_t *play_one(const char *path, const mc_replay *replay, mc_level *level)
{
    mc_play play;
    mc_play_start(&play, level);
    mc_replay_cursor cursor = {0};
    while (mc_replay_advance(replay, &cursor, &play, level, NULL)) {
    }
    mc_error why;
    bool holds = mc_replay_check(replay, &play, level, &why);
    json_t *entry = need_memory(json_pack("{so sb si si}", "replay", json_text(path), "holds",
                                          holds, "x", play.actor.x, "y", play.actor.y));
    if (!holds)
        json_put(entry, "message", json_text(why.message));
    return entry;
}

static bool play_file(const verify_plan *plan, const char *map, const mc_level *level,
                      const char *path, mc_verifier *verifier, json_t *played, mc_error *error)
{
    mc_replay *replay;
    if (mc_replay_load(path, NULL, &replay, error) != MC_OK)
        return false;
    mc_level *own = NULL;
    mc_status status = load_level_for(plan, map, level, replay, &own, error);
    if (status != MC_OK) {
        fail_with(error, status, "%s: %s", path, error->message);
    } else {
        json_push(played, play_one(path, replay, own));
        status = mc_verifier_offer(verifier, replay);
        if (status != MC_OK)
            fail_with(error, status, "%s: %s", path, mc_status_text(status));
    }
    mc_level_destroy(own);
    mc_replay_destroy(replay);
    return status == MC_OK;
}

bool play_siblings(const verify_plan *plan, const char *map, const mc_level *level,
                   mc_verifier *verifier, json_t *played, mc_error *error)
{
    const char *extension = path_extension(map);
    char *prefix = text_format("%.*s.", (int)(extension - map), map);
    size_t length = strlen(prefix);
    bool readable = true;
    for (int32_t i = first_not_before(&plan->replays, prefix); i < plan->replays.count; i++) {
        const char *path = plan->replays.items[i];
        if (strncmp(path, prefix, length) != 0)
            break;
        mc_error cause;
        if (strchr(path + length, '/') || has_nearer_map(path, path + length, extension) ||
            play_file(plan, map, level, path, verifier, played, &cause))
            continue;
        if (readable)
            *error = cause;
        readable = false;
    }
    free(prefix);
    return readable;
}

static bool ignores_broken_replays(const mc_level *level)
{
    char codes[MC_MAX_VALUE + 1];
    if (mc_settings_get(mc_level_settings(level), "verify", "ignore", codes, sizeof codes) != MC_OK)
        return false;
    char *rest;
    for (char *code = strtok_r(codes, ", ", &rest); code; code = strtok_r(NULL, ", ", &rest))
        if (strcasecmp(code, BROKEN_CODE) == 0)
            return true;
    return false;
}

void report_siblings(const verified_map *map, json_t *played)
{
    if (json_array_size(played) == 0)
        return;
    json_put(map->report, "replays", json_incref(played));
    if (ignores_broken_replays(map->level))
        return;
    for (size_t i = 0; i < json_array_size(played); i++) {
        const json_t *entry = json_array_get(played, i);
        if (json_is_true(json_object_get(entry, "holds")))
            continue;
        char *message = text_format("%s: %s", path_base(member_text(entry, "replay")),
                                    member_text(entry, "message"));
        mc_rect end =
            mc_controller_box(mc_level_controller(map->level), (int32_t)member_number(entry, "x"),
                              (int32_t)member_number(entry, "y"));
        report_add_finding(map->report, &(mc_finding){.code = BROKEN_CODE,
                                                      .message = message,
                                                      .severity = MC_SEVERITY_ERROR,
                                                      .count = 1,
                                                      .rect = end});
        report_set_status(map->report, STATUS_FAILED);
        free(message);
    }
}
