/* The module tycho.host.mods.controls, with which scripts/host/mods/manager.lua works on mods by their
 * number. */
#pragma once

#include <lua.h>

int ty_open_mod_controls(lua_State *L);
