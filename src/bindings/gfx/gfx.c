#include "bindings/gfx/gfx.h"

#include "bindings/context.h"
#include "bindings/gfx/handle.h"

ty_gfx_service *ty_check_gfx(lua_State *L) {
    return ty_need_service(L, ty_context_of(L)->services.gfx, "drawing");
}

ty_painter *ty_check_painter(lua_State *L) {
    ty_painter *painter = ty_check_gfx(L)->painter;
    if (!ty_painter_is_drawing(painter))
        ty_fail(L, "there is nothing to draw on; call it from tycho.draw, a \"draw\" handler or canvas:draw");
    return painter;
}

ty_painter *ty_check_style_painter(lua_State *L) {
    return ty_context_of(L)->account ? ty_check_painter(L) : ty_check_gfx(L)->painter;
}

ty_painter *ty_check_camera_painter(lua_State *L) {
    ty_painter *painter = ty_check_painter(L);
    if (!painter->state->in_camera) ty_fail(L, "it needs a camera; call it within camera:draw");
    return painter;
}

void ty_draw_error(lua_State *L, ty_status status) {
    if (status == TY_LIMIT)
        ty_fail(L, "too much is drawn in one frame (the limit is %d MiB for each kind of thing)",
                (int)(TY_DRAW_STREAM_LIMIT >> 20));
    ty_fail(L, status == TY_NO_MEMORY ? "not enough memory" : "an argument is not valid");
}

static int close_scope(lua_State *L);

/* Closing it, rather than catching errors, keeps their tracebacks whole. */
static const ty_class SCOPE = {
    .name = "paint scope",
    .size = sizeof(ty_paint_scope),
    .metamethods = (const luaL_Reg[]){{"__close", close_scope}, {0}},
};

static int close_scope(lua_State *L) {
    const ty_paint_scope *scope = ty_check_object(L, 1, &SCOPE);
    if (scope->state) ty_painter_leave(ty_check_gfx(L)->painter, *scope);
    return 0;
}

void ty_open_paint_scope(lua_State *L, ty_painter *painter) {
    ty_paint_scope *scope = ty_new_object(L, &SCOPE);
    lua_toclose(L, -1);
    if (ty_painter_enter(painter, scope) != TY_OK)
        ty_fail(L, "pushes, cameras and canvases are nested past the limit of %d", TY_PAINTER_DEPTH_LIMIT);
}

void ty_call_in_paint_scope(lua_State *L, ty_painter *painter) {
    int scope = lua_gettop(L);
    luaL_checkstack(L, scope, "too many arguments");
    for (int i = 2; i < scope; i++) lua_pushvalue(L, i);
    lua_call(L, scope - 3, 0);
    int left_open = ty_painter_leave(painter, *(ty_paint_scope *)lua_touserdata(L, scope));
    if (left_open > 0) ty_fail(L, "the function ended with %d more gfx.push than gfx.pop", left_open);
}

void ty_add_gfx_functions(lua_State *L, const luaL_Reg *functions) {
    const ty_gfx_service *gfx = ty_context_of(L)->services.gfx;
    lua_pushlightuserdata(L, gfx ? gfx->painter : NULL);
    luaL_setfuncs(L, functions, 1);
}

int ty_open_gfx(lua_State *L) {
    ty_open_gfx_sources(L);
    lua_newtable(L);
    ty_open_gfx_state(L);
    ty_open_gfx_shapes(L);
    ty_open_gfx_text(L);
    ty_open_gfx_images(L);
    ty_open_gfx_sprites(L);
    ty_open_gfx_shaders(L);
    ty_open_gfx_camera(L);
    ty_open_gfx_solids(L);
    ty_open_gfx_world(L);
    return 1;
}
