/* A peer: the same arithmetic, bound as Lua's manual teaches, with luaL_checkudata and luaL_setmetatable. */
#include <lauxlib.h>

#include "core/math/mat4.h"

#define TYPE(name)                                                                                           \
    static ty_##name *check_##name(lua_State *L, int index) { return luaL_checkudata(L, index, #name); }     \
    static int push_##name(lua_State *L, ty_##name value) {                                                  \
        *(ty_##name *)lua_newuserdatauv(L, sizeof value, 0) = value;                                         \
        luaL_setmetatable(L, #name);                                                                         \
        return 1;                                                                                            \
    }
TYPE(vec3)
TYPE(quat)
TYPE(mat4)

static int push_number(lua_State *L, double x) { return lua_pushnumber(L, x), 1; }
static double number(lua_State *L, int index) { return luaL_checknumber(L, index); }

static int vec3_new(lua_State *L) {
    return push_vec3(L, (ty_vec3){number(L, 1), number(L, 2), number(L, 3)});
}
static int vec3_add(lua_State *L) { return push_vec3(L, ty_vec3_add(*check_vec3(L, 1), *check_vec3(L, 2))); }
static int vec3_sub(lua_State *L) { return push_vec3(L, ty_vec3_sub(*check_vec3(L, 1), *check_vec3(L, 2))); }
static int vec3_mul(lua_State *L) { return push_vec3(L, ty_vec3_scale(*check_vec3(L, 1), number(L, 2))); }
static int vec3_normalize(lua_State *L) { return push_vec3(L, ty_vec3_normalize(*check_vec3(L, 1))); }
static int vec3_dot(lua_State *L) {
    return push_number(L, ty_vec3_dot(*check_vec3(L, 1), *check_vec3(L, 2)));
}
static int vec3_length(lua_State *L) {
    return push_number(L, sqrt(ty_vec3_length_squared(*check_vec3(L, 1))));
}

static int vec3_index(lua_State *L) {
    const ty_vec3 *v = check_vec3(L, 1);
    const char *key = luaL_checkstring(L, 2);
    if (key[0] >= 'x' && key[0] <= 'z' && !key[1]) return push_number(L, ty_vec3_at(*v, key[0] - 'x'));
    lua_rawget(L, lua_upvalueindex(1));
    return 1;
}

static int quat_new(lua_State *L) {
    return push_quat(L, (ty_quat){number(L, 1), number(L, 2), number(L, 3), number(L, 4)});
}

static int quat_mul(lua_State *L) {
    const ty_vec3 *v = luaL_testudata(L, 2, "vec3");
    if (v) return push_vec3(L, ty_quat_rotate(*check_quat(L, 1), *v));
    return push_quat(L, ty_quat_mul(*check_quat(L, 1), *check_quat(L, 2)));
}

static int mat4_from_rows(lua_State *L) {
    ty_mat4 m;
    for (int i = 0; i < 16; i++) lua_geti(L, 1, i + 1), m.m[i / 4][i % 4] = number(L, -1);
    return push_mat4(L, m);
}

static int mat4_mul(lua_State *L) {
    const ty_vec3 *v = luaL_testudata(L, 2, "vec3");
    if (v) return push_vec3(L, ty_mat4_transform_point(*check_mat4(L, 1), *v));
    return push_mat4(L, ty_mat4_mul(*check_mat4(L, 1), *check_mat4(L, 2)));
}

int luaopen_textbook(lua_State *L);

int luaopen_textbook(lua_State *L) {
    luaL_newmetatable(L, "quat");
    luaL_setfuncs(L, (const luaL_Reg[]){{"__mul", quat_mul}, {0}}, 0);
    luaL_newmetatable(L, "mat4");
    luaL_setfuncs(L, (const luaL_Reg[]){{"__mul", mat4_mul}, {0}}, 0);
    luaL_newmetatable(L, "vec3");
    luaL_setfuncs(L, (const luaL_Reg[]){{"__add", vec3_add}, {"__sub", vec3_sub}, {"__mul", vec3_mul}, {0}},
                  0);
    lua_newtable(L);
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"normalize", vec3_normalize}, {"dot", vec3_dot}, {"length", vec3_length}, {0}},
        0);
    lua_pushcclosure(L, vec3_index, 1);
    lua_setfield(L, -2, "__index");
    lua_newtable(L);
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"vec3", vec3_new}, {"quat", quat_new}, {"from_rows", mat4_from_rows}, {0}}, 0);
    return 1;
}
