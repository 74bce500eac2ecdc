/* Turns a run of arithmetic steps into one loop of x86-64 code. The code holds operations and offsets alone:
 * a script's numbers stay in the frame. */
#pragma once

#include "core/kernel/place.h"
#include "core/kernel/schedule.h"
#include "core/kernel/x86/encode.h"

/* Does the elements from `passed` bytes into each stream up to `end`, and on to the end of a vector. */
typedef void ty_generated_loop(double *const *streams, char *frame, size_t passed, size_t end);

typedef struct ty_generator ty_generator;

/* `places` is by term; one that has none lives only in the loop that computes it. What the registers cannot
 * hold adds to `frame_bytes`. */
ty_generator *ty_generator_new(ty_x86 *code, const ty_place *places, size_t terms, size_t *frame_bytes);

/* Returns where the loop starts in the code. */
size_t ty_generate_loop(ty_generator *generator, const ty_step *steps, size_t count);
