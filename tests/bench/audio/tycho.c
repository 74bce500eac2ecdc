#include <stdlib.h>

#include "core/audio/audio.h"
#include "host/audio/sofa.h"
#include "scene.h"

static ty_audio *audio;
static ty_hrtf *hrtf;
static ty_voice_id voices[MOST_VOICES];

static void open_tycho(const scene *s) {
    hrtf = s->hrtf ? ty_sofa_load() : NULL;
    if (ty_audio_create(&audio) != TY_OK || (s->hrtf && !hrtf)) abort();
    ty_audio_set_hrtf(audio, hrtf);
    ty_sound *sounds[SOUNDS];
    for (int i = 0; i < SOUNDS; i++) {
        if (ty_sound_create(1, SOUND_RATE, &sounds[i]) ||
            ty_sound_append(sounds[i], s->sounds[i], SOUND_FRAMES))
            abort();
        ty_sound_finish(sounds[i]);
    }
    for (int i = 0; i < s->voices; i++) {
        ty_voice_settings settings = ty_voice_defaults();
        settings.loop = true;
        settings.rate = voice_rate(i);
        if (ty_audio_play(audio, sounds[i % SOUNDS], &settings, TY_GROUP_EFFECTS, &voices[i])) abort();
    }
    for (int i = 0; i < SOUNDS; i++) ty_sound_release(sounds[i]);
}

static void tick_tycho(const scene *s, const ty_vec3 *positions, float *out) {
    for (int i = 0; i < s->voices; i++) ty_audio_move(audio, voices[i], positions[i]);
    ty_audio_advance(audio, (double)TICK_FRAMES / TY_MIX_RATE);
    ty_audio_commit(audio);
    ty_mixer_render(ty_audio_mixer(audio), out, TICK_FRAMES);
}

static void close_tycho(const scene *s) {
    (void)s;
    ty_audio_destroy(audio);
    free(hrtf);
}

const contender TYCHO_MIXER = {open_tycho, tick_tycho, close_tycho};
