/* The lifetime of geometry, and meshes. */
#include "core/physics/shape/geometry.h"

#include <stdlib.h>
#include <string.h>

ty_status ty_geometry_create(const ty_vec3 *vertices, size_t count, ty_shape_kind kind, ty_shape *out) {
    ty_vec3 low = ty_vec3_splat(INFINITY), high = ty_vec3_splat(-INFINITY);
    if (count < 3) return TY_INVALID;
    for (size_t i = 0; i < count; i++) {
        if (!ty_vec3_is_finite(vertices[i])) return TY_INVALID;
        if (!ty_within(vertices[i], TY_MAX_COORDINATE)) return TY_LIMIT;
        low = ty_vec3_min(low, vertices[i]);
        high = ty_vec3_max(high, vertices[i]);
    }
    size_t bytes = sizeof(ty_geometry) + count * sizeof *vertices;
    ty_geometry *geometry = malloc(bytes);
    if (!geometry) return TY_NO_MEMORY;
    *geometry = (ty_geometry){.references = 1, .low = low, .high = high};
    geometry->outline = (ty_outline){.vertices = memcpy(geometry + 1, vertices, count * sizeof *vertices),
                                     .vertex_count = count,
                                     .bytes = bytes};
    *out = (ty_shape){.kind = kind, .geometry = geometry};
    return TY_OK;
}

ty_shape ty_shape_share(const ty_shape *shape) {
    if (shape->geometry) shape->geometry->references++;
    return *shape;
}

void ty_shape_release(ty_shape *shape) {
    ty_geometry *geometry = shape->geometry;
    shape->geometry = NULL;
    if (!geometry || --geometry->references > 0) return;
    free((void *)geometry->outline.indices);
    free((void *)geometry->hull.planes);
    free((void *)geometry->hull.edges);
    ty_tree_free(&geometry->triangles);
    free(geometry);
}

const ty_outline *ty_geometry_outline(const ty_geometry *geometry) { return &geometry->outline; }

/* A triangle without area has no normal, and its neighbours cover it. */
static bool has_area(const ty_vec3 corners[3]) {
    ty_vec3 a = ty_vec3_sub(corners[1], corners[0]), b = ty_vec3_sub(corners[2], corners[0]);
    double doubled = ty_vec3_length(ty_vec3_cross(a, b));
    return doubled > 1e-18 && doubled > 1e-12 * (ty_vec3_length_squared(a) + ty_vec3_length_squared(b));
}

static ty_status index_triangles(ty_geometry *mesh) {
    size_t total = mesh->outline.index_count / 3, count = 0;
    ty_tree_entry *entries = malloc(total * sizeof *entries);
    if (!entries) return TY_NO_MEMORY;
    for (uint32_t i = 0; i < total; i++) {
        ty_vec3 c[3];
        ty_mesh_corners(mesh, i, c);
        ty_bounds bounds = ty_bounds_of(ty_vec3_min(c[0], ty_vec3_min(c[1], c[2])),
                                        ty_vec3_max(c[0], ty_vec3_max(c[1], c[2])));
        if (has_area(c)) entries[count++] = (ty_tree_entry){bounds, i | TY_TREE_ITEM};
    }
    ty_status status = count == 0                                        ? TY_INVALID
                       : ty_tree_build(&mesh->triangles, entries, count) ? TY_OK
                                                                         : TY_NO_MEMORY;
    free(entries);
    mesh->outline.bytes += ty_tree_bytes(&mesh->triangles) + mesh->outline.index_count * sizeof(uint32_t);
    return status;
}

ty_status ty_mesh_shape(const ty_vec3 *vertices, size_t vertex_count, const uint32_t *indices,
                        size_t index_count, ty_shape *out) {
    if (index_count == 0 || index_count % 3 != 0) return TY_INVALID;
    if (index_count / 3 > TY_MAX_TRIANGLES) return TY_LIMIT;
    for (size_t i = 0; i < index_count; i++)
        if (indices[i] >= vertex_count) return TY_INVALID;
    ty_status status = ty_geometry_create(vertices, vertex_count, TY_MESH, out);
    if (status != TY_OK) return status;
    uint32_t *copy = malloc(index_count * sizeof *copy);
    if (copy) out->geometry->outline.indices = memcpy(copy, indices, index_count * sizeof *copy);
    out->geometry->outline.index_count = index_count;
    status = copy ? index_triangles(out->geometry) : TY_NO_MEMORY;
    if (status != TY_OK) ty_shape_release(out);
    return status;
}

/* Adds the two planes that squeeze the triangle along a direction, unless that is its normal or nothing. */
static ty_plane *add_bevels(ty_plane *end, const ty_vec3 c[3], ty_vec3 direction, ty_vec3 face) {
    double squared = ty_vec3_length_squared(direction), along = ty_vec3_dot(direction, face);
    if (squared < 1e-24 || along * along > squared * (1 - 1e-12)) return end;
    ty_vec3 n = ty_vec3_scale(direction, 1 / sqrt(squared));
    double a = ty_vec3_dot(n, c[0]), b = ty_vec3_dot(n, c[1]), d = ty_vec3_dot(n, c[2]);
    end[0] = (ty_plane){n, ty_max(a, ty_max(b, d))};
    end[1] = (ty_plane){ty_vec3_negate(n), -ty_min(a, ty_min(b, d))};
    return end + 2;
}

void ty_mesh_triangle(const ty_geometry *mesh, uint32_t triangle, ty_vec3 half, ty_triangle *out) {
    ty_vec3 c[3];
    ty_mesh_corners(mesh, triangle, c);
    for (int i = 0; i < 3; i++) out->edges[i] = (ty_edge){c[i], ty_vec3_sub(c[(i + 1) % 3], c[i])};
    ty_vec3 face = ty_vec3_normalize(ty_vec3_cross(out->edges[0].along, out->edges[1].along));
    ty_plane *end = out->planes;
    *end++ = (ty_plane){face, ty_vec3_dot(face, c[0])};
    *end++ = (ty_plane){ty_vec3_negate(face), -ty_vec3_dot(face, c[0])};
    for (int i = 0; i < 3; i++) {
        ty_vec3 outward = ty_vec3_normalize(ty_vec3_cross(out->edges[i].along, face));
        *end++ = (ty_plane){outward, ty_vec3_dot(outward, c[i])};
    }
    for (int axis = 0; axis < 3; axis++) {
        if (half.x > 0) end = add_bevels(end, c, ty_vec3_axis(axis), face);
        for (int i = 0; i < 3 && ty_vec3_at(half, axis) > 0; i++)
            end = add_bevels(end, c, ty_vec3_cross(out->edges[i].along, ty_vec3_axis(axis)), face);
    }
    out->polytope = (ty_polytope){out->planes, out->edges, 2, 5, (int)(end - out->planes), 3};
}
