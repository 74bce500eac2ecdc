/* The indices of a mesh, whether it is drawn or collided with. */
#pragma once

#include <stdint.h>

#include "bindings/args.h"

/* From the list or array on top, where they count from 1, into `indices`, where they count from 0. */
void ty_check_mesh_indices(lua_State *L, size_t vertex_count, uint32_t *indices, size_t count);
