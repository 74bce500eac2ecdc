#include "bindings/math/math.h"

#include <string.h>

#include "bindings/math/fields.h"
#include "bindings/math/matrix_lists.h"
#include "bindings/math/operations.h"
#include "bindings/math/text.h"
#include "core/math/ease.h"

/* Adds a scope's functions to the table on top, and its metamethods to the metatable of `home`. */
static void add_operations(lua_State *L, const char *scope, ty_kind home) {
    for (const ty_operation *operation = TY_OPERATIONS; operation->scope; operation++) {
        if (strcmp(operation->scope, scope) != 0) continue;
        if (strcmp(operation->name, "__call") == 0)
            lua_getmetatable(L, -1);
        else if (operation->name[0] == '_')
            lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_TYPES[home]);
        else
            lua_pushvalue(L, -1);
        ty_push_operation(L, operation, home);
        lua_setfield(L, -2, operation->name);
        lua_pop(L, 1);
    }
}

/* Bit i of `ones` makes component i 1; the others are 0. */
static void set_constant(lua_State *L, const char *name, ty_kind kind, unsigned ones) {
    void *value = ty_new_value(L, kind, 0);
    for (size_t i = 0; i < TY_TYPES[kind].size / sizeof(double); i++) {
        if (ty_is_ivec(kind))
            ((int64_t *)value)[i] = ones >> i & 1;
        else
            ((double *)value)[i] = ones >> i & 1;
    }
    lua_setfield(L, -2, name);
}

static void add_constants(lua_State *L, ty_kind kind) {
    static const char *const axes[] = {"X", "Y", "Z", "W"};
    if (kind >= TY_QUAT) {
        set_constant(L, "IDENTITY", kind, kind == TY_QUAT ? 1 : kind == TY_MAT3 ? 0x111 : 0x8421);
        return;
    }
    set_constant(L, "ZERO", kind, 0);
    set_constant(L, "ONE", kind, ~0U);
    for (size_t i = 0; ty_component_names(kind)[i]; i++) set_constant(L, axes[i], kind, 1U << i);
}

/* A type's table holds its constants and functions, serves as its methods, and makes values when called. */
static void push_type(lua_State *L, ty_kind kind) {
    static const luaL_Reg text[] = {{"__tostring", ty_value_tostring}, {"__concat", ty_value_concat}, {0}};
    lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_TYPES[kind]);
    int metatable = lua_gettop(L);
    luaL_setfuncs(L, text, 0);
    lua_createtable(L, 0, 64);
    lua_newtable(L);
    lua_setmetatable(L, -2);
    add_operations(L, TY_TYPES[kind].name, kind);
    add_constants(L, kind);
    if (kind >= TY_MAT3) ty_add_matrix_lists(L, kind);
    ty_set_field_access(L, metatable, metatable + 1, kind);
    lua_remove(L, metatable);
}

static int type_of(lua_State *L) {
    luaL_checkany(L, 1);
    return ty_push_string(L, ty_type_name(L, 1));
}

/* The first key to claim a place in a table keeps it, so the commonest are found at the first probe. */
static void push_metatable(lua_State *L, ty_kind kind) {
    lua_createtable(L, 0, 32);
    for (const char *const *event = (const char *const[]){"__index", "__mul", "__add", "__sub", NULL}; *event;
         event++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, *event);
    }
    lua_pushstring(L, TY_TYPES[kind].name);
    lua_setfield(L, -2, "__name");
}

void ty_open_math(lua_State *L) {
    for (ty_kind kind = TY_VEC2; kind < TY_KINDS; kind++) {
        push_metatable(L, kind);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &TY_TYPES[kind]);
    }
    for (ty_kind kind = TY_VEC2; kind < TY_KINDS; kind++) {
        push_type(L, kind);
        lua_setfield(L, -2, TY_TYPES[kind].name);
    }
    add_operations(L, "tycho", TY_VEC2);
    lua_pushcfunction(L, type_of);
    lua_setfield(L, -2, "type");
}

static int push_module(lua_State *L, const char *scope) {
    lua_newtable(L);
    add_operations(L, scope, TY_VEC2);
    return 1;
}

int ty_open_angle(lua_State *L) { return push_module(L, "angle"); }
int ty_open_compass(lua_State *L) { return push_module(L, "compass"); }
int ty_open_geom(lua_State *L) { return push_module(L, "geom"); }

int ty_open_y_up(lua_State *L) {
    push_module(L, "y_up");
    set_constant(L, "RIGHT", TY_VEC3, 1);
    set_constant(L, "UP", TY_VEC3, 2);
    set_constant(L, "FORWARD", TY_VEC3, 4);
    return 1;
}

int ty_bezier_easing(lua_State *L) {
    double controls[4];
    for (int i = 0; i < 4; i++) controls[i] = lua_tonumber(L, lua_upvalueindex(i + 1));
    return ty_push_number(
        L, ty_ease_bezier(ty_check_number(L, 1), controls[0], controls[1], controls[2], controls[3]));
}

static int ease_bezier(lua_State *L) {
    ty_check_range(L, 1, 0, 1), ty_check_finite(L, 2), ty_check_range(L, 3, 0, 1), ty_check_finite(L, 4);
    lua_settop(L, 4);
    lua_pushcclosure(L, ty_bezier_easing, 4);
    return 1;
}

int ty_open_ease(lua_State *L) {
    push_module(L, "ease");
    lua_pushcfunction(L, ease_bezier);
    lua_setfield(L, -2, "bezier");
    return 1;
}
