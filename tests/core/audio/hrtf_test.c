#include <mysofa.h>

#include "core/math/compass.h"
#include "host/audio/sofa.h"
#include "tests/core/audio/support.h"

enum { BANDS = 12 }; /* third-octave bands from 1 kHz to 16 kHz */

static ty_hrtf *hrtf;

typedef struct {
    double decibels[BANDS];
} colour;

static colour colour_of(const float *samples, size_t stride, size_t count, double sample_rate) {
    colour c;
    for (int band = 0; band < BANDS; band++) {
        double power = 0;
        for (int part = 0; part < 6; part++) {
            double turn = 2 * TY_PI * 1000 * exp2((band + part / 6.0) / 3) / sample_rate, re = 0, im = 0;
            for (size_t i = 0; i < count; i++) {
                re += samples[i * stride] * cos(turn * (double)i);
                im += samples[i * stride] * sin(turn * (double)i);
            }
            power += re * re + im * im;
        }
        c.decibels[band] = 10 * log10(power);
    }
    return c;
}

static colour minus(colour a, colour b) {
    for (int band = 0; band < BANDS; band++) a.decibels[band] -= b.decibels[band];
    return a;
}

/* The root mean square over the bands. */
static double size_of(colour c) {
    double sum = 0;
    for (int band = 0; band < BANDS; band++) sum += c.decibels[band] * c.decibels[band];
    return sqrt(sum / BANDS);
}

static ty_voice_settings toward(double yaw, double pitch) {
    ty_vec3 direction = ty_compass_forward(yaw, pitch);
    return looping_at(direction.x, direction.y, direction.z);
}

/* The left ear's response to an impulse, without the listener model's own loss of gain. */
static colour mixed_colour(studio *s, double yaw, double pitch) {
    ty_sound *impulse = NULL;
    ty_sound_create(1, TY_MIX_RATE, &impulse);
    ty_sound_append(impulse, (float[]){0, 0.25F, 0, 0}, 4);
    ty_sound_finish(impulse);
    ty_voice_settings settings = toward(yaw, pitch);
    ty_listener listener = ty_listener_at((ty_vec3){0, 0, 0}, 0, 0);
    settings.volume = 1 / ty_hear(&listener, settings.position, &settings.falloff).gain;
    settings.loop = false;
    ty_audio_set_hrtf(s->audio, hrtf);
    play(s, impulse, settings);
    return colour_of(s->mix + 2 * run_ticks(s, 1), 2, 200, TY_MIX_RATE);
}

static colour measured_colour(struct MYSOFA_EASY *set, double yaw, double pitch) {
    float left[512], right[512], delays[2];
    ty_vec3 d = ty_compass_forward(yaw, pitch);
    mysofa_getfilter_float_nointerp(set, (float)d.y, (float)-d.x, (float)d.z, left, right, delays,
                                    delays + 1);
    return colour_of(left, 1, 512, 44100);
}

static void directions_differ_as_the_measurements_do(void **state) {
    studio *s = *state;
    int taps = 0, error = 0;
    struct MYSOFA_EASY *set = mysofa_open(NULL, 44100, &taps, &error);
    assert_int_equal(taps, 512);
    colour mixed_ahead = mixed_colour(s, 0, 0), measured_ahead = measured_colour(set, 0, 0);
    const double directions[][2] = {{180, 0}, {0, 90}, {0, 40},   {0, -40},
                                    {270, 0}, {90, 0}, {330, 20}, {210, -20}};
    for (int i = 0; i < 8; i++) {
        double yaw = directions[i][0], pitch = directions[i][1];
        colour expected = minus(measured_colour(set, yaw, pitch), measured_ahead);
        colour mixed = minus(mixed_colour(s, yaw, pitch), mixed_ahead);
        assert_true(size_of(expected) > 2.5);
        assert_near(size_of(minus(mixed, expected)), 0, 1.5);
    }
    mysofa_close(set);
}

static void straight_down_is_centred_and_unlike_the_rest(void **state) {
    studio *s = *state;
    colour below = mixed_colour(s, 0, -90);
    assert_true(size_of(minus(below, mixed_colour(s, 0, 0))) > 3);
    assert_true(size_of(minus(below, mixed_colour(s, 0, 90))) > 3);
    assert_true(size_of(minus(below, mixed_colour(s, 180, 0))) > 3);
    mixed_colour(s, 0, -65);
    play(s, tone(440, 0.5, 0.1, 48000, 1), looping_at(0, 0, 0));
    run_ticks(s, 2);
    for (size_t i = 0; i < s->frames; i++) assert_near(s->mix[2 * i], s->mix[2 * i + 1], 1e-5);
}

static void the_far_ear_hears_later_and_less(void **state) {
    studio *s = *state;
    ty_audio_set_hrtf(s->audio, hrtf);
    play(s, tone(600, 0.5, 0.1, 48000, 1), toward(90, 0));
    run_ticks(s, 1);
    size_t first = run_ticks(s, 2);
    partial left = measure(s, LEFT, first, 600), right = measure(s, RIGHT, first, 600);
    double lag = fmod(right.phase - left.phase + 1, 1) / 600;
    assert_near(lag, 0.00075, 0.00015); /* seconds, for a head of usual size */
    assert_true(right.level > 1.5 * left.level);
}

static void moving_and_switching_do_not_click(void **state) {
    studio *s = *state;
    ty_voice_id id = play(s, tone(100, 0.5, 0.1, 44100, 1), toward(0, 0));
    for (int tick = 0; tick < 120; tick++) {
        ty_audio_set_hrtf(s->audio, tick % 30 > 3 ? hrtf : NULL);
        ty_audio_move(s->audio, id, toward(tick < 60 ? tick * 7 : tick * 173, tick * 3).position);
        run_ticks(s, 1);
    }
    /* The tone's own steepest step is 0.0065, and a ramp may add 0.5 / 200. */
    assert_true(largest_jump(s, 0) < 0.011);
    assert_true(largest_jump(s, 0) > 0.004);
}

static int load(void **state) {
    (void)state;
    hrtf = ty_sofa_load();
    return hrtf == NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(directions_differ_as_the_measurements_do),
        studio_test(straight_down_is_centred_and_unlike_the_rest),
        studio_test(the_far_ear_hears_later_and_less),
        studio_test(moving_and_switching_do_not_click),
    };
    int failures = cmocka_run_group_tests(tests, load, NULL);
    free(hrtf);
    return failures;
}
