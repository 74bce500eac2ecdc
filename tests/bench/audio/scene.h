/* The scene that both mixers play: looping 44.1 kHz voices, each at its own pitch, that circle the
 * listener at different heights and are all moved on every tick. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/math/vec3.h"

enum { SOUNDS = 16, SOUND_RATE = 44100, SOUND_FRAMES = SOUND_RATE, TICK_FRAMES = 800, MOST_VOICES = 4096 };

typedef struct {
    int voices;
    bool hrtf;
    double distance; /* metres added to each voice's own; nothing is heard past 100 */
    float (*sounds)[SOUND_FRAMES];
} scene;

static inline double voice_rate(int voice) { return 0.75 + (voice * 37 % 100) * 0.0075; }

typedef struct {
    void (*open)(const scene *s);
    void (*tick)(const scene *s, const ty_vec3 *positions, float *out);
    void (*close)(const scene *s);
} contender;

extern const contender OPENAL_MIXER, TYCHO_MIXER;
