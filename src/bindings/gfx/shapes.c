#include "core/draw/shapes.h"

#include "bindings/gfx/gfx.h"
#include "bindings/gfx/readers.h"

/* Each list of keys starts with these two, then may have "outline", then a length of its own. */
enum { COLOR, WIDTH };
static const char *const LINE_KEYS[] = {"color", "width", NULL};
static const char *const ARROW_KEYS[] = {"color", "width", "head", NULL};
static const char *const SHAPE_KEYS[] = {"color", "width", "outline", NULL};
static const char *const RECT_KEYS[] = {"color", "width", "outline", "radius", NULL};

static inline ty_ink check_ink(lua_State *L, const ty_painter *painter, ty_options at, double *length) {
    ty_ink ink = ty_painter_ink(painter);
    while (ty_next_option(L, &at)) {
        if (at.key == COLOR)
            ink.color = ty_check_color(L, TY_OPTION);
        else if (at.key == WIDTH)
            ink.width = ty_check_not_negative(L, TY_OPTION);
        else if (length && !at.keys[at.key + 1])
            *length = ty_check_not_negative(L, TY_OPTION);
        else
            ink.outline = ty_check_boolean(L, TY_OPTION);
    }
    return ink;
}

static int gfx_rect(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    int index = 1;
    ty_vec3 corner = ty_read_point(L, &index, painter->state->view);
    ty_vec2 size = ty_read_pair(L, &index, painter->state->view);
    double radius = 0;
    ty_ink ink = check_ink(L, painter, ty_options_at(L, index, "gfx.rect", RECT_KEYS), &radius);
    return ty_check_drawn(L, ty_draw_rect(painter, corner, size, radius, ink));
}

static int gfx_circle(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    int index = 1;
    ty_vec3 center = ty_read_point(L, &index, painter->state->view);
    double radius = ty_check_finite(L, index);
    ty_ink ink = check_ink(L, painter, ty_options_at(L, index + 1, "gfx.circle", SHAPE_KEYS), NULL);
    return ty_check_drawn(L, ty_draw_circle(painter, center, radius, ink));
}

static int gfx_arc(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    int index = 1;
    ty_vec3 center = ty_read_point(L, &index, painter->state->view);
    double radius = ty_check_finite(L, index), from = ty_check_finite(L, index + 1),
           to = ty_check_finite(L, index + 2);
    ty_ink ink = check_ink(L, painter, ty_options_at(L, index + 3, "gfx.arc", SHAPE_KEYS), NULL);
    return ty_check_drawn(L, ty_draw_arc(painter, center, radius, from, to, ink));
}

static int gfx_arrow(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    int index = 1;
    ty_vec3 from = ty_read_point(L, &index, painter->state->view),
            to = ty_read_point(L, &index, painter->state->view);
    double head = -1;
    ty_ink ink = check_ink(L, painter, ty_options_at(L, index, "gfx.arrow", ARROW_KEYS), &head);
    return ty_check_drawn(L, ty_draw_arrow(painter, from, to, head, ink));
}

static _Noreturn void bad_element(lua_State *L, lua_Integer position, const char *expected) {
    ty_fail(L, "element %I of the list is %s, where %s was expected", position, ty_describe(L, -1), expected);
}

/* Reads the point at `*position` of the list at 1, and moves past it. */
static ty_vec3 list_point(lua_State *L, lua_Integer *position, ty_view view) {
    ty_vec3 point;
    if (lua_rawgeti(L, 1, (*position)++) == LUA_TNUMBER && isfinite(lua_tonumber(L, -1))) {
        if (lua_rawgeti(L, 1, (*position)++) != LUA_TNUMBER || !isfinite(lua_tonumber(L, -1)))
            bad_element(L, *position - 1, "a finite y");
        point = ty_view_point(view, lua_tonumber(L, -2), lua_tonumber(L, -1));
        lua_pop(L, 1);
    } else if (!ty_to_view_point(L, -1, view, &point)) {
        bad_element(L, *position - 1, "a finite vector or number");
    }
    lua_pop(L, 1);
    return point;
}

static void trace_list(lua_State *L, ty_painter *painter) {
    ty_look_through(L, 1);
    lua_Integer length = (lua_Integer)lua_rawlen(L, 1);
    ty_check_drawn(L, ty_path_begin(painter, (size_t)length));
    for (lua_Integer position = 1; position <= length;)
        ty_path_add(painter, list_point(L, &position, painter->state->view));
}

static void trace_array(lua_State *L, ty_painter *painter) {
    ty_lanes lanes;
    size_t count = ty_check_positions(L, 1, &lanes);
    ty_check_drawn(L, ty_path_begin(painter, count));
    for (size_t i = 0; i < count; i++) ty_path_add(painter, ty_lanes_point(&lanes, i, painter->state->view));
}

/* Makes the path of the points among the arguments, and returns the index of the options after them. */
static int trace(lua_State *L, ty_painter *painter, int least) {
    if (lua_istable(L, 1)) return trace_list(L, painter), 2;
    if (ty_test_array(L, 1)) return trace_array(L, painter), 2;
    int top = lua_gettop(L), index = 1;
    if (top > 0 && (lua_istable(L, top) || lua_isnil(L, top))) top--;
    ty_check_drawn(L, ty_path_begin(painter, (size_t)top + (size_t)least));
    for (int count = 0; index <= top || count < least; count++)
        ty_path_add(painter, ty_read_point(L, &index, painter->state->view));
    return index;
}

static int gfx_line(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    ty_ink ink = check_ink(L, painter, ty_options_at(L, trace(L, painter, 2), "gfx.line", LINE_KEYS), NULL);
    return ty_check_drawn(L, ty_path_stroke(painter, false, ink));
}

static int gfx_polygon(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    ty_ink ink =
        check_ink(L, painter, ty_options_at(L, trace(L, painter, 3), "gfx.polygon", SHAPE_KEYS), NULL);
    ty_status status = ty_path_draw(painter, ink);
    if (status == TY_INVALID)
        ty_fail(L, "it is concave, and too intricate or past the limit of %d corners; split it up",
                TY_CONCAVE_LIMIT);
    return ty_check_drawn(L, status);
}

static int gfx_grid(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    double size = lua_isnoneornil(L, 1) ? 20 : ty_check_not_negative(L, 1);
    double step = lua_isnoneornil(L, 2) ? 1 : ty_check_positive(L, 2);
    if (size / step > TY_GRID_LINE_LIMIT)
        ty_fail(L, "past the limit of %d lines each way", TY_GRID_LINE_LIMIT);
    ty_ink ink = check_ink(L, painter, ty_options_at(L, 3, "gfx.grid", LINE_KEYS), NULL);
    return ty_check_drawn(L, ty_draw_grid(painter, size, step, ink));
}

static int gfx_axes(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    bool length_first = lua_type(L, 1) == LUA_TNUMBER;
    ty_mat3x4 frame = length_first || lua_isnoneornil(L, 1) ? TY_MAT3X4_IDENTITY
                                                            : ty_check_place(L, 1, painter->state->view);
    return ty_check_drawn(L, ty_draw_axes(painter, &frame, ty_opt_finite(L, length_first ? 1 : 2, 1)));
}

void ty_open_gfx_shapes(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"rect", gfx_rect},   {"circle", gfx_circle}, {"arc", gfx_arc},
        {"arrow", gfx_arrow}, {"line", gfx_line},     {"polygon", gfx_polygon},
        {"grid", gfx_grid},   {"axes", gfx_axes},     {0}};
    ty_add_gfx_functions(L, functions);
}
