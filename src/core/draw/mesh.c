#include "core/draw/mesh.h"

#include <stdlib.h>

#include "core/math/angle.h"
#include "core/math/vec3.h"

enum { SIDES = 32, HALF_RINGS = 8 };

ty_status ty_mesh_create(size_t vertex_count, size_t index_count, ty_mesh **mesh) {
    if (vertex_count > TY_MESH_LIMIT || index_count > TY_MESH_LIMIT) return TY_LIMIT;
    ty_mesh *made =
        malloc(sizeof *made + vertex_count * sizeof(ty_mesh_vertex) + index_count * sizeof(uint32_t));
    if (!made) return TY_NO_MEMORY;
    ty_mesh_vertex *vertices = (ty_mesh_vertex *)(made + 1);
    *made = (ty_mesh){.resource = {.references = 1, .destroy = free},
                      .vertex_count = vertex_count,
                      .index_count = index_count,
                      .vertices = vertices,
                      .indices = (uint32_t *)(vertices + vertex_count)};
    *mesh = made;
    return TY_OK;
}

static ty_vec3 position_at(const ty_mesh *mesh, size_t corner) {
    const float *position = mesh->vertices[mesh->indices[corner]].position;
    return (ty_vec3){position[0], position[1], position[2]};
}

void ty_mesh_smooth(ty_mesh *mesh) {
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        ty_vec3 first = position_at(mesh, i);
        ty_vec3 face = ty_vec3_cross(ty_vec3_sub(position_at(mesh, i + 1), first),
                                     ty_vec3_sub(position_at(mesh, i + 2), first));
        for (size_t corner = i; corner < i + 3; corner++) {
            float *normal = mesh->vertices[mesh->indices[corner]].normal;
            normal[0] += (float)face.x;
            normal[1] += (float)face.y;
            normal[2] += (float)face.z;
        }
    }
}

static ty_mesh_vertex vertex(ty_vec3 position, ty_vec3 normal, double u, double v) {
    return (ty_mesh_vertex){{(float)position.x, (float)position.y, (float)position.z},
                            {(float)normal.x, (float)normal.y, (float)normal.z},
                            {(float)u, (float)v},
                            TY_WHITE};
}

/* Between two vertices from `top` and two from `bottom`. Returns where the next quad goes. */
static uint32_t *add_quad(uint32_t *indices, uint32_t top, uint32_t bottom) {
    const uint32_t quad[6] = {top, bottom, top + 1, top + 1, bottom, bottom + 1};
    for (int i = 0; i < 6; i++) indices[i] = quad[i];
    return indices + 6;
}

/* Each face shows the whole texture, upright when seen from outside. */
static ty_status create_box(ty_mesh **mesh) {
    static const ty_vec3 normals[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    ty_status status = ty_mesh_create(24, 36, mesh);
    if (status != TY_OK) return status;
    uint32_t *indices = (*mesh)->indices;
    for (uint32_t face = 0; face < 6; face++) {
        ty_vec3 normal = normals[face], up = face < 4 ? (ty_vec3){0, 0, 1} : (ty_vec3){0, 1, 0};
        ty_vec3 right = ty_vec3_cross(up, normal);
        for (uint32_t corner = 0; corner < 4; corner++) {
            double u = corner & 1, v = corner >> 1;
            ty_vec3 across = ty_vec3_add(ty_vec3_scale(right, u - 0.5), ty_vec3_scale(up, 0.5 - v));
            (*mesh)->vertices[face * 4 + corner] =
                vertex(ty_vec3_add(ty_vec3_scale(normal, 0.5), across), normal, u, v);
        }
        indices = add_quad(indices, face * 4, face * 4 + 2);
    }
    return TY_OK;
}

/* A point of the outline, top to bottom, that is spun about z. */
typedef struct {
    double radius, z, normal_pitch, v;
} ring;

static ty_status spin(const ring *rings, uint32_t count, ty_mesh **mesh) {
    ty_status status = ty_mesh_create((size_t)count * (SIDES + 1), (size_t)(count - 1) * SIDES * 6, mesh);
    if (status != TY_OK) return status;
    uint32_t *indices = (*mesh)->indices;
    for (uint32_t row = 0, at = 0; row < count; row++) {
        ring here = rings[row];
        double out = ty_cos(here.normal_pitch), up = ty_sin(here.normal_pitch);
        for (uint32_t side = 0; side <= SIDES; side++, at++) {
            double u = (double)side / SIDES, x = -ty_sin(360 * u), y = ty_cos(360 * u);
            (*mesh)->vertices[at] = vertex((ty_vec3){x * here.radius, y * here.radius, here.z},
                                           (ty_vec3){x * out, y * out, up}, u, here.v);
            if (side < SIDES && row + 1 < count) indices = add_quad(indices, at, at + SIDES + 1);
        }
    }
    return TY_OK;
}

/* The equator is there twice, a hair above and below zero, so that pulling the halves apart by the sign of z
   gives a capsule. */
static ty_status create_sphere(ty_mesh **mesh) {
    enum { COUNT = 2 * (HALF_RINGS + 1) };
    ring rings[COUNT];
    for (int i = 0; i <= HALF_RINGS; i++) {
        double pitch = 90 - 90.0 * i / HALF_RINGS;
        double radius = ty_cos(pitch) / 2, z = ty_sin(pitch) / 2 + 1e-9;
        rings[i] = (ring){radius, z, pitch, 0.5 - pitch / 180};
        rings[COUNT - 1 - i] = (ring){radius, -z, -pitch, 0.5 + pitch / 180};
    }
    return spin(rings, COUNT, mesh);
}

ty_status ty_mesh_create_solid(ty_solid solid, ty_mesh **mesh) {
    static const ring cylinder[] = {{0, 0.5, 90, 0},   {0.5, 0.5, 90, 0},   {0.5, 0.5, 0, 0},
                                    {0.5, -0.5, 0, 1}, {0.5, -0.5, -90, 1}, {0, -0.5, -90, 1}};
    const double slope = ty_atan2(0.5, 1);
    const ring cone[] = {{0, 0.5, slope, 0},    {0.05, 0.4, slope, 0.1}, {0.2, 0.1, slope, 0.4},
                         {0.5, -0.5, slope, 1}, {0.5, -0.5, -90, 1},     {0, -0.5, -90, 1}};
    switch (solid) {
    case TY_SOLID_BOX: return create_box(mesh);
    case TY_SOLID_SPHERE: return create_sphere(mesh);
    case TY_SOLID_CYLINDER: return spin(cylinder, 6, mesh);
    case TY_SOLID_CONE: return spin(cone, 6, mesh);
    default: return TY_INVALID;
    }
}
