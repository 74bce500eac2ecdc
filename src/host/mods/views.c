#include "host/mods/views.h"

#include "bindings/args.h"
#include "host/mods/calls.h"
#include "host/mods/stand_ins.h"

static int refuse_write(lua_State *L) {
    ty_error(L,
             "cannot set %s: the table is a read-only copy, so the write would be lost; "
             "its owner can pass it through tycho.mods.shared",
             ty_describe(L, 2));
}

bool ty_push_contents(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return false;
    bool is_view = lua_rawgetp(L, -1, &TY_VIEW_KEY) == LUA_TTABLE;
    lua_remove(L, -2);
    if (!is_view) lua_pop(L, 1);
    return is_view;
}

int ty_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (lua_getmetatable(L, 1)) {
        lua_pop(L, 1);
        ty_ref *shared = ty_ref_behind(L, 1);
        if (shared) return ty_ask(L, shared, TY_ASK_NEXT, 2);
        if (ty_push_contents(L, 1)) lua_replace(L, 1);
    }
    return lua_next(L, 1) ? 2 : (lua_pushnil(L), 1);
}

int ty_pairs(lua_State *L) {
    lua_pushcfunction(L, ty_next);
    lua_pushvalue(L, 1);
    return 2;
}

static int view_length(lua_State *L) {
    return ty_push_integer(L, ty_push_contents(L, 1) ? (lua_Integer)lua_rawlen(L, -1) : 0);
}

void ty_push_view(lua_State *L, int contents) {
    static const luaL_Reg METAMETHODS[] = {
        {"__newindex", refuse_write}, {"__pairs", ty_pairs}, {"__len", view_length}, {0}};
    lua_newtable(L);
    lua_createtable(L, 0, 6);
    luaL_setfuncs(L, METAMETHODS, 0);
    lua_pushvalue(L, contents);
    lua_setfield(L, -2, "__index");
    lua_pushvalue(L, contents);
    lua_rawsetp(L, -2, &TY_VIEW_KEY);
    lua_pushliteral(L, "read-only");
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
}
