/* Settings: all that a kernel reads from outside its arrays, such as arguments, upvalues, globals and their
 * fields. Each call reads them again. Their values are its inputs; their shapes decide what was compiled. */
#pragma once

#include "bindings/values.h"

/* Integers up to this size are a shape of their own, since arithmetic on them can be done in doubles. */
#define TY_SMALL_INTEGER 0x1p31

/* A shape is one of Lua's types, with LUA_TNUMBER for a float, or one of these. */
enum { TY_SHAPE_SMALL_INTEGER = LUA_NUMTYPES, TY_SHAPE_INTEGER, TY_SHAPE_MATH /* plus the kind */ };

enum { TY_MOST_INPUTS = 17 }; /* of one setting */

typedef enum {
    TY_FROM_ARGUMENT,   /* `key` is its place on the stack */
    TY_FROM_KEPT,       /* `key` is its place in the table of what is kept */
    TY_FROM_UPVALUE,    /* `key` is its number in the parent */
    TY_FROM_USER_VALUE, /* likewise */
    TY_FROM_FIELD,      /* of the parent, with the key kept at `key` */
    TY_FROM_METAMETHOD, /* likewise */
    TY_FROM_LENGTH,     /* of the parent */
} ty_setting_source;

typedef struct {
    uint8_t source, shape;
    int parent, key;      /* the parent is an earlier setting */
    const void *identity; /* unless NULL, it must stay this very value */
} ty_setting;

/* Pushes a setting, given the places on the stack of its parent and of what is kept. If a metamethod
 * raised, it is the error that was pushed. */
typedef enum { TY_READ_PLAINLY, TY_READ_BY_METAMETHOD, TY_READ_FAILED } ty_reading;
ty_reading ty_push_setting(lua_State *L, const ty_setting *setting, int parent, int kept);

/* Returns the shape of the value on top, and adds its inputs at *inputs, moving that on:
 * a mask; a float; an integer as a float and as bits; or a math value's lanes and its address. */
int ty_take_inputs(lua_State *L, double **inputs);

/* Pushes all the settings and fills in their inputs, which need room for TY_MOST_INPUTS more. False, with
 * some of them pushed, if one has changed its shape or its identity. */
bool ty_read_settings(lua_State *L, const ty_setting *settings, int count, int kept, double *inputs);
