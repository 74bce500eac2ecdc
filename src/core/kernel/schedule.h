/* Puts the varying terms of a graph in order, and finds those that a strip of elements may skip. */
#pragma once

#include "core/kernel/graph.h"

typedef struct {
    ty_term term;
    ty_term stream; /* where it goes */
} ty_kernel_output;

/* A mask times two, plus one for its opposite, or 0 for none. What is computed under a guard matters only to
 * the elements where that holds, so a strip with none of them can skip it. */
typedef uint32_t ty_guard;

/* A call is its term `to`. Arithmetic repeats its first operand for one that it does not have. */
typedef struct {
    ty_term_op op;
    ty_term to, operands[3];
    ty_guard guard;
    bool is_doubt;
    bool starts_loop; /* rather than joining the arithmetic before it */
} ty_step;

typedef struct {
    TY_LIST(ty_step) steps;
    bool *needed;      /* by term, whatever its rate */
    size_t last_doubt; /* how many steps it takes to have them all */
} ty_schedule;

/* It takes its memory from the graph's arena. */
ty_schedule ty_schedule_of(const ty_graph *graph, const ty_kernel_output *outputs, size_t count);

/* Whether a step cannot share a loop with the one before it. */
bool ty_must_start_loop(const ty_schedule *schedule, size_t index);
