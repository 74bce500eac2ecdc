#include "bindings/gfx/indices.h"

#include "bindings/kernel/array.h"

void ty_check_mesh_indices(lua_State *L, size_t vertex_count, uint32_t *indices, size_t count) {
    const ty_array *array = ty_test_array(L, -1);
    bool are_numbers = array && array->kind == TY_ARRAY_NUMBER && array->count >= count;
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        if (are_numbers)
            lua_pushnumber(L, ty_array_lane(array, 0)[i]);
        else
            lua_geti(L, -1, (lua_Integer)i + 1);
        lua_Integer index = lua_type(L, -1) == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
        if (index < 1 || (size_t)index > vertex_count)
            ty_fail(L, "mesh index %I is %s, but the vertices count from 1 to %I", (lua_Integer)i + 1,
                    ty_describe(L, -1), (lua_Integer)vertex_count);
        indices[i] = (uint32_t)(index - 1);
    }
}
