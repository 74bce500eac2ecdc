/* A seeded random generator: SplitMix64 (Steele, Lea and Flood, 2014). The same on every machine. */
#pragma once

#include <stdint.h>

#include "core/math/quat.h"

/* Any state will do as a seed: (ty_rng){42}. */
typedef struct {
    uint64_t state;
} ty_rng;

/* Spreads every bit of the input over the output. */
static inline uint64_t ty_mix_bits(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t ty_rng_bits(ty_rng *rng) { return ty_mix_bits(rng->state += 0x9e3779b97f4a7c15U); }

/* In [0, 1). */
static inline double ty_rng_unit(ty_rng *rng) { return (double)(ty_rng_bits(rng) >> 11) * 0x1p-53; }

static inline double ty_rng_range(ty_rng *rng, double low, double high) {
    return ty_lerp(low, high, ty_rng_unit(rng));
}

/* In [0, top], each equally likely. */
static inline uint64_t ty_rng_up_to(ty_rng *rng, uint64_t top) {
    uint64_t mask = UINT64_MAX >> __builtin_clzll(top | 1), bits;
    do bits = ty_rng_bits(rng) & mask;
    while (bits > top);
    return bits;
}

/* A point in the box between two corners. */
static inline ty_vec3 ty_rng_in_box(ty_rng *rng, ty_vec3 low, ty_vec3 high) {
    double x = ty_rng_range(rng, low.x, high.x), y = ty_rng_range(rng, low.y, high.y);
    return (ty_vec3){x, y, ty_rng_range(rng, low.z, high.z)};
}

/* Unit vectors and rotations, each direction equally likely. */
static inline ty_vec2 ty_rng_direction2(ty_rng *rng) { return ty_vec2_from_angle(ty_rng_unit(rng) * 360); }

static inline ty_vec3 ty_rng_direction3(ty_rng *rng) {
    double z = ty_rng_range(rng, -1, 1);
    return ty_vec2_to_vec3(ty_vec2_scale(ty_rng_direction2(rng), sqrt(1 - z * z)), z);
}

static inline ty_quat ty_rng_rotation(ty_rng *rng) {
    double share = ty_rng_unit(rng);
    ty_vec2 a = ty_vec2_scale(ty_rng_direction2(rng), sqrt(share));
    ty_vec2 b = ty_vec2_scale(ty_rng_direction2(rng), sqrt(1 - share));
    return (ty_quat){a.x, a.y, b.x, b.y};
}
