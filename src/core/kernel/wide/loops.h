/* The loops of wide.def, written once for every instruction set. Include this first, after defining
 *   WIDE_LOOPS   the name of the list     TARGET   the attribute that allows its instructions */

#define TY_BRANCH_FREE

/* A loop is vectorised only if all that it calls is inlined. Sanitizers would make that slow to compile. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#pragma clang diagnostic ignored "-Wunused-function"
#define EACH_ELEMENT _Pragma("clang loop vectorize(assume_safety) interleave(disable) unroll(disable)")
#define FLATTEN
#include <math.h>
#include <string.h>
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#include "core/math/operations.h"
#pragma clang attribute pop
#elif defined __SANITIZE_ADDRESS__
#define FLATTEN
#else
#define EACH_ELEMENT _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#define FLATTEN __attribute__((flatten))
#endif

#include "core/kernel/form_loops.h"
#include "core/kernel/place.h"
#include "core/kernel/wide/wide.h"

#define WIDE_OF(scope, name, result, uniform) scope##_##name##_##result##_##uniform
#define WIDE(scope, name, result, uniform)                                                                   \
    TARGET FLATTEN static void WIDE_OF(scope, name, result, uniform)(                                        \
        const ty_lane *restrict lanes, size_t passed, int form, __attribute__((unused)) size_t count) {      \
        LOOP_OF(scope, name)(lanes, passed, form, TY_STRIP, TY_GIVES_##result, uniform);                     \
    }
#include "core/kernel/wide/wide.def"
#undef WIDE

#define WIDE(scope, name, result, uniform)                                                                   \
    {TY_FN_##scope##_##name, TY_GIVES_##result, uniform, WIDE_OF(scope, name, result, uniform)},
const ty_wide_loop WIDE_LOOPS[] = {
#include "core/kernel/wide/wide.def"
    {0},
};
