/* Vectors of whole numbers, for grids. They work as Lua's integers do: 64 bits that wrap round, and
 * division that rounds down. */
#pragma once

#include <stdint.h>

#include "core/math/vec3.h"

typedef struct {
    int64_t x, y;
} ty_ivec2;

typedef struct {
    int64_t x, y, z;
} ty_ivec3;

static inline int64_t ty_int_add(int64_t a, int64_t b) { return (int64_t)((uint64_t)a + (uint64_t)b); }
static inline int64_t ty_int_sub(int64_t a, int64_t b) { return (int64_t)((uint64_t)a - (uint64_t)b); }
static inline int64_t ty_int_mul(int64_t a, int64_t b) { return (int64_t)((uint64_t)a * (uint64_t)b); }
static inline int64_t ty_int_min(int64_t a, int64_t b) { return b < a ? b : a; }
static inline int64_t ty_int_max(int64_t a, int64_t b) { return b > a ? b : a; }

/* For these two, b must not be 0. C would trap on the lowest integer over -1. */
static inline int64_t ty_int_div(int64_t a, int64_t b) {
    return b == -1 ? ty_int_sub(0, a) : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static inline int64_t ty_int_mod(int64_t a, int64_t b) {
    return ty_int_sub(a, ty_int_mul(ty_int_div(a, b), b));
}

/* Defines ty_ivec2_NAME and ty_ivec3_NAME from ty_int_NAME. */
#define TY_BY_COMPONENT(name)                                                                                \
    static inline ty_ivec2 ty_ivec2_##name(ty_ivec2 a, ty_ivec2 b) {                                         \
        return (ty_ivec2){ty_int_##name(a.x, b.x), ty_int_##name(a.y, b.y)};                                 \
    }                                                                                                        \
    static inline ty_ivec3 ty_ivec3_##name(ty_ivec3 a, ty_ivec3 b) {                                         \
        return (ty_ivec3){ty_int_##name(a.x, b.x), ty_int_##name(a.y, b.y), ty_int_##name(a.z, b.z)};        \
    }

TY_BY_COMPONENT(add)
TY_BY_COMPONENT(sub)
TY_BY_COMPONENT(mul)
TY_BY_COMPONENT(div)
TY_BY_COMPONENT(mod)
TY_BY_COMPONENT(min)
TY_BY_COMPONENT(max)

static inline ty_ivec2 ty_ivec2_of(int64_t x, int64_t y) { return (ty_ivec2){x, y}; }
static inline ty_ivec3 ty_ivec3_of(int64_t x, int64_t y, int64_t z) { return (ty_ivec3){x, y, z}; }
static inline ty_ivec2 ty_ivec2_splat(int64_t s) { return (ty_ivec2){s, s}; }
static inline ty_ivec3 ty_ivec3_splat(int64_t s) { return (ty_ivec3){s, s, s}; }
static inline ty_ivec2 ty_ivec2_negate(ty_ivec2 v) { return ty_ivec2_sub(ty_ivec2_splat(0), v); }
static inline ty_ivec3 ty_ivec3_negate(ty_ivec3 v) { return ty_ivec3_sub(ty_ivec3_splat(0), v); }
static inline bool ty_ivec2_equal(ty_ivec2 a, ty_ivec2 b) { return a.x == b.x && a.y == b.y; }
static inline bool ty_ivec3_equal(ty_ivec3 a, ty_ivec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline bool ty_ivec2_can_divide(ty_ivec2 v) { return v.x && v.y; }
static inline bool ty_ivec3_can_divide(ty_ivec3 v) { return v.x && v.y && v.z; }
static inline ty_vec2 ty_ivec2_to_vec2(ty_ivec2 v) { return (ty_vec2){(double)v.x, (double)v.y}; }
static inline ty_vec3 ty_ivec3_to_vec3(ty_ivec3 v) {
    return (ty_vec3){(double)v.x, (double)v.y, (double)v.z};
}

/* Whether rounding down gives a 64-bit integer. The conversions below need it to. */
static inline bool ty_fits_int(double x) { return x >= -0x1p63 && x < 0x1p63; }
static inline int64_t ty_floor_to_int(double x) { return (int64_t)floor(x); }
