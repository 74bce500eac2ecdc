/* Blending and limiting plain numbers. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define TY_PI 3.14159265358979323846

/* Unlike fmin and fmax, each of these is one instruction. A NaN `a` passes through. */
static inline double ty_min(double a, double b) { return b < a ? b : a; }
static inline double ty_max(double a, double b) { return b > a ? b : a; }
static inline double ty_clamp(double x, double low, double high) { return ty_min(ty_max(x, low), high); }

/* `condition ? a : b`. A compiler copies the work that follows a branch into each of its sides, and in a
 * vector loop then does every copy. A file of such loops defines TY_BRANCH_FREE before any include. */
static inline double ty_pick(bool condition, double a, double b) {
#ifdef TY_BRANCH_FREE
    uint64_t first, second;
    memcpy(&first, &a, sizeof a), memcpy(&second, &b, sizeof b);
    second ^= (first ^ second) & -(uint64_t)condition;
    return memcpy(&a, &second, sizeof a), a;
#else
    return condition ? a : b;
#endif
}

static inline bool ty_near(double a, double b, double tolerance) {
    return (a == b) | (fabs(a - b) <= tolerance);
}

/* Exactly a at 0, b at 1, and a throughout when they are equal. Extrapolates outside [0, 1]. */
static inline double ty_lerp(double a, double b, double t) {
    double span = b - a;
    double blend = ty_pick(t < 0.5, a + span * t, b - span * (1 - t));
    double weighted = a * (1 - t) + b * t; /* for ends so far apart that the span overflows */
    blend = fabs(span) < INFINITY ? blend : weighted;
    return ty_pick(t == 0, a, ty_pick(t == 1, b, blend));
}

/* The t at which ty_lerp(a, b, t) is x; 0 when a and b are equal. */
static inline double ty_inverse_lerp(double a, double b, double x) { return a == b ? 0 : (x - a) / (b - a); }

static inline double ty_remap(double x, double from_low, double from_high, double to_low, double to_high) {
    return ty_lerp(to_low, to_high, ty_inverse_lerp(from_low, from_high, x));
}

/* A plain step when the edges are equal. */
static inline double ty_smoothstep(double low, double high, double x) {
    double t = low == high ? (x < low ? 0 : 1) : ty_clamp(ty_inverse_lerp(low, high, x), 0, 1);
    return t * t * (3 - 2 * t);
}

/* Never overshoots. A negative step moves away. */
static inline double ty_move_towards(double from, double to, double step) {
    return fabs(to - from) <= step ? to : from + (to < from ? -step : step);
}

/* The part of a gap that closes in `dt` seconds, when it decays at `rate` a second. */
static inline double ty_damp_fraction(double rate, double dt) {
    return ty_pick(dt == 0, 0, -expm1(-rate * dt));
}

/* A formula is written in these words, with ty_min, ty_max and ty_pick, rather than in C's operators. Kernels
 * give the words other meanings and compile it again, to make a graph of it: see kernel/inlined.c. */
typedef double ty_real;
typedef bool ty_truth;
#define TY_REAL(x) (x)
#define TY_PLUS(a, b) ((a) + (b))
#define TY_MINUS(a, b) ((a) - (b))
#define TY_TIMES(a, b) ((a) * (b))
#define TY_OVER(a, b) ((a) / (b))
#define TY_ROOT(a) sqrt(a)
#define TY_BELOW(a, b) ((a) < (b))
#define TY_AT_MOST(a, b) ((a) <= (b))
#define TY_RARELY(condition) (condition)
#define TY_CHOOSE(condition, a, b) ((condition) ? (a) : (b))

#include "core/math/safe_scale.h"

/* The power of two that brings a size into [1, 2), or as near as there is one. For products of many factors,
 * which would leave the range that ty_safe_scale keeps. */
static inline double ty_unit_scale(double size) {
    size = ty_clamp(size, 0x1p-1022, 0x1p1022);
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    bits = 0x7FE0000000000000U - (bits & 0x7FF0000000000000U); /* negates the exponent */
    memcpy(&size, &bits, sizeof size);
    return size;
}
