#include "core/audio/speech.h"
#include "core/audio/synth.h"
#include "core/math/rng.h"
#include "tests/core/allocations.h"
#include "tests/core/audio/support.h"

static void a_voice_ends_on_its_tick_whatever_the_device_does(void **state) {
    studio *s = *state;
    ty_voice_settings settings = ty_voice_defaults();
    settings.rate = 2;
    ty_voice_id id = play(s, tone(440, 0.5, 1, 8000, 1), settings);
    for (int tick = 0; tick < 30; tick++) {
        assert_false(ty_audio_voice(s->audio, id)->has_ended);
        ty_audio_commit(s->audio);
        ty_audio_advance(s->audio, 1.0 / 60);
    }
    assert_true(ty_audio_voice(s->audio, id)->has_ended);

    /* The device has played none of it yet, and still gets all. */
    assert_true(ty_audio_is_busy(s->audio));
    assert_near(measure(s, LEFT, run_ticks(s, 30), 880).level, 0.5, 0.005);
    run_ticks(s, 1);
    assert_false(ty_audio_is_busy(s->audio));
    assert_int_equal(ty_audio_stop(s->audio, id, 0), TY_STALE);
}

static void unheard_time_passes_like_heard_time(void **state) {
    studio *s = *state;
    play(s, tone(440, 0.5, 0.1, 44100, 1), looping());
    run_ticks(s, 1);
    double phase = measure(s, LEFT, run_ticks(s, 3), 440).phase;
    ty_mixer_render(ty_audio_mixer(s->audio), NULL, (size_t)7 * TICK);
    s->frames += (size_t)7 * TICK;
    assert_true(largest_jump(s, run_ticks(s, 1)) < 0.04);
    assert_near(measure(s, LEFT, run_ticks(s, 3), 440).phase, phase, 1e-4);
}

static void limits_and_bad_numbers_are_refused(void **state) {
    studio *s = *state;
    ty_sound *sound = tone(440, 0.5, 0.01, 8000, 1);
    ty_voice_settings settings = looping_at(NAN, 0, 0);
    ty_voice_id id;
    assert_int_equal(ty_audio_play(s->audio, sound, &settings, 0, &id), TY_INVALID);
    assert_int_equal(ty_audio_set_listener(s->audio, (ty_vec3){0, 0, 0}, INFINITY, 0), TY_INVALID);
    assert_int_equal(ty_audio_set_volume(s->audio, TY_GROUP_MUSIC, NAN), TY_INVALID);
    settings = looping();
    for (int i = 0; i < TY_MAX_VOICES; i++)
        assert_int_equal(ty_audio_play(s->audio, sound, &settings, 0, &id), TY_OK);
    ty_voice_id extra;
    assert_int_equal(ty_audio_play(s->audio, sound, &settings, 0, &extra), TY_LIMIT);
    for (int i = 0; i < 3 * TY_MIXER_TRACKS; i++) {
        assert_int_equal(ty_audio_stop(s->audio, id, 0), TY_OK);
        assert_int_equal(ty_audio_play(s->audio, sound, &settings, 0, &id), TY_OK);
    }
    ty_sound_release(sound);
}

static void changes_wait_while_the_mixer_is_stuck(void **state) {
    studio *s = *state;
    ty_voice_settings settings = looping();
    ty_voice_id id = play(s, tone(0, 0.8, 0.1, 48000, 1), settings);
    for (int i = 1; i <= 3 * TY_MIXER_QUEUE; i++) {
        settings.volume = 0.5 * i / (3 * TY_MIXER_QUEUE);
        ty_audio_change(s->audio, id, &settings);
        ty_audio_cue(s->audio, id, ty_audio_voice(s->audio, id)->sound, 0.01);
        ty_audio_commit(s->audio);
    }
    run_ticks(s, 3);
    assert_near(last_sample(s, LEFT), 0.4, 1e-6);
}

static double spread(ty_rng *rng, double low, double high) { return low * pow(high / low, ty_rng_unit(rng)); }

static void do_anything(studio *s, ty_rng *rng, ty_sound *sound, ty_voice_id *id) {
    ty_vec3 at = ty_vec3_scale(ty_rng_direction3(rng), spread(rng, 1e-3, 200));
    ty_voice_settings settings = ty_rng_up_to(rng, 3) ? looping_at(at.x, at.y, at.z) : looping();
    settings.loop = ty_rng_up_to(rng, 1);
    settings.is_paused = ty_rng_up_to(rng, 7) == 0;
    settings.rate = spread(rng, 0.01, TY_MAX_RATE);
    settings.volume = spread(rng, 0.01, TY_MAX_VOLUME);
    const ty_voice *voice = ty_audio_voice(s->audio, *id);
    int choice = (int)ty_rng_up_to(rng, 4);
    if (!voice)
        assert_int_equal(ty_audio_play(s->audio, sound, &settings, TY_GROUP_EFFECTS, id), TY_OK);
    else if (choice == 0)
        ty_audio_stop(s->audio, *id, ty_rng_up_to(rng, 1) ? 0 : 0.03);
    else if (choice == 1)
        ty_audio_cue(s->audio, *id, sound, spread(rng, 1e-4, 1e9));
    else if (choice == 2)
        ty_audio_move(s->audio, *id, at);
    else
        ty_audio_change(s->audio, *id, &settings);
}

static void any_use_stays_in_range_and_gives_every_sound_back(void **state) {
    studio *s = *state;
    ty_hrtf *hrtf = NULL;
    assert_int_equal(make_hrtf(&hrtf), TY_OK);
    ty_sound *sounds[] = {tone(0, 1, 0.001, 1000, 1), tone(300, 1, 0.003, 96000, 2),
                          tone(500, 1, 0.05, 44100, 2), tone(0, 0, 0, 8000, 1)};
    ty_voice_id ids[8] = {0};
    ty_rng rng = {9};
    for (int tick = 0; tick < 200; tick++) {
        for (int i = 0; i < 8; i++) do_anything(s, &rng, sounds[ty_rng_up_to(&rng, 3)], &ids[i]);
        ty_audio_set_hrtf(s->audio, ty_rng_up_to(&rng, 1) ? hrtf : NULL);
        run_ticks(s, 1);
    }
    for (int i = 0; i < 8; i++) ty_audio_stop(s->audio, ids[i], 0);
    run_ticks(s, 2);
    for (size_t i = 0; i < 2 * s->frames; i++) assert_true(fabsf(s->mix[i]) <= 1);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(sounds[i]->references, 1);
        ty_sound_release(sounds[i]);
    }
    free(hrtf);
}

static void the_highest_sample_rate_at_the_highest_pace_fits(void **state) {
    studio *s = *state;
    ty_voice_settings settings = looping_at(0, 1, 0);
    settings.rate = TY_MAX_RATE;
    play(s, tone(0, 0.5, 0.001, TY_MAX_SAMPLE_RATE, 2), settings);
    run_ticks(s, 1);
    assert_near(last_sample(s, LEFT), 0.5 * sqrt(0.5), 1e-5);
}

static void the_synthesizer_makes_the_textbook_harmonics(void **state) {
    studio *s = *state;
    const struct {
        ty_wave wave;
        double first, second, third;
    } WAVES[] = {{TY_WAVE_SINE, 1, 0, 0},
                 {TY_WAVE_SQUARE, 4 / TY_PI, 0, 4 / (3 * TY_PI)},
                 {TY_WAVE_SAW, 2 / TY_PI, 1 / TY_PI, 2 / (3 * TY_PI)},
                 {TY_WAVE_TRIANGLE, 8 / (TY_PI * TY_PI), 0, 8 / (9 * TY_PI * TY_PI)}};
    for (int i = 0; i < 4; i++) {
        ty_sound *sound = NULL;
        assert_int_equal(ty_synth_render(&(ty_synth){WAVES[i].wave, 220, 220, 0.2, 0, 0, 0.5, 44100}, &sound),
                         TY_OK);
        ty_voice_id id = play(s, sound, ty_voice_defaults());
        run_ticks(s, 1);
        size_t first = run_ticks(s, 6);
        assert_near(measure(s, LEFT, first, 220).level, 0.5 * WAVES[i].first, 2e-3);
        assert_near(measure(s, LEFT, first, 440).level, 0.5 * WAVES[i].second, 2e-3);
        assert_near(measure(s, LEFT, first, 660).level, 0.5 * WAVES[i].third, 2e-3);
        ty_audio_stop(s->audio, id, 0);
    }
}

static void a_sweep_passes_through_even_musical_steps(void **state) {
    (void)state;
    ty_sound *sound = NULL;
    assert_int_equal(ty_synth_render(&(ty_synth){TY_WAVE_SINE, 200, 800, 1, 0.25, 0.5, 0.5, 48000}, &sound),
                     TY_OK);
    int cycles = 0;
    float peaks[8] = {0};
    for (int i = 1; i < 48000; i++) {
        cycles += sound->samples[0][i - 1] < 0 && sound->samples[0][i] >= 0;
        peaks[i / 6000] = fmaxf(peaks[i / 6000], sound->samples[0][i]);
    }
    assert_near(cycles, 600 / log(4), 1);
    assert_near(peaks[0], 0.25, 0.01);
    assert_near(peaks[3], 0.5, 0.001);
    assert_near(peaks[7], 0.125, 0.01);
    ty_sound_release(sound);
}

static ty_status allocate_everything(void) {
    ty_audio *audio = NULL;
    ty_sound *sound = NULL, *stream = NULL;
    ty_hrtf *hrtf = NULL;
    ty_speech speech = {0};
    ty_synth synth = ty_synth_defaults();
    synth.sample_rate = 96000;
    synth.length = 0.03;
    ty_status status = ty_audio_create(&audio);
    if (status == TY_OK) status = ty_synth_render(&synth, &sound);
    if (status == TY_OK) status = ty_sound_create_stream(2, 44100, &stream);
    if (status == TY_OK) status = ty_speech_say(&speech, "hello", 5, NULL);
    if (status == TY_OK) status = make_hrtf(&hrtf);
    char *escaped = ty_speech_escape("[[a]]");
    if (!escaped) status = TY_NO_MEMORY;
    free(escaped);
    ty_speech_free(&speech);
    free(hrtf);
    ty_sound_release(stream);
    ty_sound_release(sound);
    ty_audio_destroy(audio);
    return status;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    assert_true(fail_each_allocation(allocate_everything) > 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_voice_ends_on_its_tick_whatever_the_device_does),
        studio_test(unheard_time_passes_like_heard_time),
        studio_test(limits_and_bad_numbers_are_refused),
        studio_test(changes_wait_while_the_mixer_is_stuck),
        studio_test(any_use_stays_in_range_and_gives_every_sound_back),
        studio_test(the_highest_sample_rate_at_the_highest_pace_fits),
        studio_test(the_synthesizer_makes_the_textbook_harmonics),
        cmocka_unit_test(a_sweep_passes_through_even_musical_steps),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
