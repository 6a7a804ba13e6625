/* Building, copying and describing a level. */
#include "level/level.h"

#include <maskcast/regions.h>

#include "motion/controller.h"

enum {
    LEVEL_TINY = 8 /* a map fewer than this many actors wide or tall was probably drawn in tiles */
};

void mc_level_destroy(mc_level *level)
{
    if (!level)
        return;
    mc_allocator allocator = level->allocator;
    mc__level_clear_objects(level);
    mc__findings_clear(&level->findings, level);
    for (int32_t bit = 0; bit < MC_CATEGORIES; bit++)
        mc_mask_destroy(level->built[bit]);
    mc_world_destroy(level->world);
    mc__controllers_clear(&level->controllers);
    mc_settings_destroy(level->settings);
    mc__release(&allocator, level);
}

/* Makes a level with all that the settings alone decide. */
static mc_status level_begin(const mc_settings *settings, const mc_allocator *allocator,
                             mc_level **out)
{
    mc_level *level = *out = mc__allocate(allocator, 1, sizeof *level);
    if (!level)
        return MC_ERROR_MEMORY;
    level->allocator = mc__allocator(allocator);
    level->patrols = mc__settings_number(settings, "level", "patrols") != 0;
    const mc_setting *setting;
    for (int32_t i = 0, sensor = 0; (setting = mc_settings_at(settings, i)) != NULL; i++) {
        if (strcmp(setting->section, "sensors") == 0)
            memcpy(level->sensors[sensor++], setting->key, strlen(setting->key));
    }
    return mc_settings_copy(settings, allocator, &level->settings);
}

/* Once the level has its items. */
static mc_status level_make_controllers(mc_level *level, mc_error *error)
{
    mc_status status = mc__controllers_make(&level->controllers, level, level->settings, error);
    level->controller = level->controllers.all[0];
    return status;
}

static mc_status level_end(mc_status status, mc_level **out, mc_error *error)
{
    if (status == MC_OK)
        return MC_OK;
    mc_level_destroy(*out);
    *out = NULL;
    return status == MC_ERROR_MEMORY ? MC_FAIL(error, status, "out of memory") : status;
}

/* A new world has the default edges, so only the others need to be set. */
static mc_status level_set_edges(mc_level *level)
{
    static const char *const keys[] = {"sides", "top", "bottom"};
    int32_t edges[] = {level->world->sides, level->world->top, level->world->bottom};
    bool topdown = mc_controller_tuning(level->controller)->style == MC_STYLE_TOPDOWN;
    for (int32_t i = 0; i < MC_COUNT(edges); i++) {
        const char *value = mc__settings_value(level->settings, "level", keys[i]);
        if (topdown || mc__settings_given(level->settings, "level", keys[i]))
            edges[i] = mc__word_find(mc__word_of(value), "wall|open|kill|wrap");
    }
    if (edges[0] == MC_EDGE_WRAP && !mc__is_corrected(level->controller) &&
        mc__settings_given(level->settings, "level", "sides"))
        edges[0] = MC_EDGE_WALL;
    return mc_world_set_edges(level->world, edges[0], edges[1], edges[2]);
}

/* Each layer is let go as soon as the world has its copy. */
static mc_status level_make_world(mc_level *level, mc__painting *painting)
{
    mc_status status = mc_world_create(painting->layers[0], &level->allocator, &level->world);
    for (int32_t bit = 0; status == MC_OK && bit < MC_CATEGORIES; bit++) {
        if (!(MC_WORLD_LAYERS >> bit & 1) || !painting->layers[bit])
            continue;
        if (bit > 0)
            status = mc_world_set_layer(level->world, 1U << bit, painting->layers[bit]);
        mc_mask_destroy(painting->layers[bit]);
        painting->layers[bit] = NULL;
    }
    return status;
}

static mc_status level_check_materials(const mc_level *level, uint32_t *materials, mc_error *error)
{
    mc__word list = mc__word_of(mc__settings_value(level->settings, "level", "materials")), name;
    while (list.size > 0 && mc__word_next(&list, ',', &name)) {
        int32_t sensor = 0;
        while (sensor < MC_MAX_SENSORS && !mc__word_is(name, level->sensors[sensor]))
            sensor++;
        if (sensor == MC_MAX_SENSORS)
            return MC_FAIL(error, MC_ERROR_ARGUMENT, "materials has '%.*s', but [sensors] does not",
                           MC_WORD(name));
        *materials |= MC_SENSOR(sensor);
    }
    return MC_OK;
}

/* What the tuning's abilities need of the world. */
static mc_status level_fit_world(mc_level *level, mc_error *error)
{
    const mc_controller *controller = level->controller;
    uint32_t coatings = controller->surfaces & ~MC_WATER;
    mc_status status = level_check_materials(level, &coatings, error);
    level->world->coatings = mc__can(controller, MC_ABILITY_FALL) ? coatings : 0;
    if (status == MC_OK && mc__can(controller, MC_ABILITY_LADDERS))
        status = mc_world_add_ladder_tops(level->world);
    return status == MC_OK ? level_set_edges(level) : status;
}

static mc_status level_take_painted_spawn(mc_level *level, const mc_mask *layer)
{
    mc_regions *blobs;
    mc_status status = mc_regions_find(layer, true, 8, &level->allocator, &blobs);
    if (status != MC_OK)
        return status;
    mc_rect first = mc_regions_bounds(blobs, 0), second = mc_regions_bounds(blobs, 1);
    int32_t count = mc_regions_count(blobs);
    mc_regions_destroy(blobs);
    level->spawn = (mc_point){first.x + first.w / 2, first.y + first.h};
    level->has_spawn = true;
    if (count == 1)
        return MC_OK;
    return mc__findings_add(&level->findings, level, "extra-spawn", second, count - 1,
                            "%ld spawns are painted; the one at %ld,%ld is used, and the next is "
                            "at %ld,%ld",
                            (long)count, (long)level->spawn.x, (long)level->spawn.y,
                            (long)second.x + second.w / 2, (long)second.y + second.h);
}

static mc_status level_find_spawn(mc_level *level, const mc__painting *painting)
{
    int32_t given[4];
    if (mc__value_numbers(mc__settings_value(level->settings, "level", "spawn"), given) == 2) {
        level->spawn = (mc_point){given[0], given[1]};
        level->has_spawn = true;
        return MC_OK;
    }
    const mc_mask *painted = painting ? painting->layers[mc__lowest_bit(MC_TRAIT_SPAWN)] : NULL;
    if (painted)
        return level_take_painted_spawn(level, painted);
    mc_status status = mc__level_choose_spawn(level);
    mc_rect map = mc_world_map_rect(level->world);
    if (!level->has_spawn)
        level->spawn = (mc_point){map.w / 2, map.h / 2};
    return status;
}

static mc_status level_report_no_floor(mc_level *level)
{
    const mc_tuning *tuning = mc_controller_tuning(level->controller);
    mc_rect map = mc_world_map_rect(level->world);
    bool tiny = map.w < LEVEL_TINY * tuning->width || map.h < LEVEL_TINY * tuning->height;
    return mc__findings_add(&level->findings, level, "no-floor", map, 1,
                            "a %ldx%ld actor can stand nowhere in this %ldx%ld map; %s",
                            (long)tuning->width, (long)tuning->height, (long)map.w, (long)map.h,
                            tiny ? "if it is drawn at one pixel a tile, give it a scale, as with "
                                   "--set image.scale=16"
                                 : "check the solid rule and the actor's size");
}

/* A spawn above the map is not outside it: the actor drops in. */
static mc_status level_check_spawn(mc_level *level)
{
    mc_point at = level->spawn;
    mc_rect map = mc_world_map_rect(level->world);
    mc_rect box = mc_controller_box(level->controller, at.x, at.y);
    bool over_edge = box.x < 0 || box.x + box.w > map.w || at.y > map.h;
    if (mc__level_buries(level, at))
        return mc__findings_add(
            &level->findings, level, "spawn-buried", box, 1,
            "the actor starts inside solid at %ld,%ld%s; a spawn is the middle of its soles",
            (long)at.x, (long)at.y, over_edge ? ", and reaches past the map's edge" : "");
    if (box.x + box.w <= 0 || box.x >= map.w || box.y >= map.h)
        return mc__findings_add(
            &level->findings, level, "spawn-outside", box, 1,
            "the actor starts at %ld,%ld, outside this %ldx%ld map; y counts down from the top",
            (long)at.x, (long)at.y, (long)map.w, (long)map.h);
    return MC_OK;
}

static mc_status level_check_links(mc_level *level)
{
    mc_status status = MC_OK;
    const mc_object *link;
    for (int32_t i = 0; status == MC_OK && (link = mc_level_object(level, MC_OBJECT_LINK, i));
         i++) {
        if (mc__level_buries(level, link->to))
            status =
                mc__findings_add(&level->findings, level, "link-buried",
                                 mc_controller_box(level->controller, link->to.x, link->to.y), 1,
                                 "link %s leads into solid at %ld,%ld, so nothing can be proved "
                                 "unreachable; `to` is the middle of the actor's soles",
                                 link->name, (long)link->to.x, (long)link->to.y);
    }
    return status;
}

static mc_status level_check_goal(mc_level *level, bool painted)
{
    const char *colour = mc__settings_value(level->settings, "colours", "goal");
    mc_rect map = mc_world_map_rect(level->world);
    if (level->object_count[MC_OBJECT_GOAL] > 0)
        return MC_OK;
    if (painted && colour[0])
        return mc__findings_add(&level->findings, level, "no-goal", map, 1,
                                "goals have the colour %s, but no pixel has it", colour);
    const char *selectors = mc__settings_value(level->settings, "import", "goal");
    if (!painted && selectors[0])
        return mc__findings_add(&level->findings, level, "no-goal", map, 1,
                                "goals are %s, but the map has nothing of the kind", selectors);
    if (mc__level_requires(level, "goal"))
        return mc__findings_add(
            &level->findings, level, "no-goal", map, 1,
            "a goal is required; name its colour in [colours]%s, or add a [goal NAME] section",
            painted ? "" : " or its class in [import]");
    return MC_OK;
}

/* A swimmer needs no floor, and a belt is ground though nobody stands still on it. */
static bool level_needs_floor(const mc_level *level)
{
    return !(level->controller->surfaces & level->world->layer_bits & (MC_WATER | MC_BELTS));
}

static mc_status level_check_play(mc_level *level, bool painted)
{
    mc_status status = level->has_spawn ? level_check_spawn(level) : MC_OK;
    if (status == MC_OK &&
        (!level->has_spawn || (level_needs_floor(level) && !mc__level_has_floor(level))))
        status = level_report_no_floor(level);
    if (status == MC_OK)
        status = level_check_links(level);
    return status == MC_OK ? level_check_goal(level, painted) : status;
}

static mc_status level_take_warnings(mc_level *level)
{
    mc_status status = MC_OK;
    const char *code, *message;
    for (int32_t i = 0;
         status == MC_OK && (message = mc__settings_warning_at(level->settings, i, &code)); i++)
        status = mc__findings_add(&level->findings, level, code, mc_world_map_rect(level->world), 1,
                                  "%s", message);
    return status;
}

/* The steps that follow once the level has its world. `painting` may be NULL. */
static mc_status level_furnish(mc_level *level, const mc__painting *painting, mc_error *error)
{
    mc_status status = level_take_warnings(level);
    if (status == MC_OK)
        status = mc__level_add_objects(level, painting, error);
    if (status == MC_OK)
        status = level_make_controllers(level, error);
    if (status == MC_OK)
        status = level_fit_world(level, error);
    if (status == MC_OK)
        status = mc__level_add_solids(level);
    if (status == MC_OK)
        status = level_find_spawn(level, painting);
    if (status == MC_OK)
        status = level_check_play(level, painting != NULL);
    return status == MC_OK ? mc__level_keep_built(level, NULL) : status;
}

mc_status mc_level_create(const mc_pixels *pixels, const mc_settings *settings,
                          const mc_allocator *allocator, mc_level **out, mc_error *error)
{
    if (!out)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no place for the level");
    mc__painting painting = {0};
    mc_status status = level_begin(settings, allocator, out);
    if (status == MC_OK)
        status =
            mc__painting_fill(&painting, pixels, settings, MC_PAINTED_LAYERS, allocator, error);
    if (status == MC_OK) {
        memcpy((*out)->solid_rule, painting.rule_name, sizeof painting.rule_name);
        status = mc__painting_warn(&painting, pixels, *out);
    }
    if (status == MC_OK)
        status = level_make_world(*out, &painting);
    if (status == MC_OK)
        status = level_furnish(*out, &painting, error);
    mc__painting_clear(&painting, allocator);
    return level_end(status, out, error);
}

/* The world of another level still holds that level's objects. */
static void level_drop_old_objects(mc_world *world)
{
    for (int32_t i = 0; i < world->solid_count; i++) {
        mc__solid *solid = &world->solids[i];
        if (solid->used && solid->scripted) {
            mc__world_fix_solid(world, i + 1, solid->categories);
            mc_world_remove_solid(world, i + 1);
        }
    }
}

mc_status mc_level_from_world(const mc_world *world, const mc_settings *settings,
                              const mc_allocator *allocator, mc_level **out, mc_error *error)
{
    if (out)
        *out = NULL;
    if (!out || !world)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no world, or no place for the level");
    mc_status status = level_begin(settings, allocator, out);
    if (status == MC_OK)
        status = mc_world_copy(world, allocator, &(*out)->world);
    if (status == MC_OK) {
        level_drop_old_objects((*out)->world);
        status = level_furnish(*out, NULL, error);
    }
    return level_end(status, out, error);
}

mc_status mc_level_copy(const mc_level *level, const mc_allocator *allocator, mc_level **out)
{
    if (out)
        *out = NULL;
    if (!out || !level)
        return MC_ERROR_ARGUMENT;
    mc_status status = level_begin(level->settings, allocator, out);
    mc_level *copy = *out;
    if (status == MC_OK) {
        copy->spawn = level->spawn;
        copy->has_spawn = level->has_spawn;
        copy->patrols = level->patrols;
        memcpy(copy->solid_rule, level->solid_rule, sizeof copy->solid_rule);
        status = mc_world_copy(level->world, allocator, &copy->world);
    }
    if (status == MC_OK)
        status = mc__level_copy_objects(copy, level);
    if (status == MC_OK)
        status = level_make_controllers(copy, NULL);
    if (status == MC_OK)
        status = mc__findings_append(&copy->findings, copy, &level->findings);
    if (status == MC_OK)
        status = mc__level_keep_built(copy, level);
    return level_end(status, out, NULL);
}

const mc_world *mc_level_world(const mc_level *level)
{
    return level->world;
}

mc_world *mc_level_edit_world(mc_level *level)
{
    return level->world;
}

const mc_settings *mc_level_settings(const mc_level *level)
{
    return level->settings;
}

bool mc_level_spawn(const mc_level *level, mc_point *spawn)
{
    if (spawn)
        *spawn = level->spawn;
    return level->has_spawn;
}

const char *mc_level_solid_rule(const mc_level *level)
{
    return level->solid_rule;
}

const char *mc_level_sensor_name(const mc_level *level, int32_t index)
{
    bool named = index >= 0 && index < MC_MAX_SENSORS && level->sensors[index][0];
    return named ? level->sensors[index] : NULL;
}

int32_t mc_level_finding_count(const mc_level *level)
{
    return level->findings.count;
}

const mc_finding *mc_level_finding(const mc_level *level, int32_t index)
{
    return index >= 0 && index < level->findings.count ? &level->findings.items[index] : NULL;
}
