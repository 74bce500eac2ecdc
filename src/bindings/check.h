/* tycho.check: the bindings' errors, for modules written in Lua. */
#pragma once

#include <lua.h>

int ty_open_check(lua_State *L);
