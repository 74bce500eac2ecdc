/* Keeps the mix within -1 to 1 by turning it down smoothly. A mix that already fits is only delayed. */
#pragma once

#include "core/audio/dsp.h"

enum { TY_LIMITER_DELAY = 40 }; /* frames by which it looks ahead */

typedef struct {
    float waiting[2][TY_LIMITER_DELAY];
    float peak; /* of the waiting frames */
    float gain;
    int hold; /* steps of TY_LIMITER_DELAY before the gain may rise again */
} ty_limiter;

static inline ty_limiter ty_limiter_at_rest(void) { return (ty_limiter){.gain = 1}; }

/* Writes a block of interleaved frames. */
void ty_limiter_run(ty_limiter *limiter, ty_block in[2], float *out);
