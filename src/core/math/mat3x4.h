/* Affine transforms: a 4 × 4 matrix without its last row of (0, 0, 0, 1). */
#pragma once

#include "core/math/mat3.h"

typedef struct {
    double m[3][4]; /* [row][column]; the last column is the translation */
} ty_mat3x4;

#define TY_MAT3X4_IDENTITY ((ty_mat3x4){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

static inline ty_mat3x4 ty_mat3x4_from_rows(ty_vec4 a, ty_vec4 b, ty_vec4 c) {
    return (ty_mat3x4){{{a.x, a.y, a.z, a.w}, {b.x, b.y, b.z, b.w}, {c.x, c.y, c.z, c.w}}};
}

static inline ty_vec4 ty_mat3x4_row(ty_mat3x4 a, int i) {
    return (ty_vec4){a.m[i][0], a.m[i][1], a.m[i][2], a.m[i][3]};
}

static inline ty_vec3 ty_mat3x4_column(ty_mat3x4 a, int i) {
    return (ty_vec3){a.m[0][i], a.m[1][i], a.m[2][i]};
}

static inline ty_mat3x4 ty_mat3x4_of(ty_mat3 linear, ty_vec3 translation) {
    return ty_mat3x4_from_rows(ty_vec3_to_vec4(ty_mat3_row(linear, 0), translation.x),
                               ty_vec3_to_vec4(ty_mat3_row(linear, 1), translation.y),
                               ty_vec3_to_vec4(ty_mat3_row(linear, 2), translation.z));
}

static inline ty_mat3x4 ty_mat3_to_mat3x4(ty_mat3 a) { return ty_mat3x4_of(a, ty_vec3_splat(0)); }
static inline ty_mat3x4 ty_mat3x4_translation(ty_vec3 v) { return ty_mat3x4_of(TY_MAT3_IDENTITY, v); }

static inline ty_mat3 ty_mat3x4_to_mat3(ty_mat3x4 a) {
    return ty_mat3_from_columns(ty_mat3x4_column(a, 0), ty_mat3x4_column(a, 1), ty_mat3x4_column(a, 2));
}

static inline ty_mat3x4 ty_mat3x4_with_translation(ty_mat3x4 a, ty_vec3 v) {
    return ty_mat3x4_of(ty_mat3x4_to_mat3(a), v);
}

/* Scales, then rotates, then translates. */
static inline ty_mat3x4 ty_mat3x4_trs(ty_vec3 position, ty_quat rotation, ty_vec3 scale) {
    return ty_mat3x4_of(ty_mat3_scale_columns(ty_mat3_rotation(rotation), scale), position);
}

typedef struct {
    ty_vec3 position;
    ty_quat rotation;
    ty_vec3 scale;
} ty_trs;

static inline ty_trs ty_mat3x4_decompose(ty_mat3x4 a) {
    ty_rotation_scale parts = ty_mat3_decompose(ty_mat3x4_to_mat3(a));
    return (ty_trs){ty_mat3x4_column(a, 3), parts.rotation, parts.scale};
}

static inline ty_vec3 ty_mat3x4_transform(ty_mat3x4 a, ty_vec4 v) {
    return (ty_vec3){ty_vec4_dot(ty_mat3x4_row(a, 0), v), ty_vec4_dot(ty_mat3x4_row(a, 1), v),
                     ty_vec4_dot(ty_mat3x4_row(a, 2), v)};
}

static inline ty_vec3 ty_mat3x4_transform_point(ty_mat3x4 a, ty_vec3 v) {
    return ty_mat3x4_transform(a, ty_vec3_to_vec4(v, 1));
}

static inline ty_vec3 ty_mat3x4_transform_direction(ty_mat3x4 a, ty_vec3 v) {
    return ty_mat3_transform(ty_mat3x4_to_mat3(a), v);
}

/* The row vector times the matrix, with its implied last row. */
static inline ty_vec4 ty_mat3x4_transform_row(ty_vec4 v, ty_mat3x4 a) {
    ty_vec4 sum = ty_vec4_scale(ty_mat3x4_row(a, 0), v.x);
    sum = ty_vec4_add_scaled(sum, ty_mat3x4_row(a, 1), v.y);
    sum = ty_vec4_add_scaled(sum, ty_mat3x4_row(a, 2), v.z);
    sum.w += v.w;
    return sum;
}

static inline ty_mat3x4 ty_mat3x4_mul(ty_mat3x4 a, ty_mat3x4 b) {
    return ty_mat3x4_from_rows(ty_mat3x4_transform_row(ty_mat3x4_row(a, 0), b),
                               ty_mat3x4_transform_row(ty_mat3x4_row(a, 1), b),
                               ty_mat3x4_transform_row(ty_mat3x4_row(a, 2), b));
}

static inline bool ty_mat3x4_is_finite(ty_mat3x4 a) {
    return ty_vec4_is_finite(ty_mat3x4_row(a, 0)) && ty_vec4_is_finite(ty_mat3x4_row(a, 1)) &&
           ty_vec4_is_finite(ty_mat3x4_row(a, 2));
}

static inline bool ty_mat3x4_near(ty_mat3x4 a, ty_mat3x4 b, double tolerance) {
    return ty_mat3_near(ty_mat3x4_to_mat3(a), ty_mat3x4_to_mat3(b), tolerance) &&
           ty_vec3_near(ty_mat3x4_column(a, 3), ty_mat3x4_column(b, 3), tolerance);
}

typedef struct {
    ty_mat3x4 value;
    bool exists;
} ty_maybe_mat3x4;

static inline ty_maybe_mat3x4 ty_mat3x4_inverse(ty_mat3x4 a) {
    ty_maybe_mat3 linear = ty_mat3_inverse(ty_mat3x4_to_mat3(a));
    ty_vec3 back = ty_vec3_negate(ty_mat3_transform(linear.value, ty_mat3x4_column(a, 3)));
    return (ty_maybe_mat3x4){ty_mat3x4_of(linear.value, back), linear.exists && ty_vec3_is_finite(back)};
}
