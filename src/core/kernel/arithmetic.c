#include "core/kernel/arithmetic.h"

#include "core/cpu.h"

/* Every 64-bit processor has vectors this wide. */
typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));
typedef int64_t pair_bits __attribute__((vector_size(16)));

TY_INLINE pair choose(pair mask, pair a, pair b) {
    return (pair)(((pair_bits)a & (pair_bits)mask) | ((pair_bits)b & ~(pair_bits)mask));
}

TY_INLINE pair evaluate(ty_term_op op, pair a, pair b, pair c) {
    switch (op) {
    case TY_TERM_ADD: return a + b;
    case TY_TERM_SUB: return a - b;
    case TY_TERM_MUL: return a * b;
    case TY_TERM_DIV: return a / b;
    case TY_TERM_MIN: return (pair){ty_min(a[0], b[0]), ty_min(a[1], b[1])};
    case TY_TERM_MAX: return (pair){ty_max(a[0], b[0]), ty_max(a[1], b[1])};
    case TY_TERM_SQRT: return (pair){sqrt(a[0]), sqrt(a[1])};
    case TY_TERM_LT: return (pair)(a < b);
    case TY_TERM_LE: return (pair)(a <= b);
    case TY_TERM_EQ: return (pair)(a == b);
    case TY_TERM_AND: return (pair)((pair_bits)a & (pair_bits)b);
    case TY_TERM_XOR: return (pair)((pair_bits)a ^ (pair_bits)b);
    default: return choose(c, a, b);
    }
}

double ty_term_evaluate(ty_term_op op, double a, double b, double c) {
    return evaluate(op, (pair){a, a}, (pair){b, b}, (pair){c, c})[0];
}

TY_INLINE void loop(ty_term_op op, const ty_lane *lanes, size_t passed, size_t count) {
    const pair *a = (pair *)ty_lane_at(lanes[0], passed), *b = (pair *)ty_lane_at(lanes[1], passed);
    const pair *c = (pair *)ty_lane_at(lanes[2], passed);
    pair *result = (pair *)ty_lane_at(lanes[3], passed);
    for (size_t first = 0; 2 * first < count; first += 4)
        for (size_t i = first; i < first + 4; i++) result[i] = evaluate(op, a[i], b[i], c[i]);
}

void ty_arithmetic_loop(const ty_lane *lanes, size_t passed, int form, size_t count) {
#define CASE(op)                                                                                             \
    case TY_TERM_##op: loop(TY_TERM_##op, lanes, passed, count); break;
    // clang-format off
    switch (form) {
        CASE(SELECT) CASE(ADD) CASE(SUB) CASE(MUL) CASE(DIV) CASE(MIN) CASE(MAX)
        CASE(SQRT) CASE(LT) CASE(LE) CASE(EQ) CASE(AND) CASE(XOR)
    }
    // clang-format on
}
