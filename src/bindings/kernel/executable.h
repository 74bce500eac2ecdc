/* Pages of generated machine code. They are never writable and executable at once. */
#pragma once

#include "bindings/owner.h"

/* `code` is NULL once it is finalized, which a script's own finalizer can outlast. */
typedef struct {
    ty_owned owned; /* by the root, as a stopped mod runs no finalizers */
    void *code;
    size_t size;
} ty_executable;

/* Pushes the owner of a copy of the code. Where the system forbids such pages, that copy is NULL. */
const ty_executable *ty_push_executable(lua_State *L, const void *code, size_t size);
