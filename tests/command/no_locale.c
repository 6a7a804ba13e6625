/* Preloaded, this makes a program find no locale but "C", as on a system without C.UTF-8. */
#include <locale.h>
#include <stddef.h>

char *setlocale(int category, const char *locale)
{
    (void)category;
    (void)locale;
    return NULL;
}
