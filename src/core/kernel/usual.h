/* The usual case of a graph: where no rare mask holds, and uniform axes of length 1 stay so. That spares
 * most of the care that formulas take of tiny and huge vectors. */
#pragma once

#include "core/kernel/schedule.h"

/* Makes the graph of the usual case, in which the rare masks are doubts and those lengths are pinned. Returns
 * its outputs, or NULL if it is no simpler. */
const ty_kernel_output *ty_usual_case(ty_graph *usual, const ty_graph *graph, const ty_schedule *schedule,
                                      const ty_kernel_output *outputs, size_t count);
