/* Polygons: triangles inside, and a fringe one pixel wide that fades out. */
#include "core/draw/path.h"
#include "core/draw/triangles.h"

/* Points tested against ears before a polygon is refused: some tenths of a second. */
#define EFFORT_LIMIT 200000000

typedef struct {
    const ty_vec4 *points;
    uint32_t count;
    double winding;         /* 1 or -1: the sign of a convex corner's turn */
    uint32_t first, stride; /* of the points' vertices */
    ty_triangles out;
} polygon;

/* The corners that are not yet cut off, as a ring, and those that can lie within an ear. */
typedef struct {
    uint32_t *before, *after, *hollow;
    uint32_t hollow_count;
} corners;

/* Positive when a, b, c turn the way the polygon's convex corners do. */
static double turn(const polygon *shape, uint32_t a, uint32_t b, uint32_t c) {
    const ty_vec4 *p = shape->points;
    return shape->winding * ((p[b].x - p[a].x) * (p[c].y - p[a].y) - (p[b].y - p[a].y) * (p[c].x - p[a].x));
}

static double winding_of(const polygon *shape) {
    polygon positive = {.points = shape->points, .winding = 1};
    double area = 0;
    for (uint32_t i = 2; i < shape->count; i++) area += turn(&positive, 0, i - 1, i);
    return area < 0 ? -1 : 1;
}

static void add_triangle(polygon *shape, uint32_t a, uint32_t b, uint32_t c) {
    ty_triangles_add(&shape->out, shape->first + a * shape->stride, shape->first + b * shape->stride,
                     shape->first + c * shape->stride);
}

/* Whether every edge faces the first point, as in any convex shape or slice of a disc. */
static bool fans_out(const polygon *shape) {
    for (uint32_t i = 2; i < shape->count; i++)
        if (turn(shape, 0, i - 1, i) < -1e-9) return false;
    return true;
}

static bool same_place(const polygon *shape, uint32_t a, uint32_t b) {
    return shape->points[a].x == shape->points[b].x && shape->points[a].y == shape->points[b].y;
}

static bool is_ear(const polygon *shape, corners *ring, uint32_t b) {
    uint32_t a = ring->before[b], c = ring->after[b];
    double area = turn(shape, a, b, c);
    if (area <= 0) return area == 0;
    for (uint32_t i = 0; i < ring->hollow_count; i++) {
        uint32_t p = ring->hollow[i];
        if (turn(shape, c, a, p) < 0 || turn(shape, a, b, p) < 0 || turn(shape, b, c, p) < 0) continue;
        bool remains = ring->after[ring->before[p]] == p;
        if (remains && !same_place(shape, p, a) && !same_place(shape, p, b) && !same_place(shape, p, c))
            return false;
    }
    return true;
}

static corners link_corners(const polygon *shape, uint32_t *room) {
    uint32_t count = shape->count;
    corners ring = {room, room + count, room + 2 * (size_t)count, 0};
    for (uint32_t i = 0; i < count; i++) {
        ring.before[i] = (i + count - 1) % count;
        ring.after[i] = (i + 1) % count;
        if (turn(shape, ring.before[i], i, ring.after[i]) <= 0) ring.hollow[ring.hollow_count++] = i;
    }
    return ring;
}

/* Edges that touch can leave no ear; a corner is then cut off regardless. */
static ty_status clip_ears(polygon *shape, ty_stream *scratch) {
    ty_status status = ty_stream_reserve(scratch, 3 * sizeof(uint32_t) * shape->count);
    if (status != TY_OK) return status;
    corners ring = link_corners(shape, (uint32_t *)scratch->bytes);
    uint64_t effort = 0;

    for (uint32_t left = shape->count, at = 0, misses = 0; left > 2; at = ring.after[at]) {
        if ((effort += ring.hollow_count + 1) > EFFORT_LIMIT) return TY_INVALID;
        if (!is_ear(shape, &ring, at) && ++misses < left) continue;
        uint32_t before = ring.before[at], after = ring.after[at];
        add_triangle(shape, before, at, after);
        ring.after[before] = after;
        ring.before[after] = before;
        at = after;
        misses = 0;
        left--;
    }
    return TY_OK;
}

static ty_vec2 outward(const polygon *shape, uint32_t from, uint32_t to) {
    double x = shape->points[to].x - shape->points[from].x, y = shape->points[to].y - shape->points[from].y;
    return ty_vec2_scale((ty_vec2){y, -x}, shape->winding / sqrt(x * x + y * y));
}

/* A vertex half a pixel inside each corner, and a clear one half a pixel outside. */
static void add_fringe(polygon *shape, ty_color color) {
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

static ty_status add_polygon(ty_painter *painter, polygon *shape, ty_color color) {
    ty_draw_vertex *first = shape->out.vertex;
    shape->first = shape->out.next;
    if (shape->stride == 2) add_fringe(shape, color);
    for (uint32_t i = 0; shape->stride == 1 && i < shape->count; i++) {
        ty_vec4 at = shape->points[i];
        ty_triangles_vertex(&shape->out, at.x, at.y, at.z, color);
    }
    if (painter->state->style.shader) spread_uvs(first, shape->out.vertex);
    if (!fans_out(shape)) return clip_ears(shape, &painter->scratch);
    for (uint32_t i = 2; i < shape->count; i++) add_triangle(shape, 0, i - 1, i);
    return TY_OK;
}

/* Its edges must not cross. */
static ty_status fill_loop(ty_painter *painter, ty_vec4 *points, size_t count, ty_color color) {
    count = ty_path_flatten(points, count, true, 0);
    if (count < 3) return TY_OK;
    bool deep = ty_painter_in_perspective(painter); /* multisampled, so it needs no fringe */
    polygon shape = {.points = points, .count = (uint32_t)count, .stride = deep ? 1 : 2};
    shape.winding = winding_of(&shape);
    ty_depth depth = !deep ? TY_DEPTH_IGNORE : color.a == 255 ? TY_DEPTH_WRITE : TY_DEPTH_TEST;
    ty_status status = ty_triangles_begin(painter, NULL, 0, depth, 2 * count, 9 * count, &shape.out);
    if (status == TY_OK) status = add_polygon(painter, &shape, color);
    return status == TY_OK ? ty_triangles_end(painter, &shape.out) : status;
}

/* The first edge of the line so far that a new one, from its last point to `to`, crosses. False if none. */
static bool find_crossing(const ty_vec4 *points, size_t count, ty_vec4 to, size_t *edge, ty_vec4 *at) {
    const double graze = 1e-9;
    ty_vec4 from = points[count - 1];
    ty_vec2 step = {to.x - from.x, to.y - from.y};
    double nearest = 1 - graze;
    for (size_t i = 0; i + 2 < count; i++) {
        ty_vec2 a = {points[i].x - from.x, points[i].y - from.y},
                b = {points[i + 1].x - from.x, points[i + 1].y - from.y};
        double a_side = ty_vec2_cross(step, a), b_side = ty_vec2_cross(step, b);
        if (a_side * b_side >= 0) continue;
        double along = ty_vec2_cross(a, b) / (b_side - a_side);
        if (along > graze && along < nearest) nearest = along, *edge = i;
    }
    *at = ty_vec4_lerp(from, to, nearest);
    return nearest < 1 - graze;
}

/* Walks the outline, and fills each loop as it closes. What is left of the line stays at the start of
 * `points`. */
static ty_status fill_loops(ty_painter *painter, ty_vec4 *points, size_t count, ty_color color) {
    size_t kept = 1, edge = 0;
    for (size_t next = 1; next <= count; next++) {
        ty_vec4 to = points[next % count], crossing;
        while (find_crossing(points, kept, to, &edge, &crossing)) {
            ty_vec4 before = points[edge];
            points[edge] = crossing;
            ty_status status = fill_loop(painter, points + edge, kept - edge, color);
            if (status != TY_OK) return status;
            points[edge] = before;
            points[edge + 1] = crossing;
            kept = edge + 2;
        }
        if (next < count) points[kept++] = to;
    }
    return fill_loop(painter, points, kept, color);
}

ty_status ty_path_fill(ty_painter *painter, ty_color color) {
    ty_status status = cut_to_planes(painter);
    if (status != TY_OK) return status;
    ty_vec4 *points = (ty_vec4 *)painter->path.bytes;
    size_t count =
        ty_path_flatten(points, painter->path.size / sizeof *points, true, ty_path_lift(painter, color));
    polygon shape = {.points = points, .count = (uint32_t)count};
    shape.winding = winding_of(&shape);
    if (fans_out(&shape)) return fill_loop(painter, points, count, color);
    return count > TY_CONCAVE_LIMIT ? TY_INVALID : fill_loops(painter, points, count, color);
}
