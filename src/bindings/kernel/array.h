/* tycho.array. The ty_array stays where it is while the Lua value lives. Its lanes are in Lua's heap and
 * move when it grows, which any call that can run a finalizer may cause: read `data` and `count` last. */
#pragma once

#include "bindings/values.h"
#include "core/kernel/array.h"

/* By ty_array_kind, ending with NULL. */
extern const char *const TY_ARRAY_KIND_NAMES[];

/* NULL for any other value. */
ty_array *ty_test_array(lua_State *L, int index);
ty_array *ty_check_array(lua_State *L, int index);
ty_array *ty_check_array_of(lua_State *L, int index, ty_array_kind kind);

/* An array of vec2 or vec3, for ty_array_point. */
ty_array *ty_check_point_array(lua_State *L, int index);

/* Pushes an array of zeros. Raises past TY_ARRAY_LIMIT. */
ty_array *ty_push_array(lua_State *L, ty_array_kind kind, size_t count);

/* New elements are zero, or the identity for quats. */
void ty_resize_array(lua_State *L, int index, size_t count);

/* TY_NO_KIND for numbers. */
static inline ty_kind ty_element_kind(ty_array_kind kind) {
    return kind == TY_ARRAY_QUAT ? TY_QUAT : (ty_kind)kind;
}

int ty_open_array(lua_State *L);
