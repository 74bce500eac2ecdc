/* Matrices to and from flat lists of numbers. */
#pragma once

#include "bindings/values.h"

/* Adds from_rows, from_columns, to_rows and to_columns to the table on top. */
void ty_add_matrix_lists(lua_State *L, ty_kind kind);

/* For one of those four functions: gives the place among a matrix's numbers of each item of the list, and
 * returns the matrix's kind. */
ty_kind ty_matrix_list_layout(lua_State *L, int function, int places[16]);
