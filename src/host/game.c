#include "host/game.h"

#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/errors.h"
#include "bindings/heap.h"
#include "bindings/input/input.h"
#include "bindings/loop.h"
#include "bindings/modules.h"
#include "core/embedded.h"
#include "host/files/loader.h"
#include "host/interrupt.h"
#include "host/native.h"
#include "host/repeatable.h"
#include "host/report.h"
#include "host/traceback.h"

extern const ty_embedded_file ty_host_scripts[];

static const char HOST_KEY, REQUIRE_KEY;
static char no_memory[] = "there is not enough memory";

ty_host *ty_host_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HOST_KEY);
    ty_host *host = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return host;
}

void ty_game_clear_error(ty_host *host) {
    if (host->error != no_memory) free(host->error);
    host->error = NULL;
}

void ty_game_fail(ty_host *host, const char *message) {
    ty_report("%s", message);
    ty_game_clear_error(host);
    host->error = strdup(message);
    if (!host->error) host->error = no_memory;
}

/* Leaves the message on the stack, and returns it; NULL for success. */
static const char *call_protected(lua_State *L, lua_CFunction function, void *data) {
    lua_pushcfunction(L, ty_traceback);
    lua_pushcfunction(L, function);
    if (data) lua_pushlightuserdata(L, data);
    if (lua_pcall(L, data ? 1 : 0, 0, data ? -3 : -2) == LUA_OK) return NULL;
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "the error has no message";
}

bool ty_game_call(ty_host *host, lua_CFunction function) {
    int top = lua_gettop(host->L);
    const char *message = call_protected(host->L, function, NULL);
    if (message) ty_game_fail(host, message);
    lua_settop(host->L, top);
    return !message;
}

bool ty_game_try(ty_host *host, lua_CFunction function, void *data) {
    int top = lua_gettop(host->L);
    const char *message = call_protected(host->L, function, data);
    if (message) ty_report("%s", message);
    lua_settop(host->L, top);
    return !message;
}

void ty_call_loop(lua_State *L, const char *name, int arguments, int results) {
    ty_push_loop_field(L, name);
    lua_insert(L, -arguments - 1);
    lua_call(L, arguments, results);
}

void ty_call_script(lua_State *L, const char *module, const char *name, int arguments, int results) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &REQUIRE_KEY);
    lua_pushfstring(L, "tycho.host.%s", module);
    lua_call(L, 1, 1);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    lua_insert(L, -arguments - 1);
    lua_call(L, arguments, results);
}

static int run_host_script(lua_State *L) {
    const ty_embedded_file *script = lua_touserdata(L, lua_upvalueindex(1));
    const char *chunk_name = lua_pushfstring(L, TY_SCRIPT_PREFIX "/%s", script->name);
    if (luaL_loadbufferx(L, script->data, script->size, chunk_name, "t") != LUA_OK) return lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}

/* scripts/host/NAME.lua is the module tycho.host.NAME. */
static void preload_host_scripts(lua_State *L) {
    lua_getglobal(L, "require");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &REQUIRE_KEY);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    int preload = lua_gettop(L);
    for (const ty_embedded_file *script = ty_host_scripts; script->name; script++) {
        const char *stem = lua_pushlstring(L, script->name, strcspn(script->name, "."));
        lua_pushfstring(L, "tycho.%s", luaL_gsub(L, stem, "/", "."));
        lua_pushlightuserdata(L, (void *)script);
        lua_pushcclosure(L, run_host_script, 1);
        lua_rawset(L, preload);
        lua_settop(L, preload);
    }
    lua_pushcfunction(L, ty_open_native);
    lua_setfield(L, preload, "tycho.host.native");
    lua_pop(L, 1);
}

static void set_arguments(lua_State *L, const ty_options *options) {
    lua_createtable(L, options->arguments.count, 2);
    lua_pushstring(L, options->program);
    lua_rawseti(L, -2, options->game ? -1 : 0);
    if (options->game) {
        lua_pushstring(L, options->game);
        lua_rawseti(L, -2, 0);
    }
    for (int i = 0; i < options->arguments.count; i++) {
        lua_pushstring(L, options->arguments.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setglobal(L, "arg");
}

/* Lua's own would leave the screenshot and the other results unwritten. */
static int os_exit(lua_State *L) {
    int status = lua_isboolean(L, 1) ? !lua_toboolean(L, 1) : (int)luaL_optinteger(L, 1, TY_EXIT_OK);
    ty_host_exit(ty_host_of(L), status);
}

static int open_state(lua_State *L) {
    ty_host *host = lua_touserdata(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &HOST_KEY);
    luaL_openlibs(L);
    ty_make_repeatable(L, host->seed);
    lua_getglobal(L, "os");
    lua_pushcfunction(L, os_exit);
    lua_setfield(L, -2, "exit");
    set_arguments(L, host->options);

    ty_open(L, &host->services);
    ty_set_globals(L);
    ty_collector_start(&host->collector, L);
    ty_view_open(L);
    if (!ty_display_is_open(host->display)) ty_view_configure(L); /* an open window waits for the game */
    preload_host_scripts(L);
    ty_mods_attach(L);
    ty_loader_add_searcher(L);
    ty_replays_join(L);
    ty_input_join_tick(L);
    return 0;
}

static int load_game(lua_State *L) {
    ty_host *host = ty_host_of(L);
    const ty_options *options = host->options;
    ty_reload_before_load(L);
    ty_mods_read(L);
    for (int i = 0; i < options->code.count; i++) {
        lua_pushstring(L, options->code.items[i]);
        ty_call_script(L, "environment", "run", 1, 0);
    }
    if (options->game) ty_loader_run_main(L);
    ty_reload_after_load(L);
    ty_mods_start(L);
    ty_call_loop(L, "load", 0, 0);
    ty_mods_loaded(L);
    ty_view_configure(L);
    host->loaded = true;
    return 0;
}

void ty_game_start(ty_host *host) {
    host->L = ty_heap_new_state();
    if (!host->L || !ty_game_try(host, open_state, host)) {
        ty_game_close(host);
        ty_game_fail(host, "cannot start Lua");
        ty_host_quit(host, TY_EXIT_ERROR);
        return;
    }
    ty_interrupt_watch(host->L);
    ty_game_call(host, load_game);
}

static int emit_quit(lua_State *L) {
    ty_emit(L, "quit", 0);
    return 0;
}

void ty_game_end(ty_host *host) {
    if (host->error || !host->L) return;
    if (!ty_game_call(host, emit_quit) && host->status == TY_EXIT_OK) host->status = TY_EXIT_ERROR;
}

void ty_game_close(ty_host *host) {
    lua_State *L = host->L;
    ty_interrupt_watch(NULL);
    host->L = NULL;
    host->loaded = false;
    ty_mods_stop(&host->mods);
    if (L) ty_heap_close_state(L);
    ty_mods_detach(&host->mods);
    ty_game_clear_error(host);
}
