/* A graph compiled to run over arrays. */
#pragma once

#include "core/cpu.h"
#include "core/kernel/array.h"
#include "core/kernel/schedule.h"

/* It holds its own scratch memory, so it does one run at a time. */
typedef struct ty_kernel ty_kernel;

/* As the array of a stream: the lane that ty_kernel_run is given for answers. */
enum { TY_ANSWERS = 0xFFFF };

/* The kernel lives in `arena`, and needs the graph no longer. Each output goes to a different stream, which
 * the graph may read too. The processor must have the level. */
ty_kernel *ty_kernel_build(ty_arena *arena, const ty_graph *graph, const ty_kernel_output *outputs,
                           size_t count, ty_cpu_level level);

/* Computes all that is uniform, for the runs that follow. False if a pinned term has changed. */
bool ty_kernel_prepare(ty_kernel *kernel, const double *inputs);

/* Runs over `count` elements from `first`, a multiple of TY_ARRAY_GROUP, and on into the arrays' padding.
 * Each array is in the list once. `answers` is aligned and padded as a lane is, or NULL if unused. */
void ty_kernel_run(ty_kernel *kernel, ty_array *const *arrays, size_t first, size_t count, double *answers);
