/* What the host lends for sound and speech. The game and all mods share one engine and one queue of lines.
 * Calls that return a text return NULL, or why they failed as a phrase. */
#pragma once

#include "bindings/audio/anchor.h"
#include "bindings/files/files.h"
#include "core/audio/audio.h"
#include "core/audio/speech.h"

/* How espeak-ng renders a line. */
typedef struct {
    const char *voice; /* or NULL; only letters, digits, + - and _ */
    int words_a_minute, pitch;
} ty_accent;

static inline ty_accent ty_accent_defaults(void) { return (ty_accent){NULL, 175, 50}; }

typedef struct ty_sound_service {
    void *self;
    ty_audio *audio;
    ty_speech *speech;
    ty_anchor listener;
    bool shows_captions;

    const char *(*decode)(const ty_files_service *files, const ty_path *path, size_t most_bytes,
                          ty_sound **sound);
    const char *(*stream)(void *self, const ty_files_service *files, const ty_path *path, double seconds,
                          bool loop, ty_sound **sound);
    const char *(*render)(const char *line, const ty_accent *accent, size_t most_bytes, ty_sound **sound);

    void (*wake)(void *self); /* a voice is about to play */
    void (*use_hrtf)(void *self, bool is_wanted);
    void (*mix_tick)(void *self, double seconds); /* commits, and mixes if that is the ticks' job */
} ty_sound_service;
