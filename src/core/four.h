/* Four floats in one vector. */
#pragma once

#include "core/cpu.h"

typedef float ty_four __attribute__((vector_size(16), aligned(4), may_alias));

/* Between four rows of four and their four columns. It only moves bits, so they need not be numbers. */
TY_INLINE void ty_four_transpose(ty_four q[4]) {
    ty_four early_ab = __builtin_shufflevector(q[0], q[1], 0, 4, 1, 5);
    ty_four late_ab = __builtin_shufflevector(q[0], q[1], 2, 6, 3, 7);
    ty_four early_cd = __builtin_shufflevector(q[2], q[3], 0, 4, 1, 5);
    ty_four late_cd = __builtin_shufflevector(q[2], q[3], 2, 6, 3, 7);
    q[0] = __builtin_shufflevector(early_ab, early_cd, 0, 1, 4, 5);
    q[1] = __builtin_shufflevector(early_ab, early_cd, 2, 3, 6, 7);
    q[2] = __builtin_shufflevector(late_ab, late_cd, 0, 1, 4, 5);
    q[3] = __builtin_shufflevector(late_ab, late_cd, 2, 3, 6, 7);
}
