/* Lua 5.4's own arithmetic, where it differs from C's. */
#pragma once

#include "core/math/ivec.h"

/* The C library takes long even when there is nothing to do. */
static inline double ty_lua_fmod(double a, double b) { return fabs(a) < fabs(b) ? a : fmod(a, b); }

/* Has the sign of b. */
static inline double ty_lua_mod(double a, double b) {
    double rest = ty_lua_fmod(a, b);
    return (rest > 0 ? b < 0 : rest < 0 && b > 0) ? rest + b : rest;
}

static inline double ty_lua_log(double x, double base) {
    return base == 2 ? log2(x) : base == 10 ? log10(x) : log(x) / log(base);
}

/* A negative count shifts right. Either way, zeros come in. */
static inline int64_t ty_lua_shift(int64_t bits, int64_t count) {
    if (count <= -64 || count >= 64) return 0;
    return (int64_t)(count < 0 ? (uint64_t)bits >> -count : (uint64_t)bits << count);
}

/* -1, 0 or 1 as the integer is below, at or above the float, without rounding either; NaN for NaN. */
static inline double ty_lua_compare(int64_t a, double b) {
    if (!ty_fits_int(b)) return b > 0 ? -1 : b < 0 ? 1 : b;
    int64_t whole = ty_floor_to_int(b);
    return a > whole ? 1 : a < whole || floor(b) < b ? -1 : 0;
}
