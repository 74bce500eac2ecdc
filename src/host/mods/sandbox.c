#include "host/mods/sandbox.h"

#include <lualib.h>
#include <string.h>
#include <time.h>

#include "bindings/modules.h"
#include "host/mods/guard.h"
#include "host/mods/mods.h"
#include "host/mods/parcel.h"
#include "host/mods/quota.h"
#include "host/mods/script_cache.h"
#include "host/mods/stand_ins.h"
#include "host/mods/views.h"
#include "host/repeatable.h"
#include "host/report.h"

extern const ty_embedded_file ty_host_scripts[];

static void create_state(void *data) {
    ty_party *party = data;
    lua_State *L = lua_newstate(ty_arena_allocate, &party->arena);
    *(ty_party **)lua_getextraspace(L) = party;
    party->L = L;
    ty_refs_open(L);
}

void ty_sandbox_create(ty_mod *mod) {
    if (ty_quota_open(mod->party))
        ty_guard_run(mod->party, NULL, create_state, mod->party);
    else
        ty_party_stop(mod->party, "there is not enough memory");
}

/* Pushes one of the mod's own files, compiled. Returns NULL, or why it is not there, with nothing pushed. */
static const char *push_chunk(lua_State *L, ty_mod *mod, const char *file) {
    ty_path path;
    ty_file_info info = {0};
    const char *reason = ty_path_clean(file, &path);
    if (!reason) reason = mod->own.stat(mod, &path, &info);
    if (reason || info.is_folder) return reason ? reason : "it is a folder";
    int top = lua_gettop(L);
    const char *name = lua_pushfstring(L, "@%s/%s", mod->party->name, path.text);
    char *text = lua_newuserdatauv(L, info.size, 0);
    reason = mod->own.read(mod, &path, text, info.size);
    if (reason) ty_error(L, "cannot read '%s': %s", path.text, reason);
    if (info.size && *text == LUA_SIGNATURE[0]) ty_error(L, "%s is compiled; a mod must be text", name + 1);
    if (ty_load_text(L, text, info.size, name) != LUA_OK) lua_error(L);
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
    return NULL;
}

int ty_sandbox_read_manifest(lua_State *L) {
    const char *reason = push_chunk(L, lua_touserdata(L, 1), "mod.lua");
    if (reason) ty_error(L, "cannot read its mod.lua: %s", reason);
    lua_newtable(L);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
    return 1;
}

/* Upvalue: the mod. Gives a function; or nil, the reason, and whether the file is plainly not there. */
static int load_own(lua_State *L) {
    ty_mod *mod = lua_touserdata(L, lua_upvalueindex(1));
    const char *reason = push_chunk(L, mod, ty_check_string(L, 1, NULL));
    if (!reason) return 1;
    bool is_absent = strcmp(reason, "there is no such file") == 0;
    lua_pushnil(L);
    lua_pushstring(L, reason);
    lua_pushboolean(L, is_absent);
    return 3;
}

static int is_stand_in(lua_State *L) {
    return lua_settop(L, 1), ty_push_boolean(L, ty_ref_behind(L, 1) != NULL);
}

static int read_only(lua_State *L) {
    ty_check_type(L, 1, LUA_TTABLE);
    return ty_push_view(L, 1), 1;
}

static int mark_listener(lua_State *L) { return lua_settop(L, 1), ty_ref_mark(L, 1, TY_REF_LISTENER), 1; }

int ty_mark_shared(lua_State *L) {
    if (!lua_istable(L, 1)) ty_arg_error(L, 1, "table");
    lua_settop(L, 1);
    if (ty_push_contents(L, 1)) ty_error(L, "mods.shared: a read-only copy cannot be shared");
    ty_ref_mark(L, 1, TY_REF_SHARED);
    return 1;
}

/* The bindings trust their metatables, as to finalize an object before its memory goes. */
static int get_metatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (lua_type(L, 1) == LUA_TUSERDATA) return ty_push_string(L, ty_type_name(L, 1));
    if (!lua_getmetatable(L, 1)) return lua_pushnil(L), 1;
    luaL_getmetafield(L, 1, "__metatable");
    return 1;
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    ty_print_escaped(lua_tostring(L, -1), lua_rawlen(L, -1));
    return 0;
}

static int os_clock(lua_State *L) { return ty_push_number(L, (double)clock() / CLOCKS_PER_SEC); }
static int os_time(lua_State *L) { return ty_push_integer(L, (lua_Integer)time(NULL)); }

static int open_os(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"clock", os_clock}, {"time", os_time}, {0}};
    return luaL_newlib(L, FUNCTIONS), 1;
}

static void open_libraries(lua_State *L) {
    static const luaL_Reg LIBRARIES[] = {{LUA_GNAME, luaopen_base}, {"coroutine", luaopen_coroutine},
                                         {"table", luaopen_table},  {"string", luaopen_string},
                                         {"math", luaopen_math},    {"utf8", luaopen_utf8},
                                         {"os", open_os},           {0}};
    static const luaL_Reg GLOBALS[] = {{"getmetatable", get_metatable},
                                       {"next", ty_next},
                                       {"print", print},
                                       {"dofile", NULL},
                                       {"loadfile", NULL},
                                       {0}};
    for (const luaL_Reg *library = LIBRARIES; library->name; library++) {
        luaL_requiref(L, library->name, library->func, true);
        lua_pop(L, 1);
    }
    for (const luaL_Reg *global = GLOBALS; global->name; global++) {
        if (global->func)
            lua_pushcfunction(L, global->func);
        else
            lua_pushnil(L);
        lua_setglobal(L, global->name);
    }
}

/* Tycho's own scripts need this much of `require` before the sandbox's script gives the rest. */
static int require_built_in(lua_State *L) {
    const char *name = ty_check_string(L, 1, NULL);
    return strcmp(name, "tycho") == 0 ? (ty_push_tycho(L), 1) : ty_require(L, name);
}

/* Each mod has numbers of its own, whichever others are there. */
static lua_Integer seed_of(const ty_mod *mod) {
    uint64_t seed = (uint64_t)mod->mods->seed;
    for (const char *letter = mod->party->name; *letter; letter++)
        seed = (seed ^ (unsigned char)*letter) * UINT64_C(0x100000001B3);
    return (lua_Integer)seed;
}

static void open_tycho(lua_State *L, ty_mod *mod) {
    ty_party *party = mod->party;
    ty_services services = *mod->mods->services;
    services.files = &mod->files;
    services.load_script = ty_load_cached_script;
    services.storage = &mod->storage;
    lua_register(L, "require", require_built_in);
    ty_open(L, &services);
    ty_set_globals(L);
    party->context = ty_context_of(L);
    party->context->account = party->context->root->account = &party->account;
    ty_stand_ins_open(L);
}

int ty_sandbox_furnish(lua_State *L) {
    static const luaL_Reg NATIVE[] = {{"load_own", load_own},       {"built_in", require_built_in},
                                      {"is_stand_in", is_stand_in}, {"read_only", read_only},
                                      {"listener", mark_listener},  {"shared", ty_mark_shared},
                                      {"copy", ty_copy_value},      {0}};
    static const char ballast_key;
    ty_mod *mod = lua_touserdata(L, 1);
    lua_gc(L, LUA_GCSTOP);
    open_libraries(L);
    ty_make_repeatable(L, seed_of(mod));
    open_tycho(L, mod);
    lua_newuserdatauv(L, TY_MOD_BALLAST, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &ballast_key);

    const ty_embedded_file *script = ty_embedded_find(ty_host_scripts, "host/mods/sandbox.lua");
    if (ty_load_cached_script(L, script, TY_SCRIPT_PREFIX "/sandbox.lua") != LUA_OK) lua_error(L);
    lua_newtable(L);
    lua_pushlightuserdata(L, mod);
    luaL_setfuncs(L, NATIVE, 1);
    lua_call(L, 1, 1);
    lua_gc(L, LUA_GCRESTART);
    return 1;
}
