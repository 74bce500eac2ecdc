#include "core/draw/shapes.h"

#include "core/draw/triangles.h"
#include "core/math/angle.h"

enum { MOST_CIRCLE_STEPS = 2048 };

/* The steps in pixels that the two axes of flat shapes make, leaving perspective aside. */
static ty_basis plane_basis(const ty_paint_state *state) {
    const double(*m)[4] = state->to_pixels.m;
    int second = state->view == TY_VIEW_SIDE ? 2 : 1;
    return (ty_basis){{m[0][0], m[1][0]}, {m[0][second], m[1][second]}};
}

/* The most pixels that a unit within `radius` of the point covers. */
static double pixels_a_unit(const ty_painter *painter, ty_vec3 at, double radius) {
    const ty_paint_state *state = painter->state;
    if (!ty_painter_in_perspective(painter)) {
        ty_basis basis = plane_basis(state);
        return sqrt(ty_max(ty_vec2_dot(basis.right, basis.right), ty_vec2_dot(basis.down, basis.down)));
    }
    double distance = ty_max(ty_painter_project(painter, at).w - radius, radius / 4);
    return state->magnification * ty_vec2_length(state->upright.right) / distance;
}

/* Enough to keep within a tenth of a pixel of the curve. */
static size_t arc_steps(const ty_painter *painter, ty_vec3 center, double radius, double degrees) {
    double whole = 7 * sqrt(radius * pixels_a_unit(painter, center, radius));
    whole = whole > 12 ? ty_min(whole, MOST_CIRCLE_STEPS) : 12;
    return (size_t)(whole * fabs(degrees) / 360) + 1;
}

/* Adds steps + 1 points. */
static void add_arc(ty_painter *painter, ty_vec3 center, double radius, double from, double degrees,
                    size_t steps) {
    double cosine = ty_cos(degrees / (double)steps), sine = ty_sin(degrees / (double)steps);
    ty_vec2 arm = {radius * ty_cos(from), radius * ty_sin(from)};
    for (size_t i = 0; i <= steps; i++) {
        ty_path_add(painter, ty_painter_step(painter, center, arm.x, arm.y));
        arm = (ty_vec2){arm.x * cosine - arm.y * sine, arm.x * sine + arm.y * cosine};
    }
}

static double within_band(double pixel) { return ty_clamp(pixel, -TY_GUARD_BAND, TY_GUARD_BAND); }

/* Its edges are hard, so that tiles meet without a seam. One thinner than a pixel is fainter instead. */
static ty_status fill_level_box(ty_painter *painter, ty_vec4 from, ty_vec4 to, ty_color color) {
    double left = within_band(ty_min(from.x, to.x)), right = within_band(ty_max(from.x, to.x));
    double top = within_band(ty_min(from.y, to.y)), bottom = within_band(ty_max(from.y, to.y));
    double area = ty_min(right - left, 1) * ty_min(bottom - top, 1);
    if (!(area > 0)) return TY_OK;
    if (area < 1) color = ty_color_fade(color, area);
    right = ty_max(right, left + 1);
    bottom = ty_max(bottom, top + 1);
    ty_triangles out;
    ty_status status = ty_triangles_begin(painter, NULL, 0, TY_DEPTH_IGNORE, 4, 6, &out);
    if (status != TY_OK) return status;
    ty_triangles_bridge(&out, out.next, out.next + 2);
    for (int corner = 0; corner < 4; corner++) {
        ty_draw_vertex *vertex =
            ty_triangles_vertex(&out, corner & 1 ? right : left, corner & 2 ? bottom : top, 0, color);
        vertex->u = (float)(corner & 1);
        vertex->v = (float)(corner >> 1);
    }
    return ty_triangles_end(painter, &out);
}

static bool stays_level(const ty_painter *painter) {
    ty_basis basis = plane_basis(painter->state);
    return !ty_painter_in_perspective(painter) &&
           ((basis.right.y == 0 && basis.down.x == 0) || (basis.right.x == 0 && basis.down.y == 0));
}

/* The size must not be negative. */
static ty_status trace_rect(ty_painter *painter, ty_vec3 corner, ty_vec2 size, double radius) {
    static const int across[4] = {0, 1, 1, 0}, down[4] = {0, 0, 1, 1};
    radius = ty_clamp(radius, 0, ty_min(size.x, size.y) / 2);
    size_t steps = radius > 0 ? arc_steps(painter, corner, radius, 90) : 0;
    ty_status status = ty_path_begin(painter, 4 * (steps + 1));
    for (int i = 0; i < 4 && status == TY_OK; i++) {
        ty_vec3 center = ty_painter_step(painter, corner, across[i] ? size.x - radius : radius,
                                         down[i] ? size.y - radius : radius);
        if (steps > 0)
            add_arc(painter, center, radius, 180 + 90 * i, 90, steps);
        else
            ty_path_add(painter, center);
    }
    return status;
}

/* Half a line's width, in units along an axis. */
static double inset_along(const ty_painter *painter, ty_vec2 axis, double size, ty_ink ink) {
    double pixels = ty_vec2_length(axis);
    if (ty_painter_in_perspective(painter) || pixels == 0) return 0;
    return ty_min(ty_max(ink.width * painter->state->line_scale, 1) / pixels, size) / 2;
}

ty_status ty_draw_rect(ty_painter *painter, ty_vec3 corner, ty_vec2 size, double radius, ty_ink ink) {
    if (!ink.outline && radius <= 0 && stays_level(painter))
        return fill_level_box(painter, ty_painter_project(painter, corner),
                              ty_painter_project(painter, ty_painter_step(painter, corner, size.x, size.y)),
                              ink.color);
    corner = ty_painter_step(painter, corner, ty_min(size.x, 0), ty_min(size.y, 0));
    size = (ty_vec2){fabs(size.x), fabs(size.y)};
    if (ink.outline) {
        ty_basis basis = plane_basis(painter->state);
        double x = inset_along(painter, basis.right, size.x, ink),
               y = inset_along(painter, basis.down, size.y, ink);
        corner = ty_painter_step(painter, corner, x, y);
        size = (ty_vec2){size.x - 2 * x, size.y - 2 * y};
        radius -= x;
    } else if (size.x == 0 || size.y == 0) {
        return TY_OK;
    }
    ty_status status = trace_rect(painter, corner, size, radius);
    return status == TY_OK ? ty_path_draw(painter, ink) : status;
}

/* The pixels to a unit if circles stay round, or else 0. */
static double round_scale(const ty_painter *painter) {
    ty_basis basis = plane_basis(painter->state);
    double right = ty_vec2_dot(basis.right, basis.right), down = ty_vec2_dot(basis.down, basis.down);
    double distortion = fabs(right - down) + fabs(ty_vec2_dot(basis.right, basis.down));
    return !ty_painter_in_perspective(painter) && distortion <= 1e-9 * right ? sqrt(right) : 0;
}

static ty_status fill_disc(ty_painter *painter, ty_vec4 center, double radius, ty_color color) {
    if (!ty_within_planes(center)) return TY_OK;
    ty_triangles out;
    ty_status status = ty_triangles_begin(painter, NULL, 0, TY_DEPTH_IGNORE, 4, 6, &out);
    if (status != TY_OK) return status;
    if (radius < 0.5) color = ty_color_fade(color, 4 * radius * radius);
    ty_triangles_disc(&out, (ty_vec3){center.x, center.y, 0}, ty_max(radius, 0.5), color);
    return ty_triangles_end(painter, &out);
}

ty_status ty_draw_circle(ty_painter *painter, ty_vec3 center, double radius, ty_ink ink) {
    if (!(radius > 0)) return TY_OK;
    double pixels = ink.outline ? 0 : radius * round_scale(painter);
    if (pixels > 0 && pixels < TY_GUARD_BAND / 4)
        return fill_disc(painter, ty_painter_project(painter, center), pixels, ink.color);
    size_t steps = arc_steps(painter, center, radius, 360);
    ty_status status = ty_path_begin(painter, steps + 1);
    if (status != TY_OK) return status;
    add_arc(painter, center, radius, 0, 360, steps);
    return ty_path_draw(painter, ink);
}

ty_status ty_draw_arc(ty_painter *painter, ty_vec3 center, double radius, double from, double to,
                      ty_ink ink) {
    double degrees = to - from;
    if (fabs(degrees) >= 360) return ty_draw_circle(painter, center, radius, ink);
    if (!(radius > 0 && fabs(degrees) > 0)) return TY_OK;
    size_t steps = arc_steps(painter, center, radius, degrees);
    ty_status status = ty_path_begin(painter, steps + 2);
    if (status != TY_OK) return status;
    if (!ink.outline) ty_path_add(painter, center);
    add_arc(painter, center, radius, from, degrees, steps);
    return ink.outline ? ty_path_stroke(painter, false, ink) : ty_path_fill(painter, ink.color);
}

static ty_status stroke_between(ty_painter *painter, ty_vec4 from, ty_vec4 to, ty_ink ink) {
    ty_status status = ty_path_begin(painter, 2);
    if (status != TY_OK) return status;
    ty_path_add_projected(painter, from);
    ty_path_add_projected(painter, to);
    return ty_path_stroke(painter, false, ink);
}

ty_status ty_draw_line(ty_painter *painter, ty_vec3 from, ty_vec3 to, ty_ink ink) {
    return stroke_between(painter, ty_painter_project(painter, from), ty_painter_project(painter, to), ink);
}

/* The head is built on the screen, so it faces the viewer and keeps its size. */
ty_status ty_draw_arrow(ty_painter *painter, ty_vec3 from, ty_vec3 to, double head, ty_ink ink) {
    ty_vec4 tail = ty_painter_project(painter, from), tip = ty_painter_project(painter, to);
    if (!ty_within_planes(tip)) return stroke_between(painter, tail, tip, ink);
    if (ty_plane_distance(0, tail) < 0) tail = ty_plane_cut(0, tip, tail);
    tail = ty_vec4_scale(tail, 1 / tail.w);
    tip = ty_vec4_scale(tip, 1 / tip.w);
    double length = ty_vec2_length((ty_vec2){tip.x - tail.x, tip.y - tail.y});
    if (!(length > 0)) return TY_OK;
    if (!ty_painter_in_perspective(painter)) {
        double half = ty_max(ink.width * painter->state->line_scale, 1) / 2;
        if (tail.x == tip.x) tail.x = tip.x = ty_snap_line(tip.x, half);
        if (tail.y == tip.y) tail.y = tip.y = ty_snap_line(tip.y, half);
    }
    head = ty_min((head < 0 ? 7 + 2.5 * ink.width : head) * painter->state->line_scale, length);
    ty_vec4 back = ty_vec4_scale(ty_vec4_sub(tail, tip), 1 / length);
    ty_vec4 base = ty_vec4_add(tip, ty_vec4_scale(back, head));
    ty_vec4 wing = {-back.y * head * 0.4, back.x * head * 0.4, 0, 0};
    ty_status status =
        stroke_between(painter, tail, ty_vec4_sub(base, ty_vec4_scale(back, ty_min(head, 0.5))), ink);
    if (status == TY_OK) status = ty_path_begin(painter, 3);
    if (status != TY_OK) return status;
    ty_path_add_projected(painter, tip);
    ty_path_add_projected(painter, ty_vec4_add(base, wing));
    ty_path_add_projected(painter, ty_vec4_sub(base, wing));
    return ty_path_fill(painter, ink.color);
}

ty_status ty_draw_grid(ty_painter *painter, double size, double step, ty_ink ink) {
    if (!(size >= 0 && step > 0)) return TY_INVALID;
    if (size / step > TY_GRID_LINE_LIMIT) return TY_LIMIT;
    ty_view view = painter->state->view;
    double edge = size / 2;
    int lines = (int)(edge / step + 1e-9);
    ty_status status = TY_OK;
    for (int i = -lines; i <= lines && status == TY_OK; i++) {
        double at = i * step;
        status = ty_draw_line(painter, ty_view_point(view, at, -edge), ty_view_point(view, at, edge), ink);
        if (status == TY_OK)
            status =
                ty_draw_line(painter, ty_view_point(view, -edge, at), ty_view_point(view, edge, at), ink);
    }
    return status;
}

ty_status ty_draw_axes(ty_painter *painter, const ty_mat3x4 *frame, double length) {
    static const ty_color colors[3] = {{240, 70, 70, 255}, {80, 210, 80, 255}, {80, 130, 255, 255}};
    const double(*m)[4] = frame->m;
    ty_vec3 origin = {m[0][3], m[1][3], m[2][3]};
    ty_status status = TY_OK;
    for (int i = 0; i < 3 && status == TY_OK; i++) {
        ty_vec3 axis = ty_vec3_scale((ty_vec3){m[0][i], m[1][i], m[2][i]}, length);
        ty_ink ink = {colors[i], ty_max(painter->state->style.line_width, 2), false};
        status = ty_draw_arrow(painter, origin, ty_vec3_add(origin, axis), -1, ink);
    }
    return status;
}
