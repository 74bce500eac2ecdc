#include "core/audio/playhead.h"

#include <math.h>
#include <string.h>

/* Frames that interpolation and the low-pass filter may read on either side of a block. */
enum { MARGIN = TY_MAX_LOWPASS_TAPS / 2 + 2 * TY_DSP_STRIDE };

static int64_t frames_so_far(ty_sound *sound) { return (int64_t)ty_ring_written(&sound->frames); }

/* A sound that ends away from zero would click, so its last sample sinks to zero over these frames. */
static int64_t tail_frames(const ty_sound *sound) {
    return sound->sample_rate / (TY_MIX_RATE / TY_MIX_BLOCK);
}

static void copy_run(float *out, const ty_sound *sound, int channel, int64_t first, int64_t count) {
    if (channel != TY_ALL_CHANNELS) {
        memcpy(out, sound->samples[channel] + first, (size_t)count * sizeof(float));
        return;
    }
    const float *left = sound->samples[0] + first, *right = sound->samples[1] + first;
    for (int64_t i = 0; i < count; i++) out[i] = 0.5F * (left[i] + right[i]);
}

static void copy_wrapping(float *out, const ty_sound *sound, int channel, int64_t first, int64_t count,
                          int64_t period) {
    first = (first % period + period) % period;
    while (count > 0) {
        int64_t run = count < period - first ? count : period - first;
        copy_run(out, sound, channel, first, run);
        out += run;
        count -= run;
        first = 0;
    }
}

/* Any frames of a sound that does not loop, also those before its start and after its end. */
static void copy_padded(float *out, ty_sound *sound, int channel, int64_t first, int64_t count) {
    int64_t end = frames_so_far(sound), period = (int64_t)sound->capacity, tail = tail_frames(sound), i = 0;
    float edge = 0;
    if (first < 0 && end > 0) copy_run(&edge, sound, channel, 0, 1);
    for (; i < count && first + i < 0; i++) out[i] = edge;
    int64_t inside = (first + count < end ? first + count : end) - (first + i);
    if (inside > 0) {
        copy_wrapping(out + i, sound, channel, first + i, inside, period);
        i += inside;
    }
    if (i < count && end > 0) copy_wrapping(&edge, sound, channel, end - 1, 1, period);
    for (; i < count && first + i < end + tail; i++)
        out[i] = edge * (float)(end + tail - first - i) / (float)(tail + 1);
    memset(out + i, 0, (size_t)(count - i) * sizeof(float));
}

static const float *fetch(const ty_playhead *head, int channel, int64_t first, int64_t count,
                          float *scratch) {
    ty_sound *sound = head->sound;
    int64_t end = frames_so_far(sound);
    if (channel != TY_ALL_CHANNELS && !sound->is_stream && first >= 0 && first + count <= end)
        return sound->samples[channel] + first;
    if (head->loop && end > 0)
        copy_wrapping(scratch, sound, channel, first, count, end);
    else
        copy_padded(scratch, sound, channel, first, count);
    return scratch;
}

ty_span ty_playhead_span(const ty_playhead *head, int channel, const ty_dsp *dsp,
                         ty_playhead_scratch *scratch) {
    const ty_sound *sound = head->sound;
    if (sound->channels == 1) channel = 0;
    int64_t whole = (int64_t)head->position, count = (int64_t)(TY_MIX_BLOCK * head->step) + 6;
    ty_span span = {NULL, head->position - (double)whole, head->step};
    if (!sound->lowpass || head->step <= 1) {
        span.samples = fetch(head, channel, whole - 1, count, scratch->raw) + 1;
        return span;
    }
    int64_t taps = (int64_t)sound->lowpass_taps;
    count += TY_DSP_STRIDE - count % TY_DSP_STRIDE;
    const float *raw = fetch(head, channel, whole - 1 - taps / 2, count + taps, scratch->raw);
    memset(scratch->filtered, 0, (size_t)count * sizeof(float));
    dsp->filter(scratch->filtered, (size_t)count, raw, sound->lowpass, sound->lowpass_taps);
    span.samples = scratch->filtered + 1;
    return span;
}

bool ty_playhead_advance(ty_playhead *head) {
    ty_sound *sound = head->sound;
    head->position += TY_MIX_BLOCK * head->step;
    bool is_whole = atomic_load(&sound->is_whole); /* before the count, which is then final */
    double end = (double)frames_so_far(sound);
    if (sound->is_stream)
        ty_ring_consume(&sound->frames, (uint64_t)fmax(0, fmin(head->position, end) - MARGIN));
    if (head->position < end || !is_whole) return true;
    if (!head->loop || end == 0) return head->position < end + (double)tail_frames(sound);
    head->position = fmod(head->position, end);
    return true;
}

bool ty_playhead_is_starved(const ty_playhead *head) {
    if (atomic_load(&head->sound->is_whole)) return false;
    return head->position + 2 * TY_MIX_BLOCK * head->step + MARGIN > (double)frames_so_far(head->sound);
}

bool ty_playhead_starts_softly(const ty_playhead *head) {
    ty_sound *sound = head->sound;
    return head->position == 0 && frames_so_far(sound) > 0 &&
           fabsf(sound->samples[0][0]) + fabsf(sound->samples[sound->channels - 1][0]) < 0.002F;
}
