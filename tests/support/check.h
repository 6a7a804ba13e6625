/* cmocka with the headers it needs, and the seeded random numbers of the property tests. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/random.h"

#define assert_ok(call) assert_int_equal((call), MC_OK)
#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

#endif
