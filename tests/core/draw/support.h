#pragma once

#include "tests/core/support.h"

#include "core/draw/painter.h"

/* The sum of each triangle's area times its mean cover. */
static inline double covered_area(const ty_painter *painter) {
    const ty_stream *streams = painter->list.streams;
    const ty_draw_vertex *vertices = (const ty_draw_vertex *)streams[TY_STREAM_VERTICES].bytes;
    const uint32_t *indices = (const uint32_t *)streams[TY_STREAM_INDICES].bytes;
    double area = 0;
    for (size_t i = 0; i < streams[TY_STREAM_INDICES].size / sizeof *indices; i += 3) {
        ty_draw_vertex a = vertices[indices[i]], b = vertices[indices[i + 1]], c = vertices[indices[i + 2]];
        double twice = ty_vec2_cross((ty_vec2){b.x - a.x, b.y - a.y}, (ty_vec2){c.x - a.x, c.y - a.y});
        area += fabs(twice) / 2 * (a.cover + b.cover + c.cover) / 765;
    }
    return area;
}
