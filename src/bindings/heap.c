#include "bindings/heap.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "bindings/values.h"

enum { CHUNK_SIZE = 1 << TY_CHUNK_BITS, SMALLEST_SLOT = 32, WORDS = CHUNK_SIZE / SMALLEST_SLOT / 64 };
enum { SPARE_CHUNKS = 64 };

/* A lane grows until one in so many of its slots is free. With room to spare, what is made together lies
 * together instead of in scattered gaps, and the collector walks it up to twice as fast. */
enum { ROOMY = 3, TIGHT = 16 };

/* Slots are numbered from the start of the chunk, so this header takes the place of the first few. */
typedef struct chunk {
    struct lane *lane;
    uint64_t inverse_size; /* 2^32 over the size of a slot, rounded up, so that freeing needs no division */
    struct chunk *next;
    uint64_t free[WORDS]; /* a bit for each slot */
} chunk;

/* The slots of one kind. */
typedef struct lane {
    uint64_t taken; /* free bits moved out of the word at the cursor; they count as used */
    char *span;     /* the slot of its first bit */
    size_t slot_size, used, most_used, capacity;
    chunk *first, *cursor;
    size_t word;
} lane;

/* Marking and sweeping touch every table's header, and are quicker when those lie close together. */
enum { TABLES = TY_KINDS, LANES };

struct ty_heap {
    lane lanes[LANES];
    bool holds_tables, is_roomy;
    lua_Alloc other; /* for everything else */
    void *other_data;
};

static size_t lowest_free_chunk;

/* Address space costs nothing unless it is capped. Where the range is missing or full, malloc serves. */
static void reserve_range(void) {
    size_t size = sizeof(void *) > 4 ? (size_t)TY_MOST_CHUNKS * CHUNK_SIZE : (size_t)1 << 28;
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur / 8 < size)
        size = cap.rlim_cur / 8 / CHUNK_SIZE * CHUNK_SIZE;
    char *range =
        mmap(NULL, size + CHUNK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED) return;
    uintptr_t base = ((uintptr_t)range + CHUNK_SIZE - 1) / CHUNK_SIZE * CHUNK_SIZE;
    ty_values.base = base, ty_values.size = size;
}

static chunk *take_chunk(int kind) {
    size_t count = ty_values.size / CHUNK_SIZE;
    while (lowest_free_chunk < count && ty_values.chunk_kinds[lowest_free_chunk]) lowest_free_chunk++;
    chunk *fresh = (chunk *)(ty_values.base + lowest_free_chunk * CHUNK_SIZE);
    if (lowest_free_chunk == count || mprotect(fresh, CHUNK_SIZE, PROT_READ | PROT_WRITE) != 0) return NULL;
    ty_values.chunk_kinds[lowest_free_chunk] = (uint8_t)kind;
    return fresh;
}

static void return_chunk(chunk *spent) {
    size_t index = ((uintptr_t)spent - ty_values.base) / CHUNK_SIZE;
    madvise(spent, CHUNK_SIZE, MADV_DONTNEED);
    ty_values.chunk_kinds[index] = TY_NO_KIND;
    if (index < lowest_free_chunk) lowest_free_chunk = index;
}

static inline void free_slot(void *slot) {
    size_t offset = (uintptr_t)slot % CHUNK_SIZE;
    chunk *home = (chunk *)((char *)slot - offset);
    uint64_t index = offset * home->inverse_size >> 32;
    home->free[index / 64] |= UINT64_C(1) << index % 64;
    home->lane->used--;
}

static size_t slots_in_header(const lane *slots) { return (sizeof(chunk) - 1) / slots->slot_size + 1; }
static size_t slots_in_chunk(const lane *slots) {
    return CHUNK_SIZE / slots->slot_size - slots_in_header(slots);
}

static void divide_chunk(chunk *fresh, lane *slots) {
    *fresh = (chunk){.lane = slots, .inverse_size = UINT32_MAX / slots->slot_size + 1};
    for (size_t i = slots_in_header(slots); i < CHUNK_SIZE / slots->slot_size; i++)
        fresh->free[i / 64] |= UINT64_C(1) << i % 64;
    slots->capacity += slots_in_chunk(slots);
}

/* After the last chunk: the first again if that finds enough free slots, else a new one. */
static chunk *wrap_or_grow(ty_heap *heap, int kind) {
    lane *slots = &heap->lanes[kind];
    if (slots->capacity - slots->used > slots->capacity / (heap->is_roomy ? ROOMY : TIGHT))
        return slots->first;
    chunk *fresh = take_chunk(kind);
    if (!fresh) return NULL;
    divide_chunk(fresh, slots);
    *(slots->cursor ? &slots->cursor->next : &slots->first) = fresh;
    return fresh;
}

/* Moves the cursor on to the next word with a free slot. */
static bool advance(ty_heap *heap, int kind) {
    lane *slots = &heap->lanes[kind];
    if (slots->used > slots->most_used) slots->most_used = slots->used;
    while (!slots->taken) {
        if (!slots->cursor || slots->word == WORDS - 1) {
            chunk *next =
                slots->cursor && slots->cursor->next ? slots->cursor->next : wrap_or_grow(heap, kind);
            if (!next) return false;
            slots->cursor = next, slots->word = 0;
        } else {
            slots->word++;
        }
        slots->taken = slots->cursor->free[slots->word];
    }
    slots->cursor->free[slots->word] = 0;
    slots->span = (char *)slots->cursor + slots->word * 64 * slots->slot_size;
    slots->used += (size_t)__builtin_popcountll(slots->taken);
    return true;
}

static inline void *take_slot(lane *slots) {
    char *slot = slots->span + (unsigned)__builtin_ctzll(slots->taken) * slots->slot_size;
    slots->taken &= slots->taken - 1;
    return slot;
}

/* The first request tells the size of a lane's slots, as that includes Lua's header. */
static __attribute__((noinline)) void *create_slowly(ty_heap *heap, int kind, size_t type, size_t size) {
    lane *slots = &heap->lanes[kind];
    if (!slots->slot_size && size >= SMALLEST_SLOT && size % sizeof(double) == 0) slots->slot_size = size;
    if (size == slots->slot_size && advance(heap, kind)) return take_slot(slots);
    return heap->other(heap->other_data, NULL, type, size);
}

static inline void *create(ty_heap *heap, unsigned kind, size_t type, size_t size) {
    lane *slots = &heap->lanes[kind];
    if (TY_LIKELY(slots->taken && size == slots->slot_size)) return take_slot(slots);
    return create_slowly(heap, (int)kind, type, size);
}

bool ty_heap_has_slot(ty_heap *heap, int kind) {
    lane *slots = &heap->lanes[kind];
    return slots->taken || (slots->slot_size && advance(heap, kind));
}

/* With no block, Lua passes the type of the new object as its old size. It never resizes an object. */
void *ty_heap_allocate(void *data, void *block, size_t old_size, size_t size) {
    ty_heap *heap = data;
    if (block) {
        if (TY_LIKELY(ty_in_value_range(block))) return free_slot(block), NULL;
    } else if (TY_LIKELY(old_size == LUA_TUSERDATA && ty_wanted_kind)) {
        ty_kind kind = ty_wanted_kind;
        ty_wanted_kind = TY_NO_KIND;
        return create(heap, kind, old_size, size);
    } else if (old_size == LUA_TTABLE && heap->holds_tables) {
        return create(heap, TABLES, old_size, size);
    }
    return heap->other(heap->other_data, block, old_size, size);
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

ty_heap *ty_heap_create(lua_Alloc other, void *data) {
    if (!ty_values.base) reserve_range();
    ty_heap *heap = calloc(1, sizeof *heap);
    if (heap) heap->other = other, heap->other_data = data, heap->holds_tables = true;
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
    ty_heap *heap = ty_heap_create(plain_allocate, NULL);
    if (!heap) return NULL;
    heap->is_roomy = true;
    lua_State *L = lua_newstate(ty_heap_allocate, heap);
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
