#include "verify/picture.h"

#include <maskcast/query.h>

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = 24,
    MIN_WIDTH = 900,
    TEXT_SIZE = 2,
    TITLE_SIZE = 3,
    LINE = TEXT_SIZE * TEXT_HEIGHT + 2,
    SWATCH = 28,
    /* A scene longer than this, and several times as long as it is broad, is cut into panels. */
    MAX_UNFOLDED = 2600,
    MAX_ASPECT = 4,
    MAX_TITLE_BYTES = 48
};

/** Text flows down the sheet like this. It is laid out twice: first on a canvas without pixels, to
 *  learn the height. */
typedef struct layout {
    canvas canvas;
    int32_t right; /**< where lines wrap */
    mc_point pen;
} layout;

/** Panels lie side by side for a tall scene, and one under another for a wide one. */
typedef struct folding {
    int32_t count;
    bool tall;
    int32_t width, height; /**< of one panel */
} folding;

static folding fold(const canvas *whole)
{
    bool tall = whole->height > whole->width;
    int32_t length = tall ? whole->height : whole->width;
    int32_t breadth = tall ? whole->width : whole->height;
    int32_t count = 1;
    if (length > MAX_UNFOLDED && length > MAX_ASPECT * breadth)
        count = (int32_t)lround(sqrt((double)length / (breadth + MARGIN + LINE)));
    int32_t part = (length + count - 1) / count;
    return (folding){count, tall, tall ? breadth : part, tall ? part : breadth};
}

static void new_line(layout *sheet, int32_t left)
{
    sheet->pen = (mc_point){left, sheet->pen.y + LINE};
}

/** Writes words at the pen, going on at `left` of a new line when one does not fit. */
static void write_words(layout *sheet, int32_t left, uint32_t colour, const char *text)
{
    char *words = text_format("%s", text), *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        int32_t width = text_width(TEXT_SIZE, word);
        if (sheet->pen.x > left && sheet->pen.x + width > sheet->right)
            new_line(sheet, left);
        canvas_text(&sheet->canvas, sheet->pen, TEXT_SIZE, colour, word);
        sheet->pen.x += width + text_width(TEXT_SIZE, " ");
    }
    free(words);
}

static void write_heading(layout *sheet, const scene *view, const json_t *report)
{
    int status = report_status(report);
    feature look = status == STATUS_PASSED      ? FEATURE_REACHABLE
                   : status == STATUS_UNDECIDED ? FEATURE_UNKNOWN
                                                : FEATURE_UNREACHABLE;
    char *word = text_format("%s", member_text(report, "status"));
    for (char *letter = word; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    mc_rect plate = {MARGIN, MARGIN, text_width(TITLE_SIZE, word) + 20, 37};
    canvas_fill(&sheet->canvas, plate, feature_colour(look), OPAQUE);
    canvas_text(&sheet->canvas, (mc_point){plate.x + 11, plate.y + 8}, TITLE_SIZE, INK_PAGE, word);
    free(word);
    const char *map = member_text(report, "map");
    canvas_text(&sheet->canvas, (mc_point){plate.x + plate.w + 16, plate.y + 8}, TITLE_SIZE,
                INK_TEXT, strlen(map) > MAX_TITLE_BYTES ? path_base(map) : map);

    document facts;
    document_open(&facts);
    (void)fprintf(facts.stream, "%lldx%lld at %d:%d, solid rule: %s.",
                  member_number(report, "width"), member_number(report, "height"), view->zoom,
                  view->shrink, member_text(report, "solid_rule"));
    print_facts(facts.stream, report);
    document_close(&facts);
    sheet->pen = (mc_point){MARGIN, plate.y + plate.h + 14};
    write_words(sheet, MARGIN, INK_FAINT_TEXT, facts.bytes);
    free(facts.bytes);
    new_line(sheet, MARGIN);
    sheet->pen.y += 8;
}

static void place_panels(layout *sheet, const scene *view, folding panels)
{
    mc_rect whole = {0, 0, view->canvas.width, view->canvas.height};
    mc_point at = sheet->pen;
    int32_t caption = panels.count > 1 ? LINE : 0;
    for (int32_t i = 0; i < panels.count; i++) {
        int32_t start = i * (panels.tall ? panels.height : panels.width);
        mc_rect part = {panels.tall ? 0 : start, panels.tall ? start : 0, panels.width,
                        panels.height};
        char *text = text_format("%c %d", panels.tall ? 'y' : 'x', start * view->shrink);
        if (caption > 0)
            canvas_text(&sheet->canvas, at, panels.tall && panels.width < 64 ? 1 : TEXT_SIZE,
                        INK_FAINT_TEXT, text);
        free(text);
        if (sheet->canvas.rgb)
            canvas_copy(&sheet->canvas, (mc_point){at.x, at.y + caption}, &view->canvas,
                        mc_rect_intersection(part, whole));
        sheet->pen.y = at.y + caption + panels.height + MARGIN;
        at = panels.tall ? (mc_point){at.x + panels.width + MARGIN, at.y} : sheet->pen;
    }
}

static void write_legend_entry(layout *sheet, feature look, const char *name)
{
    const int32_t floor = 6, line = 2, area = 14;
    int32_t thickness = look < FEATURE_GOAL_ROUTE ? floor : look < FEATURE_SOLID ? line : area;
    int32_t width = SWATCH + 10 + text_width(TEXT_SIZE, name);
    if (sheet->pen.x + width > sheet->right)
        new_line(sheet, MARGIN);
    canvas_fill(&sheet->canvas,
                (mc_rect){sheet->pen.x, sheet->pen.y + 8 - thickness / 2, SWATCH, thickness},
                feature_colour(look), OPAQUE);
    canvas_text(&sheet->canvas, (mc_point){sheet->pen.x + SWATCH + 10, sheet->pen.y}, TEXT_SIZE,
                INK_TEXT, name);
    sheet->pen.x += width + SWATCH;
}

static void write_legend(layout *sheet, const drawing *art)
{
    for (feature look = 0; look < FEATURE_TARGET; look++) {
        if (!art->shows[look])
            continue;
        char *name = feature_name(look, art->map->level);
        write_legend_entry(sheet, look, name);
        free(name);
    }
    new_line(sheet, MARGIN);
}

static void write_findings(layout *sheet, const json_t *report)
{
    int32_t left = MARGIN + SWATCH + 10;
    int32_t count = (int32_t)json_array_size(json_object_get(report, "findings"));
    for (int32_t number = 1; number <= count && number <= MAX_MARKED_FINDINGS; number++) {
        const json_t *finding = numbered_finding(report, number);
        sheet->pen = (mc_point){left, sheet->pen.y + (number == 1 ? 14 : 6)};
        draw_badge(&sheet->canvas, (mc_point){MARGIN + SWATCH / 2, sheet->pen.y + 7}, finding,
                   number);
        write_words(sheet, left, INK_TEXT, member_text(finding, "code"));
        write_words(sheet, left, INK_FAINT_TEXT, member_text(finding, "message"));
        new_line(sheet, left);
    }
    if (count > MAX_MARKED_FINDINGS) {
        char *more = text_format("and %d more in the report", count - MAX_MARKED_FINDINGS);
        sheet->pen.y += 6;
        write_words(sheet, left, INK_FAINT_TEXT, more);
        new_line(sheet, left);
        free(more);
    }
}

static void lay_out(layout *sheet, const scene *view, folding panels, const drawing *art)
{
    write_heading(sheet, view, art->map->report);
    place_panels(sheet, view, panels);
    write_legend(sheet, art);
    write_findings(sheet, art->map->report);
}

mc_status picture_add(mc_file_set *files, const drawing *art, const char *path, mc_error *error)
{
    scene view = scene_paint(art);
    folding panels = fold(&view.canvas);
    scene_label(&view, art, (mc_point){panels.width, panels.height});
    int32_t across = panels.tall ? panels.count * (panels.width + MARGIN) - MARGIN : panels.width;
    layout sheet = {.right = MARGIN + (across < MIN_WIDTH ? MIN_WIDTH : across)};
    lay_out(&sheet, &view, panels, art);
    sheet.canvas = canvas_create(sheet.right + MARGIN, sheet.pen.y + MARGIN / 2, INK_PAGE);
    lay_out(&sheet, &view, panels, art);

    mc_pixels pixels = {.bytes = sheet.canvas.rgb,
                        .stride = 3 * (ptrdiff_t)sheet.canvas.width,
                        .width = sheet.canvas.width,
                        .height = sheet.canvas.height,
                        .channels = 3};
    mc_status status = mc_file_set_add_pixels(files, &pixels, path, error);
    free(sheet.canvas.rgb);
    free(view.canvas.rgb);
    return status;
}
