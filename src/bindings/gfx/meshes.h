/* Meshes in Lua. */
#pragma once

#include "bindings/gfx/handle.h"
#include "core/draw/mesh.h"

ty_mesh *ty_check_mesh(lua_State *L, int index);

/* Pushes a mesh made from the table of vertices and so on at 1. */
int ty_push_mesh_from_table(lua_State *L);
