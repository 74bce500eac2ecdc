/* A term's arithmetic as a loop of its own, for where no machine code is generated. */
#pragma once

#include "core/kernel/graph.h"

/* The form is an operation from TY_TERM_SELECT on, and the lanes are its a, b and c and then its result. */
ty_form_loop ty_arithmetic_loop;
