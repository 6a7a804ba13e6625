#include "base/fixed.h"

#include "base/support.h"

static bool fixed_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool mc__fixed_parse(const char **text, mc_fixed *value)
{
    const char *at = *text;
    bool negative = *at == '-';
    at += *at == '-' || *at == '+';
    if (!fixed_is_digit(at[0]) && !(at[0] == '.' && fixed_is_digit(at[1])))
        return false;
    int64_t whole = 0, fraction = 0, scale = 1;
    for (; fixed_is_digit(*at); at++) {
        whole = whole * 10 + (*at - '0');
        if (whole > INT16_MAX)
            return false;
    }
    if (*at == '.') {
        for (at++; fixed_is_digit(*at); at++) {
            if (scale < 1000000000000) {
                fraction = fraction * 10 + (*at - '0');
                scale *= 10;
            }
        }
    }
    int64_t size = whole * MC_ONE + (fraction * MC_ONE + scale / 2) / scale;
    if (size > INT32_MAX)
        return false;
    *value = (mc_fixed)(negative ? -size : size);
    *text = at;
    return true;
}

const char *mc__fixed_format(mc_fixed value, char text[MC_FIXED_TEXT])
{
    int64_t size = value < 0 ? -(int64_t)value : value;
    int64_t part = size % MC_ONE, scale = 1, fraction = 0;
    int digits = 0;
    /* Five digits always read back, since a step of 0.00001 is finer than one of 1/65536. */
    while (digits < 5 && (fraction * MC_ONE + scale / 2) / scale != part) {
        digits++;
        scale *= 10;
        fraction = (part * scale + MC_ONE / 2) / MC_ONE;
    }
    int length = snprintf(text, MC_FIXED_TEXT, "%s%d", value < 0 ? "-" : "", (int)(size / MC_ONE));
    if (digits > 0) {
        text[length] = '.';
        text[length + digits + 1] = '\0';
        for (; digits > 0; digits--, fraction /= 10)
            text[length + digits] = (char)('0' + fraction % 10);
    }
    return text;
}
