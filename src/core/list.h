/* Growable arrays: struct { item *items; size_t count, capacity; }, empty when zeroed. Free `items`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define TY_LIST(type)                                                                                        \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

#define TY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Makes room for `wanted` items in all. False, with the list unchanged, when memory runs out. */
#define TY_RESERVE(list, wanted)                                                                             \
    ((size_t)(wanted) <= (list).capacity ||                                                                  \
     ty_list_grow(&(list).items, &(list).capacity, wanted, sizeof(__typeof__(*(list).items))))

/* `items` is the address of the pointer to the items. */
bool ty_list_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
