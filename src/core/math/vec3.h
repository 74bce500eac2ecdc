/* Vectors in space. Arithmetic, lengths, projections and the cross product come from vector_shared.h. */
#pragma once

#include "core/math/vec2.h"

typedef struct {
    double x, y, z;
} ty_vec3;

#define VEC ty_vec3
#define FN(name) ty_vec3_##name
#define MAP(f, a) ((ty_vec3){f(a.x), f(a.y), f(a.z)})
#define ZIP(f, a, b) ((ty_vec3){f(a.x, b.x), f(a.y, b.y), f(a.z, b.z)})
#define FOLD(f, v) f(f(v.x, v.y), v.z)
#define EVERY(op, a, b) ((a.x op b.x) & (a.y op b.y) & (a.z op b.z))
#define SPLAT(s) ((ty_vec3){s, s, s})
#define DIRECTIONAL
#define SPATIAL
#include "core/math/vector_shared.h"

static inline ty_vec3 ty_vec3_of(double x, double y, double z) { return (ty_vec3){x, y, z}; }
static inline ty_vec3 ty_vec2_to_vec3(ty_vec2 v, double z) { return (ty_vec3){v.x, v.y, z}; }
static inline ty_vec2 ty_vec3_to_vec2(ty_vec3 v) { return (ty_vec2){v.x, v.y}; }

/* Axis 0, 1 or 2. */
static inline double ty_vec3_at(ty_vec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

static inline ty_vec3 ty_vec3_axis(int axis) {
    return (ty_vec3){axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
}

/* A unit vector at right angles to v, as near to +z as there is one; +x for vertical and zero. */
static inline ty_vec3 ty_vec3_perpendicular(ty_vec3 v) {
    ty_vec3 side = ty_vec3_normalize((ty_vec3){v.y, -v.x, 0});
    return ty_vec3_select(ty_vec3_is_zero(side), ty_vec3_axis(0), ty_vec3_cross(side, ty_vec3_normalize(v)));
}

/* Degrees in [0, 180]; 0 if either is zero. atan2 stays accurate near 0 and 180, where acos does not. */
static inline double ty_vec3_angle(ty_vec3 a, ty_vec3 b) {
    a = ty_vec3_rescale(a), b = ty_vec3_rescale(b);
    return ty_atan2(ty_vec3_length(ty_vec3_cross(a, b)), ty_vec3_dot(a, b));
}

/* The turn about `axis` that brings a nearest to b, in (-180, 180]; 0 if either lies along the axis. */
static inline double ty_vec3_signed_angle(ty_vec3 a, ty_vec3 b, ty_vec3 axis) {
    axis = ty_vec3_rescale(axis);
    a = ty_vec3_rescale(ty_vec3_cross(axis, ty_vec3_rescale(a)));
    b = ty_vec3_rescale(ty_vec3_cross(axis, ty_vec3_rescale(b)));
    return ty_atan2(ty_vec3_scalar_project(ty_vec3_cross(a, b), axis), ty_vec3_dot(a, b));
}
