/* The game's thread, the device's and the streams' at once; see threads_test.cmake for the sanitizer. */
#include <pthread.h>

#include "core/math/rng.h"
#include "host/audio/device.h"
#include "host/audio/streams.h"
#include "tests/core/audio/files.h"

static _Thread_local bool is_mixing;
static atomic_int forbidden_calls;

#define WATCHED(type, name, parameters, call)                                                                \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters;                                                                           \
    type __wrap_##name parameters {                                                                          \
        if (is_mixing) forbidden_calls++;                                                                    \
        call;                                                                                                \
    }

WATCHED(void *, malloc, (size_t size), return __real_malloc(size))
WATCHED(void *, calloc, (size_t count, size_t size), return __real_calloc(count, size))
WATCHED(void *, realloc, (void *old, size_t size), return __real_realloc(old, size))
WATCHED(void, free, (void *old), __real_free(old))
WATCHED(int, pthread_mutex_lock, (pthread_mutex_t * mutex), return __real_pthread_mutex_lock(mutex))

/* Relaxed, as any stronger order would hide the very races that are looked for. */
static atomic_int audible_buffers;

static void mix(void *mixer, float *out, size_t frames) {
    is_mixing = true;
    ty_mixer_render(mixer, out, frames);
    is_mixing = false;
    if (out && out[0] != 0) atomic_fetch_add_explicit(&audible_buffers, 1, memory_order_relaxed);
}

static ty_sound *open_stream(ty_streams *streams, recording *file, double seconds) {
    ty_sound *stream = NULL;
    assert_null(ty_streams_open(streams, source_of(file), seconds, true, &stream));
    return stream;
}

static void meddle(studio *s, ty_rng *rng, ty_voice_id *id) {
    ty_vec3 at = ty_rng_direction3(rng);
    int choice = (int)ty_rng_up_to(rng, 15);
    ty_sound *sound = choice < 2 ? tone(440, 0.1, 0.005, 22050, 1 + choice) : NULL;
    if (sound && !ty_audio_voice(s->audio, *id))
        *id = play(s, ty_sound_retain(sound), looping_at(at.x, at.y, at.z));
    else if (sound)
        ty_audio_cue(s->audio, *id, sound, 0.001);
    else if (choice == 2)
        ty_audio_stop(s->audio, *id, 0.01);
    else
        ty_audio_move(s->audio, *id, at);
    ty_sound_release(sound);
}

static void the_audio_thread_never_allocates_locks_or_races(void **state) {
    studio *s = *state;
    ty_hrtf *hrtf = NULL;
    assert_int_equal(make_hrtf(&hrtf), TY_OK);
    ty_streams streams = {.is_live = true};
    recording *file = record(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 8000, 2, 3);
    ty_voice_settings fast = looping();
    fast.rate = 8; /* round the stream's buffer several times */
    ty_voice_id music = play(s, open_stream(&streams, file, 0), fast), ids[12] = {0};
    ty_voice_id other_music = play(s, open_stream(&streams, file, 0), looping());
    ty_device *device = ty_device_open(mix, ty_audio_mixer(s->audio));
    ty_rng rng = {5};
    for (int tick = 0; atomic_load_explicit(&audible_buffers, memory_order_relaxed) < 40; tick++) {
        assert_true(tick < 30000);
        for (int i = 0; i < 12; i++) meddle(s, &rng, &ids[i]);
        if (tick % 20 == 0) {
            ty_sound *stream = open_stream(&streams, file, 0.1);
            ty_audio_cue(s->audio, other_music, stream, 0.1);
            ty_sound_release(stream);
        }
        ty_audio_set_hrtf(s->audio, tick / 30 % 2 ? hrtf : NULL);
        ty_audio_set_listener(s->audio, (ty_vec3){0, 0, 0}, tick, 0);
        ty_audio_commit(s->audio);
        ty_audio_advance(s->audio, 0.002);
        usleep(2000);
    }
    ty_device_close(device);
    assert_int_equal(forbidden_calls, 0);
    ty_audio_stop(s->audio, music, 0);
    ty_audio_stop(s->audio, other_music, 0);
    run_ticks(s, 2);
    assert_int_equal(streams.count, 0);
    free(file);
    free(hrtf);
}

int main(void) {
    const struct CMUnitTest tests[] = {studio_test(the_audio_thread_never_allocates_locks_or_races)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
