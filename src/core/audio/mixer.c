#include "core/audio/mixer.h"

#include <stdlib.h>
#include <string.h>

#include "core/audio/limiter.h"
#include "core/audio/track.h"

/* Several megabytes, of which only the pages in use are ever touched. */
struct ty_mixer {
    void *allocation;        /* which this lies in, aligned for vectors */
    uint64_t orders_written; /* the game's side; ahead of the ring until it submits */
    ty_ring order_ring, receipt_ring;
    ty_mixer_order orders[TY_MIXER_QUEUE];
    ty_receipt receipts[TY_MIXER_QUEUE];

    ty_desk desk;
    const ty_hrtf *hrtf; /* kept after a change to stereo, for the buses to ring out */
    ty_limiter limiter;
    float block[2 * TY_MIX_BLOCK];
    size_t frames_left; /* at the end of `block` */
    size_t playing_count;
    uint32_t playing[TY_MIXER_TRACKS];
    ty_track tracks[TY_MIXER_TRACKS];
    ty_binaural_voice binaural[TY_MIXER_TRACKS];
};

ty_status ty_mixer_create(ty_mixer **out) {
    const size_t alignment = _Alignof(ty_mixer);
    char *allocation = calloc(1, sizeof(ty_mixer) + alignment);
    if (!allocation) return TY_NO_MEMORY;
    ty_mixer *mixer = (ty_mixer *)(allocation + alignment - (uintptr_t)allocation % alignment);
    mixer->allocation = allocation;
    mixer->desk.dsp = ty_dsp_fastest();
    mixer->desk.listener = ty_listener_at((ty_vec3){0, 0, 0}, 0, 0);
    ty_stereo_init(&mixer->desk.stereo);
    mixer->limiter = ty_limiter_at_rest();
    *out = mixer;
    return TY_OK;
}

/* The game's side */

ty_mixer_order *ty_mixer_next_order(ty_mixer *mixer) {
    if (mixer->orders_written - ty_ring_read(&mixer->order_ring) == TY_MIXER_QUEUE) return NULL;
    return &mixer->orders[mixer->orders_written++ % TY_MIXER_QUEUE];
}

void ty_mixer_submit(ty_mixer *mixer) { ty_ring_publish(&mixer->order_ring, mixer->orders_written); }

bool ty_mixer_take_receipt(ty_mixer *mixer, ty_receipt *receipt) {
    uint64_t next = ty_ring_read(&mixer->receipt_ring);
    if (next == ty_ring_written(&mixer->receipt_ring)) return false;
    *receipt = mixer->receipts[next % TY_MIXER_QUEUE];
    ty_ring_consume(&mixer->receipt_ring, next + 1);
    return true;
}

/* The audio side */

static void give_back(ty_mixer *mixer, uint32_t track, ty_sound *sound) {
    uint64_t next = ty_ring_written(&mixer->receipt_ring);
    mixer->receipts[next % TY_MIXER_QUEUE] = (ty_receipt){track, sound};
    ty_ring_publish(&mixer->receipt_ring, next + 1);
}

static void obey_voice(ty_mixer *mixer, const ty_mixer_order *order) {
    ty_track *track = &mixer->tracks[order->track];
    ty_voice_settings settings = order->voice.settings;
    ty_sound *cue = order->voice.cue;
    if (track->head.sound) {
        ty_track_change(track, &settings);
        if (!cue) return;
        if (track->cue) give_back(mixer, order->track, track->cue);
        track->cue = cue;
        track->cue_frame = order->voice.cue_frame;
    } else if (cue) {
        if (!order->voice.is_new) settings.fade_in = 0;
        ty_track_start(track, &settings, cue, order->voice.cue_frame);
        mixer->playing[mixer->playing_count++] = order->track;
    }
}

/* Returns whether the listener has changed. */
static bool obey_orders(ty_mixer *mixer) {
    bool has_moved = false;
    uint64_t end = ty_ring_written(&mixer->order_ring);
    for (uint64_t next = ty_ring_read(&mixer->order_ring); next < end; next++) {
        const ty_mixer_order *order = &mixer->orders[next % TY_MIXER_QUEUE];
        if (order->kind == TY_ORDER_VOICE) {
            obey_voice(mixer, order);
            continue;
        }
        mixer->desk.listener = order->listener.head;
        mixer->desk.hrtf = order->listener.hrtf;
        if (order->listener.hrtf) mixer->hrtf = order->listener.hrtf;
        has_moved = true;
    }
    ty_ring_consume(&mixer->order_ring, end);
    return has_moved;
}

/* Returns whether the track goes on, with its cue. */
static bool end_sound(ty_mixer *mixer, uint32_t index) {
    ty_track *track = &mixer->tracks[index];
    give_back(mixer, index, track->head.sound);
    if (track->cue)
        ty_track_take_cue(track);
    else
        track->head.sound = NULL;
    return track->head.sound != NULL;
}

static void play_tracks(ty_mixer *mixer, bool are_stale) {
    size_t kept = 0;
    for (size_t i = 0; i < mixer->playing_count; i++) {
        uint32_t index = mixer->playing[i];
        ty_track *track = &mixer->tracks[index];
        if (i + 1 < mixer->playing_count) ty_track_prefetch(&mixer->tracks[mixer->playing[i + 1]]);
        track->is_stale |= are_stale;
        if (ty_track_play(track, &mixer->binaural[index], &mixer->desk) || end_sound(mixer, index))
            mixer->playing[kept++] = index;
    }
    mixer->playing_count = kept;
}

static void mix_block(ty_mixer *mixer, bool is_muted) {
    ty_desk *desk = &mixer->desk;
    bool was_muted = desk->is_muted, has_moved = obey_orders(mixer);
    desk->is_muted = is_muted;
    play_tracks(mixer, has_moved || is_muted != was_muted);
    if (is_muted && was_muted) return;

    ty_block ears[2];
    ty_stereo_finish(&desk->stereo, ears);
    ty_binaural_finish(&desk->binaural, desk->dsp, mixer->hrtf, ears);
    ty_limiter_run(&mixer->limiter, ears, mixer->block);
    if (is_muted) memset(mixer->block, 0, sizeof mixer->block);
}

void ty_mixer_render(ty_mixer *mixer, float *out, size_t frames) {
    while (frames > 0) {
        if (mixer->frames_left == 0) {
            mix_block(mixer, out == NULL);
            mixer->frames_left = TY_MIX_BLOCK;
        }
        size_t count = frames < mixer->frames_left ? frames : mixer->frames_left;
        if (out) {
            memcpy(out, mixer->block + 2 * (TY_MIX_BLOCK - mixer->frames_left), 2 * count * sizeof(float));
            out += 2 * count;
        }
        mixer->frames_left -= count;
        frames -= count;
    }
}

void ty_mixer_destroy(ty_mixer *mixer) {
    if (!mixer) return;
    ty_mixer_submit(mixer);
    obey_orders(mixer);
    for (size_t i = 0; i < mixer->playing_count; i++) {
        while (end_sound(mixer, mixer->playing[i])) continue;
    }
    for (ty_receipt receipt; ty_mixer_take_receipt(mixer, &receipt);) ty_sound_release(receipt.sound);
    free(mixer->allocation);
}
