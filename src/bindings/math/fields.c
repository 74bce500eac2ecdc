#include "bindings/math/fields.h"

#include <string.h>

#include "core/cpu.h"

#define METATABLE lua_upvalueindex(1)
#define METHODS lua_upvalueindex(2)

/* Where the component of that letter is stored, or -1. */
TY_INLINE int component_place(ty_kind kind, char letter) {
    int count = (int)strlen(ty_component_names(kind));
    if (letter < 'w' || letter > 'z') return -1;
    int place = kind == TY_QUAT ? letter - 'w' : (letter - 'x') & 3;
    return place < count ? place : -1;
}

TY_INLINE const void *check_self(lua_State *L, ty_kind kind) {
    const void *self = lua_touserdata(L, 1);
    if (!ty_is_value(L, 1, self, kind, METATABLE)) ty_arg_error(L, 1, TY_TYPES[kind].name);
    return self;
}

/* With the key at 2. */
static _Noreturn void unknown_field(lua_State *L, ty_kind kind) {
    lua_settop(L, 2);
    lua_newtable(L);
    for (const char *letter = ty_component_names(kind); *letter; letter++) {
        lua_pushlstring(L, letter, 1);
        lua_pushboolean(L, true);
        lua_rawset(L, 3);
    }
    for (lua_pushnil(L); lua_next(L, METHODS); lua_pop(L, 1)) {
        if (!lua_isfunction(L, -1)) continue;
        lua_pushvalue(L, -2);
        lua_pushboolean(L, true);
        lua_rawset(L, 3);
    }
    ty_unknown_error(L, lua_pushfstring(L, "%s field", TY_TYPES[kind].name), 2, 3);
}

/* The key is no longer on the stack, and nothing may allocate until it has been read. */
static int swizzle(lua_State *L, ty_kind kind, const char *key, size_t size) {
    const char *self = check_self(L, kind);
    bool fits = size >= 2 && size <= (ty_is_ivec(kind) ? 3U : 4U) && kind != TY_QUAT;
    uint64_t picked[4];
    for (size_t i = 0; fits && i < size; i++) {
        int place = component_place(kind, key[i]);
        fits = place >= 0;
        if (fits) memcpy(&picked[i], self + place * sizeof *picked, sizeof *picked);
    }
    if (fits) {
        ty_kind result = (ty_kind)((ty_is_ivec(kind) ? TY_IVEC2 : TY_VEC2) + size - 2);
        memcpy(ty_new_value(L, result, 0), picked, size * sizeof *picked);
        return 1;
    }
    char copy[64];
    size = size < sizeof copy ? size : sizeof copy;
    lua_settop(L, 1);
    lua_pushlstring(L, memcpy(copy, key, size), size);
    unknown_field(L, kind);
}

TY_INLINE int read_field(lua_State *L, ty_kind kind) {
    size_t size;
    const char *key = lua_tolstring(L, 2, &size);
    if (!key) unknown_field(L, kind);
    int place = size == 1 ? component_place(kind, key[0]) : -1;
    if (place >= 0 && ty_is_ivec(kind))
        return ty_push_integer(L, ((const int64_t *)check_self(L, kind))[place]);
    if (place >= 0) return ty_push_number(L, ((const double *)check_self(L, kind))[place]);
    if (lua_rawget(L, METHODS) == LUA_TFUNCTION) return 1;
    return swizzle(L, kind, key, size);
}

#define DEFINE_INDEX(type, kind)                                                                             \
    static int type##_index(lua_State *L) { return read_field(L, kind); }
TY_EACH_TYPE(DEFINE_INDEX)

static int refuse_write(lua_State *L) {
    lua_settop(L, 3);
    ty_kind kind = ty_kind_of(L, 1);
    const char *type = ty_type_name(L, 1), *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (kind == TY_QUAT || strlen(key) != 1 || component_place(kind, key[0]) < 0)
        ty_error(L, "a %s cannot be changed; make a new one", type);
    ty_error(L, "a %s cannot be changed; use v = v:with_%s(%s)", type, key, ty_describe(L, 3));
}

void ty_set_field_access(lua_State *L, int metatable, int methods, ty_kind kind) {
#define LIST_INDEX(type, kind) [kind] = type##_index,
    static const lua_CFunction indexers[TY_KINDS] = {TY_EACH_TYPE(LIST_INDEX)};
    lua_pushvalue(L, metatable);
    lua_pushvalue(L, methods);
    lua_pushcclosure(L, indexers[kind], 2);
    lua_setfield(L, metatable, "__index");
    lua_pushcfunction(L, refuse_write);
    lua_setfield(L, metatable, "__newindex");
}

void ty_push_methods(lua_State *L, ty_kind kind) {
    int top = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &TY_TYPES[kind]);
    lua_getfield(L, -1, "__index");
    if (!lua_iscfunction(L, -1) || !lua_getupvalue(L, -1, 2) || !lua_istable(L, -1)) lua_pushnil(L);
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
}
