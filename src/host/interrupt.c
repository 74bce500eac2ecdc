#include "host/interrupt.h"

#include <lauxlib.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>

#include "bindings/modules.h"
#include "core/prefix.h"
#include "host/clock.h"
#include "host/mods/guard.h"

/* Seconds for a tick to end by itself, and for the error to work before another signal may kill. */
static const double GRACE = 0.1, PATIENCE = 1;
enum { INSTRUCTIONS = 1000 };

static volatile sig_atomic_t pending;
static volatile double arrived;
static bool raised;
static lua_State *volatile running; /* the watched state's current coroutine */
static void (*volatile before_kill)(void);

/* After the first error this runs at every instruction, so that no pcall can hold out, but lets Tycho's own
 * scripts clean up. */
static void stop_lua(lua_State *L, lua_Debug *where) {
    if (!pending) {
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    if (!raised && ty_clock_now() < arrived + GRACE) return;
    lua_getinfo(L, "Sl", where);
    if (raised && ty_starts_with(where->source, TY_SCRIPT_PREFIX)) return;
    raised = true;
    lua_sethook(L, stop_lua, LUA_MASKCOUNT, 1);
    lua_pushfstring(L, "%s:%d: interrupted", where->short_src, where->currentline);
    lua_error(L);
}

static void arm(void) {
    if (running) lua_sethook(running, stop_lua, LUA_MASKCOUNT, raised ? 1 : INSTRUCTIONS);
}

static void on_signal(int number) {
    double now = ty_clock_now();
    if (pending && now > arrived + PATIENCE) {
        if (before_kill) before_kill();
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
    if (!pending) arrived = now;
    if (pending != SIGTERM) pending = number;
    arm();
}

/* A hook belongs to one coroutine, so the linker sends every resume through here. */
int __real_lua_resume(lua_State *L, lua_State *from, int arguments, int *results);
int __wrap_lua_resume(lua_State *L, lua_State *from, int arguments, int *results);

int __wrap_lua_resume(lua_State *L, lua_State *from, int arguments, int *results) {
    if (!from || from != running)
        return ty_guard_resume_coroutine(__real_lua_resume, L, from, arguments, results);
    running = L;
    if (pending) arm();
    int status = __real_lua_resume(L, from, arguments, results);
    running = from;
    if (pending) arm();
    return status;
}

void ty_interrupt_install(void) {
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void ty_interrupt_watch(lua_State *L) { running = L; }
void ty_interrupt_on_kill(void (*clean_up)(void)) { before_kill = clean_up; }
int ty_interrupt_pending(void) { return pending; }

int ty_interrupt_take(void) {
    int number = pending;
    if (number) pending = 0, raised = false;
    return number;
}
