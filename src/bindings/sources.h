/* Tycho's own Lua files, whose annotations are what help, the reference and editors know. */
#pragma once

#include <lua.h>

#include "core/embedded.h"

/* Named by their paths below scripts/: "tycho/task.lua" and "types/gfx.lua". */
extern const ty_embedded_file ty_scripts[], ty_type_stubs[];

/* Pushes a table of their texts by name. */
int ty_open_sources(lua_State *L);
