/* What a voice or the listener can follow: a body, a node, a camera, or a table with a position. */
#pragma once

#include <stdbool.h>

#include <lua.h>

#include "core/math/vec3.h"

typedef struct {
    ty_vec3 position;
    double yaw, pitch;
    bool is_removed;
} ty_anchor;

bool ty_is_anchor(lua_State *L, int index);

/* May run Lua code, and raises for a position that is not finite. The angles are 0 unless asked for. */
ty_anchor ty_read_anchor(lua_State *L, int index, bool with_angles);
