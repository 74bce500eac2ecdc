#include "bindings/loop.h"

#include <lauxlib.h>

#include "bindings/modules.h"

#define LOOP "tycho.internal.loop"
#define EVENTS "tycho.internal.events"

static bool pop_boolean(lua_State *L) {
    bool value = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}

void ty_open_loop(lua_State *L) {
    static const char *const exports[][2] = {{EVENTS, "on"}, {EVENTS, "emit"}, {EVENTS, "filter"},
                                             {LOOP, "step"}, {LOOP, "config"}, {LOOP, "quit"},
                                             {LOOP, "time"}};
    for (size_t i = 0; i < sizeof exports / sizeof *exports; i++) {
        ty_push_module_field(L, exports[i][0], exports[i][1]);
        lua_setfield(L, -2, exports[i][1]);
    }
}

void ty_push_loop_field(lua_State *L, const char *name) { ty_push_module_field(L, LOOP, name); }

void ty_push_config(lua_State *L, const char *key) {
    ty_push_loop_field(L, "settings");
    lua_getfield(L, -1, key);
    lua_remove(L, -2);
}

double ty_tick_seconds(lua_State *L) {
    ty_push_loop_field(L, "time");
    lua_getfield(L, -1, "dt");
    double seconds = lua_tonumber(L, -1);
    lua_pop(L, 2);
    return seconds;
}

void ty_join_stage(lua_State *L, const char *stage, lua_CFunction step, lua_CFunction busy) {
    ty_push_module_field(L, LOOP, "join");
    lua_pushstring(L, stage);
    lua_pushcfunction(L, step);
    if (busy) lua_pushcfunction(L, busy);
    lua_call(L, busy ? 3 : 2, 0);
}

bool ty_has_handlers(lua_State *L, const char *event) {
    ty_push_module_field(L, EVENTS, "heard");
    lua_pushstring(L, event);
    lua_call(L, 1, 1);
    return pop_boolean(L);
}

void ty_emit(lua_State *L, const char *event, int arguments) {
    ty_push_module_field(L, EVENTS, "emit");
    lua_pushstring(L, event);
    lua_rotate(L, -arguments - 2, 2);
    lua_call(L, arguments + 1, 0);
}

bool ty_is_skipping(lua_State *L) {
    if (!ty_push_if_loaded(L, "tycho.task")) return false;
    lua_getfield(L, -1, "skipping");
    lua_remove(L, -2);
    lua_call(L, 0, 1);
    return pop_boolean(L);
}
