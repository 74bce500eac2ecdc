#include "bindings/kernel/array.h"
#include "bindings/transform/transform.h"
#include "bindings/values.h"

const char *const TY_CHANNEL_NAMES[] = {"position", "rotation", "scale", NULL};

void *ty_give_memory(lua_State *L, size_t bytes) {
    void *memory = lua_newuserdatauv(L, bytes, 0);
    lua_setiuservalue(L, -2, TY_MEMORY_VALUE);
    return memory;
}

ty_skeleton *ty_link_skeleton(lua_State *L, int index) {
    lua_pushvalue(L, index);
    lua_setiuservalue(L, -2, TY_LINK_VALUE);
    return lua_touserdata(L, index);
}

ty_keyframe ty_check_channel(lua_State *L, int index, ty_channel channel) {
    ty_keyframe key = {.parts = {0}};
    if (channel == TY_ROTATION)
        key.rotation = ty_check_rotation(L, index);
    else
        key.vector = channel == TY_SCALE ? ty_check_extent(L, index) : ty_check_point(L, index);
    return key;
}

ty_trs ty_read_trs(lua_State *L, int table, ty_trs trs) {
    int top = lua_gettop(L);
    if (ty_option(L, table, "position")) trs.position = ty_check_channel(L, TY_OPTION, TY_POSITION).vector;
    if (ty_option(L, table, "rotation")) trs.rotation = ty_check_channel(L, TY_OPTION, TY_ROTATION).rotation;
    if (ty_option(L, table, "scale")) trs.scale = ty_check_channel(L, TY_OPTION, TY_SCALE).vector;
    lua_settop(L, top);
    return trs;
}

ty_array *ty_prepare_output(lua_State *L, int index, size_t count) {
    if (lua_isnil(L, index)) {
        ty_push_array(L, TY_ARRAY_VEC3, count);
        lua_replace(L, index);
    }
    ty_array *array = ty_check_array_of(L, index, TY_ARRAY_VEC3);
    if (array->count != count) ty_resize_array(L, index, count);
    return array;
}
