/* Read-only tables, as a mod gets them. A view is an empty table whose metatable leads to the contents. */
#pragma once

#include <stdbool.h>

#include <lua.h>

/* Pushes a view of the table at an absolute index. */
void ty_push_view(lua_State *L, int contents);

/* False, with nothing pushed, for any other table. */
bool ty_push_contents(lua_State *L, int index);

/* Lua's `next`, which also sees into views and shared tables. */
int ty_next(lua_State *L);

/* A `__pairs` that goes by that. */
int ty_pairs(lua_State *L);
