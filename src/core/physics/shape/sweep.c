/* When a moving shape first meets another. Since neither turns, the gap is a convex function of time:
 * each of its tangents lies below it, so Newton's method can never step past the first contact. */
#include "core/cpu.h"
#include "core/physics/shape/collide.h"
#include "core/physics/tree/walk.h"

enum { MOST_STEPS = 40 };

typedef struct {
    double t, gap, slope;
    ty_vec3 normal;
} sample;

TY_INLINE sample sample_at(const ty_meeting *meeting, const ty_polytope *polytope, const ty_course *path,
                           double t) {
    ty_vec3 at = ty_vec3_add_scaled(path->from, path->delta, t);
    ty_gap g = polytope ? ty_polytope_gap(polytope, meeting->sum, at) : ty_rounded_gap(meeting, at);
    return (sample){t, g.gap, ty_vec3_dot(g.normal, path->delta), g.normal};
}

static double time_of_gap(const sample *s, double gap) { return s->t + (gap - s->gap) / s->slope; }

/* From a sample past the surface, back to where the path meets it. */
static sample back_to_surface(const ty_meeting *meeting, const ty_polytope *polytope, const ty_course *path,
                              sample s, double surface) {
    for (int step = 0; step < MOST_STEPS; step++) {
        double t = ty_clamp(time_of_gap(&s, surface), 0, 1);
        sample next = s;
        next.t = t;
        if (meeting->sum.radius == 0 || t == s.t) return next;
        sample measured = sample_at(meeting, polytope, path, t);
        if (!(measured.slope < 0)) return next;
        s = measured;
        if (s.gap - surface < 1e-14 * (1 + meeting->sum.radius)) break;
    }
    return s;
}

/* The gaps at which a path that starts at this one stops, and at which it counts as a hit. */
static double surface_for(const ty_course *path, double start) { return ty_min(start, -path->sink); }

static double depth_for(const ty_course *path, double start) {
    return ty_min(start - (path->sink > 0 ? path->graze : TY_TOUCH / 64), -path->sink - path->graze);
}

static inline bool keep(const ty_course *path, const sample *s, double start, ty_strike *best) {
    if (!(s->slope < 0)) return false;
    if (!ty_vec3_is_zero(path->only_from) &&
        !ty_holds_from(path->only_from, s->normal, start, 2 * path->sink))
        return false;
    double rank = s->t - TY_TOUCH / s->slope;
    if (!(rank < best->rank)) return false;
    *best = (ty_strike){s->t, rank, -surface_for(path, start), s->normal};
    return true;
}

static bool sweep_convex(const ty_meeting *meeting, const ty_polytope *polytope, const ty_course *path,
                         ty_strike *best) {
    sample s = sample_at(meeting, polytope, path, 0);
    double start = s.gap, deep = depth_for(path, start);
    for (int step = 0; step < MOST_STEPS && s.gap > deep; step++) {
        if (s.gap + s.slope * (1 - s.t) >= deep) return false;
        s = sample_at(meeting, polytope, path, ty_min(time_of_gap(&s, deep - TY_TOUCH), 1));
    }
    if (!(s.slope < 0)) return false;
    s = back_to_surface(meeting, polytope, path, s, surface_for(path, start));
    return keep(path, &s, start, best);
}

static inline ty_vec3 outside_of(ty_vec3 half, ty_vec3 at) {
    return ty_vec3_sub(at, ty_vec3_clamp(at, ty_vec3_negate(half), half));
}

/* Along one axis: the motion that counts while it is outside, and how soon it no longer is. */
static inline double motion_outside(double outside, double half, double delta, double *until) {
    if (half == 0) return delta;
    if (outside * delta < 0 && fabs(outside) < *until * fabs(delta)) *until = -outside / delta;
    return outside != 0 ? delta : 0;
}

/* When, from t on, the path comes within a distance of a box; above 1 if it does not. While the same axes are
 * outside the box, the squared distance is a parabola. An axis that comes out meanwhile only adds to it. */
static inline double time_within(ty_vec3 half, const ty_course *path, double distance, double t,
                                 ty_vec3 *away) {
    for (int region = 0; region < 8; region++) {
        ty_vec3 at = ty_vec3_add_scaled(path->from, path->delta, t), out = outside_of(half, at);
        double until = 1 - t;
        ty_vec3 motion = {motion_outside(out.x, half.x, path->delta.x, &until),
                          motion_outside(out.y, half.y, path->delta.y, &until),
                          motion_outside(out.z, half.z, path->delta.z, &until)};
        double excess = ty_vec3_length_squared(out) - distance * distance,
               closing = -ty_vec3_dot(out, motion);
        *away = out;
        if (excess <= 1e-13 * distance * distance) return t;
        if (closing <= 0) return 2;
        double room = ty_vec3_length_squared(motion) * distance * distance -
                      ty_vec3_length_squared(ty_vec3_cross(out, motion));
        double wait = room < 0 ? INFINITY : excess / (closing + sqrt(room));
        if (wait > until) {
            if (until == 1 - t) return 2;
            t += until + 1e-15;
            continue;
        }
        t += wait;
        *away = outside_of(half, ty_vec3_add_scaled(path->from, path->delta, t));
        if (ty_vec3_length_squared(*away) <= distance * distance * (1 + 1e-12)) return t;
    }
    return t;
}

/* Spheres and capsules against any rounded box, in closed form unless they start very deep. */
static bool sweep_round(const ty_meeting *meeting, const ty_course *path, ty_strike *best) {
    ty_vec3 half = meeting->sum.half, away = outside_of(half, path->from);
    double radius = meeting->sum.radius, squared = ty_vec3_length_squared(away);
    double closing = -ty_vec3_dot(away, path->delta), distance = sqrt(squared);
    double start = distance - radius, deep = radius + depth_for(path, start),
           surface = radius + surface_for(path, start);
    if (deep < radius / 2) return sweep_convex(meeting, NULL, path, best);
    if (squared - closing >= deep * distance) return false; /* even the tangent stays clear */
    ty_vec3 unused;
    double t = distance <= surface ? 0 : time_within(half, path, surface, 0, &away);
    if (t > 1) return false;
    ty_vec3 normal = ty_vec3_divide(away, sqrt(ty_vec3_length_squared(away)));
    sample s = {t, 0, ty_vec3_dot(normal, path->delta), normal};

    /* No curve bends away faster than a sphere, which settles all but the most glancing hits. */
    double speed_squared = ty_vec3_length_squared(path->delta), drop = surface - deep;
    bool sure = s.slope * (1 - t) < -4 * drop && s.slope * s.slope * deep > 8 * drop * speed_squared;
    return (sure || time_within(half, path, deep, t, &unused) <= 1) && keep(path, &s, start, best);
}

static bool sweep_mesh(const ty_meeting *meeting, const ty_course *path, ty_strike *best) {
    ty_ordered_walk walk;
    ty_path_walk_start(&walk, &meeting->geometry->triangles, path->from, path->delta,
                       ty_rounded_extent(meeting->sum));
    bool struck = false;
    for (uint32_t index; (index = ty_path_walk_next(&walk, ty_min(best->rank, 1))) != TY_NONE;) {
        ty_triangle triangle;
        ty_mesh_triangle(meeting->geometry, index, meeting->sum.half, &triangle);
        struck |= sweep_convex(meeting, &triangle.polytope, path, best);
    }
    return struck;
}

bool ty_sweep(const ty_meeting *meeting, const ty_course *path, ty_strike *best) {
    const ty_geometry *geometry = meeting->geometry;
    if (geometry && !geometry->hull.planes) return sweep_mesh(meeting, path, best);
    if (!geometry && meeting->sum.radius > 0) return sweep_round(meeting, path, best);
    return sweep_convex(meeting, geometry ? &geometry->hull : NULL, path, best);
}
