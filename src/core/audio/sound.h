/* Samples in memory: a whole sound, or the next second or so of a stream. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/audio/ring.h"
#include "core/status.h"

enum { TY_MIN_SAMPLE_RATE = 1000, TY_MAX_SAMPLE_RATE = 768000, TY_MAX_LOWPASS_TAPS = 513 };
#define TY_MAX_SOUND_BYTES ((size_t)1 << 30)

typedef struct ty_sound {
    int channels;         /* 1 or 2 */
    int sample_rate;      /* frames a second */
    double seconds;       /* of a stream: the whole file's, set by its maker */
    float *samples[2];    /* an array for each channel */
    size_t capacity;      /* frames */
    ty_ring frames;       /* `written` counts the frames so far; `read` moves only in a stream */
    atomic_bool is_whole; /* no more frames will come */
    bool is_stream;       /* played once, by one voice, while another thread appends */
    float *lowpass;       /* keeps ultrasound out of the mix; NULL at ordinary sample rates */
    size_t lowpass_taps;
    size_t references;           /* the game's thread alone counts them */
    void (*on_free)(void *user); /* optional; called before the samples go */
    void *user;
} ty_sound;

/* An empty sound with one reference. TY_INVALID for a sample rate out of range. */
ty_status ty_sound_create(int channels, int sample_rate, ty_sound **sound);
ty_status ty_sound_create_stream(int channels, int sample_rate, ty_sound **sound);

ty_sound *ty_sound_retain(ty_sound *sound);
void ty_sound_release(ty_sound *sound); /* NULL is fine */

/* Adds interleaved frames. Samples that are not finite become silence. A whole sound grows, up to
 * TY_MAX_SOUND_BYTES; a stream takes up to ty_sound_room frames. Past either comes TY_LIMIT. */
ty_status ty_sound_append(ty_sound *sound, const float *frames, size_t count);
size_t ty_sound_room(ty_sound *stream);

/* Says that all frames have come. A sound that is no stream is played only after this. */
void ty_sound_finish(ty_sound *sound);

size_t ty_sound_bytes(const ty_sound *sound);

/* A time brought within the sound: round and round for a loop, else no further than its end. */
double ty_sound_place(const ty_sound *sound, double seconds, bool loop);
