#include "core/audio/stereo.h"

#include <string.h>

#include "core/four.h"

void ty_stereo_init(ty_stereo *stereo) {
    memset(stereo, 0, sizeof *stereo);
    for (int band = 1; band <= TY_MAX_DULLNESS; band++) {
        double warped = tan(TY_PI * ty_dullness_cutoff(band) / TY_MIX_RATE);
        stereo->weight[band] = (float)(warped / (1 + warped));
    }
}

ty_stereo_send ty_stereo_send_for(double left, double right, double dullness) {
    int band = dullness < TY_MAX_DULLNESS ? (int)dullness : TY_MAX_DULLNESS - 1;
    double duller = dullness < TY_MAX_DULLNESS ? dullness - band : 1, clearer = 1 - duller;
    return (ty_stereo_send){
        band,
        {(float)(left * clearer), (float)(right * clearer), (float)(left * duller), (float)(right * duller)}};
}

static void add_to_band(ty_stereo *stereo, const ty_dsp *dsp, const ty_span *span, int band,
                        const float *from, const float *to) {
    ty_ramps ramps;
    memcpy(ramps.from, from, sizeof ramps.from);
    memcpy(ramps.to, to, sizeof ramps.to);
    bool is_one_band = (from[2] + from[3]) + (to[2] + to[3]) == 0;
    dsp->spread(stereo->buses + 2 * (size_t)band, is_one_band ? 2 : 4, span, &ramps);
}

void ty_stereo_add(ty_stereo *stereo, const ty_dsp *dsp, const ty_span *span, const ty_stereo_send *from,
                   const ty_stereo_send *to) {
    static const float SILENCE[TY_DSP_WIDTH] = {0};
    if (from->band == to->band) {
        add_to_band(stereo, dsp, span, to->band, from->gains, to->gains);
        return;
    }
    if (!ty_stereo_send_is_silent(from)) add_to_band(stereo, dsp, span, from->band, from->gains, SILENCE);
    if (!ty_stereo_send_is_silent(to)) add_to_band(stereo, dsp, span, to->band, SILENCE, to->gains);
}

/* First-order low-passes, 3 dB down at their cutoffs. Blends of these fall steadily with dullness,
 * where blends of steeper filters would cancel each other. An ear's bands run side by side. */
void ty_stereo_finish(ty_stereo *stereo, ty_block out[2]) {
    _Static_assert(TY_STEREO_BANDS == 4, "the bands fill one vector");
    ty_four weight, state[2];
    memcpy(&weight, stereo->weight, sizeof weight), memcpy(state, stereo->state, sizeof state);
    for (int i = 0; i < TY_MIX_BLOCK; i += 4) {
#pragma GCC unroll 2
        for (int ear = 0; ear < 2; ear++) {
            ty_four q[4];
            for (int band = 0; band < 4; band++) q[band] = *(ty_four *)&stereo->buses[2 * band + ear][i];
            ty_four_transpose(q);
            for (int frame = 0; frame < 4; frame++) {
                ty_four fed = weight * q[frame];
                q[frame] = fed + (1 - weight) * state[ear];
                state[ear] = (fed + fed) + (1 - 2 * weight) * state[ear];
            }
            ty_four_transpose(q);
            ty_four sum = *(ty_four *)&stereo->buses[ear][i] + q[1] + q[2] + q[3];
            memcpy(&out[ear][i], &sum, sizeof sum);
        }
    }
    for (int ear = 0; ear < 2; ear++)
        for (int band = 0; band < 4; band++)
            stereo->state[ear][band] = fabsf(state[ear][band]) > 1e-15F ? state[ear][band] : 0;
    memset(stereo->buses, 0, sizeof stereo->buses);
}
