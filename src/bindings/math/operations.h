/* The Lua functions made from core/math/operations.def. */
#pragma once

#include "bindings/values.h"
#include "core/math/euler.h"

typedef struct {
    const char *scope, *name;
    lua_CFunction function;
    const char *forms; /* their arguments, as in "vec3, number;number, vec3;" */
} ty_operation;

/* In the table's order, up to a NULL scope. */
extern const ty_operation TY_OPERATIONS[];

/* False if the value is neither nil nor the name of an order. */
bool ty_to_order(lua_State *L, int index, ty_order *order);

/* Pushes an operation as a Lua function. `home` is its scope's kind, or TY_VEC2 for a module. */
void ty_push_operation(lua_State *L, const ty_operation *operation, ty_kind home);

/* Raises, saying what the operation would take instead of the arguments on the stack. */
_Noreturn void ty_refuse_arguments(lua_State *L, lua_CFunction function);
