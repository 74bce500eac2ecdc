#include "host/mods/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SMALL = TY_ARENA_GRAIN * TY_ARENA_CLASSES, POOL_STEP = 16 << 10 };

static void *link_block(ty_arena *arena, ty_block *block) {
    *block = (ty_block){&arena->blocks, arena->blocks.next};
    block->previous->next = block->next->previous = block;
    return block + 1;
}

static ty_block *unlink_block(void *memory) {
    ty_block *block = (ty_block *)memory - 1;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    return block;
}

static void *resize_large(ty_arena *arena, void *memory, size_t size) {
    ty_block *old = memory ? unlink_block(memory) : NULL, *block = realloc(old, sizeof *block + size);
    if (block) return link_block(arena, block);
    if (old) link_block(arena, old);
    arena->alarm(arena, SIZE_MAX);
    return NULL;
}

static __attribute__((noinline)) void *take_fresh(ty_arena *arena, size_t size) {
    if ((size_t)(arena->fresh_end - arena->fresh) < size) {
        arena->alarm(arena, 0);
        arena->fresh = resize_large(arena, NULL, POOL_STEP);
        arena->fresh_end = arena->fresh + POOL_STEP;
        arena->pooled += POOL_STEP;
    }
    return (arena->fresh += size) - size;
}

static inline void *take(ty_arena *arena, size_t size) {
    if (size > LARGEST_SMALL) return resize_large(arena, NULL, size);
    size_t class = (size - 1) / TY_ARENA_GRAIN;
    void **block = arena->spare[class];
    if (!block) return take_fresh(arena, (class + 1) * TY_ARENA_GRAIN);
    arena->spare[class] = *block;
    return block;
}

static inline void give_back(ty_arena *arena, void *block, size_t size) {
    if (size > LARGEST_SMALL) {
        free(unlink_block(block));
        return;
    }
    void **spare = &arena->spare[(size - 1) / TY_ARENA_GRAIN];
    *(void **)block = *spare;
    *spare = block;
}

static __attribute__((noinline)) void *resize(ty_arena *arena, void *block, size_t old_size, size_t size) {
    if (size > LARGEST_SMALL && old_size > LARGEST_SMALL) return resize_large(arena, block, size);
    void *moved = memcpy(take(arena, size), block, size < old_size ? size : old_size);
    give_back(arena, block, old_size);
    return moved;
}

/* For what gets no slot in the heap. */
static void *allocate_block(void *arena, void *block, size_t old_size, size_t size) {
    if (!block) return size ? take(arena, size) : NULL;
    if (size) return resize(arena, block, old_size, size);
    give_back(arena, block, old_size);
    return NULL;
}

static __attribute__((noinline)) void *allocate_past_threshold(ty_arena *arena, void *block, size_t old_size,
                                                               size_t size) {
    size_t held = block ? old_size : 0;
    if (size > held) arena->alarm(arena, size - held);
    arena->used += size - held;
    return ty_heap_allocate(arena->slots, block, old_size, size);
}

void *ty_arena_allocate(void *self, void *block, size_t old_size, size_t size) {
    ty_arena *arena = self;
    size_t used = arena->used + size - (block ? old_size : 0);
    if (used > arena->threshold) return allocate_past_threshold(arena, block, old_size, size);
    arena->used = used;
    return ty_heap_allocate(arena->slots, block, old_size, size);
}

bool ty_arena_open(ty_arena *arena, void (*alarm)(ty_arena *, size_t)) {
    *arena = (ty_arena){.alarm = alarm, .blocks = {&arena->blocks, &arena->blocks}};
    arena->slots = ty_heap_create(allocate_block, arena);
    return arena->slots != NULL;
}

void ty_arena_close(ty_arena *arena) {
    for (ty_block *block = arena->blocks.next, *next; block != &arena->blocks; block = next) {
        next = block->next;
        free(block);
    }
    ty_heap_destroy(arena->slots);
    *arena = (ty_arena){0};
}
