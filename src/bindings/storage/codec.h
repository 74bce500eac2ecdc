/* Lua values to and from the bytes of a save. docs/saves.md has the format. */
#pragma once

#include "bindings/values.h"

enum { TY_SAVE_DEEPEST = 200 };

/* Stored in files: never renumber. */
typedef enum {
    TY_TAG_NIL,
    TY_TAG_FALSE,
    TY_TAG_TRUE,
    TY_TAG_INTEGER,
    TY_TAG_FLOAT,
    TY_TAG_STRING,
    TY_TAG_SHARED_STRING,
    TY_TAG_TABLE,
    TY_TAG_AGAIN, /* an earlier table or shared string, by its number */
    TY_TAG_MATH,  /* vec2, and after it the other kinds in their order */
} ty_save_tag;

_Static_assert(TY_VEC2 == 1 && TY_QUAT == 6 && TY_MAT4 == 9, "saves hold the order of the kinds");

/* Pushes a to-be-closed holder of the sealed file, and returns its bytes. Raises for what cannot be saved. */
const uint8_t *ty_save_encode(lua_State *L, int index, size_t *size);

/* Pushes the value of a file that is whole. False, with nothing pushed, if its bytes make no value. */
bool ty_save_decode(lua_State *L, const uint8_t *file, size_t size);
