/* The insides of convex shapes and meshes. */
#pragma once

#include "core/physics/shape/shape.h"
#include "core/physics/tree/tree.h"

typedef struct {
    ty_vec3 normal; /* unit, outward */
    double offset;
} ty_plane;

typedef struct {
    ty_vec3 from, along;
} ty_edge;

/* The planes come in three runs: faces; then, for a triangle, the walls round its rim; then bevels, which
 * with the others make up every plane that can part it from an upright box. */
typedef struct {
    const ty_plane *planes;
    const ty_edge *edges;
    int face_end, rim_end, bevel_end, edge_count;
} ty_polytope;

struct ty_geometry {
    size_t references;
    ty_outline outline;
    ty_vec3 low, high;
    ty_polytope hull; /* no planes in a mesh */
    ty_box_tree triangles;
};

static inline double ty_height_above(const ty_plane *plane, ty_vec3 point) {
    return ty_vec3_dot(plane->normal, point) - plane->offset;
}

/* Copies the vertices, after checking their range. */
ty_status ty_geometry_create(const ty_vec3 *vertices, size_t count, ty_shape_kind kind, ty_shape *out);

/* One triangle of a mesh as a polytope, which points into the rest of this struct. */
typedef struct {
    ty_polytope polytope;
    ty_plane planes[2 + 3 + 24];
    ty_edge edges[3];
} ty_triangle;

static inline void ty_mesh_corners(const ty_geometry *mesh, uint32_t triangle, ty_vec3 out[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = mesh->outline.vertices[mesh->outline.indices[3 * (size_t)triangle + i]];
}

/* Makes only the bevels that a box with these half extents needs. */
void ty_mesh_triangle(const ty_geometry *mesh, uint32_t triangle, ty_vec3 half, ty_triangle *out);
