/* Euler angles: degrees about the fixed x, y and z axes, applied in a given order. */
#pragma once

#include "core/math/mat3.h"

typedef enum { TY_XYZ, TY_XZY, TY_YXZ, TY_YZX, TY_ZXY, TY_ZYX } ty_order;

/* Roll, pitch, then yaw in a z-up world. */
#define TY_DEFAULT_ORDER TY_YXZ

/* The axis, 0 to 2, that is applied at step 0, 1 or 2. */
static inline int ty_order_axis(ty_order order, int step) {
    static const int axes[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    return axes[order][step];
}

static inline ty_quat ty_quat_euler(ty_vec3 degrees, ty_order order) {
    ty_quat turns[3];
    for (int step = 0; step < 3; step++) {
        int axis = ty_order_axis(order, step);
        turns[step] = ty_quat_axis_angle(ty_vec3_axis(axis), ty_vec3_at(degrees, axis));
    }
    return ty_quat_mul(turns[2], ty_quat_mul(turns[1], turns[0]));
}

/* The middle angle is in [-90, 90]. At gimbal lock, the first one applied is 0.
 *
 * With half angles a, b, c in the order applied, the components pair up as
 *   (w + j, k - i) = (cos b + sin b) (cos, sin)(c - a)   and   (w - j, k + i) = (cos b - sin b) (cos, sin)(c
 * + a) so every angle comes from an atan2 and stays accurate right up to the pole. */
static inline ty_vec3 ty_quat_to_euler(ty_quat q, ty_order order) {
    int first = ty_order_axis(order, 0), middle = ty_order_axis(order, 1), last = ty_order_axis(order, 2);
    double handed = (middle - first + 3) % 3 == 1 ? 1 : -1;
    q = ty_quat_normalize(q);
    ty_vec3 v = ty_quat_vector(q);
    double i = ty_vec3_at(v, first), j = ty_vec3_at(v, middle) * handed, k = ty_vec3_at(v, last);
    ty_vec2 difference = {q.w + j, k - i}, sum = {q.w - j, k + i};
    double above = ty_vec2_length(difference), below = ty_vec2_length(sum);

    const double pole = 1e-14; /* nearer than this, a pair is all rounding */
    double half_difference = ty_vec2_heading(above < pole ? sum : difference);
    double half_sum = ty_vec2_heading(below < pole ? difference : sum);
    double tilt = ty_atan2(2 * (q.w * j - i * k), ty_min(above, below) < pole ? 0 : above * below);

    double angles[3] = {0, 0, 0};
    angles[first] = ty_angle_wrap(half_sum - half_difference);
    angles[middle] = tilt * handed + 0.0;
    angles[last] = ty_angle_wrap(half_sum + half_difference);
    return (ty_vec3){angles[0], angles[1], angles[2]};
}
