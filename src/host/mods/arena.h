/* The allocator of a mod's Lua state. It knows every block, so that a state which was abandoned in the middle
 * of anything can be freed without being entered. It never fails: `alarm` deals with that. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "bindings/heap.h"

enum { TY_ARENA_GRAIN = 16, TY_ARENA_CLASSES = 16 };

typedef struct ty_block {
    struct ty_block *previous, *next;
} ty_block;

typedef struct ty_arena {
    size_t used;      /* bytes that Lua has asked for */
    size_t pooled;    /* bytes taken for small blocks, in use or not */
    size_t threshold; /* of `used` */
    /* Called before `more` bytes take `used` past the threshold, and before the pool grows. With SIZE_MAX,
     * when the system has no memory left, it must not return. */
    void (*alarm)(struct ty_arena *, size_t more);

    void *spare[TY_ARENA_CLASSES]; /* free small blocks, by size */
    char *fresh, *fresh_end;
    ty_block blocks; /* the head of a ring of all that came from malloc */
    ty_heap *slots;  /* for math values and tables */
} ty_arena;

bool ty_arena_open(ty_arena *arena, void (*alarm)(ty_arena *, size_t));
void ty_arena_close(ty_arena *arena);

/* A lua_Alloc. */
void *ty_arena_allocate(void *arena, void *block, size_t old_size, size_t size);
