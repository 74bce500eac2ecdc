#include "core/list.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool ty_list_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity + *capacity / 2 + 4;
    if (grown < wanted) grown = wanted;
    if (grown > PTRDIFF_MAX / item_size) return false;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, grown * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}
