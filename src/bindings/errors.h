/* Raising errors that name the function, the argument and the value, at the line of the user's code. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "core/status.h"

/* All formats are lua_pushfstring's: %s %d %f %I %%. */

/* Raises the message as it is. */
_Noreturn void ty_error(lua_State *L, const char *format, ...);

/* Raises "gfx.circle: " and the message. */
_Noreturn void ty_fail(lua_State *L, const char *format, ...);

/* Raises "bad argument #2 to 'gfx.circle' (EXPECTED expected, got VALUE)". A negative index means an
 * option, whose name lies just below it on the stack. In a field's setter, the field is named. */
_Noreturn void ty_arg_error(lua_State *L, int index, const char *expected);

/* Raises "unknown WHAT 'x'; did you mean 'y'?" for the key at `index`. The candidates are the string keys
 * of the table at `known`. */
_Noreturn void ty_unknown_error(lua_State *L, const char *what, int index, int known);

/* Raises in general words unless the status is TY_OK. Returns 0. */
int ty_check_status(lua_State *L, ty_status status);

/* Pushes and returns a short text for any value: 1.5, "abc", vec2(1, 2), table, body. Runs no Lua code. */
const char *ty_describe(lua_State *L, int index);

/* As tycho.type gives it: Lua's name, or that of a userdata's type. Valid while the value lives. */
const char *ty_type_name(lua_State *L, int index);
