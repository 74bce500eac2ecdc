/* The mixer's inner loops. Every set of them gives the same bits. */
#pragma once

#include <stddef.h>

#include "core/audio/format.h"

typedef float ty_block[TY_MIX_BLOCK];

enum { TY_DSP_WIDTH = 4 }; /* how many signals `spread` writes and `collect` reads */

/* One block of a signal: frame i lies at samples[start + i * step], with 0 <= start < 64.
 * Cubic interpolation reads one sample before that place and two after it. */
typedef struct {
    const float *samples;
    double start, step;
} ty_span;

/* Gains at the start and at the end of a block. */
typedef struct {
    float from[TY_DSP_WIDTH], to[TY_DSP_WIDTH];
} ty_ramps;

typedef struct {
    void (*resample)(float *out, const ty_span *span);
    /* Adds the span to `count` buses (2 or 4), each with its own ramp. */
    void (*spread)(ty_block *buses, int count, const ty_span *span, const ty_ramps *ramps);
    /* Adds four blocks to one bus, each with its own ramp. */
    void (*collect)(float *bus, ty_block *in, const ty_ramps *ramps);
    /* out[i] += sum of taps[k] * in[i + k], for `count` values: a multiple of TY_DSP_STRIDE. */
    void (*filter)(float *out, size_t count, const float *in, const float *taps, size_t tap_count);
} ty_dsp;

enum { TY_DSP_STRIDE = 40 };

/* The loops that run on any processor, and the fastest that run on this one. */
const ty_dsp *ty_dsp_portable(void);
const ty_dsp *ty_dsp_fastest(void);
