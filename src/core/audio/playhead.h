/* A place in a sound, which hands the mixer one block after another. */
#pragma once

#include "core/audio/dsp.h"
#include "core/audio/sound.h"
#include "core/cpu.h"

typedef struct {
    ty_sound *sound;
    double position, step; /* in frames of the sound; the step is at most TY_MAX_STEP */
    bool loop;             /* never for a stream, which its writer loops */
} ty_playhead;

/* For a block that does not lie in one piece in the sound. */
typedef struct {
    float raw[TY_MIX_BLOCK * TY_MAX_STEP + TY_MAX_LOWPASS_TAPS + 2 * TY_DSP_STRIDE];
    float filtered[TY_MIX_BLOCK * TY_MAX_STEP + 2 * TY_DSP_STRIDE];
} ty_playhead_scratch;

enum { TY_ALL_CHANNELS = -1 };

/* The next block of one channel, or of the mean of all. It lasts until the scratch is used again. */
ty_span ty_playhead_span(const ty_playhead *head, int channel, const ty_dsp *dsp,
                         ty_playhead_scratch *scratch);

/* The next block, which among many voices the processor cannot foresee. */
TY_INLINE void ty_playhead_prefetch(const ty_playhead *head) {
    enum { FRAMES = TY_MIX_BLOCK + 32 };
    const ty_sound *sound = head->sound;
    if (head->position + FRAMES <= (double)sound->capacity)
        ty_prefetch(sound->samples[0] + (int64_t)head->position, FRAMES * sizeof *sound->samples[0]);
}

/* Moves on by a block. False once the sound is over. */
bool ty_playhead_advance(ty_playhead *head);

/* Whether a stream's writer has fallen so far behind that the voice must fade out and wait. */
bool ty_playhead_is_starved(const ty_playhead *head);

/* Whether it stands at the start of a sound that rises from silence, and so needs no ramp. */
bool ty_playhead_starts_softly(const ty_playhead *head);
