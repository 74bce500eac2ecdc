/* Reading components and swizzles, and refusing to write them. */
#pragma once

#include "bindings/values.h"

/* The letters of a kind's components in the order that they are stored; "" for matrices. */
static inline const char *ty_component_names(ty_kind kind) {
    static const char *const names[TY_KINDS] = {"", "xy", "xyz", "xyzw", "xy", "xyz", "wxyz", "", "", ""};
    return names[kind];
}

static inline bool ty_is_ivec(ty_kind kind) { return kind == TY_IVEC2 || kind == TY_IVEC3; }

/* Pushes the table in which the values of a kind find their methods, or nil if a script has replaced it. */
void ty_push_methods(lua_State *L, ty_kind kind);

/* Sets __index and __newindex of a metatable. Methods are the functions in the table at `methods`. */
void ty_set_field_access(lua_State *L, int metatable, int methods, ty_kind kind);
