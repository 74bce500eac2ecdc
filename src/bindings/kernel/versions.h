/* A kernel's compiled versions, and finding the one for a call. */
#pragma once

#include "bindings/context.h"
#include "bindings/kernel/compiler/compile.h"
#include "bindings/kernel/kernel.h"

enum { TY_KEPT_VERSIONS = 8 };

/* The userdata of a kernel. Its user values are the function, and then what each version keeps. */
typedef struct {
    ty_version *versions[TY_KEPT_VERSIONS];
    int latest, oldest;
    unsigned calls; /* reading a setting can run a script, which could call the kernel again */
    ty_cpu_level level;
    ty_context *context;
} ty_kernel_object;

enum { TY_KERNEL_PLACE = 1, TY_FIRST_VERSION = TY_KERNEL_FUNCTION + 1 };

/* Compiles a version if none fits, and prepares it. Pushes what it keeps, and then its settings. */
ty_version *ty_push_version(lua_State *L, ty_kernel_object *kernel, const ty_signature *signature);
