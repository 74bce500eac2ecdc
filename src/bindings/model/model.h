/* tycho.model, and gfx.model. */
#pragma once

#include "bindings/transform/transform.h"
#include "core/model/model.h"

int ty_open_model(lua_State *L);

/* Raises for a released one too. A finalizer can release it, so ask again after allocating. */
ty_model *ty_check_model(lua_State *L, int index);

/* Raises unless the value at `index` is a pose of the model at `model`. */
ty_hierarchy *ty_check_model_pose(lua_State *L, int index, int model);
