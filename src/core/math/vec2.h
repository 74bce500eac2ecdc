/* Vectors in the plane. Arithmetic, lengths and projections come from vector_shared.h. */
#pragma once

#include "core/math/angle.h"

typedef struct {
    double x, y;
} ty_vec2;

#define VEC ty_vec2
#define FN(name) ty_vec2_##name
#define MAP(f, a) ((ty_vec2){f(a.x), f(a.y)})
#define ZIP(f, a, b) ((ty_vec2){f(a.x, b.x), f(a.y, b.y)})
#define FOLD(f, v) f(v.x, v.y)
#define EVERY(op, a, b) ((a.x op b.x) & (a.y op b.y))
#define SPLAT(s) ((ty_vec2){s, s})
#define DIRECTIONAL
#include "core/math/vector_shared.h"

static inline ty_vec2 ty_vec2_of(double x, double y) { return (ty_vec2){x, y}; }

/* Positive when b lies anticlockwise of a, with y up. */
static inline double ty_vec2_cross(ty_vec2 a, ty_vec2 b) { return a.x * b.y - a.y * b.x; }

/* A quarter turn from +x toward +y, or the other way. Subtracting from 0 makes no -0. */
static inline ty_vec2 ty_vec2_perp(ty_vec2 v, bool negate) {
    return ty_vec2_select(negate, (ty_vec2){v.y, 0 - v.x}, (ty_vec2){0 - v.y, v.x});
}

/* Degrees from +x, in (-180, 180]. */
static inline double ty_vec2_heading(ty_vec2 v) { return ty_atan2(v.y, v.x); }

static inline ty_vec2 ty_vec2_from_angle(double degrees) {
    ty_sincos a = ty_sincos_of(degrees);
    return (ty_vec2){a.cos, a.sin};
}

static inline ty_vec2 ty_vec2_rotate(ty_vec2 v, double degrees) {
    ty_sincos a = ty_sincos_of(degrees);
    return (ty_vec2){v.x * a.cos - v.y * a.sin, v.x * a.sin + v.y * a.cos};
}

static inline ty_vec2 ty_vec2_rotate_about(ty_vec2 v, double degrees, ty_vec2 centre) {
    return ty_vec2_add(centre, ty_vec2_rotate(ty_vec2_sub(v, centre), degrees));
}

/* Degrees in (-180, 180]; 0 if either is zero. */
static inline double ty_vec2_signed_angle(ty_vec2 a, ty_vec2 b) {
    a = ty_vec2_rescale(a), b = ty_vec2_rescale(b);
    return ty_atan2(ty_vec2_cross(a, b), ty_vec2_dot(a, b));
}

static inline double ty_vec2_angle(ty_vec2 a, ty_vec2 b) { return fabs(ty_vec2_signed_angle(a, b)); }
