/* 3 × 3 matrices, which multiply column vectors, and their conversions with quaternions. */
#pragma once

#include "core/math/quat.h"

typedef struct {
    double m[3][3]; /* [row][column] */
} ty_mat3;

#define TY_MAT3_IDENTITY ((ty_mat3){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

/* A matrix is singular when its determinant is lost in the rounding of the products that sum to it.
 * That test is the same at any scale of any row or column. */
#define TY_SINGULAR 0x1p-48

static inline ty_mat3 ty_mat3_from_rows(ty_vec3 a, ty_vec3 b, ty_vec3 c) {
    return (ty_mat3){{{a.x, a.y, a.z}, {b.x, b.y, b.z}, {c.x, c.y, c.z}}};
}

static inline ty_mat3 ty_mat3_from_columns(ty_vec3 a, ty_vec3 b, ty_vec3 c) {
    return (ty_mat3){{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}}};
}

static inline ty_vec3 ty_mat3_row(ty_mat3 a, int i) { return (ty_vec3){a.m[i][0], a.m[i][1], a.m[i][2]}; }
static inline ty_vec3 ty_mat3_column(ty_mat3 a, int i) { return (ty_vec3){a.m[0][i], a.m[1][i], a.m[2][i]}; }
static inline ty_mat3 ty_mat3_scaling(ty_vec3 s) {
    return (ty_mat3){{{s.x, 0, 0}, {0, s.y, 0}, {0, 0, s.z}}};
}

static inline ty_mat3 ty_mat3_transpose(ty_mat3 a) {
    return ty_mat3_from_columns(ty_mat3_row(a, 0), ty_mat3_row(a, 1), ty_mat3_row(a, 2));
}

static inline ty_vec3 ty_mat3_transform(ty_mat3 a, ty_vec3 v) {
    return (ty_vec3){ty_vec3_dot(ty_mat3_row(a, 0), v), ty_vec3_dot(ty_mat3_row(a, 1), v),
                     ty_vec3_dot(ty_mat3_row(a, 2), v)};
}

/* The row vector times the matrix. */
static inline ty_vec3 ty_mat3_transform_row(ty_vec3 v, ty_mat3 a) {
    return ty_mat3_transform(ty_mat3_transpose(a), v);
}

static inline ty_mat3 ty_mat3_mul(ty_mat3 a, ty_mat3 b) {
    return ty_mat3_from_rows(ty_mat3_transform_row(ty_mat3_row(a, 0), b),
                             ty_mat3_transform_row(ty_mat3_row(a, 1), b),
                             ty_mat3_transform_row(ty_mat3_row(a, 2), b));
}

/* a * ty_mat3_scaling(s) */
static inline ty_mat3 ty_mat3_scale_columns(ty_mat3 a, ty_vec3 s) {
    return ty_mat3_from_rows(ty_vec3_mul(ty_mat3_row(a, 0), s), ty_vec3_mul(ty_mat3_row(a, 1), s),
                             ty_vec3_mul(ty_mat3_row(a, 2), s));
}

static inline bool ty_mat3_near(ty_mat3 a, ty_mat3 b, double tolerance) {
    bool near = true;
    for (int i = 0; i < 3; i++) near &= ty_vec3_near(ty_mat3_row(a, i), ty_mat3_row(b, i), tolerance);
    return near;
}

static inline double ty_mat3_determinant(ty_mat3 a) {
    return ty_vec3_dot(ty_mat3_row(a, 0), ty_vec3_cross(ty_mat3_row(a, 1), ty_mat3_row(a, 2)));
}

/* The determinant with every product counted as positive: the size that its rounding goes by. */
static inline double ty_mat3_determinant_size(ty_mat3 m) {
    ty_vec3 a = ty_vec3_abs(ty_mat3_row(m, 0)), b = ty_vec3_abs(ty_mat3_row(m, 1));
    ty_vec3 c = ty_vec3_abs(ty_mat3_row(m, 2));
    return a.x * (b.y * c.z + b.z * c.y) + a.y * (b.z * c.x + b.x * c.z) + a.z * (b.x * c.y + b.y * c.x);
}

/* Powers of two that bring each row to a size near 1. */
static inline ty_vec3 ty_mat3_row_scales(ty_mat3 m) {
    ty_vec3 size = ty_vec3_max(ty_vec3_abs(ty_mat3_column(m, 0)), ty_vec3_abs(ty_mat3_column(m, 1)));
    size = ty_vec3_max(size, ty_vec3_abs(ty_mat3_column(m, 2)));
    return (ty_vec3){ty_unit_scale(size.x), ty_unit_scale(size.y), ty_unit_scale(size.z)};
}

typedef struct {
    ty_mat3 value;
    bool exists;
} ty_maybe_mat3;

/* Does not exist for a singular matrix, or where it or its inverse is not finite. */
static inline ty_maybe_mat3 ty_mat3_inverse(ty_mat3 m) {
    ty_vec3 scale = ty_mat3_row_scales(m);
    ty_vec3 a = ty_vec3_scale(ty_mat3_row(m, 0), scale.x), b = ty_vec3_scale(ty_mat3_row(m, 1), scale.y);
    ty_vec3 c = ty_vec3_scale(ty_mat3_row(m, 2), scale.z);
    ty_mat3 safe = ty_mat3_from_rows(a, b, c);
    double determinant = ty_mat3_determinant(safe);
    ty_mat3 inverse = ty_mat3_from_columns(ty_vec3_divide(ty_vec3_cross(b, c), determinant),
                                           ty_vec3_divide(ty_vec3_cross(c, a), determinant),
                                           ty_vec3_divide(ty_vec3_cross(a, b), determinant));
    inverse = ty_mat3_scale_columns(inverse, scale);
    bool is_finite = ty_vec3_is_finite(ty_mat3_transform(inverse, ty_vec3_splat(0)));
    return (ty_maybe_mat3){inverse,
                           is_finite && fabs(determinant) > TY_SINGULAR * ty_mat3_determinant_size(safe)};
}

/* Dividing by the squared length last makes quarter turns exact. */
static inline ty_mat3 ty_mat3_rotation(ty_quat q) {
    q = ty_quat_rescale(q);
    double ww = q.w * q.w, xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    double wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z, xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    double squared = (ww + xx) + (yy + zz);
    ty_vec3 a = {(ww + xx) - (yy + zz), 2 * (xy - wz), 2 * (xz + wy)};
    ty_vec3 b = {2 * (xy + wz), (ww + yy) - (xx + zz), 2 * (yz - wx)};
    ty_vec3 c = {2 * (xz - wy), 2 * (yz + wx), (ww + zz) - (xx + yy)};
    return ty_mat3_from_rows(ty_vec3_divide(a, squared), ty_vec3_divide(b, squared),
                             ty_vec3_divide(c, squared));
}

/* From the right-handed unit axes of a rotation. Each candidate is the quaternion times one of its own
 * components; the largest component gives the most accurate. The result has w >= 0. */
static inline ty_quat ty_quat_from_axes(ty_vec3 x, ty_vec3 y, ty_vec3 z) {
    ty_quat by_w = {1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x};
    ty_quat by_x = {by_w.x, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z};
    ty_quat by_y = {by_w.y, by_x.y, 1 - x.x + y.y - z.z, y.z + z.y};
    ty_quat by_z = {by_w.z, by_x.z, by_y.z, 1 - x.x - y.y + z.z};
    ty_quat q = ty_quat_select(ty_max(by_w.w, by_x.x) >= ty_max(by_y.y, by_z.z),
                               ty_quat_select(by_w.w >= by_x.x, by_w, by_x),
                               ty_quat_select(by_y.y >= by_z.z, by_y, by_z));
    return ty_quat_nearer(TY_QUAT_IDENTITY, ty_quat_normalize(q));
}

/* The right hand of someone who looks along unit `forward` with their head toward `up`. When those
 * are parallel any side would do, and this keeps +x to the right where it can. */
static inline ty_vec3 ty_vec3_right_of(ty_vec3 forward, ty_vec3 up) {
    ty_vec3 right = ty_vec3_cross(forward, ty_vec3_normalize(up));
    ty_vec3 spare = ty_vec3_axis(fabs(forward.x) < 0.9 ? 0 : 1);
    right = ty_vec3_select(ty_vec3_length_squared(right) < 1e-28, spare, right);
    return ty_vec3_normalize(ty_vec3_reject(right, forward));
}

static inline ty_vec3 ty_vec3_direction_or_north(ty_vec3 v) {
    return ty_vec3_select(ty_vec3_is_zero(v), ty_vec3_axis(1), ty_vec3_normalize(v));
}

/* Turns +y to `direction`, and +z toward `up`. A zero direction counts as +y. */
static inline ty_quat ty_quat_look(ty_vec3 direction, ty_vec3 up) {
    ty_vec3 forward = ty_vec3_direction_or_north(direction);
    ty_vec3 right = ty_vec3_right_of(forward, up);
    return ty_quat_from_axes(right, forward, ty_vec3_cross(right, forward));
}

typedef struct {
    ty_quat rotation;
    ty_vec3 scale;
} ty_rotation_scale;

/* A mirror goes into the scale's x. Axes of zero scale are made up from the others; shear is lost. */
ty_rotation_scale ty_mat3_decompose(ty_mat3 a);

/* The rotation alone, whatever the scale. */
static inline ty_quat ty_quat_from_mat3(ty_mat3 a) { return ty_mat3_decompose(a).rotation; }
