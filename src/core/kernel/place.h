/* Where a kernel keeps a term's values. */
#pragma once

#include <stdint.h>

#include "core/kernel/array.h"

/* A kernel runs pass after pass over this many elements, which stay in the nearest cache meanwhile. */
enum { TY_STRIP = TY_ARRAY_GROUP, TY_STRIP_BYTES = TY_STRIP * sizeof(double) };

/* `at` is the number of a stream, or else bytes from the kernel's frame. Strips lie after that address, and
 * single values before it. */
typedef struct {
    enum { TY_NOWHERE, TY_IN_STREAM, TY_IN_STRIP, TY_IN_SINGLE } in;
    int32_t at;
} ty_place;
