/* The gap between two shapes that stand still. */
#include "core/math/geom.h"
#include "core/physics/shape/collide.h"
#include "core/physics/tree/walk.h"

ty_gap ty_box_gap(const ty_meeting *meeting, ty_vec3 at) {
    ty_vec3 past = ty_vec3_sub(ty_vec3_abs(at), meeting->sum.half);
    double radius = meeting->sum.radius;
    if (radius > 0 && (past.x > 0) + (past.y > 0) + (past.z > 0) > 1) {
        ty_vec3 out = ty_vec3_max(past, ty_vec3_splat(0));
        out =
            (ty_vec3){copysign(out.x, at.x) + 0.0, copysign(out.y, at.y) + 0.0, copysign(out.z, at.z) + 0.0};
        double squared = ty_vec3_length_squared(out);
        if (squared > 1e-200) return ty_ball_gap(out, squared, radius, 0);
    }
    if (meeting->lock && meeting->lock != 7) {
        const double deep = -4 * TY_MAX_COORDINATE, inside = radius > 0 ? 0 : -TY_TOUCH;
        if ((meeting->lock & 1) && past.x <= inside) past.x = deep;
        if ((meeting->lock & 2) && past.y <= inside) past.y = deep;
        if ((meeting->lock & 4) && past.z <= inside) past.z = deep;
    }
    if (past.z > past.x && past.z > past.y)
        return (ty_gap){{0, 0, at.z < 0 ? -1 : 1}, past.z - radius, -ty_max(past.x, past.y)};
    if (past.y > past.x) return (ty_gap){{0, at.y < 0 ? -1 : 1, 0}, past.y - radius, -ty_max(past.x, past.z)};
    return (ty_gap){{at.x < 0 ? -1 : 1, 0, 0}, past.x - radius, -ty_max(past.y, past.z)};
}

static double plane_gap(const ty_plane *plane, ty_vec3 half, ty_vec3 at) {
    return ty_height_above(plane, at) - ty_vec3_dot(ty_vec3_abs(plane->normal), half);
}

/* How far inside all the planes that are not parallel to `normal` a box lies. */
static double rim_of(const ty_plane *planes, int count, ty_vec3 normal, ty_vec3 half, ty_vec3 at) {
    double outside = -INFINITY;
    for (int i = 0; i < count; i++)
        if (fabs(ty_vec3_dot(planes[i].normal, normal)) < 1 - 1e-13)
            outside = ty_max(outside, plane_gap(&planes[i], half, at));
    return -outside;
}

/* From an edge to the nearest point of an upright segment. */
static ty_vec3 from_edge(const ty_edge *edge, double half_height, ty_vec3 at) {
    ty_vec3 to = ty_vec3_sub(at, edge->from), along = edge->along;
    double level = along.x * along.x + along.y * along.y;
    double t = level > 0 ? ty_clamp((to.x * along.x + to.y * along.y) / level, 0, 1) : 0;
    to.z += ty_clamp(along.z * t - to.z, -half_height, half_height);
    t = ty_clamp(ty_vec3_dot(to, along) / (level + along.z * along.z), 0, 1);
    return ty_vec3_add_scaled(to, along, -t);
}

static ty_vec3 from_edges(const ty_polytope *polytope, double half_height, ty_vec3 at) {
    ty_vec3 best = ty_vec3_splat(INFINITY);
    for (int i = 0; i < polytope->edge_count; i++) {
        ty_vec3 away = from_edge(&polytope->edges[i], half_height, at);
        if (ty_vec3_length_squared(away) < ty_vec3_length_squared(best)) best = away;
    }
    return best;
}

ty_gap ty_polytope_gap(const ty_polytope *polytope, ty_rounded mover, ty_vec3 at) {
    int count = mover.half.z > 0 ? polytope->bevel_end : polytope->rim_end, best = 0;
    double core = -INFINITY;
    for (int i = 0; i < count; i++) {
        double gap = plane_gap(&polytope->planes[i], mover.half, at);
        if (gap > core) core = gap, best = i;
    }
    ty_vec3 normal = polytope->planes[best].normal;
    if (mover.radius == 0)
        return (ty_gap){normal, core, rim_of(polytope->planes, count, normal, mover.half, at)};
    if (core <= 0) return (ty_gap){normal, core - mover.radius, mover.radius};
    if (best < polytope->face_end) {
        ty_vec3 foot = ty_vec3_add_scaled(at, normal, -core);
        foot.z -= copysign(mover.half.z, normal.z);
        double rim = rim_of(polytope->planes, polytope->rim_end, normal, ty_vec3_splat(0), foot);
        if (rim >= 0) return (ty_gap){normal, core - mover.radius, rim};
    }
    ty_vec3 away = from_edges(polytope, mover.half.z, at);
    double squared = ty_vec3_length_squared(away);
    return squared > 1e-24 ? ty_ball_gap(away, squared, mover.radius, 0)
                           : (ty_gap){normal, core - mover.radius, 0};
}

/* A strict order, so that the result does not depend on which triangle came first. */
static bool is_deeper(const ty_gap *a, const ty_gap *b) {
    return a->gap < b->gap || (a->gap == b->gap && a->rim > b->rim);
}

/* Keeps the deepest few contacts, and one for each direction. */
static int keep_gap(ty_gap *gaps, int count, ty_gap gap) {
    int at = 0;
    while (at < count && ty_vec3_dot(gaps[at].normal, gap.normal) < 0.9999) at++;
    if (at == TY_MAX_GAPS) at--;
    if (at < count && !is_deeper(&gap, &gaps[at])) return count;
    count += at == count;
    for (; at > 0 && is_deeper(&gap, &gaps[at - 1]); at--) gaps[at] = gaps[at - 1];
    gaps[at] = gap;
    return count;
}

static int mesh_gaps(const ty_meeting *meeting, ty_vec3 at, double reach, ty_gap *out) {
    ty_bounds bounds = ty_bounds_along(
        at, at, ty_vec3_add(ty_rounded_extent(meeting->sum), ty_vec3_splat(ty_max(reach, 0))));
    ty_box_walk walk;
    ty_box_walk_start(&walk, &meeting->geometry->triangles, &bounds);
    int count = 0;
    for (uint32_t index; (index = ty_box_walk_next(&walk)) != TY_NONE;) {
        ty_triangle triangle;
        ty_mesh_triangle(meeting->geometry, index, meeting->sum.half, &triangle);
        ty_gap gap = ty_polytope_gap(&triangle.polytope, meeting->sum, at);
        if (gap.gap <= reach) count = keep_gap(out, count, gap);
    }
    return count;
}

int ty_gaps_within(const ty_meeting *meeting, ty_vec3 at, double reach, ty_gap out[TY_MAX_GAPS]) {
    const ty_geometry *geometry = meeting->geometry;
    if (geometry && !geometry->hull.planes) return mesh_gaps(meeting, at, reach, out);
    out[0] = geometry ? ty_polytope_gap(&geometry->hull, meeting->sum, at) : ty_rounded_gap(meeting, at);
    return out[0].gap <= reach;
}

static double mesh_distance(const ty_geometry *mesh, ty_vec3 at, double limit) {
    double best = INFINITY;
    ty_ordered_walk walk;
    ty_near_walk_start(&walk, &mesh->triangles, at);
    for (uint32_t index; (index = ty_near_walk_next(&walk, ty_min(best, limit))) != TY_NONE;) {
        ty_vec3 c[3];
        ty_mesh_corners(mesh, index, c);
        best = ty_min(best, ty_vec3_distance(at, ty_nearest_on_triangle(at, c[0], c[1], c[2])));
    }
    return best;
}

double ty_surface_distance(const ty_meeting *point, ty_vec3 at, double limit) {
    if (point->geometry && !point->geometry->hull.planes) return mesh_distance(point->geometry, at, limit);
    ty_meeting ball = *point;
    ball.sum.radius += 1e-300; /* any radius makes the gap a true distance */
    ty_gap gaps[TY_MAX_GAPS];
    ty_gaps_within(&ball, at, INFINITY, gaps);
    return ty_max(gaps[0].gap, 0);
}
