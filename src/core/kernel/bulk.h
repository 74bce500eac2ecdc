/* Work on whole arrays that needs no kernel. A `value` has as many doubles as an element. */
#pragma once

#include "core/kernel/array.h"
#include "core/math/rng.h"

/* Added from first to last, so it has the bits of a plain loop. */
void ty_array_sum(const ty_array *array, double *value);

/* By component. The array is not empty. NaN is passed over, unless it comes first. */
void ty_array_min(const ty_array *array, double *value);
void ty_array_max(const ty_array *array, double *value);

/* Element i becomes start + step * i. */
void ty_array_sequence(const ty_array *array, const double *start, const double *step);

/* These draw for each element in turn, as the generator's own functions do. */

/* Between two corners, or any rotation for quats. */
void ty_array_random(const ty_array *array, ty_rng *rng, const double *low, const double *high);

/* For vec2 and vec3: any direction, with a length between the two. */
void ty_array_random_directions(const ty_array *array, ty_rng *rng, double shortest, double longest);

/* Indices are an array of numbers, and count from 1. */

/* The place of the first that is not a whole number from 1 to `limit`, or their count. */
size_t ty_array_bad_index(const ty_array *indices, size_t limit);

/* to[i] = from[indices[i]], and to[indices[i]] += from[i]. `to` is neither of the others. */
void ty_array_gather(const ty_array *to, const ty_array *from, const ty_array *indices);
void ty_array_scatter_add(const ty_array *to, const ty_array *from, const ty_array *indices);
