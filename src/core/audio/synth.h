/* Beeps, sweeps and noises, so that a game can have sound before it has files. */
#pragma once

#include "core/audio/sound.h"

typedef enum { TY_WAVE_SINE, TY_WAVE_SQUARE, TY_WAVE_SAW, TY_WAVE_TRIANGLE, TY_WAVE_NOISE } ty_wave;

typedef struct {
    ty_wave wave;
    double frequency, sweep_to; /* Hz at the start and at the end; for noise, how bright it is */
    double length;              /* seconds */
    double attack, decay;       /* seconds of rise at the start and of fall at the end, within the length */
    double volume;              /* the peak */
    int sample_rate;
} ty_synth;

ty_synth ty_synth_defaults(void);

/* The frames that the sound will have: at least one. */
double ty_synth_frames(const ty_synth *synth);

/* The same options always give the same samples. Frequencies are positive, the rest not negative. */
ty_status ty_synth_render(const ty_synth *synth, ty_sound **sound);
