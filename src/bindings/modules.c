#include "bindings/modules.h"

#include "bindings/audio/audio.h"
#include "bindings/check.h"
#include "bindings/errors.h"
#include "bindings/files/files.h"
#include "bindings/gfx/gfx.h"
#include "bindings/input/input.h"
#include "bindings/kernel/array.h"
#include "bindings/kernel/kernel.h"
#include "bindings/math/math.h"
#include "bindings/model/model.h"
#include "bindings/owner.h"
#include "bindings/physics/physics.h"
#include "bindings/sources.h"
#include "bindings/storage/storage.h"
#include "bindings/transform/transform.h"

/* Each function returns the value of tycho.NAME. */
// clang-format off
static const luaL_Reg NATIVE[] = {
    {"angle", ty_open_angle},
    {"array", ty_open_array},
    {"audio", ty_open_audio},
    {"check", ty_open_check},
    {"compass", ty_open_compass},
    {"ease", ty_open_ease},
    {"files", ty_open_files},
    {"geom", ty_open_geom},
    {"gfx", ty_open_gfx},
    {"grid", ty_open_grid},
    {"input", ty_open_input},
    {"kernel", ty_open_kernel},
    {"listener", ty_open_listener},
    {"model", ty_open_model},
    {"node", ty_open_node},
    {"manual.sources", ty_open_sources},
    {"physics", ty_open_physics},
    {"rng", ty_open_rng},
    {"skeleton", ty_open_skeleton},
    {"speech", ty_open_speech},
    {"storage", ty_open_storage},
    {"tree", ty_open_tree},
    {"world", ty_open_world},
    {"y_up", ty_open_y_up},
    {0},
};
// clang-format on

#define PREFIX "tycho."
enum { PREFIX_SIZE = sizeof PREFIX - 1 };

static const char TYCHO_KEY, LOADED_KEY;

void ty_push_tycho(lua_State *L) { lua_rawgetp(L, LUA_REGISTRYINDEX, &TYCHO_KEY); }

/* Pushes the function that makes a module, or pushes nothing. */
static bool push_loader(lua_State *L, const char *name) {
    if (strncmp(name, PREFIX, PREFIX_SIZE) != 0 || strchr(name, '/')) return false;
    for (const luaL_Reg *module = NATIVE; module->name; module++)
        if (strcmp(module->name, name + PREFIX_SIZE) == 0) return lua_pushcfunction(L, module->func), true;

    int top = lua_gettop(L);
    const ty_embedded_file *script =
        ty_embedded_find(ty_scripts, lua_pushfstring(L, "%s.lua", luaL_gsub(L, name, ".", "/")));
    if (script) {
        const char *chunk_name = lua_pushfstring(L, TY_SCRIPT_PREFIX "%s", strchr(script->name, '/'));
        const ty_services *services = &ty_context_of(L)->services;
        int status = services->load_script ? services->load_script(L, script, chunk_name)
                                           : luaL_loadbufferx(L, script->data, script->size, chunk_name, "t");
        if (status != LUA_OK) lua_error(L);
        lua_replace(L, top + 1);
    }
    lua_settop(L, top + (script != NULL));
    return script != NULL;
}

bool ty_push_if_loaded(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &LOADED_KEY);
    bool loaded = lua_getfield(L, -1, name) != LUA_TNIL;
    lua_remove(L, -2);
    if (!loaded) lua_pop(L, 1);
    return loaded;
}

bool ty_require(lua_State *L, const char *name) {
    luaL_checkstack(L, 8, NULL);
    if (ty_push_if_loaded(L, name)) return true;
    if (!push_loader(L, name)) return false;
    ty_push_root_owner(L);
    lua_insert(L, -2);
    ty_call_as(L, -2, 0, 1);
    lua_remove(L, -2);

    lua_rawgetp(L, LUA_REGISTRYINDEX, &LOADED_KEY);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, name);
    ty_push_tycho(L);
    lua_pushstring(L, name + PREFIX_SIZE);
    lua_pushvalue(L, -4);
    if (strchr(name + PREFIX_SIZE, '.'))
        lua_pop(L, 2);
    else
        lua_rawset(L, -3);
    lua_pop(L, 2);
    return true;
}

void ty_push_module_field(lua_State *L, const char *module, const char *name) {
    ty_require(L, module);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

/* The names of the modules, as the keys of the table on top. Scripts in folders are internal. */
static void add_names(lua_State *L) {
    for (const luaL_Reg *module = NATIVE; module->name; module++) {
        if (strchr(module->name, '.')) continue;
        lua_pushboolean(L, true);
        lua_setfield(L, -2, module->name);
    }
    for (const ty_embedded_file *script = ty_scripts; script->name; script++) {
        const char *file = strchr(script->name, '/') + 1;
        if (strchr(file, '/')) continue;
        lua_pushlstring(L, file, strcspn(file, "."));
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
}

/* Other names are nil, since a game asks whether tycho.update is set. */
static int tycho_index(lua_State *L) {
    lua_settop(L, 2);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) return 1;
    return ty_require(L, lua_pushfstring(L, PREFIX "%s", lua_tostring(L, 2)));
}

static int load_found(lua_State *L) { return lua_pushvalue(L, lua_upvalueindex(1)), 1; }

static int search(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    if (strcmp(name, "tycho") == 0)
        ty_push_tycho(L);
    else if (!ty_require(L, name))
        return 0;
    lua_pushcclosure(L, load_found, 1);
    return 1;
}

/* With the table of loaded packages on top. Built-in modules come before any file of the same name. */
static void add_searcher(lua_State *L) {
    int top = lua_gettop(L);
    if (lua_getfield(L, -1, "package") == LUA_TTABLE && lua_getfield(L, -1, "searchers") == LUA_TTABLE) {
        for (lua_Integer i = (lua_Integer)lua_rawlen(L, -1); i >= 1; i--) {
            lua_rawgeti(L, -1, i);
            lua_rawseti(L, -2, i + 1);
        }
        lua_pushcfunction(L, search);
        lua_rawseti(L, -2, 1);
    }
    lua_settop(L, top);
}

void ty_open_modules(lua_State *L) {
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &LOADED_KEY);

    lua_newtable(L);
    lua_newtable(L);
    lua_newtable(L);
    add_names(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__modules"); /* for completion and help */
    lua_pushcclosure(L, tycho_index, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &TYCHO_KEY);

    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "tycho");
    add_searcher(L);
    lua_pop(L, 1);
}
