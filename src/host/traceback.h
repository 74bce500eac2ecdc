/* Errors as the user reads them. */
#pragma once

#include <lua.h>

/* A message handler: turns any error value into text, with the calls that led to it less Tycho's own. */
int ty_traceback(lua_State *L);
