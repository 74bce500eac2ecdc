/* Replaces closures wherever a Lua state keeps them. */
#pragma once

#include <lua.h>

/* (chunk name, choose): calls `choose(closure, last line)` once for each closure from that chunk, and puts
 * what it returns, if anything, in the closure's place: in tables, upvalues, user values and the variables of
 * waiting coroutines. The calling coroutine's own variables are left alone. */
int ty_replace_functions(lua_State *L);
