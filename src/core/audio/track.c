#include "core/audio/track.h"

#include <string.h>

static const double INAUDIBLE = 1e-5; /* -100 dB */
static const double BLOCK_SECONDS = (double)TY_MIX_BLOCK / TY_MIX_RATE;

static double fade_step_for(double seconds) { return seconds > BLOCK_SECONDS ? BLOCK_SECONDS / seconds : 1; }

static void set_pace(ty_track *track) {
    const ty_sound *sound = track->head.sound;
    track->head.step = ty_min(track->settings.rate * sound->sample_rate / TY_MIX_RATE, TY_MAX_STEP);
    track->head.loop = track->settings.loop && !sound->is_stream;
}

void ty_track_change(ty_track *track, const ty_voice_settings *settings) {
    bool stops_anew = !track->settings.is_stopping || settings->fade_out != track->settings.fade_out;
    if (settings->is_stopping && stops_anew)
        track->fade_step = -track->fade * fade_step_for(settings->fade_out);
    track->settings = *settings;
    track->is_stale = true;
    set_pace(track);
}

void ty_track_start(ty_track *track, const ty_voice_settings *settings, ty_sound *sound, double frame) {
    *track = (ty_track){.head = {.sound = sound, .position = frame},
                        .fade = settings->fade_in > 0 ? 0 : 1,
                        .fade_step = fade_step_for(settings->fade_in),
                        .is_fresh = true};
    ty_track_change(track, settings);
}

void ty_track_take_cue(ty_track *track) {
    track->head = (ty_playhead){.sound = track->cue, .position = track->cue_frame};
    track->cue = NULL;
    track->is_stale = true;
    track->in_stereo = track->in_binaural = false;
    track->send = (ty_stereo_send){0};
    set_pace(track);
}

static void advance_fade(ty_track *track) {
    double fade = ty_clamp(track->fade + track->fade_step, 0, 1);
    track->is_stale |= fade != track->fade;
    track->fade = fade;
}

/* What the voice should sound like at the end of this block. */
static ty_hearing aim(const ty_track *track, const ty_desk *desk, bool is_held) {
    const ty_voice_settings *settings = &track->settings;
    double volume = settings->volume * (settings->fades_by_power ? sqrt(track->fade) : track->fade);
    if (is_held || desk->is_muted || volume == 0) return (ty_hearing){0};
    ty_hearing heard = {.left = 1, .right = 1, .gain = 1};
    if (settings->is_placed) heard = ty_hear(&desk->listener, settings->position, &settings->falloff);
    if (heard.gain * volume < INAUDIBLE) return (ty_hearing){0};
    heard.left *= volume;
    heard.right *= volume;
    heard.gain *= volume;
    return heard;
}

static ty_stereo_send one_ear(ty_stereo_send send, int ear) {
    send.gains[1 - ear] = send.gains[3 - ear] = 0;
    return send;
}

/* A stereo sound keeps its two sides, unless it has a place in the world. */
static void add_stereo(const ty_track *track, ty_desk *desk, const ty_stereo_send *to) {
    if (track->settings.is_placed || track->head.sound->channels == 1) {
        ty_span span = ty_playhead_span(&track->head, TY_ALL_CHANNELS, desk->dsp, &desk->scratch);
        ty_stereo_add(&desk->stereo, desk->dsp, &span, &track->send, to);
        return;
    }
    for (int ear = 0; ear < 2; ear++) {
        ty_span span = ty_playhead_span(&track->head, ear, desk->dsp, &desk->scratch);
        ty_stereo_send ear_from = one_ear(track->send, ear), ear_to = one_ear(*to, ear);
        ty_stereo_add(&desk->stereo, desk->dsp, &span, &ear_from, &ear_to);
    }
}

static void add_binaural(const ty_track *track, ty_binaural_voice *binaural, ty_desk *desk) {
    ty_span span = ty_playhead_span(&track->head, TY_ALL_CHANNELS, desk->dsp, &desk->scratch);
    ty_binaural_add(&desk->binaural, desk->dsp, &span, binaural);
}

static void glide_stereo(ty_track *track, ty_desk *desk, const ty_hearing *heard, bool needs_ramp) {
    ty_stereo_send to = {0};
    if (heard) to = ty_stereo_send_for(heard->left, heard->right, heard->dullness);
    if (!needs_ramp) track->send = to;
    add_stereo(track, desk, &to);
    track->send = to;
    track->in_stereo = heard != NULL;
}

static void glide_binaural(ty_track *track, ty_binaural_voice *binaural, ty_desk *desk,
                           const ty_hearing *heard, bool needs_ramp) {
    if (!track->in_binaural) memset(binaural, 0, sizeof *binaural);
    if (heard) ty_hrtf_look_up(desk->hrtf, heard->direction, heard->gain, binaural->to);
    for (int ear = 0; ear < 2; ear++) {
        if (!heard) memset(binaural->to[ear].weights, 0, sizeof binaural->to[ear].weights);
        if (!track->in_binaural) binaural->from[ear].delay = binaural->to[ear].delay;
        if (!needs_ramp) binaural->from[ear] = binaural->to[ear];
    }
    add_binaural(track, binaural, desk);
    track->in_binaural = heard != NULL;
}

/* A voice that changes spatializer fades out of the one as it fades into the other. */
static void glide(ty_track *track, ty_binaural_voice *binaural, ty_desk *desk, bool is_held) {
    ty_hearing heard = aim(track, desk, is_held);
    bool to_binaural = heard.gain > 0 && desk->hrtf && track->settings.is_placed;
    bool to_stereo = heard.gain > 0 && !to_binaural;
    bool needs_ramp = !track->is_fresh || track->fade < 1 || !ty_playhead_starts_softly(&track->head);
    if (to_stereo || track->in_stereo) glide_stereo(track, desk, to_stereo ? &heard : NULL, needs_ramp);
    if (to_binaural || track->in_binaural)
        glide_binaural(track, binaural, desk, to_binaural ? &heard : NULL, needs_ramp);
    track->is_stale = track->is_fresh = false;
}

/* Whether a silent voice will stay so for this block, with nothing to do but move on. */
static bool is_coasting(const ty_track *track, const ty_desk *desk) {
    const ty_voice_settings *settings = &track->settings;
    if (track->in_stereo || track->in_binaural || track->is_fresh || track->was_held) return false;
    if (track->cue || track->fade < 1 || settings->is_paused || settings->is_stopping) return false;
    if (track->head.sound->is_stream) return false;
    return !track->is_stale || (settings->is_placed &&
                                !ty_is_in_earshot(&desk->listener, settings->position, &settings->falloff));
}

bool ty_track_play(ty_track *track, ty_binaural_voice *binaural, ty_desk *desk) {
    if (is_coasting(track, desk)) {
        track->is_stale = false;
        return ty_playhead_advance(&track->head);
    }
    bool is_held = track->settings.is_paused || track->cue ||
                   (track->head.sound->is_stream && ty_playhead_is_starved(&track->head));
    bool was_audible = track->in_stereo || track->in_binaural;
    if (!is_held) advance_fade(track);
    if (track->is_stale || is_held != track->was_held)
        glide(track, binaural, desk, is_held);
    else if (track->in_stereo)
        add_stereo(track, desk, &track->send);
    else if (track->in_binaural)
        add_binaural(track, binaural, desk);
    track->was_held = is_held;

    if ((!is_held || was_audible) && !ty_playhead_advance(&track->head)) return false;
    if (track->settings.is_stopping && (is_held || track->fade < INAUDIBLE)) return false;
    return !track->cue;
}
