/* Mixing through head-related filters: a bus for each ear and principal filter. */
#pragma once

#include <stdbool.h>

#include "core/audio/dsp.h"
#include "core/audio/hrtf.h"

enum { TY_BINAURAL_HISTORY = TY_HRTF_MAX_DELAY + 4 };

/* What one voice keeps from block to block. All zero is silence. */
typedef struct {
    ty_hrtf_ear from[2], to[2];
    float history[TY_BINAURAL_HISTORY];
} ty_binaural_voice;

typedef struct {
    _Alignas(32) float buses[2][TY_HRTF_FILTERS][TY_HRTF_TAPS + TY_MIX_BLOCK]; /* the past, then this block */
    /* Voices wait here and go to the buses four at a time, which saves most of the memory traffic. */
    ty_block waiting[2][TY_DSP_WIDTH];
    ty_ramps ramps[2][TY_HRTF_FILTERS];
    int waiting_count;
    int blocks_to_ring; /* until the buses are silent again */
} ty_binaural;

/* Adds a block that glides from voice->from to voice->to, and leaves the voice at the latter. */
void ty_binaural_add(ty_binaural *binaural, const ty_dsp *dsp, const ty_span *span, ty_binaural_voice *voice);

/* Filters the buses and adds them to a block for each ear. */
void ty_binaural_finish(ty_binaural *binaural, const ty_dsp *dsp, const ty_hrtf *hrtf, ty_block out[2]);
