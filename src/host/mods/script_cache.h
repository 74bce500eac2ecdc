/* Tycho's own scripts, compiled once for all mods. */
#pragma once

#include <lua.h>

#include "core/embedded.h"

/* As luaL_loadbuffer. */
int ty_load_cached_script(lua_State *L, const ty_embedded_file *script, const char *chunk_name);
