/* The allocator of a Lua state in the program. Math values get fixed slots in the range of values.h, handed
 * out in rising order, so that allocating and sweeping both walk memory forward. The rest is malloc's. */
#pragma once

#include <lua.h>

typedef struct ty_heap ty_heap;

/* NULL when out of memory. */
ty_heap *ty_heap_create(void);

/* Takes the math values with it, whether or not the state was closed. */
void ty_heap_destroy(ty_heap *heap);

/* A lua_Alloc, whose first argument is the heap. */
void *ty_heap_allocate(void *heap, void *block, size_t old_size, size_t size);

/* Gives back chunks, if there are far more than were needed since the last call. */
void ty_heap_trim(ty_heap *heap);

/* A state with a heap of its own, or NULL; and lua_close for it. */
lua_State *ty_heap_new_state(void);
void ty_heap_close_state(lua_State *L);
