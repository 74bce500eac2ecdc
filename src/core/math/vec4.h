/* Vectors of four. Arithmetic and lengths come from vector_shared.h. */
#pragma once

#include "core/math/vec3.h"

typedef struct {
    double x, y, z, w;
} ty_vec4;

#define VEC ty_vec4
#define FN(name) ty_vec4_##name
#define MAP(f, a) ((ty_vec4){f(a.x), f(a.y), f(a.z), f(a.w)})
#define ZIP(f, a, b) ((ty_vec4){f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)})
#define FOLD(f, v) f(f(f(v.x, v.y), v.z), v.w)
#define EVERY(op, a, b) ((a.x op b.x) & (a.y op b.y) & (a.z op b.z) & (a.w op b.w))
#define SPLAT(s) ((ty_vec4){s, s, s, s})
#include "core/math/vector_shared.h"

static inline ty_vec4 ty_vec4_of(double x, double y, double z, double w) { return (ty_vec4){x, y, z, w}; }
static inline ty_vec4 ty_vec3_to_vec4(ty_vec3 v, double w) { return (ty_vec4){v.x, v.y, v.z, w}; }
static inline ty_vec3 ty_vec4_to_vec3(ty_vec4 v) { return (ty_vec3){v.x, v.y, v.z}; }
