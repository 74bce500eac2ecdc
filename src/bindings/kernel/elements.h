/* What the files that make up tycho.array share. An element is up to four doubles. */
#pragma once

#include "bindings/kernel/array.h"

bool ty_to_element(lua_State *L, int index, ty_array_kind kind, double element[4]);
void ty_check_element(lua_State *L, int index, ty_array_kind kind, double element[4]);
int ty_push_element(lua_State *L, ty_array_kind kind, const double element[4]);
int ty_push_element_at(lua_State *L, const ty_array *array, size_t place);

/* An index of the array, as a place from 0. */
size_t ty_check_array_index(lua_State *L, int index, const ty_array *array);

/* Changes the length of the array at `index`, and leaves new elements as they happen to be. */
void ty_set_array_length(lua_State *L, int index, ty_array *array, size_t count);

/* Each ends with {0}. */
extern const luaL_Reg TY_ARRAY_EDITS[], TY_ARRAY_BULK_METHODS[], TY_ARRAY_BODY_METHODS[];
