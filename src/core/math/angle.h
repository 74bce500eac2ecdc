/* Angles and trigonometry in degrees. */
#pragma once

#include "core/math/scalar.h"

static inline double ty_to_radians(double degrees) { return degrees * (TY_PI / 180); }
static inline double ty_to_degrees(double radians) { return radians * (180 / TY_PI); }

/* What is left of `size` after taking out a multiple of 360 as often as it goes. Every step is exact while
 * that is under 2^44 times. */
static inline double ty_angle_remainder(double size, double multiple) {
    double rest = size - (size * (1 / multiple) + 0x1p52 - 0x1p52) * multiple;
    return rest + ty_pick(rest < 0, multiple, 0);
}

/* As fmod(degrees, 360), in arithmetic that vectorises. Since 2^12 is 1 more than a multiple of 45, dividing
 * by it keeps the remainder of a number so large that it stays a multiple of 8. */
static inline double ty_angle_reduce_far(double degrees) {
    double size = fabs(degrees);
    size *= ty_pick(size >= 0x1p823, 0x1p-768, 1);
    size *= ty_pick(size >= 0x1p439, 0x1p-384, 1);
    size *= ty_pick(size >= 0x1p247, 0x1p-192, 1);
    size *= ty_pick(size >= 0x1p151, 0x1p-96, 1);
    size *= ty_pick(size >= 0x1p103, 0x1p-48, 1);
    size *= ty_pick(size >= 0x1p79, 0x1p-24, 1);
    return copysign(ty_angle_remainder(ty_angle_remainder(size, 360 * 0x1p32), 360), degrees);
}

/* The same direction within (-360, 360), exactly. */
static inline double ty_angle_reduce(double degrees) {
#ifdef TY_BRANCH_FREE
    return ty_angle_reduce_far(degrees);
#else
    return fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
#endif
}

/* Into [-180, 180], keeping the sign at the ends. Adding 0 turns -0 into 0. */
static inline double ty_angle_wrap(double degrees) {
    double a = ty_angle_reduce(degrees);
    return ty_pick(a > 180, a - 360, ty_pick(a < -180, a + 360, a)) + 0.0;
}

/* Into [0, 360). A tiny negative angle would round up to 360. */
static inline double ty_angle_wrap360(double degrees) {
    double a = ty_angle_reduce(degrees);
    a = a < 0 ? a + 360 : a;
    return a == 360 ? 0 : a + 0.0;
}

/* The short turn from one angle to the other, in [-180, 180]. */
static inline double ty_angle_delta(double from, double to) {
    return ty_angle_wrap(ty_angle_reduce(to) - ty_angle_reduce(from));
}

/* These two go the short way. They do not wrap on the way, and arrive at exactly `to`. */
static inline double ty_angle_lerp(double from, double to, double t) {
    return t == 1 ? to : from + ty_angle_delta(from, to) * t;
}

static inline double ty_angle_move_towards(double from, double to, double step) {
    double delta = ty_angle_delta(from, to);
    return fabs(delta) <= step ? to : from + (delta < 0 ? -step : step);
}

typedef struct {
    double sin, cos;
} ty_sincos;

/* Taylor series for [-45, 45] degrees, whose next terms are below half a bit. The C library's functions
 * differ in the last bit between processors and versions, which would make replays drift. */
static inline ty_sincos ty_sincos_of_octant(double degrees) {
    double x = ty_to_radians(degrees), s = x * x;
    double odd = 1 / 6227020800.0 + s * (-1 / 1307674368000.0 + s * (1 / 355687428096000.0));
    odd =
        -1 / 6.0 + s * (1 / 120.0 + s * (-1 / 5040.0 + s * (1 / 362880.0 + s * (-1 / 39916800.0 + s * odd))));
    double even = 1 / 479001600.0 + s * (-1 / 87178291200.0 + s * (1 / 20922789888000.0));
    even = 1 / 24.0 + s * (-1 / 720.0 + s * (1 / 40320.0 + s * (-1 / 3628800.0 + s * even)));
    double sine = x + x * s * odd, cosine = 1 - s * (0.5 - s * even);

    /* The angles that people check by hand come out as they expect. */
    const double root_half = 0.70710678118654752440;
    double size = fabs(degrees);
    sine = ty_pick(size == 30, copysign(0.5, x), ty_pick(size == 45, copysign(root_half, x), sine));
    return (ty_sincos){sine, ty_pick(size == 45, root_half, cosine)};
}

/* Exact at multiples of 90, however large. */
static inline ty_sincos ty_sincos_of(double degrees) {
    double a = ty_angle_wrap(degrees), size = fabs(a);
    ty_sincos o = ty_sincos_of_octant(size - ty_pick(size > 135, 180, ty_pick(size > 45, 90, 0)));
    double sine = ty_pick(size > 135, -o.sin, ty_pick(size > 45, o.cos, o.sin));
    double cosine = ty_pick(size > 135, -o.cos, ty_pick(size > 45, -o.sin, o.cos));
    return (ty_sincos){ty_pick(a < 0, -sine, sine) + 0.0, cosine + 0.0};
}

static inline double ty_sin(double degrees) { return ty_sincos_of(degrees).sin; }
static inline double ty_cos(double degrees) { return ty_sincos_of(degrees).cos; }

/* Infinite at odd multiples of 90. */
static inline double ty_tan(double degrees) {
    ty_sincos a = ty_sincos_of(degrees);
    return a.sin / a.cos + 0.0;
}

/* In (-180, 180]; 0 for (0, 0), whatever the signs of the zeros. */
static inline double ty_atan2(double y, double x) {
    double degrees = ty_to_degrees(atan2(y + 0.0, x + 0.0));
    return degrees == -180 ? 180 : degrees;
}

/* These clamp their input, since a dot product of unit vectors can pass 1 by a rounding. */
static inline double ty_asin(double x) {
    return fabs(x) == 0.5 ? x * 60 : ty_to_degrees(asin(ty_clamp(x, -1, 1)));
}

static inline double ty_acos(double x) {
    return fabs(x) == 0.5 ? 90 - x * 60 : ty_to_degrees(acos(ty_clamp(x, -1, 1)));
}
