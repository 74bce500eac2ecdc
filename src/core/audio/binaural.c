#include "core/audio/binaural.h"

#include <string.h>

enum {
    HISTORY = TY_BINAURAL_HISTORY,
    LOOK_AHEAD = 3
}; /* interpolating needs later frames, so both ears lag */

static void flush(ty_binaural *binaural, const ty_dsp *dsp) {
    for (int ear = 0; ear < 2; ear++) {
        for (int i = binaural->waiting_count; i < TY_DSP_WIDTH; i++)
            memset(binaural->waiting[ear][i], 0, sizeof(ty_block));
        for (int k = 0; k < TY_HRTF_FILTERS; k++)
            dsp->collect(binaural->buses[ear][k] + TY_HRTF_TAPS, binaural->waiting[ear],
                         &binaural->ramps[ear][k]);
    }
    binaural->waiting_count = 0;
}

void ty_binaural_add(ty_binaural *binaural, const ty_dsp *dsp, const ty_span *span,
                     ty_binaural_voice *voice) {
    float signal[HISTORY + TY_MIX_BLOCK];
    memcpy(signal, voice->history, sizeof voice->history);
    dsp->resample(signal + HISTORY, span);
    memcpy(voice->history, signal + TY_MIX_BLOCK, sizeof voice->history);

    int place = binaural->waiting_count++;
    for (int ear = 0; ear < 2; ear++) {
        const ty_hrtf_ear *from = &voice->from[ear], *to = &voice->to[ear];
        double step = 1 - ((double)to->delay - from->delay) / TY_MIX_BLOCK;
        ty_span delayed = {signal + 1, fmax(0, HISTORY - 1 - LOOK_AHEAD - (double)from->delay), step};
        dsp->resample(binaural->waiting[ear][place], &delayed);
        for (int k = 0; k < TY_HRTF_FILTERS; k++) {
            binaural->ramps[ear][k].from[place] = from->weights[k];
            binaural->ramps[ear][k].to[place] = to->weights[k];
        }
    }
    memcpy(voice->from, voice->to, sizeof voice->from);
    binaural->blocks_to_ring = 2;
    if (binaural->waiting_count == TY_DSP_WIDTH) flush(binaural, dsp);
}

void ty_binaural_finish(ty_binaural *binaural, const ty_dsp *dsp, const ty_hrtf *hrtf, ty_block out[2]) {
    if (binaural->blocks_to_ring == 0) return;
    binaural->blocks_to_ring--;
    if (binaural->waiting_count > 0) flush(binaural, dsp);
    for (int ear = 0; ear < 2; ear++) {
        for (int k = 0; k < TY_HRTF_FILTERS; k++) {
            float *bus = binaural->buses[ear][k];
            dsp->filter(out[ear], TY_MIX_BLOCK, bus + 1, hrtf->filters[k], TY_HRTF_TAPS);
            memcpy(bus, bus + TY_MIX_BLOCK, TY_HRTF_TAPS * sizeof(float));
            memset(bus + TY_HRTF_TAPS, 0, sizeof(ty_block));
        }
    }
}
