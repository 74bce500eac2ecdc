/* tycho.host.native: what the scripts in scripts/host need from the program. */
#pragma once

#include <lua.h>

int ty_open_native(lua_State *L);
