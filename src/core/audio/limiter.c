#include "core/audio/limiter.h"

#include <math.h>
#include <string.h>

enum { HOLD_STEPS = 60 };            /* 50 ms, so that the gain does not follow the cycles of a deep note */
static const float RELEASE = 1.004F; /* for each step: about 40 dB a second */
static const float NEARLY = 0.9F;    /* a peak this near the ceiling renews the hold */

static float peak_of(const float *samples, float peak) {
    for (int i = 0; i < TY_LIMITER_DELAY; i++) peak = fabsf(samples[i]) > peak ? fabsf(samples[i]) : peak;
    return peak;
}

/* The gain at the end of the waiting frames, where those that have `peak` begin. */
static float next_gain(ty_limiter *limiter, float peak) {
    float gain = limiter->gain;
    if (peak * gain > NEARLY) limiter->hold = HOLD_STEPS;
    if (limiter->hold > 0) limiter->hold--;
    /* Creeping up while held keeps a loud mix from staying under its true level for ever. */
    gain *= limiter->hold > 0 ? 1.0001F : RELEASE;
    float most = peak > 1 ? 1 / peak : 1;
    return gain < most ? gain : most;
}

static void run_step(ty_limiter *limiter, const float *left, const float *right, float *out) {
    float peak = peak_of(limiter->waiting[0], peak_of(limiter->waiting[1], peak_of(left, peak_of(right, 0))));
    float from = limiter->gain, to = next_gain(limiter, peak), slope = (to - from) / TY_LIMITER_DELAY;
    for (int i = 0; i < TY_LIMITER_DELAY; i++) {
        for (int ear = 0; ear < 2; ear++) {
            float sample = limiter->waiting[ear][i] * (from + slope * (float)(i + 1));
            *out++ = sample > 1 ? 1 : sample < -1 ? -1 : sample; /* only rounding gets this far */
        }
    }
    limiter->gain = to;
    memcpy(limiter->waiting[0], left, sizeof limiter->waiting[0]);
    memcpy(limiter->waiting[1], right, sizeof limiter->waiting[1]);
}

void ty_limiter_run(ty_limiter *limiter, ty_block in[2], float *out) {
    for (size_t i = 0; i < TY_MIX_BLOCK; i += TY_LIMITER_DELAY)
        run_step(limiter, in[0] + i, in[1] + i, out + 2 * i);
}
