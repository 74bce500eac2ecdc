#pragma once

#include "core/draw/color.h"
#include "core/draw/resource.h"
#include "core/status.h"

#define TY_MESH_LIMIT ((size_t)1 << 26) /* vertices, and indices */

typedef struct {
    float position[3];
    float normal[3]; /* of any length; zero shades the face flat */
    float uv[2];     /* (0, 0) is the texture's top left */
    ty_color color;
} ty_mesh_vertex;

/* Fill it in, then leave it alone once it has been drawn. One that moves, such as a skinned one, is made
   anew for each draw and released at once. Both sides of a face are drawn, so winding does not matter. */
typedef struct {
    ty_resource resource;
    bool convex; /* and wound alike throughout, so that a transparent one can show its near side alone */
    size_t vertex_count, index_count;
    ty_mesh_vertex *vertices;
    uint32_t *indices; /* three for each triangle, each below vertex_count */
} ty_mesh;

/* With one reference and nothing filled in. */
ty_status ty_mesh_create(size_t vertex_count, size_t index_count, ty_mesh **mesh);

/* Of the vertices and the indices, which follow them in memory. */
static inline size_t ty_mesh_bytes(const ty_mesh *mesh) {
    return mesh->vertex_count * sizeof *mesh->vertices + mesh->index_count * sizeof *mesh->indices;
}

/* Adds to each normal, which should start as zero, those of the faces at its vertex, weighted by area. */
void ty_mesh_smooth(ty_mesh *mesh);

/* Each is 1 across, centred on the origin and upright. */
typedef enum { TY_SOLID_BOX, TY_SOLID_SPHERE, TY_SOLID_CYLINDER, TY_SOLID_CONE, TY_SOLID_COUNT } ty_solid;

ty_status ty_mesh_create_solid(ty_solid solid, ty_mesh **mesh);
