/* The tick and its events, from C. They are written in scripts/tycho/internal/loop.lua and events.lua.
 * Everything here runs Lua code and may raise. */
#pragma once

#include <stdbool.h>

#include <lua.h>

/* Adds step, time, config, quit, on, emit and filter to the `tycho` table. */
void ty_open_loop(lua_State *L);

/* Pushes a field of the loop's module. The host uses:
 *   load()        calls the game's tycho.load      step()       one tick
 *   draw(alpha)   tycho.draw and the handlers      busy()       whether anything is left to run
 *   settings      what tycho.config has set        quit_status  nil until tycho.quit is called
 *   time          tick, now, dt and scale          draws()      whether the game draws anything */
void ty_push_loop_field(lua_State *L, const char *name);

/* Pushes one of the settings of tycho.config. */
void ty_push_config(lua_State *L, const char *key);

/* tycho.time.dt */
double ty_tick_seconds(lua_State *L);

/* Has `step(dt)` called in each tick, at "input", "tasks", "physics" or "sound". `busy`, which may be NULL,
 * returns whether the program must go on for it. */
void ty_join_stage(lua_State *L, const char *stage, lua_CFunction step, lua_CFunction busy);

/* Whether tycho.on has a live handler for the event, so that nobody builds arguments in vain. */
bool ty_has_handlers(lua_State *L, const char *event);

/* tycho.emit, with the arguments popped from the stack. */
void ty_emit(lua_State *L, const char *event, int arguments);

/* Whether the running code is in a task that is being skipped. */
bool ty_is_skipping(lua_State *L);
