/* Math values as text. */
#pragma once

#include <lua.h>

int ty_value_tostring(lua_State *L);
int ty_value_concat(lua_State *L);
