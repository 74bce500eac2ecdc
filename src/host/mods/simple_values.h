/* Values that can go straight from one state's stack to another's, since pushing them cannot raise: a mod's
 * allocator never fails, and the game's is asked beforehand. */
#pragma once

#include <string.h>

#include "host/mods/party.h"

static inline bool ty_is_same_value(const void *a, const void *b, ty_kind kind) {
    if (ty_kind_at(b) != kind) return false;
    return (kind == TY_VEC3 ? memcmp(a, b, sizeof(ty_vec3)) : memcmp(a, b, TY_TYPES[kind].size)) == 0;
}

/* Calls in a loop often repeat an argument, such as the player's position. One that comes twice running in
 * the same place is kept, and serves for as long as it goes on coming. */
static inline bool ty_copy_math_value(const void *value, int place, ty_party *to, lua_State *L) {
    if (!ty_in_value_range(value)) return false;
    ty_kind kind = ty_kind_at(value);
    ty_recent_value *recent = &to->recent[place % TY_RECENT_VALUES];
    bool is_repeated = recent->original == value;
    if (is_repeated && recent->copy && ty_is_same_value(value, recent->copy, kind))
        return lua_rawgeti(L, LUA_REGISTRYINDEX, recent->slot), true;
    if (ty_is_game(to) && !ty_heap_has_slot(to->heap, kind)) return false;

    ty_wanted_kind = kind;
    void *copy = lua_newuserdatauv(L, TY_TYPES[kind].size, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, to->metatable_slots[kind]);
    lua_setmetatable(L, -2);
    if (kind == TY_VEC3)
        *(ty_vec3 *)copy = *(const ty_vec3 *)value;
    else
        memcpy(copy, value, TY_TYPES[kind].size);
    recent->original = value;
    if (!is_repeated || !ty_in_value_range(copy)) return true;
    lua_pushvalue(L, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, recent->slot);
    recent->copy = copy;
    return true;
}

/* Only reads `from`. False at the first value that needs a parcel. */
static inline bool ty_copy_simple(lua_State *from, int first, int count, ty_party *to, lua_State *L) {
    for (int index = first; index < first + count; index++) {
        int type = lua_type(from, index);
        if (type == LUA_TNUMBER) {
            if (lua_isinteger(from, index))
                lua_pushinteger(L, lua_tointeger(from, index));
            else
                lua_pushnumber(L, lua_tonumber(from, index));
        } else if (type == LUA_TUSERDATA) {
            if (!ty_copy_math_value(lua_touserdata(from, index), index - first, to, L)) return false;
        } else if (type == LUA_TBOOLEAN) {
            lua_pushboolean(L, lua_toboolean(from, index));
        } else if (type == LUA_TNIL) {
            lua_pushnil(L);
        } else if (type == LUA_TSTRING && !ty_is_game(to)) {
            lua_pushlstring(L, lua_tostring(from, index), lua_rawlen(from, index));
        } else {
            return false;
        }
    }
    return true;
}
