/* The game's files, for every binding that loads something. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

#include "core/files/path.h"

#define TY_FILE_SIZE_LIMIT ((size_t)1 << 30)

struct PHYSFS_File;

typedef struct {
    bool is_folder;
    size_t size; /* bytes, at most TY_FILE_SIZE_LIMIT */
    bool terse;  /* set by a caller that will not show why a file is missing, which is slow to find out */
} ty_file_info;

/* Each call returns NULL, or the reason it failed as a phrase such as "there is no such file". Reasons and
 * names belong to the service, and last until its next call. */
typedef struct ty_files_service {
    void *self;
    const char *(*stat)(void *self, const ty_path *path, ty_file_info *info);
    const char *(*read)(void *self, const ty_path *path, void *bytes, size_t size);
    /* For streaming, of any size. The host closes it, before the service goes. */
    const char *(*open)(void *self, const ty_path *path, struct PHYSFS_File **file);
    /* Sorted names, ended by NULL. */
    const char *(*list)(void *self, const ty_path *path, char ***names);
} ty_files_service;

/* The argument as a clean path; raises for one that leaves the game. Key caches by its text. */
ty_path ty_check_path(lua_State *L, int index);

/* Pushes a file's exact bytes as a string and returns them; `size` may be NULL. Raises with the path and
 * the reason. */
const char *ty_push_file(lua_State *L, const char *path, size_t *size);

/* For code that must not raise, such as a library's callback. Returns NULL with `*bytes` from malloc and
 * a zero after the last, or the reason. */
const char *ty_files_read(const ty_files_service *files, const char *path, char **bytes, size_t *size);

/* How much of a Lua file is not Lua: a byte-order mark, and a first line that starts with '#'. */
size_t ty_preamble_size(const char *text, size_t size);

/* As luaL_loadbuffer, for the text of a file, preamble and all. Refuses compiled chunks. */
int ty_load_text(lua_State *L, const char *text, size_t size, const char *chunk_name);

/* Has `reload(path)` called when a file that this state read is saved again. It returns true if it has
 * loaded the file afresh, and may raise for a broken one. A file that nobody takes restarts the game. */
void ty_on_file_change(lua_State *L, lua_CFunction reload);

/* Calls those functions, unprotected. True if one took the file. */
bool ty_file_changed(lua_State *L, const char *path);

int ty_open_files(lua_State *L);
