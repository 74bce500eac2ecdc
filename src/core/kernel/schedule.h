/* Puts the varying terms of a graph in order, as instructions whose operands are still terms. */
#pragma once

#include "core/kernel/code.h"
#include "core/kernel/graph.h"

typedef struct {
    ty_term term;
    ty_term stream; /* where it goes */
} ty_kernel_output;

typedef struct {
    ty_instructions instructions; /* a call's `a` is its term */
    bool *needed;                 /* by term, whatever its rate */
    ty_term *home;                /* by term: itself, or the earlier one whose lane it takes over */
} ty_schedule;

/* It leaves each output's term in a lane, and takes its memory from the graph's arena. */
ty_schedule ty_schedule_of(const ty_graph *graph, const ty_kernel_output *outputs, size_t count);
