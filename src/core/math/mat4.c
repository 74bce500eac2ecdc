#include "core/math/mat4.h"

static ty_vec3 without_x(ty_vec4 v) { return (ty_vec3){v.y, v.z, v.w}; }
static ty_vec3 without_y(ty_vec4 v) { return (ty_vec3){v.x, v.z, v.w}; }
static ty_vec3 without_z(ty_vec4 v) { return (ty_vec3){v.x, v.y, v.w}; }

/* A measure of each 3 × 3 matrix that three rows leave when one column is struck out. */
static inline ty_vec4 minors(ty_vec4 a, ty_vec4 b, ty_vec4 c, double (*measure)(ty_mat3)) {
    return (ty_vec4){measure(ty_mat3_from_rows(without_x(a), without_x(b), without_x(c))),
                     measure(ty_mat3_from_rows(without_y(a), without_y(b), without_y(c))),
                     measure(ty_mat3_from_rows(without_z(a), without_z(b), without_z(c))),
                     measure(ty_mat3_from_rows(ty_vec4_to_vec3(a), ty_vec4_to_vec3(b), ty_vec4_to_vec3(c)))};
}

/* The cofactors of a first row above these three. */
static inline ty_vec4 cofactors(ty_vec4 a, ty_vec4 b, ty_vec4 c) {
    return ty_vec4_mul(minors(a, b, c, ty_mat3_determinant), (ty_vec4){1, -1, 1, -1});
}

double ty_mat4_determinant(ty_mat4 a) {
    return ty_vec4_dot(ty_mat4_row(a, 0), cofactors(ty_mat4_row(a, 1), ty_mat4_row(a, 2), ty_mat4_row(a, 3)));
}

static ty_maybe_mat4 projective_inverse(ty_mat4 m) {
    ty_vec4 r[4];
    double scales[4];
    for (int i = 0; i < 4; i++) {
        scales[i] = ty_unit_scale(ty_vec4_dot(ty_vec4_abs(ty_mat4_row(m, i)), ty_vec4_splat(1)));
        r[i] = ty_vec4_scale(ty_mat4_row(m, i), scales[i]);
    }
    ty_vec4 columns[4] = {cofactors(r[1], r[2], r[3]), cofactors(r[0], r[3], r[2]),
                          cofactors(r[0], r[1], r[3]), cofactors(r[0], r[2], r[1])};
    double determinant = ty_vec4_dot(r[0], columns[0]);
    double size = ty_vec4_dot(ty_vec4_abs(r[0]), minors(r[1], r[2], r[3], ty_mat3_determinant_size));
    bool exists = fabs(determinant) > TY_SINGULAR * size;
    for (int i = 0; i < 4; i++) {
        columns[i] = ty_vec4_scale(ty_vec4_divide(columns[i], determinant), scales[i]);
        exists &= ty_vec4_is_finite(columns[i]);
    }
    return (ty_maybe_mat4){
        ty_mat4_transpose(ty_mat4_from_rows(columns[0], columns[1], columns[2], columns[3])), exists};
}

/* Most matrices are affine, and the shorter sums keep their last row exact. */
ty_maybe_mat4 ty_mat4_inverse(ty_mat4 a) {
    if (!ty_vec4_equal(ty_mat4_row(a, 3), (ty_vec4){0, 0, 0, 1})) return projective_inverse(a);
    ty_maybe_mat3x4 affine = ty_mat3x4_inverse(ty_mat4_to_mat3x4(a));
    return (ty_maybe_mat4){ty_mat3x4_to_mat4(affine.value), affine.exists};
}
