/* Calls from one state into another. They are synchronous, and neither side's error unwinds the other: one in
 * a mod stops that mod, and the call gives nothing; one in the game is raised again in the caller. Each
 * function here returns the number of results that it has pushed. */
#pragma once

#include "host/mods/refs.h"

typedef enum {
    TY_ASK_CALL,
    TY_ASK_GET,
    TY_ASK_SET,
    TY_ASK_NEXT,
    TY_ASK_LENGTH,
    TY_ASK_LESS,
    TY_ASK_TEXT,
    TY_ASK_PAIRS,
} ty_question;

/* Calls a function with all the values on the stack. */
int ty_call_across(lua_State *L, ty_ref *function);

/* Does something to a value in its home, with the values from `first` to the top. */
int ty_ask(lua_State *L, const ty_ref *ref, ty_question question, int first);

/* Calls a C function in a mod's state, with `data` as a light userdata. */
int ty_call_in_mod(lua_State *L, ty_party *mod, lua_CFunction function, void *data);
