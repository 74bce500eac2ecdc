/* The math types and modules. */
#pragma once

#include "bindings/values.h"
#include "core/math/rng.h"

/* Adds the types, and lerp, clamp and the like, to the `tycho` table on top. */
void ty_open_math(lua_State *L);

int ty_open_angle(lua_State *L);
int ty_open_compass(lua_State *L);
int ty_open_ease(lua_State *L);
int ty_open_geom(lua_State *L);
int ty_open_grid(lua_State *L);
int ty_open_rng(lua_State *L);
int ty_open_y_up(lua_State *L);

/* Pushes and returns a math value's text, such as "vec3(1, 2.5, 0)". */
const char *ty_push_value_text(lua_State *L, int index);

ty_rng *ty_check_rng(lua_State *L, int index);

/* What ease.bezier returns is a closure of this, with x1, y1, x2 and y2 as its upvalues. */
int ty_bezier_easing(lua_State *L);
