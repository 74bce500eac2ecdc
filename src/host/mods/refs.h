/* References: values that stay in their home state while others hold stand-ins for them. */
#pragma once

#include "bindings/object.h"
#include "host/mods/party.h"

typedef enum {
    TY_REF_NONE,
    TY_REF_FUNCTION,
    TY_REF_SERVICE,  /* a function that acts for its caller: what it makes and spends is the calling mod's */
    TY_REF_LISTENER, /* a mod's function; an argument that cannot cross is that mod's error, not the caller's
                      */
    TY_REF_SHARED,   /* a table that others may read and write */
    TY_REF_OBJECT,   /* an object with fields and methods, or a table that stands for one and is read-only */
    TY_REF_OPAQUE,   /* anything else; it can only be handed on */
} ty_ref_kind;

typedef struct ty_ref {
    ty_party *home;
    int slot; /* in the home's registry */
    ty_ref_kind kind;
    size_t holds;
    const ty_class *class; /* of an object, and its memory; else NULL */
    const void *object;
    char name[24]; /* of its type */
    bool is_listed;
    struct ty_ref *next; /* in the home's `unheld` */
} ty_ref;

/* Once for each state. */
void ty_refs_open(lua_State *L);

/* Says how a function or table crosses from now on; TY_REF_NONE where nobody has. */
void ty_ref_mark(lua_State *L, int index, ty_ref_kind kind);
ty_ref_kind ty_ref_mark_of(lua_State *L, int index);

/* The value's reference, with one hold for the caller; NULL when out of memory. Runs no finalizer. */
ty_ref *ty_ref_take(lua_State *L, int index, ty_ref_kind kind);

/* Calls no Lua. The home lets go of the value at its next ty_refs_tidy. */
void ty_ref_release(ty_ref *ref);
void ty_refs_tidy(lua_State *L);

/* For a party that has just been stopped. */
void ty_refs_abandon(ty_party *party);
