#include "bindings/values.h"

#define DESCRIBE(type, kind) [kind] = {#type, sizeof(ty_##type)},
const ty_type TY_TYPES[TY_KINDS] = {TY_EACH_TYPE(DESCRIBE)};

ty_value_range ty_values;
_Thread_local ty_kind ty_wanted_kind;

bool ty_has_metatable(lua_State *L, int index, ty_kind kind, int metatable) {
    if (!lua_getmetatable(L, index)) return false;
    if (!metatable) lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_TYPES[kind]);
    bool matches = lua_topointer(L, -1) == lua_topointer(L, metatable ? metatable : -2);
    lua_pop(L, metatable ? 1 : 2);
    return matches;
}

ty_kind ty_kind_of(lua_State *L, int index) {
    const void *value = lua_touserdata(L, index);
    if (ty_in_value_range(value)) return ty_kind_at(value);
    size_t size = value ? lua_rawlen(L, index) : 0;
    for (ty_kind kind = TY_VEC2; size && kind < TY_KINDS; kind++)
        if (TY_TYPES[kind].size == size && ty_has_metatable(L, index, kind, 0)) return kind;
    return TY_NO_KIND;
}

bool ty_to_point(lua_State *L, int index, ty_vec3 *point) {
    const ty_vec3 *full = ty_test_vec3(L, index);
    const ty_vec2 *flat = full ? NULL : ty_test_vec2(L, index);
    if (full || flat) *point = full ? *full : ty_vec2_to_vec3(*flat, 0);
    return full || flat;
}

ty_vec3 ty_check_point(lua_State *L, int index) {
    ty_vec3 point;
    if (!ty_to_point(L, index, &point)) ty_arg_error(L, index, "vec2 or vec3");
    if (!ty_vec3_is_finite(point)) ty_arg_error(L, index, "finite vector");
    return point;
}

ty_vec3 ty_check_extent(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TNUMBER) return ty_vec3_splat(ty_check_finite(L, index));
    const ty_vec3 *extent = ty_test_vec3(L, index);
    if (!extent || !ty_vec3_is_finite(*extent)) ty_arg_error(L, index, "finite vec3 or number");
    return *extent;
}

ty_quat ty_check_rotation(lua_State *L, int index) {
    ty_quat rotation = ty_check_quat(L, index);
    if (!ty_quat_is_finite(rotation)) ty_arg_error(L, index, "finite quat");
    return rotation;
}

ty_mat3x4 ty_check_affine(lua_State *L, int index) {
    ty_mat3x4 matrix;
    switch (ty_kind_of(L, index)) {
    case TY_MAT3: matrix = ty_mat3_to_mat3x4(ty_check_mat3(L, index)); break;
    case TY_MAT4: matrix = ty_mat4_to_mat3x4(ty_check_mat4(L, index)); break;
    default: matrix = ty_check_mat3x4(L, index);
    }
    if (!ty_mat3x4_is_finite(matrix)) ty_arg_error(L, index, "finite matrix");
    return matrix;
}
