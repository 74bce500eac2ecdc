/* Trees, clips and skins allocate nothing. Each says how many bytes it needs and is built in the caller's
 * memory, which may have any alignment and must not move. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TY_ARENA_ALIGNMENT = 64 };

/* With no memory it only counts, so one function can both measure and lay out. */
typedef struct {
    char *memory;
    size_t used;
} ty_fixed_arena;

static inline void *ty_fixed_arena_take(ty_fixed_arena *arena, size_t count, size_t size) {
    size_t start = arena->used;
    arena->used += count * size + TY_ARENA_ALIGNMENT;
    if (!arena->memory) return NULL;
    return arena->memory + start + (0 - (uintptr_t)(arena->memory + start)) % TY_ARENA_ALIGNMENT;
}
