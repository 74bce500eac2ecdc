/* Flat shapes lie in the plane of x and y or, under a side camera, of x and z. */
#pragma once

#include "core/draw/path.h"

enum { TY_GRID_LINE_LIMIT = 10000 }; /* each way */

/* An outline lies just inside the edge. */
ty_status ty_draw_rect(ty_painter *painter, ty_vec3 corner, ty_vec2 size, double radius, ty_ink ink);
ty_status ty_draw_circle(ty_painter *painter, ty_vec3 center, double radius, ty_ink ink);
/* Degrees from +x toward +y. Outlined, it is the curve alone. */
ty_status ty_draw_arc(ty_painter *painter, ty_vec3 center, double radius, double from, double to, ty_ink ink);
ty_status ty_draw_line(ty_painter *painter, ty_vec3 from, ty_vec3 to, ty_ink ink);
/* The head's length is in screen units; below zero, it suits the line's width. */
ty_status ty_draw_arrow(ty_painter *painter, ty_vec3 from, ty_vec3 to, double head, ty_ink ink);
ty_status ty_draw_grid(ty_painter *painter, double size, double step, ty_ink ink);
ty_status ty_draw_axes(ty_painter *painter, const ty_mat3x4 *frame, double length);
