/* One voice inside the mixer, and the buses that all of them are added to. */
#pragma once

#include "core/audio/binaural.h"
#include "core/audio/mixer.h"
#include "core/audio/playhead.h"
#include "core/audio/stereo.h"

typedef struct {
    ty_stereo stereo;
    ty_binaural binaural;
    ty_playhead_scratch scratch;
    const ty_dsp *dsp;
    ty_listener listener;
    const ty_hrtf *hrtf; /* NULL for stereo */
    bool is_muted;       /* nobody hears this block */
} ty_desk;

typedef struct {
    ty_playhead head; /* its sound is NULL while the track is idle */
    ty_voice_settings settings;
    ty_sound *cue; /* what to go on with, once the present sound has been ramped down */
    double cue_frame;
    double fade, fade_step; /* from 0 to 1, and its change in a block */
    bool is_stale;          /* the gains must be worked out again */
    bool is_fresh;          /* no block has been played yet */
    bool was_held;
    bool in_stereo, in_binaural; /* whether the last block ended audibly there */
    ty_stereo_send send;
} ty_track;

/* Begins a voice. The binaural state lies apart, so that a game in stereo never touches its memory. */
void ty_track_start(ty_track *track, const ty_voice_settings *settings, ty_sound *sound, double frame);
void ty_track_change(ty_track *track, const ty_voice_settings *settings);

/* Goes on with the cue. */
void ty_track_take_cue(ty_track *track);

TY_INLINE void ty_track_prefetch(const ty_track *track) {
    if (track->in_stereo || track->in_binaural) ty_playhead_prefetch(&track->head);
}

/* Adds one block to the desk. False when the track has finished with its present sound. */
bool ty_track_play(ty_track *track, ty_binaural_voice *binaural, ty_desk *desk);
