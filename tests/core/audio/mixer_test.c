#include "core/math/rng.h"
#include "tests/core/audio/support.h"

static const double RAMP_STEP = 0.8 / 150; /* a change of 0.8 spread over 3 ms or more */

static void change(studio *s, ty_voice_id id, ty_voice_settings settings) {
    assert_int_equal(ty_audio_change(s->audio, id, &settings), TY_OK);
    run_ticks(s, 1);
}

static void every_change_to_a_constant_signal_is_a_short_ramp(void **state) {
    studio *s = *state;
    ty_voice_settings settings = looping();
    ty_voice_id id = play(s, tone(0, 0.8, 0.1, 48000, 1), settings);
    run_ticks(s, 1);
    assert_near(s->mix[2 * 300], 0.8F, 0);
    settings.is_paused = true;
    change(s, id, settings);
    assert_near(last_sample(s, LEFT), 0, 0);
    settings.is_paused = false;
    change(s, id, settings);
    settings.volume = 0.25;
    change(s, id, settings);
    assert_near(last_sample(s, LEFT), 0.2, 1e-7);
    change(s, id, looping_at(-1, 0, 0));
    assert_true(last_sample(s, LEFT) > 0.79);
    change(s, id, looping_at(1, 0, 0));
    assert_true(last_sample(s, RIGHT) > 0.79 && last_sample(s, LEFT) < 0.1);
    change(s, id, looping_at(0, -1, 0));
    ty_audio_cue(s->audio, id, ty_audio_voice(s->audio, id)->sound, 0.05);
    run_ticks(s, 1);
    ty_audio_stop(s->audio, id, 0);
    run_ticks(s, 1);
    assert_near(last_sample(s, RIGHT), 0, 0);
    assert_true(largest_jump(s, 0) < RAMP_STEP);
    assert_null(ty_audio_voice(s->audio, id));
}

static void a_sound_that_ends_away_from_zero_does_not_click(void **state) {
    studio *s = *state;
    play(s, tone(0, 0.8, 0.021, 44100, 1), ty_voice_defaults());
    run_ticks(s, 3);
    assert_near(s->mix[2 * 1000], 0.8, 1e-6);
    assert_true(largest_jump(s, 0) < RAMP_STEP);
    assert_false(ty_audio_is_busy(s->audio));
}

static void one_quiet_voice_is_unchanged(void **state) {
    studio *s = *state;
    ty_sound *sound = tone(1000, 0.99, 0.1, 48000, 1);
    play(s, ty_sound_retain(sound), ty_voice_defaults());
    run_ticks(s, 7);
    for (size_t i = 0; i < 2 * 4800; i++)
        assert_near(s->mix[2 * TY_LIMITER_DELAY + i], sound->samples[0][i / 2], 0);
    ty_sound_release(sound);
}

static void any_sample_rate_keeps_its_pitch_and_loops_without_a_gap(void **state) {
    studio *s = *state;
    const int rates[] = {8000, 22050, 44100, 48000, 96000, 192000};
    for (int i = 0; i < 6; i++) {
        ty_voice_id id = play(s, tone(440, 0.5, 0.1, rates[i], 1), looping());
        run_ticks(s, 1);
        partial heard = measure(s, LEFT, run_ticks(s, 15), 440);
        assert_near(heard.level, 0.5, 1e-3);
        assert_near(heard.rest, 0, rates[i] == 8000 ? 4e-4 : 2e-5); /* linear would leave ten times more */
        ty_audio_stop(s->audio, id, 0);
    }
}

static void ultrasound_does_not_fold_down(void **state) {
    studio *s = *state;
    play(s, tone(38000, 0.5, 0.1, 96000, 1), looping());
    run_ticks(s, 1);
    assert_near(measure(s, LEFT, run_ticks(s, 6), 10000).level, 0, 1e-3);
}

static void the_size_of_the_calls_changes_no_bit(void **state) {
    studio *s = *state, *other = NULL;
    assert_int_equal(open_studio((void **)&other), 0);
    play(s, tone(440, 0.5, 0.1, 44100, 1), looping_at(1, -2, -1));
    play(other, tone(440, 0.5, 0.1, 44100, 1), looping_at(1, -2, -1));
    run_ticks(s, 20);
    ty_audio_commit(other->audio);
    for (size_t size = 1; other->frames < s->frames; size = size * 7 % 1031) {
        ty_mixer_render(ty_audio_mixer(other->audio), other->mix + 2 * other->frames, size);
        other->frames += size;
    }
    assert_memory_equal(s->mix, other->mix, 2 * s->frames * sizeof(float));
    close_studio((void **)&other);
}

/* Returns the left and right levels of a tone. */
static ty_vec2 levels_of(studio *s, double hertz, int channels, ty_voice_settings settings) {
    ty_voice_id id = play(s, tone(hertz, 0.5, 0.1, 48000, channels), settings);
    run_ticks(s, 1);
    size_t first = run_ticks(s, 3);
    ty_audio_stop(s->audio, id, 0);
    return (ty_vec2){measure(s, LEFT, first, hertz).level / 0.5, measure(s, RIGHT, first, hertz).level / 0.5};
}

static void the_mix_is_what_the_listener_model_says(void **state) {
    studio *s = *state;
    ty_listener listener = ty_listener_at((ty_vec3){1, 1, 1}, 30, 20);
    ty_audio_set_listener(s->audio, listener.position, 30, 20);
    ty_rng rng = {1};
    for (int i = 0; i < 24; i++) {
        ty_vec3 at = ty_rng_in_box(&rng, (ty_vec3){-4, -4, -4}, (ty_vec3){4, 4, 4});
        ty_voice_settings settings = looping_at(at.x, at.y, at.z);
        ty_hearing heard = ty_hear(&listener, at, &settings.falloff);
        ty_vec2 deep = levels_of(s, 100, 1 + i % 2, settings);
        assert_near(deep.x / heard.left, 1, 2e-3);
        assert_near(deep.y / heard.right, 1, 2e-3);
        if (heard.dullness < 1) continue;
        double cutoff = 20 * round(ty_dullness_cutoff(heard.dullness) / 20);
        assert_near(levels_of(s, cutoff, 1, settings).x / heard.left, sqrt(0.5), 0.04);
    }
}

static void a_stereo_sound_keeps_its_sides_when_it_has_no_place(void **state) {
    studio *s = *state;
    ty_sound *sound = NULL;
    ty_sound_create(2, 48000, &sound);
    ty_sound_append(sound, (float[]){0.5F, -0.25F, NAN, INFINITY}, 1);
    ty_sound_finish(sound);
    play(s, sound, looping());
    run_ticks(s, 1);
    assert_near(last_sample(s, LEFT), 0.5, 0);
    assert_near(last_sample(s, RIGHT), -0.25, 0);
}

static void many_loud_voices_are_limited_without_distortion(void **state) {
    studio *s = *state;
    ty_sound *sound = tone(60, 1, 0.1, 48000, 1);
    for (int i = 0; i < 100; i++) play(s, ty_sound_retain(sound), looping());
    ty_sound_release(sound);
    run_ticks(s, 6);
    partial heard = measure(s, LEFT, run_ticks(s, 30), 60);
    assert_near(heard.level, 1, 0.01);
    assert_near(heard.rest, 0, 1e-3);
    for (size_t i = 0; i < 2 * s->frames; i++) assert_true(fabsf(s->mix[i]) <= 1);
    assert_true(largest_jump(s, 0) < 0.1);
}

static void the_limiter_lets_go_again(void **state) {
    studio *s = *state;
    ty_voice_settings loud = ty_voice_defaults();
    loud.volume = 10;
    play(s, tone(440, 1, 0.1, 48000, 1), loud);
    play(s, tone(0, 0.25, 0.1, 48000, 1), looping());
    run_ticks(s, 60);
    assert_near(last_sample(s, LEFT), 0.25, 0);
}

static void fades_are_straight_and_groups_multiply(void **state) {
    studio *s = *state;
    ty_voice_settings settings = looping();
    settings.fade_in = 0.5;
    ty_voice_id id = play(s, tone(0, 0.8, 0.1, 48000, 1), settings);
    run_ticks(s, 15);
    assert_near(last_sample(s, LEFT), 0.4, 0.002);
    ty_audio_set_volume(s->audio, TY_GROUP_EFFECTS, 0.5);
    ty_audio_set_volume(s->audio, TY_GROUP_MASTER, 0.5);
    ty_audio_set_volume(s->audio, TY_GROUP_MUSIC, 0);
    run_ticks(s, 20);
    assert_near(last_sample(s, LEFT), 0.2, 1e-6);
    ty_audio_stop(s->audio, id, 1);
    run_ticks(s, 45);
    assert_near(last_sample(s, LEFT), 0.05, 0.001);
    assert_false(ty_audio_voice(s->audio, id)->has_ended);
    run_ticks(s, 15);
    assert_null(ty_audio_voice(s->audio, id));
}

static void a_voice_out_of_earshot_keeps_its_time(void **state) {
    studio *s = *state;
    ty_voice_id id = play(s, tone(440, 0.5, 0.1, 44100, 1), looping_at(0, 1, 0));
    run_ticks(s, 1);
    double phase = measure(s, LEFT, run_ticks(s, 3), 440).phase;
    change(s, id, looping_at(0, 500, 0));
    assert_near(largest_jump(s, run_ticks(s, 7)), 0, 0);
    change(s, id, looping_at(0, 1, 0));
    assert_near(measure(s, LEFT, run_ticks(s, 3), 440).phase, phase, 1e-4);
}

static void a_starved_stream_fades_out_and_goes_on(void **state) {
    studio *s = *state;
    float frames[3000];
    for (int i = 0; i < 3000; i++) frames[i] = 0.8F;
    ty_sound *stream = NULL;
    ty_sound_create_stream(1, 8000, &stream);
    stream->seconds = 100;
    play(s, ty_sound_retain(stream), ty_voice_defaults());
    for (int round = 0; round < 6; round++) { /* more than twice round the buffer */
        assert_int_equal(ty_sound_append(stream, frames, 3000), TY_OK);
        run_ticks(s, 10);
        assert_near(last_sample(s, LEFT), 0.8, 1e-6);
        run_ticks(s, 20);
        assert_near(last_sample(s, LEFT), 0, 0);
    }
    assert_true(largest_jump(s, 0) < RAMP_STEP);
    assert_int_equal(ty_sound_append(stream, frames, ty_sound_room(stream) + 1), TY_LIMIT);
    ty_sound_release(stream);
}

static void every_processor_gives_the_same_bits(void **state) {
    (void)state;
    static float signal[TY_MIX_BLOCK * TY_MAX_STEP + 80];
    ty_rng rng = {2};
    for (size_t i = 0; i < sizeof signal / sizeof *signal; i++) signal[i] = (float)ty_rng_range(&rng, -1, 1);
    for (int round = 0; round < 200; round++) {
        ty_span span = {signal + 1, ty_rng_range(&rng, 0, 64), pow(2, ty_rng_range(&rng, -6, 6))};
        ty_ramps ramps;
        memcpy(ramps.from, signal + round, sizeof ramps.from);
        memcpy(ramps.to, signal + round + round % 2, sizeof ramps.to);
        ty_block out[2][7] = {0};
        for (int i = 0; i < 2; i++) {
            const ty_dsp *dsp = i ? ty_dsp_fastest() : ty_dsp_portable();
            dsp->spread(out[i], round % 4 < 2 ? 2 : 4, &span, &ramps);
            dsp->resample(out[i][4], &span);
            dsp->collect(out[i][5], out[i], &ramps);
            dsp->filter(out[i][6], TY_MIX_BLOCK, signal, signal + round, 33);
        }
        assert_memory_equal(out[0], out[1], sizeof out[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(every_change_to_a_constant_signal_is_a_short_ramp),
        studio_test(a_sound_that_ends_away_from_zero_does_not_click),
        studio_test(one_quiet_voice_is_unchanged),
        studio_test(any_sample_rate_keeps_its_pitch_and_loops_without_a_gap),
        studio_test(ultrasound_does_not_fold_down),
        studio_test(the_size_of_the_calls_changes_no_bit),
        studio_test(the_mix_is_what_the_listener_model_says),
        studio_test(a_stereo_sound_keeps_its_sides_when_it_has_no_place),
        studio_test(many_loud_voices_are_limited_without_distortion),
        studio_test(the_limiter_lets_go_again),
        studio_test(fades_are_straight_and_groups_multiply),
        studio_test(a_voice_out_of_earshot_keeps_its_time),
        studio_test(a_starved_stream_fades_out_and_goes_on),
        cmocka_unit_test(every_processor_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
