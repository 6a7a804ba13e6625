#include "import/draw/figures.h"

#include <maskcast/edit.h>

#include "base/rect.h"

/* What a call for one column costs, beside its pixels. */
#define FIGURE_COLUMN_COST 1024.0

mc_rect mc__at_least_a_pixel(mc_rect rect)
{
    return (mc_rect){rect.x, rect.y, mc__max(rect.w, 1), mc__max(rect.h, 1)};
}

mc_rect mc__charge_rect(mc__job *job, const mc_mask *mask, mc_rect rect, double cost)
{
    int32_t width = mc_mask_width(mask), height = mc_mask_height(mask);
    int32_t left = mc__clamp(rect.x, 0, width), top = mc__clamp(rect.y, 0, height);
    rect = (mc_rect){left, top, mc__clamp((int64_t)rect.x + rect.w, left, width) - left,
                     mc__clamp((int64_t)rect.y + rect.h, top, height) - top};
    mc__charge(job, rect.w * (rect.h * cost + 64));
    return rect;
}

static int32_t figure_corner_count(const mc__figure *figure)
{
    return figure->spots ? figure->count : 4;
}

static mc__spot figure_corner(const mc__figure *figure, int32_t index)
{
    if (figure->spots)
        return figure->spots[index];
    return (mc__spot){index == 1 || index == 2 ? figure->size.x : 0,
                      index > 1 ? figure->size.y : 0};
}

/* Takes the circle of radius 1 to the ellipse in a box. */
static mc__transform figure_from_circle(mc__spot corner, mc__spot size, mc__transform place)
{
    mc__transform in_box = {
        {size.x / 2, 0}, {0, size.y / 2}, {corner.x + size.x / 2, corner.y + size.y / 2}};
    return mc__then(in_box, place);
}

static mc_rect figure_between(mc__spot low, mc__spot high)
{
    mc_point corner = {mc__snap(low.x), mc__snap(low.y)};
    return (mc_rect){corner.x, corner.y, mc__snap(high.x) - corner.x, mc__snap(high.y) - corner.y};
}

static mc_rect figure_ellipse_bounds(mc__transform t)
{
    mc__spot reach = {hypot(t.right.x, t.down.x), hypot(t.right.y, t.down.y)};
    return figure_between((mc__spot){t.origin.x - reach.x, t.origin.y - reach.y},
                          (mc__spot){t.origin.x + reach.x, t.origin.y + reach.y});
}

mc_rect mc__figure_bounds(const mc__figure *figure, mc__transform place)
{
    place = mc__then(figure->place, place);
    if (figure->kind == MC_FIGURE_ELLIPSE)
        return figure_ellipse_bounds(figure_from_circle((mc__spot){0, 0}, figure->size, place));
    mc__spot low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int32_t i = 0; i < figure_corner_count(figure); i++) {
        mc__spot at = mc__apply(place, figure_corner(figure, i));
        low = (mc__spot){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (mc__spot){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    return figure_between(low, high);
}

/* Down each column, the distance from the circle's middle is a quadratic in y. */
static void figure_draw_ellipse(mc__job *job, mc_mask *mask, mc__transform from_circle)
{
    mc__transform back;
    if (!mc__undo(from_circle, &back))
        return;
    mc_rect rect = mc__charge_rect(job, mask, figure_ellipse_bounds(from_circle), 4);
    mc__charge(job, FIGURE_COLUMN_COST * rect.w);
    double a = back.down.x * back.down.x + back.down.y * back.down.y;
    for (int32_t x = rect.x; x < rect.x + rect.w; x++) {
        mc__spot at = mc__apply(back, (mc__spot){x + 0.5, 0});
        double middle = -(at.x * back.down.x + at.y * back.down.y) / a;
        double aside = at.x * back.down.y - at.y * back.down.x;
        if (aside * aside >= a)
            continue;
        double reach = sqrt(a - aside * aside) / a;
        int32_t top = mc__snap(middle - reach);
        mc_mask_fill_rect_uncounted(mask, (mc_rect){x, top, 1, mc__snap(middle + reach) - top});
    }
}

/* The pixels just under the line, or just right of an upright one, so that an actor stands on the
 * line itself. Each column shares a row with the next, which leaves no diagonal joins. */
static void figure_draw_line(mc__job *job, mc_mask *mask, mc_point from, mc_point to)
{
    mc_point a = from.x <= to.x ? from : to, b = from.x <= to.x ? to : from;
    mc_rect bounds = {a.x, mc__min(a.y, b.y), b.x - a.x, mc__abs(b.y - a.y)};
    if (bounds.w == 0 || bounds.h == 0) {
        if (bounds.w + bounds.h > 0)
            mc_mask_fill_rect_uncounted(
                mask, mc__charge_rect(job, mask, mc__at_least_a_pixel(bounds), 1));
        return;
    }
    mc_rect rect = mc__charge_rect(job, mask, bounds, 0);
    mc__charge(job, FIGURE_COLUMN_COST * rect.w + rect.h);
    double slope = (double)(b.y - a.y) / bounds.w;
    for (int32_t x = rect.x; x < rect.x + rect.w; x++) {
        int32_t left = mc__snap(a.y + slope * (x - a.x)),
                right = mc__snap(a.y + slope * (x + 1 - a.x));
        mc_mask_fill_rect_uncounted(
            mask, (mc_rect){x, mc__min(left, right), 1, mc__abs(right - left) + 1});
    }
}

static void figure_draw_corners(mc__job *job, mc_mask *mask, const mc__figure *figure,
                                mc__transform place, bool filled)
{
    int32_t count = figure_corner_count(figure);
    mc_point few[8];
    mc_point *points = count <= MC_COUNT(few) ? few : mc__take(job, (size_t)count, sizeof *points);
    mc__transform whole = mc__then(figure->place, place);
    for (int32_t i = 0; i < count; i++) {
        mc__spot at = mc__apply(whole, figure_corner(figure, i));
        points[i] = (mc_point){mc__snap(at.x), mc__snap(at.y)};
    }
    mc__charge(job, FIGURE_COLUMN_COST * count);
    for (int32_t i = 1; !filled && i < count; i++)
        figure_draw_line(job, mask, points[i - 1], points[i]);
    if (!filled)
        return;
    /* Each edge is followed again for every 512 rows. */
    mc_rect rect = mc__charge_rect(job, mask, mc__figure_bounds(figure, place), 4);
    double length = 0;
    for (int32_t i = 0; i < count; i++)
        length +=
            mc__min(mc__abs(points[i].x - points[(i + 1) % count].x), rect.w) + rect.w / 256.0;
    mc__charge(job, length * (rect.h + 512));
    mc_mask_fill_polygon(mask, points, count, NULL);
}

/* A box with a half circle on each of its shorter sides. */
static void figure_draw_capsule(mc__job *job, mc_mask *mask, mc__spot size, mc__transform place)
{
    double across = fmin(size.x, size.y);
    mc__spot end = {across, across}, far = {size.x - across, size.y - across};
    bool wide = size.x > size.y;
    mc__figure middle = {MC_FIGURE_BOX, .size = {wide ? far.x : across, wide ? across : far.y},
                         .place = mc__shift(wide ? across / 2 : 0, wide ? 0 : across / 2)};
    figure_draw_corners(job, mask, &middle, place, true);
    figure_draw_ellipse(job, mask, figure_from_circle((mc__spot){0, 0}, end, place));
    figure_draw_ellipse(job, mask, figure_from_circle(far, end, place));
}

static bool figure_is_thin(const mc__figure *figure, mc__transform place)
{
    mc__transform t = mc__then(figure->place, place);
    mc_rect bounds = mc__figure_bounds(figure, place);
    if (bounds.w == 0 || bounds.h == 0)
        return true;
    return figure->spots ? figure->count < 3
                         : fabs(figure->size.x) * hypot(t.right.x, t.right.y) < 1 ||
                               fabs(figure->size.y) * hypot(t.down.x, t.down.y) < 1;
}

void mc__draw_figure(mc__job *job, mc_mask *mask, const mc__figure *figure, mc__transform place)
{
    mc__transform whole = mc__then(figure->place, place);
    if (figure->kind == MC_FIGURE_LINE || figure_is_thin(figure, place))
        figure_draw_corners(job, mask, figure, place, false);
    else if (figure->kind == MC_FIGURE_ELLIPSE)
        figure_draw_ellipse(job, mask, figure_from_circle((mc__spot){0, 0}, figure->size, whole));
    else if (figure->kind == MC_FIGURE_CAPSULE)
        figure_draw_capsule(job, mask, figure->size, whole);
    else
        figure_draw_corners(job, mask, figure, place, true);
}
