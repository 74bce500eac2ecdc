/* Userdata types with fields and methods, such as bodies and voices. Reading or writing an unknown field
 * raises, with the nearest known one. */
#pragma once

#include "bindings/args.h"

/* Both find the object at 1, not yet checked; `set` finds the value at 3, and is NULL if read-only. */
typedef struct {
    const char *name;
    lua_CFunction get, set;
} ty_field;

/* Each list is NULL or ends with {0}. Scripts can call __gc by hand, so it must leave a usable object.
 * An __index or __newindex among the metamethods gets the keys that are not strings. */
typedef struct ty_class {
    const char *name;
    size_t size;
    int user_values;
    const ty_field *fields;
    const luaL_Reg *methods, *metamethods;
    /* Pushes an object for the same sound, image or the like as one in another state. Without this, other
     * states get a stand-in that passes each use on to the object. */
    void (*share)(lua_State *L, const struct ty_class *class, const void *object);
    bool shares_copies; /* what `share` pushes is a copy, so each crossing needs a new one */
} ty_class;

/* Pushes a zeroed object. Make it before taking what it will own. */
void *ty_new_object(lua_State *L, const ty_class *class);

/* NULL for any other value. */
void *ty_test_object(lua_State *L, int index, const ty_class *class);
void *ty_check_object(lua_State *L, int index, const ty_class *class);

/* NULL for a value that ty_new_object did not make. */
const ty_class *ty_class_of(lua_State *L, int index);

/* Pushes the table of a class's members by name, where a script can add methods. The metatable holds it
 * as __members, for completion and help. */
void ty_push_members(lua_State *L, const ty_class *class);
