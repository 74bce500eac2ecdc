#include "core/math/geom.h"

static const ty_ray_hit MISS = {0};

/* Positive when the point is on the inner side of the edge from a to b. */
static double inside_edge(ty_vec3 point, ty_vec3 a, ty_vec3 b, ty_vec3 normal) {
    return ty_vec3_dot(ty_vec3_cross(ty_vec3_rescale(ty_vec3_sub(b, a)), ty_vec3_sub(point, a)), normal);
}

static ty_vec3 nearer(ty_vec3 point, ty_vec3 a, ty_vec3 b) {
    return ty_vec3_distance(point, b) < ty_vec3_distance(point, a) ? b : a;
}

ty_vec3 ty_nearest_on_triangle(ty_vec3 point, ty_vec3 a, ty_vec3 b, ty_vec3 c) {
    ty_vec3 normal = ty_triangle_normal(a, b, c);
    if (inside_edge(point, a, b, normal) > 0 && inside_edge(point, b, c, normal) > 0 &&
        inside_edge(point, c, a, normal) > 0)
        return ty_vec3_add_scaled(point, normal, ty_vec3_dot(ty_vec3_sub(a, point), normal));
    ty_vec3 best = nearer(point, ty_nearest_on_segment(point, a, b), ty_nearest_on_segment(point, b, c));
    return nearer(point, best, ty_nearest_on_segment(point, c, a));
}

static ty_ray_hit hit_at(ty_vec3 origin, ty_vec3 unit, double distance, ty_vec3 normal) {
    ty_vec3 point = ty_vec3_add_scaled(origin, unit, distance);
    if (distance < 0 || !ty_vec3_is_finite(point) || ty_vec3_is_zero(unit)) return MISS;
    return (ty_ray_hit){distance + 0.0, point, normal, true};
}

ty_ray_hit ty_ray_plane(ty_vec3 origin, ty_vec3 direction, ty_vec3 point, ty_vec3 normal) {
    ty_vec3 unit = ty_vec3_normalize(direction), facing = ty_vec3_normalize(normal);
    if (ty_vec3_dot(unit, facing) > 0) facing = ty_vec3_negate(facing);
    double distance = ty_vec3_dot(ty_vec3_sub(point, origin), facing) / ty_vec3_dot(unit, facing);
    return hit_at(origin, unit, distance, facing);
}

/* Which side of the ray an edge passes. Two triangles get exactly opposite values for the edge that they
 * share, so no ray slips between them. */
static double side_of_edge(ty_vec3 direction, ty_vec3 a, ty_vec3 b) {
    return ty_vec3_dot(direction, ty_vec3_cross(a, b));
}

ty_ray_hit ty_ray_triangle(ty_vec3 origin, ty_vec3 direction, ty_vec3 a, ty_vec3 b, ty_vec3 c) {
    ty_vec3 along = ty_vec3_rescale(direction), to_a = ty_vec3_rescale(ty_vec3_sub(a, origin));
    ty_vec3 to_b = ty_vec3_rescale(ty_vec3_sub(b, origin)), to_c = ty_vec3_rescale(ty_vec3_sub(c, origin));
    double u = side_of_edge(along, to_a, to_b), v = side_of_edge(along, to_b, to_c);
    double w = side_of_edge(along, to_c, to_a);
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) return MISS;
    if (u == 0 && v == 0 && w == 0) return MISS;
    return ty_ray_plane(origin, direction, a, ty_triangle_normal(a, b, c));
}

/* Goes by the ray's nearest point to the centre, which stays accurate for a small sphere far away. */
ty_ray_hit ty_ray_sphere(ty_vec3 origin, ty_vec3 direction, ty_vec3 centre, double radius) {
    ty_vec3 unit = ty_vec3_normalize(direction), offset = ty_vec3_sub(origin, centre);
    if (ty_vec3_length(offset) < radius) return hit_at(origin, unit, 0, ty_vec3_splat(0));
    double to_nearest = -ty_vec3_dot(offset, unit);
    ty_vec3 nearest = ty_vec3_add_scaled(offset, unit, to_nearest);
    double aside = ty_vec3_length(nearest);
    if (to_nearest < 0 || !(aside <= radius)) return MISS;
    double depth = aside == 0 ? radius : sqrt(radius - aside) * sqrt(radius + aside);
    ty_vec3 normal = ty_vec3_normalize(ty_vec3_add_scaled(nearest, unit, -depth));
    return hit_at(origin, unit, ty_max(to_nearest - depth, 0), normal);
}

ty_ray_hit ty_ray_box(ty_vec3 origin, ty_vec3 direction, ty_vec3 corner, ty_vec3 opposite) {
    ty_vec3 unit = ty_vec3_normalize(direction), normal = {0, 0, 0};
    ty_vec3 lows = ty_vec3_sub(ty_vec3_min(corner, opposite), origin);
    ty_vec3 highs = ty_vec3_sub(ty_vec3_max(corner, opposite), origin);
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double step = ty_vec3_at(unit, axis), low = ty_vec3_at(lows, axis), high = ty_vec3_at(highs, axis);
        if (isnan(step) || isnan(low) || isnan(high)) return MISS;
        if (step == 0) {
            if (low > 0 || high < 0) return MISS;
            continue;
        }
        double near = (step > 0 ? low : high) / step;
        if (near >= enter) enter = near, normal = ty_vec3_scale(ty_vec3_axis(axis), step > 0 ? -1 : 1);
        leave = ty_min(leave, (step > 0 ? high : low) / step);
    }
    return enter <= leave ? hit_at(origin, unit, enter, normal) : MISS;
}

/* -1, 0 or 1: which side of the line ab the point is on. */
static int side_of_line(ty_vec2 point, ty_vec2 a, ty_vec2 b) {
    double area = ty_vec2_cross(ty_vec2_rescale(ty_vec2_sub(b, a)), ty_vec2_rescale(ty_vec2_sub(point, a)));
    return (area > 0) - (area < 0);
}

/* For segments on one line: ab first meets cd where a clamps into cd's bounds, if that is within its own. */
static ty_maybe_vec2 first_overlap(ty_vec2 a, ty_vec2 b, ty_vec2 c, ty_vec2 d) {
    ty_vec2 point = ty_vec2_clamp(a, ty_vec2_min(c, d), ty_vec2_max(c, d));
    bool within = ty_vec2_equal(point, ty_vec2_clamp(point, ty_vec2_min(a, b), ty_vec2_max(a, b)));
    return (ty_maybe_vec2){point, within};
}

ty_maybe_vec2 ty_segment_crossing(ty_vec2 a, ty_vec2 b, ty_vec2 c, ty_vec2 d) {
    int side_a = side_of_line(a, c, d), side_b = side_of_line(b, c, d);
    int side_c = side_of_line(c, a, b), side_d = side_of_line(d, a, b);
    bool finite =
        ty_vec2_is_finite(a) && ty_vec2_is_finite(b) && ty_vec2_is_finite(c) && ty_vec2_is_finite(d);
    if (!finite || side_a * side_b > 0 || side_c * side_d > 0) return (ty_maybe_vec2){{0, 0}, false};
    if (side_a == side_b || side_c == side_d) return first_overlap(a, b, c, d);
    ty_vec2 along = ty_vec2_rescale(ty_vec2_sub(d, c));
    double from_a = ty_vec2_cross(along, ty_vec2_sub(a, c)), from_b = ty_vec2_cross(along, ty_vec2_sub(b, c));
    return (ty_maybe_vec2){ty_vec2_lerp(a, b, ty_inverse_lerp(from_a, from_b, 0)), true};
}
