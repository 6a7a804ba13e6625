#include "preview.h"

#include "output.h"

#include "system.h"

#include <maskcast/query.h>

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_COLUMNS = 72,
    MOST_ROWS = 16,
    MARGINS = 4 /* the indent and the frame */
};

/** The columns and rows of the drawing. A character is twice as tall as it is wide. */
static mc_point choose_size(const mc_mask *mask, bool brief)
{
    double share = brief ? 0.5 : 1, columns = share * MOST_COLUMNS, rows = share * MOST_ROWS;
    struct winsize terminal;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > MARGINS)
        columns = fmin(columns, terminal.ws_col - MARGINS);
    double width = mc_mask_width(mask), height = mc_mask_height(mask) / 2.0;
    double scale = fmin(columns / width, rows / height);
    return (mc_point){(int32_t)fmax(1, round(width * scale)),
                      (int32_t)fmax(1, round(height * scale))};
}

/** Letters, since a block would be white on some terminals and black on others. */
static int cell_letter(const mc_mask *mask, mc_point size, int32_t column, int32_t row)
{
    int32_t width = mc_mask_width(mask), height = mc_mask_height(mask);
    int32_t left = column * width / size.x, right = (column + 1) * width / size.x;
    int32_t top = row * height / size.y, bottom = (row + 1) * height / size.y;
    mc_rect cell = {left, top, right > left ? right - left : 1, bottom > top ? bottom - top : 1};
    int64_t solid = mc_mask_count_rect(mask, cell);
    return solid == 0 ? ' ' : 2 * solid >= (int64_t)cell.w * cell.h ? '#' : '.';
}

static void draw_mask(FILE *to, const mc_mask *mask, mc_point size)
{
    for (int32_t row = -1; row <= size.y; row++) {
        bool frame = row < 0 || row == size.y;
        (void)fputs(frame ? "  +" : "  |", to);
        for (int32_t column = 0; column < size.x; column++)
            (void)fputc(frame ? '-' : cell_letter(mask, size, column, row), to);
        (void)fputs(frame ? "+\n" : "|\n", to);
    }
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void explain(FILE *to, const char *solid, const char *colours, const char *option,
                    const char *value)
{
    const char *quote = strpbrk(value, " #") ? "'" : "";
    print_plain(to, "  %s%s were taken as solid (#).", solid, colours);
    (void)fputc('\n', to);
    print_plain(to, "  If those are the air, swap with %s %s%s%s", option, quote, value, quote);
    (void)fputc('\n', to);
}

/** `rule` is a word or a list of colours, perhaps followed by "except" and more colours. */
static void explain_rule(FILE *to, const char *rule)
{
    static const char unlisted[] = "opaque except ";
    if (starts_with(rule, unlisted))
        explain(to, "Pixels of any colour but ", rule + strlen(unlisted), "--solid",
                rule + strlen(unlisted));
    else if (starts_with(rule, "dark"))
        explain(to, "Black and other dark pixels", "", "--solid", "light");
    else if (starts_with(rule, "light"))
        explain(to, "White and other light pixels", "", "--solid", "dark");
    else if (starts_with(rule, "opaque"))
        explain(to, "Opaque pixels of any colour", "", "--solid", "transparent");
    else if (starts_with(rule, "transparent"))
        explain(to, "Transparent pixels", "", "--solid", "opaque");
    else
        explain(to, "Pixels of the colour ", rule, "--empty", rule);
}

char *preview_draw(const mc_level *level, bool brief)
{
    const mc_mask *terrain = mc_world_layer(mc_level_world(level), MC_SOLID);
    document lines;
    document_open(&lines);
    draw_mask(lines.stream, terrain, choose_size(terrain, brief));
    if (mc_level_solid_rule(level)[0])
        explain_rule(lines.stream, mc_level_solid_rule(level));
    document_close(&lines);
    return lines.bytes;
}
