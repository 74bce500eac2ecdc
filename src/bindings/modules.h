/* The `tycho` table, whose modules load on first use: those in C listed in modules.c, and each
 * scripts/tycho/NAME.lua. They load under the root owner, whoever asks first. */
#pragma once

#include <stdbool.h>

#include <lua.h>

/* How the chunk name of each embedded script starts. */
#define TY_SCRIPT_PREFIX "@[tycho]"

/* Pushes the new `tycho` table, and lets `require` find its modules where the state has `package`. */
void ty_open_modules(lua_State *L);

void ty_push_tycho(lua_State *L);

/* Pushes a built-in module by its full name, such as "tycho.task", loading it if need be.
 * False, with nothing pushed, if there is none of that name. */
bool ty_require(lua_State *L, const char *name);

/* The same, for one that is loaded already. */
bool ty_push_if_loaded(lua_State *L, const char *name);

/* Pushes a field of a built-in module, loading that if need be. */
void ty_push_module_field(lua_State *L, const char *module, const char *name);
