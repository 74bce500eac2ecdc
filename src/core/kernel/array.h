/* Arrays of numbers, vectors or quaternions, stored as one lane of doubles for each component. An array
 * does not own its memory. */
#pragma once

#include <stddef.h>

#include "core/math/quat.h"

typedef enum { TY_ARRAY_NUMBER, TY_ARRAY_VEC2, TY_ARRAY_VEC3, TY_ARRAY_VEC4, TY_ARRAY_QUAT } ty_array_kind;

enum {
    TY_ARRAY_LIMIT = 1 << 26, /* elements */
    TY_ARRAY_GROUP = 96,      /* a lane is padded to a multiple of this, and aligned to 64 bytes */
};

typedef struct {
    ty_array_kind kind;
    size_t count, capacity; /* the capacity is also the distance from one lane to the next */
    double *data;
} ty_array;

/* How much memory holds `capacity` elements, at any alignment. */
size_t ty_array_bytes(ty_array_kind kind, size_t capacity);

/* An empty array in that much memory, which it zeroes. */
ty_array ty_array_in(void *memory, ty_array_kind kind, size_t capacity);

static inline int ty_array_width(ty_array_kind kind) { return kind == TY_ARRAY_QUAT ? 4 : (int)kind + 1; }

/* The components are in the order of the type's struct: x y z w, or w x y z for a quat. */
static inline double *ty_array_lane(const ty_array *array, int component) {
    return array->data + (size_t)component * array->capacity;
}

/* Indices start at 0 and are not checked. A vec2 array reads as z = 0, and drops z when written. */
static inline ty_vec3 ty_array_point(const ty_array *array, size_t i) {
    return (ty_vec3){ty_array_lane(array, 0)[i], ty_array_lane(array, 1)[i],
                     array->kind == TY_ARRAY_VEC2 ? 0 : ty_array_lane(array, 2)[i]};
}

static inline void ty_array_set_point(const ty_array *array, size_t i, ty_vec3 v) {
    ty_array_lane(array, 0)[i] = v.x;
    ty_array_lane(array, 1)[i] = v.y;
    if (array->kind != TY_ARRAY_VEC2) ty_array_lane(array, 2)[i] = v.z;
}

/* `value` is a double, or the struct of the array's kind. */
static inline void ty_array_get(const ty_array *array, size_t i, void *value) {
    for (int c = 0; c < ty_array_width(array->kind); c++) ((double *)value)[c] = ty_array_lane(array, c)[i];
}

static inline void ty_array_set(const ty_array *array, size_t i, const void *value) {
    for (int c = 0; c < ty_array_width(array->kind); c++)
        ty_array_lane(array, c)[i] = ((const double *)value)[c];
}

/* Sets the elements from `first` up to, but not including, `end`. */
void ty_array_fill(const ty_array *array, size_t first, size_t end, const void *value);

/* Copies `count` elements between arrays of one kind. They may overlap. */
void ty_array_copy(const ty_array *to, size_t at, const ty_array *from, size_t first, size_t count);
