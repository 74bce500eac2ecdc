/* Running a prepared kernel whose output is an answer for each element. Any answer but 0 picks it. */
#pragma once

#include "core/kernel/kernel.h"

/* The first picked element, or `count`. Its answer goes to `answer`. */
size_t ty_kernel_find(ty_kernel *kernel, ty_array *const *arrays, size_t count, double *answer);

/* How many are picked. Unless `places` is NULL, their indices go there, which has room for `room`. */
size_t ty_kernel_pick(ty_kernel *kernel, ty_array *const *arrays, size_t count, uint32_t *places,
                      size_t room);

/* Removes the picked elements from all the arrays, which have one length, and keeps the order of the rest.
 * Returns how many went. */
size_t ty_kernel_remove(ty_kernel *kernel, ty_array *const *arrays, int array_count);
