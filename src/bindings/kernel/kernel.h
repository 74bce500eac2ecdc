/* tycho.kernel. */
#pragma once

#include <lua.h>

int ty_open_kernel(lua_State *L);
