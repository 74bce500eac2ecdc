/* The shapes of bodies, about their own origin. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/math/vec3.h"
#include "core/status.h"

#define TY_MAX_COORDINATE 1e9
#define TY_MIN_SIZE 1e-4
#define TY_MAX_CONVEX_POINTS 256
#define TY_MAX_TRIANGLES 4000000

/* A box grown by a radius. That covers spheres, boxes and upright capsules, and the sum of two is another:
 * so any two of them meet as a point meets their sum. */
typedef struct {
    ty_vec3 half;
    double radius;
} ty_rounded;

typedef enum { TY_SPHERE, TY_BOX, TY_CAPSULE, TY_CONVEX, TY_WALL, TY_MESH } ty_shape_kind;

/* Immutable and counted by reference. */
typedef struct ty_geometry ty_geometry;

typedef struct {
    ty_shape_kind kind;
    ty_rounded rounded;    /* for the first three kinds */
    ty_geometry *geometry; /* for the others */
} ty_shape;

static inline ty_shape ty_sphere_shape(double radius) {
    return (ty_shape){TY_SPHERE, {.radius = radius}, NULL};
}

static inline ty_shape ty_box_shape(ty_vec3 size) {
    return (ty_shape){TY_BOX, {ty_vec3_scale(size, 0.5), 0}, NULL};
}

static inline ty_shape ty_capsule_shape(double radius, double height) {
    return (ty_shape){TY_CAPSULE, {{0, 0, height / 2 - radius}, radius}, NULL};
}

/* These three give a shape to release. TY_INVALID means that it would be flat, that an index is out of
 * range or that a number is not finite. */
ty_status ty_convex_shape(const ty_vec3 *points, size_t count, ty_shape *out);

/* Centred on the origin, and running along `span`. */
ty_status ty_wall_shape(ty_vec3 span, double thickness, double height, ty_shape *out);

/* A surface that blocks from both sides. Indices start at 0, three to a triangle. */
ty_status ty_mesh_shape(const ty_vec3 *vertices, size_t vertex_count, const uint32_t *indices,
                        size_t index_count, ty_shape *out);

ty_shape ty_shape_share(const ty_shape *shape); /* one more to release */
void ty_shape_release(ty_shape *shape);

/* What geometry was made from, and its surface as triangles, anticlockwise from outside. */
typedef struct {
    const ty_vec3 *vertices;
    const uint32_t *indices;
    size_t vertex_count, index_count;
    ty_vec3 span; /* these three are a wall's */
    double thickness, height;
    size_t bytes;
} ty_outline;

const ty_outline *ty_geometry_outline(const ty_geometry *geometry);

/* False for NaN too. */
static inline bool ty_within(ty_vec3 v, double limit) {
    return (fabs(v.x) <= limit) & (fabs(v.y) <= limit) & (fabs(v.z) <= limit);
}

static inline ty_vec3 ty_rounded_extent(ty_rounded shape) {
    return ty_vec3_add(shape.half, ty_vec3_splat(shape.radius));
}
