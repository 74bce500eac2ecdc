/* Whether two convex shapes or meshes overlap: they do unless some plane parts each pair of pieces. */
#include "core/physics/shape/collide.h"
#include "core/physics/tree/walk.h"

typedef struct {
    double low, high;
} interval;

static interval shadow(const ty_polytope *polytope, ty_vec3 axis) {
    interval s = {INFINITY, -INFINITY};
    for (const ty_edge *edge = polytope->edges; edge < polytope->edges + polytope->edge_count; edge++) {
        double from = ty_vec3_dot(axis, edge->from), to = from + ty_vec3_dot(axis, edge->along);
        s = (interval){ty_min(s.low, ty_min(from, to)), ty_max(s.high, ty_max(from, to))};
    }
    return s;
}

static bool parts(const ty_polytope *a, const ty_polytope *b, ty_vec3 at, ty_vec3 axis) {
    interval first = shadow(a, axis), second = shadow(b, axis);
    double shift = ty_vec3_dot(axis, at);
    return first.low + shift >= second.high - TY_TOUCH || first.high + shift <= second.low + TY_TOUCH;
}

/* Whether an edge of `a` passes through the inside of the solid `b`. */
static bool edge_enters(const ty_polytope *a, const ty_polytope *b, ty_vec3 at) {
    for (const ty_edge *edge = a->edges; edge < a->edges + a->edge_count; edge++) {
        interval inside = {0, 1};
        for (int i = 0; i < b->rim_end && inside.low <= inside.high; i++) {
            double gap = ty_height_above(&b->planes[i], ty_vec3_add(edge->from, at)) + TY_TOUCH;
            double slope = ty_vec3_dot(b->planes[i].normal, edge->along);
            if (slope < 0) inside.low = ty_max(inside.low, -gap / slope);
            if (slope > 0) inside.high = ty_min(inside.high, -gap / slope);
            if (slope == 0 && gap > 0) inside.high = -1;
        }
        if (inside.low <= inside.high) return true;
    }
    return false;
}

static bool polytopes_overlap(const ty_polytope *a, const ty_polytope *b, ty_vec3 at) {
    enum { FEW_EDGE_PAIRS = 4096 };
    for (int i = 0; i < a->rim_end; i++)
        if (parts(a, b, at, a->planes[i].normal)) return false;
    for (int i = 0; i < b->rim_end; i++)
        if (parts(a, b, at, b->planes[i].normal)) return false;
    /* Trying every pair of edges takes cubic time. The other test misses only surfaces that coincide. */
    if (a->edge_count * b->edge_count > FEW_EDGE_PAIRS)
        return edge_enters(a, b, at) || edge_enters(b, a, ty_vec3_negate(at)) || ty_within(at, TY_TOUCH);
    for (int i = 0; i < a->edge_count; i++) {
        for (int j = 0; j < b->edge_count; j++) {
            ty_vec3 axis = ty_vec3_normalize(ty_vec3_cross(a->edges[i].along, b->edges[j].along));
            if (!ty_vec3_is_zero(axis) && parts(a, b, at, axis)) return false;
        }
    }
    return true;
}

static ty_bounds bounds_of(const ty_polytope *polytope, ty_vec3 at) {
    interval x = shadow(polytope, ty_vec3_axis(0)), y = shadow(polytope, ty_vec3_axis(1));
    interval z = shadow(polytope, ty_vec3_axis(2));
    return ty_bounds_of(ty_vec3_add(at, (ty_vec3){x.low, y.low, z.low}),
                        ty_vec3_add(at, (ty_vec3){x.high, y.high, z.high}));
}

static bool piece_overlaps(const ty_polytope *piece, const ty_geometry *other, ty_vec3 at) {
    if (other->hull.planes) return polytopes_overlap(piece, &other->hull, at);
    ty_bounds bounds = bounds_of(piece, at);
    ty_box_walk walk;
    ty_box_walk_start(&walk, &other->triangles, &bounds);
    for (uint32_t index; (index = ty_box_walk_next(&walk)) != TY_NONE;) {
        ty_triangle triangle;
        ty_mesh_triangle(other, index, ty_vec3_splat(0), &triangle);
        if (polytopes_overlap(piece, &triangle.polytope, at)) return true;
    }
    return false;
}

bool ty_geometries_overlap(const ty_geometry *a, const ty_geometry *b, ty_vec3 at) {
    if (a->hull.planes) return piece_overlaps(&a->hull, b, at);
    ty_bounds bounds = ty_bounds_of(ty_vec3_sub(b->low, at), ty_vec3_sub(b->high, at));
    ty_box_walk walk;
    ty_box_walk_start(&walk, &a->triangles, &bounds);
    for (uint32_t index; (index = ty_box_walk_next(&walk)) != TY_NONE;) {
        ty_triangle triangle;
        ty_mesh_triangle(a, index, ty_vec3_splat(0), &triangle);
        if (piece_overlaps(&triangle.polytope, b, at)) return true;
    }
    return false;
}
