/* What the operations from TY_TERM_SELECT on mean, without generated code. */
#pragma once

#include "core/kernel/graph.h"

double ty_term_evaluate(ty_term_op op, double a, double b, double c);

/* `form` is the operation, plus TY_SINGLE_OPERAND << i for each operand that is one value. The lanes are a,
 * b, c and the result, and are padded to a multiple of 8. */
enum { TY_SINGLE_OPERAND = 0x100 };
ty_form_loop ty_arithmetic_loop;
