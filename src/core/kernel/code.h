/* The instructions that a kernel runs for each strip of elements.
 *
 * A strip of one lane fills most of the processor's vector registers, which together are the accumulator.
 * Arithmetic combines the accumulator with an operand, so a chain of it stores nothing but its end. All
 * other operations are calls to loops made from the table. */
#pragma once

#include "core/cpu.h"
#include "core/kernel/forms.h"
#include "core/list.h"

// clang-format off
/* Each has one code for each kind of operand. A name that ends in _R has the accumulator on the right.
 * SELECT keeps the accumulator where the mask in lane c is true. The LOAD_ steps first load lane c, and the
 * SCALE_ steps first multiply by uniform c. */
#define TY_EACH_STEP(X)                                                                                      \
    X(ADD) X(SUB) X(SUB_R) X(LT) X(LT_R) X(MIN) X(MAX) X(MIN_R) X(MAX_R) X(LE) X(LE_R) X(EQ) X(AND) X(XOR)   \
    X(MUL) X(DIV) X(DIV_R) X(LOAD) X(SELECT) X(SELECT_R)                                                     \
    X(LOAD_ADD) X(LOAD_SUB) X(LOAD_SUB_R) X(LOAD_LT) X(LOAD_LT_R) X(LOAD_MIN) X(LOAD_MAX)                    \
    X(SCALE_ADD) X(SCALE_SUB) X(SCALE_SUB_R)
// clang-format on

/* Lane a, uniform a, lane a times uniform b, or lane a times lane b. */
enum { TY_OPERAND_LANE, TY_OPERAND_UNIFORM, TY_OPERAND_SCALED, TY_OPERAND_PRODUCT, TY_OPERAND_KINDS };

#define TY_NAME_STEP(name) TY_DO_##name, TY_DO_##name##_LAST = TY_DO_##name + TY_OPERAND_KINDS - 1,
enum {
    TY_EACH_STEP(TY_NAME_STEP) TY_DO_STORE, /* to lane a */
    TY_DO_CALL,                             /* call number a */
    TY_DO_SKIP_IF_NONE,                     /* past the next b instructions, by the mask in lane a */
    TY_DO_SKIP_IF_ALL,
    TY_DO_NEXT_STRIP,
};

static inline bool ty_uses_b(uint32_t code) {
    return code < TY_DO_STORE && code % TY_OPERAND_KINDS >= TY_OPERAND_SCALED;
}
static inline bool ty_uses_c(uint32_t code) { return code >= TY_DO_SELECT && code < TY_DO_STORE; }

typedef struct {
    uint32_t code, a, b, c;
} ty_instruction;

typedef TY_LIST(ty_instruction) ty_instructions;

typedef struct {
    ty_form_loop *loop;
    const ty_lane *lanes;
    int form;
} ty_linked_call;

/* An instruction as it runs, with addresses for its code and its operands. */
typedef struct ty_linked {
    const void *handler;
    union {
        struct {
            ty_lane a, b, c;
        };
        ty_linked_call call;
    };
    const struct ty_linked *past; /* where a skip goes */
} ty_linked;

/* A loop in vector instructions for the forms of a function that give one kind of result. It always does a
 * whole strip, and takes the arguments whose bits are set in `uniform` as single values. */
typedef struct {
    uint16_t function;
    uint8_t result, uniform;
    ty_form_loop *loop;
} ty_wide_loop;

typedef struct {
    size_t strip; /* elements; it divides TY_ARRAY_GROUP */
    /* With no code to run, it returns the handler of each instruction's code. */
    const void *const *(*run)(const ty_linked *code, size_t count);
    const ty_wide_loop *wide_loops; /* up to a NULL loop */
} ty_machine;

extern const ty_machine TY_MACHINE_BASE, TY_MACHINE_AVX2, TY_MACHINE_AVX512;
