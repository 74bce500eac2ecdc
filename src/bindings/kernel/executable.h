/* Pages of generated machine code. They are never writable and executable at once. */
#pragma once

#include "bindings/owner.h"

typedef struct {
    ty_owned owned; /* by the root, as a stopped mod runs no finalizers */
    void *code;
    size_t size;
    bool is_ending; /* the pages go when it is next unreachable, so a call that holds it may finish */
} ty_executable;

/* Some forbid a program to run what it has written. */
bool ty_system_runs_code(void);

/* Pushes the owner of a copy of the code. That copy is NULL if the system refuses. */
const ty_executable *ty_push_executable(lua_State *L, const void *code, size_t size);
