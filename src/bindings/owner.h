/* Owners. Every handler, task, body, voice and GPU object belongs to the owner that was current when it
 * was made: a file, a scene or a mod. Dropping an owner releases all of that, and drops its children. */
#pragma once

#include <stdint.h>

#include "bindings/context.h"

/* Embed this in what is owned, at an address that does not move. Zeroed, it belongs to nobody.
 * `release` must not call Lua: the state may be dead by then. */
typedef struct ty_owned {
    struct ty_owned *previous, *next;
    void (*release)(struct ty_owned *);
    ty_account *account; /* and what it counts there, if anything */
    uint32_t use, bytes;
} ty_owned;

/* The struct that holds a ty_owned. */
#define TY_HOLDER(owned, type, member) ((type *)((char *)(owned)-offsetof(type, member)))

/* Lives in a userdata, which its parent keeps alive until it is dropped. */
typedef struct ty_owner {
    ty_owned link;     /* in the parent's ring */
    ty_owned holdings; /* the head of a ring, oldest next */
    struct ty_owner *parent;
    ty_account *account; /* a mod's, which its children share; else NULL */
    int depth;
    bool dropped;
} ty_owner;

/* What code makes after dropping its own owner goes to the nearest ancestor that lives. */
ty_owner *ty_current_owner(lua_State *L);

void ty_own(ty_owner *owner, ty_owned *owned, void (*release)(ty_owned *));

/* After ty_own: counts the thing against the limits of the owner's mod, if it has one, until it is disowned.
 * `bytes` is memory that ty_charge has not been told of. Calls no Lua. */
void ty_count(const ty_owner *owner, ty_owned *owned, ty_use use, size_t bytes);

/* For a thing that ends by itself. Does not call `release`; harmless if nobody owns it. */
void ty_disown(ty_owned *owned);

/* Releases the newest first. Calls no Lua. */
void ty_owner_drop(ty_owner *owner);

void ty_push_root_owner(lua_State *L);

/* Pushes a new child of the owner at `parent`. */
ty_owner *ty_push_new_owner(lua_State *L, int parent, const char *name);

/* As lua_call, with the owner at `owner` current until the call returns or raises. */
void ty_call_as(lua_State *L, int owner, int arguments, int results);

/* Makes the root, and adds tycho.owner to the table on top. */
void ty_open_owners(lua_State *L);
