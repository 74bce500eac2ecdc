/* Matrices to and from flat lists of numbers. */
#pragma once

#include "bindings/values.h"

/* Adds from_rows, from_columns, to_rows and to_columns to the table on top. */
void ty_add_matrix_lists(lua_State *L, ty_kind kind);
