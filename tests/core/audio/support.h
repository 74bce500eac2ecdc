/* Sounds to test with, and measures of what the mixer makes of them. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "core/audio/audio.h"
#include "core/audio/limiter.h"
#include "tests/core/support.h"

enum { TICK = 800, LEFT = 0, RIGHT = 1, MOST_FRAMES = 4 * TY_MIX_RATE };

/* An engine and a recording of all that it has mixed. */
typedef struct {
    ty_audio *audio;
    size_t frames;
    float mix[2 * MOST_FRAMES];
} studio;

static inline int open_studio(void **state) {
    studio *s = *state = calloc(1, sizeof(studio));
    return !s || ty_audio_create(&s->audio) != TY_OK;
}

static inline int close_studio(void **state) {
    studio *s = *state;
    ty_audio_destroy(s->audio);
    free(s);
    return 0;
}

#define studio_test(name) cmocka_unit_test_setup_teardown(name, open_studio, close_studio)

/* Returns the frame at which these ticks begin. */
static inline size_t run_ticks(studio *s, int ticks) {
    size_t first = s->frames;
    for (int i = 0; i < ticks; i++, s->frames += TICK) {
        assert_true(s->frames + TICK <= MOST_FRAMES);
        ty_audio_commit(s->audio);
        ty_mixer_render(ty_audio_mixer(s->audio), s->mix + 2 * s->frames, TICK);
        ty_audio_advance(s->audio, 1.0 / 60);
    }
    ty_audio_commit(s->audio);
    return first;
}

/* A sine in every channel; at 0 Hz, a constant. */
static inline ty_sound *tone(double hertz, double level, double seconds, int sample_rate, int channels) {
    ty_sound *sound = NULL;
    assert_int_equal(ty_sound_create(channels, sample_rate, &sound), TY_OK);
    for (long i = 0; i < lround(seconds * sample_rate); i++) {
        float sample = (float)(hertz == 0 ? level : level * sin(2 * TY_PI * hertz * (double)i / sample_rate));
        assert_int_equal(ty_sound_append(sound, (float[]){sample, sample}, 1), TY_OK);
    }
    ty_sound_finish(sound);
    return sound;
}

/* Six measurements of a head that only makes the far ear later and quieter. */
static inline ty_status make_hrtf(ty_hrtf **hrtf) {
    static const ty_vec3 DIRECTIONS[] = {{0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}};
    static const float RESPONSES[6][2][40] = {{{1}, {1}}, {{1}, {1}},           {{1}, {1}},
                                              {{1}, {1}}, {{[39] = 0.5F}, {1}}, {{1}, {[39] = 0.5F}}};
    return ty_hrtf_create(&(ty_hrtf_measurements){6, 40, 22050, DIRECTIONS, RESPONSES[0][0]}, hrtf);
}

static inline ty_voice_settings looping(void) {
    ty_voice_settings settings = ty_voice_defaults();
    settings.loop = true;
    return settings;
}

static inline ty_voice_settings looping_at(double x, double y, double z) {
    ty_voice_settings settings = looping();
    settings.position = (ty_vec3){x, y, z};
    settings.is_placed = true;
    return settings;
}

/* Takes over the caller's reference to the sound. */
static inline ty_voice_id play(studio *s, ty_sound *sound, ty_voice_settings settings) {
    ty_voice_id id;
    assert_int_equal(ty_audio_play(s->audio, sound, &settings, TY_GROUP_EFFECTS, &id), TY_OK);
    ty_sound_release(sound);
    return id;
}

static inline double last_sample(const studio *s, int ear) { return s->mix[2 * (s->frames - 1) + ear]; }

/* The largest change from one frame to the next. */
static inline double largest_jump(const studio *s, size_t first) {
    double largest = 0;
    for (size_t i = 2 * first + 2; i < 2 * s->frames; i++)
        largest = fmax(largest, fabsf(s->mix[i] - s->mix[i - 2]));
    return largest;
}

typedef struct {
    double level, phase; /* of the sine at that frequency; the phase in cycles */
    double rest;         /* the root mean square of everything else */
} partial;

/* From `first` to the end, which should be a whole number of cycles. */
static inline partial measure(const studio *s, int ear, size_t first, double hertz) {
    double in_phase = 0, across = 0, power = 0, count = (double)(s->frames - first);
    for (size_t i = first; i < s->frames; i++) {
        double sample = s->mix[2 * i + ear], angle = 2 * TY_PI * hertz * (double)i / TY_MIX_RATE;
        in_phase += sample * sin(angle);
        across += sample * cos(angle);
        power += sample * sample;
    }
    double level = 2 * hypot(in_phase, across) / count;
    return (partial){level, atan2(across, in_phase) / (2 * TY_PI),
                     sqrt(fabs(power / count - level * level / 2))};
}
