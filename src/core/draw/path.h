/* A run of points that is then filled or stroked. */
#pragma once

#include <math.h>

#include "core/draw/painter.h"

/* Pixels from the origin past which shapes are cut off, as floats would lose their edges. */
#define TY_GUARD_BAND 32768.0

enum { TY_CONCAVE_LIMIT = 10000 }; /* corners */

typedef struct {
    ty_color color;
    double width; /* of a line, in screen units */
    bool outline;
} ty_ink;

static inline ty_ink ty_painter_ink(const ty_painter *painter) {
    return (ty_ink){painter->state->style.color, painter->state->style.line_width, false};
}

/* Starts a path with room for this many points. */
static inline ty_status ty_path_begin(ty_painter *painter, size_t most) {
    painter->path.size = 0;
    if (most > TY_DRAW_STREAM_LIMIT / sizeof(ty_vec4)) return TY_LIMIT;
    return ty_stream_reserve(&painter->path, (most + 1) * sizeof(ty_vec4));
}

static inline void ty_path_add_projected(ty_painter *painter, ty_vec4 pixel) {
    *(ty_vec4 *)ty_stream_end(&painter->path) = pixel;
    painter->path.size += sizeof pixel;
}

static inline void ty_path_add(ty_painter *painter, ty_vec3 point) {
    ty_path_add_projected(painter, ty_painter_project(painter, point));
}

/* Both use up the path. Corners are mitred, or rounded where they are sharp; ends are square. */
ty_status ty_path_stroke(ty_painter *painter, bool closed, ty_ink ink);
/* TY_INVALID for a concave shape past the limit, or so intricate that it would stall the game. */
ty_status ty_path_fill(ty_painter *painter, ty_color color);

static inline ty_status ty_path_draw(ty_painter *painter, ty_ink ink) {
    return ink.outline ? ty_path_stroke(painter, true, ink) : ty_path_fill(painter, ink.color);
}

/* For the files that fill and stroke. */

enum { TY_CUTTING_PLANES = 5 }; /* the near plane and the sides of the guard band */

/* Negative beyond the plane. */
static inline double ty_plane_distance(int plane, ty_vec4 pixel) {
    if (plane == 0) return pixel.z + pixel.w;
    double along = plane <= 2 ? pixel.x : pixel.y;
    return TY_GUARD_BAND * pixel.w + (plane % 2 ? along : -along);
}

/* False for NaN. */
static inline bool ty_within_planes(ty_vec4 pixel) {
    double band = TY_GUARD_BAND * pixel.w;
    return pixel.z >= -pixel.w && fabs(pixel.x) <= band && fabs(pixel.y) <= band;
}

/* Moves the middle of a level or upright line by under a pixel, so that it covers whole pixels and is crisp.
 */
static inline double ty_snap_line(double middle, double half_width) {
    return floor(middle - half_width + 0.5) + half_width;
}

/* Where a plane cuts the line between a point within it and one beyond. */
ty_vec4 ty_plane_cut(int plane, ty_vec4 within, ty_vec4 beyond);

/* Divides by w and drops points that repeat the one before or are not finite. Returns how many are left. In
   perspective, `lift` is the fraction of their distance by which they come forward, to show on a surface. */
size_t ty_path_flatten(ty_vec4 *points, size_t count, bool closed, double lift);

/* The lift of the next shape: more than the last one of another colour, so that shapes in one plane keep
 * their order. */
double ty_path_lift(ty_painter *painter, ty_color color);
