/* The proof's panels: its verdicts and findings, and below them its answers. */
#include <stdio.h>

#include "draw/legend.h"
#include "draw/view.h"

#define PROOF_WIDTH 300.0F
#define INNER_WIDTH (PROOF_WIDTH - 2 * PADDING)
#define WATCH_WIDTH 22.0F
#define FINDING_LINES 5
#define ANSWER_LINES 5
/* In place of what the quick proof leaves out. */
#define CHECKING "checking"

static void draw_floor_shares(const ui *u, const mc_report *report, float x, float *y)
{
    bool checking = u->app->guide.early != NULL;
    static const int order[] = {MC_VERDICT_REACHABLE, MC_VERDICT_UNREACHABLE, MC_VERDICT_UNKNOWN};
    const float width = INNER_WIDTH;
    int64_t total = 0;
    for (int i = 0; i < LENGTH(order); i++)
        total += mc_report_floor_count(report, order[i]);
    float left = x, bar = *y + 2;
    *y += 16;
    for (int i = 0; i < LENGTH(order); i++) {
        int64_t count = mc_report_floor_count(report, order[i]);
        float share = total ? (float)count / (float)total : 0;
        char text[32];
        snprintf(text, sizeof text, "%lld px", (long long)count);
        ui_round(u, (SDL_FRect){left, bar, width * share, 6}, 0, floor_colour(order[i]));
        ui_text(u, x, *y, floor_colour(order[i]), "%s floor", mc_verdict_name(order[i]));
        ui_text_at_right(u, x + width, *y, checking ? MUTED : TEXT, checking ? CHECKING : text);
        left += width * share;
        *y += LINE;
    }
}

static void draw_tally(const ui *u, const mc_report *report, int32_t kind, float x, float y)
{
    int counts[3] = {0}, total = 0;
    for (const mc_result *result; (result = mc_report_object(report, kind, total)) != NULL; total++)
        counts[result->verdict]++;
    char text[48] = "none";
    if (total > 0)
        snprintf(text, sizeof text, "%d of %d reachable", counts[MC_VERDICT_REACHABLE], total);
    colour tint = counts[MC_VERDICT_UNREACHABLE] ? RED
                  : counts[MC_VERDICT_UNKNOWN]   ? AMBER
                  : total                        ? GREEN
                                                 : MUTED;
    ui_text(u, x, y, MUTED, kind == MC_OBJECT_GOAL ? "goals" : "items");
    ui_text_at_right(u, x + INNER_WIDTH, y, tint, text);
}

static void draw_traps(const ui *u, const mc_report *report, float x, float y)
{
    int32_t traps = mc_report_traps(report);
    ui_text(u, x, y, MUTED, "traps");
    float right = x + INNER_WIDTH;
    if (u->app->guide.early)
        ui_text_at_right(u, right, y, MUTED, CHECKING);
    else if (traps == MC_TRAPS_NONE)
        ui_text_at_right(u, right, y, GREEN, "none, proved");
    else
        ui_text_at_right(u, right, y, traps == MC_TRAPS_FOUND ? floor_colour(FLOOR_TRAPPED) : AMBER,
                         mc_traps_name(traps));
}

/* A finding or an answer. A click visits it, and one on its triangle plays its replay. */
typedef struct row {
    const char *label, *value;
    colour label_tint, value_tint;
    void (*visit)(app *a, int index);
    void (*watch)(app *a, int index); /**< NULL where it has no replay */
    int index;
} row;

static void draw_row(const ui *u, vec at, const row *r)
{
    float width = INNER_WIDTH - (r->watch ? WATCH_WIDTH : 0), right = at.x + width;
    ui_button(u, (SDL_FRect){at.x - 5, at.y - 1, width + 10, LINE}, r->visit, r->index);
    ui_wrap(u, at, width - ui_width(u, r->value) - 8, 1, r->label_tint, r->label);
    ui_text_at_right(u, right, at.y, r->value_tint, r->value);
    if (r->watch == NULL)
        return;
    ui_button(u, (SDL_FRect){right + 5, at.y - 1, WATCH_WIDTH, LINE}, r->watch, r->index);
    float unit = u->canvas->unit, x = (right + 12) * unit, y = (at.y + 9.5F) * unit;
    canvas_triangle(u->canvas, (vec){x, y - 6 * unit}, (vec){x, y + 6 * unit},
                    (vec){x + 10 * unit, y}, GOLD);
}

/* Turns the camera to a finding, and spells it out. */
static void visit_finding(app *a, int index)
{
    const mc_report *report = guide_report(&a->guide);
    const mc_finding *found = report ? mc_report_finding(report, index) : NULL;
    if (found == NULL)
        return;
    if (finding_has_place(a->game.level, found))
        camera_look(&a->camera, rect_middle(found->rect));
    app_warn(a, "%s: %s", found->code, found->message);
}

static void draw_finding_list(const ui *u, const mc_report *report, float x, float y)
{
    int listed = 0, count = mc_report_finding_count(report);
    for (int severity = MC_SEVERITY_ERROR; severity >= MC_SEVERITY_WARNING; severity--) {
        for (int i = 0; i < count && listed < FINDING_LINES; i++) {
            const mc_finding *found = mc_report_finding(report, i);
            if (found->severity != severity)
                continue;
            char place[40] = "";
            if (finding_has_place(u->app->game.level, found))
                snprintf(place, sizeof place, "%d, %d", (int)found->rect.x, (int)found->rect.y);
            draw_row(
                u, (vec){x, y + LINE * (float)listed++},
                &(row){.label = found->code,
                       .value = place,
                       .label_tint = finding_colour(found),
                       .value_tint = MUTED,
                       .visit = visit_finding,
                       .watch = mc_report_finding_replay(report, i) ? guide_watch_finding : NULL,
                       .index = i});
        }
    }
    if (count > listed)
        ui_text(u, x, y + LINE * (float)listed, MUTED, "and %d more", count - listed);
}

/* Returns where the next panel may start. */
static float draw_verdicts(const ui *u, float top)
{
    static const char *const outcomes[] = {"pass", "fail", "unknown"};
    static const colour tints[] = {GREEN, RED, AMBER};
    const guide *g = &u->app->guide;
    const mc_report *report = guide_report(g);
    int findings = report ? clampi(mc_report_finding_count(report), 0, FINDING_LINES + 1) : 0;
    float height = LINE + 2 * PADDING - 4 + (report ? 20 + LINE * (float)(6 + findings) : 0);
    float x = MARGIN + PADDING, y = top + PADDING, right = MARGIN + PROOF_WIDTH - PADDING;
    ui_panel(u, (SDL_FRect){MARGIN, top, PROOF_WIDTH, height});
    ui_text(u, x, y, TEXT, "Proof");
    if (g->stale) {
        char text[48];
        snprintf(text, sizeof text, "%s: %.1f M states", g->early ? CHECKING : "working",
                 g->running ? (double)proof_states(g->running) / 1e6 : 0);
        ui_text_at_right(u, right, y, MUTED, text);
    } else if (report) {
        int32_t outcome = mc_report_outcome(report, false);
        if (outcome == MC_OUTCOME_PASS && !mc_report_object(report, MC_OBJECT_GOAL, 0))
            ui_text_at_right(u, right, y, MUTED, "no goal to reach");
        else
            ui_text_at_right(u, right, y, tints[outcome], outcomes[outcome]);
    }
    if (report) {
        y += LINE;
        draw_floor_shares(u, report, x, &y);
        draw_tally(u, report, MC_OBJECT_GOAL, x, y + 2);
        draw_tally(u, report, MC_OBJECT_ITEM, x, y + 2 + LINE);
        draw_traps(u, report, x, y + 2 + 2 * LINE);
        draw_finding_list(u, report, x, y + 4 + 3 * LINE);
    }
    return top + height + 6;
}

static void visit_answer(app *a, int index)
{
    if (index >= a->guide.answers.count)
        return;
    const answer *one = &a->guide.answers.all[index];
    if (one->place.w > 0)
        camera_look(&a->camera, rect_middle(one->place));
    (one->mood == MOOD_BAD ? app_warn : app_say)(a, "%s", one->message);
}

static void list_further_answers(app *a, int unused)
{
    (void)unused;
    guide *g = &a->guide;
    g->first_listed += ANSWER_LINES;
    if (g->first_listed >= g->answers.count)
        g->first_listed = 0;
}

static void draw_window_legend(const ui *u, float x, float y)
{
    ui_text(u, x, y, MUTED, "ticks");
    float right = x + INNER_WIDTH;
    for (int i = WINDOW_BANDS; i-- > 0;) {
        ui_text_at_right(u, right, y, window_bands[i].tint, window_bands[i].name);
        right -= ui_width(u, window_bands[i].name) + 14;
    }
}

static float draw_answer_list(const ui *u, float top)
{
    const guide *g = &u->app->guide;
    int listed = clampi(g->answers.count - g->first_listed, 0, ANSWER_LINES);
    bool paged = g->answers.count > ANSWER_LINES, timed = false;
    for (int i = 0; i < g->answers.count; i++)
        timed |= g->answers.all[i].tightest != NULL;
    float x = MARGIN + PADDING, y = top + PADDING;
    float height = LINE * (float)((paged ? ANSWER_LINES + 1 : listed) + timed) + 2 * PADDING - 4;
    ui_panel(u, (SDL_FRect){MARGIN, top, PROOF_WIDTH, height});
    for (int i = 0; i < listed; i++) {
        const answer *one = &g->answers.all[g->first_listed + i];
        draw_row(u, (vec){x, y + LINE * (float)i},
                 &(row){.label = one->label,
                        .value = one->value,
                        .label_tint = MUTED,
                        .value_tint = colour_faded(answer_colour(one), g->stale ? 0.4F : 1),
                        .visit = visit_answer,
                        .watch = one->replay ? guide_watch_answer : NULL,
                        .index = g->first_listed + i});
    }
    y += LINE * (float)(paged ? ANSWER_LINES : listed);
    if (paged) {
        ui_button(u, (SDL_FRect){x - 5, y - 1, INNER_WIDTH + 10, LINE}, list_further_answers, 0);
        ui_text(u, x, y, GOLD, "%d to %d of %d; click for more", g->first_listed + 1,
                g->first_listed + listed, g->answers.count);
        y += LINE;
    }
    if (timed)
        draw_window_legend(u, x, y);
    return top + height + 6;
}

float draw_proof_panels(const ui *u, float top)
{
    top = draw_verdicts(u, top);
    return u->app->guide.answers.count > 0 ? draw_answer_list(u, top) : top;
}
