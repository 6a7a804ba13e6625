/* The list of a scene's objects, and their names. */
#include "import/level.h"

#include "base/rect.h"

enum {
    PART_MOST = 4 * MC_MAX_ITEMS, /* of one role; the level has tighter limits */
    PART_LONGEST_NAME = MC_MAX_NAME - 24
};

static bool part_make_a_rectangle(mc_rect a, mc_rect b)
{
    mc_rect both = mc__rect_union(a, b);
    return (a.x == b.x && a.w == b.w && both.h <= a.h + b.h) ||
           (a.y == b.y && a.h == b.h && both.w <= a.w + b.w);
}

static bool part_has_properties_of(mc__job *job, const mc__label *own, const mc__label *other)
{
    for (; other && other != own; other = other->next) {
        const mc__label *same = other->kind == MC_LABEL_PROPERTY ? own : other;
        for (; same &&
               (strcmp(same->text, other->text) != 0 || strcmp(same->value, other->value) != 0);
             same = same->next)
            mc__charge(job, 256);
        if (!same)
            return false;
    }
    return true;
}

/* Of two doors that were merged, one would lose its keys. */
static bool part_is_like(mc__job *job, const mc__part *a, const mc__part *b)
{
    return a->role == b->role &&
           (a->role != MC_ROLE_DOOR || (a->layer_labels == b->layer_labels &&
                                        part_has_properties_of(job, a->labels, b->labels) &&
                                        part_has_properties_of(job, b->labels, a->labels)));
}

/* Cells of one role grow into rectangles. Each cell of items stays an item. */
static void part_absorb_neighbours(mc__draft_level *draft, mc__part *part)
{
    mc__part **link = &draft->parts;
    while (*link) {
        mc__part *other = *link;
        mc__charge(draft->job, 256);
        if (other->thing || !part_make_a_rectangle(other->rect, part->rect) ||
            !part_is_like(draft->job, other, part)) {
            link = &other->next;
            continue;
        }
        part->rect = mc__rect_union(other->rect, part->rect);
        draft->part_counts[part->role]--;
        *link = other->next;
        link = &draft->parts;
    }
    draft->parts_end = link;
}

void mc__add_part(mc__draft_level *draft, mc__part part)
{
    if (!part.thing && part.role != MC_ROLE_ITEM)
        part_absorb_neighbours(draft, &part);
    if (++draft->part_counts[part.role] > PART_MOST)
        mc__refuse(
            draft->job, MC_ERROR_LIMIT,
            "over %d things are taken as %s, which is past the limit; narrow `%s` in [import]",
            PART_MOST, mc__role_rows[part.role].key, mc__role_rows[part.role].key);
    mc__part *added = *draft->parts_end = MC_NEW(draft->job, mc__part);
    *added = part;
    draft->parts_end = &added->next;
}

static void **part_name_memo(mc__job *job, const char *kind, const mc__part *part, const char *name)
{
    char *lower = mc__print(job, "%s", name);
    for (char *at = lower; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    return mc__memo(job, "%s %d %s", kind, (int)part->role, lower);
}

/* Copies to `end` the labels that still hold for a part, and returns the new end. */
static const mc__label **part_keep_labels(mc__job *job, mc__part *part, const mc__label *label,
                                          bool only_properties, const mc__label **end)
{
    for (; label; label = label->next) {
        bool property = label->kind == MC_LABEL_PROPERTY;
        mc__charge(job, 16384);
        if (only_properties && !property)
            continue;
        if (label->overrides) {
            const char *key = property ? label->text : "";
            void **holder =
                part_name_memo(job, mc__print(job, "held %d", (int)label->kind), part, key);
            if (*holder == part)
                continue;
            *holder = part;
        }
        mc__label *kept = MC_NEW(job, mc__label);
        *kept = *label;
        kept->next = NULL;
        *end = kept;
        end = &kept->next;
    }
    return end;
}

void mc__settle_labels(mc__job *job, mc__part *part)
{
    const mc__label **end = part_keep_labels(job, part, part->labels, false, &part->labels);
    part_keep_labels(job, part, part->layer_labels, true, end);
}

/* Its name, else its class, else its role. Namesakes get their ids from Tiled, or else a count. */
static void part_name_all(mc__job *job, mc__part *parts)
{
    for (mc__part *part = parts; part; part = part->next) {
        const char *kind =
            mc__label_text(part->labels, MC_LABEL_CLASS, mc__role_rows[part->role].key);
        part->name = mc__fit_for_level_file(job, mc__label_text(part->labels, MC_LABEL_NAME, kind),
                                            PART_LONGEST_NAME, '_');
        void **count = part_name_memo(job, "namesakes", part, part->name);
        *count = *count ? *count : mc__take(job, 2, sizeof(uint32_t));
        ++*(uint32_t *)*count;
    }
    for (mc__part *part = parts; part; part = part->next) {
        const char *stem = part->name;
        uint32_t *count = *part_name_memo(job, "namesakes", part, stem), *last = count + 1;
        if (*count == 1)
            continue;
        uint32_t number = part->thing && part->thing->id ? part->thing->id : ++*last;
        part->name = mc__print(job, "%s-%lu", stem, (unsigned long)number);
        while (*part_name_memo(job, "namesakes", part, part->name))
            part->name = mc__print(job, "%s-%lu", stem, (unsigned long)++*last);
        *part_name_memo(job, "namesakes", part, part->name) = count;
    }
}

void mc__settle_parts(mc__draft_level *draft)
{
    for (mc__part *part = draft->parts; part; part = part->next)
        mc__settle_labels(draft->job, part);
    part_name_all(draft->job, draft->parts);
}
