/* Runs the instructions of code.h, written once for every instruction set. Include it first, after defining
 *   MACHINE   the name of the ty_machine     TARGET   the attribute that allows its instructions
 *   WIDTH     the doubles in a register
 * and, where the processor has something better than the plain C below, SMALLER, LARGER, CHOOSE and ANY. */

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

#include "core/kernel/array.h"
#include "core/kernel/code.h"
#include "core/kernel/form_loops.h"

typedef double vector __attribute__((vector_size(WIDTH * sizeof(double)), may_alias));
typedef int64_t bits __attribute__((vector_size(WIDTH * sizeof(double))));

#define EACH(f, x)                                                                                           \
    f(x, 0) f(x, 1) f(x, 2) f(x, 3) f(x, 4) f(x, 5) f(x, 6) f(x, 7) f(x, 8) f(x, 9) f(x, 10) f(x, 11)
enum { STRIP = 12 * WIDTH };
_Static_assert(TY_ARRAY_GROUP % STRIP == 0, "the last strip must fit an array's padding");

#ifndef CHOOSE
#define CHOOSE(mask, a, b) ((vector)(((bits)(mask) & (bits)(a)) | (~(bits)(mask) & (bits)(b))))
#endif
#ifndef SMALLER
#define SMALLER(a, b) CHOOSE((a) < (b), a, b)
#define LARGER(a, b) CHOOSE((a) > (b), a, b)
#endif
#ifndef ANY
#define ANY(mask) ((mask)[0] | (mask)[1])
#endif

/* What each step makes of one register `r` of the accumulator and the operand's part `x`. */
#define STEP_LOAD(r, x, k) x
#define STEP_SELECT(r, x, k) CHOOSE(third[k], r, x)
#define STEP_SELECT_R(r, x, k) CHOOSE(third[k], x, r)
#define STEP_LOAD_ADD(r, x, k) STEP_ADD(third[k], x, k)
#define STEP_LOAD_SUB(r, x, k) STEP_SUB(third[k], x, k)
#define STEP_LOAD_SUB_R(r, x, k) STEP_SUB_R(third[k], x, k)
#define STEP_LOAD_LT(r, x, k) STEP_LT(third[k], x, k)
#define STEP_LOAD_LT_R(r, x, k) STEP_LT_R(third[k], x, k)
#define STEP_LOAD_MIN(r, x, k) STEP_MIN(third[k], x, k)
#define STEP_LOAD_MAX(r, x, k) STEP_MAX(third[k], x, k)
#define STEP_SCALE_ADD(r, x, k) STEP_ADD((r * factor), x, k)
#define STEP_SCALE_SUB(r, x, k) STEP_SUB((r * factor), x, k)
#define STEP_SCALE_SUB_R(r, x, k) STEP_SUB_R((r * factor), x, k)
#define STEP_ADD(r, x, k) r + x
#define STEP_SUB(r, x, k) r - x
#define STEP_SUB_R(r, x, k) x - r
#define STEP_MUL(r, x, k) (r * x)
#define STEP_DIV(r, x, k) r / x
#define STEP_DIV_R(r, x, k) x / r
#define STEP_MIN(r, x, k) SMALLER(x, r)
#define STEP_MIN_R(r, x, k) SMALLER(r, x)
#define STEP_MAX(r, x, k) LARGER(x, r)
#define STEP_MAX_R(r, x, k) LARGER(r, x)
#define STEP_LT(r, x, k) (vector)(r < x)
#define STEP_LT_R(r, x, k) (vector)(x < r)
#define STEP_LE(r, x, k) (vector)(r <= x)
#define STEP_LE_R(r, x, k) (vector)(x <= r)
#define STEP_EQ(r, x, k) (vector)(r == x)
#define STEP_AND(r, x, k) (vector)((bits)r & (bits)x)
#define STEP_XOR(r, x, k) (vector)((bits)r ^ (bits)x)

#define LANE(operand) ((vector *)ty_lane_at(at->operand, passed))
#define SPREAD(operand) ((vector)(ty_lane_bits(*at->operand.start) | (bits){0}))
#define BY_LANE(step, k) r##k = step(r##k, x[k], k);
#define BY_UNIFORM(step, k) r##k = step(r##k, x, k);
#define BY_SCALED(step, k) r##k = step(r##k, (x[k] * y), k);
#define BY_PRODUCT(step, k) r##k = step(r##k, (x[k] * y[k]), k);

/* Each instruction jumps straight to the next, so the processor learns the order of a kernel. */
#define NEXT goto *(++at)->handler
#define HANDLER(name, kind, ...)                                                                             \
    name##_##kind : {                                                                                        \
        __attribute__((unused)) const vector *third = LANE(c),                                               \
                                             factor = TY_DO_##name >= TY_DO_SCALE_ADD ? SPREAD(c) : r0;      \
        __VA_ARGS__;                                                                                         \
        EACH(BY_##kind, STEP_##name) NEXT;                                                                   \
    }
#define HANDLERS(name)                                                                                       \
    HANDLER(name, LANE, const vector *x = LANE(a))                                                           \
    HANDLER(name, UNIFORM, vector x = SPREAD(a))                                                             \
    HANDLER(name, SCALED, const vector *x = LANE(a), y = SPREAD(b))                                          \
    HANDLER(name, PRODUCT, const vector *x = LANE(a), *y = LANE(b))
#define LABELS(name) &&name##_LANE, &&name##_UNIFORM, &&name##_SCALED, &&name##_PRODUCT,

#define DECLARE(unused, k) vector r##k = {0};
#define CLEAR(unused, k) r##k = (vector){0};
#define STORE(to, k) to[k] = r##k;
#define JOIN_MASK(op, k) op(bits) mask[k]

// clang-format off
TARGET static const void *const *run(const ty_linked *code, size_t count) {
    static const void *const labels[] = {
        TY_EACH_STEP(LABELS) &&store, &&call, &&skip_if_none, &&skip_if_all, &&next_strip,
    };
    if (!code) return labels;
    const ty_linked *at = code;
    size_t passed = 0;
    EACH(DECLARE, )
    goto *at->handler;

    TY_EACH_STEP(HANDLERS)
store: {
    vector *to = LANE(a);
    EACH(STORE, to) NEXT;
}
call:
    at->call.loop(at->call.lanes, passed, at->call.form, count < STRIP ? count : STRIP);
    EACH(CLEAR, ) NEXT; /* so that the compiler does not save the accumulator round the call */
skip_if_none: {
    const vector *mask = LANE(a);
    bits some = (bits){0} EACH(JOIN_MASK, |);
    at = ANY(some) ? at + 1 : at->past;
    goto *at->handler;
}
skip_if_all: {
    const vector *mask = LANE(a);
    bits missing = ~(~(bits){0} EACH(JOIN_MASK, &));
    at = ANY(missing) ? at + 1 : at->past;
    goto *at->handler;
}
next_strip:
    if (count <= STRIP) return NULL;
    count -= STRIP;
    passed += STRIP * sizeof(double);
    at = code;
    goto *at->handler;
}
// clang-format on

#ifdef NO_WIDE_LOOPS
static const ty_wide_loop WIDE_LOOPS[] = {{0}};
#else
#define WIDE_OF(scope, name, result, uniform) scope##_##name##_##result##_##uniform
#define WIDE(scope, name, result, uniform)                                                                   \
    TARGET FLATTEN static void WIDE_OF(scope, name, result, uniform)(                                        \
        const ty_lane *restrict lanes, size_t passed, int form, __attribute__((unused)) size_t count) {      \
        LOOP_OF(scope, name)(lanes, passed, form, STRIP, TY_GIVES_##result, uniform);                        \
    }
#include "core/kernel/machine/wide.def"
#undef WIDE

#define WIDE(scope, name, result, uniform)                                                                   \
    {TY_FN_##scope##_##name, TY_GIVES_##result, uniform, WIDE_OF(scope, name, result, uniform)},
static const ty_wide_loop WIDE_LOOPS[] = {
#include "core/kernel/machine/wide.def"
    {0},
};
#endif

const ty_machine MACHINE = {STRIP, run, WIDE_LOOPS};
