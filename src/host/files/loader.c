#include "host/files/loader.h"

#include <stdlib.h>

#include "bindings/errors.h"
#include "bindings/owner.h"
#include "host/files/disk.h"
#include "host/game.h"

#define UNFINISHED "tycho unfinished files"

/* Reload and the prompt reach a file's locals through scripts/host/sources.lua. */
static bool tracks_sources(lua_State *L) {
    const ty_host *host = ty_host_of(L);
    return host->reload.folder || host->options->interactive;
}

/* Upvalues: the compiled file and its path. What an attempt that raised had made goes before the next. */
static int run_file(lua_State *L) {
    int arguments = lua_gettop(L);
    const char *path = lua_tostring(L, lua_upvalueindex(2));
    luaL_getsubtable(L, LUA_REGISTRYINDEX, UNFINISHED);
    if (lua_getfield(L, -1, path) == LUA_TUSERDATA) ty_owner_drop(lua_touserdata(L, -1));
    lua_pop(L, 1);
    ty_push_root_owner(L);
    ty_push_new_owner(L, -1, path);
    lua_remove(L, -2);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, path);

    lua_pushvalue(L, lua_upvalueindex(1));
    lua_rotate(L, 1, 3);
    ty_call_as(L, 2, arguments, 1);
    lua_pushnil(L);
    lua_setfield(L, 1, path);
    if (tracks_sources(L)) {
        lua_pushstring(L, path);
        lua_pushvalue(L, -2);
        ty_call_script(L, "sources", "finish", 2, 0);
    }
    return 1;
}

/* Replaces the text on top by a function that runs it. */
static void compile(lua_State *L, const char *path, const char *shown_name) {
    size_t size = 0;
    int top = lua_gettop(L);
    const char *text = lua_tolstring(L, top, &size), *chunk_name = lua_pushfstring(L, "@%s", shown_name);
    if (ty_load_text(L, text, size, chunk_name) != LUA_OK) lua_error(L);
    if (tracks_sources(L)) {
        size_t skipped = ty_preamble_size(text, size);
        lua_pushlstring(L, text + skipped, size - skipped);
        lua_pushstring(L, chunk_name);
        lua_pushstring(L, path);
        ty_call_script(L, "sources", "track", 4, 1);
    }
    lua_pushstring(L, path);
    lua_pushcclosure(L, run_file, 2);
    lua_replace(L, top);
    lua_settop(L, top);
}

/* Raises for a file whose name differs only in case: it would load on some systems and not on others. */
static bool find_module(lua_State *L, const char *name, const char *file, ty_path *path) {
    ty_game_files *files = &ty_host_of(L)->files;
    if (ty_path_clean(file, path)) return false;
    ty_file_info info = {0};
    const char *reason = files->service.stat(files->service.self, path, &info);
    if (!reason) return !info.is_folder;
    ty_path real;
    if (ty_tree_respell(files->tree, path, &real))
        ty_error(L, "module '%s' not found: the file is spelled '%s', not '%s'", name, real.text, path->text);
    lua_pushfstring(L, "no file '%s' in the game (%s)", file, reason);
    return false;
}

static int search(lua_State *L) {
    const char *name = luaL_checkstring(L, 1), *stem = luaL_gsub(L, name, ".", "/");
    const char *file = lua_pushfstring(L, "%s.lua", stem), *init = lua_pushfstring(L, "%s/init.lua", stem);
    int top = lua_gettop(L);
    ty_path path;
    if (!find_module(L, name, file, &path) && !find_module(L, name, init, &path)) {
        lua_settop(L, top + 1);
        return 1;
    }
    ty_push_file(L, path.text, NULL);
    compile(L, path.text, path.text);
    lua_pushstring(L, path.text);
    return 2;
}

/* After the built-in modules and package.preload. */
void ty_loader_add_searcher(lua_State *L) {
    enum { PLACE = 3 };
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "searchers");
    for (lua_Integer i = luaL_len(L, -1); i >= PLACE; i--) {
        lua_rawgeti(L, -1, i);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushcfunction(L, search);
    lua_rawseti(L, -2, PLACE);
    lua_pop(L, 2);
}

static void push_script(lua_State *L, const char *path) {
    char *text = NULL;
    size_t size = 0;
    const char *reason = ty_disk_read(path, &text, &size);
    if (reason) ty_error(L, "cannot read '%s': %s", path, reason);
    lua_pushlstring(L, text, size);
    free(text);
}

void ty_loader_run_main(lua_State *L) {
    const ty_host *host = ty_host_of(L);
    const ty_game_files *files = &host->files;
    if (files->script)
        push_script(L, files->script);
    else
        ty_push_file(L, files->main.text, NULL);
    compile(L, files->main.text, files->script ? files->script : files->main.text);

    if (tracks_sources(L)) {
        lua_pushstring(L, files->main.text);
        ty_call_script(L, "sources", "set_main", 1, 0);
    }

    const ty_list_option *arguments = &host->options->arguments;
    luaL_checkstack(L, arguments->count, "too many arguments");
    for (int i = 0; i < arguments->count; i++) lua_pushstring(L, arguments->items[i]);
    lua_call(L, arguments->count, 0);
}
