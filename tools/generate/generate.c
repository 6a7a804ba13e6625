#include "batch.h"
#include "generate/generator.h"
#include "output.h"
#include "program/level_facts.h"
#include "program/sibling_search.h"
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_COUNT 1000000
/* What a JSON reader that has only doubles still holds exactly, with room for the count. */
#define MAX_SEED 999999999999999

static const level_kind *const kinds[] = {&hills_kind, &caves_kind,  &islands_kind,
                                          &tower_kind, &course_kind, NULL};

enum {
    FILE_MAP,
    FILE_SETTINGS,
    FILE_REPLAY,
    FILE_COUNT
};

typedef struct generate_run {
    order order;
    const char *out;
    file_table inputs;
    int64_t first_seed;
    int digits; /**< of the seed in each name; 0 for no number */
    bool force, json;
    const level_options *level;
    string_list maps;   /**< their paths */
    siblings *siblings; /**< for each map, its old replays */
    int status;
} generate_run;

static void list_maps(generate_run *run, int64_t count)
{
    const char *extension = path_extension(run->out);
    for (int64_t seed = run->first_seed; seed < run->first_seed + count; seed++)
        need_allocated(run->digits == 0 ? string_list_add(&run->maps, "%s", run->out)
                                        : string_list_add(&run->maps, "%.*s-%0*" PRId64 "%s",
                                                          (int)(extension - run->out), run->out,
                                                          run->digits, seed, extension));
}

/* A map's old files keep their letter case, or the new ones would stand beside them. */
static bool name_files(const generate_run *run, int64_t index, char **paths, mc_error *error)
{
    const char *map = run->maps.items[index], *replay = siblings_main(&run->siblings[index], map);
    char level_file[PATH_MAX];
    if (level_options_file_path(run->level, map, level_file, error) != MC_OK)
        return false;
    paths[FILE_MAP] = text_format("%s", map);
    paths[FILE_SETTINGS] = text_format("%s", level_file);
    paths[FILE_REPLAY] = replay ? text_format("%s", replay)
                                : text_format("%.*s.replay", (int)(path_extension(map) - map), map);
    return true;
}

static bool may_write(const generate_run *run, char *const *paths, mc_error *error)
{
    for (int32_t i = 0; i < FILE_COUNT; i++) {
        if (!inputs_allow(&run->inputs, paths[i], error))
            return false;
        struct stat facts;
        if (lstat(paths[i], &facts) != 0 || (run->force && !S_ISDIR(facts.st_mode)))
            continue;
        fail_with(error, MC_ERROR_FILE, "%s exists already, and was left as it is%s", paths[i],
                  S_ISDIR(facts.st_mode) ? "" : "; --force replaces it");
        return false;
    }
    return true;
}

static bool is_black_on_white(const proved_level *made, bool plain)
{
    return plain && strcmp(mc_level_solid_rule(made->level), "dark") == 0;
}

/* The map comes last, so that one that exists has its other files. */
static bool save(const generate_run *run, const proved_level *made, char *const *paths,
                 mc_error *error)
{
    const mc_mask *terrain = mc_world_layer(mc_level_world(made->level), MC_SOLID);
    mc_file_set *files;
    need_allocated(mc_file_set_create(NULL, &files) == MC_OK);
    mc_status status = mc_file_set_add_settings(files, made->dressed.settings, paths[FILE_SETTINGS],
                                                run->force ? 0 : MC_KEEP_EXISTING, error);
    if (status == MC_OK)
        status = mc_file_set_add_replay(files, made->route, NULL, 0, paths[FILE_REPLAY], error);
    if (status == MC_OK)
        status = is_black_on_white(made, run->order.plain)
                     ? mc_file_set_add_mask(files, terrain, paths[FILE_MAP], error)
                     : mc_file_set_add_pixels(files, &made->dressed.pixels, paths[FILE_MAP], error);
    if (status == MC_OK)
        status = commit_files(files, error);
    mc_file_set_destroy(files);
    return status == MC_OK;
}

static void describe(json_t *report, const proved_level *made, char *const *paths)
{
    const mc_world *world = mc_level_world(made->level);
    char *hash = text_format("%016" PRIx64, mc_mask_hash(mc_world_layer(world, MC_SOLID)));
    json_put(report, "level_file", json_text(paths[FILE_SETTINGS]));
    json_put(report, "replay", json_text(paths[FILE_REPLAY]));
    json_put(report, "width", json_integer(mc_world_map_rect(world).w));
    json_put(report, "height", json_integer(mc_world_map_rect(world).h));
    json_put(report, "ticks", json_integer(mc_replay_ticks(made->route)));
    json_put(report, "gems", json_integer(mc_level_object_count(made->level, MC_OBJECT_ITEM)));
    json_put(report, "drafts", json_integer(made->drafts));
    json_put(report, "mends", json_integer(made->mends));
    json_put(report, "hash", json_text(hash));
    free(hash);
}

static void *make_level(void *context, int64_t index)
{
    const generate_run *run = context;
    char *paths[FILE_COUNT] = {0};
    json_t *report = need_memory(json_object());
    json_put(report, "schema", json_integer(1));
    json_put(report, "map", json_text(run->maps.items[index]));
    json_put(report, "kind", json_text(run->order.kind->name));
    json_put(report, "seed", json_integer(run->first_seed + index));

    proved_level made = {0};
    mc_error error;
    const char *status = "error";
    if (name_files(run, index, paths, &error) && may_write(run, paths, &error)) {
        if (!generate_level(&run->order, run->first_seed + index, &made, &error))
            status = "fail";
        else if (save(run, &made, paths, &error))
            status = "pass";
    }
    json_put(report, "status", json_text(status));
    if (strcmp(status, "pass") == 0)
        describe(report, &made, paths);
    else
        json_put(report, "error", json_text(error.message));
    proved_level_release(&made);
    for (int32_t i = 0; i < FILE_COUNT; i++)
        free(paths[i]);
    return report;
}

static void emit_level(void *context, int64_t index, void *result)
{
    (void)index;
    generate_run *run = context;
    json_t *report = result;
    int status = report_status(report);
    run->status = worse_status(run->status, status);
    if (status == STATUS_TROUBLE)
        complain("%s", member_text(report, "error"));
    else if (status == STATUS_FAILED)
        complain("%s: %s", member_text(report, "map"), member_text(report, "error"));
    if (run->json) {
        print_json(report);
    } else if (status == STATUS_PASSED) {
        print_plain(stdout, "Wrote %s with its level file and replay: %dx%d, won in %.1f s",
                    member_text(report, "map"), run->order.size.x, run->order.size.y,
                    (double)member_number(report, "ticks") / MC_TICKS_PER_SECOND);
        (void)putchar('\n');
    }
    json_decref(report);
}

static const level_kind *read_kind(const invocation *call)
{
    for (const level_kind *const *kind = kinds; *kind; kind++)
        if (strcasecmp(call->operands[0], (*kind)->name) == 0)
            return *kind;
    usage_error(call, "the kinds are hills, caves, islands, tower and course, not \"%s\"",
                call->operands[0]);
}

static void read_options(const invocation *call, generate_run *run, int64_t count)
{
    order *o = &run->order;
    o->kind = read_kind(call);
    o->difficulty = (int32_t)option_integer(call, "difficulty", 0, 100, 50);
    o->plain = option_given(call, "plain");
    if (option_given(call, "size")) {
        o->size = parse_pair(call, "--size", option_value(call, "size"), 'x');
        if (least(o->size.x, o->size.y) < 1 || most(o->size.x, o->size.y) > MC_MAX_SIDE)
            usage_error(call, "--size takes sides from 1 to the limit of %d", MC_MAX_SIDE);
    }
    run->out = option_value(call, "out");
    if (!run->out || !path_ends_with(run->out, ".png"))
        usage_error(call, "--out must name the PNG to write, as in --out %s.png", o->kind->name);
    run->first_seed = option_integer(call, "seed", 0, MAX_SEED, 1);
    for (int64_t last = run->first_seed + count - 1;
         option_given(call, "count") && (last > 0 || run->digits < 3); last /= 10)
        run->digits++;
    run->force = option_given(call, "force");
    run->json = option_given(call, "json");
}

/* Refuses the keys that a generated level has no use for. Returns whether a spawn is given. */
static bool read_assignments(const invocation *call, mc_point *spawn)
{
    level_options alone = {.assignments = call->level.assignments};
    mc_settings *given;
    mc_error error;
    if (level_options_settings(&alone, NULL, NULL, &given, &error) != MC_OK)
        usage_error(call, "%s", error.message);
    bool has_spawn = false;
    const mc_setting *each;
    for (int32_t i = 0; (each = mc_settings_at(given, i)); i++) {
        if (strcmp(each->section, "level") == 0 && strcmp(each->key, "spawn") == 0) {
            has_spawn = *each->value;
            *spawn = has_spawn ? parse_pair(call, "--spawn", each->value, ',') : *spawn;
        } else if (strcmp(each->section, "actor") != 0 && strcmp(each->section, "colours") != 0 &&
                   strcmp(each->section, "sensors") != 0 && strcmp(each->key, "solid") != 0 &&
                   strcmp(each->key, "empty") != 0) {
            usage_error(call, "generate cannot take %s.%s; set it in the level file afterwards",
                        each->section, each->key);
        }
    }
    mc_settings_destroy(given);
    return has_spawn;
}

/* The settings of a new map in the folder of `out`. An old NAME.ini has no say, or --force would
 * give other pixels than a first run. */
static bool load_settings(const level_options *options, const char *out, mc_settings **settings,
                          mc_error *error)
{
    /* Folders that are still to be made hold no level file. */
    char *folder = text_format("%s", out);
    size_t length = strlen(folder);
    while (length > 0 && (folder[length - 1] != '/' || access(folder, F_OK) != 0))
        folder[--length] = '\0';
    char *nameless = text_format("%s.maskcast-new.png", folder);
    free(folder);
    mc_status status = level_options_settings(options, nameless, NULL, settings, error);
    free(nameless);
    return status == MC_OK;
}

/* Settings give up their warnings only as the findings of a level, for which any image will do. */
static void show_warnings(const mc_settings *settings)
{
    mc_pixels dot = {
        .bytes = (const uint8_t[]){0}, .stride = 1, .width = 1, .height = 1, .channels = 1};
    mc_level *level;
    if (mc_level_create(&dot, settings, NULL, &level, NULL) == MC_OK)
        complain_of_level_files(level);
    mc_level_destroy(level);
}

static bool make_folders(const char *out, mc_error *error)
{
    int code = make_folders_for(out);
    if (code != 0)
        fail_with(error, MC_ERROR_FILE, "%s: cannot write: %s", out, strerror(code));
    return code == 0;
}

static int run_generate(const invocation *call)
{
    generate_run run = {.level = &call->level};
    int64_t count = option_integer(call, "count", 1, MAX_COUNT, 1);
    int32_t jobs = option_jobs(call);
    read_options(call, &run, count);
    mc_point spawn = {0};
    run.order.spawn = read_assignments(call, &spawn) ? &spawn : NULL;

    mc_settings *wishes = NULL, *shared = NULL;
    mc_error error;
    bool ready = load_settings(&call->level, run.out, &wishes, &error) &&
                 load_settings(&(level_options){0}, run.out, &shared, &error);
    if (ready)
        settings_ask_for_newest_rules(wishes);
    run.order.wishes = wishes;
    run.order.shared = shared;
    if (ready && order_prepare(&run.order, &error) && make_folders(run.out, &error)) {
        show_warnings(wishes);
        inputs_add_settings(&run.inputs, wishes);
        inputs_add_settings(&run.inputs, shared);
        list_maps(&run, count);
        run.siblings = siblings_find(&run.maps);
        batch_run(&(batch){count, jobs, "Generating", &run, make_level, emit_level});
        siblings_release(run.siblings, run.maps.count);
        string_list_release(&run.maps);
    } else {
        complain("%s", error.message);
        run.status = STATUS_TROUBLE;
    }
    file_table_release(&run.inputs);
    mc_settings_destroy(wishes);
    mc_settings_destroy(shared);
    return run.status;
}

static const option_row options[] = {
    {"out", "FILE.png", "the map; NAME.ini and NAME.replay go beside it"},
    {"seed", "N", "the same seed gives the same level (default: 1)"},
    {"size", "WxH", "in pixels (default: one that suits the kind)"},
    {"difficulty", "N", "from 0, easy jumps, to 100, near the limit (default: 50)"},
    {"plain", NULL, "two colours: no planks, springs, lava, water and the like"},
    {"count", "N", "make N levels from consecutive seeds, as NAME-SEED.png"},
    {"force", NULL, "replace files that exist"},
    JSON_OPTION_ROW,
    JOBS_OPTION_ROW,
    {NULL, NULL, NULL},
};

const command generate_command = {
    .name = "generate",
    .operands = "KIND --out FILE.png",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make a level for your actor, with a replay that wins it",
    .details = "Draws a level for the [actor] tuning, and mends it until it passes\n"
               "'maskcast verify --strict --require no-traps'. The kinds:\n"
               "  hills    rolling ground with pits and overhangs\n"
               "  caves    a maze of chambers, tunnels and shafts\n"
               "  islands  floating islands in tiers\n"
               "  tower    a climb on one-way platforms\n"
               "  course   a test track of slopes, steps, gaps and ceilings\n",
    .examples = "  maskcast generate caves --seed 7 --size 1920x1080 --out cave.png\n"
                "  maskcast generate tower --count 20 --config hero.ini --out levels/tower.png\n",
    .options = options,
    .run = run_generate,
};
