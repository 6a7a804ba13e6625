/* The note for a level on rules 1 that has something which rules 2 correct. */
#include "verify/verify.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include <stdlib.h>

/* A slope is this many steps in a row, each at most so wide and so high. A rounded corner has
 * fewer. */
enum {
    SLOPE_STEPS = 6,
    WIDEST_STEP = 3,
    HIGHEST_STEP = 2
};

static mc_mask *copy_of(const mc_mask *mask)
{
    mc_mask *copy;
    need_allocated(mc_mask_copy(mask, NULL, &copy) == MC_OK);
    return copy;
}

/* Replaces `*feet` with those of the `tops` that are one step up from it, towards `side`. */
static void step_up(mc_mask **feet, const mc_mask *tops, int32_t side)
{
    mc_mask *missed = copy_of(tops), *reached = copy_of(tops);
    for (int32_t across = 1; across <= WIDEST_STEP; across++)
        for (int32_t up = 1; up <= HIGHEST_STEP; up++)
            mc_mask_erase(missed, *feet, side * across, -up, NULL, NULL);
    mc_mask_erase(reached, missed, 0, 0, NULL, NULL);
    mc_mask_destroy(missed);
    mc_mask_destroy(*feet);
    *feet = reached;
}

/* The upper parts of the layer's slopes; empty where it has none. */
static mc_rect find_slopes(const mc_mask *layer)
{
    mc_rect found = {0};
    if (!layer)
        return found;
    mc_mask *tops = copy_of(layer);
    mc_mask_erase(tops, layer, 0, 1, NULL, NULL);
    for (int32_t side = -1; side <= 1 && found.w == 0; side += 2) {
        mc_mask *feet = copy_of(tops);
        for (int32_t step = 0; step < SLOPE_STEPS && mc_mask_bounds(feet).w > 0; step++)
            step_up(&feet, tops, side);
        found = mc_mask_bounds(feet);
        mc_mask_destroy(feet);
    }
    mc_mask_destroy(tops);
    return found;
}

/* The first platform of this category that goes up and down; empty where there is none. */
static mc_rect find_lift(const mc_level *level, uint32_t category)
{
    const mc_object *lift;
    for (int32_t i = 0; (lift = mc_level_object(level, MC_OBJECT_PLATFORM, i)) != NULL; i++)
        if (lift->categories & category && lift->to.y != lift->rect.y)
            return lift->rect;
    return (mc_rect){0};
}

void note_old_rules(const verified_map *map)
{
    const mc_tuning *tuning = mc_controller_tuning(mc_level_controller(map->level));
    if (map->plan->plugin || tuning->rules > 1 || tuning->style == MC_STYLE_TOPDOWN)
        return;
    const mc_world *world = mc_level_world(map->level);
    const mc_mask *springs = mc_world_layer(world, MC_SPRING);
    const mc_rect nowhere = {0};
    const struct {
        const char *fault;
        mc_rect place;
    } faults[] = {
        {"the actor cannot drop through a one-way lift that descends",
         find_lift(map->level, MC_ONE_WAY)},
        {"a lift crushes an actor that only grazes a corner", find_lift(map->level, MC_SOLID)},
        {"a jump up a one-way slope may fall through it",
         find_slopes(mc_world_layer(world, MC_ONE_WAY))},
        {"an air jump cuts a spring's throw short",
         springs && tuning->air_jumps > 0 ? mc_mask_bounds(springs) : nowhere},
        {"a ledge is not grabbed where its face leans",
         tuning->ledge_grab ? mc_world_map_rect(world) : nowhere},
    };

    mc_finding note = {.code = "old-rules"};
    document text;
    document_open(&text);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        if (faults[i].place.w == 0)
            continue;
        (void)fprintf(text.stream, note.count == 0 ? "under rules 1, %s" : ", and %s",
                      faults[i].fault);
        if (note.count++ == 0)
            note.rect = faults[i].place;
    }
    (void)fputs("; to correct that, set `rules = 2` in [actor]", text.stream);
    document_close(&text);
    note.message = text.bytes;
    if (note.count > 0)
        report_add_note(map->report, &note);
    free(text.bytes);
}
