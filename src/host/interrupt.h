/* Ctrl-C and SIGTERM. A signal only leaves a note for the loop; Lua code that keeps the loop from reading it
 * is stopped with an error. If even that goes unanswered, the next signal kills the program. */
#pragma once

#include <lua.h>

void ty_interrupt_install(void);

/* The state to stop, or NULL. */
void ty_interrupt_watch(lua_State *L);

/* The signal that has come, or 0. */
int ty_interrupt_pending(void);

/* Answers it, so that Lua code runs freely again. */
int ty_interrupt_take(void);

/* A function, safe in a signal handler, to call before a signal kills the program. */
void ty_interrupt_on_kill(void (*clean_up)(void));
