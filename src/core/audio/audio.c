#include "core/audio/audio.h"

#include <stdlib.h>
#include <string.h>

#include "core/list.h"

static const double INSTANT = 1e-7; /* seconds: more than the rounding in a sum of ticks */

typedef struct {
    ty_voice voice;
    uint32_t generation; /* odd while in use */
    int lent;            /* sounds that the mixer has yet to give back */
    bool is_changed, needs_cue, was_cued;
    double cue_seconds;
} slot;

typedef struct {
    char name[TY_MAX_GROUP_NAME + 1];
    double volume;
} group_level;

struct ty_audio {
    ty_mixer *mixer;
    ty_listener listener;
    const ty_hrtf *hrtf;
    bool has_listener_changed;
    group_level groups[TY_MAX_GROUPS];
    int group_count;
    size_t running, lent; /* voices that have not ended; sounds that the mixer holds */
    size_t voice_count, spare_count;
    ty_voice_id voices[TY_MIXER_TRACKS];
    uint32_t spare[TY_MIXER_TRACKS]; /* slots used before; the others begin at voice_count + spare_count */
    slot slots[TY_MIXER_TRACKS];
};

ty_status ty_audio_create(ty_audio **out) {
    ty_audio *audio = calloc(1, sizeof *audio);
    if (!audio || ty_mixer_create(&audio->mixer) != TY_OK) {
        free(audio);
        return TY_NO_MEMORY;
    }
    ty_audio_reset_groups(audio);
    audio->listener = ty_listener_at((ty_vec3){0, 0, 0}, 0, 0);
    *out = audio;
    return TY_OK;
}

void ty_audio_destroy(ty_audio *audio) {
    if (!audio) return;
    ty_mixer_destroy(audio->mixer);
    for (size_t i = 0; i < audio->voice_count; i++)
        ty_sound_release(audio->slots[audio->voices[i].slot].voice.sound);
    free(audio);
}

ty_mixer *ty_audio_mixer(ty_audio *audio) { return audio->mixer; }

/* Voices */

static bool is_within(double x, double high) { return x >= 0 && x <= high && isfinite(x); }

static bool are_valid(const ty_voice_settings *s) {
    return ty_vec3_is_finite(s->position) && is_within(s->volume, TY_MAX_VOLUME) && s->rate > 0 &&
           is_within(s->rate, TY_MAX_RATE) && is_within(s->fade_in, INFINITY) &&
           is_within(s->fade_out, INFINITY) && s->falloff.min_distance > 0 && s->falloff.max_distance > 0 &&
           is_within(s->falloff.rolloff, INFINITY);
}

ty_voice_settings ty_voice_defaults(void) {
    return (ty_voice_settings){.falloff = ty_falloff_defaults(), .volume = 1, .rate = 1};
}

const ty_voice *ty_audio_voice(const ty_audio *audio, ty_voice_id id) {
    bool is_alive = id.slot < TY_MIXER_TRACKS && id.generation % 2 == 1 &&
                    audio->slots[id.slot].generation == id.generation;
    return is_alive ? &audio->slots[id.slot].voice : NULL;
}

static slot *find(ty_audio *audio, ty_voice_id id) {
    return ty_audio_voice(audio, id) ? &audio->slots[id.slot] : NULL;
}

size_t ty_audio_running(const ty_audio *audio) { return audio->running; }

static void end(ty_audio *audio, slot *s) {
    if (!s->voice.has_ended) audio->running--;
    s->voice.has_ended = true;
}

/* Frees the slots of the voices that are over both by the ticks and in the mixer. */
static void sweep(ty_audio *audio) {
    for (ty_receipt receipt; ty_mixer_take_receipt(audio->mixer, &receipt); audio->lent--) {
        audio->slots[receipt.track].lent--;
        ty_sound_release(receipt.sound);
    }
    size_t kept = 0;
    for (size_t i = 0; i < audio->voice_count; i++) {
        ty_voice_id id = audio->voices[i];
        slot *s = &audio->slots[id.slot];
        if (!s->voice.has_ended || s->lent > 0 || s->needs_cue) {
            audio->voices[kept++] = id;
            continue;
        }
        ty_sound_release(s->voice.sound);
        s->generation++;
        audio->spare[audio->spare_count++] = id.slot;
    }
    audio->voice_count = kept;
}

ty_status ty_audio_play(ty_audio *audio, ty_sound *sound, const ty_voice_settings *settings, int group,
                        ty_voice_id *id) {
    if (!are_valid(settings) || group < 0 || group >= audio->group_count) return TY_INVALID;
    if (audio->running == TY_MAX_VOICES) return TY_LIMIT;
    if (audio->voice_count == TY_MIXER_TRACKS) sweep(audio);
    *id = (ty_voice_id){0};
    /* Ticks that run far ahead of the device can fill every track with endings. One more is not missed. */
    if (audio->voice_count == TY_MIXER_TRACKS) return TY_OK;

    uint32_t index =
        audio->spare_count > 0 ? audio->spare[--audio->spare_count] : (uint32_t)audio->voice_count;
    slot *s = &audio->slots[index];
    *s = (slot){.voice = {.settings = *settings, .group = group, .sound = ty_sound_retain(sound)},
                .generation = s->generation + 1,
                .is_changed = true,
                .needs_cue = true};
    *id = audio->voices[audio->voice_count++] = (ty_voice_id){index, s->generation};
    audio->running++;
    return TY_OK;
}

ty_status ty_audio_change(ty_audio *audio, ty_voice_id id, const ty_voice_settings *settings) {
    slot *s = find(audio, id);
    if (!s) return TY_STALE;
    if (!are_valid(settings)) return TY_INVALID;
    s->voice.settings = *settings;
    s->is_changed = true;
    /* Nobody would resume a voice that counts as over, so it must not wait for that. */
    return s->voice.has_ended && settings->is_paused ? ty_audio_stop(audio, id, 0) : TY_OK;
}

ty_status ty_audio_move(ty_audio *audio, ty_voice_id id, ty_vec3 position) {
    slot *s = find(audio, id);
    if (!s) return TY_STALE;
    if (!ty_vec3_is_finite(position)) return TY_INVALID;
    ty_voice_settings *settings = &s->voice.settings;
    s->is_changed |= !settings->is_placed || !ty_vec3_equal(settings->position, position);
    settings->position = position;
    settings->is_placed = true;
    return TY_OK;
}

ty_status ty_audio_stop(ty_audio *audio, ty_voice_id id, double fade_seconds) {
    slot *s = find(audio, id);
    if (!s) return TY_STALE;
    if (!is_within(fade_seconds, INFINITY)) return TY_INVALID;
    ty_voice_settings *settings = &s->voice.settings;
    if (settings->is_paused) fade_seconds = 0;
    if (settings->is_stopping && fade_seconds > s->voice.fade_left) return TY_OK;
    settings->is_stopping = s->is_changed = true;
    settings->fade_out = s->voice.fade_left = fade_seconds;
    if (fade_seconds > 0) return TY_OK;
    s->needs_cue = false;
    end(audio, s);
    return TY_OK;
}

ty_status ty_audio_cue(ty_audio *audio, ty_voice_id id, ty_sound *sound, double seconds) {
    slot *s = find(audio, id);
    if (!s || s->voice.has_ended) return TY_STALE;
    if (!is_within(seconds, INFINITY)) return TY_INVALID;
    ty_sound *old = s->voice.sound;
    s->voice.sound = ty_sound_retain(sound);
    ty_sound_release(old);
    s->voice.time = s->cue_seconds = ty_sound_place(sound, seconds, s->voice.settings.loop);
    s->needs_cue = s->is_changed = true;
    return TY_OK;
}

/* Groups and the listener */

void ty_audio_reset_groups(ty_audio *audio) {
    static const group_level STANDARD[] = {{"master", 1}, {"effects", 1}, {"music", 1}, {"speech", 1}};
    memcpy(audio->groups, STANDARD, sizeof STANDARD);
    audio->group_count = TY_COUNT(STANDARD);
    for (size_t i = 0; i < audio->voice_count; i++) {
        slot *s = &audio->slots[audio->voices[i].slot];
        if (s->voice.group >= audio->group_count) s->voice.group = TY_GROUP_EFFECTS;
        s->is_changed = true;
    }
}

int ty_audio_find_group(const ty_audio *audio, const char *name) {
    for (int group = 0; group < audio->group_count; group++) {
        if (strcmp(audio->groups[group].name, name) == 0) return group;
    }
    return -1;
}

ty_status ty_audio_add_group(ty_audio *audio, const char *name, int *group) {
    size_t length = strlen(name);
    if (length > TY_MAX_GROUP_NAME) return TY_INVALID;
    if (audio->group_count == TY_MAX_GROUPS) return TY_LIMIT;
    *group = audio->group_count++;
    group_level *added = &audio->groups[*group];
    memcpy(added->name, name, length + 1);
    added->volume = 1;
    return TY_OK;
}

const char *ty_audio_group_name(const ty_audio *audio, int group) { return audio->groups[group].name; }
double ty_audio_volume(const ty_audio *audio, int group) { return audio->groups[group].volume; }

ty_status ty_audio_set_volume(ty_audio *audio, int group, double volume) {
    if (group < 0 || group >= audio->group_count || !is_within(volume, TY_MAX_VOLUME)) return TY_INVALID;
    audio->groups[group].volume = volume;
    for (size_t i = 0; i < audio->voice_count; i++) {
        slot *s = &audio->slots[audio->voices[i].slot];
        s->is_changed |= group == TY_GROUP_MASTER || s->voice.group == group;
    }
    return TY_OK;
}

ty_status ty_audio_set_listener(ty_audio *audio, ty_vec3 position, double yaw, double pitch) {
    if (!ty_vec3_is_finite(position) || !isfinite(yaw) || !isfinite(pitch)) return TY_INVALID;
    ty_listener old = audio->listener;
    audio->listener = ty_listener_at(position, yaw, pitch);
    audio->has_listener_changed |= !ty_vec3_equal(old.position, position) ||
                                   !ty_vec3_equal(old.forward, audio->listener.forward) ||
                                   !ty_vec3_equal(old.right, audio->listener.right);
    return TY_OK;
}

void ty_audio_set_hrtf(ty_audio *audio, const ty_hrtf *hrtf) {
    audio->has_listener_changed |= hrtf != audio->hrtf;
    audio->hrtf = hrtf;
}

/* Time */

/* Returns whether the voice goes on. */
static bool advance(ty_voice *voice, double seconds) {
    const ty_voice_settings *settings = &voice->settings;
    if (settings->is_paused) return !settings->is_stopping;
    voice->time = ty_sound_place(voice->sound, voice->time + seconds * settings->rate, settings->loop);
    if (settings->is_stopping) voice->fade_left -= seconds;
    if (settings->is_stopping && voice->fade_left < INSTANT) return false;
    return settings->loop || voice->time < voice->sound->seconds - INSTANT;
}

void ty_audio_advance(ty_audio *audio, double seconds) {
    for (size_t i = 0; i < audio->voice_count; i++) {
        slot *s = &audio->slots[audio->voices[i].slot];
        if (!s->voice.has_ended && !advance(&s->voice, seconds)) end(audio, s);
    }
}

static void send_voice(ty_audio *audio, uint32_t index) {
    slot *s = &audio->slots[index];
    ty_mixer_order *order =
        s->needs_cue && audio->lent == TY_MIXER_QUEUE ? NULL : ty_mixer_next_order(audio->mixer);
    if (!order) return;
    const ty_voice *voice = &s->voice;
    double level = voice->group == TY_GROUP_MASTER ? 1 : audio->groups[voice->group].volume;
    order->kind = TY_ORDER_VOICE; /* field by field, as clearing the whole costs more than the rest */
    order->track = index;
    order->voice.settings = voice->settings;
    order->voice.is_new = !s->was_cued;
    order->voice.cue = NULL;
    order->voice.settings.volume *= level * audio->groups[TY_GROUP_MASTER].volume;
    if (s->needs_cue) {
        order->voice.cue = ty_sound_retain(voice->sound);
        order->voice.cue_frame =
            voice->sound->is_stream ? 0 : round(s->cue_seconds * voice->sound->sample_rate);
        s->lent++;
        audio->lent++;
        s->was_cued = true;
    }
    s->is_changed = s->needs_cue = false;
}

void ty_audio_commit(ty_audio *audio) {
    sweep(audio);
    ty_mixer_order *order = audio->has_listener_changed ? ty_mixer_next_order(audio->mixer) : NULL;
    if (order) {
        *order = (ty_mixer_order){TY_ORDER_LISTENER, .listener = {audio->listener, audio->hrtf}};
        audio->has_listener_changed = false;
    }
    for (size_t i = 0; i < audio->voice_count; i++) {
        if (audio->slots[audio->voices[i].slot].is_changed) send_voice(audio, audio->voices[i].slot);
    }
    ty_mixer_submit(audio->mixer);
}

bool ty_audio_is_busy(const ty_audio *audio) {
    for (size_t i = 0; i < audio->voice_count; i++) {
        const slot *s = &audio->slots[audio->voices[i].slot];
        if (s->voice.has_ended ? s->lent > 0 || s->needs_cue : !s->voice.settings.is_paused) return true;
    }
    return false;
}
