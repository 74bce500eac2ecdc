/* 4 × 4 matrices, which multiply column vectors. Views and projections are OpenGL's. */
#pragma once

#include "core/math/mat3x4.h"

typedef struct {
    double m[4][4]; /* [row][column] */
} ty_mat4;

#define TY_MAT4_IDENTITY ((ty_mat4){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})

static inline ty_mat4 ty_mat4_from_rows(ty_vec4 a, ty_vec4 b, ty_vec4 c, ty_vec4 d) {
    return (ty_mat4){
        {{a.x, a.y, a.z, a.w}, {b.x, b.y, b.z, b.w}, {c.x, c.y, c.z, c.w}, {d.x, d.y, d.z, d.w}}};
}

static inline ty_vec4 ty_mat4_row(ty_mat4 a, int i) {
    return (ty_vec4){a.m[i][0], a.m[i][1], a.m[i][2], a.m[i][3]};
}

static inline ty_vec4 ty_mat4_column(ty_mat4 a, int i) {
    return (ty_vec4){a.m[0][i], a.m[1][i], a.m[2][i], a.m[3][i]};
}

static inline ty_mat4 ty_mat3x4_to_mat4(ty_mat3x4 a) {
    return ty_mat4_from_rows(ty_mat3x4_row(a, 0), ty_mat3x4_row(a, 1), ty_mat3x4_row(a, 2),
                             ty_vec4_of(0, 0, 0, 1));
}

static inline ty_mat3x4 ty_mat4_to_mat3x4(ty_mat4 a) {
    return ty_mat3x4_from_rows(ty_mat4_row(a, 0), ty_mat4_row(a, 1), ty_mat4_row(a, 2));
}

static inline ty_mat4 ty_mat3_to_mat4(ty_mat3 a) { return ty_mat3x4_to_mat4(ty_mat3_to_mat3x4(a)); }
static inline ty_mat3 ty_mat4_to_mat3(ty_mat4 a) { return ty_mat3x4_to_mat3(ty_mat4_to_mat3x4(a)); }

static inline ty_mat4 ty_mat4_with_translation(ty_mat4 a, ty_vec3 v) {
    a.m[0][3] = v.x, a.m[1][3] = v.y, a.m[2][3] = v.z;
    return a;
}

static inline ty_mat4 ty_mat4_transpose(ty_mat4 a) {
    return ty_mat4_from_rows(ty_mat4_column(a, 0), ty_mat4_column(a, 1), ty_mat4_column(a, 2),
                             ty_mat4_column(a, 3));
}

static inline ty_vec4 ty_mat4_transform(ty_mat4 a, ty_vec4 v) {
    return ty_vec3_to_vec4(ty_mat3x4_transform(ty_mat4_to_mat3x4(a), v), ty_vec4_dot(ty_mat4_row(a, 3), v));
}

/* Divides by w. */
static inline ty_vec3 ty_mat4_transform_point(ty_mat4 a, ty_vec3 v) {
    ty_vec4 product = ty_mat4_transform(a, ty_vec3_to_vec4(v, 1));
    return ty_vec3_divide(ty_vec4_to_vec3(product), product.w);
}

/* The row vector times the matrix. */
static inline ty_vec4 ty_mat4_transform_row(ty_vec4 v, ty_mat4 a) {
    ty_vec4 sum = ty_vec4_scale(ty_mat4_row(a, 0), v.x);
    sum = ty_vec4_add_scaled(sum, ty_mat4_row(a, 1), v.y);
    sum = ty_vec4_add_scaled(sum, ty_mat4_row(a, 2), v.z);
    return ty_vec4_add_scaled(sum, ty_mat4_row(a, 3), v.w);
}

static inline ty_mat4 ty_mat4_mul(ty_mat4 a, ty_mat4 b) {
    return ty_mat4_from_rows(
        ty_mat4_transform_row(ty_mat4_row(a, 0), b), ty_mat4_transform_row(ty_mat4_row(a, 1), b),
        ty_mat4_transform_row(ty_mat4_row(a, 2), b), ty_mat4_transform_row(ty_mat4_row(a, 3), b));
}

static inline bool ty_mat4_near(ty_mat4 a, ty_mat4 b, double tolerance) {
    return ty_mat3x4_near(ty_mat4_to_mat3x4(a), ty_mat4_to_mat3x4(b), tolerance) &&
           ty_vec4_near(ty_mat4_row(a, 3), ty_mat4_row(b, 3), tolerance);
}

typedef struct {
    ty_mat4 value;
    bool exists;
} ty_maybe_mat4;

double ty_mat4_determinant(ty_mat4 a);

/* Does not exist for a singular matrix, or one that is not finite. */
ty_maybe_mat4 ty_mat4_inverse(ty_mat4 a);

/* From the world to a camera at `eye` that looks down its own -z at `target`, with its +y toward `up`. */
static inline ty_mat4 ty_mat4_view(ty_vec3 eye, ty_vec3 target, ty_vec3 up) {
    ty_vec3 forward = ty_vec3_direction_or_north(ty_vec3_sub(target, eye));
    ty_vec3 right = ty_vec3_right_of(forward, up);
    ty_mat3 turn = ty_mat3_from_rows(right, ty_vec3_cross(right, forward), ty_vec3_negate(forward));
    return ty_mat3x4_to_mat4(ty_mat3x4_of(turn, ty_vec3_negate(ty_mat3_transform(turn, eye))));
}

static inline bool ty_perspective_is_valid(double fov_y, double aspect, double near, double far) {
    return fov_y > 0 && fov_y < 180 && aspect > 0 && aspect < INFINITY && near > 0 && far > near;
}

/* Depth runs from -1 at `near` to 1 at `far`, which may be infinite. */
static inline ty_mat4 ty_mat4_perspective(double fov_y, double aspect, double near, double far) {
    double focal = 1 / ty_tan(fov_y / 2), reach = 1 / (1 - near / far);
    return (ty_mat4){{{focal / aspect, 0, 0, 0},
                      {0, focal, 0, 0},
                      {0, 0, 1 - 2 * reach, -2 * near * reach},
                      {0, 0, -1, 0}}};
}

static inline ty_mat4 ty_mat4_orthographic(double left, double right, double bottom, double top, double near,
                                           double far) {
    ty_vec3 size = {right - left, top - bottom, far - near}, ends = {right + left, top + bottom, far + near};
    ty_mat3 scale = ty_mat3_scaling(ty_vec3_div(ty_vec3_of(2, 2, -2), size));
    return ty_mat3x4_to_mat4(ty_mat3x4_of(scale, ty_vec3_negate(ty_vec3_div(ends, size))));
}
