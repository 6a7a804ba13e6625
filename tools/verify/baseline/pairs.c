/* Which goals, items and findings of two reports on a map are the same ones, though they may have
 * been moved, renamed or put in another order. */
#include "verify/baseline/baseline.h"

#include <stdlib.h>
#include <string.h>

/* Two places with a gap of up to this many pixels between them are near each other. */
#define SLACK 16

/** What two subjects may have in common. */
enum {
    SAME_NAME = 1,
    SAME_RECT = 2,
    OVERLAPPING = 4,
    NEAR = 8,
    SAME_WORDS = 16
};

static void add_subject(subjects *list, subject added)
{
    if ((list->count & (list->count - 1)) == 0)
        list->items = need_memory(realloc(list->items, (2 * list->count + 1) * sizeof added));
    list->items[list->count++] = added;
}

/** The pixels between two stretches; below 0 where they overlap. */
static int64_t gap(int64_t a, int32_t a_length, int64_t b, int32_t b_length)
{
    return a - b - b_length > b - a - a_length ? a - b - b_length : b - a - a_length;
}

static unsigned place_in_common(mc_rect before, mc_point shift, mc_rect now)
{
    int64_t x = (int64_t)before.x + shift.x, y = (int64_t)before.y + shift.y;
    int64_t across = gap(x, before.w, now.x, now.w), down = gap(y, before.h, now.y, now.h);
    bool same = x == now.x && y == now.y && before.w == now.w && before.h == now.h;
    return (same ? SAME_RECT : 0U) | (across < 0 && down < 0 ? OVERLAPPING : 0U) |
           (across <= SLACK && down <= SLACK ? NEAR : 0U);
}

static bool is_about_replay(const subject *finding)
{
    return strcmp(finding->name, "replay-broken") == 0;
}

/** Whether two errors say the same, but for their numbers; or are about the same replay. Traps and
 *  warnings are told apart by place alone. */
static bool says_the_same(const subject *before, const subject *now)
{
    const char *a = member_text(before->entry, "message"), *b = member_text(now->entry, "message");
    if (is_about_replay(now))
        return strncmp(a, b, strcspn(a, ":") + 1) == 0;
    if (!is_error(now->entry) || is_trap(now->name))
        return false;
    for (bool in_name = false;; a++, b++) {
        a += in_name ? 0 : strspn(a, "-0123456789");
        b += in_name ? 0 : strspn(b, "-0123456789");
        if (*a != *b || !*a)
            return *a == *b;
        in_name ^= *a == '\'';
    }
}

static bool have_in_common(const pairing *pairs, const subject *before, const subject *now,
                           unsigned wanted)
{
    unsigned found = 0;
    /* Each item that a goal can be reached without is a fault of its own, in the same place. */
    if (strcmp(member_text(now->entry, "code"), "sequence-break") == 0)
        wanted |= SAME_WORDS;
    if (before->placed && now->placed)
        found = place_in_common(before->rect, (mc_point){0, 0}, now->rect) |
                place_in_common(before->rect, pairs->shift, now->rect);
    return (wanted & (SAME_RECT | OVERLAPPING | NEAR) & ~found) == 0 &&
           (!(wanted & SAME_NAME) || strcmp(before->name, now->name) == 0) &&
           (!(wanted & SAME_WORDS) || says_the_same(before, now));
}

/** Pairs the subjects that have no twin yet, and all of `wanted` in common. With `sharing`, one of
 *  the two may have a twin already. */
static void pair_by(pairing *pairs, unsigned wanted, bool sharing)
{
    for (size_t i = 0; i < pairs->now.count; i++) {
        subject *now = &pairs->now.items[i];
        for (size_t n = 0; n < pairs->before.count && (sharing || !now->twin); n++) {
            subject *before = &pairs->before.items[n];
            if ((before->twin && (now->twin || !sharing)) ||
                !have_in_common(pairs, before, now, wanted))
                continue;
            before->twin = before->twin ? before->twin : now;
            now->twin = now->twin ? now->twin : before;
        }
    }
}

/** Where the image has grown or shrunk, all that is in it may have moved as the spawn has. */
static mc_point shift_between(const json_t *before, const json_t *now)
{
    mc_point from, to;
    if ((member_number(before, "width") == member_number(now, "width") &&
         member_number(before, "height") == member_number(now, "height")) ||
        !member_point(before, "spawn", &from) || !member_point(now, "spawn", &to))
        return (mc_point){0, 0};
    return (mc_point){(int32_t)((int64_t)to.x - from.x), (int32_t)((int64_t)to.y - from.y)};
}

static subjects list_objects(const json_t *report, const char *kind)
{
    char *key = text_format("%ss", kind);
    const json_t *objects = json_object_get(report, key);
    free(key);
    subjects list = {0};
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *entry = json_array_get(objects, i);
        subject object = {.entry = entry,
                          .name = member_text(entry, "name"),
                          .error = unreachable_finding(report, kind, entry)};
        /* Release 1.0 gives the place only of what is unreachable, in the finding. */
        const json_t *place = json_object_get(entry, "w") ? entry : object.error;
        object.placed = place != NULL;
        object.rect = member_rect(place);
        add_subject(&list, object);
    }
    return list;
}

/** The only subject without a twin; NULL where there are none or several. */
static subject *only_single(const subjects *list)
{
    subject *found = NULL;
    for (size_t i = 0; i < list->count; i++) {
        if (!list->items[i].twin && found)
            return NULL;
        found = list->items[i].twin ? found : &list->items[i];
    }
    return found;
}

pairing pair_objects(const json_t *before, const json_t *now, const char *kind)
{
    pairing pairs = {list_objects(before, kind), list_objects(now, kind),
                     shift_between(before, now)};
    /* Place comes before name, since painting one more gem renumbers those after it. */
    static const unsigned steps[] = {SAME_NAME | SAME_RECT,
                                     SAME_RECT,
                                     SAME_NAME | OVERLAPPING,
                                     OVERLAPPING,
                                     SAME_NAME | NEAR,
                                     NEAR,
                                     SAME_NAME};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        pair_by(&pairs, steps[i], false);
    subject *gone = only_single(&pairs.before), *added = only_single(&pairs.now);
    if (gone && added && !gone->placed) {
        gone->twin = added;
        added->twin = gone;
    }
    return pairs;
}

static subjects list_findings(const json_t *report)
{
    const json_t *findings = json_object_get(report, "findings");
    subjects list = {0};
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *entry = json_array_get(findings, i);
        subject place = {.entry = entry, .name = member_text(entry, "code")};
        /* A broken replay ends somewhere else with each change of tuning. */
        place.placed = !is_about_replay(&place);
        for (size_t n = 0; !repeats_verdict(entry) && finding_place(entry, n, &place.rect); n++)
            add_subject(&list, place);
    }
    return list;
}

/** A dead end in place of a softlock is no new trap, though the softlock is gone. */
static void pair_eased_traps(pairing *pairs)
{
    for (size_t i = 0; i < pairs->now.count; i++) {
        subject *now = &pairs->now.items[i];
        for (size_t n = 0; n < pairs->before.count && !now->twin; n++) {
            subject *before = &pairs->before.items[n];
            if (strcmp(now->name, "dead-end") == 0 && strcmp(before->name, "softlock") == 0 &&
                !before->twin && have_in_common(pairs, before, now, NEAR))
                now->twin = before;
        }
    }
}

pairing pair_findings(const json_t *before, const json_t *now)
{
    pairing pairs = {list_findings(before), list_findings(now), shift_between(before, now)};
    static const unsigned steps[] = {SAME_RECT, OVERLAPPING, SAME_WORDS, NEAR};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        pair_by(&pairs, SAME_NAME | steps[i], false);
    /* One trap may have been cut in two, or two joined. */
    pair_by(&pairs, SAME_NAME | OVERLAPPING, true);
    pair_eased_traps(&pairs);
    return pairs;
}

void pairing_release(pairing *pairs)
{
    free(pairs->before.items);
    free(pairs->now.items);
}

bool is_trap(const char *code)
{
    return strcmp(code, "softlock") == 0 || strcmp(code, "dead-end") == 0;
}
