/* One side of a call across: the game's Lua state, or one run of a mod's. */
#pragma once

#include <stdint.h>

#include "bindings/context.h"
#include "bindings/owner.h"
#include "bindings/values.h"
#include "host/mods/arena.h"

/* What each mod may use. */
typedef struct {
    size_t memory;                /* bytes */
    size_t storage;               /* bytes on disk */
    double seconds, load_seconds; /* of CPU time, in a tick and while loading */
    size_t counts[TY_USES];
} ty_limits;

/* Seconds of CPU time: in a mod's own code, and in all that it set going. */
typedef struct {
    double own, caused;
} ty_spending;

typedef enum { TY_IN_TIME, TY_OVER_OWN_TIME, TY_OVER_CAUSED_TIME } ty_lateness;

enum { TY_RECENT_VALUES = 4 };

/* See simple_values.h. */
typedef struct {
    const void *original; /* only compared */
    const void *copy;     /* or NULL; kept alive in the registry */
    int slot;
} ty_recent_value;

/* It outlives its state, since others may still hold references into that. */
typedef struct ty_party {
    ty_account account;
    lua_State *L;
    ty_context *context;           /* NULL until the bindings are open */
    ty_heap *heap;                 /* the game's */
    struct ty_party *game;         /* itself, for the game */
    struct ty_party *next;         /* the game heads a list of all */
    struct ty_ref *unheld;         /* its references that nobody may hold any more */
    int metatable_slots[TY_KINDS]; /* of the math values, in its registry, where numbers are the quickest keys
                                    */
    ty_recent_value recent[TY_RECENT_VALUES];
    bool stopped;
    bool has_news;        /* the game's: a mod has stopped since it last asked */
    bool has_draw_stream; /* math.random is on its generator for drawing */

    /* The rest is for mods. */
    char *name;
    char *error; /* why it was stopped, or NULL */
    const ty_limits *limits;
    ty_arena arena;
    int slow_steps;       /* in a row; see step_bill.h */
    size_t respite;       /* bytes up to which its memory is not reviewed, if that is above the limit */
    size_t borrowed;      /* bytes of the game's heap; see loans.h */
    ty_owner *game_owner; /* of what the game's services have made for it */
    int game_owner_slot;  /* in the game's registry */
    size_t drawn;         /* bytes that it has added to the draw list in this frame */

    /* The timer's handler changes these. */
    ty_spending spent;
    uint64_t period; /* that `spent` belongs to */
    volatile ty_lateness lateness;
    volatile bool needs_review;
} ty_party;

static inline ty_party *ty_party_of(lua_State *L) { return *(ty_party **)lua_getextraspace(L); }
static inline bool ty_is_game(const ty_party *party) { return party->game == party; }

/* NULL when out of memory. The game's is for a state that has no coroutines yet; a mod's has no state yet. */
ty_party *ty_party_create_game(lua_State *L);
ty_party *ty_party_create_mod(ty_party *game, const char *name, const ty_limits *limits);

/* Ends a mod's run and releases all that it owns. Reports `error`, if there is one. Calls no Lua. A mod that
 * is running must be stopped through the guard instead. */
void ty_party_stop(ty_party *party, const char *error);

/* Frees the heaps of stopped mods. No mod may be on the C stack. */
void ty_party_sweep(ty_party *game);

/* Frees every party, once all are stopped and swept and the game's state is closed. */
void ty_party_destroy_all(ty_party *game);
