/* The arguments that drawing takes. A `ty_read_` function takes one argument or several from `*index`, and
 * moves it past them. Nothing that they return is NaN or infinite. */
#pragma once

#include "bindings/kernel/array.h"
#include "core/draw/camera.h"
#include "core/draw/lanes.h"

/* Any vector of two or three components. One of two lies in the view's plane. */
bool ty_to_view_point(lua_State *L, int index, ty_view view, ty_vec3 *point);
ty_vec3 ty_check_view_point(lua_State *L, int index, ty_view view);

/* Such a vector, or two numbers. */
static inline ty_vec3 ty_read_point(lua_State *L, int *index, ty_view view) {
    int at = (*index)++;
    if (lua_type(L, at) != LUA_TNUMBER) return ty_check_view_point(L, at, view);
    double x = lua_tonumber(L, at);
    if (!isfinite(x)) ty_arg_error(L, at, "finite number");
    return ty_view_point(view, x, ty_check_finite(L, (*index)++));
}

/* The same, as its two components in the view's plane. */
static inline ty_vec2 ty_read_pair(lua_State *L, int *index, ty_view view) {
    ty_vec3 point = ty_read_point(L, index, view);
    return (ty_vec2){point.x, view == TY_VIEW_SIDE ? point.z : point.y};
}

/* A vec2, an ivec2 or a list of two numbers. */
ty_vec2 ty_check_pair(lua_State *L, int index);
/* The same, or one number for both. */
ty_vec2 ty_check_pair_or_number(lua_State *L, int index);
/* A vec4 or a list of x, y, width and height; the last two above 0. */
ty_rect ty_check_rect(lua_State *L, int index);
/* A mat3x4, mat4 or mat3, or a point to move to. */
ty_mat3x4 ty_check_place(lua_State *L, int index, ty_view view);

/* "#rrggbb" and its kin, a vec3, a vec4 or a list. */
ty_color ty_check_color(lua_State *L, int index);
/* From `index` on: such a colour and perhaps an alpha, or three or four numbers. */
ty_color ty_check_color_arguments(lua_State *L, int index);

/* Sets of the kinds of array, with a bit for each ty_array_kind. */
enum { TY_OF_NUMBER = 1, TY_OF_VEC2 = 2, TY_OF_VEC3 = 4, TY_OF_VEC4 = 8, TY_OF_QUAT = 16 };

/* False unless the value is an array. Raises for one of another kind, or that lacks `count` elements.
 * Quaternions come as w, x, y, z. The lanes last until Lua runs again. */
bool ty_to_lanes_of(lua_State *L, int index, int kinds, size_t count, ty_lanes *lanes);
/* An array of vec2 or vec3; returns its length. */
size_t ty_check_positions(lua_State *L, int index, ty_lanes *lanes);

/* Goes through a table of options in one pass, as calls that draw are many:
 *
 *     for (ty_options at = ty_options_at(L, 3, "gfx.rect", KEYS); ty_next_option(L, &at);)
 *         switch (at.key) { ... ty_check_color(L, TY_OPTION) ... }
 */
typedef struct {
    int table; /* 0 when there is none */
    int key;   /* its position in `keys`; -1 before the first */
    const char *function;
    const char *const *keys;
} ty_options;

static inline ty_options ty_options_at(lua_State *L, int index, const char *function,
                                       const char *const keys[]) {
    int type = lua_type(L, index);
    if (type > LUA_TNIL && type != LUA_TTABLE) ty_arg_error(L, index, "table of options");
    if (type == LUA_TTABLE) ty_look_through(L, index);
    return (ty_options){type == LUA_TTABLE ? index : 0, -1, function, keys};
}

bool ty_step_options(lua_State *L, ty_options *options);

static inline bool ty_next_option(lua_State *L, ty_options *options) {
    return options->table && ty_step_options(L, options);
}
