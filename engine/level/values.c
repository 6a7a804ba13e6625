/* Checking a setting's value, and reading it once it is checked. */
#include "base/bits.h"
#include "level/findings.h"
#include "level/keys.h"
#include "level/settings_tuning.h"

_Static_assert(MC_DECIMAL_TEXT == MC_FIXED_TEXT, "one size for a decimal's text");

bool mc_fixed_from_text(const char *text, mc_fixed *value)
{
    return mc__fixed_parse(&text, value) && *text == '\0';
}

const char *mc_fixed_to_text(mc_fixed value, char text[MC_DECIMAL_TEXT])
{
    return mc__fixed_format(value, text);
}

static size_t value_digits(mc__word word, size_t from)
{
    while (from < word.size && word.text[from] >= '0' && word.text[from] <= '9')
        from++;
    return from;
}

/* A number too large to hold reads as the largest, which is outside every range. */
static bool value_integer(mc__word word, int32_t *number)
{
    size_t sign = word.size > 0 && (word.text[0] == '-' || word.text[0] == '+');
    size_t end = value_digits(word, sign), rest = end;
    if (rest < word.size && word.text[rest] == '.') {
        for (rest++; rest < word.size && word.text[rest] == '0';)
            rest++;
    }
    if (end == sign || rest != word.size)
        return false;
    *number = 0;
    for (size_t i = sign; i < end; i++)
        *number = mc__clamp((int64_t)*number * 10 + (word.text[i] - '0'), 0, INT32_MAX);
    *number *= word.text[0] == '-' ? -1 : 1;
    return true;
}

bool mc__value_colour(mc__word word, uint32_t *colour)
{
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    size_t first = word.size > 0 && word.text[0] == '#';
    if (word.size != first + 6)
        return false;
    *colour = 0;
    for (size_t i = first; i < word.size; i++) {
        const char *digit = memchr(digits, word.text[i], sizeof digits - 1);
        if (!digit)
            return false;
        *colour = *colour << 4 | (uint32_t)(digit - digits) % 16;
    }
    return true;
}

int32_t mc__value_numbers(const char *value, int32_t numbers[4])
{
    mc__word list = mc__word_of(value), piece;
    int32_t count = 0;
    while (count < 4 && mc__word_next(&list, ',', &piece) && value_integer(piece, &numbers[count]))
        count++;
    return count;
}

bool mc__value_next_point(mc__word *list, mc_point *point)
{
    mc__word x, y;
    return mc__word_next(list, ',', &x) && mc__word_next(list, ',', &y) &&
           value_integer(x, &point->x) && value_integer(y, &point->y);
}

int32_t mc__value_number(const mc__key *key, const char *value)
{
    int32_t number = 0;
    if (key->form == MC_FORM_CHOICE)
        return mc__word_find(mc__word_of(value), key->detail);
    bool read = key->form == MC_FORM_DECIMAL ? mc_fixed_from_text(value, &number)
                                             : value_integer(mc__word_of(value), &number);
    return read ? number : 0;
}

/* Names a habit from another format that the value shows. */
static const char *value_hint(const mc__key *key, mc__word value)
{
    bool colours = key->form == MC_FORM_COLOURS || key->form == MC_FORM_RULE;
    for (size_t i = 1; i < value.size; i++) {
        bool spaced = i + 1 == value.size || value.text[i + 1] == ' ';
        if (value.text[i] == ';' || (value.text[i] == '#' && (spaced || !colours)))
            return "; a comment after a value starts with a space and ';'";
    }
    if (value.text[0] == '"' || value.text[0] == '\'')
        return "; a value has no quotes";
    if (key->form <= MC_FORM_DECIMAL && memchr(value.text, ',', value.size))
        return "; a number has no comma, and decimals follow a point";
    return "";
}

static mc_status value_refuse(const mc__key *key, mc__word value, const char *wanted,
                              mc_error *error)
{
    return MC_FAIL(error, MC_ERROR_ARGUMENT, "%s must be %s, not '%.*s'%s", key->name, wanted,
                   MC_WORD(value), value_hint(key, value));
}

static mc_status value_check_decimal(const mc__key *key, mc__word value, char *text,
                                     mc_error *error)
{
    char low[MC_FIXED_TEXT], high[MC_FIXED_TEXT], wanted[80];
    const char *end = value.text;
    mc_fixed number;
    if (mc__fixed_parse(&end, &number) && end == value.text + value.size && number >= key->low &&
        number <= key->high) {
        mc__fixed_format(number, text);
        return MC_OK;
    }
    (void)snprintf(wanted, sizeof wanted, "a number from %s to %s", mc__fixed_format(key->low, low),
                   mc__fixed_format(key->high, high));
    return value_refuse(key, value, wanted, error);
}

static mc_status value_check_integers(const mc__key *key, mc__word value, char *text,
                                      mc_error *error)
{
    int32_t needed = key->form == MC_FORM_INTEGER ? 1 : key->form == MC_FORM_RECT ? 4 : 2;
    int32_t most = key->form == MC_FORM_POINTS ? 2 * MC_MAX_POINTS : needed, count = 0, number;
    bool good = true;
    mc__word list = value, piece;
    for (; good && mc__word_next(&list, ',', &piece); count++) {
        bool size = key->form == MC_FORM_RECT && count >= 2;
        good = count < most && value_integer(piece, &number) && number >= (size ? 1 : key->low) &&
               number <= (size ? MC_MAX_SIDE : key->high);
        size_t used = strlen(text);
        if (good)
            (void)snprintf(text + used, MC_VALUE_TEXT - used, "%s%d", used ? ", " : "",
                           (int)number);
    }
    if (good && count % needed == 0)
        return MC_OK;

    char wanted[160];
    const char *shape =
        key->form == MC_FORM_INTEGER  ? "a whole number"
        : key->form == MC_FORM_POINT  ? "X, Y in whole numbers"
        : key->form == MC_FORM_POINTS ? "X, Y in whole numbers, or up to 64 such points,"
        : key->form == MC_FORM_SIZE
            ? "W, H in whole numbers"
            : "X, Y, W, H in whole numbers, with W and H from 1 to 65536 and X and Y";
    (void)snprintf(wanted, sizeof wanted, "%s from %d to %d", shape, (int)key->low, (int)key->high);
    return value_refuse(key, value, wanted, error);
}

static mc_status value_check_choice(const mc__key *key, const char *choices, mc__word value,
                                    char *text, mc_error *error)
{
    int32_t index = mc__word_find(value, choices);
    if (index < 0 && strcmp(choices, "no|yes") == 0)
        index = mc__word_find(value, "false|true|off|on|0|1") % 2;
    if (index >= 0) {
        (void)snprintf(text, MC_VALUE_TEXT, "%.*s", MC_WORD(mc__word_choice(choices, index)));
        return MC_OK;
    }
    char hint[MC_HINT_TEXT];
    return MC_FAIL(error, MC_ERROR_ARGUMENT, "%s cannot be '%.*s'; %s%s", key->name, MC_WORD(value),
                   mc__word_hint(value, choices, hint), value_hint(key, value));
}

static mc_status value_check_colours(const mc__key *key, mc__word value, char *text,
                                     mc_error *error)
{
    mc__word list = value, piece;
    for (int32_t count = 0; mc__word_next(&list, ',', &piece); count++) {
        uint32_t colour;
        if (!mc__value_colour(piece, &colour))
            return value_refuse(key, value,
                                key->form == MC_FORM_RULE
                                    ? "auto, dark, light, opaque, transparent or colours as RRGGBB"
                                    : "colours as RRGGBB, such as ff00ff, with commas between",
                                error);
        if (count == MC_MAX_COLOURS)
            return MC_FAIL(error, MC_ERROR_LIMIT, "%s has more than the limit of %d colours",
                           key->name, MC_MAX_COLOURS);
        size_t used = strlen(text);
        (void)snprintf(text + used, MC_VALUE_TEXT - used, "%s%06x", used ? "," : "",
                       (unsigned)colour);
    }
    return MC_OK;
}

static mc_status value_check_list(const mc__key *key, mc__word list, mc_error *error)
{
    bool codes = key->form == MC_FORM_CODES;
    const char *known = codes ? MC_FINDING_CODES : MC_CHECKS;
    mc__word piece;
    while (mc__word_next(&list, ',', &piece)) {
        char hint[MC_HINT_TEXT];
        if (piece.size == 0)
            return MC_FAIL(error, MC_ERROR_ARGUMENT, "%s has a comma too many", key->name);
        if (key->form != MC_FORM_NAMES && mc__word_find(piece, known) < 0)
            return MC_FAIL(error, MC_ERROR_ARGUMENT, "%s has the unknown %s '%.*s'; %s", key->name,
                           codes ? "finding code" : "check", MC_WORD(piece),
                           mc__word_hint(piece, known, hint));
        mc_status status = mc__name_check(piece, error);
        if (status != MC_OK)
            return status;
    }
    return MC_OK;
}

static mc_status value_check_text(const mc__key *key, mc__word value, mc_error *error)
{
    for (size_t i = 0; i < value.size; i++) {
        if (value.text[i] == '\t' || (value.text[i] == ';' && (i == 0 || value.text[i - 1] == ' ')))
            return value_refuse(key, value,
                                key->form == MC_FORM_PATH
                                    ? "a path with no tab, and no ';' after a space"
                                    : "a list with no tab, and no ';' after a space",
                                error);
    }
    return MC_OK;
}

static mc_status value_check_form(const mc__key *key, mc__word value, char *text, mc_error *error)
{
    switch (key->form) {
    case MC_FORM_DECIMAL:
        return value_check_decimal(key, value, text, error);
    case MC_FORM_CHOICE:
        return value_check_choice(key, key->detail, value, text, error);
    case MC_FORM_RULE:
        if (value_check_choice(key, MC_SOLID_RULES, value, text, NULL) == MC_OK)
            return MC_OK;
        return value_check_colours(key, value, text, error);
    case MC_FORM_COLOURS:
        return value_check_colours(key, value, text, error);
    case MC_FORM_CODES:
    case MC_FORM_CHECKS:
    case MC_FORM_NAMES:
        return value_check_list(key, value, error);
    case MC_FORM_GRANTS:
        return mc__grants_apply(value, &(mc__tuning){0}, error);
    case MC_FORM_PATH:
    case MC_FORM_TEXT:
        return value_check_text(key, value, error);
    default:
        return value_check_integers(key, value, text, error);
    }
}

mc_status mc__value_check(const mc__key *key, mc__word *value, char text[MC_VALUE_TEXT],
                          mc_error *error)
{
    if (value->size == 0)
        return key->initial[0] == '\0'
                   ? MC_OK
                   : MC_FAIL(error, MC_ERROR_ARGUMENT, "%s needs a value, such as %s", key->name,
                             key->initial);
    if (value->size > MC_MAX_VALUE)
        return MC_FAIL(error, MC_ERROR_LIMIT, "%s is longer than the limit of %d bytes", key->name,
                       MC_MAX_VALUE);
    if (mc__word_has_control(*value))
        return MC_FAIL(error, MC_ERROR_ARGUMENT,
                       "%s cannot hold a control character or a no-break space", key->name);
    text[0] = '\0';
    mc_status status = value_check_form(key, *value, text, error);
    if (status == MC_OK && text[0])
        *value = mc__word_of(text);
    return status;
}
