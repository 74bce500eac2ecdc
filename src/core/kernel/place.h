/* Where a kernel keeps a term's values. */
#pragma once

#include <stdint.h>

#include "core/kernel/array.h"

/* A kernel runs pass after pass over this many elements, which stay in the nearest cache meanwhile. */
enum { TY_STRIP = TY_ARRAY_GROUP, TY_STRIP_BYTES = TY_STRIP * sizeof(double) };

/* A slot holds the widest vector. The first of a frame gathers the doubts of a strip. */
enum { TY_SLOT_BYTES = 64, TY_DOUBTS_SLOT = 0 };

/* `at` is the number of a stream, or else bytes from the kernel's frame. Strips and slots lie after that
 * address, and single values before it. */
typedef struct {
    enum { TY_NOWHERE, TY_IN_STREAM, TY_IN_STRIP, TY_IN_SINGLE } in;
    int32_t at;
} ty_place;
