/* audio_mix VOICES stereo|hrtf DISTANCE SECONDS: prints each mixer's milliseconds of CPU for ten seconds
 * of sound, the best of three runs, and the level of what it mixed. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/math/rng.h"
#include "scene.h"

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static ty_vec3 place(const scene *s, int voice, int tick) {
    double radius = s->distance + 2 + voice % 20, angle = voice * 2.4 + tick * (0.01 + voice % 7 * 0.004);
    return (ty_vec3){radius * sin(angle), radius * cos(angle), 5 * sin(voice + tick * 0.01)};
}

typedef struct {
    double seconds, level;
} result;

static result play(const contender *mixer, const scene *s, int ticks) {
    static ty_vec3 positions[MOST_VOICES];
    float out[2 * TICK_FRAMES];
    double seconds = 0, power = 0;
    mixer->open(s);
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < s->voices; i++) positions[i] = place(s, i, tick);
        double start = cpu_seconds();
        mixer->tick(s, positions, out);
        seconds += cpu_seconds() - start;
        for (int i = 0; i < 2 * TICK_FRAMES; i++) power += out[i] * out[i];
    }
    mixer->close(s);
    return (result){seconds, sqrt(power / (2.0 * TICK_FRAMES * ticks))};
}

int main(int argc, char **argv) {
    static float sounds[SOUNDS][SOUND_FRAMES];
    if (argc != 5) return 2;
    ty_rng rng = {1};
    for (int i = 0; i < SOUNDS; i++) {
        for (int j = 0; j < SOUND_FRAMES; j++) sounds[i][j] = (float)ty_rng_range(&rng, -0.1, 0.1);
    }
    scene s = {atoi(argv[1]), strcmp(argv[2], "hrtf") == 0, atof(argv[3]), sounds};
    int ticks = atoi(argv[4]) * 60;
    result best[2] = {{INFINITY, 0}, {INFINITY, 0}};
    for (int run = 0; run < 6; run++) {
        result r = play(run % 2 ? &OPENAL_MIXER : &TYCHO_MIXER, &s, ticks);
        if (r.seconds < best[run % 2].seconds) best[run % 2] = r;
    }
    double scale = 1000.0 * 600 / ticks;
    printf("tycho %f\nopenal %f\n", best[0].seconds * scale, best[1].seconds * scale);
    printf("tycho_level %f\nopenal_level %f\n", best[0].level, best[1].level);
}
