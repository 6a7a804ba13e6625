/* The panels that keys open: the inspector, the tuning and the help. */
#include <math.h>
#include <stdio.h>

#include "commands.h"
#include "draw/view.h"
#include "draw/widgets.h"

#define INSPECTOR_WIDTH 232.0F
#define TUNER_WIDTH 370.0F
#define TUNER_SHOWN_ROWS 24
#define HELP_COLUMN 470.0F
#define HELP_ROWS 23
#define EVENT_TICKS 75
#define EVENT_LINES 4

/* The events of the last moments, newest first. */
static int recent_events(const game *g, int bits[EVENT_LINES])
{
    int count = 0;
    for (int64_t age = 0; age < EVENT_TICKS && age < g->history.clock; age++)
        for (int bit = 0; bit < 32 && count < EVENT_LINES; bit++)
            if (g->now.event_clock[bit] == g->history.clock - age && mc_event_name(1U << bit))
                bits[count++] = bit;
    return count;
}

static void describe_ground(const game *g, char *text, size_t size)
{
    const mc_events *events = &g->now.events;
    float slope = atan2f(-from_fixed(events->normal_x), -from_fixed(events->normal_y));
    if (events->normal_x == 0 && events->normal_y == 0)
        snprintf(text, size, "none");
    else
        snprintf(text, size, "%ld degrees", lroundf(slope * 57.29578F));
}

static const char *sensor_touched(const game *g)
{
    for (int32_t i = 0; i < MC_MAX_SENSORS; i++)
        if (g->now.events.touched & MC_SENSOR(i))
            return mc_level_sensor_name(g->level, i);
    return NULL;
}

static void draw_inspector(const ui *u, float top)
{
    const game *g = &u->app->game;
    const mc_actor *actor = &g->now.play.actor;
    const char *sensor = sensor_touched(g);
    int bits[EVENT_LINES], events = recent_events(g, bits);
    float height = LINE * (float)(4 + events + (sensor != NULL)) + 2 * PADDING - 4;
    /* It gives way to a long proof, judged by its own greatest height so that it does not blink. */
    if (top + LINE * (5 + EVENT_LINES) > u->height)
        return;
    ui_panel(u, (SDL_FRect){MARGIN, top, INSPECTOR_WIDTH, height});

    const char *const names[] = {"tick", "position", "speed", "ground"};
    const colour tints[] = {MUTED, MUTED, SPEED, NORMAL};
    char values[4][48];
    snprintf(values[0], sizeof values[0], "%u", (unsigned)g->now.play.tick);
    snprintf(values[1], sizeof values[1], "%d, %d", (int)actor->x, (int)actor->y);
    snprintf(values[2], sizeof values[2], "%.2f, %.2f",
             (double)from_fixed(actor->speed_x + actor->push_x),
             (double)from_fixed(actor->speed_y + actor->push_y));
    describe_ground(g, values[3], sizeof values[3]);

    float x = MARGIN + PADDING, y = top + PADDING;
    for (int i = 0; i < LENGTH(names); i++) {
        ui_text(u, x, y, tints[i], "%s", names[i]);
        ui_text(u, x + 84, y, TEXT, "%s", values[i]);
        y += LINE;
    }
    if (sensor) {
        ui_text(u, x, y, MUTED, "touches");
        ui_wrap(u, (vec){x + 84, y}, INSPECTOR_WIDTH - 108, 1, TEXT, sensor);
        y += LINE;
    }
    for (int i = 0; i < events; i++) {
        float age = (float)(g->history.clock - g->now.event_clock[bits[i]]) / EVENT_TICKS;
        if (i == 0)
            ui_text(u, x, y, MUTED, "events");
        ui_text(u, x + 84, y, colour_faded(CYAN, 1.3F - age), "%s", mc_event_name(1U << bits[i]));
        y += LINE;
    }
}

static void draw_tuner_row(const ui *u, int index, float x, float y, float width)
{
    const tuner *t = &u->app->tuner;
    const tuner_row *row = &t->rows[index];
    SDL_FRect r = {x - 5, y - 1, width + 10, LINE};
    if (index == t->selected)
        ui_round(u, r, 6, CHOSEN);
    ui_button(u, r, command_select_row, index);
    ui_text(u, x, y, index == t->selected ? WHITE : MUTED, "%s", row->info.key);
    colour tint = row->overruled ? CYAN : tuner_changed(row) ? GOLD : TEXT;
    ui_text(u, x + width - 62 - ui_width(u, tuner_shown(row)) / 2, y, tint, "%s", tuner_shown(row));
    for (int raise = 0; raise < 2; raise++) {
        float at = x + width - (raise ? 17.0F : 129.0F);
        ui_button(u, (SDL_FRect){at, r.y, 22, LINE}, command_adjust_row, 2 * index + raise);
        ui_text(u, at + 7, y, MUTED, raise ? "+" : "-");
    }
}

static void go_to_row(app *a, int row)
{
    command_select_row(a, clampi(row, 0, a->tuner.count - 1));
}

/* Says how many rows are out of sight to one side. A click goes to `target`. */
static void draw_hidden_rows(const ui *u, SDL_FRect r, int count, const char *where, int target)
{
    if (count == 0)
        return;
    ui_button(u, r, go_to_row, target);
    ui_text(u, r.x + 5, r.y + 1, GOLD, "%d more %s", count, where);
}

static void draw_tuner(const ui *u)
{
    tuner *t = &u->app->tuner;
    float left = u->width - MARGIN - TUNER_WIDTH, x = left + PADDING, y = MARGIN + PADDING;
    float width = TUNER_WIDTH - 2 * PADDING, frame = 5 * LINE + 44;
    int shown = clampi((int)((u->height - 3 * MARGIN - BAR - frame) / LINE), 1, TUNER_SHOWN_ROWS);
    t->first_shown = clampi(t->first_shown, t->selected - shown + 1, t->selected);
    t->first_shown = clampi(t->first_shown, 0, t->count - shown);
    int end = t->first_shown + shown;
    ui_panel(u, (SDL_FRect){left, MARGIN, TUNER_WIDTH, LINE * (float)shown + frame});
    ui_text(u, x, y, TEXT, "Tuning");
    ui_text_at_right(u, x + width, y, MUTED, "arrows adjust, WASD moves");
    y += LINE + 6;
    for (int i = t->first_shown; i < end; i++) {
        draw_tuner_row(u, i, x, y, width);
        y += LINE;
    }
    draw_hidden_rows(u, (SDL_FRect){x - 5, y, 134, LINE}, t->first_shown, "above",
                     t->first_shown - shown);
    draw_hidden_rows(u, (SDL_FRect){x + width - 129, y, 134, LINE}, t->count - end, "below",
                     end + shown - 1);
    y += LINE;
    ui_wrap(u, (vec){x, y + 6}, width, 2, CYAN, t->rows[t->selected].info.help);
    y += 2 * LINE + 12;
    ui_key_hint(u, (SDL_FRect){x - 5, y, 84, LINE}, "F3", "Save", command_run, SDLK_F3);
    ui_key_hint(u, (SDL_FRect){x + width / 2 - 60, y, 108, LINE}, "Enter", "Copy",
                command_copy_tuning, 0);
    ui_key_hint(u, (SDL_FRect){x + width - 87, y, 92, LINE}, "Del", "Reset", command_reset_tuning,
                0);
}

static void draw_help(const ui *u)
{
    SDL_FRect r = {0, 0, 2 * HELP_COLUMN + 24, LINE * HELP_ROWS + 84};
    r.x = (u->width - r.w) / 2;
    r.y = (u->height - r.h - BAR) / 2;
    ui_round(u, r, 10, PANEL);
    ui_panel(u, r);
    float x = r.x + 28, y = r.y + 12;
    int rows = 0;
    for (const command *c = commands; c->help; c++) {
        if (c->keys == NULL && rows >= HELP_ROWS - 2) {
            x += HELP_COLUMN;
            y = r.y + 12;
            rows = 0;
        }
        if (c->keys == NULL) {
            y += 10;
            ui_text(u, x, y, CYAN, "%s", c->help);
        } else if (*c->keys) {
            ui_text(u, x, y, GOLD, "%s", c->keys);
            ui_text(u, x + 140, y, TEXT, "%s", c->help);
        } else {
            continue;
        }
        y += LINE;
        rows++;
    }
    ui_text(u, r.x + 28, r.y + r.h - 38, MUTED,
            "Drop a map, a folder or a replay here. Save the map in your paint program, and it "
            "reloads.");
}

void draw_panels(canvas *c, app *a)
{
    ui u = ui_begin(c, a);
    if (a->helping) {
        draw_help(&u);
        return;
    }
    if (a->tuning)
        draw_tuner(&u);
    if (a->tool == TOOL_PAINT)
        draw_paintbox(&u, u.width - MARGIN - (a->tuning ? TUNER_WIDTH + 6 : 0));
    float top = MARGIN + BAR + 6;
    if (a->guide.on)
        top = draw_proof_panels(&u, top);
    if (a->inspecting && !a->camera.whole)
        draw_inspector(&u, top);
}
