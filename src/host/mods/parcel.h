/* Values on their way between two states, in a form that belongs to neither. So each state only ever runs,
 * and raises, under its own protection. Parcels lie on one stack. */
#pragma once

#include "host/mods/refs.h"

enum { TY_DEEPEST_CROSSING = 200 };

typedef struct {
    size_t start, first_hold; /* on the stack */
    int count;
    bool has_repeats;
} ty_parcel;

typedef enum {
    TY_PACK_COPIES,
    TY_PACK_SHARED,  /* tables go by reference */
    TY_PACK_SERVICE, /* so do tables that stand for objects, such as handlers */
    TY_PACK_METHODS, /* as that, and functions are services */
} ty_packing;

/* An empty one on top of the stack. */
ty_parcel ty_parcel_new(void);

/* Packs the values from `first` to the top into the newest parcel. Returns NULL, or why they cannot cross. */
const char *ty_parcel_pack(ty_parcel *parcel, lua_State *L, int first, ty_packing packing);

/* Pushes the values, and returns how many. Tables are read-only in a mod. */
int ty_parcel_unpack(const ty_parcel *parcel, lua_State *L);

/* Drops it and all newer ones. */
void ty_parcel_drop(const ty_parcel *parcel);
void ty_parcel_drop_all(void);

/* A lua_CFunction: a plain, writable copy of its argument, in depth. */
int ty_copy_value(lua_State *L);
