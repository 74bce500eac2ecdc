/* tycho.kernel. */
#pragma once

#include <lua.h>

/* The user value of a kernel that is its function. */
enum { TY_KERNEL_FUNCTION = 1 };

/* A kernel's __call. */
int ty_call_kernel_plainly(lua_State *L);

int ty_open_kernel(lua_State *L);
