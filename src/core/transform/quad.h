/* Four doubles at once: one row of a matrix, or one component of four nodes or vertices. These pass by
 * address, as by value their calling convention would depend on the instruction set. */
#pragma once

#include <string.h>

#include "core/cpu.h"
#include "core/math/mat3x4.h"

typedef double ty_quad __attribute__((vector_size(32), aligned(8), may_alias));

#define TY_QUAD_AT(address) (*(ty_quad *)(address))

static inline size_t ty_quads_for(size_t count) { return (count + 3) / 4; }

/* Between four rows of four and their four columns. */
TY_INLINE void ty_quad_transpose(ty_quad q[4]) {
    ty_quad even_ab = __builtin_shufflevector(q[0], q[1], 0, 4, 2, 6);
    ty_quad odd_ab = __builtin_shufflevector(q[0], q[1], 1, 5, 3, 7);
    ty_quad even_cd = __builtin_shufflevector(q[2], q[3], 0, 4, 2, 6);
    ty_quad odd_cd = __builtin_shufflevector(q[2], q[3], 1, 5, 3, 7);
    q[0] = __builtin_shufflevector(even_ab, even_cd, 0, 1, 4, 5);
    q[1] = __builtin_shufflevector(odd_ab, odd_cd, 0, 1, 4, 5);
    q[2] = __builtin_shufflevector(even_ab, even_cd, 2, 3, 6, 7);
    q[3] = __builtin_shufflevector(odd_ab, odd_cd, 2, 3, 6, 7);
}

/* ty_mat3x4_mul, a row at a time. The product may be stored over `b`. */
TY_INLINE void ty_quad_compose(ty_mat3x4 *product, const ty_mat3x4 *a, const ty_mat3x4 *b) {
    ty_quad x = TY_QUAD_AT(b->m[0]), y = TY_QUAD_AT(b->m[1]), z = TY_QUAD_AT(b->m[2]);
    for (int row = 0; row < 3; row++) {
        const double *by = a->m[row];
        ty_quad shift = __builtin_shufflevector((ty_quad){0}, TY_QUAD_AT(by), 0, 1, 2, 7);
        TY_QUAD_AT(product->m[row]) = (x * by[0] + y * by[1]) + (z * by[2] + shift);
    }
}
