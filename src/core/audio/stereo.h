/* Panning and muffling. Filters are linear, so voices share them: there is a pair of buses for each
 * whole octave of dullness, and a voice is divided between the two pairs nearest its own cutoff. */
#pragma once

#include <stdbool.h>

#include "core/audio/dsp.h"
#include "core/audio/listener.h"

enum { TY_STEREO_BANDS = TY_MAX_DULLNESS + 1, TY_STEREO_BUSES = 2 * TY_STEREO_BANDS };

typedef struct {
    _Alignas(32) ty_block buses[TY_STEREO_BUSES]; /* left and right, from clear to dull */
    float weight[TY_STEREO_BANDS], state[2][TY_STEREO_BANDS];
} ty_stereo;

/* One voice's gains for the left and right of `band`, then of the next. All zero is silence. */
typedef struct {
    int band;
    float gains[TY_DSP_WIDTH];
} ty_stereo_send;

void ty_stereo_init(ty_stereo *stereo);
ty_stereo_send ty_stereo_send_for(double left, double right, double dullness);

static inline bool ty_stereo_send_is_silent(const ty_stereo_send *send) {
    return (send->gains[0] + send->gains[1]) + (send->gains[2] + send->gains[3]) == 0;
}

void ty_stereo_add(ty_stereo *stereo, const ty_dsp *dsp, const ty_span *span, const ty_stereo_send *from,
                   const ty_stereo_send *to);

/* Filters the buses into a block for each ear, and clears them. */
void ty_stereo_finish(ty_stereo *stereo, ty_block out[2]);
