#include "core/audio/spectrum.h"

#include <math.h>

#include "core/audio/format.h"
#include "core/math/scalar.h"

enum { SIZE = TY_SPECTRUM_SIZE, HALF = SIZE / 2 };

typedef struct {
    double re, im;
} phasor;

static phasor times(phasor a, phasor b) {
    return (phasor){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
static phasor polar(double size, double angle) { return (phasor){size * cos(angle), size * sin(angle)}; }
static double magnitude(phasor a) { return sqrt(a.re * a.re + a.im * a.im); }

static void reverse_bits(phasor *x) {
    for (int i = 1, j = 0; i < SIZE; i++) {
        int bit = HALF;
        for (; j & bit; bit /= 2) j ^= bit;
        j |= bit;
        if (i >= j) continue;
        phasor other = x[j];
        x[j] = x[i];
        x[i] = other;
    }
}

/* Fourier transform in place: sign -1 goes to frequencies, +1 back to SIZE times the signal. */
static void transform(phasor *x, double sign) {
    reverse_bits(x);
    for (int half = 1; half < SIZE; half *= 2) {
        phasor turn = polar(1, sign * TY_PI / half), twiddle = {1, 0};
        for (int k = 0; k < half; k++, twiddle = times(twiddle, turn)) {
            for (int i = k; i < SIZE; i += 2 * half) {
                phasor even = x[i], odd = times(x[i + half], twiddle);
                x[i] = (phasor){even.re + odd.re, even.im + odd.im};
                x[i + half] = (phasor){even.re - odd.re, even.im - odd.im};
            }
        }
    }
}

ty_spectrum ty_spectrum_of(const float *taps, size_t count, double sample_rate) {
    phasor x[SIZE] = {0};
    for (size_t i = 0; i < count && i < SIZE; i++) x[i].re = taps[i];
    transform(x, -1);
    ty_spectrum spectrum;
    for (int bin = 0; bin <= HALF; bin++) {
        double place = fmin(HALF, bin * (TY_MIX_RATE / sample_rate));
        int under = (int)place;
        double low = magnitude(x[under]), high = magnitude(x[under + 1]);
        spectrum.bins[bin] = (float)(low + (high - low) * (place - under));
    }
    return spectrum;
}

/* Folding the cepstrum onto positive times gives the minimum phase. */
void ty_spectrum_to_taps(const ty_spectrum *spectrum, float *taps, size_t count) {
    phasor x[SIZE];
    for (int i = 0; i <= HALF; i++)
        x[i] = x[(SIZE - i) % SIZE] = (phasor){log(fmax(spectrum->bins[i], 1e-4)), 0};
    transform(x, 1);
    for (int i = 0; i < SIZE; i++)
        x[i] = (phasor){x[i].re / SIZE * (i % HALF == 0 ? 1 : i < HALF ? 2 : 0), 0};
    transform(x, -1);
    for (int i = 0; i < SIZE; i++) x[i] = polar(exp(x[i].re), x[i].im);
    transform(x, 1);
    for (size_t i = 0; i < count; i++) taps[i] = (float)(x[i].re / SIZE);
}
