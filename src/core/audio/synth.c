#include "core/audio/synth.h"

#include <math.h>

#include "core/audio/format.h"
#include "core/math/scalar.h"

typedef struct {
    double phase, step; /* in cycles, and cycles a frame */
    uint32_t seed;
    double noise[2]; /* the random levels at the start and the end of this half cycle */
} oscillator;

ty_synth ty_synth_defaults(void) {
    return (ty_synth){TY_WAVE_SINE, 440, 440, 0.25, 0.005, 0.05, 0.5, TY_MIX_RATE};
}

double ty_synth_frames(const ty_synth *synth) { return fmax(1, round(synth->length * synth->sample_rate)); }

/* Rounds off a jump from -1 to 1 at phase 0, which would otherwise alias (a polynomial BLEP). */
static double soften(double phase, double step) {
    double after = 1 - phase / step, before = 1 - (1 - phase) / step;
    return after > 0 ? -after * after : before > 0 ? before * before : 0;
}

static double shift(double phase, double by) { return phase + by - floor(phase + by); }

static double level(const oscillator *o, ty_wave wave, bool is_first) {
    double half = shift(o->phase, 0.5);
    switch (wave) {
    case TY_WAVE_SINE: return sin(2 * TY_PI * o->phase);
    case TY_WAVE_SQUARE:
        return is_first ? 1 : (o->phase < 0.5 ? 1 : -1) + soften(o->phase, o->step) - soften(half, o->step);
    case TY_WAVE_SAW: return 2 * half - 1 - soften(half, o->step);
    case TY_WAVE_TRIANGLE: return 1 - 4 * fabs(shift(o->phase, 0.25) - 0.5);
    default: return o->noise[0] + (o->noise[1] - o->noise[0]) * shift(2 * o->phase, 0);
    }
}

static void draw_noise(oscillator *o) {
    o->seed = o->seed * 1664525U + 1013904223U;
    o->noise[0] = o->noise[1];
    o->noise[1] = o->seed / 2147483648.0 - 1;
}

static void advance(oscillator *o) {
    double phase = shift(o->phase, o->step);
    if ((phase < 0.5) != (o->phase < 0.5)) draw_noise(o);
    o->phase = phase;
}

/* An attack and a decay that do not both fit are shortened alike. */
static double envelope(const ty_synth *synth, double seconds, double length) {
    double fit = fmin(1, length / (synth->attack + synth->decay));
    double attack = synth->attack * fit, decay = synth->decay * fit, left = length - seconds;
    return seconds < attack ? seconds / attack : left < decay ? left / decay : 1;
}

static ty_status fill(ty_sound *sound, const ty_synth *synth, size_t frames) {
    enum { CHUNK = 1024 };
    double rate = synth->sample_rate, step = synth->frequency / rate;
    double glide = exp((log(synth->sweep_to) - log(synth->frequency)) / (double)frames);
    oscillator o = {.seed = 0x9E3779B9U};
    draw_noise(&o);
    ty_status status = TY_OK;
    for (size_t first = 0; first < frames && status == TY_OK; first += CHUNK) {
        float chunk[CHUNK];
        size_t count = frames - first < CHUNK ? frames - first : CHUNK;
        for (size_t i = 0; i < count; i++) {
            o.step = fmin(step, 0.5);
            double gain = synth->volume * envelope(synth, (double)(first + i) / rate, (double)frames / rate);
            chunk[i] = (float)(gain * level(&o, synth->wave, first + i == 0));
            advance(&o);
            step *= glide;
        }
        status = ty_sound_append(sound, chunk, count);
    }
    return status;
}

ty_status ty_synth_render(const ty_synth *synth, ty_sound **out) {
    double frames = ty_synth_frames(synth);
    if (frames * sizeof(float) > TY_MAX_SOUND_BYTES) return TY_LIMIT;
    ty_sound *sound = NULL;
    ty_status status = ty_sound_create(1, synth->sample_rate, &sound);
    if (status == TY_OK) status = fill(sound, synth, (size_t)frames);
    if (status != TY_OK) {
        ty_sound_release(sound);
        return status;
    }
    ty_sound_finish(sound);
    *out = sound;
    return TY_OK;
}
