/* Runs the game's Lua files, each under an owner of its own. Both functions may raise. */
#pragma once

#include "host/host.h"

/* Lets `require` find NAME.lua and NAME/init.lua among the game's files, before the system's. */
void ty_loader_add_searcher(lua_State *L);

/* Runs the main file, with the game's arguments. */
void ty_loader_run_main(lua_State *L);
