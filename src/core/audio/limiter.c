#include "core/audio/limiter.h"

#include <stdint.h>
#include <string.h>

enum { HOLD_STEPS = 60 };            /* 50 ms, so that the gain does not follow the cycles of a deep note */
static const float RELEASE = 1.004F; /* for each step: about 40 dB a second */
static const float NEARLY = 0.9F;    /* a peak this near the ceiling renews the hold */

/* Sizes of floats compare as their bits do, and a loop over integers vectorises. */
static float peak_of(const float *left, const float *right) {
    int32_t bits[2 * TY_LIMITER_DELAY], largest = 0;
    memcpy(bits, left, sizeof bits / 2);
    memcpy(bits + TY_LIMITER_DELAY, right, sizeof bits / 2);
    for (int i = 0; i < 2 * TY_LIMITER_DELAY; i++)
        largest = (bits[i] & INT32_MAX) > largest ? bits[i] & INT32_MAX : largest;
    float peak = 0;
    memcpy(&peak, &largest, sizeof peak);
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

/* Only rounding ever gets past the limit. */
static float confine(float sample) {
    float capped = sample < 1 ? sample : 1;
    return capped > -1 ? capped : -1;
}

static void run_step(ty_limiter *limiter, const float *left, const float *right, float *restrict out) {
    float peak = peak_of(left, right), from = limiter->gain;
    float to = next_gain(limiter, peak > limiter->peak ? peak : limiter->peak),
          slope = (to - from) / TY_LIMITER_DELAY;
    for (int i = 0; i < TY_LIMITER_DELAY; i++) {
        float gain = from + slope * (float)(i + 1);
        out[2 * i] = confine(limiter->waiting[0][i] * gain);
        out[2 * i + 1] = confine(limiter->waiting[1][i] * gain);
    }
    limiter->peak = peak;
    limiter->gain = to;
    memcpy(limiter->waiting[0], left, sizeof limiter->waiting[0]);
    memcpy(limiter->waiting[1], right, sizeof limiter->waiting[1]);
}

void ty_limiter_run(ty_limiter *limiter, ty_block in[2], float *out) {
    for (size_t i = 0; i < TY_MIX_BLOCK; i += TY_LIMITER_DELAY)
        run_step(limiter, in[0] + i, in[1] + i, out + 2 * i);
}
