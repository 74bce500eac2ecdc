/* tycho.gfx, and what any binding that draws needs. */
#pragma once

#include "bindings/gfx/service.h"
#include "bindings/object.h"
#include "core/draw/solids.h"

int ty_open_gfx(lua_State *L);

/* Raises under stock Lua. */
ty_gfx_service *ty_check_gfx(lua_State *L);
/* Also raises when nothing is being drawn on, as in update. */
ty_painter *ty_check_painter(lua_State *L);
/* Also raises outside camera:draw. */
ty_painter *ty_check_camera_painter(lua_State *L);

/* For a change of style. Outside drawing that sets what each frame starts with, which a mod may not. */
ty_painter *ty_check_style_painter(lua_State *L);

_Noreturn void ty_draw_error(lua_State *L, ty_status status);

/* For the status of a call that draws. Returns 0. */
static inline int ty_check_drawn(lua_State *L, ty_status status) {
    if (status != TY_OK) ty_draw_error(L, status);
    return 0;
}

/* Runs what follows in a scope of the painter, until the C function returns or raises. Pushes one value. */
void ty_open_paint_scope(lua_State *L, ty_painter *painter);
/* Calls the function at 2 with the arguments between it and that value, and raises if it leaves a push open.
 */
void ty_call_in_paint_scope(lua_State *L, ty_painter *painter);

/* Each adds its functions to the table on top. */
void ty_open_gfx_state(lua_State *L);
void ty_open_gfx_shapes(lua_State *L);
void ty_open_gfx_text(lua_State *L);
void ty_open_gfx_images(lua_State *L);
void ty_open_gfx_sprites(lua_State *L);
void ty_open_gfx_shaders(lua_State *L);
void ty_open_gfx_camera(lua_State *L);
void ty_open_gfx_world(lua_State *L);
void ty_open_gfx_solids(lua_State *L);

/* For those: gives each function the painter as an upvalue, which is quicker to reach than the context. */
void ty_add_gfx_functions(lua_State *L, const luaL_Reg *functions);

/* ty_check_painter, for a function added so. */
static inline ty_painter *ty_own_painter(lua_State *L) {
    ty_painter *painter = lua_touserdata(L, lua_upvalueindex(1));
    return painter && ty_painter_is_drawing(painter) ? painter : ty_check_painter(L);
}
