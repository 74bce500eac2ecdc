/* Four floats at a time. SSE2 is part of every x86-64; elsewhere the compiler picks the instructions. */
#pragma once

#include <string.h>

typedef float ty_lanes __attribute__((vector_size(16)));
typedef int ty_lane_flags __attribute__((vector_size(16)));

static inline ty_lanes ty_lanes_load(const float *from) {
    ty_lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void ty_lanes_store(float *to, ty_lanes lanes) { memcpy(to, &lanes, sizeof lanes); }
static inline ty_lanes ty_lanes_splat(float x) { return (ty_lanes){x, x, x, x}; }

#ifdef __SSE2__
#include <xmmintrin.h>

static inline ty_lanes ty_lanes_min(ty_lanes a, ty_lanes b) { return _mm_min_ps(a, b); }
static inline ty_lanes ty_lanes_max(ty_lanes a, ty_lanes b) { return _mm_max_ps(a, b); }
static inline unsigned ty_lanes_bits(ty_lane_flags flags) { return _mm_movemask_ps((ty_lanes)flags); }
#else
static inline ty_lanes ty_lanes_pick(ty_lane_flags flags, ty_lanes a, ty_lanes b) {
    return (ty_lanes)((flags & (ty_lane_flags)a) | (~flags & (ty_lane_flags)b));
}

static inline ty_lanes ty_lanes_min(ty_lanes a, ty_lanes b) { return ty_lanes_pick(a < b, a, b); }
static inline ty_lanes ty_lanes_max(ty_lanes a, ty_lanes b) { return ty_lanes_pick(a > b, a, b); }

static inline unsigned ty_lanes_bits(ty_lane_flags flags) {
    return (flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8);
}
#endif
