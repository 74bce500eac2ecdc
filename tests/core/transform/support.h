/* Random transforms, and memory that lasts until the test program ends. */
#pragma once

#include "tests/core/support.h"

#include <stdlib.h>
#include <string.h>

#include "core/transform/hierarchy.h"

#define V(x, y, z) ((ty_vec3){x, y, z})
#define ABOUT_Z(degrees) ty_quat_axis_angle(V(0, 0, 1), degrees)
#define AT(position, rotation) ((ty_trs){position, rotation, {1, 1, 1}})

/* At an odd address, full of rubbish, and ending where the allocation does. */
static inline void *lend(size_t bytes) {
    static void *volatile newest;
    void **block = memset(malloc(sizeof(void *) + 1 + bytes), 0xA5, sizeof(void *) + 1 + bytes);
    *block = newest;
    newest = (void *)block;
    return (char *)(block + 1) + 1;
}

static inline ty_array lend_array(ty_array_kind kind, size_t count) {
    ty_array array = ty_array_in(lend(ty_array_bytes(kind, count)), kind, count);
    array.count = count;
    return array;
}

static inline ty_hierarchy lend_hierarchy(size_t count, const int32_t *parents) {
    ty_hierarchy tree;
    ty_hierarchy_init(&tree, lend(ty_hierarchy_bytes(count)), count);
    if (parents) memcpy(tree.parents, parents, count * sizeof *parents);
    assert_int_equal(ty_hierarchy_link(&tree, &(size_t){0}), TY_OK);
    return tree;
}

static inline double between(double low, double high) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(state >> 11) * 0x1p-53;
}

static inline ty_vec3 any_vector(double low, double high) {
    double x = between(low, high), y = between(low, high);
    return V(x, y, between(low, high));
}

static inline ty_trs any_trs(void) {
    ty_vec3 position = any_vector(-2, 2), scale = any_vector(0.8, 1.25), axis = any_vector(-3, 3);
    return (ty_trs){position, ty_quat_from_parts(between(-3, 3), axis), scale};
}

/* Without matrices. */
static inline ty_vec3 apply_trs(ty_trs t, ty_vec3 point) {
    return ty_vec3_add(t.position, ty_quat_rotate(t.rotation, ty_vec3_mul(t.scale, point)));
}
