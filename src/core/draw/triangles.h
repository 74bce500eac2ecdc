/* Appends triangles to a painter's list: begin with room for the most there can be, add, and end. */
#pragma once

#include "core/draw/painter.h"

typedef struct {
    ty_draw_vertex *vertex;
    uint32_t *index;
    uint32_t next; /* the index of the next vertex */
} ty_triangles;

static inline ty_status ty_triangles_begin(ty_painter *painter, ty_image *image, int sampling, ty_depth depth,
                                           size_t vertex_count, size_t index_count, ty_triangles *out) {
    ty_stream *vertices = &painter->list.streams[TY_STREAM_VERTICES];
    ty_stream *indices = &painter->list.streams[TY_STREAM_INDICES];
    ty_draw_settings settings = ty_painter_settings(painter, TY_DRAW_TRIANGLES, depth);
    painter->repeated_sprite = NULL;
    ty_status status = ty_stream_reserve(vertices, vertex_count * sizeof(ty_draw_vertex));
    if (status == TY_OK) status = ty_stream_reserve(indices, index_count * sizeof(uint32_t));
    if (status == TY_OK) status = ty_draw_list_select(&painter->list, &settings, image, sampling);
    if (status != TY_OK) return status;
    *out = (ty_triangles){ty_stream_end(vertices), ty_stream_end(indices),
                          (uint32_t)(vertices->size / sizeof(ty_draw_vertex))};
    return TY_OK;
}

/* Adds an opaque, untextured vertex, for the caller to adjust. It is written in place, field by field:
   building one and copying it stalls the processor. */
static inline ty_draw_vertex *ty_triangles_vertex(ty_triangles *out, double x, double y, double depth,
                                                  ty_color color) {
    ty_draw_vertex *vertex = out->vertex++;
    out->next++;
    vertex->x = (float)x;
    vertex->y = (float)y;
    vertex->depth = (float)depth;
    vertex->edge_x = vertex->edge_y = vertex->u = vertex->v = 0;
    vertex->reach = 1;
    vertex->color = color;
    vertex->cover = 255;
    vertex->textured = vertex->unused[0] = vertex->unused[1] = 0;
    return vertex;
}

static inline void ty_triangles_add(ty_triangles *out, uint32_t a, uint32_t b, uint32_t c) {
    out->index[0] = a;
    out->index[1] = b;
    out->index[2] = c;
    out->index += 3;
}

/* Between the pairs of vertices that start at `from` and `to`. */
static inline void ty_triangles_bridge(ty_triangles *out, uint32_t from, uint32_t to) {
    ty_triangles_add(out, from, from + 1, to);
    ty_triangles_add(out, to, from + 1, to + 1);
}

static inline ty_status ty_triangles_end(ty_painter *painter, const ty_triangles *out) {
    ty_stream *indices = &painter->list.streams[TY_STREAM_INDICES];
    uint32_t added = (uint32_t)(out->index - (uint32_t *)ty_stream_end(indices));
    indices->size += added * sizeof(uint32_t);
    painter->list.streams[TY_STREAM_VERTICES].size = out->next * sizeof(ty_draw_vertex);
    ty_draw_list_last(&painter->list)->count += added;
    return TY_OK;
}

/* Four vertices of a disc with a smooth edge. */
static inline void ty_triangles_disc(ty_triangles *out, ty_vec3 center, double radius, ty_color color) {
    double half = radius + 0.5;
    ty_triangles_bridge(out, out->next, out->next + 2);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? half : -half, y = corner & 2 ? half : -half;
        ty_draw_vertex *vertex = ty_triangles_vertex(out, center.x + x, center.y + y, center.z, color);
        vertex->edge_x = (float)x;
        vertex->edge_y = (float)y;
        vertex->reach = (float)half;
        vertex->u = (float)(corner & 1);
        vertex->v = (float)(corner >> 1);
    }
}
