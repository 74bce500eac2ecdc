/* tycho.storage: saves that are whole or absent. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <lua.h>

/* Without this service, or without its folder, saves go to the data folder of the game's config.id. */
typedef struct ty_storage_service {
    const char *folder; /* "" for none at all */
    size_t quota;       /* bytes for all the files of that folder; 0 for any amount */
} ty_storage_service;

/* Pushes and returns the folder of this state's saves, which may not exist yet. NULL, with nil pushed, if it
 * has none. */
const char *ty_push_data_folder(lua_State *L);

int ty_open_storage(lua_State *L);
