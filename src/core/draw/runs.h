/* Finds the parts of a line of points that are near a segment or a triangle. Each run of 16 edges has a box,
   and so has each run of 64, 256 and so on. The boxes are turned to fit, so that long slanting spikes do not
   overlap all their neighbours. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/math/vec2.h"
#include "core/math/vec4.h"

enum { TY_RUN = 16, TY_RUN_LEVELS = 5 };

typedef struct {
    ty_vec2 axis, middle, half; /* the last two are along the axis and across it */
} ty_run_box;

typedef struct {
    const ty_vec4 *points; /* only x and y count */
    uint32_t edges;        /* edge i joins points i and i + 1 */
    ty_run_box *levels[TY_RUN_LEVELS];
} ty_runs;

static inline size_t ty_runs_bytes(size_t most_edges) { return most_edges / TY_RUN * 2 * sizeof(ty_run_box); }

/* With no edges yet. */
ty_runs ty_runs_in(void *memory, size_t most_edges, const ty_vec4 *points);

/* Takes in new edges, or forgets the last ones. Forget an edge before moving either of its ends. */
void ty_runs_resize(ty_runs *runs, uint32_t edges);

/* Edges from `first` up to `end`. A search starts at {edges} and goes backward. */
typedef struct {
    uint32_t first, end;
} ty_run_search;

/* Moves to the next edges that may touch the shape, which has two corners, or three that turn
   from x toward y. False at the end. */
bool ty_runs_next(const ty_runs *runs, ty_run_search *search, const ty_vec2 *corners, int count);
