/* Splits a loop into triangles by cutting off ears: corners whose triangle holds no other corner. */
#pragma once

#include "core/draw/triangles.h"

typedef struct {
    const ty_vec4 *points;
    uint32_t count;
    double winding;         /* 1 or -1: the sign of a convex corner's turn */
    uint32_t first, stride; /* of the points' vertices */
    ty_triangles out;
} ty_polygon;

/* Positive when a, b, c turn the way the polygon's convex corners do. */
static inline double ty_polygon_turn(const ty_polygon *shape, uint32_t a, uint32_t b, uint32_t c) {
    const ty_vec4 *p = shape->points;
    return shape->winding * ((p[b].x - p[a].x) * (p[c].y - p[a].y) - (p[b].y - p[a].y) * (p[c].x - p[a].x));
}

static inline void ty_polygon_add_triangle(ty_polygon *shape, uint32_t a, uint32_t b, uint32_t c) {
    ty_triangles_add(&shape->out, shape->first + a * shape->stride, shape->first + b * shape->stride,
                     shape->first + c * shape->stride);
}

/* Adds count - 2 triangles. Edges may touch, but not cross. TY_INVALID if it would stall the game. */
ty_status ty_polygon_cut_ears(ty_polygon *shape, ty_stream *scratch);
