/* What the expressions of operations.def need. */
#pragma once

#include "core/math/compass.h"
#include "core/math/ease.h"
#include "core/math/geom.h"
#include "core/math/ivec.h"
#include "core/math/mat4.h"
#include "core/math/noise.h"
#include "core/math/y_up.h"

#define TY_DEFAULT_TOLERANCE 1e-9

/* These expand macros in their arguments first. */
#define TY_JOIN(a, b) TY_JOIN_NOW(a, b)
#define TY_JOIN_NOW(a, b) a##b

/* In the parts of the table that serve several types, T is the type and OF_T(add) its ty_T_add. */
#define OF_T(name) TY_JOIN(TY_JOIN(ty_, T), _##name)

static inline ty_vec3 ty_flat(ty_vec2 v) { return ty_vec2_to_vec3(v, 0); }

/* 2D geometry is 3D geometry at z = 0. */
typedef struct {
    double distance;
    ty_vec2 point, normal;
    bool exists;
} ty_flat_hit;

static inline ty_flat_hit ty_flatten_hit(ty_ray_hit hit) {
    return (ty_flat_hit){hit.distance, ty_vec3_to_vec2(hit.point), ty_vec3_to_vec2(hit.normal), hit.exists};
}

static inline bool ty_vec3_fits_int(ty_vec3 v) {
    return ty_fits_int(v.x) && ty_fits_int(v.y) && ty_fits_int(v.z);
}

static inline ty_ivec3 ty_vec3_to_ivec3(ty_vec3 v) {
    return (ty_ivec3){ty_floor_to_int(v.x), ty_floor_to_int(v.y), ty_floor_to_int(v.z)};
}
