#include "bindings/heap.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "bindings/values.h"

/* A slot is known by the bit of the granule where it starts, so freeing needs no division. */
enum {
    CHUNK_SIZE = 1 << TY_CHUNK_BITS,
    GRANULE = 8,
    WORD_SPAN = 64 * GRANULE,
    WORDS = CHUNK_SIZE / WORD_SPAN
};
enum { MOST_CHUNKS = 1 << 18, SPARE_CHUNKS = 64 };

typedef struct chunk {
    uint64_t free[WORDS];
    struct chunk *next;
} chunk;

enum { FIRST_SLOT = (sizeof(chunk) + 63) / 64 * 64 };

/* The slots of one kind. */
typedef struct {
    uint64_t taken; /* free bits moved out of the word at the cursor */
    char *span;     /* the memory that they stand for */
    size_t slot_size, used, most_used, capacity;
    chunk *first, *cursor;
    int word;
} lane;

/* Marking and sweeping touch every table's header, and are quicker when those lie close together. */
enum { TABLES = TY_KINDS, LANES };

struct ty_heap {
    lane lanes[LANES];
    bool holds_tables;
    lua_Alloc other; /* for everything else, with NULL as its data */
};

static uint8_t chunk_kinds[MOST_CHUNKS];
static size_t lowest_free_chunk;

/* Address space costs nothing unless it is capped. Where the range is missing or full, malloc serves. */
static void reserve_range(void) {
    size_t size = sizeof(void *) > 4 ? (size_t)MOST_CHUNKS * CHUNK_SIZE : (size_t)1 << 28;
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur / 8 < size)
        size = cap.rlim_cur / 8 / CHUNK_SIZE * CHUNK_SIZE;
    char *range =
        mmap(NULL, size + CHUNK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED) return;
    uintptr_t base = ((uintptr_t)range + CHUNK_SIZE - 1) / CHUNK_SIZE * CHUNK_SIZE;
    ty_values.base = base, ty_values.chunk_kinds = chunk_kinds, ty_values.size = size;
}

static chunk *take_chunk(int kind) {
    size_t count = ty_values.size / CHUNK_SIZE;
    while (lowest_free_chunk < count && chunk_kinds[lowest_free_chunk]) lowest_free_chunk++;
    chunk *fresh = (chunk *)(ty_values.base + lowest_free_chunk * CHUNK_SIZE);
    if (lowest_free_chunk == count || mprotect(fresh, CHUNK_SIZE, PROT_READ | PROT_WRITE) != 0) return NULL;
    chunk_kinds[lowest_free_chunk] = (uint8_t)kind;
    return memset(fresh, 0, sizeof *fresh);
}

static void return_chunk(chunk *spent) {
    size_t index = ((uintptr_t)spent - ty_values.base) / CHUNK_SIZE;
    madvise(spent, CHUNK_SIZE, MADV_DONTNEED);
    chunk_kinds[index] = TY_NO_KIND;
    if (index < lowest_free_chunk) lowest_free_chunk = index;
}

static void mark_free(void *slot) {
    size_t offset = (uintptr_t)slot % CHUNK_SIZE;
    ((chunk *)((char *)slot - offset))->free[offset / WORD_SPAN] |= UINT64_C(1) << (offset / GRANULE % 64);
}

static size_t slots_in_chunk(const lane *slots) { return (CHUNK_SIZE - FIRST_SLOT) / slots->slot_size; }

/* After the last chunk: the first again if that finds enough free slots, else a new one. */
static chunk *wrap_or_grow(lane *slots, int kind) {
    if (slots->capacity - slots->used > slots->capacity / 16) return slots->first;
    chunk *fresh = take_chunk(kind);
    if (!fresh) return NULL;
    for (size_t i = 0; i < slots_in_chunk(slots); i++)
        mark_free((char *)fresh + FIRST_SLOT + i * slots->slot_size);
    slots->capacity += slots_in_chunk(slots);
    *(slots->cursor ? &slots->cursor->next : &slots->first) = fresh;
    return fresh;
}

/* Moves the cursor on to the next word with a free slot. */
static bool advance(lane *slots, int kind) {
    if (slots->used > slots->most_used) slots->most_used = slots->used;
    while (!slots->taken) {
        if (!slots->cursor || slots->word == WORDS - 1) {
            chunk *next =
                slots->cursor && slots->cursor->next ? slots->cursor->next : wrap_or_grow(slots, kind);
            if (!next) return false;
            slots->cursor = next, slots->word = 0;
        }
        slots->taken = slots->cursor->free[++slots->word]; /* word 0 stands for the chunk's own header */
    }
    slots->cursor->free[slots->word] = 0;
    slots->span = (char *)slots->cursor + slots->word * WORD_SPAN;
    return true;
}

static inline void *take_slot(lane *slots) {
    char *slot = slots->span + __builtin_ctzll(slots->taken) * GRANULE;
    slots->taken &= slots->taken - 1;
    slots->used++;
    return slot;
}

static __attribute__((noinline)) void *take_slot_slowly(ty_heap *heap, int kind, size_t size) {
    lane *slots = &heap->lanes[kind];
    if (!slots->slot_size && size % GRANULE == 0) slots->slot_size = size; /* Lua's header and the value */
    if (size != slots->slot_size || !advance(slots, kind)) return NULL;
    return take_slot(slots);
}

/* With no block, Lua passes the type of the new object as its old size. */
static int lane_for(const ty_heap *heap, size_t type) {
    if (type != LUA_TUSERDATA) return type == LUA_TTABLE && heap->holds_tables ? TABLES : TY_NO_KIND;
    ty_kind kind = ty_wanted_kind;
    ty_wanted_kind = TY_NO_KIND;
    return (int)kind;
}

static inline void *take_slot_for(ty_heap *heap, size_t type, size_t size) {
    int kind = lane_for(heap, type);
    if (!kind) return NULL;
    lane *slots = &heap->lanes[kind];
    return slots->taken && size == slots->slot_size ? take_slot(slots) : take_slot_slowly(heap, kind, size);
}

void *ty_heap_take_slot(ty_heap *heap, size_t type, size_t size) { return take_slot_for(heap, type, size); }

bool ty_heap_has_slot(ty_heap *heap, int kind) {
    lane *slots = &heap->lanes[kind];
    return slots->taken || (slots->slot_size && advance(slots, kind));
}

void *ty_heap_allocate(void *data, void *block, size_t old_size, size_t size) {
    ty_heap *heap = data;
    if (ty_in_value_range(block)) { /* Lua never resizes an object */
        mark_free(block);
        heap->lanes[ty_kind_at(block)].used--;
        return NULL;
    }
    void *slot = block ? NULL : take_slot_for(heap, old_size, size);
    return slot ? slot : heap->other(NULL, block, old_size, size);
}

static bool is_empty(const lane *slots, const chunk *candidate) {
    size_t free_slots = 0;
    for (int word = 0; word < WORDS; word++)
        free_slots += (size_t)__builtin_popcountll(candidate->free[word]);
    return free_slots == slots_in_chunk(slots) && candidate != slots->cursor;
}

static void trim_lane(lane *slots) {
    size_t enough = 2 * slots->most_used + SPARE_CHUNKS * slots_in_chunk(slots);
    for (chunk **link = &slots->first; *link && slots->capacity > enough;) {
        chunk *candidate = *link;
        if (is_empty(slots, candidate)) {
            *link = candidate->next;
            slots->capacity -= slots_in_chunk(slots);
            return_chunk(candidate);
        } else {
            link = &candidate->next;
        }
    }
    slots->most_used = slots->used;
}

void ty_heap_trim(ty_heap *heap) {
    for (int kind = TY_VEC2; kind < LANES; kind++)
        if (heap->lanes[kind].first) trim_lane(&heap->lanes[kind]);
}

static void *plain_allocate(void *data, void *block, size_t old_size, size_t size) {
    (void)data, (void)old_size;
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

ty_heap *ty_heap_create(void) {
    if (!ty_values.base) reserve_range();
    ty_heap *heap = calloc(1, sizeof *heap);
    if (heap) heap->other = plain_allocate, heap->holds_tables = true;
    return heap;
}

void ty_heap_destroy(ty_heap *heap) {
    for (int kind = TY_VEC2; heap && kind < LANES; kind++) {
        for (chunk *spent = heap->lanes[kind].first, *next; spent; spent = next) {
            next = spent->next;
            return_chunk(spent);
        }
    }
    free(heap);
}

lua_State *ty_heap_new_state(void) {
    ty_heap *heap = ty_heap_create();
    lua_State *L = heap ? lua_newstate(ty_heap_allocate, heap) : NULL;
    if (!L) ty_heap_destroy(heap);
    return L;
}

void ty_heap_close_state(lua_State *L) {
    void *heap;
    lua_getallocf(L, &heap);
    lua_close(L);
    ty_heap_destroy(heap);
}

static ty_heap joined;

static void *joined_allocate(void *data, void *block, size_t old_size, size_t size) {
    (void)data;
    return ty_heap_allocate(&joined, block, old_size, size);
}

static void join_first(lua_State *L) {
    void *data;
    lua_Alloc allocate = lua_getallocf(L, &data);
    ty_values.only_registry = data ? (const void *)&joined : lua_topointer(L, LUA_REGISTRYINDEX);
    if (data) return;
    reserve_range();
    joined.other = allocate;
    lua_setallocf(L, joined_allocate, NULL);
}

void ty_heap_join(lua_State *L) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!ty_values.only_registry) join_first(L);
    pthread_mutex_unlock(&lock);
}

void ty_heap_leave(lua_State *L) {
    if (ty_values.only_registry == lua_topointer(L, LUA_REGISTRYINDEX)) ty_values.only_registry = &joined;
}
