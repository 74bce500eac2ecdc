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

static bool sweep_convex(const ty_meeting *meeting, const ty_polytope *polytope, const ty_course *path,
                         ty_strike *best) {
    sample s = sample_at(meeting, polytope, path, 0);
    double start = s.gap, surface = ty_min(start, -path->sink);
    double deep = ty_min(start - (path->sink > 0 ? path->graze : TY_TOUCH / 64), -path->sink - path->graze);
    for (int step = 0; step < MOST_STEPS && s.gap > deep; step++) {
        if (s.gap + s.slope * (1 - s.t) >= deep) return false;
        s = sample_at(meeting, polytope, path, ty_min(time_of_gap(&s, deep - TY_TOUCH), 1));
    }
    if (!(s.slope < 0)) return false;
    s = back_to_surface(meeting, polytope, path, s, surface);
    if (!ty_vec3_is_zero(path->only_from) && !ty_holds_from(path->only_from, s.normal, start, 2 * path->sink))
        return false;
    double rank = s.t - TY_TOUCH / s.slope;
    if (!(rank < best->rank)) return false;
    *best = (ty_strike){s.t, rank, -surface, s.normal};
    return true;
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
    return sweep_convex(meeting, geometry ? &geometry->hull : NULL, path, best);
}
