/* What makes two runs of a game alike: one order for `pairs`, one result from `table.sort`, and random
 * numbers that do not depend on how many frames were drawn. */
#pragma once

#include <lua.h>

/* For a state with the table and math libraries open; may raise. Seeds as math.randomseed(seed) does. */
void ty_make_repeatable(lua_State *L, lua_Integer seed);

/* Exchanges math.random's generator with a second one. Call it before and after drawing. */
void ty_swap_random_stream(lua_State *L);
