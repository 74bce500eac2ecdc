/* Compiling a kernel's function for one kind of call. */
#pragma once

#include "bindings/kernel/compiler/settings.h"
#include "bindings/kernel/executable.h"
#include "core/kernel/kernel.h"

enum { TY_MOST_ARGUMENTS = 32, TY_NOT_AN_ARRAY = 0xFF };

/* Where the results go. */
typedef enum { TY_TO_ARGUMENTS, TY_TO_NEW_ARRAYS, TY_TO_DESTINATIONS, TY_TO_ANSWERS } ty_kernel_use;

/* On the stack are the function, any destinations, and the arguments. Unused bytes are 0. */
typedef struct {
    uint8_t use, level, destinations, count; /* `count` is of destinations and arguments */
    uint8_t array_count;
    uint8_t arrays[TY_MOST_ARGUMENTS]; /* for each of those, which of the distinct arrays it is */
    uint8_t kinds[TY_MOST_ARGUMENTS];  /* of the distinct arrays */
} ty_signature;

enum { TY_FUNCTION_PLACE = 2, TY_FIRST_ARGUMENT = 3 };

/* A function compiled for one signature, and for settings of certain shapes. New arrays are numbered after
 * the distinct ones. */
typedef struct {
    ty_signature signature;
    const ty_setting *settings;
    int setting_count, result_count;
    bool reads_userdata;
    uint8_t result_kinds[TY_MOST_ARGUMENTS];
    double *inputs;
    ty_kernel *work;
    /* NULL, or one that answers where the function would raise with the place of a message. */
    ty_kernel *check;
    const ty_executable *pages[2]; /* one for each kernel that has code, then NULL */
} ty_version;

/* False once the collector has found its code unreachable, which a script's finalizer can undo. */
static inline bool ty_version_lasts(const ty_version *version) {
    return !(version->pages[0] && version->pages[0]->is_ending) &&
           !(version->pages[1] && version->pages[1]->is_ending);
}

/* Pushes the table of what the version keeps, which owns it. Raises if the function is refused. */
ty_version *ty_compile_kernel(lua_State *L, const ty_signature *signature);

/* Once for each state, before compiling. */
void ty_learn_library(lua_State *L);
