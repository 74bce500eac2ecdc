/* Worlds and bodies in Lua, for the other bindings and the host. Read and change a body with the functions of
 * core/physics/physics.h: ty_body_position(ty_core_world(ref.world), ref.id), and so on. */
#pragma once

#include <lua.h>

#include "core/physics/physics.h"

/* A world that any number of Lua states may use. Counted by reference, and holds nothing of Lua's. */
typedef struct ty_shared_world ty_shared_world;

ty_world *ty_core_world(const ty_shared_world *shared);
ty_shared_world *ty_hold_world(ty_shared_world *shared);
void ty_release_world(ty_shared_world *shared);

/* The world is borrowed from the Lua value; hold it to keep the reference longer. */
typedef struct {
    ty_shared_world *world;
    ty_body_id id;
} ty_body_ref;

static inline bool ty_body_ref_exists(ty_body_ref ref) { return ty_body_exists(ty_core_world(ref.world), ref.id); }

/* True for a body that has been removed, too. */
bool ty_test_body(lua_State *L, int index, ty_body_ref *out);

/* Raises for anything but a body that is still in its world. */
ty_body_ref ty_check_body(lua_State *L, int index);

/* NULL for any other value. */
ty_shared_world *ty_test_world(lua_State *L, int index);

/* Each state has one value for a world and one for a body, whichever state made them. */
void ty_push_world(lua_State *L, ty_shared_world *shared);
void ty_push_body(lua_State *L, ty_body_ref ref);

/* That of tycho.world, which it loads if need be. */
ty_shared_world *ty_main_world(lua_State *L);

/* Makes another state's world the tycho.world of this one, before this one first uses it. The ticks of this
 * state then deliver that world's events, and do not step it. */
void ty_borrow_main_world(lua_State *L, ty_shared_world *shared);

/* Sends this state's reads and writes of body.data, for worlds made elsewhere, to a field's getter and setter. */
void ty_redirect_body_data(lua_State *L, lua_CFunction get, lua_CFunction set);

int ty_open_physics(lua_State *L);
int ty_open_world(lua_State *L);
