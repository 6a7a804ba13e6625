#include "generate/generator.h"

#include "generate/landforms.h"
#include "generate/mend.h"
#include "program/level_options.h"
#include "program/text.h"

#include <stdlib.h>

#define MAX_DRAFTS 100
#define MAX_PROOFS 30
#define MAX_PROOFS_OF_A_DRAFT 5
#define MAX_LINT_ROUNDS 8
#define LEAST_JUMP 6
/* In percent of the map's width or of its height. */
#define ENDS_APART 40
#define ROUTE_SPAN 55

typedef enum outcome {
    OUTCOME_PROVED,
    OUTCOME_REJECTED, /**< another draft may do */
    OUTCOME_HOPELESS
} outcome;

static bool choose_size(order *o, const mc_tuning *tuning, mc_error *error)
{
    mc_tuning usual;
    mc_tuning_init(&usual, sizeof usual);
    int32_t unit = reach_least_unit(tuning), usual_unit = reach_least_unit(&usual);
    mc_point smallest = {o->kind->least_units.x * unit, o->kind->least_units.y * unit};
    if (o->size.x == 0)
        o->size = (mc_point){o->kind->usual_size.x * most(unit, usual_unit) / usual_unit,
                             o->kind->usual_size.y * most(unit, usual_unit) / usual_unit};
    if ((int64_t)o->size.x * o->size.y > MAX_GENERATED_PIXELS)
        fail_with(error, MC_ERROR_LIMIT, "%dx%d is past the limit of %d pixels for a generated map",
                  o->size.x, o->size.y, MAX_GENERATED_PIXELS);
    else if (o->size.x < smallest.x || o->size.y < smallest.y)
        fail_with(error, MC_ERROR_ARGUMENT,
                  "%dx%d is too small for a %dx%d actor: for %s, give a --size of at least %dx%d",
                  o->size.x, o->size.y, tuning->width, tuning->height, o->kind->name, smallest.x,
                  smallest.y);
    else if (o->spawn && !mc_rect_overlaps((mc_rect){o->spawn->x, o->spawn->y, 1, 1},
                                           (mc_rect){unit, 2 * unit, o->size.x - 2 * unit + 1,
                                                     o->size.y - 3 * unit + 1}))
        fail_with(error, MC_ERROR_ARGUMENT, "the spawn must lie between %d,%d and %d,%d", unit,
                  2 * unit, o->size.x - unit, o->size.y - unit);
    else
        return true;
    return false;
}

bool order_prepare(order *o, mc_error *error)
{
    mc_tuning tuning;
    mc_tuning_init(&tuning, sizeof tuning);
    mc_settings_tuning(o->wishes, &tuning);
    bool topdown = tuning.style == MC_STYLE_TOPDOWN;
    if (topdown && !o->kind->suits_topdown) {
        fail_with(error, MC_ERROR_ARGUMENT,
                  "a topdown actor cannot jump, so it can have caves but not %s", o->kind->name);
        return false;
    }
    mc_abilities abilities;
    mc_abilities_init(&abilities, sizeof abilities);
    mc_settings_abilities(o->wishes, &abilities);
    mc_controller *controller;
    if (!choose_size(o, &tuning, error) ||
        mc_controller_create_with(&tuning, &abilities, NULL, &controller, error) != MC_OK)
        return false;
    /* A great jumper gets larger scenery, as far as the map still holds a fair amount of it. */
    int32_t largest = least(o->size.x / o->kind->least_units.x, o->size.y / o->kind->least_units.y);
    reach_measure(&o->reach, controller, largest * 2 / 3, o->difficulty);
    mc_controller_destroy(controller);
    if (topdown || o->reach.height >= LEAST_JUMP)
        return true;
    fail_with(error, MC_ERROR_ARGUMENT,
              "generated levels need a jump_height of at least %d, not %d", LEAST_JUMP,
              tuning.jump_height);
    return false;
}

void proved_level_release(proved_level *made)
{
    mc_verifier_destroy(made->verifier);
    mc_level_destroy(made->level);
    dressed_release(&made->dressed);
    made->verifier = NULL;
    made->level = NULL;
}

/* Builds the level just as it will be loaded from its files. */
static bool build(const order *o, const sketch *s, proved_level *made, mc_error *error)
{
    proved_level_release(made);
    dress(&made->dressed, s, o->kind, o->wishes);
    mc_settings *settings;
    need_allocated(mc_settings_copy(o->shared, NULL, &settings) == MC_OK);
    /* Any warning rejects a draft, but for those about the user's files, which no draft mends. */
    const char *ignored = "stray-level-file, repeated-section";
    bool built =
        mc_settings_merge(settings, made->dressed.settings, NULL, error) == MC_OK &&
        mc_settings_set(settings, "verify", "ignore", ignored, error) == MC_OK &&
        mc_level_create(&made->dressed.pixels, settings, NULL, &made->level, error) == MC_OK;
    mc_settings_destroy(settings);
    return built;
}

static const mc_report *verify(proved_level *made, int64_t budget)
{
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    options.budget = budget;
    options.skip = MC_SKIP_ADVICE;
    mc_verifier_destroy(made->verifier);
    need_allocated(mc_verifier_create(made->level, &options, NULL, &made->verifier) == MC_OK);
    need_allocated(mc_verifier_step(made->verifier, INT64_MAX) == MC_OK);
    return mc_verifier_report(made->verifier);
}

/* Moves a place to the nearest one where the actor can stand, and says whether it moved. */
static bool settle(const mc_level *level, int32_t limit, mc_point *place)
{
    for (int32_t aside = 0; aside <= limit; aside = aside > 0 ? -aside : 1 - aside) {
        for (int32_t down = 0; down <= limit; down = down > 0 ? -down : 1 - down) {
            mc_point at = {place->x + aside, place->y + down};
            if (mc_controller_can_stand(mc_level_controller(level), mc_level_world(level), at.x,
                                        at.y)) {
                *place = at;
                return aside != 0 || down != 0;
            }
        }
    }
    return false;
}

/* Does what needs no search: puts the spawn and the goal on the ground, and mends the shapes. */
static bool tidy(const order *o, sketch *s, proved_level *made, mc_error *error)
{
    for (int32_t round = 0;; round++) {
        sketch_sweep(s);
        if (!build(o, s, made, error))
            return false;
        if (round == MAX_LINT_ROUNDS)
            return true;
        bool moved = settle(made->level, 2 * s->unit, &s->way[s->way_count - 1]);
        moved |= !o->spawn && settle(made->level, 2 * s->unit, &s->way[0]);
        int32_t changes = mend_shapes(s, verify(made, 1));
        made->mends += changes;
        if (!moved && changes == 0)
            return true;
    }
}

static bool spans(const sketch *s, int32_t across, int32_t down, int32_t percent)
{
    return abs(across) * 100 >= s->width * percent || abs(down) * 100 >= s->height * percent;
}

static bool ends_are_far_apart(const sketch *s)
{
    mc_point spawn = s->way[0], goal = s->way[s->way_count - 1];
    return spans(s, goal.x - spawn.x, goal.y - spawn.y, ENDS_APART);
}

static bool route_uses_the_map(const sketch *s, const proved_level *made)
{
    mc_play play;
    mc_play_start(&play, made->level);
    mc_point low = {play.actor.x, play.actor.y}, high = low;
    for (mc_replay_cursor at = {0};
         mc_replay_advance(made->route, &at, &play, made->level, NULL);) {
        low = (mc_point){least(low.x, play.actor.x), least(low.y, play.actor.y)};
        high = (mc_point){most(high.x, play.actor.x), most(high.y, play.actor.y)};
    }
    return spans(s, high.x - low.x, high.y - low.y, ROUTE_SPAN);
}

static void make_room_for_spawn(sketch *s, mc_point spawn)
{
    int32_t radius = tenths(s, 12), goal = s->way[s->way_count - 1].x;
    if (abs(s->width - goal - spawn.x) > abs(goal - spawn.x))
        sketch_mirror(s);
    mc_rect stand = {spawn.x - s->unit / 2, spawn.y, s->unit, tenths(s, 4)};
    mc_mask_carve_capsule(s->rock, (mc_point){spawn.x - s->unit / 2, spawn.y - radius},
                          (mc_point){spawn.x + s->unit / 2, spawn.y - radius}, radius, NULL, NULL);
    mc_mask_carve_circle(s->layers[LAYER_LAVA], spawn.x, spawn.y - s->unit / 2, radius, NULL, NULL);
    mc_mask_carve_circle(s->layers[LAYER_SPRING], spawn.x, spawn.y, 2 * radius, NULL, NULL);
    mc_mask_fill_rect(s->rock, stand, NULL);
    s->way[0] = spawn;
}

static const char *shortcoming(const mc_report *report)
{
    const mc_finding *first = mc_report_finding(report, 0);
    if (first)
        return first->message;
    const mc_result *result;
    for (int32_t kind = MC_OBJECT_GOAL; kind <= MC_OBJECT_ITEM; kind++)
        for (int32_t i = 0; (result = mc_report_object(report, kind, i)) != NULL; i++)
            if (result->verdict == MC_VERDICT_UNKNOWN)
                return "a goal or a gem is undecided";
    return "there is no proof that the player cannot get stuck";
}

static outcome prove(const order *o, sketch *s, proved_level *made, mc_error *error)
{
    if (o->spawn)
        make_room_for_spawn(s, *o->spawn);
    if (!ends_are_far_apart(s)) {
        fail_with(error, MC_ERROR_ARGUMENT, "the goal is too near the spawn");
        return OUTCOME_REJECTED;
    }
    for (int32_t proof = 0; proof < MAX_PROOFS_OF_A_DRAFT; proof++) {
        if (!tidy(o, s, made, error))
            return OUTCOME_HOPELESS;
        made->proofs++;
        const mc_report *report = verify(made, MC_DEFAULT_BUDGET);
        int32_t goal = mc_level_find_object(made->level, MC_OBJECT_GOAL, GOAL_NAME);
        made->route = mc_report_object(report, MC_OBJECT_GOAL, goal)->replay;
        if (mc_report_out_of_budget(report)) {
            fail_with(error, MC_ERROR_LIMIT,
                      "the verifier ran out of its budget; try a smaller map, or a faster actor");
            return OUTCOME_HOPELESS;
        }
        if (mc_report_outcome(report, true) == MC_OUTCOME_PASS &&
            mc_report_traps(report) == MC_TRAPS_NONE) {
            fail_with(error, MC_ERROR_ARGUMENT, "the route leaves most of the map aside");
            return route_uses_the_map(s, made) ? OUTCOME_PROVED : OUTCOME_REJECTED;
        }
        fail_with(error, MC_ERROR_ARGUMENT, "%s", shortcoming(report));
        int32_t changes = mend_routes(s, made->level, report);
        if (changes == 0)
            break;
        made->mends += changes;
    }
    return OUTCOME_REJECTED;
}

bool generate_level(const order *o, int64_t seed, proved_level *out, mc_error *error)
{
    *out = (proved_level){0};
    dice drafts = {(uint64_t)seed};
    outcome result = OUTCOME_REJECTED;
    while (result == OUTCOME_REJECTED && out->drafts < MAX_DRAFTS && out->proofs < MAX_PROOFS) {
        out->drafts++;
        sketch s;
        uint64_t high = roll(&drafts);
        sketch_open(&s, &o->reach, o->size, o->plain, high << 32 | roll(&drafts));
        o->kind->draw(&s);
        coat_floors(&s);
        out->mends = 0;
        result = prove(o, &s, out, error);
        sketch_close(&s);
    }
    if (result == OUTCOME_REJECTED)
        fail_with(error, MC_ERROR_ARGUMENT,
                  "none of %d drafts could be made to suit this actor; try a lower --difficulty, "
                  "a larger --size or another kind. In the last, %s",
                  out->drafts, error->message);
    return result == OUTCOME_PROVED;
}
