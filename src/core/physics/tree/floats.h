/* Four floats at a time. SSE2 is part of every x86-64; elsewhere the compiler picks the instructions. */
#pragma once

#include <string.h>

typedef float ty_floats __attribute__((vector_size(16)));
typedef int ty_float_flags __attribute__((vector_size(16)));

static inline ty_floats ty_floats_load(const float *from) {
    ty_floats lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void ty_floats_store(float *to, ty_floats lanes) { memcpy(to, &lanes, sizeof lanes); }
static inline ty_floats ty_floats_splat(float x) { return (ty_floats){x, x, x, x}; }

#ifdef __SSE2__
#include <xmmintrin.h>

static inline ty_floats ty_floats_min(ty_floats a, ty_floats b) { return _mm_min_ps(a, b); }
static inline ty_floats ty_floats_max(ty_floats a, ty_floats b) { return _mm_max_ps(a, b); }
static inline unsigned ty_floats_bits(ty_float_flags flags) { return _mm_movemask_ps((ty_floats)flags); }
#else
static inline ty_floats ty_floats_pick(ty_float_flags flags, ty_floats a, ty_floats b) {
    return (ty_floats)((flags & (ty_float_flags)a) | (~flags & (ty_float_flags)b));
}

static inline ty_floats ty_floats_min(ty_floats a, ty_floats b) { return ty_floats_pick(a < b, a, b); }
static inline ty_floats ty_floats_max(ty_floats a, ty_floats b) { return ty_floats_pick(a > b, a, b); }

static inline unsigned ty_floats_bits(ty_float_flags flags) {
    return (flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8);
}
#endif
