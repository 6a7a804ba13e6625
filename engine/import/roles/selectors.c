/* Reading selectors, and matching them against labels. */
#include "import/roles/roles.h"

#include "import/wording.h"

#include <ctype.h>
#include <strings.h>

static const char *const selector_kinds[MC_LABEL_KINDS] = {
    [MC_LABEL_LAYER] = "layer",       [MC_LABEL_VALUE] = "value",     [MC_LABEL_CLASS] = "class",
    [MC_LABEL_PROPERTY] = "property", [MC_LABEL_TILESET] = "tileset", [MC_LABEL_TILE] = "tile",
    [MC_LABEL_NAME] = "name"};

/* The kind that `text` starts with, as in "layer:"; MC_LABEL_KINDS for none. */
static mc__label_kind selector_kind(const char *text)
{
    text += strspn(text, " \t");
    mc__label_kind kind = MC_LABEL_LAYER;
    size_t size = strcspn(text, " \t:");
    while (kind < MC_LABEL_KINDS && (strlen(selector_kinds[kind]) != size ||
                                     strncasecmp(text, selector_kinds[kind], size) != 0))
        kind++;
    return text[size + strspn(text + size, " \t")] == ':' ? kind : MC_LABEL_KINDS;
}

/* "27" or "27-52" */
static bool selector_range(const char *text, unsigned long *low, unsigned long *high)
{
    char *end;
    *low = *high = strtoul(text, &end, 10);
    if (strspn(text, "0123456789") == 0)
        return false;
    end += strspn(end, " ");
    if (*end == '-' && isdigit((uint8_t)end[1 + strspn(end + 1, " ")]))
        *high = strtoul(end + 1, &end, 10);
    return !*end && *low <= *high;
}

static const mc__term *selector_parse(mc__job *job, const char *key, const char *text)
{
    /* An '&' that no kind follows is part of a name. */
    const char *end = text + strcspn(text, "&"), *colon = strchr(text, ':');
    while (*end && selector_kind(end + 1) == MC_LABEL_KINDS)
        end += 1 + strcspn(end + 1, "&");
    mc__term *term = MC_NEW(job, mc__term);
    term->kind = selector_kind(text);
    if (term->kind == MC_LABEL_KINDS || !colon)
        mc__refuse(job, MC_ERROR_ARGUMENT,
                   "%s in [import] has '%.200s', which should start with layer:, class:, name:, "
                   "value:, property:, tileset: or tile:",
                   key, text);
    const char *equals =
        term->kind == MC_LABEL_PROPERTY ? memchr(colon, '=', (size_t)(end - colon)) : NULL;
    term->pattern = mc__trimmed(job, colon + 1, (size_t)((equals ? equals : end) - colon - 1));
    term->value = equals ? mc__trimmed(job, equals + 1, (size_t)(end - equals - 1)) : NULL;
    unsigned long low, high;
    if (term->kind == MC_LABEL_TILE && !selector_range(term->pattern, &low, &high) &&
        strcasecmp(term->pattern, MC_SHAPED) != 0)
        mc__refuse(job, MC_ERROR_ARGUMENT,
                   "%s in [import] has '%.200s', which should be like tile:27, tile:27-52 or "
                   "tile:" MC_SHAPED,
                   key, text);
    if (!term->pattern[0])
        mc__refuse(job, MC_ERROR_ARGUMENT, "%s in [import] has '%.200s', which names nothing", key,
                   text);
    term->also = *end ? selector_parse(job, key, end + 1) : NULL;
    return term;
}

mc__selector *mc__add_selector(mc__mapping *mapping, mc__role role, const char *text)
{
    mc__selector *selector = *mapping->end = MC_NEW(mapping->job, mc__selector);
    selector->text = text;
    selector->role = role;
    selector->term = selector_parse(mapping->job, mc__role_rows[role].key, text);
    mapping->end = &selector->next;
    return selector;
}

static void selector_read_setting(mc__mapping *mapping, const mc_setting *setting)
{
    for (mc__role role = MC_ROLE_IGNORE; role < MC_ROLES; role++) {
        if (strcmp(setting->key, mc__role_rows[role].key) != 0)
            continue;
        mapping->given[role] = true;
        for (const char *list = setting->value, *text;
             (text = mc__next_in_list(mapping->job, &list));)
            mc__add_selector(mapping, role, text);
    }
}

mc__mapping *mc__read_mapping(mc__job *job, const mc_settings *settings)
{
    mc__mapping *mapping = MC_NEW(job, mc__mapping);
    *mapping = (mc__mapping){.job = job, .end = &mapping->selectors};
    const char *map = job->file;
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(settings, i)) != NULL; i++) {
        job->file = setting->file < 0 ? map : mc_settings_file_at(settings, setting->file);
        if (strcmp(setting->section, "import") == 0)
            selector_read_setting(mapping, setting);
    }
    job->file = map;
    return mapping;
}

const char *mc__spell_label(mc__job *job, const mc__label *label)
{
    char *text = mc__fit_for_level_file(job, label->text, MC_MAX_NAME, '*');
    /* Objects are often numbered, and then one selector serves them all. */
    size_t stem = strlen(text);
    while (label->kind == MC_LABEL_NAME && stem > 0 && strchr("0123456789", text[stem - 1]))
        stem--;
    return mc__print(job, "%s:%.*s%s", selector_kinds[label->kind], (int)stem, text,
                     text[stem] ? "#" : "");
}

static bool selector_names(const mc__term *term, const mc__label *label)
{
    unsigned long low, high, number, same;
    if (term->kind == MC_LABEL_TILE && selector_range(term->pattern, &low, &high))
        return selector_range(label->text, &number, &same) && number >= low && number <= high;
    return mc__fits_pattern(term->pattern, label->text);
}

bool mc__is_claimed(const mc__mapping *mapping, const mc__label *label)
{
    for (const mc__selector *selector = mapping->selectors; selector && !selector->guessed;
         selector = selector->next) {
        const mc__term *term = selector->term;
        if (term->kind == label->kind && !term->also && !term->value && selector_names(term, label))
            return true;
    }
    return false;
}

typedef enum selector_answer {
    SELECTOR_SILENT,
    SELECTOR_NO, /* and a layer cannot say otherwise */
    SELECTOR_YES
} selector_answer;

static selector_answer selector_ask(mc__job *job, const mc__term *term, const mc__label *label)
{
    for (bool replaced = false; label; label = label->next) {
        mc__charge(job, 64);
        if (label->kind != term->kind || (replaced && label->overrides))
            continue;
        mc__charge(job, 16.0 * (double)(strlen(label->text) + strlen(label->value)));
        bool property = term->kind == MC_LABEL_PROPERTY, named = selector_names(term, label);
        if (named && (!property || (term->value ? mc__fits_pattern(term->value, label->value)
                                                : mc__is_set(label->value))))
            return SELECTOR_YES;
        if (label->overrides && property && named)
            return SELECTOR_NO;
        replaced |= label->overrides && !property;
    }
    return SELECTOR_SILENT;
}

/* Lower is stronger: `ignore`, then what a part says of itself, then its layer, and `solid` last.
 */
static int32_t selector_rank(mc__job *job, const mc__selector *selector, const mc__label *own,
                             const mc__label *layer)
{
    bool by_layer_alone = true;
    for (const mc__term *term = selector->term; term; term = term->also) {
        selector_answer answer = selector_ask(job, term, own);
        by_layer_alone &= answer != SELECTOR_YES;
        if ((answer == SELECTOR_SILENT ? selector_ask(job, term, layer) : answer) != SELECTOR_YES)
            return INT32_MAX;
    }
    bool weak = by_layer_alone || selector->role == MC_ROLE_SOLID;
    return (int32_t)selector->role + (weak && selector->role != MC_ROLE_IGNORE ? MC_ROLES : 0);
}

mc__selector *mc__select(const mc__mapping *mapping, const mc__label *own, const mc__label *layer)
{
    mc__selector *best = NULL;
    int32_t best_rank = INT32_MAX;
    for (mc__selector *selector = mapping->selectors; selector; selector = selector->next) {
        int32_t rank = selector_rank(mapping->job, selector, own, layer);
        best = rank < best_rank ? selector : best;
        best_rank = rank < best_rank ? rank : best_rank;
    }
    return best;
}
