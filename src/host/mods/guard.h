/* Runs a mod's code so that it can be stopped at any moment, and keeps count of its CPU time.
 *
 * Stopping jumps straight back to where the mod was entered, past any pcall, and its state is never entered
 * again. A timer on the thread's CPU time finds out who is running, so entering costs no system call. For a
 * mod that is late it sets a hook; where no hook runs, as in a finalizer or in string.find, the timer's
 * handler jumps by itself, but only out of Lua's own code, which shares nothing with other states. */
#pragma once

#include "host/mods/party.h"

/* Returns NULL, or why the timer cannot run. Harmless to repeat. */
const char *ty_guard_start(void);
void ty_guard_end(void);

/* Gives every mod its time afresh, unless one is running. */
void ty_guard_new_period(bool loading);
bool ty_guard_is_idle(void);

/* Calls `work`, which must not raise, as the party. False if that is a mod and has been stopped. In the game,
 * `payer` is the mod whose time and memory the work counts as, or NULL. */
bool ty_guard_run(ty_party *party, ty_party *payer, void (*work)(void *), void *data);
ty_party *ty_guard_payer(void);

/* For a party that has called out and tidied up: does not return if it is a mod that was stopped meanwhile.
 */
void ty_guard_resume(ty_party *party);

/* Whether calls across have used too much of the C stack for a mod to make another. */
bool ty_guard_is_too_deep(void);

/* Has the mod checked against its limits before it runs much further. */
void ty_guard_request_review(ty_party *mod);

/* Stops the mod that is running. The reason gets its file and line. */
__attribute__((format(printf, 1, 2))) _Noreturn void ty_guard_stop(const char *format, ...);

/* Runs `work` for the mod that is running, with the time not counted as its own. */
void ty_guard_excuse(void (*work)(void *), void *data);

/* For the wrapper of lua_resume: the same, and the guard knows which coroutine runs. */
int ty_guard_resume_coroutine(int (*resume)(lua_State *, lua_State *, int, int *), lua_State *L,
                              lua_State *from, int arguments, int *results);

enum { TY_POSITION_SIZE = LUA_IDSIZE + 16 };

/* Writes "file:line: " of the innermost call from `level` on that is not Tycho's own, or nothing. */
bool ty_user_position(lua_State *L, int level, char text[TY_POSITION_SIZE]);
