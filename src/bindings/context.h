/* What the bindings know about one Lua state. The game, each mod and stock Lua have one each. */
#pragma once

#include <stdbool.h>

#include <lauxlib.h>
#include <lua.h>

#include "bindings/account.h"
#include "core/embedded.h"

/* What the host lends. Each is NULL where there is none, and must outlive the state. */
typedef struct {
    struct ty_files_service *files;

    struct ty_gfx_service *gfx;
    struct ty_model_service *model;

    struct ty_sound_service *sound;

    struct ty_input *input;

    const struct ty_storage_service *storage;

    /* A quicker way to load an embedded script than from its text; as luaL_loadbuffer. */
    int (*load_script)(lua_State *L, const ty_embedded_file *script, const char *chunk_name);
} ty_services;

typedef struct {
    ty_services services;
    struct ty_owner *root, *owner; /* see owner.h */
    size_t held;                   /* bytes that its values hold outside Lua's heap */
    ty_account *account;           /* NULL unless the state is a mod's */
    /* Set it round long work that takes no lock, allocates nothing and changes only this state's values, so
     * that a mod can be stopped in the middle. */
    volatile bool interruptible;
    /* Called before and after each step of tycho.world, if set. */
    void (*on_step)(lua_State *L, size_t bodies, bool has_ended);
    /* Set with it. See ty_world_step_watched. */
    bool (*is_step_overdue)(void);
} ty_context;

/* Makes the context and pushes the `tycho` table. Once for each state; `services` may be NULL. */
void ty_open(lua_State *L, const ty_services *services);

/* Sets the global `tycho` and those of the math types. */
void ty_set_globals(lua_State *L);

ty_context *ty_context_of(lua_State *L);

/* Returns the service, or raises that `what` ("drawing") needs the tycho program. */
void *ty_need_service(lua_State *L, void *service, const char *what);

/* For a function that changes what the whole game shares: raises in a mod. */
void ty_refuse_mods(lua_State *L);

/* Counts memory that a value is about to hold outside Lua, so that the collector keeps up with it.
 * Like any allocation it may run finalizers or raise. */
void ty_charge(lua_State *L, size_t bytes);
void ty_refund(lua_State *L, size_t bytes);
