/* From impulse responses to magnitudes and back, for preparing head-related filters. */
#pragma once

#include <stddef.h>

enum { TY_SPECTRUM_SIZE = 512, TY_SPECTRUM_BINS = TY_SPECTRUM_SIZE / 2 + 1 };

/* Magnitudes in even steps from 0 Hz to half of TY_MIX_RATE. */
typedef struct {
    float bins[TY_SPECTRUM_BINS];
} ty_spectrum;

/* Reads at most TY_SPECTRUM_SIZE taps. Frequencies that they cannot hold get the highest one's value. */
ty_spectrum ty_spectrum_of(const float *taps, size_t count, double sample_rate);

/* The start of the shortest response (the one of minimum phase) that has these magnitudes. */
void ty_spectrum_to_taps(const ty_spectrum *spectrum, float *taps, size_t count);
