#include "report.h"

#include <maskcast/query.h>

#include <strings.h>

static bool option_matches_solid(const invocation *call)
{
    const char *match = option_value(call, "match");
    bool solid = match && strcasecmp(match, "solid") == 0;
    if (match && !solid && strcasecmp(match, "air") != 0)
        usage_error(call, "--match takes air or solid, not \"%s\"", match);
    return solid;
}

static bool is_inside(const mc_mask *mask, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < mc_mask_width(mask) && y < mc_mask_height(mask);
}

static int run_ray(const invocation *call)
{
    mc_point from = parse_pair(call, "X,Y", call->operands[1], ',');
    const char *step_text = option_value(call, "step");
    mc_point step = step_text ? parse_pair(call, "--step", step_text, ',') : (mc_point){0, 1};
    if (step.x == 0 && step.y == 0)
        usage_error(call, "--step 0,0 goes nowhere");
    bool solid = option_matches_solid(call);
    int32_t limit = (int32_t)option_integer(call, "limit", 0, INT32_MAX, INT32_MAX);

    mc_level *level = load_operand(call, NULL, NULL);
    if (!level)
        return STATUS_TROUBLE;
    const mc_mask *terrain = mc_world_layer(mc_level_world(level), MC_SOLID);
    int32_t length = mc_mask_run_length(terrain, from.x, from.y, step.x, step.y, solid, limit);
    if (!is_inside(terrain, from.x, from.y))
        complain("%d,%d is outside the map, which is %dx%d", from.x, from.y, mc_mask_width(terrain),
                 mc_mask_height(terrain));

    if (option_given(call, "json")) {
        json_int_t x = from.x + (int64_t)length * step.x, y = from.y + (int64_t)length * step.y;
        const char *stop = length == limit ? "limit" : is_inside(terrain, x, y) ? "pixel" : "edge";
        json_t *result =
            need_memory(json_pack("{si ss sI sI}", "length", length, "stop", stop, "x", x, "y", y));
        print_json(result);
        json_decref(result);
    } else {
        (void)printf("%d\n", length);
    }
    mc_level_destroy(level);
    return STATUS_PASSED;
}

static const option_row options[] = {
    {"step", "DX,DY", "from one sample to the next (default: 0,1, downwards)"},
    {"match", "air|solid", "what the run is made of (default: air)"},
    {"limit", "N", "count at most this many samples"},
    {"json", NULL, "also say where the run stopped, and why"},
    {NULL, NULL, NULL},
};

const command ray_command = {
    .name = "ray",
    .operands = "MAP X,Y",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "count the air or solid pixels along a line",
    .details = "Prints how many samples in a row match, starting at X,Y and stopping at the\n"
               "first that differs or at the map's edge. By default that is the drop to ground.\n"
               "x grows to the right and y downwards, from 0,0 at the top left.\n",
    .examples = "  maskcast ray cave.png 40,0\n"
                "  maskcast ray cave.png 40,300 --step 1,0 --match solid --limit 64\n",
    .options = options,
    .run = run_ray,
};
