#include "host/collector.h"

#include "bindings/context.h"
#include "bindings/heap.h"
#include "core/math/scalar.h"
#include "host/clock.h"

/* Lua paces itself by the live size. This much that counts as live, and is never touched, lets small heaps
 * rest. */
enum { BALLAST = 4 << 20 };
enum { PAUSE = 200, MULTIPLIER = 100, STEP_SIZE = 9 };

/* Lua's own pacing takes over at this many times the live size. */
static const double BACKSTOP = 3;
/* Cycles for each live size allocated, at the pace of sweeping. Garbage waits up to two cycles, so this sets
 * the heap's peak. */
static const double PACE = 1.7;
/* Lua ends its marking with one step that goes over every table written to since it began. So marking is
 * hurried by this factor, and a frame that has done this part of the last cycle's marking leaves the rest,
 * with that step, to the next frame. */
static const double HURRY = 2, NEARLY_MARKED = 0.995;
static const double FIRST_GUESS_SECONDS_A_BYTE = 1e-9;

static double heap_size(lua_State *L) {
    return lua_gc(L, LUA_GCCOUNT) * 1024.0 + lua_gc(L, LUA_GCCOUNTB) + (double)ty_context_of(L)->held;
}

void ty_collector_start(ty_collector *collector, lua_State *L) {
    static const char ballast_key;
    lua_newuserdatauv(L, BALLAST, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &ballast_key);
    lua_gc(L, LUA_GCINC, PAUSE, MULTIPLIER, STEP_SIZE);
    *collector = (ty_collector){.swept_past = -1};
}

static bool is_marking(const ty_collector *collector) { return collector->swept_past < 0; }

/* Returns whether the cycle has ended. Only the heap's shrinking tells that marking is over. */
static bool step(ty_collector *collector, lua_State *L) {
    bool ended = lua_gc(L, LUA_GCSTEP, 0);
    collector->steps++;
    if (is_marking(collector) && heap_size(L) < collector->size) {
        collector->swept_past = 0;
        collector->resting_step = (int)((collector->steps - 2) * NEARLY_MARKED);
    }
    return ended;
}

static void finish_cycle(ty_collector *collector, lua_State *L) {
    collector->live = ty_max(heap_size(L) - ty_max(collector->swept_past, 0), BALLAST);
    collector->cycle_seconds = collector->spent;
    collector->spent = 0;
    collector->steps = 0;
    collector->swept_past = -1;
    void *heap;
    lua_getallocf(L, &heap);
    ty_heap_trim(heap);
}

/* A negative step is credit against Lua's debt, which a step has just cleared. */
static void hold_off(const ty_collector *collector, lua_State *L, bool cycle_ended) {
    double threshold = heap_size(L) * (cycle_ended ? PAUSE / 100.0 : 1);
    double kilobytes = ty_clamp((BACKSTOP * collector->live - threshold) / 1024, 0, 1e9);
    if (kilobytes >= 1) lua_gc(L, LUA_GCSTEP, -(int)kilobytes);
}

double ty_collector_pace(ty_collector *collector, lua_State *L) {
    if (lua_gc(L, LUA_GCISRUNNING) != 1) return 0;
    double size = heap_size(L);
    if (collector->live == 0) {
        collector->live = collector->size = size;
        collector->cycle_seconds = size * FIRST_GUESS_SECONDS_A_BYTE;
    }

    double made = ty_max(size - collector->size, 0), behind = ty_max(size / collector->live - 2, 0);
    double pace = (PACE + behind) * (is_marking(collector) ? HURRY : 1);
    collector->credit += collector->cycle_seconds * made / collector->live * pace;
    collector->size = size;
    if (!is_marking(collector)) collector->swept_past += made;
    if (collector->credit <= 0) return 0;

    double start = ty_clock_now(), spent;
    bool ended;
    do {
        ended = step(collector, L);
        spent = ty_clock_now() - start;
    } while (!ended && spent < collector->credit && collector->steps != collector->resting_step);
    collector->spent += spent;
    collector->credit = ty_min(collector->credit - spent, 0);
    collector->size = heap_size(L);
    if (ended) finish_cycle(collector, L);
    hold_off(collector, L, ended);
    return spent;
}
