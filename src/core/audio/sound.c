#include "core/audio/sound.h"

#include <math.h>
#include <stdlib.h>

#include "core/audio/format.h"
#include "core/math/scalar.h"

static const double LOWPASS_HZ = 23000; /* the middle of a slope from about 19 to 27 kHz */
enum { LEAST_STREAM_FRAMES = 8192 };

/* A windowed sinc that passes a constant unchanged. */
static ty_status make_lowpass(ty_sound *sound) {
    int half = 16 * sound->sample_rate / TY_MIX_RATE;
    sound->lowpass_taps = 2 * (size_t)half + 1;
    sound->lowpass = calloc(sound->lowpass_taps, sizeof(float));
    if (!sound->lowpass) return TY_NO_MEMORY;
    double sum = 0;
    for (int i = -half; i <= half; i++) {
        double x = 2 * TY_PI * LOWPASS_HZ * i / sound->sample_rate, w = TY_PI * i / (half + 1);
        sum += sound->lowpass[i + half] =
            (float)((i ? sin(x) / x : 1) * (0.42 + 0.5 * cos(w) + 0.08 * cos(2 * w)));
    }
    for (size_t i = 0; i < sound->lowpass_taps; i++) sound->lowpass[i] /= (float)sum;
    return TY_OK;
}

static ty_status resize(ty_sound *sound, size_t capacity) {
    for (int channel = 0; channel < sound->channels; channel++) {
        float *samples = realloc(sound->samples[channel], capacity * sizeof(float));
        if (!samples) return TY_NO_MEMORY;
        sound->samples[channel] = samples;
    }
    sound->capacity = capacity;
    return TY_OK;
}

static ty_status create(int channels, int sample_rate, bool is_stream, ty_sound **out) {
    if (channels < 1 || channels > 2) return TY_INVALID;
    if (sample_rate < TY_MIN_SAMPLE_RATE || sample_rate > TY_MAX_SAMPLE_RATE) return TY_INVALID;
    ty_sound *sound = malloc(sizeof *sound);
    if (!sound) return TY_NO_MEMORY;
    *sound =
        (ty_sound){.channels = channels, .sample_rate = sample_rate, .is_stream = is_stream, .references = 1};

    size_t capacity = 1; /* a power of two, which makes a stream's wrapping cheap */
    while (is_stream && (capacity < (size_t)sample_rate || capacity < LEAST_STREAM_FRAMES)) capacity *= 2;
    ty_status status = resize(sound, capacity);
    if (status == TY_OK && sample_rate > TY_MIX_RATE) status = make_lowpass(sound);
    if (status == TY_OK)
        *out = sound;
    else
        ty_sound_release(sound);
    return status;
}

ty_status ty_sound_create(int channels, int sample_rate, ty_sound **sound) {
    return create(channels, sample_rate, false, sound);
}

ty_status ty_sound_create_stream(int channels, int sample_rate, ty_sound **sound) {
    return create(channels, sample_rate, true, sound);
}

ty_sound *ty_sound_retain(ty_sound *sound) {
    sound->references++;
    return sound;
}

void ty_sound_release(ty_sound *sound) {
    if (!sound || --sound->references > 0) return;
    if (sound->on_free) sound->on_free(sound->user);
    free(sound->samples[0]);
    free(sound->samples[1]);
    free(sound->lowpass);
    free(sound);
}

size_t ty_sound_room(ty_sound *stream) {
    return stream->capacity - (size_t)(ty_ring_written(&stream->frames) - ty_ring_read(&stream->frames));
}

static ty_status make_room(ty_sound *sound, size_t count) {
    if (count <= ty_sound_room(sound)) return TY_OK;
    size_t most = TY_MAX_SOUND_BYTES / sizeof(float) / (size_t)sound->channels;
    size_t used = (size_t)ty_ring_written(&sound->frames);
    if (sound->is_stream || count > most - used) return TY_LIMIT;
    size_t capacity = used + (count > used / 2 ? count : used / 2);
    return resize(sound, capacity < most ? capacity : most);
}

/* Keeps out what would poison the mix, and the denormals that would slow it. */
static float tame(float sample) {
    float size = fabsf(sample);
    return size > 1e-12F && size < 1e6F ? sample : 0;
}

ty_status ty_sound_append(ty_sound *sound, const float *frames, size_t count) {
    ty_status status = make_room(sound, count);
    if (status != TY_OK) return status;
    uint64_t first = ty_ring_written(&sound->frames),
             mask = sound->is_stream ? sound->capacity - 1 : UINT64_MAX;
    size_t channels = (size_t)sound->channels;
    for (size_t channel = 0; channel < channels; channel++) {
        float *samples = sound->samples[channel];
        for (size_t i = 0; i < count; i++) samples[(first + i) & mask] = tame(frames[i * channels + channel]);
    }
    ty_ring_publish(&sound->frames, first + count);
    return TY_OK;
}

void ty_sound_finish(ty_sound *sound) {
    if (!sound->is_stream) {
        size_t frames = (size_t)ty_ring_written(&sound->frames);
        sound->seconds = (double)frames / sound->sample_rate;
        if (frames > 0) (void)resize(sound, frames); /* a failure to shrink loses nothing */
    }
    atomic_store(&sound->is_whole, true);
}

size_t ty_sound_bytes(const ty_sound *sound) {
    return sizeof *sound + sound->capacity * (size_t)sound->channels * sizeof(float);
}

double ty_sound_place(const ty_sound *sound, double seconds, bool loop) {
    if (seconds < sound->seconds) return seconds;
    return loop && sound->seconds > 0 ? fmod(seconds, sound->seconds) : sound->seconds;
}
