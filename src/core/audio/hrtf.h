/* Head-related filters in a form that many voices can share. Each measured response is split into a
 * delay and a minimum-phase filter, and all those filters are written as blends of a few principal
 * ones. A voice then costs a delay and some gains, which can glide without clicks. */
#pragma once

#include <stddef.h>

#include "core/math/vec3.h"
#include "core/status.h"

enum {
    TY_HRTF_FILTERS = 24,
    TY_HRTF_TAPS = 64,
    TY_HRTF_MAX_DELAY = 44, /* frames */
    TY_HRTF_ROWS = 19,      /* every 10 degrees from straight down to straight up */
    TY_HRTF_COLUMNS = 72,   /* every 5 degrees, clockwise from ahead */
};

/* How one ear hears one direction. */
typedef struct {
    float weights[TY_HRTF_FILTERS];
    float delay; /* frames after the other ear; 0 for the nearer one */
} ty_hrtf_ear;

typedef struct {
    float filters[TY_HRTF_FILTERS][TY_HRTF_TAPS];    /* backwards in time */
    ty_hrtf_ear left[TY_HRTF_ROWS][TY_HRTF_COLUMNS]; /* the right ear is its mirror image */
} ty_hrtf;

typedef struct {
    size_t count, taps;
    double sample_rate;
    const ty_vec3 *directions; /* x right, y ahead, z up; of unit length */
    const float *responses;    /* for each direction, the left ear's taps and then the right's */
} ty_hrtf_measurements;

/* Takes some tens of milliseconds. The colour that all directions share is taken out, so that sounds
 * keep their own. Free the result with free(). */
ty_status ty_hrtf_create(const ty_hrtf_measurements *measured, ty_hrtf **hrtf);

/* Both ears, left first, for a direction from the head. The weights come multiplied by `gain`. */
void ty_hrtf_look_up(const ty_hrtf *hrtf, ty_vec3 direction, double gain, ty_hrtf_ear ears[2]);
