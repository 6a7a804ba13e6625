/* The words and numbers on a scene. Each takes the nearest place that is free, with a line to what
 * it stands for if that is not close by. */
#include "verify/picture.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include <stdlib.h>

enum {
    MAX_MARKED_PLACES = 32, /* of one finding; more would hide the map */
    MAX_LABEL_BYTES = 24,
    LABEL_SIZE = 2,
    PLATE_OPACITY = 190,
    CLEARANCE = 3,
    /* Rings of places that are tried, each a step further out. */
    STEP = 2 * BADGE_RADIUS + CLEARANCE,
    LABEL_RINGS = 3,
    BADGE_RINGS = 8
};

typedef struct tag {
    mc_rect plate, mark;   /**< on the canvas: itself, and what it stands for */
    const json_t *finding; /**< for a badge; NULL for a label */
    int32_t number;
    uint32_t colour;
    char text[MAX_LABEL_BYTES];
} tag;

typedef struct labeller {
    scene *view;
    mc_point panel;
    mc_mask *taken; /**< the pixels of the canvas that no tag may cover */
    tag *tags;
    int32_t count;
} labeller;

static mc_rect grown(mc_rect rect, int32_t by)
{
    return (mc_rect){rect.x - by, rect.y - by, rect.w + 2 * by, rect.h + 2 * by};
}

static int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    return value > high && high >= low ? high : value < low ? low : value;
}

static mc_point middle_of(mc_rect rect)
{
    return (mc_point){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

/** Moves a plate into the panel that has the middle of `mark`, so that no cut divides it. */
static mc_rect into_panel(const labeller *l, mc_rect plate, mc_rect mark)
{
    const canvas *whole = &l->view->canvas;
    int32_t left = clamp(middle_of(mark).x, 0, whole->width - 1) / l->panel.x * l->panel.x;
    int32_t top = clamp(middle_of(mark).y, 0, whole->height - 1) / l->panel.y * l->panel.y;
    plate.x = clamp(plate.x, left, clamp(left + l->panel.x, 0, whole->width) - plate.w);
    plate.y = clamp(plate.y, top, clamp(top + l->panel.y, 0, whole->height) - plate.h);
    return plate;
}

/** The point of `rect` that is nearest to the middle of `other`. */
static mc_point facing(mc_rect rect, mc_rect other)
{
    return (mc_point){clamp(middle_of(other).x, rect.x, rect.x + rect.w),
                      clamp(middle_of(other).y, rect.y, rect.y + rect.h)};
}

/** Keeps the tag, whose plate has only a size so far, if there is room for it. With `in_sight`,
 *  nothing may lie between it and its mark. */
static bool try_tag(labeller *l, tag added, int32_t rings, bool in_sight)
{
    static const mc_point sides[] = {{0, -1}, {1, 0},   {-1, 0}, {0, 1},
                                     {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    const int32_t side_count = sizeof sides / sizeof *sides;
    mc_rect plate = added.plate, mark = added.mark;
    for (int32_t i = 0; i < rings * side_count; i++) {
        mc_point side = sides[i % side_count], middle = middle_of(mark);
        int32_t gap = CLEARANCE + 1 + i / side_count * STEP;
        plate.x = middle.x - plate.w / 2 + side.x * ((mark.w + plate.w + 1) / 2 + gap);
        plate.y = middle.y - plate.h / 2 + side.y * ((mark.h + plate.h + 1) / 2 + gap);
        added.plate = into_panel(l, plate, mark);
        bool hidden =
            in_sight && !mc_mask_line_of_sight(l->taken, facing(grown(mark, 1), added.plate),
                                               facing(added.plate, mark));
        if (!hidden && !mc_mask_overlaps_rect(l->taken, grown(added.plate, CLEARANCE))) {
            mc_mask_fill_rect(l->taken, added.plate, NULL);
            l->tags[l->count++] = added;
            return true;
        }
    }
    return false;
}

static void place_tag(labeller *l, tag added, int32_t rings)
{
    if (!try_tag(l, added, rings, true))
        try_tag(l, added, rings, false);
}

static uint32_t colour_of(const json_t *finding)
{
    return is_error(finding) ? INK_ERROR : INK_WARNING;
}

static mc_rect frame_of(const labeller *l, mc_rect place)
{
    return grown(scene_rect(l->view, place), 4);
}

static void mark_finding(labeller *l, const drawing *art, int32_t number)
{
    const json_t *finding = numbered_finding(art->map->report, number);
    if (!finding || !has_a_place(art->map->report, member_rect(finding)))
        return;
    mc_rect place;
    for (size_t i = 0; i < MAX_MARKED_PLACES && finding_place(finding, i, &place); i++)
        canvas_frame(&l->view->canvas, frame_of(l, place), 1, colour_of(finding));
    place_tag(l,
              (tag){.plate = {0, 0, 2 * BADGE_RADIUS, 2 * BADGE_RADIUS},
                    .mark = frame_of(l, member_rect(finding)),
                    .finding = finding,
                    .number = number,
                    .colour = colour_of(finding)},
              BADGE_RINGS);
}

static mc_rect extent_of(const labeller *l, const figure *mark)
{
    mc_rect at = scene_rect(l->view, mark->rect);
    return mark->shape == SHAPE_RING
               ? grown((mc_rect){middle_of(at).x, middle_of(at).y, 0, 0}, RING_RADIUS + 2)
               : grown(at, 2);
}

static void add_label(labeller *l, const figure *mark)
{
    tag label = {.mark = extent_of(l, mark), .colour = mark->colour};
    (void)snprintf(label.text, sizeof label.text, "%s", mark->label);
    label.plate =
        (mc_rect){0, 0, text_width(LABEL_SIZE, label.text) + 6, LABEL_SIZE * TEXT_HEIGHT - 2};
    const canvas *whole = &l->view->canvas;
    if (mc_rect_overlaps(label.mark, (mc_rect){0, 0, whole->width, whole->height}))
        place_tag(l, label, LABEL_RINGS);
}

void draw_badge(canvas *to, mc_point middle, const json_t *finding, int32_t number)
{
    spot at = {middle.x, middle.y};
    canvas_stroke(to, at, at, BADGE_RADIUS, colour_of(finding));
    char text[12];
    (void)snprintf(text, sizeof text, "%d", number);
    canvas_text(to, (mc_point){middle.x - text_width(2, text) / 2 + 1, middle.y - 7}, 2, INK_PAGE,
                text);
}

static void draw_tags(const labeller *l)
{
    canvas *to = &l->view->canvas;
    for (const tag *each = l->tags; each < l->tags + l->count; each++) {
        mc_point from = facing(each->mark, each->plate);
        /* A badge is round, and so does not fill its plate. */
        mc_point end = each->finding ? middle_of(each->plate) : facing(each->plate, each->mark);
        if (!mc_rect_overlaps(grown(each->mark, 3 * CLEARANCE), each->plate))
            canvas_stroke(to, (spot){from.x, from.y}, (spot){end.x, end.y}, 0.5, each->colour);
    }
    for (const tag *each = l->tags; each < l->tags + l->count; each++) {
        if (each->finding) {
            draw_badge(to, middle_of(each->plate), each->finding, each->number);
            continue;
        }
        canvas_fill(to, each->plate, INK_PAGE, PLATE_OPACITY);
        canvas_text(to, (mc_point){each->plate.x + 4, each->plate.y + 3}, LABEL_SIZE, each->colour,
                    each->text);
    }
}

void scene_label(scene *view, const drawing *art, mc_point panel)
{
    size_t most = (size_t)(art->figure_count - art->first_mark) + MAX_MARKED_FINDINGS;
    labeller l = {view, panel, .tags = need_memory(calloc(most, sizeof(tag)))};
    need_allocated(mc_mask_create(view->canvas.width, view->canvas.height, NULL, &l.taken) ==
                   MC_OK);
    /* Tags keep off the marks, but for those so large that they would leave no room. */
    for (int32_t i = art->first_mark; i < art->figure_count; i++) {
        mc_rect at = extent_of(&l, &art->figures[i]);
        if (at.w < panel.x / 2 || at.h < panel.y / 2)
            mc_mask_fill_rect(l.taken, at, NULL);
    }
    for (int32_t number = 1; number <= MAX_MARKED_FINDINGS; number++)
        mark_finding(&l, art, number);
    for (int32_t i = art->figure_count; i-- > art->first_mark;)
        if (art->figures[i].label)
            add_label(&l, &art->figures[i]);
    draw_tags(&l);
    mc_mask_destroy(l.taken);
    free(l.tags);
}
