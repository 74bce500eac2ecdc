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

enum { PAIRS = 4 }; /* a round */

typedef struct {
    const pair *at;
    size_t stride;
} operand;

TY_INLINE void loop(ty_term_op op, operand a, operand b, operand c, pair *result, size_t count) {
    for (size_t done = 0; 2 * done < count;
         done += PAIRS, a.at += a.stride, b.at += b.stride, c.at += c.stride)
        for (int i = 0; i < PAIRS; i++) *result++ = evaluate(op, a.at[i], b.at[i], c.at[i]);
}

TY_INLINE operand operand_of(ty_lane lane, size_t passed, bool is_single, pair repeated[PAIRS]) {
    if (!is_single) return (operand){(pair *)ty_lane_at(lane, passed), PAIRS};
    for (int i = 0; i < PAIRS; i++) repeated[i] = (pair){*lane.start, *lane.start};
    return (operand){repeated, 0};
}

void ty_arithmetic_loop(const ty_lane *lanes, size_t passed, int form, size_t count) {
    pair repeated[3][PAIRS], *result = (pair *)ty_lane_at(lanes[3], passed);
    operand in[3];
    for (int i = 0; i < 3; i++)
        in[i] = operand_of(lanes[i], passed, form & TY_SINGLE_OPERAND << i, repeated[i]);
#define CASE(op)                                                                                             \
    case TY_TERM_##op: loop(TY_TERM_##op, in[0], in[1], in[2], result, count); break;
    // clang-format off
    switch (form % TY_SINGLE_OPERAND) {
        CASE(SELECT) CASE(ADD) CASE(SUB) CASE(MUL) CASE(DIV) CASE(MIN) CASE(MAX)
        CASE(SQRT) CASE(LT) CASE(LE) CASE(EQ) CASE(AND) CASE(XOR)
    }
    // clang-format on
}
