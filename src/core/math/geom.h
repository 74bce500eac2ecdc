/* Nearest points, rays, crossings and curves. */
#pragma once

#include "core/math/vec3.h"

/* Unit, toward the side from which a, b, c run anticlockwise; zero if they span no area. */
static inline ty_vec3 ty_triangle_normal(ty_vec3 a, ty_vec3 b, ty_vec3 c) {
    return ty_vec3_normalize(
        ty_vec3_cross(ty_vec3_rescale(ty_vec3_sub(b, a)), ty_vec3_rescale(ty_vec3_sub(c, a))));
}

static inline double ty_triangle_area(ty_vec3 a, ty_vec3 b, ty_vec3 c) {
    return ty_vec3_length(ty_vec3_cross(ty_vec3_sub(b, a), ty_vec3_sub(c, a))) / 2;
}

/* Whether the sine of the angle between two directions is within the tolerance. Zero lies along any. */
static inline bool ty_collinear(ty_vec3 a, ty_vec3 b, double tolerance) {
    return ty_vec3_length(ty_vec3_cross(ty_vec3_normalize(a), ty_vec3_normalize(b))) <= tolerance;
}

/* How far from a to b the nearest point lies, in [0, 1]. */
static inline double ty_segment_fraction(ty_vec3 point, ty_vec3 a, ty_vec3 b) {
    ty_vec3 along = ty_vec3_sub(b, a), safe = ty_vec3_rescale(along);
    double whole = ty_vec3_dot(along, safe);
    return whole == 0 ? 0 : ty_clamp(ty_vec3_dot(ty_vec3_sub(point, a), safe) / whole, 0, 1);
}

static inline ty_vec3 ty_nearest_on_segment(ty_vec3 point, ty_vec3 a, ty_vec3 b) {
    return ty_vec3_lerp(a, b, ty_segment_fraction(point, a, b));
}

ty_vec3 ty_nearest_on_triangle(ty_vec3 point, ty_vec3 a, ty_vec3 b, ty_vec3 c);

/* A direction may have any length but zero, which hits nothing. The normal is unit and faces the ray.
 * A ray that starts inside a sphere or a box hits at distance 0, with a zero normal. */
typedef struct {
    double distance;
    ty_vec3 point, normal;
    bool exists;
} ty_ray_hit;

/* A ray that runs within a plane or a triangle misses it. Both sides count. */
ty_ray_hit ty_ray_plane(ty_vec3 origin, ty_vec3 direction, ty_vec3 point, ty_vec3 normal);
ty_ray_hit ty_ray_triangle(ty_vec3 origin, ty_vec3 direction, ty_vec3 a, ty_vec3 b, ty_vec3 c);
ty_ray_hit ty_ray_sphere(ty_vec3 origin, ty_vec3 direction, ty_vec3 centre, double radius);

/* The box lies between two opposite corners, and includes its faces. */
ty_ray_hit ty_ray_box(ty_vec3 origin, ty_vec3 direction, ty_vec3 corner, ty_vec3 opposite);

typedef struct {
    ty_vec2 value;
    bool exists;
} ty_maybe_vec2;

/* Where segment ab meets segment cd, ends included. Where they overlap, the point nearest to a. */
ty_maybe_vec2 ty_segment_crossing(ty_vec2 a, ty_vec2 b, ty_vec2 c, ty_vec2 d);

static inline ty_vec3 ty_quadratic_bezier(ty_vec3 a, ty_vec3 b, ty_vec3 c, double t) {
    return ty_vec3_lerp(ty_vec3_lerp(a, b, t), ty_vec3_lerp(b, c, t), t);
}

static inline ty_vec3 ty_cubic_bezier(ty_vec3 a, ty_vec3 b, ty_vec3 c, ty_vec3 d, double t) {
    return ty_quadratic_bezier(ty_vec3_lerp(a, b, t), ty_vec3_lerp(b, c, t), ty_vec3_lerp(c, d, t), t);
}

/* The uniform spline, from b at 0 to c at 1. */
static inline ty_vec3 ty_catmull_rom(ty_vec3 a, ty_vec3 b, ty_vec3 c, ty_vec3 d, double t) {
    return ty_cubic_bezier(b, ty_vec3_add(b, ty_vec3_divide(ty_vec3_sub(c, a), 6)),
                           ty_vec3_sub(c, ty_vec3_divide(ty_vec3_sub(d, b), 6)), c, t);
}
