/* Turns a run of arithmetic steps into one loop of x86-64 code. The code holds operations and offsets alone:
 * a script's numbers stay in the frame. */
#pragma once

#include "core/cpu.h"
#include "core/kernel/place.h"
#include "core/kernel/schedule.h"

/* Does the elements from `passed` bytes into each stream up to `end`, and on to a number that divides a
 * strip. */
typedef void ty_generated_loop(double *const *streams, char *frame, size_t passed, size_t end);

typedef struct ty_generator ty_generator;

/* For AVX2 or AVX-512. `places` is by term. One that has none lives only in the loop that computes it. */
ty_generator *ty_generator_new(ty_arena *arena, ty_cpu_level level, const ty_place *places, size_t terms);

/* Returns where the loop starts in the code. What the registers cannot hold lengthens the frame. */
size_t ty_generate_loop(ty_generator *generator, const ty_step *steps, size_t count, size_t *frame_bytes);

const uint8_t *ty_generated_code(const ty_generator *generator, size_t *size);
