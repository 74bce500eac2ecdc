/* Memory that is taken piece by piece and released all at once, by whoever supplies it. Compiling a kernel
 * holds nothing else, so it can be abandoned at any point. */
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct ty_arena {
    /* Returns that many bytes, aligned to 8. If there are none it must jump away, not return. */
    void *(*more)(struct ty_arena *arena, size_t bytes);
    /* Returns a copy of machine code that may be run, or NULL. Without it, kernels use plain loops. */
    const void *(*make_executable)(struct ty_arena *arena, const void *code, size_t bytes);
    char *next;
    size_t left;
} ty_arena;

/* Zeroed. */
static inline void *ty_arena_take(ty_arena *arena, size_t bytes) {
    enum { CHUNK = 4096 };
    bytes = (bytes | 7) + 1;
    if (bytes > CHUNK / 2) return memset(arena->more(arena, bytes), 0, bytes);
    if (bytes > arena->left) arena->next = arena->more(arena, CHUNK), arena->left = CHUNK;
    arena->next += bytes, arena->left -= bytes;
    return memset(arena->next - bytes, 0, bytes);
}

#define TY_TAKE(arena, type, count) ((type *)ty_arena_take(arena, sizeof(type) * (size_t)(count)))

static inline void *ty_arena_grow(ty_arena *arena, const void *items, size_t *capacity, size_t item_size) {
    size_t used = *capacity * item_size;
    *capacity = *capacity * 2 + 16;
    void *grown = ty_arena_take(arena, *capacity * item_size);
    return used ? memcpy(grown, items, used) : grown;
}

/* Adds a zeroed item to a TY_LIST that lives in the arena, and gives its address. */
#define TY_NEW_ITEM(arena, list)                                                                             \
    ((list).count == (list).capacity ? (list).items = ty_arena_grow(arena, (list).items, &(list).capacity,   \
                                                                    sizeof(__typeof__(*(list).items)))       \
                                     : 0,                                                                    \
     &(list).items[(list).count++])
