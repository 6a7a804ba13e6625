/* Where a platform travels, and where a link leads. */
#include "import/level.h"

#include "base/rect.h"
#include "import/draw/figures.h"
#include "import/wording.h"

#include <strings.h>

/* Properties that name the object that is a path. */
#define PATH_WORDS "path|line|to|target|destination"

static const mc__thing *path_called(const mc__draft_level *draft, const mc__part *part,
                                    const char *name)
{
    for (const mc__thing *thing = draft->scene->things; thing; thing = thing->next) {
        mc__charge(draft->job, 1024);
        if (thing->layer.area == part->thing->layer.area &&
            strcasecmp(mc__label_text(thing->labels, MC_LABEL_NAME, ""), name) == 0)
            return thing;
    }
    return NULL;
}

/* A platform may also refer to its switch, so only a link takes any reference at all. */
const mc__thing *mc__find_path(const mc__draft_level *draft, const mc__part *part,
                               const char **missing)
{
    const mc__thing *other = NULL;
    *missing = NULL;
    for (const mc__label *label = part->labels; label && part->thing; label = label->next) {
        const mc__thing *target = label->target ? *label->target : NULL;
        bool called_path = mc__is_property(label, PATH_WORDS) && mc__is_set(label->value);
        if (called_path && !label->target)
            target = path_called(draft, part, label->value);
        if (target && (called_path || target->figure.count > 1))
            return target;
        other = other ? other : target;
        *missing = called_path ? label->value : *missing;
    }
    return part->role == MC_ROLE_LINK && !*missing ? other : NULL;
}

static mc__spot path_middle(mc_rect rect)
{
    return (mc__spot){rect.x + rect.w / 2.0, rect.y + rect.h / 2.0};
}

static double path_distance(mc__spot a, mc__spot b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

/* The legs of a whole trip: round a polygon, or along a line and back. */
static int32_t path_legs(const mc__thing *path)
{
    return path->figure.kind == MC_FIGURE_POLYGON ? path->figure.count : 2 * path->figure.count - 2;
}

/* Where a leg starts. */
static mc__spot path_corner(const mc__thing *path, int32_t leg)
{
    const mc__figure *line = &path->figure;
    leg %= path_legs(path);
    return mc__apply(mc__then(line->place, mc__layer_place(&path->layer)),
                     line->spots[leg < line->count ? leg : path_legs(path) - leg]);
}

static mc__spot path_nearest_on_leg(const mc__thing *path, int32_t leg, mc__spot to)
{
    mc__spot a = path_corner(path, leg), b = path_corner(path, leg + 1);
    double squared = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    double along = (to.x - a.x) * (b.x - a.x) + (to.y - a.y) * (b.y - a.y);
    double share = along <= 0 ? 0 : along >= squared ? 1 : along / squared;
    return (mc__spot){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

/* A platform starts from a corner that it touches, and otherwise from the nearest spot. Returns the
 * leg that this lies on. */
static int32_t path_find_start(const mc__thing *path, mc_rect rect, mc__spot *start)
{
    mc__spot middle = path_middle(rect);
    int32_t first = 0;
    double nearest = INFINITY;
    *start = path_corner(path, 0);
    for (int32_t leg = 0; leg < path_legs(path); leg++) {
        mc__spot corner = path_corner(path, leg), spot = path_nearest_on_leg(path, leg, middle);
        bool touched = fabs(corner.x - middle.x) <= rect.w / 2.0 + 1 &&
                       fabs(corner.y - middle.y) <= rect.h / 2.0 + 1;
        /* Any corner that is touched counts as nearer than any that is not. */
        double distance = touched ? path_distance(corner, middle) - rect.w - rect.h - 2
                                  : path_distance(spot, middle);
        if (distance > nearest - 0.01 ||
            (!touched && path_distance(spot, path_corner(path, leg + 1)) < 0.01))
            continue;
        nearest = distance;
        first = leg;
        *start = touched ? corner : spot;
    }
    return first;
}

static const char *path_point(mc__job *job, mc_rect rect, mc__spot from, mc__spot to)
{
    return mc__print(job, "%ld, %ld", (long)mc__snap(rect.x + to.x - from.x),
                     (long)mc__snap(rect.y + to.y - from.y));
}

const char *mc__waypoints(const mc__draft_level *draft, const mc__part *platform,
                          const mc__thing *path, bool *loops)
{
    mc__job *job = draft->job;
    mc_rect rect = platform->rect;
    *loops = false;
    if (path->figure.count < 2)
        return path_point(job, rect, path_middle(rect),
                          path_middle(mc__thing_bounds(job, path, draft->shapes)));
    if (path->figure.count > MC_MAX_POINTS + 1)
        mc__refuse(job, MC_ERROR_LIMIT, "the path of platform %s has over %d legs", platform->name,
                   MC_MAX_POINTS);
    mc__spot start;
    int32_t first = path_find_start(path, rect, &start), last_corner = path->figure.count - 1;
    bool at_corner = path_distance(start, path_corner(path, first)) < 0.01;
    *loops = path->figure.kind == MC_FIGURE_POLYGON || !at_corner || first % last_corner != 0;
    const char *points = "";
    for (int32_t i = 1; i <= (*loops ? path_legs(path) - at_corner : last_corner); i++)
        points =
            mc__joined(job, points, path_point(job, rect, start, path_corner(path, first + i)));
    return points;
}

mc_rect mc__link_end(const mc__draft_level *draft, const mc__part *link, const mc__thing *end)
{
    if (end->figure.kind != MC_FIGURE_LINE || end->figure.count < 2)
        return mc__thing_bounds(draft->job, end, draft->shapes);
    mc__spot first = path_corner(end, 0), last = path_corner(end, end->figure.count - 1);
    mc__spot middle = path_middle(link->rect);
    double way = path_distance(last, middle) < path_distance(first, middle) ? -1 : 1;
    return mc__rect_moved(link->rect, mc__snap(way * (last.x - first.x)),
                          mc__snap(way * (last.y - first.y)));
}
