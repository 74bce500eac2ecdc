/* A mod's Lua state, and what is in it. The two lua_CFunctions run in that state, with the ty_mod at 1. */
#pragma once

#include "host/mods/source.h"

/* Gives the mod's party a state with nothing in it, or stops it. */
void ty_sandbox_create(ty_mod *mod);

/* Returns what mod.lua returns. It has no globals. */
int ty_sandbox_read_manifest(lua_State *L);

/* Opens the libraries, and returns what scripts/host/mods/sandbox.lua returns. */
int ty_sandbox_furnish(lua_State *L);

/* tycho.mods.shared, for any state. */
int ty_mark_shared(lua_State *L);
