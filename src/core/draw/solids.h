/* Meshes, drawn with depth and light under a camera of any view. Each call gives TY_INVALID outside one. */
#pragma once

#include "core/draw/lanes.h"
#include "core/draw/painter.h"

typedef struct {
    ty_color color;  /* multiplies the vertices' colours and the texture */
    ty_image *image; /* may be NULL */
    int sampling;    /* TY_SAMPLE_NEAREST or 0; textures always repeat, and have mipmaps */
    bool unlit;
} ty_material;

static inline ty_material ty_painter_material(const ty_painter *painter) {
    return (ty_material){.color = painter->state->style.color};
}

/* What differs from instance to instance. */
typedef struct {
    size_t count;
    ty_lanes positions;
    ty_lanes rotations; /* w, x, y, z */
    ty_lanes scales, colors;
    ty_quat rotation; /* these two stand in for lanes that are not given */
    ty_vec3 scale;
} ty_mesh_crowd;

ty_status ty_draw_mesh(ty_painter *painter, ty_mesh *mesh, const ty_mat3x4 *place,
                       const ty_material *material);
ty_status ty_draw_meshes(ty_painter *painter, ty_mesh *mesh, const ty_mesh_crowd *crowd,
                         const ty_material *material);

/* The painter's own mesh of a solid. */
ty_status ty_painter_solid(ty_painter *painter, ty_solid solid, ty_mesh **mesh);
/* `place` scales a solid that is 1 across. */
ty_status ty_draw_solid(ty_painter *painter, ty_solid solid, const ty_mat3x4 *place,
                        const ty_material *material);
/* Along the z axis of `place`, with its height from tip to tip. */
ty_status ty_draw_capsule(ty_painter *painter, const ty_mat3x4 *place, double radius, double height,
                          const ty_material *material);
