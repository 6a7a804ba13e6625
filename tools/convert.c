#include "report.h"
#include "shutdown.h"

#include <maskcast/edit.h>
#include <maskcast/outline.h>
#include <maskcast/query.h>

#include <inttypes.h>

#define MAX_TOLERANCE 1024
/* The outlines and their text are held in memory, at some 30 bytes a corner. */
#define MAX_CORNERS 16000000
/* Pixels that touch at a corner are sealed, so they make one shape. */
#define NEIGHBOURS 8

static void print_svg(FILE *to, const mc_mask *mask, const mc_outlines *outlines)
{
    int32_t width = mc_mask_width(mask), height = mc_mask_height(mask);
    (void)fprintf(to,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" fill-rule=\"evenodd\">\n",
                  width, height, width, height);
    int32_t total = mc_outlines_count(outlines);
    for (int32_t i = 0; i < total; i++) {
        int32_t count;
        const mc_point *points = mc_outlines_points(outlines, i, &count);
        (void)fputs(mc_outlines_is_hole(outlines, i) ? " M" : "<path d=\"M", to);
        for (int32_t p = 0; p < count; p++)
            (void)fprintf(to, " %d,%d", points[p].x, points[p].y);
        (void)fputs(i + 1 < total && mc_outlines_is_hole(outlines, i + 1) ? " Z" : " Z\"/>\n", to);
    }
    (void)fputs("</svg>\n", to);
}

/* Printed directly: a JSON tree of millions of points would take gigabytes. */
static void print_shapes(FILE *to, const mc_mask *mask, const mc_outlines *outlines)
{
    (void)fprintf(to, "{\"schema\": 1, \"width\": %d, \"height\": %d, \"shapes\": [",
                  mc_mask_width(mask), mc_mask_height(mask));
    int32_t total = mc_outlines_count(outlines);
    for (int32_t i = 0; i < total; i++) {
        bool hole = mc_outlines_is_hole(outlines, i);
        bool hole_follows = i + 1 < total && mc_outlines_is_hole(outlines, i + 1);
        int32_t count;
        const mc_point *points = mc_outlines_points(outlines, i, &count);
        if (!hole)
            (void)fprintf(to, "%s\n{\"outline\": ", i > 0 ? "," : "");
        for (int32_t p = 0; p < count; p++)
            (void)fprintf(to, "%c[%d,%d]", p == 0 ? '[' : ',', points[p].x, points[p].y);
        (void)fputs(!hole ? "], \"holes\": [" : hole_follows ? "], " : "]", to);
        if (!hole_follows)
            (void)fputs("]}", to);
    }
    (void)fputs("\n]}\n", to);
}

/** Of the exact outlines, without tracing them: two for each straight left or right edge. */
static int64_t count_corners(const mc_mask *mask)
{
    int64_t edges = 0;
    for (int32_t side = -1; side <= 1; side += 2) {
        mc_mask *tops;
        need_allocated(mc_mask_copy(mask, NULL, &tops) == MC_OK);
        mc_mask_erase(tops, mask, side, 0, NULL, NULL); /* leaves the pixels along those edges */
        mc_mask_erase(tops, tops, 0, 1, NULL, NULL);    /* and then the top one of each */
        edges += mc_mask_count(tops);
        mc_mask_destroy(tops);
    }
    return 2 * edges;
}

static bool save_outlines(const mc_mask *mask, mc_fixed tolerance, const char *path)
{
    int64_t corners = count_corners(mask);
    if (corners > MAX_CORNERS) {
        complain("%s: the outlines have %" PRId64 " corners, and the limit is %d; is the map "
                 "dithered, or its solid rule wrong?",
                 path, corners, MAX_CORNERS);
        return false;
    }
    mc_outlines *outlines;
    mc_status status = mc_outlines_trace(mask, NEIGHBOURS, tolerance, NULL, &outlines);
    if (status != MC_OK) {
        complain("%s: cannot trace the outlines: %s", path, mc_status_text(status));
        return false;
    }
    document text;
    document_open(&text);
    (path_ends_with(path, ".svg") ? print_svg : print_shapes)(text.stream, mask, outlines);
    mc_outlines_destroy(outlines);
    return document_save(&text, path);
}

static bool save_png(const mc_mask *mask, const char *path)
{
    mc_error error;
    write_begin();
    bool saved = mc_mask_save(mask, path, &error) == MC_OK;
    write_end();
    if (!saved)
        complain("%s", error.message);
    return saved;
}

static bool may_write(const invocation *call, const char *path)
{
    file_table inputs = {0};
    inputs_add_map(&inputs, &call->level, call->operands[0]);
    bool allowed = may_replace(&inputs, path);
    file_table_release(&inputs);
    return allowed;
}

static mc_fixed option_tolerance(const invocation *call)
{
    const char *text = option_value(call, "tolerance");
    if (!text)
        return 0;
    mc_fixed pixels;
    if (!mc_fixed_from_text(text, &pixels) || pixels < 0 || pixels > MAX_TOLERANCE * MC_ONE)
        usage_error(call, "--tolerance takes pixels from 0 to %d, such as 1.5, not \"%s\"",
                    MAX_TOLERANCE, text);
    return pixels;
}

static int run_convert(const invocation *call)
{
    const char *out = call->operands[1];
    bool png = path_ends_with(out, ".png");
    if (!png && !path_ends_with(out, ".svg") && !path_ends_with(out, ".json"))
        usage_error(call, "OUT must end in .png, .svg or .json, unlike \"%s\"", out);
    if (png && option_given(call, "tolerance"))
        usage_error(call, "--tolerance is for outlines, in .svg or .json");
    mc_fixed tolerance = option_tolerance(call);

    mc_level *level = load_operand(call, NULL, NULL);
    if (!level)
        return STATUS_TROUBLE;
    const mc_mask *terrain = mc_world_layer(mc_level_world(level), MC_SOLID);
    bool saved = may_write(call, out) &&
                 (png ? save_png(terrain, out) : save_outlines(terrain, tolerance, out));
    mc_level_destroy(level);
    return saved ? STATUS_PASSED : STATUS_TROUBLE;
}

static const option_row options[] = {
    {"tolerance", "PIXELS", "simplify outlines by up to this much (default: 0, exact)"},
    {NULL, NULL, NULL},
};

const command convert_command = {
    .name = "convert",
    .operands = "MAP OUT",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "write the solid pixels as a plain PNG, or as outlines",
    .details = "Writes the solid pixels of MAP in the form that OUT's ending names:\n"
               "  .png   black solid on white, at one bit a pixel\n"
               "  .svg   a path for each shape, with its holes\n"
               "  .json  the same polygons as lists of points, for a physics engine\n",
    .examples = "  maskcast convert art.png mask.png --empty ff00ff\n"
                "  maskcast convert cave.png cave.json --tolerance 1.5\n",
    .options = options,
    .run = run_convert,
};
