/* Where the actor starts when the level does not say.
 *
 * Columns are visited from left to right. Each standing place continues the stretch of the place
 * that walks onto it, so one pass finds the longest. */
#include "base/support.h"
#include "level/pose.h"
#include "motion/actor.h"

typedef struct spawn_stretch {
    int32_t length; /**< 0 where no stretch ends */
    int32_t first_y;
} spawn_stretch;

typedef struct spawn_search {
    mc__probe probe;
    mc_rect area; /**< the positions to try */
    spawn_stretch *last,
        *next; /**< by y - area.y: those that lead into this column, and the next */
    int32_t best_length;
    mc_point best_start;
} spawn_search;

/* Platforms come and go, so they are no place to start. */
static mc__pose spawn_pose(const mc_level *level)
{
    return (mc__pose){.level = level, .hidden = 1U << MC_OBJECT_PLATFORM};
}

/* The positions whose box is wholly inside the image. */
static mc_rect spawn_area(const mc_level *level)
{
    const mc_tuning *tuning = &level->controller->tuning;
    return (mc_rect){tuning->width / 2, tuning->height, level->world->width - tuning->width + 1,
                     level->world->height - tuning->height + 1};
}

/* Of stretches equally long, the one that starts nearest to half-way down is taken. */
static void spawn_consider(spawn_search *search, int32_t x, spawn_stretch stretch)
{
    int32_t middle = search->area.y + search->area.h / 2;
    if (stretch.length > search->best_length ||
        (stretch.length == search->best_length &&
         mc__abs(stretch.first_y - middle) < mc__abs(search->best_start.y - middle))) {
        search->best_length = stretch.length;
        search->best_start = (mc_point){x - stretch.length + 1, stretch.first_y};
    }
}

static void spawn_visit(spawn_search *search, mc_point at)
{
    mc__probe *probe = &search->probe;
    const mc__style *style = probe->controller->style;
    spawn_stretch stretch = search->last[at.y - search->area.y];
    stretch = stretch.length ? (spawn_stretch){stretch.length + 1, stretch.first_y}
                             : (spawn_stretch){1, at.y};
    spawn_consider(search, at.x, stretch);
    /* Without gravity a step keeps its row, and the next column's own test decides. */
    if (mc__can(probe->controller, MC_ABILITY_FALL) &&
        style->step(probe, &at, (mc_point){1, 0}) != MC_FOOTING_GROUND)
        return;
    int32_t row = at.y - search->area.y;
    if (row >= 0 && row < search->area.h && stretch.length > search->next[row].length)
        search->next[row] = stretch;
}

static void spawn_scan(spawn_search *search, uint32_t avoided)
{
    mc_rect area = search->area;
    mc__probe *probe = &search->probe;
    memset(search->last, 0, (size_t)area.h * sizeof *search->last);
    for (int32_t x = area.x; x < area.x + area.w; x++) {
        memset(search->next, 0, (size_t)area.h * sizeof *search->next);
        for (int32_t y = area.y; y < area.y + area.h; y += MC_WINDOW) {
            uint64_t places = mc__standable_column(probe, x, y) & mc__low_bits(area.y + area.h - y);
            if (places && mc__probe_may_meet(probe, (mc_point){x, y}, avoided))
                places &= ~(uint64_t)mc__probe_overlaps(probe, avoided, x, y);
            for (; places; places &= places - 1)
                spawn_visit(search, (mc_point){x, y + mc__lowest_bit(places)});
        }
        spawn_stretch *done = search->last;
        search->last = search->next;
        search->next = done;
    }
}

static void spawn_begin_probe(mc__probe *probe, mc__pose *pose)
{
    mc__view view = mc__pose_view(pose);
    mc__probe_begin(probe, &view, pose->level->controller, pose->level->spawn);
    probe->stops = 0;
}

mc_status mc__level_choose_spawn(mc_level *level)
{
    level->spawn = (mc_point){level->world->width / 2, level->world->height / 2};
    level->has_spawn = false;
    spawn_search search = {.area = spawn_area(level)};
    if (search.area.w <= 0 || search.area.h <= 0)
        return MC_OK;
    spawn_stretch *rows = mc__allocate(&level->allocator, 2 * (size_t)search.area.h, sizeof *rows);
    if (!rows)
        return MC_ERROR_MEMORY;
    search.last = rows;
    search.next = rows + search.area.h;
    mc__pose pose = spawn_pose(level);
    spawn_begin_probe(&search.probe, &pose);
    spawn_scan(&search, MC_GOAL | (level->object_count[MC_OBJECT_LINK] > 0 ? MC_LINK : 0));
    if (search.best_length == 0 && level->object_count[MC_OBJECT_GOAL] > 0)
        spawn_scan(&search, 0);
    mc__release(&level->allocator, rows);
    level->has_spawn = search.best_length > 0;
    if (level->has_spawn)
        level->spawn = search.best_start;
    for (int32_t i = 0; i < search.best_length / 2; i++)
        level->controller->style->step(&search.probe, &level->spawn, (mc_point){1, 0});
    return MC_OK;
}

bool mc__level_has_floor(const mc_level *level)
{
    mc__pose pose = {.level = level};
    mc__probe probe;
    spawn_begin_probe(&probe, &pose);
    mc_rect area = spawn_area(level);
    /* With a spawn given, the top of the image is floor too. */
    int32_t top = level->has_spawn && mc__can(level->controller, MC_ABILITY_FALL) ? 0 : area.y;
    for (int32_t x = area.x; x < area.x + area.w; x++)
        for (int32_t y = top; y < area.y + area.h; y += MC_WINDOW)
            if (mc__standable_column(&probe, x, y) & mc__low_bits(area.y + area.h - y))
                return true;
    return false;
}

bool mc__level_buries(const mc_level *level, mc_point at)
{
    mc__pose pose = {.level = level};
    mc__probe probe;
    spawn_begin_probe(&probe, &pose);
    return !mc__probe_fits(&probe, at.x, at.y);
}
