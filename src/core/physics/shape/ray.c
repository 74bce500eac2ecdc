/* Rays against shapes. Faces and edges belong to a shape, so no ray slips between two that touch. */
#include "core/physics/shape/collide.h"
#include "core/physics/tree/walk.h"

/* A ray that starts no deeper than this starts on the surface. */
#define ON_SURFACE 1e-9

/* The stretch of a ray that is behind all the planes so far. */
typedef struct {
    ty_ray_strike enter;
    double leave;
} stretch;

static inline void clip(stretch *s, ty_vec3 normal, double gap, double slope) {
    if (slope == 0) {
        if (gap > 0) s->leave = -INFINITY;
        if (gap == 0) s->enter.skimmed = normal;
        return;
    }
    double t = -gap / slope;
    if (slope > 0) {
        s->leave = ty_min(s->leave, t);
        return;
    }
    if (t < s->enter.distance - ON_SURFACE) return;
    s->enter.across =
        t <= s->enter.distance + ON_SURFACE ? ty_vec3_sub(normal, s->enter.normal) : (ty_vec3){0};
    if (t <= s->enter.distance) return;
    s->enter.distance = t;
    s->enter.normal = normal;
}

static bool keep(ty_ray_strike strike, ty_ray_strike *best) {
    strike.distance = ty_max(strike.distance, 0) + 0.0;
    if (!(strike.distance <= best->distance)) return false;
    *best = strike;
    return true;
}

static bool keep_stretch(const stretch *s, ty_ray_strike *best) {
    bool enters = s->enter.distance >= -ON_SURFACE && s->enter.distance <= s->leave && s->leave > TY_TOUCH;
    return enters && keep(s->enter, best);
}

static const stretch WHOLE_RAY = {{.distance = -INFINITY}, INFINITY};

static bool ray_box(ty_vec3 half, ty_vec3 from, ty_vec3 direction, ty_ray_strike *best) {
    stretch s = WHOLE_RAY;
    for (int axis = 0; axis < 3; axis++) {
        double at = ty_vec3_at(from, axis), along = ty_vec3_at(direction, axis),
               size = ty_vec3_at(half, axis);
        double side = copysign(1, -along);
        ty_vec3 facing = ty_vec3_add_scaled(ty_vec3_splat(0), ty_vec3_axis(axis), side);
        clip(&s, facing, side * at - size, -fabs(along));
        clip(&s, ty_vec3_negate(facing), -side * at - size, fabs(along));
    }
    return keep_stretch(&s, best);
}

static bool ray_hull(const ty_polytope *hull, ty_vec3 from, ty_vec3 direction, ty_ray_strike *best) {
    stretch s = WHOLE_RAY;
    for (const ty_plane *face = hull->planes; face < hull->planes + hull->face_end; face++)
        clip(&s, face->normal, ty_height_above(face, from), ty_vec3_dot(face->normal, direction));
    return keep_stretch(&s, best);
}

/* Where a line enters a ball round the origin, or NaN. It works from the nearest point, which stays
 * accurate far away. */
static double enter_ball(ty_vec3 from, ty_vec3 along, double radius) {
    double squared = ty_vec3_length_squared(along), nearest = -ty_vec3_dot(from, along) / squared;
    double inside = radius * radius - ty_vec3_length_squared(ty_vec3_add_scaled(from, along, nearest));
    return inside >= 0 && nearest > 0 ? nearest - sqrt(inside / squared) : NAN;
}

/* A sphere is a capsule with no shaft. */
static bool ray_capsule(ty_rounded capsule, ty_vec3 from, ty_vec3 direction, ty_ray_strike *best) {
    double half = capsule.half.z, radius = capsule.radius;
    ty_vec3 outside = {from.x, from.y, from.z - ty_clamp(from.z, -half, half)};
    if (ty_vec3_length(outside) < radius - ON_SURFACE) return false;
    double t = INFINITY;
    if (half > 0 && (direction.x != 0 || direction.y != 0)) {
        double side =
            enter_ball((ty_vec3){from.x, from.y, 0}, (ty_vec3){direction.x, direction.y, 0}, radius);
        if (side >= -TY_TOUCH && fabs(from.z + direction.z * side) <= half) t = side;
    }
    for (int end = half > 0 ? -1 : 1; end <= 1; end += 2)
        t = ty_min(t, enter_ball((ty_vec3){from.x, from.y, from.z - end * half}, direction, radius));
    if (t == INFINITY) return false;
    ty_vec3 point = ty_vec3_add_scaled(from, direction, t);
    point.z -= ty_clamp(point.z, -half, half);
    return keep((ty_ray_strike){.distance = t, .normal = ty_vec3_normalize(point)}, best);
}

/* A ray that starts on a triangle leaves it, whichever way it goes. */
static bool ray_triangle(const ty_vec3 c[3], ty_vec3 from, ty_vec3 direction, ty_ray_strike *best) {
    const double overlap = 1e-9; /* of the size, so that rounding opens no crack between neighbours */
    ty_vec3 u = ty_vec3_sub(c[1], c[0]), v = ty_vec3_sub(c[2], c[0]), normal = ty_vec3_cross(u, v);
    ty_vec3 to = ty_vec3_sub(c[0], from), swept = ty_vec3_cross(to, direction);
    double slope = ty_vec3_dot(normal, direction);
    if (slope == 0) return false;
    double a = ty_vec3_dot(v, swept) / slope, b = -ty_vec3_dot(u, swept) / slope;
    double t = ty_vec3_dot(normal, to) / slope;
    if (!(a >= -overlap && b >= -overlap && a + b <= 1 + overlap && t > TY_TOUCH)) return false;
    return keep((ty_ray_strike){.distance = t, .normal = ty_vec3_normalize(ty_vec3_scale(normal, -slope))},
                best);
}

static bool ray_mesh(const ty_geometry *mesh, ty_vec3 from, ty_vec3 direction, ty_ray_strike *best) {
    ty_ordered_walk walk;
    ty_path_walk_start(&walk, &mesh->triangles, from, direction, ty_vec3_splat(TY_TOUCH));
    bool struck = false;
    for (uint32_t index; (index = ty_path_walk_next(&walk, best->distance)) != TY_NONE;) {
        ty_vec3 corners[3];
        ty_mesh_corners(mesh, index, corners);
        struck |= ray_triangle(corners, from, direction, best);
    }
    return struck;
}

bool ty_ray_shape(const ty_meeting *point, ty_vec3 from, ty_vec3 direction, ty_ray_strike *best) {
    const ty_geometry *geometry = point->geometry;
    if (geometry && geometry->hull.planes) return ray_hull(&geometry->hull, from, direction, best);
    if (geometry) return ray_mesh(geometry, from, direction, best);
    if (point->sum.radius > 0) return ray_capsule(point->sum, from, direction, best);
    return ray_box(point->sum.half, from, direction, best);
}
