/* Polygons: triangles inside, and a fringe one pixel wide that fades out. */
#include "core/draw/ears.h"
#include "core/draw/path.h"
#include "core/draw/runs.h"

static double winding_of(const ty_polygon *shape) {
    ty_polygon positive = {.points = shape->points, .winding = 1};
    double area = 0;
    for (uint32_t i = 2; i < shape->count; i++) area += ty_polygon_turn(&positive, 0, i - 1, i);
    return area < 0 ? -1 : 1;
}

/* Whether every edge faces the first point, as in any convex shape or slice of a disc. */
static bool fans_out(const ty_polygon *shape) {
    for (uint32_t i = 2; i < shape->count; i++)
        if (ty_polygon_turn(shape, 0, i - 1, i) < -1e-9) return false;
    return true;
}

static ty_vec2 outward(const ty_polygon *shape, uint32_t from, uint32_t to) {
    double x = shape->points[to].x - shape->points[from].x, y = shape->points[to].y - shape->points[from].y;
    return ty_vec2_scale((ty_vec2){y, -x}, shape->winding / sqrt(x * x + y * y));
}

/* A vertex half a pixel inside each corner, and a clear one half a pixel outside. */
static void add_fringe(ty_polygon *shape, ty_color color) {
    ty_vec2 before = outward(shape, shape->count - 1, 0);
    for (uint32_t i = 0; i < shape->count; i++) {
        uint32_t next = i + 1 < shape->count ? i + 1 : 0;
        ty_vec2 after = outward(shape, i, next);
        ty_vec2 half =
            ty_vec2_scale(ty_vec2_add(before, after), 0.5 / ty_max(1 + ty_vec2_dot(before, after), 0.1));
        ty_vec4 at = shape->points[i];

        ty_triangles_vertex(&shape->out, at.x - half.x, at.y - half.y, at.z, color);
        ty_triangles_vertex(&shape->out, at.x + half.x, at.y + half.y, at.z, color)->cover = 0;
        ty_triangles_bridge(&shape->out, shape->first + 2 * i, shape->first + 2 * next);
        before = after;
    }
}

/* From 0 to 1 across the box around the shape, for a user's shader. */
static void spread_uvs(ty_draw_vertex *first, const ty_draw_vertex *end) {
    ty_vec2 low = {first->x, first->y}, high = low;
    for (const ty_draw_vertex *vertex = first; vertex < end; vertex++) {
        low = ty_vec2_min(low, (ty_vec2){vertex->x, vertex->y});
        high = ty_vec2_max(high, (ty_vec2){vertex->x, vertex->y});
    }
    for (ty_draw_vertex *vertex = first; vertex < end; vertex++) {
        vertex->u = (float)((vertex->x - low.x) / ty_max(high.x - low.x, 1));
        vertex->v = (float)((vertex->y - low.y) / ty_max(high.y - low.y, 1));
    }
}

static ty_status cut_by_plane(ty_painter *painter, int plane) {
    size_t count = painter->path.size / sizeof(ty_vec4);
    ty_status status = ty_stream_reserve(&painter->scratch, 2 * painter->path.size);
    if (status != TY_OK) return status;
    ty_stream whole = painter->path;
    const ty_vec4 *points = (const ty_vec4 *)whole.bytes;
    painter->path = painter->scratch;
    for (size_t i = 0; i < count; i++) {
        ty_vec4 here = points[i], next = points[(i + 1) % count];
        bool within = ty_plane_distance(plane, here) >= 0;
        if (within) ty_path_add_projected(painter, here);
        if (within != (ty_plane_distance(plane, next) >= 0))
            ty_path_add_projected(painter, ty_plane_cut(plane, within ? here : next, within ? next : here));
    }
    painter->scratch = (ty_stream){whole.bytes, 0, whole.capacity};
    return TY_OK;
}

static ty_status cut_to_planes(ty_painter *painter) {
    const ty_vec4 *points = (const ty_vec4 *)painter->path.bytes;
    bool within = true;
    for (size_t i = 0; i < painter->path.size / sizeof *points; i++) within &= ty_within_planes(points[i]);
    ty_status status = TY_OK;
    for (int plane = 0; !within && plane < TY_CUTTING_PLANES && status == TY_OK; plane++)
        status = cut_by_plane(painter, plane);
    return status;
}

static ty_status add_polygon(ty_painter *painter, ty_polygon *shape, ty_color color) {
    ty_draw_vertex *first = shape->out.vertex;
    shape->first = shape->out.next;
    if (shape->stride == 2) add_fringe(shape, color);
    for (uint32_t i = 0; shape->stride == 1 && i < shape->count; i++) {
        ty_vec4 at = shape->points[i];
        ty_triangles_vertex(&shape->out, at.x, at.y, at.z, color);
    }
    if (painter->state->style.shader) spread_uvs(first, shape->out.vertex);
    if (!fans_out(shape)) return ty_polygon_cut_ears(shape, &painter->scratch);
    for (uint32_t i = 2; i < shape->count; i++) ty_polygon_add_triangle(shape, 0, i - 1, i);
    return TY_OK;
}

/* Its edges must not cross. */
static ty_status fill_loop(ty_painter *painter, ty_vec4 *points, size_t count, ty_color color) {
    count = ty_path_flatten(points, count, true, 0);
    if (count < 3) return TY_OK;
    bool deep = ty_painter_in_perspective(painter); /* multisampled, so it needs no fringe */
    ty_polygon shape = {.points = points, .count = (uint32_t)count, .stride = deep ? 1 : 2};
    shape.winding = winding_of(&shape);
    ty_depth depth = !deep ? TY_DEPTH_IGNORE : color.a == 255 ? TY_DEPTH_WRITE : TY_DEPTH_TEST;
    ty_status status = ty_triangles_begin(painter, NULL, 0, depth, 2 * count, 9 * count, &shape.out);
    if (status == TY_OK) status = add_polygon(painter, &shape, color);
    return status == TY_OK ? ty_triangles_end(painter, &shape.out) : status;
}

/* The first edge of the line so far that a new one, from its last point to `to`, crosses. False if none. */
static bool find_crossing(const ty_runs *line, ty_vec4 to, uint32_t *edge, ty_vec4 *at) {
    const double graze = 1e-9;
    const ty_vec4 *points = line->points;
    ty_vec4 from = points[line->edges];
    ty_vec2 ends[2] = {{from.x, from.y}, {to.x, to.y}}, step = ty_vec2_sub(ends[1], ends[0]);
    double nearest = 1 - graze;
    for (ty_run_search run = {line->edges, 0}; ty_runs_next(line, &run, ends, 2);) {
        for (uint32_t i = run.end; i-- > run.first;) {
            ty_vec2 a = {points[i].x - from.x, points[i].y - from.y},
                    b = {points[i + 1].x - from.x, points[i + 1].y - from.y};
            double a_side = ty_vec2_cross(step, a), b_side = ty_vec2_cross(step, b);
            if (a_side * b_side >= 0) continue;
            double along = ty_vec2_cross(a, b) / (b_side - a_side);
            if (along > graze && along <= nearest) nearest = along, *edge = i;
        }
    }
    *at = ty_vec4_lerp(from, to, nearest);
    return nearest < 1 - graze;
}

/* Walks the outline, and fills each loop as it closes. What is left of the line stays at the start of
 * `points`. */
static ty_status fill_loops(ty_painter *painter, ty_vec4 *points, size_t count, ty_color color) {
    ty_status status = ty_stream_reserve(&painter->path_boxes, ty_runs_bytes(count) + 1);
    if (status != TY_OK) return status;
    ty_runs line = ty_runs_in(painter->path_boxes.bytes, count, points);
    uint32_t edge = 0;
    for (size_t next = 1; next <= count; next++) {
        ty_vec4 to = points[next < count ? next : 0], crossing;
        while (find_crossing(&line, to, &edge, &crossing)) {
            ty_vec4 before = points[edge];
            points[edge] = crossing;
            status = fill_loop(painter, points + edge, line.edges + 1 - edge, color);
            if (status != TY_OK) return status;
            ty_runs_resize(&line, edge);
            points[edge] = before;
            points[edge + 1] = crossing;
            ty_runs_resize(&line, edge + 1);
        }
        if (next == count) break;
        points[line.edges + 1] = to;
        ty_runs_resize(&line, line.edges + 1);
    }
    return fill_loop(painter, points, line.edges + 1, color);
}

ty_status ty_path_fill(ty_painter *painter, ty_color color) {
    ty_status status = cut_to_planes(painter);
    if (status != TY_OK) return status;
    ty_vec4 *points = (ty_vec4 *)painter->path.bytes;
    size_t count =
        ty_path_flatten(points, painter->path.size / sizeof *points, true, ty_path_lift(painter, color));
    ty_polygon shape = {.points = points, .count = (uint32_t)count};
    shape.winding = winding_of(&shape);
    if (fans_out(&shape)) return fill_loop(painter, points, count, color);
    return count > TY_CONCAVE_LIMIT ? TY_INVALID : fill_loops(painter, points, count, color);
}
