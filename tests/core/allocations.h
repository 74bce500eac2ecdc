/* Fails one allocation on request. The test needs, in its .cmake file:
 *     target_link_options(${target} PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc) */
#pragma once

#include <stdbool.h>
#include <stddef.h>

static long allocations_left = -1; /* until one fails */

static bool allocation_fails(void) { return allocations_left >= 0 && allocations_left-- == 0; }

#define WRAP(name, parameters, arguments)                                                                    \
    void *__real_##name parameters;                                                                          \
    void *__wrap_##name parameters;                                                                          \
    void *__wrap_##name parameters { return allocation_fails() ? NULL : __real_##name arguments; }
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *block, size_t size), (block, size))
