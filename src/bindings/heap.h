/* The allocator of a Lua state. Math values and tables get fixed slots in the range of values.h, handed
 * out in rising order, so that allocating and sweeping both walk memory forward. */
#pragma once

#include <stdbool.h>

#include <lua.h>

typedef struct ty_heap ty_heap;

/* `other` serves whatever gets no slot. NULL when out of memory. */
ty_heap *ty_heap_create(lua_Alloc other, void *data);

/* Takes the slots with it, whether or not the state was closed. */
void ty_heap_destroy(ty_heap *heap);

/* A lua_Alloc, whose first argument is the heap. */
void *ty_heap_allocate(void *heap, void *block, size_t old_size, size_t size);

/* Whether the next math value of that kind is sure to find room. */
bool ty_heap_has_slot(ty_heap *heap, int kind);

/* Gives back chunks, if there are far more than were needed since the last call. */
void ty_heap_trim(ty_heap *heap);

/* A state with a heap of its own over malloc, or NULL; and lua_close for it. For speed, this heap may keep a
 * third of its slots free. */
lua_State *ty_heap_new_state(void);
void ty_heap_close_state(lua_State *L);

/* For tycho.so: the first state to load it gets slots too, in front of its own allocator. One whose allocator
 * has data, as one that counts or limits memory does, is left alone, and so are all later states. */
void ty_heap_join(lua_State *L);

/* As a state closes, so that a later one at the same address is not taken for it. */
void ty_heap_leave(lua_State *L);
