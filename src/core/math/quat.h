/* Quaternions. As a rotation, one of any length means the same as its unit form, and zero means none. */
#pragma once

#include "core/math/vec4.h"

typedef struct {
    double w, x, y, z;
} ty_quat;

#define TY_QUAT_IDENTITY ((ty_quat){1, 0, 0, 0})

static inline ty_quat ty_quat_of(double w, double x, double y, double z) { return (ty_quat){w, x, y, z}; }
static inline ty_quat ty_quat_from_parts(double w, ty_vec3 v) { return (ty_quat){w, v.x, v.y, v.z}; }
static inline ty_vec3 ty_quat_vector(ty_quat q) { return (ty_vec3){q.x, q.y, q.z}; }
static inline ty_vec4 ty_quat_to_vec4(ty_quat q) { return (ty_vec4){q.x, q.y, q.z, q.w}; }
static inline ty_quat ty_quat_from_vec4(ty_vec4 v) { return (ty_quat){v.w, v.x, v.y, v.z}; }

static inline ty_quat ty_quat_scale(ty_quat q, double s) {
    return (ty_quat){q.w * s, q.x * s, q.y * s, q.z * s};
}

static inline ty_quat ty_quat_divide(ty_quat q, double s) {
    return (ty_quat){q.w / s, q.x / s, q.y / s, q.z / s};
}

static inline ty_quat ty_quat_add(ty_quat a, ty_quat b) {
    return (ty_quat){a.w + b.w, a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline ty_quat ty_quat_negate(ty_quat q) { return (ty_quat){-q.w, -q.x, -q.y, -q.z}; }
static inline ty_quat ty_quat_sub(ty_quat a, ty_quat b) { return ty_quat_add(a, ty_quat_negate(b)); }
static inline ty_quat ty_quat_conjugate(ty_quat q) { return (ty_quat){q.w, -q.x, -q.y, -q.z}; }
static inline double ty_quat_length(ty_quat q) { return ty_vec4_length(ty_quat_to_vec4(q)); }
static inline bool ty_quat_is_finite(ty_quat q) { return ty_vec4_is_finite(ty_quat_to_vec4(q)); }

static inline double ty_quat_dot(ty_quat a, ty_quat b) {
    return ty_vec4_dot(ty_quat_to_vec4(a), ty_quat_to_vec4(b));
}

static inline bool ty_quat_equal(ty_quat a, ty_quat b) {
    return ty_vec4_equal(ty_quat_to_vec4(a), ty_quat_to_vec4(b));
}

static inline bool ty_quat_near(ty_quat a, ty_quat b, double tolerance) {
    return ty_vec4_near(ty_quat_to_vec4(a), ty_quat_to_vec4(b), tolerance);
}

static inline ty_quat ty_quat_select(bool condition, ty_quat a, ty_quat b) {
    return ty_quat_from_vec4(ty_vec4_select(condition, ty_quat_to_vec4(a), ty_quat_to_vec4(b)));
}

/* The same rotation, exactly, at a size that is safe to square and never zero. */
static inline ty_quat ty_quat_rescale(ty_quat q) {
    q = ty_quat_from_vec4(ty_vec4_rescale(ty_quat_to_vec4(q)));
    q.w = ty_quat_dot(q, q) == 0 ? 1 : q.w;
    return q;
}

static inline ty_quat ty_quat_normalize(ty_quat q) {
    q = ty_quat_rescale(q);
    return ty_quat_divide(q, sqrt(ty_quat_dot(q, q)));
}

/* Zero gives the identity. */
static inline ty_quat ty_quat_inverse(ty_quat q) {
    double scale = ty_vec4_is_zero(ty_quat_to_vec4(q)) ? 1 : ty_safe_scale(ty_quat_dot(q, q));
    q = ty_quat_rescale(q);
    return ty_quat_scale(ty_quat_divide(ty_quat_conjugate(q), ty_quat_dot(q, q)), scale);
}

/* b first, then a. */
static inline ty_quat ty_quat_mul(ty_quat a, ty_quat b) {
    return (ty_quat){
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
        a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
    };
}

#include "core/math/rotation_formula.h"

static inline ty_vec3 ty_quat_rotate(ty_quat q, ty_vec3 v) {
    return ty_rotate_by_parts(ty_quat_to_vec4(q), v);
}

/* The axis may have any length; a zero one gives the identity. */
static inline ty_quat ty_quat_axis_angle(ty_vec3 axis, double degrees) {
    ty_sincos half = ty_sincos_of(degrees / 2);
    return ty_quat_from_parts(ty_vec3_is_zero(axis) ? 1 : half.cos,
                              ty_vec3_scale(ty_vec3_normalize(axis), half.sin));
}

/* A unit axis, +z when there is no turn, and degrees in [0, 180]. */
typedef struct {
    ty_vec3 axis;
    double degrees;
} ty_axis_angle;

static inline ty_axis_angle ty_quat_to_axis_angle(ty_quat q) {
    ty_vec3 v = ty_vec3_scale(ty_quat_vector(q), q.w < 0 ? -1 : 1);
    return (ty_axis_angle){ty_vec3_select(ty_vec3_is_zero(v), ty_vec3_axis(2), ty_vec3_normalize(v)),
                           2 * ty_atan2(ty_vec3_length(v), fabs(q.w))};
}

/* The smallest turn from one direction to the other; the identity if either is zero. Opposite level
 * directions turn about z. */
static inline ty_quat ty_quat_from_to(ty_vec3 from, ty_vec3 to) {
    ty_vec3 a = ty_vec3_normalize(from), b = ty_vec3_normalize(to);
    ty_vec3 sum = ty_vec3_add(a, b);
    /* a × (a + b) is a × b, and stays at right angles to a when they are all but opposite. */
    ty_vec3 axis = ty_vec3_normalize(ty_vec3_cross(a, sum));
    bool opposite = ty_vec3_length(ty_vec3_cross(a, sum)) < 1e-15 && ty_vec3_dot(a, b) < 0;
    axis = ty_vec3_select(opposite, ty_vec3_perpendicular(a), axis);
    return ty_quat_normalize(
        ty_quat_from_parts(ty_vec3_length(sum), ty_vec3_scale(axis, ty_vec3_distance(a, b))));
}

/* b or -b, which are the same rotation: whichever is nearer to a. */
static inline ty_quat ty_quat_nearer(ty_quat a, ty_quat b) {
    return ty_quat_scale(b, ty_quat_dot(a, b) < 0 ? -1 : 1);
}

/* Degrees between two unit quaternions as points on their sphere, accurate when they are close. */
static inline double ty_quat_arc(ty_quat a, ty_quat b) {
    return 2 * ty_atan2(ty_quat_length(ty_quat_sub(a, b)), ty_quat_length(ty_quat_add(a, b)));
}

/* The turn from one rotation to the other, in [0, 180]. */
static inline double ty_quat_angle(ty_quat a, ty_quat b) {
    a = ty_quat_normalize(a);
    return ty_min(2 * ty_quat_arc(a, ty_quat_nearer(a, ty_quat_normalize(b))), 180);
}

static inline bool ty_quat_same_rotation(ty_quat a, ty_quat b, double tolerance) {
    a = ty_quat_normalize(a);
    return ty_quat_near(a, ty_quat_nearer(a, ty_quat_normalize(b)), tolerance);
}

static inline ty_quat ty_quat_nlerp(ty_quat a, ty_quat b, double t) {
    a = ty_quat_normalize(a), b = ty_quat_nearer(a, ty_quat_normalize(b));
    return ty_quat_normalize(ty_quat_add(ty_quat_scale(a, 1 - t), ty_quat_scale(b, t)));
}

static inline ty_quat ty_quat_slerp(ty_quat a, ty_quat b, double t) {
    a = ty_quat_normalize(a), b = ty_quat_nearer(a, ty_quat_normalize(b));
    double arc = ty_quat_arc(a, b), whole = ty_sin(arc);
    bool straight = arc < 1e-9; /* where the arc and its chord are the same to the last bit */
    double of_a = straight ? 1 - t : ty_sin(arc * (1 - t)) / whole;
    double of_b = straight ? t : ty_sin(arc * t) / whole;
    return ty_quat_add(ty_quat_scale(a, of_a), ty_quat_scale(b, of_b));
}

/* Never overshoots. A negative step turns away. */
static inline ty_quat ty_quat_rotate_towards(ty_quat from, ty_quat to, double degrees) {
    double gap = ty_quat_angle(from, to);
    return ty_quat_select(gap <= ty_max(degrees, 0), to, ty_quat_slerp(from, to, degrees / gap));
}

/* The rotation is swing * twist: a twist about the axis, then a swing of the axis. */
typedef struct {
    ty_quat swing, twist;
} ty_swing_twist;

static inline ty_swing_twist ty_quat_swing_twist(ty_quat q, ty_vec3 axis) {
    q = ty_quat_normalize(q);
    ty_quat twist = ty_quat_normalize(ty_quat_from_parts(q.w, ty_vec3_project(ty_quat_vector(q), axis)));
    return (ty_swing_twist){ty_quat_mul(q, ty_quat_conjugate(twist)), twist};
}
