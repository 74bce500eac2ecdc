#include "bindings/files/files.h"

#include <stdlib.h>
#include <string.h>

#include "bindings/args.h"
#include "bindings/context.h"
#include "core/utf8.h"

static const char RELOADERS_KEY;

static const ty_files_service *need_files(lua_State *L) {
    return ty_need_service(L, ty_context_of(L)->services.files, "reading a game's files");
}

static ty_path clean_path(lua_State *L, const char *text) {
    ty_path path;
    const char *reason = ty_path_clean(text, &path);
    if (reason) ty_fail(L, "cannot use the path '%s': %s", text, reason);
    return path;
}

ty_path ty_check_path(lua_State *L, int index) { return clean_path(L, ty_check_string(L, index, NULL)); }

static const char *file_size(const ty_files_service *files, const ty_path *path, size_t *size) {
    ty_file_info info = {0};
    const char *reason = files->stat(files->self, path, &info);
    *size = info.size;
    return !reason && info.is_folder ? "it is a folder" : reason;
}

const char *ty_push_file(lua_State *L, const char *path, size_t *size) {
    const ty_files_service *files = need_files(L);
    ty_path clean = clean_path(L, path);
    size_t length = 0;
    luaL_Buffer buffer;
    const char *reason = file_size(files, &clean, &length);
    if (!reason) reason = files->read(files->self, &clean, luaL_buffinitsize(L, &buffer, length), length);
    if (reason) ty_fail(L, "cannot read '%s': %s", path, reason);
    luaL_pushresultsize(&buffer, length);
    return lua_tolstring(L, -1, size);
}

const char *ty_files_read(const ty_files_service *files, const char *path, char **bytes, size_t *size) {
    ty_path clean;
    *bytes = NULL;
    const char *reason = ty_path_clean(path, &clean);
    if (!reason) reason = file_size(files, &clean, size);
    if (reason) return reason;
    char *buffer = malloc(*size + 1);
    if (!buffer) return "there is not enough memory";
    buffer[*size] = '\0';
    reason = files->read(files->self, &clean, buffer, *size);
    if (reason)
        free(buffer);
    else
        *bytes = buffer;
    return reason;
}

size_t ty_preamble_size(const char *text, size_t size) {
    size_t skipped = ty_byte_order_mark(text, size);
    if (skipped < size && text[skipped] == '#')
        while (skipped < size && text[skipped] != '\n' && text[skipped] != '\r') skipped++;
    return skipped;
}

int ty_load_text(lua_State *L, const char *text, size_t size, const char *chunk_name) {
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        lua_pushfstring(L, "%s: the file is UTF-16; save it as UTF-8", chunk_name + 1);
        return LUA_ERRSYNTAX;
    }
    size_t skipped = ty_preamble_size(text, size);
    return luaL_loadbufferx(L, text + skipped, size - skipped, chunk_name, "t");
}

static void push_reloaders(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &RELOADERS_KEY) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &RELOADERS_KEY);
}

void ty_on_file_change(lua_State *L, lua_CFunction reload) {
    push_reloaders(L);
    lua_pushcfunction(L, reload);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

bool ty_file_changed(lua_State *L, const char *path) {
    bool taken = false;
    push_reloaders(L);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        lua_pushstring(L, path);
        lua_call(L, 1, 1);
        taken |= lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
    return taken;
}

static int files_read(lua_State *L) {
    ty_push_file(L, ty_check_string(L, 1, NULL), NULL);
    return 1;
}

static int files_read_text(lua_State *L) {
    size_t size = 0;
    const char *text = ty_push_file(L, ty_check_string(L, 1, NULL), &size);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (size_t i = ty_byte_order_mark(text, size); i < size; i++)
        if (text[i] != '\r' || text[i + 1] != '\n') luaL_addchar(&buffer, text[i] == '\r' ? '\n' : text[i]);
    luaL_pushresult(&buffer);
    return 1;
}

/* Finalizers could use the service and so replace its list, which is why the collector waits. */
static int push_names(lua_State *L) {
    char **names = lua_touserdata(L, 1);
    lua_newtable(L);
    for (lua_Integer i = 0; names[i]; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int files_list(lua_State *L) {
    const ty_files_service *files = need_files(L);
    ty_path path = lua_isnoneornil(L, 1) ? (ty_path){""} : ty_check_path(L, 1);
    char **names = NULL;
    const char *reason = files->list(files->self, &path, &names);
    if (reason) ty_fail(L, "cannot list '%s': %s", path.text, reason);
    bool collecting = lua_gc(L, LUA_GCISRUNNING) == 1;
    if (collecting) lua_gc(L, LUA_GCSTOP);
    lua_pushcfunction(L, push_names);
    lua_pushlightuserdata(L, (void *)names);
    int status = lua_pcall(L, 1, 1, 0);
    if (collecting) lua_gc(L, LUA_GCRESTART);
    return status == LUA_OK ? 1 : lua_error(L);
}

static bool find(lua_State *L, ty_file_info *info) {
    const ty_files_service *files = need_files(L);
    ty_path path = ty_check_path(L, 1);
    info->terse = true;
    return files->stat(files->self, &path, info) == NULL || info->size > TY_FILE_SIZE_LIMIT;
}

static int files_exists(lua_State *L) { return ty_push_boolean(L, find(L, &(ty_file_info){0})); }

static int files_is_folder(lua_State *L) {
    ty_file_info info = {0};
    return ty_push_boolean(L, find(L, &info) && info.is_folder);
}

int ty_open_files(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"read", files_read},     {"read_text", files_read_text}, {"list", files_list},
        {"exists", files_exists}, {"is_folder", files_is_folder}, {0},
    };
    luaL_newlib(L, FUNCTIONS);
    return 1;
}
