#include "core/kernel/array.h"

#include <stdint.h>
#include <string.h>

enum { ALIGNMENT = 64, PAGE = 4096 / sizeof(double) };

/* Lanes that lie a whole number of pages apart would compete for the same few lines of the cache. */
static size_t padded(size_t capacity) {
    size_t size = (capacity + TY_ARRAY_GROUP - 1) / TY_ARRAY_GROUP * TY_ARRAY_GROUP;
    return size && size % PAGE == 0 ? size + TY_ARRAY_GROUP : size;
}

size_t ty_array_bytes(ty_array_kind kind, size_t capacity) {
    return padded(capacity) * (size_t)ty_array_width(kind) * sizeof(double) + ALIGNMENT;
}

ty_array ty_array_in(void *memory, ty_array_kind kind, size_t capacity) {
    memset(memory, 0, ty_array_bytes(kind, capacity));
    void *aligned = (char *)memory + -(uintptr_t)memory % ALIGNMENT;
    return (ty_array){kind, 0, padded(capacity), aligned};
}

void ty_array_fill(const ty_array *array, size_t first, size_t end, const void *value) {
    for (int c = 0; c < ty_array_width(array->kind); c++) {
        double *lane = ty_array_lane(array, c), component = ((const double *)value)[c];
        for (size_t i = first; i < end; i++) lane[i] = component;
    }
}

void ty_array_copy(const ty_array *to, size_t at, const ty_array *from, size_t first, size_t count) {
    for (int c = 0; count && c < ty_array_width(to->kind); c++)
        memmove(ty_array_lane(to, c) + at, ty_array_lane(from, c) + first, count * sizeof(double));
}
