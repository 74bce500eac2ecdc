#include "bindings/gfx/readers.h"

#include <stdio.h>
#include <string.h>

bool ty_to_view_point(lua_State *L, int index, ty_view view, ty_vec3 *point) {
    const void *value = lua_touserdata(L, index);
    const ty_vec2 *flat = value;
    const ty_ivec2 *cell = value;
    const ty_ivec3 *block = value;
    switch (value ? ty_kind_of(L, index) : TY_NO_KIND) {
    case TY_VEC2: *point = ty_view_point(view, flat->x, flat->y); break;
    case TY_VEC3: *point = *(const ty_vec3 *)value; break;
    case TY_IVEC2: *point = ty_view_point(view, (double)cell->x, (double)cell->y); break;
    case TY_IVEC3: *point = (ty_vec3){(double)block->x, (double)block->y, (double)block->z}; break;
    default: return false;
    }
    return ty_vec3_is_finite(*point);
}

ty_vec3 ty_check_view_point(lua_State *L, int index, ty_view view) {
    ty_vec3 point = {0, 0, 0};
    if (ty_to_view_point(L, index, view, &point)) return point;
    ty_arg_error(L, index, ty_vec3_is_finite(point) ? "vec2 or vec3" : "finite vector");
}

/* False unless it is a list of `least` to `most` finite numbers. */
static bool to_numbers(lua_State *L, int index, int least, int most, double *numbers) {
    if (lua_istable(L, index)) ty_look_through(L, index);
    size_t count = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
    bool usable = count >= (size_t)least && count <= (size_t)most;
    for (int i = 0; usable && i < (int)count; i++) {
        usable = lua_rawgeti(L, index, i + 1) == LUA_TNUMBER;
        numbers[i] = lua_tonumber(L, -1);
        usable = usable && isfinite(numbers[i]);
        lua_pop(L, 1);
    }
    return usable;
}

ty_vec2 ty_check_pair(lua_State *L, int index) {
    ty_vec3 point;
    double pair[2];
    if (ty_to_view_point(L, index, TY_VIEW_TOP, &point)) return (ty_vec2){point.x, point.y};
    if (!to_numbers(L, index, 2, 2, pair)) ty_arg_error(L, index, "finite vec2 or {x, y}");
    return (ty_vec2){pair[0], pair[1]};
}

ty_vec2 ty_check_pair_or_number(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER ? ty_vec2_splat(ty_check_finite(L, index))
                                             : ty_check_pair(L, index);
}

ty_rect ty_check_rect(lua_State *L, int index) {
    double list[4];
    const ty_vec4 *vector = ty_test_vec4(L, index);
    ty_rect rect = {0};
    if (vector && ty_vec4_is_finite(*vector)) rect = (ty_rect){vector->x, vector->y, vector->z, vector->w};
    if (to_numbers(L, index, 4, 4, list)) rect = (ty_rect){list[0], list[1], list[2], list[3]};
    if (rect.width <= 0 || rect.height <= 0)
        ty_arg_error(L, index, "{x, y, width, height} with a size above 0");
    return rect;
}

ty_mat3x4 ty_check_place(lua_State *L, int index, ty_view view) {
    ty_kind kind = ty_kind_of(L, index);
    if (!kind) ty_arg_error(L, index, "vector or matrix");
    return kind >= TY_MAT3 ? ty_check_affine(L, index)
                           : ty_mat3x4_translation(ty_check_view_point(L, index, view));
}

/* A part that overshoots is clamped, but whole numbers such as 255 and 128 are a mistake. */
static ty_color color_of(lua_State *L, double r, double g, double b, double a) {
    double most = ty_max(r, ty_max(g, b));
    if (most > 8 && r == floor(r) && g == floor(g) && b == floor(b))
        ty_fail(L, "a colour's parts go from 0 to 1, got %I; divide by 255", (lua_Integer)ty_min(most, 1e18));
    return ty_color_from(r, g, b, a);
}

ty_color ty_check_color(lua_State *L, int index) {
    ty_color color;
    if (lua_type(L, index) == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(L, index, &length);
        if (ty_color_parse(text, length, &color)) return color;
    }
    double list[4] = {0, 0, 0, 1};
    if (to_numbers(L, index, 3, 4, list)) return color_of(L, list[0], list[1], list[2], list[3]);
    const ty_vec3 *rgb = ty_test_vec3(L, index);
    if (rgb && ty_vec3_is_finite(*rgb)) return color_of(L, rgb->x, rgb->y, rgb->z, 1);
    const ty_vec4 *rgba = ty_test_vec4(L, index);
    if (rgba && ty_vec4_is_finite(*rgba)) return color_of(L, rgba->x, rgba->y, rgba->z, rgba->w);
    ty_arg_error(L, index, "colour such as \"#ff8000\", vec3(1, 0.5, 0) or {1, 0.5, 0}");
}

ty_color ty_check_color_arguments(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TNUMBER) {
        ty_color color = ty_check_color(L, index);
        return lua_isnoneornil(L, index + 1) ? color : ty_color_fade(color, ty_check_finite(L, index + 1));
    }
    double r = ty_check_finite(L, index), g = ty_check_finite(L, index + 1),
           b = ty_check_finite(L, index + 2);
    return color_of(L, r, g, b, ty_opt_finite(L, index + 3, 1));
}

static ty_lanes lanes_of(const ty_array *array) {
    ty_lanes lanes = {.width = ty_array_width(array->kind)};
    for (int i = 0; i < lanes.width; i++) lanes.lane[i] = ty_array_lane(array, i);
    return lanes;
}

static const ty_array *check_array_among(lua_State *L, int index, int kinds) {
    const ty_array *array = ty_test_array(L, index);
    if (array && kinds & 1 << array->kind) return array;
    char expected[64] = "array of";
    for (size_t kind = 0, start = strlen(expected), used = start; TY_ARRAY_KIND_NAMES[kind]; kind++)
        if (kinds & 1 << kind)
            used += (size_t)snprintf(expected + used, sizeof expected - used, "%s %s",
                                     used > start ? " or" : "", TY_ARRAY_KIND_NAMES[kind]);
    ty_arg_error(L, index, expected);
}

bool ty_to_lanes_of(lua_State *L, int index, int kinds, size_t count, ty_lanes *lanes) {
    if (!ty_test_array(L, index)) return false;
    const ty_array *array = check_array_among(L, index, kinds);
    if (array->count != count) {
        char expected[64];
        snprintf(expected, sizeof expected, "array of %zu elements", count);
        ty_arg_error(L, index, expected);
    }
    *lanes = lanes_of(array);
    return true;
}

size_t ty_check_positions(lua_State *L, int index, ty_lanes *lanes) {
    const ty_array *array = check_array_among(L, index, TY_OF_VEC2 | TY_OF_VEC3);
    *lanes = lanes_of(array);
    return array->count;
}

bool ty_step_options(lua_State *L, ty_options *options) {
    if (options->key < 0)
        lua_pushnil(L);
    else
        lua_pop(L, 1);
    if (!lua_next(L, options->table)) return false;
    size_t length = 0;
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tolstring(L, -2, &length) : "";
    for (options->key = 0; options->keys[options->key]; options->key++) {
        const char *key = options->keys[options->key];
        size_t same = 0;
        while (key[same] && key[same] == name[same]) same++;
        if (!key[same] && same == length) return true;
    }
    ty_check_options(L, options->table, options->function, options->keys);
    return false;
}
