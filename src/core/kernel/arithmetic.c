#include "core/kernel/arithmetic.h"

#include "core/cpu.h"

TY_INLINE void loop(ty_term_op op, const ty_lane *lanes, size_t passed, size_t count) {
    const double *a = ty_lane_at(lanes[0], passed), *b = ty_lane_at(lanes[1], passed);
    const double *c = ty_lane_at(lanes[2], passed);
    double *result = ty_lane_at(lanes[3], passed);
    for (size_t first = 0; first < count; first += 8) { /* eight at once, so that compilers vectorise it */
        double part[8];
        for (size_t i = 0; i < 8; i++)
            part[i] = ty_term_evaluate(op, a[first + i], b[first + i], c[first + i]);
        memcpy(result + first, part, sizeof part);
    }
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
