/* Playing the replays beside a map, and what the report says of them. */
#include "verify/verify.h"

#include <stdlib.h>
#include <string.h>

#define BROKEN_CODE "replay-broken"

/** A level of the replay's own, since it may carve, and may have `set` lines or other rules. */
static mc_status load_level_for(const verified_map *map, const mc_replay *replay, mc_level **out,
                                mc_error *error)
{
    if (replay_needs_own_level(replay, map->level))
        return level_options_load(map->plan->level, map->path, replay, NULL, out, error);
    mc_status status = mc_level_copy(map->level, NULL, out);
    return status == MC_OK ? MC_OK : fail_with(error, status, "%s", mc_status_text(status));
}

/** What a replay has used, up to `cursor`, that verdicts leave out. */
static json_t *describe_aids(const verified_map *map, const mc_replay *replay,
                             mc_replay_cursor cursor)
{
    bool impulses = false, digging = false;
    for (int32_t i = 0; i < cursor.step; i++) {
        int32_t kind = mc_replay_step_at(replay, i)->kind;
        impulses |= kind == MC_STEP_IMPULSE || kind == MC_STEP_SPEED;
        digging |= kind == MC_STEP_CARVE;
    }
    json_t *aids = json_array();
    if (impulses)
        json_push(aids, json_string("impulses"));
    if (digging)
        json_push(aids, json_string("digging"));
    if (mc_replay_setting_at(replay, 0))
        json_push(aids, json_string("settings"));
    if (replay_has_other_rules(replay, map->level))
        json_push(aids, json_string("rules"));
    return aids;
}

/** Fills in `entry`, unless the time runs out first. */
static void play_one(const verified_map *map, const mc_replay *replay, player *p, json_t *entry)
{
    while (player_advance(p, replay))
        if (runs_out_of_time(map))
            return;
    mc_error why;
    bool holds = mc_replay_check(replay, &p->play, p->level, &why);
    json_put(entry, "holds", json_boolean(holds));
    json_put(entry, "x", json_integer(p->play.actor.x));
    json_put(entry, "y", json_integer(p->play.actor.y));
    if (!holds)
        json_put(entry, "message", json_text(why.message));
    report_add_winnings(entry, &p->play, p->level);
    json_put(entry, "aids", describe_aids(map, replay, p->cursor));
}

static bool play_sibling(const verified_map *map, const char *path, const mc_replay *replay,
                         json_t *entry, mc_error *error)
{
    mc_level *own = NULL;
    player p = {0};
    const char *mismatch = replay_mismatch(replay, map->plan->plugin);
    if (mismatch)
        fail_with(error, MC_ERROR_FORMAT, "%s", mismatch);
    bool ready = !mismatch && load_level_for(map, replay, &own, error) == MC_OK &&
                 player_open(&p, map->plan->plugin, own, error);
    if (ready)
        play_one(map, replay, &p, entry);
    else
        fail_with(error, MC_ERROR_FORMAT, "%s: %s", path, error->message);
    player_close(&p);
    mc_level_destroy(own);
    return ready;
}

static void note_passed_over(const verified_map *map, const char *path)
{
    char *message = text_format("%s is for %s, and was not played", path_base(path),
                                map->plan->plugin ? "maskcast's own actor" : "a game's own code");
    mc_finding note = {.code = "other-replay", .message = message, .count = 1};
    json_put(report_add_note(map->report, &note), "replay", json_text(path));
    free(message);
}

static bool play_file(const verified_map *map, const char *path, offers *list, json_t *played,
                      mc_error *error)
{
    mc_replay *replay = NULL;
    if (!runs_out_of_time(map) && mc_replay_load(path, NULL, &replay, error) != MC_OK)
        return false;
    if (replay && mc_replay_is_for_game(replay) != (map->plan->plugin != NULL)) {
        note_passed_over(map, path);
        mc_replay_destroy(replay);
        return true;
    }
    json_t *entry = need_memory(json_pack("{so sn}", "replay", json_text(path), "holds"));
    bool fine = !replay || play_sibling(map, path, replay, entry, error);
    if (fine)
        json_push(played, json_incref(entry));
    json_decref(entry);
    if (fine && replay && !runs_out_of_time(map))
        list->replays[list->count++] = replay;
    else
        mc_replay_destroy(replay);
    return fine;
}

/* The map still gets its verdicts beside a replay that cannot be read. */
json_t *play_siblings(const verified_map *map, offers *list)
{
    const siblings *own = &map->plan->siblings[map->index];
    if (own->clash)
        report_set_error(map->report, own->clash);
    json_t *played = need_memory(json_array());
    *list = (offers){need_memory(calloc((size_t)own->paths.count + 1, sizeof(mc_replay *))), 0};
    mc_error error;
    for (int32_t i = 0; i < own->paths.count; i++)
        if (!play_file(map, own->paths.items[i], list, played, &error))
            report_set_error(map->report, error.message);
    return played;
}

void offers_release(offers *list)
{
    for (int32_t i = 0; i < list->count; i++)
        mc_replay_destroy(list->replays[i]);
    free(list->replays);
}

static void report_broken(const verified_map *map, const json_t *entry)
{
    char *message = text_format("%s: %s", path_base(member_text(entry, "replay")),
                                member_text(entry, "message"));
    mc_rect end = box_at(
        map, (mc_point){(int32_t)member_number(entry, "x"), (int32_t)member_number(entry, "y")});
    report_add_finding(map->report, &(mc_finding){.code = BROKEN_CODE,
                                                  .message = message,
                                                  .severity = MC_SEVERITY_ERROR,
                                                  .count = 1,
                                                  .rect = end});
    report_set_status(map->report, STATUS_FAILED);
    free(message);
}

static bool has_won(const json_t *entry, int32_t kind, const char *name)
{
    if (kind == MC_OBJECT_GOAL)
        return strcmp(member_text(entry, "goal"), name) == 0;
    const json_t *items = json_object_get(entry, "items");
    for (size_t i = 0; i < json_array_size(items); i++)
        if (strcmp(json_string_value(json_array_get(items, i)), name) == 0)
            return true;
    return false;
}

/** Says how a replay can reach goals, or items, that are proved unreachable. */
static void note_aided_win(const verified_map *map, const json_t *entry, int32_t kind)
{
    const mc_object *first = NULL;
    int32_t count = 0;
    for (int32_t i = mc_level_object_count(map->level, kind); i-- > 0;) {
        const mc_object *object = mc_level_object(map->level, kind, i);
        if (result_of(map, kind, i)->verdict == MC_VERDICT_UNREACHABLE &&
            has_won(entry, kind, object->name)) {
            first = object;
            count++;
        }
    }
    const json_t *aids = json_object_get(entry, "aids");
    if (!first || json_array_size(aids) == 0)
        return;
    document text;
    document_open(&text);
    (void)fprintf(text.stream, "%s reaches %s '%s'", path_base(member_text(entry, "replay")),
                  kind == MC_OBJECT_GOAL ? "goal" : "item", first->name);
    if (count > 1)
        (void)fprintf(text.stream, " and %d more", count - 1);
    for (size_t i = 0; i < json_array_size(aids); i++)
        (void)fprintf(text.stream, i == 0 ? " with its own %s" : " and %s",
                      json_string_value(json_array_get(aids, i)));
    (void)fputs("; 'unreachable' is for buttons alone, on the level as it stands", text.stream);
    document_close(&text);
    mc_finding note = {
        .code = "aided-replay", .message = text.bytes, .count = count, .rect = first->rect};
    json_put(report_add_note(map->report, &note), "replay",
             json_incref(json_object_get(entry, "replay")));
    free(text.bytes);
}

void report_siblings(const verified_map *map, json_t *played)
{
    if (json_array_size(played) == 0)
        return;
    json_put(map->report, "replays", json_incref(played));
    bool must_hold = !level_lists(map->level, "ignore", BROKEN_CODE);
    for (size_t i = 0; i < json_array_size(played); i++) {
        const json_t *entry = json_array_get(played, i), *holds = json_object_get(entry, "holds");
        if (must_hold && json_is_false(holds))
            report_broken(map, entry);
        if (must_hold && json_is_null(holds))
            report_set_status(map->report, STATUS_UNDECIDED);
        note_aided_win(map, entry, MC_OBJECT_GOAL);
        note_aided_win(map, entry, MC_OBJECT_ITEM);
    }
}
