/* Worlds and bodies in Lua, for the other bindings and the host. Read and change a body with the functions of
 * core/physics/physics.h: ty_body_position(ref.world, ref.id), and so on. */
#pragma once

#include <lua.h>

#include "core/physics/physics.h"

/* The world is borrowed from the Lua value. */
typedef struct {
    ty_world *world;
    ty_body_id id;
} ty_body_ref;

/* False for any other value, and for a body that has been removed. */
bool ty_test_body(lua_State *L, int index, ty_body_ref *out);

/* That of tycho.world, or NULL if no script has used it yet. */
ty_world *ty_main_world(lua_State *L);

int ty_open_physics(lua_State *L);
int ty_open_world(lua_State *L);
