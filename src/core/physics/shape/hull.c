/* The convex hull of a few points. It tries every three of them as a face: that is quick enough below the
 * limit, and repeated, collinear and coplanar points need no special care. */
#include <stdlib.h>

#include "core/math/geom.h"
#include "core/physics/shape/geometry.h"

enum { WORDS = TY_MAX_CONVEX_POINTS / 64 };

typedef struct {
    uint64_t words[WORDS];
} point_set;

typedef struct {
    const ty_vec3 *points;
    int count;
    double tolerance;
    TY_LIST(ty_plane) planes;
    TY_LIST(point_set) faces; /* the points on each of the first planes */
    TY_LIST(ty_edge) edges;
    TY_LIST(uint32_t) indices;
    bool failed, flat;
} builder;

#define APPEND(b, list, ...)                                                                                 \
    (TY_RESERVE((b)->list, (b)->list.count + 1) ? (void)((b)->list.items[(b)->list.count++] = __VA_ARGS__)   \
                                                : (void)((b)->failed = true))

static bool has(const point_set *set, int point) { return set->words[point / 64] >> (point % 64) & 1; }

/* The plane with this normal that touches the points from outside. */
static ty_plane support(const builder *b, ty_vec3 normal) {
    double offset = -INFINITY;
    for (int i = 0; i < b->count; i++) offset = ty_max(offset, ty_vec3_dot(normal, b->points[i]));
    return (ty_plane){normal, offset};
}

static void add_face(builder *b, ty_vec3 normal) {
    ty_plane plane = support(b, normal);
    point_set on = {0};
    for (int i = 0; i < b->count; i++)
        if (ty_height_above(&plane, b->points[i]) >= -2 * b->tolerance) on.words[i / 64] |= 1ULL << (i % 64);
    APPEND(b, planes, plane);
    APPEND(b, faces, on);
}

static void try_face(builder *b, int i, int j, int k) {
    ty_vec3 origin = b->points[i], u = ty_vec3_sub(b->points[j], origin),
            v = ty_vec3_sub(b->points[k], origin);
    ty_vec3 normal = ty_vec3_cross(u, v);
    double area = sqrt(ty_vec3_length_squared(normal)), slack = b->tolerance * area;
    if (area <= b->tolerance * sqrt(ty_vec3_length_squared(u) + ty_vec3_length_squared(v))) return;
    bool above = false, below = false;
    for (int n = 0; n < b->count && !(above && below); n++) {
        double side = ty_vec3_dot(normal, ty_vec3_sub(b->points[n * 257 % b->count], origin));
        above |= side > slack;
        below |= side < -slack;
    }
    b->flat = !above && !below;
    if (above != below) add_face(b, ty_vec3_divide(normal, above ? -area : area));
}

/* Tries each later point with these two, except those that share a known face with them. */
static void try_faces(builder *b, int i, int j) {
    point_set known = {0};
    size_t face = 0;
    for (int k = j + 1; k < b->count && !b->failed && !b->flat; k++) {
        for (; face < b->faces.count; face++) {
            const point_set *on = &b->faces.items[face];
            for (int w = 0; w < WORDS && has(on, i) && has(on, j); w++) known.words[w] |= on->words[w];
        }
        if (!has(&known, k)) try_face(b, i, j, k);
    }
}

static int farthest_from(const builder *b, const point_set *set, int from) {
    int best = from;
    for (int i = 0; i < b->count; i++)
        if (has(set, i) && ty_vec3_distance_squared(b->points[i], b->points[from]) >
                               ty_vec3_distance_squared(b->points[best], b->points[from]))
            best = i;
    return best;
}

static int first_of(const point_set *set) {
    for (int w = 0; w < WORDS; w++)
        if (set->words[w]) return w * 64 + __builtin_ctzll(set->words[w]);
    return -1;
}

/* Each face is drawn as a fan from its first point to its edges. */
static void add_fan_triangle(builder *b, size_t face, int from, int to) {
    int hub = first_of(&b->faces.items[face]);
    ty_vec3 normal = ty_triangle_normal(b->points[hub], b->points[from], b->points[to]);
    double facing = ty_vec3_dot(normal, b->planes.items[face].normal);
    if (fabs(facing) < 0.5) return;
    APPEND(b, indices, (uint32_t)hub);
    APPEND(b, indices, (uint32_t)(facing > 0 ? from : to));
    APPEND(b, indices, (uint32_t)(facing > 0 ? to : from));
}

static void try_edge(builder *b, size_t f, size_t g) {
    point_set shared;
    for (int w = 0; w < WORDS; w++) shared.words[w] = b->faces.items[f].words[w] & b->faces.items[g].words[w];
    int any = first_of(&shared);
    if (any < 0) return;
    int from = farthest_from(b, &shared, any), to = farthest_from(b, &shared, from);
    if (ty_vec3_distance(b->points[from], b->points[to]) <= b->tolerance) return;
    APPEND(b, edges, (ty_edge){b->points[from], ty_vec3_sub(b->points[to], b->points[from])});
    add_fan_triangle(b, f, from, to);
    add_fan_triangle(b, g, from, to);
}

/* Adds the planes along a direction and its opposite that are new and, if given a point, touch it. */
static void try_bevels(builder *b, ty_vec3 direction, const ty_vec3 *through) {
    if (ty_vec3_length(direction) <= b->tolerance) return;
    for (int sign = -1; sign <= 1; sign += 2) {
        ty_plane plane = support(b, ty_vec3_normalize(ty_vec3_scale(direction, sign)));
        bool wanted = !through || ty_height_above(&plane, *through) >= -2 * b->tolerance;
        for (size_t i = 0; wanted && i < b->planes.count; i++)
            wanted = ty_vec3_dot(b->planes.items[i].normal, plane.normal) < 1 - 1e-12;
        if (wanted) APPEND(b, planes, plane);
    }
}

static bool is_flat(const builder *b) {
    for (size_t f = 0; f < b->faces.count; f++) {
        const ty_plane *face = &b->planes.items[f];
        if (face->offset + support(b, ty_vec3_negate(face->normal)).offset < TY_MIN_SIZE / 2) return true;
    }
    return b->faces.count < 4;
}

static ty_status build(builder *b) {
    for (int i = 0; i < b->count; i++)
        for (int j = i + 1; j < b->count; j++) try_faces(b, i, j);
    if (b->failed) return TY_NO_MEMORY;
    if (b->flat || is_flat(b)) return TY_INVALID;
    for (size_t f = 0; f < b->faces.count; f++)
        for (size_t g = f + 1; g < b->faces.count; g++) try_edge(b, f, g);
    for (int axis = 0; axis < 3; axis++) {
        try_bevels(b, ty_vec3_scale(ty_vec3_axis(axis), TY_MAX_COORDINATE), NULL);
        for (size_t e = 0; e < b->edges.count; e++)
            try_bevels(b, ty_vec3_cross(b->edges.items[e].along, ty_vec3_axis(axis)),
                       &b->edges.items[e].from);
    }
    return b->failed ? TY_NO_MEMORY : TY_OK;
}

/* Wide enough to join faces that rounding has bent, even far from the origin. */
static double tolerance_for(const ty_geometry *geometry) {
    return 1e-13 * ty_vec3_distance(geometry->low, geometry->high) + 1e-9 +
           1e-15 * (ty_vec3_length(geometry->low) + ty_vec3_length(geometry->high));
}

ty_status ty_convex_shape(const ty_vec3 *points, size_t count, ty_shape *out) {
    if (count > TY_MAX_CONVEX_POINTS) return TY_LIMIT;
    ty_status status = ty_geometry_create(points, count, TY_CONVEX, out);
    if (status != TY_OK) return status;
    ty_geometry *geometry = out->geometry;
    builder b = {.points = points, .count = (int)count, .tolerance = tolerance_for(geometry)};
    status = build(&b);
    int faces = (int)b.faces.count;
    free(b.faces.items);
    geometry->hull =
        (ty_polytope){b.planes.items, b.edges.items, faces, faces, (int)b.planes.count, (int)b.edges.count};
    geometry->outline.indices = b.indices.items;
    geometry->outline.index_count = b.indices.count;
    geometry->outline.bytes += b.planes.capacity * sizeof(ty_plane) + b.edges.capacity * sizeof(ty_edge) +
                               b.indices.capacity * sizeof(uint32_t);
    if (status != TY_OK) ty_shape_release(out);
    return status;
}

ty_status ty_wall_shape(ty_vec3 span, double thickness, double height, ty_shape *out) {
    if (!(thickness >= TY_MIN_SIZE && height >= TY_MIN_SIZE)) return TY_INVALID;
    ty_vec3 across = ty_vec3_scale(ty_vec3_normalize((ty_vec3){span.y, -span.x, 0}), thickness), corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = ty_vec3_add_scaled(ty_vec3_scale(span, i & 1 ? 0.5 : -0.5), across, i & 2 ? 0.5 : -0.5);
        corners[i].z += i & 4 ? height / 2 : -height / 2;
    }
    ty_status status = ty_convex_shape(corners, 8, out);
    if (status != TY_OK) return status;
    out->kind = TY_WALL;
    out->geometry->outline.span = span;
    out->geometry->outline.thickness = thickness;
    out->geometry->outline.height = height;
    return TY_OK;
}
