/* What every core test includes: cmocka, and comparisons of doubles and math values. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/math/vec3.h"

/* cmocka's own comparison works in single precision. NaN is near nothing. */
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance)                                                        \
    check_vec3_near(actual, expected, tolerance, __FILE__, __LINE__)

static inline void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (actual == expected || fabs(actual - expected) <= tolerance) return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
}

static inline void check_vec3_near(ty_vec3 actual, ty_vec3 expected, double tolerance, const char *file,
                                   int line) {
    check_near(actual.x, expected.x, tolerance, file, line);
    check_near(actual.y, expected.y, tolerance, file, line);
    check_near(actual.z, expected.z, tolerance, file, line);
}
