/* Colour, transforms, clipping and the screen. */
#include "bindings/gfx/gfx.h"
#include "bindings/gfx/readers.h"
#include "bindings/loop.h"
#include "bindings/modules.h"

static ty_style *change_style(lua_State *L) {
    ty_painter *painter = lua_touserdata(L, lua_upvalueindex(1));
    return &ty_painter_change(painter && ty_painter_is_drawing(painter) ? painter : ty_check_style_painter(L))
                ->style;
}

static int gfx_clear(lua_State *L) {
    ty_painter *painter = ty_check_style_painter(L);
    ty_color color = lua_isnoneornil(L, 1) ? (ty_color){0} : ty_check_color_arguments(L, 1);
    if (ty_painter_is_drawing(painter)) return ty_check_drawn(L, ty_painter_clear(painter, color));
    ty_check_gfx(L)->background = color;
    return 0;
}

static int gfx_color(lua_State *L) {
    ty_color color = ty_check_color_arguments(L, 1);
    change_style(L)->color = color;
    return 0;
}

static int gfx_line_width(lua_State *L) {
    double width = ty_check_not_negative(L, 1);
    change_style(L)->line_width = width;
    return 0;
}

static int gfx_blend(lua_State *L) {
    static const char *const modes[] = {"alpha",  "add",   "subtract", "multiply",
                                        "screen", "erase", "replace",  NULL};
    ty_blend blend = lua_isnoneornil(L, 1) ? TY_BLEND_ALPHA : (ty_blend)ty_check_choice(L, 1, modes);
    change_style(L)->blend = blend;
    return 0;
}

static ty_vec3 check_light_color(lua_State *L) {
    if (lua_type(L, TY_OPTION) == LUA_TNUMBER) return ty_vec3_splat(ty_check_range(L, TY_OPTION, 0, 100));
    ty_color color = ty_check_color(L, TY_OPTION);
    return ty_vec3_divide((ty_vec3){color.r, color.g, color.b}, 255);
}

static int gfx_light(lua_State *L) {
    enum { DIRECTION, COLOR, AMBIENT, FOG, FOG_DISTANCE };
    static const char *const keys[] = {"direction", "color", "ambient", "fog", "fog_distance", NULL};
    ty_light light = change_style(L)->light;
    ty_check_type(L, 1, LUA_TTABLE);
    for (ty_options at = ty_options_at(L, 1, "gfx.light", keys); ty_next_option(L, &at);) {
        switch (at.key) {
        case DIRECTION: light.direction = ty_vec3_normalize(ty_check_point(L, TY_OPTION)); break;
        case COLOR: light.color = check_light_color(L); break;
        case AMBIENT: light.ambient = check_light_color(L); break;
        case FOG: light.fog = check_light_color(L); break;
        default: light.fog_distance = ty_check_not_negative(L, TY_OPTION);
        }
    }
    change_style(L)->light = light;
    return 0;
}

static int gfx_push(lua_State *L) {
    if (ty_painter_push(ty_own_painter(L)) != TY_OK)
        ty_fail(L, "past the limit of %d levels; is a gfx.pop missing?", TY_PAINTER_DEPTH_LIMIT);
    return 0;
}

static int gfx_pop(lua_State *L) {
    if (ty_painter_pop(ty_own_painter(L)) != TY_OK) ty_fail(L, "there is no gfx.push to match");
    return 0;
}

static int transform(ty_painter *painter, ty_mat3x4 matrix) {
    ty_painter_transform(painter, &matrix);
    return 0;
}

static int gfx_translate(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    return transform(painter, ty_mat3x4_translation(ty_read_point(L, &(int){1}, painter->state->view)));
}

static int gfx_rotate(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    if (ty_test_quat(L, 1))
        return transform(painter, ty_mat3_to_mat3x4(ty_mat3_rotation(ty_check_rotation(L, 1))));
    ty_sincos turn = ty_sincos_of(ty_check_finite(L, 1));
    int second = painter->state->view == TY_VIEW_SIDE ? 2 : 1;
    ty_mat3x4 matrix = TY_MAT3X4_IDENTITY;
    matrix.m[0][0] = matrix.m[second][second] = turn.cos;
    matrix.m[second][0] = turn.sin;
    matrix.m[0][second] = -turn.sin;
    return transform(painter, matrix);
}

static ty_vec3 check_factors(lua_State *L, ty_view view) {
    bool one_number = lua_type(L, 1) == LUA_TNUMBER && lua_isnoneornil(L, 2);
    if (one_number || ty_test_vec3(L, 1)) return ty_check_extent(L, 1);
    ty_vec2 pair = ty_read_pair(L, &(int){1}, view);
    return view == TY_VIEW_SIDE ? (ty_vec3){pair.x, 1, pair.y} : (ty_vec3){pair.x, pair.y, 1};
}

static int gfx_scale(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    return transform(painter, ty_mat3_to_mat3x4(ty_mat3_scaling(check_factors(L, painter->state->view))));
}

static int gfx_transform(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    return transform(painter, ty_check_place(L, 1, painter->state->view));
}

static int gfx_clip(lua_State *L) {
    ty_painter *painter = ty_own_painter(L);
    if (lua_isnoneornil(L, 1)) return ty_painter_unclip(painter), 0;
    int index = 1;
    ty_vec3 corner = ty_read_point(L, &index, painter->state->view);
    ty_painter_clip(painter, corner, ty_read_pair(L, &index, painter->state->view));
    return 0;
}

static int gfx_pixel_scale(lua_State *L) {
    return ty_push_number(L, ty_check_gfx(L)->painter->stack[0].lens.m[0][0]);
}

/* tycho.config keeps the setting, and passes it on to the window. */
static int gfx_fullscreen(lua_State *L) {
    if (!lua_isnoneornil(L, 1)) {
        bool on = ty_check_boolean(L, 1);
        ty_push_tycho(L);
        if (lua_getfield(L, -1, "config") != LUA_TFUNCTION) ty_fail(L, "only the game may change the window");
        lua_createtable(L, 0, 1);
        lua_pushboolean(L, on);
        lua_setfield(L, -2, "fullscreen");
        lua_call(L, 1, 0);
    }
    ty_push_config(L, "fullscreen");
    return 1;
}

void ty_open_gfx_state(lua_State *L) {
    static const luaL_Reg functions[] = {{"clear", gfx_clear},
                                         {"color", gfx_color},
                                         {"line_width", gfx_line_width},
                                         {"blend", gfx_blend},
                                         {"light", gfx_light},
                                         {"push", gfx_push},
                                         {"pop", gfx_pop},
                                         {"translate", gfx_translate},
                                         {"rotate", gfx_rotate},
                                         {"scale", gfx_scale},
                                         {"transform", gfx_transform},
                                         {"clip", gfx_clip},
                                         {"pixel_scale", gfx_pixel_scale},
                                         {"fullscreen", gfx_fullscreen},
                                         {0}};
    ty_add_gfx_functions(L, functions);
}
