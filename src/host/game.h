/* The game's Lua state, and the one way into it. */
#pragma once

#include "host/host.h"

/* Makes the state, then runs -e, the main file and tycho.load. A failure is left in `host->error`. */
void ty_game_start(ty_host *host);

/* Emits "quit", unless an error has stopped the game. */
void ty_game_end(ty_host *host);
void ty_game_close(ty_host *host);

/* Calls `function` with an empty stack. An error is reported, and stops the game. */
bool ty_game_call(ty_host *host, lua_CFunction function);

/* The same with `data` as a light userdata at 1, for work whose failure is reported but stops nothing. */
bool ty_game_try(ty_host *host, lua_CFunction function, void *data);

/* Reports the message, and stops the game with it. */
void ty_game_fail(ty_host *host, const char *message);
void ty_game_clear_error(ty_host *host);

/* Calls a function of the loop's module with the arguments on the stack; see bindings/loop.h. */
void ty_call_loop(lua_State *L, const char *name, int arguments, int results);

/* Calls a function of scripts/host/MODULE.lua with the arguments on the stack. */
void ty_call_script(lua_State *L, const char *module, const char *name, int arguments, int results);

ty_host *ty_host_of(lua_State *L);
