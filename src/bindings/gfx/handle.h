/* A script's hold on an image, font, mesh or shader. It lets go when it is collected, when its owner is
 * dropped or when the script says so. */
#pragma once

#include "bindings/object.h"
#include "bindings/owner.h"

/* Each of those objects starts with this, and needs one user value for ty_share_source. */
typedef struct {
    ty_owned owned;
    ty_context *context;
    void *resource; /* a ty_resource; NULL once released */
    size_t charged; /* bytes */
} ty_gfx_handle;

/* Pushes one that holds nothing yet, with `bytes` charged for what it will hold. */
void *ty_new_handle(lua_State *L, const ty_class *class, size_t bytes);
void ty_recharge_handle(lua_State *L, ty_gfx_handle *handle, size_t bytes);
/* Raises for a released one too. */
void *ty_check_handle(lua_State *L, int index, const ty_class *class);
void ty_release_handle(ty_gfx_handle *handle);
/* For a live handle whose resource changes: the painter knows its last sprite by the handle alone. */
void ty_forget_repeated_sprite(const ty_gfx_handle *handle);

/* For ty_class.share. */
void ty_share_handle(lua_State *L, const ty_class *class, const void *object);

/* Sources: which game file each handle came from, so that it is read once, and again when it is saved. */
void ty_open_gfx_sources(lua_State *L);
/* For the handle on top. */
void ty_remember_source(lua_State *L, const char *path);
void ty_forget_source(lua_State *L, int index);
/* Pushes a new handle to what a live one of this class holds from the file, or returns NULL. */
void *ty_share_source(lua_State *L, const ty_class *class, const char *path);

/* Pushes a list of the live handles of a class that came from the file, and returns its length. */
int ty_list_handles(lua_State *L, const ty_class *class, const char *path);
/* NULL if it has been released since. */
void *ty_listed_handle(lua_State *L, int list, int position);
