/* Lines, as a strip of two vertices a point. */
#include "core/draw/path.h"
#include "core/draw/triangles.h"

typedef struct {
    ty_triangles out;
    ty_color color;
    double half;    /* half the width, in pixels */
    double feather; /* how far the strip reaches past that; 0 in perspective, which is multisampled */
    uint32_t last;  /* the newest pair of vertices */
} strip;

typedef struct {
    ty_vec2 along; /* of length 1 */
    double length;
} segment;

static segment segment_between(ty_vec4 from, ty_vec4 to) {
    double x = to.x - from.x, y = to.y - from.y, length = sqrt(x * x + y * y);
    return (segment){{x / length, y / length}, length};
}

static ty_vec2 across(ty_vec2 along) { return (ty_vec2){-along.y, along.x}; }

/* `side` leads from the middle to a line 1 pixel off it. */
static void add_pair(strip *line, ty_vec4 at, ty_vec2 side, uint8_t cover, bool joined) {
    double extent = line->half + line->feather;
    if (joined) ty_triangles_bridge(&line->out, line->last, line->out.next);
    line->last = line->out.next;
    for (int sign = -1; sign <= 1; sign += 2) {
        ty_draw_vertex *vertex = ty_triangles_vertex(&line->out, at.x + side.x * extent * sign,
                                                     at.y + side.y * extent * sign, at.z, line->color);
        if (line->feather > 0) {
            vertex->edge_x = (float)(extent * sign);
            vertex->reach = (float)extent;
        }
        vertex->cover = cover;
    }
}

/* Fades over the pixel about the end. */
static void add_end(strip *line, ty_vec4 at, segment piece, bool last) {
    ty_vec2 side = across(piece.along);
    if (line->feather == 0) {
        add_pair(line, at, side, 255, last);
        return;
    }
    ty_vec2 step = ty_vec2_scale(piece.along, ty_min(line->feather, piece.length / 2));
    add_pair(line, (ty_vec4){at.x - step.x, at.y - step.y, at.z, 1}, side, last ? 255 : 0, last);
    add_pair(line, (ty_vec4){at.x + step.x, at.y + step.y, at.z, 1}, side, last ? 0 : 255, true);
}

/* False where a mitre would be a spike, or would reach past a short segment. */
static bool find_mitre(const strip *line, segment in, segment out, ty_vec2 *side) {
    double cosine = ty_vec2_dot(in.along, out.along);
    if (cosine < -0.51) return false;
    double overhang = line->half * fabs(ty_vec2_cross(in.along, out.along)) / (1 + cosine);
    if (overhang > ty_min(in.length, out.length)) return false;
    *side = ty_vec2_scale(across(ty_vec2_add(in.along, out.along)), 1 / (1 + cosine));
    return true;
}

/* The corner where a closed line starts is visited twice: leaving it first, and arriving last. */
static void add_corner(strip *line, ty_vec4 at, segment in, segment out, bool arrives, bool leaves) {
    ty_vec2 side;
    if (find_mitre(line, in, out, &side)) {
        add_pair(line, at, side, 255, arrives);
        return;
    }
    if (arrives) add_pair(line, at, across(in.along), 255, true);
    if (!leaves) return;
    if (line->half > 0.75)
        ty_triangles_disc(&line->out, (ty_vec3){at.x, at.y, at.z}, line->half, line->color);
    add_pair(line, at, across(out.along), 255, false);
}

static void add_strip(strip *line, const ty_vec4 *points, size_t count, bool closed) {
    segment first = segment_between(points[0], points[1]), in = first;
    segment closing = closed ? segment_between(points[count - 1], points[0]) : first;
    if (closed)
        add_corner(line, points[0], closing, first, false, true);
    else
        add_end(line, points[0], first, false);
    for (size_t i = 1; i + 1 < count; i++) {
        segment out = segment_between(points[i], points[i + 1]);
        add_corner(line, points[i], in, out, true, true);
        in = out;
    }
    if (closed) {
        add_corner(line, points[count - 1], in, closing, true, true);
        add_corner(line, points[0], closing, first, true, false);
    } else {
        add_end(line, points[count - 1], in, true);
    }
}

static void snap(ty_vec4 ends[2], double half) {
    if (ends[0].x == ends[1].x) ends[0].x = ends[1].x = ty_snap_line(ends[0].x, half);
    if (ends[0].y == ends[1].y) ends[0].y = ends[1].y = ty_snap_line(ends[0].y, half);
}

static ty_status stroke_run(ty_painter *painter, ty_vec4 *points, size_t count, bool closed, ty_ink ink) {
    bool deep = ty_painter_in_perspective(painter);
    count = ty_path_flatten(points, count, closed, ty_path_lift(painter, ink.color));
    double width = ty_min(ink.width * painter->state->line_scale, TY_GUARD_BAND);
    if (count < 2 || !(width > 0)) return TY_OK;
    strip line = {.color = width < 1 ? ty_color_fade(ink.color, width) : ink.color,
                  .half = ty_max(width, 1) / 2,
                  .feather = deep ? 0 : 0.5};
    if (count == 2 && !deep) snap(points, line.half);
    ty_status status = ty_triangles_begin(painter, NULL, 0, deep ? TY_DEPTH_WRITE : TY_DEPTH_IGNORE,
                                          8 * (count + 1), 12 * (count + 1), &line.out);
    if (status != TY_OK) return status;
    add_strip(&line, points, count, closed && count > 2);
    return ty_triangles_end(painter, &line.out);
}

static bool cut_segment(ty_vec4 ends[2]) {
    for (int plane = 0; plane < TY_CUTTING_PLANES; plane++) {
        bool first = ty_plane_distance(plane, ends[0]) >= 0, second = ty_plane_distance(plane, ends[1]) >= 0;
        if (!first && !second) return false;
        if (!first) ends[0] = ty_plane_cut(plane, ends[1], ends[0]);
        if (!second) ends[1] = ty_plane_cut(plane, ends[0], ends[1]);
    }
    return true;
}

/* Strokes each stretch that lies within the planes. */
static ty_status stroke_cut(ty_painter *painter, const ty_vec4 *points, size_t count, bool closed,
                            ty_ink ink) {
    ty_status status = ty_stream_reserve(&painter->scratch, (count + 1) * sizeof *points);
    ty_vec4 *run = (ty_vec4 *)painter->scratch.bytes;
    size_t length = 0, segments = closed ? count : count - 1;
    for (size_t i = 0; i < segments && status == TY_OK; i++) {
        ty_vec4 to = points[(i + 1) % count], ends[2] = {points[i], to};
        if (cut_segment(ends)) {
            if (length == 0) run[length++] = ends[0];
            run[length++] = ends[1];
        }
        if (length > 0 && (!ty_within_planes(to) || i + 1 == segments)) {
            status = stroke_run(painter, run, length, false, ink);
            length = 0;
        }
    }
    return status;
}

ty_status ty_path_stroke(ty_painter *painter, bool closed, ty_ink ink) {
    ty_vec4 *points = (ty_vec4 *)painter->path.bytes;
    size_t count = painter->path.size / sizeof *points;
    for (size_t i = 0; i < count; i++)
        if (!ty_within_planes(points[i])) return stroke_cut(painter, points, count, closed, ink);
    return stroke_run(painter, points, count, closed, ink);
}
