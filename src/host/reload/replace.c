#include "host/reload/replace.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>

#include "bindings/values.h"

/* Places on the stack. SEEN maps each object met to its replacement, or false. MOVED maps the keys of the
 * table being visited to their replacements, since a table cannot gain keys while it is walked. */
enum { CHUNK_NAME = 1, CHOOSE, SEEN, WAITING, MOVED, OBJECT };

typedef struct {
    lua_State *L;
    const char *chunk_name;
    lua_Integer waiting;
} walk;

static void push_replacement(const walk *w, int index) {
    lua_State *L = w->L;
    lua_Debug info;
    if (lua_type(L, index) == LUA_TFUNCTION) {
        lua_pushvalue(L, index);
        lua_getinfo(L, ">S", &info);
        if (strcmp(info.source, w->chunk_name) == 0) {
            lua_pushvalue(L, CHOOSE);
            lua_pushvalue(L, index);
            lua_pushinteger(L, info.lastlinedefined);
            lua_call(L, 2, 1);
            if (lua_isfunction(L, -1)) return;
            lua_pop(L, 1);
        }
    }
    lua_pushboolean(L, false);
}

static void remember(lua_State *L, int object, int replacement) {
    lua_pushvalue(L, object);
    lua_pushvalue(L, replacement);
    lua_rawset(L, SEEN);
}

/* Queues the value on top for a visit. If it has a replacement, that takes its place on top. */
static bool meet(walk *w) {
    lua_State *L = w->L;
    int type = lua_type(L, -1), value = lua_gettop(L);
    if (type < LUA_TTABLE || (type == LUA_TUSERDATA && ty_in_value_range(lua_touserdata(L, -1))))
        return false;
    lua_pushvalue(L, value);
    if (lua_rawget(L, SEEN) == LUA_TNIL) {
        lua_pushvalue(L, value);
        lua_rawseti(L, WAITING, ++w->waiting);
        push_replacement(w, value);
        remember(L, value, value + 2);
        if (lua_toboolean(L, -1)) {
            lua_pushboolean(L, false);
            remember(L, value + 2, value + 3);
            lua_pop(L, 1);
        }
    }
    bool replaced = lua_toboolean(L, -1);
    if (replaced) lua_replace(L, value);
    lua_settop(L, value);
    return replaced;
}

static void move_keys(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, MOVED);) {
        lua_pushvalue(L, -2);
        lua_rawget(L, OBJECT);
        lua_rawset(L, OBJECT);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, OBJECT);
    }
    lua_newtable(L);
    lua_replace(L, MOVED);
}

static void visit_table(walk *w) {
    enum { KEY = OBJECT + 1, VALUE };
    lua_State *L = w->L;
    bool keys_move = false;
    for (lua_pushnil(L); lua_next(L, OBJECT); lua_settop(L, KEY)) {
        if (meet(w)) {
            lua_pushvalue(L, KEY);
            lua_pushvalue(L, VALUE);
            lua_rawset(L, OBJECT);
        }
        if (lua_type(L, KEY) < LUA_TTABLE) continue;
        lua_pushvalue(L, KEY);
        lua_pushvalue(L, KEY);
        if (!meet(w)) continue;
        lua_rawset(L, MOVED);
        keys_move = true;
    }
    if (keys_move) move_keys(L);
}

static void visit_function(walk *w) {
    for (int i = 1; lua_getupvalue(w->L, OBJECT, i); i++, lua_settop(w->L, OBJECT))
        if (meet(w)) lua_setupvalue(w->L, OBJECT, i);
}

static void visit_userdata(walk *w) {
    for (int i = 1; lua_getiuservalue(w->L, OBJECT, i) != LUA_TNONE; i++, lua_settop(w->L, OBJECT))
        if (meet(w)) lua_setiuservalue(w->L, OBJECT, i);
}

/* Negative numbers are the frame's `...`. */
static void visit_locals(walk *w, lua_State *thread, const lua_Debug *frame, int direction) {
    for (int i = direction; lua_getlocal(thread, frame, i); i += direction, lua_settop(w->L, OBJECT)) {
        lua_xmove(thread, w->L, 1);
        if (!meet(w)) continue;
        lua_xmove(w->L, thread, 1);
        lua_setlocal(thread, frame, i);
    }
}

static void visit_thread(walk *w) {
    lua_State *L = w->L, *thread = lua_tothread(L, OBJECT);
    lua_Debug frame;
    if (thread == L || !lua_checkstack(thread, 2)) return;
    for (int level = 0; lua_getstack(thread, level, &frame); level++) {
        visit_locals(w, thread, &frame, 1);
        visit_locals(w, thread, &frame, -1);
        lua_getinfo(thread, "f", &frame);
        lua_xmove(thread, L, 1);
        meet(w);
        lua_pop(L, 1);
    }
    if (lua_getstack(thread, 0, &frame) || lua_gettop(thread) == 0) return;
    lua_xmove(thread, L, 1); /* the function of a coroutine that has not started */
    meet(w);
    lua_xmove(L, thread, 1);
}

static void visit(walk *w) {
    if (lua_getmetatable(w->L, OBJECT)) meet(w);
    lua_settop(w->L, OBJECT);
    switch (lua_type(w->L, OBJECT)) {
    case LUA_TTABLE: visit_table(w); break;
    case LUA_TFUNCTION: visit_function(w); break;
    case LUA_TUSERDATA: visit_userdata(w); break;
    default: visit_thread(w);
    }
}

static int walk_heap(lua_State *L) {
    walk w = {L, lua_tostring(L, CHUNK_NAME), 0};
    lua_settop(L, CHOOSE);
    for (int i = SEEN; i <= MOVED; i++) lua_newtable(L);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    meet(&w);
    while (w.waiting > 0) {
        lua_settop(L, MOVED);
        lua_rawgeti(L, WAITING, w.waiting--);
        visit(&w);
    }
    return 0;
}

/* The collector rests meanwhile, as a finalizer could change a table in the middle of its visit. */
int ty_replace_functions(lua_State *L) {
    luaL_checkstring(L, CHUNK_NAME);
    luaL_checktype(L, CHOOSE, LUA_TFUNCTION);
    lua_settop(L, CHOOSE);
    lua_pushcfunction(L, walk_heap);
    lua_insert(L, 1);
    bool collecting = lua_gc(L, LUA_GCISRUNNING) == 1;
    if (collecting) lua_gc(L, LUA_GCSTOP);
    int status = lua_pcall(L, 2, 0, 0);
    if (collecting) lua_gc(L, LUA_GCRESTART);
    return status == LUA_OK ? 0 : lua_error(L);
}
