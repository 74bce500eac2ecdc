/* gfx.world, which is written in scripts/tycho/internal/draw_world.lua. This tells it where the camera looks.
 */
#include "bindings/gfx/gfx.h"
#include "bindings/modules.h"
#include "bindings/values.h"

/* Metres from the eye beyond which a flat view shows nothing. */
static double reach_of(const ty_paint_state *state) {
    if (!ty_mat3x4_near(state->model, TY_MAT3X4_IDENTITY, 0)) return INFINITY;
    return hypot(state->width, state->height) / state->magnification;
}

/* Flat shapes from the side lie in the xz plane, so a camera that does not look along y gets solids. */
static const char *view_of(const ty_paint_state *state) {
    static const char *const views[] = {"top", "side", "perspective"};
    bool sees_y = state->lens.m[0][1] != 0 || state->lens.m[1][1] != 0;
    return views[state->view == TY_VIEW_SIDE && sees_y ? TY_VIEW_PERSPECTIVE : state->view];
}

static int gfx_world(lua_State *L) {
    lua_settop(L, 2);
    lua_pushnil(L);
    ty_require(L, "tycho.internal.draw_world");
    lua_rotate(L, 1, 2); /* the scope calls what is at 2, with the rest */
    ty_painter *painter = ty_check_painter(L);
    if (painter->state->in_camera) {
        ty_push_string(L, view_of(painter->state));
        ty_push_vec3(L, painter->state->eye);
        ty_push_number(L, reach_of(painter->state));
    }
    ty_open_paint_scope(L, painter);
    ty_call_in_paint_scope(L, painter);
    return 0;
}

void ty_open_gfx_world(lua_State *L) {
    ty_add_gfx_functions(L, (const luaL_Reg[]){{"world", gfx_world}, {0}});
}
