/* tycho.input, and the key, text and resize events. */
#pragma once

#include <lua.h>

int ty_open_input(lua_State *L);

/* Has each tick of this state take in the queued input and emit its events. The host does so for one of the
 * states that share its input; a state without that service has input of its own, and needs no call. */
void ty_input_join_tick(lua_State *L);
