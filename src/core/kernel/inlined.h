/* Vector operations as arithmetic in a graph, rather than as calls. They then share one loop with what is
 * round them, and their uniform parts are done once. */
#pragma once

#include "core/kernel/graph.h"

/* As ty_graph_call. False, having done nothing, for a function that has no formula. */
bool ty_graph_inline(ty_graph *graph, ty_function_id function, int form, const ty_term *inputs,
                     ty_term *outputs);
