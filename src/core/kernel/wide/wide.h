/* Loops in vector instructions for some of the table's functions. */
#pragma once

#include "core/cpu.h"
#include "core/kernel/forms.h"

/* It serves the forms of a function that give one kind of result. It always does a whole strip, and takes the
 * arguments whose bits are set in `uniform` as single values. */
typedef struct {
    uint16_t function;
    uint8_t result, uniform;
    ty_form_loop *loop;
} ty_wide_loop;

/* Each ends with a NULL loop. */
extern const ty_wide_loop TY_WIDE_LOOPS_BASE[], TY_WIDE_LOOPS_AVX2[], TY_WIDE_LOOPS_AVX512[];

/* A wide loop for a call with those uniform arguments, or else the function's plain one. */
ty_wide_loop ty_best_loop(ty_function_id function, const ty_form *form, unsigned uniform, ty_cpu_level level);
