#include "core/audio/stereo.h"

#include <string.h>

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
 * where blends of steeper filters would cancel each other. */
void ty_stereo_finish(ty_stereo *stereo, ty_block out[2]) {
    typedef float ears __attribute__((vector_size(16))); /* left and right; the other two are unused */
    enum { BANDS = TY_STEREO_BUSES / 2 };
    ears state[BANDS] = {0};
    float weight[BANDS];
    for (size_t band = 1; band < BANDS; band++) {
        state[band] = (ears){stereo->state[2 * band], stereo->state[2 * band + 1]};
        weight[band] = stereo->weight[band];
    }
    for (int i = 0; i < TY_MIX_BLOCK; i++) {
        ears sum = {stereo->buses[0][i], stereo->buses[1][i]};
#pragma GCC unroll 4
        for (size_t band = 1; band < BANDS; band++) {
            ears fed = weight[band] * (ears){stereo->buses[2 * band][i], stereo->buses[2 * band + 1][i]};
            sum += fed + (1 - weight[band]) * state[band];
            state[band] = (fed + fed) + (1 - 2 * weight[band]) * state[band];
        }
        out[0][i] = sum[0];
        out[1][i] = sum[1];
    }
    for (int bus = 0; bus < TY_STEREO_BUSES; bus++)
        stereo->state[bus] = fabsf(state[bus / 2][bus % 2]) > 1e-15F ? state[bus / 2][bus % 2] : 0;
    memset(stereo->buses, 0, sizeof stereo->buses);
}
