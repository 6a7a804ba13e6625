#include "level/level.h"

bool mc__findings_ignored(const mc_level *level, const char *code)
{
    return mc__settings_lists(level->settings, "verify", "ignore", code);
}

static mc_rect *findings_copy_places(const mc_level *level, const mc_rect *places, int32_t count)
{
    mc_rect *copy = mc__allocate(&level->allocator, (size_t)count, sizeof *copy);
    return copy ? memcpy(copy, places, (size_t)count * sizeof *copy) : NULL;
}

static void findings_release(const mc_level *level, const mc_finding *finding)
{
    mc__release(&level->allocator, (void *)finding->message);
    mc__release(&level->allocator, (void *)finding->places);
}

mc_status mc__findings_set_places(mc__findings *list, const mc_level *level, const mc_rect *places,
                                  int32_t count)
{
    mc_finding *last = &list->items[list->count - 1];
    mc_rect *copy = findings_copy_places(level, places, count);
    if (!copy)
        return MC_ERROR_MEMORY;
    mc__release(&level->allocator, (void *)last->places);
    last->places = copy;
    last->place_count = count;
    return MC_OK;
}

static mc_status findings_push(mc__findings *list, const mc_level *level, mc_finding finding)
{
    mc_finding *items =
        mc__grow(&level->allocator, list->items, &list->capacity, list->count + 1, sizeof *items);
    if (!items)
        return MC_ERROR_MEMORY;
    list->items = items;
    finding.message = mc__word_copy(mc__word_of(finding.message), &level->allocator);
    finding.places = findings_copy_places(level, finding.places, finding.place_count);
    if (!finding.message || !finding.places) {
        findings_release(level, &finding);
        return MC_ERROR_MEMORY;
    }
    items[list->count++] = finding;
    return MC_OK;
}

mc_status mc__findings_add(mc__findings *list, const mc_level *level, const char *code,
                           mc_rect rect, int32_t count, const char *format, ...)
{
    if (mc__findings_ignored(level, code))
        return MC_OK;
    mc_error text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    int32_t severity = mc__word_find(mc__word_of(code), MC_ERROR_CODES) >= 0  ? MC_SEVERITY_ERROR
                       : mc__word_find(mc__word_of(code), MC_NOTE_CODES) >= 0 ? MC_SEVERITY_NOTE
                                                                              : MC_SEVERITY_WARNING;
    return findings_push(list, level,
                         (mc_finding){.code = code,
                                      .message = text.message,
                                      .severity = severity,
                                      .count = count,
                                      .rect = rect,
                                      .place_count = 1,
                                      .places = &rect});
}

mc_status mc__findings_append(mc__findings *list, const mc_level *level, const mc__findings *from)
{
    mc_status status = MC_OK;
    for (int32_t i = 0; status == MC_OK && i < from->count; i++)
        status = findings_push(list, level, from->items[i]);
    return status;
}

void mc__findings_drop(mc__findings *list, const mc_level *level, const char *codes)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++) {
        if (mc__word_find(mc__word_of(list->items[i].code), codes) >= 0)
            findings_release(level, &list->items[i]);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

void mc__findings_clear(mc__findings *list, const mc_level *level)
{
    for (int32_t i = 0; i < list->count; i++)
        findings_release(level, &list->items[i]);
    mc__release(&level->allocator, list->items);
    *list = (mc__findings){0};
}
